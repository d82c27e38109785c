//! Finds a table by the names of its columns, and reads each row's cells by those names.

use std::collections::BTreeSet;

use super::amount::AmountReader;
use super::file::{Header, TableFile};
use super::heading::{Columns, KnownColumn};
use super::row::{InputCell, InputRow};
use crate::error::{Error, Result, nearest, quoted, refuse};
use crate::game::key_name;
use crate::game::number::parse_integer_any_locale;

/// How many rows are examined to judge what a column holds.
const ROWS_SAMPLED: usize = 200;

/// A table whose header has been matched against some [`Columns`].
pub(in crate::input) struct InputTable<'a> {
    header: Header<'a>,
    columns: &'a Columns,
    /// The known columns that the header has, from left to right.
    found: Vec<KnownColumn>,
}

/// A row whose cells are looked up by the names of their columns.
pub(in crate::input) struct NamedRow<'a> {
    row: &'a InputRow,
    found: &'a [KnownColumn],
}

impl TableFile {
    /// Opens a text file, or the first visible sheet of a workbook that has the required `columns`
    /// or that `is_grid` accepts. If no sheet does, takes the one with the most of `columns`, since
    /// its error will be the most useful.
    pub(in crate::input) fn find(
        name: String,
        bytes: &[u8],
        columns: &Columns,
        is_grid: fn(&Self) -> bool,
    ) -> Result<Self> {
        let is_wanted = |sheet: &Self| sheet.has(columns) || is_grid(sheet);
        let sheets = Self::read_until(name, bytes, is_wanted)?;
        let fit = |sheet: &Self| (is_wanted(sheet), sheet.best_matching_columns(columns).len());
        Ok(sheets.into_iter().rev().max_by_key(fit).expect("a file has a sheet"))
    }

    /// Yields a table for each row that may be a header.
    fn tables<'a>(&'a self, columns: &'a Columns) -> impl Iterator<Item = InputTable<'a>> {
        self.headers().map(move |header| InputTable {
            found: columns.find_in(&header.row),
            header,
            columns,
        })
    }

    /// Returns the known columns of the header that has the most of them, even if it lacks a
    /// required one.
    pub(in crate::input) fn best_matching_columns(&self, columns: &Columns) -> Vec<&'static str> {
        let bare = self.tables(columns).filter(|table| table.stray_words() == 0);
        let names = bare.map(|table| columns.names().filter(|name| table.has(name)).collect());
        names.max_by_key(Vec::len).unwrap_or_default()
    }

    /// Whether some header has all the required `columns`.
    pub(in crate::input) fn has(&self, columns: &Columns) -> bool {
        self.tables(columns).any(|table| table.missing(columns.required).is_empty())
    }

    /// Returns the first table whose header has all the required `columns`.
    pub(in crate::input) fn table<'a>(&'a self, columns: &'a Columns) -> Result<InputTable<'a>> {
        // If no header has them all, the error points at the one that comes closest.
        let mut closest: Option<InputTable> = None;
        for mut table in self.tables(columns) {
            let missing = table.missing(columns.required).len();
            if table.stray_words() > missing {
                continue;
            }
            if missing == 0 {
                table.choose_between_aliases();
                table.find_second_parts();
                table.check().map_err(|error| error.at(table.place()))?;
                return Ok(table);
            }
            if table.width() > closest.as_ref().map_or(0, InputTable::width) {
                closest = Some(table);
            }
        }
        let Some(table) = closest else {
            let (place, missing) = (self.origin.place(1), columns.required[0]);
            let scope = if self.origin.is_workbook { " on any visible sheet" } else { "" };
            refuse!("{place}: no `{missing}` column{scope}; {}", columns.advice)
        };
        let missing = table.missing(columns.required)[0];
        let hint = (table.misspelling_of(missing))
            .map_or(String::new(), |typo| format!(" (is {} meant to be it?)", quoted(typo)));
        refuse!("{}: no `{missing}` column{hint}; {}", table.place(), columns.advice)
    }
}

impl InputTable<'_> {
    /// Counts the words that name no column, in a header that is split at spaces. A title could
    /// mention every column by name, so such a line counts as a header only if it has none.
    fn stray_words(&self) -> usize {
        if self.header.is_space_separated() { self.unknown_headings().count() } else { 0 }
    }

    /// Chooses between columns that are aliases of the same name, such as `Roll` and `Result`. If
    /// one holds figures, any that only numbers the rows or holds words is dropped.
    fn choose_between_aliases(&mut self) {
        let holds_figures = |column| self.numbers(column).is_some_and(|it| !is_numbering(&it));
        let is_dropped = |&KnownColumn { name, column, part }: &KnownColumn| {
            let mut rivals = self.found.iter().filter(|it| it.name == name && it.column != column);
            part.is_none()
                && self.alias(name).is_some()
                && rivals.any(|rival| holds_figures(rival.column))
                && !holds_figures(column)
        };
        // A header may have thousands of columns. Comparing that many would be slow, and `check`
        // refuses the duplicates anyway.
        if self.found.len() <= self.columns.aliases.len() + self.columns.required.len() {
            self.found = self.found.iter().copied().filter(|it| !is_dropped(it)).collect();
        }
    }

    /// Joins a column such as `Dealer hole` to one that is called just `Dealer`, if that holds one
    /// die and not both.
    fn find_second_parts(&mut self) {
        for &name in self.columns.in_parts {
            let second = self
                .unknown_headings()
                .filter_map(|heading| self.columns.meant_by(heading.text, heading.column))
                .find(|known| known.name == name && known.part == Some(1));
            let (Some(first), Some(second)) = (self.heading(name), second) else { continue };
            let (first, is_one_die) = (first.column, |it: &String| it.parse::<u8>().is_ok());
            if self.sample(first).iter().all(is_one_die) {
                self.read_as_parts(name, [first, second.column]);
            }
        }
    }

    /// Reads `columns` from now on as the parts of the column `name`.
    pub(in crate::input) fn read_as_parts(&mut self, name: &'static str, columns: [usize; 2]) {
        self.ignore(name);
        let parts = (0..).zip(columns);
        self.found.extend(parts.map(|(at, column)| KnownColumn { name, column, part: Some(at) }));
        self.found.sort_by_key(|known| known.column);
    }

    fn heading(&self, name: &str) -> Option<InputCell<'_>> {
        let known = self.found.iter().find(|known| known.name == name)?;
        Some(self.header.row.cell(known.column))
    }

    /// Returns the heading of the column `name`, if that heading is not its proper name.
    pub(in crate::input) fn alias(&self, name: &str) -> Option<InputCell<'_>> {
        self.heading(name).filter(|cell| key_name(cell.text) != name)
    }

    /// Returns a reader for the amounts in the columns `names`. Refuses headings in two currencies.
    pub(in crate::input) fn amounts(&self, names: &[&str]) -> Result<AmountReader> {
        let amounts = AmountReader::default();
        for heading in names.iter().filter_map(|name| self.heading(name)) {
            amounts.note_heading(heading.text).map_err(|error| error.at(self.place()))?;
        }
        Ok(amounts)
    }

    /// Returns the cells of `column` in the first [`ROWS_SAMPLED`] rows, without the empty ones.
    pub(in crate::input) fn sample(&self, column: usize) -> Vec<String> {
        let rows = self.header.rows().map_while(Result::ok).take(ROWS_SAMPLED);
        rows.map(|row| row.cell(column).text.to_owned()).filter(|text| !text.is_empty()).collect()
    }

    /// Returns the numbers in the sample of `column`, if over three quarters of its cells are
    /// numbers.
    pub(in crate::input) fn numbers(&self, column: usize) -> Option<Vec<f64>> {
        let cells = self.sample(column);
        let numbers: Vec<_> =
            cells.iter().flat_map(|text| text.replace(',', ".").parse()).collect();
        (4 * numbers.len() > 3 * cells.len()).then_some(numbers)
    }

    /// Treats the column `name` as an unknown one from now on.
    pub(in crate::input) fn ignore(&mut self, name: &str) {
        self.found.retain(|known| known.name != name);
    }

    /// Ignores the column `name` if its heading is an alias, and most of its cells are not what it
    /// `takes`. So a `Betting style` of `bold` or `timid` is someone's own column.
    pub(in crate::input) fn ignore_alias_unless(&mut self, name: &str, takes: fn(&str) -> bool) {
        let Some(heading) = self.alias(name) else { return };
        let cells = self.sample(heading.column);
        if 2 * cells.iter().filter(|text| takes(text)).count() < cells.len() {
            self.ignore(name);
        }
    }

    /// Names each column that is not read, as messages name it. One that has no heading counts if
    /// any of the first rows fills it.
    pub(in crate::input) fn unread_columns(&self) -> Vec<String> {
        let mut unheaded = BTreeSet::new();
        let rows = self.header.rows().map_while(Result::ok).take(ROWS_SAMPLED);
        for row in rows.filter(|row| !row.cell(0).text.starts_with('#')) {
            let columns = row.cells().map(|cell| cell.column);
            unheaded.extend(columns.filter(|&it| self.header.row.cell(it).text.is_empty()));
        }
        let unheaded = unheaded.iter().map(|column| format!("column {} (no heading)", column + 1));
        self.unknown_headings().map(|heading| quoted(heading.text)).chain(unheaded).collect()
    }

    /// Returns how many known columns the table has.
    pub(in crate::input) fn width(&self) -> usize {
        self.found.len()
    }

    /// Returns the line of the header.
    pub(in crate::input) fn line(&self) -> usize {
        self.header.row.line
    }

    pub(in crate::input) fn place(&self) -> String {
        self.header.origin.place(self.header.row.line)
    }

    pub(in crate::input) fn has(&self, name: &str) -> bool {
        self.found.iter().any(|known| known.name == name)
    }

    fn missing(&self, names: &[&'static str]) -> Vec<&'static str> {
        names.iter().copied().filter(|name| !self.has(name)).collect()
    }

    fn is_named(&self, column: usize) -> bool {
        self.found.binary_search_by_key(&column, |known| known.column).is_ok()
    }

    /// Returns the header's cells that name no known column.
    pub(in crate::input) fn unknown_headings(&self) -> impl Iterator<Item = InputCell<'_>> {
        self.header.row.cells().filter(|cell| !self.is_named(cell.column))
    }

    /// Returns an unknown heading that is probably a misspelling of `name`.
    fn misspelling_of(&self, name: &str) -> Option<&str> {
        let names = [self.columns.required, self.columns.optional].concat();
        self.unknown_headings()
            .map(|cell| cell.text)
            .find(|heading| nearest(heading, &names) == Some(name))
    }

    /// Refuses a header with a repeated column, or with a misspelt optional one.
    fn check(&self) -> Result<()> {
        let is_repeated = |one: &&KnownColumn| {
            let mut rivals =
                self.found.iter().filter(|it| it.name == one.name && it.column != one.column);
            rivals.any(|rival| one.part.is_none() || one.part == rival.part)
        };
        if let Some(KnownColumn { name, .. }) = self.found.iter().find(is_repeated) {
            refuse!(
                "two columns are called `{name}`, or mean it; give only the right one that name"
            );
        }
        // If a misspelt column were ignored, its default would be used without a word.
        for name in self.missing(self.columns.optional) {
            if let Some(typo) = self.misspelling_of(name) {
                refuse!(
                    "unknown column {}; did you mean `{name}`? If not, call it something else",
                    quoted(typo)
                );
            }
        }
        Ok(())
    }

    /// Calls `read` on each row, and yields the row's line with the result. Errors are given their
    /// file and line. Comments, repeats of the header, and rows with nothing in the known columns
    /// are skipped.
    pub(in crate::input) fn read<T>(
        &self,
        read: impl Fn(&NamedRow) -> Result<T>,
    ) -> impl Iterator<Item = Result<(usize, T)>> {
        let without_comment = |(row, value): (InputRow, Option<T>)| Some((row.line, value?));
        self.read_all(read).filter_map(move |row| row.map(without_comment).transpose())
    }

    /// Works like [`Self::read`], but yields each whole row, and yields comments too, with `None`.
    pub(in crate::input) fn read_all<T>(
        &self,
        read: impl Fn(&NamedRow) -> Result<T>,
    ) -> impl Iterator<Item = Result<(InputRow, Option<T>)>> {
        let read_row = move |row: InputRow| {
            let record = NamedRow { row: &row, found: &self.found };
            let at_line = |error: Error| error.at(self.header.origin.place(row.line));
            let mut cells = self.found.iter().map(|known| row.cell(known.column));
            if cells.clone().all(|cell| cell.text.is_empty()) {
                // The row may only seem empty, because its required cells are uncalculated
                // formulas.
                let mut required = self.columns.required.iter();
                let error = required.find_map(|name| record.read(name, |_| Ok(())).err())?;
                return Some(Err(at_line(error)));
            }
            if cells.all(|cell| self.is_heading(cell)) {
                return None;
            }
            // If the first column is an unknown one, it may hold notes that start with `#` beside
            // real data. Such a row is read if it can be, and is otherwise a comment. A record of
            // play must not lose a faulty row that way, so there it must also look like a comment.
            let has_notes = !self.is_named(0);
            let may_be_comment = row.cell(0).text.starts_with('#')
                && ((has_notes && !self.columns.is_record) || self.is_comment(&record));
            let value = if !may_be_comment {
                self.check_width(&row).and_then(|()| read(&record)).map(Some)
            } else if has_notes {
                Ok(read(&record).ok())
            } else {
                Ok(None)
            };
            Some(value.map_err(at_line).map(|value| (row, value)))
        };
        (self.header.body_rows(self.columns.is_record))
            .filter_map(move |row| row.map_or_else(|error| Some(Err(error)), &read_row))
    }

    /// Whether `cell` repeats the heading of its column.
    fn is_heading(&self, cell: InputCell) -> bool {
        key_name(cell.text) == key_name(self.header.row.cell(cell.column).text)
    }

    /// In a record of play, refuses a number just past the last column. An unquoted comma in a cell
    /// such as `3,4` puts one there.
    fn check_width(&self, row: &InputRow) -> Result<()> {
        let width = self.header.row.width();
        let spilt = row.cell(width).text;
        if self.columns.is_record && spilt.parse::<u64>().is_ok() && self.is_named(width - 1) {
            refuse!(
                "{} stands past the last column; a cell with a comma in it needs quotes",
                quoted(spilt)
            );
        }
        Ok(())
    }

    /// Whether a row that starts with `#` is a comment. It is not if it starts with a formula error
    /// such as `#N/A` or a number such as `#12`, and the other required cells are filled.
    fn is_comment(&self, record: &NamedRow) -> bool {
        let first = record.row.cell(0);
        let filled =
            self.columns.required.iter().filter(|name| !self.columns.sparse.contains(name));
        let mut required = filled.map(|name| record.cell(name));
        let is_full = required
            .all(|cell| cell.column == 0 || !(cell.text.is_empty() || cell.is_formula_error()));
        let is_number = first.text[1..].starts_with(|c: char| c.is_ascii_digit());
        !(is_full && (first.is_formula_error() || is_number))
    }
}

impl<'a> NamedRow<'a> {
    /// Returns the cell in the column `name`. It is empty if the table has no such column.
    pub(in crate::input) fn cell(&self, name: &str) -> InputCell<'a> {
        let found = self.found.iter().find(|known| known.name == name);
        found.map_or_else(InputCell::default, |known| self.row.cell(known.column))
    }

    /// Whether the cell in the column `name` holds anything, even an uncalculated formula.
    pub(in crate::input) fn is_given(&self, name: &str) -> bool {
        let cell = self.cell(name);
        !cell.text.is_empty() || cell.is_uncalculated()
    }

    /// Calls `read` on the cell in the column `name`, and names that column in any error. A column
    /// that is in parts is read as one cell.
    pub(in crate::input) fn read<T>(
        &self,
        name: &str,
        read: impl Fn(InputCell) -> Result<T>,
    ) -> Result<T> {
        let cell = self.cell(name);
        let value = if self.found.iter().any(|known| known.part.is_some() && known.name == name) {
            self.joined(name).and_then(|text| read(cell.with_text(&text)))
        } else {
            cell.check_value().and_then(|()| read(cell))
        };
        value.map_err(|error| error.at(name))
    }

    /// Joins the parts of the column `name` with spaces. Only the last ones may be blank.
    fn joined(&self, name: &str) -> Result<String> {
        let mut parts: Vec<_> = self.found.iter().filter(|known| known.name == name).collect();
        parts.sort_by_key(|known| known.part);
        let mut texts = Vec::new();
        for (at, cell) in parts.iter().map(|known| self.row.cell(known.column)).enumerate() {
            cell.check_value()?;
            cell.check_not_date()?;
            if cell.is_blank() {
                continue;
            }
            if texts.len() < at {
                refuse!("{} is given, but a cell that comes before it is empty", quoted(cell.text));
            }
            let number = parse_integer_any_locale(cell.text);
            texts.push(number.map_or(cell.text.into(), |number| number.to_string()));
        }
        Ok(texts.join(" "))
    }
}

/// Whether `values` only number rows or rounds: each repeats the one before, adds 1 to it or starts
/// again from 1, and at least one rises.
pub(in crate::input) fn is_numbering(values: &[f64]) -> bool {
    let steps_on = |pair: &[f64]| [0.0, 1.0].contains(&(pair[1] - pair[0])) || pair[1] == 1.0;
    values.windows(2).all(steps_on) && values.windows(2).any(|pair| pair[1] > pair[0])
}

/// Whether `text` is the label of a row of totals.
pub(in crate::input) fn is_total(text: &str) -> bool {
    let word = text.trim_end_matches(':');
    ["total", "totals", "sum"].iter().any(|it| word.eq_ignore_ascii_case(it))
}
