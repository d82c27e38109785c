//! Which minimum and maximum ante to post.

mod advice;
mod exposure;
mod find;
mod risk;
mod simulated;
mod solved;
#[cfg(test)]
mod tests;

pub(crate) use advice::Remedy;
pub use advice::{AnteOutlook, LimitAdvice};

use super::bankroll::Bankroll;
use super::bounds;
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::game::MAX_ANTE;
use crate::scenario::{AnyGame, Scenario};
use crate::stats::{Ratio, exactly, float};

/// The most multiplications that solving one risk may take, about a quarter of a minute's. Past
/// that it is simulated.
const SEARCH_BUDGET: u64 = 60_000_000_000;

/// Finds the limits to post at a table where every seat bets the same ante all night. Amounts are
/// in coins.
///
/// An ante must cover the cost, keep the house's ruin in bounds, and let a player last the night.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Limits {
    pub(crate) seed: u64,
    pub(crate) night_rounds: u64,
    pub(crate) nights: u64,
    pub(crate) cost: u64,
    pub(crate) bank: u64,
    pub(crate) purse: u64,
    pub(crate) max_ruin: f64,
    pub(crate) min_survival: f64,
    pub(crate) wanted_max: Option<u64>,
    pub(crate) step: u64,
    pub(crate) trials: u64,
    threads: Option<usize>,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        seed: 0,
        night_rounds: Bankroll::DEFAULT.night_rounds,
        nights: 30,
        cost: 50,
        bank: 5000,
        purse: Bankroll::DEFAULT.purse,
        max_ruin: 0.01,
        min_survival: 0.9,
        wanted_max: None,
        step: 1,
        trials: 10_000,
        threads: None,
    };

    /// A bank of 5,000 that must last 30 nights of 120 rounds, at a cost of 50 a night, with ruin
    /// at most 1%; and a purse of 200 that must last 90% of nights.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::DEFAULT }
    }

    /// The rounds in a night.
    pub fn night_rounds(self, night_rounds: u64) -> Self {
        Self { night_rounds, ..self }
    }

    /// The nights that the bank must last.
    pub fn nights(self, nights: u64) -> Self {
        Self { nights, ..self }
    }

    /// What running the table costs each night.
    pub fn cost(self, cost: u64) -> Self {
        Self { cost, ..self }
    }

    /// What the house starts with.
    pub fn bank(self, bank: u64) -> Self {
        Self { bank, ..self }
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

    /// How many runs of all the nights to simulate; 10,000 by default.
    pub fn trials(self, trials: u64) -> Self {
        Self { trials, ..self }
    }

    /// Uses a pool of so many threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Searches every ante from 1 to 10^9, whatever limits the scenario's rules post.
    pub fn run(&self, scenario: &Scenario) -> std::result::Result<LimitAdvice, Error> {
        self.find(&scenario.solve()?, &Runner::new(self.threads)?)
    }

    pub(crate) fn find(&self, game: &AnyGame, runner: &Runner) -> Result<LimitAdvice> {
        self.check()?;
        find::find(game, self, SEARCH_BUDGET, runner)
    }

    pub(crate) fn check(&self) -> Result<()> {
        bounds::check("night_rounds", self.night_rounds, bounds::NIGHT_ROUNDS)?;
        bounds::check("nights", self.nights, bounds::NIGHTS)?;
        bounds::check("cost", self.cost, bounds::FUNDS)?;
        bounds::check("bank", self.bank, bounds::FUNDS)?;
        bounds::check("purse", self.purse, bounds::PURSE)?;
        bounds::check("wanted_max", self.wanted_max, bounds::ANTE)?;
        bounds::check("step", self.step, bounds::ANTE)?;
        bounds::check("trials", self.trials, bounds::TRIALS)?;
        bounds::check_total_rounds(self.trials, self.nights * self.night_rounds)?;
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
