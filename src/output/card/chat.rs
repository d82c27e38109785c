//! Renders a card as lines to paste into a game's chat.

use super::Card;

/// Minecraft's limit on a chat message, which it counts in UTF-16 units.
const MAX_LINE_LENGTH: usize = 256;

/// Minecraft disconnects a player who sends this character, so it is replaced.
pub(crate) const SECTION_SIGN: char = '§';
pub(crate) const SECTION_SIGN_REPLACEMENT: &str = "S";

pub(crate) fn render(card: &Card) -> String {
    let mut lines = Vec::new();
    for (heading, sections) in card.parts() {
        lines.push(heading);
        for section in sections {
            let sentences = section.all_sentences();
            lines.extend(pack_lines(section.heading, sentences.iter().map(String::as_str)));
        }
    }
    lines.iter().map(|line| line.replace(SECTION_SIGN, SECTION_SIGN_REPLACEMENT) + "\n").collect()
}

/// Packs `sentences` into lines. Each line starts with `heading`, so that it can be read alone and
/// is never taken for a chat command.
fn pack_lines<'a>(heading: &str, sentences: impl Iterator<Item = &'a str>) -> Vec<String> {
    let lead = format!("{heading}:");
    let max_length = MAX_LINE_LENGTH - length(&lead) - 1;
    let mut lines: Vec<String> = Vec::new();
    for piece in sentences.flat_map(|sentence| split_to_fit(sentence, max_length)) {
        match lines.last_mut().filter(|line| length(line) + 1 + length(piece) <= MAX_LINE_LENGTH) {
            Some(line) => line.extend([" ", piece]),
            None => lines.push(format!("{lead} {piece}")),
        }
    }
    lines
}

/// Splits a sentence into pieces of at most `max_length`, at spaces where there are any.
fn split_to_fit(mut rest: &str, max_length: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some((full, _)) =
        rest.char_indices().find(|&(at, c)| length(&rest[..at]) + c.len_utf16() > max_length)
    {
        let (piece, after) = rest.split_at(rest[..full].rfind(' ').unwrap_or(full));
        pieces.push(piece);
        rest = after.trim_start();
    }
    pieces.push(rest);
    pieces
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_sentence_loses_nothing_and_no_line_is_too_long_or_a_command() {
        for sentence in ["/op ".repeat(200), "/".repeat(600), "🎲/".repeat(200)] {
            let lines = pack_lines("Limits", ["Short.", sentence.trim()].into_iter());
            assert!(lines.iter().all(|line| length(line) <= MAX_LINE_LENGTH), "{lines:?}");
            let said: String =
                lines.iter().map(|it| it.strip_prefix("Limits: ").unwrap()).collect();
            assert_eq!(said.replace(' ', ""), format!("Short.{sentence}").replace(' ', ""));
        }
    }
}
