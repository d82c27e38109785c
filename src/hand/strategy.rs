//! When to fold. Dice are independent, so the choice rests on a seat's own two dice alone.

use std::sync::Arc;

use super::{Action, Chart, StartingHand};
use crate::error::{Error, Result};
use crate::stats::Ratio;

/// Decides whether a seat plays or folds.
///
/// It is asked once for each starting hand before any dice are rolled, so it may be as slow as it
/// likes, and its odds can be counted exactly.
pub trait Strategy: Send + Sync {
    /// What tables call this strategy.
    fn name(&self) -> String;

    /// Whether to add the play wager with this hand.
    fn plays(&self, hand: &StartingHand) -> bool;

    /// Refuses dice that this strategy was not made for. By default any will do.
    fn check_sides(&self, sides: u8) -> std::result::Result<(), Error> {
        let _ = sides;
        Ok(())
    }
}

impl<S: Strategy + ?Sized> Strategy for Box<S> {
    fn name(&self) -> String {
        (**self).name()
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        (**self).plays(hand)
    }

    fn check_sides(&self, sides: u8) -> Result<()> {
        (**self).check_sides(sides)
    }
}

pub(crate) type SharedStrategy = Arc<dyn Strategy>;

/// Asks a strategy about every starting hand.
pub(crate) fn chart_of(strategy: &dyn Strategy, hands: &[StartingHand]) -> Result<Chart> {
    strategy.check_sides(hands.last().map_or(0, StartingHand::high))?;
    let action = |hand| if strategy.plays(hand) { Action::Play } else { Action::Fold };
    Ok(hands.iter().map(action).collect())
}

pub(crate) struct BestPlay;

impl Strategy for BestPlay {
    fn name(&self) -> String {
        "optimal".into()
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        hand.best_action() != Action::Fold
    }
}

pub(crate) struct Unconditional;

impl Strategy for Unconditional {
    fn name(&self) -> String {
        "always".into()
    }

    fn plays(&self, _: &StartingHand) -> bool {
        true
    }
}

/// What a [`Threshold`] measures a hand by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Sum,
    High,
    Equity,
}

impl Family {
    pub(crate) const ALL: [Self; 3] = [Self::Sum, Self::High, Self::Equity];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::High => "high",
            Self::Equity => "equity",
        }
    }

    pub(crate) fn measure(self, hand: &StartingHand) -> Ratio {
        match self {
            Self::Sum => hand.sum().into(),
            Self::High => hand.high().into(),
            Self::Equity => hand.equity().0,
        }
    }
}

/// Plays the hands that measure at least so much.
pub(crate) struct Threshold {
    pub family: Family,
    pub least: Ratio,
    /// `least` as it is typed.
    pub written: String,
}

impl Threshold {
    pub(crate) fn whole(family: Family, least: u8) -> Self {
        Self { family, least: least.into(), written: least.to_string() }
    }
}

impl Strategy for Threshold {
    fn name(&self) -> String {
        format!("{}:{}", self.family.name(), self.written)
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        self.family.measure(hand) >= self.least
    }
}
