//! The tuned kernel. Every round gets fresh dice; a block of rounds goes through each step
//! together, so that all but the table look-ups and the counting run in vector registers.

use std::array::from_fn;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask16x16, u16x16};

use super::Chart;
use super::multiset::{board_index, hand_index};
use super::outcome::{Comparison, Outcome};
use super::payout::Payouts;
use super::rules::{MAX_SEATS, Rules, Ties};
use super::strength::{CATEGORY_SHIFT, Strength, StrengthTable};
use super::tally::{Settlements, Tally};
use crate::engine::{BLOCK, Batch, Block, Dice, Die, Sides, equal_lanes};
use crate::game::Net;
use crate::stats::Moments;

/// One seat's round is recorded as a *cell*: its outcome's index times the number of starting
/// hands, plus its starting hand. Common outcomes thus lie together in the cache.
type Cell = u16;

const LANES: usize = 16;

pub(super) struct Kernel<'a> {
    strengths: &'a StrengthTable,
    payouts: &'a Payouts,
    charts: &'a [Chart],
    sides: Sides,
    roll_off: Option<Die>,
    /// For each seat, each cell's net result. Seats with one chart share theirs, to spare the cache.
    nets: Vec<Arc<[Net]>>,
}

/// What one thread has counted.
pub(super) struct Counts {
    /// For each seat, how often each cell came up.
    cells: Vec<Vec<u64>>,
    table: Moments,
}

/// A block of rounds in play. The hand last rolled is the dealer's, and then each seat's in turn.
#[repr(align(64))]
pub(super) struct Felt {
    words: [Block; 3],
    /// Where each board's row starts in the strength table.
    rows: Block<u32>,
    /// The hand last rolled, and its place in the strength table.
    hands: Block,
    places: Block<u32>,
    dealer: Block<Strength>,
    own: Block<Strength>,
    cells: [Block<Cell>; MAX_SEATS],
}

impl Felt {
    pub(super) const BARE: Self = Self {
        words: [[0; BLOCK]; 3],
        rows: [0; BLOCK],
        hands: [0; BLOCK],
        places: [0; BLOCK],
        dealer: [0; BLOCK],
        own: [0; BLOCK],
        cells: [[0; BLOCK]; MAX_SEATS],
    };
}

impl<'a> Kernel<'a> {
    pub(super) fn new(
        rules: &Rules,
        strengths: &'a StrengthTable,
        payouts: &'a Payouts,
        charts: &'a [Chart],
    ) -> Self {
        let mut nets: Vec<Arc<[Net]>> = Vec::new();
        for chart in charts {
            let by_hand = |outcome| chart.actions().map(move |action| payouts.net(action, outcome));
            let shared = charts
                .iter()
                .zip(&nets)
                .find(|(earlier, _)| *earlier == chart)
                .map(|(_, nets)| Arc::clone(nets));
            nets.push(shared.unwrap_or_else(|| Outcome::all().flat_map(by_hand).collect()));
        }
        Self {
            strengths,
            payouts,
            charts,
            sides: Sides::new(rules.showdown.sides.into()),
            roll_off: (rules.ties == Ties::RollOff).then(|| Die::new(rules.showdown.sides)),
            nets,
        }
    }

    pub(super) fn new_counts(&self) -> Counts {
        let cells = vec![0; Outcome::COUNT * self.strengths.hands()];
        Counts { cells: vec![cells; self.charts.len()], table: Moments::default() }
    }

    pub(super) fn play_batch(&self, counts: &mut Counts, batch: &mut Batch) {
        let (mut dice, mut felt) = (batch.dice(), Felt::BARE);
        let counters: [_; MAX_SEATS] = [
            Self::count::<1>,
            Self::count::<2>,
            Self::count::<3>,
            Self::count::<4>,
            Self::count::<5>,
            Self::count::<6>,
            Self::count::<7>,
        ];
        let count = counters[self.charts.len() - 1];
        while let Some(rounds) = batch.take(BLOCK) {
            self.roll(&mut dice, &mut felt, self.charts.len());
            count(self, &felt, rounds, counts);
        }
    }

    /// Plays a block, and gives each round's net result summed over the seats.
    pub(super) fn play_nets(&self, dice: &mut Dice, felt: &mut Felt, totals: &mut Block<Net>) {
        self.roll(dice, felt, self.charts.len());
        totals.fill(0);
        for (nets, cells) in self.nets.iter().zip(&felt.cells) {
            totals
                .iter_mut()
                .zip(cells)
                .for_each(|(total, &cell)| *total += nets[usize::from(cell)]);
        }
    }

    /// What a seat's dice on the felt net under one of the charts.
    #[inline]
    pub(super) fn net(&self, felt: &Felt, round: usize, seat: usize, chart: usize) -> Net {
        self.nets[chart][usize::from(felt.cells[seat][round])]
    }

    pub(super) fn tally(&self, counts: Counts) -> Tally {
        let hands = self.strengths.hands();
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

    /// Rolls a block, and leaves each seat's cells on the felt. All that it calls is inlined, so
    /// as to be compiled once for each instruction set.
    pub(super) fn roll(&self, dice: &mut Dice, felt: &mut Felt, seats: usize) {
        dispatch!(dice.instructions, simd => {
            self.roll_board_and_dealer(simd, dice, felt);
            for seat in 0..seats {
                self.roll_seat(simd, dice, felt, seat);
            }
        });
    }

    /// With the number of seats a constant, each round's total stays in a register.
    fn count<const SEATS: usize>(&self, felt: &Felt, rounds: usize, counts: &mut Counts) {
        let cells = self.nets[0].len();
        let nets: [&[Net]; SEATS] = from_fn(|seat| &self.nets[seat][..cells]);
        let mut seen = counts.cells.iter_mut().map(|seen| &mut seen[..cells]);
        let seen: [&mut [u64]; SEATS] = from_fn(|_| seen.next().expect("each seat has its counts"));
        let (mut sum, mut squares) = (0, 0);
        for round in 0..rounds.min(BLOCK) {
            let mut total = 0;
            for seat in 0..SEATS {
                let cell = usize::from(felt.cells[seat][round]);
                seen[seat][cell] += 1;
                total += nets[seat][cell];
            }
            // A lone seat's counts already tell the table's result.
            if SEATS > 1 {
                sum += total;
                squares += i128::from(total) * i128::from(total);
            }
        }
        counts.table.merge(&Moments {
            count: rounds as u64,
            sum: sum.into(),
            squares: squares.into(),
        });
    }

    #[inline(always)]
    fn roll_board_and_dealer<S: Simd>(&self, simd: S, dice: &mut Dice, felt: &mut Felt) {
        let (sides, [first, second, last]) = (&self.sides, &mut felt.words);
        dice.draw(simd, sides.of_two(), first);
        dice.draw(simd, sides.of_two(), second);
        dice.draw(simd, sides.of_one(), last);
        for round in 0..BLOCK {
            let ((a, b), (c, d)) = (sides.two_dice(first, round), sides.two_dice(second, round));
            last[round] = board_index([a, b, c, d, sides.one_die(last, round)]);
        }
        let hands = self.strengths.hands() as u16;
        for (row, &board) in felt.rows.iter_mut().zip(&*last) {
            *row = u32::from(board) * u32::from(hands);
        }
        self.roll_hands(simd, dice, felt);
        look_up(&self.strengths.cells, &felt.places, &mut felt.dealer);
    }

    #[inline(always)]
    fn roll_seat<S: Simd>(&self, simd: S, dice: &mut Dice, felt: &mut Felt, seat: usize) {
        let table = self.strengths;
        self.roll_hands(simd, dice, felt);
        look_up(&table.cells, &felt.places, &mut felt.own);
        for at in (0..BLOCK).step_by(LANES) {
            let load = |block: &Block| u16x16::from_slice(simd, &block[at..at + LANES]);
            let outcomes = self.outcomes(simd, load(&felt.own), load(&felt.dealer));
            (outcomes * table.hands() as u16 + load(&felt.hands))
                .store_slice(&mut felt.cells[seat][at..at + LANES]);
        }
        if let Some(die) = self.roll_off {
            for round in equal_lanes(simd, &felt.own, &felt.dealer) {
                // Outrolling is the next outcome after being outrolled.
                felt.cells[seat][round] += u16::from(outrolls(die, dice)) * table.hands() as u16;
            }
        }
    }

    /// The index of each showdown's outcome, with every tie as yet outrolled.
    #[inline(always)]
    fn outcomes<S: Simd>(&self, simd: S, own: u16x16<S>, dealer: u16x16<S>) -> u16x16<S> {
        let none = u16x16::splat(simd, 0);
        let add_if = |holds: mask16x16<S>, step: u16| holds.select(u16x16::splat(simd, step), none);
        (own >> CATEGORY_SHIFT) * Outcome::PER_CATEGORY
            + add_if(dealer.simd_ge(self.strengths.qualifying), Outcome::PER_QUALIFICATION)
            + add_if(own.simd_gt(dealer), Comparison::Ahead as u16)
            + add_if(own.simd_eq(dealer), Comparison::TiedAndOutrolled as u16)
    }

    #[inline(always)]
    fn roll_hands<S: Simd>(&self, simd: S, dice: &mut Dice, felt: &mut Felt) {
        dice.draw(simd, self.sides.of_two(), &mut felt.hands);
        for round in 0..BLOCK {
            let (one, other) = self.sides.two_dice(&felt.hands, round);
            felt.hands[round] = hand_index(one, other);
        }
        for round in 0..BLOCK {
            felt.places[round] = felt.rows[round] + u32::from(felt.hands[round]);
        }
    }
}

#[inline(always)]
fn look_up(table: &[Strength], places: &Block<u32>, strengths: &mut Block<Strength>) {
    for round in 0..BLOCK {
        strengths[round] = table[places[round] as usize];
    }
}

#[inline(always)]
fn outrolls(die: Die, dice: &mut Dice) -> bool {
    loop {
        let (player, dealer) = (die.roll(&mut dice.spare), die.roll(&mut dice.spare));
        if player != dealer {
            return player > dealer;
        }
    }
}
