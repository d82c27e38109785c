//! The table of a sweep.

use crate::game::RuleValue;
use crate::output::table::{Cell, Row, Table};
use crate::stats::float;
use crate::study::sweep::{Grid, Variant};

pub(crate) fn table(grid: &Grid, variants: &[Variant]) -> Table {
    let row = |variant: Option<&Variant>| {
        let (figures, other) = variant.map(|it| (it.figures, it.other_figures)).unzip();
        let keys = grid.axes.iter().enumerate().fold(Row::new(), |row, (at, axis)| {
            row.with(axis.key.clone(), variant.map(|it| &it.values[at]))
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
    };
    // A blank row names the columns, so that a sweep with no match still has its header.
    let mut table = Table::new("sweep", [row(None)]);
    table.rows = variants.iter().map(Some).map(row).collect();
    table
}

impl From<&RuleValue> for Cell {
    fn from(value: &RuleValue) -> Self {
        match value {
            RuleValue::Whole(whole) => (*whole).into(),
            RuleValue::Hundredths(count) => (f64::from(*count) / 100.0).into(),
            RuleValue::Share(share) => float(&share.ratio()).into(),
            RuleValue::Flag(flag) => (*flag).into(),
            RuleValue::Name(_) | RuleValue::List(_) => value.to_string().into(),
        }
    }
}
