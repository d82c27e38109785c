//! When to fold or raise. Dice are independent, so the choice rests on a seat's own two dice alone.

use std::sync::Arc;

use super::{Action, Chart, StartingHand};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::RAISE_JOIN;
use crate::stats::Ratio;

/// Decides whether a seat plays, raises or folds.
///
/// It is asked once for each starting hand before any dice are rolled, so it may be as slow as it
/// likes, and its odds can be counted exactly.
pub trait Strategy: Send + Sync {
    /// What tables call this strategy.
    fn name(&self) -> String;

    /// Whether to add the play wager with this hand.
    fn plays(&self, hand: &StartingHand) -> bool;

    /// Whether to raise with this hand, whatever [`plays`](Self::plays) says. By default, never.
    /// Where the rules have no raise, such a hand is played.
    fn raises(&self, hand: &StartingHand) -> bool {
        let _ = hand;
        false
    }

    /// Refuses dice that this strategy was not made for. By default any will do.
    fn check_sides(&self, sides: u8) -> std::result::Result<(), Error> {
        let _ = sides;
        Ok(())
    }

    /// Refuses a table that this strategy was not made for, given its dice and whether it has a
    /// raise. By default it asks [`check_sides`](Self::check_sides).
    fn check_table(&self, sides: u8, may_raise: bool) -> std::result::Result<(), Error> {
        let _ = may_raise;
        self.check_sides(sides)
    }
}

impl<S: Strategy + ?Sized> Strategy for Box<S> {
    fn name(&self) -> String {
        (**self).name()
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        (**self).plays(hand)
    }

    fn raises(&self, hand: &StartingHand) -> bool {
        (**self).raises(hand)
    }

    fn check_sides(&self, sides: u8) -> Result<()> {
        (**self).check_sides(sides)
    }

    fn check_table(&self, sides: u8, may_raise: bool) -> Result<()> {
        (**self).check_table(sides, may_raise)
    }
}

pub(crate) type SharedStrategy = Arc<dyn Strategy>;

/// Asks a strategy about every starting hand.
pub(crate) fn chart_of(strategy: &dyn Strategy, hands: &[StartingHand]) -> Result<Chart> {
    hands.first().map_or(Ok(()), |hand| strategy.check_table(hand.ace, hand.may_raise))?;
    let action = |hand: &StartingHand| match strategy.raises(hand) {
        true if hand.may_raise => Action::Raise,
        false if !strategy.plays(hand) => Action::Fold,
        _ => Action::Play,
    };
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

    fn raises(&self, hand: &StartingHand) -> bool {
        hand.may_raise && hand.best_action() == Action::Raise
    }
}

/// `S; raise R`: one strategy says where to raise, and another whether to play the other hands.
pub(crate) struct Raising {
    pub play: Box<dyn Strategy>,
    pub raise: Box<dyn Strategy>,
    /// Whether `raise` tells raising from playing itself. If not, its every yes is a raise.
    pub names_raises: bool,
}

impl Strategy for Raising {
    fn name(&self) -> String {
        format!("{}{RAISE_JOIN}{}", self.play.name(), self.raise.name())
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        self.play.plays(hand) || self.raises(hand)
    }

    fn raises(&self, hand: &StartingHand) -> bool {
        if self.names_raises { self.raise.raises(hand) } else { self.raise.plays(hand) }
    }

    fn check_sides(&self, sides: u8) -> Result<()> {
        self.check_table(sides, true)
    }

    fn check_table(&self, sides: u8, may_raise: bool) -> Result<()> {
        if !may_raise {
            refuse!(
                "the strategy {} raises, but these rules have no raise; set raise_wager",
                quoted(&self.name())
            );
        }
        self.play.check_table(sides, false).and(self.raise.check_table(sides, self.names_raises))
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
