//! Splits text into rows and cells. The text is either delimited, as CSV is, or a table in
//! GitHub-flavoured Markdown, which has a header, a rule of dashes, and rows.

use csv::{ReaderBuilder, StringRecord};

use super::row::{CellKind, InputRow};
use crate::error::{Error, Origin, Result};

/// The delimiters that are tried, in order.
pub(super) const DELIMITERS: [u8; 5] = *b",;\t| ";

/// How many bytes are read in search of the end of a header.
const MAX_HEADER_BYTES: usize = 1 << 16;

/// Returns the delimiter that a line such as `sep=;` declares. Excel obeys such a line.
pub(super) fn declared_delimiter(line: &str) -> Option<u8> {
    match line.trim_matches(['\n', '"']).as_bytes() {
        [word @ .., delimiter] if word.eq_ignore_ascii_case(b"sep=") => Some(*delimiter),
        _ => None,
    }
}

/// Returns the first row of `text`, which starts at `line`. A quoted cell may span several lines.
pub(super) fn delimited_header(text: &str, delimiter: u8, line: usize) -> Option<InputRow> {
    if text.starts_with('\n') {
        return None;
    }
    let ahead = &text[..text.floor_char_boundary(MAX_HEADER_BYTES)];
    // Hundreds of lines are tried as the header, and building a CSV reader for each would take most
    // of the time. It is needed only for quotes and byte-order marks.
    let first_line = ahead.lines().next()?;
    if !first_line.contains(['"', '\u{feff}']) {
        return Some(delimited_row(first_line.split(char::from(delimiter)), delimiter, line));
    }
    delimited_rows(ahead, delimiter, line).next().map(|(row, _)| row)
}

/// Returns the rows of `text` after the first. A stray quote gives an error.
pub(super) fn delimited_body(
    text: &str,
    delimiter: u8,
    line: usize,
    origin: &Origin,
) -> impl Iterator<Item = Result<InputRow>> {
    let mut rows = delimited_rows(text, delimiter, line).peekable();
    // A header with a stray quote is left among the rows, to be refused as they are.
    let header = rows.next_if(|(_, has_stray_quote)| !has_stray_quote);
    let width = header.map_or(0, |(header, _)| header.width());
    rows.map(move |(row, has_stray_quote)| {
        let fault = if has_stray_quote {
            "unclosed quote; if it is a ditto mark, write the value out"
        } else if row.cells().any(|cell| holds_rows(cell.text, delimiter, width)) {
            "a quote that opens here takes the rows below into one cell; take it out"
        } else {
            return Ok(row);
        };
        Err(Error::input(fault).at(origin.place(row.line)))
    })
}

/// Whether the later lines of `cell` look like rows of a table with `width` columns. That happens
/// when a stray quote swallows all the rows down to the next quote.
fn holds_rows(cell: &str, delimiter: u8, width: usize) -> bool {
    let fewest_delimiters = width.saturating_sub(2).clamp(1, 3);
    cell.lines().skip(1).any(|line| {
        line.bytes().filter(|&byte| byte == delimiter).count() >= fewest_delimiters
            && line.split(char::from(delimiter)).any(|part| part.trim().parse::<f64>().is_ok())
    })
}

/// Whether every quote in `text` fills a cell by itself. Then they are ditto marks, and quote
/// nothing.
fn has_only_dittos(text: &str, delimiter: u8) -> bool {
    let ends = [char::from(delimiter), '\n'];
    let padding = |c: char| c == ' ' && delimiter != b' ';
    text.match_indices('"').all(|(at, _)| {
        text[..at].trim_end_matches(padding).ends_with(ends)
            && text[at + 1..].trim_start_matches(padding).starts_with(ends)
    })
}

/// Whether `cell` is what stands between two ditto marks that were taken for a pair of quotes.
fn lies_between_dittos(cell: &str, delimiter: u8) -> bool {
    let (cell, ends) = (cell.trim_matches(' '), [char::from(delimiter), '\n']);
    cell.starts_with(ends) && cell.ends_with(ends) && cell.contains(ends[0])
}

/// Yields each row, and whether it has a stray quote. Lines are counted here because the CSV
/// reader's own count leaves out blank ones.
fn delimited_rows(
    text: &str,
    delimiter: u8,
    first_line: usize,
) -> impl Iterator<Item = (InputRow, bool)> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .quoting(!has_only_dittos(text, delimiter))
        .from_reader(text.as_bytes());
    let (mut record, mut read, mut line) = (StringRecord::new(), 0, first_line);
    std::iter::from_fn(move || {
        // Reading cannot fail: the text is valid UTF-8 in memory, and rows may have any length.
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let raw = &text.as_bytes()[read..reader.position().byte() as usize];
        let count = |wanted: u8| raw.iter().filter(|&&byte| byte == wanted).count();
        let blank_lines = raw.iter().take_while(|&&byte| byte == b'\n').count();
        let row = delimited_row(record.iter(), delimiter, line + blank_lines);
        (read, line) = (read + raw.len(), line + count(b'\n'));
        let is_unclosed = record.as_slice().contains('\n') && count(b'"') % 2 == 1;
        Some((row, is_unclosed || record.iter().any(|cell| lies_between_dittos(cell, delimiter))))
    })
}

/// Makes a row of `cells`. If the `delimiter` is a space, a run of spaces counts as one.
fn delimited_row<'a>(cells: impl Iterator<Item = &'a str>, delimiter: u8, line: usize) -> InputRow {
    let kind = if delimiter == b',' { CellKind::CsvText } else { CellKind::Text };
    let mut row = InputRow::new(line);
    let cells: Vec<_> = cells.filter(|cell| delimiter != b' ' || !cell.is_empty()).collect();
    // Where every cell is in single quotes, `''` is an empty one and no ditto mark.
    let are_quoted = cells.iter().all(|cell| cell.trim_start().starts_with('\''));
    for (column, cell) in cells.into_iter().enumerate() {
        row.push(column, if are_quoted { cell.trim().trim_matches('\'') } else { cell }, kind);
    }
    row
}

/// Returns the first line of `text` as a Markdown header, if a rule of dashes follows it.
pub(super) fn markdown_header(text: &str, line: usize) -> Option<InputRow> {
    let mut lines = text.lines();
    let names = lines.next().filter(|names| names.contains('|'))?;
    let rule = lines.next()?;
    let is_rule =
        rule.contains('|') && rule.contains('-') && rule.chars().all(|c| "|-: \t".contains(c));
    is_rule.then(|| markdown_row(names, line))
}

/// Returns the rows of the Markdown table that starts `text`, up to the first line without a `|`.
/// With `past_breaks`, later rows are returned too, unless they stand under a different header.
pub(super) fn markdown_body(
    text: &str,
    header_line: usize,
    past_breaks: bool,
) -> impl Iterator<Item = InputRow> {
    let names =
        |row: &InputRow| row.cells().map(|cell| cell.text.to_lowercase()).collect::<Vec<_>>();
    let (own, mut rest) = (markdown_header(text, header_line).map(|it| names(&it)), text);
    let (mut first_row, mut is_own, mut is_broken) = (0, true, false);
    let lines = text.split_inclusive('\n').zip(header_line..);
    let lines = lines.take_while(move |(written, _)| past_breaks || written.contains('|'));
    lines.filter_map(move |(written, line)| {
        let from_here = rest;
        rest = &rest[written.len()..];
        if let Some(next) =
            markdown_header(from_here, line).filter(|_| is_broken || line == header_line)
        {
            (first_row, is_own, is_broken) = (line + 2, own == Some(names(&next)), false);
        }
        is_broken |= !written.contains('|');
        let is_row = line >= first_row && (!is_broken || written.trim_start().starts_with('|'));
        (is_own && is_row).then(|| markdown_row(written, line))
    })
}

/// Splits a line of a Markdown table at each `|` that is not escaped.
fn markdown_row(text: &str, line: usize) -> InputRow {
    let text = text.trim_start();
    let mut is_escaped = false;
    let ends_cell = |c: char| {
        let ends = c == '|' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    };
    let mut row = InputRow::new(line);
    for (column, cell) in text.strip_prefix('|').unwrap_or(text).split(ends_cell).enumerate() {
        row.push(column, &unescaped(unmarked(cell.trim())), CellKind::Text);
    }
    row
}

/// Removes the Markdown marks of emphasis or code from around `cell`.
fn unmarked(mut cell: &str) -> &str {
    let inside = |cell, mark| str::strip_prefix(cell, mark)?.strip_suffix(mark);
    while let Some(inner) = ['*', '_', '`'].into_iter().find_map(|mark| inside(cell, mark)) {
        cell = inner;
    }
    cell
}

/// Undoes Markdown's backslash escapes and the commonest HTML entities.
fn unescaped(cell: &str) -> String {
    let (mut plain, mut chars) = (String::new(), cell.chars().peekable());
    while let Some(c) = chars.next() {
        plain.push(chars.next_if(|next| c == '\\' && next.is_ascii_punctuation()).unwrap_or(c));
    }
    plain.replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", " ").replace("&amp;", "&")
}
