//! The traits for an *open table*, at which guests come and go, each with an ante and a strategy of
//! their own.
//!
//! A table is opened for a list of strategies, and every `strategy` here is an index into that
//! list.

use std::ops::Range;

use super::coins::{Net, NetChances};
use super::payoff::Payoff;
use super::pot::PotOdds;
use crate::engine::Dice;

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

    /// What [`Self::net_chances`] come to at each ante.
    fn payoff(&self) -> Payoff {
        Payoff::SCALING
    }

    /// The share of this `ante` that a guest who follows `strategy` loses on average. If that
    /// depends on the number of players, it is the most at any table.
    fn edge(&self, strategy: usize, ante: u64) -> f64;

    fn take_bounds(&self) -> TakeBounds;

    fn dealer(&self, dice: Dice) -> Box<dyn Dealer + '_>;
}

/// Deals an open table's rounds.
pub(crate) trait Dealer {
    /// Prepares `rounds` fresh rounds, numbered from 0, in place of those dealt before. Only
    /// the first `chairs` chairs can be taken in them.
    fn deal(&mut self, rounds: usize, chairs: usize);

    /// The rounds of the latest deal. Any number of tables may play them (common random numbers).
    fn dealt(&self) -> DealtRounds<'_>;
}

/// The rounds of a deal, in the form that suits the game.
#[derive(Clone, Copy)]
pub(crate) enum DealtRounds<'a> {
    /// Each guest plays the dealer, whoever else is at the table.
    AgainstDealer(&'a dyn ChairResults),
    /// All the guests stake the lowest ante that any of them names, and one takes the pot.
    ForPot(&'a dyn PotGames),
}

/// The games of the latest deal, for any number of players.
pub(crate) trait PotGames {
    /// One random number for each round, from which [`PotOdds::winner`] finds who wins it.
    fn draws(&self) -> &[u64];

    fn odds(&self, players: usize) -> &PotOdds;
}

/// The results of the latest deal, for one chair at a time.
pub(crate) trait ChairResults {
    /// The net result in `round` of a guest in `chair` who follows `strategy`.
    fn net(&self, chair: usize, strategy: usize, round: usize) -> Net;

    /// What a guest who follows `strategy` loses on average, per coin of ante.
    fn edge(&self, strategy: usize) -> f64;

    /// Adds up that guest's net results over `rounds`. It stops after the first round that takes
    /// the total outside `in_play`. The total after each round is written to `totals`.
    fn run(
        &self,
        chair: usize,
        strategy: usize,
        rounds: Range<usize>,
        in_play: Range<Net>,
        totals: &mut [f64],
    ) -> RunningTotal {
        let mut total = RunningTotal::default();
        total.add(rounds.map(|at| self.net(chair, strategy, at)), &in_play, totals);
        total
    }
}

/// The sum of one chair's net results over consecutive rounds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RunningTotal {
    pub rounds: usize,
    pub total: Net,
}

impl RunningTotal {
    /// Adds one round for each of `nets`, and notes each new total in `totals`. Stops and returns
    /// `false` once the total leaves `in_play`.
    #[inline]
    pub(crate) fn add(
        &mut self,
        nets: impl Iterator<Item = Net>,
        in_play: &Range<Net>,
        totals: &mut [f64],
    ) -> bool {
        // Counted from the start of the range without a sign, both ends take one comparison.
        let width = in_play.end.wrapping_sub(in_play.start).cast_unsigned();
        nets.zip(&mut totals[self.rounds..]).all(|(net, noted)| {
            self.total += net;
            self.rounds += 1;
            *noted = self.total as f64;
            self.total.wrapping_sub(in_play.start).cast_unsigned() < width
        })
    }
}
