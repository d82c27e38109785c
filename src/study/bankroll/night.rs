//! One player's night, round by round: what may be staked, and when the night ends.

use std::hint::cold_path;
use std::ops::Range;

use num_integer::Integer;

use super::amount::Amount;
use super::betting::{RoundResult, Turn};
use crate::game::{ANTE, Net, NetChances, Payoff, UNIT};

/// The terms of a night. Amounts are in coins, and have been checked against each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Night {
    pub purse: u64,
    /// The opening ante, which is also the least that the player stakes.
    pub ante: u64,
    pub max_ante: u64,
    /// How many antes the purse must hold to play a round.
    pub cover: u64,
    pub rounds: u64,
    pub goal: Option<u64>,
    pub payoff: Payoff,
}

/// How a night ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct NightEnd {
    /// In millionths of a coin.
    pub net: i128,
    pub rounds: u64,
    /// The night's antes added up, in coins.
    pub anted: u64,
    /// The night's [`Payoff::cut`]s added up, whoever paid them, in millionths of a coin.
    pub cuts: i128,
    pub ruined: bool,
    pub reached_goal: bool,
}

#[inline]
pub(crate) fn millionths(coins: u64) -> i128 {
    i128::from(coins) * i128::from(UNIT)
}

/// A night's limits on the ante, and the purses at which the night ends.
#[derive(Clone, Copy)]
pub(super) struct PurseBounds<A: Amount> {
    pub base_ante: A::WholeCoins,
    max_ante: A::WholeCoins,
    /// What the purse must hold for each coin anted.
    cover: Net,
    /// A purse below this is ruined, since it cannot cover the base ante.
    floor: A,
    goal: A,
}

impl<A: Amount> PurseBounds<A> {
    #[inline]
    pub(super) fn of(night: &Night) -> Self {
        let (base_ante, cover) = (A::coins(night.ante), night.cover as Net * ANTE);
        Self {
            base_ante,
            max_ante: A::coins(night.max_ante),
            cover,
            floor: A::times(cover, base_ante),
            goal: night.goal.map_or(A::UNREACHABLE, |goal| A::times(ANTE, A::coins(goal))),
        }
    }

    /// Keeps the `wish` of a betting system within the limits, and within what `purse` covers.
    #[inline(always)]
    pub(super) fn ante(&self, wish: A::WholeCoins, purse: A) -> A::WholeCoins {
        let mut ante = if wish < self.max_ante { wish } else { self.max_ante };
        if wish < self.base_ante {
            // Written with `max`, this may compile to a branch on whether the wish is above the
            // base, which is mispredicted half the time.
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

/// One player's money in the course of a night.
#[derive(Clone, Copy)]
pub(crate) struct Purse {
    turn: Turn,
    bounds: PurseBounds<i128>,
}

impl Purse {
    #[inline]
    pub(crate) fn new(night: &Night) -> Self {
        let turn = Turn {
            purse: millionths(night.purse),
            last: None,
            base_ante: night.ante,
            max_ante: night.max_ante,
            goal: night.goal,
            rounds_left: night.rounds,
        };
        Self { turn, bounds: PurseBounds::of(night) }
    }

    /// Asks `wish` for an ante, and keeps it within the limits and the purse. Call this once a
    /// round, since a betting system may keep state.
    #[inline]
    pub(crate) fn next_ante(&mut self, rounds_left: u64, wish: impl FnOnce(&Turn) -> u64) -> u64 {
        self.turn.rounds_left = rounds_left;
        self.bounds.ante(wish(&self.turn), self.turn.purse)
    }

    /// Applies a round that paid `net` for each coin of `ante`. Returns the gain, in millionths of
    /// a coin.
    #[inline]
    pub(crate) fn settle(&mut self, ante: u64, net: Net) -> i128 {
        let gain = i128::times(net, ante);
        self.add(gain, (ante, RoundResult::of(net)));
        gain
    }

    /// Adds the `gain` from one or more rounds, in millionths of a coin. `last` is the ante and the
    /// result of the last of them.
    #[inline]
    pub(crate) fn add(&mut self, gain: i128, last: (u64, RoundResult)) {
        self.turn.purse += gain;
        self.turn.last = Some(last);
    }

    /// The most that the purse can lose without being ruined, in millionths of a coin.
    #[inline]
    pub(crate) fn above_ruin(&self) -> i128 {
        self.turn.purse - self.bounds.floor
    }

    /// What the purse must gain to reach its goal, in millionths of a coin.
    #[inline]
    pub(crate) fn below_goal(&self) -> i128 {
        self.bounds.goal - self.turn.purse
    }

    #[inline]
    pub(crate) fn is_ruined(&self) -> bool {
        self.bounds.is_ruined(self.turn.purse)
    }

    /// Whether the player is ruined or has reached the goal.
    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        self.bounds.is_done(self.turn.purse)
    }
}

impl Night {
    /// How many equal steps make a coin, if every purse that can occur is a whole number of steps.
    /// `nets` are a round's results.
    pub(super) fn steps_a_coin(&self, nets: &NetChances) -> u64 {
        self.payoff.whole_coin_step(nets.iter().map(|&(net, _)| net))
    }

    /// The totals of net results at which a flat bettor is neither ruined nor at the goal.
    pub(crate) fn totals_in_play(&self) -> Range<Net> {
        let PurseBounds::<i128> { floor, goal, .. } = PurseBounds::of(self);
        let reaching = |purse: i128| {
            let total = Integer::div_ceil(&(purse - millionths(self.purse)), &self.ante.into());
            total.clamp(Net::MIN.into(), Net::MAX.into()) as Net
        };
        reaching(floor)..reaching(goal)
    }

    /// Plays until ruin, the goal or the last round. `wish` names each ante, and `next_round` gives
    /// each result. `after_round` is called with the rounds played and the net result so far.
    /// Returns `None` if `next_round` does.
    #[inline]
    pub(super) fn play(
        &self,
        mut wish: impl FnMut(&Turn) -> u64,
        mut next_round: impl FnMut() -> Option<Net>,
        mut after_round: impl FnMut(u64, i128),
    ) -> Option<NightEnd> {
        let (mut purse, start) = (Purse::new(self), millionths(self.purse));
        let (mut rounds, mut anted, mut cuts) = (0, 0, 0);
        while rounds < self.rounds && !purse.is_done() {
            let ante = purse.next_ante(self.rounds - rounds, &mut wish);
            let net = next_round()?;
            if self.payoff.scales() {
                purse.settle(ante, net);
            } else {
                let gain = self.payoff.gain(net, ante);
                purse.add(gain, (ante, RoundResult::of(gain as Net)));
                cuts += i128::from(self.payoff.cut(ante));
            }
            rounds += 1;
            anted += ante;
            after_round(rounds, purse.turn.purse - start);
        }
        Some(NightEnd {
            net: purse.turn.purse - start,
            rounds,
            anted,
            cuts,
            ruined: purse.is_ruined(),
            reached_goal: purse.bounds.is_at_goal(purse.turn.purse),
        })
    }
}
