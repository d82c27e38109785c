//! The table of `sweep`.

use super::{Swept, Variant};
use crate::error::Result;
use crate::game::RuleValue;
use crate::stats::float;
use crate::tables::{Cell, Layout, Row, Table, Tables, lay_out, names};

const SWEEP: &str = "sweep";

pub(crate) const TABLES: &[Layout<Swept>] = &[(SWEEP, |swept| {
    sweep(&swept.keys.iter().map(String::as_str).collect::<Vec<_>>(), &swept.variants)
})];

const VARIANT_TABLES: &[Layout<[Variant]>] = &[(SWEEP, |variants| {
    let values = variants.first().map_or(&[][..], |first| &first.values);
    sweep(&values.iter().map(|&(key, _)| key).collect::<Vec<_>>(), variants)
})];

impl Tables for Swept {
    fn table_names(&self) -> Vec<&'static str> {
        names(TABLES)
    }

    fn table(&self, name: &str) -> Result<Table> {
        lay_out(TABLES, name, self)
    }
}

/// The variants of one sweep. An empty list cannot say which keys were varied, so its header lacks
/// their columns.
impl Tables for Vec<Variant> {
    fn table_names(&self) -> Vec<&'static str> {
        names(VARIANT_TABLES)
    }

    fn table(&self, name: &str) -> Result<Table> {
        lay_out(VARIANT_TABLES, name, self)
    }
}

/// A column for each of the `keys` that were varied, and a row for each variant.
fn sweep(keys: &[&str], variants: &[Variant]) -> Table {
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
    };
    // A blank row names the columns, so that a sweep with no match still has its header.
    let mut table = Table::new([row(None)]);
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
