//! Counts every showdown of one seat: each distinct board, against each dealer hand.
//!
//! Ways are doubled throughout, so that a roll-off, which is even by symmetry, splits a tie into
//! two whole halves.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use rustc_hash::FxHashMap;

use super::multiset;
use super::outcome::{Comparison, Outcome, OutcomeCounts};
use super::rules::{MAX_SIDES, ShowdownRules};
use super::strength::{Strength, StrengthTable};

const LANES: usize = 32;
const PADDED_HANDS: usize = (MAX_SIDES * (MAX_SIDES + 1) / 2).next_multiple_of(LANES);

/// The ways of each outcome, for each starting hand.
pub(super) type Showdowns = Vec<OutcomeCounts>;

/// Showdowns do not depend on payouts, so rule sets that differ only in those share one count.
#[derive(Default)]
pub(crate) struct ShowdownCache(Mutex<FxHashMap<ShowdownRules, Arc<OnceLock<Arc<Showdowns>>>>>);

impl ShowdownCache {
    pub(super) fn get(
        &self,
        rules: ShowdownRules,
        count: impl FnOnce() -> Showdowns,
    ) -> Arc<Showdowns> {
        // The map is unlocked again before counting, so other rule sets are not held up.
        let slot = Arc::clone(
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(rules).or_default(),
        );
        Arc::clone(slot.get_or_init(|| Arc::new(count())))
    }
}

/// One starting hand on one board.
#[derive(Debug, Clone, Copy)]
pub(super) struct Standing {
    pub strength: Strength,
    /// Ordered rolls that make this hand: 1 for a pair, else 2.
    pub ways: u16,
    /// Ordered rolls of two dice that are weaker on this board. Equal hands have equal counts.
    pub weaker: u16,
}

/// Calls `visit` with the ways to roll each distinct board, and how every hand stands on it.
pub(super) fn for_each_board(
    table: &StrengthTable,
    sides: u8,
    mut visit: impl FnMut(u64, &[Standing]),
) {
    let ways: Vec<u16> =
        multiset::all::<2>(sides).map(|hand| multiset::ways(&hand) as u16).collect();
    let instructions = Level::new();
    let mut standings = Vec::with_capacity(ways.len());
    for (board, row) in multiset::all::<5>(sides).zip(table.cells.chunks(table.hands)) {
        let weaker = dispatch!(instructions, simd => count_weaker(simd, row, &ways));
        standings.clear();
        standings.extend(
            (row.iter().zip(&ways).zip(weaker)).map(|((&strength, &ways), weaker)| Standing {
                strength,
                ways,
                weaker,
            }),
        );
        visit(multiset::ways(&board), &standings);
    }
}

/// Compares every hand with every other, which for rows this short is quicker than sorting them.
#[inline(always)]
fn count_weaker<S: Simd>(simd: S, row: &[Strength], ways: &[u16]) -> [u16; PADDED_HANDS] {
    let mut lanes = [0; PADDED_HANDS];
    lanes[..row.len()].copy_from_slice(row);
    for chunk in lanes[..row.len().next_multiple_of(LANES)].as_chunks_mut::<LANES>().0 {
        let (hands, none) = (u16x32::from_slice(simd, chunk), u16x32::splat(simd, 0));
        let mut weaker = none;
        for (&other, &ways) in row.iter().zip(ways) {
            weaker += hands.simd_gt(other).select(u16x32::splat(simd, ways), none);
        }
        weaker.store_slice(chunk);
    }
    lanes
}

pub(super) fn count_showdowns(table: &StrengthTable, sides: u8) -> Showdowns {
    let mut showdowns = vec![OutcomeCounts::default(); table.hands];
    let dealer_rolls = u16::from(sides).pow(2);
    let mut equal = vec![0; dealer_rolls.into()];
    for_each_board(table, sides, |board_ways, standings| {
        equal.fill(0);
        let mut unqualified = 0;
        for hand in standings {
            equal[usize::from(hand.weaker)] += hand.ways;
            unqualified += if hand.strength < table.qualifying { hand.ways } else { 0 };
        }
        for (hand, counts) in standings.iter().zip(&mut showdowns) {
            let category = table.category(hand.strength);
            let no_stronger = hand.weaker + equal[usize::from(hand.weaker)];
            // With the dealer's rolls in order of strength, the unqualified ones come first.
            for (dealer_qualified, from, to) in
                [(false, 0, unqualified), (true, unqualified, dealer_rolls)]
            {
                if from == to {
                    continue;
                }
                let (tie_from, tie_to) = (hand.weaker.clamp(from, to), no_stronger.clamp(from, to));
                let mut add = |comparison, halves: u16| {
                    let ways = board_ways * u64::from(hand.ways) * u64::from(halves);
                    counts.add(Outcome { category, dealer_qualified, comparison }, ways);
                };
                add(Comparison::Ahead, 2 * (tie_from - from));
                add(Comparison::TiedAndOutrolling, tie_to - tie_from);
                add(Comparison::TiedAndOutrolled, tie_to - tie_from);
                add(Comparison::Behind, 2 * (to - tie_to));
            }
        }
    });
    showdowns
}
