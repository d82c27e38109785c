//! The strength of every starting hand on every board, which `exact` looks up.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use super::multiset::{self, board_index, triple_index};
use super::ranking::{Category, rank};
use super::rules::{MAX_SIDES, Selection, ShowdownRules};
use crate::game::Choice;

/// How a hand stands on one board: its category, and below that, how many ordered rolls of two
/// dice are weaker there. On one board the stronger hand wins, and equal strengths tie.
pub(super) type Strength = u16;

/// Two dice have at most 400 rolls.
const CATEGORY_SHIFT: u32 = 9;

#[inline]
pub(super) fn category(strength: Strength) -> Category {
    Category::NAMES[usize::from(strength >> CATEGORY_SHIFT)].1
}

#[inline]
pub(super) fn weaker_rolls(strength: Strength) -> u16 {
    strength % (1 << CATEGORY_SHIFT)
}

fn floor(category: Category) -> Strength {
    (category as u16) << CATEGORY_SHIFT
}

pub(super) struct StrengthTable {
    sides: u8,
    /// A row for each board, with a strength for each starting hand.
    pub cells: Vec<Strength>,
    /// The ordered rolls that make each starting hand: 1 for a pair, else 2.
    pub hand_ways: Vec<u16>,
    /// The least strength with which the dealer qualifies.
    pub qualifying: Strength,
}

impl StrengthTable {
    pub(super) fn new(rules: &ShowdownRules) -> Self {
        Self::with_instructions(rules, Level::new())
    }

    pub(super) fn with_instructions(rules: &ShowdownRules, instructions: Level) -> Self {
        let ladder = Ladder::new(rules);
        let hand_ways: Vec<u16> =
            ladder.hands.iter().map(|hand| multiset::ways(hand) as u16).collect();
        let mut cells = Vec::with_capacity(ladder.rungs.len() * hand_ways.len());
        for board in multiset::all(rules.sides) {
            let rungs = ladder.best_on(board, rules);
            let weaker = dispatch!(instructions, simd => count_weaker(simd, &rungs, &hand_ways));
            let row = rungs.iter().zip(weaker).take(hand_ways.len());
            cells.extend(row.map(|(&rung, weaker)| ladder.floors[usize::from(rung)] + weaker));
        }
        Self { sides: rules.sides, cells, hand_ways, qualifying: floor(rules.dealer_qualifies) }
    }

    /// The length of a row.
    #[inline]
    pub(super) fn hands(&self) -> usize {
        self.hand_ways.len()
    }

    /// The ordered rolls of two dice.
    pub(super) fn rolls(&self) -> u16 {
        u16::from(self.sides).pow(2)
    }

    pub(super) fn row(&self, board: u16) -> &[Strength] {
        &self.cells[usize::from(board) * self.hands()..][..self.hands()]
    }

    /// The ways to roll each distinct board, with its row.
    pub(super) fn boards(&self) -> impl Iterator<Item = (u64, &[Strength])> {
        multiset::all::<5>(self.sides)
            .map(|board| multiset::ways(&board))
            .zip(self.cells.chunks(self.hands()))
    }
}

const LANES: usize = 32;

/// A value for each starting hand, padded to whole vectors.
type ByHand = [u16; (MAX_SIDES * (MAX_SIDES + 1) / 2).next_multiple_of(LANES)];

/// Every five dice's *rung*: its place among all the different ranks, lowest first.
struct Ladder {
    hands: Vec<[u16; 2]>,
    /// By the index of the five dice.
    rungs: Vec<u16>,
    /// By the index of three dice, and then by the hand that joins them.
    with_triple: Vec<Vec<u16>>,
    /// By rung, the least strength of its category.
    floors: Vec<Strength>,
}

impl Ladder {
    fn new(rules: &ShowdownRules) -> Self {
        let ranks: Vec<_> =
            multiset::all(rules.sides).map(|dice| rank(multiset::faces(dice), rules)).collect();
        let mut distinct = ranks.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let rungs: Vec<u16> = ranks
            .iter()
            .map(|rank| distinct.partition_point(|lower| lower < rank) as u16)
            .collect();
        let hands: Vec<[u16; 2]> = multiset::all(rules.sides).collect();
        let joined = |[a, b, c]: [u16; 3]| {
            hands
                .iter()
                .map(|&[low, high]| rungs[usize::from(board_index([a, b, c, low, high]))])
                .collect()
        };
        let with_triple = multiset::all(rules.sides).map(joined).collect();
        Self {
            hands,
            rungs,
            with_triple,
            floors: distinct.iter().map(|rank| floor(rank.category)).collect(),
        }
    }

    fn rung(&self, dice: [u16; 5]) -> u16 {
        self.rungs[usize::from(board_index(dice))]
    }

    /// The highest rung that each hand reaches with this board.
    fn best_on(&self, board: [u16; 5], rules: &ShowdownRules) -> ByHand {
        let mut row: ByHand = [0; _];
        for triple in triples(board) {
            let choices = &self.with_triple[usize::from(triple_index(triple))];
            row.iter_mut().zip(choices).for_each(|(best, &choice)| *best = choice.max(*best));
        }
        if rules.selection == Selection::BestFive {
            let with_at_most = |die| {
                swaps(board, die).chain([board]).map(|dice| self.rung(dice)).fold(0, u16::max)
            };
            let with_one_die: Vec<u16> = (0..rules.sides.into()).map(with_at_most).collect();
            for (best, hand) in row.iter_mut().zip(&self.hands) {
                *best =
                    hand.iter().map(|&die| with_one_die[usize::from(die)]).fold(*best, u16::max);
            }
        }
        row
    }
}

/// The ten ways to take three dice from a board, each still sorted.
#[rustfmt::skip]
fn triples([a, b, c, d, e]: [u16; 5]) -> [[u16; 3]; 10] {
    [
        [a, b, c], [a, b, d], [a, b, e], [a, c, d], [a, c, e],
        [a, d, e], [b, c, d], [b, c, e], [b, d, e], [c, d, e],
    ]
}

/// The five ways to put one die in place of one of the board's.
fn swaps(board: [u16; 5], die: u16) -> impl Iterator<Item = [u16; 5]> {
    (0..5).map(move |replaced| from_fn(|at| if at == replaced { die } else { board[at] }))
}

/// Compares every hand with every other, which for rows this short is quicker than sorting them.
#[inline(always)]
fn count_weaker<S: Simd>(simd: S, rungs: &ByHand, hand_ways: &[u16]) -> ByHand {
    let mut counts = *rungs;
    for chunk in counts[..hand_ways.len().next_multiple_of(LANES)].as_chunks_mut::<LANES>().0 {
        let (hands, none) = (u16x32::from_slice(simd, chunk), u16x32::splat(simd, 0));
        let mut weaker = none;
        for (&other, &ways) in rungs.iter().zip(hand_ways) {
            weaker += hands.simd_gt(other).select(u16x32::splat(simd, ways), none);
        }
        weaker.store_slice(chunk);
    }
    counts
}
