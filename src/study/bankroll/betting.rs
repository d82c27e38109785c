//! Betting systems, which say how much to ante next: the public trait, and the built-in systems.

use std::any::Any;
use std::hint::select_unpredictable;

use super::amount::Amount;
use crate::game::{Net, Share, UNIT};

/// How a round ended for the player, by its net result. A fold is a loss, unless a side bet pays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoundResult {
    /// The purse grew.
    Gain,
    /// The purse is unchanged.
    Push,
    /// The purse shrank.
    Loss,
}

impl RoundResult {
    #[inline(always)]
    pub(crate) fn of(net: Net) -> Self {
        let unless_gain = select_unpredictable(net == 0, Self::Push, Self::Loss);
        select_unpredictable(net > 0, Self::Gain, unless_gain)
    }

    /// Chooses by the result without branching, since a branch would be mispredicted half the time.
    #[inline(always)]
    fn pick<T>(self, gain: T, push: T, loss: T) -> T {
        let unless_gain = select_unpredictable(self == Self::Push, push, loss);
        select_unpredictable(self == Self::Gain, gain, unless_gain)
    }
}

/// What a [`BettingSystem`] knows before a round. Amounts are in coins.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    /// In millionths of a coin.
    pub(super) purse: i128,
    pub(super) last: Option<(u64, RoundResult)>,
    pub(super) base_ante: u64,
    pub(super) max_ante: u64,
    pub(super) goal: Option<u64>,
    pub(super) rounds_left: u64,
}

impl Turn {
    /// The whole coins in the purse.
    pub fn purse(&self) -> u128 {
        self.purse_millionths() / u128::from(UNIT)
    }

    /// The exact purse, in millionths of a coin: odds and commission can leave parts of coins.
    pub fn purse_millionths(&self) -> u128 {
        self.purse.unsigned_abs()
    }

    /// The ante last staked and how that round ended; `None` before the night's first round.
    pub fn last_round(&self) -> Option<(u64, RoundResult)> {
        self.last
    }

    /// The night's opening ante, which is also the least that will be staked.
    pub fn base_ante(&self) -> u64 {
        self.base_ante
    }

    /// The table's maximum.
    pub fn max_ante(&self) -> u64 {
        self.max_ante
    }

    /// The purse at which the player stops, if there is one.
    pub fn goal(&self) -> Option<u64> {
        self.goal
    }

    /// The most rounds that the player has left, this one included.
    pub fn rounds_left(&self) -> u64 {
        self.rounds_left
    }
}

/// Names the ante for each round of a night.
///
/// Every night is played by a fresh clone, so a system may keep whatever state it likes.
pub trait BettingSystem: Clone + Send + Sync {
    /// What tables call this system.
    fn name(&self) -> String;

    /// The ante that the system asks for. It is raised to the base ante, and cut to the table's
    /// maximum and to what the purse covers.
    fn next_ante(&mut self, turn: &Turn) -> u64;

    /// Whether this system always asks for the base ante. Its night is then also solved exactly,
    /// and the simulation is checked against that.
    fn is_flat(&self) -> bool {
        false
    }

    /// A built-in system returns itself, for `Betting::of` to downcast. The trait cannot simply
    /// extend [`Any`], since that would shut out systems that borrow.
    #[doc(hidden)]
    fn built_in(&self) -> Option<&dyn Any> {
        None
    }
}

/// Clones `system` for one night, as a function that names each ante.
#[inline]
pub(crate) fn start_betting<S: BettingSystem>(system: &S) -> impl FnMut(&Turn) -> u64 + use<S> {
    let mut system = system.clone();
    move |turn| system.next_ante(turn)
}

/// Which betting system a player follows. See [`parse_betting`](crate::parse_betting) for the
/// built-in ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Betting {
    Flat,
    Martingale,
    Paroli {
        /// The gains since the ante was last reset to the base.
        gains_running: u64,
    },
    Dalembert,
    Fraction(Share),
    /// Follows a [`GoalPlan`](crate::GoalPlan). The study solves the plan once the game and the
    /// night are known, and takes the antes from it.
    Best,
    /// A [`BettingSystem`] from outside this crate. The study takes the antes from that system.
    Custom,
}

impl Betting {
    /// The systems that need neither a parameter nor a plan.
    pub(crate) const NAMED: [(&str, Self); 4] = [
        ("flat", Self::Flat),
        ("martingale", Self::Martingale),
        ("paroli", Self::Paroli { gains_running: 0 }),
        ("dalembert", Self::Dalembert),
    ];

    /// Finds out which system this is. Built-in systems have faster ways of being played.
    pub(crate) fn of(system: &impl BettingSystem) -> Self {
        system.built_in().and_then(|it| it.downcast_ref().copied()).unwrap_or(Self::Custom)
    }

    /// Whether the system remembers more than the last round, and so must be asked before each one.
    #[inline]
    pub(crate) fn keeps_state(self) -> bool {
        matches!(self, Self::Paroli { .. } | Self::Custom)
    }

    /// The highest ante that the system can ask for within `rounds` rounds, from an opening ante of
    /// `base` and a purse of at most `richest` coins.
    pub(crate) fn highest_ante(self, base: u64, rounds: u64, richest: u64) -> u64 {
        match self {
            Self::Flat => base,
            Self::Martingale => base.saturating_mul(1 << (rounds - 1).min(63)),
            Self::Paroli { .. } => 4 * base,
            Self::Dalembert => base * rounds,
            Self::Best => richest,
            Self::Custom => u64::MAX,
            Self::Fraction(share) => {
                let named = u128::from(richest) * u128::from(share.ten_thousandths);
                base.max((named / u128::from(Share::WHOLE)) as u64)
            }
        }
    }

    /// The ante that the system asks for with this `purse`, after a round at the `last` ante that
    /// ended in `result`.
    #[inline(always)]
    pub(super) fn wish<A: Amount>(
        &mut self,
        base: A::WholeCoins,
        (last, result): (A::WholeCoins, RoundResult),
        purse: A,
    ) -> A::WholeCoins {
        match self {
            Self::Flat | Self::Best | Self::Custom => base,
            Self::Martingale => result.pick(base, last, last + last),
            Self::Dalembert => {
                // In craps another guest's lower ante may have been staked in place of the base.
                let lowered = select_unpredictable(last < base, base, last) - base;
                result.pick(lowered, last, last + base)
            }
            Self::Paroli { gains_running } => {
                let is_third = *gains_running == 2;
                let longer = select_unpredictable(is_third, 0, *gains_running + 1);
                *gains_running = result.pick(longer, *gains_running, 0);
                result.pick(select_unpredictable(is_third, base, last + last), last, base)
            }
            Self::Fraction(share) => purse.share(*share),
        }
    }
}

impl BettingSystem for Betting {
    fn name(&self) -> String {
        match self {
            Self::Flat => "flat".into(),
            Self::Martingale => "martingale".into(),
            Self::Paroli { .. } => "paroli".into(),
            Self::Dalembert => "dalembert".into(),
            Self::Best => "best".into(),
            Self::Custom => "custom".into(),
            Self::Fraction(share) => format!("fraction:{share}"),
        }
    }

    #[inline]
    fn next_ante(&mut self, turn: &Turn) -> u64 {
        // The first round is staked as if after a push at the base ante.
        let last = turn.last.unwrap_or((turn.base_ante, RoundResult::Push));
        self.wish(turn.base_ante, last, turn.purse)
    }

    fn is_flat(&self) -> bool {
        *self == Self::Flat
    }

    fn built_in(&self) -> Option<&dyn Any> {
        Some(self)
    }
}
