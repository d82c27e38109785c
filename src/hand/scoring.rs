//! Scores any chart against best play: exactly, and on dice that have already been rolled.

use super::exact::Showdowns;
use super::outcome::OutcomeCounts;
use super::payout::FOLD;
use super::{Chart, HandGame};
use crate::engine::{Engine, Plan, Runner};
use crate::game::{Odds, UNIT};
use crate::stats::{Figure, Law, Moments, Ratio, ratio};

impl HandGame {
    /// Plays once, and returns the odds with a scorer of other charts on seat 1's dice.
    pub(crate) fn simulate_charts(
        &self,
        plan: Plan,
        runner: &Runner,
    ) -> (Odds, impl Fn(&Chart) -> Figure) {
        let tally = self.play(Engine::Fast, plan, runner);
        let odds = self.odds(&tally, plan);
        let cost = move |chart: &Chart| {
            let law = Law::of(self.regrets(&self.showdowns, chart), UNIT);
            let sample = Moments::of(self.regrets(&tally.seats[0].showdowns, chart));
            Figure::mean(Some(law), Some(&sample), UNIT)
        };
        (odds, cost)
    }

    /// By how much best play beats `chart` in these showdowns, with how often.
    fn regrets(&self, showdowns: &Showdowns, chart: &Chart) -> Vec<(i64, u64)> {
        let [mut same, mut folded, mut played] = std::array::from_fn(|_| OutcomeCounts::default());
        for ((counts, hand), &plays) in showdowns.iter().zip(&self.hands).zip(&chart.0) {
            match (plays, hand.is_worth_playing()) {
                (false, true) => folded.merge(counts),
                (true, false) => played.merge(counts),
                _ => same.merge(counts),
            }
        }
        let folded = self.payouts.weighted(&folded).map(|(net, count)| (net - FOLD, count));
        let played = self.payouts.weighted(&played).map(|(net, count)| (FOLD - net, count));
        folded.chain(played).chain([(0, same.total())]).collect()
    }

    /// The exact fold rate and house edge of a seat that follows `chart`.
    pub(crate) fn fold_rate_and_edge(&self, chart: &Chart) -> (Ratio, Ratio) {
        let settled = self.settlements(chart);
        (ratio(settled.folds, settled.total()), -settled.moments().mean(UNIT))
    }
}
