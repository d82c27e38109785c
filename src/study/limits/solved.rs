//! Risks worked out from the true distribution of a round.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::exposure::{Exposure, Floors};
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::NetChances;
use crate::stats::Chance;
use crate::study::house::House;
use crate::study::walk::Walk;

/// The most work for one ante, about half a second's.
const BUDGET: u64 = 2_000_000_000;

/// Progress is shown once in so many rounds.
const ROUNDS_A_TICK: u64 = 256;

pub(super) struct SolvedRisk<'a> {
    exposure: Exposure,
    start: Walk,
    runner: &'a Runner,
    /// Ruin by the floors it was worked out for: many antes and ranges share theirs.
    known: Mutex<FxHashMap<Floors, f64>>,
    work: AtomicU64,
}

impl<'a> SolvedRisk<'a> {
    /// `None` if it would take too long. Ruin only ever narrows the walk, so one that is
    /// affordable with no floor is affordable at every ante.
    pub(super) fn new(
        exposure: Exposure,
        nets: Option<&NetChances>,
        runner: &'a Runner,
    ) -> Option<Self> {
        let start = Walk::new(nets?)?;
        let mut trial = start.clone();
        for left in (1..=exposure.nights * exposure.night_rounds).rev() {
            if !trial.affords(left, BUDGET) || play_round(&mut trial, left, runner).is_err() {
                return None;
            }
        }
        Some(Self { exposure, start, runner, known: Mutex::default(), work: AtomicU64::new(0) })
    }

    pub(super) fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    /// The chance of ruin; or, as soon as that is sure to be above `enough`, the part found so far.
    pub(super) fn ruin(&self, floors: Floors, enough: f64) -> Result<f64> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&ruin) = known().get(&floors) {
            return Ok(ruin);
        }
        let mut walk = self.start.clone();
        let ruin = self.walk_through(&mut walk, &floors, enough)?;
        self.work.fetch_add(walk.work, Ordering::Relaxed);
        if ruin <= enough {
            known().insert(floors, ruin);
        }
        Ok(ruin)
    }

    fn walk_through(&self, walk: &mut Walk, floors: &Floors, enough: f64) -> Result<f64> {
        let (mut ruin, mut round) = (0.0, 0);
        walk.take_below(floors[0], |_, chance| ruin += chance);
        for night in floors.windows(2) {
            for _ in 0..self.exposure.night_rounds {
                if ruin > enough {
                    return Ok(ruin);
                }
                round += 1;
                play_round(walk, round, self.runner)?;
                if self.exposure.after_every_round {
                    walk.take_below(night[0], |_, chance| ruin += chance);
                }
            }
            walk.take_below(night[1], |_, chance| ruin += chance);
        }
        Ok(ruin)
    }
}

/// The house's ruin at one ante, from the chances of a `round`'s take, unless it is too large to solve.
pub(crate) fn solved_ruin(
    house: &House,
    round: &NetChances,
    ante: u64,
    runner: &Runner,
) -> Option<Chance> {
    let bank = Exposure::of_bank(house);
    let floors = bank.floors(&(ante..=ante), bank.funds.into());
    let [worst, best] =
        [round.first()?, round.last()?].map(|&(net, _)| bank.survives_run_of(net, &floors));
    let solve = || SolvedRisk::new(bank, Some(round), runner)?.ruin(floors, f64::INFINITY).ok();
    Some(Chance::new(if !worst && best { solve()? } else { 0.0 }, !worst, best))
}

fn play_round(walk: &mut Walk, round: u64, runner: &Runner) -> Result<()> {
    if runner.stopped() {
        return Err(Error::interrupted());
    }
    if round.is_multiple_of(ROUNDS_A_TICK) {
        runner.advance(0);
    }
    walk.play_round();
    Ok(())
}
