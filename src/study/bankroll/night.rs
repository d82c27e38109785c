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

pub(super) fn millionths(coins: u64) -> i128 {
    i128::from(coins) * i128::from(UNIT)
}

impl Night {
    /// Plays until ruin, the goal or the last round, telling `after_round` the rounds played and
    /// the net result so far. `None` if the rounds run out first.
    #[inline]
    pub(super) fn play(
        &self,
        mut system: impl BettingSystem,
        mut next_round: impl FnMut() -> Option<Net>,
        mut after_round: impl FnMut(u64, i128),
    ) -> Option<NightEnd> {
        let (start, cover) = (millionths(self.purse), millionths(self.cover));
        let (floor, goal) =
            (cover * i128::from(self.ante), self.goal.map_or(i128::MAX, millionths));
        let mut turn =
            Turn { purse: start, last: None, base_ante: self.ante, max_ante: self.max_ante };
        let (mut rounds, mut anted) = (0, 0);
        while rounds < self.rounds && (floor..goal).contains(&turn.purse) {
            let mut ante = system.next_ante(&turn).max(self.ante).min(self.max_ante);
            if cover * i128::from(ante) > turn.purse {
                ante = (turn.purse / cover) as u64;
            }
            let net = next_round()?;
            let unless_gain = select_unpredictable(net == 0, RoundResult::Push, RoundResult::Loss);
            let result = select_unpredictable(net > 0, RoundResult::Gain, unless_gain);
            turn.purse += i128::from(net) * i128::from(ante);
            turn.last = Some((ante, result));
            rounds += 1;
            anted += ante;
            after_round(rounds, turn.purse - start);
        }
        Some(NightEnd {
            net: turn.purse - start,
            rounds,
            anted,
            ruined: turn.purse < floor,
            reached_goal: turn.purse >= goal,
        })
    }
}
