//! The house's settings, which `takings` and `limits` share.

use crate::engine::Plan;
use crate::error::Result;
use crate::study::bankroll::Bankroll;
use crate::study::bounds;

/// How long the table runs, on what money, and how often that is simulated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct House {
    pub seed: u64,
    pub night_rounds: u64,
    /// The nights that the bank must last.
    pub nights: u64,
    /// The coins that running the table costs each night.
    pub cost: u64,
    /// The coins that the house starts with.
    pub bank: u64,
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
        trials: 10_000,
    };

    pub(crate) fn check(&self) -> Result<()> {
        bounds::check("night_rounds", self.night_rounds, bounds::NIGHT_ROUNDS)?;
        bounds::check("nights", self.nights, bounds::NIGHTS)?;
        bounds::check("cost", self.cost, bounds::FUNDS)?;
        bounds::check("bank", self.bank, bounds::FUNDS)?;
        bounds::check("trials", self.trials, bounds::TRIALS)?;
        bounds::check_total_rounds(self.trials, self.nights * self.night_rounds)
    }

    /// Divides `trials` trials into batches for the runner.
    pub(crate) fn plan(&self, trials: u64) -> Plan {
        Plan::trials(self.seed, trials, self.nights * self.night_rounds)
    }
}
