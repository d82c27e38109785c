//! One player's night, round by round.

use std::hint::select_unpredictable;

use super::betting::{BettingSystem, RoundResult, Turn};
use crate::game::{Net, UNIT};

/// The terms of a night. Amounts are in coins, and have been checked against each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Night {
    pub purse: u64,
    pub ante: u64,
    pub max_ante: u64,
    /// Antes that the purse must hold to play a round.
    pub cover: u64,
    pub rounds: u64,
    pub goal: Option<u64>,
}

/// How a night ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct NightEnd {
    /// In millionths of a coin.
    pub net: i128,
    pub rounds: u64,
    pub anted: u64,
    pub ruined: bool,
    pub reached_goal: bool,
}

pub(crate) fn millionths(coins: u64) -> i128 {
    i128::from(coins) * i128::from(UNIT)
}

/// One player's money and betting system, in the course of a night.
#[derive(Clone)]
pub(crate) struct Purse<S> {
    system: S,
    turn: Turn,
    /// In millionths: of an ante that must be held, and of a coin for ruin and the goal.
    cover: u64,
    floor: i128,
    goal: i128,
}

impl<S: BettingSystem> Purse<S> {
    pub(crate) fn new(night: &Night, system: S) -> Self {
        let (purse, cover) = (millionths(night.purse), night.cover * UNIT);
        Self {
            system,
            turn: Turn {
                purse,
                last: None,
                base_ante: night.ante,
                max_ante: night.max_ante,
                goal: night.goal,
                rounds_left: night.rounds,
            },
            cover,
            floor: i128::from(cover * night.ante),
            goal: night.goal.map_or(i128::MAX, millionths),
        }
    }

    /// What the system names, kept within the limits and the purse. Ask once a round.
    #[inline]
    pub(crate) fn next_ante(&mut self, rounds_left: u64) -> u64 {
        self.turn.rounds_left = rounds_left;
        let turn = &self.turn;
        let ante = self.system.next_ante(turn).max(turn.base_ante).min(turn.max_ante);
        let is_covered = i128::from(self.cover * ante) <= turn.purse;
        if is_covered { ante } else { (turn.purse / i128::from(self.cover)) as u64 }
    }

    /// Returns the gain, in millionths of a coin.
    #[inline]
    pub(crate) fn settle(&mut self, ante: u64, net: Net) -> i128 {
        let unless_gain = select_unpredictable(net == 0, RoundResult::Push, RoundResult::Loss);
        let result = select_unpredictable(net > 0, RoundResult::Gain, unless_gain);
        // Two signed words multiply in one step.
        let gain = i128::from(net) * i128::from(ante.cast_signed());
        self.turn.purse += gain;
        self.turn.last = Some((ante, result));
        gain
    }

    #[inline]
    pub(crate) fn is_ruined(&self) -> bool {
        self.turn.purse < self.floor
    }

    /// Whether it is ruined or has reached its goal.
    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        !(self.floor..self.goal).contains(&self.turn.purse)
    }
}

impl Night {
    /// Plays until ruin, the goal or the last round, telling `after_round` the rounds played and
    /// the net result so far. `None` if the rounds run out first.
    #[inline]
    pub(super) fn play(
        &self,
        system: impl BettingSystem,
        mut next_round: impl FnMut() -> Option<Net>,
        mut after_round: impl FnMut(u64, i128),
    ) -> Option<NightEnd> {
        let (mut purse, start) = (Purse::new(self, system), millionths(self.purse));
        let (mut rounds, mut anted) = (0, 0);
        while rounds < self.rounds && !purse.is_done() {
            let ante = purse.next_ante(self.rounds - rounds);
            purse.settle(ante, next_round()?);
            rounds += 1;
            anted += ante;
            after_round(rounds, purse.turn.purse - start);
        }
        Some(NightEnd {
            net: purse.turn.purse - start,
            rounds,
            anted,
            ruined: purse.is_ruined(),
            reached_goal: purse.turn.purse >= purse.goal,
        })
    }
}
