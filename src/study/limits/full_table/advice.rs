//! What a search for a full table's limits found.

use std::fmt;

use crate::game::{AnteLimits, Label, MAX_ANTE, MeanAndVariance, Money, PotCut, UNIT};
use crate::stats::{Chance, Check, Figure, Ratio, disagreements, float, ratio};
use crate::study::limits::Limits;

/// How the table fares when every seat bets one flat ante.
#[derive(Debug, Clone, PartialEq)]
pub struct AnteOutlook {
    pub(crate) ante: u64,
    pub(crate) profit_per_night: f64,
    pub(crate) house_ruin: Chance,
    pub(crate) player_survival: Chance,
    pub(crate) losing_night: Chance,
    /// This and the next two fields say whether each of the three goals is met.
    pub(crate) pays: bool,
    pub(crate) bank_holds: bool,
    pub(crate) players_last: bool,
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
        self.house_ruin.value
    }

    /// The worst seat's chance of lasting a night.
    pub fn player_survival(&self) -> f64 {
        self.player_survival.value
    }

    /// The chance that a night's take is less than its cost.
    pub fn losing_night(&self) -> f64 {
        self.losing_night.value
    }

    /// Whether this ante meets all three goals.
    pub fn meets_goals(&self) -> bool {
        self.pays && self.bank_holds && self.players_last
    }
}

/// The bank and the purse that would make `ante` meet every goal. Each is `None` if the present one
/// is enough.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Remedy {
    pub ante: u64,
    pub bank: Option<u128>,
    pub purse: Option<u128>,
}

/// The house's take from one round, in which every seat stakes the same ante.
#[derive(Debug, Clone)]
pub(crate) struct RoundTake {
    /// The take at an ante of 1. It grows in proportion to the ante, unless there is a `cut`.
    at_one: MeanAndVariance,
    cut: Option<PotCut>,
}

impl RoundTake {
    pub(super) fn of(game: &dyn Money) -> Self {
        Self { at_one: game.take(&game.even_antes()), cut: game.pot_cut() }
    }

    /// The mean take at this `ante`, in coins.
    pub(super) fn mean_at(&self, ante: u64) -> Ratio {
        self.cut.map_or(&self.at_one.mean * Ratio::from(ante), |cut| ratio(cut.at(ante), UNIT))
    }

    /// The variance, in antes squared.
    pub(crate) fn variance(&self) -> &Ratio {
        &self.at_one.variance
    }

    /// Whether the mean take is above zero, at least at high antes.
    pub(crate) fn has_edge(&self) -> bool {
        self.mean_at(MAX_ANTE) > Ratio::ZERO
    }
}

/// What a [`Limits`] search found. Antes and banks are in coins.
///
/// Rules that best play beats, or whose optional side bet has an edge below zero, get no limits.
#[derive(Clone)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct LimitAdvice {
    pub(crate) label: Label,
    pub(crate) goals: Limits,
    pub(crate) posted: AnteLimits,
    pub(crate) take: RoundTake,
    /// The smallest ante whose take is above zero and covers the cost.
    pub(crate) break_even: Option<u64>,
    pub(super) lowest_minimum: Option<u64>,
    pub(super) highest_minimum: Option<u64>,
    pub(super) highest_maximum: Option<u64>,
    /// Lowest first. There is a row for each ante named in the other fields, except `wanted_max`.
    pub(super) antes: Vec<AnteOutlook>,
    pub(crate) wanted_max: u64,
    pub(super) bank_for_wanted_max: u128,
    pub(super) whole_coin_step: u64,
    pub(super) solved: bool,
    /// The smallest chance above 0 that a goal allows, among the risks that were simulated.
    pub(crate) rarest_simulated_goal: Option<f64>,
    pub(crate) remedies: Vec<Remedy>,
    /// The solved ruin at `highest_maximum` with a simulated estimate of it, and the trials played.
    pub(crate) confirmation: Option<(Figure, u64)>,
    pub(crate) checks: Vec<Check>,
}

impl LimitAdvice {
    /// The smallest ante that covers the cost and keeps house ruin in bounds.
    pub fn lowest_minimum(&self) -> Option<u64> {
        self.lowest_minimum
    }

    /// The largest ante at which a player lasts the night often enough.
    pub fn highest_minimum(&self) -> Option<u64> {
        self.highest_minimum
    }

    /// The largest ante that keeps house ruin in bounds. If it is the highest ante searched, the
    /// bank needs no limit.
    pub fn highest_maximum(&self) -> Option<u64> {
        self.highest_maximum
    }

    /// Whether some ante meets every goal.
    pub fn is_feasible(&self) -> bool {
        self.workable_minimums().is_some()
    }

    /// The antes around the limits that were found, and those posted, lowest first.
    pub fn antes(&self) -> &[AnteOutlook] {
        &self.antes
    }

    /// The bank that [`Limits::wanted_max`], or else the posted maximum, would need.
    pub fn bank_for_wanted_max(&self) -> u128 {
        self.bank_for_wanted_max
    }

    /// Every payout is whole coins at the multiples of this ante.
    pub fn whole_coin_step(&self) -> u64 {
        self.whole_coin_step
    }

    /// `false` if any risk was too large to solve. It was then simulated, with sampling error.
    pub fn is_solved(&self) -> bool {
        self.solved
    }

    /// The figures that a simulation failed to confirm. See [`Odds::disagreements`](crate::Odds).
    pub fn disagreements(&self) -> Vec<&str> {
        disagreements(&self.checks, self.checks.len())
    }

    pub(crate) fn at(&self, ante: u64) -> &AnteOutlook {
        self.antes.iter().find(|row| row.ante == ante).expect("every ante that is named has a row")
    }

    /// The ends of the range of minimums that meet every goal.
    pub(crate) fn workable_minimums(&self) -> Option<(u64, u64)> {
        let (lowest, highest) =
            (self.lowest_minimum?, self.highest_minimum?.min(self.highest_maximum?));
        (lowest <= highest).then_some((lowest, highest))
    }

    /// The mean and standard deviation of a night's take, in coins.
    pub(crate) fn nightly_take(&self, ante: u64) -> (f64, f64) {
        let rounds = self.goals.house.night_rounds as f64;
        let std_dev = (float(self.take.variance()) * rounds).sqrt() * ante as f64;
        (float(&self.take.mean_at(ante)) * rounds, std_dev)
    }

    /// The rounds after which the expected take reaches one standard deviation.
    pub(crate) fn rounds_to_outweigh_luck(&self) -> Option<f64> {
        let mean = || self.take.mean_at(MAX_ANTE) / Ratio::from(MAX_ANTE);
        self.take.has_edge().then(|| float(&(self.take.variance() / mean().sqr())).ceil().max(1.0))
    }
}

impl fmt::Debug for LimitAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("LimitAdvice").field("lowest_minimum", &self.lowest_minimum))
            .field("highest_minimum", &self.highest_minimum)
            .field("highest_maximum", &self.highest_maximum)
            .finish_non_exhaustive()
    }
}
