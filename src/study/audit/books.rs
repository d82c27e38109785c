//! The sheets of hands, added up: each player's account, the table's, and the take round by round.

use std::slice;

use super::accounts::{Account, Sums};
use super::luck::{BUDGET, BestPlayTable, Luck, Stakes};
use super::records::{Records, Round, TABLE};
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::{Money, in_coins};
use crate::hand::HandGame;
use crate::stats::{Hits, Quantiles, float};

const MOST_POINTS: usize = 200;

/// The take after so many rounds, in coins, and the spread that those antes and decisions give it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SoFar {
    pub rounds: u64,
    pub take: f64,
    pub spread: Quantiles,
}

pub(super) struct Books<'a> {
    /// With best play in as many seats as any round has.
    pub game: &'a HandGame,
    /// At least one.
    pub rounds: &'a [&'a Round],
    pub seed: u64,
}

impl Books<'_> {
    /// The players', and last the table's.
    pub(super) fn accounts(&self, records: &Records, runner: &Runner) -> Result<Vec<Account>> {
        let names = &records.roster.names;
        let mut pages = vec![(Sums::default(), Stakes::default()); names.len() + 1];
        for round in self.rounds {
            let each = round.seats.iter().map(|seat| (seat.player, slice::from_ref(seat)));
            for (page, seats) in each.chain([(names.len(), &round.seats[..])]) {
                let (sums, stakes) = &mut pages[page];
                sums.add(seats, self.game);
                stakes.add(seats.iter().map(|seat| seat.play.ante));
            }
        }
        let most: Vec<_> = pages.iter().map(|(sums, _)| sums.as_unlucky()).collect();
        let used: Vec<_> = (0..pages.len()).filter(|&page| pages[page].0.rounds > 0).collect();
        let (table, edge) = (BestPlayTable::new(self.game), self.game.returns(0).house_edge());
        let (mut accounts, mut replays) = (Vec::new(), None);
        for &page in &used {
            let ((sums, stakes), name) = (&pages[page], names.get(page));
            let budget = if name.is_some() { BUDGET / (used.len() as u64 - 1) } else { BUDGET };
            let luck = table.luck(stakes, most[page], budget, runner).unwrap_or_else(|| {
                let (hits, of) =
                    replays.get_or_insert_with(|| self.replays_at_or_below(&most, runner));
                Luck::Replayed(Hits { hits: hits[page], of: *of })
            });
            accounts.push(sums.account(name.map_or(TABLE, String::as_str), &edge, luck));
        }
        if runner.stopped() { Err(Error::interrupted()) } else { Ok(accounts) }
    }

    /// From before the first round, at up to 200 evenly spaced ones.
    pub(super) fn take_so_far(&self, runner: &Runner) -> Vec<SoFar> {
        let (all, mut sums) = (self.rounds.len(), Sums::default());
        let points = all.min(MOST_POINTS);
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
