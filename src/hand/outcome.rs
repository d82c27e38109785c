//! The terms in which all three routes describe one seat's round: the [`Action`] that the seat
//! takes, the [`Category`] of its hand, and the [`Outcome`] of its showdown with the dealer.

use std::fmt;
use std::sync::Arc;

use crate::game::Choice;

/// What a seat does once it has seen its own two dice, and any others that the rules show.
///
/// Among actions that are worth the same, best play takes the one that is listed first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Add the play wager, and go to the showdown.
    Play,
    /// Add the larger raise wager instead of the play wager, if the rules allow a raise.
    Raise,
    /// Give up the ante.
    Fold,
}

impl Action {
    pub(crate) const ALL: [Self; 3] = [Self::Play, Self::Raise, Self::Fold];
    pub(crate) const COUNT: usize = Self::ALL.len();

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Raise => "raise",
            Self::Fold => "fold",
        }
    }
}

/// Prints the word that tables and charts use: `play`, `raise` or `fold`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A strategy's action for each [position](super::shown), in order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Chart(Arc<[Action]>);

impl Chart {
    #[inline]
    pub(crate) fn action(&self, position: usize) -> Action {
        self.0[position]
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[Action] {
        &self.0
    }

    /// The actions for the starting hands with one `view`, of which there are `hands`.
    pub(super) fn in_view(&self, view: usize, hands: usize) -> &[Action] {
        &self.0[view * hands..][..hands]
    }

    /// Whether each of the starting `hands` has the same action whatever is shown.
    pub(super) fn ignores_shown_dice(&self, hands: usize) -> bool {
        self.0.chunks(hands).all(|actions| actions == self.in_view(0, hands))
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> {
        self.0.iter().copied()
    }
}

impl FromIterator<Action> for Chart {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().collect())
    }
}

/// The kind of hand that five dice make, from the lowest to the highest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Category {
    HighDie,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    FullHouse,
    FourOfAKind,
    FiveOfAKind,
    TopStraight,
    FiveAces,
}

impl Category {
    pub(crate) const COUNT: usize = 10;

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::NAMES.iter().map(|&(_, category)| category)
    }
}

impl Choice for Category {
    const NAMES: &[(&str, Self)] = &[
        ("high-die", Self::HighDie),
        ("pair", Self::Pair),
        ("two-pair", Self::TwoPair),
        ("three-of-a-kind", Self::ThreeOfAKind),
        ("straight", Self::Straight),
        ("full-house", Self::FullHouse),
        ("four-of-a-kind", Self::FourOfAKind),
        ("five-of-a-kind", Self::FiveOfAKind),
        ("top-straight", Self::TopStraight),
        ("five-aces", Self::FiveAces),
    ];

    const ALIASES: &[(&str, Self)] = &[
        ("high-card", Self::HighDie),
        ("high-dice", Self::HighDie),
        ("no-pair", Self::HighDie),
        ("one-pair", Self::Pair),
        ("1-pair", Self::Pair),
        ("two-pairs", Self::TwoPair),
        ("2-pair", Self::TwoPair),
        ("2-pairs", Self::TwoPair),
        ("trips", Self::ThreeOfAKind),
        ("triple", Self::ThreeOfAKind),
        ("set", Self::ThreeOfAKind),
        ("3-of-a-kind", Self::ThreeOfAKind),
        ("boat", Self::FullHouse),
        ("quads", Self::FourOfAKind),
        ("quad", Self::FourOfAKind),
        ("4-of-a-kind", Self::FourOfAKind),
        ("quints", Self::FiveOfAKind),
        ("5-of-a-kind", Self::FiveOfAKind),
        ("royal", Self::TopStraight),
        ("royal-straight", Self::TopStraight),
        ("5-aces", Self::FiveAces),
    ];
}

/// How a seat's hand compares with the dealer's. Under rules with no roll-off, the two kinds of tie
/// are paid alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    Behind,
    TiedLostRollOff,
    TiedWonRollOff,
    Ahead,
}

impl Comparison {
    pub(super) const ALL: [Self; 4] =
        [Self::Behind, Self::TiedLostRollOff, Self::TiedWonRollOff, Self::Ahead];

    pub(super) fn is_ahead(self) -> bool {
        self == Self::Ahead
    }

    pub(super) fn is_tie(self) -> bool {
        matches!(self, Self::TiedLostRollOff | Self::TiedWonRollOff)
    }
}

/// Everything about a showdown that its payout can depend on. `category` is that of the seat's
/// hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Outcome {
    pub category: Category,
    pub dealer_qualified: bool,
    pub comparison: Comparison,
}

impl Outcome {
    /// How much [`Self::index`] rises when the dealer qualifies.
    pub(super) const PER_QUALIFICATION: u16 = Comparison::ALL.len() as u16;
    /// How much [`Self::index`] rises from one category to the next.
    pub(super) const PER_CATEGORY: u16 = 2 * Self::PER_QUALIFICATION;
    pub(super) const COUNT: usize = Category::COUNT * Self::PER_CATEGORY as usize;

    /// Every outcome, in the order of [`Self::index`].
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Category::all().flat_map(|category| {
            [false, true].into_iter().flat_map(move |dealer_qualified| {
                Comparison::ALL.map(|comparison| Self { category, dealer_qualified, comparison })
            })
        })
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        let qualification = u16::from(self.dealer_qualified) * Self::PER_QUALIFICATION;
        (self.category as u16 * Self::PER_CATEGORY + qualification + self.comparison as u16).into()
    }
}

/// A count for each outcome. A simulation counts rounds, and the exact route counts ways to roll.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct OutcomeCounts(pub [u64; Outcome::COUNT]);

impl Default for OutcomeCounts {
    fn default() -> Self {
        Self([0; Outcome::COUNT])
    }
}

impl OutcomeCounts {
    #[inline]
    pub(super) fn add(&mut self, outcome: Outcome, count: u64) {
        self.0[outcome.index()] += count;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, count)| *sum += count);
    }

    pub(super) fn sum<'a>(counts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        counts.into_iter().for_each(|counts| sum.merge(counts));
        sum
    }

    pub(super) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(super) fn ahead(&self) -> u64 {
        self.compared(Comparison::Ahead)
    }

    pub(super) fn tied(&self) -> u64 {
        self.compared(Comparison::TiedLostRollOff) + self.compared(Comparison::TiedWonRollOff)
    }

    fn compared(&self, comparison: Comparison) -> u64 {
        let by_comparison = self.0.as_chunks::<{ Comparison::ALL.len() }>().0;
        by_comparison.iter().map(|counts| counts[comparison as usize]).sum()
    }

    pub(super) fn in_category(&self, category: Category) -> u64 {
        self.0.as_chunks::<{ Outcome::PER_CATEGORY as usize }>().0[category as usize].iter().sum()
    }
}
