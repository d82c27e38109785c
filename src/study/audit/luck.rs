//! The chance that the recorded antes would bring the house a take as low as it got.
//!
//! The chance is solved by convolution if that is affordable, or else taken from the normal
//! approximation if that is accurate. What neither can answer is simulated in `accounts.rs`.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use num_integer::Integer;

use crate::engine::Runner;
use crate::game::{Money, NetChances, in_antes, in_coins};
use crate::hand::HandGame;
use crate::stats::{Hits, float, normal_above};
use crate::study::total_distribution::TotalDistribution;

/// The most multiplications for solving one kind of account: the table's, all the players'
/// together, or all the nights' together.
pub(super) const BUDGET: u64 = 1_000_000_000;

/// The most terms for working out the distributions of single rounds. A term is far slower than a
/// multiplication.
const MAX_TERMS: usize = 8_000_000;

/// A sum is treated as normal once the third absolute moments of its rounds add up to less than
/// this share of its standard deviation cubed. Its skewness is then under 0.05, which moves a
/// chance by 0.004 at most.
const MAX_LYAPUNOV_RATIO: f64 = 0.05;

/// The chance of luck at least as bad for the house, and the method that found it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Luck {
    Solved(f64),
    /// From the normal approximation, over very many rounds.
    Normal(f64),
    Replayed(Hits),
}

impl Luck {
    pub(crate) fn chance(self) -> f64 {
        match self {
            Self::Solved(chance) | Self::Normal(chance) => chance,
            Self::Replayed(Hits { hits, of }) => hits as f64 / of as f64,
        }
    }
}

/// How many rounds were played with each list of antes. Each list is sorted, lowest first.
#[derive(Debug, Clone, Default)]
pub(super) struct RoundsByAntes(BTreeMap<Vec<u64>, u64>);

impl RoundsByAntes {
    pub(super) fn add(&mut self, antes: impl Iterator<Item = u64>) {
        let mut antes: Vec<_> = antes.collect();
        antes.sort_unstable();
        *self.0.entry(antes).or_default() += 1;
    }
}

/// The distribution of the house's take from seats that all follow best play.
pub(super) struct BestPlayTable<'a> {
    game: &'a HandGame,
    /// The take from one seat, per coin anted.
    alone: NetChances,
    /// The covariance of the takes from two seats, each with an ante of 1.
    covariance: OnceCell<f64>,
}

impl<'a> BestPlayTable<'a> {
    /// `game` must have best play in as many seats as any round has.
    pub(super) fn new(game: &'a HandGame) -> Self {
        let nets = game.returns(0).net_chances();
        let alone = nets.into_iter().rev().map(|(net, chance)| (-net, chance)).collect();
        Self { game, alone, covariance: OnceCell::new() }
    }

    /// The chance that `stakes` bring a take of at most `most` millionths of a coin. Solving it may
    /// take `budget` multiplications. Returns `None` if only a replay can tell.
    pub(super) fn luck(
        &self,
        stakes: &RoundsByAntes,
        most: i128,
        budget: u64,
        runner: &Runner,
    ) -> Option<Luck> {
        let solved = self.solved(stakes, most, budget, runner).map(Luck::Solved);
        solved.or_else(|| self.normal(stakes, most).map(Luck::Normal))
    }

    fn solved(
        &self,
        stakes: &RoundsByAntes,
        most: i128,
        budget: u64,
        runner: &Runner,
    ) -> Option<f64> {
        // Antes with a common factor move the take on a coarser lattice.
        let unit = stakes.0.keys().flatten().fold(0, |common: u64, ante| common.gcd(ante));
        let mut totals = TotalDistribution::on_lattice_of(&self.alone);
        let (mut left, mut terms) = (stakes.0.values().sum::<u64>(), MAX_TERMS);
        for (antes, &rounds) in &stakes.0 {
            let shares: Vec<_> = antes.iter().map(|ante| ante / unit).collect();
            totals.change_round(&self.round(&shares, &mut terms)?)?;
            totals.play_within(budget, rounds, left, runner)?;
            left -= rounds;
        }
        Some(totals.chance_at_most(most, unit))
    }

    /// The distribution of the take from one round at `antes`. Its work is deducted from `terms`.
    fn round(&self, antes: &[u64], terms: &mut usize) -> Option<NetChances> {
        if let &[ante] = antes {
            let scaled =
                |&(take, chance): &(i64, f64)| Some((take.checked_mul(ante as i64)?, chance));
            return self.alone.iter().map(scaled).collect();
        }
        let shared = self.game.joint_distribution()?;
        let seats: Vec<_> = antes.iter().map(|&ante| (0, ante)).collect();
        shared.take_chances(&seats, terms)
    }

    fn normal(&self, stakes: &RoundsByAntes, most: i128) -> Option<f64> {
        let moment = |of: &dyn Fn(f64) -> f64| -> f64 {
            self.alone.iter().map(|&(take, chance)| of(in_antes(take)) * chance).sum()
        };
        let edge = moment(&|take| take);
        let [square, cube] =
            [2.0, 3.0].map(|power| moment(&|it| libm::pow((it - edge).abs(), power)));
        let (mut mean, mut variance, mut most_cubes) = (0.0, 0.0, 0.0);
        for (antes, &rounds) in &stakes.0 {
            let (rounds, all) = (rounds as f64, antes.iter().sum::<u64>() as f64);
            let squares: f64 = antes.iter().map(|&ante| ante as f64 * ante as f64).sum();
            let shared = if antes.len() > 1 { self.covariance(square) } else { 0.0 };
            mean += rounds * all * edge;
            variance += rounds * (squares * square + (all * all - squares) * shared);
            // The third moment is largest if all the seats win and lose together.
            most_cubes += rounds * all * all * all * cube;
        }
        let deviation = variance.sqrt();
        (most_cubes < MAX_LYAPUNOV_RATIO * variance * deviation)
            .then(|| normal_above((mean - in_coins(most)) / deviation))
    }

    /// The covariance of two seats' takes, given the `variance` of one seat's.
    fn covariance(&self, variance: f64) -> f64 {
        *self.covariance.get_or_init(|| {
            let two_seats: Vec<_> =
                (0..self.game.chairs()).map(|seat| u64::from(seat < 2)).collect();
            float(&self.game.take(&two_seats).variance) / 2.0 - variance
        })
    }
}
