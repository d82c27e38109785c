//! The roll messages of chat plugins, and those that a pattern describes.

use regex::{Captures, Regex};

use super::log_line::{Channel, leading_tag};
use crate::error::{Error, Result, nearest, quoted, refuse};
use crate::study::audit::{MAX_NAME, Skip, TESTED_SIDES};

/// One example of each form that is read.
pub(crate) const FORMS: [&str; 4] = [
    "Ann has rolled a 7 out of 12.",
    "[Dice] Ann rolled 4 (1d6)",
    "Ann rolled 12 (1-12)",
    "Ann rolled (3+4) = 7 from 2d6",
];

pub(crate) const EXAMPLE_PATTERN: &str =
    r"^(?P<player>.+) throws (?P<face>\d+) on a d(?P<sides>\d+)";

/// What parts a speaker from what was said, as in `<Ann> hello` and `Ann: hello`.
const SPEAKER_MARKS: [char; 8] = ['<', '>', ':', '»', '›', '➤', '➜', '→'];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Roll<'a> {
    pub player: &'a str,
    /// The game's die, if `None`.
    pub sides: Option<u8>,
    pub faces: Vec<i64>,
}

/// A roll, or why what looks like one is not taken.
pub(super) type Reading<'a> = std::result::Result<Roll<'a>, Skip>;

/// `None` for words that have nothing to do with a roll.
pub(super) fn read(channel: Channel, words: &str) -> Option<Reading<'_>> {
    let known = words.rsplit_once(" rolled ").and_then(|(who, what)| Some((who, result(what)?)));
    let Some((who, result)) = known else {
        let may_be_roll = channel != Channel::Other
            && ["rolled", "rolls"].iter().any(|verb| words.contains(verb))
            && words.contains(|c: char| c.is_ascii_digit());
        return (may_be_roll && !words.starts_with('*') && !words.contains(SPEAKER_MARKS))
            .then_some(Err(Skip::Unknown));
    };
    let player = match leading_tag(who) {
        Some((tag, after)) if ["dice", "roll"].iter().any(|it| tag.eq_ignore_ascii_case(it)) => {
            after
        }
        _ => who,
    };
    let player = player.strip_suffix(" has").unwrap_or(player).trim();
    Some(match result {
        _ if is_spoken(player) => Err(Skip::Typed),
        _ if channel == Channel::Other || is_more_than_a_name(player) => Err(Skip::Doubtful),
        _ if !is_name(player) => Err(Skip::Unknown),
        result => result.map(|(sides, faces)| Roll { player, sides: Some(sides), faces }),
    })
}

/// As the game itself shows what a player says, or acts with `/me`.
fn is_spoken(text: &str) -> bool {
    text.starts_with("* ") || text.split_once('<').is_some_and(|(_, after)| after.contains('>'))
}

/// Servers part a speaker from the words in many ways, and plugins their own name likewise. `/say`
/// puts the speaker in brackets, just as a server puts a rank.
fn is_more_than_a_name(text: &str) -> bool {
    let mut inner = text.split_whitespace();
    let _ends = (inner.next(), inner.next_back());
    text.contains(SPEAKER_MARKS)
        || text.contains(['[', ']'])
        || text.starts_with(['(', '*'])
        || inner.any(|word| !word.contains(char::is_alphanumeric))
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && (text.len() <= MAX_NAME || text.chars().count() <= MAX_NAME)
}

/// The sides and faces that follow the word `rolled`, if they are in a known form.
fn result(text: &str) -> Option<std::result::Result<(u8, Vec<i64>), Skip>> {
    let text = text.trim_matches(|c: char| " .!".contains(c) || !c.is_ascii());
    let text = ["a ", "an "].iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text);
    let number = |text: &str| text.trim().parse::<i64>().ok();
    let dice = |text: &str| {
        let (count, sides) = text.split_once(['d', 'D'])?;
        Some((if count.is_empty() { 1 } else { number(count)? }, number(sides)?))
    };
    let (faces, (count, sides)) = if let Some((face, sides)) = text.split_once(" out of ") {
        (vec![number(face)?], (1, number(sides)?))
    } else if let Some((sum, kind)) = text.split_once(" from ") {
        let (parts, total) = sum.split_once('=')?;
        let parts = parts.trim().strip_prefix('(')?.strip_suffix(')')?.split('+');
        let faces: Vec<_> = parts.map(number).collect::<Option<_>>()?;
        // Anything else that was added is no die.
        let added = faces.iter().try_fold(0i64, |sum, &face| sum.checked_add(face));
        let kind = dice(kind).filter(|&(count, _)| count == faces.len() as i64)?;
        (added == number(total)).then_some((faces, kind))?
    } else {
        let (face, kind) = text.strip_suffix(')')?.split_once(" (")?;
        let faces = vec![number(face)?];
        match kind.split_once('-').map(|(lowest, highest)| (number(lowest), number(highest))) {
            Some((Some(1), highest)) => (faces, (1, highest?)),
            Some((lowest, highest)) => return lowest.and(highest).map(|_| Err(Skip::OddDie)),
            None => (faces, dice(kind)?),
        }
    };
    Some(if count == faces.len() as i64 {
        die(sides).map(|it| (it, faces))
    } else {
        Err(Skip::Total)
    })
}

fn die(sides: i64) -> std::result::Result<u8, Skip> {
    let sides = u8::try_from(sides).ok();
    sides.filter(|&sides| TESTED_SIDES.contains(&sides.into())).ok_or(Skip::OddDie)
}

/// A regular expression for the roll messages of any other plugin.
pub(crate) struct Pattern(Regex);

impl Pattern {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let regex = Regex::new(text).map_err(|cause| {
            // Its last line is the cause; the others draw an arrow under the place.
            let cause = cause.to_string();
            let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Error::input(format!("{} is no regular expression: {cause}", quoted(text)))
        })?;
        let groups = ["player", "face", "sides"];
        let named = || regex.capture_names().flatten();
        if let Some(missing) = groups[..2].iter().find(|&group| named().all(|it| it != *group)) {
            refuse!("it has no group called `{missing}`; write one like '{EXAMPLE_PATTERN}'");
        }
        // Were a slip for `sides` ignored, every die would be taken for the game's.
        if let Some(slip) = named().find(|it| *it != "sides" && nearest(it, &["sides"]).is_some()) {
            return Err(Error::unknown("group", slip, &groups));
        }
        Ok(Self(regex))
    }

    /// Tries the line's `words`, then the `plain` line with its tags, then the `styled` one.
    pub(super) fn read<'a>(
        &self,
        [words, plain, styled]: [&'a str; 3],
        is_player: impl Fn(&str) -> bool,
    ) -> Option<Reading<'a>> {
        let mut texts =
            [words, plain, styled].into_iter().take(if self.has_styles() { 3 } else { 2 });
        let found = texts.find_map(|text| self.0.captures(text))?;
        // What the pattern takes in, it asks for. A speaker is in the words before, or in the name.
        let before = words.find(&found[0]).map_or("", |start| &words[..start]);
        let speaker = before.split_once(SPEAKER_MARKS).map(|(speaker, _)| speaker.trim());
        Some(roll(&found).and_then(|roll| match speaker {
            _ if is_spoken(before) || is_spoken(roll.player) => Err(Skip::Typed),
            Some(name) if name == roll.player || is_player(name) => Err(Skip::Typed),
            _ if roll.player.contains(SPEAKER_MARKS) => Err(Skip::Doubtful),
            _ => Ok(roll),
        }))
    }

    fn has_styles(&self) -> bool {
        self.0.as_str().contains('§')
    }
}

fn roll<'a>(found: &Captures<'a>) -> Reading<'a> {
    let group = |name| found.name(name).map(|group| group.as_str().trim());
    let number = |text: &str| text.parse::<i64>().map_err(|_| Skip::Unknown);
    Ok(Roll {
        player: group("player").filter(|name| is_name(name)).ok_or(Skip::Unknown)?,
        sides: group("sides").filter(|it| !it.is_empty()).map(|it| die(number(it)?)).transpose()?,
        faces: vec![number(group("face").ok_or(Skip::Unknown)?)?],
    })
}
