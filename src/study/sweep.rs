//! The exact headline figures of a grid of rule sets.

use std::ops::RangeInclusive;

use crate::engine::Runner;
use crate::error::{Result, refuse};
use crate::game::number::{grouped, parse_count};
use crate::game::{Headline, RuleValue, key_name};
use crate::hand::ShowdownCache;
use crate::scenario::Scenario;
use crate::stats::{Ratio, float};
use crate::table::{Row, Table};

pub(crate) const MAX_RULE_SETS: u64 = 100_000;

/// Not a rule key, but it can be varied like one.
const PLAYERS: &str = "players";

/// A key and the values to try.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

pub(crate) struct Sweep {
    pub base: Scenario,
    /// Each with its key's proper name. The last changes fastest.
    pub axes: Vec<Axis>,
    pub edge: Option<RangeInclusive<Ratio>>,
    /// Whether the axes are the game's own menu of house rules.
    pub from_menu: bool,
    pub size: usize,
}

/// One rule set's figures.
pub(crate) struct Variant {
    /// One for each axis.
    pub values: Vec<RuleValue>,
    /// The values that differ from the base, as `key=value`.
    pub changes: Vec<String>,
    pub figures: Figures,
    /// How the rules are read, in words, for `other_figures`.
    pub other_reading: &'static str,
    pub other_figures: Figures,
}

/// A [`Headline`] in floats: exact craps fractions are too long to keep 100,000 of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Figures {
    pub house_edge: f64,
    pub fold_rate: Option<f64>,
    pub std_dev: f64,
    pub first_mover_advantage: Option<f64>,
}

impl From<Headline> for Figures {
    fn from(headline: Headline) -> Self {
        Self {
            house_edge: float(&headline.house_edge),
            fold_rate: headline.fold_rate.as_ref().map(float),
            std_dev: float(&headline.variance).sqrt(),
            first_mover_advantage: headline.first_mover_advantage.as_ref().map(float),
        }
    }
}

impl Sweep {
    /// Checks every combination before any is worked out. With no `axes`, it takes the game's
    /// menu, less the keys that the user has `fixed`.
    pub(crate) fn new(
        base: Scenario,
        mut axes: Vec<Axis>,
        edge: Option<RangeInclusive<Ratio>>,
        fixed: &[&str],
    ) -> Result<Self> {
        let from_menu = axes.is_empty();
        if from_menu {
            axes = menu(&base, fixed)?;
        }
        for at in 0..axes.len() {
            let key = value_of(&base, &axes[at].key).map_err(|error| error.at("--vary"))?.0;
            if axes[..at].iter().any(|earlier| earlier.key == key) {
                refuse!("--vary: {key} is varied twice; list all its values in one --vary");
            }
            axes[at].key = key.into();
        }
        let size =
            axes.iter().fold(1u128, |size, axis| size.saturating_mul(axis.values.len() as u128));
        if size > MAX_RULE_SETS.into() {
            refuse!(
                "a sweep of {} rule sets is past the limit of {}",
                grouped(size),
                grouped(MAX_RULE_SETS)
            );
        }
        let sweep = Self { base, axes, edge, from_menu, size: size as usize };
        for index in 0..sweep.size {
            let checked = sweep.scenario(index).and_then(|scenario| scenario.check());
            checked.map_err(|error| if from_menu { error } else { error.at("--vary") })?;
        }
        Ok(sweep)
    }

    pub(crate) fn varies_players(&self) -> bool {
        self.axes.iter().any(|axis| axis.key == PLAYERS)
    }

    fn scenario(&self, mut index: usize) -> Result<Scenario> {
        let mut scenario = self.base.clone();
        for axis in self.axes.iter().rev() {
            let value = &axis.values[index % axis.values.len()];
            index /= axis.values.len();
            if axis.key == PLAYERS {
                let allowed = &scenario.rules.book().players;
                let allowed = *allowed.start() as u64..=*allowed.end() as u64;
                scenario.players =
                    parse_count(value, allowed).map_err(|error| error.at(PLAYERS))? as usize;
            } else {
                scenario.rules.set(&axis.key, value)?;
            }
        }
        Ok(scenario)
    }

    /// The variants in range: in the grid's order, or from a menu, fewest changes first. A sweep
    /// that is stopped shrinks to the size that was finished.
    pub(crate) fn run(&mut self, runner: &Runner) -> Result<Vec<Variant>> {
        let cache = ShowdownCache::default();
        let variants =
            runner.map(self.size, "rule sets", |index| self.variant(index, &cache).transpose());
        self.size = variants.len();
        let mut variants: Vec<Variant> = variants.into_iter().flatten().collect::<Result<_>>()?;
        if self.from_menu {
            variants.sort_by(|a, b| {
                a.changes
                    .len()
                    .cmp(&b.changes.len())
                    .then(a.figures.house_edge.total_cmp(&b.figures.house_edge))
            });
        }
        Ok(variants)
    }

    fn variant(&self, index: usize, cache: &ShowdownCache) -> Result<Option<Variant>> {
        let scenario = self.scenario(index)?;
        let headline = scenario.solve_with(cache)?.headline();
        if self.edge.as_ref().is_some_and(|range| !range.contains(&headline.house_edge)) {
            return Ok(None);
        }
        let (mut values, mut changes) = (Vec::new(), Vec::new());
        for Axis { key, .. } in &self.axes {
            let (_, value) = value_of(&scenario, key)?;
            if value != value_of(&self.base, key)?.1 {
                changes.push(format!("{key}={value}"));
            }
            values.push(value);
        }
        let other = scenario.other_reading();
        let other_figures = other.solve_with(cache)?.headline().into();
        Ok(Some(Variant {
            values,
            changes,
            figures: headline.into(),
            other_reading: other.rules.reading(),
            other_figures,
        }))
    }

    pub(crate) fn table(&self, variants: &[Variant]) -> Table {
        let row = |variant: Option<&Variant>| {
            let keys = self.axes.iter().enumerate();
            let (figures, other) =
                (variant.map(|it| it.figures), variant.map(|it| it.other_figures));
            keys.fold(Row::new(), |row, (at, axis)| {
                row.with(axis.key.clone(), variant.map(|it| &it.values[at]))
            })
            .with("house_edge", figures.map(|it| it.house_edge))
            .with("fold_rate", figures.and_then(|it| it.fold_rate))
            .with("std_dev", figures.map(|it| it.std_dev))
            .with("first_mover_advantage", figures.and_then(|it| it.first_mover_advantage))
            .with("changes", variant.map(|it| it.changes.len()))
            .with("other_reading_house_edge", other.map(|it| it.house_edge))
            .with(
                "other_reading_first_mover_advantage",
                other.and_then(|it| it.first_mover_advantage),
            )
        };
        // A blank row names the columns, so that a sweep with no match still has its header.
        let mut table = Table::new("sweep", [row(None)]);
        table.rows = variants.iter().map(Some).map(row).collect();
        table
    }
}

fn value_of(scenario: &Scenario, key: &str) -> Result<(&'static str, RuleValue)> {
    if key_name(key) == PLAYERS {
        return Ok((PLAYERS, RuleValue::Whole(scenario.players as u64)));
    }
    scenario.rules.get(key)
}

fn menu(base: &Scenario, fixed: &[&str]) -> Result<Vec<Axis>> {
    let open = base.rules.book().menu.iter().filter(|(key, _)| !fixed.contains(key));
    let axis = |&(key, others): &(&str, &[&str])| {
        let present = base.rules.get(key)?.1.to_string();
        let others =
            others.iter().filter(|&&other| other != present).map(|&other| other.to_owned());
        Ok(Axis {
            key: key.into(),
            values: std::iter::once(present.clone()).chain(others).collect(),
        })
    };
    open.map(axis).collect()
}
