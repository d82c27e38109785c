//! TOML rule files into located keys and values.

mod size;
mod syntax_error;

use toml::de::{DeTable, DeValue};

use super::Setting;
use super::text::TextFile;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::{Choice, key_name};
use crate::hand::PrizeKind;

/// Far more than any game has.
const MAX_KEYS: usize = 1000;

/// A table's name is repeated in each of its keys, so only this much of a name is kept.
const LONGEST_KEY: usize = 200;

/// Keys are in the order they are written.
pub(super) struct RuleFile {
    pub settings: Vec<Setting>,
    /// The keys of the `[run]` table, which set nothing, and their places.
    pub run_keys: Vec<(String, String)>,
}

struct Entry<'a> {
    offset: usize,
    key: String,
    value: &'a DeValue<'a>,
    is_under_run: bool,
}

impl RuleFile {
    pub(super) fn parse(file: &TextFile) -> Result<Self> {
        size::check(file)?;
        // No key or value depends on letter case, and this way `TRUE` is valid TOML too.
        let lowered = file.text.to_ascii_lowercase();
        let table =
            DeTable::parse(&lowered).map_err(|error| syntax_error::explain(file, &error))?;
        let mut entries = Vec::new();
        flatten(table.get_ref(), "", false, &mut entries);
        if entries.iter().filter(|entry| !entry.is_under_run).count() > MAX_KEYS {
            refuse!("{}: more than {MAX_KEYS} keys; is this a rule file?", file.name);
        }
        entries.sort_by_key(|entry| entry.offset);

        let (mut settings, mut run_keys) = (Vec::new(), Vec::new());
        let (mut line, mut counted) = (1, 0);
        for Entry { offset, key, value, is_under_run } in entries {
            (line, counted) = (line + lowered[counted..offset].matches('\n').count(), offset);
            let place = file.place(line);
            if is_under_run {
                run_keys.push((key, place));
            } else {
                let value = as_typed(value).ok_or_else(|| wrong_type(&key, value).at(&place))?;
                settings.push(Setting { key, value, place });
            }
        }
        Ok(Self { settings, run_keys })
    }
}

fn flatten<'a>(table: &'a DeTable<'a>, prefix: &str, is_under_run: bool, all: &mut Vec<Entry<'a>>) {
    for (name, value) in table {
        let key: String =
            prefix.chars().chain(name.get_ref().trim().chars()).take(LONGEST_KEY).collect();
        match value.get_ref() {
            DeValue::Table(inner) if !is_under_run && key_name(&key) == "run" => {
                flatten(inner, "", true, all)
            }
            DeValue::Table(inner)
                if key.len() < LONGEST_KEY
                    && (!inner.is_empty() || PrizeKind::named(&key).is_some()) =>
            {
                flatten(inner, &format!("{key}."), is_under_run, all)
            }
            value => all.push(Entry { offset: name.span().start, key, value, is_under_run }),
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

fn wrong_type(key: &str, value: &DeValue) -> Error {
    // TOML takes odds such as 15:10 for a time of day.
    let is_time = value.as_datetime().is_some_and(|moment| moment.date.is_none());
    let hint = if is_time { "; write odds in quotes, as in \"3:2\"" } else { "" };
    Error::input(format!("{} cannot be this {}{hint}", quoted(key), value.type_str()))
}
