//! The fast route: a simulator that plays a block of rounds at a time.
//!
//! Every round gets fresh dice. All the rounds of a block go through each step together, so
//! everything but the roll-offs and the counting runs in vector registers. [`board`] ranks the
//! hands, and [`counter`] counts the results.

pub(super) mod board;
mod counter;

use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use self::board::{Board, OwnDice};
use self::counter::{Counter, OutcomeCode};
use super::multiset;
use super::outcome::{Chart, Comparison, Outcome};
use super::payout::Payouts;
use super::rules::{MAX_SEATS, Rules, ShowdownRules, Ties};
use super::tally::{HandTally, Settlements};
use crate::engine::{BLOCK, Batch, Block, ByteLanes, Dice, Marks, Sides, Singles, write_wide};
use crate::game::Net;

/// The five dice of the board and the dealer's two.
const SHARED_DICE: usize = 5 + 2;

/// Everything that stays the same from block to block. Threads share one kernel.
pub(super) struct HandKernel<'a> {
    rules: ShowdownRules,
    sides: Sides,
    rolls_off: bool,
    /// How many starting hands there are.
    hands: u16,
    payouts: &'a Payouts,
    charts: &'a [Chart],
    /// For each chart, the net result of each [`OutcomeCode`]. Equal charts share one table, so
    /// that less of the processor's cache is needed.
    nets: Vec<Arc<[Net]>>,
}

/// The dice and the results of one block of rounds.
#[repr(align(64))]
pub(super) struct RoundBlock {
    /// The board's five dice, then the dealer's two, and then two for each seat.
    dice: [Block<u8>; SHARED_DICE + 2 * MAX_SEATS],
    codes: [Block<OutcomeCode>; MAX_SEATS],
}

impl RoundBlock {
    pub(super) const EMPTY: Self = Self { dice: [[0; BLOCK]; _], codes: [[0; BLOCK]; _] };
}

impl<'a> HandKernel<'a> {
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
        let (mut dice, mut block) = (batch.dice(), RoundBlock::EMPTY);
        while let Some(rounds) = batch.take(BLOCK) {
            self.roll(&mut dice, &mut block, self.charts.len());
            counter.add(&block.codes, rounds);
        }
    }

    /// Plays a fresh block, and sets `totals` to each round's net result summed over the seats.
    pub(super) fn play_nets(
        &self,
        dice: &mut Dice,
        block: &mut RoundBlock,
        totals: &mut Block<Net>,
    ) {
        self.roll(dice, block, self.charts.len());
        totals.fill(0);
        for (nets, codes) in self.nets.iter().zip(&block.codes) {
            totals
                .iter_mut()
                .zip(codes)
                .for_each(|(total, &code)| *total += nets[usize::from(code)]);
        }
    }

    /// The net result of `seat` in one `round` of `block`, if it follows the chart with index
    /// `chart`.
    #[inline]
    pub(super) fn net(&self, block: &RoundBlock, round: usize, seat: usize, chart: usize) -> Net {
        self.nets[chart][usize::from(block.codes[seat][round])]
    }

    /// Decodes the counts of one thread's `counter`.
    pub(super) fn tally(&self, counter: Counter) -> HandTally {
        let (counts, table) = counter.finish();
        let hands = usize::from(self.hands);
        let mut tally = HandTally::new(self.charts.len(), hands);
        for ((seat, counts), chart) in tally.seats.iter_mut().zip(&counts).zip(self.charts) {
            for (code, &count) in counts.iter().enumerate() {
                seat.showdowns[code % hands].0[code / hands] = count;
            }
            seat.settlements = Settlements::new(&seat.showdowns, chart, self.payouts);
        }
        tally.table = table.unwrap_or_else(|| tally.seats[0].settlements.moments());
        tally
    }

    /// Rolls fresh dice for `seats` players into `block`, and works out each seat's codes.
    pub(super) fn roll(&self, dice: &mut Dice, block: &mut RoundBlock, seats: usize) {
        dice.roll(&self.sides, &mut block.dice[..SHARED_DICE + 2 * seats]);
        let mut ties = Marks::new();
        dispatch!(dice.instructions, simd => self.show_down(simd, block, seats, &mut ties));
        if self.rolls_off {
            let (mut die, codes) = (dice.singles(&self.sides), block.codes.as_flattened_mut());
            for tie in ties.take() {
                // A won roll-off is the outcome after a lost one, and the codes of consecutive
                // outcomes are `hands` apart.
                codes[tie] += u16::from(wins_roll_off(&mut die)) * self.hands;
            }
        }
    }

    /// Works out each seat's codes from the dice. A tie is coded as a lost roll-off, and is marked
    /// in `ties`. Everything that this calls is inlined, so that it is all compiled once for each
    /// instruction set.
    #[inline(always)]
    fn show_down<S: Simd>(
        &self,
        simd: S,
        block: &mut RoundBlock,
        seats: usize,
        ties: &mut Marks<MAX_SEATS>,
    ) {
        for start in S::u8s::starts() {
            let die = |die: usize| S::u8s::read(simd, &block.dice[die], start);
            let board = Board::<S>::new([die(0), die(1), die(2), die(3), die(4)], self.rules);
            let dealer = board.rank(OwnDice::new(die(5), die(6)));
            let qualifies = dealer.category.simd_ge(self.rules.dealer_qualifies as u8);
            for (seat, codes) in block.codes[..seats].iter_mut().enumerate() {
                let first = SHARED_DICE + 2 * seat;
                let hand = OwnDice::new(die(first), die(first + 1));
                let own = board.rank(hand);
                let (ahead, tied) = own.against(dealer);
                ties.add(seat * BLOCK + start, tied);
                let outcomes = (own.category << Outcome::PER_CATEGORY.ilog2())
                    .plus_if(Outcome::PER_QUALIFICATION as u8, qualifies)
                    .plus_if(Comparison::Ahead as u8, ahead)
                    .plus_if(Comparison::TiedLostRollOff as u8, tied);
                write_wide::<S>([outcomes, hand.index()], self.hands, codes, start);
            }
        }
    }
}

#[inline]
fn wins_roll_off(die: &mut Singles) -> bool {
    loop {
        let (player, dealer) = (die.roll(), die.roll());
        if player != dealer {
            return player > dealer;
        }
    }
}
