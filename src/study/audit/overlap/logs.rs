//! Two players' logs of one night, each with its own clock and its own missing lines, made into one.

use super::alignment::common_roll;
use crate::study::audit::log::{DAY, Log, Message, Time, UNREAD};
use crate::study::audit::roster::Die;

/// By how many seconds two stamps of one roll may differ, once the clocks are lined up.
const SLACKS: [Time; 3] = [0, 2, 5];

/// Where two logs differ, the next roll that both have is looked for so many messages ahead.
const LOOKAHEAD: usize = 12;

/// So many throws, at the end of one untimed log and the start of another, are seldom chance.
const FEWEST_AT_SEAM: usize = 4;

pub(super) enum Overlap {
    None,
    /// With the number of roll messages that both logs have.
    Merged(u64),
    /// They share rolls, but it cannot be told which.
    Unclear,
}

/// Merges an `earlier` log into a `new` one, if they share rolls.
pub(super) fn merge(earlier: &Log, new: &mut Log) -> Overlap {
    let ids = new.ids_for(earlier);
    let renamed = |it: &Message| Message { throw: ids[it.throw as usize], ..*it };
    let theirs: Vec<_> = earlier.messages.iter().map(renamed).collect();
    let pair = LogPair { logs: [&theirs, &new.messages], throws: new };
    if !(earlier.is_timed && new.is_timed) {
        let is_shared = pair.meet_at_an_end() || pair.shift_by_rolls(pair.logs).is_some();
        return if is_shared { Overlap::Unclear } else { Overlap::None };
    }

    let are_other_days =
        !earlier.dates.is_empty() && !new.dates.is_empty() && earlier.dates.is_disjoint(&new.dates);
    let by_clock = pair.whole_day_shifts().into_iter().filter(|_| !are_other_days);
    let mut matching =
        by_clock.filter_map(|shift| pair.matching(shift)).max_by_key(|it| it.pairs.len());
    if matching.as_ref().is_none_or(|it| pair.leaves_shared_rolls(it)) {
        // Clocks may be some seconds out, or in other time zones.
        let Some(shift) = pair.shift_by_rolls(pair.logs) else {
            return if matching.is_some() { Overlap::Unclear } else { Overlap::None };
        };
        // The same rolls at the same times on another date are a copy or a fault, and no time zone.
        let is_possible = !are_other_days || shift % DAY != 0;
        matching = pair.matching(shift).filter(|it| is_possible && !pair.leaves_shared_rolls(it));
    }
    let Some(matching) = matching else { return Overlap::Unclear };
    let shared =
        matching.pairs.iter().filter(|&&[at, _]| theirs[at as usize].throw != UNREAD).count();
    new.messages = pair.union(&matching);
    new.dates.extend(earlier.dates.iter().cloned());
    Overlap::Merged(shared as u64)
}

struct LogPair<'a> {
    logs: [&'a [Message]; 2],
    /// Says what the throws of both are.
    throws: &'a Log,
}

/// The messages that two logs have in common.
struct Matching {
    /// What to add to the second log's times to get the first's.
    shift: Time,
    /// A place in each log, in order.
    pairs: Vec<[u32; 2]>,
}

impl LogPair<'_> {
    fn die(&self, message: &Message) -> Die {
        self.throws.throw(message.throw).0
    }

    /// The shifts under which both clocks are right, and the logs start on one day, or one starts
    /// on the day that the other ends.
    fn whole_day_shifts(&self) -> Vec<Time> {
        let day = |it: Option<&Message>| it.map_or(0, |message| message.time.div_euclid(DAY));
        let [[first, last], [its_first, its_last]] =
            self.logs.map(|log| [day(log.first()), day(log.last())]);
        let mut shifts =
            vec![first - its_first, last - its_first, first - its_last, last - its_last];
        shifts.sort_unstable();
        shifts.dedup();
        shifts.into_iter().map(|days| days * DAY).collect()
    }

    /// The shift at a roll that both `logs` are found to have by their order of rolls alone.
    fn shift_by_rolls(&self, logs: [&[Message]; 2]) -> Option<Time> {
        let rolls = |log: &[Message]| {
            log.iter().map(|it| it.throw).filter(|&it| it != UNREAD).collect::<Vec<_>>()
        };
        let (one, other) =
            common_roll(&rolls(logs[0]), &rolls(logs[1]), |id| self.throws.throw(id).0)?;
        let time =
            |log: &[Message], at| Some(log.iter().filter(|it| it.throw != UNREAD).nth(at)?.time);
        Some(time(logs[0], one)? - time(logs[1], other)?)
    }

    /// Whether the logs start alike, or one ends as the other starts, for too short a stretch to be
    /// found by alignment.
    fn meet_at_an_end(&self) -> bool {
        let [one, other] = self.logs;
        let are_alike = |a: &[Message], b: &[Message]| {
            let is_varied = a.iter().any(|it| it.throw != a[0].throw);
            is_varied && a.iter().zip(b).all(|(a, b)| a.throw == b.throw && a.throw != UNREAD)
        };
        let longest = one.len().min(other.len()).min(8 * FEWEST_AT_SEAM);
        let runs_into = |a: &[Message], b: &[Message]| {
            (FEWEST_AT_SEAM..=longest).any(|length| are_alike(&a[a.len() - length..], &b[..length]))
        };
        runs_into(one, other)
            || runs_into(other, one)
            || (longest >= FEWEST_AT_SEAM && are_alike(&one[..longest], &other[..longest]))
    }

    /// The messages in common under this `shift`, if they show the logs to be of one night.
    ///
    /// A *clash* is a roll of one die at one time that has other faces in each log. Logs of one
    /// night have hardly any, and logs of two nights have many more clashes than matches.
    fn matching(&self, shift: Time) -> Option<Matching> {
        let mut shifts = vec![shift, self.refined(shift)];
        shifts.dedup();
        let ways = shifts.into_iter().flat_map(|shift| SLACKS.map(|slack| (shift, slack)));
        let tried = ways.map(|(near, slack)| {
            let matching = Matching { shift: near, pairs: self.pairs(near, slack) };
            let is_roll = |&&[at, _]: &&[u32; 2]| self.logs[0][at as usize].throw != UNREAD;
            let matches = matching.pairs.iter().filter(is_roll).count();
            let clashes = self.clashes(&matching, slack);
            // Leeway brings a few matches by chance, so it must bring more than that to be taken.
            let leeway = i64::from(slack + (near - shift).abs());
            ((matches as i64 - clashes as i64 - leeway, -leeway), matching, matches, clashes)
        });
        let (_, matching, matches, clashes) = tried.max_by_key(|&(merit, ..)| merit)?;
        let fewest_rolls = self.rolls_in_shared_time(matching.shift).into_iter().min()?;
        // Where many rolls share each stamp, two fifths of them may pair off by chance.
        let fifths_needed = if self.logs.into_iter().any(has_coarse_stamps) { 3 } else { 1 };
        (matches > 0 && matches >= 2 * clashes && 5 * matches >= fifths_needed * fewest_rolls)
            .then_some(matching)
    }

    /// The median difference between the clocks, over the rolls that pair off near this `shift`.
    fn refined(&self, shift: Time) -> Time {
        let [one, other] = self.logs;
        let pairs = self.pairs(shift, SLACKS[SLACKS.len() - 1]);
        let mut shifts: Vec<_> =
            pairs.iter().map(|&[a, b]| one[a as usize].time - other[b as usize].time).collect();
        shifts.sort_unstable();
        shifts.get(shifts.len() / 2).copied().unwrap_or(shift)
    }

    /// How many rolls each log has while both are running.
    fn rolls_in_shared_time(&self, shift: Time) -> [usize; 2] {
        let [one, other] = self.logs;
        let within = |log: &[Message], span: &[Message], shift: Time| {
            let (Some(first), Some(last)) = (span.first(), span.last()) else { return 0 };
            let times = first.time + shift..=last.time + shift;
            log.iter().filter(|it| it.throw != UNREAD && times.contains(&it.time)).count()
        };
        [within(one, other, shift), within(other, one, -shift)]
    }

    /// Goes through both logs in order, and pairs the same throws at the same times.
    fn pairs(&self, shift: Time, slack: Time) -> Vec<[u32; 2]> {
        let ([one, other], mut pairs, mut at) = (self.logs, Vec::new(), [0, 0]);
        let is_same = |[a, b]: [usize; 2]| {
            let both = one.get(a).zip(other.get(b));
            both.is_some_and(|(a, b)| {
                a.throw == b.throw && (a.time - b.time - shift).abs() <= slack
            })
        };
        while let (Some(a), Some(b)) = (one.get(at[0]), other.get(at[1])) {
            let lead = a.time - b.time - shift;
            // Where many rolls share a stamp, the match to go on from is the one that others follow.
            let next = || {
                let soon = |log: &[Message], from: usize| {
                    let last = log[from].time + 2 * slack;
                    from..from
                        + log[from..]
                            .iter()
                            .take(LOOKAHEAD)
                            .take_while(|it| it.time <= last)
                            .count()
                };
                let places = soon(one, at[0]).flat_map(|a| soon(other, at[1]).map(move |b| [a, b]));
                places.filter(|&it| is_same(it)).min_by_key(|&[a, b]| {
                    let run = (0..4).take_while(|step| is_same([a + step, b + step])).count();
                    (a + b + 8 - 2 * run, a + b)
                })
            };
            let found = if lead.abs() > slack {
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
    fn unmatched(&self, matching: &Matching) -> [Vec<Message>; 2] {
        [0, 1].map(|side| {
            let mut matched = matching.pairs.iter().map(|pair| pair[side]).peekable();
            let all = (0..).zip(self.logs[side]);
            all.filter(|&(at, _)| matched.next_if_eq(&at).is_none()).map(|(_, &it)| it).collect()
        })
    }

    fn clashes(&self, matching: &Matching, slack: Time) -> usize {
        let [one, other] = self.unmatched(matching);
        let mut rest = &other[..];
        let clashes = |message: &&Message| {
            let time = message.time - matching.shift;
            rest = &rest[rest.iter().take_while(|it| it.time < time - slack).count()..];
            let mut near = rest.iter().take(LOOKAHEAD).take_while(|it| it.time <= time + slack);
            message.throw != UNREAD && near.any(|it| self.die(it) == self.die(message))
        };
        one.iter().filter(clashes).count()
    }

    /// Whether what is left over still shares a stretch, as it does if a clock was put right midway.
    fn leaves_shared_rolls(&self, matching: &Matching) -> bool {
        let [one, other] = self.unmatched(matching);
        self.shift_by_rolls([&one, &other]).is_some()
    }

    /// Every message of either log, once and in order, by the first log's clock.
    fn union(&self, Matching { shift, pairs }: &Matching) -> Vec<Message> {
        let ([one, other], mut from) = (self.logs, [0, 0]);
        let mut all = Vec::with_capacity(one.len() + other.len() - pairs.len());
        let ends =
            pairs.iter().map(|pair| pair.map(|at| at as usize)).chain([[one.len(), other.len()]]);
        for [a, b] in ends {
            let start = all.len();
            all.extend(&one[from[0]..a]);
            all.extend(other[from[1]..b].iter().map(|it| Message { time: it.time + shift, ..*it }));
            all[start..].sort_by_key(|message: &Message| message.time);
            all.extend(one.get(a));
            from = [a + 1, b + 1];
        }
        // A stamp that slack let through may be a moment before the one above it.
        (1..all.len()).for_each(|at| all[at].time = all[at].time.max(all[at - 1].time));
        all
    }
}

/// Whether a log has three or more messages to a stamp, as when it gives only the minute.
fn has_coarse_stamps(log: &[Message]) -> bool {
    log.len() >= 3 * log.chunk_by(|a, b| a.time == b.time).count()
}
