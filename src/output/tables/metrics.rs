//! `metrics`, which every simulation and count has.

use super::estimate_cells;
use crate::game::{Label, Odds};
use crate::output::table::{Cell, Row, Table};
use crate::stats::{Metric, Seat};

pub(crate) fn table(odds: &Odds) -> Table {
    Table::new("metrics", rows(odds))
}

pub(super) fn rows(odds: &Odds) -> Vec<Row> {
    let row = |metric: &Metric| {
        let seat = match metric.seat() {
            Seat::Number(number) => Cell::from(number),
            Seat::Table => "table".into(),
        };
        let fraction = metric.fraction().map(|fraction| &fraction.0);
        let (numerator, denominator) =
            fraction.map(|it| (it.numerator().clone(), it.denominator().clone().into())).unzip();
        (scenario_cells(&odds.label).with("seat", seat))
            .with("strategy", odds.label.strategy(metric.seat()))
            .with("metric", metric.name())
            .with("samples", odds.sample.map(|sample| sample.size))
            .with("seed", odds.sample.map(|sample| sample.seed))
            .join(estimate_cells("", metric.estimate()))
            .with("exact", metric.exact())
            .with("exact_numerator", numerator.map(Cell::Digits))
            .with("exact_denominator", denominator.map(Cell::Digits))
            .with("z", metric.estimate().and_then(|estimate| estimate.z))
    };
    odds.metrics().iter().map(row).collect()
}

pub(super) fn scenario_cells(label: &Label) -> Row {
    Row::new()
        .with("game", label.book.name)
        .with("rules", label.rules.as_str())
        .with("players", label.players)
}
