//! What the readers of sheets and of lists share: the loop over a table's rows, and the reading of
//! dice and payments that a spreadsheet may have changed.

use crate::error::{Result, quoted, refuse};
use crate::game::UNIT;
use crate::game::number::parse_decimal;
use crate::input::dice::{named_action, parse_dice};
use crate::input::table::{InputCell, InputRow, InputTable, NamedRow, TableFile};
use crate::stats::Ratio;
use crate::study::audit::{Skip, Source, SourceKind};
use crate::study::bounds;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Reads `all` the dice in `cell`, or only the number of them that are `shown`. A blank cell has
/// none.
pub(super) fn dice(cell: InputCell, [shown, all]: [u8; 2], sides: u8) -> Result<Vec<u8>> {
    if cell.is_blank() {
        return Ok(Vec::new());
    }
    cell.check_not_date()?;
    let exactly = |count: u8| parse_dice(cell.text, count.into()..=count.into(), sides);
    exactly(shown).or_else(|_| exactly(all)).or_else(|error| {
        check_not_mangled(cell)?;
        if shown > 0 && shown < all && parse_dice(cell.text, 1..=all.into(), sides).is_ok() {
            refuse!("{error}; or give only the {shown} shown before the decision");
        }
        Err(error)
    })
}

/// Refuses the date or decimal that a spreadsheet makes of dice such as `11-9` or `11,9`. The dice
/// cannot be recovered: `7.1` may have been 7 and 1, or 7 and 10.
pub(super) fn check_not_mangled(cell: InputCell) -> Result<()> {
    let text = cell.text.to_lowercase();
    let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    let is_decimal = text.contains('.') && text.parse::<f64>().is_ok();
    let has_date_mark = MONTHS.iter().any(|month| text.contains(month))
        || (text.contains(['/', '.']) && numbers().count() > 1);
    // Four or five digits are a year, or the count of days that a spreadsheet stores a date as.
    if is_decimal || numbers().any(|digits| has_date_mark || (4..=5).contains(&digits.len())) {
        refuse!(
            "{} looks like dice that a spreadsheet turned into a {}; part the dice with spaces, or \
             format the column as text and type them again",
            quoted(cell.text),
            if is_decimal { "decimal" } else { "date" }
        );
    }
    Ok(())
}

/// Parses a gain or a loss, such as `+4`, `-3.8` or `(2)`, to the nearest millionth of a coin.
pub(super) fn parse_millionths(text: &str) -> Result<i128> {
    let plain = text.replace(['\u{2212}', '–'], "-");
    let coins = match plain.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        // Brackets mean a loss, and a minus sign inside them does not reverse that.
        Some(loss) => -parse_decimal(loss.trim_start_matches(['-', ' ']))?,
        None => parse_decimal(&plain)?,
    };
    let limit = i128::from(*bounds::FUNDS.end()) * i128::from(UNIT);
    match i128::try_from((coins * Ratio::from(UNIT)).round()) {
        Ok(millionths) if (-limit..=limit).contains(&millionths) => Ok(millionths),
        _ => refuse!("{} is more than any table pays", quoted(text)),
    }
}

/// Parses each row of `table` with `read`, and passes the result and its line to `take`.
///
/// `read` returns `None` for a row of totals. Such rows and comments are noted in `source` as
/// skipped, and so is any row above the header that looks like data.
pub(super) fn read_rows<T>(
    file: &TableFile,
    table: &InputTable,
    source: &mut Source,
    read: impl Fn(&NamedRow) -> Result<Option<T>>,
    mut take: impl FnMut(usize, T, &mut Source) -> Result<()>,
) -> Result<()> {
    source.unread_columns = table.unread_columns();
    let is_sheet = source.kind == SourceKind::Sheet;
    let is_entry = |row: &InputRow| {
        if is_sheet {
            looks_like_hand(row)
        } else {
            looks_like_roll(row) && row.cells().count() >= table.width()
        }
    };
    for row in file.rows_above(table.line(), is_entry) {
        source.skip(Skip::NotRead, row.line, &row.written());
    }
    for row in table.read_all(read) {
        match row? {
            (row, Some(Some(entry))) => take(row.line, entry, source)
                .map_err(|error| error.at(file.origin.place(row.line)))?,
            (row, None) if is_entry(&row) => source.skip(Skip::NotRead, row.line, &row.written()),
            (row, _) => source.skip(Skip::NoRecord, row.line, &row.written()),
        }
    }
    Ok(())
}

/// Whether `row` has two dice and an action, as a row of a sheet of hands does.
pub(super) fn looks_like_hand(row: &InputRow) -> bool {
    row.cells().any(|cell| named_action(cell.text).is_some())
        && row.cells().any(|cell| parse_dice(cell.text, 2..=2, u8::MAX).is_ok())
}

/// Whether `row` has at most three cells and ends in a face or a small count, as a row of a list of
/// rolls does.
pub(super) fn looks_like_roll(row: &InputRow) -> bool {
    let is_small = |text: &str| text.parse::<u8>().is_ok_and(|face| (1..=100).contains(&face));
    row.cells().count() <= 3 && row.cells().last().is_some_and(|last| is_small(last.text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_may_have_a_sign_or_brackets_or_both() {
        for text in ["-2", "–2", "(2)", "(-2)", "(\u{2212}2)"] {
            assert_eq!(parse_millionths(text), Ok(-2_000_000), "{text}");
        }
    }
}
