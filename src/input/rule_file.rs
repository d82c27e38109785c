//! TOML rule files into located keys and values.

use toml::de::{DeTable, DeValue};

use super::Setting;
use super::text::TextFile;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::key_name;

/// Far more than any game has.
const MAX_KEYS: usize = 1000;

/// Every key but those of the informational `[run]` table, in the order they are written.
pub(super) fn settings(file: &TextFile) -> Result<Vec<Setting>> {
    // No key or value depends on letter case, and this way `TRUE` is valid TOML too.
    let lowered = file.text.to_ascii_lowercase();
    let table = DeTable::parse(&lowered).map_err(|error| syntax_error(file, &error))?;
    let mut found = Vec::new();
    flatten(table.get_ref(), "", &mut found);
    if found.len() > MAX_KEYS {
        refuse!("{}: more than {MAX_KEYS} keys; is this a rule file?", file.name);
    }
    found.sort_by_key(|&(offset, ..)| offset);
    let setting = |(offset, key, value): (usize, String, &DeValue)| {
        let place = file.place(file.line_at(offset));
        match as_typed(value) {
            Some(value) => Ok(Setting { key, value, place }),
            None => {
                Err(Error::input(format!("{} cannot be this {}", quoted(&key), value.type_str()))
                    .at(place))
            }
        }
    };
    found.into_iter().map(setting).collect()
}

fn flatten<'a>(
    table: &'a DeTable<'a>,
    prefix: &str,
    found: &mut Vec<(usize, String, &'a DeValue<'a>)>,
) {
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::Table(_) if key_name(&name) == "run" => {}
            DeValue::Table(inner) if !inner.is_empty() || name == "pays" => {
                flatten(inner, &format!("{name}."), found)
            }
            value => found.push((key.span().start, name, value)),
        }
    }
}

/// A value as it would be typed after `--set KEY=`. Decimals keep their digits and so stay exact.
fn as_typed(value: &DeValue) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(whole) => {
            i128::from_str_radix(whole.as_str(), whole.radix()).ok()?.to_string()
        }
        DeValue::Float(decimal) => decimal.as_str().into(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Array(items) => {
            let items: Option<Vec<_>> = items.iter().map(|item| as_typed(item.get_ref())).collect();
            format!("[{}]", items?.join(","))
        }
        DeValue::Datetime(_) | DeValue::Table(_) => return None,
    })
}

fn syntax_error(file: &TextFile, error: &toml::de::Error) -> Error {
    let Some(span) = error.span() else { return Error::input(error.message()).at(&file.name) };
    let line = file.line_at(span.start);
    let written = file.text.lines().nth(line - 1).unwrap_or_default().trim();
    let code = written.split('#').next().unwrap_or_default();
    let value = code.split_once('=').map(|(_, value)| value.trim());
    let cause = match value {
        _ if code.contains(['“', '”', '‘', '’']) => "curly quotes; use straight ones (\")".into(),
        _ if ['"', '\''].iter().any(|&quote| code.matches(quote).count() % 2 == 1) => "unclosed quote".into(),
        Some(value) if value.ends_with('%') => "a percentage needs quotes, as in \"5%\"".into(),
        Some(value) if value.contains(',') && !value.contains(['[', '{', '"', '\'']) => {
            "the comma is ambiguous; write 1.5 for a decimal, 1500 for thousands or [1, 5] for a list".into()
        }
        _ => error.message().to_owned(),
    };
    Error::input(format!("{cause}, in {}", quoted(written))).at(file.place(line))
}
