//! What a table calls its coins.

use crate::error::{Result, refuse, reorders_text};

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
