//! Counts the fast route's results: how often each seat had each [`OutcomeCode`], and the moments
//! of the whole table's net result in a round.
//!
//! One visit to memory serves both. Each seat has an `i64` *slot* for each code, with the code's
//! net result in the high bits and its count in the low bits. A round adds 1 to one slot for each
//! seat, and sums those slots. Shifting the counts out of that sum leaves the table's net result.

use std::sync::Arc;

use crate::engine::{BLOCK, Block};
use crate::game::Net;
use crate::hand::rules::MAX_SEATS;
use crate::stats::Moments;

/// One seat's round as a number: its outcome's index times the number of starting hands, plus its
/// starting hand's index. This order keeps common outcomes together in the cache. If dice are
/// shown, the codes of the three actions follow one another.
pub(super) type OutcomeCode = u16;

/// The low bits of a slot, which hold its count. Seven seats at the highest odds net under 2^41
/// together, so their sum fits in the bits above.
const COUNT_BITS: u32 = 22;

/// Counts are moved out of the slots after this many rounds. Otherwise the sum of a round's counts
/// could carry into the bits of the net result.
const MAX_RECENT_ROUNDS: usize = (1 << COUNT_BITS) / MAX_SEATS - BLOCK;

/// There is a slot for every 16-bit value, so indexing needs no bounds check. Slots that are never
/// touched take no memory. The extra 72 are nine cache lines, which stop the same code of different
/// seats from competing for one cache set.
const SLOTS_PER_SEAT: usize = (1 << OutcomeCode::BITS) + 72;

/// What one thread has counted.
pub(crate) struct Counter {
    slots: Box<[i64; MAX_SEATS * SLOTS_PER_SEAT]>,
    recent: RecentMoments,
    /// For each seat and code, the count that has been moved out of its slot so far.
    counts: Vec<Vec<u64>>,
    table: Moments,
}

/// The moments of the table's net result, over the rounds since the slots were last emptied.
#[derive(Default, Clone, Copy)]
struct RecentMoments {
    rounds: usize,
    sum: i64,
    squares: i128,
}

impl Counter {
    /// `nets[seat][code]` is the net result of each code for each seat.
    pub(super) fn new(nets: &[Arc<[Net]>]) -> Self {
        let mut slots = vec![0; MAX_SEATS * SLOTS_PER_SEAT];
        for (slots, nets) in slots.chunks_mut(SLOTS_PER_SEAT).zip(nets) {
            for (slot, net) in slots.iter_mut().zip(&**nets) {
                *slot = net * (1 << COUNT_BITS);
            }
        }
        Self {
            slots: slots.try_into().expect("it was made this long"),
            recent: RecentMoments::default(),
            counts: nets.iter().map(|nets| vec![0; nets.len()]).collect(),
            table: Moments::default(),
        }
    }

    /// Counts the first `rounds` rounds of a block.
    pub(super) fn add(&mut self, codes: &[Block<OutcomeCode>; MAX_SEATS], rounds: usize) {
        let by_seats: [_; MAX_SEATS] = [
            Self::add_for::<1>,
            Self::add_for::<2>,
            Self::add_for::<3>,
            Self::add_for::<4>,
            Self::add_for::<5>,
            Self::add_for::<6>,
            Self::add_for::<7>,
        ];
        by_seats[self.counts.len() - 1](self, codes, rounds);
        if self.recent.rounds >= MAX_RECENT_ROUNDS {
            self.empty_slots();
        }
    }

    /// Returns how often each seat had each code, and the moments of the table's net result. The
    /// moments are `None` for a single seat, because its counts already determine them.
    pub(super) fn finish(mut self) -> (Vec<Vec<u64>>, Option<Moments>) {
        self.empty_slots();
        let table = (self.counts.len() > 1).then_some(self.table);
        (self.counts, table)
    }

    /// `SEATS` is a constant so that each round's total can stay in a register.
    fn add_for<const SEATS: usize>(
        &mut self,
        codes: &[Block<OutcomeCode>; MAX_SEATS],
        rounds: usize,
    ) {
        let (slots, mut recent) = (&mut *self.slots, self.recent);
        for round in 0..rounds.min(BLOCK) {
            let mut total = 0;
            for (seat, codes) in codes[..SEATS].iter().enumerate() {
                let slot = &mut slots[seat * SLOTS_PER_SEAT + usize::from(codes[round])];
                *slot += 1;
                total += *slot;
            }
            if SEATS > 1 {
                let net = total >> COUNT_BITS;
                recent.sum += net;
                recent.squares += i128::from(net) * i128::from(net);
            }
        }
        self.recent = RecentMoments { rounds: recent.rounds + rounds, ..recent };
    }

    fn empty_slots(&mut self) {
        for (slots, counts) in self.slots.chunks_mut(SLOTS_PER_SEAT).zip(&mut self.counts) {
            for (slot, times) in slots.iter_mut().zip(counts) {
                let count = *slot & ((1 << COUNT_BITS) - 1);
                *slot -= count;
                *times += count.cast_unsigned();
            }
        }
        let RecentMoments { rounds, sum, squares } = std::mem::take(&mut self.recent);
        self.table.merge(&Moments {
            count: rounds as u64,
            sum: sum.into(),
            squares: squares.into(),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::ANTE;

    #[test]
    fn the_largest_nets_in_the_same_code_every_round_carry_nothing() {
        // This is the most that a seat can win: its ante, and 10,000 to 1 on a raise of 10, on a
        // bonus, and on a side bet of 10.
        let most = 210_001 * ANTE;
        for net in [most, -most, -1] {
            let mut counter = Counter::new(&vec![Arc::from([0, net]); MAX_SEATS]);
            (0..5000).for_each(|_| counter.add(&[[1; BLOCK]; MAX_SEATS], BLOCK));
            counter.add(&[[0; BLOCK]; MAX_SEATS], 3);
            let rounds = 5000 * BLOCK as u64;
            let table = Moments::of([(7 * net, rounds), (0, 3)]);
            assert_eq!(counter.finish(), (vec![vec![3, rounds]; MAX_SEATS], Some(table)));
        }
    }
}
