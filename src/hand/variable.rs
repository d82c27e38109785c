//! The variables in which a strategy speaks of a position's dice, such as `low` and `dealer_pair`.

use super::position::StartingHand;
use super::shown::Shown;

/// A whole number that a player can read off the dice. A yes-or-no answer counts as 1 or 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Low,
    High,
    Sum,
    Gap,
    Pair,
    DealerHigh,
    DealerLow,
    DealerPair,
    BoardHigh,
    BoardPair,
    Matches,
}

impl Variable {
    pub(crate) const ALL: [Self; 11] = [
        Self::Low,
        Self::High,
        Self::Sum,
        Self::Gap,
        Self::Pair,
        Self::DealerHigh,
        Self::DealerLow,
        Self::DealerPair,
        Self::BoardHigh,
        Self::BoardPair,
        Self::Matches,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::High => "high",
            Self::Sum => "sum",
            Self::Gap => "gap",
            Self::Pair => "pair",
            Self::DealerHigh => "dealer_high",
            Self::DealerLow => "dealer_low",
            Self::DealerPair => "dealer_pair",
            Self::BoardHigh => "board_high",
            Self::BoardPair => "board_pair",
            Self::Matches => "matches",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|variable| variable.name() == name)
    }

    pub(crate) fn is_yes_or_no(self) -> bool {
        matches!(self, Self::Pair | Self::DealerPair | Self::BoardPair)
    }

    /// The fewest dice that the rules must show for the variable to have a meaning.
    pub(crate) fn needs(self) -> Shown {
        let (dealer, board) = match self {
            Self::Low | Self::High | Self::Sum | Self::Gap | Self::Pair => (0, 0),
            Self::DealerHigh | Self::DealerLow => (1, 0),
            Self::DealerPair => (2, 0),
            Self::BoardHigh | Self::Matches => (0, 1),
            Self::BoardPair => (0, 2),
        };
        Shown { dealer, board }
    }

    /// The value in `position`. A die that is not shown is 0.
    #[inline]
    pub(crate) fn of(self, position: &StartingHand) -> u8 {
        let face = |die: Option<&u8>| die.copied().unwrap_or(0);
        let has_pair = |sorted: &[u8]| sorted.windows(2).any(|dice| dice[0] == dice[1]);
        match self {
            Self::Low => position.low(),
            Self::High => position.high(),
            Self::Sum => position.sum(),
            Self::Gap => position.high() - position.low(),
            Self::Pair => position.is_pair().into(),
            Self::DealerHigh => face(position.dealer().first()),
            Self::DealerLow => face(position.dealer().last()),
            Self::DealerPair => has_pair(position.dealer()).into(),
            Self::BoardHigh => face(position.board().first()),
            Self::BoardPair => has_pair(position.board()).into(),
            Self::Matches => position.matches() as u8,
        }
    }
}
