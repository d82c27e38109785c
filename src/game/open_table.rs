//! The traits for an *open table*, at which guests come and go, each with an ante and a strategy of
//! their own.
//!
//! A table is opened for a list of strategies, and every `strategy` here is an index into that
//! list.

use std::ops::Range;

use super::money::{Net, NetChances};
use crate::engine::Dice;

/// One guest's part in a round.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Wager {
    /// The guest's chair, counted from 0.
    pub chair: usize,
    pub strategy: usize,
    /// The ante that the guest offers, in coins. Settling replaces it with the ante that was
    /// staked, which in craps may be lower.
    pub ante: u64,
    /// The guest's net result per coin of ante. Settling sets it.
    pub net: Net,
    /// What this wager loses on average, per coin of ante. Settling sets it.
    pub edge: f64,
}

/// Bounds on how much the house's take from one guest's round can vary, per coin of ante. Each is
/// the greatest over all the table's strategies.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct TakeBounds {
    /// The most that the house can lose.
    pub worst_loss: f64,
    /// The furthest that the take can be from its mean.
    pub reach: f64,
    pub std_dev: f64,
}

/// The exact facts about an open table, and the source of its [`Dealer`]s.
pub(crate) trait OpenTable: Sync {
    /// Whether `strategy` does as well as best play.
    fn is_best(&self, strategy: usize) -> bool;

    /// The smallest ante at which every possible payout is whole coins, however many play.
    fn whole_coin_step(&self) -> u64;

    /// The distribution of a round's net result for a guest who follows `strategy` in the first
    /// chair of a full table.
    fn net_chances(&self, strategy: usize) -> NetChances;

    /// What a guest who follows `strategy` loses on average, per coin of ante.
    fn edge(&self, strategy: usize) -> f64;

    fn take_bounds(&self) -> TakeBounds;

    fn dealer(&self, dice: Dice) -> Box<dyn Dealer + '_>;
}

/// Plays an open table's rounds on the fast route.
pub(crate) trait Dealer {
    /// Prepares `rounds` fresh rounds, numbered from 0, in place of those dealt before.
    fn deal(&mut self, rounds: usize);

    /// Settles `round` of the latest deal. `wagers` must be in the order of their chairs, and must
    /// be enough for a game. A round may be settled again for other guests, as if at another table.
    fn settle(&mut self, round: usize, wagers: &mut [Wager]);

    /// The rounds of the latest deal, one chair at a time. It is `None` if a guest's result depends
    /// on who else is playing.
    fn chairs(&self) -> Option<&dyn ChairResults> {
        None
    }
}

/// The results of the latest deal, for one chair at a time.
pub(crate) trait ChairResults {
    /// The net result in `round` of a guest in `chair` who follows `strategy`.
    fn net(&self, chair: usize, strategy: usize, round: usize) -> Net;

    /// Adds up that guest's net results over `rounds`. It stops after the first round that takes
    /// the total outside `in_play`. The total after each round is written to `totals`.
    fn run(
        &self,
        chair: usize,
        strategy: usize,
        rounds: Range<usize>,
        in_play: Range<Net>,
        totals: &mut [f64],
    ) -> RunningTotal;
}

/// The sum of one chair's net results over consecutive rounds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RunningTotal {
    pub rounds: usize,
    pub total: Net,
}

impl RunningTotal {
    /// Adds one round's `net`, notes the total in `totals`, and returns whether it is still within
    /// `in_play`.
    #[inline]
    pub(crate) fn add(&mut self, net: Net, in_play: &Range<Net>, totals: &mut [f64]) -> bool {
        self.total += net;
        totals[self.rounds] = self.total as f64;
        self.rounds += 1;
        in_play.contains(&self.total)
    }
}
