//! Reads ranges such as `1..3`, `d6..d12` and `0.5%..3%..0.5%`, which may stand in any list. The
//! values are worked out in fractions, so that no step is lost to rounding.

use super::number::{check_point, grouped, parse_amount, whole_number};
use crate::error::{Error, Result, quoted, refuse};
use crate::stats::{Ratio, float};

/// The most values that ranges may bring a list to.
const MAX_VALUES: u64 = 100_000;

/// Adds `item` to `values` or, if it is a range, each value that it stands for. A range includes its
/// last value if a step lands on it.
pub(crate) fn add_values(item: &str, values: &mut Vec<String>) -> Result<()> {
    let Some((first, rest)) = range_ends(item)? else {
        values.push(item.into());
        return Ok(());
    };
    let (last, step) = match rest.split_once("..") {
        Some((last, step)) => (last, Some(step)),
        None => (rest, None),
    };
    let unit = if last.trim().ends_with('%') { "%" } else { "" };
    let read = |part: &str| read_part(part, unit, item);
    let (first, last) = (read(first)?, read(last)?);
    let step = match step {
        Some(step) => read(step)?,
        None if first.is_int() && last.is_int() => Ratio::ONE,
        None => refuse!(
            "a range takes whole numbers or whole percents unless it has a step, as in 1..3 or \
             0.5%..3%..0.5%"
        ),
    };
    if step.is_zero() {
        refuse!("the step of {} is 0; it must be above 0", quoted(item));
    }
    if first > last {
        return Err(backward_range_error(item));
    }
    if step > last && rest.contains("..") {
        refuse!("the step of {} is above its end; write FIRST..LAST..STEP", quoted(item));
    }
    if (&last - &first) / &step + Ratio::from(values.len()) >= Ratio::from(MAX_VALUES) {
        let most = grouped(MAX_VALUES);
        refuse!("the range {} takes the list past its limit of {most} values", quoted(item));
    }
    let mut value = first;
    while value <= last {
        values.push(match whole_number(&value) {
            Some(whole) => format!("{whole}{unit}"),
            None => format!("{}{unit}", float(&value)),
        });
        value += &step;
    }
    Ok(())
}

/// Reads one of the numbers in `range`. Any but 0 must have the range's `unit`.
fn read_part(part: &str, unit: &str, range: &str) -> Result<Ratio> {
    let part = part.trim();
    let digits = part.strip_suffix('%').unwrap_or(part);
    let digits = digits.strip_prefix(['d', 'D']).unwrap_or(digits);
    check_point(digits)?;
    let Some(number) = parse_amount(digits).ok().filter(|number| *number >= Ratio::ZERO) else {
        refuse!(
            "a range takes numbers from 0 up, as in 1..3, 1%..5% or, with a step, 5..50..5; not {}",
            quoted(range)
        );
    };
    if part.ends_with('%') == unit.is_empty() && !number.is_zero() {
        return Err(mixed_range_error(range));
    }
    Ok(number)
}

/// Rewrites a list whose items are parted by commas, with the values of each range in its place.
pub(crate) fn spelt_out(list: &str) -> Result<String> {
    let mut values = Vec::new();
    for item in list.split(',') {
        add_values(item, &mut values)?;
    }
    Ok(values.join(","))
}

/// Splits `text` at its first two dots, or returns `None` if it is not a range.
pub(crate) fn range_ends(text: &str) -> Result<Option<(&str, &str)>> {
    if text.contains("...") {
        refuse!(
            "{} is ambiguous, since a third dot may be a decimal point; a range has two, as in 0%..5%",
            quoted(text)
        );
    }
    Ok(text.split_once(".."))
}

/// Returns the error for a `range` in which only some numbers have a % sign.
pub(crate) fn mixed_range_error(range: &str) -> Error {
    Error::input(format!(
        "{} is ambiguous: give both ends a % sign, or neither, and any step likewise",
        quoted(range)
    ))
}

pub(crate) fn backward_range_error(range: &str) -> Error {
    Error::input(format!("the range {} runs backwards", quoted(range)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_steps_exactly_and_stops_at_or_before_its_end() {
        for (list, expected) in [
            ("5..20..5", "5,10,15,20"),
            ("1,10..35..10,7", "1,10,20,30,7"),
            ("0.5%..2%..0.5%", "0.5%,1%,1.5%,2%"),
            ("0..0.3..0.1", "0,0.1,0.2,0.3"),
            ("0..2%", "0%,1%,2%"),
            ("d6 .. d12 .. 3", "6,9,12"),
            ("1k..2k..500", "1000,1500,2000"),
            ("10..12..5", "10"),
            ("0..0", "0"),
        ] {
            assert_eq!(spelt_out(list).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_faulty_range_is_refused_with_its_cause() {
        for (list, cause) in [
            ("5..50..0", "is 0"),
            ("1%..5%..0", "is 0"),
            ("5..50..-5", "from 0 up"),
            ("5..50..", "from 0 up"),
            ("1..9..2..3", "from 0 up"),
            ("50..5..5", "backwards"),
            ("5..5..50", "FIRST..LAST..STEP"),
            ("0.5..3", "unless it has a step"),
            ("1%..5%..1", "% sign"),
            ("1..5..1%", "% sign"),
            ("1..3...5", "third dot"),
            ("1..2.000", "ambiguous"),
            ("0..1..1e-99", "100,000"),
            ("1..60k,1..60k", "100,000"),
        ] {
            let error = spelt_out(list).expect_err(list).to_string();
            assert!(error.contains(cause), "{list}: {error}");
        }
    }
}
