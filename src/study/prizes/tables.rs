//! The table of `sweep --prizes`.

use super::{PrizeTable, PrizeTables};
use crate::error::Result;
use crate::tables::{Cell, Layout, Row, Table, Tables, lay_out, names};

pub(crate) const TABLES: &[Layout<PrizeTables>] = &[("prizes", prizes)];

impl Tables for PrizeTables {
    fn table_names(&self) -> Vec<&'static str> {
        names(TABLES)
    }

    fn table(&self, name: &str) -> Result<Table> {
        lay_out(TABLES, name, self)
    }
}

fn prizes(searched: &PrizeTables) -> Table {
    let keys = searched.kind.keys();
    let row = |table: Option<&PrizeTable>| {
        let prize = |at: usize| table.map(|it| cell(it.prizes[at]));
        let blank = Row::with_capacity(keys.len() + 3);
        (keys.iter().enumerate().rev().fold(blank, |row, (at, &key)| row.with(key, prize(at))))
            .with("edge", table.map(PrizeTable::edge))
            .with("std_dev", table.map(PrizeTable::std_dev))
            .with("hit_rate", table.map(PrizeTable::hit_rate))
    };
    // A blank row names the columns, so that a search with no match still has its header.
    let mut table = Table::new([row(None)]);
    table.rows = searched.found.iter().map(Some).map(row).collect();
    table
}

/// A prize as a cell. Most prizes are whole numbers, which are much quicker to write than decimals.
fn cell(hundredths: u32) -> Cell {
    match hundredths % 100 {
        0 => u64::from(hundredths / 100).into(),
        _ => (f64::from(hundredths) / 100.0).into(),
    }
}
