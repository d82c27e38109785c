//! The tables of `takings`.

use super::HouseNights;
use crate::game::{METRICS, metrics_table};
use crate::tables::{Layout, Row, Table, quantile_cells, tables_from};

pub(crate) const TABLES: &[Layout<HouseNights>] =
    &[(METRICS, |nights| metrics_table(&nights.odds())), ("guests", guests), ("bank", bank)];

tables_from!(HouseNights, |_| TABLES);

fn guests(nights: &HouseNights) -> Table {
    let rows = nights.guests().iter().map(|kind| {
        Row::new()
            .with("guest", kind.guest.as_str())
            .with("seated_per_night", kind.seated_per_night)
            .with("mean_rounds", kind.mean_rounds)
            .with("take_per_night", kind.take_per_night)
            .with("ruin_rate", kind.ruin_rate)
    });
    Table::new(rows)
}

fn bank(nights: &HouseNights) -> Table {
    let rows = nights
        .bank
        .iter()
        .map(|&(night, bank)| Row::new().with("night", night).join(quantile_cells(bank)));
    Table::new(rows)
}
