//! The distribution of a running total of rounds, stepped forward one round at a time.
//!
//! Every net result is the lowest one plus a whole number of steps, so the total lies on a
//! lattice, and a window of chances on that lattice is the whole distribution. Sums are taken in a
//! fixed order, so every processor gets the same bits.

use fearless_simd::{Level, dispatch};
use num_integer::Integer;

use crate::game::{Net, NetChances};

/// Chances this small are dropped from the window's ends. Within the limits on work, they add up
/// to less than 10^-9.
const NEGLIGIBLE: f64 = 1e-19;

/// The widest window: 16 MB of chances.
const MOST_STATES: usize = 2_000_000;

/// The work of a round beside its multiplications, counted in multiplications.
const ROUND_OVERHEAD: u64 = 100;

#[derive(Debug, Clone)]
pub(super) struct Walk {
    lowest: Net,
    step: Net,
    /// How many steps above the lowest each result is, with its chance.
    moves: Vec<(usize, f64)>,
    /// `chances[start]` is the chance of the total `bottom`; those before it are gone.
    chances: Vec<f64>,
    start: usize,
    bottom: i128,
    spare: Vec<f64>,
    instructions: Level,
    /// Multiplications so far.
    pub work: u64,
}

impl Walk {
    /// A total of zero, before any round. `None` if the lattice is too fine.
    pub(super) fn new(nets: &NetChances) -> Option<Self> {
        let mut walk = Self::on_lattice_of(nets);
        walk.change_round(nets).map(|()| walk)
    }

    /// The same for rounds that add up whole multiples of these results, and are yet to be named.
    pub(super) fn on_lattice_of(nets: &NetChances) -> Self {
        let step = nets.iter().fold(0, |step: Net, (net, _)| step.gcd(&(net - nets[0].0))).max(1);
        Self {
            lowest: 0,
            step,
            moves: Vec::new(),
            chances: vec![1.0],
            start: 0,
            bottom: 0,
            spare: Vec::new(),
            instructions: Level::new(),
            work: 0,
        }
    }

    /// Sets the results of the rounds from here on. `None` if the lattice is too fine for them.
    pub(super) fn change_round(&mut self, nets: &NetChances) -> Option<()> {
        let lowest = nets.first()?.0;
        let steps = |net: Net| {
            let steps = usize::try_from(net.checked_sub(lowest)? / self.step).ok();
            steps.filter(|&steps| steps < MOST_STATES)
        };
        let moves = nets.iter().map(|&(net, chance)| Some((steps(net)?, chance)));
        (self.moves, self.lowest) = (moves.collect::<Option<_>>()?, lowest);
        Some(())
    }

    pub(super) fn is_over(&self) -> bool {
        self.start == self.chances.len()
    }

    /// Whether so many more rounds, at the window's present width, stay within `budget`.
    pub(super) fn affords(&self, rounds: u64, budget: u64) -> bool {
        self.width_after_round() <= MOST_STATES
            && self.work + self.round_work().saturating_mul(rounds) <= budget
    }

    fn width_after_round(&self) -> usize {
        self.chances.len() - self.start + self.moves.last().map_or(0, |&(steps, _)| steps)
    }

    fn round_work(&self) -> u64 {
        ((self.chances.len() - self.start) * self.moves.len() + self.width_after_round()) as u64
            + ROUND_OVERHEAD
    }

    pub(super) fn play_round(&mut self) {
        self.work += self.round_work();
        let width = self.width_after_round();
        self.spare.clear();
        self.spare.resize(width, 0.0);
        dispatch!(self.instructions, _ => convolve(&self.chances[self.start..], &self.moves, &mut self.spare));
        std::mem::swap(&mut self.chances, &mut self.spare);
        self.start = 0;
        self.bottom += i128::from(self.lowest);
        while self.chances.last().is_some_and(|&chance| chance < NEGLIGIBLE) {
            self.chances.pop();
        }
        while self.chances.get(self.start).is_some_and(|&chance| chance < NEGLIGIBLE) {
            self.drop_bottom();
        }
    }

    fn drop_bottom(&mut self) {
        self.start += 1;
        self.bottom += i128::from(self.step);
    }

    /// Takes out every total under `floor`, and tells `taken` of each and its chance.
    pub(super) fn take_below(&mut self, floor: i128, mut taken: impl FnMut(i128, f64)) {
        while !self.is_over() && self.bottom < floor {
            taken(self.bottom, self.chances[self.start]);
            self.drop_bottom();
        }
    }

    /// Takes out every total of `ceiling` or more, likewise.
    pub(super) fn take_from(&mut self, ceiling: i128, mut taken: impl FnMut(i128, f64)) {
        while !self.is_over() {
            let last = self.chances.len() - 1;
            let top = self.bottom + (last - self.start) as i128 * i128::from(self.step);
            if top < ceiling {
                break;
            }
            taken(top, self.chances[last]);
            self.chances.pop();
        }
    }
}

#[inline(always)]
fn convolve(chances: &[f64], moves: &[(usize, f64)], into: &mut [f64]) {
    for &(steps, chance) in moves {
        for (after, before) in into[steps..].iter_mut().zip(chances) {
            *after += before * chance;
        }
    }
}

/// The lowest running total, in millionths of an ante, that is worth at least so many coins.
pub(super) fn total_worth(coins: i128, ante: u64) -> i128 {
    Integer::div_ceil(&(coins * i128::from(crate::game::UNIT)), &i128::from(ante))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_are_taken_from_both_ends_with_their_chances() {
        let mut walk = Walk::new(&vec![(-10, 0.5), (20, 0.25), (80, 0.25)]).unwrap();
        (0..2).for_each(|_| walk.play_round());
        let mut taken = Vec::new();
        walk.take_below(40, |total, chance| taken.push((total, chance)));
        assert_eq!(taken, [(-20, 0.25), (10, 0.25)]);
        taken.clear();
        walk.take_from(100, |total, chance| taken.push((total, chance)));
        assert_eq!(taken, [(160, 0.0625), (130, 0.0), (100, 0.125)]);
        assert!(!walk.is_over());
    }

    #[test]
    fn portable_instructions_give_the_same_bits() {
        let walked = |instructions| {
            let nets = vec![(-20, 0.37), (-10, 0.21), (19, 0.4199), (500, 0.0001)];
            let mut walk = Walk { instructions, ..Walk::new(&nets).unwrap() };
            (0..200).for_each(|_| walk.play_round());
            walk.chances
        };
        assert!(walked(Level::baseline()) == walked(Level::new()));
    }

    #[test]
    fn work_is_counted_and_budgeted() {
        let mut walk = Walk::new(&vec![(-1, 0.5), (0, 0.25), (2, 0.25)]).unwrap();
        walk.play_round();
        assert_eq!(walk.work, 3 + 4 + ROUND_OVERHEAD);
        let ten_more = walk.work + 10 * (12 + 7 + ROUND_OVERHEAD);
        assert!(walk.affords(10, ten_more) && !walk.affords(10, ten_more - 1));
        walk.take_below(0, |_, _| ());
        assert_eq!(walk.round_work(), 9 + 6 + ROUND_OVERHEAD);
    }

    #[test]
    fn too_fine_a_lattice_is_declined() {
        let with_top = |top| Walk::new(&vec![(0, 0.5), (1, 0.25), (top, 0.25)]);
        assert!(with_top(MOST_STATES as Net).is_none());
        let mut widest = with_top(MOST_STATES as Net - 1).unwrap();
        assert!(widest.affords(1, u64::MAX));
        widest.play_round();
        assert!(!widest.affords(1, u64::MAX));
    }

    #[test]
    fn the_window_follows_the_spread_and_not_the_range() {
        let mut walk = Walk::new(&vec![(-1, 0.5), (1, 0.5)]).unwrap();
        (0..10_000).for_each(|_| walk.play_round());
        let (mut states, mut sum) = (0, 0.0);
        walk.take_below(i128::MAX, |_, chance| (states, sum) = (states + 1, sum + chance));
        assert!(states < 1000 && (sum - 1.0f64).abs() < 1e-12);
    }
}
