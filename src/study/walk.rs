//! Solves flat betting exactly, as a random walk with absorbing barriers. The distribution of the
//! running total is convolved round by round, and totals that reach a barrier are taken out.
//!
//! Two things keep a long walk fast. Totals that are safe for a while take many rounds in one
//! [`MultiRoundStep`]. And if only ruin is asked for, totals that are safe for good are dropped
//! (see [`RuinBound`]).

use std::cell::Cell;

use libm::{exp, log};

use super::total_distribution::{MultiRoundStep, TotalDistribution};
use crate::engine::Runner;
use crate::game::{Net, NetChances};
use crate::stats::Chance;

/// The most multiplications for one walk: under a second's work.
pub(super) const BUDGET: u64 = 3_000_000_000;

/// The rounds in a stage. Before each stage, the totals that are safe for all of it are split off,
/// to take it in one step.
const STAGE: u64 = 128;

/// A floor that no total can reach. Its negative is a goal that none can.
pub(super) const NO_FLOOR: i128 = -(1 << 100);

/// Some nights of rounds that are all alike. Totals are in the unit of `nets`.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub nets: &'a NetChances,
    pub night_rounds: u64,
    /// The total below which the walk ends: first during the first night, and then from the last
    /// round of each night on. Floors never fall.
    pub floors: &'a [i128],
    /// The total at or above which the walk ends.
    pub goal: i128,
    /// The most multiplications that it may take.
    pub budget: u64,
    pub runner: &'a Runner,
}

impl<'a> Walk<'a> {
    /// A walk with no goal, and with one night fewer than it has `floors`.
    pub(super) fn new(
        nets: &'a NetChances,
        night_rounds: u64,
        floors: &'a [i128],
        runner: &'a Runner,
    ) -> Self {
        Self { nets, night_rounds, floors, goal: -NO_FLOOR, budget: u64::MAX, runner }
    }

    /// Whether `rounds` rounds of `nets` are within [`BUDGET`], whatever the barriers. A barrier
    /// only narrows the distribution, so this tries a walk with none, and gives up early.
    pub(super) fn is_affordable(nets: &NetChances, rounds: u64, runner: &Runner) -> bool {
        let walk = Walk { budget: BUDGET, ..Walk::new(nets, rounds, &[NO_FLOOR; 2], runner) };
        let mut is_affordable = true;
        let before_stage = |totals: &mut TotalDistribution, rounds_left| {
            is_affordable = totals.affords(rounds_left, BUDGET);
            is_affordable
        };
        nets.len() == 1
            || (walk.step_through(before_stage, |_, _, _| ()).is_some() && is_affordable)
    }

    /// Calls `end` with the round, the total and the chance of each way in which the walk ends: at
    /// a barrier, or after the last round. Returns `None` if that is over budget, or the run is
    /// stopped.
    pub(super) fn ends(&self, mut end: impl FnMut(u64, i128, f64)) -> Option<()> {
        let mut rest = self.step_through(|_, _| true, &mut end)?;
        rest.take_below(i128::MAX, |total, chance| end(self.rounds(), total, chance));
        Some(())
    }

    /// The chance of falling below a floor, in a walk with no goal. As soon as the chance is sure
    /// to be above `enough`, the part found so far is returned instead.
    pub(super) fn ruin(&self, enough: f64) -> Option<Chance> {
        let [can_happen, is_sure] = [self.nets.first()?, self.nets.last()?]
            .map(|&(net, _)| is_ruined_by(net, self.night_rounds, self.floors));
        let ruin = Cell::new(0.0);
        if can_happen && !is_sure {
            let bound = RuinBound::new(self.nets, self.rounds());
            let line = FloorLine::over(self.floors, self.night_rounds);
            let before_stage = |totals: &mut TotalDistribution, rounds_left| {
                totals.trim_top(bound.by_total(&line, rounds_left, totals.top()));
                ruin.get() <= enough
            };
            self.step_through(before_stage, |_, _, chance| ruin.set(ruin.get() + chance))?;
        }
        Some(Chance::new(ruin.get(), can_happen, !is_sure))
    }

    fn rounds(&self) -> u64 {
        self.night_rounds * (self.floors.len() as u64 - 1)
    }

    fn floor_after(&self, round: u64) -> i128 {
        self.floors[(round / self.night_rounds) as usize]
    }

    /// Walks until the rounds are over, or `before_stage` returns `false`. That is called with the
    /// rounds that are left. Returns the totals that `absorb` was not called with.
    fn step_through(
        &self,
        mut before_stage: impl FnMut(&mut TotalDistribution, u64) -> bool,
        mut absorb: impl FnMut(u64, i128, f64),
    ) -> Option<TotalDistribution> {
        let (mut totals, rounds) = (TotalDistribution::new(self.nets)?, self.rounds());
        let mut long_step = None;
        for played in (0..rounds).step_by(STAGE as usize) {
            self.runner.advance(0);
            if totals.is_empty() || !before_stage(&mut totals, rounds - played) {
                break;
            }
            if played == STAGE && rounds >= 3 * STAGE && self.goal == -NO_FLOOR {
                long_step = self.long_step();
            }
            let (last, mut far_above) = (rounds.min(played + STAGE), None);
            if let Some((step, deepest_fall)) = &long_step
                && last == played + STAGE
            {
                far_above = totals.split_off(self.floor_after(last) + deepest_fall, step);
            }
            for round in played + 1..=last {
                if totals.is_empty() {
                    break;
                }
                totals.play_within(self.budget, 1, 1, self.runner)?;
                let mut absorb = |total, chance| absorb(round, total, chance);
                totals.take_below(self.floor_after(round), &mut absorb);
                totals.take_from(self.goal, &mut absorb);
            }
            if let Some(mut far_above) = far_above {
                far_above.play_within(self.budget, 1, 1, self.runner)?;
                totals.rejoin(&far_above);
            }
        }
        Some(totals)
    }

    /// A whole stage as one step, if that saves work, and the most that a total can fall within it,
    /// but for a negligible chance.
    fn long_step(&self) -> Option<(MultiRoundStep, i128)> {
        let (mut stage, mut deepest_fall) = (TotalDistribution::new(self.nets)?, 0);
        for _ in 0..STAGE {
            stage.play_within(self.budget, 1, 1, self.runner)?;
            deepest_fall = deepest_fall.max(-stage.bottom());
        }
        Some((stage.as_multi_round_step(STAGE)?, deepest_fall))
    }
}

/// Whether the total falls below `floors` if every round nets `net`. The worst and the best result
/// of a round thus say exactly whether ruin is possible, and whether it is sure.
pub(super) fn is_ruined_by(net: Net, night_rounds: u64, floors: &[i128]) -> bool {
    let night = i128::from(net) * i128::from(night_rounds);
    (0..).zip(floors).any(|(nights, &floor)| nights * night < floor)
}

/// The ratio between neighbouring tilts. One of them comes within 2% of the best tilt's exponent.
const TILT_RATIO: f64 = 1.25;

/// The largest tilt, times the standard deviation of a round. Steeper tilts would help only in the
/// last few rounds.
const STEEPEST_TILT: f64 = 16.0;

#[derive(Clone, Copy)]
struct Tilt {
    tilt: f64,
    /// The logarithm of `m`, the mean of `exp(-tilt * net)`.
    growth: f64,
}

/// An upper bound on the ruin still to come from a total, by exponential tilting.
///
/// Take any *tilt* `t > 0`, and let `m` be the mean of `exp(-t * net)` over a round. Then
/// `exp(-t * total) / m^rounds` is a martingale, so the chance that it ever grows `x` times over is
/// at most `1 / x` (Ville's inequality). To reach a floor it must grow by a known amount. If the
/// floor is a straight line, that amount is least either at once or in the last round.
struct RuinBound {
    tilts: Vec<Tilt>,
}

/// A straight line that no floor rises above.
struct FloorLine {
    /// The line's height after the last round.
    last: f64,
    rise_a_round: f64,
}

impl FloorLine {
    fn over(floors: &[i128], night_rounds: u64) -> Self {
        let nights = floors.len() - 1;
        let rise = (floors[nights] - floors[0]) as f64 / nights as f64;
        let ends =
            floors.iter().rev().zip(0..).map(|(&at, left)| at as f64 + rise * f64::from(left));
        Self { last: ends.fold(f64::MIN, f64::max), rise_a_round: rise / night_rounds as f64 }
    }
}

impl RuinBound {
    /// Prepares the bound for a run of `rounds` rounds. `nets` must have at least two results.
    fn new(nets: &NetChances, rounds: u64) -> Self {
        let lowest = nets[0].0;
        // Nets are measured from the lowest, so that no exponential overflows.
        let mean_of = |value: &dyn Fn(f64) -> f64| -> f64 {
            nets.iter().map(|&(net, chance)| value((net - lowest) as f64) * chance).sum()
        };
        let mean = mean_of(&|net| net);
        let std_dev = mean_of(&|net| (net - mean) * (net - mean)).sqrt();
        let steepest_first = std::iter::successors(Some(STEEPEST_TILT), |it| Some(it / TILT_RATIO));
        let tilts =
            steepest_first.take_while(|tilt| tilt * tilt * rounds as f64 >= 1.0).map(|it| {
                let tilt = it / std_dev;
                Tilt { tilt, growth: log(mean_of(&|net| exp(-tilt * net))) - tilt * lowest as f64 }
            });
        Self { tilts: tilts.collect() }
    }

    /// Returns a function from a total to the most that its chance of ruin can be, with `left`
    /// rounds to go. The bound is tightest for totals close to `near`.
    fn by_total(&self, floors: &FloorLine, left: u64, near: i128) -> impl Fn(i128) -> f64 + use<> {
        let (left, last) = (left as f64, floors.last);
        let now = last - floors.rise_a_round * left;
        let exponent = move |Tilt { tilt, growth }, total: f64| {
            (tilt * (now - total)).max(tilt * (last - total) + growth * left)
        };
        let near = near as f64;
        let tried = self.tilts.iter().map(|&tilt| (exponent(tilt, near), tilt));
        let (_, best) =
            tried.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the steepest is always kept");
        move |total| exp(exponent(best, total as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::ANTE;

    /// Solves ruin naively, by following every total through every round.
    fn plain_ruin(walk: &Walk) -> f64 {
        let (mut totals, mut ruin) = (TotalDistribution::new(walk.nets).unwrap(), 0.0);
        for night in walk.floors.windows(2) {
            for _ in 0..walk.night_rounds {
                totals.play_round();
                totals.take_below(night[0], |_, chance| ruin += chance);
            }
            totals.take_below(night[1], |_, chance| ruin += chance);
        }
        ruin
    }

    #[test]
    fn trimming_and_multi_round_steps_lose_no_ruin() {
        let rounds: [&[(Net, f64)]; 4] = [
            &[(-8, 0.2), (-4, 0.19), (0, 0.2), (4, 0.2), (8, 0.21)],
            &[(-3, 0.3), (-1, 0.25), (1, 0.2), (3, 0.25)],
            &[(-40, 0.001), (-2, 0.3), (-1, 0.15), (1, 0.2), (2, 0.349)],
            &[(-1, 0.6), (2, 0.4)],
        ];
        let (runner, mut long_steps, mut risks) = (Runner::new(None).unwrap(), 0, Vec::new());
        for round in rounds {
            let nets = round.iter().map(|&(antes, chance)| (antes * ANTE, chance)).collect();
            for (nights, night_rounds, cost) in [(25, 120, 50), (1, 2500, 900), (2000, 1, 1)] {
                for (ante, funds) in [(1, 1500), (3, 1000), (7, 20), (9, 900)] {
                    let floor = |paid: i128| (paid * cost - funds) * i128::from(ANTE) / ante;
                    let mut floors: Vec<_> = (0..=nights).map(floor).collect();
                    if nights == 1 {
                        floors[0] = NO_FLOOR;
                    }
                    let walk = Walk::new(&nets, night_rounds, &floors, &runner);
                    long_steps += usize::from(walk.long_step().is_some());
                    let (found, expected) = (walk.ruin(1.0).unwrap().value, plain_ruin(&walk));
                    assert!(
                        (found - expected).abs() <= 1e-14 + 1e-12 * expected,
                        "{found} for {expected}: {round:?}, {nights} nights at {ante}"
                    );
                    risks.push(expected);
                }
            }
        }
        // The cases reach both ways of solving, and risks of every size.
        assert!((1..risks.len()).contains(&long_steps));
        for sizes in [1e-13..1e-6, 1e-6..0.01, 0.01..0.9, 0.9..1.1] {
            assert!(risks.iter().any(|risk| sizes.contains(risk)), "{sizes:?}");
        }
    }

    #[test]
    fn the_bound_is_the_worse_of_ruin_at_once_and_in_the_last_round() {
        // The line rises 10 a night, as the floors do on average, and must clear the floor of 20.
        let line = FloorLine::over(&[5, 20, 25, 35], 4);
        assert_eq!((line.last, line.rise_a_round), (40.0, 2.5));
        let bound = |growth| RuinBound { tilts: vec![Tilt { tilt: 0.5, growth }] };
        let at_44 = |growth| bound(growth).by_total(&line, 4, 44)(44);
        assert_eq!([at_44(-2.0), at_44(0.25)], [exp(-7.0), exp(-1.0)]);
    }
}
