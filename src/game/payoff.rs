//! What a round pays at a given ante.
//!
//! A game counts its results per ante. In most games they *scale*: twice the ante wins or loses
//! twice the coins. A cut that is rounded or capped, or that includes a fee, does not scale. Such a
//! game counts its results before the cut, and its [`Payoff`] takes the cut off at each ante.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::coins::{Net, NetChances, UNIT, whole_coin_step};
use super::money::Party;
use super::pot::PotCut;
use crate::stats::{Ratio, ratio};

/// Turns a game's results per ante into coins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Payoff(Option<PotCut>);

/// The distribution of what one party nets in a round.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Round {
    pub nets: NetChances,
    /// Whether `nets` are in millionths of the ante. If not, they are in millionths of a coin.
    is_per_ante: bool,
}

impl Round {
    /// The coins, at this `ante`, of which the nets are millionths.
    pub(crate) fn unit(&self, ante: u64) -> u64 {
        if self.is_per_ante { ante } else { 1 }
    }
}

impl Payoff {
    pub(crate) const SCALING: Self = Self(None);

    /// The payoff of a game whose winner pays `cut`.
    pub(crate) fn of_pot(cut: PotCut) -> Self {
        if cut.cut.is_proportional() { Self::SCALING } else { Self(Some(cut)) }
    }

    #[inline]
    pub(crate) fn scales(self) -> bool {
        self.0.is_none()
    }

    /// What the house keeps at this `ante` beyond what the results per ante show, in millionths of
    /// a coin. The winner pays it.
    #[inline]
    pub(crate) fn cut(self, ante: u64) -> Net {
        self.0.map_or(0, |cut| cut.at(ante))
    }

    /// What a player's result of `net` per ante comes to, in millionths of a coin.
    #[inline]
    pub(crate) fn gain(self, net: Net, ante: u64) -> i128 {
        let cut = if net > 0 { self.cut(ante) } else { 0 };
        i128::from(net) * i128::from(ante.cast_signed()) - i128::from(cut)
    }

    /// The round of `party` at one ante, given its `nets` per ante.
    pub(crate) fn round(self, party: Party, nets: &NetChances, ante: u64) -> Round {
        self.best_round(party, nets, &(ante..=ante))
    }

    /// A round that is at least as good for `party` as its round at any of `antes`.
    pub(crate) fn best_round(
        self,
        party: Party,
        nets: &NetChances,
        antes: &RangeInclusive<u64>,
    ) -> Round {
        let (low, high) = (*antes.start(), *antes.end());
        if self.scales() {
            return Round { nets: nets.clone(), is_per_ante: true };
        }
        if party == Party::House {
            return Round { nets: vec![(self.cut(high), 1.0)], is_per_ante: false };
        }
        // No ante in the range pays a smaller share of itself than this.
        let least_cut = self.cut(low) / high as Net;
        let after_cut = |net: Net| match net {
            _ if low == high => self.gain(net, low) as Net,
            1.. => net - least_cut,
            _ => net,
        };
        let mut nets: NetChances =
            nets.iter().map(|&(net, chance)| (after_cut(net), chance)).collect();
        // If the house keeps the whole pot, the winner fares no better than the losers.
        if let [(lost, _), (won, _)] = nets[..]
            && lost == won
        {
            nets = vec![(lost, 1.0)];
        }
        Round { nets, is_per_ante: low != high }
    }

    /// The house's mean take from a round at this `ante`, in coins, given that at an ante of 1.
    pub(crate) fn mean_take(self, at_one: &Ratio, ante: u64) -> Ratio {
        if self.scales() { at_one * Ratio::from(ante) } else { ratio(self.cut(ante), UNIT) }
    }

    /// The share of the pot that the house keeps from this many `players` at this `ante`. `None`
    /// if the results scale, so that the game has one edge at every ante.
    pub(crate) fn edge(self, players: u64, ante: u64) -> Option<Ratio> {
        Some(ratio(PotCut { players, ..self.0? }.at(ante), ante * players * UNIT))
    }

    /// The smallest step such that a player's `nets` are whole coins at its multiples.
    pub(crate) fn whole_coin_step(self, nets: impl IntoIterator<Item = Net>) -> u64 {
        whole_coin_step(nets).lcm(&self.0.map_or(1, PotCut::whole_coin_step))
    }

    /// The lowest ante at which the coins that are taken from every pot, however small, are at most
    /// a tenth of the pot of two players.
    pub(crate) fn lowest_fair_ante(self) -> u64 {
        self.0.map_or(1, |cut| (5 * cut.cut.fixed_coins()).max(1))
    }
}
