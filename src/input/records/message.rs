//! The roll messages of chat plugins.

use std::rc::Rc;
use std::sync::LazyLock;

use memchr::memmem::rfind;
use regex::Regex;
use rustc_hash::FxHashMap;

use super::log_line::{Channel, leading_tag};
use crate::study::audit::{MAX_NAME, Skip, TESTED_SIDES};

/// Each form that is read: an example, and a pattern for what follows `rolled` or `rolls`. In a
/// pattern, `N` is a number and `FACES` is several. `die` is its sides, as `12`, `d12` or `1d12`.
pub(crate) const FORMS: [(&str, &str); 6] = [
    ("Ann has rolled a 7 out of 12.", r"(?<face>N) out of (?<die>(?:\d*d)?\d+)"),
    ("[Dice] Ann rolled 4 (1d6)", r"(?<face>N) \((?<die>\d*d\d+)\)"),
    ("Ann rolls 12 (1-12)", r"(?<face>N) \((?<lowest>N) ?- ?(?<die>N)\)"),
    ("Ann rolled 6 (from 1 to 12)", r"(?<face>N) \(from (?<lowest>N) to (?<die>N)\)"),
    ("Ann rolled (3+4) = 7 from 2d6", r"\((?<face>FACES)\) ?= ?(?<total>N) from (?<die>\d*d\d+)"),
    ("Ann rolled 2d12: [7, 3] = 10", r"(?<die>\d*d\d+): \[?(?<face>FACES)\]? ?= ?(?<total>N)"),
];

static PATTERNS: LazyLock<[Regex; FORMS.len()]> = LazyLock::new(|| {
    FORMS.map(|(_, pattern)| {
        let pattern = pattern.replace("FACES", r"\d+(?: ?[+,] ?\d+)*").replace('N', r"-?\d+");
        // A chat mod may fold repeats of a line into a count: `(2)`, `[x2]` or `x2`.
        let repeats = r"(?:[.! ]+[(\[]?x?(?<times>[1-9]\d{0,2})(?:x?[)\]])?)?";
        Regex::new(&format!("(?i-u)^(?:an? )?{pattern}{repeats}$")).expect("each is valid")
    })
});

/// Words that speak of a roll: a verb with a number soon after, `2d6`, `7 out of 12` or `7 (1-12)`.
static ROLL_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    let verb = r"\b(?:roll(?:ed|s)?|throws|threw)\b(?:[[:punct:] ]+[a-z]+){0,3}(?u-i:[^0-9A-Za-z])+(?:\d|d\d)";
    let dice = r"\b\d*d\d+\b";
    Regex::new(&format!(
        r"(?i-u){verb}|{dice}[ -~]*\d|\b\d+\b[ -~]*{dice}|\d out of \d|\d \(1-\d+\)"
    ))
    .expect("the expression is valid")
});

/// What a person says of a roll, or types to ask for one.
const NO_ROLL: [&str; 7] = ["I rolled", "i rolled", "/roll", "/r ", "!roll", "/random", "/dice"];

const VERBS: [&str; 2] = [" rolled ", " rolls "];

/// What parts a speaker from what was said, as in `<Ann> hello` and `Ann: hello`.
pub(super) const SPEAKER_MARKS: [char; 8] = ['<', '>', ':', '»', '›', '➤', '➜', '→'];

/// A log has few different results, so the first so many are matched only once.
const RESULTS_KEPT: usize = 4096;

/// The dice of one message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Dice {
    /// The game's die, if `None`.
    pub sides: Option<u8>,
    pub faces: Rc<[i64]>,
    /// Which of [`FORMS`] it has, unless a user's pattern read it.
    pub form: Option<usize>,
    /// How many times running the same line came, by the count that a chat mod added.
    pub times: u32,
}

/// Who rolled what, or why what looks like a roll is not taken.
pub(super) type Reading<'a> = Result<(&'a str, Dice), Skip>;

/// Reads messages in the built-in [`FORMS`].
#[derive(Default)]
pub(super) struct Messages {
    results: FxHashMap<String, Option<Result<Dice, Skip>>>,
}

impl Messages {
    /// `None` for words that have nothing to do with a roll.
    pub(super) fn read<'a>(&mut self, channel: Channel, words: &'a str) -> Option<Reading<'a>> {
        let known = at_verb(words).and_then(|(who, what)| Some((who, self.result(what)?)));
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
            _ if channel == Channel::Other || is_more_than_a_name(player) => Err(Skip::Doubtful),
            _ if !is_name(player) => Err(Skip::Unknown),
            dice => dice.map(|dice| (player, dice)),
        })
    }

    /// Whether the words give only the sum of several dice.
    pub(super) fn is_total(&mut self, words: &str) -> bool {
        at_verb(words).and_then(|(_, what)| self.result(what)) == Some(Err(Skip::Total))
    }

    fn result(&mut self, text: &str) -> Option<Result<Dice, Skip>> {
        if let Some(known) = self.results.get(text) {
            return known.clone();
        }
        let result = result(text);
        if self.results.len() < RESULTS_KEPT && text.len() <= MAX_NAME {
            self.results.insert(text.into(), result.clone());
        }
        result
    }
}

/// Who rolled, and the words after the verb.
pub(super) fn at_verb(words: &str) -> Option<(&str, &str)> {
    let (who, what) = VERBS.iter().find_map(|verb| {
        let at = rfind(words.as_bytes(), verb.as_bytes())?;
        Some((&words[..at], &words[at + verb.len()..]))
    })?;
    let is_plugins = |tag: &str| ["dice", "roll"].iter().any(|it| tag.eq_ignore_ascii_case(it));
    let who = leading_tag(who).filter(|(tag, _)| is_plugins(tag)).map_or(who, |(_, after)| after);
    Some((who.strip_suffix(" has").unwrap_or(who).trim(), what))
}

/// As the game itself shows what a player says, or acts with `/me`.
pub(super) fn is_spoken(text: &str) -> bool {
    text.starts_with("* ") || text.split_once('<').is_some_and(|(_, after)| after.contains('>'))
}

/// Servers part a speaker from the words in many ways, and plugins their own name likewise. `/say`
/// puts the speaker in brackets, just as a server puts a rank.
pub(super) fn is_more_than_a_name(text: &str) -> bool {
    // A number before a name is a stamp in some form that is not known, or counts the lines.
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

/// A name that could not be decoded might be anyone's.
pub(super) fn is_name(text: &str) -> bool {
    let is_short = text.len() <= MAX_NAME || text.chars().count() <= MAX_NAME;
    !text.is_empty() && is_short && !text.contains(['\0', char::REPLACEMENT_CHARACTER])
}

/// The dice that follow the word `rolled`, if they are in a known form.
fn result(text: &str) -> Option<Result<Dice, Skip>> {
    let text = text.replace('×', "x");
    let text = text.trim_start().trim_end_matches(|c: char| " .!".contains(c) || !c.is_ascii());
    let (form, found) =
        PATTERNS.iter().enumerate().find_map(|(at, it)| Some((at, it.captures(text)?)))?;
    let number = |name| found.name(name).map(|group| group.as_str().parse::<i64>().ok());
    let faces = faces(&found["face"])?;
    let added = faces.iter().try_fold(0i64, |sum, &face| sum.checked_add(face));
    // A total that is not the sum has had something added, which is no die.
    if number("total").is_some_and(|total| total != added) {
        return None;
    }
    // A bare number after the roll is no count of repeats.
    let times = match found.name("times") {
        Some(times) if !text[..times.start()].ends_with(['x', 'X', '(', '[']) => return None,
        times => times.map_or(Some(1), |it| it.as_str().parse().ok())?,
    };
    if number("lowest").is_some_and(|lowest| lowest != Some(1)) {
        return Some(Err(Skip::OddDie));
    }
    let dice = |sides| Dice { sides: Some(sides), faces: faces.clone(), form: Some(form), times };
    Some(sides(&found["die"], faces.len()).map(dice))
}

/// One face, which may be below zero, or several that are parted by anything but digits.
pub(super) fn faces(text: &str) -> Option<Rc<[i64]>> {
    if let Ok(face) = text.trim().parse() {
        return Some([face].into());
    }
    let numbers = text.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty());
    numbers.map(|it| it.parse().ok()).collect::<Option<Rc<_>>>().filter(|it| !it.is_empty())
}

/// The sides of a `die` that is written as `12`, `d12` or `2d6`, of which `faces` were shown.
pub(super) fn sides(die: &str, faces: usize) -> Result<u8, Skip> {
    let (count, sides) = die.split_once(['d', 'D']).unwrap_or(("", die));
    if !count.is_empty() && count.parse() != Ok(faces) {
        return Err(if faces == 1 { Skip::Total } else { Skip::Unknown });
    }
    let sides = sides.parse::<u8>().ok();
    sides.filter(|&sides| TESTED_SIDES.contains(&sides.into())).ok_or(Skip::OddDie)
}
