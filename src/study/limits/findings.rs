//! What a search for table limits found.

use super::Goals;
use crate::game::{AnteLimits, Label};
use crate::stats::{Check, Figure, Ratio, float};
use crate::table::{Row, Table};

/// How the table fares at one flat ante.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct AnteRow {
    pub ante: u64,
    pub profit_per_night: f64,
    pub house_ruin: f64,
    pub player_survival: f64,
    /// The chance that a night's take is less than its cost.
    pub losing_night: f64,
    /// Whether each of the three goals is met.
    pub pays: bool,
    pub bank_holds: bool,
    pub players_last: bool,
    /// Whether ruin cannot happen at all, as against being too rare to show in the figures above.
    pub bank_is_safe: bool,
    pub players_are_safe: bool,
}

impl AnteRow {
    /// For people: never exactly 0 if ruin can happen.
    pub(crate) fn shown_ruin(&self) -> f64 {
        if self.bank_is_safe { self.house_ruin } else { self.house_ruin.max(f64::EPSILON) }
    }

    /// For people: never exactly 1 if ruin can happen.
    pub(crate) fn shown_survival(&self) -> f64 {
        if self.players_are_safe {
            self.player_survival
        } else {
            self.player_survival.min(1.0 - f64::EPSILON)
        }
    }
}

/// What would make one ante meet every goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Remedy {
    pub ante: u64,
    pub bank: Option<u128>,
    pub purse: Option<u128>,
}

pub(crate) struct Limits {
    pub label: Label,
    pub goals: Goals,
    pub posted: AnteLimits,
    /// The mean and variance of the house's take from one round, in antes.
    pub take: Ratio,
    pub take_variance: Ratio,
    /// The smallest ante whose take is above zero and covers the cost.
    pub break_even: Option<u64>,
    pub lowest_minimum: Option<u64>,
    pub highest_minimum: Option<u64>,
    pub highest_maximum: Option<u64>,
    /// In order, and with a row for each ante named in the other fields, bar `wanted_max`.
    pub antes: Vec<AnteRow>,
    pub wanted_max: u64,
    pub bank_for_wanted_max: u128,
    pub whole_coin_step: u64,
    /// `false` if any risk was too large to solve, and was simulated.
    pub solved: bool,
    pub remedies: Vec<Remedy>,
    /// The solved ruin at `highest_maximum` beside a simulation of it, and that one's trials.
    pub confirmation: Option<(Figure, u64)>,
}

impl Limits {
    pub(crate) fn at(&self, ante: u64) -> &AnteRow {
        self.antes.iter().find(|row| row.ante == ante).expect("every ante that is named has a row")
    }

    /// The ends of the range of minimums that meet every goal.
    pub(crate) fn workable_minimums(&self) -> Option<(u64, u64)> {
        let (lowest, highest) =
            (self.lowest_minimum?, self.highest_minimum?.min(self.highest_maximum?));
        (lowest <= highest).then_some((lowest, highest))
    }

    pub(crate) fn is_feasible(&self) -> bool {
        self.workable_minimums().is_some()
    }

    /// The mean and standard deviation of a night's take, in coins.
    pub(crate) fn nightly_take(&self, ante: u64) -> (f64, f64) {
        let (rounds, ante) = (self.goals.night_rounds as f64, ante as f64);
        (float(&self.take) * rounds * ante, (float(&self.take_variance) * rounds).sqrt() * ante)
    }

    /// The rounds after which the expected take reaches one standard deviation.
    pub(crate) fn rounds_to_outweigh_luck(&self) -> Option<f64> {
        (self.take > Ratio::ZERO)
            .then(|| float(&(&self.take_variance / self.take.sqr())).ceil().max(1.0))
    }

    pub(crate) fn checks(&self) -> Vec<Check> {
        let surprise = self.confirmation.as_ref().and_then(|(figure, _)| figure.surprise);
        surprise
            .map(|surprise| Check { name: "house_ruin at highest_maximum".into(), surprise })
            .into_iter()
            .collect()
    }

    pub(crate) fn tables(&self) -> Vec<Table> {
        let method = if self.solved { "solved" } else { "simulated" };
        let confirmed = self.confirmation.as_ref().and_then(|(figure, _)| figure.estimate);
        let limits = Row::new()
            .with("lowest_minimum", self.lowest_minimum)
            .with("highest_minimum", self.highest_minimum)
            .with("highest_maximum", self.highest_maximum)
            .with("feasible", self.is_feasible())
            .with("method", method)
            .with("house_ruin", self.highest_maximum.map(|ante| self.at(ante).house_ruin))
            .with("house_ruin_estimate", confirmed.map(|estimate| estimate.value))
            .with("house_ruin_std_error", confirmed.and_then(|estimate| estimate.std_error))
            .with("wanted_max", self.wanted_max)
            .with("bank_for_wanted_max", self.bank_for_wanted_max as f64)
            .with("rounds_to_outweigh_luck", self.rounds_to_outweigh_luck())
            .with("whole_coin_step", self.whole_coin_step);
        let antes = self.antes.iter().map(|row| {
            let (take, spread) = self.nightly_take(row.ante);
            Row::new()
                .with("ante", row.ante)
                .with("profit_per_night", row.profit_per_night)
                .with("house_ruin", row.house_ruin)
                .with("player_survival", row.player_survival)
                .with("method", method)
                .with("take_per_night", take)
                .with("take_std_dev", spread)
                .with("losing_night", row.losing_night)
        });
        vec![Table::new("limits", [limits]), Table::new("antes", antes)]
    }
}
