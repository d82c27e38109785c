//! The table of a prize search.

use crate::hand::PrizeKind;
use crate::output::table::{Cell, Row, Table};
use crate::study::prizes::PrizeTable;

pub(crate) fn table(kind: PrizeKind, found: &[PrizeTable]) -> Table {
    let keys = kind.keys();
    let row = |table: Option<&PrizeTable>| {
        let prize = |at: usize| table.map(|it| cell(it.prizes[at]));
        let blank = Row::with_room(keys.len() + 3);
        (keys.iter().enumerate().rev().fold(blank, |row, (at, &key)| row.with(key, prize(at))))
            .with("edge", table.map(PrizeTable::edge))
            .with("std_dev", table.map(PrizeTable::std_dev))
            .with("hit_rate", table.map(PrizeTable::hit_rate))
    };
    // A blank row names the columns, so that a search with no match still has its header.
    let mut table = Table::new("prizes", [row(None)]);
    table.rows = found.iter().map(Some).map(row).collect();
    table
}

/// Most prizes are whole, and those are much quicker to write out than decimals.
fn cell(hundredths: u32) -> Cell {
    match hundredths % 100 {
        0 => u64::from(hundredths / 100).into(),
        _ => (f64::from(hundredths) / 100.0).into(),
    }
}
