//! Records of real play. What is in a file, and not its name, tells which kind it is.

mod cells;
mod chat;
mod layout;
mod list;
mod list_check;
mod log_line;
mod message;
#[cfg(test)]
mod overlap_tests;
mod pattern;
mod payments;
mod sheet;
mod stream;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use layout::{Layout, holds_table, layout, looks_like_hand, looks_like_roll};
pub(crate) use message::FORMS;
pub(crate) use pattern::{EXAMPLE_PATTERN, Pattern};
use stream::Stream;

use super::table::{Record, Row, Table, TableFile};
use super::text::is_office_file;
use crate::engine::Runner;
use crate::error::{Error, Result, quoted, refuse};
use crate::scenario::GameRules;
use crate::study::audit::{Kind, Records, Skip, Source};

/// So many rows like those of a list show that a sheet with no header holds rolls.
const MIN_STRAY_ROLLS: usize = 6;

impl Records {
    /// Reads a sheet of hands, a list or tally of rolls, or a chat log, plain or `.gz`. A workbook
    /// stands for all its visible sheets, and a folder for the files directly in it.
    ///
    /// A round or a time-stamped roll that was read before counts once. A file that shares rolls
    /// with an earlier one is refused if it cannot be told which they are.
    pub fn read(&mut self, path: impl AsRef<Path>) -> std::result::Result<(), Error> {
        record_files([path])?.iter().try_for_each(|file| self.read_file(file, None, None))
    }

    /// The same, where a chat log may also have roll messages that match a regular expression with
    /// the groups `player`, `face` and, if the die is not the game's, `sides`.
    pub fn read_with_pattern(
        &mut self,
        path: impl AsRef<Path>,
        pattern: &str,
    ) -> std::result::Result<(), Error> {
        let pattern = Pattern::parse(pattern)?;
        record_files([path])?.iter().try_for_each(|file| self.read_file(file, Some(&pattern), None))
    }

    /// A `runner` is told of a long log's progress, and can stop it.
    pub(crate) fn read_file(
        &mut self,
        path: &Path,
        pattern: Option<&Pattern>,
        runner: Option<&Runner>,
    ) -> Result<()> {
        self.read_stream(Stream::open(path)?, pattern, runner)
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn read_bytes(&mut self, bytes: &[u8], pattern: Option<&Pattern>) -> Result<()> {
        self.read_stream(Stream::unpacking("file".into(), bytes)?.0, pattern, None)
    }

    fn read_stream(
        &mut self,
        stream: Stream,
        pattern: Option<&Pattern>,
        runner: Option<&Runner>,
    ) -> Result<()> {
        let start = stream.start().replace('\0', "\u{fffd}");
        let look = chat::Look::at(&start, pattern);
        if !is_office_file(&stream.head) && !holds_table(&start, look) {
            let source = chat::read(stream, look, pattern, self, runner)?;
            return self.add_source(source);
        }
        let (name, bytes) = stream.whole()?;
        let tabs = TableFile::all(name, &bytes)?;
        let (mut sources, mut refusal) = (Vec::new(), None);
        for tab in &tabs {
            if tabs.len() == 1 || holds_record(tab, self.rules.die()) {
                sources.push(self.read_table(tab)?);
            } else {
                refusal = refusal.or(Some(tab).filter(|tab| layout(tab).is_some()));
                sources.push(other_sheet(tab));
            }
        }
        if sources.iter().all(|source| source.kind == Kind::Other) {
            self.read_table(refusal.unwrap_or(&tabs[0]))?;
        }
        sources.into_iter().try_for_each(|source| self.add_source(source))
    }

    fn read_table(&mut self, file: &TableFile) -> Result<Source> {
        let (title, game) = (file.origin.title(), self.rules.book().title);
        match (layout(file), &self.rules.0) {
            (Some(Layout::Sheet), GameRules::Hand(rules)) => {
                sheet::read(file, rules, &mut self.roster)
            }
            (Some(Layout::Sheet), GameRules::Craps(_)) => refuse!(
                "{title}: this is a ledger or a sheet of hands, and {game} has none; its audit \
                 takes rolls: {}",
                list::COLUMNS.advice
            ),
            (Some(Layout::List), _) => list::read(file, self),
            (Some(Layout::Bare(first)), _) => list::read_bare(file, &first, self),
            (None, rules) => {
                for row in file.sheet_rows() {
                    row.check_calculated().map_err(|it| it.at(file.origin.place(row.line)))?;
                }
                let of_hands = match rules {
                    GameRules::Hand(_) => format!("{}; ", sheet::COLUMNS.advice),
                    GameRules::Craps(_) => String::new(),
                };
                refuse!(
                    "{title}: this table has no header of a record that is known: {of_hands}{}. A \
                     tally needs the header `face,count`. If the dice stand side by side, {}",
                    list::COLUMNS.advice,
                    list_check::ONE_ROLL_A_ROW
                )
            }
        }
    }
}

/// The files that some `paths` stand for, each once. A folder stands for those directly in it, in
/// order of name, but for the hidden ones that systems and spreadsheets leave there.
pub(crate) fn record_files(
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let path = path.as_ref();
        if !path.is_dir() {
            files.push(path.into());
            continue;
        }
        let entries = fs::read_dir(path).and_then(|all| all.map(|it| Ok(it?.path())).collect());
        let mut inside: Vec<PathBuf> = entries.map_err(|cause| Error::file("read", path, cause))?;
        inside.retain(|file| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_hidden =
                name.starts_with(['.', '~']) || ["thumbs.db", "desktop.ini"].contains(&&*name);
            !is_hidden && !file.is_dir()
        });
        if inside.is_empty() {
            refuse!("{}: the folder has no file in it", path.display());
        }
        inside.sort();
        files.extend(inside);
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(fs::canonicalize(file).unwrap_or_else(|_| file.clone())));
    Ok(files)
}

/// Whether one of a workbook's several sheets is meant for a record. A summary may share a few
/// columns with one, and a cover sheet may have a lone number on it.
fn holds_record(tab: &TableFile, sides: u8) -> bool {
    let rows = tab.sheet_rows();
    let is_like = |like: fn(&Row) -> bool| rows.iter().filter(|row| like(row)).count();
    match layout(tab) {
        Some(Layout::Sheet) => tab.has(&sheet::COLUMNS) || is_like(looks_like_hand) > 0,
        Some(Layout::List) => tab.table(&list::COLUMNS).map_or(tab.has(&list::COLUMNS), |table| {
            table.alias("face").is_none() || list::holds_faces(&table)
        }),
        Some(Layout::Bare(_)) => {
            let numbers = lone_numbers(rows);
            let faces =
                numbers.iter().filter(|number| (1..=sides.into()).contains(*number)).count();
            let is_enough = faces >= MIN_STRAY_ROLLS.min(rows.len());
            is_enough && 10 * faces >= 9 * numbers.len() && !is_menu(rows)
        }
        None => false,
    }
}

fn lone_numbers(rows: &[Row]) -> Vec<u64> {
    rows.iter().flat_map(|row| row.written().parse()).collect()
}

/// Whether a sheet only lists numbers that rise, as one does for the choices of a drop-down.
fn is_menu(rows: &[Row]) -> bool {
    let numbers = lone_numbers(rows);
    2 * numbers.len() > rows.len() && numbers.is_sorted_by(|a, b| a < b)
}

/// A sheet that is no record. Any hands or rolls on it are counted as not read.
fn other_sheet(tab: &TableFile) -> Source {
    let (mut source, rows) = (source(tab, Kind::Other), tab.sheet_rows());
    let rolls = rows.iter().filter(|row| looks_like_roll(row)).count();
    let has_rolls = rolls >= MIN_STRAY_ROLLS && 2 * rolls > rows.len() && !is_menu(rows);
    for row in rows.iter().filter(|row| looks_like_hand(row) || (has_rolls && looks_like_roll(row)))
    {
        source.skip(Skip::NotRead, row.line, &row.written());
    }
    source
}

fn source(file: &TableFile, kind: Kind) -> Source {
    let mut source = Source::new(file.origin.name.clone(), kind);
    (source.tab, source.is_workbook) = (file.origin.tab.clone(), file.is_workbook());
    source
}

/// What `read` makes of each row of a table that is no total, with its line. The rest is noted in
/// the `source`, and so is any row above the header that looks like one of the table's.
fn entries<T>(
    file: &TableFile,
    table: &Table,
    source: &mut Source,
    read: impl Fn(&Record) -> Result<Option<T>>,
    mut take: impl FnMut(usize, T, &mut Source) -> Result<()>,
) -> Result<()> {
    source.ignored = table.strangers().map(|name| quoted(name.text)).collect();
    let is_sheet = source.kind == Kind::Sheet;
    let is_entry = |row: &Row| match is_sheet {
        true => looks_like_hand(row),
        false => looks_like_roll(row) && row.cells().count() >= table.width(),
    };
    let above = file.headers().map(|header| header.row).take_while(|row| row.line < table.line());
    let mut above: Vec<_> = above.filter(is_entry).collect();
    above.dedup_by_key(|row| row.line);
    above.iter().for_each(|row| source.skip(Skip::NotRead, row.line, &row.written()));
    table.read_all(read).try_for_each(|row| match row? {
        (row, Some(Some(entry))) => take(row.line, entry, source),
        (row, total) => {
            let why =
                if total.is_none() && is_entry(&row) { Skip::NotRead } else { Skip::NoRecord };
            source.skip(why, row.line, &row.written());
            Ok(())
        }
    })
}
