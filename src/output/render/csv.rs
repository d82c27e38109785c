//! CSV that a spreadsheet can open safely.

use super::spelt_out;
use crate::output::table::{Cell, Table};

pub(crate) fn table(table: &Table) -> Vec<u8> {
    // The writer quotes a cell that holds the comment mark, and so here one with a semicolon.
    let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
    let mut write =
        |record: Vec<String>| writer.write_record(record).expect("rows are as long as the header");
    write(table.columns.iter().map(ToString::to_string).collect());
    table.rows.iter().for_each(|row| write(table.cells(row).map(field).collect()));
    writer.into_inner().expect("writing to memory cannot fail")
}

/// Spreadsheets run text that starts like a formula, unless an apostrophe leads it. In much of
/// Europe they part cells at semicolons, where quotes that open in the middle of a line are no
/// guard. So what follows a semicolon is treated as a start too.
fn field(cell: &Cell) -> String {
    let Cell::Text(text) = cell else { return spelt_out(cell) };
    let as_text = |part: &str| {
        let first = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        format!("{}{part}", if first.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
    };
    text.split(';').map(as_text).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::table::Row;

    #[test]
    fn text_cannot_be_a_formula_and_numbers_stay_numbers() {
        let row = Row::new()
            .with("a", "=1+1")
            .with("b", -1.0 / 3.0)
            .with("c", -0.0)
            .with("d", 2.5e-40)
            .with("e", "x,y");
        let written = table(&Table::new("t", [row.with("f", Cell::Empty)]));
        assert_eq!(
            String::from_utf8(written).unwrap(),
            "a,b,c,d,e,f\n'=1+1,-0.333333333333,0,2.5e-40,\"x,y\",\n"
        );
    }

    #[test]
    fn no_formula_follows_a_semicolon() {
        let row =
            Row::new().with("a", 1u8).with("b", "Ann;=1+1; -2").with("c", "always; raise pair");
        assert_eq!(
            String::from_utf8(table(&Table::new("t", [row]))).unwrap(),
            "a,b,c\n1,\"Ann;'=1+1;' -2\",\"always; raise pair\"\n"
        );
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
