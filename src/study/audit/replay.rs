//! Simulates the recorded antes again and again, on fresh dice and under best play. A whole block
//! of replays goes through the rounds side by side.

use super::books::{Books, Pages};
use super::records::{Round, SettledSeat};
use crate::engine::{BLOCK, Batch, Block, Plan, Runner};
use crate::game::{Net, in_coins};
use crate::hand::BlockOfRounds;
use crate::stats::Percentiles;

/// The seats times rounds to aim for over all replays: about half a second's work.
const SEAT_ROUNDS: u64 = 50_000_000;
const MIN_TRIALS: u64 = 1_000;
const MAX_TRIALS: u64 = 200_000;

/// The most replays for the band of percentiles in the plot.
const TRIALS_FOR_BAND: u64 = 4_000;

/// The house's take in each replay of a block, in millionths of a coin.
type Takes = Block<i128>;

impl Books<'_> {
    /// Counts, for each account in `pages`, the replays whose take was at most its entry in `most`,
    /// in millionths of a coin. Also returns the number of replays.
    pub(super) fn replays_at_or_below(
        &self,
        pages: &Pages,
        most: &[i128],
        runner: &Runner,
    ) -> (Vec<u64>, u64) {
        let new_worker = || (vec![0; most.len()], 0);
        let workers = runner.run(self.plan(MAX_TRIALS), new_worker, |(hits, trials), batch| {
            let Some(replays) = batch.take(BLOCK) else { return };
            let (mut takes, mut table) = (vec![[0; BLOCK]; most.len() - 1], self.table(batch));
            for (at, round) in self.rounds.iter().enumerate() {
                let night = pages.night(at);
                play(&[round], &mut table, |seat, nets| {
                    night
                        .into_iter()
                        .chain([seat.player])
                        .for_each(|page| add(&mut takes[page], seat, nets));
                });
            }
            let players = &takes[..pages.players];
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
    pub(super) fn spread_after(&self, stops: &[usize], runner: &Runner) -> Vec<Percentiles> {
        let new_worker = || vec![Percentiles::new(1); stops.len()];
        let workers = runner.run(self.plan(TRIALS_FOR_BAND), new_worker, |spreads, batch| {
            let Some(replays) = batch.take(BLOCK) else { return };
            let (mut takes, mut table, mut played) = ([0; BLOCK], self.table(batch), 0);
            for (spread, &stop) in spreads.iter_mut().zip(stops) {
                play(&self.rounds[played..stop], &mut table, |seat, nets| {
                    add(&mut takes, seat, nets)
                });
                takes[..replays].iter().for_each(|&take| spread.add(in_coins(take)));
                played = stop;
            }
        });
        workers.iter().fold(new_worker(), |mut all, spreads| {
            all.iter_mut().zip(spreads).for_each(|(all, spread)| all.merge(spread));
            all
        })
    }

    fn table(&self, batch: &Batch) -> BlockOfRounds<'_> {
        BlockOfRounds::new(self.game, batch.dice())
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
    table: &mut BlockOfRounds,
    mut settled: impl FnMut(&SettledSeat, &Block<Net>),
) {
    for round in rounds {
        table.roll(round.seats.len());
        round.seats.iter().enumerate().for_each(|(at, seat)| settled(seat, &table.nets(at)));
    }
}

fn add(takes: &mut Takes, seat: &SettledSeat, nets: &Block<Net>) {
    // Two signed 64-bit numbers multiply to 128 bits in one instruction.
    let ante = i128::from(seat.play.ante.cast_signed());
    takes.iter_mut().zip(nets).for_each(|(take, &net)| *take -= ante * i128::from(net));
}
