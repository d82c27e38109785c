//! Tables whose header names their columns.

use super::amounts::without_currency;
use super::{Cell, Contents, Header, Row, TableFile};
use crate::error::{Error, Result, nearest, quoted, refuse};
use crate::game::key_name;

/// What a spreadsheet shows for a formula that failed. Each looks like a comment.
const FORMULA_ERRORS: [&str; 7] =
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];

/// So many rows show what a column holds.
const ROWS_SAMPLED: usize = 200;

/// The columns of one kind of file, as [`key_name`] spells them. Any others are ignored.
pub(in crate::input) struct Columns {
    pub required: &'static [&'static str],
    pub optional: &'static [&'static str],
    /// Other names, each with the column that it stands for if no column has the proper name.
    pub aliases: &'static [(&'static str, &'static str)],
    /// Those of the required whose cells may be empty.
    pub sparse: &'static [&'static str],
    /// Whether a lost row or cell would go unnoticed. If so, a Markdown table goes on after a
    /// break, and a number that spills past the header is refused.
    pub is_record: bool,
    /// Said when a column is missing, such as "a chart's header names low, high and action".
    pub advice: &'static str,
}

/// A table that has all the required columns.
pub(in crate::input) struct Table<'a> {
    header: Header<'a>,
    columns: &'a Columns,
    /// Each named column that is there, and where.
    found: Vec<(&'static str, usize)>,
}

/// A row whose cells go by their columns' names.
pub(in crate::input) struct Record<'a> {
    row: &'a Row,
    found: &'a [(&'static str, usize)],
}

impl TableFile {
    /// The columns of the header that has most of them, whether or not it has all that it needs.
    pub(in crate::input) fn most_named(&self, columns: &Columns) -> Vec<&'static str> {
        let tables = self.headers().map(|header| Table::new(header, columns));
        let bare = tables.filter(|it| !it.header.is_spaced() || it.strangers().next().is_none());
        let names = bare.map(|table| table.found.into_iter().map(|(name, _)| name).collect());
        names.max_by_key(Vec::len).unwrap_or_default()
    }

    /// Whether some header has all the required `columns`.
    pub(in crate::input) fn has(&self, columns: &Columns) -> bool {
        let mut tables = self.headers().map(|header| Table::new(header, columns));
        tables.any(|table| table.missing(columns.required).is_empty())
    }

    /// The first table whose header has the required columns.
    pub(in crate::input) fn table<'a>(&'a self, columns: &'a Columns) -> Result<Table<'a>> {
        // The header that comes closest, to point at if none will do.
        let mut closest: Option<Table> = None;
        for header in self.headers() {
            let mut table = Table::new(header, columns);
            // A title could name the columns between spaces, so only a bare header may be split so.
            let strangers = if table.header.is_spaced() { table.strangers().count() } else { 0 };
            if table.missing(columns.required).is_empty() && strangers == 0 {
                table.choose_between_aliases();
                return table.check().map_err(|error| error.at(table.place())).map(|()| table);
            }
            let is_closer = table.found.len() > closest.as_ref().map_or(0, |it| it.found.len());
            if is_closer && strangers <= table.missing(columns.required).len() {
                closest = Some(table);
            }
        }
        let Some(table) = closest else {
            let (place, missing) = (self.origin.place(1), columns.required[0]);
            let scope = match self.contents {
                Contents::Sheet(_) => " on any visible sheet",
                Contents::Text(_) => "",
            };
            refuse!("{place}: no `{missing}` column{scope}; {}", columns.advice)
        };
        let missing = table.missing(columns.required)[0];
        let hint = (table.slip_for(missing))
            .map_or(String::new(), |slip| format!(" (is {} meant to be it?)", quoted(slip)));
        refuse!("{}: no `{missing}` column{hint}; {}", table.place(), columns.advice)
    }
}

impl<'a> Table<'a> {
    fn new(header: Header<'a>, columns: &'a Columns) -> Self {
        let names = || columns.required.iter().chain(columns.optional).copied();
        let proper = |text: &str| {
            let written = key_name(text);
            names().find(|&name| name == written)
        };
        let named = |cell: Cell| Some((proper(cell.text)?, cell.column));
        let mut found: Vec<_> = header.row.cells().filter_map(named).collect();
        let aliased = |cell: Cell| {
            let written = key_name(without_currency(cell.text));
            let alias = columns.aliases.iter().find(|(alias, _)| *alias == written);
            let name = alias.map(|&(_, name)| name).or_else(|| proper(&written))?;
            found.iter().all(|(taken, _)| *taken != name).then_some((name, cell.column))
        };
        found.extend(header.row.cells().filter_map(aliased).collect::<Vec<_>>());
        found.sort_by_key(|&(_, column)| column);
        Self { header, columns, found }
    }

    /// Of two columns that go by other names for one thing, such as `Roll` and `Result`, one may
    /// only number the rows, or hold words. Then the other is the one.
    fn choose_between_aliases(&mut self) {
        let holds_figures = |column| self.numbers(column).is_some_and(|it| !is_numbering(&it));
        let loses = |&(name, column): &(&str, usize)| {
            let mut rivals = self.found.iter().filter(|it| it.0 == name && it.1 != column);
            self.alias(name).is_some()
                && rivals.any(|&(_, rival)| holds_figures(rival))
                && !holds_figures(column)
        };
        // A header may have thousands of columns, and a choice among more than a few is no choice.
        if self.found.len() <= self.columns.aliases.len() + self.columns.required.len() {
            self.found = self.found.iter().copied().filter(|it| !loses(it)).collect();
        }
    }

    /// The header of a column, if that is not its proper name.
    pub(in crate::input) fn alias(&self, name: &str) -> Option<Cell<'_>> {
        let &(_, column) = self.found.iter().find(|(found, _)| *found == name)?;
        Some(self.header.row.cell(column)).filter(|cell| key_name(cell.text) != name)
    }

    /// What the first rows have in a column, less the empty cells.
    pub(in crate::input) fn sample(&self, column: usize) -> Vec<String> {
        let rows = self.header.rows().map_while(Result::ok).take(ROWS_SAMPLED);
        rows.map(|row| row.cell(column).text.to_owned()).filter(|text| !text.is_empty()).collect()
    }

    /// The first values of a column, if nearly all that it holds there are numbers.
    pub(in crate::input) fn numbers(&self, column: usize) -> Option<Vec<f64>> {
        let cells = self.sample(column);
        let numbers: Vec<_> =
            cells.iter().flat_map(|text| text.replace(',', ".").parse()).collect();
        (4 * numbers.len() > 3 * cells.len()).then_some(numbers)
    }

    /// Leaves this column unread after all.
    pub(in crate::input) fn ignore(&mut self, name: &str) {
        self.found.retain(|(found, _)| *found != name);
    }

    /// Says which columns such a table has.
    pub(in crate::input) fn advice(&self) -> &'static str {
        self.columns.advice
    }

    /// How many of the named columns it has.
    pub(in crate::input) fn width(&self) -> usize {
        self.found.len()
    }

    /// Where the header stands.
    pub(in crate::input) fn line(&self) -> usize {
        self.header.row.line
    }

    pub(in crate::input) fn place(&self) -> String {
        self.header.origin.place(self.header.row.line)
    }

    pub(in crate::input) fn has(&self, name: &str) -> bool {
        self.count(name) > 0
    }

    fn count(&self, name: &str) -> usize {
        self.found.iter().filter(|(found, _)| *found == name).count()
    }

    fn missing(&self, names: &[&'static str]) -> Vec<&'static str> {
        names.iter().copied().filter(|name| self.count(name) == 0).collect()
    }

    fn is_named(&self, column: usize) -> bool {
        self.found.binary_search_by_key(&column, |&(_, column)| column).is_ok()
    }

    /// The header's cells that name none of the columns.
    pub(in crate::input) fn strangers(&self) -> impl Iterator<Item = Cell<'_>> {
        self.header.row.cells().filter(|cell| !self.is_named(cell.column))
    }

    fn slip_for(&self, name: &str) -> Option<&str> {
        let names = [self.columns.required, self.columns.optional].concat();
        self.strangers()
            .map(|cell| cell.text)
            .find(|stranger| nearest(stranger, &names) == Some(name))
    }

    fn check(&self) -> Result<()> {
        if let Some((name, _)) = self.found.iter().find(|(name, _)| self.count(name) > 1) {
            match self.alias(name) {
                Some(_) => refuse!("two columns could be `{name}`; give the right one that name"),
                None => refuse!("two columns are called `{name}`"),
            }
        }
        // Were it ignored, the column's default would stand in silence.
        for name in self.missing(self.columns.optional) {
            if let Some(slip) = self.slip_for(name) {
                refuse!(
                    "unknown column {}; did you mean `{name}`? If not, call it something else",
                    quoted(slip)
                );
            }
        }
        Ok(())
    }

    /// What `read` makes of each record, with its line. Errors are given their place. Comments,
    /// repeats of the header and rows with nothing in the named columns are passed over.
    pub(in crate::input) fn read<T>(
        &self,
        read: impl Fn(&Record) -> Result<T>,
    ) -> impl Iterator<Item = Result<(usize, T)>> {
        let without_comment = |(row, value): (Row, Option<T>)| Some((row.line, value?));
        self.read_all(read).filter_map(move |row| row.map(without_comment).transpose())
    }

    /// The same with each whole row, and with `None` for a comment.
    pub(in crate::input) fn read_all<T>(
        &self,
        read: impl Fn(&Record) -> Result<T>,
    ) -> impl Iterator<Item = Result<(Row, Option<T>)>> {
        let read_row = move |row: Row| {
            let record = Record { row: &row, found: &self.found };
            let at_line = |error: Error| error.at(self.header.origin.place(row.line));
            let mut cells = self.found.iter().map(|&(_, column)| row.cell(column));
            if cells.clone().all(|cell| cell.text.is_empty()) {
                // It may only seem empty, if the cells that it needs are formulas.
                let mut required = self.columns.required.iter();
                return required
                    .try_for_each(|name| record.read(name, |_| Ok(())))
                    .map_err(at_line)
                    .err()
                    .map(Err);
            }
            if cells.all(|cell| self.is_heading(cell)) {
                return None;
            }
            // A column of notes may start so on any row. Only a record must tell those from its own.
            let has_notes = !self.is_named(0);
            let may_be_comment = row.cell(0).text.starts_with('#')
                && ((has_notes && !self.columns.is_record) || self.is_comment(&record));
            let value = match may_be_comment {
                true => Ok(has_notes.then(|| read(&record).ok()).flatten()),
                false => self.check_width(&row).and_then(|()| read(&record)).map(Some),
            };
            Some(value.map_err(at_line).map(|value| (row, value)))
        };
        (self.header.rows_on(self.columns.is_record))
            .filter_map(move |row| row.map_or_else(|error| Some(Err(error)), &read_row))
    }

    /// Whether a cell repeats the header above it.
    fn is_heading(&self, cell: Cell) -> bool {
        key_name(cell.text) == key_name(self.header.row.cell(cell.column).text)
    }

    fn check_width(&self, row: &Row) -> Result<()> {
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

    /// A row that starts with `#` is one, unless that is `#N/A` or `#12` with a full row beside it.
    fn is_comment(&self, record: &Record) -> bool {
        let is_error = |text: &str| FORMULA_ERRORS.iter().any(|it| it.eq_ignore_ascii_case(text));
        let first = record.row.cell(0).text;
        let filled =
            self.columns.required.iter().filter(|name| !self.columns.sparse.contains(name));
        let mut required = filled.map(|name| record.cell(name));
        let is_full =
            required.all(|cell| cell.column == 0 || !(cell.text.is_empty() || is_error(cell.text)));
        !(is_full && (is_error(first) || first[1..].starts_with(|c: char| c.is_ascii_digit())))
    }
}

impl<'a> Record<'a> {
    /// Empty if the column was left out.
    pub(in crate::input) fn cell(&self, name: &str) -> Cell<'a> {
        let found = self.found.iter().find(|(found, _)| *found == name);
        found.map_or_else(Cell::default, |&(_, column)| self.row.cell(column))
    }

    pub(in crate::input) fn is_given(&self, name: &str) -> bool {
        let cell = self.cell(name);
        !cell.text.is_empty() || cell.is_bare_formula()
    }

    /// Reads one cell, naming its column in any error.
    pub(in crate::input) fn read<T>(
        &self,
        name: &str,
        read: impl Fn(Cell<'a>) -> Result<T>,
    ) -> Result<T> {
        let cell = self.cell(name);
        cell.check_calculated().and_then(|()| read(cell)).map_err(|error| error.at(name))
    }
}

/// Whether a column numbers its rows or its rounds: it goes up by at most one, or starts again.
pub(in crate::input) fn is_numbering(values: &[f64]) -> bool {
    let steps_on = |pair: &[f64]| [0.0, 1.0].contains(&(pair[1] - pair[0])) || pair[1] == 1.0;
    values.windows(2).all(steps_on) && values.windows(2).any(|pair| pair[1] > pair[0])
}
