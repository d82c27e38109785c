//! Reads the rolls in a chat log, one line at a time.
//!
//! A player can type words that look like a plugin's roll message. So [`ChatReader`] skips messages
//! that have a speaker, and [`RollCollector`] skips those whose colours differ from the log's usual
//! ones.

use std::collections::{BTreeMap, BTreeSet};

use super::log_line::{self, Channel, Colouring, LogLine};
use super::message::{
    MessageParser, Pattern, PatternMatch, RollReading, RolledDice, has_speaker_or_tag, is_name,
    is_spoken, split_at_verb,
};
use super::stream::RecordStream;
use crate::engine::Runner;
use crate::error::{Error, Origin, Result, refuse};
use crate::input::text::NOT_TEXT;
use crate::study::audit::{Records, Skip, Source, SourceKind, Time};

/// How many lines are read between reports of progress.
const LINES_PER_PROGRESS_STEP: usize = 1 << 14;

/// How many messages at the start of a log are used to learn how its real rolls are coloured.
const MESSAGES_SAMPLED: usize = 2_000;

/// What the start of a file suggests about whether it is chat, and of which kind.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ChatClues {
    /// Whether any line has the tags of a Minecraft log.
    pub is_log: bool,
    /// Whether chat is tagged `[CHAT]`, as in a client's log. Untagged lines are then the game's
    /// own messages.
    marks_chat: bool,
    /// Whether any line gives a roll.
    pub has_rolls: bool,
    /// Whether most lines are roll messages in a known form, counting those that would be skipped.
    pub is_mostly_messages: bool,
}

impl ChatClues {
    pub(super) fn find(text: &str, pattern: Option<&Pattern>) -> Self {
        let (mut clues, mut plain, mut messages) =
            (Self::default(), String::new(), MessageParser::default());
        let (mut lines, mut known) = (0, 0);
        for styled in text.split(['\n', '\r']).filter(|line| !line.is_empty()) {
            log_line::strip_styles(styled, &mut plain);
            let LogLine { channel, words, .. } = log_line::parse(&plain);
            clues.is_log |= channel != Channel::Pasted;
            clues.marks_chat |= matches!(channel, Channel::Logged | Channel::Player);
            let reading = messages.read(channel, words);
            let found = pattern.and_then(|it| it.read(channel, [words, &plain, styled], |_| false));
            clues.has_rolls |=
                matches!(reading, Some(Ok(_))) || matches!(found, Some(PatternMatch::Roll(_)));
            lines += 1;
            known += usize::from(reading.is_some_and(|it| it != Err(Skip::Unknown)));
        }
        Self { is_mostly_messages: 2 * known > lines, ..clues }
    }
}

/// A message that is a roll, or that looks like one.
struct RollMessage {
    line: usize,
    time: Option<Time>,
    words: String,
    player: String,
    /// The dice, or the reason to skip the message.
    dice: std::result::Result<RolledDice, Skip>,
    colouring: Colouring,
}

/// Finds the roll messages in one line after another.
#[derive(Default)]
struct ChatReader<'a> {
    clues: ChatClues,
    pattern: Option<&'a Pattern>,
    messages: MessageParser,
    /// The last name that the user's pattern matched without any dice. Later rolls with no name are
    /// this player's.
    roller: String,
    /// The rollers of the first [`MESSAGES_SAMPLED`] messages, in lower case.
    rollers: BTreeSet<String>,
    /// The time of the last line that had a time stamp.
    time: Option<Time>,
    /// A buffer for the line without its colour codes, kept to save allocations.
    plain: String,
}

/// Adds a log's messages to its [`Source`], once it is known how the real rolls are coloured.
struct RollCollector<'a> {
    records: &'a mut Records,
    source: Source,
    /// The first messages, which are held back until there are enough to judge the colours by.
    waiting: Option<Vec<RollMessage>>,
    /// The usual colouring of each built-in form of message, by the form's index.
    usual: BTreeMap<usize, Colouring>,
    /// The last roll and its player. A chat mod may write the same roll again with a count.
    last: Option<(String, RolledDice)>,
    last_line: usize,
}

/// Reads the whole of a chat log.
pub(super) fn read(
    stream: RecordStream,
    clues: ChatClues,
    pattern: Option<&Pattern>,
    records: &mut Records,
    runner: Option<&Runner>,
) -> Result<Source> {
    let mut source = Source::new(Origin::file(stream.name.clone()), SourceKind::Chat);
    source.log.is_kept = records.keeps_logs;
    let mut reader = ChatReader { clues, pattern, ..ChatReader::default() };
    let (waiting, usual) = (Some(Vec::new()), BTreeMap::new());
    let mut collector = RollCollector { records, source, waiting, usual, last: None, last_line: 0 };
    let mut has_nulls = false;
    stream.for_each_line(|number, line| {
        if number % LINES_PER_PROGRESS_STEP == 0
            && let Some(runner) = runner
        {
            runner.advance(LINES_PER_PROGRESS_STEP as u64);
            if runner.stopped() {
                return Err(Error::interrupted());
            }
        }
        collector.source.lines.0 += 1;
        has_nulls |= collector.source.rolls == 0 && line.trim_matches('\0').contains('\0');
        reader.read_line(number, line, &mut collector)
    })?;
    collector.learn_colours()?;
    let source = collector.source;
    if has_nulls && source.rolls == 0 && !clues.is_log {
        refuse!("{}: {NOT_TEXT}", source.origin);
    }
    Ok(source)
}

impl ChatReader<'_> {
    /// Passes each roll message in the line `styled`, whose number is `line`, to `collector`.
    fn read_line(
        &mut self,
        line: usize,
        styled: &str,
        collector: &mut RollCollector,
    ) -> Result<()> {
        let mut plain = std::mem::take(&mut self.plain);
        // One line of the log may hold a message of several lines. The first of them gives the
        // channel of all, and shows whether a player typed them.
        let (mut channel, mut opening) = (Channel::Pasted, None);
        for span in log_line::message_lines(styled) {
            log_line::strip_styles(&styled[span.clone()], &mut plain);
            let LogLine { channel: own_channel, stamp, words } = log_line::parse(&plain);
            if span.start == 0 {
                channel = own_channel;
                self.time = stamp.map(|it| collector.source.log.time_of(it)).or(self.time);
            }
            let reading =
                self.reading(channel, [words, &plain, &styled[span.clone()]], collector.records);
            let (player, dice) = match (reading, opening) {
                (None, None) if span.start == 0 && span.end < styled.len() => {
                    opening = speech(words);
                    continue;
                }
                (None, _) | (Some(Err(Skip::Unknown)), Some(_)) => continue,
                // A player can type `\n` too, and so appear to start a line from the server.
                (Some(Ok(_)), Some(why)) => (String::new(), Err(why)),
                (Some(Ok((player, dice))), None) => {
                    let name = self.roller_named(player, collector);
                    let dice = if is_name(&name) { Ok(dice) } else { Err(Skip::Unknown) };
                    (name, dice)
                }
                (Some(Err(why)), _) => {
                    (split_at_verb(words).map_or("", |(who, _)| who).into(), Err(why))
                }
            };
            if span.start == 0
                && let Err(why @ (Skip::Typed | Skip::Doubtful)) = dice
            {
                opening = Some(why);
            }
            let is_built_in = dice.as_ref().is_ok_and(|dice| dice.form.is_some());
            let colouring =
                if is_built_in { Colouring::of(&styled[..span.end]) } else { Colouring::default() };
            let (time, words) = (self.time, words.into());
            collector.add(RollMessage { line, time, words, player, dice, colouring })?;
        }
        self.plain = plain;
        Ok(())
    }

    /// Returns `player` without colour codes. If `player` is empty, uses the last name that the
    /// pattern matched alone.
    fn roller_named(&mut self, player: &str, collector: &RollCollector) -> String {
        let mut name = String::new();
        log_line::strip_styles(if player.is_empty() { &self.roller } else { player }, &mut name);
        // While the first messages are held back, the roster does not know their rollers.
        if collector.waiting.is_some() {
            self.rollers.insert(name.to_lowercase());
        }
        name
    }

    /// Reads a line by the user's pattern, or failing that by the built-in forms. `texts` are as
    /// for [`Pattern::read`].
    fn reading<'a>(
        &mut self,
        channel: Channel,
        texts: [&'a str; 3],
        records: &Records,
    ) -> Option<RollReading<'a>> {
        let [words, ..] = texts;
        let is_player =
            |name: &str| records.roster.knows(name) || self.rollers.contains(&name.to_lowercase());
        match self.pattern.and_then(|it| it.read(channel, texts, is_player)) {
            Some(PatternMatch::Roll(_)) if self.clues.marks_chat && channel == Channel::Other => {
                Some(Err(Skip::Doubtful))
            }
            // A pattern with no `sides` group would mistake the total of several dice for a face.
            Some(PatternMatch::Roll(Ok((_, RolledDice { sides: None, .. }))))
                if self.messages.is_total(words) =>
            {
                Some(Err(Skip::Total))
            }
            Some(PatternMatch::Roll(reading)) => Some(reading),
            Some(PatternMatch::Roller(name)) => {
                name.clone_into(&mut self.roller);
                self.messages.read(channel, words)
            }
            None => self.messages.read(channel, words),
        }
    }
}

/// If a message that opens with `words` is a player's speech, returns the reason to skip its later
/// lines.
fn speech(words: &str) -> Option<Skip> {
    let has_speaker = has_speaker_or_tag(words) && !words.trim_end().ends_with(':');
    if is_spoken(words) { Some(Skip::Typed) } else { has_speaker.then_some(Skip::Doubtful) }
}

impl RollCollector<'_> {
    fn add(&mut self, message: RollMessage) -> Result<()> {
        let Some(waiting) = &mut self.waiting else { return self.take(message) };
        waiting.push(message);
        if waiting.len() < MESSAGES_SAMPLED { Ok(()) } else { self.learn_colours() }
    }

    /// Takes the commonest colouring of each form to be the real one, and then adds the messages
    /// that were held back. A message whose numbers have their own colour counts double, since few
    /// players can type that.
    fn learn_colours(&mut self) -> Result<()> {
        let (waiting, mut counts) = (self.waiting.take().unwrap_or_default(), BTreeMap::new());
        for RollMessage { dice, colouring, .. } in &waiting {
            if let Ok(RolledDice { form: Some(form), .. }) = dice {
                *counts.entry((*form, *colouring)).or_insert(0) +=
                    1 + usize::from(colouring.marks_numbers);
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| count);
        self.usual.extend(counts.into_iter().map(|(usual, _)| usual));
        waiting.into_iter().try_for_each(|message| self.take(message))
    }

    /// Adds a message's rolls to the source, or notes why it was skipped.
    fn take(&mut self, message: RollMessage) -> Result<()> {
        let RollMessage { line, time, words, player, dice, colouring } = message;
        let dice = dice.and_then(|dice| match dice.form {
            Some(form) if !self.is_usual(form, colouring) => Err(Skip::OddColour),
            _ => Ok(dice),
        });
        let (roster, source) = (&mut self.records.roster, &mut self.source);
        let dice = match dice {
            Ok(dice) => dice,
            Err(why) => {
                source.skip_message(why, line, &words, &player, time);
                return Ok(());
            }
        };
        // A log may have every step of a repeat count, `(2)` and then `(3)`, and each step is one
        // more roll. Pasted chat has only the last step, which stands for them all.
        let is_next = |(name, last): &(String, RolledDice)| {
            *name == player
                && (last.sides, &last.faces, last.times + 1)
                    == (dice.sides, &dice.faces, dice.times)
        };
        let times = if self.last.as_ref().is_some_and(is_next) { 1 } else { dice.times };
        let added = roster.player(&player).and_then(|roller| {
            let die = (roller, dice.sides.unwrap_or(self.records.rules.die()));
            (0..times).try_for_each(|_| source.add_message(roster, die, &dice.faces, time))
        });
        source.lines.1 += u64::from(line != self.last_line);
        (self.last, self.last_line) = (Some((player, dice)), line);
        added.map_err(|error| error.at(source.origin.place(line)))
    }

    /// Whether `colouring` is that of a real roll in this `form`. A real roll may colour its
    /// numbers where most do not, as some plugins do for the top face.
    fn is_usual(&mut self, form: usize, colouring: Colouring) -> bool {
        let usual = self.usual.entry(form).or_insert(colouring);
        colouring.verb == usual.verb && colouring.marks_numbers >= usual.marks_numbers
    }
}
