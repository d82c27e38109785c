//! A rule of thumb: a few conditions, joined by `or`, for playing and for raising.

use std::fmt;

use crate::game::RAISE_JOIN;
use crate::hand::{AlwaysPlay, Shown, StartingHand, Strategy};

/// A test of what a seat can see.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    SumFrom(u8),
    HighFrom(u8),
    LowFrom(u8),
    GapUpTo(u8),
    Pair,
    HighOverDealersHigh,
    HighOverDealersLow,
    LowOverDealersLow,
    DealersHighUpTo(u8),
    MatchesBoard,
}

impl Condition {
    /// Every condition on a seat's own dice that holds for some hands but not all, grouped by kind.
    /// Of any two of one kind, one implies the other, so no rule needs both.
    pub(super) fn on_own_dice(sides: u8) -> [Vec<Self>; 4] {
        [
            (3..=2 * sides).map(Self::SumFrom).collect(),
            (2..=sides).map(Self::HighFrom).collect(),
            (2..=sides).map(Self::LowFrom).collect(),
            std::iter::once(Self::Pair).chain((1..sides - 1).map(Self::GapUpTo)).collect(),
        ]
    }

    /// Likewise for the conditions on the dice that are `shown`. Within a kind, each implies the
    /// next.
    pub(super) fn on_shown_dice(shown: Shown, sides: u8) -> [Vec<Self>; 4] {
        // With one die shown, the dealer's higher and lower die are the same.
        let dealer = usize::from(shown.dealer);
        [
            [Self::HighOverDealersHigh, Self::HighOverDealersLow][..dealer].into(),
            [Self::LowOverDealersLow][..dealer.min(1)].into(),
            (1..sides).filter(|_| dealer > 0).map(Self::DealersHighUpTo).collect(),
            [Self::MatchesBoard][..shown.board.min(1).into()].into(),
        ]
    }

    #[inline]
    pub(super) fn holds(self, hand: &StartingHand) -> bool {
        let (low, high) = (hand.low(), hand.high());
        match self {
            Self::SumFrom(least) => low + high >= least,
            Self::HighFrom(least) => high >= least,
            Self::LowFrom(least) => low >= least,
            Self::GapUpTo(most) => high - low <= most,
            Self::Pair => low == high,
            Self::HighOverDealersHigh => high > hand.dealer_high(),
            Self::HighOverDealersLow => high > hand.dealer_low(),
            Self::LowOverDealersLow => low > hand.dealer_low(),
            Self::DealersHighUpTo(most) => hand.dealer_high() <= most,
            Self::MatchesBoard => hand.matches() >= 1,
        }
    }

    /// How hard the condition is to use at a table. Looking at a die is easier than adding two, and
    /// adding is easier than subtracting, or than looking across the table.
    pub(super) fn effort(self) -> u8 {
        match self {
            Self::Pair => 0,
            Self::HighFrom(_) => 1,
            Self::LowFrom(_) => 2,
            Self::SumFrom(_) => 3,
            Self::GapUpTo(_) | Self::MatchesBoard | Self::DealersHighUpTo(_) => 4,
            Self::HighOverDealersHigh | Self::HighOverDealersLow | Self::LowOverDealersLow => 5,
        }
    }
}

/// The condition in the syntax of a strategy expression.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SumFrom(least) => write!(f, "sum >= {least}"),
            Self::HighFrom(least) => write!(f, "high >= {least}"),
            Self::LowFrom(least) => write!(f, "low >= {least}"),
            Self::GapUpTo(most) => write!(f, "gap <= {most}"),
            Self::Pair => f.write_str("pair"),
            Self::HighOverDealersHigh => f.write_str("high > dealer_high"),
            Self::HighOverDealersLow => f.write_str("high > dealer_low"),
            Self::LowOverDealersLow => f.write_str("low > dealer_low"),
            Self::DealersHighUpTo(most) => write!(f, "dealer_high <= {most}"),
            Self::MatchesBoard => f.write_str("matches >= 1"),
        }
    }
}

/// The hands with which to take an action.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum When {
    Always,
    Never,
    /// The hands that meet any of these conditions. There is at least one condition.
    AnyOf(Vec<Condition>),
}

impl When {
    fn holds(&self, hand: &StartingHand) -> bool {
        match self {
            Self::Always => true,
            Self::Never => false,
            Self::AnyOf(conditions) => conditions.iter().any(|it| it.holds(hand)),
        }
    }

    fn written(&self, sides: u8) -> String {
        match self {
            Self::Always => AlwaysPlay.name(),
            Self::Never => Condition::SumFrom(2 * sides + 1).to_string(),
            Self::AnyOf(conditions) => {
                conditions.iter().map(Condition::to_string).collect::<Vec<_>>().join(" or ")
            }
        }
    }
}

/// A strategy that raises the hands in `raise`, plays the remaining hands in `play`, and folds the
/// rest.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rule {
    pub play: When,
    pub raise: When,
    pub sides: u8,
    pub shown: Shown,
}

impl Strategy for Rule {
    fn name(&self) -> String {
        let play = self.play.written(self.sides);
        match &self.raise {
            When::Never => play,
            raise => format!("{play}{RAISE_JOIN}{}", raise.written(self.sides)),
        }
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        self.play.holds(hand)
    }

    fn raises(&self, hand: &StartingHand) -> bool {
        self.raise.holds(hand)
    }
}
