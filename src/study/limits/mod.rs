//! Which minimum and maximum ante to post.

mod crowd;
mod full_table;
mod tables;

pub(crate) use crowd::{AS_GOOD, Goal, PairSearch, Verdict};
pub use crowd::{Candidate, PairAdvice};
pub(crate) use full_table::Remedy;
pub(super) use full_table::solved_ruin;
pub use full_table::{AnteOutlook, LimitAdvice};
pub(crate) use tables::{CROWD_TABLES, FULL_TABLE_TABLES};

use super::bankroll::Bankroll;
use super::bounds;
use super::house::House;
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::game::MAX_ANTE;
use crate::scenario::{AnyGame, Scenario};
use crate::stats::{Ratio, exactly, float};

/// The most multiplications that solving one risk may take, some seconds' worth. Past that it is
/// simulated.
const SEARCH_BUDGET: u64 = 60_000_000_000;

/// Finds the limits to post: for a crowd, or for a table where every seat bets the same ante all
/// night. Amounts are in coins.
///
/// Limits must cover the cost, keep the house's ruin in bounds, and let a player last the night.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Limits {
    pub(crate) house: House,
    pub(crate) purse: u64,
    pub(crate) max_ruin: f64,
    pub(crate) min_survival: f64,
    pub(crate) wanted_max: Option<u64>,
    pub(crate) step: u64,
    /// For a crowd; if empty, the usual ones.
    pub(crate) minimums: Vec<u64>,
    pub(crate) maximums: Vec<u64>,
    /// Each pair of those gets at least so many trials, if that many were asked for.
    pub(crate) first_look: u64,
    pub(super) threads: Option<usize>,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        house: House::DEFAULT,
        purse: Bankroll::DEFAULT.purse,
        max_ruin: 0.01,
        min_survival: 0.9,
        wanted_max: None,
        step: 1,
        minimums: Vec::new(),
        maximums: Vec::new(),
        first_look: 100,
        threads: None,
    };

    /// A bank of 5,000 that must last 30 nights of 120 rounds, at a cost of 50 a night, with ruin
    /// at most 1%; and a purse of 200 that must last 90% of nights.
    pub fn new(seed: u64) -> Self {
        Self { house: House { seed, ..House::DEFAULT }, ..Self::DEFAULT }
    }

    /// The rounds in a night.
    pub fn night_rounds(self, night_rounds: u64) -> Self {
        Self { house: House { night_rounds, ..self.house }, ..self }
    }

    /// The nights that the bank must last.
    pub fn nights(self, nights: u64) -> Self {
        Self { house: House { nights, ..self.house }, ..self }
    }

    /// What running the table costs each night.
    pub fn cost(self, cost: u64) -> Self {
        Self { house: House { cost, ..self.house }, ..self }
    }

    /// What the house starts with.
    pub fn bank(self, bank: u64) -> Self {
        Self { house: House { bank, ..self.house }, ..self }
    }

    /// What a player brings.
    pub fn purse(self, purse: u64) -> Self {
        Self { purse, ..self }
    }

    /// The highest chance of house ruin to accept, such as `0.01`.
    pub fn max_ruin(self, max_ruin: f64) -> Self {
        Self { max_ruin, ..self }
    }

    /// The lowest chance that a player lasts the night, such as `0.9`.
    pub fn min_survival(self, min_survival: f64) -> Self {
        Self { min_survival, ..self }
    }

    /// The maximum to size a bank for, in place of the posted one.
    pub fn wanted_max(self, wanted_max: u64) -> Self {
        Self { wanted_max: Some(wanted_max), ..self }
    }

    /// Keeps to antes that are multiples of this.
    pub fn step(self, step: u64) -> Self {
        Self { step, ..self }
    }

    /// The minimums to try for a crowd, in place of the usual ones up to what any guest would pay.
    pub fn minimums(self, minimums: impl IntoIterator<Item = u64>) -> Self {
        Self { minimums: minimums.into_iter().collect(), ..self }
    }

    /// The maximums to try for a crowd, in place of the usual ones up to what any guest would stake.
    pub fn maximums(self, maximums: impl IntoIterator<Item = u64>) -> Self {
        Self { maximums: maximums.into_iter().collect(), ..self }
    }

    /// How many runs of all the nights to simulate; 10,000 by default.
    pub fn trials(self, trials: u64) -> Self {
        Self { house: House { trials, ..self.house }, ..self }
    }

    /// Uses a pool of so many threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// For a table whose seats are all taken. Searches every ante from 1 to 10^9, whatever limits the scenario's rules post.
    pub fn run(&self, scenario: &Scenario) -> std::result::Result<LimitAdvice, Error> {
        self.find(&scenario.solve()?, &Runner::new(self.threads)?)
    }

    pub(crate) fn find(&self, game: &AnyGame, runner: &Runner) -> Result<LimitAdvice> {
        self.check()?;
        full_table::find(game, self, SEARCH_BUDGET, runner)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.house.check()?;
        bounds::check("purse", self.purse, bounds::PURSE)?;
        bounds::check("wanted_max", self.wanted_max, bounds::ANTE)?;
        bounds::check("step", self.step, bounds::ANTE)?;
        check_goal("max_ruin", self.max_ruin, self.max_ruin)?;
        check_goal("min_survival", self.min_survival, self.player_risk_allowed())
    }

    /// The highest ante that is searched, which stands for no limit at all.
    pub(crate) fn top_ante(&self) -> u64 {
        MAX_ANTE / self.step * self.step
    }

    pub(crate) fn player_risk_allowed(&self) -> f64 {
        // Taken from 1 as a float, a survival of 99.9999999% would keep few of its digits.
        exactly(self.min_survival).map_or(f64::NAN, |survival| float(&(Ratio::ONE - survival)))
    }
}

fn check_goal(name: &str, chance: f64, risk: f64) -> Result<()> {
    if !(0.0..=1.0).contains(&chance) {
        refuse!("{name} must be from 0 to 1, not {chance}");
    }
    // A hair under the billionth, so that rounding cannot refuse that very figure.
    if 0.0 < risk && risk < 0.999_999e-9 {
        refuse!(
            "{name}: risks are solved to one in a billion; allow at least that much, or none at all"
        );
    }
    Ok(())
}
