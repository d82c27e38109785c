//! Dice and payments in cells, and what a spreadsheet may have made of them.

use crate::error::{Result, quoted, refuse};
use crate::game::UNIT;
use crate::game::number::{parse_decimal, whole_number};
use crate::input::parse_dice;
use crate::input::table::Cell;
use crate::stats::Ratio;
use crate::study::bounds;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const CURE: &str = "part the dice with spaces, or format the column as text and type them again";

/// Whether the cell is empty, or has only a dash to say so.
pub(super) fn is_blank(cell: Cell) -> bool {
    cell.text.chars().all(|c| "-–—".contains(c))
}

/// A whole number, which a spreadsheet may have written as `7.0`, `7,0` or `7E+00`.
pub(super) fn whole(text: &str) -> Option<i64> {
    // With three decimals, the mark may be one of thousands.
    let written_out = || {
        let is_grouped = text.rfind(['.', ',']).is_some_and(|mark| text.len() - mark == 4);
        let number = parse_decimal(&text.replace(',', ".")).ok().filter(|_| !is_grouped)?;
        whole_number(&number)?.try_into().ok()
    };
    text.parse().ok().or_else(written_out)
}

pub(super) fn dice<const N: usize>(cell: Cell, sides: u8) -> Result<Option<[u8; N]>> {
    if is_blank(cell) {
        return Ok(None);
    }
    cell.check_not_date()?;
    let dice = parse_dice(cell.text, N..=N, sides).or_else(|error| {
        check_not_mangled(cell)?;
        Err(error)
    })?;
    Ok(dice.try_into().ok())
}

/// Refuses what became of `11-9` or `11,9`. Their dice cannot be told back: `7.1` may be 7 and 10.
pub(super) fn check_not_mangled(cell: Cell) -> Result<()> {
    let (text, shown) = (cell.text.to_lowercase(), quoted(cell.text));
    let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    if text.contains('.') && text.parse::<f64>().is_ok() {
        refuse!("{shown} looks like dice that a spreadsheet turned into a decimal; {CURE}");
    }
    let has_date_mark = MONTHS.iter().any(|month| text.contains(month))
        || (text.contains(['/', '.']) && numbers().count() > 1);
    // A year, or the count of days that a date is kept as.
    if numbers().any(|digits| has_date_mark || (4..=5).contains(&digits.len())) {
        refuse!("{shown} looks like dice that a spreadsheet turned into a date; {CURE}");
    }
    Ok(())
}

/// A gain or a loss, such as `+4`, `-3.8` or `(2)`, to the nearest millionth of a coin.
pub(super) fn millionths(text: &str) -> Result<i128> {
    let plain = text.replace(['\u{2212}', '–'], "-");
    let coins = match plain.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        // A sign inside the brackets says the same again.
        Some(loss) => -parse_decimal(loss.trim_start_matches(['-', ' ']))?,
        None => parse_decimal(&plain)?,
    };
    let most = i128::from(*bounds::FUNDS.end()) * i128::from(UNIT);
    match i128::try_from((coins * Ratio::from(UNIT)).round()) {
        Ok(millionths) if (-most..=most).contains(&millionths) => Ok(millionths),
        _ => refuse!("{} is more than any table pays", quoted(text)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_loss_may_have_a_sign_or_brackets_or_both() {
        for text in ["-2", "–2", "(2)", "(-2)", "(\u{2212}2)"] {
            assert_eq!(super::millionths(text), Ok(-2_000_000), "{text}");
        }
    }
}
