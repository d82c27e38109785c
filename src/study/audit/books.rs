//! Adds up the sheets of hands: where the house's take came from for each player, each night and
//! the whole table, which payments were wrong, and how the take grew round by round.

use std::slice;

use super::accounts::{Account, Sums};
use super::luck::{BUDGET, BestPlayTable, Luck, Stakes};
use super::records::{Records, Round, Source};
use super::roster::TABLE;
use crate::engine::Runner;
use crate::error::{Error, Result, without_folders};
use crate::game::{Money, in_coins};
use crate::hand::HandGame;
use crate::stats::{Hits, Quantiles, float};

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
        let mut totals = vec![(Sums::default(), Stakes::default()); pages.table() + 1];
        for (at, round) in self.rounds.iter().enumerate() {
            let each = round.seats.iter().map(|seat| (seat.player, slice::from_ref(seat)));
            let whole = pages.night(at).into_iter().chain([pages.table()]);
            for (page, seats) in each.chain(whole.map(|page| (page, &round.seats[..]))) {
                let (sums, stakes) = &mut totals[page];
                sums.add(seats, self.game);
                stakes.add(seats.iter().map(|seat| seat.play.ante));
            }
        }

        let most: Vec<_> = totals.iter().map(|(sums, _)| sums.as_unlucky()).collect();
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
        let (all, mut sums) = (self.rounds.len(), Sums::default());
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
