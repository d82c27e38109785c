//! Chat logs, which are never held whole.

use super::log_line::{self, Channel};
use super::message::{self, Pattern};
use super::stream::Stream;
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::study::audit::{Kind, Records, Source, Throw};

const LINES_A_STEP: usize = 1 << 14;

/// Whether some text has a line that only a log has.
pub(super) fn is_log(text: &str) -> bool {
    text.lines().any(|line| log_line::words(line).0 != Channel::Pasted)
}

pub(super) fn read(
    stream: Stream,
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
        let by_pattern = pattern.and_then(|pattern| pattern.read([words, &plain, &styled]));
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
