//! The chance that a sum of money runs out, as a function of the ante, and the searches for an ante
//! or for funds that keep it in bounds.
//!
//! The worst and the best possible run say exactly whether ruin is impossible or certain. Only what
//! lies between is solved or simulated.

use std::ops::RangeInclusive;

use libm::log;

use super::exposure::{Exposure, Floors, tolerated};
use super::simulated::{SimulatedRisk, Trials, is_within};
use super::solved::SolvedRisk;
use crate::error::{Error, Result, refuse};
use crate::game::number::grouped;
use crate::game::{MAX_ANTE, Net, NetChances, Party, PotCut};
use crate::stats::{Chance, Hits};

/// The settings that the searches of all risks share.
#[derive(Clone, Copy)]
pub(super) struct SearchSettings<'a> {
    /// Only antes that are multiples of this are tried.
    pub step: u64,
    /// The most multiplications that solving one risk may take, over all of its searches.
    pub budget: u64,
    pub trials: Trials<'a>,
}

pub(super) struct Risk<'a> {
    exposure: Exposure,
    /// A round's worst and best result.
    nets: RangeInclusive<Net>,
    settings: SearchSettings<'a>,
    method: Method<'a>,
}

enum Method<'a> {
    /// Every round nets the same, so the chance of ruin is 0 or 1.
    Certain,
    Solved(Box<SolvedRisk<'a>>),
    Simulated(SimulatedRisk<'a>),
    /// The house's cut is not in proportion to the ante, so each ante is solved as a game of its
    /// own. This holds the cut, and a round's results before it.
    AnteByAnte(PotCut, NetChances),
}

/// Whether a search wants the smallest or the largest ante that passes.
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
        settings: SearchSettings<'a>,
    ) -> Result<Self> {
        let SearchSettings { step, trials, .. } = settings;
        let ends = chances.and_then(|nets| Some(nets.first()?.0..=nets.last()?.0));
        let nets = ends.unwrap_or_else(|| trials.game.take_range());
        let method = if let Some((cut, chances)) = trials.game.pot_cut().zip(chances) {
            Method::AnteByAnte(cut, chances.clone())
        } else if nets.start() == nets.end() {
            Method::Certain
        } else if let Some(solved) = SolvedRisk::new(exposure, chances, trials.runner) {
            Method::Solved(Box::new(solved))
        } else {
            Method::Simulated(SimulatedRisk::at_round_antes(exposure, step, trials)?)
        };
        Ok(Self { exposure, nets, settings, method })
    }

    /// If this risk is solved ante by ante, returns an equivalent risk with the cut already taken
    /// off, and the antes to pass to that one in place of `antes`. For a single ante it is exact,
    /// and for a range it is a lower bound.
    fn for_antes(
        &self,
        antes: &RangeInclusive<u64>,
    ) -> Result<Option<(Self, RangeInclusive<u64>)>> {
        let Method::AnteByAnte(cut, before) = &self.method else { return Ok(None) };
        let (low, high, mut exposure) = (*antes.start(), *antes.end(), self.exposure);
        // Where the new results are already in coins, the new risk is evaluated at an ante of 1.
        let (chances, antes) = if exposure.party == Party::House {
            (vec![(cut.at(high), 1.0)], 1..=1)
        } else if low == high {
            exposure.reserve *= low as Net;
            (cut.chances_after(before, low), 1..=1)
        } else {
            // No ante in the range pays a smaller share of itself than this.
            let least = cut.at(low) / high as Net;
            let after = |&(net, chance): &(Net, f64)| (net - least * Net::from(net > 0), chance);
            (before.iter().map(after).collect(), low..=high)
        };
        let nets = chances[0].0..=chances[chances.len() - 1].0;
        let runner = self.settings.trials.runner;
        let method = if nets.start() == nets.end() {
            Method::Certain
        } else if let Some(solved) = SolvedRisk::new(exposure, Some(&chances), runner) {
            Method::Solved(Box::new(solved))
        } else if runner.stopped() {
            return Err(Error::interrupted());
        } else {
            refuse!(
                "with a fee or a rounded rake, each ante is solved by itself, and a night of {} \
                 rounds is too long for that; give fewer rounds",
                grouped(exposure.night_rounds)
            );
        };
        Ok(Some((Self { exposure, nets, settings: self.settings, method }, antes)))
    }

    pub(super) fn is_simulated(&self) -> bool {
        matches!(self.method, Method::Simulated(_))
    }

    /// Whether the risk is solved, so that a simulation has something to confirm.
    pub(super) fn is_solved(&self) -> bool {
        matches!(self.method, Method::Solved(_))
    }

    /// Whether solving has taken too much work. A search then gives up, and finds nothing.
    pub(super) fn is_over_budget(&self) -> bool {
        matches!(&self.method, Method::Solved(solved) if solved.work() > self.settings.budget)
    }

    pub(super) fn simulate_instead(&mut self) -> Result<()> {
        let simulated =
            SimulatedRisk::at_round_antes(self.exposure, self.settings.step, self.settings.trials)?;
        self.method = Method::Simulated(simulated);
        Ok(())
    }

    /// Prepares to answer for `antes`, which must be in rising order.
    pub(super) fn include(&mut self, antes: &[u64]) -> Result<()> {
        match &mut self.method {
            Method::Simulated(simulated) => simulated.include(antes),
            Method::Certain | Method::Solved(_) | Method::AnteByAnte(..) => Ok(()),
        }
    }

    pub(super) fn ruin(&self, ante: u64) -> Result<Chance> {
        if let Some((risk, antes)) = self.for_antes(&(ante..=ante))? {
            return risk.ruin(*antes.start());
        }
        let floors = self.exposure.floors(&(ante..=ante), self.exposure.funds.into());
        let (can_happen, can_fail) = self.possibilities(&floors);
        let value = match &self.method {
            Method::Solved(solved) if can_happen && can_fail => {
                solved.ruin(floors, f64::INFINITY)?
            }
            Method::Simulated(simulated) => simulated.ruin(ante),
            Method::Solved(_) | Method::Certain | Method::AnteByAnte(..) => 0.0,
        };
        Ok(Chance::new(value, can_happen, can_fail))
    }

    /// Whether ruin is possible, and whether survival is.
    fn possibilities(&self, floors: &Floors) -> (bool, bool) {
        let survives = |net: &Net| self.exposure.survives_run_of(*net, floors);
        (!survives(self.nets.start()), survives(self.nets.end()))
    }

    /// Whether this method can tell a risk as small as `allowed` from a larger one. If not, only
    /// what survives the worst possible run passes.
    pub(super) fn can_measure(&self, allowed: f64) -> bool {
        match self.method {
            Method::Simulated(_) => {
                is_within(Hits { hits: 0, of: self.settings.trials.count }, tolerated(allowed))
            }
            Method::Certain | Method::Solved(_) | Method::AnteByAnte(..) => allowed > 0.0,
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

    /// A lower bound on ruin at `antes` with these `funds`. Solving stops early once it is above
    /// `enough`. If the goal of `allowed` is judged without solving, the result is 0 for a pass and
    /// infinite for a failure.
    fn least_ruin(
        &self,
        antes: RangeInclusive<u64>,
        funds: u128,
        allowed: f64,
        enough: f64,
    ) -> Result<f64> {
        if let Some((risk, antes)) = self.for_antes(&antes)? {
            return risk.least_ruin(antes, funds, allowed, enough);
        }
        let floors = self.exposure.floors(&antes, funds);
        let (can_happen, can_fail) = self.possibilities(&floors);
        let passes = match &self.method {
            _ if !can_happen || allowed >= 1.0 => true,
            _ if !can_fail || !self.can_measure(allowed) => false,
            Method::Solved(solved) => return solved.ruin(floors, enough),
            Method::Simulated(simulated) => simulated.any_within(antes, tolerated(allowed)),
            Method::Certain | Method::AnteByAnte(..) => false,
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
            self.settings.trials.runner.advance(1);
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
            if !simulated.refine(ante, self.settings.step, end == End::Largest)? {
                return Ok(found);
            }
        }
    }

    /// Searches by branch and bound, among the antes that the method can answer for.
    ///
    /// Ruin need not rise with the ante, so bisection could miss the answer. This also halves
    /// ranges, but drops one only when [`Self::may_pass`] rules out all of it.
    fn search_tried(&self, from: u64, allowed: f64, end: End) -> Result<Option<u64>> {
        let SearchSettings { step, trials, .. } = self.settings;
        // The ranges count steps, not coins.
        let first = from.div_ceil(step);
        let mut ranges = vec![(first, MAX_ANTE / step)];
        while let Some((low, high)) = ranges.pop().filter(|_| !self.is_over_budget()) {
            trials.runner.advance(1);
            // Ranges that start at the first ante are split without a test. They are few, slow to
            // solve and seldom ruled out.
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

/// After this many secant guesses, [`least_funds`] only strides and bisects, so that no shape of
/// risk can slow it for long.
const MAX_SECANT_GUESSES: u32 = 10;

/// Finds the least funds whose `ruin` is at most `most`, with few calls of `ruin`. Ruin must never
/// rise with the funds.
///
/// The logarithm of ruin is close to a straight line, so this uses the secant method: each guess
/// follows the line through the last two. But money moves on a lattice, so ruin is a step function.
/// Two guesses with the same ruin are near the answer, and the search then moves on in strides that
/// double.
fn least_funds(
    first_guess: u128,
    most: f64,
    mut ruin: impl FnMut(u128) -> Result<f64>,
) -> Result<u128> {
    // The answer lies from `low` to `high`, inclusive.
    let (mut low, mut high) = (0, u128::MAX);
    let (mut funds, mut stride, mut secant_guesses) = (first_guess, 1u128, 0);
    // The last funds tried, and the logarithm of their ruin. With none, ruin is about certain.
    let mut last = (0.0, 0.0);
    loop {
        let risk = ruin(funds)?;
        let is_enough = risk <= most;
        (low, high) = if is_enough { (low, funds) } else { (funds + 1, high) };
        if low == high {
            return Ok(high);
        }
        let guess = (0.0 < risk && risk < 1.0).then(|| {
            let here = (funds as f64, log(risk));
            let slope = (here.1 - last.1) / (here.0 - last.0);
            last = here;
            let distance = if slope < 0.0 && secant_guesses < MAX_SECANT_GUESSES {
                secant_guesses += 1;
                (((log(most) - here.1) / slope).abs().ceil() as u128).max(1)
            } else {
                stride = stride.saturating_mul(2);
                stride
            };
            // The distance is capped, since a nearly level line would lead absurdly far.
            if is_enough { funds.saturating_sub(distance) } else { funds + distance.min(8 * low) }
        });
        let blind_guess = if high == u128::MAX { 2 * low } else { low.midpoint(high) };
        funds = guess.filter(|guess| (low..high).contains(guess)).unwrap_or(blind_guess);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use libm::exp;

    use super::*;

    /// Searches a ruin of this `shape` that falls in stairs of width `stair`. Returns the funds
    /// found, and how many stairs were tried.
    fn search(first_guess: u128, stair: u128, shape: fn(f64) -> f64) -> (u128, usize) {
        let mut tried = BTreeSet::new();
        let ruin = |funds: u128| {
            tried.insert(funds / stair);
            Ok(shape((funds / stair * stair) as f64))
        };
        (least_funds(first_guess, 0.01, ruin).unwrap(), tried.len())
    }

    #[test]
    fn finds_the_least_funds_whatever_the_shape_of_the_risk() {
        let shapes: [fn(f64) -> f64; 6] = [
            |funds| exp(-funds / 5000.0),
            |funds| exp(-(funds / 9000.0).powi(6)),
            |funds| 1.0 / (1.0 + funds / 300.0),
            |funds| if funds < 12_345.0 { 0.5 - funds * 1e-12 } else { 0.001 },
            |funds| if funds < 777.0 { 1.0 } else { 0.0 },
            |_| 0.005,
        ];
        for (shape, stair) in shapes.into_iter().flat_map(|it| [(it, 1), (it, 50), (it, 7001)]) {
            let least = (0..).step_by(stair as usize).find(|&funds| shape(funds as f64) <= 0.01);
            for first_guess in [1, 10_000, 1 << 50] {
                let (found, tried) = search(first_guess, stair, shape);
                assert!(Some(found) == least && tried < 100, "{found} {least:?} {tried}");
            }
        }
    }

    #[test]
    fn a_risk_that_falls_evenly_takes_few_solutions() {
        let (found, tried) = search(10_000, 50, |funds| 0.9 * exp(-funds / 15_000.0));
        assert!(found == 67_500 && tried <= 6, "{found} {tried}");
    }
}
