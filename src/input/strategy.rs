//! Parses what `--strategy` and `--betting` take, which a crowd file and a sweep take too.

use std::path::Path;

use super::chart::ChartFile;
use super::checklist::{has_if_or_else, parse_checklist};
use super::expression::{Expression, is_variable};
use super::table::EXTENSIONS;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{parse_chance, parse_count, parse_part_or_all};
use crate::game::{Share, key_name};
use crate::hand::{AlwaysPlay, BestPlay, Raising, Strategy, Threshold, ThresholdKind};
use crate::study::bankroll::{Betting, BettingSystem};
use crate::study::sweep::{STRATEGY, Sweep, VariedKey};

const BUILT_IN: [&str; 5] = ["optimal", "always", "sum:N", "high:N", "equity:P"];

/// Parses a strategy, as `--strategy` takes it: `optimal`, `always`, `sum:N`, `high:N`, `equity:P`,
/// the path of a chart, or an expression such as `sum >= 10 or pair`.
///
/// `S; raise R` joins two of those: it raises where `R` holds, and plays or folds the other hands
/// as `S` does.
///
/// A checklist has lines that are parted by `;`, and the first that fits decides. Each is `fold`,
/// `play` or `raise`, then `if` and an expression. The last is `else` and an action.
///
/// # Examples
///
/// ```
/// use oddsmith::{Rules, Scenario, parse_strategy};
///
/// let checklist = parse_strategy("play if pair; fold if sum < 8; else play")?;
/// let odds = Scenario::new(Rules::hand()).strategy(checklist).exact()?;
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
///
/// Fails if `text` has none of these forms, or if it names a chart that cannot be read or is not
/// valid. Whether a chart covers every hand is checked later, once the dice are known.
pub fn parse_strategy(text: &str) -> std::result::Result<Box<dyn Strategy>, Error> {
    if is_checklist(text) {
        return Ok(Box::new(parse_checklist(text)?));
    }
    let Some((play, raise)) = split_at_raise(text) else { return Ok(parse_single(text.trim())?.0) };
    if play.is_empty() || raise.is_empty() || split_at_raise(raise).is_some() {
        return Err(malformed_raise(text));
    }
    let ((play, _), (raise, names_raises)) = (parse_single(play)?, parse_single(raise)?);
    Ok(Box::new(Raising { play, raise, names_raises }))
}

impl Sweep {
    /// Tries each of `values` for `key`, which is a rule key, `players`, `strategy`, or in craps
    /// `ante`. A strategy is written as for [`parse_strategy`], and every seat follows it. The last
    /// key varied changes fastest.
    pub fn vary(mut self, key: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        if key_name(key) == STRATEGY {
            self.strategies =
                values.iter().map(|text| parse_strategy(text).map(Into::into)).collect();
        }
        self.axes.push(VariedKey { key: key.into(), values });
        self
    }
}

/// Whether `text` is meant as a checklist. A file's name may have `if` in it too.
fn is_checklist(text: &str) -> bool {
    let parts = split_at_raise(text).map_or([text, ""], Into::into);
    parts.iter().any(|part| has_if_or_else(part) && !is_chart_path(part))
        && !Path::new(text.trim()).is_file()
}

/// Splits `S; raise R` into `S` and `R`. A file may have any name, so the path of one that exists
/// is never split.
fn split_at_raise(text: &str) -> Option<(&str, &str)> {
    let split = |(at, _)| Some((text[..at].trim(), after_raise(&text[at + 1..])?));
    text.match_indices(';').find_map(split).filter(|_| !Path::new(text.trim()).is_file())
}

/// Returns what follows the word `raise`, if `text` starts with that word.
fn after_raise(text: &str) -> Option<&str> {
    let (word, rest) = text.trim_start().split_at_checked("raise".len())?;
    let ends_there = rest.chars().next().is_none_or(|c| c.is_whitespace() || "(!".contains(c));
    (word.eq_ignore_ascii_case("raise") && ends_there).then(|| rest.trim())
}

fn malformed_raise(text: &str) -> Error {
    Error::input(format!(
        "the strategy {} must say when to play, and then once when to raise, as in \
         `sum >= 6; raise pair` or `always; raise pair`; or it must be a checklist, as in \
         `fold if sum < 6; else play`",
        quoted(text.trim())
    ))
}

/// Returns the paths of the charts that the strategy `text` names.
pub(crate) fn chart_paths(text: &str) -> impl Iterator<Item = &str> {
    let parts = split_at_raise(text).map_or([text.trim(), ""], Into::into);
    parts.into_iter().filter(|part| is_chart_path(part))
}

/// Returns `strategy` with each chart's path replaced by what `change` returns for it.
pub(crate) fn with_chart_paths(strategy: &str, mut change: impl FnMut(&str) -> String) -> String {
    let (mut changed, mut rest) = (String::new(), strategy);
    for chart in chart_paths(strategy) {
        let (before, after) = rest.split_once(chart).unwrap_or((rest, ""));
        changed.extend([before, &change(chart)]);
        rest = after;
    }
    changed + rest
}

/// Parses a strategy that has no `; raise` part. Also returns whether it can choose to raise.
fn parse_single(text: &str) -> Result<(Box<dyn Strategy>, bool)> {
    if is_chart_path(text) {
        let chart = ChartFile::read(Path::new(text))?;
        let names_raises = chart.names_raises();
        return Ok((Box::new(chart), names_raises));
    }
    if text.contains(';') || after_raise(text).is_some() {
        return Err(malformed_raise(text));
    }
    if key_name(text) == BestPlay.name() {
        return Ok((Box::new(BestPlay), true));
    }
    Ok((parse_play_or_fold(text)?, false))
}

/// Parses a strategy that only plays or folds: `always`, a threshold or an expression.
fn parse_play_or_fold(text: &str) -> Result<Box<dyn Strategy>> {
    let (word, least) =
        text.split_once(':').map_or((text, None), |(word, least)| (word, Some(least.trim())));
    let name = key_name(word);
    let family = ThresholdKind::ALL.into_iter().find(|family| family.name() == name);
    let is_lone_word = word.chars().all(|c| c.is_alphabetic() || c == '_') && !is_variable(&name);
    match (name.as_str(), family, least) {
        ("always", _, None) => Ok(Box::new(AlwaysPlay)),
        (_, Some(ThresholdKind::High), Some("A" | "a")) => {
            Ok(Box::new(Expression::parse("high == A")?))
        }
        (_, Some(family), Some(least)) => {
            Ok(Box::new(threshold(family, least).map_err(|error| error.at(family.name()))?))
        }
        _ if is_lone_word || least.is_some() => Err(unknown_strategy(text)),
        _ => match Expression::parse(text) {
            Ok(expression) => Ok(Box::new(expression)),
            // The text names a file, perhaps a chart that was saved with an unknown extension.
            Err(_) if Path::new(text).is_file() => Err(unknown_strategy(text)),
            Err(error) => Err(error),
        },
    }
}

fn unknown_strategy(text: &str) -> Error {
    let unknown = Error::unknown("strategy", text, &BUILT_IN);
    Error::input(format!(
        "{unknown}, a chart file ({}), an expression such as `sum >= 10 or pair`, or a checklist such \
         as `fold if sum < 6; else play`",
        EXTENSIONS.join(", ")
    ))
}

fn is_chart_path(text: &str) -> bool {
    let lowered = text.trim().to_lowercase();
    EXTENSIONS.iter().any(|extension| lowered.ends_with(extension))
}

fn threshold(family: ThresholdKind, least: &str) -> Result<Threshold> {
    Ok(match family {
        ThresholdKind::Equity => {
            Threshold { family, least: parse_chance(least)?, written: least.into() }
        }
        ThresholdKind::Sum | ThresholdKind::High => {
            Threshold::whole(family, parse_count(least, 0..=100)? as u8)
        }
    })
}

/// Parses a built-in betting system, as `--betting` names it: `flat`, `martingale`, `paroli`,
/// `dalembert`, a share of the purse such as `fraction:2%`, or `best`.
///
/// `best` gives the highest chance of reaching the goal. Its plan is solved by the study that it is
/// given to, so it cannot be asked for an ante from inside another system.
///
/// # Errors
///
/// Fails if the name is unknown, or if the share is ambiguous, is 0, is above 100% or has too many
/// decimals.
pub fn parse_betting(text: &str) -> std::result::Result<impl BettingSystem + use<>, Error> {
    built_in_betting(text)
}

/// Does the work of [`parse_betting`], and returns the crate's own type.
pub(crate) fn built_in_betting(text: &str) -> Result<Betting> {
    let name = key_name(text).replace(['\'', '’'], "");
    if let Some((_, share)) = text.split_once(':').filter(|_| name.starts_with("fraction:")) {
        let share = parse_part_or_all(share)?;
        if share.is_zero() {
            refuse!("the share of the purse must be above 0");
        }
        return Share::new(&share).map(Betting::Fraction);
    }
    if name == Betting::Best.name() {
        return Ok(Betting::Best);
    }
    let found = Betting::NAMED.iter().find(|(known, _)| *known == name);
    found.map(|&(_, system)| system).ok_or_else(|| {
        let allowed =
            [&Betting::NAMED.map(|(name, _)| name)[..], &["fraction:2%", "best"]].concat();
        Error::unknown("betting system", text, &allowed)
    })
}
