//! Games in which the players ante into a pot, and the house keeps a *cut* of it.

use super::coins::{ANTE, Net, UNIT, whole_coin_step};
use super::keys::{Choice, Share};

/// How the rake on a pot is brought to whole coins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Rounding {
    #[default]
    None,
    Down,
    /// A half goes up.
    Nearest,
    Up,
}

impl Choice for Rounding {
    const NAMES: &[(&str, Self)] =
        &[("none", Self::None), ("down", Self::Down), ("nearest", Self::Nearest), ("up", Self::Up)];
}

/// The rules for what the house keeps from each pot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Cut {
    pub rake: Share,
    pub rounding: Rounding,
    /// The most coins that the rake may take once it is rounded, or 0 for no cap.
    pub rake_cap: u64,
    /// The coins that are taken on top of the rake.
    pub fee: u64,
}

impl Cut {
    /// What the house keeps from a `pot` of whole coins, in millionths of a coin. It never falls as
    /// the pot grows, and is at most the pot.
    #[inline]
    pub(crate) fn of(self, pot: u64) -> Net {
        let rake = pot * u64::from(self.rake.ten_thousandths) * (UNIT / u64::from(Share::WHOLE));
        let rounded = match self.rounding {
            Rounding::None => rake,
            Rounding::Down => rake / UNIT * UNIT,
            Rounding::Nearest => (rake + UNIT / 2) / UNIT * UNIT,
            Rounding::Up => rake.next_multiple_of(UNIT),
        };
        let capped = if self.rake_cap > 0 { rounded.min(self.rake_cap * UNIT) } else { rounded };
        (capped + self.fee * UNIT).min(pot * UNIT) as Net
    }

    /// Whether the house keeps the same share of every pot.
    pub(crate) fn is_proportional(self) -> bool {
        let is_plain_share = self.rounding == Rounding::None && self.rake_cap == 0;
        self.fee == 0 && (is_plain_share || self.rake.ten_thousandths == 0)
    }

    /// The coins that the house may take from a pot however small: the fee, and one more if the
    /// rake is rounded up.
    pub(super) fn fixed_coins(self) -> u64 {
        self.fee + u64::from(self.rounding == Rounding::Up && self.rake.ten_thousandths > 0)
    }
}

/// A [`Cut`] at a table with a fixed number of players.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct PotCut {
    pub cut: Cut,
    pub players: u64,
}

impl PotCut {
    /// What the house keeps from a game at this `ante`, in millionths of a coin.
    #[inline]
    pub(crate) fn at(self, ante: u64) -> Net {
        self.cut.of(ante * self.players)
    }

    /// The smallest step such that the cut is whole coins when the ante is a multiple of it.
    pub(crate) fn whole_coin_step(self) -> u64 {
        match self.cut.rounding {
            Rounding::None => whole_coin_step([self.cut.rake.of(ANTE * self.players as Net)]),
            Rounding::Down | Rounding::Nearest | Rounding::Up => 1,
        }
    }
}

/// Each player's chance to win the pot, at a table with a fixed number of players.
#[derive(Debug, Clone)]
pub(crate) struct PotOdds {
    pub cut: PotCut,
    /// In the order of the players' chairs.
    pub chances: Vec<f64>,
    /// For each player but the last, the draw below which that player or an earlier one wins. It is
    /// empty if all have the same chance.
    bounds: Vec<u64>,
}

impl PotOdds {
    pub(crate) fn new(cut: Cut, chances: Vec<f64>) -> Self {
        let is_even = chances.iter().all(|&chance| chance == chances[0]);
        let mut so_far = 0.0;
        let bounds = chances[..if is_even { 0 } else { chances.len() - 1 }].iter().map(|chance| {
            so_far += chance;
            (so_far * u64::MAX as f64) as u64
        });
        let bounds = bounds.collect();
        Self { cut: PotCut { cut, players: chances.len() as u64 }, chances, bounds }
    }

    /// Whether every player has the same chance.
    #[inline]
    pub(crate) fn is_even(&self) -> bool {
        self.bounds.is_empty()
    }

    /// The index of the player who wins, given a uniform random `draw` (inverse transform sampling).
    #[inline]
    pub(crate) fn winner(&self, draw: u64) -> usize {
        match self.is_even() {
            true => ((u128::from(draw) * u128::from(self.cut.players)) >> 64) as usize,
            false => self.bounds.partition_point(|&bound| bound <= draw),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rake_is_rounded_before_the_fee_is_added_and_the_cut_stops_at_the_pot() {
        let cuts = |rounding, fee| {
            let cut = Cut { rake: Share { ten_thousandths: 500 }, rounding, fee, rake_cap: 0 };
            [2, 10, 25, 30, 40].map(|pot| cut.of(pot) as f64 / UNIT as f64)
        };
        assert_eq!(cuts(Rounding::None, 0), [0.1, 0.5, 1.25, 1.5, 2.0]);
        assert_eq!(cuts(Rounding::Down, 0), [0.0, 0.0, 1.0, 1.0, 2.0]);
        assert_eq!(cuts(Rounding::Nearest, 0), [0.0, 1.0, 1.0, 2.0, 2.0]);
        assert_eq!(cuts(Rounding::Up, 3), [2.0, 4.0, 5.0, 5.0, 5.0]);
    }

    #[test]
    fn the_cap_comes_after_the_rounding_and_before_the_fee() {
        let rake = Share { ten_thousandths: 500 };
        let cut = Cut { rake, rounding: Rounding::Up, rake_cap: 2, fee: 1 };
        assert_eq!([10, 30, 41, 1000].map(|pot| cut.of(pot) / ANTE), [2, 3, 3, 3]);
        assert!(!Cut { rake, rake_cap: 2, ..Cut::default() }.is_proportional());
        assert!(Cut { rake_cap: 2, ..Cut::default() }.is_proportional());
    }

    #[test]
    fn evenly_spread_draws_give_each_player_their_chance() {
        for chances in [vec![0.25; 4], vec![0.5, 0.0, 0.125, 0.375]] {
            let (odds, mut wins) = (PotOdds::new(Cut::default(), chances.clone()), [0.0; 4]);
            (0..64).for_each(|at: u64| wins[odds.winner((2 * at + 1) << 57)] += 1.0 / 64.0);
            assert_eq!(wins[..], chances);
        }
    }
}
