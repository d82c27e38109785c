//! The tuned kernel. Every round gets fresh dice; a block of rounds goes through each step
//! together, so that all but the table look-ups and the counting run in vector registers.

use fearless_simd::{Simd, dispatch};

use super::Chart;
use super::multiset::{board_index, hand_index};
use super::outcome::{Comparison, Outcome};
use super::payout::{FOLD, Payouts};
use super::rules::{Rules, Ties};
use super::strength::{Strength, StrengthTable};
use super::tally::{Settlements, Tally};
use crate::engine::{BLOCK, Batch, Block, Dice, Die, equal_lanes, first_die, two_dice};
use crate::game::Net;
use crate::stats::Moments;

/// One seat's round is recorded as a *cell*: its outcome's index times the number of starting
/// hands, plus its starting hand. Common outcomes thus lie together in the cache.
type Cell = u16;

pub(super) struct Kernel<'a> {
    strengths: &'a StrengthTable,
    payouts: &'a Payouts,
    charts: &'a [Chart],
    sides: u16,
    roll_off: Option<Die>,
    /// For each seat, each cell's net result.
    nets: Vec<Vec<Net>>,
}

/// What one thread has counted.
pub(super) struct Counts {
    /// For each seat, how often each cell came up.
    cells: Vec<Vec<u64>>,
    table: Moments,
}

/// What all seats of a block share.
struct Shared {
    /// Where each board's row starts in the strength table.
    rows: Block<u32>,
    dealer: Block<Strength>,
}

impl<'a> Kernel<'a> {
    pub(super) fn new(
        rules: &Rules,
        strengths: &'a StrengthTable,
        payouts: &'a Payouts,
        charts: &'a [Chart],
    ) -> Self {
        let nets = |chart: &Chart| {
            let by_hand = |&net| chart.0.iter().map(move |&plays| if plays { net } else { FOLD });
            payouts.0.iter().flat_map(by_hand).collect()
        };
        Self {
            strengths,
            payouts,
            charts,
            sides: rules.showdown.sides.into(),
            roll_off: (rules.ties == Ties::RollOff).then(|| Die::new(rules.showdown.sides)),
            nets: charts.iter().map(nets).collect(),
        }
    }

    pub(super) fn new_counts(&self) -> Counts {
        let cells = vec![0; Outcome::COUNT * self.strengths.hands];
        Counts { cells: vec![cells; self.charts.len()], table: Moments::default() }
    }

    pub(super) fn play_batch(&self, counts: &mut Counts, batch: &mut Batch) {
        let mut dice = batch.dice();
        while let Some(rounds) = batch.take(BLOCK) {
            dispatch!(dice.instructions, simd => self.count_block(simd, &mut dice, rounds, counts));
        }
    }

    /// Plays a block, and gives each round's net result summed over the seats.
    pub(super) fn play_nets(&self, dice: &mut Dice, totals: &mut Block<Net>) {
        dispatch!(dice.instructions, simd => self.sum_block(simd, dice, totals));
    }

    pub(super) fn tally(&self, counts: Counts) -> Tally {
        let hands = self.strengths.hands;
        let mut tally = Tally::new(self.charts.len(), hands);
        for ((seat, cells), chart) in tally.seats.iter_mut().zip(&counts.cells).zip(self.charts) {
            for (cell, &count) in cells.iter().enumerate() {
                seat.showdowns[cell % hands].0[cell / hands] = count;
            }
            seat.settlements = Settlements::new(&seat.showdowns, chart, self.payouts);
        }
        tally.table = match &tally.seats[..] {
            [alone] => alone.settlements.moments(),
            _ => counts.table,
        };
        tally
    }

    #[inline(always)]
    fn count_block<S: Simd>(&self, simd: S, dice: &mut Dice, rounds: usize, counts: &mut Counts) {
        let shared = self.roll_shared(simd, dice);
        if let [alone] = &mut counts.cells[..] {
            for &cell in &self.roll_seat(simd, dice, &shared)[..rounds] {
                alone[usize::from(cell)] += 1;
            }
            return;
        }
        let mut totals = [0; BLOCK];
        for (seen, nets) in counts.cells.iter_mut().zip(&self.nets) {
            let cells = self.roll_seat(simd, dice, &shared);
            let nets = &nets[..seen.len()];
            for (total, &cell) in totals[..rounds].iter_mut().zip(&cells) {
                *total += nets[usize::from(cell)];
                seen[usize::from(cell)] += 1;
            }
        }
        let sum: Net = totals.iter().sum();
        let squares: i128 = totals.iter().map(|&total| i128::from(total).pow(2)).sum();
        counts.table.merge(&Moments {
            count: rounds as u64,
            sum: sum.into(),
            squares: squares.into(),
        });
    }

    #[inline(always)]
    fn sum_block<S: Simd>(&self, simd: S, dice: &mut Dice, totals: &mut Block<Net>) {
        let shared = self.roll_shared(simd, dice);
        totals.fill(0);
        for nets in &self.nets {
            for (total, &cell) in totals.iter_mut().zip(&self.roll_seat(simd, dice, &shared)) {
                *total += nets[usize::from(cell)];
            }
        }
    }

    #[inline(always)]
    fn roll_shared<S: Simd>(&self, simd: S, dice: &mut Dice) -> Shared {
        let sides = self.sides;
        let [mut first_two, mut next_two, mut last] = [[0; BLOCK]; 3];
        dice.draw(simd, sides * sides, &mut first_two);
        dice.draw(simd, sides * sides, &mut next_two);
        dice.draw(simd, sides, &mut last);
        let mut rows = [0; BLOCK];
        for round in 0..BLOCK {
            let ((a, b), (c, d)) =
                (two_dice(first_two[round], sides), two_dice(next_two[round], sides));
            let board = board_index([a, b, c, d, first_die(last[round], sides)]);
            rows[round] = u32::from(board) * self.strengths.hands as u32;
        }
        let hands = self.roll_hands(simd, dice);
        Shared { dealer: self.look_up(&rows, &hands), rows }
    }

    #[inline(always)]
    fn roll_seat<S: Simd>(&self, simd: S, dice: &mut Dice, shared: &Shared) -> Block<Cell> {
        let table = self.strengths;
        let hands = self.roll_hands(simd, dice);
        let own = self.look_up(&shared.rows, &hands);
        let mut cells = [0; BLOCK];
        for round in 0..BLOCK {
            let (own, dealer) = (own[round], shared.dealer[round]);
            let comparison = u16::from(own > dealer) * Comparison::Ahead as u16
                + u16::from(own == dealer) * Comparison::TiedAndOutrolled as u16;
            let outcome = Outcome::index_of(
                table.category_number(own),
                dealer >= table.qualifying,
                comparison,
            );
            cells[round] = outcome * table.hands as u16 + hands[round];
        }
        if let Some(die) = self.roll_off {
            self.roll_off_ties(simd, dice, die, [&own, &shared.dealer], &mut cells);
        }
        cells
    }

    #[inline(always)]
    fn roll_hands<S: Simd>(&self, simd: S, dice: &mut Dice) -> Block {
        let mut hands = [0; BLOCK];
        dice.draw(simd, self.sides * self.sides, &mut hands);
        for word in &mut hands {
            let (one, other) = two_dice(*word, self.sides);
            *word = hand_index(one, other);
        }
        hands
    }

    #[inline(always)]
    fn look_up(&self, rows: &Block<u32>, hands: &Block) -> Block<Strength> {
        let cells = &self.strengths.cells[..];
        let mut strengths = [0; BLOCK];
        for round in 0..BLOCK {
            strengths[round] = cells[(rows[round] + u32::from(hands[round])) as usize];
        }
        strengths
    }

    /// Moves each tie that the player outrolls on to the next outcome.
    #[inline(always)]
    fn roll_off_ties<S: Simd>(
        &self,
        simd: S,
        dice: &mut Dice,
        die: Die,
        [own, dealer]: [&Block; 2],
        cells: &mut Block<Cell>,
    ) {
        for round in equal_lanes(simd, own, dealer) {
            let outrolling = loop {
                let (player, dealer) = (die.roll(&mut dice.spare), die.roll(&mut dice.spare));
                if player != dealer {
                    break player > dealer;
                }
            };
            cells[round] += u16::from(outrolling) * self.strengths.hands as u16;
        }
    }
}
