//! The crate's error type, and helpers for its messages: naming a place in a file, making input
//! safe to print, and suggesting the name that was probably meant.

use std::fmt::{self, Display};
use std::path::Path;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// What went wrong, in words meant for the person who gave the input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument, or something in a file, is not valid.
    Input,
    /// A file could not be read or written.
    File,
    /// The run was stopped before it had anything to show.
    Interrupted,
}

impl Error {
    /// An error of kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: printable(&message.into()) }
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        let message = printable(&format!("cannot {action} {}: {cause}", path.display()));
        Self { kind: ErrorKind::File, message }
    }

    pub(crate) fn interrupted() -> Self {
        let message = "interrupted before any result was ready".into();
        Self { kind: ErrorKind::Interrupted, message }
    }

    /// The error for a name, `given`, that is not among those `allowed`. `what` is the kind of
    /// name, such as `table`. The message suggests a correction if there is a likely one.
    pub(crate) fn unknown(what: &str, given: &str, allowed: &[&str]) -> Self {
        let hint =
            nearest(given, allowed).map_or(".".into(), |name| format!("; did you mean `{name}`?"));
        Self::input(format!(
            "unknown {what} {}{hint} Allowed: {}",
            quoted(given),
            allowed.join(", ")
        ))
    }

    /// Prefixes the message with the `place` that the input came from: a flag, a key, or a file and
    /// line.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { message: format!("{}: {}", printable(&place.to_string()), self.message), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an input error, formatted like `format!`.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::error::Error::input(format!($($message)+)))
    };
}
pub(crate) use refuse;

/// A file, or a sheet of a workbook, as messages name it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Origin {
    pub name: String,
    /// The sheet's name, if the workbook has other sheets that it could be confused with.
    pub tab: Option<String>,
    pub is_workbook: bool,
}

impl Origin {
    pub(crate) fn file(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// What the file's own program calls a line.
    pub(crate) fn line_word(&self) -> &'static str {
        if self.is_workbook { "row" } else { "line" }
    }

    /// Names the file, any sheet, and `line`. Lines count from 1.
    pub(crate) fn place(&self, line: usize) -> String {
        format!("{self}, {} {line}", self.line_word())
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.tab {
            Some(tab) => write!(f, "{}, sheet {}", self.name, quoted(tab)),
            None => f.write_str(&self.name),
        }
    }
}

/// Whether `c` is a Unicode bidirectional control, which changes the order in which the text around
/// it is shown.
pub(crate) fn reorders_text(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces each character of `text` that could control a terminal, break a line or reorder text
/// with U+FFFD.
pub(crate) fn printable(text: &str) -> String {
    let breaks_line = |c| matches!(c, '\u{2028}' | '\u{2029}');
    text.replace(|c: char| c.is_control() || breaks_line(c) || reorders_text(c), "\u{fffd}")
}

/// A person's name as it looks on screen: printable, with single spaces, and without the invisible
/// direction marks that chat programs put around names.
pub(crate) fn plain_name(name: &str) -> String {
    printable(&name.replace(reorders_text, "").split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The last part of `path`, which can be shared without revealing where the file is kept.
pub(crate) fn without_folders(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// Quotes user input for a message: printable, in backticks, and shortened if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    let shown = printable(&text.chars().take(MAX_CHARS).collect::<String>());
    let cut = if text.chars().nth(MAX_CHARS).is_some() { "..." } else { "" };
    format!("`{shown}{cut}`")
}

/// The one name in `allowed` of which `given` is most likely a misspelling, if any stands out. A
/// wrong hint is worse than none, so a name that is merely similar does not count.
pub(crate) fn nearest<'a>(given: &str, allowed: &[&'a str]) -> Option<&'a str> {
    // What follows a colon, as in `sum:10`, is no part of the name.
    let bare = |name: &str| -> String {
        let name: String = name.trim().chars().take_while(|&c| c != ':').take(60).collect();
        name.to_lowercase().replace(['-', '_', ' '], "")
    };
    let given = bare(given);
    let mut near: Vec<_> =
        allowed.iter().filter_map(|&name| Some((name_typos(&given, &bare(name))?, name))).collect();
    near.sort_unstable();
    match near[..] {
        [(fewest, _), (next, _), ..] if fewest == next => None,
        _ => near.first().map(|&(_, name)| name),
    }
}

/// The number of typos between `given` and `name`, or `None` if there are too many. Dotted names
/// are compared part by part, or else a shared prefix such as `pays.` would make any two look
/// alike.
fn name_typos(given: &str, name: &str) -> Option<usize> {
    match (given.split_once('.'), name.split_once('.')) {
        (Some(given), Some(name)) => Some(typos(given.0, name.0)? + typos(given.1, name.1)?),
        (None, Some((kind, last))) => typos(given.strip_prefix(kind).unwrap_or(given), last),
        _ => typos(given, name),
    }
}

/// The edit distance from `given` to `word`, if it is small enough for the length of `given`. An
/// unfinished `word` matches too.
fn typos(given: &str, word: &str) -> Option<usize> {
    /// The distance given to an unfinished word, which ranks it after any accepted typo.
    const UNFINISHED: usize = 3;
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let starts_alike = given.chars().next() == word.chars().next();
    let allowed_typos = match given.chars().count() {
        0..3 => return (given == word).then_some(0),
        // Different digits mean a different thing: `3d6` is not a typo for `2d6`.
        _ if digits(given) != digits(word) => return None,
        3..5 => usize::from(starts_alike),
        5 => 1,
        _ => 1 + usize::from(starts_alike),
    };
    let typos = strsim::osa_distance(given, word);
    if typos <= allowed_typos { Some(typos) } else { word.starts_with(given).then_some(UNFINISHED) }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn only_a_likely_typo_gets_a_hint() {
        let names = "pays.pair pays.five-aces pays.five-of-a-kind pays.top-straight martingale \
            optimal sum:N commission min_ante max_ante 2d6 roll12 fold no";
        let names: Vec<_> = names.split(' ').collect();
        for (given, meant) in [
            ("pay.piar", "pays.pair"),
            ("five_aces", "pays.five-aces"),
            ("pays_pair", "pays.pair"),
            ("Martingail", "martingale"),
            ("summ:10", "sum:N"),
            ("comision", "commission"),
            ("comm", "commission"),
        ] {
            assert_eq!(nearest(given, &names), Some(meant), "{given}");
        }
        let others = "pays.quads pays.flush pays.five pays.four-aces pays.low-straight \
            anti-martingale unoptimal man_ante 3d6 roll20 hold on";
        others.split(' ').for_each(|given| assert_eq!(nearest(given, &names), None, "{given}"));
    }
}
