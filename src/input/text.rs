//! Reads a file within the size limit, and decodes it however an editor or a spreadsheet saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::error::{Error, Origin, Result, printable, refuse};

pub(super) const MAX_FILE_BYTES: usize = 16 << 20;

/// How many bytes the encoding detector is shown, counted from the first that is not ASCII.
const ENCODING_SAMPLE: usize = 16 << 10;

pub(super) const NOT_TEXT: &str =
    "this is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark; save it as UTF-8";

/// The first bytes of an `.xls` file, and of any password-protected Office file.
const OLD_OFFICE_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// A file's decoded text, with every line ending in `\n`.
pub(super) struct TextFile {
    pub origin: Origin,
    pub text: String,
}

impl TextFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let (name, bytes) = read_file(path)?;
        Self::new(name, &bytes)
    }

    pub(super) fn new(name: String, bytes: &[u8]) -> Result<Self> {
        Ok(Self {
            text: plain_text(bytes).map_err(|error| error.at(&name))?,
            origin: Origin::file(name),
        })
    }

    /// Returns the number of the line that holds the byte at `offset`.
    pub(super) fn line_at(&self, offset: usize) -> usize {
        let before = &self.text.as_bytes()[..offset.min(self.text.len() - 1)];
        1 + before.iter().filter(|&&byte| byte == b'\n').count()
    }
}

/// Returns a file's name as messages give it, and its bytes.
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

/// Reads at most one byte more than [`MAX_FILE_BYTES`], so that the caller can tell if the limit
/// was passed.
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

/// Asks chardetng for the encoding of a file that begins with `start`, and ends there too if it
/// `is_whole`. Every kind of file is decoded by this answer, unless it has a byte-order mark, which
/// the decoders obey first.
pub(super) fn encoding(start: &[u8], is_whole: bool) -> &'static Encoding {
    let end = start.len().min(Encoding::ascii_valid_up_to(start) + ENCODING_SAMPLE);
    // Minecraft's colour sign, §, stands inside words. The detector would take it for a letter of
    // another alphabet, and call a log with `§7José§3` in it Thai. So the detector is shown a space
    // in its place: a plain one for § in UTF-8, and a no-break one for § in Windows-1252.
    let shown = |at: usize| match (start[..at].last(), &start[at..]) {
        (_, [0xc2, 0xa7, ..]) | (Some(0xc2), [0xa7, ..]) => b' ',
        (_, [0xa7, ..]) => 0xa0,
        _ => start[at],
    };
    let sample: Vec<_> = (0..end).map(shown).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, is_whole && end == start.len());
    // The detector takes a country's domain as a hint. France's makes it prefer Windows-1252.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

/// Decodes `bytes`, makes every line end in `\n`, and blanks out code fences.
fn plain_text(bytes: &[u8]) -> Result<String> {
    if is_zip(bytes) {
        refuse!("this is a workbook or an archive, not text");
    }
    if bytes.starts_with(OLD_OFFICE_FILE) {
        refuse!("this is an old or password-protected Office file, not text; save it as CSV");
    }
    let (text, ..) = encoding(bytes, true).decode(bytes);
    if text.contains('\0') {
        refuse!("{NOT_TEXT}");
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

/// Whether `line` is a Markdown code fence. Text that is copied from a chat or a manual may come
/// between two of them.
fn is_code_fence(line: &str) -> bool {
    line.trim()
        .strip_prefix("```")
        .is_some_and(|language| language.chars().all(char::is_alphabetic))
}
