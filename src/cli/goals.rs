//! What the owner has and wants, which `limits`, `takings` and `report` take.

use std::fmt;

use clap::Args;
use serde::{Deserialize, Serialize};

use super::options::count;
use crate::error::Result;
use crate::input::flags;
use crate::output::words::round_percent;
use crate::study::bounds;
use crate::study::house::House;
use crate::study::limits::Limits;

const DEFAULT: Limits = Limits::DEFAULT;

/// Shown as a percentage, and stored as a plain number.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Chance(f64);

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        round_percent(self.0).fmt(f)
    }
}

#[derive(Args, Clone, Copy, Serialize, Deserialize)]
#[command(next_help_heading = "The house")]
pub(super) struct HouseOptions {
    /// Rounds in a night
    #[arg(long, value_name = "N", default_value_t = House::DEFAULT.night_rounds, value_parser = count(bounds::NIGHT_ROUNDS))]
    night_rounds: u64,
    /// Nights that the bank must last
    #[arg(long, value_name = "N", default_value_t = House::DEFAULT.nights, value_parser = count(bounds::NIGHTS))]
    nights: u64,
    /// What running the table costs each night
    #[arg(long, value_name = "COINS", default_value_t = House::DEFAULT.cost, value_parser = count(bounds::FUNDS))]
    cost: u64,
    /// What the house starts with
    #[arg(long, value_name = "COINS", default_value_t = House::DEFAULT.bank, value_parser = count(bounds::FUNDS))]
    bank: u64,
    /// Runs of all the nights to simulate [default: 10k]
    #[arg(long, value_name = "N", value_parser = count(bounds::TRIALS))]
    pub trials: Option<u64>,
}

impl HouseOptions {
    pub(super) fn house(self, seed: u64) -> House {
        let Self { night_rounds, nights, cost, bank, trials } = self;
        let trials = trials.unwrap_or(House::DEFAULT.trials);
        House { seed, night_rounds, nights, cost, bank, trials }
    }
}

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(next_help_heading = "Table limits")]
pub(super) struct GoalOptions {
    /// What a player brings [default: 200]
    #[arg(long, value_name = "COINS", value_parser = count(bounds::PURSE))]
    pub purse: Option<u64>,
    /// The highest chance of house ruin to accept
    #[arg(long, value_name = "SHARE", default_value_t = Chance(DEFAULT.max_ruin), value_parser = |text: &str| flags::max_ruin(text).map(Chance))]
    max_ruin: Chance,
    /// The lowest chance that a player lasts the night
    #[arg(long, value_name = "SHARE", default_value_t = Chance(DEFAULT.min_survival), value_parser = |text: &str| flags::min_survival(text).map(Chance))]
    min_survival: Chance,
    /// Give the bank that this maximum would need [default: max_ante]
    #[arg(long, value_name = "COINS", value_parser = count(bounds::ANTE))]
    pub wanted_max: Option<u64>,
    /// Keep to antes that are multiples of this
    #[arg(long, value_name = "COINS", value_parser = count(bounds::ANTE))]
    step: Option<u64>,
    #[command(flatten)]
    #[serde(flatten)]
    pub house: HouseOptions,
}

impl GoalOptions {
    pub(super) fn limits(&self, seed: u64) -> Result<Limits> {
        let mut limits = Limits::new(seed)
            .purse(self.purse.unwrap_or(DEFAULT.purse))
            .max_ruin(self.max_ruin.0)
            .min_survival(self.min_survival.0)
            .step(self.step.unwrap_or(DEFAULT.step));
        (limits.house, limits.wanted_max) = (self.house.house(seed), self.wanted_max);
        limits.check().map(|()| limits)
    }

    /// With the defaults filled in, for the record.
    pub(super) fn as_used_in(&self, limits: &Limits) -> Self {
        let house = HouseOptions { trials: Some(limits.house.trials), ..self.house };
        Self { purse: Some(limits.purse), house, ..*self }
    }
}
