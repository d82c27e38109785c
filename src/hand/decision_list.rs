//! The strategy that the manual calls a checklist, such as `fold if sum < 5; else play`.

use super::outcome::Action;
use super::position::StartingHand;
use super::strategy::Strategy;
use crate::error::{Result, quoted, refuse};

/// Lines that are read from the top, of which the first that fits decides. A line's test `T` is
/// itself a strategy, and fits the positions that it would play.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct DecisionList<T> {
    pub lines: Vec<(Action, T)>,
    /// What to do if no line fits.
    pub otherwise: Action,
}

impl<T: Strategy> DecisionList<T> {
    pub(crate) fn always(action: Action) -> Self {
        Self { lines: Vec::new(), otherwise: action }
    }

    fn action(&self, position: &StartingHand) -> Action {
        let fitting = self.lines.iter().find(|(_, test)| test.plays(position));
        fitting.map_or(self.otherwise, |&(action, _)| action)
    }

    /// Each line's action, and last that of `else`.
    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> {
        self.lines.iter().map(|&(action, _)| action).chain([self.otherwise])
    }

    /// Each line as it is typed, and last the `else`.
    fn written(&self) -> Vec<String> {
        let lines = self.lines.iter().map(|(action, test)| format!("{action} if {}", test.name()));
        lines.chain([format!("else {}", self.otherwise)]).collect()
    }
}

/// Names a line of a checklist in an error. `at` counts from 0.
pub(crate) fn checklist_line(at: usize, written: &str) -> String {
    format!("checklist line {}, {}", at + 1, quoted(written))
}

impl<T: Strategy> Strategy for DecisionList<T> {
    fn name(&self) -> String {
        self.written().join("; ")
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        self.action(hand) != Action::Fold
    }

    fn raises(&self, hand: &StartingHand) -> bool {
        // Most lists never raise, and then no line need be tested.
        self.actions().any(|action| action == Action::Raise) && self.action(hand) == Action::Raise
    }

    fn check_table(&self, _: u8, may_raise: bool) -> Result<()> {
        if !may_raise && let Some(at) = self.actions().position(|action| action == Action::Raise) {
            let line = checklist_line(at, &self.written()[at]);
            refuse!("{line}: these rules have no raise; set raise_wager");
        }
        Ok(())
    }

    fn check_shown(&self, dealer: u8, board: u8) -> Result<()> {
        for (at, (_, test)) in self.lines.iter().enumerate() {
            test.check_shown(dealer, board)
                .map_err(|error| error.at(checklist_line(at, &self.written()[at])))?;
        }
        Ok(())
    }
}
