//! The one error type, and the wording shared by its messages.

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

    /// A name that is not among those `allowed`, with the nearest one that is.
    pub(crate) fn unknown(what: &str, given: &str, allowed: &[&str]) -> Self {
        let hint =
            nearest(given, allowed).map_or(".".into(), |name| format!("; did you mean `{name}`?"));
        Self::input(format!(
            "unknown {what} {}{hint} Allowed: {}",
            quoted(given),
            allowed.join(", ")
        ))
    }

    /// Says where the input came from: a flag, a key, or a file and line.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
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

/// Text without the control characters that would steer a terminal or break a line.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Input as a message may echo it.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown = printable(&text.chars().take(LONGEST).collect::<String>());
    let cut = if text.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("`{shown}{cut}`")
}

/// The allowed name most like `given`, if any is near enough to be a likely slip.
pub(crate) fn nearest<'a>(given: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let given: String = given.to_lowercase().chars().take(40).collect();
    let likeness = |name: &str| {
        strsim::jaro(&given, name).max(strsim::normalized_damerau_levenshtein(&given, name))
    };
    allowed
        .iter()
        .map(|name| (likeness(name), *name))
        .filter(|(likeness, _)| *likeness > 0.72)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name)
}
