//! Scores any chart against best play, both exactly and on the dice of a finished simulation. Both
//! charts meet the same dice (common random numbers), so their difference has a small error.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::{Net, UNIT};
use crate::hand::exact::Showdowns;
use crate::hand::outcome::{Chart, OutcomeCounts};
use crate::hand::payout::Payouts;
use crate::hand::strategy::StartingHand;
use crate::hand::tally::Settlements;
use crate::stats::{ExactMoments, Figure, Moments, Ratio, ratio};

#[derive(Clone)]
pub(crate) struct Scorer {
    pub hands: Vec<StartingHand>,
    pub(super) payouts: Payouts,
    pub(super) exact: Arc<Showdowns>,
    /// Seat 1's showdowns in the simulation, if there was one.
    pub(super) played: Option<Showdowns>,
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

impl Scorer {
    pub(crate) fn score(&self, chart: &Chart) -> ChartScore {
        let settled = Settlements::new(&self.exact, chart, &self.payouts);
        let exact_moments = ExactMoments::of(self.regrets(&self.exact, chart), UNIT);
        let sample = self.played.as_ref().map(|played| Moments::of(self.regrets(played, chart)));
        ChartScore {
            fold_rate: ratio(settled.folds(), settled.total()),
            raise_rate: self.payouts.may_raise.then(|| ratio(settled.raises(), settled.total())),
            house_edge: -settled.moments().mean(UNIT),
            cost: Figure::mean(exact_moments, sample.as_ref(), UNIT),
        }
    }

    /// Each amount by which best play nets more than `chart` in one of `showdowns`, with its count.
    fn regrets(&self, showdowns: &Showdowns, chart: &Chart) -> Vec<(Net, u64)> {
        let mut by_actions: BTreeMap<_, OutcomeCounts> = BTreeMap::new();
        for ((counts, hand), taken) in showdowns.iter().zip(&self.hands).zip(chart.actions()) {
            by_actions.entry((hand.best_action(), taken)).or_default().merge(counts);
        }
        let regrets = by_actions.iter().flat_map(|(&(best, taken), counts)| {
            let both =
                self.payouts.weighted(best, counts).zip(self.payouts.weighted(taken, counts));
            both.map(|((best, count), (taken, _))| (best - taken, count))
        });
        regrets.collect()
    }
}
