//! The exact figures of a night of flat betting, which ends at ruin or at the goal.

use super::night::Night;
use crate::engine::Runner;
use crate::game::{NetChances, Party, UNIT};
use crate::stats::{Chance, Exact, ExactMoments};
use crate::study::total_distribution::total_worth;
use crate::study::walk::{BUDGET, NO_FLOOR, Walk};

pub(super) struct SolvedNight {
    pub ruin: Chance,
    pub goal: Chance,
    pub ahead: Chance,
    /// In coins.
    pub net: ExactMoments,
    pub rounds: ExactMoments,
}

/// The first two moments of a quantity, and a range that holds 0 and all its values.
#[derive(Default)]
struct WeightedMoments {
    mean: f64,
    square: f64,
    lowest: f64,
    highest: f64,
}

impl WeightedMoments {
    fn add(&mut self, value: f64, chance: f64) {
        self.mean += value * chance;
        self.square += value * value * chance;
        self.lowest = self.lowest.min(value);
        self.highest = self.highest.max(value);
    }

    /// The moments of the quantity plus `offset`.
    fn moments(&self, offset: f64) -> ExactMoments {
        ExactMoments {
            // Rounding error is cut off, so that a fair game shows a mean of 0.
            mean: Exact::Solved(if self.mean.abs() < 1e-13 * self.square.sqrt() {
                offset
            } else {
                offset + self.mean
            }),
            variance: (self.square - self.mean * self.mean).max(0.0),
            reach: self.highest - self.lowest,
        }
    }
}

/// Solves `night`, given the `nets` of one round. Returns `None` if that would take too long, or
/// the run is stopped.
pub(super) fn solve(nets: &NetChances, night: &Night, runner: &Runner) -> Option<SolvedNight> {
    let round = night.payoff.round(Party::Chair(0), nets, night.ante);
    let (nets, unit) = (&round.nets, round.unit(night.ante));
    let total_at = |purse: u64| total_worth(i128::from(purse) - i128::from(night.purse), unit);
    let floor = total_at(night.cover * night.ante);
    let ceiling = night.goal.map_or(-NO_FLOOR, total_at);

    let (mut ruin, mut goal, mut ahead) = (0.0, 0.0, 0.0);
    // Lengths are measured from the shortest night, so that if all nights are equally long, their
    // variance is exactly 0.
    let mut shortest = None;
    let (mut net, mut rounds) = (WeightedMoments::default(), WeightedMoments::default());
    let end = |round: u64, total: i128, chance: f64| {
        net.add(total as f64 * unit as f64 / UNIT as f64, chance);
        rounds.add((round - *shortest.get_or_insert(round)) as f64, chance);
        ahead += if total > 0 { chance } else { 0.0 };
        ruin += if total < floor { chance } else { 0.0 };
        goal += if total >= ceiling { chance } else { 0.0 };
    };
    let floors = [floor; 2];
    let walk = Walk::new(nets, night.rounds, &floors, runner);
    Walk { goal: ceiling, budget: BUDGET, ..walk }.ends(end)?;
    // An outcome is possible only if it happens on the worst or the best possible run.
    let [worst, best] =
        [nets.first()?, nets.last()?].map(|&(net, _)| i128::from(net) * i128::from(night.rounds));
    Some(SolvedNight {
        ruin: Chance::new(ruin, worst < floor, best >= floor),
        goal: Chance::new(goal, best >= ceiling, worst < ceiling),
        ahead: Chance::new(ahead, best > 0, worst <= 0),
        net: net.moments(0.0),
        rounds: rounds.moments(shortest? as f64),
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;

    use super::*;
    use crate::game::{ANTE, Payoff};

    #[test]
    fn moments_span_their_values_and_drop_only_rounding_error() {
        let moments = |high_chance: f64| {
            let mut weighted = WeightedMoments::default();
            weighted.add(-300.0, 0.25);
            weighted.add(100.0, high_chance);
            weighted.moments(0.0)
        };
        assert_eq!((moments(0.75 + 1e-14).mean, moments(0.75).reach), (Exact::Solved(0.0), 400.0));
        assert!(moments(0.75 + 1e-11).mean.to_f64() > 0.0);
    }

    #[test]
    fn ruin_counts_the_play_wager_and_a_stopped_run_solves_nothing() {
        let night = Night {
            purse: 3,
            ante: 1,
            max_ante: 1,
            cover: 2,
            rounds: 1,
            goal: None,
            payoff: Payoff::SCALING,
        };
        let (nets, runner) = (vec![(-2 * ANTE, 0.5), (2 * ANTE, 0.5)], Runner::new(None).unwrap());
        assert_eq!(solve(&nets, &night, &runner).unwrap().ruin.value, 0.5);
        runner.stop_flag().store(true, Ordering::Relaxed);
        assert!(solve(&nets, &night, &runner).is_none());
    }

    #[test]
    fn a_nights_variance_is_about_its_mean_and_what_cannot_vary_is_not_open() {
        let night = Night {
            purse: 9,
            ante: 1,
            max_ante: 1,
            cover: 2,
            rounds: 1,
            goal: Some(11),
            payoff: Payoff::SCALING,
        };
        let solved = |low, high| {
            let nets = vec![(low * ANTE, 0.5), (high * ANTE, 0.5)];
            solve(&nets, &night, &Runner::new(None).unwrap()).unwrap()
        };
        assert_eq!(solved(2, 6).net.variance, 4.0);
        assert!(!solved(2, 6).goal.is_uncertain);
        assert!(!solved(-2, 0).ahead.is_uncertain);
    }
}
