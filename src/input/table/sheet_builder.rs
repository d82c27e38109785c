//! Builds the rows of a workbook's sheet from its cells, for both `.xlsx` and `.ods`.
//!
//! Only filled cells are kept, so a cell in a far corner costs no more than any other. Their number
//! and their text are limited, so a small file cannot use a great deal of memory.

use std::fmt::Display;
use std::ops::{ControlFlow, RangeInclusive};

use super::row::{CellKind, InputRow};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::grouped;
use crate::input::text::MAX_FILE_BYTES;

pub(super) const MAX_FILLED_CELLS: u64 = 2_000_000;

/// A callback that is given a sheet's name and its filled rows, and says whether to read on.
pub(super) type SheetVisitor<'a> = &'a mut dyn FnMut(String, Vec<InputRow>) -> ControlFlow<()>;

/// Builds the rows of one sheet after another from their filled cells. Rows and columns count from
/// 0.
#[derive(Default)]
pub(super) struct SheetBuilder {
    rows: Vec<InputRow>,
    /// The row and column of the last cell that was added to this sheet.
    last: Option<(u32, u32)>,
    /// Each merged range of this sheet, as its rows and its columns.
    pub(super) merged: Vec<[RangeInclusive<u32>; 2]>,
    /// The number of filled cells in all the sheets so far.
    cells: u64,
    /// The length of their text.
    bytes: u64,
}

impl SheetBuilder {
    /// Adds a cell. Cells must come row by row, from left to right.
    pub(super) fn add(
        &mut self,
        (row, column): (u32, u32),
        text: &str,
        kind: CellKind,
    ) -> Result<()> {
        if self.last >= Some((row, column)) {
            return Err(unreadable("its cells are out of order"));
        }
        self.count(1, text)?;
        if self.last.is_none_or(|(last_row, _)| last_row < row) {
            self.rows.push(InputRow::new(row as usize + 1));
        }
        self.last = Some((row, column));
        self.rows.last_mut().expect("a row was begun").push(column as usize, text, kind);
        Ok(())
    }

    /// Counts `cells` copies of `text` towards the workbook's limits.
    fn count(&mut self, cells: u64, text: &str) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(cells.saturating_mul(text.len() as u64));
        if self.cells > MAX_FILLED_CELLS || self.bytes > MAX_FILE_BYTES as u64 {
            refuse!(
                "the workbook is past the limit of {} filled cells or {} MiB of text, with merged \
                 cells counted in full",
                grouped(MAX_FILLED_CELLS),
                MAX_FILE_BYTES >> 20
            );
        }
        Ok(())
    }

    /// Ends a sheet, and returns its rows with each merged range filled in. A row that has no cell
    /// of its own is only the lower part of the merged row above, and is left out.
    pub(super) fn finish(&mut self) -> Result<Vec<InputRow>> {
        let (mut rows, mut ranges) = (std::mem::take(&mut self.rows), Vec::new());
        self.last = None;
        for [down, across] in std::mem::take(&mut self.merged) {
            let [height, width] = [&down, &across].map(|range| {
                (u64::from(*range.end()) + 1).saturating_sub(u64::from(*range.start()))
            });
            let Ok(first) =
                rows.binary_search_by_key(&(*down.start() as usize + 1), |row| row.line)
            else {
                continue;
            };
            let Some(merged) = rows[first].merged_over(across) else { continue };
            self.count(height.saturating_mul(width).saturating_sub(1), &merged.text)?;
            let end = rows.partition_point(|row| row.line <= *down.end() as usize + 1);
            ranges.extend((width > 0).then_some((first..end, merged)));
        }
        let mut crossing = vec![Vec::new(); if ranges.is_empty() { 0 } else { rows.len() }];
        for (places, merged) in &ranges {
            places.clone().for_each(|at| crossing[at].push(merged));
        }
        for (row, ranges) in rows.iter_mut().zip(crossing).filter(|(_, it)| !it.is_empty()) {
            *row = row.filled(&ranges);
        }
        Ok(rows)
    }
}

/// Spells `number` to 15 significant digits, as a spreadsheet does. That hides the rounding errors
/// of binary arithmetic.
pub(super) fn format_number(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

pub(super) fn unreadable(cause: impl Display) -> Error {
    let cause = quoted(&cause.to_string());
    Error::input(format!(
        "this is no .xlsx or .ods workbook that can be read ({cause}); save it as CSV"
    ))
}
