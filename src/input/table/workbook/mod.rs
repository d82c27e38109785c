//! The first sheet of an `.xlsx` or `.ods` workbook, within bounds that no small file can burst.

mod ods;
mod xlsx;

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use zip::ZipArchive;

use super::row::{Kind, Row};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::grouped;
use crate::input::text::MAX_FILE_BYTES;

/// Sheets are read as they are unpacked, so this bounds mostly time.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// The other parts, such as styles and shared strings, are held in memory.
const MAX_PART_BYTES: u64 = 16 << 20;

const MAX_FILLED_CELLS: u32 = 2_000_000;

/// The rows that hold something, of the first sheet that is not hidden.
pub(super) fn first_sheet(bytes: &[u8]) -> Result<Vec<Row>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    check_unpacked_size(&mut archive)?;
    let mut sheet = Sheet::default();
    match archive.by_name("content.xml") {
        Ok(content) => ods::read(BufReader::new(content), &mut sheet)?,
        Err(_) => xlsx::read(bytes, &mut sheet)?,
    }
    if sheet.rows.is_empty() {
        refuse!("the workbook's first sheet is empty, and no other is read");
    }
    Ok(sheet.rows)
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

/// Gathers filled cells, so that a cell in a far corner costs no more than any other.
#[derive(Default)]
struct Sheet {
    rows: Vec<Row>,
    last: Option<(u32, u32)>,
    cells: u32,
    bytes: usize,
}

impl Sheet {
    /// Rows and columns count from 0.
    fn add(&mut self, (row, column): (u32, u32), text: &str, kind: Kind) -> Result<()> {
        if self.last >= Some((row, column)) {
            return Err(unreadable("its cells are out of order"));
        }
        (self.cells, self.bytes) = (self.cells + 1, self.bytes + text.len());
        if self.cells > MAX_FILLED_CELLS || self.bytes > MAX_FILE_BYTES {
            refuse!(
                "the sheet is past the limit of {} filled cells or {} MiB of text",
                grouped(MAX_FILLED_CELLS),
                MAX_FILE_BYTES >> 20
            );
        }
        if self.last.is_none_or(|(last_row, _)| last_row < row) {
            self.rows.push(Row::new((row as usize).saturating_add(1)));
        }
        self.last = Some((row, column));
        self.rows.last_mut().expect("a row was begun").push(column as usize, text, kind);
        Ok(())
    }
}

/// As a spreadsheet shows it: to 15 digits, which hides what binary arithmetic leaves behind.
fn shown(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}
