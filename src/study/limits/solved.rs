//! Risks worked out from the true distribution of a round.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::exposure::{End, Exposure, Risk};
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::NetChances;
use crate::study::walk::{Walk, total_worth};

/// The most work for one ante, about half a second's. A study looks at some fifty.
const BUDGET: u64 = 2_000_000_000;

pub(super) struct SolvedRisk<'a> {
    exposure: Exposure,
    start: Walk,
    runner: &'a Runner,
    /// Ruin by the floors it was worked out for: many antes and ranges share theirs.
    known: Mutex<FxHashMap<Floors, f64>>,
}

/// For each number of nights paid for, the running total below which the money has run out.
type Floors = Vec<i128>;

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
            if runner.stopped() || !trial.affords(left, BUDGET) {
                return None;
            }
            trial.play_round();
        }
        Some(Self { exposure, start, runner, known: Mutex::default() })
    }

    /// The lowest floor that any of these antes has, night by night. No ante in the range can be
    /// ruined less often than these floors are.
    fn floors(&self, antes: &RangeInclusive<u64>, funds: u128) -> Floors {
        let floor = |paid| {
            let at = |ante: &u64| total_worth(-self.exposure.left_of(funds, paid), *ante);
            at(antes.start()).min(at(antes.end())) + i128::from(self.exposure.reserve)
        };
        (0..=self.exposure.nights).map(floor).collect()
    }

    /// The chance of ruin; or, as soon as that is sure to be above `enough`, the part found so far.
    fn ruin_at(&self, floors: Floors, enough: f64) -> Result<f64> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&ruin) = known().get(&floors) {
            return Ok(ruin);
        }
        let (mut walk, mut ruin) = (self.start.clone(), 0.0);
        walk.take_below(floors[0], |_, chance| ruin += chance);
        for night in floors.windows(2) {
            for _ in 0..self.exposure.night_rounds {
                if self.runner.stopped() {
                    return Err(Error::interrupted());
                }
                if ruin > enough {
                    return Ok(ruin);
                }
                walk.play_round();
                if self.exposure.after_every_round {
                    walk.take_below(night[0], |_, chance| ruin += chance);
                }
            }
            walk.take_below(night[1], |_, chance| ruin += chance);
        }
        let ruin = f64::min(ruin, 1.0);
        known().insert(floors, ruin);
        Ok(ruin)
    }

    fn passes(&self, floors: Floors, allowed: f64) -> Result<bool> {
        if allowed >= 1.0 {
            return Ok(true);
        }
        if allowed > 0.0 {
            return Ok(self.ruin_at(floors, allowed)? <= allowed);
        }
        // The walk drops tiny chances, so "never" is settled by the worst possible run instead.
        let worst_night =
            i128::from(self.start.worst_round()) * i128::from(self.exposure.night_rounds);
        Ok((0..).zip(floors).all(|(nights, floor)| nights * worst_night >= floor))
    }
}

impl Risk for SolvedRisk<'_> {
    fn is_solved(&self) -> bool {
        true
    }

    fn include(&mut self, _: &[u64]) -> Result<()> {
        Ok(())
    }

    fn refine(&mut self, _: u64, _: End) -> Result<bool> {
        Ok(false)
    }

    fn ruin(&self, ante: u64) -> Result<f64> {
        self.ruin_at(self.floors(&(ante..=ante), self.exposure.funds.into()), f64::INFINITY)
    }

    fn may_pass(&self, antes: RangeInclusive<u64>, allowed: f64) -> Result<bool> {
        self.passes(self.floors(&antes, self.exposure.funds.into()), allowed)
    }

    fn funds_needed(&self, ante: u64, allowed: f64) -> Result<u128> {
        let enough = |funds| self.passes(self.floors(&(ante..=ante), funds), allowed);
        let (mut low, mut high) = (0, u128::from(self.exposure.funds.max(ante)));
        while !enough(high)? {
            (low, high) = (high + 1, high * 2);
        }
        while low < high {
            let middle = low.midpoint(high);
            if enough(middle)? { high = middle } else { low = middle + 1 }
        }
        Ok(high)
    }
}
