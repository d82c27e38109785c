//! The exact odds, by a recurrence on the number of players left.

use dashu_int::UBig;
use num_integer::Integer;

use super::rules::{DiceKind, Rules, TOTALS};
use crate::stats::{ExactMoments, Ratio, float, ratio};

/// How many of a roll's equally likely results win, lose and pass.
#[derive(Debug, Clone, Copy)]
struct RollWays {
    win: u64,
    lose: u64,
    pass: u64,
}

impl RollWays {
    fn new(rules: &Rules) -> Self {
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

    /// The chance that a roll which changes anything puts the roller out.
    fn knocks_out(self) -> Ratio {
        ratio(self.lose, self.win + self.lose)
    }
}

pub(crate) struct Solution {
    roll: RollWays,
    /// Each place's chance to win, over `denominator`. Reducing is slow, so it waits until asked.
    numerators: Vec<UBig>,
    denominator: UBig,
}

impl Solution {
    pub(crate) fn new(rules: &Rules, players: usize) -> Self {
        let alone = Self {
            roll: RollWays::new(rules),
            numerators: vec![UBig::ONE],
            denominator: UBig::ONE,
        };
        (1..players).fold(alone, |fewer, _| fewer.with_one_more())
    }

    /// Any roll but a win moves each player up a place. With `x` the chances sought and `y` those
    /// with one player fewer, `x[0] = win + pass x[last]` and `x[j] = lose y[j-1] + pass x[j-1]`.
    /// Substituting once round the circle gives `x[0]`, and the rest follow.
    fn with_one_more(self) -> Self {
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
        Self { numerators, denominator: self.denominator * someone_moves, ..self }
    }

    /// The chance to win from this place in turn order, counted from 0.
    pub(crate) fn win_rate(&self, place: usize) -> Ratio {
        ratio(self.numerators[place].clone(), self.denominator.clone())
    }

    pub(super) fn worst_place(&self) -> usize {
        (0..self.numerators.len()).min_by_key(|&place| &self.numerators[place]).unwrap_or(0)
    }

    pub(super) fn last_standing_rate(&self) -> Ratio {
        self.roll.knocks_out().pow(self.stages() as _)
    }

    /// A stage lasts until a roll wins or loses.
    fn stages(&self) -> usize {
        self.numerators.len() - 1
    }

    pub(super) fn rolls(&self) -> ExactMoments {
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

    /// A game has no longest length, but Bernstein's bound needs one. A stage, or the wait for a
    /// winning roll, outlasts this one with chance `exp(-70)`: under 10^-15 over the longest run.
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
