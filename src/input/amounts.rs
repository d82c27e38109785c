//! Parses money as flags give it: lists of antes, a signed sum, and the name of the currency. Only
//! the command line uses this module.

use std::ops::RangeInclusive;

use super::lists;
use crate::error::{Result, refuse, reorders_text};
use crate::game::number::{check_not_list, parse_count, parse_decimal, split_last_group};
use crate::game::range::add_values;
use crate::stats::float;
use crate::study::bounds;

/// Parses a list of antes such as `2,1,3,2` or `5..50..5`, separated by commas or spaces.
pub(crate) fn antes(text: &str) -> Result<Vec<u64>> {
    let parts: Vec<_> = text.split(',').collect();
    if parts.iter().any(|part| part.trim().is_empty()) {
        refuse!("an ante is missing from the list");
    }
    lists::check_spelling(&parts, is_ante)?;
    // Seats may repeat an ante, and in any order. But a list such as `1,500,2,500`, in which one
    // digit and three alternate throughout, almost surely means 1500 and 2500.
    let is_one_ante = |pair: &[&str]| match pair {
        [head, group] => head.len() == 1 && lists::may_group(head, group) && *group > "100",
        _ => false,
    };
    if parts.len() > 2 && parts.chunks(2).all(is_one_ante) {
        return Err(lists::grouped_thousands_error(text));
    }
    let mut antes = Vec::new();
    for item in parts.iter().flat_map(|part| part.split_whitespace()) {
        add_values(item, &mut antes)?;
    }
    antes.iter().map(|ante| parse_count(ante, bounds::ANTE)).collect()
}

/// Parses a list of antes to choose from, such as `2,4,5`.
pub(crate) fn alternative_antes(text: &str) -> Result<Vec<u64>> {
    lists::check_order(&text.split(',').collect::<Vec<_>>(), is_ante)?;
    antes(text)
}

/// Makes a parser for one player's amount within `range`, such as a purse. Someone who gives a list
/// has several players in mind.
pub(crate) fn of_one_player(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64> + Clone {
    move |text| match check_not_list(text).and_then(|()| parse_count(text, range.clone())) {
        Err(error) if text.contains(',') || text.contains("..") => refuse!(
            "{error}. For several players, write a party file with the columns guest, purse and \
             ante, and give it to `takings`, `limits` or `report` as --crowd FILE"
        ),
        amount => amount,
    }
}

fn is_ante(text: &str) -> bool {
    parse_count(text, bounds::ANTE).is_ok()
}

/// Parses a gain or a loss in coins, such as `-900`, `-1.5k` or `12.35`.
pub(crate) fn signed_coins(text: &str) -> Result<f64> {
    let text = text.trim().replace('\u{2212}', "-");
    let (sign, size) = text.strip_prefix('-').map_or((1.0, &*text), |size| (-1.0, size));
    check_not_list(size)?;
    let whole = parse_count(size, bounds::FUNDS).map(|coins| coins as f64);
    // Commission leaves fractions of a coin, so decimals are allowed. But the point in `1.500` may
    // group thousands, so a number with three decimals stays refused.
    let has_cents = size.contains('.') && split_last_group(size, &['.']).is_none();
    let size = match whole {
        Err(_) if has_cents && !size.starts_with('-') => float(&parse_decimal(size)?),
        whole => whole?,
    };
    // Adding zero turns -0 into 0.
    Ok(sign * size + 0.0)
}

/// A rules card with a longer name for its coins might not fit on its page.
const MAX_CURRENCY_LENGTH: usize = 400;

/// Returns the name of a table's coins as one line. Control characters, and characters that
/// reverse the direction of text, become spaces.
pub(crate) fn parse_currency(text: &str) -> Result<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || reorders_text(c));
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if name.is_empty() {
        refuse!("the name is empty; give one such as Minas");
    }
    if name.chars().count() > MAX_CURRENCY_LENGTH {
        refuse!("the name is longer than the limit of {MAX_CURRENCY_LENGTH} characters");
    }
    Ok(name)
}
