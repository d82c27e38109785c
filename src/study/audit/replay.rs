//! The recorded antes, played again and again on fresh dice under best play.

use super::records::Round;
use crate::engine::{BLOCK, Batch, Plan, Runner};
use crate::game::{OpenTable, Wager, in_coins};
use crate::stats::Percentiles;

/// The seats' rounds that all the replays together may have: about half a second's.
const SEAT_ROUNDS: u64 = 100_000_000;
const FEWEST_TRIALS: u64 = 1_000;
const MOST_TRIALS: u64 = 1_000_000;

/// A plot needs no more of them than this.
const TRIALS_FOR_BAND: u64 = 4_000;

pub(super) struct Replay<'a> {
    /// Open to best play alone, with a chair for every seat of the fullest round.
    pub table: &'a dyn OpenTable,
    pub chairs: usize,
    pub rounds: &'a [&'a Round],
    pub seed: u64,
}

impl Replay<'_> {
    /// How many replays took at `most` so many millionths of a coin from each player and, last,
    /// from all of them; and out of how many.
    pub(super) fn at_or_below(&self, most: &[i128], runner: &Runner) -> (Vec<u64>, u64) {
        let new_worker = || (vec![0; most.len()], 0);
        let workers = runner.run(self.plan(MOST_TRIALS), new_worker, |(hits, trials), batch| {
            let mut takes = vec![0; most.len()];
            self.play(batch, |at, round, wagers| {
                for (seat, wager) in round.seats.iter().zip(wagers) {
                    takes[seat.player] += take(wager);
                }
                if at + 1 == self.rounds.len() {
                    takes[most.len() - 1] = takes.iter().sum();
                    for ((hits, take), most) in hits.iter_mut().zip(&mut takes).zip(most) {
                        *hits += u64::from(std::mem::take(take) <= *most);
                    }
                    *trials += 1;
                }
            });
        });
        let hits = |at: usize| workers.iter().map(|(hits, _)| hits[at]).sum();
        ((0..most.len()).map(hits).collect(), workers.iter().map(|(_, trials)| trials).sum())
    }

    /// The spread of the take so far, in coins, after each of so many rounds. The last is all.
    pub(super) fn spread_after(&self, stops: &[usize], runner: &Runner) -> Vec<Percentiles> {
        let new_worker = || vec![Percentiles::default(); stops.len()];
        let workers = runner.run(self.plan(TRIALS_FOR_BAND), new_worker, |spreads, batch| {
            let (mut so_far, mut stop) = (0, 0);
            self.play(batch, |at, _, wagers| {
                so_far += wagers.iter().map(take).sum::<i128>();
                if at + 1 == stops[stop] {
                    spreads[stop].add(in_coins(so_far));
                    (so_far, stop) =
                        if stop + 1 < stops.len() { (so_far, stop + 1) } else { (0, 0) };
                }
            });
        });
        workers.iter().fold(new_worker(), |mut all, spreads| {
            all.iter_mut().zip(spreads).for_each(|(all, spread)| all.merge(spread));
            all
        })
    }

    fn plan(&self, most_trials: u64) -> Plan {
        let rounds = self.rounds.len() as u64;
        let affordable = SEAT_ROUNDS / (rounds * self.chairs as u64);
        Plan::trials(self.seed, affordable.clamp(FEWEST_TRIALS, most_trials), rounds)
    }

    /// Tells `settled` of every round of every trial, with its place among the rounds.
    fn play(&self, batch: &mut Batch, mut settled: impl FnMut(usize, &Round, &[Wager])) {
        let (mut dealer, mut used) = (self.table.dealer(batch.dice()), BLOCK);
        let mut chairs: Vec<_> =
            (0..self.chairs).map(|chair| Wager { chair, ..Wager::default() }).collect();
        while batch.take(1).is_some() {
            for (at, round) in self.rounds.iter().enumerate() {
                if used == BLOCK {
                    dealer.deal();
                    used = 0;
                }
                let wagers = &mut chairs[..round.seats.len()];
                wagers.iter_mut().zip(&round.seats).for_each(|(it, seat)| it.ante = seat.play.ante);
                dealer.settle(used, wagers);
                used += 1;
                settled(at, round, wagers);
            }
        }
    }
}

/// In millionths of a coin.
fn take(wager: &Wager) -> i128 {
    -i128::from(wager.net) * i128::from(wager.ante)
}
