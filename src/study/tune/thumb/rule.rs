//! Rules that a player can keep in mind: a few conditions on two dice, joined by `or`.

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
    /// Every condition that tells some hands from others, by kind. Of two of one kind, one takes
    /// in the other, so no rule needs both.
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

    /// How hard it is to use at a table: a glance is easier than a sum, and a sum than a difference.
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

/// As an expression spells it.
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

/// The hands with which to do something.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum When {
    Always,
    Never,
    /// Never empty.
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

/// Raises where `raise` holds. Of the other hands, it plays those where `play` holds.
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
