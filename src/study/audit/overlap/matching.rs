//! Pairs the messages of two logs by their times, once their clocks are lined up.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::study::audit::log::{Log, Message, ThrowId, Time, UNREAD};

/// The tolerances to try: by how many seconds two timestamps of one roll may differ, once the
/// clocks are lined up.
const SLACKS: [Time; 3] = [0, 2, 5];

/// Where two logs differ, the next roll that both have is looked for this many messages ahead.
const LOOKAHEAD: usize = 12;

/// The assumed probability that two logs of one night disagree on a roll. That happens when a
/// player rolled twice in one second, and each log has only one of the two.
const CHANCE_OF_CLASH: f64 = 0.1;

/// Two logs that are being compared.
pub(super) struct LogPair<'a> {
    pub logs: [&'a [Message]; 2],
    /// The log that defines the throw ids used in both `logs`.
    pub throws: &'a Log,
    /// The probability of each throw in the first log, on its die.
    pub chances: FxHashMap<ThrowId, f64>,
}

/// The messages that two logs have in common.
pub(super) struct Matching {
    /// What to add to the second log's times to get the first's.
    shift: Time,
    slack: Time,
    /// The indices, one in each log, of each common message, in order.
    pairs: Vec<[u32; 2]>,
    /// How many of `pairs` are rolls that were read.
    pub matches: usize,
    /// How many rolls have the same die and time in both logs, but different faces.
    clashes: usize,
}

impl LogPair<'_> {
    /// The best matching with a clock difference near `shift`, if it looks like one night. Logs of
    /// one night have hardly any clashes, and logs of different nights have many more clashes than
    /// matches.
    pub(super) fn matching(&self, shift: Time) -> Option<Matching> {
        let mut shifts = vec![shift, self.refined(shift)?];
        shifts.dedup();
        let ways = shifts.into_iter().flat_map(|near| SLACKS.map(|slack| (near, slack)));
        // Any tolerance, or departure from `shift`, gains a few matches by chance. So each second
        // of it costs one match.
        let merit = |it: &Matching| {
            let leeway = i64::from(it.slack + (it.shift - shift).abs());
            (it.matches as i64 - it.clashes as i64 - leeway, -leeway)
        };
        let best = ways.map(|(near, slack)| self.matching_at(near, slack)).max_by_key(merit)?;
        let fewest_rolls = self.rolls_in_shared_time(best.shift).into_iter().min()?;
        // Where many rolls share each timestamp, two fifths of them may match by chance.
        let fifths_needed = if self.logs.into_iter().any(has_coarse_stamps) { 3 } else { 1 };
        let is_enough =
            best.matches >= 2 * best.clashes && 5 * best.matches >= fifths_needed * fewest_rolls;
        (best.matches > 0 && is_enough).then_some(best)
    }

    fn matching_at(&self, shift: Time, slack: Time) -> Matching {
        let pairs = self.pairs(shift, slack);
        let matches =
            pairs.iter().filter(|&&[at, _]| self.logs[0][at as usize].throw != UNREAD).count();
        let mut matching = Matching { shift, slack, pairs, matches, clashes: 0 };
        let die = |message: &Message| self.throws.throw(message.throw).0;
        let [one, other] = self.unmatched(&matching);
        let clashes = beside(&one, &other, &matching).filter(|(message, near)| {
            message.throw != UNREAD && other[near.clone()].iter().any(|it| die(it) == die(message))
        });
        matching.clashes = clashes.count();
        matching
    }

    /// The log-likelihood ratio of the matches and clashes: that the logs are of one night, against
    /// that they are of two.
    pub(super) fn evidence(&self, matching: &Matching) -> f64 {
        let chances = matching
            .pairs
            .iter()
            .filter_map(|&[at, _]| self.chances.get(&self.logs[0][at as usize].throw));
        let of_matches: f64 =
            chances.map(|chance| libm::log((1.0 - CHANCE_OF_CLASH) / chance)).sum();
        of_matches + matching.clashes as f64 * libm::log(CHANCE_OF_CLASH)
    }

    /// Whether the logs have exactly the same rolls throughout the time that both cover.
    pub(super) fn agree_throughout(&self, matching: &Matching) -> bool {
        self.rolls_in_shared_time(matching.shift) == [matching.matches; 2]
    }

    /// The median difference between the clocks, over the rolls that match near `shift`.
    fn refined(&self, shift: Time) -> Option<Time> {
        let [one, other] = self.logs;
        let pairs = self.pairs(shift, SLACKS[SLACKS.len() - 1]);
        let mut shifts: Vec<_> =
            pairs.iter().map(|&[a, b]| one[a as usize].time - other[b as usize].time).collect();
        shifts.sort_unstable();
        shifts.get(shifts.len() / 2).copied()
    }

    /// How many rolls each log has in the time that both cover.
    fn rolls_in_shared_time(&self, shift: Time) -> [usize; 2] {
        let [one, other] = self.logs;
        let within = |log: &[Message], span: &[Message], shift: Time| {
            let (Some(first), Some(last)) = (span.first(), span.last()) else { return 0 };
            let times = first.time + shift..=last.time + shift;
            log.iter().filter(|it| it.throw != UNREAD && times.contains(&it.time)).count()
        };
        [within(one, other, shift), within(other, one, -shift)]
    }

    /// Walks through both logs in order, and pairs equal throws whose times differ by `shift`, give
    /// or take `slack`.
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
            // Where many rolls share a timestamp, prefer a nearby match that further matches
            // follow.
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
    pub(super) fn unmatched(&self, matching: &Matching) -> [Vec<Message>; 2] {
        [0, 1].map(|side| {
            let mut matched = matching.pairs.iter().map(|pair| pair[side]).peekable();
            let all = (0..).zip(self.logs[side]);
            all.filter(|&(at, _)| matched.next_if_eq(&at).is_none()).map(|(_, &it)| it).collect()
        })
    }

    /// Every message of either log, once and in order, by the first log's clock.
    pub(super) fn union(&self, matching: &Matching) -> Vec<Message> {
        let ([one, other], mut from) = (self.logs, [0, 0]);
        let mut is_new = self.are_new(matching).into_iter();
        let mut all = Vec::with_capacity(one.len() + other.len() - matching.pairs.len());
        let pairs = matching.pairs.iter().map(|pair| pair.map(|at| at as usize));
        for [a, b] in pairs.chain([[one.len(), other.len()]]) {
            let start = all.len();
            let new = other[from[1]..b].iter().filter(|_| is_new.next() == Some(true));
            all.extend(&one[from[0]..a]);
            all.extend(new.map(|it| Message { time: it.time + matching.shift, ..*it }));
            all[start..].sort_by_key(|message: &Message| message.time);
            all.extend(one.get(a));
            from = [a + 1, b + 1];
        }
        // A message that was matched within the tolerance may be a moment earlier than the one
        // before it. Times must never fall.
        (1..all.len()).for_each(|at| all[at].time = all[at].time.max(all[at - 1].time));
        all
    }

    /// For each unmatched message of the second log, whether the first log really lacks it. If the
    /// first was itself merged from two logs, it may have the messages of one timestamp in another
    /// order.
    fn are_new(&self, matching: &Matching) -> Vec<bool> {
        let [one, other] = self.unmatched(matching);
        let mut is_new = vec![true; other.len()];
        for (message, mut near) in beside(&one, &other, matching) {
            if let Some(at) = near.find(|&at| is_new[at] && other[at].throw == message.throw) {
                is_new[at] = false;
            }
        }
        is_new
    }
}

/// Pairs each message of `one`, from the first log, with the range of messages in `other` that have
/// the same time.
fn beside<'a>(
    one: &'a [Message],
    other: &'a [Message],
    matching: &Matching,
) -> impl Iterator<Item = (&'a Message, Range<usize>)> + use<'a> {
    let (shift, slack, mut first) = (matching.shift, matching.slack, 0);
    one.iter().map(move |message| {
        let time = message.time - shift;
        first += other[first..].iter().take_while(|it| it.time < time - slack).count();
        let near = other[first..].iter().take(LOOKAHEAD).take_while(|it| it.time <= time + slack);
        (message, first..first + near.count())
    })
}

/// Whether a log averages three or more messages to a timestamp, as when it gives only the minute.
fn has_coarse_stamps(log: &[Message]) -> bool {
    log.len() >= 3 * log.chunk_by(|a, b| a.time == b.time).count()
}
