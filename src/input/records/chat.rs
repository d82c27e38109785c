//! Chat logs, which are read a line at a time.

use std::collections::{BTreeMap, BTreeSet};

use super::log_line::{self, Channel, Colouring, Line};
use super::message::{Dice, Messages, Reading, at_verb, is_more_than_a_name, is_name, is_spoken};
use super::pattern::{Found, Pattern};
use super::stream::Stream;
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::input::text::NOT_TEXT;
use crate::study::audit::{Kind, Log, Records, Skip, Source, Time};

const LINES_A_STEP: usize = 1 << 14;

/// So many messages at the start of a log show how its true rolls are coloured.
const MESSAGES_SAMPLED: usize = 2_000;

/// What the start of a file looks like.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Look {
    pub is_log: bool,
    /// As in a client's log, whose other lines are then the game's own talk.
    marks_chat: bool,
    pub has_rolls: bool,
    /// Whether most of it is roll messages in a known form, taken or not.
    pub is_mostly_messages: bool,
}

impl Look {
    pub(super) fn at(text: &str, pattern: Option<&Pattern>) -> Self {
        let (mut look, mut plain, mut messages) =
            (Self::default(), String::new(), Messages::default());
        let (mut lines, mut known) = (0, 0);
        for styled in text.split(['\n', '\r']).filter(|line| !line.is_empty()) {
            log_line::unstyle(styled, &mut plain);
            let Line { channel, words, .. } = log_line::parts(&plain);
            look.is_log |= channel != Channel::Pasted;
            look.marks_chat |= matches!(channel, Channel::Logged | Channel::Player);
            let reading = messages.read(channel, words);
            let found = pattern.and_then(|it| it.read(channel, [words, &plain, styled], |_| false));
            look.has_rolls |=
                matches!(reading, Some(Ok(_))) || matches!(found, Some(Found::Roll(_)));
            lines += 1;
            known += usize::from(reading.is_some_and(|it| it != Err(Skip::Unknown)));
        }
        Self { is_mostly_messages: 2 * known > lines, ..look }
    }
}

/// A message that is a roll, or looks like one.
#[derive(Clone)]
struct Message {
    line: usize,
    time: Option<Time>,
    words: String,
    player: String,
    dice: std::result::Result<Dice, Skip>,
    colouring: Colouring,
}

/// Finds the roll messages in one line after another.
struct Reader<'a> {
    look: Look,
    pattern: Option<&'a Pattern>,
    messages: Messages,
    /// The last that a pattern matched without any dice.
    roller: String,
    /// Those of the first messages, in lower case.
    rollers: BTreeSet<String>,
    /// Of the last line that had one.
    time: Option<Time>,
    plain: String,
}

/// Adds the messages of a log to its source, once it is known how its true rolls are coloured.
struct Collector<'a> {
    records: &'a mut Records,
    source: Source,
    /// The first messages, until there are enough to judge the colours by.
    waiting: Option<Vec<Message>>,
    /// For each of the built-in forms.
    usual: BTreeMap<usize, Colouring>,
    /// The last roll, which a chat mod may write again with a count.
    last: Option<(String, Dice)>,
    last_line: usize,
}

pub(super) fn read(
    stream: Stream,
    look: Look,
    pattern: Option<&Pattern>,
    records: &mut Records,
    runner: Option<&Runner>,
) -> Result<Source> {
    let mut source = Source::new(stream.name.clone(), Kind::Chat);
    source.log = Log::new(records.keeps_logs);
    let (messages, roller, rollers, plain) = Default::default();
    let mut reader = Reader { look, pattern, messages, roller, rollers, time: None, plain };
    let (waiting, usual) = (Some(Vec::new()), BTreeMap::new());
    let mut collector = Collector { records, source, waiting, usual, last: None, last_line: 0 };
    let mut has_nulls = false;
    stream.for_each_line(|number, line| {
        if let Some(runner) = runner.filter(|_| number % LINES_A_STEP == 0) {
            runner.advance(LINES_A_STEP as u64);
            if runner.stopped() {
                return Err(Error::interrupted());
            }
        }
        collector.source.lines.0 += 1;
        has_nulls |= collector.source.rolls == 0 && line.trim_matches('\0').contains('\0');
        reader.read_line(number, line, &mut collector)
    })?;
    collector.settle_colours()?;
    let source = collector.source;
    if has_nulls && source.rolls == 0 && !look.is_log {
        refuse!("{}: {NOT_TEXT}", source.name);
    }
    Ok(source)
}

impl Reader<'_> {
    fn read_line(&mut self, line: usize, styled: &str, collector: &mut Collector) -> Result<()> {
        let mut plain = std::mem::take(&mut self.plain);
        // The first line of a message tells where all of it stood, and whether a player typed it.
        let (mut channel, mut opening) = (Channel::Pasted, None);
        for span in log_line::message_lines(styled) {
            log_line::unstyle(&styled[span.clone()], &mut plain);
            let Line { channel: own_channel, stamp, words } = log_line::parts(&plain);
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
                // A player can type a `\n` too, and so seem to start a line of the server's.
                (Some(Ok(_)), Some(why)) => (String::new(), Err(why)),
                (Some(Ok((player, dice))), None) => {
                    let name = self.roller_named(player, collector);
                    let dice = if is_name(&name) { Ok(dice) } else { Err(Skip::Unknown) };
                    (name, dice)
                }
                (Some(Err(why)), _) => (at_verb(words).map_or("", |(who, _)| who).into(), Err(why)),
            };
            if span.start == 0 {
                opening = dice
                    .as_ref()
                    .err()
                    .copied()
                    .filter(|why| matches!(why, Skip::Typed | Skip::Doubtful));
            }
            let is_built_in = dice.as_ref().is_ok_and(|dice| dice.form.is_some());
            let colouring =
                if is_built_in { Colouring::of(&styled[..span.end]) } else { Colouring::default() };
            collector.add(Message {
                line,
                time: self.time,
                words: words.into(),
                player,
                dice,
                colouring,
            })?;
        }
        self.plain = plain;
        Ok(())
    }

    /// The name that a message gives, or else the last that a pattern matched alone.
    fn roller_named(&mut self, player: &str, collector: &Collector) -> String {
        let mut name = String::new();
        log_line::unstyle(if player.is_empty() { &self.roller } else { player }, &mut name);
        // Until the first messages are collected, the roster does not know their rollers.
        if collector.waiting.is_some() {
            self.rollers.insert(name.to_lowercase());
        }
        name
    }

    /// By the user's pattern, or else by the built-in forms.
    fn reading<'a>(
        &mut self,
        channel: Channel,
        texts: [&'a str; 3],
        records: &Records,
    ) -> Option<Reading<'a>> {
        let [words, ..] = texts;
        let is_player =
            |name: &str| records.roster.knows(name) || self.rollers.contains(&name.to_lowercase());
        match self.pattern.and_then(|it| it.read(channel, texts, is_player)) {
            Some(Found::Roll(_)) if self.look.marks_chat && channel == Channel::Other => {
                Some(Err(Skip::Doubtful))
            }
            // A pattern that does not look at the die would take a total for a face.
            Some(Found::Roll(Ok((_, Dice { sides: None, .. }))))
                if self.messages.is_total(words) =>
            {
                Some(Err(Skip::Total))
            }
            Some(Found::Roll(reading)) => Some(reading),
            Some(Found::Roller(name)) => {
                name.clone_into(&mut self.roller);
                self.messages.read(channel, words)
            }
            None => self.messages.read(channel, words),
        }
    }
}

/// Why the later lines of a message that opens with these `words` are no rolls, if it is speech.
fn speech(words: &str) -> Option<Skip> {
    let has_speaker = is_more_than_a_name(words) && !words.trim_end().ends_with(':');
    if is_spoken(words) { Some(Skip::Typed) } else { has_speaker.then_some(Skip::Doubtful) }
}

impl Collector<'_> {
    fn add(&mut self, message: Message) -> Result<()> {
        let Some(waiting) = &mut self.waiting else { return self.take(message) };
        waiting.push(message);
        if waiting.len() < MESSAGES_SAMPLED { Ok(()) } else { self.settle_colours() }
    }

    /// Takes each form's commonest colouring for the true one, and then the waiting messages. A
    /// line that marks its numbers counts double, since few players can type that.
    fn settle_colours(&mut self) -> Result<()> {
        let (waiting, mut counts) = (self.waiting.take().unwrap_or_default(), BTreeMap::new());
        for Message { dice, colouring, .. } in &waiting {
            if let Ok(Dice { form: Some(form), .. }) = dice {
                *counts.entry((*form, *colouring)).or_insert(0) +=
                    1 + usize::from(colouring.marks_numbers);
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| count);
        self.usual.extend(counts.into_iter().map(|(usual, _)| usual));
        waiting.into_iter().try_for_each(|message| self.take(message))
    }

    fn take(
        &mut self,
        Message { line, time, words, player, dice, colouring }: Message,
    ) -> Result<()> {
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
        // A log may have each step of a count, `(2)` and then `(3)`, where pasted chat has the last.
        let is_next = |(name, last): &(String, Dice)| {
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
        added.map_err(|error| error.at(format!("{}, line {line}", source.name)))
    }

    /// A true roll may mark its numbers where most do not, as some plugins do for a top face.
    fn is_usual(&mut self, form: usize, colouring: Colouring) -> bool {
        let usual = self.usual.entry(form).or_insert(colouring);
        colouring.verb == usual.verb && colouring.marks_numbers >= usual.marks_numbers
    }
}
