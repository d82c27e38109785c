//! Scores any chart against best play, both exactly and on the dice of a finished simulation. Both
//! charts meet the same dice (common random numbers), so their difference has a small error.

use std::sync::Arc;

use crate::game::{Net, UNIT};
use crate::hand::outcome::{Action, Chart, OutcomeCounts};
use crate::hand::payout::Payouts;
use crate::hand::position::StartingHand;
use crate::hand::showdowns::Showdowns;
use crate::hand::tally::Settlements;
use crate::stats::{ExactMoments, Figure, Moments, Ratio, ratio};

#[derive(Clone)]
pub(crate) struct Scorer {
    pub positions: Arc<[StartingHand]>,
    pub(in crate::hand) best: Chart,
    pub(in crate::hand) payouts: Payouts,
    pub(in crate::hand) exact: Arc<Showdowns>,
    /// Seat 1's showdowns in the simulation, if they were counted position by position.
    pub(in crate::hand) played: Option<Arc<Showdowns>>,
}

/// The exact rates of a seat that follows one chart, and what that chart costs it.
pub(crate) struct ChartScore {
    pub fold_rate: Ratio,
    /// `None` if the rules have no raise.
    pub raise_rate: Option<Ratio>,
    pub house_edge: Ratio,
    /// How much higher the house edge is than against best play.
    pub cost: Figure,
}

/// Counts by the best action, and then by the action that a chart takes.
type CountsByActions = [[OutcomeCounts; Action::COUNT]; Action::COUNT];

impl Scorer {
    pub(crate) fn score(&self, chart: &Chart) -> ChartScore {
        let exact = self.by_actions(&self.exact, chart);
        let taking =
            Action::ALL.map(|it| OutcomeCounts::sum(exact.iter().map(|by| &by[it as usize])));
        let settled = Settlements::new(&taking, &self.payouts);
        let regrets = |played: &Arc<_>| Moments::of(self.regrets(&self.by_actions(played, chart)));
        let sample = self.played.as_ref().map(regrets);
        ChartScore {
            fold_rate: ratio(settled.folds(), settled.total()),
            raise_rate: self.payouts.may_raise.then(|| ratio(settled.raises(), settled.total())),
            house_edge: -settled.moments().mean(UNIT),
            cost: Figure::mean(ExactMoments::of(self.regrets(&exact), UNIT), sample.as_ref(), UNIT),
        }
    }

    fn by_actions(&self, showdowns: &Showdowns, chart: &Chart) -> CountsByActions {
        let both = self.best.actions().zip(chart.actions());
        let groups = both.map(|(best, taken)| best as u8 * Action::COUNT as u8 + taken as u8);
        let sums = showdowns.by_group(groups.collect());
        std::array::from_fn(|best| sums.as_chunks().0[best].clone())
    }

    /// Each amount by which best play nets more than the chart in a round, with its count.
    fn regrets(&self, by_actions: &CountsByActions) -> Vec<(Net, u64)> {
        let mut regrets = Vec::new();
        for (best, by_taken) in Action::ALL.into_iter().zip(by_actions) {
            for (taken, counts) in Action::ALL.into_iter().zip(by_taken) {
                let both =
                    self.payouts.weighted(best, counts).zip(self.payouts.weighted(taken, counts));
                let occurring = both.filter(|&((_, count), _)| count > 0);
                regrets.extend(occurring.map(|((best, count), (taken, _))| (best - taken, count)));
            }
        }
        regrets
    }
}
