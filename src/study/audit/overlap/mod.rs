//! Handles files that record some of the same play. Rolls that count twice make fair dice look
//! loaded, and rounds that count twice make the accounts wrong.
//!
//! What two sheets of hands share (`sheets`), or two logs with timestamps (`logs`), is counted
//! once. Files that share rolls in any other way are refused. The exception is lists and tallies,
//! which are simply added up, because nothing in them identifies a roll.

mod alignment;
mod logs;
mod sheets;

use std::collections::HashSet;

use super::log::{TurnCounter, UNREAD};
use super::records::{Records, Round, Source, SourceKind, sort_by_label};
use super::rolls::{RollTally, Throw};
use super::roster::{DEALER, PlayerDie};
use crate::error::{Error, Result};
use logs::Overlap;

/// With at least this many rolls, two tallies of a die are hardly ever identical by chance.
const MIN_ROLLS_TO_COMPARE: u64 = 30;

impl Records {
    /// Adds the source `new`, and resolves any overlap with earlier ones. If it is refused, the
    /// earlier sources are unchanged.
    pub(crate) fn add_source(&mut self, mut new: Source) -> Result<()> {
        for (at, earlier) in self.sources.iter().enumerate() {
            let is_list =
                |source: &Source| matches!(source.kind, SourceKind::List | SourceKind::Tally);
            let is_other_form = match (earlier.kind, new.kind) {
                (SourceKind::Sheet, SourceKind::Chat) => {
                    sheets::is_in_log(earlier, &new, self.rules.die())
                }
                (SourceKind::Chat, SourceKind::Sheet) => {
                    sheets::is_in_log(&new, earlier, self.rules.die())
                }
                _ => false,
            };
            if is_list(earlier) && is_list(&new) {
                new.same_counts_as =
                    new.same_counts_as.or(counts_alike(earlier, &new).then_some(at));
            } else if is_other_form || (earlier.kind != new.kind && counts_alike(earlier, &new)) {
                return Err(cannot_tell(
                    earlier,
                    &new,
                    "in two forms; audit them apart, or leave one out",
                ));
            }
        }
        match new.kind {
            SourceKind::Sheet => add_sheet(self, new),
            SourceKind::Chat => add_log(self, new),
            SourceKind::List | SourceKind::Tally | SourceKind::Other => {
                self.sources.push(new);
                Ok(())
            }
        }
    }
}

fn cannot_tell(earlier: &Source, new: &Source, how: &str) -> Error {
    Error::input(format!(
        "{} and {} hold some of the same rolls, {how}",
        earlier.title(),
        new.title()
    ))
}

/// Whether two sources have identical counts for some die, over too many rolls and faces to be a
/// coincidence.
fn counts_alike(one: &Source, other: &Source) -> bool {
    let is_alike = |(die, tally): (&PlayerDie, &RollTally)| {
        let is_significant = tally.faces.iter().sum::<u64>() >= MIN_ROLLS_TO_COMPARE
            && tally.faces.iter().filter(|&&count| count > 0).count() >= 6;
        is_significant && other.dice.get(die).is_some_and(|theirs| theirs.faces == tally.faces)
    };
    one.dice.iter().any(is_alike)
}

/// Adds the sheet `new`. Each round that it shares with an earlier sheet is kept in only one of the
/// two.
fn add_sheet(records: &mut Records, mut new: Source) -> Result<()> {
    let (sources, sides) = (&mut records.sources, records.rules.die());
    let seats = new.rounds.iter_mut().flat_map(|round| &mut round.seats);
    seats.for_each(|seat| seat.source = sources.len());
    let sheets = sources.iter().enumerate().filter(|(_, earlier)| !earlier.rounds.is_empty());
    let shared = sheets.map(|(at, earlier)| Ok((at, sheets::shared_rounds(earlier, &new, sides)?)));
    for (at, shared) in shared.collect::<Result<Vec<_>>>()? {
        let earlier = &mut sources[at];
        new.shared.extend((!shared.is_empty()).then_some((at, shared.len() as u64)));
        for round in shared {
            // The round stays on the shorter sheet, which may be one night's where the longer is a
            // whole week's.
            let (mut kept, mut spare) =
                (&mut earlier.rounds[round.earlier], &mut new.rounds[round.new]);
            if new.rolls < earlier.rolls {
                std::mem::swap(&mut kept, &mut spare);
            }
            *kept = Round { label: std::mem::take(&mut kept.label), ..round.whole };
            spare.seats.clear();
        }
    }
    let shares_rounds = !new.shared.is_empty();
    sources.push(new);
    if !shares_rounds {
        return Ok(());
    }
    sources.iter_mut().for_each(|source| source.rounds.retain(|round| !round.seats.is_empty()));
    count_sheets_as_one(records)
}

/// Recounts the dice of the last sheet and of every sheet linked to it by shared rounds. The rounds
/// are taken in the order of play, so the tests give the same results as for a single sheet.
fn count_sheets_as_one(records: &mut Records) -> Result<()> {
    let (sources, dealer) = (&mut records.sources, records.roster.player(DEALER)?);
    let (mut linked, mut looked_at) = (vec![sources.len() - 1], 0);
    while let Some(&one) = linked.get(looked_at) {
        let shares = |a: usize, b: usize| sources[a].shared.iter().any(|&(with, _)| with == b);
        let more: Vec<_> = (0..sources.len())
            .filter(|&other| (shares(one, other) || shares(other, one)) && !linked.contains(&other))
            .collect();
        linked.extend(more);
        looked_at += 1;
    }
    linked.sort_unstable();
    let mut rounds: Vec<_> = linked.iter().flat_map(|&at| &sources[at].rounds).collect();
    let labels: HashSet<_> = rounds.iter().map(|round| &round.label).collect();
    if labels.len() == rounds.len() {
        sort_by_label(&mut rounds, |round| &round.label);
    }
    let mut whole = Source::new(String::new(), SourceKind::Sheet);
    for (roller, faces, throw) in rounds.iter().flat_map(|round| round.throws(dealer)) {
        whole.tally((roller, records.rules.die()), &faces, throw);
    }
    linked.iter().for_each(|&at| sources[at].dice.clear());
    sources.last_mut().expect("a sheet was added").dice = whole.dice;
    Ok(())
}

/// Adds the log `new`, after merging into it each earlier log that it overlaps.
fn add_log(records: &mut Records, mut new: Source) -> Result<()> {
    for (at, earlier) in records.sources.iter().enumerate() {
        let shares_a_die = earlier.dice.keys().any(|die| new.dice.contains_key(die));
        if earlier.kind != SourceKind::Chat || !shares_a_die {
            continue;
        }
        match logs::merge(&earlier.log, &mut new.log) {
            Overlap::None => {}
            Overlap::Merged(messages) => new.shared.push((at, messages)),
            Overlap::Unclear => {
                let how = "but their times do not tell which; audit them apart, or leave one out";
                return Err(cannot_tell(earlier, &new, how));
            }
        }
    }
    for &(at, _) in &new.shared {
        let earlier = &mut records.sources[at];
        (earlier.log.messages, earlier.dice, earlier.log.turns) = Default::default();
    }
    if !new.shared.is_empty() {
        let mut whole = Source::new(String::new(), SourceKind::Chat);
        let mut turns = TurnCounter::default();
        for message in &new.log.messages {
            let (die, faces) = new.log.throw(message.throw);
            turns.add(die, faces);
            if message.throw != UNREAD {
                whole.tally(die, faces, Throw::Own);
            }
        }
        (new.dice, new.log.turns) = (whole.dice, turns);
    }
    records.sources.push(new);
    Ok(())
}
