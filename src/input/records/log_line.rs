//! A line of a Minecraft log or of pasted chat, down to the words that a player saw.

use encoding_rs::WINDOWS_1252;

/// It starts a colour or a style, which one more character names.
const SECTION_SIGN: char = '§';

const LEVELS: [&str; 5] = ["INFO", "WARN", "ERROR", "DEBUG", "FATAL"];

/// Where a line's words stood.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    /// The chat, as a client logs it.
    Logged,
    /// A log's other lines. Those of a game's own server repeat the chat.
    Other,
    Pasted,
}

/// Sets `text` to the line as UTF-8, and any bytes that are not as Windows-1252, which is how Java
/// wrote logs on Windows.
pub(super) fn decode(line: &[u8], text: &mut String) {
    text.clear();
    for chunk in line.utf8_chunks() {
        text.push_str(chunk.valid());
        if !chunk.invalid().is_empty() {
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
        }
    }
}

/// Takes out colour codes and control characters, and makes every space a plain one.
pub(super) fn unstyle(styled: &str, plain: &mut String) {
    plain.clear();
    let mut rest = styled;
    while let Some(at) = rest.bytes().position(|byte| !(b' '..=b'~').contains(&byte)) {
        plain.push_str(&rest[..at]);
        let mut chars = rest[at..].chars();
        let (first, after) = (chars.next(), chars.as_str());
        let names_style =
            after.starts_with(|c| matches!(c, '0'..='9' | 'a'..='f' | 'k'..='o' | 'r'));
        match first {
            Some(SECTION_SIGN) => drop(chars.next()),
            // What is left of the sign, once a log has been opened in the wrong encoding.
            Some(char::REPLACEMENT_CHARACTER) if names_style => drop(chars.next()),
            Some('Â') if after.starts_with(SECTION_SIGN) => {}
            // A terminal's colours end in `m`.
            Some('\u{1b}') if after.starts_with('[') => drop(chars.find(char::is_ascii_alphabetic)),
            Some(space) if space.is_whitespace() => plain.push(' '),
            Some('\u{feff}' | '\u{200b}') => {}
            other => plain.extend(other.filter(|c| !c.is_control())),
        }
        rest = chars.as_str();
    }
    plain.push_str(rest);
}

/// The words of a plain line, without the log's tags or any time of day.
pub(super) fn words(line: &str) -> (Channel, &str) {
    // Stray bytes may stand before the first tag.
    let mut rest = line.trim_start_matches(|c: char| !c.is_ascii());
    let mut found = (Channel::Pasted, line);
    while let Some((tag, after)) = leading_tag(rest) {
        rest = after;
        // Any later `[CHAT]` is a part of what was said.
        if tag == "CHAT" {
            found = (Channel::Logged, rest);
            break;
        }
        if found.0 == Channel::Pasted && LEVELS.iter().any(|level| tag.ends_with(level)) {
            found = (Channel::Other, rest);
        }
    }
    (found.0, without_time(found.1.trim()))
}

/// What stands in brackets at the start, and the text after it.
pub(super) fn leading_tag(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let close = match text.bytes().next()? {
        b'[' => ']',
        b'(' => ')',
        _ => return None,
    };
    let (tag, after) = text[1..].split_once(close)?;
    Some((tag, after.trim_start_matches([':', ' '])))
}

/// Takes off `20:01`, `[20:01:10]`, `<8:01 PM>` and the like, with any date before.
fn without_time(text: &str) -> &str {
    let is_stamp = |c: char| c.is_ascii_digit() || "[]()<>:.,/-| ".contains(c);
    let mut end = text.find(|c| !is_stamp(c)).unwrap_or(text.len());
    if ["AM]", "PM]", "AM>", "PM>", "AM ", "PM "].iter().any(|it| text[end..].starts_with(it)) {
        end += "AM ".len();
        end += usize::from(text[end..].starts_with(' '));
    }
    // A name may start with a digit or a bracket, so the stamp ends at a space.
    let stamp = &text[..text[..end].rfind(' ').map_or(0, |space| space + 1)];
    let last_word =
        stamp.split_whitespace().rfind(|word| word.contains(|c: char| c.is_ascii_digit()));
    let is_time = |word: &str| {
        word.split_once(':')
            .is_some_and(|(_, minutes)| minutes.starts_with(|c: char| c.is_ascii_digit()))
    };
    if last_word.is_some_and(is_time) { &text[stamp.len()..] } else { text }
}
