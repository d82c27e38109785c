//! Numbers as people type them: counts, decimals and shares. All are read exactly.

use std::ops::RangeInclusive;

use dashu_int::UBig;

use super::grouped;
use crate::error::{Error, Result, quoted, refuse};
use crate::stats::{Ratio, float, ratio};

/// Longer digit strings and larger exponents are no real input, and would be slow to read.
const LONGEST_NUMBER: usize = 100;

/// A signed decimal such as `-1.5`, `1_000`, `1,000,000` or `1e6`.
pub(crate) fn parse_decimal(text: &str) -> Result<Ratio> {
    let text = text.trim();
    let not_a_number = || Error::input(format!("{} is not a number", quoted(text)));
    if text.len() > LONGEST_NUMBER {
        refuse!("{} is too long for a number (at most {LONGEST_NUMBER} characters)", quoted(text));
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i8 = exponent.parse().map_err(|_| not_a_number())?;
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [whole, decimals].concat().replace(['_', ','], "");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(not_a_number());
    }
    if decimals.contains(',') || (whole.contains(',') && !is_grouped_in_threes(whole)) {
        refuse!(
            "{} is ambiguous: a comma may only group thousands, as in 1,500; write decimals as 1.5",
            quoted(text)
        );
    }
    let power = isize::from(exponent) - decimals.replace('_', "").len() as isize;
    let digits: UBig = digits.parse().map_err(|_| not_a_number())?;
    let scale = UBig::from(10u8).pow(power.unsigned_abs());
    let size = if power < 0 { ratio(digits, scale) } else { Ratio::from(digits * scale) };
    Ok(if mantissa.starts_with('-') { -size } else { size })
}

/// Whether commas part `whole` as they would its thousands.
pub(crate) fn is_grouped_in_threes(whole: &str) -> bool {
    let mut groups = whole.split(',');
    let leads = |first: &str| (1..=3).contains(&first.len()) && !first.starts_with('0');
    groups.next().is_some_and(leads) && groups.all(|group| group.len() == 3)
}

/// Refuses a number such as `1.500`, whose point groups thousands in much of Europe. A last digit
/// other than 0, as in `1.125`, is needed by the decimal, which then has no other spelling.
pub(crate) fn check_point(text: &str) -> Result<()> {
    let text = text.trim();
    let Some((whole, decimals)) = text.trim_start_matches(['+', '-']).split_once('.') else {
        return Ok(());
    };
    let is_digits = [whole, decimals].concat().bytes().all(|byte| byte.is_ascii_digit());
    if is_digits && is_grouped_in_threes(&format!("{whole},{decimals}")) && text.ends_with('0') {
        refuse!(
            "{} is ambiguous: write {} or {}",
            quoted(text),
            text.trim_end_matches('0').trim_end_matches('.'),
            text.replace('.', "")
        );
    }
    Ok(())
}

/// A decimal that may end in `k`, `M` or `B`.
pub(crate) fn parse_amount(text: &str) -> Result<Ratio> {
    let suffixes = [(['k', 'K'], 1_000), (['m', 'M'], 1_000_000), (['b', 'B'], 1_000_000_000)];
    let scaled = |&(suffix, scale): &([char; 2], u64)| {
        Some(parse_decimal(text.trim().strip_suffix(suffix)?).ok()? * Ratio::from(scale))
    };
    suffixes.iter().find_map(scaled).map_or_else(|| parse_decimal(text), Ok)
}

/// A whole number in `range`, which may also be typed as `500k`, `1.5M` or `2B`.
pub(crate) fn parse_count(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    let text = text.trim();
    let allowed =
        || format!("a whole number from {} to {}", grouped(*range.start()), grouped(*range.end()));
    if let Some((whole, "000")) = text.split_once('.').filter(|(whole, _)| whole.len() <= 3) {
        refuse!("{} is ambiguous: write {whole} or {whole}000", quoted(text));
    }
    let value = match parse_amount(text) {
        Ok(value) => value,
        Err(error) if text.contains(',') => return Err(error),
        Err(_) => refuse!("{} is not {}", quoted(text), allowed()),
    };
    match whole_number(&value).filter(|count| range.contains(count)) {
        Some(count) => Ok(count),
        None => refuse!("must be {}, not {}", allowed(), quoted(text)),
    }
}

/// A share typed as `5%` or `0.05`.
pub(crate) fn parse_share(text: &str) -> Result<Ratio> {
    let text = text.trim();
    if let Some(percent) = text.strip_suffix('%') {
        return Ok(parse_decimal(percent)? / Ratio::from(100));
    }
    let share = parse_decimal(text)?;
    if share > Ratio::ONE || share < Ratio::NEG_ONE {
        return Err(ambiguous_share(text, &share));
    }
    Ok(share)
}

/// A share from 0 to 100%.
pub(crate) fn parse_chance(text: &str) -> Result<Ratio> {
    let share = parse_share(text)?;
    if share < Ratio::ZERO || share > Ratio::ONE {
        refuse!("must be from 0% to 100%, not {}", quoted(text));
    }
    Ok(share)
}

/// A share from 0 to under 100%, where a bare `1` is more likely to mean 1%.
pub(crate) fn parse_part(text: &str) -> Result<Ratio> {
    let share = parse_share(text)?;
    if share.is_one() && !text.contains('%') {
        return Err(ambiguous_share(text.trim(), &share));
    }
    if share < Ratio::ZERO || share >= Ratio::ONE {
        refuse!("must be from 0% to under 100%, not {}", quoted(text));
    }
    Ok(share)
}

fn ambiguous_share(text: &str, share: &Ratio) -> Error {
    let literally = float(&(share * Ratio::from(100)));
    Error::input(format!("`{text}` is ambiguous: {text}% or {literally}%? Write it with a % sign"))
}

pub(crate) fn whole_number(value: &Ratio) -> Option<u64> {
    value.is_int().then(|| u64::try_from(value.numerator()).ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(text: &str) -> Result<u64> {
        parse_count(text, 1..=u64::MAX)
    }

    #[test]
    fn counts_can_be_typed_in_many_ways() {
        for text in
            ["1000000", "1_000_000", "1,000,000", "1e6", "1000k", "1M", "0.001B", " +1000000.0 "]
        {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn what_could_mean_two_things_is_called_ambiguous() {
        let errors =
            ["1,5", "1,0000", "0,500", "1.000", "1.000,5"].map(|text| count(text).unwrap_err());
        let shares =
            [parse_share("5"), parse_part("1"), parse_share("2,5%")].map(Result::unwrap_err);
        for error in errors.iter().chain(&shares) {
            assert!(error.to_string().contains("ambiguous"), "{error}");
        }
        assert!(shares[0].to_string().contains("5% or 500%"));
    }

    #[test]
    fn nonsense_and_overflow_are_refused() {
        for text in
            ["", "k", "-1", "0", "1.5", "1e99", "1e999", "NaN", "inf", "1 2", "--1", "٣", "1kk"]
        {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
