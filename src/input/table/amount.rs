//! Reads amounts of money, whose currency may stand in their cells or in their headings.

use std::cell::OnceCell;

use super::row::InputCell;
use crate::error::{Result, quoted, refuse};

/// Words that change the size or the sign of an amount, and so cannot be the name of a currency.
const NOT_CURRENCY: [&str; 31] = [
    "k", "m", "b", "x", "hundred", "thousand", "million", "billion", "grand", "dozen", "stack",
    "ante", "unit", "time", "percent", "lost", "lose", "loss", "won", "win", "gain", "owed", "owe",
    "minus", "plus", "up", "down", "dr", "cr", "gross", "each",
];

/// Words that show a heading's brackets to hold a remark, as in `Paid (net)`, and no currency.
const REMARKS: [&str; 18] = [
    "coin", "money", "net", "total", "amount", "optional", "min", "minimum", "max", "maximum",
    "avg", "average", "usual", "typical", "start", "starting", "per", "guess",
];

/// Reads the amounts of money in one file. Each may have a currency beside it, as in `10 Minas`,
/// `-$6` or `5g`.
#[derive(Default)]
pub(in crate::input) struct AmountReader {
    /// The first currency in the file. Any other is refused, since adding gold to silver would give
    /// false accounts.
    currency: OnceCell<String>,
}

impl AmountReader {
    /// Notes any currency in the `heading` of a column of amounts.
    pub(super) fn note_heading(&self, heading: &str) -> Result<()> {
        let Some(currency) = split_heading(heading).1 else { return Ok(()) };
        let words: Vec<_> = currency.split(' ').map(singular).collect();
        if words.len() > 2 || words.iter().any(|word| REMARKS.contains(&word.as_str())) {
            return Ok(());
        }
        self.note(currency).map_err(|error| error.at(quoted(heading)))
    }

    /// Reads the amount in `cell` with `parse`, after removing any currency.
    pub(in crate::input) fn read<T: PartialEq>(
        &self,
        cell: InputCell,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<T> {
        cell.number(&parse).or_else(|error| {
            let (amount, currency) = split_currency(cell.text).ok_or(error)?;
            self.note(&currency)?;
            cell.with_text(&amount).number(&parse)
        })
    }

    /// Refuses a second currency. A name may be cut short, as `gold` is to `g`.
    fn note(&self, currency: &str) -> Result<()> {
        let first = self.currency.get_or_init(|| currency.into());
        let (one, other) = (first.to_lowercase(), currency.to_lowercase());
        if !one.starts_with(&other) && !other.starts_with(&one) {
            refuse!(
                "this amount is in {}, but an earlier one is in {}; give all in one currency",
                quoted(currency),
                quoted(first)
            );
        }
        Ok(())
    }
}

/// Splits a heading such as `Paid (Minas)` into its name and what may be its currency.
pub(super) fn split_heading(heading: &str) -> (&str, Option<&str>) {
    match heading.strip_suffix([')', ']']).and_then(|it| it.rsplit_once(['(', '['])) {
        Some((name, currency)) if is_currency(currency.trim()) => {
            (name, Some(currency.trim().trim_start_matches("in ")))
        }
        _ => (heading, None),
    }
}

/// Splits `text` into an amount, with its signs and brackets, and the currency that stands on one
/// side of it.
fn split_currency(text: &str) -> Option<(String, String)> {
    let (first, last) =
        (text.find(|c: char| c.is_ascii_digit())?, text.rfind(|c: char| c.is_ascii_digit())?);
    // The `k` of `5k Minas` belongs to the amount.
    let end = last + 1 + usize::from(text[last + 1..].to_ascii_lowercase().starts_with("k "));
    let (before, digits, after) = (&text[..first], &text[first..end], &text[end..]);
    let is_sign = |c: &char| "+-\u{2212}–(".contains(*c);
    let (signs, lead): (String, String) = before.chars().partition(is_sign);
    let (close, tail): (String, String) = after.chars().partition(|&c| c == ')');
    let currency = match (lead.trim(), tail.trim().trim_end_matches('.')) {
        (currency, "") | ("", currency) => currency,
        _ => return None,
    };
    is_currency(currency).then(|| (format!("{signs}{digits}{close}"), currency.into()))
}

fn is_currency(text: &str) -> bool {
    let fits = |c: char| {
        c.is_alphabetic()
            || "$ ".contains(c)
            || !(c.is_ascii() || c.is_numeric() || "–—\u{2212}".contains(c))
    };
    let has_meaning = |word| NOT_CURRENCY.iter().any(|it| singular(it) == singular(word));
    !text.is_empty() && text.chars().all(fits) && !text.split(' ').any(has_meaning)
}

fn singular(word: &str) -> String {
    word.to_lowercase().trim_end_matches('s').into()
}
