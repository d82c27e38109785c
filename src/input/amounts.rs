//! Sums of coins that are typed as a list, or with a sign.

use crate::error::{Result, quoted, refuse};
use crate::game::number::{parse_count, parse_decimal};
use crate::stats::float;
use crate::study::bounds;

/// Antes such as `2,1,3,2`, parted by commas or spaces.
pub(crate) fn antes(text: &str) -> Result<Vec<u64>> {
    let mut antes = Vec::new();
    for part in text.split(',') {
        if part.trim().is_empty() {
            refuse!("an ante is missing from the list");
        }
        if part.len() == 3 && part.starts_with('0') {
            refuse!(
                "{} is ambiguous: commas separate antes here, so write thousands as 1000 or 1k",
                quoted(text)
            );
        }
        for ante in part.split_whitespace() {
            antes.push(parse_count(ante, bounds::ANTE)?);
        }
    }
    Ok(antes)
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
