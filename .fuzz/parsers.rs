//! Feeds the parser that the `PARSER` variable names. Run it with `scripts/fuzz.sh`.
#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| oddsmith::fuzz(&PARSER, bytes));
