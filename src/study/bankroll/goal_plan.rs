//! The best way to reach a goal, and the betting system that follows it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::betting::{Betting, BettingSystem, Turn};
use super::night::Night;
use crate::game::UNIT;

/// For each number of rounds left and each purse, the ante that gives the best chance of the goal.
/// See [`Bankroll::plan`](crate::Bankroll::plan).
pub struct GoalPlan {
    pub(super) night: Night,
    pub(super) steps_a_coin: u64,
    /// The length of a row: the goal, in steps.
    pub(super) purses: usize,
    /// A row of purses for each number of rounds left: from 1, and for the chances from 0.
    pub(super) antes: Vec<u32>,
    pub(super) chances: Vec<f64>,
}

/// One line of a plan.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PlannedRound {
    /// This one included.
    pub rounds_left: u64,
    /// In coins.
    pub purse: f64,
    /// What to stake.
    pub ante: u64,
    /// The chance of reaching the goal from here.
    pub goal_rate: f64,
}

impl GoalPlan {
    pub(crate) fn night(&self) -> &Night {
        &self.night
    }

    pub(crate) fn steps_a_coin(&self) -> u64 {
        self.steps_a_coin
    }

    /// The purses, in steps, that are neither ruined nor at the goal.
    pub(crate) fn purses_in_play(&self) -> Range<u64> {
        self.night.cover * self.night.ante * self.steps_a_coin..self.purses as u64
    }

    /// Takes a purse in steps.
    pub(crate) fn advice(&self, rounds_left: u64, steps: u64) -> PlannedRound {
        let cell = self.cell(rounds_left, steps);
        PlannedRound {
            rounds_left,
            purse: steps as f64 / self.steps_a_coin() as f64,
            ante: self.antes[cell].into(),
            goal_rate: self.chances[cell + self.purses].min(1.0),
        }
    }

    /// For a purse of whole coins. `None` if that is ruined or at the goal, or the night never has
    /// so many rounds left.
    pub fn at(&self, rounds_left: u64, purse: u64) -> Option<PlannedRound> {
        let steps = purse.saturating_mul(self.steps_a_coin());
        let occurs = (1..=self.night().rounds).contains(&rounds_left)
            && self.purses_in_play().contains(&steps);
        occurs.then(|| self.advice(rounds_left, steps))
    }

    /// For the night's first round.
    pub fn opening(&self) -> PlannedRound {
        self.advice(self.night().rounds, self.night().purse * self.steps_a_coin())
    }

    /// Enough to play it by, in a third of the memory.
    pub(crate) fn antes_only(self) -> Self {
        Self { chances: Vec::new(), ..self }
    }

    fn cell(&self, rounds_left: u64, steps: u64) -> usize {
        (rounds_left as usize - 1) * self.purses + steps as usize
    }
}

impl fmt::Debug for GoalPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoalPlan").field("night", self.night()).finish_non_exhaustive()
    }
}

/// Stakes what a plan says.
#[derive(Debug, Clone)]
pub(crate) struct Planned(pub Arc<GoalPlan>);

impl BettingSystem for Planned {
    fn name(&self) -> String {
        Betting::Best.name()
    }

    #[inline]
    fn next_ante(&mut self, turn: &Turn) -> u64 {
        // A purse under the goal fits a word. One between two steps goes as the lower.
        let steps = turn.purse as u64 * self.0.steps_a_coin() / UNIT;
        self.0.antes[self.0.cell(turn.rounds_left, steps)].into()
    }
}
