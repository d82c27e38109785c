//! A row of cells, whatever kind of file it came from.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::error::{Result, quoted, refuse};
use crate::game::number::is_grouped_in_threes;

/// Only filled cells are kept, so a row costs no more for being wide.
#[derive(Debug, Clone, Default)]
pub(in crate::input) struct Row {
    /// As an editor or a spreadsheet numbers it.
    pub line: usize,
    /// The cells' texts, end to end.
    text: String,
    slots: Vec<Slot>,
}

#[derive(Debug, Clone, Copy)]
struct Slot {
    column: u32,
    end: u32,
    kind: Kind,
    /// Whether it is only the rest of some words that were merged across several columns.
    is_overhang: bool,
}

/// The value of a merged range, and the columns that it fills.
pub(super) struct Merged {
    pub columns: RangeInclusive<u32>,
    pub text: String,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Text,
    /// From a file whose commas part its cells, which shows that its decimal mark is the point.
    BetweenCommas,
    /// What a workbook holds as a date or a time.
    Date,
    /// A formula that was saved without its value, as scripts do. It has no text.
    BareFormula,
}

/// A cell, which may be empty.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::input) struct Cell<'a> {
    /// Trimmed and unquoted, in its own letter case. A date is spelt as `2026-11-09 20:02:00`.
    pub text: &'a str,
    /// From 0.
    pub column: usize,
    kind: Kind,
}

impl Row {
    pub(super) fn new(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    /// Cells are added from left to right.
    pub(super) fn push(&mut self, column: usize, text: &str, kind: Kind) {
        let is_padding =
            |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{200b}' | '\u{feff}');
        let text = text.trim_matches(is_padding);
        if !text.is_empty() || kind == Kind::BareFormula {
            self.text.push_str(text);
            let (column, end) = (column as u32, self.text.len() as u32);
            self.slots.push(Slot { column, end, kind, is_overhang: false });
        }
    }

    /// What a range of `columns` that starts in this row is filled with, unless it is empty.
    pub(super) fn merged_over(&self, columns: RangeInclusive<u32>) -> Option<Merged> {
        let Cell { text, kind, .. } = self.cell_or_overhang(*columns.start() as usize);
        (!text.is_empty() || kind == Kind::BareFormula).then(|| Merged {
            columns,
            text: text.into(),
            kind,
        })
    }

    /// The same row, with each of the `ranges` that cross it filled in.
    pub(super) fn filled(&self, ranges: &[&Merged]) -> Self {
        let own = (0..self.slots.len()).map(|at| self.in_slot(at));
        let mut cells: BTreeMap<_, _> =
            own.map(|cell| (cell.column, (cell.text, cell.kind, false))).collect();
        for Merged { columns, text, kind } in ranges {
            let is_words = text.parse::<f64>().is_err();
            let cell = |column| (&**text, *kind, is_words && column > *columns.start());
            cells.extend(columns.clone().map(|column| (column as usize, cell(column))));
        }
        let mut row = Self::new(self.line);
        for (column, (text, kind, is_overhang)) in cells {
            row.push(column, text, kind);
            row.slots.last_mut().expect("no cell here is empty").is_overhang = is_overhang;
        }
        row
    }

    pub(super) fn is_blank(&self) -> bool {
        self.slots.is_empty()
    }

    /// The columns up to the last that is filled.
    pub(super) fn width(&self) -> usize {
        self.slots.last().map_or(0, |last| last.column as usize + 1)
    }

    /// The filled cells, from left to right. Words that are merged across columns, such as a title
    /// or `Total`, stand in the first of them alone.
    pub(in crate::input) fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        let own = (0..self.slots.len()).filter(|&at| !self.slots[at].is_overhang);
        own.map(|at| self.in_slot(at)).filter(|cell| !cell.text.is_empty())
    }

    /// The texts of the filled cells, as a message shows the row.
    pub(in crate::input) fn written(&self) -> String {
        self.cells().map(|cell| cell.text).collect::<Vec<_>>().join(", ")
    }

    pub(in crate::input) fn cell(&self, column: usize) -> Cell<'_> {
        self.find(column, |slot| !slot.is_overhang)
    }

    /// For a grid, in which a word that is merged across columns holds for each.
    pub(in crate::input) fn cell_or_overhang(&self, column: usize) -> Cell<'_> {
        self.find(column, |_| true)
    }

    /// Refuses a row with a formula that was never calculated.
    pub(in crate::input) fn check_calculated(&self) -> Result<()> {
        (0..self.slots.len()).try_for_each(|at| self.in_slot(at).check_calculated())
    }

    fn find(&self, column: usize, counts: impl Fn(&Slot) -> bool) -> Cell<'_> {
        let found = self.slots.binary_search_by_key(&column, |slot| slot.column as usize).ok();
        let found = found.filter(|&at| counts(&self.slots[at]));
        found.map_or(Cell { column, ..Cell::default() }, |at| self.in_slot(at))
    }

    fn in_slot(&self, at: usize) -> Cell<'_> {
        let Slot { column, end, kind, .. } = self.slots[at];
        let start = at.checked_sub(1).map_or(0, |before| self.slots[before].end);
        Cell { text: &self.text[start as usize..end as usize], column: column as usize, kind }
    }
}

impl Cell<'_> {
    pub(super) fn is_bare_formula(self) -> bool {
        self.kind == Kind::BareFormula
    }

    pub(in crate::input) fn check_calculated(self) -> Result<()> {
        if self.is_bare_formula() {
            refuse!(
                "the formula has no stored value, as it was never calculated; open the workbook in \
                 a spreadsheet, recalculate it, and save it again"
            );
        }
        Ok(())
    }

    /// The same cell, as if it held this `text`.
    pub(in crate::input) fn with_text(self, text: &str) -> Cell<'_> {
        Cell { text, column: self.column, kind: self.kind }
    }

    /// Refuses a date, which is what a spreadsheet makes of `11-9` or `1/2`.
    pub(in crate::input) fn check_not_date(self) -> Result<()> {
        if self.kind == Kind::Date {
            refuse!(
                "the workbook holds this cell as a date or time, {}; format it as text and type it again",
                quoted(self.text)
            );
        }
        Ok(())
    }

    /// Reads a number with `parse`, which knows only the decimal point. A comma is a decimal comma
    /// if that gives the only value that `parse` takes, as it does in `0,5`.
    pub(in crate::input) fn number<T: PartialEq>(
        self,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<T> {
        self.check_not_date()?;
        if self.text.is_empty() {
            refuse!("the cell is empty");
        }
        // Thousands may be grouped by spaces, as in `3 000`.
        let is_spaced_out = is_grouped_in_threes(&self.text.replace(char::is_whitespace, ","));
        if is_spaced_out && self.text.contains(char::is_whitespace) {
            return parse(&self.text.replace(char::is_whitespace, ""));
        }
        if !self.text.contains(',') {
            return parse(self.text);
        }
        let swap = |c| match c {
            ',' => '.',
            '.' => ',',
            _ => c,
        };
        let with_point: String = self.text.chars().map(swap).collect();
        match (parse(self.text), parse(&with_point)) {
            (Ok(one), Ok(other)) if one != other && self.kind != Kind::BetweenCommas => refuse!(
                "{} is ambiguous: write {} or {}",
                quoted(self.text),
                self.text.replace(',', ""),
                with_point.trim_end_matches('0').trim_end_matches('.')
            ),
            (Err(_), Ok(value)) => Ok(value),
            (as_written, _) => as_written,
        }
    }
}
