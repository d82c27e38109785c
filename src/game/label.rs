//! What a set of figures is about.

use super::Rulebook;
use crate::stats::{Ratio, Seat};

/// How the seats' strategies stand beside best play.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Skill {
    /// The house edge if every seat played its best.
    pub best_play_edge: Ratio,
    /// Whether every seat does.
    pub is_best: bool,
    /// The strategies that fold every hand.
    pub always_folding: Vec<String>,
}

/// Which game was played, and by whom.
#[derive(Clone)]
pub(crate) struct Label {
    pub book: &'static Rulebook,
    /// The keys that differ from the published game.
    pub rules: String,
    pub players: usize,
    /// One a seat, or none in a game without choices.
    pub strategies: Vec<String>,
    /// In a game with choices.
    pub skill: Option<Skill>,
}

impl Label {
    /// For figures that do not rest on the seats' strategies.
    pub(crate) fn without_strategies(self) -> Self {
        Self { strategies: Vec::new(), skill: None, ..self }
    }

    /// Whether the seats follow different strategies.
    pub(crate) fn is_mixed(&self) -> bool {
        self.strategies.windows(2).any(|pair| pair[0] != pair[1])
    }

    /// A seat's strategy. The table's is the one that all share, or else each in turn.
    pub(crate) fn strategy(&self, seat: Seat) -> String {
        match seat {
            Seat::Number(number) => self.strategies.get(number - 1).cloned().unwrap_or_default(),
            Seat::Table if self.is_mixed() => self.strategies.join("; "),
            Seat::Table => self.strategy(Seat::Number(1)),
        }
    }
}
