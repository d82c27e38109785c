//! Reads a record file, plain or `.gz`, without holding all of it in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::error::{Error, Result, printable, refuse};
use crate::game::number::grouped;
use crate::input::text::{MAX_FILE_BYTES, NOT_TEXT, encoding, read_at_most};

const MAX_UNPACKED_BYTES: u64 = 2 << 30;
const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_LINES: usize = 100_000_000;

/// How much of a file is searched for its encoding. A log may open with a great deal of ASCII.
const HEAD_BYTES: u64 = 1 << 20;

/// How much of a file is examined to tell which kind of record it is.
const START_BYTES: usize = 1 << 16;

/// The highest compression ratio that deflate can reach.
const MAX_COMPRESSION_RATIO: u64 = 1032;

/// An open file whose first bytes have been read ahead. A `.gz` file is unpacked as it is read.
pub(super) struct RecordStream<'a> {
    /// The file's name, as messages give it.
    pub name: String,
    /// The first [`HEAD_BYTES`] bytes, unpacked.
    pub head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
}

impl RecordStream<'static> {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        let open = || File::open(path).map_err(|cause| Error::file("read", path, cause));
        let file = open()?;
        // A pipe has no length, and is measured only as it is read.
        let length = file.metadata().map_or(0, |about| about.len());
        check_size(length, &name)?;
        let (stream, is_packed) = Self::unpacking(name, file)?;
        if is_packed && length > MAX_UNPACKED_BYTES / MAX_COMPRESSION_RATIO {
            // The file could unpack to more than the limit, and the size that it states may be
            // false. Unpacking is far quicker than parsing, so it is measured first.
            let mut unpacked = MultiGzDecoder::new(open()?).take(MAX_UNPACKED_BYTES + 1);
            let size = io::copy(&mut unpacked, &mut io::sink());
            check_size(size.map_err(|cause| unreadable(&stream.name, cause))?, &stream.name)?;
        }
        Ok(stream)
    }
}

impl<'a> RecordStream<'a> {
    /// Wraps `bytes`, and unpacks them if they are gzip. Also returns whether they were.
    pub(super) fn unpacking(name: String, bytes: impl Read + 'a) -> Result<(Self, bool)> {
        let stream = Self::new(name, Box::new(bytes))?;
        if !stream.head.starts_with(b"\x1f\x8b") {
            return Ok((stream, false));
        }
        let (name, packed) = stream.into_bytes();
        Ok((Self::new(name, Box::new(MultiGzDecoder::new(packed)))?, true))
    }

    fn new(name: String, mut rest: Box<dyn Read + 'a>) -> Result<Self> {
        let mut head = Vec::new();
        let read = rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
        read.map_err(|cause| unreadable(&name, cause))?;
        Ok(Self { name, head, rest })
    }

    fn into_bytes(self) -> (String, impl Read + 'a) {
        (self.name, Cursor::new(self.head).chain(self.rest))
    }

    fn encoding(&self) -> &'static Encoding {
        encoding(&self.head, (self.head.len() as u64) < HEAD_BYTES)
    }

    /// Returns the first [`START_BYTES`] bytes as text.
    pub(super) fn start(&self) -> String {
        let start = &self.head[..self.head.len().min(START_BYTES)];
        self.encoding().decode(start).0.into()
    }

    /// Returns the file's name and all its bytes, if it is within the size limit of a table.
    pub(super) fn whole(self) -> Result<(String, Vec<u8>)> {
        let (name, bytes) = self.into_bytes();
        let bytes = read_at_most(bytes).map_err(|cause| unreadable(&name, cause))?;
        if bytes.len() > MAX_FILE_BYTES {
            refuse!(
                "{name}: a sheet or a list may have at most {} MiB; part it into several files, \
                 or tally it",
                MAX_FILE_BYTES >> 20
            );
        }
        Ok((name, bytes))
    }

    /// Calls `visit` with the number and the text of each line. A line may end in LF, CR or CRLF.
    pub(super) fn for_each_line(
        self,
        mut visit: impl FnMut(usize, &str) -> Result<()>,
    ) -> Result<()> {
        let mut visit = |number, line: &[u8]| {
            visit(number, str::from_utf8(line).map_err(|_| Error::input(NOT_TEXT))?)
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(self.encoding())).bom_override(true);
        let (name, bytes) = self.into_bytes();
        let mut reader = BufReader::with_capacity(START_BYTES, decoder.build(bytes));
        let (mut line, mut number, mut size, mut follows_return) = (Vec::new(), 1, 0, false);
        let placed = |error: Error, number| error.at(format!("{name}, line {number}"));
        loop {
            let ahead = reader.fill_buf().map_err(|cause| unreadable(&name, cause))?;
            if ahead.is_empty() {
                return if line.is_empty() { Ok(()) } else { visit(number, &line) };
            }
            let end = memchr::memchr2(b'\n', b'\r', ahead);
            line.extend_from_slice(&ahead[..end.unwrap_or(ahead.len())]);
            check_line(&line, number).map_err(|error| placed(error, number))?;
            if let Some(end) = end {
                if !(follows_return && line.is_empty() && ahead[end] == b'\n') {
                    visit(number, &line)?;
                    number += 1;
                }
                follows_return = ahead[end] == b'\r';
                line.clear();
            }
            let used = end.map_or(ahead.len(), |end| end + 1);
            reader.consume(used);
            size += used as u64;
            check_size(size, &name)?;
        }
    }
}

fn check_size(bytes: u64, name: &str) -> Result<()> {
    if bytes > MAX_UNPACKED_BYTES {
        refuse!("{name}: past the limit of {} GiB, unpacked", MAX_UNPACKED_BYTES >> 30);
    }
    Ok(())
}

fn check_line(line: &[u8], number: usize) -> Result<()> {
    if line.len() > MAX_LINE_BYTES {
        refuse!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
    }
    if number > MAX_LINES {
        refuse!("past the limit of {} lines", grouped(MAX_LINES as u64));
    }
    Ok(())
}

/// Words an error in reading. One from the operating system has a code, and one from unpacking has
/// none.
fn unreadable(name: &str, cause: io::Error) -> Error {
    match cause.raw_os_error() {
        Some(_) => Error::file("read", Path::new(name), cause),
        None => Error::input(format!("{name}: this .gz file is damaged or cut short ({cause})")),
    }
}
