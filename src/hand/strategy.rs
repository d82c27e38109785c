//! When to play, raise or fold: the [`Strategy`] trait, the [`StartingHand`] that a strategy
//! decides on, and the built-in strategies.
//!
//! Dice are independent, so other seats' dice say nothing about the board or the dealer. The choice
//! therefore depends only on a seat's own two dice.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use super::outcome::{Action, Chart, OutcomeCounts};
use super::payout::Payouts;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::{ANTE, RAISE_JOIN, UNIT};
use crate::stats::{Fraction, Ratio, ratio};

/// Decides whether a seat plays, raises or folds.
///
/// A strategy is asked once about each starting hand, before any dice are rolled. So it may be
/// slow, and its odds can be counted exactly.
///
/// # Examples
///
/// ```
/// use oddsmith::{Rules, Scenario, StartingHand, Strategy};
///
/// struct PairsOnly;
///
/// impl Strategy for PairsOnly {
///     fn name(&self) -> String {
///         "pairs only".into()
///     }
///
///     fn plays(&self, hand: &StartingHand) -> bool {
///         hand.is_pair()
///     }
/// }
///
/// let odds = Scenario::new(Rules::hand()).strategy(PairsOnly).exact()?;
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub trait Strategy: Send + Sync {
    /// The name that results give this strategy.
    fn name(&self) -> String;

    /// Whether to add the play wager with `hand`.
    fn plays(&self, hand: &StartingHand) -> bool;

    /// Whether to raise with `hand`, whatever [`plays`](Self::plays) says. The default never
    /// raises. If the rules have no raise, a hand that would be raised is played.
    fn raises(&self, hand: &StartingHand) -> bool {
        let _ = hand;
        false
    }

    /// Checks that this strategy was made for dice with `sides` faces.
    ///
    /// # Errors
    ///
    /// Return an error, such as [`Error::input`], to refuse the dice. The default accepts any.
    fn check_sides(&self, sides: u8) -> std::result::Result<(), Error> {
        let _ = sides;
        Ok(())
    }

    /// Checks that this strategy was made for a table whose dice have `sides` faces, and which has
    /// a raise if `may_raise` is true.
    ///
    /// # Errors
    ///
    /// Return an error to refuse the table. The default returns what
    /// [`check_sides`](Self::check_sides) does.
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

/// Checks that `strategy` suits the table, and records its action for each of `hands`.
pub(crate) fn chart_of(strategy: &dyn Strategy, hands: &[StartingHand]) -> Result<Chart> {
    hands.first().map_or(Ok(()), |hand| strategy.check_table(hand.ace, hand.may_raise))?;
    let action = |hand: &StartingHand| match strategy.raises(hand) {
        true if hand.may_raise => Action::Raise,
        false if !strategy.plays(hand) => Action::Fold,
        _ => Action::Play,
    };
    Ok(hands.iter().map(action).collect())
}

/// A seat's two dice, and what they are worth under the rules in force.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StartingHand {
    low: u8,
    high: u8,
    /// The top face of the dice.
    pub(crate) ace: u8,
    pub(crate) may_raise: bool,
    /// The number of ways in which the round can go on from this hand.
    ways: u64,
    /// In how many of those ways the hand beats the dealer's.
    ahead: u64,
    /// In how many it equals the dealer's.
    tied: u64,
    /// Each action's net result, summed over all those ways.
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

    /// The chance of holding the better hand at the showdown, a tie counting half.
    pub fn equity(&self) -> Fraction {
        Fraction(ratio(2 * self.ahead + self.tied, 2 * self.ways))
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
        let best = Action::ALL.into_iter().min_by_key(|&it| Reverse(self.nets[it as usize]));
        best.expect("there are actions to choose from")
    }

    /// The expected result of `action`, in antes, without the side bet.
    fn worth(&self, action: Action) -> Ratio {
        // A fold nets the side bet's result less the ante, so adding the ante back leaves the side
        // bet's part.
        let side = self.nets[Action::Fold as usize] + i128::from(ANTE) * i128::from(self.ways);
        ratio(self.nets[action as usize] - side, self.ways * UNIT)
    }

    /// The expected result of a round, in antes. `chart` lists every starting hand with the action
    /// that it takes.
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
        Self { nets, ..self.clone() }
    }

    /// How much less `action` is worth than the best action, in antes.
    pub(crate) fn cost_of(&self, action: Action) -> Ratio {
        self.worth(self.best_action()) - self.worth(action)
    }

    /// The chance of beating the dealer's hand outright.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn win(&self) -> Ratio {
        ratio(self.ahead, self.ways)
    }

    /// The chance of equalling the dealer's hand.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn tie(&self) -> Ratio {
        ratio(self.tied, self.ways)
    }
}

/// Prints the higher die first, as in `11-9`.
impl fmt::Display for StartingHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.high, self.low)
    }
}

/// The strategy `optimal`, which takes the action with the highest expected result.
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

/// The strategy `S; raise R`. `raise` picks the hands to raise, and `play` decides whether to play
/// the rest.
pub(crate) struct Raising {
    pub play: Box<dyn Strategy>,
    pub raise: Box<dyn Strategy>,
    /// Whether `raise` itself distinguishes raising from playing, as a chart can. If it does not,
    /// every hand that it would play is raised.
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

/// The strategy `always`, which plays every hand.
pub(crate) struct AlwaysPlay;

impl Strategy for AlwaysPlay {
    fn name(&self) -> String {
        "always".into()
    }

    fn plays(&self, _: &StartingHand) -> bool {
        true
    }
}

/// What a [`Threshold`] measures a hand by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ThresholdKind {
    Sum,
    High,
    Equity,
}

impl ThresholdKind {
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

/// A strategy such as `sum:12`, which plays every hand that `family` measures at `least` or more.
pub(crate) struct Threshold {
    pub family: ThresholdKind,
    pub least: Ratio,
    /// `least` as the user typed it, for the strategy's name.
    pub written: String,
}

impl Threshold {
    pub(crate) fn whole(family: ThresholdKind, least: u8) -> Self {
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
