//! What a seat knows when it must choose.

use std::cmp::Reverse;
use std::fmt;

use super::Action;
use super::outcome::OutcomeCounts;
use super::payout::Payouts;
use crate::game::{ANTE, UNIT};
use crate::stats::{Fraction, Ratio, ratio};

/// A seat's two dice, and what they are worth under the rules in force.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StartingHand {
    low: u8,
    high: u8,
    /// The top face of the dice.
    pub(crate) ace: u8,
    pub(crate) may_raise: bool,
    /// The ways the round can go from here, and over those, the wins, the ties, and each action's
    /// net result.
    ways: u64,
    ahead: u64,
    tied: u64,
    nets: [i128; Action::COUNT],
}

impl StartingHand {
    pub(super) fn new(
        [low, high]: [u8; 2],
        ace: u8,
        showdowns: &OutcomeCounts,
        payouts: &Payouts,
    ) -> Self {
        let (ways, ahead, tied) = (showdowns.total(), showdowns.ahead(), showdowns.tied());
        let (may_raise, total) = (payouts.may_raise, |action| payouts.total(action, showdowns));
        let play = total(Action::Play);
        let nets = Action::ALL.map(|action| match action {
            Action::Raise if may_raise => total(action),
            Action::Raise | Action::Play => play,
            Action::Fold => total(action),
        });
        Self { low, high, ace, may_raise, ways, ahead, tied, nets }
    }

    /// The lower die, from 1.
    pub fn low(&self) -> u8 {
        self.low
    }

    /// The higher die.
    pub fn high(&self) -> u8 {
        self.high
    }

    /// The two dice added up.
    pub fn sum(&self) -> u8 {
        self.low + self.high
    }

    /// Whether both dice show the same face.
    pub fn is_pair(&self) -> bool {
        self.low == self.high
    }

    /// The chance of holding the better hand at the showdown, a tie counting half.
    pub fn equity(&self) -> Fraction {
        Fraction(ratio(2 * self.ahead + self.tied, 2 * self.ways))
    }

    /// The expected result of playing, in antes, with any bonus but without the side bet. Folding
    /// is worth -1.
    pub fn ev_play(&self) -> Fraction {
        Fraction(self.worth(Action::Play))
    }

    /// The same for raising, where the rules have a raise.
    pub fn ev_raise(&self) -> Option<Fraction> {
        self.may_raise.then(|| Fraction(self.worth(Action::Raise)))
    }

    /// What best play does with this hand.
    pub fn best_action(&self) -> Action {
        let best = Action::ALL.into_iter().min_by_key(|&it| Reverse(self.nets[it as usize]));
        best.expect("there are actions to choose from")
    }

    /// The expected result of an action, in antes, without the side bet.
    fn worth(&self, action: Action) -> Ratio {
        // Beyond its ante, a fold nets only what the side bet does.
        let side = self.nets[Action::Fold as usize] + i128::from(ANTE) * i128::from(self.ways);
        ratio(self.nets[action as usize] - side, self.ways * UNIT)
    }

    /// The expected result of a round, in antes, given every hand with the action that it takes.
    pub(super) fn mean_net<'a>(chart: impl Iterator<Item = (&'a Self, Action)>) -> Ratio {
        let (net, ways) = chart.fold((0, 0), |(net, ways), (hand, action)| {
            (net + hand.nets[action as usize], ways + hand.ways)
        });
        ratio(net, ways * UNIT)
    }

    /// An action's net result, summed over every way to be dealt this hand and play it out. So the
    /// totals of different hands can be added.
    pub(crate) fn total_net(&self, action: Action) -> i128 {
        self.nets[action as usize]
    }

    #[cfg(test)]
    pub(crate) fn with_nets(&self, nets: [i128; Action::COUNT]) -> Self {
        Self { nets, ..self.clone() }
    }

    /// What an action gives away on average, in antes.
    pub(crate) fn cost_of(&self, action: Action) -> Ratio {
        self.worth(self.best_action()) - self.worth(action)
    }

    pub(crate) fn win(&self) -> Ratio {
        ratio(self.ahead, self.ways)
    }

    pub(crate) fn tie(&self) -> Ratio {
        ratio(self.tied, self.ways)
    }
}

/// The higher die first, as in `11-9`.
impl fmt::Display for StartingHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.high, self.low)
    }
}
