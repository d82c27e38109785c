//! The flags whose values have a syntax of their own.

use std::ops::RangeInclusive;

use super::Setting;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{grouped, parse_chance, parse_count, parse_part, parse_share};
use crate::stats::{Ratio, float, ratio};
use crate::study::sweep::{Axis, MAX_RULE_SETS};

fn key_and_value(text: &str) -> Result<(String, &str)> {
    match text.split_once('=') {
        Some((key, value)) if !key.trim().is_empty() => Ok((key.trim().into(), value.trim())),
        _ => refuse!("expected KEY=VALUE, such as ties=dealer"),
    }
}

fn unquoted(value: &str) -> Result<String> {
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
    Ok(Setting { key, value: unquoted(value)?, place: "--set".into() })
}

/// `--vary KEY=A,B,C` or `KEY=1..3`.
pub(crate) fn axis(text: &str) -> Result<Axis> {
    let (key, list) = key_and_value(text)?;
    let mut depth = 0i32;
    let splits_here = |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth == 0
    };
    let mut values = Vec::new();
    for item in list.split(splits_here).map(str::trim) {
        if item.is_empty() {
            refuse!("a value is missing from the list");
        }
        if item.len() == 3
            && item.starts_with('0')
            && item.bytes().all(|byte| byte.is_ascii_digit())
        {
            refuse!(
                "{} is ambiguous: commas separate values here, so write thousands as 1000 or 1_000",
                quoted(list)
            );
        }
        let Some((first, last)) = item.split_once("..") else {
            values.push(unquoted(item)?);
            continue;
        };
        let end = |text| {
            parse_count(text, 0..=u64::MAX).map_err(|_| {
                Error::input(
                    "a range takes whole numbers, such as 1..3; list other values as A,B,C",
                )
            })
        };
        let (first, last) = (end(first)?, end(last)?);
        if first > last {
            refuse!("the range {} runs backwards", quoted(item));
        }
        if (last - first).saturating_add(values.len() as u64) >= MAX_RULE_SETS {
            refuse!(
                "the range {} takes the sweep past its limit of {} rule sets",
                quoted(item),
                grouped(MAX_RULE_SETS)
            );
        }
        values.extend((first..=last).map(|value| value.to_string()));
    }
    Ok(Axis { key, values })
}

/// `--edge 2%..4%`.
pub(crate) fn edge_range(text: &str) -> Result<RangeInclusive<Ratio>> {
    let Some((low, high)) = text.split_once("..") else {
        refuse!("expected a range, such as 2%..4%")
    };
    let (low_share, high_share) = (parse_share(low)?, parse_share(high)?);
    if !low.contains('%') && high.contains('%') && !low_share.is_zero() {
        refuse!("{} is ambiguous: give both ends a % sign, or neither", quoted(text));
    }
    if low_share > high_share {
        refuse!("the range {} runs backwards", quoted(text));
    }
    Ok(low_share..=high_share)
}

/// `--precision 0.1%`.
pub(crate) fn precision(text: &str) -> Result<f64> {
    match float(&parse_part(text)?) {
        0.0 => refuse!("must be above 0, such as 0.1%"),
        half_width => Ok(half_width),
    }
}

/// `--max-ruin 1%`.
pub(crate) fn max_ruin(text: &str) -> Result<Ratio> {
    let risk = if text.contains('%') { parse_chance(text)? } else { parse_part(text)? };
    check_resolvable(&risk).map(|()| risk)
}

/// `--min-survival 90%`.
pub(crate) fn min_survival(text: &str) -> Result<Ratio> {
    let survival = parse_chance(text)?;
    check_resolvable(&(Ratio::ONE - &survival)).map(|()| survival)
}

fn check_resolvable(risk: &Ratio) -> Result<()> {
    if !risk.is_zero() && *risk < ratio(1, 1_000_000_000u32) {
        refuse!("risks are solved to one in a billion; allow at least that much, or none at all");
    }
    Ok(())
}

/// Dice or totals such as `11,9`: so `many` of them, each among `faces`.
pub(crate) fn dice(
    text: &str,
    many: RangeInclusive<usize>,
    faces: RangeInclusive<u8>,
) -> Result<Vec<u8>> {
    let die = |item: &str| {
        let face = item.parse().ok().filter(|face| faces.contains(face));
        face.ok_or_else(|| {
            Error::input(format!(
                "the dice show {} to {}, not {}",
                faces.start(),
                faces.end(),
                quoted(item)
            ))
        })
    };
    let items = text.split(',').flat_map(|item| {
        if item.trim().is_empty() { vec![""] } else { item.split_whitespace().collect() }
    });
    let dice: Vec<u8> = items.map(die).collect::<Result<_>>()?;
    if !many.contains(&dice.len()) {
        let wanted = if many.start() == many.end() { "" } else { "at most " };
        refuse!("takes {wanted}{} dice, not {}", many.end(), dice.len());
    }
    Ok(dice)
}
