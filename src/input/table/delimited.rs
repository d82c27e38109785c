//! Text whose cells are parted by commas, or by what spreadsheets and people use in their place.

use csv::{ReaderBuilder, StringRecord};

use super::Origin;
use super::row::{Kind, Row};
use crate::error::{Error, Result};

pub(super) const DELIMITERS: [u8; 5] = *b",;\t| ";

const LONGEST_HEADER: usize = 1 << 16;

/// From a line such as `sep=;`, which Excel obeys.
pub(super) fn declared_delimiter(line: &str) -> Option<u8> {
    match line.trim_matches(['\n', '"']).as_bytes() {
        [word @ .., delimiter] if word.eq_ignore_ascii_case(b"sep=") => Some(*delimiter),
        _ => None,
    }
}

/// The first row. A quoted cell of it may run over several lines.
pub(super) fn header(text: &str, delimiter: u8, line: usize) -> Option<Row> {
    if text.starts_with('\n') {
        return None;
    }
    let ahead = &text[..text.floor_char_boundary(LONGEST_HEADER)];
    rows(ahead, delimiter, line).next().map(|(row, _)| row)
}

/// The rows after the first.
pub(super) fn body(
    text: &str,
    delimiter: u8,
    line: usize,
    origin: &Origin,
) -> impl Iterator<Item = Result<Row>> {
    let (mut rows, mut width) = (rows(text, delimiter, line).enumerate(), 0);
    std::iter::from_fn(move || {
        loop {
            let (at, (row, has_unclosed_quote)) = rows.next()?;
            let fault = match at {
                _ if has_unclosed_quote => "unclosed quote",
                0 => {
                    width = row.width();
                    continue;
                }
                _ if row.cells().any(|cell| holds_rows(cell.text, delimiter, width)) => {
                    "a quote that opens here takes the rows below into one cell; take it out"
                }
                _ => return Some(Ok(row)),
            };
            return Some(Err(Error::input(fault).at(origin.place(row.line))));
        }
    })
}

/// Whether a cell's later lines look like rows of a table of this `width`. A stray quote swallows
/// all the rows down to the next one.
fn holds_rows(cell: &str, delimiter: u8, width: usize) -> bool {
    let fewest_delimiters = width.saturating_sub(2).clamp(1, 3);
    cell.lines().skip(1).any(|line| {
        line.bytes().filter(|&byte| byte == delimiter).count() >= fewest_delimiters
            && line.split(char::from(delimiter)).any(|part| part.trim().parse::<f64>().is_ok())
    })
}

/// Each row, and whether it has an unclosed quote. Lines are counted here because the CSV reader's
/// own count leaves out blank ones.
fn rows(text: &str, delimiter: u8, first_line: usize) -> impl Iterator<Item = (Row, bool)> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let kind = if delimiter == b',' { Kind::BetweenCommas } else { Kind::Text };
    let (mut record, mut read, mut line) = (StringRecord::new(), 0, first_line);
    std::iter::from_fn(move || {
        // Valid text in memory, read with any number of cells a row, leaves no error to meet.
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let raw = &text.as_bytes()[read..reader.position().byte() as usize];
        let count = |wanted: u8| raw.iter().filter(|&&byte| byte == wanted).count();
        let mut row = Row::new(line + raw.iter().take_while(|&&byte| byte == b'\n').count());
        (read, line) = (read + raw.len(), line + count(b'\n'));
        let cells = record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty());
        cells.enumerate().for_each(|(column, cell)| row.push(column, cell, kind));
        Some((row, record.as_slice().contains('\n') && count(b'"') % 2 == 1))
    })
}
