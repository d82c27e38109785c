//! A card as lines to paste into a game's chat.

use crate::output::card::Card;

/// Minecraft's limit, which it counts in UTF-16 units.
const LONGEST_LINE: usize = 256;

/// Minecraft disconnects a player who sends this, so the other is written in its place.
pub(crate) const SECTION_SIGN: char = '§';
pub(crate) const STAND_IN: &str = "S";

pub(crate) fn card(card: &Card) -> String {
    let mut lines = Vec::new();
    for (heading, sections) in card.parts() {
        lines.push(heading);
        lines.extend(sections.iter().flat_map(|it| packed(it.heading, it.spoken())));
    }
    lines.iter().map(|line| line.replace(SECTION_SIGN, STAND_IN) + "\n").collect()
}

/// Each line starts with the heading, so it can be read alone and is never taken for a command.
fn packed<'a>(heading: &str, sentences: impl Iterator<Item = &'a str>) -> Vec<String> {
    let lead = format!("{heading}:");
    let room = LONGEST_LINE - length(&lead) - 1;
    let mut lines: Vec<String> = Vec::new();
    for piece in sentences.flat_map(|sentence| pieces(sentence, room)) {
        match lines.last_mut().filter(|line| length(line) + 1 + length(piece) <= LONGEST_LINE) {
            Some(line) => line.extend([" ", piece]),
            None => lines.push(format!("{lead} {piece}")),
        }
    }
    lines
}

/// A sentence whole if it fits, or else broken: at a space, where there is one.
fn pieces(mut rest: &str, room: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some((full, _)) =
        rest.char_indices().find(|&(at, c)| length(&rest[..at]) + c.len_utf16() > room)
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
            let lines = packed("Limits", ["Short.", sentence.trim()].into_iter());
            assert!(lines.iter().all(|line| length(line) <= LONGEST_LINE), "{lines:?}");
            let said: String =
                lines.iter().map(|it| it.strip_prefix("Limits: ").unwrap()).collect();
            assert_eq!(said.replace(' ', ""), format!("Short.{sentence}").replace(' ', ""));
        }
    }
}
