//! Reads numbers as people type them, exactly, and writes them as people read them.
//!
//! Countries disagree on whether `1,500` and `1.500` are fifteen hundred or one and a half, so a
//! number that could be either is refused. Every reader of numbers and lists in the crate decides
//! that with [`is_grouped_in_thousands`] or [`split_last_group`].

use std::ops::RangeInclusive;

use dashu_int::UBig;

use crate::error::{Error, Result, quoted, refuse};
use crate::stats::{Ratio, float, ratio};

/// No real number is longer, and a very long one would be slow to read exactly.
const MAX_NUMBER_LENGTH: usize = 100;

/// Parses a signed decimal such as `-1.5`, `1_000`, `1,000,000` or `1e6`. A comma may only group
/// thousands.
pub(crate) fn parse_decimal(text: &str) -> Result<Ratio> {
    let text = text.trim();
    let not_a_number = || Error::input(format!("{} is not a number", quoted(text)));
    if text.len() > MAX_NUMBER_LENGTH {
        refuse!(
            "{} is too long for a number (at most {MAX_NUMBER_LENGTH} characters)",
            quoted(text)
        );
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i8 = exponent.parse().map_err(|_| not_a_number())?;
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [whole, decimals].concat().replace(['_', ','], "");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(not_a_number());
    }
    if decimals.contains(',')
        || (whole.contains(',') && !is_grouped_in_thousands(whole, |c| c == ','))
    {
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

/// Parses a decimal that may end in `k`, `M` or `B`.
pub(crate) fn parse_amount(text: &str) -> Result<Ratio> {
    let suffixes = [(['k', 'K'], 1_000), (['m', 'M'], 1_000_000), (['b', 'B'], 1_000_000_000)];
    let scaled = |&(suffix, scale): &([char; 2], u64)| {
        Some(parse_decimal(text.trim().strip_suffix(suffix)?).ok()? * Ratio::from(scale))
    };
    suffixes.iter().find_map(scaled).map_or_else(|| parse_decimal(text), Ok)
}

/// Parses a whole number in `range`, which may also be typed as `500k`, `1.5M` or `2B`.
pub(crate) fn parse_count(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    let text = text.trim();
    let allowed =
        || format!("a whole number from {} to {}", grouped(*range.start()), grouped(*range.end()));
    if let Some((whole, "000")) = split_last_group(text, &['.'])
        && whole.len() <= GROUP_LENGTH
        && !whole.contains('.')
    {
        return Err(ambiguous_mark(text, whole, &format!("{whole}000")));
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

/// Refuses a typed amount such as `40,100,180,300`, which is more likely to be a list than 40
/// billion. No list has a value such as `000` or `050`, so `1,000,000` passes.
pub(crate) fn check_not_list(text: &str) -> Result<()> {
    let digits = text.trim().trim_end_matches(char::is_alphabetic);
    let groups: Vec<_> = digits.split(',').collect();
    let is_value = |group: &&str| !group.starts_with('0') && group.parse::<u16>().is_ok();
    if !is_grouped_in_thousands(digits, |c| c == ',') || !groups.iter().all(is_value) {
        return Ok(());
    }
    // People list round sums. `100,200` is a list, where `1,500` and `12,500` are single amounts.
    let are_round = groups.iter().all(|group| group.ends_with(['0', '5']));
    let starts_large = groups[0].len() > 1;
    let is_list = match groups.len() {
        1 => false,
        2 => are_round && starts_large,
        3 => are_round || starts_large,
        _ => true,
    };
    if is_list {
        refuse!(
            "{} looks like a list, but this takes one number; if it is one, write {}",
            quoted(text),
            text.trim().replace(',', "")
        );
    }
    Ok(())
}

/// Parses a share typed as `5%` or `0.05`. A bare `5` is refused, as it may mean 5% or 500%.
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

/// Parses a share from 0 to 100%.
pub(crate) fn parse_chance(text: &str) -> Result<Ratio> {
    let share = parse_share(text)?;
    if share < Ratio::ZERO || share > Ratio::ONE {
        refuse!("must be from 0% to 100%, not {}", quoted(text));
    }
    Ok(share)
}

/// Parses a share from 0 to under 100%. A bare `1` is called ambiguous, as it may well mean 1%.
pub(crate) fn parse_share_below_one(text: &str) -> Result<Ratio> {
    let share = parse_share(text)?;
    if share.is_one() && !text.contains('%') {
        return Err(ambiguous_share(text.trim(), &share));
    }
    if share < Ratio::ZERO || share >= Ratio::ONE {
        refuse!("must be from 0% to under 100%, not {}", quoted(text));
    }
    Ok(share)
}

/// Parses a share from 0 to 100%, of which 100% must be written with its % sign.
pub(crate) fn parse_part_or_all(text: &str) -> Result<Ratio> {
    if text.contains('%') { parse_chance(text) } else { parse_share_below_one(text) }
}

fn ambiguous_share(text: &str, share: &Ratio) -> Error {
    let literally = float(&(share * Ratio::from(100)));
    Error::input(format!("`{text}` is ambiguous: {text}% or {literally}%? Write it with a % sign"))
}

/// Returns `value` if it is a whole number that fits in a `u64`.
pub(crate) fn whole_number(value: &Ratio) -> Option<u64> {
    value.is_int().then(|| u64::try_from(value.numerator()).ok())?
}

/// What may stand between the prize and the stake in odds. Only `for` counts the stake as part of
/// the prize.
pub(crate) const ODDS_SEPARATORS: [&str; 6] = [":", "/", "-to-", "to", "-for-", "for"];

/// Parses odds such as `1.5`, `1k`, `3:2`, `3/2`, `3 to 2`, `5 for 2` or `evens`. Returns the odds
/// to 1 in hundredths, so `3:2` gives 150.
pub(crate) fn parse_odds(text: &str) -> Result<u32> {
    let odds = odds_to_one(text)?;
    if odds < Ratio::ZERO || odds > Ratio::from(10_000) {
        refuse!("odds run from 0 to 10,000 to 1, not {}", quoted(text));
    }
    match whole_number(&(&odds * Ratio::from(100))) {
        Some(hundredths) => Ok(hundredths as u32),
        None => refuse!(
            "{} is about {:.4} to 1, which cannot be written with two decimals; odds have no more",
            quoted(text),
            float(&odds)
        ),
    }
}

fn odds_to_one(text: &str) -> Result<Ratio> {
    let lowered = text.trim().to_ascii_lowercase();
    if matches!(lowered.as_str(), "even" | "evens" | "even money") {
        return Ok(Ratio::ONE);
    }
    let amount = |part: &str| match parse_amount(part) {
        Err(_) if !part.contains(',') => Err(Error::input(format!(
            "{} is not a number, nor odds such as 3:2, 3 to 2 or 30 for 1",
            quoted(text)
        ))),
        read => check_point(part).and(read),
    };
    let parts = ODDS_SEPARATORS
        .iter()
        .find_map(|separator| Some((separator, lowered.split_once(separator)?)));
    let Some((separator, (prize, stake))) = parts else { return amount(&lowered) };
    let (prize, stake) = (amount(prize)?, amount(stake)?);
    if stake <= Ratio::ZERO {
        refuse!("the stake in {} must be above 0", quoted(text));
    }
    Ok(prize / stake - Ratio::from(u8::from(separator.contains("for"))))
}

/// The number of digits between two thousands separators.
pub(crate) const GROUP_LENGTH: usize = 3;

/// Whether `text` is laid out like a number whose thousands are separated by the characters that
/// `is_mark` accepts: a first group of one to three that does not start with 0, then groups of
/// three. The caller checks that the groups are digits, if it needs to.
pub(crate) fn is_grouped_in_thousands(text: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let mut groups = text.split(is_mark);
    let leads = |first: &str| (1..=GROUP_LENGTH).contains(&first.len()) && !first.starts_with('0');
    groups.next().is_some_and(leads) && groups.all(|group| group.len() == GROUP_LENGTH)
}

/// Splits `text` at the last of the `marks` in it, if what follows is as long as a group of
/// thousands. This is a looser test than [`is_grouped_in_thousands`], for readers that would rather
/// refuse any number with three decimals.
pub(crate) fn split_last_group<'a>(text: &'a str, marks: &[char]) -> Option<(&'a str, &'a str)> {
    text.rsplit_once(marks).filter(|(_, group)| group.len() == GROUP_LENGTH)
}

/// Refuses a number such as `1.500`, whose point groups thousands in much of Europe. `1.125` is
/// allowed, because a decimal that does not end in 0 has no shorter spelling to ask for.
pub(crate) fn check_point(text: &str) -> Result<()> {
    let text = text.trim();
    let unsigned = text.trim_start_matches(['+', '-']);
    let Some((whole, decimals)) = unsigned.split_once('.') else { return Ok(()) };
    let is_digits = [whole, decimals].concat().bytes().all(|byte| byte.is_ascii_digit());
    if is_digits && is_grouped_in_thousands(unsigned, |c| c == '.') && text.ends_with('0') {
        return Err(ambiguous_mark(text, trim_decimals(text), &text.replace('.', "")));
    }
    Ok(())
}

/// Reads a number from a table, which may come from any country. `parse` knows only the decimal
/// point, with commas between thousands.
///
/// Spaces may group thousands, as in `3 000`. A number with a comma is tried both as it stands and
/// with commas and points swapped. If `parse` accepts only one reading, as with `0,5`, that is the
/// value. If it accepts both, as with `1,500`, the number is refused as ambiguous, unless
/// `prefers_point` says that the file is known to use a decimal point.
pub(crate) fn parse_any_locale<T: PartialEq>(
    text: &str,
    prefers_point: bool,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<T> {
    if text.contains(char::is_whitespace)
        && is_grouped_in_thousands(text, |c| c == ',' || c.is_whitespace())
    {
        return parse(&text.replace(char::is_whitespace, ""));
    }
    if !text.contains(',') {
        return parse(text);
    }
    let swap = |c| match c {
        ',' => '.',
        '.' => ',',
        _ => c,
    };
    let swapped: String = text.chars().map(swap).collect();
    match (parse(text), parse(&swapped)) {
        (Ok(one), Ok(other)) if one != other && !prefers_point => {
            Err(ambiguous_mark(text, &text.replace(',', ""), trim_decimals(&swapped)))
        }
        (Err(_), Ok(value)) => Ok(value),
        (as_written, _) => as_written,
    }
}

/// Reads an integer that a spreadsheet may have written as `7.0`, `7,0` or `7E+00`. `7.000` gives
/// `None`, since its mark may group thousands.
pub(crate) fn parse_integer_any_locale(text: &str) -> Option<i64> {
    let from_decimal = || {
        let may_be_grouped = split_last_group(text, &['.', ',']).is_some();
        let number = parse_decimal(&text.replace(',', ".")).ok().filter(|_| !may_be_grouped)?;
        whole_number(&number)?.try_into().ok()
    };
    text.parse().ok().or_else(from_decimal)
}

/// Returns the error for a number whose point or comma has two readings, with a spelling of each.
fn ambiguous_mark(text: &str, one: &str, other: &str) -> Error {
    Error::input(format!("{} is ambiguous: write {one} or {other}", quoted(text)))
}

/// Removes the trailing zeros of a `decimal`, and its point if nothing is left after that.
fn trim_decimals(decimal: &str) -> &str {
    decimal.trim_end_matches('0').trim_end_matches('.')
}

/// Writes a count with commas between its thousands: `1234567` as `1,234,567`.
pub(crate) fn grouped(count: impl Into<u128>) -> String {
    let digits = count.into().to_string();
    let groups: Vec<_> =
        digits.as_bytes().rchunks(GROUP_LENGTH).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Writes a number of hundredths as a decimal: `150` as `1.5`.
pub(crate) fn hundredths(count: u32) -> String {
    trim_decimals(&format!("{}.{:02}", count / 100, count % 100)).to_owned()
}

/// Writes dice with spaces between them, so that a spreadsheet does not take them for a date.
pub(crate) fn spaced(dice: &[u8]) -> String {
    dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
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
        let shares = [parse_share("5"), parse_share_below_one("1"), parse_share("2,5%")]
            .map(Result::unwrap_err);
        for error in errors.iter().chain(&shares) {
            assert!(error.to_string().contains("ambiguous"), "{error}");
        }
        assert!(shares[0].to_string().contains("5% or 500%"));
    }

    #[test]
    fn a_list_is_told_from_grouped_thousands() {
        for text in ["40,100,180,300", "2,117,234,351", "37,112,260", "5,100,200", "100,200k"] {
            assert!(check_not_list(text).is_err(), "{text}");
        }
        for text in ["200", "1,500", "5,250", "12,500", "250,000", "1,250,000", "1,234,567", "7,11"]
        {
            assert_eq!(check_not_list(text), Ok(()), "{text}");
        }
    }

    #[test]
    fn nonsense_and_overflow_are_refused() {
        for text in
            ["", "k", "-1", "0", "1.5", "1e99", "1e999", "NaN", "inf", "1 2", "--1", "٣", "1kk"]
        {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn odds_can_be_typed_in_many_ways() {
        for (hundredths, texts) in [
            (150, &["1.5", "3:2", "3 : 2", "3/2", "3 to 2", "3-TO-2", "5 for 2", "1.5to1"][..]),
            (2900, &["30 for 1", "30-for-1", "29:1"]),
            (100_000, &["1,000", "1,000 to 1", "1k", "1K:1", "1e3"]),
            (100, &["evens", "Even money", "1.00"]),
            (0, &["0", "0:1", "1 for 1"]),
        ] {
            texts.iter().for_each(|text| assert_eq!(parse_odds(text), Ok(hundredths), "{text}"));
        }
    }

    #[test]
    fn other_odds_are_refused_with_the_reason() {
        for (text, reason) in [
            ("4:3", "two decimals"),
            ("3:0", "stake"),
            ("-3:-2", "stake"),
            ("1 for 2", "0 to 10,000"),
            ("11k", "0 to 10,000"),
            ("1,5 to 1", "ambiguous"),
            ("1.000", "write 1 or 1000"),
            ("2.500 for 1", "write 2.5 or 2500"),
            ("3 to 1.000", "write 1 or 1000"),
            ("3:2:1", "nor odds"),
            ("1-3", "nor odds"),
        ] {
            assert!(parse_odds(text).unwrap_err().to_string().contains(reason), "{text}");
        }
    }
}
