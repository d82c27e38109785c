//! The tables of `tune`.

use super::{Score, Tuning};
use crate::error::Result;
use crate::game::GameOdds;
use crate::hand::STARTING_HANDS;
use crate::stats::Fraction;
use crate::tables::{Layout, Row, Table, Tables, lay_out, names};

pub(crate) const THRESHOLDS: Layout<Tuning> = ("thresholds", thresholds);
pub(crate) const RULES_OF_THUMB: Layout<Tuning> = ("rules-of-thumb", rules_of_thumb);
pub(crate) const CHART: Layout<Tuning> =
    (STARTING_HANDS.0, |tuning| STARTING_HANDS.1(&tuning.table));

pub(crate) const TABLES: &[Layout<Tuning>] = &[THRESHOLDS, RULES_OF_THUMB, CHART];

impl Tables for Tuning {
    fn table_names(&self) -> Vec<&'static str> {
        names(TABLES)
    }

    fn table(&self, name: &str) -> Result<Table> {
        lay_out(TABLES, name, self)
    }
}

fn thresholds(tuning: &Tuning) -> Table {
    let rows = tuning.scores().map(|score| {
        score_cells(score)
            .with("cost_estimate", score.cost_estimate().map(|estimate| estimate.value))
            .with("cost_std_error", score.cost_estimate().and_then(|estimate| estimate.std_error))
            .with("samples", tuning.table.samples())
            .with("raise_rate", score.raise_rate().map(Fraction::to_f64))
    });
    Table::new(rows)
}

fn rules_of_thumb(tuning: &Tuning) -> Table {
    let rows = tuning.rules_of_thumb().iter().map(|thumb| {
        let score = thumb.score();
        (Row::new().with("conditions", thumb.conditions()).join(score_cells(score)))
            .with("raise_rate", score.raise_rate().map(Fraction::to_f64))
    });
    Table::new(rows)
}

fn score_cells(score: &Score) -> Row {
    Row::new()
        .with("strategy", score.strategy())
        .with("fold_rate", score.fold_rate().to_f64())
        .with("house_edge", score.house_edge().to_f64())
        .with("cost", score.cost().to_f64())
}
