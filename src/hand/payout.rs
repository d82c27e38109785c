//! What each action stakes, and what it is paid in each outcome. The plain engine settles by its
//! own code.

use super::Action;
use super::outcome::{Comparison, Outcome, OutcomeCounts};
use super::rules::{Rules, Ties};
use crate::game::{ANTE, Net};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Payouts {
    stakes: [u64; Action::COUNT],
    nets: [[Net; Outcome::COUNT]; Action::COUNT],
}

impl Payouts {
    pub(super) fn new(rules: &Rules) -> Self {
        let mut nets = [[0; Outcome::COUNT]; Action::COUNT];
        for action in Action::ALL {
            for outcome in Outcome::all() {
                nets[action as usize][outcome.index()] = net(action, outcome, rules);
            }
        }
        Self { stakes: Action::ALL.map(|action| 1 + wager(action, rules)), nets }
    }

    /// The antes that this action puts on the table, the ante itself included.
    pub(super) fn stake(&self, action: Action) -> u64 {
        self.stakes[action as usize]
    }

    #[inline]
    pub(super) fn net(&self, action: Action, outcome: Outcome) -> Net {
        self.nets[action as usize][outcome.index()]
    }

    /// This action's net result in each outcome, with the outcome's count.
    pub(super) fn weighted<'a>(
        &'a self,
        action: Action,
        counts: &'a OutcomeCounts,
    ) -> impl Iterator<Item = (Net, u64)> + Clone {
        self.nets[action as usize].iter().copied().zip(counts.0.iter().copied())
    }

    /// The summed net result of taking this action in all these showdowns.
    pub(super) fn total(&self, action: Action, counts: &OutcomeCounts) -> i128 {
        const ALIKE: usize = Outcome::PER_QUALIFICATION as usize;
        let nets = self.nets[action as usize].as_chunks::<ALIKE>().0;
        // A sweep asks this of every hand under every rule set, and half the outcomes never occur.
        let occurring =
            nets.iter().zip(counts.0.as_chunks().0).filter(|(_, it)| **it != [0; ALIKE]);
        let mut total = 0;
        for (nets, counts) in occurring {
            for (&net, &count) in nets.iter().zip(counts) {
                // Counts stay far below 2^63, and two signed words multiply in one step.
                total += i128::from(net) * i128::from(count.cast_signed());
            }
        }
        total
    }

    /// Plants a fault, or a payout that no rule makes yet.
    #[cfg(test)]
    pub(super) fn add(&mut self, action: Action, outcome: Outcome, extra: Net) {
        self.nets[action as usize][outcome.index()] += extra;
    }
}

/// The antes that an action adds to the first.
fn wager(action: Action, rules: &Rules) -> u64 {
    match action {
        Action::Play => rules.play_wager.into(),
        Action::Fold => 0,
    }
}

fn net(action: Action, outcome: Outcome, rules: &Rules) -> Net {
    let after_commission = |winnings: Net| winnings - rules.commission.of(winnings);
    let wager = ANTE * wager(action, rules) as Net;
    let win =
        after_commission(ANTE + wager / 100 * Net::from(rules.pays[outcome.category as usize]));
    let loss = -(ANTE + wager);
    match (outcome.comparison, rules.ties) {
        _ if action == Action::Fold => loss,
        _ if !outcome.dealer_qualified => after_commission(ANTE),
        (Comparison::Ahead, _) => win,
        (Comparison::Behind, _) => loss,
        (_, Ties::Push) => 0,
        (_, Ties::Player) | (Comparison::TiedAndOutrolling, Ties::RollOff) => win,
        (_, Ties::Dealer) | (Comparison::TiedAndOutrolled, Ties::RollOff) => loss,
    }
}
