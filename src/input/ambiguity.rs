//! Values that are read one way, but may have been meant another.

use crate::error::quoted;
use crate::game::RuleValue;
use crate::game::number::is_grouped_in_threes;
use crate::scenario::Rules;

/// What `text` sets this key to, in whichever game has the key and takes the value.
pub(super) fn reading(key: &str, text: &str) -> Option<RuleValue> {
    let read = |rules: Rules| Some(rules.with(key, text).ok()?.get(key).ok()?.1);
    Rules::published().into_iter().find_map(read)
}

/// A warning, if a decimal point in `text` could group thousands, as it does in much of Europe.
pub(super) fn point_warning(key: &str, text: &str) -> Option<String> {
    let is_in_number = |c: char| c.is_ascii_digit() || c == '.';
    let mut numbers = text.split(|c| !is_in_number(c)).filter(|number| number.contains('.'));
    let doubtful = numbers.find(|number| is_grouped_in_threes(&number.replace('.', ",")))?;
    let taken = reading(key, text)?;
    let other = reading(key, &text.replace(doubtful, &doubtful.replace('.', "")))?;
    (taken != other).then(|| {
        format!(
            "{key}: {} is read as {taken}. If you meant {other}, write it without the point.",
            quoted(text)
        )
    })
}
