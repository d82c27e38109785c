//! CSV that a spreadsheet can open safely.

use std::io::Write;

use super::{Cell, Table};
use crate::error::Error;

impl Table {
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
    use crate::tables::Row;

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
