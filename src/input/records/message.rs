//! Parses the messages that chat plugins print for a roll, by the built-in [`MESSAGE_FORMS`] or by
//! a user's own [`Pattern`].

use std::rc::Rc;
use std::sync::LazyLock;

use memchr::memmem::rfind;
use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use super::log_line::{Channel, leading_tag};
use crate::error::{Error, nearest, quoted, refuse};
use crate::study::audit::{MAX_NAME, Skip, TESTED_SIDES};

/// The built-in forms of roll message. Each is an example, and a regular expression for what
/// follows `rolled` or `rolls`. In the expression, `N` stands for a number and `FACES` for several.
/// The group `die` matches the size of the die, as `12`, `d12` or `1d12`.
pub(crate) const MESSAGE_FORMS: [(&str, &str); 6] = [
    ("Ann has rolled a 7 out of 12.", r"(?<face>N) out of (?<die>(?:\d*d)?\d+)"),
    ("[Dice] Ann rolled 4 (1d6)", r"(?<face>N) \((?<die>\d*d\d+)\)"),
    ("Ann rolls 12 (1-12)", r"(?<face>N) \((?<lowest>N) ?- ?(?<die>N)\)"),
    ("Ann rolled 6 (from 1 to 12)", r"(?<face>N) \(from (?<lowest>N) to (?<die>N)\)"),
    ("Ann rolled (3+4) = 7 from 2d6", r"\((?<face>FACES)\) ?= ?(?<total>N) from (?<die>\d*d\d+)"),
    ("Ann rolled 2d12: [7, 3] = 10", r"(?<die>\d*d\d+): \[?(?<face>FACES)\]? ?= ?(?<total>N)"),
];

/// The compiled expression of each of [`MESSAGE_FORMS`].
static PATTERNS: LazyLock<[Regex; MESSAGE_FORMS.len()]> = LazyLock::new(|| {
    MESSAGE_FORMS.map(|(_, pattern)| {
        let pattern = pattern.replace("FACES", r"\d+(?: ?[+,] ?\d+)*").replace('N', r"-?\d+");
        // A chat mod may fold repeats of a line into a count: `(2)`, `[x2]` or `x2`.
        let repeats = r"(?:[.! ]+[(\[]?x?(?<times>[1-9]\d{0,2})(?:x?[)\]])?)?";
        Regex::new(&format!("(?i-u)^(?:an? )?{pattern}{repeats}$")).expect("each is valid")
    })
});

/// Matches words that mention a roll in any form: a verb with a number soon after it, `2d6`,
/// `7 out of 12` or `7 (1-12)`.
static ROLL_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    let verb = r"\b(?:roll(?:ed|s)?|throws|threw)\b(?:[[:punct:] ]+[a-z]+){0,3}(?u-i:[^0-9A-Za-z])+(?:\d|d\d)";
    let dice = r"\b\d*d\d+\b";
    Regex::new(&format!(
        r"(?i-u){verb}|{dice}[ -~]*\d|\b\d+\b[ -~]*{dice}|\d out of \d|\d \(1-\d+\)"
    ))
    .expect("the expression is valid")
});

/// What a person types to talk about a roll or to ask for one. Such a line is not reported as an
/// unread roll.
const NO_ROLL: [&str; 7] = ["I rolled", "i rolled", "/roll", "/r ", "!roll", "/random", "/dice"];

const VERBS: [&str; 2] = [" rolled ", " rolls "];

/// The marks that separate a speaker from what was said, as in `<Ann> hello` and `Ann: hello`.
const SPEAKER_MARKS: [char; 8] = ['<', '>', ':', '»', '›', '➤', '➜', '→'];

/// How many texts [`MessageParser`] caches. A log has few different ones after the verb.
const MAX_CACHED_RESULTS: usize = 4096;

/// The dice of one message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct RolledDice {
    /// The size of the die. `None` stands for the game's die.
    pub sides: Option<u8>,
    pub faces: Rc<[i64]>,
    /// The index of the message's form in [`MESSAGE_FORMS`], or `None` if a user's pattern read it.
    pub form: Option<usize>,
    /// How many times in a row the same line came, according to a count that a chat mod added.
    pub times: u32,
}

/// A player's name and dice, or the reason to skip a message that looks like a roll.
pub(super) type RollReading<'a> = Result<(&'a str, RolledDice), Skip>;

/// Parses messages in the built-in [`MESSAGE_FORMS`], and caches the result for each text after the
/// verb.
#[derive(Default)]
pub(super) struct MessageParser {
    results: FxHashMap<String, Option<Result<RolledDice, Skip>>>,
}

impl MessageParser {
    /// Reads the `words` of one line. Returns `None` if they have nothing to do with a roll.
    pub(super) fn read<'a>(&mut self, channel: Channel, words: &'a str) -> Option<RollReading<'a>> {
        let known = split_at_verb(words).and_then(|(who, what)| Some((who, self.result(what)?)));
        let Some((player, dice)) = known else {
            let may_be_roll = matches!(channel, Channel::Logged | Channel::Pasted)
                && !is_spoken(words)
                && words.contains(|c: char| c.is_ascii_digit())
                && ROLL_WORDS.is_match(words)
                && !NO_ROLL.iter().any(|it| words.contains(it));
            return may_be_roll.then_some(Err(Skip::Unknown));
        };
        Some(match dice {
            _ if channel == Channel::Player || is_spoken(player) => Err(Skip::Typed),
            _ if channel == Channel::Other || has_speaker_or_tag(player) => Err(Skip::Doubtful),
            _ if !is_name(player) => Err(Skip::Unknown),
            dice => dice.map(|dice| (player, dice)),
        })
    }

    /// Whether `words` give only the sum of several dice.
    pub(super) fn is_total(&mut self, words: &str) -> bool {
        split_at_verb(words).and_then(|(_, what)| self.result(what)) == Some(Err(Skip::Total))
    }

    fn result(&mut self, text: &str) -> Option<Result<RolledDice, Skip>> {
        if let Some(known) = self.results.get(text) {
            return known.clone();
        }
        let result = result(text);
        if self.results.len() < MAX_CACHED_RESULTS && text.len() <= MAX_NAME {
            self.results.insert(text.into(), result.clone());
        }
        result
    }
}

/// Splits `words` at `rolled` or `rolls`, into who rolled and what follows the verb.
pub(super) fn split_at_verb(words: &str) -> Option<(&str, &str)> {
    let (who, what) = VERBS.iter().find_map(|verb| {
        let at = rfind(words.as_bytes(), verb.as_bytes())?;
        Some((&words[..at], &words[at + verb.len()..]))
    })?;
    let is_plugins = |tag: &str| ["dice", "roll"].iter().any(|it| tag.eq_ignore_ascii_case(it));
    let who = leading_tag(who).filter(|(tag, _)| is_plugins(tag)).map_or(who, |(_, after)| after);
    Some((who.strip_suffix(" has").unwrap_or(who).trim(), what))
}

/// Whether `text` has the form in which Minecraft shows a player's speech, `<Ann>`, or a `/me`
/// action, `* Ann`.
pub(super) fn is_spoken(text: &str) -> bool {
    text.starts_with("* ") || text.split_once('<').is_some_and(|(_, after)| after.contains('>'))
}

/// Whether `text`, which stands where a roller's name should, seems to include a speaker or a tag.
///
/// Such a message is only doubtful. Servers set off a speaker in many ways, and plugins set off
/// their own name in the same ways. `/say` puts the speaker in brackets, just as a server does a
/// rank.
pub(super) fn has_speaker_or_tag(text: &str) -> bool {
    // A number before a name is a line number, or a time stamp in an unknown form.
    let is_number =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_punctuation());
    if text.split_once(' ').is_some_and(|(first, _)| is_number(first)) {
        return true;
    }
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
        return false;
    }
    let mut inner = text.split_whitespace();
    let _ends = (inner.next(), inner.next_back());
    text.contains(SPEAKER_MARKS)
        || text.contains(['[', ']', ';'])
        || text.starts_with(['(', '*'])
        || text.contains(')') != text.contains('(')
        || text.split(',').skip(1).any(|after| !after.starts_with(' '))
        || inner.any(|word| !word.contains(char::is_alphanumeric))
}

/// Whether `text` can be a player's name. One that could not be decoded might be anyone's, so it
/// cannot.
pub(super) fn is_name(text: &str) -> bool {
    let is_short = text.len() <= MAX_NAME || text.chars().count() <= MAX_NAME;
    !text.is_empty() && is_short && !text.contains(['\0', char::REPLACEMENT_CHARACTER])
}

/// Parses the `text` after the verb. Returns `None` if it is in none of the built-in forms.
fn result(text: &str) -> Option<Result<RolledDice, Skip>> {
    let text = text.replace('×', "x");
    let text = text.trim_start().trim_end_matches(|c: char| " .!".contains(c) || !c.is_ascii());
    let (form, found) =
        PATTERNS.iter().enumerate().find_map(|(at, it)| Some((at, it.captures(text)?)))?;
    let number = |name| found.name(name).map(|group| group.as_str().parse::<i64>().ok());
    let faces = faces(&found["face"])?;
    let added = faces.iter().try_fold(0i64, |sum, &face| sum.checked_add(face));
    // If the total is not the sum of the faces, a modifier was added, and this is not a plain roll.
    if number("total").is_some_and(|total| total != added) {
        return None;
    }
    // A count of repeats needs an `x` or a bracket before it.
    let times = match found.name("times") {
        Some(times) if !text[..times.start()].ends_with(['x', 'X', '(', '[']) => return None,
        times => times.map_or(Some(1), |it| it.as_str().parse().ok())?,
    };
    if number("lowest").is_some_and(|lowest| lowest != Some(1)) {
        return Some(Err(Skip::OddDie));
    }
    let dice =
        |sides| RolledDice { sides: Some(sides), faces: faces.clone(), form: Some(form), times };
    Some(sides(&found["die"], faces.len()).map(dice))
}

/// Parses one face, which may be negative, or several that are separated by anything but digits.
fn faces(text: &str) -> Option<Rc<[i64]>> {
    if let Ok(face) = text.trim().parse() {
        return Some([face].into());
    }
    let numbers = text.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty());
    numbers.map(|it| it.parse().ok()).collect::<Option<Rc<_>>>().filter(|it| !it.is_empty())
}

/// Returns the size of a `die` that is written as `12`, `d12` or `2d6`. `faces` is how many faces
/// the message showed, which must match any count before the `d`.
fn sides(die: &str, faces: usize) -> Result<u8, Skip> {
    let (count, sides) = die.split_once(['d', 'D']).unwrap_or(("", die));
    if !count.is_empty() && count.parse() != Ok(faces) {
        return Err(if faces == 1 { Skip::Total } else { Skip::Unknown });
    }
    let sides = sides.parse::<u8>().ok();
    sides.filter(|&sides| TESTED_SIDES.contains(&sides.into())).ok_or(Skip::OddDie)
}

/// A pattern that messages show as an example.
pub(crate) const EXAMPLE_PATTERN: &str =
    r"^(?P<player>.+) throws (?P<face>\d+) on a d(?P<sides>\d+)";

/// A user's own regular expression for roll messages.
pub(crate) struct Pattern {
    regex: Regex,
    /// Whether the expression mentions colour codes, and so must also be tried on the raw line.
    has_styles: bool,
}

/// What a pattern found in a line.
pub(super) enum PatternMatch<'a> {
    /// A name with no dice. It applies to later matches that have no name.
    Roller(&'a str),
    /// A roll. The player's name is empty if the match has none.
    Roll(RollReading<'a>),
}

impl Pattern {
    /// Compiles `text`, which must have the groups `player` and `face`, and may have `sides`.
    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        let regex = Regex::new(text).map_err(|cause| {
            // The error's last line gives the cause. The lines above it only point at the place.
            let cause = cause.to_string();
            let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Error::input(format!("{} is no regular expression: {cause}", quoted(text)))
        })?;
        let groups = ["player", "face", "sides"];
        let named = || regex.capture_names().flatten();
        if let Some(missing) = groups[..2].iter().find(|&group| named().all(|it| it != *group)) {
            refuse!("it has no group called `{missing}`; write one like '{EXAMPLE_PATTERN}'");
        }
        // If a misspelt `sides` were ignored, every die would be taken for the game's.
        if let Some(typo) = named().find(|it| *it != "sides" && nearest(it, &["sides"]).is_some()) {
            return Err(Error::unknown("group", typo, &groups));
        }
        Ok(Self { regex, has_styles: text.contains('§') })
    }

    /// Tries the pattern on a line's `words`, then on the `plain` line with its tags, then on the
    /// `styled` line with its colour codes. `is_player` says whether a name is a known roller's.
    pub(super) fn read<'a>(
        &self,
        channel: Channel,
        [words, plain, styled]: [&'a str; 3],
        is_player: impl Fn(&str) -> bool,
    ) -> Option<PatternMatch<'a>> {
        let mut texts =
            [words, plain, styled].into_iter().take(if self.has_styles { 3 } else { 2 });
        let (text, found) = texts.find_map(|text| Some((text, self.regex.captures(text)?)))?;
        let player = found.name("player").map_or("", |name| name.as_str().trim());
        let Some(face) = found.name("face").filter(|face| !face.is_empty()) else {
            return (!player.is_empty()).then_some(PatternMatch::Roller(player));
        };
        // A speaker that the pattern itself matches was asked for. So a speaker is looked for only
        // in the words before the match, and in the player's name.
        let start = memchr::memmem::find(words.as_bytes(), found[0].as_bytes());
        let before = start.map_or("", |start| &words[..start]);
        let speaker = before.split_once(SPEAKER_MARKS).map(|(speaker, _)| speaker.trim());
        Some(PatternMatch::Roll(pattern_dice(text, &found, face.as_str()).and_then(|dice| {
            match speaker {
                _ if channel == Channel::Player && !is_spoken(&found[0]) => Err(Skip::Typed),
                _ if is_spoken(before) || is_spoken(player) => Err(Skip::Typed),
                Some(name) if name == player || is_player(name) => Err(Skip::Typed),
                _ if player.contains(SPEAKER_MARKS) => Err(Skip::Doubtful),
                _ if !player.is_empty() && !is_name(player) => Err(Skip::Unknown),
                _ => Ok((player, dice)),
            }
        })))
    }
}

/// Reads the dice of a match, `found`, that a user's pattern made in `text`.
fn pattern_dice(text: &str, found: &Captures, face: &str) -> Result<RolledDice, Skip> {
    let faces = faces(face).ok_or(Skip::Unknown)?;
    // The group may have caught only the 2 or the 6 of `2d6`, so it is widened to the whole word.
    let die = found.name("sides").filter(|it| !it.is_empty()).map(|group| {
        let is_of_die = |c: char| c.is_ascii_digit() || c == 'd' || c == 'D';
        let start = text[..group.start()].trim_end_matches(is_of_die).len();
        let end = text.len() - text[group.end()..].trim_start_matches(is_of_die).len();
        text[start..end].trim().trim_matches(['d', 'D'])
    });
    let sides = die.map(|die| sides(die, faces.len())).transpose()?;
    Ok(RolledDice { sides, faces, form: None, times: 1 })
}
