//! When to play, raise or fold: the [`Strategy`] trait, and the built-in strategies.
//!
//! Dice are independent, so other seats' dice say nothing about the board or the dealer. The choice
//! therefore depends only on a seat's own two dice, and on any that the rules show.

use std::sync::Arc;

use dashu_int::IBig;

use super::outcome::{Action, Chart};
use super::position::StartingHand;
use super::shown::Shown;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::RAISE_JOIN;
use crate::game::number::{parse_decimal, parse_share};
use crate::stats::{Ratio, float};
use crate::tables::Row;

/// Decides whether a seat plays, raises or folds.
///
/// A strategy is asked once about each starting hand, with each way that any shown dice can fall,
/// before any dice are rolled. So it may be slow, and its odds can be counted exactly.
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

    /// Checks that this strategy was made for rules that show this many of the `dealer`'s dice and
    /// of the `board`'s before the decision.
    ///
    /// # Errors
    ///
    /// Return an error to refuse the rules. The default accepts any.
    fn check_shown(&self, dealer: u8, board: u8) -> std::result::Result<(), Error> {
        let _ = (dealer, board);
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

    fn raises(&self, hand: &StartingHand) -> bool {
        (**self).raises(hand)
    }

    fn check_sides(&self, sides: u8) -> Result<()> {
        (**self).check_sides(sides)
    }

    fn check_table(&self, sides: u8, may_raise: bool) -> Result<()> {
        (**self).check_table(sides, may_raise)
    }

    fn check_shown(&self, dealer: u8, board: u8) -> Result<()> {
        (**self).check_shown(dealer, board)
    }
}

pub(crate) type SharedStrategy = Arc<dyn Strategy>;

/// Checks that `strategy` suits the table, and records its action for each of `positions`.
pub(crate) fn chart_of(strategy: &dyn Strategy, positions: &[StartingHand]) -> Result<Chart> {
    if let Some(first) = positions.first() {
        let Shown { dealer, board } = first.view.shown();
        strategy.check_shown(dealer, board)?;
        strategy.check_table(first.ace, first.may_raise)?;
    }
    Ok(positions.iter().map(|position| action_of(strategy, position)).collect())
}

/// What `strategy`, which must suit the table, does in `position`.
#[inline]
pub(crate) fn action_of(strategy: &dyn Strategy, position: &StartingHand) -> Action {
    match strategy.raises(position) {
        true if position.may_raise => Action::Raise,
        false if !strategy.plays(position) => Action::Fold,
        _ => Action::Play,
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

    fn check_shown(&self, dealer: u8, board: u8) -> Result<()> {
        self.play.check_shown(dealer, board).and(self.raise.check_shown(dealer, board))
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

    /// The family and the level of the threshold that is called `name`, such as `sum:10`.
    pub(crate) fn in_name(name: &str) -> Option<(Self, f64)> {
        let (family, least) = name.split_once(':')?;
        let family = Self::ALL.into_iter().find(|it| it.name() == family)?;
        let least = if least.contains('%') { parse_share(least) } else { parse_decimal(least) };
        Some((family, float(&least.ok()?)))
    }

    pub(crate) fn measure(self, hand: &StartingHand) -> Ratio {
        match self {
            Self::Sum => hand.sum().into(),
            Self::High => hand.high().into(),
            Self::Equity => hand.equity().0,
        }
    }
}

/// The columns `family` and `threshold`, for the strategy called `name`. They are empty unless it is
/// a threshold. One for raising, as in `optimal; raise sum:15`, has a family such as `raise-sum`.
pub(crate) fn threshold_cells(name: &str) -> Row {
    let for_raising = name.strip_prefix(&format!("{}{RAISE_JOIN}", BestPlay.name()));
    let (family, least) = ThresholdKind::in_name(for_raising.unwrap_or(name)).unzip();
    let prefix = if for_raising.is_some() { "raise-" } else { "" };
    Row::new()
        .with("family", family.map(|it| format!("{prefix}{}", it.name())))
        .with("threshold", least)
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
        // Putting an equity in lowest terms would take most of the time.
        let (part, whole) = match self.family {
            ThresholdKind::Sum => (hand.sum().into(), 1),
            ThresholdKind::High => (hand.high().into(), 1),
            ThresholdKind::Equity => hand.equity_parts(),
        };
        IBig::from(self.least.denominator() * part) >= self.least.numerator() * whole
    }
}
