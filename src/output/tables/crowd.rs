//! The tables of the house's nights, and of a crowd's limits.

use super::quantile_cells;
use crate::output::table::{Row, Table};
use crate::study::limits::{PairAdvice, Verdict};
use crate::study::takings::HouseNights;

pub(crate) fn guests(nights: &HouseNights) -> Table {
    let rows = nights.guests().iter().map(|kind| {
        Row::new()
            .with("guest", kind.guest.as_str())
            .with("seated_per_night", kind.seated_per_night)
            .with("mean_rounds", kind.mean_rounds)
            .with("take_per_night", kind.take_per_night)
            .with("ruin_rate", kind.ruin_rate)
    });
    Table::new("guests", rows)
}

pub(crate) fn bank(nights: &HouseNights) -> Table {
    let rows = nights
        .bank
        .iter()
        .map(|&(night, bank)| Row::new().with("night", night).join(quantile_cells(bank)));
    Table::new("bank", rows)
}

pub(crate) fn candidates(advice: &PairAdvice) -> Table {
    let chosen = advice.chosen().map(|it| it.limits);
    let rows = advice.candidates().iter().map(|it| {
        let figures = [
            ("profit_per_night", it.profit_per_night()),
            ("house_ruin", it.house_ruin()),
            ("guest_survival", it.guest_survival()),
            ("priced_out_rate", it.priced_out_rate()),
        ];
        let mut row = Row::new().with("minimum", it.minimum()).with("maximum", it.maximum());
        for (name, estimate) in figures {
            row = row.with(name, estimate.map(|estimate| estimate.value));
        }
        for (name, estimate) in figures {
            row = row.with(format!("{name}_std_error"), estimate.and_then(|it| it.std_error));
        }
        row.with("meets_goals", it.meets_goals())
            .with("chosen", chosen == Some(it.limits))
            .with("too_close_to_call", it.verdict() == Verdict::TooClose)
            .with("trials", it.figures.trials)
    });
    Table::new("candidates", rows)
}
