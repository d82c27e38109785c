//! Adds up the sheets of hands: where the house's take came from for each player, each night and
//! the whole table, which payments were wrong, and how the take grew round by round.

use std::collections::{BTreeSet, HashMap};
use std::slice;

use super::luck::{BUDGET, BestPlayTable, Luck, RoundsByAntes};
use super::records::{Records, Round, SettledSeat, Source};
use super::roster::TABLE;
use crate::engine::{BLOCK, Batch, Block, Plan, Runner};
use crate::error::{Error, Origin, Result, without_folders};
use crate::game::{Money, Net, UNIT, in_coins};
use crate::hand::{HandGame, RoundRoller};
use crate::stats::{Hits, Percentiles, Quantiles, Ratio, float, ratio};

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
    /// The expected gain to the house from decisions that differ from best play. Sheets whose shown
    /// dice were lost by sorting add nothing to it.
    pub mistakes: f64,
    /// What payments that differ from the rules gained the house.
    pub mispaid: f64,
    /// The part of the take that is due to the dice.
    pub luck: f64,
    /// The probability of luck as bad or worse for the house, if these antes were played again
    /// under best play.
    pub luck_at_or_below: f64,
    pub(crate) luck_chance: Luck,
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
    fn add(&mut self, seats: &[SettledSeat], ledger: &Ledger) {
        self.rounds += 1;
        for seat in seats {
            let (play, hand) = (seat.play, ledger.game.position(seat.play.dice, seat.view));
            self.anted += play.ante;
            self.take -= seat.paid.unwrap_or(seat.due());
            self.due -= seat.due();
            if play.action != hand.best_action() && !ledger.sorted_sheets.contains(&seat.source) {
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
    fn account(&self, player: &str, edge: &Ratio, luck_chance: Luck) -> Account {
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
            luck_at_or_below: luck_chance.chance(),
            luck_chance,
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
            file: records.sources[seat.source].origin.to_string(),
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
pub(crate) struct RunningTake {
    pub rounds: u64,
    pub take: f64,
    /// The percentiles of the take that the same antes and mistakes would give on fresh dice.
    pub spread: Quantiles,
}

/// The recorded rounds, with what is needed to account for them.
pub(super) struct Ledger<'a> {
    /// The game with best play in every seat, and at least as many seats as the fullest round.
    pub game: &'a HandGame,
    /// The rounds of all the nights, in order. There is at least one.
    pub rounds: &'a [&'a Round],
    /// The sources whose shown dice cannot be told.
    pub sorted_sheets: &'a BTreeSet<usize>,
    pub seed: u64,
}

/// Gives each account an index: the players' come first, then the nights', and last the table's.
pub(super) struct AccountIndex {
    pub players: usize,
    /// For each night, the number of rounds up to its end. Empty if there is only one night, whose
    /// account is then the table's.
    pub night_ends: Vec<usize>,
}

impl AccountIndex {
    pub(super) fn table(&self) -> usize {
        self.players + self.night_ends.len()
    }

    /// The index of the account for the night that contains the round with index `round`.
    pub(super) fn night(&self, round: usize) -> Option<usize> {
        let night = self.night_ends.partition_point(|&end| end <= round);
        (night < self.night_ends.len()).then_some(self.players + night)
    }
}

impl Ledger<'_> {
    /// Returns two lists: the players' accounts followed by the table's, and the nights' accounts.
    pub(super) fn accounts(
        &self,
        records: &Records,
        runner: &Runner,
    ) -> Result<(Vec<Account>, Vec<Account>)> {
        let nights = records.nights();
        let ends = nights.iter().filter(|_| nights.len() > 1).scan(0, |end, night| {
            *end += night.rounds.len();
            Some(*end)
        });
        let index =
            AccountIndex { players: records.roster.names.len(), night_ends: ends.collect() };
        let mut totals =
            vec![(AccountTotals::default(), RoundsByAntes::default()); index.table() + 1];
        for (at, round) in self.rounds.iter().enumerate() {
            let each = round.seats.iter().map(|seat| (seat.player, slice::from_ref(seat)));
            let whole = index.night(at).into_iter().chain([index.table()]);
            for (entry, seats) in each.chain(whole.map(|entry| (entry, &round.seats[..]))) {
                let (sums, stakes) = &mut totals[entry];
                sums.add(seats, self);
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
            let account = |(entry, name): (usize, String)| {
                let (sums, stakes) = &totals[entry];
                let luck = table.luck(stakes, most[entry], budget, runner).unwrap_or_else(|| {
                    let (hits, of) = replays
                        .get_or_insert_with(|| self.replays_at_or_below(&index, &most, runner));
                    Luck::Replayed(Hits { hits: hits[entry], of: *of })
                });
                sums.account(&name, &edge, luck)
            };
            named.into_iter().map(account).collect()
        };
        let players = records.roster.names.iter().cloned().enumerate();
        let mut of_players =
            accounts(players.filter(|&(entry, _)| totals[entry].0.rounds > 0).collect());
        let of_table = accounts(vec![(index.table(), TABLE.into())]).remove(0);
        let of_nights = match &night_names(&nights)[..] {
            [only] => vec![Account { player: only.clone(), ..of_table.clone() }],
            names => accounts((index.players..).zip(names.iter().cloned()).collect()),
        };
        of_players.push(of_table);
        if runner.stopped() { Err(Error::interrupted()) } else { Ok((of_players, of_nights)) }
    }

    /// The running take before the first round, and after each of up to [`MAX_POINTS`] evenly
    /// spaced rounds.
    pub(super) fn take_so_far(&self, runner: &Runner) -> Vec<RunningTake> {
        let (all, mut sums) = (self.rounds.len(), AccountTotals::default());
        let points = all.min(MAX_POINTS);
        let stops: Vec<_> = (1..=points).map(|point| point * all / points).collect();
        let spreads = self.spread_after(&stops, runner);
        let later = stops.iter().zip(spreads).map(|(&stop, spread)| {
            let since = &self.rounds[sums.rounds as usize..stop];
            for round in since {
                sums.add(&round.seats, self);
            }
            let (spread, mistakes) =
                (spread.quantiles().unwrap_or_default(), float(&sums.mistakes));
            let spread = spread.map(|take| take + mistakes);
            RunningTake { rounds: sums.rounds, take: in_coins(sums.take), spread }
        });
        std::iter::once(RunningTake::default()).chain(later).collect()
    }
}

/// Names each night by its file and sheet. Folders are included only where two files have the same
/// name.
fn night_names(nights: &[&Source]) -> Vec<String> {
    let mut paths: HashMap<String, BTreeSet<&str>> = HashMap::new();
    for Source { origin, .. } in nights {
        paths.entry(without_folders(&origin.name)).or_default().insert(&origin.name);
    }
    let name = |night: &&Source| {
        let Origin { name: path, tab, .. } = &night.origin;
        let file = without_folders(path);
        let file = if paths[&file].len() > 1 { path.clone() } else { file };
        if let Some(tab) = tab { format!("{file}: {tab}") } else { file }
    };
    nights.iter().map(name).collect()
}

/// The seats times rounds to aim for over all replays: about half a second's work.
const SEAT_ROUNDS: u64 = 50_000_000;
const MIN_TRIALS: u64 = 1_000;
const MAX_TRIALS: u64 = 200_000;

/// The most replays for the band of percentiles in the plot.
const TRIALS_FOR_BAND: u64 = 4_000;

/// The house's take in each replay of a block, in millionths of a coin.
type Takes = Block<i128>;

/// Replays: the recorded antes, simulated again and again on fresh dice under best play. A whole
/// block of replays goes through the rounds side by side.
impl Ledger<'_> {
    /// Counts, for each account in `index`, the replays whose take was at most its entry in `most`,
    /// in millionths of a coin. Also returns the number of replays.
    pub(super) fn replays_at_or_below(
        &self,
        index: &AccountIndex,
        most: &[i128],
        runner: &Runner,
    ) -> (Vec<u64>, u64) {
        let new_worker = || (vec![0; most.len()], 0);
        let workers = runner.run(self.plan(MAX_TRIALS), new_worker, |(hits, trials), batch| {
            let Some(replays) = batch.take(BLOCK) else { return };
            let (mut takes, mut roller) = (vec![[0; BLOCK]; most.len() - 1], self.roller(batch));
            for (at, round) in self.rounds.iter().enumerate() {
                let night = index.night(at);
                play(&[round], &mut roller, |seat, nets| {
                    add(&mut takes[seat.player], seat, nets);
                    if let Some(night) = night {
                        add(&mut takes[night], seat, nets);
                    }
                });
            }
            let players = &takes[..index.players];
            takes.push(std::array::from_fn(|replay| players.iter().map(|it| it[replay]).sum()));
            for ((hits, takes), most) in hits.iter_mut().zip(&takes).zip(most) {
                *hits += takes[..replays].iter().filter(|&take| take <= most).count() as u64;
            }
            *trials += replays as u64;
        });
        let hits = |at: usize| workers.iter().map(|(hits, _)| hits[at]).sum();
        ((0..most.len()).map(hits).collect(), workers.iter().map(|(_, trials)| trials).sum())
    }

    /// The percentiles of the take so far, to within a coin, after each number of rounds in
    /// `stops`, which must be in rising order.
    fn spread_after(&self, stops: &[usize], runner: &Runner) -> Vec<Percentiles> {
        let new_worker = || vec![Percentiles::new(1); stops.len()];
        let workers = runner.run(self.plan(TRIALS_FOR_BAND), new_worker, |spreads, batch| {
            let Some(replays) = batch.take(BLOCK) else { return };
            let (mut takes, mut roller, mut played) = ([0; BLOCK], self.roller(batch), 0);
            for (spread, &stop) in spreads.iter_mut().zip(stops) {
                play(&self.rounds[played..stop], &mut roller, |seat, nets| {
                    add(&mut takes, seat, nets)
                });
                for &take in &takes[..replays] {
                    spread.add(in_coins(take));
                }
                played = stop;
            }
        });
        let mut all = new_worker();
        for spreads in &workers {
            for (all, spread) in all.iter_mut().zip(spreads) {
                all.merge(spread);
            }
        }
        all
    }

    fn roller(&self, batch: &Batch) -> RoundRoller<'_> {
        RoundRoller::new(self.game, batch.dice())
    }

    fn plan(&self, most_trials: u64) -> Plan {
        let seat_rounds: usize = self.rounds.iter().map(|round| round.seats.len()).sum();
        let trials = (SEAT_ROUNDS / seat_rounds as u64).clamp(MIN_TRIALS, most_trials);
        Plan { batch: BLOCK as u64, unit: "replays", ..Plan::rounds(self.seed, trials) }
    }
}

/// Plays `rounds` in every replay of a block, and calls `settled` with each seat and its nets.
fn play(
    rounds: &[&Round],
    roller: &mut RoundRoller,
    mut settled: impl FnMut(&SettledSeat, &Block<Net>),
) {
    for round in rounds {
        roller.roll(round.seats.len());
        for (at, seat) in round.seats.iter().enumerate() {
            settled(seat, &roller.nets(at));
        }
    }
}

fn add(takes: &mut Takes, seat: &SettledSeat, nets: &Block<Net>) {
    // Two signed 64-bit numbers multiply to 128 bits in one instruction.
    let ante = i128::from(seat.play.ante.cast_signed());
    for (take, &net) in takes.iter_mut().zip(nets) {
        *take -= ante * i128::from(net);
    }
}
