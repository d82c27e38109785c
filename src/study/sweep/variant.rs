//! The results of a sweep: each rule set with its figures, and the `sweep` table.

use super::grid::{ANTE_KEY, RuleGrid, STRATEGY, value_of};
use super::simulated::VariantEstimates;
use crate::error::Result;
use crate::game::{Headline, RULE_SET, RuleValue, Skill, rule_set};
use crate::hand::ThresholdKind;
use crate::hand::threshold_cells;
use crate::scenario::{Rules, Scenario};
use crate::stats::{Check, float};
use crate::tables::{Cell, Layout, Row, Table, tables_from};

/// A [`Headline`] in floats. The exact fractions for craps are too long to keep 100,000 of them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct HeadlineFigures {
    pub house_edge: f64,
    pub win_rate: f64,
    pub fold_rate: Option<f64>,
    pub std_dev: f64,
    pub first_mover_advantage: Option<f64>,
}

impl From<&Headline> for HeadlineFigures {
    fn from(headline: &Headline) -> Self {
        Self {
            house_edge: float(&headline.house_edge),
            win_rate: float(&headline.win_rate),
            fold_rate: headline.fold_rate.as_ref().map(float),
            std_dev: float(&headline.variance).sqrt(),
            first_mover_advantage: headline.first_mover_advantage.as_ref().map(float),
        }
    }
}

/// One rule set of a [`Sweep`](super::Sweep). Its figures are exact, to the nearest `f64`.
#[derive(Debug, Clone)]
pub struct Variant {
    scenario: Scenario,
    changes: Vec<String>,
    /// Each key that was varied, with its value here.
    pub(crate) values: Vec<(&'static str, RuleValue)>,
    pub(crate) figures: HeadlineFigures,
    pub(crate) skill: Option<Skill>,
    /// A description of the other reading of the published rules' unclear point, under which
    /// `other_figures` were computed.
    pub(crate) other_reading: &'static str,
    pub(crate) other_figures: HeadlineFigures,
    /// Boxed, since most sweeps have none, and some have 100,000 variants.
    pub(super) estimates: Option<Box<VariantEstimates>>,
}

impl Variant {
    pub(super) fn new(grid: &RuleGrid, scenario: Scenario, headline: &Headline) -> Result<Self> {
        let (mut values, mut changes) = (Vec::new(), Vec::new());
        for axis in &grid.axes {
            let (key, value) = value_of(&scenario, &axis.key)?;
            if value != value_of(&grid.base, key)?.1 {
                changes.push(format!("{key}={value}"));
            }
            values.push((key, value));
        }
        let other = scenario.other_reading();
        Ok(Self {
            scenario,
            changes,
            values,
            figures: headline.into(),
            skill: headline.skill.clone(),
            other_reading: other.rules.reading(),
            other_figures: (&other.solve()?.headline()).into(),
            estimates: None,
        })
    }

    fn value_of(&self, key: &str) -> Option<&RuleValue> {
        self.values.iter().find(|(varied, _)| *varied == key).map(|(_, value)| value)
    }

    /// Each key that was varied, as `key=value`.
    pub(crate) fn settings(&self) -> String {
        let settings = self.values.iter().map(|(key, value)| format!("{key}={value}"));
        settings.collect::<Vec<_>>().join(" ")
    }

    /// The family and the level of the strategy, if that was varied and is a threshold.
    pub(crate) fn threshold(&self) -> Option<(ThresholdKind, f64)> {
        ThresholdKind::in_name(&self.value_of(STRATEGY)?.to_string())
    }

    /// This variant's scenario, ready for any other study.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.scenario.rules
    }

    /// How it differs from the scenario that was swept, each as `key=value`.
    pub fn changes(&self) -> &[String] {
        &self.changes
    }

    /// The table's house edge, per ante.
    pub fn house_edge(&self) -> f64 {
        self.figures.house_edge
    }

    /// Seat 1's share of rounds won, or in craps the first roller's.
    pub fn win_rate(&self) -> f64 {
        self.figures.win_rate
    }

    /// What its simulation found, if the sweep [had one](super::Sweep::simulate).
    pub fn estimates(&self) -> Option<&VariantEstimates> {
        self.estimates.as_deref()
    }

    /// The ante that the figures are for, if they would differ at another. See [`Scenario::ante`].
    pub fn ante(&self) -> Option<u64> {
        self.scenario.ante_that_matters()
    }

    /// The house edge if every seat played its best, in a game with a choice to make.
    pub fn best_play_house_edge(&self) -> Option<f64> {
        self.skill.as_ref().map(|skill| float(&skill.best_play_edge))
    }

    /// Whether players gain by best play, or by making a side bet that is their choice.
    pub fn can_be_beaten(&self) -> bool {
        self.skill.as_ref().is_some_and(|skill| skill.beaten().is_some())
    }

    /// The side bet's own house edge, per coin put on it, if the rules have a side bet.
    pub fn side_edge(&self) -> Option<f64> {
        Some(float(&self.skill.as_ref()?.side_bet.as_ref()?.edge))
    }

    /// Seat 1's share of rounds folded, in a game with a fold.
    pub fn fold_rate(&self) -> Option<f64> {
        self.figures.fold_rate
    }

    /// The standard deviation of seat 1's result in a round, in antes.
    pub fn std_dev(&self) -> f64 {
        self.figures.std_dev
    }

    /// The first player's chance to win, less a fair share, in a game with a turn order.
    pub fn first_mover_advantage(&self) -> Option<f64> {
        self.figures.first_mover_advantage
    }

    /// The house edge if the table reads the published rules' unclear point the other way.
    pub fn other_reading_house_edge(&self) -> f64 {
        self.other_figures.house_edge
    }
}

/// The result of a sweep.
pub(crate) struct SweepResult {
    /// The keys that were varied.
    pub(super) keys: Vec<String>,
    pub variants: Vec<Variant>,
    /// How many rule sets were evaluated. This is fewer than the grid has if the run was stopped.
    pub tried: usize,
    pub(super) is_simulated: bool,
    /// One for each variant that was simulated.
    pub checks: Vec<Check>,
}

impl SweepResult {
    /// The rounds that were simulated, in all.
    pub(crate) fn rounds(&self) -> u64 {
        self.variants.iter().filter_map(Variant::estimates).map(|estimates| estimates.samples).sum()
    }
}

const SWEEP: &str = "sweep";

pub(crate) const TABLES: &[Layout<SweepResult>] = &[(SWEEP, |swept| {
    let keys: Vec<_> = swept.keys.iter().map(String::as_str).collect();
    sweep(&keys, &swept.variants, swept.is_simulated)
})];

const VARIANT_TABLES: &[Layout<[Variant]>] = &[(SWEEP, |variants| {
    let values = variants.first().map_or(&[][..], |first| &first.values);
    let keys: Vec<_> = values.iter().map(|&(key, _)| key).collect();
    sweep(&keys, variants, variants.iter().any(|variant| variant.estimates.is_some()))
})];

tables_from!(SweepResult, |_| TABLES);

// The variants of one sweep. An empty list cannot say which keys were varied, so its header lacks
// their columns.
tables_from!(Vec<Variant>, |_| VARIANT_TABLES);

/// A column for each of the `keys` that were varied, and a row for each variant.
fn sweep(keys: &[&str], variants: &[Variant], is_simulated: bool) -> Table {
    let varies_strategy = keys.contains(&STRATEGY);
    let adds_ante = !keys.contains(&ANTE_KEY) && variants.iter().any(|it| it.ante().is_some());
    let row = |variant: Option<&Variant>| {
        let (figures, other) = variant.map(|it| (it.figures, it.other_figures)).unzip();
        let keys = keys.iter().fold(Row::new(), |row, &key| {
            row.with(key.to_owned(), variant.and_then(|it| it.value_of(key)))
        });
        keys.with("house_edge", figures.map(|it| it.house_edge))
            .with("fold_rate", figures.and_then(|it| it.fold_rate))
            .with("std_dev", figures.map(|it| it.std_dev))
            .with("first_mover_advantage", figures.and_then(|it| it.first_mover_advantage))
            .with("changes", variant.map(|it| it.changes().len()))
            .with("other_reading_house_edge", other.map(|it| it.house_edge))
            .with(
                "other_reading_first_mover_advantage",
                other.and_then(|it| it.first_mover_advantage),
            )
            .with("best_play_house_edge", variant.and_then(Variant::best_play_house_edge))
            .with("side_edge", variant.and_then(Variant::side_edge))
            .join(if varies_strategy { strategy_cells(variant) } else { Row::new() })
            .join(if adds_ante {
                Row::new().with(ANTE_KEY, variant.and_then(Variant::ante))
            } else {
                Row::new()
            })
            .with("game", variant.map(|it| it.rules().book().name))
            .with("win_rate", figures.map(|it| it.win_rate))
            .join(if is_simulated {
                simulation_cells(variant.and_then(Variant::estimates))
            } else {
                Row::new()
            })
    };
    // A blank row names the columns, so that a sweep with no match still has its header.
    let mut table = Table::new([row(None)]);
    table.rows = variants.iter().map(Some).map(row).collect();
    table
}

fn simulation_cells(estimates: Option<&VariantEstimates>) -> Row {
    let mut row = Row::new()
        .with("samples", estimates.map(|it| it.samples))
        .with("seed", estimates.map(|it| it.seed))
        .with("agrees", estimates.map(|it| it.agrees));
    for (name, estimate) in [
        ("win_rate", estimates.map(|it| it.win_rate)),
        ("house_edge", estimates.map(|it| it.house_edge)),
        ("first_mover_advantage", estimates.and_then(|it| it.first_mover_advantage)),
    ] {
        row = row
            .with(format!("{name}_estimate"), estimate.map(|it| it.value))
            .with(format!("{name}_std_error"), estimate.and_then(|it| it.std_error));
    }
    row
}

/// The columns by which thresholds are plotted against rules.
fn strategy_cells(variant: Option<&Variant>) -> Row {
    let strategy = variant.and_then(|it| it.value_of(STRATEGY)).map(RuleValue::to_string);
    let rules = variant.map(|it| rule_set(&it.rules().to_string()).to_owned());
    threshold_cells(&strategy.unwrap_or_default()).with(RULE_SET, rules)
}

impl From<&RuleValue> for Cell {
    fn from(value: &RuleValue) -> Self {
        match value {
            RuleValue::Whole(whole) => (*whole).into(),
            RuleValue::Hundredths(count) => (f64::from(*count) / 100.0).into(),
            RuleValue::Share(share) => float(&share.ratio()).into(),
            RuleValue::Flag(flag) => (*flag).into(),
            RuleValue::Name(_) | RuleValue::List(_) | RuleValue::Text(_) => {
                value.to_string().into()
            }
        }
    }
}
