//! Chat logs, which are never held whole.

use super::log_line::{self, Channel};
use super::message::{self, Pattern};
use super::stream::Stream;
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::study::audit::{Kind, Records, Skip, Source, Throw};

const LINES_A_STEP: usize = 1 << 14;

/// What the start of a file looks like.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Look {
    pub is_log: bool,
    /// As in a client's log, whose other lines are then the game's own talk.
    marks_chat: bool,
    pub has_rolls: bool,
}

impl Look {
    pub(super) fn at(text: &str, pattern: Option<&Pattern>) -> Self {
        let (mut look, mut plain) = (Self::default(), String::new());
        for styled in text.lines() {
            log_line::unstyle(styled, &mut plain);
            let (channel, words) = log_line::words(&plain);
            look.is_log |= channel != Channel::Pasted;
            look.marks_chat |= channel == Channel::Logged;
            look.has_rolls |= matches!(message::read(channel, words), Some(Ok(_)))
                || pattern.is_some_and(|it| it.read([words, &plain, styled], |_| false).is_some());
        }
        look
    }
}

pub(super) fn read(
    stream: Stream,
    look: Look,
    pattern: Option<&Pattern>,
    records: &mut Records,
    runner: Option<&Runner>,
) -> Result<Source> {
    let (mut source, game_die) =
        (Source::new(stream.name.clone(), Kind::Chat), records.rules.die());
    let (mut styled, mut plain, mut name) = (String::new(), String::new(), String::new());
    stream.for_each_line(|number, line| {
        if let Some(runner) = runner.filter(|_| number % LINES_A_STEP == 0) {
            runner.advance(LINES_A_STEP as u64);
            if runner.stopped() {
                return Err(Error::interrupted());
            }
        }
        source.lines.0 += 1;
        log_line::decode(line, &mut styled);
        log_line::unstyle(&styled, &mut plain);
        let (channel, words) = log_line::words(&plain);
        let is_player = |name: &str| records.roster.knows(name);
        let by_pattern = match pattern.and_then(|it| it.read([words, &plain, &styled], is_player)) {
            Some(_) if look.marks_chat && channel == Channel::Other => Some(Err(Skip::Doubtful)),
            reading => reading,
        };
        match by_pattern.or_else(|| message::read(channel, words)) {
            Some(Ok(roll)) => {
                log_line::unstyle(roll.player, &mut name);
                let die = (records.roster.player(&name)?, roll.sides.unwrap_or(game_die));
                source.add(&mut records.roster, die, &roll.faces, Throw::Own)?;
                source.lines.1 += 1;
            }
            Some(Err(why)) => source.skip(why, number, words),
            None => {}
        }
        Ok(())
    })?;
    Ok(source)
}
