//! The distribution of a running total of rounds, stepped forward one round at a time.
//!
//! Every net result is the lowest one plus a whole number of steps, so the total lies on a
//! lattice, and a window of chances on that lattice is the whole distribution. Sums are taken in a
//! fixed order, so every processor gets the same bits.

mod leap;

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use num_integer::Integer;

pub(super) use self::leap::MultiRoundStep;
use crate::engine::Runner;
use crate::game::{Net, NetChances};

/// Chances this small are dropped from the window's ends. Within the limits on work, they add up
/// to less than 10^-9.
const NEGLIGIBLE: f64 = 1e-19;

/// The widest window: 16 MB of chances.
const MAX_STATES: usize = 2_000_000;

/// The work of a round beside its multiplications, counted in multiplications.
const ROUND_OVERHEAD: u64 = 100;

/// So many chances are summed at once, in registers.
const STRIP: usize = 32;

#[derive(Debug, Clone)]
pub(super) struct TotalDistribution {
    lowest: Net,
    step: Net,
    /// How many steps above the lowest each result is, with its chance.
    moves: Vec<(usize, f64)>,
    /// Only those in the `window` count, and a strip is to spare on either side of it.
    chances: Vec<f64>,
    window: Range<usize>,
    /// The total at the start of the window.
    bottom: i128,
    spare: Vec<f64>,
    instructions: Level,
    /// Multiplications so far.
    pub work: u64,
}

impl TotalDistribution {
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
            chances: vec![1.0; 2 * STRIP + 1],
            window: STRIP..STRIP + 1,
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
            steps.filter(|&steps| steps < MAX_STATES)
        };
        let moves = nets.iter().map(|&(net, chance)| Some((steps(net)?, chance)));
        (self.moves, self.lowest) = (moves.collect::<Option<_>>()?, lowest);
        Some(())
    }

    pub(super) fn is_over(&self) -> bool {
        self.window.is_empty()
    }

    /// Whether so many more rounds, at the window's present width, stay within `budget`.
    pub(super) fn affords(&self, rounds: u64, budget: u64) -> bool {
        self.width_after_round() <= MAX_STATES
            && self.work + self.round_work().saturating_mul(rounds) <= budget
    }

    fn width_after_round(&self) -> usize {
        self.window.len() + self.moves.last().map_or(0, |&(steps, _)| steps)
    }

    fn round_work(&self) -> u64 {
        (self.window.len() * self.moves.len() + self.width_after_round()) as u64 + ROUND_OVERHEAD
    }

    /// Plays so many `rounds`, of the `left` that the `budget` must cover. `None` as soon as it
    /// cannot, or the run is stopped.
    pub(super) fn play_within(
        &mut self,
        budget: u64,
        rounds: u64,
        left: u64,
        runner: &Runner,
    ) -> Option<()> {
        (0..rounds).try_for_each(|played| {
            (!runner.stopped() && self.affords(left - played, budget)).then(|| self.play_round())
        })
    }

    pub(super) fn play_round(&mut self) {
        self.work += self.round_work();
        let width = self.width_after_round();
        if self.spare.len() < width + 3 * STRIP {
            self.spare.resize(width + 3 * STRIP, 0.0);
        }
        let padded = &mut self.chances[self.window.start - STRIP..self.window.end + STRIP];
        padded[..STRIP].fill(0.0);
        padded[STRIP + self.window.len()..].fill(0.0);
        // Strips are stored faster where they start with a cache line.
        let start = STRIP + self.spare.as_ptr().align_offset(64) % STRIP;
        let strips = self.spare[start..][..width.next_multiple_of(STRIP)].as_chunks_mut().0;
        dispatch!(self.instructions, _ => convolve(padded, &self.moves, strips));
        std::mem::swap(&mut self.chances, &mut self.spare);
        self.window = start..start + width;
        self.bottom += i128::from(self.lowest);
        self.trim_top(|_| 1.0);
        while !self.is_over() && self.chances[self.window.start] < NEGLIGIBLE {
            self.drop_bottom();
        }
    }

    /// Drops the highest totals, for as long as a total's chance times its `weight` is negligible.
    #[inline]
    pub(super) fn trim_top(&mut self, weight: impl Fn(i128) -> f64) {
        while !self.is_over() && self.chances[self.window.end - 1] * weight(self.top()) < NEGLIGIBLE
        {
            self.window.end -= 1;
        }
    }

    /// The highest total that is left.
    #[inline]
    pub(super) fn top(&self) -> i128 {
        self.bottom + (self.window.len() as i128 - 1) * i128::from(self.step)
    }

    /// The lowest total that is left.
    pub(super) fn bottom(&self) -> i128 {
        self.bottom
    }

    /// Every total is a multiple of this.
    pub(super) fn grain(&self) -> Net {
        self.lowest.gcd(&self.step)
    }

    #[inline]
    fn drop_bottom(&mut self) {
        self.window.start += 1;
        self.bottom += i128::from(self.step);
    }

    /// Takes out every total under `floor`, and tells `taken` of each and its chance.
    pub(super) fn take_below(&mut self, floor: i128, mut taken: impl FnMut(i128, f64)) {
        while !self.is_over() && self.bottom < floor {
            taken(self.bottom, self.chances[self.window.start]);
            self.drop_bottom();
        }
    }

    /// Takes out every total of `ceiling` or more, likewise.
    pub(super) fn take_from(&mut self, ceiling: i128, mut taken: impl FnMut(i128, f64)) {
        while !self.is_over() && self.top() >= ceiling {
            taken(self.top(), self.chances[self.window.end - 1]);
            self.window.end -= 1;
        }
    }
}

/// Takes the chances before a round with a strip of zeros on either side, and gives those after it.
#[inline(always)]
fn convolve(padded: &[f64], mut moves: &[(usize, f64)], strips: &mut [[f64; STRIP]]) {
    for (strip, after) in strips.iter_mut().enumerate() {
        // Where in `padded` a move of no steps would come from.
        let level = (strip + 1) * STRIP;
        // Moves that are too short or too long to reach this strip are passed over.
        while moves.first().is_some_and(|&(steps, _)| level + STRIP > padded.len() + steps) {
            moves = &moves[1..];
        }
        let mut sums = [0.0; STRIP];
        for &(steps, chance) in moves.iter().take_while(|&&(steps, _)| steps <= level) {
            for (sum, before) in sums.iter_mut().zip(&padded[level - steps..][..STRIP]) {
                *sum += before * chance;
            }
        }
        *after = sums;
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
        let mut walk = TotalDistribution::new(&vec![(-10, 0.5), (20, 0.25), (80, 0.25)]).unwrap();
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
            let mut walk =
                TotalDistribution { instructions, ..TotalDistribution::new(&nets).unwrap() };
            (0..200).for_each(|_| walk.play_round());
            walk.chances[walk.window].to_vec()
        };
        assert!(walked(Level::baseline()) == walked(Level::new()));
    }

    #[test]
    fn strips_give_the_same_bits_as_one_move_at_a_time() {
        for top in [3, 31, 32, 33, 500] {
            let nets = vec![(0, 0.4), (1, 0.3), (top - 1, 0.2), (top, 0.1)];
            let (mut walk, mut expected) = (TotalDistribution::new(&nets).unwrap(), vec![1.0]);
            for round in 1..=12 {
                let mut after = vec![0.0; expected.len() + top as usize];
                for &(net, chance) in &nets {
                    let moved = after[net as usize..].iter_mut().zip(&expected);
                    moved.for_each(|(after, before)| *after += before * chance);
                }
                walk.play_round();
                let mut found = vec![0.0; after.len()];
                walk.clone().take_below(i128::MAX, |total, chance| found[total as usize] = chance);
                assert_eq!(found, after);
                // What is taken out must leave nothing behind.
                walk.take_below(round as i128, |_, _| ());
                walk.take_from(round as i128 + 70, |_, _| ());
                after[..round].fill(0.0);
                after.truncate(round + 70);
                expected = after;
            }
        }
    }

    #[test]
    fn work_is_counted_and_budgeted() {
        let mut walk = TotalDistribution::new(&vec![(-1, 0.5), (0, 0.25), (2, 0.25)]).unwrap();
        walk.play_round();
        assert_eq!(walk.work, 3 + 4 + ROUND_OVERHEAD);
        let ten_more = walk.work + 10 * (12 + 7 + ROUND_OVERHEAD);
        assert!(walk.affords(10, ten_more) && !walk.affords(10, ten_more - 1));
        walk.take_below(0, |_, _| ());
        assert_eq!(walk.round_work(), 9 + 6 + ROUND_OVERHEAD);
    }

    #[test]
    fn a_budget_covers_the_rounds_that_are_left_and_none_that_were_played() {
        let plays = |budget| {
            let mut walk = TotalDistribution::new(&vec![(1, 1.0)]).unwrap();
            walk.play_within(budget, 4, 10, &Runner::new(None).unwrap()).map(|()| walk.top())
        };
        let needed = 10 * (2 + ROUND_OVERHEAD);
        assert_eq!([needed - 1, needed].map(plays), [None, Some(4)]);
    }

    #[test]
    fn too_fine_a_lattice_is_declined() {
        let with_top = |top| TotalDistribution::new(&vec![(0, 0.5), (1, 0.25), (top, 0.25)]);
        assert!(with_top(MAX_STATES as Net).is_none());
        let mut widest = with_top(MAX_STATES as Net - 1).unwrap();
        assert!(widest.affords(1, u64::MAX));
        widest.play_round();
        assert!(!widest.affords(1, u64::MAX));
    }

    #[test]
    fn the_window_follows_the_spread_and_not_the_range() {
        let mut walk = TotalDistribution::new(&vec![(-1, 0.5), (1, 0.5)]).unwrap();
        (0..10_000).for_each(|_| walk.play_round());
        let (mut states, mut sum) = (0, 0.0);
        walk.take_below(i128::MAX, |_, chance| (states, sum) = (states + 1, sum + chance));
        assert!(states < 1000 && (sum - 1.0f64).abs() < 1e-12);
    }
}
