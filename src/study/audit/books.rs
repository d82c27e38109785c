//! Adds up the sheets of hands: where the house's take came from for each player, each night and
//! the whole table, which payments were wrong, and how the take grew round by round.

use std::slice;

use super::luck::{BUDGET, BestPlayTable, Luck, Stakes};
use super::records::{Records, Round, SettledSeat, Source};
use super::roster::TABLE;
use crate::engine::Runner;
use crate::error::{Error, Result, without_folders};
use crate::game::{Money, UNIT, in_coins};
use crate::hand::HandGame;
use crate::stats::{Hits, Quantiles, Ratio, float, ratio};

/// What one player, one night or the whole table brought the house. Amounts are in coins, and
/// `take` is the sum of `expected`, `mistakes`, `mispaid` and `luck`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Account {
    /// A name from the sheets, a night's name, or `table`.
    pub player: String,
    /// The number of rounds played.
    pub rounds: u64,
    /// The sum of the antes.
    pub anted: u64,
    /// What the house took, or was due where no payment was written down.
    pub take: f64,
    /// The expected take on those antes against best play.
    pub expected: f64,
    /// The expected gain to the house from decisions that differ from best play.
    pub mistakes: f64,
    /// What payments that differ from the rules gained the house.
    pub mispaid: f64,
    /// The part of the take that is due to the dice.
    pub luck: f64,
    /// The probability of luck as bad or worse for the house, if these antes were played again
    /// under best play.
    pub luck_at_or_below: f64,
    pub(crate) how_unlucky: Luck,
}

/// A seat that was not paid what the rules say. Amounts are the player's net, in coins.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Mispayment {
    /// The file's path, and in a workbook of several sheets the sheet's name.
    pub file: String,
    /// The line or row, as an editor or a spreadsheet numbers it.
    pub line: usize,
    /// The round's label on the sheet.
    pub round: String,
    /// The player in that seat.
    pub player: String,
    /// What the sheet says was paid.
    pub paid: f64,
    /// What the rules say was due.
    pub due: f64,
}

/// The running totals behind one [`Account`], from the house's side.
#[derive(Debug, Clone, Default)]
struct AccountTotals {
    rounds: u64,
    anted: u64,
    /// What the house took, in millionths of a coin.
    take: i128,
    /// What the rules say that the house should have taken, in millionths of a coin.
    due: i128,
    /// The expected cost of the players' mistakes, in coins.
    mistakes: Ratio,
}

impl AccountTotals {
    /// Adds one round, given the `seats` in it that belong to this account.
    fn add(&mut self, seats: &[SettledSeat], game: &HandGame) {
        self.rounds += 1;
        for seat in seats {
            let (play, hand) = (seat.play, game.starting_hand(seat.play.dice));
            self.anted += play.ante;
            self.take -= seat.paid.unwrap_or(seat.due());
            self.due -= seat.due();
            if play.action != hand.best_action() {
                self.mistakes += hand.cost_of(play.action) * Ratio::from(play.ante);
            }
        }
    }

    /// The take, in coins, that the same luck would have given under best play and correct
    /// payments.
    fn take_under_best_play(&self) -> Ratio {
        ratio(self.due, UNIT) - &self.mistakes
    }

    /// The highest take under best play, in millionths of a coin, that is no luckier for the house
    /// than what really happened.
    fn luck_threshold(&self) -> i128 {
        let most = (self.take_under_best_play() * Ratio::from(UNIT)).floor();
        most.try_into().expect("a sheet's antes and payouts are bounded")
    }

    /// The finished account. `edge` is the house edge against best play.
    fn account(&self, player: &str, edge: &Ratio, how_unlucky: Luck) -> Account {
        let expected = edge * Ratio::from(self.anted);
        Account {
            player: player.into(),
            rounds: self.rounds,
            anted: self.anted,
            take: in_coins(self.take),
            expected: float(&expected),
            mistakes: float(&self.mistakes),
            mispaid: in_coins(self.take - self.due),
            luck: float(&(self.take_under_best_play() - expected)),
            luck_at_or_below: how_unlucky.chance(),
            how_unlucky,
        }
    }
}

/// The wrong payments in `source`, in the order of their lines.
pub(super) fn mispayments(source: &Source, records: &Records) -> Vec<Mispayment> {
    let seats =
        source.rounds.iter().flat_map(|round| round.seats.iter().map(move |it| (round, it)));
    let wrong = seats.filter_map(|(round, seat)| {
        let paid = seat.paid.filter(|&paid| paid != seat.due())?;
        Some(Mispayment {
            file: records.sources[seat.source].title(),
            line: seat.line,
            round: round.label.clone(),
            player: records.roster.names[seat.player].clone(),
            paid: in_coins(paid),
            due: in_coins(seat.due()),
        })
    });
    let mut wrong: Vec<_> = wrong.collect();
    wrong.sort_by_key(|mispayment| mispayment.line);
    wrong
}

/// The most points in the plot of the running take.
const MAX_POINTS: usize = 200;

/// The house's take, in coins, after the first `rounds` rounds.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SoFar {
    pub rounds: u64,
    pub take: f64,
    /// The percentiles of the take that the same antes and mistakes would give on fresh dice.
    pub spread: Quantiles,
}

/// The recorded rounds, with what is needed to account for them.
pub(super) struct Books<'a> {
    /// The game with best play in every seat, and at least as many seats as the fullest round.
    pub game: &'a HandGame,
    /// The rounds of all the nights, in order. There is at least one.
    pub rounds: &'a [&'a Round],
    pub seed: u64,
}

/// Gives each account an index: the players' come first, then the nights', and last the table's.
pub(super) struct Pages {
    pub players: usize,
    /// For each night, the number of rounds up to its end. Empty if there is only one night, whose
    /// account is then the table's.
    pub night_ends: Vec<usize>,
}

impl Pages {
    pub(super) fn table(&self) -> usize {
        self.players + self.night_ends.len()
    }

    /// The index of the account for the night that contains the round with index `round`.
    pub(super) fn night(&self, round: usize) -> Option<usize> {
        let night = self.night_ends.partition_point(|&end| end <= round);
        (night < self.night_ends.len()).then_some(self.players + night)
    }
}

impl Books<'_> {
    /// Returns two lists: the players' accounts followed by the table's, and the nights' accounts.
    pub(super) fn accounts(
        &self,
        records: &Records,
        runner: &Runner,
    ) -> Result<(Vec<Account>, Vec<Account>)> {
        let nights: Vec<_> = records.sources.iter().filter(|it| !it.rounds.is_empty()).collect();
        let ends = nights.iter().filter(|_| nights.len() > 1).scan(0, |end, night| {
            *end += night.rounds.len();
            Some(*end)
        });
        let pages = Pages { players: records.roster.names.len(), night_ends: ends.collect() };
        let mut totals = vec![(AccountTotals::default(), Stakes::default()); pages.table() + 1];
        for (at, round) in self.rounds.iter().enumerate() {
            let each = round.seats.iter().map(|seat| (seat.player, slice::from_ref(seat)));
            let whole = pages.night(at).into_iter().chain([pages.table()]);
            for (page, seats) in each.chain(whole.map(|page| (page, &round.seats[..]))) {
                let (sums, stakes) = &mut totals[page];
                sums.add(seats, self.game);
                stakes.add(seats.iter().map(|seat| seat.play.ante));
            }
        }

        let most: Vec<_> = totals.iter().map(|(sums, _)| sums.luck_threshold()).collect();
        let (table, edge) = (BestPlayTable::new(self.game), self.game.returns(0).house_edge());
        let mut replays = None;
        // The accounts of one kind, such as all the players', share one budget of work for
        // computing their luck exactly.
        let mut accounts = |named: Vec<(usize, String)>| -> Vec<Account> {
            let budget = BUDGET / named.len().max(1) as u64;
            let account = |(page, name): (usize, String)| {
                let (sums, stakes) = &totals[page];
                let luck = table.luck(stakes, most[page], budget, runner).unwrap_or_else(|| {
                    let (hits, of) = replays
                        .get_or_insert_with(|| self.replays_at_or_below(&pages, &most, runner));
                    Luck::Replayed(Hits { hits: hits[page], of: *of })
                });
                sums.account(&name, &edge, luck)
            };
            named.into_iter().map(account).collect()
        };
        let players = records.roster.names.iter().cloned().enumerate();
        let mut of_players =
            accounts(players.filter(|&(page, _)| totals[page].0.rounds > 0).collect());
        let of_table = accounts(vec![(pages.table(), TABLE.into())]).remove(0);
        let of_nights = match &night_names(&nights)[..] {
            [only] => vec![Account { player: only.clone(), ..of_table.clone() }],
            names => accounts((pages.players..).zip(names.iter().cloned()).collect()),
        };
        of_players.push(of_table);
        if runner.stopped() { Err(Error::interrupted()) } else { Ok((of_players, of_nights)) }
    }

    /// The running take before the first round, and after each of up to [`MAX_POINTS`] evenly
    /// spaced rounds.
    pub(super) fn take_so_far(&self, runner: &Runner) -> Vec<SoFar> {
        let (all, mut sums) = (self.rounds.len(), AccountTotals::default());
        let points = all.min(MAX_POINTS);
        let stops: Vec<_> = (1..=points).map(|point| point * all / points).collect();
        let spreads = self.spread_after(&stops, runner);
        let later = stops.iter().zip(spreads).map(|(&stop, spread)| {
            let since = &self.rounds[sums.rounds as usize..stop];
            since.iter().for_each(|round| sums.add(&round.seats, self.game));
            let (spread, mistakes) =
                (spread.quantiles().unwrap_or_default(), float(&sums.mistakes));
            let spread = spread.map(|take| take + mistakes);
            SoFar { rounds: sums.rounds, take: in_coins(sums.take), spread }
        });
        std::iter::once(SoFar::default()).chain(later).collect()
    }
}

/// Names each night by its file and sheet. Folders are included only where two files have the same
/// name.
fn night_names(nights: &[&Source]) -> Vec<String> {
    let name = |night: &&Source| {
        let file = without_folders(&night.name);
        let is_shared = nights.iter().any(|it| {
            it.name != night.name && it.name.ends_with(&file) && without_folders(&it.name) == file
        });
        let file = if is_shared { night.name.clone() } else { file };
        night.tab.iter().fold(file, |file, tab| format!("{file}: {tab}"))
    };
    nights.iter().map(name).collect()
}
