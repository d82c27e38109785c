//! Rows and cells, which are the same whatever kind of file they came from, and the reading of a
//! number from a cell.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::error::{Result, quoted, refuse};
use crate::game::number::parse_any_locale;

/// What people write for "the same as above". `Ditto` with a capital may be someone's name.
const DITTO_MARKS: [&str; 17] = [
    "\"",
    "''",
    "“",
    "”",
    "„",
    "″",
    "’’",
    "〃",
    "-\"-",
    "-//-",
    "^",
    "↑",
    "ditto",
    "do.",
    "idem",
    "same",
    "same as above",
];

/// A row of a table. Only filled cells are stored, so a wide, sparse row takes little memory.
#[derive(Debug, Clone, Default)]
pub(in crate::input) struct InputRow {
    /// The row's number, as an editor or a spreadsheet shows it.
    pub line: usize,
    /// The cells' texts, end to end.
    text: String,
    slots: Vec<Slot>,
}

/// A filled cell of a row. Its text runs from the previous slot's `end` to its own.
#[derive(Debug, Clone, Copy)]
struct Slot {
    column: u32,
    end: u32,
    kind: CellKind,
    /// Whether the cell only continues words that were merged across several columns.
    is_continuation: bool,
}

/// The value of a merged range, and the columns that it fills.
pub(super) struct MergedRange {
    pub columns: RangeInclusive<u32>,
    pub text: String,
    pub kind: CellKind,
}

/// What is known about a cell apart from its text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum CellKind {
    #[default]
    Text,
    /// Text from a comma-separated file. Such a file's decimal mark is taken to be the point.
    CsvText,
    /// A cell that a workbook holds as a date or a time.
    Date,
    /// A formula that was saved without its value, as scripts save them. It has no text.
    UncalculatedFormula,
}

/// A cell, which may be empty.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::input) struct InputCell<'a> {
    /// The text, trimmed and unquoted, in its own letter case. A date is spelt as
    /// `2026-11-09 20:02:00`.
    pub text: &'a str,
    /// The column, counted from 0.
    pub column: usize,
    kind: CellKind,
}

impl InputRow {
    pub(super) fn new(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    /// Adds a cell, unless it is empty. Cells must be added from left to right.
    pub(super) fn push(&mut self, column: usize, text: &str, kind: CellKind) {
        let is_padding =
            |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{200b}' | '\u{feff}');
        let is_ditto = DITTO_MARKS.contains(&text.trim());
        let text = if is_ditto { text.trim() } else { text.trim_matches(is_padding) };
        if !text.is_empty() || kind == CellKind::UncalculatedFormula {
            self.text.push_str(text);
            let (column, end) = (column as u32, self.text.len() as u32);
            self.slots.push(Slot { column, end, kind, is_continuation: false });
        }
    }

    /// Returns the value that fills a merged range, which starts in this row and covers `columns`.
    /// Returns `None` if the range is empty.
    pub(super) fn merged_over(&self, columns: RangeInclusive<u32>) -> Option<MergedRange> {
        let InputCell { text, kind, .. } = self.cell_with_merged(*columns.start() as usize);
        (!text.is_empty() || kind == CellKind::UncalculatedFormula).then(|| MergedRange {
            columns,
            text: text.into(),
            kind,
        })
    }

    /// Returns a copy of this row in which each of the merged `ranges` fills its columns.
    pub(super) fn filled(&self, ranges: &[&MergedRange]) -> Self {
        let own = (0..self.slots.len()).map(|at| self.in_slot(at));
        let mut cells: BTreeMap<_, _> =
            own.map(|cell| (cell.column, (cell.text, cell.kind, false))).collect();
        for MergedRange { columns, text, kind } in ranges {
            let is_words = text.parse::<f64>().is_err();
            let cell = |column| (&**text, *kind, is_words && column > *columns.start());
            cells.extend(columns.clone().map(|column| (column as usize, cell(column))));
        }
        let mut row = Self::new(self.line);
        for (column, (text, kind, is_continuation)) in cells {
            row.push(column, text, kind);
            row.slots.last_mut().expect("no cell here is empty").is_continuation = is_continuation;
        }
        row
    }

    /// Returns this row with each ditto mark replaced by its column's cell in the row `above`.
    pub(super) fn with_dittos_from(self, above: &Self) -> Self {
        if !self.cells().any(InputCell::is_ditto) {
            return self;
        }
        let mut row = Self::new(self.line);
        for own in (0..self.slots.len()).map(|at| self.in_slot(at)) {
            let cell = if own.is_ditto() { above.cell(own.column) } else { own };
            row.push(own.column, cell.text, cell.kind);
        }
        row
    }

    pub(super) fn is_blank(&self) -> bool {
        self.slots.is_empty()
    }

    /// Returns the number of columns up to and including the last filled one.
    pub(super) fn width(&self) -> usize {
        self.slots.last().map_or(0, |last| last.column as usize + 1)
    }

    /// Yields the filled cells, from left to right. Words that are merged across columns, such as a
    /// title or `Total`, appear only in the first of those columns.
    pub(in crate::input) fn cells(&self) -> impl Iterator<Item = InputCell<'_>> {
        let own = (0..self.slots.len()).filter(|&at| !self.slots[at].is_continuation);
        own.map(|at| self.in_slot(at)).filter(|cell| !cell.text.is_empty())
    }

    /// Joins the texts of the filled cells, to show the row in a message.
    pub(in crate::input) fn written(&self) -> String {
        self.cells().map(|cell| cell.text).collect::<Vec<_>>().join(", ")
    }

    pub(in crate::input) fn cell(&self, column: usize) -> InputCell<'_> {
        self.find(column, |slot| !slot.is_continuation)
    }

    /// Works like [`Self::cell`], but words that are merged across columns appear in each of them,
    /// as a chart's grid needs.
    pub(in crate::input) fn cell_with_merged(&self, column: usize) -> InputCell<'_> {
        self.find(column, |_| true)
    }

    /// Refuses a row with a formula that was never calculated.
    pub(in crate::input) fn check_calculated(&self) -> Result<()> {
        (0..self.slots.len()).try_for_each(|at| self.in_slot(at).check_calculated())
    }

    fn find(&self, column: usize, counts: impl Fn(&Slot) -> bool) -> InputCell<'_> {
        let found = self.slots.binary_search_by_key(&column, |slot| slot.column as usize).ok();
        let found = found.filter(|&at| counts(&self.slots[at]));
        found.map_or(InputCell { column, ..InputCell::default() }, |at| self.in_slot(at))
    }

    fn in_slot(&self, at: usize) -> InputCell<'_> {
        let Slot { column, end, kind, .. } = self.slots[at];
        let start = at.checked_sub(1).map_or(0, |before| self.slots[before].end);
        InputCell { text: &self.text[start as usize..end as usize], column: column as usize, kind }
    }
}

impl InputCell<'_> {
    pub(super) fn is_uncalculated(self) -> bool {
        self.kind == CellKind::UncalculatedFormula
    }

    /// Whether the cell is empty or holds only dashes.
    pub(in crate::input) fn is_blank(self) -> bool {
        self.text.chars().all(|c| "-–—".contains(c))
    }

    fn is_ditto(self) -> bool {
        DITTO_MARKS.contains(&self.text)
    }

    /// Whether the cell holds what a spreadsheet shows for a formula that failed. Most of those
    /// look like `#REF!` or `#NAME?` in every language.
    pub(super) fn is_formula_error(self) -> bool {
        let Some(code) = self.text.strip_prefix('#') else {
            return self.text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
        };
        let is_code = code.ends_with(['!', '?']) && !code.contains(' ');
        let others = ["N/A", "NV", "N/D", "N/B", "Н/Д"];
        is_code || others.contains(&code.to_uppercase().as_str())
    }

    /// Refuses a cell that only stands in for a value.
    pub(super) fn check_value(self) -> Result<()> {
        if self.is_formula_error() {
            refuse!(
                "{} is a spreadsheet's error; mend the formula in this cell",
                quoted(self.text)
            );
        }
        if self.is_ditto() {
            refuse!("{} is a ditto mark, but no row stands above it", quoted(self.text));
        }
        self.check_calculated()
    }

    pub(in crate::input) fn check_calculated(self) -> Result<()> {
        if self.is_uncalculated() {
            refuse!(
                "the formula has no stored value, as it was never calculated; open the workbook in \
                 a spreadsheet, recalculate it, and save it again"
            );
        }
        Ok(())
    }

    /// Returns a cell of the same column and kind that holds `text`.
    pub(in crate::input) fn with_text(self, text: &str) -> InputCell<'_> {
        InputCell { text, column: self.column, kind: self.kind }
    }

    /// Refuses a date, which is what a spreadsheet makes of `11-9` or `1/2`.
    pub(in crate::input) fn check_not_date(self) -> Result<()> {
        if self.kind == CellKind::Date {
            refuse!(
                "the workbook holds this cell as a date or time, {}; format it as text and type it again",
                quoted(self.text)
            );
        }
        Ok(())
    }

    /// Reads the cell as a number with `parse`, allowing for a decimal comma and for spaces between
    /// thousands. See [`parse_any_locale`].
    pub(in crate::input) fn number<T: PartialEq>(
        self,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<T> {
        self.check_not_date()?;
        if self.text.is_empty() {
            refuse!("the cell is empty");
        }
        parse_any_locale(self.text, self.kind == CellKind::CsvText, parse)
    }
}
