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

use super::table::{Header, TableFile};
use super::text::{guess_encoding, is_office_file};
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::scenario::GameRules;
use crate::study::audit::{Records, Source};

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
        let source = if holds_table(&stream.head) {
            let (name, bytes) = stream.whole()?;
            self.read_table(&TableFile::new(name, &bytes)?)?
        } else {
            chat::read(stream, pattern, self, runner)?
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

/// Anything else is taken for chat, in which nearly anything may stand.
fn holds_table(head: &[u8]) -> bool {
    let text = guess_encoding(head).decode(head).0.replace('\0', "");
    let is_table =
        || TableFile::new(String::new(), text.as_bytes()).is_ok_and(|it| layout(&it).is_some());
    is_office_file(head) || (!chat::is_log(&text) && is_table())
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
