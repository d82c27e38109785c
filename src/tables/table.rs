//! A table of named columns and typed cells, and how it is written as CSV that a spreadsheet can
//! open safely.

use std::borrow::Cow;
use std::fmt;
use std::io::Write;
use std::sync::Arc;

use dashu_int::IBig;

use crate::error::Error;
use crate::stats::significant;

/// Smaller numbers are written with an exponent. pandas reads only a number's first 17 digits,
/// leading zeros included, and would lose some of the 12 significant ones.
const SMALLEST_WITHOUT_EXPONENT: f64 = 1e-5;

#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) enum Cell {
    /// The column does not apply to this row.
    #[default]
    Empty,
    Text(String),
    Whole(u64),
    Number(f64),
    /// An amount that is already written out, so that none of its digits is rounded away.
    Decimal(String),
    Flag(bool),
    /// A numerator or denominator, which may be too long for the number types of the program that
    /// reads it.
    Digits(IBig),
}

impl Cell {
    /// Rounds `number` to the 12 significant digits that machine-readable output has.
    pub(crate) fn rounded(number: f64) -> f64 {
        // Adding zero takes the sign off a negative zero.
        significant(number, 12) + 0.0
    }
}

/// Formats the cell for machine-readable output.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) | Self::Decimal(text) => text.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Number(number) => match Self::rounded(*number) {
                tiny if tiny != 0.0 && tiny.abs() < SMALLEST_WITHOUT_EXPONENT => {
                    write!(f, "{tiny:e}")
                }
                number => number.fmt(f),
            },
            Self::Flag(flag) => flag.fmt(f),
            Self::Digits(digits) => digits.fmt(f),
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text) }
    }
}

impl From<u64> for Cell {
    fn from(whole: u64) -> Self {
        Self::Whole(whole)
    }
}

impl From<usize> for Cell {
    fn from(whole: usize) -> Self {
        Self::Whole(whole as u64)
    }
}

impl From<u8> for Cell {
    fn from(whole: u8) -> Self {
        Self::Whole(whole.into())
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Cell {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

pub(crate) type ColumnName = Cow<'static, str>;

/// Cells by column name, in the order they were added.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Row {
    /// Cells that come before the row's own, and that many rows share.
    lead: Option<Arc<Row>>,
    cells: Vec<(ColumnName, Cell)>,
}

impl Row {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// Allocates for exactly `cells` cells, which saves memory in a table of very many rows.
    pub(crate) fn with_capacity(cells: usize) -> Self {
        Self { lead: None, cells: Vec::with_capacity(cells) }
    }

    /// Sets a cell. A column that the row already has keeps its place.
    pub(crate) fn with(mut self, column: impl Into<ColumnName>, cell: impl Into<Cell>) -> Self {
        let column = column.into();
        match self.cells.iter_mut().find(|(name, _)| *name == column) {
            Some((_, old)) => *old = cell.into(),
            None => self.cells.push((column, cell.into())),
        }
        self
    }

    /// This row's cells, followed by those of `other`.
    pub(crate) fn join(self, other: Row) -> Self {
        other.cells.into_iter().fold(self, |row, (column, cell)| row.with(column, cell))
    }

    /// This row, after the cells of `lead`. Where both have a column, this row's cell counts.
    pub(crate) fn led_by(self, lead: &Arc<Row>) -> Self {
        Self { lead: Some(Arc::clone(lead)), ..self }
    }

    fn cells(&self) -> impl DoubleEndedIterator<Item = &(ColumnName, Cell)> {
        self.lead.iter().flat_map(|lead| &lead.cells).chain(&self.cells)
    }

    pub(crate) fn get(&self, column: &str) -> &Cell {
        static EMPTY: Cell = Cell::Empty;
        self.cells().rfind(|(name, _)| name == column).map_or(&EMPTY, |(_, cell)| cell)
    }
}

/// One of a result's [`Tables`](crate::Tables), laid out and ready to write.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub(crate) columns: Vec<ColumnName>,
    pub(crate) rows: Vec<Row>,
}

impl Table {
    /// A table with every column that any of its rows has.
    pub(crate) fn new(rows: impl IntoIterator<Item = Row>) -> Self {
        let mut table = Self::headed(&[]);
        table.extend(rows);
        table
    }

    /// A table that has these `columns`, and no row yet.
    pub(crate) fn headed(columns: &[&'static str]) -> Self {
        Self { columns: columns.iter().map(|&name| name.into()).collect(), rows: Vec::new() }
    }

    /// A table with fixed `columns`, which it has even if there are no `rows`.
    pub(crate) fn with_columns<const N: usize>(
        columns: [&'static str; N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) -> Self {
        let mut table = Self::headed(&columns);
        for cells in rows {
            table.push(cells);
        }
        table
    }

    /// Adds a row that has one of `cells` for each column in turn.
    pub(crate) fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut row = Row::with_capacity(self.columns.len());
        row.cells.extend(self.columns.iter().cloned().zip(cells));
        self.rows.push(row);
    }

    pub(crate) fn extend(&mut self, rows: impl IntoIterator<Item = Row>) {
        for row in rows {
            for (column, _) in row.cells() {
                if !self.columns.contains(column) {
                    self.columns.push(column.clone());
                }
            }
            self.rows.push(row);
        }
    }

    /// Adds a last column, with a cell for each row.
    pub(crate) fn add_column(&mut self, name: &'static str, cells: impl Iterator<Item = Cell>) {
        let rows = std::mem::take(&mut self.rows);
        self.extend(rows.into_iter().zip(cells).map(|(row, cell)| row.with(name, cell)));
    }

    /// This table, with `column` moved to the end if it has one of that name.
    pub(crate) fn ending_with(mut self, column: &str) -> Self {
        self.columns.sort_by_key(|name| name == column);
        self
    }

    /// A row's cells in the order of the table's columns.
    pub(crate) fn cells<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a Cell> {
        self.columns.iter().map(|column| row.get(column))
    }

    /// Writes the table as CSV, with a header.
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn write_csv(&self, writer: impl Write) -> Result<(), Error> {
        self.write_records(writer)
            .map_err(|cause| Error::file("write", "the table".as_ref(), cause))
    }

    fn write_records(&self, writer: impl Write) -> csv::Result<()> {
        // The writer quotes any cell that contains the comment character. Setting that to a
        // semicolon keeps such cells whole in spreadsheets that split at semicolons.
        let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(writer);
        writer.write_record(self.columns.iter().map(|name| name.as_bytes()))?;
        for row in &self.rows {
            writer.write_record(self.cells(row).map(field))?;
        }
        Ok(writer.flush()?)
    }
}

/// A cell as a CSV field, guarded against formula injection.
///
/// Spreadsheets evaluate text that starts like a formula, unless an apostrophe comes first. In much
/// of Europe they split cells at semicolons, and ignore quotes that open in the middle of such a
/// cell. So the text after each semicolon is guarded too.
fn field(cell: &Cell) -> String {
    let Cell::Text(text) = cell else { return cell.to_string() };
    let as_text = |part: &str| {
        let first = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        format!("{}{part}", if first.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
    };
    text.split(';').map(as_text).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(row: Row) -> String {
        let mut bytes = Vec::new();
        Table::new([row]).write_csv(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn text_cannot_be_a_formula_and_numbers_stay_numbers() {
        let row = Row::new()
            .with("a", "=1+1")
            .with("b", -1.0 / 3.0)
            .with("c", -0.0)
            .with("d", 2.5e-40)
            .with("e", "x,y");
        assert_eq!(
            written(row.with("f", Cell::Empty)),
            "a,b,c,d,e,f\n'=1+1,-0.333333333333,0,2.5e-40,\"x,y\",\n"
        );
    }

    #[test]
    fn no_formula_follows_a_semicolon() {
        let row =
            Row::new().with("a", 1u8).with("b", "Ann;=1+1; -2").with("c", "always; raise pair");
        assert_eq!(written(row), "a,b,c\n1,\"Ann;'=1+1;' -2\",\"always; raise pair\"\n");
    }

    #[test]
    fn a_rate_gets_an_exponent_before_its_zeros_crowd_out_its_digits() {
        let written = [1e-4 / 3.0, 1e-5, 0.999_999_999_999_9e-5, -1e-5 / 3.0].map(Cell::Number);
        assert_eq!(
            written.each_ref().map(field),
            ["0.0000333333333333", "0.00001", "0.00001", "-3.33333333333e-6"]
        );
    }
}
