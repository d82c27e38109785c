//! The one reader of files that hold a table: delimited text, Markdown and workbooks.
//!
//! A reader for one kind of file declares its [`Columns`], gets an [`InputTable`] from
//! [`TableFile::table`], and reads each [`NamedRow`]. If its header is not a list of names, as in a
//! chart's grid, it searches [`TableFile::headers`] itself.

mod amount;
mod columns;
mod file;
mod heading;
mod ods;
mod row;
mod sheet_builder;
#[cfg(test)]
mod tests;
mod text_formats;
mod workbook;

pub(super) use amount::AmountReader;
pub(super) use columns::{InputTable, NamedRow, is_numbering, is_total};
pub(super) use file::{EXTENSIONS, Header, TableFile};
pub(super) use heading::Columns;
pub(super) use row::{InputCell, InputRow};
