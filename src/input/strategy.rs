//! What `--strategy` is given into a strategy.

use std::path::Path;

use super::chart::ChartFile;
use super::expression::{Expression, VARIABLES};
use super::table::{self, TableFile};
use crate::error::{Error, Result};
use crate::game::key_name;
use crate::game::number::{parse_chance, parse_count};
use crate::hand::{BestPlay, Family, Strategy, Threshold, Unconditional};

const BUILT_IN: [&str; 5] = ["optimal", "always", "sum:N", "high:N", "equity:P"];

/// A fold strategy, as `--strategy` takes it: `optimal`, `always`, `sum:N`, `high:N`, `equity:P`,
/// the path of a chart, or an expression such as `sum >= 10 or pair`.
pub fn parse_strategy(text: &str) -> std::result::Result<Box<dyn Strategy>, Error> {
    let text = text.trim();
    if is_chart_path(text) {
        return Ok(Box::new(ChartFile::parse(&TableFile::read(Path::new(text))?)?));
    }
    let (word, least) =
        text.split_once(':').map_or((text, None), |(word, least)| (word, Some(least.trim())));
    let name = key_name(word);
    let family = Family::ALL.into_iter().find(|family| family.name() == name);
    let is_lone_word =
        word.chars().all(|c| c.is_alphabetic() || c == '_') && !VARIABLES.contains(&name.as_str());
    match (name.as_str(), family, least) {
        ("optimal", _, None) => Ok(Box::new(BestPlay)),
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

pub(crate) fn is_chart_path(text: &str) -> bool {
    let lowered = text.trim().to_lowercase();
    table::ENDINGS.iter().any(|ending| lowered.ends_with(ending))
}

fn threshold(family: Family, least: &str) -> Result<Threshold> {
    Ok(match family {
        Family::Equity => Threshold { family, least: parse_chance(least)?, written: least.into() },
        Family::Sum | Family::High => Threshold::whole(family, parse_count(least, 0..=100)? as u8),
    })
}
