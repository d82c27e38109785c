//! Merges two players' chat logs of one night, each with its own clock and its own missing lines.
//!
//! [`merge`] looks for the *shift*, the difference between the two clocks. It tries whole days
//! first, then the shift that the order of the rolls implies, and then the commonest differences
//! between the times of equal rolls. For each shift, [`LogPair`] pairs up the messages and weighs
//! the evidence that the logs are of one night.

use std::cmp::Reverse;

use super::alignment::{END_LENGTH, chances, common_roll};
use super::matching::{LogPair, Matching};
use crate::study::audit::log::{DAY, Log, Message, ThrowId, Time, UNREAD};

/// The log-likelihood ratio needed to merge two logs whose clocks agree. Three matching rolls of a
/// d12 reach it.
const EVIDENCE_BY_CLOCK: f64 = 6.0;

/// The ratio needed if the clocks differ by whole half hours, as time zones do. It takes five or
/// six rolls.
const EVIDENCE_BY_ZONE: f64 = 11.0;

/// The ratio needed for any other shift, which was picked out of thousands. It takes nine rolls.
const EVIDENCE_BY_SEARCH: f64 = 20.0;

/// How many of the commonest differences between the times of equal rolls are tried as shifts.
const DIFFERENCES_TRIED: usize = 3;

/// Time differences are counted only if neither log has more messages than this. A longer log has
/// enough rolls to be aligned by their order.
const LONGEST_COMPARED_BY_TIME: usize = 5_000;

/// The fewest equal throws, at the end of one untimed log and the start of another, that are
/// unlikely to be a coincidence.
const MIN_AT_SEAM: usize = 4;

pub(super) enum Overlap {
    None,
    /// The logs were merged, and had this many roll messages in common.
    Merged(u64),
    /// The logs share rolls, but there is no telling which.
    Unclear,
}

/// Merges the log `earlier` into `new`, if they share rolls.
pub(super) fn merge(earlier: &Log, new: &mut Log) -> Overlap {
    let ids = new.ids_for(earlier);
    let renamed = |it: &Message| Message { throw: ids[it.throw as usize], ..*it };
    let theirs: Vec<_> = earlier.messages.iter().map(renamed).collect();
    let chances = chances(&rolls(&theirs), |id| new.throw(id).0);
    let pair = LogPair { logs: [&theirs, &new.messages], throws: new, chances };
    if !(earlier.is_timed && new.is_timed) {
        let is_shared = meet_at_an_end(pair.logs) || shift_by_order(pair.logs, new).is_some();
        return if is_shared { Overlap::Unclear } else { Overlap::None };
    }

    let dates = [&earlier.dates, &new.dates];
    let are_other_days = dates.iter().all(|it| !it.is_empty()) && dates[0].is_disjoint(dates[1]);
    // If a clock was corrected midway, one shift matches only part of the overlap, and the
    // unmatched messages still share a stretch.
    let is_whole = |matching: &Matching| {
        let [one, other] = pair.unmatched(matching);
        shift_by_order([&one, &other], new).is_none()
    };
    let by_clock = whole_day_shifts(pair.logs).into_iter().filter(|_| !are_other_days);
    let by_clock = by_clock.filter_map(|shift| pair.matching(shift)).max_by_key(|it| it.matches);
    let by_clock =
        by_clock.filter(|it| pair.agree_throughout(it) || pair.evidence(it) >= EVIDENCE_BY_CLOCK);
    let matching = match by_clock {
        Some(matching) if is_whole(&matching) => matching,
        // Clocks may be some seconds out, or in other time zones.
        by_clock => {
            let by_order = shift_by_order(pair.logs, new);
            let is_telling = |shift, it: &Matching| {
                Some(shift) == by_order || pair.evidence(it) >= evidence_needed(shift)
            };
            let mut shifts = by_order.into_iter().chain(commonest_differences(pair.logs));
            match shifts.find_map(|shift| {
                Some((shift, pair.matching(shift).filter(|it| is_telling(shift, it))?))
            }) {
                // The same rolls at the same times on another date are a copy or a fault.
                Some((shift, _)) if are_other_days && shift % DAY == 0 => return Overlap::Unclear,
                Some((_, matching)) if is_whole(&matching) => matching,
                None if by_clock.is_none() && by_order.is_none() => return Overlap::None,
                _ => return Overlap::Unclear,
            }
        }
    };
    new.messages = pair.union(&matching);
    new.dates.extend(earlier.dates.iter().cloned());
    Overlap::Merged(matching.matches as u64)
}

fn evidence_needed(shift: Time) -> f64 {
    let is_time_zone = (shift + 2).rem_euclid(30 * 60) <= 4;
    if is_time_zone { EVIDENCE_BY_ZONE } else { EVIDENCE_BY_SEARCH }
}

fn rolls(log: &[Message]) -> Vec<ThrowId> {
    log.iter().map(|message| message.throw).filter(|&throw| throw != UNREAD).collect()
}

/// The shifts to try if both clocks are right: those that put the first or last day of one log on
/// the first or last day of the other.
fn whole_day_shifts(logs: [&[Message]; 2]) -> Vec<Time> {
    let day = |it: Option<&Message>| it.map_or(0, |message| message.time.div_euclid(DAY));
    let [[first, last], [its_first, its_last]] =
        logs.map(|log| [day(log.first()), day(log.last())]);
    let mut shifts = vec![first - its_first, last - its_first, first - its_last, last - its_last];
    shifts.sort_unstable();
    shifts.dedup();
    shifts.into_iter().map(|days| days * DAY).collect()
}

/// The shift at a common roll that is found from the order of the rolls alone, ignoring times.
fn shift_by_order(logs: [&[Message]; 2], throws: &Log) -> Option<Time> {
    let (one, other) = common_roll(&rolls(logs[0]), &rolls(logs[1]), |id| throws.throw(id).0)?;
    let time = |log: &[Message], at| Some(log.iter().filter(|it| it.throw != UNREAD).nth(at)?.time);
    Some(time(logs[0], one)? - time(logs[1], other)?)
}

/// The shifts that would bring the most equal rolls to the same time, give or take a second. They
/// reveal an overlap that is too short or too patchy to be found by alignment.
fn commonest_differences([one, other]: [&[Message]; 2]) -> Vec<Time> {
    if one.len().max(other.len()) > LONGEST_COMPARED_BY_TIME {
        return Vec::new();
    }
    let is_near_an_end = |at: usize, log: &[Message]| at.min(log.len() - 1 - at) < END_LENGTH;
    let mut differences = Vec::new();
    for (at, a) in one.iter().enumerate().filter(|(_, it)| it.throw != UNREAD) {
        let like = other.iter().enumerate().filter(|(_, b)| a.throw == b.throw);
        let like = like.filter(|&(own, _)| is_near_an_end(at, one) || is_near_an_end(own, other));
        differences.extend(like.map(|(_, b)| a.time - b.time));
    }
    differences.sort_unstable();
    let mut counts: Vec<_> =
        differences.chunk_by(Time::eq).map(|same| (same[0], same.len())).collect();
    let below = |limit: Time| differences.partition_point(|&it| it < limit);
    // An exact difference counts twice, since steady clocks give almost nothing else.
    counts.iter_mut().for_each(|(shift, count)| *count += below(*shift + 2) - below(*shift - 1));
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().take(DIFFERENCES_TRIED).map(|(shift, _)| shift).collect()
}

/// Whether the logs start alike, or one ends as the other starts, for too short a stretch to be
/// found by alignment.
fn meet_at_an_end([one, other]: [&[Message]; 2]) -> bool {
    let are_alike = |a: &[Message], b: &[Message]| {
        let is_varied = a.iter().any(|it| it.throw != a[0].throw);
        is_varied && a.iter().zip(b).all(|(a, b)| a.throw == b.throw && a.throw != UNREAD)
    };
    let longest = one.len().min(other.len()).min(8 * MIN_AT_SEAM);
    let runs_into = |a: &[Message], b: &[Message]| {
        (MIN_AT_SEAM..=longest).any(|length| are_alike(&a[a.len() - length..], &b[..length]))
    };
    runs_into(one, other)
        || runs_into(other, one)
        || (longest >= MIN_AT_SEAM && are_alike(&one[..longest], &other[..longest]))
}
