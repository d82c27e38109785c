//! What a player sees when deciding, and what each action is worth there.

use std::fmt;

use super::outcome::Action;
use super::payout::Payouts;
use super::showdowns::{PositionCounts, PositionTotals};
use super::shown::View;
use crate::game::number::spaced;
use crate::game::{ANTE, UNIT};
use crate::stats::{Fraction, Ratio, ratio};

/// A seat's two dice, and what they are worth under the rules in force.
///
/// If the rules show some of the dealer's or the board's dice before the decision, this is a
/// *position*: it has those dice too, and its equity and values take them into account.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StartingHand {
    low: u8,
    high: u8,
    pub(crate) view: View,
    /// The top face of the dice.
    pub(crate) ace: u8,
    pub(crate) may_raise: bool,
    best: Action,
    /// The number of ways to roll this position and the rest of the round.
    pub(crate) ways: u64,
    /// In how many of those ways the hand beats the dealer's.
    ahead: u64,
    /// In how many it equals the dealer's.
    tied: u64,
    /// Each action's net result, summed over all those ways.
    nets: [i128; Action::COUNT],
}

impl StartingHand {
    #[inline]
    pub(super) fn new(
        ([low, high], view): ([u8; 2], View),
        ace: u8,
        counts: PositionCounts,
        payouts: &Payouts,
    ) -> Self {
        let PositionTotals { all: ways, ahead, tied, .. } = *counts.totals;
        let (nets, may_raise) = (payouts.totals(counts), payouts.may_raise);
        Self { low, high, view, ace, may_raise, best: best_of(&nets), ways, ahead, tied, nets }
    }

    /// The face of the lower die, counted from 1.
    pub fn low(&self) -> u8 {
        self.low
    }

    /// The face of the higher die.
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

    /// The dealer's dice that are shown, highest first.
    pub fn dealer(&self) -> &[u8] {
        self.view.dealer()
    }

    /// The board's dice that are shown, highest first.
    pub fn board(&self) -> &[u8] {
        self.view.board()
    }

    /// How many of the board's shown dice equal either own die.
    pub fn matches(&self) -> usize {
        self.board().iter().filter(|&&face| face == self.low || face == self.high).count()
    }

    /// The chance of holding the better hand at the showdown, a tie counting half.
    pub fn equity(&self) -> Fraction {
        let (part, whole) = self.equity_parts();
        Fraction(ratio(part, whole))
    }

    /// The numerator and the denominator of the equity, not in lowest terms.
    pub(super) fn equity_parts(&self) -> (u64, u64) {
        (2 * self.ahead + self.tied, 2 * self.ways)
    }

    /// The expected result of playing, in antes, with any bonus but without the side bet. Folding
    /// is worth -1.
    pub fn ev_play(&self) -> Fraction {
        Fraction(self.worth(Action::Play))
    }

    /// The expected result of raising, measured like [`ev_play`](Self::ev_play). It is `None` if
    /// the rules have no raise.
    pub fn ev_raise(&self) -> Option<Fraction> {
        self.may_raise.then(|| Fraction(self.worth(Action::Raise)))
    }

    /// What best play does with this hand.
    pub fn best_action(&self) -> Action {
        self.best
    }

    /// The expected result of `action`, in antes, without the side bet.
    fn worth(&self, action: Action) -> Ratio {
        // A fold nets the side bet's result less the ante, so adding the ante back leaves the side
        // bet's part.
        let side = self.nets[Action::Fold as usize] + i128::from(ANTE) * i128::from(self.ways);
        ratio(self.nets[action as usize] - side, self.ways * UNIT)
    }

    /// The expected result of a round, in antes. `chart` lists every position with the action that
    /// it takes.
    pub(super) fn mean_net<'a>(chart: impl Iterator<Item = (&'a Self, Action)>) -> Ratio {
        let (net, ways) = chart.fold((0, 0), |(net, ways), (hand, action)| {
            (net + hand.nets[action as usize], ways + hand.ways)
        });
        ratio(net, ways * UNIT)
    }

    /// The net result of `action`, summed over every way to be dealt this hand and play it out. The
    /// totals of different hands can be added, because each is already weighted by its chance.
    pub(crate) fn total_net(&self, action: Action) -> i128 {
        self.nets[action as usize]
    }

    #[cfg(test)]
    pub(crate) fn with_nets(&self, nets: [i128; Action::COUNT]) -> Self {
        Self { nets, best: best_of(&nets), ..self.clone() }
    }

    /// How much less `action` is worth than the best action, in antes.
    pub(crate) fn cost_of(&self, action: Action) -> Ratio {
        self.worth(self.best_action()) - self.worth(action)
    }

    /// The chance of beating the dealer's hand outright.
    pub(crate) fn win(&self) -> Ratio {
        ratio(self.ahead, self.ways)
    }

    /// The chance of equalling the dealer's hand.
    pub(crate) fn tie(&self) -> Ratio {
        ratio(self.tied, self.ways)
    }
}

/// Prints the higher die first, and then any dice that are shown: `11-9`, or `11-9, dealer 7, board 4 2`.
impl fmt::Display for StartingHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.high, self.low)?;
        let mut shown = [("dealer", self.dealer()), ("board", self.board())]
            .into_iter()
            .filter(|it| !it.1.is_empty());
        shown.try_for_each(|(whose, dice)| write!(f, ", {whose} {}", spaced(dice)))
    }
}

/// The action with the highest of these `nets`. Among equals, it is the first.
#[inline]
pub(super) fn best_of(nets: &[i128; Action::COUNT]) -> Action {
    let better = |best: Action, next: Action| {
        if nets[next as usize] > nets[best as usize] { next } else { best }
    };
    Action::ALL.into_iter().fold(Action::Play, better)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn among_equal_actions_the_first_is_best() {
        assert_eq!([[5, 5, 5], [4, 5, 5], [4, 4, 5]].map(|nets| best_of(&nets)), Action::ALL);
    }
}
