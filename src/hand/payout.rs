//! What each outcome pays a seat that played. The plain engine settles by its own code.

use super::outcome::{Comparison, Outcome, OutcomeCounts};
use super::rules::{Rules, Ties};
use crate::game::{ANTE, Net};

/// Folding gives up the ante.
pub(super) const FOLD: Net = -ANTE;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Payouts(pub [Net; Outcome::COUNT]);

impl Payouts {
    pub(super) fn new(rules: &Rules) -> Self {
        let mut nets = [0; Outcome::COUNT];
        Outcome::all().for_each(|outcome| nets[outcome.index()] = net(outcome, rules));
        Self(nets)
    }

    #[inline]
    pub(super) fn of(&self, outcome: Outcome) -> Net {
        self.0[outcome.index()]
    }

    /// Each outcome's net result, with its count.
    pub(super) fn weighted<'a>(
        &'a self,
        counts: &'a OutcomeCounts,
    ) -> impl Iterator<Item = (Net, u64)> + Clone {
        self.0.iter().copied().zip(counts.0.iter().copied())
    }

    /// The summed net result of playing in all these showdowns.
    pub(super) fn total(&self, counts: &OutcomeCounts) -> i128 {
        self.weighted(counts).map(|(net, count)| i128::from(net) * i128::from(count)).sum()
    }
}

fn net(outcome: Outcome, rules: &Rules) -> Net {
    let after_commission = |winnings: Net| winnings - rules.commission.of(winnings);
    if !outcome.dealer_qualified {
        return after_commission(ANTE);
    }
    let wager = ANTE * Net::from(rules.play_wager);
    let win =
        after_commission(ANTE + wager / 100 * Net::from(rules.pays[outcome.category as usize]));
    let loss = -(ANTE + wager);
    match (outcome.comparison, rules.ties) {
        (Comparison::Ahead, _) => win,
        (Comparison::Behind, _) => loss,
        (_, Ties::Push) => 0,
        (_, Ties::Player) | (Comparison::TiedAndOutrolling, Ties::RollOff) => win,
        (_, Ties::Dealer) | (Comparison::TiedAndOutrolled, Ties::RollOff) => loss,
    }
}
