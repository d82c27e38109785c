//! The one reader of files that hold a table: delimited text, Markdown and workbooks.
//!
//! A kind of file names its [`Columns`] and reads each [`Record`]. One whose header is not a list
//! of names looks through [`TableFile::headers`] for itself.

mod columns;
mod delimited;
mod markdown;
mod row;
#[cfg(test)]
mod tests;
mod workbook;

use std::path::Path;

pub(super) use columns::{Columns, Record, Table};
pub(super) use row::{Cell, Row};

use super::text::{TextFile, is_zip, read_file};
use crate::error::Result;

/// What marks an argument as the path of a table. The contents decide how it is read.
pub(super) const ENDINGS: [&str; 8] =
    [".csv", ".tsv", ".txt", ".md", ".markdown", ".xlsx", ".xlsm", ".ods"];

/// Titles and notes may stand above a header, but only so many lines of them.
const LINES_SEARCHED_FOR_HEADER: usize = 200;

pub(super) struct TableFile {
    pub origin: Origin,
    contents: Contents,
}

enum Contents {
    Text(String),
    Sheet(Vec<Row>),
}

/// Names a file and its lines, as the program that shows it does.
#[derive(Clone)]
pub(super) struct Origin {
    pub name: String,
    line_word: &'static str,
}

impl Origin {
    /// `line 3`, or in a workbook `row 3`.
    pub(super) fn line(&self, line: usize) -> String {
        format!("{} {line}", self.line_word)
    }

    pub(super) fn place(&self, line: usize) -> String {
        format!("{}, {}", self.name, self.line(line))
    }
}

/// A row that may be a table's header.
pub(super) struct Header<'a> {
    pub row: Row,
    body: Body<'a>,
    origin: &'a Origin,
}

/// Where a table's rows are, and how they are parted into cells.
#[derive(Clone, Copy)]
enum Body<'a> {
    /// From the header on, which may take several lines.
    Delimited(&'a str, u8),
    /// From the header on.
    Markdown(&'a str),
    Sheet(&'a [Row]),
}

impl TableFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let (name, bytes) = read_file(path)?;
        Self::new(name, &bytes)
    }

    pub(super) fn new(name: String, bytes: &[u8]) -> Result<Self> {
        let (contents, line_word) = if is_zip(bytes) {
            (Contents::Sheet(workbook::first_sheet(bytes).map_err(|error| error.at(&name))?), "row")
        } else {
            (Contents::Text(TextFile::new(name.clone(), bytes)?.text), "line")
        };
        Ok(Self { origin: Origin { name, line_word }, contents })
    }

    pub(super) fn is_workbook(&self) -> bool {
        matches!(self.contents, Contents::Sheet(_))
    }

    /// Each row that may be a header, in each way that it may be parted into cells.
    pub(super) fn headers(&self) -> Box<dyn Iterator<Item = Header<'_>> + '_> {
        let header = |(row, body)| Header { row, body, origin: &self.origin };
        match &self.contents {
            Contents::Text(text) => Box::new(text_headers(text).map(header)),
            Contents::Sheet(rows) => {
                let top = rows.iter().enumerate().take(LINES_SEARCHED_FOR_HEADER);
                Box::new(
                    top.map(|(at, row)| (row.clone(), Body::Sheet(&rows[at + 1..]))).map(header),
                )
            }
        }
    }
}

fn text_headers(text: &str) -> impl Iterator<Item = (Row, Body<'_>)> {
    let (mut rest, mut delimiters) = (text, delimited::DELIMITERS.to_vec());
    text.split_inclusive('\n').zip(1..).flat_map(move |(written, line)| {
        let from_here = rest;
        rest = &rest[written.len()..];
        // A Markdown header cannot be mistaken, so it may stand anywhere.
        if let Some(row) = markdown::header(from_here, line) {
            return vec![(row, Body::Markdown(from_here))];
        }
        if line > LINES_SEARCHED_FOR_HEADER {
            return Vec::new();
        }
        if let Some(declared) = delimited::declared_delimiter(written) {
            delimiters.insert(0, declared);
        }
        let parted = |&delimiter: &u8| {
            let row = delimited::header(from_here, delimiter, line)?;
            Some((row, Body::Delimited(from_here, delimiter)))
        };
        // Any that the line lacks would all give the same one cell, unless a quote runs on.
        let may_part = |&(at, delimiter): &(usize, &u8)| {
            at == 0 || written.contains([char::from(*delimiter), '"'])
        };
        delimiters.iter().enumerate().filter(may_part).filter_map(|(_, it)| parted(it)).collect()
    })
}

impl<'a> Header<'a> {
    /// Whether only spaces part the cells. Then no cell can be empty, and any sentence is a row.
    pub(super) fn is_spaced(&self) -> bool {
        matches!(self.body, Body::Delimited(_, b' '))
    }

    /// The rows under this header, less the blank ones.
    pub(super) fn rows(&self) -> impl Iterator<Item = Result<Row>> + use<'a> {
        self.rows_on(false)
    }

    /// With `past_breaks`, a Markdown table goes on in later ones that have its header.
    fn rows_on(&self, past_breaks: bool) -> impl Iterator<Item = Result<Row>> + use<'a> {
        let (origin, line) = (self.origin, self.row.line);
        let rows: Box<dyn Iterator<Item = Result<Row>>> = match self.body {
            Body::Delimited(text, delimiter) => {
                Box::new(delimited::body(text, delimiter, line, origin))
            }
            Body::Markdown(text) => Box::new(markdown::body(text, line, past_breaks).map(Ok)),
            Body::Sheet(rows) => Box::new(rows.iter().cloned().map(Ok)),
        };
        rows.filter(|row| !row.as_ref().is_ok_and(Row::is_blank))
    }
}
