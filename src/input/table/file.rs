//! Opens a file that holds a table, and lists the rows that could be its header.
//!
//! Neither the header's line nor the delimiter is known in advance. So [`TableFile::headers`]
//! offers every candidate, and the caller takes the first that has what it needs.

use std::ops::ControlFlow;

use super::row::InputRow;
use super::text_formats::{
    DELIMITERS, declared_delimiter, delimited_body, delimited_header, markdown_body,
    markdown_header,
};
use super::workbook;
use crate::error::{Origin, Result, printable, refuse};
use crate::input::text::{TextFile, is_zip};

/// The extensions that mark an argument as the path of a table. How the file is read depends only
/// on its contents.
pub(in crate::input) const EXTENSIONS: [&str; 8] =
    [".csv", ".tsv", ".txt", ".md", ".markdown", ".xlsx", ".xlsm", ".ods"];

/// Titles and notes may stand above a header, but the header must be within this many lines of the
/// top.
const LINES_SEARCHED_FOR_HEADER: usize = 200;

/// A text file, or one sheet of a workbook.
pub(in crate::input) struct TableFile {
    pub origin: Origin,
    contents: Contents,
}

enum Contents {
    Text(String),
    Sheet(Vec<InputRow>),
}

/// A row that may be a table's header, with the rows under it.
pub(in crate::input) struct Header<'a> {
    pub row: InputRow,
    body: Body<'a>,
    pub(super) origin: &'a Origin,
}

/// Where a table's rows are, and how they are split into cells.
#[derive(Clone, Copy)]
enum Body<'a> {
    /// The text from the start of the header on, and its delimiter.
    Delimited(&'a str, u8),
    /// The text from the start of the header on.
    Markdown(&'a str),
    /// The rows after the header.
    Sheet(&'a [InputRow]),
}

impl TableFile {
    /// Opens a text file, or every visible sheet of a workbook that is not empty.
    pub(in crate::input) fn all(name: String, bytes: &[u8]) -> Result<Vec<Self>> {
        Self::read_until(name, bytes, |_| false)
    }

    pub(in crate::input) fn text(name: String, bytes: &[u8]) -> Result<Self> {
        let TextFile { origin, text } = TextFile::new(name, bytes)?;
        Ok(Self { origin, contents: Contents::Text(text) })
    }

    /// Opens a text file, or a workbook's sheets up to the first that `is_last` accepts. The result
    /// is never empty.
    pub(super) fn read_until(
        name: String,
        bytes: &[u8],
        is_last: impl Fn(&Self) -> bool,
    ) -> Result<Vec<Self>> {
        if !is_zip(bytes) {
            return Ok(vec![Self::text(name, bytes)?]);
        }
        let mut sheets = Vec::new();
        let read = workbook::for_each_sheet(bytes, &mut |tab, rows| {
            if rows.iter().all(InputRow::is_blank) {
                return ControlFlow::Continue(());
            }
            let origin =
                Origin { name: name.clone(), tab: Some(printable(&tab)), is_workbook: true };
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

    /// Returns the rows of a workbook's sheet. A text file gives none, as its delimiter is not
    /// known.
    pub(in crate::input) fn sheet_rows(&self) -> &[InputRow] {
        if let Contents::Sheet(rows) = &self.contents { rows } else { &[] }
    }

    /// Yields each row that may be a header, once for each way of splitting it into cells.
    pub(in crate::input) fn headers(&self) -> Box<dyn Iterator<Item = Header<'_>> + '_> {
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

    /// Returns the rows above `line` that are `wanted`, each split in the first way that makes it so.
    pub(in crate::input) fn rows_above(
        &self,
        line: usize,
        wanted: impl Fn(&InputRow) -> bool,
    ) -> Vec<InputRow> {
        let above = self.headers().map(|header| header.row).take_while(|row| row.line < line);
        let mut rows: Vec<_> = above.filter(wanted).collect();
        rows.dedup_by_key(|row| row.line);
        rows
    }
}

fn text_headers(text: &str) -> impl Iterator<Item = (InputRow, Body<'_>)> {
    let (mut rest, mut delimiters) = (text, DELIMITERS.to_vec());
    text.split_inclusive('\n').zip(1..).flat_map(move |(written, line)| {
        let from_here = rest;
        rest = &rest[written.len()..];
        // A Markdown header is unmistakable, so it may stand anywhere in the file.
        if let Some(row) = markdown_header(from_here, line) {
            return vec![(row, Body::Markdown(from_here))];
        }
        if line > LINES_SEARCHED_FOR_HEADER {
            return Vec::new();
        }
        if let Some(declared) = declared_delimiter(written) {
            delimiters.insert(0, declared);
        }
        let split_at = |&delimiter: &u8| {
            let row = delimited_header(from_here, delimiter, line)?;
            Some((row, Body::Delimited(from_here, delimiter)))
        };
        // Every delimiter that the line lacks gives the same single cell, so only the first is
        // tried. The exception is a line with a quote, whose row may continue on the next line.
        let may_split = |&(at, delimiter): &(usize, &u8)| {
            at == 0 || written.contains([char::from(*delimiter), '"'])
        };
        delimiters.iter().enumerate().filter(may_split).filter_map(|(_, it)| split_at(it)).collect()
    })
}

impl<'a> Header<'a> {
    /// Whether the delimiter is a space. Then no cell can be empty, and any sentence looks like a
    /// row.
    pub(in crate::input) fn is_space_separated(&self) -> bool {
        matches!(self.body, Body::Delimited(_, b' '))
    }

    /// Returns the rows under this header, without the blank ones, and with ditto marks filled in.
    pub(in crate::input) fn rows(&self) -> impl Iterator<Item = Result<InputRow>> + use<'a> {
        self.body_rows(false)
    }

    /// Works like [`Self::rows`]. With `past_breaks`, a Markdown table continues after a break, and
    /// in later tables that have the same header.
    pub(super) fn body_rows(
        &self,
        past_breaks: bool,
    ) -> impl Iterator<Item = Result<InputRow>> + use<'a> {
        let (origin, line) = (self.origin, self.row.line);
        let rows: Box<dyn Iterator<Item = Result<InputRow>>> = match self.body {
            Body::Delimited(text, delimiter) => {
                Box::new(delimited_body(text, delimiter, line, origin))
            }
            Body::Markdown(text) => Box::new(markdown_body(text, line, past_breaks).map(Ok)),
            Body::Sheet(rows) => Box::new(rows.iter().cloned().map(Ok)),
        };
        let mut above: Option<InputRow> = None;
        rows.filter(|row| !row.as_ref().is_ok_and(InputRow::is_blank)).map(move |row| {
            let mut row = row?;
            if let Some(above) = &above {
                row = row.with_dittos_from(above);
            }
            if !row.cell(0).text.starts_with("# ") {
                above = Some(row.clone());
            }
            Ok(row)
        })
    }
}
