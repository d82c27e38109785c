//! Odds as casinos write them.

use super::reading::{check_point, parse_amount, whole_number};
use crate::error::{Error, Result, quoted, refuse};
use crate::stats::{Ratio, float};

/// What may stand between prize and stake. Only `for` counts the stake as part of the prize.
const JOINS: [&str; 6] = [":", "/", "-to-", "to", "-for-", "for"];

/// Odds to 1, in hundredths, from `1.5`, `1k`, `3:2`, `3/2`, `3 to 2`, `5 for 2` or `evens`.
pub(crate) fn parse_odds(text: &str) -> Result<u32> {
    let odds = to_one(text)?;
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

fn to_one(text: &str) -> Result<Ratio> {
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
    let parts = JOINS.iter().find_map(|join| Some((join, lowered.split_once(join)?)));
    let Some((join, (prize, stake))) = parts else { return amount(&lowered) };
    let (prize, stake) = (amount(prize)?, amount(stake)?);
    if stake <= Ratio::ZERO {
        refuse!("the stake in {} must be above 0", quoted(text));
    }
    Ok(prize / stake - Ratio::from(u8::from(join.contains("for"))))
}

#[cfg(test)]
mod tests {
    use super::parse_odds;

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
