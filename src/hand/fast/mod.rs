//! The fast route: a simulator that plays a block of rounds at a time.
//!
//! Every round gets fresh dice. All the rounds of a block go through each step together, so
//! everything but the roll-offs and the counting runs in vector registers. [`board`] ranks the
//! hands, and [`counter`] counts the results.
//!
//! A seat's round is summed up in an [`OutcomeCode`]. If no dice are shown, the code determines what
//! a chart does. Otherwise the chart is asked about the seat's position, and its action is added to
//! the code. That look-up is kept out of the published game, which it would slow by half.

pub(super) mod board;
mod counter;

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use self::board::{Board, OwnDice};
use self::counter::{Counter, OutcomeCode};
use super::multiset::{self, hand_index, triple_index};
use super::outcome::{Action, Chart, Comparison, Outcome};
use super::payout::Payouts;
use super::rules::{DiceSelection, MAX_SEATS, Rules, ShowdownRules, Ties};
use super::showdowns::Showdowns;
use super::shown::Shown;
use super::tally::{HandTally, Settlements};
use crate::engine::{
    BLOCK, Batch, Block, ByteLanes, Dice, Marks, Plan, Runner, Sides, Singles, align_stack,
    write_wide,
};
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
    charts: Vec<Chart>,
    /// For each chart, the net result of each [`OutcomeCode`]. Charts share one table where they
    /// can, so that less of the processor's cache is needed.
    nets: Vec<Arc<[Net]>>,
}

/// The dice and the results of one block of rounds.
#[repr(align(64))]
pub(super) struct RoundBlock {
    /// The board's five dice, then the dealer's two, and then two for each seat.
    dice: [Block<u8>; SHARED_DICE + 2 * MAX_SEATS],
    codes: [Block<OutcomeCode>; MAX_SEATS],
    /// Each seat's position. It is filled only if dice are shown.
    positions: [Block<u32>; MAX_SEATS],
    /// Scratch space for the codes with their actions added, if dice are shown.
    with_actions: [Block<OutcomeCode>; MAX_SEATS],
}

impl RoundBlock {
    pub(super) const EMPTY: Self = Self {
        dice: [[0; BLOCK]; _],
        codes: [[0; BLOCK]; _],
        positions: [[0; BLOCK]; _],
        with_actions: [[0; BLOCK]; _],
    };
}

impl<'a> HandKernel<'a> {
    pub(super) fn new(rules: &Rules, payouts: &'a Payouts, charts: &[Chart]) -> Self {
        let hands = multiset::count(2, rules.showdown.sides);
        let mut nets: Vec<Arc<[Net]>> = Vec::new();
        for chart in charts {
            let can_share = |earlier: &Chart| rules.showdown.shown.any() || earlier == chart;
            let shared = charts.iter().zip(&nets).find(|(earlier, _)| can_share(earlier));
            let new = || {
                decode(&rules.showdown, chart)
                    .map(|(action, outcome, _)| payouts.net(action, outcome))
                    .collect()
            };
            nets.push(shared.map_or_else(new, |(_, nets)| Arc::clone(nets)));
        }
        let rolls_off = rules.ties == Ties::RollOff;
        Self {
            rules: rules.showdown,
            sides: Sides::new(rules.showdown.sides),
            rolls_off,
            hands: hands as u16,
            payouts,
            charts: charts.into(),
            nets,
        }
    }

    pub(super) fn new_counter(&self) -> Counter {
        Counter::new(&self.nets)
    }

    /// Plays a batch into a counter for each of `kernels`, which differ only in what their charts say.
    pub(super) fn play_batch(kernels: &[Self], counters: &mut [Counter], batch: &mut Batch) {
        let (mut dice, mut block) = (batch.dice(), RoundBlock::EMPTY);
        while let Some(rounds) = batch.take(BLOCK) {
            kernels[0].roll(&mut dice, &mut block, kernels[0].charts.len());
            for (kernel, counter) in kernels.iter().zip(&mut *counters) {
                counter.add(kernel.full_codes(&mut block), rounds);
            }
        }
    }

    /// The codes of `block`, each with the action of its seat's chart if dice are shown.
    fn full_codes<'b>(&self, block: &'b mut RoundBlock) -> &'b [Block<OutcomeCode>; MAX_SEATS] {
        if !self.shows_dice() {
            return &block.codes;
        }
        for (seat, chart) in self.charts.iter().enumerate() {
            let actions =
                block.positions[seat].map(|position| chart.action(position as usize) as u8);
            let parts = block.codes[seat].iter().zip(actions);
            for (full, (code, action)) in block.with_actions[seat].iter_mut().zip(parts) {
                *full = code + u16::from(action) * self.codes_per_action();
            }
        }
        &block.with_actions
    }

    #[inline]
    fn codes_per_action(&self) -> u16 {
        Outcome::COUNT as u16 * self.hands
    }

    /// Plays the rounds of `plan`, and counts seat 1's outcomes in each position. `exact` says which
    /// outcomes each position can have.
    pub(super) fn count_positions(
        &self,
        exact: &Showdowns,
        plan: Plan,
        runner: &Runner,
    ) -> Showdowns {
        // A table for each thread would take too much memory, so the threads share one.
        let (counts, slot_of) = (Mutex::new(vec![0; exact.slots()]), exact.slot_finder());
        runner.run(plan, Vec::new, |slots, batch| {
            let (mut dice, mut block) = (batch.dice(), RoundBlock::EMPTY);
            while let Some(rounds) = batch.take(BLOCK) {
                self.roll(&mut dice, &mut block, self.charts.len());
                for (&code, &position) in block.codes[0][..rounds].iter().zip(&block.positions[0]) {
                    // An outcome that cannot happen fails the simulation's own cross-check.
                    slots.extend(slot_of(position as usize, (code / self.hands).into()));
                }
            }
            let mut counts = counts.lock().unwrap_or_else(PoisonError::into_inner);
            for slot in slots.drain(..) {
                counts[slot] += 1;
            }
        });
        exact.recounted(counts.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter())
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
        for (nets, codes) in self.nets.iter().zip(self.full_codes(block)) {
            for (total, &code) in totals.iter_mut().zip(codes) {
                *total += nets[usize::from(code)];
            }
        }
    }

    /// The net results of `seat` in these `rounds` of a `block` from [`Self::roll`], if it follows the
    /// chart with index `chart`. `SHOWN` must say whether dice are shown, so that a loop over the
    /// results need not ask.
    #[inline(always)]
    pub(super) fn nets<const SHOWN: bool>(
        &self,
        (block, rounds): (&RoundBlock, Range<usize>),
        seat: usize,
        chart: usize,
    ) -> impl Iterator<Item = Net> {
        let (nets, actions) = (&*self.nets[chart], self.charts[chart].as_slice());
        let per_action = usize::from(self.codes_per_action());
        let seen = block.codes[seat][rounds.clone()].iter().zip(&block.positions[seat][rounds]);
        seen.map(move |(&code, &position)| {
            let action = if SHOWN { actions[position as usize] as usize } else { 0 };
            nets[usize::from(code) + action * per_action]
        })
    }

    pub(super) fn shows_dice(&self) -> bool {
        self.rules.shown.any()
    }

    /// The net result of `seat` in one `round` of a `block` from [`Self::roll`], if it follows the
    /// chart with index `chart`.
    #[inline(always)]
    pub(super) fn net(&self, block: &RoundBlock, round: usize, seat: usize, chart: usize) -> Net {
        let only = (block, round..round + 1);
        match self.shows_dice() {
            true => self.nets::<true>(only, seat, chart).sum(),
            false => self.nets::<false>(only, seat, chart).sum(),
        }
    }

    /// Decodes the counts of one thread's `counter`.
    pub(super) fn tally(&self, counter: Counter) -> HandTally {
        let (counts, table) = counter.finish();
        let hands = usize::from(self.hands);
        let mut tally = HandTally::new(self.charts.len(), hands);
        for ((seat, counts), chart) in tally.seats.iter_mut().zip(&counts).zip(&self.charts) {
            for ((action, outcome, hand), &count) in decode(&self.rules, chart).zip(counts) {
                seat.showdowns[hand].add(outcome, count);
                seat.by_action[action as usize].add(outcome, count);
            }
            seat.settlements = Settlements::new(&seat.by_action, self.payouts);
        }
        tally.table = table.unwrap_or_else(|| tally.seats[0].settlements.moments());
        tally
    }

    /// Rolls fresh dice for `seats` players into `block`, and works out each seat's codes and
    /// positions. The codes hold no action yet.
    pub(super) fn roll(&self, dice: &mut Dice, block: &mut RoundBlock, seats: usize) {
        dice.roll(&self.sides, &mut block.dice[..SHARED_DICE + 2 * seats]);
        let mut ties = Marks::new();
        dispatch!(dice.instructions, simd => self.show_down_quickly(simd, block, seats, &mut ties));
        if self.rules.shown.any() {
            dispatch!(dice.instructions, _ => self.find_positions(block, seats));
        }
        if self.rolls_off {
            let (mut die, codes) = (dice.singles(&self.sides), block.codes.as_flattened_mut());
            for tie in ties.take_from(seats) {
                // A won roll-off is the outcome after a lost one, and the codes of consecutive
                // outcomes are `hands` apart.
                codes[tie] += u16::from(wins_roll_off(&mut die)) * self.hands;
            }
        }
    }

    /// Numbers each seat's position. The dice that are shown are the first of the board's and of the
    /// dealer's.
    #[inline(always)]
    fn find_positions(&self, block: &mut RoundBlock, seats: usize) {
        let Shown { dealer, board } = self.rules.shown;
        let dealer_views = multiset::count(dealer, self.rules.sides) as u16;
        let boards = roll_indices(&block.dice[..board.into()]);
        let dealers = roll_indices(&block.dice[5..][..dealer.into()]);
        for (positions, own) in
            block.positions[..seats].iter_mut().zip(block.dice[SHARED_DICE..].chunks(2))
        {
            let hands = roll_indices(own);
            for round in 0..BLOCK {
                let view = boards[round] * dealer_views + dealers[round];
                positions[round] =
                    u32::from(view) * u32::from(self.hands) + u32::from(hands[round]);
            }
        }
    }

    /// Calls [`Self::show_down`]. The usual way of making a hand gets a copy of its own, in which the
    /// compiler drops the branches for the other ways.
    #[inline(always)]
    fn show_down_quickly<S: Simd>(
        &self,
        simd: S,
        block: &mut RoundBlock,
        seats: usize,
        ties: &mut Marks<MAX_SEATS>,
    ) {
        let (selection, low_straight) = (DiceSelection::TwoPlusThree, false);
        let usual = ShowdownRules { selection, low_straight, ..self.rules };
        match self.rules == usual {
            true => self.show_down(simd, usual, block, seats, ties),
            false => self.show_down(simd, self.rules, block, seats, ties),
        }
    }

    /// Works out each seat's codes from the dice. A tie is coded as a lost roll-off, and is marked
    /// in `ties`. Everything that this calls is inlined, so that it is all compiled once for each
    /// instruction set.
    #[inline(always)]
    fn show_down<S: Simd>(
        &self,
        simd: S,
        rules: ShowdownRules,
        block: &mut RoundBlock,
        seats: usize,
        ties: &mut Marks<MAX_SEATS>,
    ) {
        align_stack();
        for start in S::u8s::starts() {
            let die = |die: usize| S::u8s::read(simd, &block.dice[die], start);
            let board = Board::<S>::new([die(0), die(1), die(2), die(3), die(4)], rules);
            let dealer = board.rank(OwnDice::new(die(5), die(6)));
            let qualifies = dealer.category.simd_ge(rules.dealer_qualifies as u8);
            for (seat, codes) in block.codes[..seats].iter_mut().enumerate() {
                let first = SHARED_DICE + 2 * seat;
                let hand = OwnDice::new(die(first), die(first + 1));
                let own = board.rank(hand);
                let (ahead, tied) = own.against(dealer);
                if self.rolls_off {
                    ties.add(seat * BLOCK + start, tied);
                }
                let outcomes = (own.category << Outcome::PER_CATEGORY.ilog2())
                    .plus_if(Outcome::PER_QUALIFICATION as u8, qualifies)
                    .plus_if(Comparison::Ahead as u8, ahead)
                    .plus_if(Comparison::TiedLostRollOff as u8, tied);
                write_wide::<S>([outcomes, hand.index], self.hands, codes, start);
            }
        }
    }
}

/// For each round, the index that [`multiset`] gives the roll of these `dice`, which are at most three.
#[inline(always)]
fn roll_indices(dice: &[Block<u8>]) -> Block<u16> {
    let mut indices = [0; BLOCK];
    let rounds = indices.iter_mut().enumerate();
    match dice {
        [] => {}
        [a] => rounds.for_each(|(at, index)| *index = a[at].into()),
        [a, b] => rounds.for_each(|(at, index)| *index = hand_index(a[at].into(), b[at].into())),
        [a, b, c, ..] => rounds.for_each(|(at, index)| {
            let (low, high, third) = (a[at].min(b[at]), a[at].max(b[at]), c[at]);
            let sorted = [low.min(third), third.min(high).max(low), high.max(third)];
            *index = triple_index([sorted[0].into(), sorted[1].into(), sorted[2].into()]);
        }),
    }
    indices
}

/// The action, the outcome and the starting hand of every [`OutcomeCode`] in order, for a seat that
/// follows `chart`.
fn decode(rules: &ShowdownRules, chart: &Chart) -> impl Iterator<Item = (Action, Outcome, usize)> {
    let hands = multiset::count(2, rules.sides);
    let in_code: &[_] = match rules.shown.any() {
        true => &[Some(Action::Play), Some(Action::Raise), Some(Action::Fold)],
        false => &[None],
    };
    let outcomes = in_code.iter().flat_map(|&action| Outcome::all().map(move |it| (action, it)));
    outcomes.flat_map(move |(action, outcome)| {
        (0..hands).map(move |hand| (action.unwrap_or_else(|| chart.action(hand)), outcome, hand))
    })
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
