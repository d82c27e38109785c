//! Scores any chart against best play: exactly, and on dice that have already been rolled.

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
    /// Seat 1's, if any rounds were played.
    pub(super) played: Option<Showdowns>,
}

/// How a seat that follows some chart fares.
pub(crate) struct ChartScore {
    pub fold_rate: Ratio,
    /// Where the rules have a raise.
    pub raise_rate: Option<Ratio>,
    pub house_edge: Ratio,
    /// The house edge above best play's.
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

    /// By how much best play beats `chart` in these showdowns, with how often.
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
