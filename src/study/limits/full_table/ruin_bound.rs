//! An upper bound on the ruin still to come, so that a walk need not follow money that is safe.
//!
//! Take any *tilt* `t > 0`, and let `m` be the mean of `exp(-t * net)` over a round. Then
//! `exp(-t * total) / m^rounds` keeps its mean from round to round, so the chance that it ever grows
//! `x` times over is at most `1 / x` (Ville's inequality). To reach a floor it must grow by a known
//! amount, which against a straight line is least either at once or in the last round.

use libm::{exp, log};

use super::exposure::Floors;
use crate::game::NetChances;

/// Each tilt is this many times the last, which comes within 2% of the best one's exponent.
const TILT_RATIO: f64 = 1.25;

/// In standard deviations of a round. Steeper tilts would help only in the last few rounds.
const STEEPEST_TILT: f64 = 16.0;

#[derive(Clone, Copy)]
struct Tilt {
    tilt: f64,
    /// The logarithm of `m`.
    growth: f64,
}

pub(super) struct RuinBound {
    tilts: Vec<Tilt>,
}

/// A straight line that no floor rises above.
pub(super) struct FloorLine {
    last: f64,
    rise_a_round: f64,
}

impl FloorLine {
    pub(super) fn over(floors: &Floors, night_rounds: u64) -> Self {
        let nights = floors.len() - 1;
        let rise = (floors[nights] - floors[0]) as f64 / nights as f64;
        let ends =
            floors.iter().rev().zip(0..).map(|(&at, left)| at as f64 + rise * f64::from(left));
        Self { last: ends.fold(f64::MIN, f64::max), rise_a_round: rise / night_rounds as f64 }
    }
}

impl RuinBound {
    /// For a run of so many rounds, with at least two results.
    pub(super) fn new(nets: &NetChances, rounds: u64) -> Self {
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

    /// By total, the most that the chance of ruin can be in the rounds that are `left`. It is
    /// tightest for totals `near` the one given.
    pub(super) fn by_total(
        &self,
        floors: &FloorLine,
        left: u64,
        near: i128,
    ) -> impl Fn(i128) -> f64 + use<> {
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

    #[test]
    fn the_bound_is_the_worse_of_ruin_at_once_and_in_the_last_round() {
        // It rises 10 a night on average, and must pass over the floor of 20.
        let line = FloorLine::over(&vec![5, 20, 25, 35], 4);
        assert_eq!((line.last, line.rise_a_round), (40.0, 2.5));
        let bound = |growth| RuinBound { tilts: vec![Tilt { tilt: 0.5, growth }] };
        let at_44 = |growth| bound(growth).by_total(&line, 4, 44)(44);
        assert_eq!([at_44(-2.0), at_44(0.25)], [exp(-7.0), exp(-1.0)]);
    }
}
