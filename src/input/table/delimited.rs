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
    rows(text, delimiter, line).enumerate().filter_map(|(at, (row, has_unclosed_quote))| {
        if has_unclosed_quote {
            return Some(Err(Error::input("unclosed quote").at(origin.place(row.line))));
        }
        (at > 0).then_some(Ok(row))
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
