//! Merges two players' chat logs of one night, each with its own clock and its own missing lines.
//!
//! [`merge`] looks for the *shift*, the difference between the two clocks. It tries whole days
//! first, then the shift that the order of the rolls implies, and then the commonest differences
//! between the times of equal rolls. For each shift, [`LogPair`] pairs up the messages and weighs
//! the evidence that the logs are of one night.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::alignment::{END_LENGTH, chances, common_roll};
use crate::study::audit::log::{DAY, Log, LoggedThrow, ThrowId, Time, UNREAD};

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
const MAX_COMPARED_BY_TIME: usize = 5_000;

/// The fewest equal throws, at the end of one untimed log and the start of another, that are
/// unlikely to be a coincidence.
const MIN_EQUAL_AT_ENDS: usize = 4;

pub(super) enum Overlap {
    None,
    /// The logs were merged, and had this many roll messages in common.
    Merged(u64),
    /// The logs share rolls, but there is no telling which.
    Unclear,
}

/// Merges the log `earlier` into `new`, if they share rolls.
pub(super) fn merge(earlier: &Log, new: &mut Log) -> Overlap {
    let theirs = new.with_own_ids(earlier);
    let chances = chances(&rolls(&theirs), |id| new.throw(id).0);
    let pair = LogPair { logs: [&theirs, &new.messages], throws: new, chances };
    if earlier.lacks_times || new.lacks_times {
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
            let is_significant = |shift, it: &Matching| {
                Some(shift) == by_order || pair.evidence(it) >= evidence_needed(shift)
            };
            let mut shifts = by_order.into_iter().chain(commonest_differences(pair.logs));
            match shifts.find_map(|shift| {
                Some((shift, pair.matching(shift).filter(|it| is_significant(shift, it))?))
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

fn rolls(log: &[LoggedThrow]) -> Vec<ThrowId> {
    log.iter().map(|message| message.throw).filter(|&throw| throw != UNREAD).collect()
}

/// The shifts to try if both clocks are right: those that put the first or last day of one log on
/// the first or last day of the other.
fn whole_day_shifts(logs: [&[LoggedThrow]; 2]) -> Vec<Time> {
    let day = |it: Option<&LoggedThrow>| it.map_or(0, |message| message.time.div_euclid(DAY));
    let [[first, last], [its_first, its_last]] =
        logs.map(|log| [day(log.first()), day(log.last())]);
    let mut shifts = vec![first - its_first, last - its_first, first - its_last, last - its_last];
    shifts.sort_unstable();
    shifts.dedup();
    shifts.into_iter().map(|days| days * DAY).collect()
}

/// The shift at a common roll that is found from the order of the rolls alone, ignoring times.
fn shift_by_order(logs: [&[LoggedThrow]; 2], throws: &Log) -> Option<Time> {
    let (one, other) = common_roll(&rolls(logs[0]), &rolls(logs[1]), |id| throws.throw(id).0)?;
    let time =
        |log: &[LoggedThrow], at| Some(log.iter().filter(|it| it.throw != UNREAD).nth(at)?.time);
    Some(time(logs[0], one)? - time(logs[1], other)?)
}

/// The shifts that would bring the most equal rolls to the same time, give or take a second. They
/// reveal an overlap that is too short or too patchy to be found by alignment.
fn commonest_differences([one, other]: [&[LoggedThrow]; 2]) -> Vec<Time> {
    if one.len().max(other.len()) > MAX_COMPARED_BY_TIME {
        return Vec::new();
    }
    let is_near_an_end = |at: usize, log: &[LoggedThrow]| at.min(log.len() - 1 - at) < END_LENGTH;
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
    for (shift, count) in counts.iter_mut() {
        *count += below(*shift + 2) - below(*shift - 1);
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().take(DIFFERENCES_TRIED).map(|(shift, _)| shift).collect()
}

/// Whether the logs start alike, or one ends as the other starts, for too short a stretch to be
/// found by alignment.
fn meet_at_an_end([one, other]: [&[LoggedThrow]; 2]) -> bool {
    let are_alike = |a: &[LoggedThrow], b: &[LoggedThrow]| {
        let is_varied = a.iter().any(|it| it.throw != a[0].throw);
        is_varied && a.iter().zip(b).all(|(a, b)| a.throw == b.throw && a.throw != UNREAD)
    };
    let longest = one.len().min(other.len()).min(8 * MIN_EQUAL_AT_ENDS);
    let runs_into = |a: &[LoggedThrow], b: &[LoggedThrow]| {
        (MIN_EQUAL_AT_ENDS..=longest).any(|length| are_alike(&a[a.len() - length..], &b[..length]))
    };
    runs_into(one, other)
        || runs_into(other, one)
        || (longest >= MIN_EQUAL_AT_ENDS && are_alike(&one[..longest], &other[..longest]))
}

/// The tolerances to try: by how many seconds two timestamps of one roll may differ, once the
/// clocks are lined up.
const TOLERANCES: [Time; 3] = [0, 2, 5];

/// Where two logs differ, the next roll that both have is looked for this many messages ahead.
const LOOKAHEAD: usize = 12;

/// The assumed probability that two logs of one night disagree on a roll. That happens when a
/// player rolled twice in one second, and each log has only one of the two.
const CHANCE_OF_CLASH: f64 = 0.1;

/// Two logs that are being compared.
struct LogPair<'a> {
    logs: [&'a [LoggedThrow]; 2],
    /// The log that defines the throw ids used in both `logs`.
    throws: &'a Log,
    /// The probability of each throw in the first log, on its die.
    chances: FxHashMap<ThrowId, f64>,
}

/// The messages that two logs have in common.
struct Matching {
    /// What to add to the second log's times to get the first's.
    shift: Time,
    tolerance: Time,
    /// The indices, one in each log, of each common message, in order.
    pairs: Vec<[u32; 2]>,
    /// How many of `pairs` are rolls that were read.
    matches: usize,
    /// How many rolls have the same die and time in both logs, but different faces.
    clashes: usize,
}

impl LogPair<'_> {
    /// The best matching with a clock difference near `shift`, if it looks like one night. Logs of
    /// one night have hardly any clashes, and logs of different nights have many more clashes than
    /// matches.
    fn matching(&self, shift: Time) -> Option<Matching> {
        let mut shifts = vec![shift, self.refined(shift)?];
        shifts.dedup();
        let ways =
            shifts.into_iter().flat_map(|near| TOLERANCES.map(|tolerance| (near, tolerance)));
        // Any tolerance, or departure from `shift`, gains a few matches by chance. So each second
        // of it costs one match.
        let merit = |it: &Matching| {
            let leeway = i64::from(it.tolerance + (it.shift - shift).abs());
            (it.matches as i64 - it.clashes as i64 - leeway, -leeway)
        };
        let best =
            ways.map(|(near, tolerance)| self.matching_at(near, tolerance)).max_by_key(merit)?;
        let fewest_rolls = self.rolls_in_shared_time(best.shift).into_iter().min()?;
        // Where many rolls share each timestamp, two fifths of them may match by chance.
        let fifths_needed = if self.logs.into_iter().any(has_coarse_stamps) { 3 } else { 1 };
        let is_enough =
            best.matches >= 2 * best.clashes && 5 * best.matches >= fifths_needed * fewest_rolls;
        (best.matches > 0 && is_enough).then_some(best)
    }

    fn matching_at(&self, shift: Time, tolerance: Time) -> Matching {
        let pairs = self.pairs(shift, tolerance);
        let matches =
            pairs.iter().filter(|&&[at, _]| self.logs[0][at as usize].throw != UNREAD).count();
        let mut matching = Matching { shift, tolerance, pairs, matches, clashes: 0 };
        let die = |message: &LoggedThrow| self.throws.throw(message.throw).0;
        let [one, other] = self.unmatched(&matching);
        let clashes = at_same_time(&one, &other, &matching).filter(|(message, near)| {
            message.throw != UNREAD && other[near.clone()].iter().any(|it| die(it) == die(message))
        });
        matching.clashes = clashes.count();
        matching
    }

    /// The log-likelihood ratio of the matches and clashes: that the logs are of one night, against
    /// that they are of two.
    fn evidence(&self, matching: &Matching) -> f64 {
        let chances = matching
            .pairs
            .iter()
            .filter_map(|&[at, _]| self.chances.get(&self.logs[0][at as usize].throw));
        let of_matches: f64 =
            chances.map(|chance| libm::log((1.0 - CHANCE_OF_CLASH) / chance)).sum();
        of_matches + matching.clashes as f64 * libm::log(CHANCE_OF_CLASH)
    }

    /// Whether the logs have exactly the same rolls throughout the time that both cover.
    fn agree_throughout(&self, matching: &Matching) -> bool {
        self.rolls_in_shared_time(matching.shift) == [matching.matches; 2]
    }

    /// The median difference between the clocks, over the rolls that match near `shift`.
    fn refined(&self, shift: Time) -> Option<Time> {
        let [one, other] = self.logs;
        let pairs = self.pairs(shift, TOLERANCES[TOLERANCES.len() - 1]);
        let mut shifts: Vec<_> =
            pairs.iter().map(|&[a, b]| one[a as usize].time - other[b as usize].time).collect();
        shifts.sort_unstable();
        shifts.get(shifts.len() / 2).copied()
    }

    /// How many rolls each log has in the time that both cover.
    fn rolls_in_shared_time(&self, shift: Time) -> [usize; 2] {
        let [one, other] = self.logs;
        let within = |log: &[LoggedThrow], span: &[LoggedThrow], shift: Time| {
            let (Some(first), Some(last)) = (span.first(), span.last()) else { return 0 };
            let times = first.time + shift..=last.time + shift;
            log.iter().filter(|it| it.throw != UNREAD && times.contains(&it.time)).count()
        };
        [within(one, other, shift), within(other, one, -shift)]
    }

    /// Walks through both logs in order, and pairs equal throws whose times differ by `shift`, give
    /// or take `tolerance`.
    fn pairs(&self, shift: Time, tolerance: Time) -> Vec<[u32; 2]> {
        let ([one, other], mut pairs, mut at) = (self.logs, Vec::new(), [0, 0]);
        let is_same = |[a, b]: [usize; 2]| {
            let both = one.get(a).zip(other.get(b));
            both.is_some_and(|(a, b)| {
                a.throw == b.throw && (a.time - b.time - shift).abs() <= tolerance
            })
        };
        while let (Some(a), Some(b)) = (one.get(at[0]), other.get(at[1])) {
            let lead = a.time - b.time - shift;
            // Where many rolls share a timestamp, prefer a nearby match that further matches
            // follow.
            let next = || {
                let soon = |log: &[LoggedThrow], from: usize| {
                    up_to(log, from, log[from].time + 2 * tolerance)
                };
                let places = soon(one, at[0]).flat_map(|a| soon(other, at[1]).map(move |b| [a, b]));
                places.filter(|&it| is_same(it)).min_by_key(|&[a, b]| {
                    let run = (0..4).take_while(|step| is_same([a + step, b + step])).count();
                    (a + b + 8 - 2 * run, a + b)
                })
            };
            let found = if lead.abs() > tolerance {
                None
            } else if is_same(at) {
                Some(at)
            } else {
                next()
            };
            at = match found {
                Some([a, b]) => {
                    pairs.push([a as u32, b as u32]);
                    [a + 1, b + 1]
                }
                None => [at[0] + usize::from(lead <= 0), at[1] + usize::from(lead >= 0)],
            };
        }
        pairs
    }

    /// The messages of each log that the other does not have.
    fn unmatched(&self, matching: &Matching) -> [Vec<LoggedThrow>; 2] {
        [0, 1].map(|side| {
            let mut matched = matching.pairs.iter().map(|pair| pair[side]).peekable();
            let all = (0..).zip(self.logs[side]);
            all.filter(|&(at, _)| matched.next_if_eq(&at).is_none()).map(|(_, &it)| it).collect()
        })
    }

    /// Every message of either log, once and in order, by the first log's clock.
    fn union(&self, matching: &Matching) -> Vec<LoggedThrow> {
        let ([one, other], mut from) = (self.logs, [0, 0]);
        let mut is_new = self.are_new(matching).into_iter();
        let mut all = Vec::with_capacity(one.len() + other.len() - matching.pairs.len());
        let pairs = matching.pairs.iter().map(|pair| pair.map(|at| at as usize));
        for [a, b] in pairs.chain([[one.len(), other.len()]]) {
            let start = all.len();
            let new = other[from[1]..b].iter().filter(|_| is_new.next() == Some(true));
            all.extend(&one[from[0]..a]);
            all.extend(new.map(|it| LoggedThrow { time: it.time + matching.shift, ..*it }));
            all[start..].sort_by_key(|message: &LoggedThrow| message.time);
            all.extend(one.get(a));
            from = [a + 1, b + 1];
        }
        // A message that was matched within the tolerance may be a moment earlier than the one
        // before it. Times must never fall.
        for at in 1..all.len() {
            all[at].time = all[at].time.max(all[at - 1].time);
        }
        all
    }

    /// For each unmatched message of the second log, whether the first log really lacks it. If the
    /// first was itself merged from two logs, it may have the messages of one timestamp in another
    /// order.
    fn are_new(&self, matching: &Matching) -> Vec<bool> {
        let [one, other] = self.unmatched(matching);
        let mut is_new = vec![true; other.len()];
        for (message, mut near) in at_same_time(&one, &other, matching) {
            if let Some(at) = near.find(|&at| is_new[at] && other[at].throw == message.throw) {
                is_new[at] = false;
            }
        }
        is_new
    }
}

/// Pairs each message of `one`, from the first log, with the range of messages in `other` that have
/// the same time.
fn at_same_time<'a>(
    one: &'a [LoggedThrow],
    other: &'a [LoggedThrow],
    matching: &Matching,
) -> impl Iterator<Item = (&'a LoggedThrow, Range<usize>)> + use<'a> {
    let (shift, tolerance, mut first) = (matching.shift, matching.tolerance, 0);
    one.iter().map(move |message| {
        let time = message.time - shift;
        first += other[first..].iter().take_while(|it| it.time < time - tolerance).count();
        (message, up_to(other, first, time + tolerance))
    })
}

/// The indices of the messages from `first` on that are no later than `last`, within [`LOOKAHEAD`].
fn up_to(log: &[LoggedThrow], first: usize, last: Time) -> Range<usize> {
    let ahead = log[first..].iter().take(LOOKAHEAD);
    first..first + ahead.take_while(|message| message.time <= last).count()
}

/// Whether a log averages three or more messages to a timestamp, as when it gives only the minute.
fn has_coarse_stamps(log: &[LoggedThrow]) -> bool {
    log.len() >= 3 * log.chunk_by(|a, b| a.time == b.time).count()
}
