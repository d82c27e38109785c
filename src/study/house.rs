//! The house's settings, which `takings` and `limits` share.

use crate::engine::Plan;
use crate::error::{Result, refuse};
use crate::study::bankroll::{Bankroll, millionths};
use crate::study::bounds;

/// The nights that are played if no number of trials is given, and the longest trial for which that
/// holds. Longer trials are as many as those.
const USUAL_NIGHTS: u64 = 300_000;
const LONGEST_USUAL_TRIAL: u64 = 3650;

/// The most nights in a batch of a crowd's nights, and the fewest.
const BATCH_NIGHTS: [u64; 2] = [2048, 128];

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
    pub trials: Option<u64>,
}

impl House {
    pub(crate) const DEFAULT: Self = Self {
        seed: 0,
        night_rounds: Bankroll::DEFAULT.night_rounds,
        nights: 30,
        cost: 50,
        bank: 5000,
        max_ruin: 0.01,
        trials: None,
    };

    pub(crate) fn check(&self) -> Result<()> {
        bounds::check("night_rounds", self.night_rounds, bounds::NIGHT_ROUNDS)?;
        bounds::check("nights", self.nights, bounds::NIGHTS)?;
        bounds::check("cost", self.cost, bounds::FUNDS)?;
        bounds::check("bank", self.bank, bounds::FUNDS)?;
        bounds::check("trials", self.trials, bounds::TRIALS)?;
        check_goal("max_ruin", self.max_ruin, self.max_ruin)?;
        bounds::check_total_rounds(self.trials(), self.nights * self.night_rounds)
    }

    pub(crate) fn trials(&self) -> u64 {
        self.trials.unwrap_or(USUAL_NIGHTS.div_ceil(self.nights.min(LONGEST_USUAL_TRIAL)))
    }

    /// The nights of all the trials.
    pub(crate) fn total_nights(&self) -> u64 {
        self.trials() * self.nights
    }

    /// Divides `nights` nights into batches for the runner.
    pub(crate) fn plan(&self, nights: u64) -> Plan {
        let [most, fewest] = BATCH_NIGHTS;
        let batch = (nights / 16).clamp(fewest, most);
        Plan { seed: self.seed, total: nights, batch, unit: "nights" }
    }

    /// Divides the nights of all the trials into batches of whole trials.
    pub(crate) fn plan_of_trials(&self) -> Plan {
        let plan = self.plan(self.total_nights());
        Plan { batch: plan.batch.next_multiple_of(self.nights), ..plan }
    }

    /// The factor by which to widen the 95% interval of a figure from `nights` nights, so that a
    /// run of all the trials on any seed is all but sure to end inside it, with its own interval.
    ///
    /// That run's interval is `share.sqrt()` times as wide. The two estimates differ by
    /// `(1 + share).sqrt()` times this one's error, and 3.3 such errors, which are 1.7 times as
    /// many as an interval allows, are passed once in 2,000 runs.
    pub(crate) fn caution_to_repeat(&self, nights: u64) -> f64 {
        let share = nights as f64 / self.total_nights() as f64;
        share.sqrt() + 1.7 * (1.0 + share).sqrt()
    }
}

/// The house's bank in the course of one trial after another.
#[derive(Clone, Copy, Default)]
pub(super) struct TrialBank {
    /// The nights of the latest trial so far.
    pub nights: u64,
    /// Their profit, in millionths of a coin.
    pub profit: i128,
    is_ruined: bool,
}

impl TrialBank {
    /// Adds a night whose `take` stood at `low` at its lowest, both in millionths of a coin. If that
    /// ends a trial, returns whether the bank ran out in it.
    #[inline]
    pub(super) fn add_night(&mut self, take: i128, low: i128, house: &House) -> Option<bool> {
        if self.nights == house.nights {
            *self = Self::default();
        }
        let profit = take - millionths(house.cost);
        // The cost is paid at closing, so the bank is lowest either then or after some round.
        self.is_ruined |= millionths(house.bank) + self.profit + low.min(profit) < 0;
        self.profit += profit;
        self.nights += 1;
        (self.nights == house.nights).then_some(self.is_ruined)
    }
}

/// Rounds a bank up to three significant digits, so that it is easy to read and still enough.
pub(crate) fn round_bank_up(bank: u128) -> u128 {
    bank.next_multiple_of(10u128.pow(bank.max(1).ilog10().saturating_sub(2)))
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
