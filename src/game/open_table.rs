//! A table at which guests come and go, each with a stake and a strategy of their own.

use std::ops::Range;

use super::money::{Net, NetChances};
use crate::engine::Dice;

/// One guest's part in a round.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Wager {
    /// From 0.
    pub chair: usize,
    /// The guest's strategy, by its place among those that the table was opened for.
    pub strategy: usize,
    /// In coins: the ante that the guest names, and once settled, the one that was staked.
    pub ante: u64,
    /// Once settled: the guest's result, and what such a wager loses on average, both per ante.
    pub net: Net,
    pub edge: f64,
}

/// The most that the house's take can move, per coin anted by any guest.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Swing {
    pub worst_loss: f64,
    /// From the mean.
    pub reach: f64,
    pub std_dev: f64,
}

pub(crate) trait OpenTable: Sync {
    /// Whether this strategy plays as well as any can.
    fn is_best(&self, strategy: usize) -> bool;

    /// The smallest ante at which every possible payout is whole coins, however many play.
    fn whole_coin_step(&self) -> u64;

    /// What a round pays a guest of this strategy in the first chair, with all the others taken.
    fn net_chances(&self, strategy: usize) -> NetChances;

    /// What a guest of this strategy loses per coin anted, on average.
    fn edge(&self, strategy: usize) -> f64;

    fn swing(&self) -> Swing;

    fn dealer(&self, dice: Dice) -> Box<dyn Dealer + '_>;
}

/// Plays an open table's rounds on the fast engine.
pub(crate) trait Dealer {
    /// Makes so many fresh rounds ready, and numbers them from 0.
    fn deal(&mut self, rounds: usize);

    /// Settles one of those among enough guests for a game, who are in the order of their chairs.
    /// A round may be settled again for other guests, as if at another table.
    fn settle(&mut self, round: usize, wagers: &mut [Wager]);

    /// The same rounds chair by chair, if no guest's result depends on who else is there.
    fn chairs(&self) -> Option<&dyn Chairs> {
        None
    }
}

/// The rounds that are ready, as the guest in one chair meets them.
pub(crate) trait Chairs {
    fn net(&self, chair: usize, strategy: usize, round: usize) -> Net;

    /// Adds up the nets of some `rounds`, but stops once their total is not one that is `in_play`.
    fn run(
        &self,
        chair: usize,
        strategy: usize,
        rounds: Range<usize>,
        in_play: Range<Net>,
    ) -> RunningTotal;
}

/// One chair's nets over rounds running.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RunningTotal {
    pub rounds: usize,
    pub total: Net,
    /// The highest that the total stood.
    pub peak: Net,
}

impl RunningTotal {
    /// Returns whether the total is still `in_play`.
    #[inline]
    pub(crate) fn add(&mut self, net: Net, in_play: &Range<Net>) -> bool {
        self.rounds += 1;
        self.total += net;
        self.peak = self.peak.max(self.total);
        in_play.contains(&self.total)
    }
}
