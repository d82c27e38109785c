//! One player's night, round by round.

use std::hint::cold_path;
use std::ops::Range;

use num_integer::Integer;

use super::amount::Amount;
use super::betting::{BettingSystem, RoundResult, Turn};
use crate::game::{ANTE, Net, UNIT};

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

#[inline]
pub(crate) fn millionths(coins: u64) -> i128 {
    i128::from(coins) * i128::from(UNIT)
}

/// What a night allows a purse to stake, and where it ends.
#[derive(Clone, Copy)]
pub(super) struct Bounds<A: Amount> {
    pub base_ante: A::Coins,
    max_ante: A::Coins,
    /// What must be held for each coin anted.
    cover: Net,
    floor: A,
    goal: A,
}

impl<A: Amount> Bounds<A> {
    #[inline]
    pub(super) fn of(night: &Night) -> Self {
        let (base_ante, cover) = (A::coins(night.ante), night.cover as Net * ANTE);
        Self {
            base_ante,
            max_ante: A::coins(night.max_ante),
            cover,
            floor: A::times(cover, base_ante),
            goal: night.goal.map_or(A::BEYOND, |goal| A::times(ANTE, A::coins(goal))),
        }
    }

    /// What is wished for, kept within the limits and the purse.
    #[inline(always)]
    pub(super) fn ante(&self, wish: A::Coins, purse: A) -> A::Coins {
        let mut ante = if wish < self.max_ante { wish } else { self.max_ante };
        if wish < self.base_ante {
            // Written as a maximum, this may be compiled to a branch on whether the wish is above
            // the base, which is mispredicted half the time.
            cold_path();
            ante = self.base_ante;
        }
        if A::times(self.cover, ante) <= purse { ante } else { purse.covers(self.cover) }
    }

    #[inline(always)]
    pub(super) fn is_ruined(&self, purse: A) -> bool {
        purse < self.floor
    }

    #[inline(always)]
    pub(super) fn is_at_goal(&self, purse: A) -> bool {
        purse >= self.goal
    }

    #[inline(always)]
    pub(super) fn is_done(&self, purse: A) -> bool {
        self.is_ruined(purse) || self.is_at_goal(purse)
    }
}

/// One player's money and betting system, in the course of a night.
#[derive(Clone)]
pub(crate) struct Purse<S> {
    system: S,
    turn: Turn,
    bounds: Bounds<i128>,
}

impl<S: BettingSystem> Purse<S> {
    #[inline]
    pub(crate) fn new(night: &Night, system: S) -> Self {
        let turn = Turn {
            purse: millionths(night.purse),
            last: None,
            base_ante: night.ante,
            max_ante: night.max_ante,
            goal: night.goal,
            rounds_left: night.rounds,
        };
        Self { system, turn, bounds: Bounds::of(night) }
    }

    /// What the system names, kept within the limits and the purse. Ask once a round.
    #[inline]
    pub(crate) fn next_ante(&mut self, rounds_left: u64) -> u64 {
        self.turn.rounds_left = rounds_left;
        self.bounds.ante(self.system.next_ante(&self.turn), self.turn.purse)
    }

    /// Returns the gain, in millionths of a coin.
    #[inline]
    pub(crate) fn settle(&mut self, ante: u64, net: Net) -> i128 {
        let gain = i128::times(net, ante);
        self.turn.purse += gain;
        self.turn.last = Some((ante, RoundResult::of(net)));
        gain
    }

    #[inline]
    pub(crate) fn is_ruined(&self) -> bool {
        self.bounds.is_ruined(self.turn.purse)
    }

    /// Whether it is ruined or has reached its goal.
    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        self.bounds.is_done(self.turn.purse)
    }
}

impl Night {
    /// While a flat bettor's nets add up to one of these, they are neither ruined nor at the goal.
    pub(crate) fn totals_in_play(&self) -> Range<Net> {
        let Bounds::<i128> { floor, goal, .. } = Bounds::of(self);
        let reaching = |purse: i128| {
            let total = Integer::div_ceil(&(purse - millionths(self.purse)), &self.ante.into());
            total.clamp(Net::MIN.into(), Net::MAX.into()) as Net
        };
        reaching(floor)..reaching(goal)
    }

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
            reached_goal: purse.bounds.is_at_goal(purse.turn.purse),
        })
    }
}
