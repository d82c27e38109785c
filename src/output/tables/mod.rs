//! Results as tables. This runs one way: nothing reads a figure back out of a table.

pub(crate) mod audit;
pub(crate) mod bankroll;
pub(crate) mod card;
pub(crate) mod craps;
pub(crate) mod crowd;
pub(crate) mod hand;
pub(crate) mod judge;
pub(crate) mod limits;
pub(crate) mod metrics;
pub(crate) mod prizes;
pub(crate) mod report;
pub(crate) mod sweep;

use crate::output::table::Row;
use crate::stats::{Estimate, Figure, Quantiles};

/// An estimate's columns, each name led by `prefix`.
fn estimate_cells(prefix: &str, estimate: Option<Estimate>) -> Row {
    let interval = estimate.and_then(|estimate| estimate.interval);
    Row::new()
        .with(format!("{prefix}estimate"), estimate.map(|estimate| estimate.value))
        .with(format!("{prefix}std_error"), estimate.and_then(|estimate| estimate.std_error))
        .with(format!("{prefix}ci_low"), interval.map(|(low, _)| low))
        .with(format!("{prefix}ci_high"), interval.map(|(_, high)| high))
}

/// Each figure's exact value, under its name.
fn exact_cells(figures: &[(&'static str, &Figure)]) -> Row {
    figures.iter().fold(Row::new(), |row, (name, figure)| row.with(*name, figure.exact_value()))
}

/// Each figure's estimate, if its table `was_played`.
fn simulated_cells(figures: &[(&'static str, &Figure)], was_played: bool) -> Row {
    figures.iter().filter(|_| was_played).fold(Row::new(), |row, (name, figure)| {
        row.join(estimate_cells(&format!("{name}_"), figure.estimate))
    })
}

fn figure_cells(figures: &[(&'static str, &Figure)], was_played: bool) -> Row {
    exact_cells(figures).join(simulated_cells(figures, was_played))
}

fn quantile_cells(quantiles: Quantiles) -> Row {
    quantiles.named().into_iter().fold(Row::new(), |row, (name, value)| row.with(name, value))
}
