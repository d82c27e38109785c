//! The `tune` study: when to fold and raise, and what simpler strategies cost against best play.
//! Craps has no choices, so there `fairer.rs` tunes the turn order instead.

mod checklist;
mod classes;
mod condition;
mod fairer;
mod rule_of_thumb;
#[cfg(test)]
mod tests;
mod tuning;

use std::fmt;
use std::sync::Arc;

pub(crate) use checklist::MAX_LINES;
pub(crate) use condition::{Condition, List, Measure, Relation};
pub(crate) use fairer::FAIRER;
pub use fairer::{FairerRules, FairerSet};
pub(crate) use rule_of_thumb::MAX_CONDITIONS;
pub(crate) use tuning::{
    ADVISED_COST, CHECKLISTS, RULES_OF_THUMB, SimpleStrategies, THRESHOLDS, layouts,
};
pub use tuning::{Checklist, RuleOfThumb, Score, Tuning};

use super::simulation::Simulation;
use crate::engine::{Plan, Runner};
use crate::error::{Error, Result};
use crate::game::GameOdds;
use crate::hand::{SharedStrategy, Strategy};
use crate::scenario::{AnyGame, AnyOdds, Scenario};

/// Finds the best chart, checklists and rules of thumb. It scores them, every threshold and any other
/// strategies, both exactly and on the same simulated dice (common random numbers).
///
/// # Examples
///
/// ```
/// use oddsmith::{Rules, Scenario, Tune, parse_strategy};
///
/// let tune = Tune::new(42).rounds(10_000).compare(parse_strategy("sum:10")?);
/// let tuning = tune.run(&Scenario::new(Rules::hand()))?;
/// assert!(tuning.compared()[0].house_edge() > tuning.best().house_edge());
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Tune {
    pub(crate) simulation: Simulation,
    pub(crate) compare: Vec<SharedStrategy>,
}

impl Tune {
    /// A study that scores every threshold on ten million rounds.
    pub fn new(seed: u64) -> Self {
        Self { simulation: Simulation::new(seed), compare: Vec::new() }
    }

    /// Scores `strategy` too.
    pub fn compare(mut self, strategy: impl Strategy + 'static) -> Self {
        self.compare.push(Arc::new(strategy));
        self
    }

    /// Plays exactly `rounds` rounds.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { simulation: self.simulation.rounds(rounds), ..self }
    }

    /// Plays as many rounds as [`Simulation::precision`] does.
    pub fn precision(self, half_width: f64) -> Self {
        Self { simulation: self.simulation.precision(half_width), ..self }
    }

    /// Uses a pool of `threads` threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { simulation: self.simulation.threads(threads), ..self }
    }

    /// Scores the strategies under the rules of `scenario`.
    ///
    /// # Errors
    ///
    /// If the game has no fold, if a strategy to compare does not fit the rules, or for any reason
    /// that [`Simulation::run`] fails.
    pub fn run(&self, scenario: &Scenario) -> std::result::Result<Tuning, Error> {
        self.check(scenario)?;
        let runner = Runner::new(self.simulation.threads)?;
        let game = scenario.solve()?;
        let odds = self.simulation.play(&game, &runner)?;
        self.score(&game, &odds, &runner)?.ok_or_else(|| scenario.no_fold())
    }

    pub(crate) fn check(&self, scenario: &Scenario) -> Result<()> {
        self.compare.iter().try_for_each(|strategy| scenario.check_strategy(&**strategy))
    }

    /// Scores the strategies on the rounds of `game` that gave `odds`. Returns `None` if the game has no
    /// decision to tune.
    pub(crate) fn score(
        &self,
        game: &AnyGame,
        odds: &AnyOdds,
        runner: &Runner,
    ) -> Result<Option<Tuning>> {
        let (AnyGame::Hand(game), AnyOdds::Hand(odds)) = (game, odds) else { return Ok(None) };
        let (mut odds, plan) = (odds.clone(), Plan::rounds(self.simulation.seed, odds.samples()));
        game.replay_by_position(&mut odds, plan, runner);
        Tuning::new(&odds, &self.compare).map(Some)
    }
}

impl fmt::Debug for Tune {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let compare: Vec<_> = self.compare.iter().map(|strategy| strategy.name()).collect();
        (f.debug_struct("Tune").field("simulation", &self.simulation))
            .field("compare", &compare)
            .finish()
    }
}
