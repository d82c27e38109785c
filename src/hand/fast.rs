//! The tuned kernel. Every round gets fresh dice; a block of rounds goes through each step
//! together, so that all but the roll-offs and the counting run in vector registers.

use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::board::{Board, Hand};
use super::counter::Counter;
use super::outcome::{Comparison, Outcome};
use super::payout::Payouts;
use super::rules::{MAX_SEATS, Rules, ShowdownRules, Ties};
use super::tally::{Settlements, Tally};
use super::{Chart, multiset};
use crate::engine::{BLOCK, Batch, Block, ByteLanes, Dice, Marks, Sides, Singles, write_wide};
use crate::game::Net;

/// One seat's round is recorded as a *cell*: its outcome's index times the number of starting
/// hands, plus its starting hand. Common outcomes thus lie together in the cache.
pub(super) type Cell = u16;

/// The board's dice and the dealer's.
const SHARED_DICE: usize = 5 + 2;

pub(super) struct Kernel<'a> {
    rules: ShowdownRules,
    sides: Sides,
    rolls_off: bool,
    /// How many starting hands there are.
    hands: u16,
    payouts: &'a Payouts,
    charts: &'a [Chart],
    /// For each seat, each cell's net result. Seats with one chart share theirs, to spare the cache.
    nets: Vec<Arc<[Net]>>,
}

/// A block of rounds in play.
#[repr(align(64))]
pub(super) struct Felt {
    /// The board's, the dealer's, and then each seat's.
    dice: [Block<u8>; SHARED_DICE + 2 * MAX_SEATS],
    cells: [Block<Cell>; MAX_SEATS],
}

impl Felt {
    pub(super) const BARE: Self = Self { dice: [[0; BLOCK]; _], cells: [[0; BLOCK]; _] };
}

impl<'a> Kernel<'a> {
    pub(super) fn new(rules: &Rules, payouts: &'a Payouts, charts: &'a [Chart]) -> Self {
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
        let hands = multiset::all::<2>(rules.showdown.sides).count() as u16;
        let rolls_off = rules.ties == Ties::RollOff;
        Self {
            rules: rules.showdown,
            sides: Sides::new(rules.showdown.sides),
            rolls_off,
            hands,
            payouts,
            charts,
            nets,
        }
    }

    pub(super) fn new_counter(&self) -> Counter {
        Counter::new(&self.nets)
    }

    pub(super) fn play_batch(&self, counter: &mut Counter, batch: &mut Batch) {
        let (mut dice, mut felt) = (batch.dice(), Felt::BARE);
        while let Some(rounds) = batch.take(BLOCK) {
            self.roll(&mut dice, &mut felt, self.charts.len());
            counter.add(&felt.cells, rounds);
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

    pub(super) fn tally(&self, counter: Counter) -> Tally {
        let (cells, table) = counter.finish();
        let hands = usize::from(self.hands);
        let mut tally = Tally::new(self.charts.len(), hands);
        for ((seat, cells), chart) in tally.seats.iter_mut().zip(&cells).zip(self.charts) {
            for (cell, &count) in cells.iter().enumerate() {
                seat.showdowns[cell % hands].0[cell / hands] = count;
            }
            seat.settlements = Settlements::new(&seat.showdowns, chart, self.payouts);
        }
        tally.table = table.unwrap_or_else(|| tally.seats[0].settlements.moments());
        tally
    }

    /// Rolls a block, and leaves each seat's cells on the felt.
    pub(super) fn roll(&self, dice: &mut Dice, felt: &mut Felt, seats: usize) {
        dice.roll(&self.sides, &mut felt.dice[..SHARED_DICE + 2 * seats]);
        let mut ties = Marks::new();
        dispatch!(dice.instructions, simd => self.show_down(simd, felt, seats, &mut ties));
        if self.rolls_off {
            let (mut die, cells) = (dice.singles(&self.sides), felt.cells.as_flattened_mut());
            for tie in ties.take() {
                // Outrolling is the next outcome after being outrolled.
                cells[tie] += u16::from(outrolls(&mut die)) * self.hands;
            }
        }
    }

    /// Works out each seat's cells from the dice, with every tie marked and as yet outrolled. All
    /// that it calls is inlined, so as to be compiled once for each instruction set.
    #[inline(always)]
    fn show_down<S: Simd>(
        &self,
        simd: S,
        felt: &mut Felt,
        seats: usize,
        ties: &mut Marks<MAX_SEATS>,
    ) {
        for start in S::u8s::starts() {
            let die = |die: usize| S::u8s::read(simd, &felt.dice[die], start);
            let board = Board::<S>::new([die(0), die(1), die(2), die(3), die(4)], self.rules);
            let dealer = board.rank(Hand::new(die(5), die(6)));
            let qualifies = dealer.category.simd_ge(self.rules.dealer_qualifies as u8);
            for (seat, cells) in felt.cells[..seats].iter_mut().enumerate() {
                let first = SHARED_DICE + 2 * seat;
                let hand = Hand::new(die(first), die(first + 1));
                let own = board.rank(hand);
                let (ahead, tied) = own.against(dealer);
                ties.add(seat * BLOCK + start, tied);
                let outcomes = (own.category << Outcome::PER_CATEGORY.ilog2())
                    .plus_if(Outcome::PER_QUALIFICATION as u8, qualifies)
                    .plus_if(Comparison::Ahead as u8, ahead)
                    .plus_if(Comparison::TiedAndOutrolled as u8, tied);
                write_wide::<S>([outcomes, hand.index()], self.hands, cells, start);
            }
        }
    }
}

#[inline]
fn outrolls(die: &mut Singles) -> bool {
    loop {
        let (player, dealer) = (die.roll(), die.roll());
        if player != dealer {
            return player > dealer;
        }
    }
}
