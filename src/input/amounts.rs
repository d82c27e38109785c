//! Sums of coins that are typed as a list, or with a sign.

use super::lists;
use crate::error::{Result, refuse};
use crate::game::number::{parse_count, parse_decimal};
use crate::stats::float;
use crate::study::bounds;

/// Antes such as `2,1,3,2`, parted by commas or spaces.
pub(crate) fn antes(text: &str) -> Result<Vec<u64>> {
    let parts: Vec<_> = text.split(',').collect();
    if parts.iter().any(|part| part.trim().is_empty()) {
        refuse!("an ante is missing from the list");
    }
    lists::check_spelling(&parts, is_ante)?;
    // Seats may ante alike and in any order, but hardly 1 and 500 by turns all the way round.
    let is_one_ante = |pair: &[&str]| matches!(pair, [head, group] if head.len() == 1 && lists::may_group(head, group) && *group > "100");
    if parts.len() > 2 && parts.chunks(2).all(is_one_ante) {
        return Err(lists::grouped_thousands(text));
    }
    let antes = parts.iter().flat_map(|part| part.split_whitespace());
    antes.map(|ante| parse_count(ante, bounds::ANTE)).collect()
}

/// Antes to choose from, such as `2,4,5`.
pub(crate) fn alternative_antes(text: &str) -> Result<Vec<u64>> {
    lists::check_order(&text.split(',').collect::<Vec<_>>(), is_ante)?;
    antes(text)
}

fn is_ante(text: &str) -> bool {
    parse_count(text, bounds::ANTE).is_ok()
}

/// A gain or a loss, such as `-900`, `-1.5k` or `12.35`.
pub(crate) fn signed_coins(text: &str) -> Result<f64> {
    let text = text.trim().replace('\u{2212}', "-");
    let (sign, size) = text.strip_prefix('-').map_or((1.0, &*text), |size| (-1.0, size));
    let whole = parse_count(size, bounds::FUNDS).map(|coins| coins as f64);
    // Commission leaves parts of coins; but `1.500` may group thousands, and is left refused.
    let has_cents = size.rsplit_once('.').is_some_and(|(_, cents)| cents.len() != 3);
    let size = match whole {
        Err(_) if has_cents && !size.starts_with('-') => float(&parse_decimal(size)?),
        whole => whole?,
    };
    // Adding zero turns -0 into 0.
    Ok(sign * size + 0.0)
}
