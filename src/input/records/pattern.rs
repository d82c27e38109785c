//! A user's own regular expression for roll messages.

use regex::{Captures, Regex};

use super::log_line::Channel;
use super::message::{Dice, Reading, SPEAKER_MARKS, faces, is_name, is_spoken, sides};
use crate::error::{Error, Result, nearest, quoted, refuse};
use crate::study::audit::Skip;

pub(crate) const EXAMPLE_PATTERN: &str =
    r"^(?P<player>.+) throws (?P<face>\d+) on a d(?P<sides>\d+)";

pub(crate) struct Pattern {
    regex: Regex,
    /// Whether it looks at colour codes.
    has_styles: bool,
}

/// What a pattern found in a line.
pub(super) enum Found<'a> {
    /// Only a name, for the later matches that have none.
    Roller(&'a str),
    /// Its name is empty if the match has none.
    Roll(Reading<'a>),
}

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
        Ok(Self { regex, has_styles: text.contains('§') })
    }

    /// Tries the line's `words`, then the `plain` line with its tags, then the `styled` one.
    pub(super) fn read<'a>(
        &self,
        channel: Channel,
        [words, plain, styled]: [&'a str; 3],
        is_player: impl Fn(&str) -> bool,
    ) -> Option<Found<'a>> {
        let mut texts =
            [words, plain, styled].into_iter().take(if self.has_styles { 3 } else { 2 });
        let (text, found) = texts.find_map(|text| Some((text, self.regex.captures(text)?)))?;
        let player = found.name("player").map_or("", |name| name.as_str().trim());
        let Some(face) = found.name("face").filter(|face| !face.is_empty()) else {
            return (!player.is_empty()).then_some(Found::Roller(player));
        };
        // What the pattern takes in, it asks for. A speaker is in the words before, or in the name.
        let start = memchr::memmem::find(words.as_bytes(), found[0].as_bytes());
        let before = start.map_or("", |start| &words[..start]);
        let speaker = before.split_once(SPEAKER_MARKS).map(|(speaker, _)| speaker.trim());
        Some(Found::Roll(dice(text, &found, face.as_str()).and_then(|dice| match speaker {
            _ if channel == Channel::Player && !is_spoken(&found[0]) => Err(Skip::Typed),
            _ if is_spoken(before) || is_spoken(player) => Err(Skip::Typed),
            Some(name) if name == player || is_player(name) => Err(Skip::Typed),
            _ if player.contains(SPEAKER_MARKS) => Err(Skip::Doubtful),
            _ if !player.is_empty() && !is_name(player) => Err(Skip::Unknown),
            _ => Ok((player, dice)),
        })))
    }
}

fn dice(text: &str, found: &Captures, face: &str) -> std::result::Result<Dice, Skip> {
    let faces = faces(face).ok_or(Skip::Unknown)?;
    // The group may have caught only the 2 or the 6 of `2d6`, so the die is the whole word.
    let die = found.name("sides").filter(|it| !it.is_empty()).map(|group| {
        let is_of_die = |c: char| c.is_ascii_digit() || c == 'd' || c == 'D';
        let start = text[..group.start()].trim_end_matches(is_of_die).len();
        let end = text.len() - text[group.end()..].trim_start_matches(is_of_die).len();
        text[start..end].trim().trim_matches(['d', 'D'])
    });
    let sides = die.map(|die| sides(die, faces.len())).transpose()?;
    Ok(Dice { sides, faces, form: None, times: 1 })
}
