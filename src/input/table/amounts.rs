//! Amounts of money in a table, which may have a currency beside them or in their header.

use std::cell::OnceCell;

use super::row::Cell;
use crate::error::{Result, quoted, refuse};

/// Words beside an amount that change its size or its sign, and so are no currency.
const NOT_CURRENCY: [&str; 31] = [
    "k", "m", "b", "x", "hundred", "thousand", "million", "billion", "grand", "dozen", "stack",
    "ante", "unit", "time", "percent", "lost", "lose", "loss", "won", "win", "gain", "owed", "owe",
    "minus", "plus", "up", "down", "dr", "cr", "gross", "each",
];

/// Reads the amounts of one file, beside which may stand a currency: `10 Minas`, `-$6` or `5g`.
#[derive(Default)]
pub(in crate::input) struct Amounts {
    /// The first that was met. To add gold to silver would give false books.
    currency: OnceCell<String>,
}

impl Amounts {
    pub(in crate::input) fn read<T: PartialEq>(
        &self,
        cell: Cell,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<T> {
        cell.number(&parse).or_else(|error| {
            let (amount, currency) = split(cell.text).ok_or(error)?;
            let first = self.currency.get_or_init(|| currency.clone());
            if singular(first) != singular(&currency) {
                refuse!(
                    "this amount is in {}, but an earlier one is in {}; give all in one currency",
                    quoted(&currency),
                    quoted(first)
                );
            }
            cell.with_text(&amount).number(&parse)
        })
    }
}

/// A column's name without the currency in brackets after it, as in `Paid (Minas)`.
pub(super) fn without_currency(heading: &str) -> &str {
    let parts = heading.strip_suffix([')', ']']).and_then(|it| it.rsplit_once(['(', '[']));
    parts.filter(|(_, currency)| is_currency(currency.trim())).map_or(heading, |(name, _)| name)
}

/// An amount with its signs and brackets, and the currency that stands on one side of it.
fn split(text: &str) -> Option<(String, String)> {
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
