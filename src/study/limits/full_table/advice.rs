//! What a search for a full table's limits found.

use std::fmt;

use super::FoundLimits;
use crate::game::{AnteLimits, Label, MAX_ANTE, MeanAndVariance, Payoff};
use crate::stats::{Check, Estimate, Figure, Ratio, disagreements, float};
use crate::study::cases::WhatIf;
use crate::study::limits::goals::{Goal, Goals, Remedy, Standing, Verdict};

/// How the table fares when every seat bets one flat ante.
#[derive(Debug, Clone, PartialEq)]
pub struct AnteOutlook {
    pub(crate) ante: u64,
    pub(crate) profit_per_night: f64,
    pub(crate) best_play_profit: f64,
    pub(crate) house_ruin: Figure,
    /// The case with the highest ruin among those that are judged, and that ruin.
    pub(crate) worst_case: WhatIf,
    pub(crate) worst_ruin: Figure,
    /// The chance that the bank ever runs out in that case. Only the highest and the posted
    /// maximum have it.
    pub(crate) worst_ruin_ever: Option<Estimate>,
    pub(crate) player_ruin: Figure,
    pub(crate) losing_night: Figure,
    pub(crate) standing: Standing,
}

impl AnteOutlook {
    /// The ante, in coins.
    pub fn ante(&self) -> u64 {
        self.ante
    }

    /// The expected take less the cost, in coins.
    pub fn profit_per_night(&self) -> f64 {
        self.profit_per_night
    }

    /// The chance that the bank runs out, over all the nights.
    pub fn house_ruin(&self) -> f64 {
        value(&self.house_ruin)
    }

    /// The worst seat's chance of lasting a night.
    pub fn player_survival(&self) -> f64 {
        1.0 - value(&self.player_ruin)
    }

    /// The chance that a night's take is less than its cost.
    pub fn losing_night(&self) -> f64 {
        value(&self.losing_night)
    }

    /// The highest chance that the bank runs out among the cases that [`Goal::Ruin`] names.
    pub fn worst_house_ruin(&self) -> f64 {
        value(&self.worst_ruin)
    }

    /// Whether this ante meets every goal.
    pub fn meets_goals(&self) -> bool {
        self.standing.verdict() == Verdict::Met
    }

    /// The goals that this ante fails.
    pub fn fails(&self) -> Vec<Goal> {
        Goal::all().filter(|&goal| self.standing.on(goal) != Verdict::Met).collect()
    }
}

fn value(risk: &Figure) -> f64 {
    risk.value().expect("a risk is solved or simulated")
}

/// What a [`Limits`](crate::Limits) search found. Antes and banks are in coins.
///
/// Rules that best play beats, or whose optional side bet has an edge below zero, get no limits.
#[derive(Clone)]
pub struct LimitAdvice {
    pub(crate) label: Label,
    pub(crate) goals: Goals,
    pub(crate) posted: AnteLimits,
    /// A round's take at an ante of 1.
    pub(crate) take: MeanAndVariance,
    pub(super) payoff: Payoff,
    pub(crate) found: FoundLimits,
    /// Lowest first. There is a row for each ante named in the other fields, except `wanted_max`.
    pub(super) antes: Vec<AnteOutlook>,
    pub(crate) wanted_max: u64,
    pub(super) bank_for_wanted_max: u128,
    pub(super) whole_coin_step: u64,
    /// The nights that were played for each risk that was too large to solve, if any was.
    pub(crate) simulated_nights: Option<u64>,
    pub(crate) remedies: Vec<Remedy>,
    /// The solved ruin at `highest_maximum` with a simulated estimate of it, and the trials played.
    pub(crate) confirmation: Option<(Figure, u64)>,
    pub(crate) checks: Vec<Check>,
}

impl LimitAdvice {
    /// The smallest ante that meets the goals for the edge, the profit, the cut and ruin.
    pub fn lowest_minimum(&self) -> Option<u64> {
        self.found.lowest_minimum
    }

    /// The largest ante at which a player lasts the night often enough.
    pub fn highest_minimum(&self) -> Option<u64> {
        self.found.highest_minimum
    }

    /// The largest ante that meets the goals for ruin and the ceiling. If it is the highest ante
    /// searched, the bank needs no limit.
    pub fn highest_maximum(&self) -> Option<u64> {
        self.found.highest_maximum
    }

    /// Whether some ante meets every goal.
    pub fn is_feasible(&self) -> bool {
        self.found.minimums.is_some()
    }

    /// The antes around the limits that were found, and those posted, lowest first.
    pub fn antes(&self) -> &[AnteOutlook] {
        &self.antes
    }

    /// The bank that [`Limits::wanted_max`](crate::Limits::wanted_max), or else the posted maximum, would need.
    pub fn bank_for_wanted_max(&self) -> u128 {
        self.bank_for_wanted_max
    }

    /// Every payout is whole coins at the multiples of this ante.
    pub fn whole_coin_step(&self) -> u64 {
        self.whole_coin_step
    }

    /// `false` if any risk was too large to solve. It was then simulated, with sampling error.
    pub fn is_solved(&self) -> bool {
        self.simulated_nights.is_none()
    }

    /// The figures that a simulation failed to confirm. See [`Odds::disagreements`](crate::Odds).
    pub fn disagreements(&self) -> Vec<&str> {
        disagreements(&self.checks, self.checks.len())
    }

    pub(crate) fn at(&self, ante: u64) -> &AnteOutlook {
        self.antes.iter().find(|row| row.ante == ante).expect("every ante that is named has a row")
    }

    /// The mean and standard deviation of a night's take, in coins.
    pub(crate) fn nightly_take(&self, ante: u64) -> (f64, f64) {
        let rounds = self.goals.settings.house.night_rounds as f64;
        let std_dev = (float(&self.take.variance) * rounds).sqrt() * ante as f64;
        (float(&self.payoff.mean_take(&self.take.mean, ante)) * rounds, std_dev)
    }

    /// The rounds after which the expected take reaches one standard deviation.
    pub(crate) fn rounds_to_outweigh_luck(&self) -> Option<f64> {
        let mean = self.payoff.mean_take(&self.take.mean, MAX_ANTE) / Ratio::from(MAX_ANTE);
        (mean > Ratio::ZERO).then(|| float(&(&self.take.variance / mean.sqr())).ceil().max(1.0))
    }
}

impl fmt::Debug for LimitAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("LimitAdvice").field("lowest_minimum", &self.found.lowest_minimum))
            .field("highest_minimum", &self.found.highest_minimum)
            .field("highest_maximum", &self.found.highest_maximum)
            .finish_non_exhaustive()
    }
}
