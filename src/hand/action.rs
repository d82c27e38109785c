//! What a seat does once it has seen its own two dice.

use std::fmt;

/// A seat's choice. Among actions that are worth the same, best play takes the first listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Add the play wager, and go to the showdown.
    Play,
    /// Add the larger raise wager in its place, where the rules have one.
    Raise,
    /// Give up the ante.
    Fold,
}

impl Action {
    pub(crate) const ALL: [Self; 3] = [Self::Play, Self::Raise, Self::Fold];
    pub(crate) const COUNT: usize = Self::ALL.len();
}

/// As tables and charts spell it.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Play => "play",
            Self::Raise => "raise",
            Self::Fold => "fold",
        })
    }
}

/// A strategy's action for each starting hand, in index order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Chart(Vec<Action>);

impl Chart {
    pub(super) fn action(&self, hand: usize) -> Action {
        self.0[hand]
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
