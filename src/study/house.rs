//! The house's settings, which `takings` and `limits` share.

use crate::engine::Plan;
use crate::error::{Result, refuse};
use crate::study::bankroll::Bankroll;
use crate::study::bounds;

/// The usual number of nights in a group.
const GROUP_NIGHTS: u64 = 2048;

/// If the bank must last many nights, a group grows to hold 32 trials, but not past this size.
const MAX_GROUP_NIGHTS: u64 = 16_384;

/// How long the table runs, on what money, and how often that is simulated.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct House {
    pub seed: u64,
    pub night_rounds: u64,
    /// The nights that the bank must last.
    pub nights: u64,
    /// The coins that running the table costs each night.
    pub cost: u64,
    /// The coins that the house starts with.
    pub bank: u64,
    /// The highest chance of ruin to accept.
    pub max_ruin: f64,
    /// How many trials to simulate. One trial plays all the `nights`, from a fresh bank.
    pub trials: u64,
}

impl House {
    pub(crate) const DEFAULT: Self = Self {
        seed: 0,
        night_rounds: Bankroll::DEFAULT.night_rounds,
        nights: 30,
        cost: 50,
        bank: 5000,
        max_ruin: 0.01,
        trials: 10_000,
    };

    pub(crate) fn check(&self) -> Result<()> {
        bounds::check("night_rounds", self.night_rounds, bounds::NIGHT_ROUNDS)?;
        bounds::check("nights", self.nights, bounds::NIGHTS)?;
        bounds::check("cost", self.cost, bounds::FUNDS)?;
        bounds::check("bank", self.bank, bounds::FUNDS)?;
        bounds::check("trials", self.trials, bounds::TRIALS)?;
        check_goal("max_ruin", self.max_ruin, self.max_ruin)?;
        bounds::check_total_rounds(self.trials, self.nights * self.night_rounds)
    }

    /// Divides `trials` trials into batches for the runner.
    pub(crate) fn plan(&self, trials: u64) -> Plan {
        Plan::trials(self.seed, trials, self.nights * self.night_rounds)
    }

    /// Divides a crowd's `trials` into at least `groups` batches, if there are that many. Runs are
    /// drawn within a batch, so larger ones estimate ruin better, but more of them show its error
    /// better.
    pub(crate) fn plan_in_groups(&self, trials: u64, groups: u64) -> Plan {
        let largest = (GROUP_NIGHTS / self.nights).max((MAX_GROUP_NIGHTS / self.nights).min(32));
        Plan { batch: (trials / groups).min(largest).max(1), ..self.plan(trials) }
    }

    /// How many runs each of a crowd's nights is used in. A smaller risk takes more to measure.
    pub(crate) fn reuse(&self) -> usize {
        (1.2 / self.max_ruin).clamp(120.0, 960.0) as usize
    }
}

/// Checks the `chance` that the goal `name` was given, and the `risk` of ruin that it allows.
pub(super) fn check_goal(name: &str, chance: f64, risk: f64) -> Result<()> {
    if !(0.0..=1.0).contains(&chance) {
        refuse!("{name} must be from 0 to 1, not {chance}");
    }
    // The bound is just under one in a billion, so that rounding cannot refuse that very figure.
    if 0.0 < risk && risk < 0.999_999e-9 {
        refuse!(
            "{name}: risks are solved to one in a billion; allow at least that much, or none at all"
        );
    }
    Ok(())
}
