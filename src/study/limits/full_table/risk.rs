//! The chance that a sum of money runs out, as a function of the ante.
//!
//! The worst and the best possible run say exactly whether ruin is impossible or certain. Only
//! what lies between is solved or simulated.

use std::ops::RangeInclusive;

use super::exposure::{Exposure, Floors, tolerated};
use super::funds::least_funds;
use super::simulated::{SimulatedRisk, Trials, is_within};
use super::solved::SolvedRisk;
use crate::error::Result;
use crate::game::{MAX_ANTE, Net, NetChances};
use crate::stats::{Chance, Hits};

/// How risks are searched.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    /// Only multiples of this ante are tried.
    pub step: u64,
    /// The most work that solving one risk may take, over all of its searches.
    pub budget: u64,
    pub trials: Trials<'a>,
}

pub(super) struct Risk<'a> {
    exposure: Exposure,
    /// A round's worst and best result.
    nets: RangeInclusive<Net>,
    means: Means<'a>,
    method: Method<'a>,
}

enum Method<'a> {
    /// Every round nets the same, so the worst run is the only one.
    Certain,
    Solved(Box<SolvedRisk<'a>>),
    Simulated(SimulatedRisk<'a>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Smallest,
    Largest,
}

impl<'a> Risk<'a> {
    /// Solves the risk from a round's `chances` if that is affordable, or else simulates it.
    pub(super) fn new(
        exposure: Exposure,
        chances: Option<&NetChances>,
        means: Means<'a>,
    ) -> Result<Self> {
        let Means { step, trials, .. } = means;
        let ends = chances.and_then(|nets| Some(nets.first()?.0..=nets.last()?.0));
        let nets = ends.unwrap_or_else(|| trials.game.take_range());
        let method = if nets.start() == nets.end() {
            Method::Certain
        } else if let Some(solved) = SolvedRisk::new(exposure, chances, trials.runner) {
            Method::Solved(Box::new(solved))
        } else {
            Method::Simulated(SimulatedRisk::at_round_antes(exposure, step, trials)?)
        };
        Ok(Self { exposure, nets, means, method })
    }

    pub(super) fn is_simulated(&self) -> bool {
        matches!(self.method, Method::Simulated(_))
    }

    /// Whether it was solved, so that a simulation has something to confirm.
    pub(super) fn is_solved(&self) -> bool {
        matches!(self.method, Method::Solved(_))
    }

    /// Whether solving has taken too much work. A search then gives up, and finds nothing.
    pub(super) fn is_over_budget(&self) -> bool {
        matches!(&self.method, Method::Solved(solved) if solved.work() > self.means.budget)
    }

    pub(super) fn simulate_instead(&mut self) -> Result<()> {
        let simulated =
            SimulatedRisk::at_round_antes(self.exposure, self.means.step, self.means.trials)?;
        self.method = Method::Simulated(simulated);
        Ok(())
    }

    /// Makes ready to answer for these antes, which are in order.
    pub(super) fn include(&mut self, antes: &[u64]) -> Result<()> {
        match &mut self.method {
            Method::Simulated(simulated) => simulated.include(antes),
            Method::Certain | Method::Solved(_) => Ok(()),
        }
    }

    pub(super) fn ruin(&self, ante: u64) -> Result<Chance> {
        let floors = self.exposure.floors(&(ante..=ante), self.exposure.funds.into());
        let (can_happen, can_fail) = self.possibilities(&floors);
        let value = match &self.method {
            Method::Solved(solved) if can_happen && can_fail => {
                solved.ruin(floors, f64::INFINITY)?
            }
            Method::Simulated(simulated) => simulated.ruin(ante),
            Method::Solved(_) | Method::Certain => 0.0,
        };
        Ok(Chance::new(value, can_happen, can_fail))
    }

    /// Whether ruin can happen, and whether it can fail to.
    fn possibilities(&self, floors: &Floors) -> (bool, bool) {
        let survives = |net: &Net| self.exposure.survives_run_of(*net, floors);
        (!survives(self.nets.start()), survives(self.nets.end()))
    }

    /// Whether this method can tell a risk as small as `allowed` from a larger one. If not, only
    /// what survives the worst possible run passes.
    pub(super) fn can_measure(&self, allowed: f64) -> bool {
        match self.method {
            Method::Simulated(_) => {
                is_within(Hits { hits: 0, of: self.means.trials.count }, tolerated(allowed))
            }
            Method::Certain | Method::Solved(_) => allowed > 0.0,
        }
    }

    pub(super) fn passes(&self, ante: u64, allowed: f64) -> Result<bool> {
        self.may_pass(ante..=ante, allowed)
    }

    /// `false` only if no ante that was tried in the range keeps ruin within `allowed`.
    fn may_pass(&self, antes: RangeInclusive<u64>, allowed: f64) -> Result<bool> {
        let most = tolerated(allowed);
        Ok(self.least_ruin(antes, self.exposure.funds.into(), allowed, most)? <= most)
    }

    /// A lower bound on ruin at these antes, solved until it is above `enough`. Where the goal of
    /// `allowed` is judged without solving, it is 0 for a pass and infinite for a failure.
    fn least_ruin(
        &self,
        antes: RangeInclusive<u64>,
        funds: u128,
        allowed: f64,
        enough: f64,
    ) -> Result<f64> {
        let floors = self.exposure.floors(&antes, funds);
        let (can_happen, can_fail) = self.possibilities(&floors);
        let passes = match &self.method {
            _ if !can_happen || allowed >= 1.0 => true,
            _ if !can_fail || !self.can_measure(allowed) => false,
            Method::Solved(solved) => return solved.ruin(floors, enough),
            Method::Simulated(simulated) => simulated.any_within(antes, tolerated(allowed)),
            Method::Certain => false,
        };
        Ok(if passes { 0.0 } else { f64::INFINITY })
    }

    /// The fewest coins that would keep ruin within `allowed` at this ante.
    pub(super) fn funds_needed(&self, ante: u64, allowed: f64) -> Result<u128> {
        if let Method::Simulated(simulated) = &self.method
            && self.can_measure(allowed)
            && allowed < 1.0
        {
            return simulated.funds_needed(ante, tolerated(allowed));
        }
        least_funds(self.exposure.funds.max(ante).into(), tolerated(allowed), |funds| {
            self.means.trials.runner.advance(1);
            self.least_ruin(ante..=ante, funds, allowed, f64::INFINITY)
        })
    }

    /// The smallest or largest ante from `from` up that keeps ruin within `allowed`.
    pub(super) fn search(&mut self, from: u64, allowed: f64, end: End) -> Result<Option<u64>> {
        loop {
            let found = self.search_tried(from, allowed, end)?;
            let (Some(ante), Method::Simulated(simulated)) = (found, &mut self.method) else {
                return Ok(found);
            };
            if !simulated.refine(ante, self.means.step, end == End::Largest)? {
                return Ok(found);
            }
        }
    }

    /// Ruin need not rise with the ante, so bisection could miss it. This halves ranges all the
    /// same, but drops one only when [`Self::may_pass`] rules out all of it.
    fn search_tried(&self, from: u64, allowed: f64, end: End) -> Result<Option<u64>> {
        let Means { step, trials, .. } = self.means;
        // These count steps, not coins.
        let first = from.div_ceil(step);
        let mut ranges = vec![(first, MAX_ANTE / step)];
        while let Some((low, high)) = ranges.pop().filter(|_| !self.is_over_budget()) {
            trials.runner.advance(1);
            // Ranges from the first ante are few, and are slow to solve and seldom ruled out.
            let is_worth_trying = low > first || low == high;
            if low > high || is_worth_trying && !self.may_pass(low * step..=high * step, allowed)? {
                continue;
            }
            if low == high {
                return Ok(Some(low * step));
            }
            // The geometric mean, since the answer is usually far nearer 1 than 10^9.
            let middle = (low * high).isqrt();
            let (lower, upper) = ((low, middle), (middle + 1, high));
            ranges.extend(if end == End::Largest { [lower, upper] } else { [upper, lower] });
        }
        Ok(None)
    }
}
