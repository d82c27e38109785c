//! The table of Cretzer Craps.

use super::figure_cells;
use crate::craps::CrapsOdds;
use crate::output::table::{Row, Table};

pub(crate) fn chairs(odds: &CrapsOdds) -> Table {
    let rows = (1usize..).zip(&odds.chairs).map(|(number, chair)| {
        Row::new().with("chair", number).join(figure_cells(&chair.named(), odds.sample.is_some()))
    });
    Table::new("chairs", rows)
}
