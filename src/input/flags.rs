//! The flags whose values have a syntax of their own.

use super::Setting;
use super::lists::range_ends;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{check_point, parse_chance, parse_decimal, parse_part, parse_share};
use crate::scenario::Rules;
use crate::stats::float;
use crate::study::sweep::Edge;

pub(super) fn key_and_value(text: &str) -> Result<(String, &str)> {
    match text.split_once('=') {
        Some((key, value)) if !key.trim().is_empty() => Ok((key.trim().into(), value.trim())),
        _ => refuse!("expected KEY=VALUE, such as ties=dealer"),
    }
}

pub(super) fn unquoted(value: &str) -> Result<String> {
    let value = value.trim();
    match ['"', '\''].into_iter().find(|&quote| value.starts_with(quote)) {
        Some(quote) => value[1..]
            .strip_suffix(quote)
            .map(Into::into)
            .ok_or_else(|| Error::input("unclosed quote")),
        None => Ok(value.into()),
    }
}

/// `--set KEY=VALUE`.
pub(crate) fn setting(text: &str) -> Result<Setting> {
    let (key, value) = key_and_value(text)?;
    // Under its proper name, a key can be told to be the one that another flag names.
    let known = Rules::published().iter().find_map(|rules| rules.get(&key).ok());
    let key = known.map_or(key, |(name, _)| name.into());
    Ok(Setting { key, value: unquoted(value)?, place: "--set".into() })
}

/// `--edge 2%..4%`, or `--edge 2.5%`.
pub(crate) fn edge(text: &str) -> Result<Edge> {
    let Some((low, high)) = range_ends(text)? else {
        // A bare 1 is more likely to mean 1%.
        let edge = if text.contains(['%', '-']) { parse_share(text) } else { parse_part(text) };
        return edge.map(|edge| Edge::Nearest(float(&edge))).map_err(|cause| {
            Error::input(format!("{cause}. Give an edge such as 2.5%, or a range such as 2%..4%"))
        });
    };
    let (low_share, high_share) = (parse_share(low)?, parse_share(high)?);
    let bare_end = if low.contains('%') { &high_share } else { &low_share };
    if low.contains('%') != high.contains('%') && !bare_end.is_zero() {
        refuse!("{} is ambiguous: give both ends a % sign, or neither", quoted(text));
    }
    if low_share > high_share {
        refuse!("the range {} runs backwards", quoted(text));
    }
    Ok(Edge::Within(float(&low_share)..=float(&high_share)))
}

/// `--max-std-dev 5`.
pub(crate) fn max_std_dev(text: &str) -> Result<f64> {
    check_point(text)?;
    Ok(float(&parse_decimal(text)?))
}

/// `--precision 0.1%`.
pub(crate) fn precision(text: &str) -> Result<f64> {
    match float(&parse_part(text)?) {
        0.0 => refuse!("must be above 0, such as 0.1%"),
        half_width => Ok(half_width),
    }
}

/// `--max-ruin 1%`.
pub(crate) fn max_ruin(text: &str) -> Result<f64> {
    Ok(float(&if text.contains('%') { parse_chance(text)? } else { parse_part(text)? }))
}

/// `--min-survival 90%`.
pub(crate) fn min_survival(text: &str) -> Result<f64> {
    Ok(float(&parse_chance(text)?))
}
