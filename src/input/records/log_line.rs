//! Takes apart a line of a Minecraft log or of pasted chat: its colour codes, its tags, its time
//! stamp, and the words that a player saw.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::rfind;
use regex::Regex;

use crate::error::reorders_text;
use crate::study::audit::Stamp;

/// Starts a Minecraft formatting code. The next character names the colour or the style.
const SECTION_SIGN: char = '§';

/// The severity levels that end a tag such as `[Render thread/INFO]`.
const LEVELS: [&str; 5] = ["INFO", "WARN", "ERROR", "DEBUG", "FATAL"];

/// What a client writes before `[CHAT]` for a player's own words that it could not verify.
const PLAYER_TAGS: [&str; 2] = ["Not Secure", "Modified"];

/// Matches a time of day at the start of a line, with any date and brackets: `20:01`, `[20:01:10]`,
/// `(03/08/2025 11:20:05 PM)`, `Mar 8, 2025 at 8:01 pm -` or `2025-03-08T20:01:10Z`.
static STAMP: LazyLock<Regex> = LazyLock::new(|| {
    let date = "[0-9/.,\\- \\[\\]()<>T]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed\
                |thu|fri|sat|sun)[a-z]*|today|yesterday|at|st|nd|rd|th";
    let time = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[ap]\.?m\b\.?)?";
    let zone = r"(?:z\b| (?:utc|gmt|bst|ces?t|[ecmp][sd]t)\b| ?[+-]\d\d:?\d\d)?";
    let more = r"(?: 20\d\d\b)?(?: info\b)?";
    Regex::new(&format!(r"(?i-u)^(?:{date})*{time}{zone}{more}(?:[\])>]:?|:? |$) *(?:[-|>] +)?"))
        .expect("the expression is valid")
});

/// Where a line's words appeared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    /// The chat, as a client logs it.
    Logged,
    /// The chat, where the client marks the words as a player's own.
    Player,
    /// Any other line of a log. In a game that hosts its own server, these lines repeat the chat.
    Other,
    /// A line with no log tags, such as chat that was copied from the screen.
    Pasted,
}

/// The parts of a line that has no colour codes.
pub(super) struct LogLine<'a> {
    pub channel: Channel,
    pub stamp: Option<Stamp<'a>>,
    /// The text after the log's tags and any time of day.
    pub words: &'a str,
}

/// The colours of a roll message. A player who types the same words seldom matches them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Colouring {
    /// The colour of the word `rolled`. The name is no guide, as it may have a colour of its own.
    pub verb: Option<char>,
    /// Whether the colour or style changes after that word, as it does to highlight the numbers.
    pub marks_numbers: bool,
}

impl Colouring {
    /// Returns the colouring of the last roll message in `styled`, a text with its colour codes.
    pub(super) fn of(styled: &str) -> Self {
        let (before, after) = styled.split_at(rfind(styled.as_bytes(), b"roll").unwrap_or(0));
        let signs = before.rmatch_indices(SECTION_SIGN);
        let mut codes = signs.filter_map(|(at, sign)| before[at + sign.len()..].chars().next());
        let verb = codes.find(|code| code.is_ascii_hexdigit() || *code == 'r');
        // A code at the very end only resets the colour.
        let marks_numbers = after.split_once(SECTION_SIGN).is_some_and(|(_, rest)| rest.len() > 1);
        Self { verb: verb.filter(|&code| code != 'r'), marks_numbers }
    }
}

/// Yields the byte range of each line of a message within `styled`, one line of the log. Minecraft
/// logs a line break as the two characters `\n`.
pub(super) fn message_lines(styled: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut start) = (styled.as_bytes(), 0);
    let breaks = memchr::memchr_iter(b'\\', bytes).filter(|at| bytes.get(at + 1) == Some(&b'n'));
    breaks.chain([bytes.len()]).map(move |end| std::mem::replace(&mut start, end + 2)..end)
}

/// Copies `styled` into `plain` without colour codes or control characters, and with every kind of
/// space as a plain one.
pub(super) fn strip_styles(styled: &str, plain: &mut String) {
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
            // The next two cases are what is left of § once a log was saved in the wrong encoding.
            Some(char::REPLACEMENT_CHARACTER) if names_style => drop(chars.next()),
            Some('Â') if after.starts_with(SECTION_SIGN) => {}
            // A terminal's escape sequence ends at its first letter, which for a colour is `m`.
            Some('\u{1b}') if after.starts_with('[') => drop(chars.find(char::is_ascii_alphabetic)),
            Some(space) if space.is_whitespace() => plain.push(' '),
            // UTF-16 with no byte-order mark has a NUL in every other place. NULs inside a line are
            // kept, so that such text is never read as rolls.
            Some('\0') if !plain.is_empty() && after.contains(|c| c != '\0') => plain.push('\0'),
            Some('\u{feff}' | '\u{200b}') => {}
            other => plain.extend(other.filter(|&c| !c.is_control() && !reorders_text(c))),
        }
        rest = chars.as_str();
    }
    plain.push_str(rest);
}

/// Splits `line`, which must have no colour codes, into its channel, time stamp and words.
pub(super) fn parse(line: &str) -> LogLine<'_> {
    // Stray bytes may stand before the first tag.
    let mut rest = line.trim_start_matches(|c: char| !c.is_ascii());
    let (mut channel, mut words, mut stamp, mut is_players) = (Channel::Pasted, line, None, false);
    while let Some((tag, after)) = leading_tag(rest) {
        rest = after;
        // Any later `[CHAT]` is a part of what was said.
        if tag == "CHAT" {
            (channel, words) = (if is_players { Channel::Player } else { Channel::Logged }, rest);
            break;
        }
        if channel == Channel::Pasted && LEVELS.iter().any(|level| tag.ends_with(level)) {
            (channel, words) = (Channel::Other, rest);
        }
        is_players |= PLAYER_TAGS.contains(&tag);
        stamp = stamp.or_else(|| read_stamp(tag));
    }
    let words = words.trim();
    let shown = words.contains(':').then(|| STAMP.find(words)).flatten();
    let shown = shown.map_or("", |found| found.as_str());
    let stamp = stamp.filter(|_| channel != Channel::Pasted).or_else(|| read_stamp(shown));
    LogLine { channel, stamp, words: &words[shown.len()..] }
}

/// If `text` starts with a tag in square or round brackets, returns the tag and the text after it.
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

/// Reads the first time of day in `text`, with the date that stands before it.
fn read_stamp(text: &str) -> Option<Stamp<'_>> {
    let (before, after) = text.split_once(':')?;
    let date = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let two_digits = |text: &str| text.get(..2)?.parse::<u8>().ok().map(u32::from);
    let (hours, minutes) =
        (u32::from(before[date.len()..].parse::<u8>().ok()?), two_digits(after)?);
    let seconds = after[2..].strip_prefix(':').and_then(two_digits).unwrap_or(0);
    let hours = match after.bytes().find(u8::is_ascii_alphabetic) {
        Some(b'a' | b'A') => hours % 12,
        Some(b'p' | b'P') => hours % 12 + 12,
        _ => hours % 24,
    };
    let date = date.trim_matches(|c: char| !c.is_ascii_digit());
    Some(Stamp { date, seconds: (hours * 60 + minutes) * 60 + seconds })
}
