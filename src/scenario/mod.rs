//! A table set up under some game's rules, and where the games are registered.

#[cfg(test)]
mod contract;
mod registry;
mod rules;

use std::fmt;
use std::sync::Arc;

pub(crate) use registry::{AnyGame, AnyOdds, GameRules, SharedCounts};
pub use rules::Rules;

use crate::error::{Error, Result, refuse};
use crate::game::Odds;
use crate::hand::{BestPlay, SharedStrategy, Strategy};

/// Rules, a number of players, and how each of them plays.
#[derive(Clone)]
pub struct Scenario {
    pub(crate) rules: Rules,
    pub(crate) players: usize,
    pub(crate) strategies: Vec<SharedStrategy>,
}

impl Scenario {
    /// The fewest players that the game allows, all playing their best.
    pub fn new(rules: Rules) -> Self {
        Self { players: *rules.book().players.start(), rules, strategies: Vec::new() }
    }

    /// Sets the number of players: 1 to 7 at the hand table, 2 to 100 in craps.
    #[must_use]
    pub fn players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Adds a strategy. One sets every seat; one for each seat sets them in order.
    #[must_use]
    pub fn strategy(mut self, strategy: impl Strategy + 'static) -> Self {
        self.strategies.push(Arc::new(strategy));
        self
    }

    /// Counts every outcome.
    pub fn exact(&self) -> std::result::Result<Odds, Error> {
        Ok(self.solve()?.exact().into_public())
    }

    pub(crate) fn check(&self) -> Result<()> {
        let (book, players, given) = (self.rules.book(), self.players, self.strategies.len());
        if let Some(conflict) = self.rules.conflict() {
            return Err(Error::input(conflict.cause));
        }
        if !book.players.contains(&players) {
            refuse!(
                "{} takes {} to {} players, not {players}",
                book.title,
                book.players.start(),
                book.players.end()
            );
        }
        if given > 0 {
            self.check_has_fold()?;
        }
        if given > 1 && given != players {
            refuse!(
                "{given} strategies, but players is {players}: give one strategy for all seats, or one for each"
            );
        }
        self.strategies.iter().try_for_each(|strategy| self.check_strategy(&**strategy))
    }

    pub(crate) fn check_strategy(&self, strategy: &dyn Strategy) -> Result<()> {
        self.check_has_fold()?;
        let GameRules::Hand(rules) = &self.rules.0 else { return Ok(()) };
        strategy.check_table(rules.showdown.sides, rules.may_raise())
    }

    pub(crate) fn check_has_fold(&self) -> Result<()> {
        if self.rules.takes_strategy() { Ok(()) } else { Err(self.no_fold()) }
    }

    pub(crate) fn no_fold(&self) -> Error {
        Error::input(format!("{} has no fold, so it takes no strategy", self.rules.book().title))
    }

    pub(crate) fn other_reading(&self) -> Self {
        Self { rules: self.rules.other_reading(), ..self.clone() }
    }

    pub(crate) fn solve(&self) -> Result<AnyGame> {
        self.solve_with(&SharedCounts::default())
    }

    pub(crate) fn solve_with(&self, counts: &SharedCounts) -> Result<AnyGame> {
        self.check()?;
        AnyGame::new(self.rules.0.clone(), self.seats(), counts)
    }

    pub(crate) fn seats(&self) -> Vec<SharedStrategy> {
        match &self.strategies[..] {
            [] => vec![Arc::new(BestPlay) as SharedStrategy; self.players],
            [shared] => vec![Arc::clone(shared); self.players],
            each => each.to_vec(),
        }
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let strategies: Vec<_> = self.strategies.iter().map(|strategy| strategy.name()).collect();
        (f.debug_struct("Scenario").field("rules", &self.rules).field("players", &self.players))
            .field("strategies", &strategies)
            .finish()
    }
}
