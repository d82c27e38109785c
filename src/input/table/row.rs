//! A row of cells, whatever kind of file it came from.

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
    /// Trimmed and unquoted, in its own letter case. A date is spelt as `2026-11-09`.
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
            self.slots.push(Slot { column: column as u32, end: self.text.len() as u32, kind });
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// The filled cells, from left to right.
    pub(in crate::input) fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        (0..self.slots.len()).map(|at| self.in_slot(at)).filter(|cell| !cell.text.is_empty())
    }

    pub(in crate::input) fn cell(&self, column: usize) -> Cell<'_> {
        let found = self.slots.binary_search_by_key(&column, |slot| slot.column as usize);
        found.map_or(Cell { column, ..Cell::default() }, |at| self.in_slot(at))
    }

    fn in_slot(&self, at: usize) -> Cell<'_> {
        let Slot { column, end, kind } = self.slots[at];
        let start = at.checked_sub(1).map_or(0, |before| self.slots[before].end);
        Cell { text: &self.text[start as usize..end as usize], column: column as usize, kind }
    }
}

impl Cell<'_> {
    pub(super) fn is_bare_formula(self) -> bool {
        self.kind == Kind::BareFormula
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
