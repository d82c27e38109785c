//! Handles files that record some of the same play. Rolls that count twice make fair dice look
//! loaded, and rounds that count twice make the accounts wrong.
//!
//! What two sheets of hands share (`sheets`), or two logs with timestamps (`logs`), is counted
//! once. Files that share rolls in any other way are refused. The exception is lists and tallies,
//! which are simply added up, because nothing in them identifies a roll.
//!
//! A new file is compared only with the earlier ones that the `index` puts forward by their `clues`.

mod alignment;
mod clues;
mod index;
mod logs;
mod sheets;

use std::borrow::Cow;
use std::collections::HashSet;

use rustc_hash::FxHashMap;

use super::log::{TurnCounter, UNREAD};
use super::records::{Records, Round, Source, SourceKind, sort_by_label};
use super::rolls::{RollTally, Throw};
use super::roster::{DEALER, PlayerDie};
use crate::error::{Error, Result};
use alignment::common_roll;
use index::MAX_MISSES;
pub(super) use index::OverlapIndex;
use logs::Overlap;
use sheets::SharedRound;

/// With at least this many rolls, two tallies of a die are hardly ever identical by chance.
const MIN_ROLLS_TO_COMPARE: u64 = 30;

impl Records {
    /// Adds the source `new`, and resolves any overlap with earlier ones. If it is refused, the
    /// earlier sources are unchanged.
    pub(crate) fn add_source(&mut self, mut new: Source) -> Result<()> {
        for seat in new.rounds.iter_mut().flat_map(|round| &mut round.seats) {
            seat.source = self.sources.len();
        }
        let (sides, mut rounds, mut misses) = (self.rules.die(), Vec::new(), 0);
        for at in self.index.candidates(&self.sources, &new, sides) {
            let earlier = &self.sources[at];
            check_same_form(earlier, &new, sides)?;
            let shared = match (earlier.kind, new.kind) {
                (SourceKind::Sheet, SourceKind::Sheet) => {
                    let found = sheets::shared_rounds(earlier, &new, sides)?;
                    let shared = found.len() as u64;
                    rounds.push((at, found));
                    shared
                }
                (SourceKind::Chat, SourceKind::Chat) => merge_logs(earlier, &mut new)?,
                _ => 0,
            };
            if is_list(earlier) && is_list(&new) && counts_alike(earlier, &new) {
                new.same_counts_as.get_or_insert(at);
            }
            if shared > 0 {
                new.shared.push((at, shared));
            } else {
                misses += 1;
            }
            if misses == MAX_MISSES {
                break;
            }
        }
        new.shared.sort_unstable();
        for (at, shared) in rounds {
            keep_rounds_once(&mut self.sources[at], &mut new, shared);
        }
        new.rounds.retain(|round| !round.seats.is_empty());
        if new.kind == SourceKind::Chat && !new.shared.is_empty() {
            count_logs_as_one(&mut self.sources, &mut new);
        }
        self.sources.push(new);
        Ok(())
    }

    /// The sources whose dice are tested. Sheets that are linked by shared rounds are joined into
    /// one, in the order of play, so that the tests give the same results as for a single sheet.
    pub(super) fn sources_with_sheets_joined(&self) -> Vec<Cow<'_, Source>> {
        let mut links = vec![Vec::new(); self.sources.len()];
        for (at, source) in self.sources.iter().enumerate() {
            if source.kind == SourceKind::Sheet {
                for &(other, _) in &source.shared {
                    links[at].push(other);
                    links[other].push(at);
                }
            }
        }
        let (mut joined, mut is_taken) = (Vec::new(), vec![false; links.len()]);
        for first in 0..links.len() {
            let (mut linked, mut waiting) = (Vec::new(), vec![first]);
            while let Some(at) = waiting.pop() {
                if !is_taken[at] {
                    is_taken[at] = true;
                    linked.push(at);
                    waiting.extend(&links[at]);
                }
            }
            linked.sort_unstable();
            match linked[..] {
                [] => {}
                [only] => joined.push(Cow::Borrowed(&self.sources[only])),
                _ => joined.push(Cow::Owned(self.count_sheets_as_one(&linked))),
            }
        }
        joined
    }

    fn count_sheets_as_one(&self, sheets: &[usize]) -> Source {
        let dealer = self.roster.names.iter().position(|name| name == DEALER);
        let dealer = dealer.expect("every sheet adds the dealer");
        let mut rounds: Vec<_> = sheets.iter().flat_map(|&at| &self.sources[at].rounds).collect();
        let labels: HashSet<_> = rounds.iter().map(|round| &round.label).collect();
        if labels.len() == rounds.len() {
            sort_by_label(&mut rounds, |round| &round.label);
        }
        let mut whole = Source::default();
        for (roller, faces, throw) in rounds.iter().flat_map(|round| round.throws(dealer)) {
            whole.tally((roller, self.rules.die()), &faces, throw);
        }
        whole
    }
}

fn is_list(source: &Source) -> bool {
    matches!(source.kind, SourceKind::List | SourceKind::Tally)
}

/// Refuses two records of different kinds that hold the same rolls.
fn check_same_form(earlier: &Source, new: &Source, sides: u8) -> Result<()> {
    if earlier.kind == new.kind || (is_list(earlier) && is_list(new)) {
        return Ok(());
    }
    let kinds = [earlier.kind, new.kind];
    let are_sheet_and_log = kinds.contains(&SourceKind::Sheet) && kinds.contains(&SourceKind::Chat);
    if (are_sheet_and_log && share_faces(earlier, new, sides)) || counts_alike(earlier, new) {
        return Err(cannot_tell(earlier, new, "in two forms"));
    }
    Ok(())
}

fn cannot_tell(earlier: &Source, new: &Source, how: &str) -> Error {
    Error::input(format!(
        "{} and {} hold some of the same rolls, {how}; audit them apart, or leave one out",
        earlier.origin, new.origin
    ))
}

/// The faces that each die showed, in order: the players' hands on a sheet, or the rolls in a log.
fn faces_by_die(source: &Source, sides: u8) -> FxHashMap<PlayerDie, Vec<u32>> {
    let mut of_dice: FxHashMap<PlayerDie, Vec<u32>> = FxHashMap::default();
    for seat in source.rounds.iter().flat_map(|round| &round.seats) {
        of_dice.entry((seat.player, sides)).or_default().extend(seat.play.dice.map(u32::from));
    }
    for (die, faces) in source.log.messages.iter().map(|message| source.log.throw(message.throw)) {
        of_dice.entry(die).or_default().extend(faces.iter().map(|&face| face as u32));
    }
    of_dice
}

/// Whether a stretch of some player's faces is in both sources.
fn share_faces(one: &Source, other: &Source, sides: u8) -> bool {
    let others = faces_by_die(other, sides);
    faces_by_die(one, sides).iter().any(|(die, faces)| {
        others.get(die).is_some_and(|theirs| common_roll(faces, theirs, |_| *die).is_some())
    })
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

/// Keeps each `shared` round in only one of two sheets. One that leaves `new` is emptied and stays
/// in its place, since other sheets may still refer to the rounds of `new` by their indices.
fn keep_rounds_once(earlier: &mut Source, new: &mut Source, shared: Vec<SharedRound>) {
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
    earlier.rounds.retain(|round| !round.seats.is_empty());
}

/// Merges the log `earlier` into `new` if they overlap, and returns how many messages they share.
fn merge_logs(earlier: &Source, new: &mut Source) -> Result<u64> {
    if !earlier.dice.keys().any(|die| new.dice.contains_key(die)) {
        return Ok(0);
    }
    match logs::merge(&earlier.log, &mut new.log) {
        Overlap::None => Ok(0),
        Overlap::Merged(messages) => Ok(messages),
        Overlap::Unclear => Err(cannot_tell(earlier, new, "but their times do not tell which")),
    }
}

/// Empties the logs that were merged into `new`, and counts all their rolls there.
fn count_logs_as_one(sources: &mut [Source], new: &mut Source) {
    for &(at, _) in &new.shared {
        let earlier = &mut sources[at];
        (earlier.log.messages, earlier.dice, earlier.log.turns) = Default::default();
    }
    let mut whole = Source::default();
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
