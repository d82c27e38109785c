//! The three kinds of prize that are set category by category.

use super::{Category, Rules};
use crate::error::{Result, quoted, refuse};
use crate::game::number::{parse_decimal, parse_odds};
use crate::game::{Choice, RuleSet};

/// A prize for each category, lowest first, in hundredths.
pub(crate) type Prizes = [u32; Category::COUNT];

/// A family of rule keys with a prize for each category of hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PrizeKind {
    /// `side.<category>`: the odds on the side bet.
    Side,
    /// `bonus.<category>`: antes paid to a seat that did not fold, win or lose.
    Bonus,
    /// `pays.<category>`: the odds on the play wager or raise.
    Pays,
}

impl Choice for PrizeKind {
    const NAMES: &[(&str, Self)] =
        &[("side", Self::Side), ("bonus", Self::Bonus), ("pays", Self::Pays)];
}

impl PrizeKind {
    pub(crate) fn of(self, rules: &mut Rules) -> &mut Prizes {
        match self {
            Self::Side => &mut rules.side,
            Self::Bonus => &mut rules.bonus,
            Self::Pays => &mut rules.pays,
        }
    }

    /// Reads a prize of this kind, in hundredths.
    pub(crate) fn parse_prize(self, text: &str) -> Result<u32> {
        let prize = parse_odds(text)?;
        // `1 for 1` and `0 to 1` both hand the stake back, but a side bet with no prize is lost.
        if self == Self::Side && prize == 0 && parse_decimal(text).is_err() {
            refuse!(
                "{} means that the stake comes back, but a side bet can only win or be lost; give \
                 a prize above that, or 0 for a loss",
                quoted(text)
            );
        }
        Ok(prize)
    }

    /// What a category without a prize is paid.
    pub(crate) fn published(self) -> u32 {
        self.of(&mut Rules::default())[0]
    }

    /// The ten keys, lowest category first.
    pub(crate) fn keys(self) -> [&'static str; Category::COUNT] {
        let is_ours = |key: &&str| key.split_once('.').is_some_and(|(kind, _)| kind == self.name());
        let mut keys = Rules::KEYS.iter().map(|key| key.name).filter(is_ours);
        std::array::from_fn(|_| keys.next().expect("each category has a key"))
    }
}
