//! What a table calls its coins: on its card, and beside the amounts in a file.

use std::cell::OnceCell;

use super::table::Cell;
use crate::error::{Result, quoted, refuse, reorders_text};

/// Words beside an amount that change its size or its sign, and so are no currency.
const NOT_CURRENCY: [&str; 31] = [
    "k", "m", "b", "x", "hundred", "thousand", "million", "billion", "grand", "dozen", "stack",
    "ante", "unit", "time", "percent", "lost", "lose", "loss", "won", "win", "gain", "owed", "owe",
    "minus", "plus", "up", "down", "dr", "cr", "gross", "each",
];

/// A card with a longer name might not fit its page.
const MAX_LENGTH: usize = 400;

/// The name on one line, with a space for whatever would break that line or turn it round.
pub(crate) fn parse(text: &str) -> Result<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || reorders_text(c));
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if name.is_empty() {
        refuse!("the name is empty; give one such as Minas");
    }
    if name.chars().count() > MAX_LENGTH {
        refuse!("the name is longer than the limit of {MAX_LENGTH} characters");
    }
    Ok(name)
}

/// Reads the amounts of one file, beside which may stand a currency: `10 Minas`, `-$6` or `5g`.
#[derive(Default)]
pub(super) struct Amounts {
    /// The first that was met. To add gold to silver would give false books.
    currency: OnceCell<String>,
}

impl Amounts {
    pub(super) fn read<T: PartialEq>(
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
