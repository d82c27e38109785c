//! Opens each record file, tells from its contents which kind of record it is, and hands it to the
//! reader for that kind.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::chat::{self, ChatClues};
use super::message::Pattern;
use super::rows::{looks_like_hand, looks_like_roll};
use super::stream::RecordStream;
use super::{list, list_check, log_line, sheet};
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::input::table::{Header, InputRow, TableFile};
use crate::input::text::is_office_file;
use crate::scenario::GameRules;
use crate::study::audit::{Records, Skip, Source, SourceKind};

/// How many lines are examined to judge whether a text is a table.
const LINES_SAMPLED: usize = 100;

/// How many rows must look like rolls before a sheet with no header is taken to hold rolls.
const MIN_HEADERLESS_ROLLS: usize = 6;

impl Records {
    /// Reads a sheet of hands, a list or tally of rolls, or a chat log, plain or `.gz`. A workbook
    /// stands for all its visible sheets, and a folder for the files directly in it.
    ///
    /// A round or a time-stamped roll that was read before counts once.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read, is past a size limit, or is not a valid record of this game.
    /// Also fails if a file shares rolls with an earlier one, and it cannot be told which they are.
    pub fn read(&mut self, path: impl AsRef<Path>) -> std::result::Result<(), Error> {
        record_files([path])?.iter().try_for_each(|file| self.read_file(file, None, None))
    }

    /// Works like [`Records::read`], but a chat log may also have roll messages that match
    /// `pattern`. That is a regular expression with the groups `player`, `face` and, if the die is
    /// not the game's, `sides`.
    ///
    /// # Errors
    ///
    /// Fails as [`Records::read`] does, or if `pattern` is not valid or lacks a group.
    pub fn read_with_pattern(
        &mut self,
        path: impl AsRef<Path>,
        pattern: &str,
    ) -> std::result::Result<(), Error> {
        let pattern = Pattern::parse(pattern)?;
        record_files([path])?.iter().try_for_each(|file| self.read_file(file, Some(&pattern), None))
    }

    /// Reads one file. A `runner` is told of the progress through a long log, and can stop it.
    pub(crate) fn read_file(
        &mut self,
        path: &Path,
        pattern: Option<&Pattern>,
        runner: Option<&Runner>,
    ) -> Result<()> {
        self.read_stream(RecordStream::open(path)?, pattern, runner)
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn read_bytes(&mut self, bytes: &[u8], pattern: Option<&Pattern>) -> Result<()> {
        self.read_stream(RecordStream::unpacking("file".into(), bytes)?.0, pattern, None)
    }

    /// Reads a chat log line by line, or a file of tables whole.
    fn read_stream(
        &mut self,
        stream: RecordStream,
        pattern: Option<&Pattern>,
        runner: Option<&Runner>,
    ) -> Result<()> {
        let start = stream.start().replace('\0', "\u{fffd}");
        let clues = ChatClues::find(&start, pattern);
        if !is_office_file(&stream.head) && !holds_table(&start, clues) {
            let source = chat::read(stream, clues, pattern, self, runner)?;
            return self.add_source(source);
        }
        let (name, bytes) = stream.whole()?;
        let tabs = TableFile::all(name, &bytes)?;
        let mut sources = Vec::new();
        for tab in &tabs {
            let is_record = tabs.len() == 1 || holds_record(tab, self.rules.die());
            sources.push(if is_record { self.read_table(tab)? } else { other_sheet(tab) });
        }
        if sources.iter().all(|source| source.kind == SourceKind::Other) {
            // The sheet that is most like a record gives the best error.
            self.read_table(tabs.iter().find(|tab| layout(tab).is_some()).unwrap_or(&tabs[0]))?;
        }
        sources.into_iter().try_for_each(|source| self.add_source(source))
    }

    /// Reads one table as the kind of record that its header shows it to be.
    fn read_table(&mut self, file: &TableFile) -> Result<Source> {
        let (title, game) = (&file.origin, self.rules.book().title);
        match (layout(file), &self.rules.0) {
            (Some(RecordLayout::Sheet), GameRules::Hand(rules)) => {
                sheet::read(file, rules, &mut self.roster)
            }
            (Some(RecordLayout::Sheet), GameRules::Craps(_)) => refuse!(
                "{title}: this is a ledger or a sheet of hands, and {game} has none; its audit \
                 takes rolls: {}",
                list::COLUMNS.advice
            ),
            (Some(RecordLayout::List), _) => list::read(file, self),
            (Some(RecordLayout::Headerless(first)), _) => list::read_headerless(file, &first, self),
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

/// Lists the files that `paths` stand for, each once. A folder stands for the files directly in it,
/// in order of name, except the hidden ones that systems and spreadsheets leave there.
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
        let listed = fs::read_dir(path).and_then(|all| all.map(|it| Ok(it?.path())).collect());
        let mut inside: Vec<PathBuf> = listed.map_err(|cause| Error::file("read", path, cause))?;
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

/// The kinds of record that are tables.
enum RecordLayout<'a> {
    /// A sheet of hands.
    Sheet,
    /// A list or a tally of rolls, with a header.
    List,
    /// A list with no header and one face on each line. This holds its first row.
    Headerless(Header<'a>),
}

/// Tells which kind of record a table is. A header with a column missing still counts, so that the
/// error can name that column.
fn layout(file: &TableFile) -> Option<RecordLayout<'_>> {
    let [of_sheet, of_list] =
        [&sheet::COLUMNS, &list::COLUMNS].map(|it| file.best_matching_columns(it));
    if of_sheet.len() > of_list.len().max(2) {
        Some(RecordLayout::Sheet)
    } else if of_list.len() > 1 || of_list == ["face"] {
        Some(RecordLayout::List)
    } else {
        list::first_face(file).map(RecordLayout::Headerless)
    }
}

/// Whether a text file is a table. Anything else is read as chat, which may hold nearly anything.
///
/// Only the `start` of the file is examined, since a log may be too long to hold in memory. A
/// table's layout is found again once all of it has been read.
fn holds_table(start: &str, clues: ChatClues) -> bool {
    let is_table = |file: TableFile| match layout(&file) {
        // A single word such as `face`, or a single number, may have been said in chat.
        Some(RecordLayout::List | RecordLayout::Headerless(_)) if clues.has_rolls => {
            file.best_matching_columns(&list::COLUMNS).len() > 1
        }
        Some(_) => true,
        None if clues.has_rolls || clues.is_mostly_messages => false,
        None => {
            let lines = start.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
            // Time stamps are removed first, since a comma in a date separates no cells.
            let lines: Vec<_> =
                lines.take(LINES_SAMPLED).map(|line| log_line::parse(line).words).collect();
            has_columns(&lines) || has_bare_numbers(&lines)
        }
    };
    !clues.is_log && TableFile::text(String::new(), start.as_bytes()).is_ok_and(is_table)
}

/// Whether `lines` are mostly rows of numbers, each of which may follow a name and a colon.
fn has_bare_numbers(lines: &[&str]) -> bool {
    let is_digit_or_separator =
        |c: char| c.is_ascii_digit() || c.is_whitespace() || ",;|-./[]".contains(c);
    let (mut numbers, mut other_lines) = (0, 0);
    for line in lines {
        let row = line.rsplit(':').next().unwrap_or_default();
        match row.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count() {
            many @ 2.. if row.chars().all(is_digit_or_separator) => numbers += many,
            _ => other_lines += 1,
        }
    }
    numbers > 3 * other_lines
}

/// Whether some delimiter splits most `lines` into the same number of cells, in a way that
/// prose is unlikely to.
fn has_columns(lines: &[&str]) -> bool {
    let is_number = |cell: &str| cell.trim().trim_matches('"').parse::<f64>().is_ok();
    [',', ';', '\t', '|', ' '].into_iter().any(|delimiter| {
        let cells = |line: &&'_ str| -> Vec<bool> {
            line.split(delimiter)
                .filter(|it| delimiter != ' ' || !it.is_empty())
                .map(is_number)
                .collect()
        };
        let rows: Vec<_> = lines.iter().map(cells).collect();
        let Some(width) = rows.get(rows.len() / 2).map(Vec::len).filter(|&it| it > 1) else {
            return false;
        };
        let alike: Vec<_> = rows.iter().filter(|row| row.len() == width).collect();
        let is_all_numbers = alike.iter().all(|row| !row.contains(&false));
        let has_header = alike.len() > 1 && !alike[0].contains(&true);
        let has_numbers = alike.iter().any(|row| row.contains(&true));
        // Sentences have spaces and some commas too, so an equal count of cells is not enough.
        let is_table_like = match delimiter {
            ' ' => {
                is_all_numbers || (has_header && alike[1..].iter().all(|row| row.contains(&true)))
            }
            _ => has_numbers || (alike.len() > 1 && !lines.iter().any(|line| line.contains(", "))),
        };
        4 * alike.len() >= 3 * rows.len() && is_table_like
    })
}

/// Whether `tab`, one of a workbook's several sheets, is meant to be a record. The test is stricter
/// than for a lone table, since a summary may share a few columns with a record, and a cover sheet
/// may have a single number on it.
fn holds_record(tab: &TableFile, sides: u8) -> bool {
    let rows = tab.sheet_rows();
    let is_like = |like: fn(&InputRow) -> bool| rows.iter().filter(|row| like(row)).count();
    match layout(tab) {
        Some(RecordLayout::Sheet) => tab.has(&sheet::COLUMNS) || is_like(looks_like_hand) > 0,
        Some(RecordLayout::List) => {
            tab.table(&list::COLUMNS).map_or(tab.has(&list::COLUMNS), |table| {
                table.alias("face").is_none() || list_check::holds_faces(&table)
            })
        }
        Some(RecordLayout::Headerless(_)) => {
            let numbers = lone_numbers(rows);
            let faces =
                numbers.iter().filter(|number| (1..=sides.into()).contains(*number)).count();
            let is_enough = faces >= MIN_HEADERLESS_ROLLS.min(rows.len());
            is_enough && 10 * faces >= 9 * numbers.len() && !is_drop_down_list(rows)
        }
        None => false,
    }
}

/// Returns the number in each row that holds nothing else.
fn lone_numbers(rows: &[InputRow]) -> Vec<u64> {
    rows.iter().flat_map(|row| row.written().parse()).collect()
}

/// Whether a sheet mostly lists rising numbers, as the choices of a drop-down list do.
fn is_drop_down_list(rows: &[InputRow]) -> bool {
    let numbers = lone_numbers(rows);
    2 * numbers.len() > rows.len() && numbers.is_sorted_by(|a, b| a < b)
}

/// Describes a sheet that is not a record. Any hands or rolls on it are reported as not read.
fn other_sheet(tab: &TableFile) -> Source {
    let (mut source, rows) = (Source::new(tab.origin.clone(), SourceKind::Other), tab.sheet_rows());
    let rolls = rows.iter().filter(|row| looks_like_roll(row)).count();
    let has_rolls =
        rolls >= MIN_HEADERLESS_ROLLS && 2 * rolls > rows.len() && !is_drop_down_list(rows);
    for row in rows.iter().filter(|row| looks_like_hand(row) || (has_rolls && looks_like_roll(row)))
    {
        source.skip(Skip::NotRead, row.line, &row.written());
    }
    source
}
