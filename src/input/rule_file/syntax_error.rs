//! TOML's syntax errors, in the terms of the mistake that was likely made.

use crate::error::{Error, quoted};
use crate::input::text::TextFile;

pub(super) fn explain(file: &TextFile, error: &toml::de::Error) -> Error {
    let Some(span) = error.span() else { return Error::input(error.message()).at(&file.name) };
    let line = file.line_at(span.start);
    let written = file.text.lines().nth(line - 1).unwrap_or_default().trim();
    let code = written.split('#').next().unwrap_or_default();
    let is_in_value = file.text.as_bytes()[..span.start.min(file.text.len())]
        .rsplit(|&byte| byte == b'\n')
        .next()
        .is_some_and(|before| before.contains(&b'='));
    let bare_value = (code.split_once('=').map(|(_, value)| value.trim())).filter(|value| {
        is_in_value && !value.is_empty() && !value.contains(['[', '{', '"', '\'', '='])
    });
    let is_numbers = |value: &str| value.chars().all(|c| c.is_ascii_digit() || ",._ ".contains(c));
    let cause = match bare_value {
        _ if code.contains(['“', '”', '‘', '’']) => "curly quotes; use straight ones (\")".into(),
        _ if ['"', '\''].iter().any(|&quote| code.matches(quote).count() % 2 == 1) => "unclosed quote".into(),
        Some(value) if value.contains(',') && is_numbers(value) => {
            "the comma is ambiguous; write 1.5 for a decimal, 1500 for thousands or [1, 5] for a list".into()
        }
        Some(value) => format!("the value needs quotes, as {}", quoted(value).replace('`', "\"")),
        None => error.message().to_owned(),
    };
    Error::input(format!("{cause}, in {}", quoted(written))).at(file.place(line))
}
