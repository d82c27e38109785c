//! Reads a TOML rule file into a game's rules, and keeps the line of each key for error messages.

use std::path::Path;

use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::text::{MAX_FILE_BYTES, TextFile};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::grouped;
use crate::game::{Choice, key_name};
use crate::hand::PrizeKind;
use crate::scenario::Rules;

/// The limit on keys outside `[run]`. It is far more than any game has.
const MAX_KEYS: usize = 1000;

/// Longer key names are cut short. A table's name is repeated in each of its keys, so a long one
/// would otherwise use a great deal of memory.
const MAX_KEY_LENGTH: usize = 200;

/// The parser uses about 100 bytes for each token. A string or a comment of any length is one
/// token.
const MAX_TOKENS: u32 = 500_000;

/// The parser uses over 1,000 bytes for each table, and one dot in a key is enough to make a table.
const MAX_STRUCTURES: u32 = 20_000;

/// A rule key and its value, with the flag or the file and line that gave them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Setting {
    pub key: String,
    pub value: String,
    pub place: String,
}

/// A key under `[run]`, in lower case, and its file and line.
pub(super) type RunKey = (String, String);

/// The contents of a rule file. Its keys may still contradict each other, since `--set` can
/// override them.
pub(super) struct RuleFile {
    pub rules: Rules,
    pub places: KeyPlaces,
    /// The keys of the `[run]` table, which records a run and sets no rule.
    pub run_keys: Vec<RunKey>,
}

/// Each rule key that has been set, in order, with where it was set.
#[derive(Default)]
pub(super) struct KeyPlaces(pub Vec<(&'static str, String)>);

impl Rules {
    /// Reads a TOML rule file, which holds `game = "hand"` or `"craps"` and any of that game's
    /// keys.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, is too large, is not TOML or names no game. Also fails if
    /// a key is unknown, has a value that is not valid, or contradicts another key.
    pub fn open(path: impl AsRef<Path>) -> std::result::Result<Self, Error> {
        let file = RuleFile::parse(&TextFile::read(path.as_ref())?)?;
        file.places.check(&file.rules).map(|()| file.rules)
    }
}

impl RuleFile {
    pub(super) fn parse(file: &TextFile) -> Result<Self> {
        let (settings, run_keys) = read_keys(file)?;
        let (game, keys): (Vec<_>, Vec<_>) =
            settings.into_iter().partition(|it| key_name(&it.key) == "game");
        let rules = match &game[..] {
            [game] => Rules::named(&game.value).ok_or_else(|| {
                Error::unknown("game", &game.value, &Rules::game_names()).at(&game.place)
            })?,
            [_, again, ..] => refuse!("{}: `game` is given twice", again.place),
            [] => refuse!(
                "{}: no game is named; start the file with game = \"hand\" or game = \"craps\"",
                file.origin.place(1)
            ),
        };
        let mut parsed = Self { rules, places: KeyPlaces::default(), run_keys };
        for (key, place) in &parsed.run_keys {
            check_not_a_rule(key).map_err(|error| error.at(place))?;
        }
        parsed.places.apply(&mut parsed.rules, &keys)?;
        Ok(parsed)
    }
}

impl KeyPlaces {
    /// Applies `settings` to `rules`, and notes where each was given. They override earlier calls,
    /// but must not give one key two values, since the first would be ignored.
    pub(super) fn apply(&mut self, rules: &mut Rules, settings: &[Setting]) -> Result<()> {
        let mut set: Vec<(&'static str, String)> = Vec::new();
        for Setting { key, value, place } in settings {
            let (key, before) = rules.get(key).map_err(|error| error.at(place))?;
            rules.set(key, value).map_err(|error| error.at(place))?;
            let (_, after) = rules.get(key)?;
            if after != before && set.iter().any(|(earlier, _)| *earlier == key) {
                refuse!("{place}: {key} is set twice, to {before} and to {after}");
            }
            set.push((key, place.clone()));
        }
        self.0.extend(set);
        Ok(())
    }

    /// Refuses `rules` whose keys contradict each other, at the place where the later one was set.
    pub(super) fn check(&self, rules: &Rules) -> Result<()> {
        let Some(conflict) = rules.conflict() else { return Ok(()) };
        let place = self.0.iter().rev().find(|(key, _)| conflict.keys.contains(key));
        Err(Error::input(conflict.cause).at(place.map_or("rules", |(_, place)| place)))
    }
}

/// Refuses a `key` under `[run]` that is a rule. A rule that is typed at the end of a `run.toml`
/// falls under that heading, where it would set nothing.
fn check_not_a_rule(key: &str) -> Result<()> {
    if Rules::published().iter().any(|rules| rules.get(key).is_ok()) || key_name(key) == "game" {
        refuse!(
            "{} is a rule, but stands under [run]; it belongs above that heading, in place of any \
             line that sets it there",
            quoted(key)
        );
    }
    Ok(())
}

/// One key of a TOML document, under its full dotted name.
struct TomlEntry<'a> {
    /// Where the key starts in the text, in bytes.
    offset: usize,
    key: String,
    value: &'a DeValue<'a>,
    is_under_run: bool,
}

/// Returns the settings in `file` and the keys under its `[run]`, both in the order written.
fn read_keys(file: &TextFile) -> Result<(Vec<Setting>, Vec<RunKey>)> {
    check_size(file)?;
    // No key or value depends on letter case, and lowering the text makes `TRUE` valid TOML.
    let lowered = file.text.to_ascii_lowercase();
    let table = DeTable::parse(&lowered).map_err(|error| syntax_error(file, &error))?;
    let mut entries = Vec::new();
    flatten(table.get_ref(), "", false, &mut entries);
    if entries.iter().filter(|entry| !entry.is_under_run).count() > MAX_KEYS {
        refuse!("{}: more than {MAX_KEYS} keys; is this a rule file?", file.origin);
    }
    entries.sort_by_key(|entry| entry.offset);

    let (mut settings, mut run_keys) = (Vec::new(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    for TomlEntry { offset, key, value, is_under_run } in entries {
        (line, counted) = (line + lowered[counted..offset].matches('\n').count(), offset);
        let place = file.origin.place(line);
        if is_under_run {
            run_keys.push((key, place));
        } else {
            let value = as_typed(value).ok_or_else(|| wrong_type(&key, value).at(&place))?;
            settings.push(Setting { key, value, place });
        }
    }
    Ok((settings, run_keys))
}

/// Adds every key of `table` and of the tables inside it to `all`, with `prefix` before its name.
fn flatten<'a>(
    table: &'a DeTable<'a>,
    prefix: &str,
    is_under_run: bool,
    all: &mut Vec<TomlEntry<'a>>,
) {
    for (name, value) in table {
        let key: String =
            prefix.chars().chain(name.get_ref().trim().chars()).take(MAX_KEY_LENGTH).collect();
        match value.get_ref() {
            DeValue::Table(inner) if !is_under_run && key_name(&key) == "run" => {
                flatten(inner, "", true, all)
            }
            DeValue::Table(inner)
                if key.len() < MAX_KEY_LENGTH
                    && (!inner.is_empty() || PrizeKind::named(&key).is_some()) =>
            {
                flatten(inner, &format!("{key}."), is_under_run, all)
            }
            value => all.push(TomlEntry { offset: name.span().start, key, value, is_under_run }),
        }
    }
}

/// Spells a value as it would be typed after `--set KEY=`, or returns `None` for a date or a table.
/// Decimals keep their digits, and so stay exact.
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

/// Refuses the `text` of a rule file called `name` if it is too large to be opened.
pub(crate) fn check_rule_file_size(name: &str, text: &str) -> Result<()> {
    check_size(&TextFile::new(name.into(), text.as_bytes())?)
}

/// Refuses a file that would take too much memory to parse.
///
/// A limit on bytes cannot do this alone. Dotted keys cost the parser about 580 bytes for each byte
/// of text, so 350 kB of them fill 200 MB. Yet the record of a sweep of 100,000 values can be over
/// 1 MB. That is nearly all one string, which is cheap, so tokens are counted instead.
fn check_size(file: &TextFile) -> Result<()> {
    // Decoding to UTF-8 can treble a file's size, and parsing makes several copies of the text.
    if file.text.trim_end().len() > MAX_FILE_BYTES {
        refuse!(
            "{}: as UTF-8, it is larger than the limit of {} MiB",
            file.origin,
            MAX_FILE_BYTES >> 20
        );
    }
    let (mut structures, mut previous) = (0, TokenKind::Newline);
    for (token, tokens) in Source::new(&file.text).lex().zip(1..) {
        match token.kind() {
            // A list that is an item of another is cheap, and a record has one for each input file.
            TokenKind::LeftSquareBracket if previous == TokenKind::Comma => {}
            TokenKind::LeftSquareBracket
            | TokenKind::LeftCurlyBracket
            | TokenKind::Dot
            | TokenKind::Equals => structures += 1,
            _ => {}
        }
        if token.kind() != TokenKind::Whitespace {
            previous = token.kind();
        }
        let (limit, what) = if structures > MAX_STRUCTURES {
            (MAX_STRUCTURES, "keys, tables and lists")
        } else if tokens > MAX_TOKENS {
            (MAX_TOKENS, "words, signs and line ends")
        } else {
            continue;
        };
        let place = file.origin.place(file.line_at(token.span().start()));
        refuse!("{place}: more than {} {what}; is this a rule file?", grouped(limit));
    }
    Ok(())
}

/// Rewords a TOML syntax error in terms of the mistake that was probably made.
fn syntax_error(file: &TextFile, error: &toml::de::Error) -> Error {
    let Some(span) = error.span() else { return Error::input(error.message()).at(&file.origin) };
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
    Error::input(format!("{cause}, in {}", quoted(written))).at(file.origin.place(line))
}
