//! When to fold. Dice are independent, so the choice rests on a seat's own two dice alone.

use std::sync::Arc;

use super::outcome::OutcomeCounts;
use super::payout::{FOLD, Payouts};
use crate::error::{Error, Result};
use crate::game::UNIT;
use crate::stats::{Fraction, Ratio, ratio};

/// A seat's two dice, and what they are worth under the rules in force.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StartingHand {
    low: u8,
    high: u8,
    /// The ways the round can go from here, and over those, the wins, ties and net result.
    ways: u64,
    ahead: u64,
    tied: u64,
    net: i128,
}

impl StartingHand {
    pub(super) fn new([low, high]: [u8; 2], showdowns: &OutcomeCounts, payouts: &Payouts) -> Self {
        let (ways, ahead, tied) = (showdowns.total(), showdowns.ahead(), showdowns.tied());
        Self { low, high, ways, ahead, tied, net: payouts.total(showdowns) }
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

    /// The expected result of playing, in antes. Folding is worth -1.
    pub fn ev_play(&self) -> Fraction {
        Fraction(ratio(self.net, self.ways * UNIT))
    }

    pub(crate) fn win(&self) -> Ratio {
        ratio(self.ahead, self.ways)
    }

    pub(crate) fn tie(&self) -> Ratio {
        ratio(self.tied, self.ways)
    }

    pub(crate) fn is_worth_playing(&self) -> bool {
        self.net >= i128::from(FOLD) * i128::from(self.ways)
    }

    /// The best choice, as tables and charts spell it.
    pub(crate) fn best_action(&self) -> &'static str {
        if self.is_worth_playing() { "play" } else { "fold" }
    }
}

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

/// A strategy's answers: whether each starting hand is played, in index order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Chart(pub Vec<bool>);

pub(crate) struct BestPlay;

impl Strategy for BestPlay {
    fn name(&self) -> String {
        "optimal".into()
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        hand.is_worth_playing()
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
            Self::High => hand.high.into(),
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
