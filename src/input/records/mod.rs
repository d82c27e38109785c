//! Records of real play. What is in a file, and not its name, tells which kind it is.

mod cells;
mod chat;
mod list;
mod log_line;
mod message;
mod sheet;
mod stream;
#[cfg(test)]
mod tests;

use std::path::Path;

pub(crate) use message::{EXAMPLE_PATTERN, FORMS, Pattern};
use stream::Stream;

use super::table::{Header, Record, Table, TableFile};
use super::text::{guess_encoding, is_office_file};
use crate::engine::Runner;
use crate::error::{Error, Result, quoted, refuse};
use crate::scenario::GameRules;
use crate::study::audit::{Records, Skip, Source};

enum Layout<'a> {
    Sheet,
    List,
    /// One face a line, with no header, from this one on.
    Bare(Header<'a>),
}

impl Records {
    /// Reads a sheet of hands, a list or tally of rolls, or a chat log, plain or `.gz`.
    pub fn read(&mut self, path: impl AsRef<Path>) -> std::result::Result<(), Error> {
        self.read_file(path.as_ref(), None, None)
    }

    /// The same, where a chat log may also have roll messages that match a regular expression with
    /// the groups `player`, `face` and, if the die is not the game's, `sides`.
    pub fn read_with_pattern(
        &mut self,
        path: impl AsRef<Path>,
        pattern: &str,
    ) -> std::result::Result<(), Error> {
        self.read_file(path.as_ref(), Some(&Pattern::parse(pattern)?), None)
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
        let text = guess_encoding(&stream.head).decode(&stream.head).0.replace('\0', "");
        let look = chat::Look::at(&text, pattern);
        let source = if is_office_file(&stream.head) || holds_table(&text, look) {
            let (name, bytes) = stream.whole()?;
            let file = TableFile::new(name, &bytes)?;
            let mut source = self.read_table(&file)?;
            source.is_workbook = file.is_workbook();
            source
        } else {
            chat::read(stream, look, pattern, self, runner)?
        };
        self.add_file(source);
        Ok(())
    }

    fn read_table(&mut self, file: &TableFile) -> Result<Source> {
        match (layout(file), &self.rules.0) {
            (Some(Layout::Sheet), GameRules::Hand(rules)) => {
                sheet::read(file, rules, &mut self.roster)
            }
            (Some(Layout::Sheet), GameRules::Craps(_)) => refuse!(
                "{}: this is a sheet of hands, and {} has none; its audit takes rolls",
                file.origin.name,
                self.rules.book().title
            ),
            (Some(Layout::List), _) => list::read(file, self),
            (Some(Layout::Bare(first)), _) => list::read_bare(file, &first, self),
            (None, _) => refuse!(
                "{}: its first sheet, the only one read, holds no hands or rolls: {}; {}",
                file.origin.name,
                sheet::COLUMNS.advice,
                list::COLUMNS.advice
            ),
        }
    }
}

/// Judges by the `start` alone, since a log may be too long to hold; a table's layout is found again
/// once it is whole. Anything else is taken for chat, in which nearly anything may stand.
fn holds_table(start: &str, look: chat::Look) -> bool {
    let is_table = |file: TableFile| match layout(&file) {
        // A lone word or number may have been said in chat.
        Some(Layout::List | Layout::Bare(_)) if look.has_rolls => {
            file.most_named(&list::COLUMNS).len() > 1
        }
        layout => layout.is_some(),
    };
    !look.is_log && TableFile::new(String::new(), start.as_bytes()).is_ok_and(is_table)
}

/// A header with a column missing still shows what was meant, and so gets the right error.
fn layout(file: &TableFile) -> Option<Layout<'_>> {
    let [of_sheet, of_list] = [&sheet::COLUMNS, &list::COLUMNS].map(|it| file.most_named(it));
    if of_sheet.len() > of_list.len().max(2) {
        Some(Layout::Sheet)
    } else if of_list.len() > 1 || of_list == ["face"] {
        Some(Layout::List)
    } else {
        list::first_face(file).map(Layout::Bare)
    }
}

/// What `read` makes of each row of a table that is no total, with its line. The rest is noted in
/// the `source`.
fn entries<T>(
    table: &Table,
    source: &mut Source,
    read: impl Fn(&Record) -> Result<Option<T>>,
    mut take: impl FnMut(usize, T, &mut Source) -> Result<()>,
) -> Result<()> {
    source.ignored = table.strangers().map(quoted).collect();
    table.read_all(read).try_for_each(|row| match row? {
        (row, Some(Some(entry))) => take(row.line, entry, source),
        (row, _) => {
            let cells: Vec<_> = row.cells().map(|cell| cell.text).collect();
            source.skip(Skip::NoRecord, row.line, &cells.join(", "));
            Ok(())
        }
    })
}
