//! Renders documents and tables, with one module for each format. CSV is in `crate::tables`.

pub(super) mod html;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod text;

use super::grid::Column;
use crate::tables::{Cell, Table};

/// The columns of a CSV table, with each cell as `shown` formats it.
fn columns(table: &Table, shown: impl Fn(&Cell) -> String) -> impl Iterator<Item = Column> {
    table.columns.iter().map(move |name| {
        let cells = || table.rows.iter().map(|row| row.get(name));
        Column {
            title: name.to_string(),
            is_left_aligned: cells().any(|cell| matches!(cell, Cell::Text(_))),
            cells: cells().map(&shown).collect(),
        }
    })
}
