//! The visible sheets of an `.xlsx` or `.ods` workbook, within bounds that no small file can burst.

mod ods;
mod xlsx;

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::{ControlFlow, RangeInclusive};

use zip::ZipArchive;

use super::row::{Kind, Row};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::grouped;
use crate::input::text::MAX_FILE_BYTES;

/// Sheets are read as they are unpacked, so this bounds mostly time.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// The other parts, such as styles and shared strings, are held in memory.
const MAX_PART_BYTES: u64 = 16 << 20;

const MAX_FILLED_CELLS: u64 = 2_000_000;

/// Is given a sheet's name and the rows that hold something, and says whether to read on.
type Visit<'a> = &'a mut dyn FnMut(String, Vec<Row>) -> ControlFlow<()>;

/// Reads the sheets that are not hidden, in their order, until `visit` has had enough.
pub(super) fn for_each_sheet(bytes: &[u8], visit: Visit) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    check_unpacked_size(&mut archive)?;
    if let Ok(content) = archive.by_name("content.xml") {
        return ods::read(BufReader::new(content), visit);
    }
    xlsx::read(bytes, xlsx::asks_to_be_calculated(&mut archive), visit)
}

fn unreadable(cause: impl Display) -> Error {
    let cause = quoted(&cause.to_string());
    Error::input(format!(
        "this is no .xlsx or .ods workbook that can be read ({cause}); save it as CSV"
    ))
}

/// Unpacks every part to measure it, since the sizes that an archive states may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut total = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let path = part.name().map_err(unreadable)?.to_lowercase();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_sheet = name == "content.xml" || name.starts_with("sheet");
        let limit = if is_sheet { MAX_UNPACKED_BYTES } else { MAX_PART_BYTES };
        let size = io::copy(&mut part.take(limit + 1), &mut io::sink()).map_err(unreadable)?;
        total += size;
        if total > MAX_UNPACKED_BYTES {
            refuse!(
                "the workbook unpacks to more than the limit of {} MiB",
                MAX_UNPACKED_BYTES >> 20
            );
        }
        if size > limit {
            refuse!(
                "the workbook's {} unpacks to more than the limit of {} MiB",
                quoted(&path),
                limit >> 20
            );
        }
    }
    Ok(())
}

/// Gathers the filled cells of one sheet after another, so that a cell in a far corner costs no
/// more than any other. Rows and columns count from 0.
#[derive(Default)]
struct Sheets {
    rows: Vec<Row>,
    last: Option<(u32, u32)>,
    /// Each merged range of this sheet, as its rows and its columns.
    merged: Vec<[RangeInclusive<u32>; 2]>,
    /// Of all the sheets so far.
    cells: u64,
    bytes: u64,
}

impl Sheets {
    fn add(&mut self, (row, column): (u32, u32), text: &str, kind: Kind) -> Result<()> {
        if self.last >= Some((row, column)) {
            return Err(unreadable("its cells are out of order"));
        }
        self.count(1, text)?;
        if self.last.is_none_or(|(last_row, _)| last_row < row) {
            self.rows.push(Row::new(row as usize + 1));
        }
        self.last = Some((row, column));
        self.rows.last_mut().expect("a row was begun").push(column as usize, text, kind);
        Ok(())
    }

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

    /// Ends a sheet, and gives its rows with each merged range filled. A row that has no cell of
    /// its own is only the lower half of the one above, and is left out.
    fn finish(&mut self) -> Result<Vec<Row>> {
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

/// As a spreadsheet shows it: to 15 digits, which hides what binary arithmetic leaves behind.
fn shown(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}
