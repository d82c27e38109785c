//! The tables of a player's nights.

use super::{metrics, quantile_cells};
use crate::output::table::Row;
use crate::study::bankroll::{Nights, PurseSpread};

pub(crate) fn metric_rows(nights: &Nights) -> Vec<Row> {
    let rows = metrics::rows(&nights.odds()).into_iter();
    rows.map(|row| row.with("betting", nights.betting.as_str())).collect()
}

pub(crate) fn percentile_rows(nights: &Nights) -> Vec<Row> {
    let row = |&PurseSpread { round, purse }| {
        let lead = Row::new().with("betting", nights.betting.as_str()).with("round", round);
        lead.join(quantile_cells(purse))
    };
    nights.purses.iter().map(row).collect()
}
