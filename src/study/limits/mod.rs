//! The `limits` study: which minimum and maximum ante to post.
//!
//! This file holds the owner's settings, and `goals.rs` says what limits must achieve under them.
//! There are two searches, which both judge by those goals:
//!
//! - `crowd/` races candidate pairs of limits on simulated nights of a crowd.
//! - `full_table/` solves the limits for a table where every seat bets the same ante all night.

mod crowd;
mod full_table;
mod goals;
mod tables;

pub use crowd::{BankChoice, Candidate, PairAdvice, WhatIfOutlook};
pub(crate) use crowd::{CrowdSearch, TAKE_TOLERANCE};
pub use full_table::{AnteOutlook, LimitAdvice};
pub use goals::Goal;
pub(crate) use goals::{Remedy, Verdict};
pub(crate) use tables::{CROWD_TABLES, FULL_TABLE_TABLES};

use super::bankroll::Bankroll;
use super::bounds;
use super::crowd::Crowd;
use super::house::{House, check_goal};
use super::risk::{Exposure, Risk};
use crate::engine::Runner;
use crate::error::Result;
use crate::game::{MAX_ANTE, Money};
use crate::stats::{Ratio, exactly, float};

/// Finds the limits to post: for a crowd, or for a table where every seat bets the same ante all
/// night. Amounts are in coins.
///
/// Limits must meet every [`Goal`].
///
/// # Examples
///
/// ```
/// use oddsmith::{Limits, Rules, Scenario};
///
/// let table = Scenario::new(Rules::craps().with("rake", "5%")?).players(2);
/// let advice = Limits::new(42).night_rounds(20).cost(10).trials(10).run(&table)?;
/// // At an ante of 5, the rake on 20 pots just pays the cost.
/// assert_eq!(advice.lowest_minimum(), Some(5));
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Limits {
    pub(crate) house: House,
    pub(crate) purse: u64,
    pub(crate) min_survival: f64,
    /// `None` stands for the default, which depends on the crowd.
    pub(crate) max_priced_out: Option<f64>,
    pub(crate) wanted_max: Option<u64>,
    pub(crate) step: u64,
    /// The minimums and maximums to try for a crowd. An empty list stands for the usual ones.
    pub(crate) minimums: Vec<u64>,
    pub(crate) maximums: Vec<u64>,
    /// Whether the house is judged only with the guests as they are described.
    pub(crate) as_described: bool,
    threads: Option<usize>,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        house: House::DEFAULT,
        purse: Bankroll::DEFAULT.purse,
        min_survival: 0.9,
        max_priced_out: None,
        wanted_max: None,
        step: 1,
        minimums: Vec::new(),
        maximums: Vec::new(),
        as_described: false,
        threads: None,
    };

    /// Starts from a bank of 5,000 that must last 30 nights of 120 rounds, at a cost of 50 a night,
    /// with ruin at most 1%; and a purse of 200 that must last 90% of nights. At most a quarter
    /// of a crowd may be priced out, and nobody in a party.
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
        Self { house: House { max_ruin, ..self.house }, ..self }
    }

    /// The lowest chance that a player lasts the night, such as `0.9`.
    pub fn min_survival(self, min_survival: f64) -> Self {
        Self { min_survival, ..self }
    }

    /// The largest share of a crowd that the limits may price out, such as `0.25`.
    pub fn max_priced_out(self, max_priced_out: f64) -> Self {
        Self { max_priced_out: Some(max_priced_out), ..self }
    }

    /// The maximum to size a bank for, in place of the posted one.
    pub fn wanted_max(self, wanted_max: u64) -> Self {
        Self { wanted_max: Some(wanted_max), ..self }
    }

    /// Tries only antes that are multiples of `step`.
    pub fn step(self, step: u64) -> Self {
        Self { step, ..self }
    }

    /// The minimums to try for a crowd, in place of the usual ones up to what any guest would pay.
    pub fn minimums(self, minimums: impl IntoIterator<Item = u64>) -> Self {
        Self { minimums: minimums.into_iter().collect(), ..self }
    }

    /// The maximums to try for a crowd, in place of the usual ones up to what any guest would
    /// stake.
    pub fn maximums(self, maximums: impl IntoIterator<Item = u64>) -> Self {
        Self { maximums: maximums.into_iter().collect(), ..self }
    }

    /// Judges the edge, the profit and ruin only for the guests as they are described, and not in
    /// the other cases that each [`Goal`] names.
    pub fn as_described(self, as_described: bool) -> Self {
        Self { as_described, ..self }
    }

    /// How many trials to simulate. One trial plays all the nights, and by default the trials come
    /// to about 300,000 nights.
    pub fn trials(self, trials: u64) -> Self {
        Self { house: House { trials: Some(trials), ..self.house }, ..self }
    }

    /// Uses a pool of `threads` threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.house.check()?;
        bounds::check("purse", self.purse, bounds::PURSE)?;
        bounds::check("wanted_max", self.wanted_max, bounds::ANTE)?;
        bounds::check("step", self.step, bounds::ANTE)?;
        check_goal("max_priced_out", self.priced_out_allowed(), 0.0)?;
        check_goal("min_survival", self.min_survival, self.player_risk_allowed())
    }

    /// These settings, with the default for a party if `crowd` is one: all of it must sit down.
    pub(crate) fn for_crowd(&self, crowd: &Crowd) -> Self {
        let max_priced_out = self.max_priced_out.or(crowd.is_party.then_some(0.0));
        Self { max_priced_out, ..self.clone() }
    }

    pub(crate) fn priced_out_allowed(&self) -> f64 {
        self.max_priced_out.unwrap_or(0.25)
    }

    /// The highest ante that is searched, which stands for no limit at all.
    pub(crate) fn top_ante(&self) -> u64 {
        MAX_ANTE / self.step * self.step
    }

    /// The risk to the purse in each chair of `game` that might fare worst.
    fn purse_risks<'a>(&self, game: &dyn Money, runner: &'a Runner) -> Result<Vec<Risk<'a>>> {
        let risk = |chair| {
            let purse = Exposure::of_purse(&self.house, self.purse, chair, game.cover());
            Risk::new(purse, game, &self.house, runner)
        };
        game.chairs_at_risk().into_iter().map(risk).collect()
    }

    /// The highest chance of a player's ruin that meets the goal.
    pub(crate) fn player_risk_allowed(&self) -> f64 {
        // The subtraction is exact. In floats, a survival of 99.9999999% would lose most digits.
        exactly(self.min_survival).map_or(f64::NAN, |survival| float(&(Ratio::ONE - survival)))
    }
}
