//! Bounds on what parsing a rule file may cost, checked by a lexer that keeps nothing.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::error::{Result, refuse};
use crate::game::number::grouped;
use crate::input::text::{MAX_FILE_BYTES, TextFile};

/// The parser keeps about 100 bytes for each token. A string or a comment of any length is one.
const MAX_TOKENS: u32 = 500_000;

/// It keeps over 1,000 bytes for each table, and a dot in a key is enough to make one.
const MAX_STRUCTURES: u32 = 20_000;

pub(super) fn check(file: &TextFile) -> Result<()> {
    // Decoding can treble a file's size, and the parser makes several copies.
    if file.text.trim_end().len() > MAX_FILE_BYTES {
        refuse!(
            "{}: as UTF-8, it is larger than the limit of {} MiB",
            file.name,
            MAX_FILE_BYTES >> 20
        );
    }
    let mut structures = 0;
    for (token, tokens) in Source::new(&file.text).lex().zip(1..) {
        use TokenKind::{Dot, Equals, LeftCurlyBracket, LeftSquareBracket};
        structures +=
            u32::from(matches!(token.kind(), Dot | Equals | LeftCurlyBracket | LeftSquareBracket));
        let (limit, what) = if structures > MAX_STRUCTURES {
            (MAX_STRUCTURES, "keys, tables and lists")
        } else if tokens > MAX_TOKENS {
            (MAX_TOKENS, "words, signs and line ends")
        } else {
            continue;
        };
        let place = file.place(file.line_at(token.span().start()));
        refuse!("{place}: more than {} {what}; is this a rule file?", grouped(limit));
    }
    Ok(())
}
