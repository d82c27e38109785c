//! What `--strategy` is given into a strategy.

use std::path::Path;

use super::chart::ChartFile;
use super::expression::{Expression, VARIABLES};
use super::table;
use crate::error::{Error, Result, quoted};
use crate::game::key_name;
use crate::game::number::{parse_chance, parse_count};
use crate::hand::{BestPlay, Family, Raising, Strategy, Threshold, Unconditional};

const BUILT_IN: [&str; 5] = ["optimal", "always", "sum:N", "high:N", "equity:P"];

/// A strategy, as `--strategy` takes it: `optimal`, `always`, `sum:N`, `high:N`, `equity:P`, the
/// path of a chart, or an expression such as `sum >= 10 or pair`.
///
/// `S; raise R` joins two of those: it raises where `R` holds, and plays or folds the other hands
/// as `S` does.
pub fn parse_strategy(text: &str) -> std::result::Result<Box<dyn Strategy>, Error> {
    let Some((play, raise)) = halves(text) else { return Ok(single(text.trim())?.0) };
    if play.is_empty() || raise.is_empty() || halves(raise).is_some() {
        return Err(misjoined(text));
    }
    let ((play, _), (raise, names_raises)) = (single(play)?, single(raise)?);
    Ok(Box::new(Raising { play, raise, names_raises }))
}

/// The `S` and `R` of `S; raise R`. A file may have any name, so one that exists is never split.
fn halves(text: &str) -> Option<(&str, &str)> {
    let split = |(at, _)| Some((text[..at].trim(), after_raise(&text[at + 1..])?));
    text.match_indices(';').find_map(split).filter(|_| !Path::new(text.trim()).is_file())
}

/// What follows the word `raise`, if the text starts with it.
fn after_raise(text: &str) -> Option<&str> {
    let (word, rest) = text.trim_start().split_at_checked("raise".len())?;
    let ends_there = rest.chars().next().is_none_or(|c| c.is_whitespace() || "(!".contains(c));
    (word.eq_ignore_ascii_case("raise") && ends_there).then(|| rest.trim())
}

fn misjoined(text: &str) -> Error {
    Error::input(format!(
        "the strategy {} must say when to play, and then once when to raise, as in \
         `sum >= 6; raise pair` or `always; raise pair`",
        quoted(text.trim())
    ))
}

/// The paths of the charts that a strategy reads.
pub(crate) fn chart_paths(text: &str) -> impl Iterator<Item = &str> {
    let parts = halves(text).map_or([text.trim(), ""], Into::into);
    parts.into_iter().filter(|part| is_chart_path(part))
}

/// The same strategy, with what `change` makes of the path of each chart in it.
pub(crate) fn with_chart_paths(strategy: &str, mut change: impl FnMut(&str) -> String) -> String {
    let (mut changed, mut rest) = (String::new(), strategy);
    for chart in chart_paths(strategy) {
        let (before, after) = rest.split_once(chart).unwrap_or((rest, ""));
        changed.extend([before, &change(chart)]);
        rest = after;
    }
    changed + rest
}

/// A strategy that is not joined to another, and whether it names raises of its own.
fn single(text: &str) -> Result<(Box<dyn Strategy>, bool)> {
    if is_chart_path(text) {
        let chart = ChartFile::read(Path::new(text))?;
        let names_raises = chart.names_raises();
        return Ok((Box::new(chart), names_raises));
    }
    if text.contains(';') || after_raise(text).is_some() {
        return Err(misjoined(text));
    }
    if key_name(text) == BestPlay.name() {
        return Ok((Box::new(BestPlay), true));
    }
    Ok((yes_or_no(text)?, false))
}

fn yes_or_no(text: &str) -> Result<Box<dyn Strategy>> {
    let (word, least) =
        text.split_once(':').map_or((text, None), |(word, least)| (word, Some(least.trim())));
    let name = key_name(word);
    let family = Family::ALL.into_iter().find(|family| family.name() == name);
    let is_lone_word =
        word.chars().all(|c| c.is_alphabetic() || c == '_') && !VARIABLES.contains(&name.as_str());
    match (name.as_str(), family, least) {
        ("always", _, None) => Ok(Box::new(Unconditional)),
        (_, Some(Family::High), Some("A" | "a")) => Ok(Box::new(Expression::parse("high == A")?)),
        (_, Some(family), Some(least)) => {
            Ok(Box::new(threshold(family, least).map_err(|error| error.at(family.name()))?))
        }
        _ if is_lone_word || least.is_some() => Err(unknown_strategy(text)),
        _ => match Expression::parse(text) {
            Ok(expression) => Ok(Box::new(expression)),
            // Such as a chart that was saved under another ending.
            Err(_) if Path::new(text).is_file() => Err(unknown_strategy(text)),
            Err(error) => Err(error),
        },
    }
}

fn unknown_strategy(text: &str) -> Error {
    let unknown = Error::unknown("strategy", text, &BUILT_IN);
    Error::input(format!(
        "{unknown}, a chart file ({}), or an expression such as `sum >= 10 or pair`",
        table::ENDINGS.join(", ")
    ))
}

fn is_chart_path(text: &str) -> bool {
    let lowered = text.trim().to_lowercase();
    table::ENDINGS.iter().any(|ending| lowered.ends_with(ending))
}

fn threshold(family: Family, least: &str) -> Result<Threshold> {
    Ok(match family {
        Family::Equity => Threshold { family, least: parse_chance(least)?, written: least.into() },
        Family::Sum | Family::High => Threshold::whole(family, parse_count(least, 0..=100)? as u8),
    })
}
