//! The results of a sweep: each rule set with its figures, and the `sweep` table.

use super::grid::{Grid, value_of};
use crate::error::Result;
use crate::game::{Headline, RuleValue, Skill};
use crate::scenario::{Rules, Scenario, SharedCounts};
use crate::stats::float;

/// A [`Headline`] in floats. The exact fractions for craps are too long to keep 100,000 of them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Figures {
    pub house_edge: f64,
    pub fold_rate: Option<f64>,
    pub std_dev: f64,
    pub first_mover_advantage: Option<f64>,
}

impl From<&Headline> for Figures {
    fn from(headline: &Headline) -> Self {
        Self {
            house_edge: float(&headline.house_edge),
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
    pub(crate) figures: Figures,
    pub(crate) skill: Option<Skill>,
    /// A description of the other reading of the published rules' unclear point, under which
    /// `other_figures` were computed.
    pub(crate) other_reading: &'static str,
    pub(crate) other_figures: Figures,
}

impl Variant {
    pub(super) fn new(
        grid: &Grid,
        scenario: Scenario,
        headline: &Headline,
        counts: &SharedCounts,
    ) -> Result<Self> {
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
            other_figures: (&other.solve_with(counts)?.headline()).into(),
        })
    }

    pub(super) fn value_of(&self, key: &str) -> Option<&RuleValue> {
        self.values.iter().find(|(varied, _)| *varied == key).map(|(_, value)| value)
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
