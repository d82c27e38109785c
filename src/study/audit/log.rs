//! A chat log's roll messages in order, which are kept for comparing two logs and for following
//! whose turn it was.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::roster::{PlayerDie, PlayerId};

pub(super) const D12: u8 = 12;
pub(super) const DAY: i32 = 24 * 60 * 60;

/// A timestamp that goes back by fewer seconds than this is taken to be out of order, and not to be
/// on the next day.
const MAX_BACKWARD: i32 = 60;

/// A line's timestamp.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stamp<'a> {
    /// The date as written. It is not parsed, since `03/08` may be either of two days. Most logs
    /// give none.
    pub date: &'a str,
    /// Seconds since midnight.
    pub seconds: u32,
}

/// Seconds since the midnight before a log's first line. When the time of day goes back, another
/// midnight is taken to have passed.
pub(crate) type Time = i32;

/// Identifies a distinct throw in a log: a player, a die, and the faces rolled.
pub(super) type ThrowId = u32;

/// The id of every line that may be a roll but was not read.
pub(super) const UNREAD: ThrowId = ThrowId::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct LoggedThrow {
    pub time: Time,
    pub throw: ThrowId,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Log {
    /// The messages, in order of time. Empty unless `is_kept`.
    pub(super) messages: Vec<LoggedThrow>,
    /// Whether some roll has no time.
    pub(super) lacks_times: bool,
    pub(super) dates: BTreeSet<String>,
    pub(super) turns: TurnCounter,
    /// The distinct throws, indexed by [`ThrowId`].
    throws: Vec<(PlayerDie, Vec<i64>)>,
    ids: FxHashMap<PlayerDie, FxHashMap<Vec<i64>, ThrowId>>,
    pub is_kept: bool,
    now: Option<Time>,
}

impl Log {
    /// Converts a timestamp to a [`Time`]. It must be called on the lines in order, so that it can
    /// count the midnights between them.
    pub(crate) fn time_of(&mut self, Stamp { date, seconds }: Stamp) -> Time {
        if self.is_kept && !date.is_empty() && !self.dates.contains(date) {
            self.dates.insert(date.into());
        }
        let now = self.now.unwrap_or(seconds as Time);
        let later = (seconds as Time - now).rem_euclid(DAY);
        let time = if later > DAY - MAX_BACKWARD { Some(now) } else { now.checked_add(later) };
        // Timestamps in random order would add up to decades and overflow. Such a log is treated as
        // having no times.
        let time = time.filter(|&time| time < Time::MAX / 4);
        self.lacks_times |= time.is_none();
        *self.now.insert(time.unwrap_or(now))
    }

    /// Adds a `throw`, or a line that was not read if `throw` is `None`.
    pub(super) fn add(&mut self, throw: Option<(PlayerDie, &[i64])>, time: Option<Time>) {
        let (die, faces) = throw.unwrap_or_default();
        self.turns.add(die, faces);
        if self.is_kept {
            self.lacks_times |= time.is_none() && throw.is_some();
            let throw = throw.map_or(UNREAD, |(die, faces)| self.id(die, faces));
            self.messages.push(LoggedThrow { time: time.unwrap_or(0), throw });
        }
    }

    /// The die and the faces of a throw. An unread line has no faces.
    pub(super) fn throw(&self, id: ThrowId) -> (PlayerDie, &[i64]) {
        self.throws.get(id as usize).map(|(die, faces)| (*die, &faces[..])).unwrap_or_default()
    }

    /// The messages of `other`, with this log's ids for their throws. New throws are given ids.
    pub(super) fn with_own_ids(&mut self, other: &Self) -> Vec<LoggedThrow> {
        let ids: Vec<_> = other.throws.iter().map(|(die, faces)| self.id(*die, faces)).collect();
        let renamed = |&LoggedThrow { time, throw }| LoggedThrow {
            time,
            throw: if throw == UNREAD { UNREAD } else { ids[throw as usize] },
        };
        other.messages.iter().map(renamed).collect()
    }

    fn id(&mut self, die: PlayerDie, faces: &[i64]) -> ThrowId {
        let ids = self.ids.entry(die).or_default();
        ids.get(faces).copied().unwrap_or_else(|| {
            ids.insert(faces.into(), self.throws.len() as ThrowId);
            self.throws.push((die, faces.into()));
            self.throws.len() as ThrowId - 1
        })
    }
}

/// Counts how often each player rolled a d12 twice in a row.
#[derive(Debug, Clone, Default)]
pub(super) struct TurnCounter {
    /// The last roll's player and face, if it was a d12 that ended the turn. A 1 does not end it.
    last: Option<(PlayerId, u8)>,
    /// How often each player rolled again straight after each face.
    pub again: FxHashMap<(PlayerId, u8), u64>,
}

impl TurnCounter {
    /// Counts one message. An unread line has no `faces`. It breaks the sequence, since it may have
    /// been another player's turn.
    pub(super) fn add(&mut self, (player, sides): PlayerDie, faces: &[i64]) {
        self.last = self.last.filter(|_| !faces.is_empty());
        for &face in faces {
            if let Some(last) = self.last.filter(|&(last, _)| last == player && sides == D12) {
                *self.again.entry(last).or_default() += 1;
            }
            let ends_turn = sides == D12 && (2..=D12.into()).contains(&face);
            self.last = ends_turn.then_some((player, face as u8));
        }
    }
}
