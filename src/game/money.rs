//! The [`Money`] trait, which tells a study what a round of a game pays.

use std::ops::RangeInclusive;

use super::coins::{AnteLimits, Net, NetChances, UNIT};
use super::payoff::Payoff;
use crate::engine::{Block, Dice};
use crate::stats::{Check, Ratio, float, ratio};

/// A function that plays a block of fresh rounds, and writes the net result of each.
pub(crate) type PlayBlock<'a> = Box<dyn FnMut(&mut Dice, &mut Block<Net>) + Send + 'a>;

/// Whose net results a simulation follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Party {
    /// The player in this chair, counted from 0.
    Chair(usize),
    /// The house, with every chair taken at the same ante.
    House,
}

/// The exact mean and variance of one round's result, in antes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct MeanAndVariance {
    pub mean: Ratio,
    pub variance: Ratio,
}

/// The exact distribution of one chair's net result in a round.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Returns {
    /// Each possible net result, lowest first, with its chance.
    pub chances: Vec<(Net, Ratio)>,
    /// The antes that are staked, on average.
    pub staked: Ratio,
}

impl Returns {
    fn expected(&self, value: impl Fn(Ratio) -> Ratio) -> Ratio {
        let terms = self.chances.iter().map(|(net, chance)| value(ratio(*net, UNIT)) * chance);
        terms.fold(Ratio::ZERO, |sum, term| sum + term)
    }

    pub(crate) fn house_edge(&self) -> Ratio {
        -self.expected(|net| net)
    }

    /// The expected loss per coin staked, whereas the house edge is per coin of ante.
    pub(crate) fn element_of_risk(&self) -> Ratio {
        self.house_edge() / &self.staked
    }

    pub(crate) fn variance(&self) -> Ratio {
        self.expected(|net| net.sqr()) - self.house_edge().sqr()
    }

    /// The chance of a gain.
    pub(crate) fn hit_rate(&self) -> Ratio {
        self.expected(|net| u8::from(net > Ratio::ZERO).into())
    }

    /// These returns at one `ante`. They are rounded to millionths of it, so they are for showing
    /// only.
    pub(crate) fn at_ante(mut self, payoff: Payoff, ante: u64) -> Self {
        for (net, _) in &mut self.chances {
            *net = (payoff.gain(*net, ante) / i128::from(ante)) as Net;
        }
        self
    }

    pub(crate) fn net_chances(&self) -> NetChances {
        self.chances.iter().map(|(net, chance)| (*net, float(chance))).collect()
    }
}

/// What the rounds at a full table pay, in terms that do not depend on the game. Studies such as
/// `bankroll` and `limits` use this.
pub(crate) trait Money: Sync {
    fn chairs(&self) -> usize;

    /// An ante of 1 for each chair.
    fn even_antes(&self) -> Vec<u64> {
        vec![1; self.chairs()]
    }

    fn ante_limits(&self) -> AnteLimits;

    /// Whether all players must ante the same amount.
    fn antes_must_match(&self) -> bool {
        false
    }

    /// How many antes a purse must hold to play a round.
    fn cover(&self) -> u64;

    /// A list of chairs that is sure to include the one that fares worst.
    fn chairs_at_risk(&self) -> Vec<usize>;

    /// What the results of [`Self::returns`] and [`Self::rounds`] come to at each ante.
    fn payoff(&self) -> Payoff {
        Payoff::SCALING
    }

    fn returns(&self, chair: usize) -> Returns;

    /// The smallest ante at whose multiples every payout is whole coins.
    fn whole_coin_step(&self) -> u64 {
        let payouts = (0..self.chairs()).flat_map(|chair| self.returns(chair).chances);
        self.payoff().whole_coin_step(payouts.map(|(net, _)| net))
    }

    /// The mean and variance of the house's net result in a round, which is called its *take*.
    /// `antes` has an entry for each chair. The take at one ante gives that at another only through
    /// [`Self::payoff`].
    fn take(&self, antes: &[u64]) -> MeanAndVariance;

    /// The distribution of the take at `antes`, or `None` if it is too large to work out.
    fn take_chances(&self, antes: &[u64]) -> Option<NetChances>;

    /// The least and the most that the take can be, at [`Self::even_antes`].
    fn take_range(&self) -> RangeInclusive<Net>;

    /// Compares the code that [`Self::rounds`] shares with the exact route against the plain route.
    /// Agreement between a simulation and the exact figures could not show a fault in that code.
    fn plain_route_checks(&self, seed: u64) -> Vec<Check>;

    /// Returns a function that plays blocks of rounds on the fast route, and gives the net results
    /// of `party`.
    fn rounds(&self, party: Party) -> PlayBlock<'_>;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::ANTE;

    #[test]
    fn returns_give_the_figures_of_a_maths_sheet() {
        let chances = [(-2, 4), (0, 1), (3, 3)].map(|(net, it)| (net * ANTE, ratio(it, 8u8)));
        let returns = Returns { chances: chances.into(), staked: Ratio::from(2) };
        assert_eq!(
            [
                returns.house_edge(),
                returns.element_of_risk(),
                returns.variance(),
                returns.hit_rate()
            ],
            [-8, -4, 343, 24].map(|parts| ratio(parts, 64u8))
        );
    }
}
