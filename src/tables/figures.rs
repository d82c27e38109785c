//! The standard columns for exact values, estimates and percentiles, which many tables share.

use super::table::Row;
use crate::stats::{Estimate, Figure, Quantiles};

/// An estimate's four columns, with `prefix` at the start of each name.
pub(crate) fn estimate_cells(prefix: &str, estimate: Option<Estimate>) -> Row {
    let interval = estimate.and_then(|estimate| estimate.interval);
    Row::new()
        .with(format!("{prefix}estimate"), estimate.map(|estimate| estimate.value))
        .with(format!("{prefix}std_error"), estimate.and_then(|estimate| estimate.std_error))
        .with(format!("{prefix}ci_low"), interval.map(|(low, _)| low))
        .with(format!("{prefix}ci_high"), interval.map(|(_, high)| high))
}

/// A column for each figure's exact value, named after the figure.
pub(crate) fn exact_cells(figures: &[(&'static str, &Figure)]) -> Row {
    figures.iter().fold(Row::new(), |row, (name, figure)| row.with(*name, figure.exact_value()))
}

/// The columns of each figure's estimate, or none unless the game `was_played` in a simulation.
pub(crate) fn simulated_cells(figures: &[(&'static str, &Figure)], was_played: bool) -> Row {
    figures.iter().filter(|_| was_played).fold(Row::new(), |row, (name, figure)| {
        row.join(estimate_cells(&format!("{name}_"), figure.estimate))
    })
}

pub(crate) fn figure_cells(figures: &[(&'static str, &Figure)], was_played: bool) -> Row {
    exact_cells(figures).join(simulated_cells(figures, was_played))
}

pub(crate) fn quantile_cells(quantiles: Quantiles) -> Row {
    quantiles.named().into_iter().fold(Row::new(), |row, (name, value)| row.with(name, value))
}
