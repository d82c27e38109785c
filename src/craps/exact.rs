//! The exact route, which solves a recurrence on the number of players left in the game.

use std::sync::{Arc, OnceLock};

use dashu_int::UBig;
use num_integer::Integer;

use super::rules::{DiceKind, Rules, TOTALS};
use crate::engine::{Cache, CacheKey};
use crate::stats::{ExactMoments, Ratio, float, ratio};

/// How many of a roll's equally likely results win, lose and pass, in lowest terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RollWays {
    win: u64,
    lose: u64,
    pass: u64,
}

impl RollWays {
    pub(crate) fn new(rules: &Rules) -> Self {
        let ways = |total: u8| match rules.dice {
            DiceKind::Roll12 => 1,
            DiceKind::TwoSixes => u64::from(6 - total.abs_diff(7)),
        };
        let [win, lose] =
            [&rules.win, &rules.lose].map(|totals| totals.iter().copied().map(ways).sum::<u64>());
        let pass = TOTALS.map(ways).sum::<u64>() - win - lose;
        let common = win.gcd(&lose).gcd(&pass);
        Self { win: win / common, lose: lose / common, pass: pass / common }
    }

    fn all(self) -> u64 {
        self.win + self.lose + self.pass
    }

    /// The chance that a roll puts the roller out, given that it does not pass.
    fn knocks_out(self) -> Ratio {
        ratio(self.lose, self.win + self.lose)
    }
}

/// The solutions found so far, by the ways of a roll and the number of players. They do not depend
/// on antes or cuts.
pub(crate) type SolutionCache = Cache<(RollWays, usize), Solution>;

impl CacheKey for (RollWays, usize) {
    const MAX_BYTES: usize = 40_000_000;

    /// Each player has a numerator, whose length grows with the square of their number.
    fn bytes(&self) -> usize {
        self.1.pow(3) / 3
    }
}

/// The exact odds of a game with a given number of players.
pub(crate) struct Solution {
    roll: RollWays,
    /// Each place's chance to win, as a numerator over `denominator`. Reducing a fraction is slow,
    /// so it is done only when that chance is asked for.
    numerators: Vec<UBig>,
    denominator: UBig,
    first_roller: OnceLock<(Ratio, Ratio)>,
}

impl Solution {
    pub(crate) fn new(rules: &Rules, players: usize) -> Self {
        let alone = Self::alone(RollWays::new(rules));
        (1..players).fold(alone, |fewer, _| fewer.with_one_more())
    }

    /// Like [`Self::new`], but reuses and adds to `cache`.
    pub(super) fn cached(roll: RollWays, players: usize, cache: &SolutionCache) -> Arc<Self> {
        cache.get((roll, players), || match players {
            0 | 1 => Self::alone(roll),
            _ => Self::cached(roll, players - 1, cache).with_one_more(),
        })
    }

    fn alone(roll: RollWays) -> Self {
        let first_roller = OnceLock::new();
        Self { roll, numerators: vec![UBig::ONE], denominator: UBig::ONE, first_roller }
    }

    /// The solution for one more player.
    ///
    /// Let `x[j]` be the chance to win from place `j`, and `y[j]` be that chance with one player
    /// fewer. Let `win`, `lose` and `pass` be the chances for one roll. Every roll but a win moves
    /// each waiting player up a place, and a pass sends the roller to the last place. So:
    ///
    /// ```text
    /// x[0] = win + pass * x[last]
    /// x[j] = lose * y[j - 1] + pass * x[j - 1]
    /// ```
    ///
    /// Substituting each equation into the next, once round the circle, gives `x[0]`. The rest
    /// follow from the second line.
    fn with_one_more(&self) -> Self {
        let RollWays { win, lose, pass } = self.roll;
        let all = self.roll.all();
        let players = self.numerators.len() + 1;
        let after_loss: Vec<UBig> = self.numerators.iter().map(|fewer| fewer * lose).collect();

        let (mut first, mut all_power) = (UBig::ZERO, UBig::ONE);
        for term in after_loss.iter().chain([&(&self.denominator * win)]) {
            first = first * pass + term * &all_power;
            all_power *= all;
        }
        let someone_moves = all_power - UBig::from(pass).pow(players);
        let mut numerators = vec![first];
        for (before, term) in after_loss.iter().enumerate() {
            numerators.push((term * &someone_moves + &numerators[before] * pass) / all);
        }
        let denominator = &self.denominator * someone_moves;
        Self { roll: self.roll, numerators, denominator, first_roller: OnceLock::new() }
    }

    /// The chance to win from `place` in the turn order, counted from 0.
    pub(crate) fn win_rate(&self, place: usize) -> Ratio {
        ratio(self.numerators[place].clone(), self.denominator.clone())
    }

    /// The first roller's chance `p` to win, and the variance `p (1 - p)` of whether they do.
    pub(super) fn first_roller(&self) -> &(Ratio, Ratio) {
        self.first_roller.get_or_init(|| {
            let first = self.win_rate(0);
            let variance = &first * (Ratio::ONE - &first);
            (first, variance)
        })
    }

    pub(crate) fn players(&self) -> usize {
        self.numerators.len()
    }

    pub(crate) fn worst_place(&self) -> usize {
        (0..self.players()).min_by_key(|&place| &self.numerators[place]).unwrap_or(0)
    }

    pub(crate) fn best_place(&self) -> usize {
        (0..self.players()).max_by_key(|&place| &self.numerators[place]).unwrap_or(0)
    }

    /// Whether every place has the same chance to win as in `other`.
    pub(crate) fn has_chances_of(&self, other: &Self) -> bool {
        let mut places = self.numerators.iter().zip(&other.numerators);
        places.all(|(ours, theirs)| ours * &other.denominator == theirs * &self.denominator)
    }

    /// The chance that the game ends with all but one player out, rather than on a winning roll.
    pub(super) fn last_standing_rate(&self) -> Ratio {
        self.roll.knocks_out().pow(self.stages() as _)
    }

    /// The most stages that a game can have. A *stage* is a run of rolls that ends with the first
    /// one that wins or puts the roller out.
    fn stages(&self) -> usize {
        self.players() - 1
    }

    /// The mean and variance of the number of rolls in a game. Each stage has a geometric length,
    /// and is followed by another only if it puts the roller out.
    pub(crate) fn rolls(&self) -> ExactMoments {
        let stage = ratio(self.roll.all(), self.roll.win + self.roll.lose);
        let stage_square = stage.sqr() * Ratio::from(2) - &stage;
        let goes_on = self.roll.knocks_out();
        let (mut mean, mut square) = (Ratio::ZERO, Ratio::ZERO);
        for _ in 0..self.stages() {
            square = &stage_square + &goes_on * (&stage * &mean * Ratio::from(2) + square);
            mean = &stage + &goes_on * mean;
        }
        ExactMoments {
            variance: float(&(square - mean.sqr())),
            reach: self.max_rolls(),
            mean: mean.into(),
        }
    }

    /// A practical bound on the rolls in a game. There is no true bound, but Bernstein's inequality
    /// in the cross-check needs one.
    ///
    /// A stage, or the wait for a winning roll, exceeds the length allowed for it here with a
    /// chance of at most `exp(-70)`. That is under 10^-15 over the longest simulation allowed.
    fn max_rolls(&self) -> f64 {
        let wait = |ending: u64| {
            (70.0 / -libm::log1p(-(ending as f64) / self.roll.all() as f64)).floor() + 1.0
        };
        let through_every_stage = self.stages() as f64 * wait(self.roll.win + self.roll.lose);
        if self.roll.win == 0 {
            through_every_stage
        } else {
            through_every_stage.min(wait(self.roll.win))
        }
    }
}
