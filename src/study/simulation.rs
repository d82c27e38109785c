//! The [`Simulation`] builder: how many rounds to play, with which seed and on which engine.

use super::bounds;
use crate::engine::{Engine, MAX_ROUNDS, Plan, Runner};
use crate::error::{Error, Result, refuse};
use crate::game::number::grouped;
use crate::game::{MainMetric, Odds};
use crate::scenario::{AnyGame, AnyOdds, Scenario};
use crate::stats::samples_for_half_width;

const DEFAULT_ROUNDS: u64 = 10_000_000;
const MIN_ROUNDS_FOR_PRECISION: u64 = 1_000;

/// How long a simulation runs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Length {
    Rounds(u64),
    /// As long as it takes to give the 95% interval on the game's main figure this half-width.
    Precision(f64),
}

impl Length {
    /// The number of rounds, if it was given directly.
    pub(crate) fn fixed_rounds(self) -> Option<u64> {
        if let Self::Rounds(rounds) = self { Some(rounds) } else { None }
    }

    /// The number of rounds to play. For a precision, it is computed from the exact variance before
    /// the run starts, so no stopping rule can bias the estimate.
    fn rounds(self, game: &AnyGame) -> Result<u64> {
        let half_width = match self {
            Self::Rounds(rounds) => {
                return bounds::check("rounds", rounds, bounds::ROUNDS).map(|()| rounds);
            }
            Self::Precision(half_width) if half_width > 0.0 => half_width,
            Self::Precision(_) => refuse!("precision must be above 0"),
        };
        let MainMetric { name, variance } = game.main_metric();
        let needed = samples_for_half_width(variance, half_width);
        if needed > MAX_ROUNDS as f64 {
            refuse!(
                "that precision on {name} needs {needed:.1e} rounds, past the limit of {}; \
                 an exact count gives the figure with no error at all",
                grouped(MAX_ROUNDS)
            );
        }
        Ok((needed as u64).max(MIN_ROUNDS_FOR_PRECISION))
    }
}

/// Plays rounds, and sets each estimate beside its exact value.
///
/// One seed and one version of this crate give the same results on any number of threads and any
/// processor. The dice that a seed gives may change between versions.
///
/// # Examples
///
/// ```
/// use oddsmith::{Rules, Scenario, Simulation};
///
/// let table = Scenario::new(Rules::hand()).players(2);
/// let odds = Simulation::new(42).rounds(10_000).run(&table)?;
/// assert!(odds.disagreements().is_empty());
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Simulation {
    pub(crate) seed: u64,
    pub(crate) length: Length,
    pub(super) engine: Engine,
    pub(super) threads: Option<usize>,
}

impl Simulation {
    /// A simulation of ten million rounds on the fast engine, using every core.
    pub fn new(seed: u64) -> Self {
        Self { seed, length: Length::Rounds(DEFAULT_ROUNDS), engine: Engine::Fast, threads: None }
    }

    /// Plays exactly `rounds` rounds.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { length: Length::Rounds(rounds), ..self }
    }

    /// Plays as many rounds as give a 95% interval of `half_width` on each side of the table's
    /// `house_edge` (hand) or `first_mover_advantage` (craps), and at least 1,000. This replaces
    /// any number set by [`rounds`](Self::rounds).
    pub fn precision(self, half_width: f64) -> Self {
        Self { length: Length::Precision(half_width), ..self }
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses a pool of `threads` threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays the scenario.
    ///
    /// # Errors
    ///
    /// If the scenario is not valid, if the rounds, precision or threads are out of range, or if
    /// the threads cannot be started.
    pub fn run(&self, scenario: &Scenario) -> std::result::Result<Odds, Error> {
        Ok(self.play(&scenario.solve()?, &Runner::new(self.threads)?)?.into_public())
    }

    pub(crate) fn plan(&self, game: &AnyGame) -> Result<Plan> {
        Ok(self.plan_of(self.length.rounds(game)?))
    }

    pub(crate) fn plan_of(&self, rounds: u64) -> Plan {
        match self.engine {
            Engine::Fast => Plan::rounds(self.seed, rounds),
            Engine::Plain => Plan::plain_rounds(self.seed, rounds),
        }
    }

    pub(crate) fn play(&self, game: &AnyGame, runner: &Runner) -> Result<AnyOdds> {
        Ok(game.simulate(self.engine, self.plan(game)?, runner))
    }
}
