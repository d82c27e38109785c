//! Estimates a risk of ruin by simulation, where it is too large to solve.
//!
//! With flat bets, the ante only scales a run's results. So each trial is played once, in antes,
//! and then tells which antes would have survived it. They always form an unbroken range.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_integer::Integer;

use super::exposure::Exposure;
use crate::engine::{Batch, Plan, Runner};
use crate::error::{Error, Result};
use crate::game::{MAX_ANTE, Money, UNIT};
use crate::stats::{Hits, wilson};
use crate::study::feed::RoundFeed;

/// The most antes that one pass over the trials adds. Two such passes close the widest gap between
/// antes of three significant digits.
const MAX_ANTES_A_PASS: u64 = 10_000;

/// What it takes to measure a risk by simulation.
#[derive(Clone, Copy)]
pub(super) struct Trials<'a> {
    pub game: &'a dyn Money,
    pub seed: u64,
    pub count: u64,
    pub runner: &'a Runner,
}

pub(super) struct SimulatedRisk<'a> {
    exposure: Exposure,
    trials: Trials<'a>,
    /// The ruined trials at each ante that was tried.
    ruined: BTreeMap<u64, Hits>,
}

impl<'a> SimulatedRisk<'a> {
    /// Simulates ruin at every ante whose number of `step`s has up to three significant digits.
    pub(super) fn at_round_antes(
        exposure: Exposure,
        step: u64,
        trials: Trials<'a>,
    ) -> Result<Self> {
        let round = std::iter::successors(Some(1), |&steps| Some(three_digits_up(steps + 1)));
        let round = round
            .map(|steps| steps as u64 * step)
            .take_while(|&ante| ante < MAX_ANTE / step * step);
        let round = round.chain([MAX_ANTE / step * step]);
        let mut risk = Self { exposure, trials, ruined: BTreeMap::new() };
        risk.include(&round.collect::<Vec<_>>()).map(|()| risk)
    }

    /// Simulates ruin at `antes`, which must be in rising order.
    pub(super) fn at(exposure: Exposure, antes: &[u64], trials: Trials<'a>) -> Self {
        // A difference array: at each ante, how many trials' ranges of surviving antes begin, less
        // how many end.
        let new_tally = || (0u64, vec![0i64; antes.len() + 1]);
        let tallies = play(&exposure, trials, new_tally, |(played, changes), lows| {
            let (least, most) = surviving_antes(&exposure, lows);
            let from = antes.partition_point(|&ante| i128::from(ante) < least);
            let until = antes.partition_point(|&ante| i128::from(ante) <= most).max(from);
            *played += 1;
            changes[from] += 1;
            changes[until] -= 1;
        });
        let (of, mut survived) = (tallies.iter().map(|(played, _)| played).sum::<u64>(), 0);
        let ruined = antes.iter().enumerate().map(|(at, &ante)| {
            survived += tallies.iter().map(|(_, changes)| changes[at]).sum::<i64>();
            (ante, Hits { hits: of - survived as u64, of })
        });
        Self { exposure, trials, ruined: ruined.collect() }
    }

    pub(super) fn ruined(&self, ante: u64) -> Hits {
        self.ruined[&ante]
    }

    /// Prepares to answer for `antes`, which must be in rising order.
    pub(super) fn include(&mut self, antes: &[u64]) -> Result<()> {
        if !antes.iter().all(|ante| self.ruined.contains_key(ante)) {
            // The same seed plays the same trials again.
            self.ruined.extend(Self::at(self.exposure, antes, self.trials).ruined);
        }
        if self.trials.runner.stopped() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Tries the multiples of `step` that were skipped just above `ante` if `upward`, or else just
    /// below it. Returns `false` if there were none.
    pub(super) fn refine(&mut self, ante: u64, step: u64, upward: bool) -> Result<bool> {
        let on_step = |&&tried: &&u64| tried % step == 0;
        let skipped = if upward {
            let mut above = self.ruined.range(ante + 1..).map(|(tried, _)| tried);
            above.find(on_step).map(|&next| ante + step..next)
        } else {
            let below = self.ruined.range(..ante).map(|(tried, _)| tried);
            below.rev().find(on_step).map(|&next| next + step..ante)
        };
        let Some(skipped) = skipped.filter(|skipped| !skipped.is_empty()) else { return Ok(false) };
        let every = (skipped.end - skipped.start).div_ceil(MAX_ANTES_A_PASS).next_multiple_of(step);
        self.include(&skipped.step_by(every as usize).collect::<Vec<_>>()).map(|()| true)
    }

    pub(super) fn ruin(&self, ante: u64) -> f64 {
        let Hits { hits, of } = self.ruined(ante);
        hits as f64 / of as f64
    }

    /// Whether any ante that was tried in the range keeps ruin within `allowed`.
    pub(super) fn any_within(&self, antes: RangeInclusive<u64>, allowed: f64) -> bool {
        self.ruined.range(antes).any(|(_, &ruined)| is_within(ruined, allowed))
    }

    /// The fewest coins that keep ruin within `allowed` at `ante`, rounded up to three significant
    /// digits.
    pub(super) fn funds_needed(&self, ante: u64, allowed: f64) -> Result<u128> {
        let exposure = &self.exposure;
        let tallies = play(exposure, self.trials, BTreeMap::new, |needs, lows| {
            let shortfall = |(paid, &low): (u64, &i128)| {
                -exposure.left_of(0, paid)
                    - Integer::div_floor(&(low * i128::from(ante)), &UNIT.into())
            };
            let need = (0..).zip(lows).map(shortfall).fold(0, i128::max);
            *needs.entry(three_digits_up(need as u128)).or_insert(0u64) += 1;
        });
        let mut needs: Vec<(u128, u64)> = tallies.into_iter().flatten().collect();
        needs.sort_unstable();
        let mut ruined = Hits { hits: self.trials.count, of: self.trials.count };
        let enough = needs.into_iter().find(|&(_, trials)| {
            ruined.hits -= trials;
            is_within(ruined, allowed)
        });
        enough
            .filter(|_| !self.trials.runner.stopped())
            .map(|(need, _)| need)
            .ok_or_else(Error::interrupted)
    }
}

/// Whether the trials show that ruin is at most `allowed`, which its whole 95% interval must be.
/// Few trials therefore give cautious limits, and not unsafe ones.
pub(super) fn is_within(ruined: Hits, allowed: f64) -> bool {
    wilson(ruined.hits, ruined.of).1 <= allowed
}

/// Rounds up to three significant digits, which keeps a tally small however many trials it holds.
fn three_digits_up(number: u128) -> u128 {
    number.next_multiple_of(10u128.pow(number.max(100).ilog10() - 2))
}

/// The least and greatest ante that keep `funds left + ante * low` at zero or above throughout.
fn surviving_antes(exposure: &Exposure, lows: &[i128]) -> (i128, i128) {
    (0..).zip(lows).fold((1, i128::MAX), |(least, most), (paid, &low)| {
        let left = exposure.left_of(exposure.funds.into(), paid) * i128::from(UNIT);
        match low.signum() {
            1 => (least.max(Integer::div_ceil(&-left, &low)), most),
            -1 => (least, most.min(Integer::div_floor(&left, &-low))),
            _ => (least, if left < 0 { 0 } else { most }),
        }
    })
}

/// Plays the trials, and returns each thread's tally. `record` is called with each trial's *lows*:
/// for each number of nights paid for, the lowest running total less the reserve.
fn play<T: Send>(
    exposure: &Exposure,
    trials: Trials,
    new_tally: impl Fn() -> T + Sync,
    record: impl Fn(&mut T, &[i128]) + Sync,
) -> Vec<T> {
    let plan = Plan::trials(trials.seed, trials.count, exposure.nights * exposure.night_rounds);
    let new_worker = || (trials.game.rounds(exposure.party), new_tally());
    let workers = trials.runner.run(plan, new_worker, |(rounds, tally), batch: &mut Batch| {
        let (mut feed, mut lows) = (RoundFeed::new(rounds, batch), Vec::new());
        while batch.take(1).is_some() && play_trial(exposure, &mut feed, &mut lows).is_some() {
            record(tally, &lows);
        }
    });
    workers.into_iter().map(|(_, tally)| tally).collect()
}

fn play_trial(exposure: &Exposure, feed: &mut RoundFeed, lows: &mut Vec<i128>) -> Option<()> {
    lows.clear();
    let mut total = -i128::from(exposure.reserve);
    for _ in 0..exposure.nights {
        let (opening, mut lowest, mut left) = (total, total, exposure.night_rounds);
        while left > 0 {
            let nets = feed.next(left)?;
            left -= nets.len() as u64;
            // The sum of one block fits 64 bits even at the highest odds, though a night's may not.
            let (mut sum, mut low) = (0i64, 0);
            for net in nets {
                sum += net;
                low = low.min(sum);
            }
            lowest = lowest.min(total + i128::from(low));
            total += i128::from(sum);
        }
        lows.push(if exposure.after_every_round { lowest } else { opening });
    }
    lows.push(total);
    Some(())
}
