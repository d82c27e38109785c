//! A chat log's roll messages in their order: for comparing two logs, and for following the turns.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::roster::{Die, Player};

pub(super) const D12: u8 = 12;
pub(super) const DAY: i32 = 24 * 60 * 60;

/// A line may be stamped so many seconds before the one above it, and be of the same day.
const MAX_BACKWARD: i32 = 60;

/// A time of day as a line gives it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stamp<'a> {
    /// As it was written, since `03/08` may be either of two days. Most logs give none.
    pub date: &'a str,
    pub seconds: u32,
}

/// Seconds since the midnight before a log's first line. A clock that goes back has passed another.
pub(crate) type Time = i32;

/// One of the different things that a log's messages say: who rolled which faces.
pub(super) type ThrowId = u32;

/// Stands for each line that may be a roll and was not read.
pub(super) const UNREAD: ThrowId = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Message {
    pub time: Time,
    pub throw: ThrowId,
}

#[derive(Debug, Clone)]
pub(crate) struct Log {
    /// Empty unless they are kept. Their times never fall.
    pub(super) messages: Vec<Message>,
    /// Whether every roll has a time.
    pub(super) is_timed: bool,
    pub(super) dates: BTreeSet<String>,
    pub(super) turns: TurnCounter,
    /// By their ids.
    throws: Vec<(Die, Vec<i64>)>,
    ids: FxHashMap<Die, FxHashMap<Vec<i64>, ThrowId>>,
    is_kept: bool,
    now: Option<Time>,
}

impl Log {
    pub(crate) fn new(is_kept: bool) -> Self {
        Self {
            messages: Vec::new(),
            is_timed: true,
            dates: BTreeSet::new(),
            turns: TurnCounter::default(),
            throws: vec![((0, 0), Vec::new())],
            ids: FxHashMap::default(),
            is_kept,
            now: None,
        }
    }

    /// Takes the stamp of each line in turn.
    pub(crate) fn time_of(&mut self, Stamp { date, seconds }: Stamp) -> Time {
        if self.is_kept && !date.is_empty() && !self.dates.contains(date) {
            self.dates.insert(date.into());
        }
        let now = self.now.unwrap_or(seconds as Time);
        let later = (seconds as Time - now).rem_euclid(DAY);
        let time = if later > DAY - MAX_BACKWARD { Some(now) } else { now.checked_add(later) };
        // Stamps in no order would run on for decades.
        let time = time.filter(|&time| time < Time::MAX / 4);
        self.is_timed &= time.is_some();
        *self.now.insert(time.unwrap_or(now))
    }

    /// Adds a `throw`, or with `None` a line that was not read.
    pub(super) fn add(&mut self, throw: Option<(Die, &[i64])>, time: Option<Time>) {
        let (die, faces) = throw.unwrap_or_default();
        self.turns.add(die, faces);
        if self.is_kept {
            self.is_timed &= time.is_some() || throw.is_none();
            let throw = throw.map_or(UNREAD, |(die, faces)| self.id(die, faces));
            self.messages.push(Message { time: time.unwrap_or(0), throw });
        }
    }

    pub(super) fn throw(&self, id: ThrowId) -> (Die, &[i64]) {
        let (die, faces) = &self.throws[id as usize];
        (*die, faces)
    }

    /// This log's id for each throw of an `other`, by the other's ids.
    pub(super) fn ids_for(&mut self, other: &Self) -> Vec<ThrowId> {
        let throws = other.throws[1..].iter().map(|(die, faces)| self.id(*die, faces));
        [UNREAD].into_iter().chain(throws).collect()
    }

    fn id(&mut self, die: Die, faces: &[i64]) -> ThrowId {
        let ids = self.ids.entry(die).or_default();
        ids.get(faces).copied().unwrap_or_else(|| {
            ids.insert(faces.into(), self.throws.len() as ThrowId);
            self.throws.push((die, faces.into()));
            self.throws.len() as ThrowId - 1
        })
    }
}

/// Counts who rolled a d12 twice running.
#[derive(Debug, Clone, Default)]
pub(super) struct TurnCounter {
    /// The last roll's player and face, if it was of a d12 and ended the turn.
    last: Option<(Player, u8)>,
    /// How often each player went again after each face.
    pub again: FxHashMap<(Player, u8), u64>,
}

impl TurnCounter {
    /// A line that was not read has no `faces`, and may have been another player's turn.
    pub(super) fn add(&mut self, (player, sides): Die, faces: &[i64]) {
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
