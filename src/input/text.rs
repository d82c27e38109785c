//! Text files, however an editor or a spreadsheet saved them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result, printable, refuse};

pub(super) const MAX_FILE_BYTES: usize = 16 << 20;

const OLD_OFFICE_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// A file's text, with every line ending in `\n`.
pub(super) struct TextFile {
    pub name: String,
    pub text: String,
}

impl TextFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let (name, bytes) = read_file(path)?;
        Self::new(name, &bytes)
    }

    pub(super) fn new(name: String, bytes: &[u8]) -> Result<Self> {
        Ok(Self { text: decode(bytes).map_err(|error| error.at(&name))?, name })
    }

    /// A line as an editor numbers it.
    pub(super) fn place(&self, line: usize) -> String {
        format!("{}, line {line}", self.name)
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        let before = &self.text.as_bytes()[..offset.min(self.text.len() - 1)];
        1 + before.iter().filter(|&&byte| byte == b'\n').count()
    }
}

/// A file's name as messages give it, and its bytes.
pub(super) fn read_file(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = printable(&path.to_string_lossy());
    let bytes = File::open(path)
        .and_then(read_at_most)
        .map_err(|cause| Error::file("read", path, cause))?;
    if bytes.len() > MAX_FILE_BYTES {
        refuse!("{name}: the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    }
    Ok((name, bytes))
}

/// Stops one byte past the limit.
pub(super) fn read_at_most(from: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

pub(super) fn is_office_file(bytes: &[u8]) -> bool {
    is_zip(bytes) || bytes.starts_with(OLD_OFFICE_FILE)
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn decode(bytes: &[u8]) -> Result<String> {
    if is_zip(bytes) {
        refuse!("this is a workbook or an archive, not text");
    }
    if bytes.starts_with(OLD_OFFICE_FILE) {
        refuse!("this is an old or password-protected Office file, not text; save it as CSV");
    }
    // A byte-order mark, if there is one, overrides the guess.
    let (text, ..) = guess_encoding(bytes).decode(bytes);
    if text.contains('\0') {
        refuse!("this is not a text file in UTF-8, UTF-16 or Windows-1252");
    }
    // Some tools add a second byte-order mark, and old ones end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let mut plain = String::with_capacity(text.len() + 1);
    for line in text.split("\r\n").flat_map(|lines| lines.split(['\r', '\n'])) {
        if !is_code_fence(line) {
            // Text pasted from a web page brings no-break spaces, which look like any other.
            plain.extend(line.chars().map(|c| if c == '\u{a0}' { ' ' } else { c }));
        }
        plain.push('\n');
    }
    Ok(plain)
}

/// Text copied from a chat or a manual may come between lines of three backticks.
fn is_code_fence(line: &str) -> bool {
    line.trim()
        .strip_prefix("```")
        .is_some_and(|language| language.chars().all(char::is_alphabetic))
}

pub(super) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, every other byte of mostly English text is zero.
    let mostly_zero = |first: usize| {
        bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > bytes.len() / 4
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
