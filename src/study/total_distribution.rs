//! The exact distribution of a running total of rounds, found by repeated convolution.
//!
//! Every net result is the lowest one plus a whole number of equal steps, so the total lies on a
//! lattice. The distribution is stored as a *window*: the chances of consecutive lattice points,
//! without the negligible ones at either end. Sums are taken in a fixed order, so every processor
//! gets the same bits.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use num_integer::Integer;

use crate::engine::Runner;
use crate::game::{Net, NetChances, UNIT};

/// Chances below this are dropped from the window's ends. Within the limits on work, all that is
/// dropped adds up to less than 10^-9.
const NEGLIGIBLE: f64 = 1e-19;

/// The widest window: 16 MB of chances.
const MAX_STATES: usize = 2_000_000;

/// The fixed cost of a round, as an equivalent number of multiplications.
const ROUND_OVERHEAD: u64 = 100;

/// How many chances the convolution sums at once, in vector registers.
const STRIP: usize = 32;

/// The chance of each total after the rounds played so far.
#[derive(Debug, Clone)]
pub(super) struct TotalDistribution {
    /// The lowest net result of one round.
    lowest: Net,
    /// The distance between neighbouring lattice points.
    step: Net,
    /// Each result of one round, as its number of steps above `lowest`, with its chance.
    moves: Vec<(usize, f64)>,
    /// Only the entries in `window` count. There is room for at least a `STRIP` on either side.
    chances: Vec<f64>,
    window: Range<usize>,
    /// The total at the start of the window.
    bottom: i128,
    /// The buffer that the next round is written to.
    spare: Vec<f64>,
    instructions: Level,
    /// The multiplications done so far.
    pub work: u64,
}

impl TotalDistribution {
    /// Starts from a total of zero, with `nets` as the results of each round. Returns `None` if the
    /// lattice is too fine.
    pub(super) fn new(nets: &NetChances) -> Option<Self> {
        let mut totals = Self::on_lattice_of(nets);
        totals.change_round(nets).map(|()| totals)
    }

    /// Starts from a total of zero, on the lattice of `nets`, but sets no round. Each round given
    /// to [`Self::change_round`] must be a sum of whole multiples of `nets`.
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

    /// Makes `nets` the results of each round from here on. Returns `None` if they span too many
    /// lattice points.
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

    /// Whether every total has been taken out or dropped.
    pub(super) fn is_empty(&self) -> bool {
        self.window.is_empty()
    }

    /// Whether `rounds` more rounds, at the window's present width, keep the work within `budget`.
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

    /// Plays `rounds` rounds. `left` counts those and all later rounds that `budget` must cover.
    /// Returns `None` as soon as the budget falls short, or the run is stopped.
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

    /// Convolves the distribution with one more round.
    pub(super) fn play_round(&mut self) {
        self.work += self.round_work();
        let width = self.width_after_round();
        if self.spare.len() < width + 3 * STRIP {
            self.spare.resize(width + 3 * STRIP, 0.0);
        }
        let padded = &mut self.chances[self.window.start - STRIP..self.window.end + STRIP];
        padded[..STRIP].fill(0.0);
        padded[STRIP + self.window.len()..].fill(0.0);
        // Strips are stored faster if they are aligned to a cache line.
        let start = STRIP + self.spare.as_ptr().align_offset(64) % STRIP;
        let strips = self.spare[start..][..width.next_multiple_of(STRIP)].as_chunks_mut().0;
        dispatch!(self.instructions, _ => convolve(padded, &self.moves, strips));
        std::mem::swap(&mut self.chances, &mut self.spare);
        self.window = start..start + width;
        self.bottom += i128::from(self.lowest);
        self.trim_top(|_| 1.0);
        while !self.is_empty() && self.chances[self.window.start] < NEGLIGIBLE {
            self.drop_bottom();
        }
    }

    /// Drops the highest totals, for as long as a total's chance times its `weight` is negligible.
    #[inline]
    pub(super) fn trim_top(&mut self, weight: impl Fn(i128) -> f64) {
        while !self.is_empty()
            && self.chances[self.window.end - 1] * weight(self.top()) < NEGLIGIBLE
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

    #[inline]
    fn drop_bottom(&mut self) {
        self.window.start += 1;
        self.bottom += i128::from(self.step);
    }

    /// The chance that the total times `unit` is at most `most`.
    ///
    /// This is the chance of a take as low as `most`. Dividing the antes by their common factor
    /// gives a coarser lattice, and `unit` is that factor.
    pub(super) fn chance_at_most(&self, most: i128, unit: u64) -> f64 {
        let highest = most.div_euclid(unit.into());
        let totals = (0..).map(|steps: i128| self.bottom + steps * i128::from(self.step));
        let chances = self.chances[self.window.clone()].iter().zip(totals);
        let counted = chances.take_while(|&(_, total)| total <= highest);
        counted.fold(0.0, |sum, (chance, _)| sum + chance).min(1.0)
    }

    /// Takes out every total under `floor`, and calls `taken` with each one and its chance.
    pub(super) fn take_below(&mut self, floor: i128, mut taken: impl FnMut(i128, f64)) {
        while !self.is_empty() && self.bottom < floor {
            taken(self.bottom, self.chances[self.window.start]);
            self.drop_bottom();
        }
    }

    /// Takes out every total of `ceiling` or more, and calls `taken` with each one and its chance.
    pub(super) fn take_from(&mut self, ceiling: i128, mut taken: impl FnMut(i128, f64)) {
        while !self.is_empty() && self.top() >= ceiling {
            taken(self.top(), self.chances[self.window.end - 1]);
            self.window.end -= 1;
        }
    }
}

/// Writes the chances after one round of `moves` to `strips`. `padded` holds the chances before the
/// round, with a strip of zeros on either side.
#[inline(always)]
fn convolve(padded: &[f64], mut moves: &[(usize, f64)], strips: &mut [[f64; STRIP]]) {
    for (strip, after) in strips.iter_mut().enumerate() {
        // The index in `padded` from which a move of no steps would reach this strip.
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

/// The lowest total, in millionths of an ante, that is worth at least `coins` at this `ante`.
pub(super) fn total_worth(coins: i128, ante: u64) -> i128 {
    Integer::div_ceil(&(coins * i128::from(UNIT)), &i128::from(ante))
}

/// The sum of many rounds, to be convolved in one step. The sum of `n` rounds spreads only as the
/// square root of `n`, so it has far fewer results than the `n` rounds have between them.
///
/// Such a step cannot see whether a total dipped below a floor on the way. But convolution is
/// linear, so the totals that are far above the floor can be split off and take the long step,
/// while the rest go round by round. The two parts are then added together again.
pub(super) struct MultiRoundStep {
    lowest: Net,
    moves: Vec<(usize, f64)>,
}

impl TotalDistribution {
    /// Turns this distribution, which has played `rounds` rounds with nothing taken out, into one
    /// step. Returns `None` if the step would save less than half the work of those rounds.
    pub(super) fn as_multi_round_step(&self, rounds: u64) -> Option<MultiRoundStep> {
        let moves = || self.chances[self.window.clone()].iter().copied().enumerate().collect();
        let lowest = Net::try_from(self.bottom).ok()?;
        (2 * self.window.len() <= rounds as usize * self.moves.len())
            .then(|| MultiRoundStep { lowest, moves: moves() })
    }

    /// Moves every total of `least` or more into a new distribution, whose one round is
    /// `long_step`. Returns `None`, and moves nothing, if those totals are too few to repay the
    /// work.
    pub(super) fn split_off(&mut self, least: i128, long_step: &MultiRoundStep) -> Option<Self> {
        let below = Integer::div_ceil(&(least.max(self.bottom) - self.bottom), &self.step.into());
        let kept = usize::try_from(below).ok()?;
        if self.window.len().checked_sub(kept)? < long_step.moves.len() / 2 {
            return None;
        }
        let (start, end) = (self.window.start + kept, self.window.end);
        self.window.end = start;
        Some(Self {
            lowest: long_step.lowest,
            moves: long_step.moves.clone(),
            chances: self.chances[start - STRIP..end + STRIP].to_vec(),
            window: STRIP..STRIP + end - start,
            bottom: self.bottom + below * i128::from(self.step),
            spare: Vec::new(),
            work: 0,
            ..*self
        })
    }

    /// Adds back the `other` part that was split off, once both have played the same rounds.
    pub(super) fn rejoin(&mut self, other: &Self) {
        let parts = || [&*self, other].into_iter().filter(|part| !part.is_empty());
        let bottom = parts().map(Self::bottom).min().unwrap_or(self.bottom);
        let start_of =
            |part: &Self| STRIP + ((part.bottom - bottom) / i128::from(self.step)) as usize;
        let end = parts().map(|part| start_of(part) + part.window.len()).fold(STRIP, usize::max);
        let mut chances = vec![0.0; end + STRIP];
        for part in parts() {
            let added =
                chances[start_of(part)..].iter_mut().zip(&part.chances[part.window.clone()]);
            for (sum, chance) in added {
                *sum += chance;
            }
        }
        (self.chances, self.window, self.bottom) = (chances, STRIP..end, bottom);
        self.work += other.work;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_are_taken_from_both_ends_with_their_chances() {
        let mut totals = TotalDistribution::new(&vec![(-10, 0.5), (20, 0.25), (80, 0.25)]).unwrap();
        (0..2).for_each(|_| totals.play_round());
        let mut taken = Vec::new();
        totals.take_below(40, |total, chance| taken.push((total, chance)));
        assert_eq!(taken, [(-20, 0.25), (10, 0.25)]);
        taken.clear();
        totals.take_from(100, |total, chance| taken.push((total, chance)));
        assert_eq!(taken, [(160, 0.0625), (130, 0.0), (100, 0.125)]);
        assert!(!totals.is_empty());
    }

    #[test]
    fn the_chance_of_at_most_an_amount_counts_that_amount_and_rounds_down() {
        let mut totals = TotalDistribution::new(&vec![(-1, 0.5), (1, 0.5)]).unwrap();
        (0..2).for_each(|_| totals.play_round());
        let chances = [i128::MIN, -7, -6, -1, 0, 5, 6].map(|most| totals.chance_at_most(most, 3));
        assert_eq!(chances, [0.0, 0.0, 0.25, 0.25, 0.75, 0.75, 1.0]);
    }

    #[test]
    fn all_instructions_give_the_same_bits() {
        let stepped = |instructions| {
            let nets = vec![(-20, 0.37), (-10, 0.21), (19, 0.4199), (500, 0.0001)];
            let mut totals =
                TotalDistribution { instructions, ..TotalDistribution::new(&nets).unwrap() };
            (0..200).for_each(|_| totals.play_round());
            totals.chances[totals.window].to_vec()
        };
        for level in crate::engine::every_level() {
            assert!(stepped(level) == stepped(Level::new()));
        }
    }

    #[test]
    fn strips_give_the_same_bits_as_one_move_at_a_time() {
        for top in [3, 31, 32, 33, 500] {
            let nets = vec![(0, 0.4), (1, 0.3), (top - 1, 0.2), (top, 0.1)];
            let (mut totals, mut expected) = (TotalDistribution::new(&nets).unwrap(), vec![1.0]);
            for round in 1..=12 {
                let mut after = vec![0.0; expected.len() + top as usize];
                for &(net, chance) in &nets {
                    let moved = after[net as usize..].iter_mut().zip(&expected);
                    moved.for_each(|(after, before)| *after += before * chance);
                }
                totals.play_round();
                let mut found = vec![0.0; after.len()];
                totals
                    .clone()
                    .take_below(i128::MAX, |total, chance| found[total as usize] = chance);
                assert_eq!(found, after);
                // What is taken out must leave nothing behind.
                totals.take_below(round as i128, |_, _| ());
                totals.take_from(round as i128 + 70, |_, _| ());
                after[..round].fill(0.0);
                after.truncate(round + 70);
                expected = after;
            }
        }
    }

    #[test]
    fn work_is_counted_and_budgeted() {
        let mut totals = TotalDistribution::new(&vec![(-1, 0.5), (0, 0.25), (2, 0.25)]).unwrap();
        totals.play_round();
        assert_eq!(totals.work, 3 + 4 + ROUND_OVERHEAD);
        let ten_more = totals.work + 10 * (12 + 7 + ROUND_OVERHEAD);
        assert!(totals.affords(10, ten_more) && !totals.affords(10, ten_more - 1));
        totals.take_below(0, |_, _| ());
        assert_eq!(totals.round_work(), 9 + 6 + ROUND_OVERHEAD);
    }

    #[test]
    fn a_budget_covers_the_rounds_that_are_left_and_none_that_were_played() {
        let plays = |budget| {
            let mut totals = TotalDistribution::new(&vec![(1, 1.0)]).unwrap();
            totals.play_within(budget, 4, 10, &Runner::new(None).unwrap()).map(|()| totals.top())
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
        let mut totals = TotalDistribution::new(&vec![(-1, 0.5), (1, 0.5)]).unwrap();
        (0..10_000).for_each(|_| totals.play_round());
        let (mut states, mut sum) = (0, 0.0);
        totals.take_below(i128::MAX, |_, chance| (states, sum) = (states + 1, sum + chance));
        assert!(states < 1000 && (sum - 1.0f64).abs() < 1e-12);
    }
}
