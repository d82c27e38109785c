//! Simulated nights of flat betting. The ante only scales a night's results, so the nights are
//! played once, in antes, and then answer for every ante.

use std::ops::RangeInclusive;

use super::Exposure;
use crate::engine::{Batch, Plan, Runner};
use crate::error::{Error, Result};
use crate::game::{Money, Net, Party, in_antes, in_coins};
use crate::stats::{Hits, float};
use crate::study::feed::RoundFeed;
use crate::study::house::{House, TrialBank};
use crate::study::ruin::{Horizon, MAX_POOL_NIGHTS, PlayedNight, RuinTally};

pub(super) struct SimulatedNights {
    /// Each night's net result, and the lowest that it stood after any round, in antes.
    nights: Vec<[f32; 2]>,
    /// The true mean of a night's net result, and the most that a round can lose, in antes.
    mean: f64,
    worst_loss: f64,
    house: House,
}

impl SimulatedNights {
    /// Plays the nights of all the trials of `house`, up to [`MAX_POOL_NIGHTS`]. `worst` is the
    /// lowest result of a round.
    pub(super) fn play(
        game: &dyn Money,
        party: Party,
        worst: Net,
        house: &House,
        runner: &Runner,
    ) -> Result<Self> {
        let plan = house.plan(house.total_nights().min(MAX_POOL_NIGHTS));
        let record = |nights: &mut Vec<_>, number, night: [i128; 2]| {
            nights.push((number, night.map(|total| in_coins(total) as f32)));
        };
        let mut nights = play_nights(game, party, house, plan, runner, record).concat();
        if runner.stopped() {
            return Err(Error::interrupted());
        }
        nights.sort_by_key(|&(number, _)| number);
        let mean = match party {
            Party::House => game.take(&game.even_antes()).mean,
            Party::Chair(chair) => -game.returns(chair).house_edge(),
        };
        Ok(Self {
            nights: nights.into_iter().map(|(_, night)| night).collect(),
            mean: float(&mean) * house.night_rounds as f64,
            worst_loss: -in_antes(worst),
            house: *house,
        })
    }

    pub(super) fn count(&self) -> u64 {
        self.nights.len() as u64
    }

    /// The runs of `exposure`, whose ruin is a lower bound on that at any of `antes`: its funds go
    /// furthest at the lowest ante, and its cost weighs least at the highest.
    pub(super) fn tally(
        &self,
        exposure: &Exposure,
        antes: &RangeInclusive<u64>,
        horizon: Horizon,
    ) -> RuinTally {
        let ante = *antes.start() as f64;
        let cost = exposure.cost as f64 * ante / *antes.end() as f64;
        let in_coins = |night: &[f32; 2]| {
            let [net, low] = night.map(f64::from);
            let low = if exposure.after_every_round { low } else { 0.0 };
            PlayedNight::new(net * ante, low * ante, (net - self.mean) * ante, cost)
        };
        let spare = exposure.funds.saturating_sub(exposure.cover * antes.start());
        let mut tally = RuinTally::new(horizon, &[spare], self.house.seed);
        tally.add(&self.nights.iter().map(in_coins).collect::<Vec<_>>(), self.worst_loss * ante);
        tally
    }

    /// Funds that keep ruin within `allowed` on any seed, unless the nights are too few to tell.
    pub(super) fn funds_needed(
        &self,
        exposure: &Exposure,
        ante: u64,
        allowed: f64,
    ) -> Option<u128> {
        let tally = self.tally(exposure, &(ante..=ante), Horizon::Nights(exposure.nights));
        let caution = self.house.caution_to_repeat(self.house.total_nights());
        let enough = tally.bank_needed(allowed, caution)?.enough?;
        Some(enough as u128 + u128::from(exposure.cover * ante))
    }
}

/// Plays the trials of `house` one by one at a full table, and counts those that ruin its bank.
pub(in crate::study) fn ruined_trials(
    game: &dyn Money,
    ante: u64,
    house: &House,
    runner: &Runner,
) -> Hits {
    let record = |(bank, ruined): &mut (TrialBank, Hits), _, night: [i128; 2]| {
        let [take, low] = night.map(|total| total * i128::from(ante));
        if let Some(is_ruined) = bank.add_night(take, low, house) {
            ruined.hits += u64::from(is_ruined);
            ruined.of += 1;
        }
    };
    // Batches hold whole trials, so a thread's bank can carry over from one to the next.
    let tallies = play_nights(game, Party::House, house, house.plan_of_trials(), runner, record);
    let ruined = || tallies.iter().map(|(_, ruined)| ruined);
    Hits { hits: ruined().map(|it| it.hits).sum(), of: ruined().map(|it| it.of).sum() }
}

/// Plays the nights of `plan`, and returns each thread's tally. `record` is called with a night's
/// number, and with its net result and its lowest total in millionths of an ante.
fn play_nights<T: Default + Send>(
    game: &dyn Money,
    party: Party,
    house: &House,
    plan: Plan,
    runner: &Runner,
    record: impl Fn(&mut T, u64, [i128; 2]) + Sync,
) -> Vec<T> {
    let new_worker = || (game.rounds(party), T::default());
    let workers = runner.run(plan, new_worker, |(rounds, tally), batch: &mut Batch| {
        let (mut feed, mut number) = (RoundFeed::new(rounds, batch), batch.first);
        while batch.take(1).is_some()
            && let Some(night) = play_night(&mut feed, house.night_rounds)
        {
            record(tally, number, night);
            number += 1;
        }
    });
    workers.into_iter().map(|(_, tally)| tally).collect()
}

fn play_night(feed: &mut RoundFeed, mut rounds: u64) -> Option<[i128; 2]> {
    let (mut total, mut lowest) = (0, 0);
    while rounds > 0 {
        let nets = feed.next(rounds)?;
        rounds -= nets.len() as u64;
        // The sum of one block fits 64 bits even at the highest odds, though a night's may not.
        let (mut sum, mut low) = (0i64, 0);
        for net in nets {
            sum += net;
            low = low.min(sum);
        }
        lowest = lowest.min(total + i128::from(low));
        total += i128::from(sum);
    }
    Some([total, lowest])
}
