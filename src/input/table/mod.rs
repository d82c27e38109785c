//! The one reader of files that hold a table: delimited text, Markdown and workbooks.
//!
//! A kind of file names its [`Columns`] and reads each [`Record`]. One whose header is not a list
//! of names looks through [`TableFile::headers`] for itself.

mod amounts;
mod columns;
mod delimited;
mod markdown;
mod row;
#[cfg(test)]
mod tests;
mod workbook;

use std::ops::ControlFlow;

pub(super) use amounts::Amounts;
pub(super) use columns::{Columns, Record, Table, is_numbering};
pub(super) use row::{Cell, Row};

use super::text::{TextFile, is_zip};
use crate::error::{Result, printable, quoted, refuse};

/// What marks an argument as the path of a table. The contents decide how it is read.
pub(super) const ENDINGS: [&str; 8] =
    [".csv", ".tsv", ".txt", ".md", ".markdown", ".xlsx", ".xlsm", ".ods"];

/// Titles and notes may stand above a header, but only so many lines of them.
const LINES_SEARCHED_FOR_HEADER: usize = 200;

/// A text file, or one sheet of a workbook.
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
    /// The sheet's name, where the workbook has others that it could be taken for.
    pub tab: Option<String>,
    line_word: &'static str,
}

impl Origin {
    /// `line 3`, or in a workbook `row 3`.
    pub(super) fn line(&self, line: usize) -> String {
        format!("{} {line}", self.line_word)
    }

    pub(super) fn place(&self, line: usize) -> String {
        format!("{}, {}", self.title(), self.line(line))
    }

    /// The file, and the sheet if it needs naming.
    pub(super) fn title(&self) -> String {
        match &self.tab {
            Some(tab) => format!("{}, sheet {}", self.name, quoted(tab)),
            None => self.name.clone(),
        }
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
    /// Of a workbook, takes the first visible sheet that has the `columns` or is a grid. Failing
    /// that, it takes the one that comes nearest, whose error will be the most use.
    pub(super) fn find(
        name: String,
        bytes: &[u8],
        columns: &Columns,
        is_grid: fn(&Self) -> bool,
    ) -> Result<Self> {
        let mut sheets = Self::read_until(name, bytes, |it| it.has(columns) || is_grid(it))?;
        let is_found = sheets.last().is_some_and(|last| last.has(columns) || is_grid(last));
        let nearest =
            (0..sheets.len()).rev().max_by_key(|&at| sheets[at].most_named(columns).len());
        Ok(sheets.swap_remove(nearest.filter(|_| !is_found).unwrap_or(sheets.len() - 1)))
    }

    /// A text file, or every visible sheet of a workbook that holds anything.
    pub(super) fn all(name: String, bytes: &[u8]) -> Result<Vec<Self>> {
        Self::read_until(name, bytes, |_| false)
    }

    pub(super) fn text(name: String, bytes: &[u8]) -> Result<Self> {
        let TextFile { name, text } = TextFile::new(name, bytes)?;
        Ok(Self {
            origin: Origin { name, tab: None, line_word: "line" },
            contents: Contents::Text(text),
        })
    }

    /// Gives at least one.
    fn read_until(
        name: String,
        bytes: &[u8],
        is_last: impl Fn(&Self) -> bool,
    ) -> Result<Vec<Self>> {
        if !is_zip(bytes) {
            return Ok(vec![Self::text(name, bytes)?]);
        }
        let mut sheets = Vec::new();
        let read = workbook::for_each_sheet(bytes, &mut |tab, rows| {
            if rows.iter().all(Row::is_blank) {
                return ControlFlow::Continue(());
            }
            let origin =
                Origin { name: name.clone(), tab: Some(printable(&tab)), line_word: "row" };
            let sheet = sheets.push_mut(Self { origin, contents: Contents::Sheet(rows) });
            if is_last(sheet) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        read.map_err(|error| error.at(&name))?;
        match &mut sheets[..] {
            [] => refuse!("{name}: the workbook's visible sheets are empty"),
            [only] => only.origin.tab = None,
            _ => {}
        }
        Ok(sheets)
    }

    /// The rows of a workbook's sheet. Text has none until it is known how to part it.
    pub(super) fn sheet_rows(&self) -> &[Row] {
        if let Contents::Sheet(rows) = &self.contents { rows } else { &[] }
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
