//! Rules of thumb, and the exact search for the best ones.
//!
//! A [`Rule`] is a few conditions on a seat's two dice, joined by `or`, for playing and for
//! raising. [`CandidateRule::all`] lists every distinct set of hands that such conditions can
//! select, and [`best_rules`] finds the best pair of sets by branch and bound, in integer
//! arithmetic.

use std::fmt;

use crate::game::RAISE_JOIN;
use crate::hand::{StartingHand, Strategy, Unconditional};

/// A test of a seat's two dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    SumFrom(u8),
    HighFrom(u8),
    LowFrom(u8),
    GapUpTo(u8),
    Pair,
}

impl Condition {
    /// Every condition that holds for some hands but not all, grouped by kind. Of any two of one
    /// kind, one implies the other, so no rule needs both.
    pub(super) fn kinds(sides: u8) -> [Vec<Self>; 4] {
        [
            (3..=2 * sides).map(Self::SumFrom).collect(),
            (2..=sides).map(Self::HighFrom).collect(),
            (2..=sides).map(Self::LowFrom).collect(),
            std::iter::once(Self::Pair).chain((1..sides - 1).map(Self::GapUpTo)).collect(),
        ]
    }

    pub(super) fn holds(self, low: u8, high: u8) -> bool {
        match self {
            Self::SumFrom(least) => low + high >= least,
            Self::HighFrom(least) => high >= least,
            Self::LowFrom(least) => low >= least,
            Self::GapUpTo(most) => high - low <= most,
            Self::Pair => low == high,
        }
    }

    /// How hard the condition is to use at a table. Looking at a die is easier than adding two, and
    /// adding is easier than subtracting.
    pub(super) fn effort(self) -> u8 {
        match self {
            Self::Pair => 0,
            Self::HighFrom(_) => 1,
            Self::LowFrom(_) => 2,
            Self::SumFrom(_) => 3,
            Self::GapUpTo(_) => 4,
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
            Self::AnyOf(conditions) => {
                conditions.iter().any(|it| it.holds(hand.low(), hand.high()))
            }
        }
    }

    fn written(&self, sides: u8) -> String {
        match self {
            Self::Always => Unconditional.name(),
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
