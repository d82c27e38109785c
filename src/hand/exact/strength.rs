//! A table of the strength of every starting hand on every board. The exact route compares hands by
//! looking them up here.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use super::ranking::rank;
use crate::game::Choice;
use crate::hand::multiset::{self, board_index, triple_index};
use crate::hand::outcome::Category;
use crate::hand::rules::{DiceSelection, MAX_SIDES, ShowdownRules};

/// How good a hand is on one board. The high bits hold its category, and the low bits hold the
/// number of ordered rolls of two dice that it beats on that board.
///
/// On the same board, the greater strength wins and equal strengths tie.
pub(crate) type Strength = u16;

/// Two dice have at most 400 ordered rolls, so nine bits hold the count.
const CATEGORY_SHIFT: u32 = 9;

#[inline]
pub(crate) fn category(strength: Strength) -> Category {
    Category::NAMES[usize::from(strength >> CATEGORY_SHIFT)].1
}

#[inline]
pub(crate) fn weaker_rolls(strength: Strength) -> u16 {
    strength % (1 << CATEGORY_SHIFT)
}

/// The lowest strength that a hand of `category` can have.
fn category_base(category: Category) -> Strength {
    (category as u16) << CATEGORY_SHIFT
}

pub(crate) struct StrengthTable {
    pub sides: u8,
    /// A row for each board, with a strength for each starting hand.
    pub entries: Vec<Strength>,
    /// The number of ordered rolls that make each starting hand: 1 for a pair, and otherwise 2.
    pub hand_ways: Vec<u16>,
    /// The least strength with which the dealer qualifies.
    pub qualifying: Strength,
}

impl StrengthTable {
    pub(crate) fn new(rules: &ShowdownRules) -> Self {
        Self::with_instructions(rules, Level::new())
    }

    /// Builds the table with the given set of vector `instructions`. Every set gives the same
    /// table.
    pub(crate) fn with_instructions(rules: &ShowdownRules, instructions: Level) -> Self {
        let ranks = RankTable::new(rules);
        let hand_ways: Vec<u16> =
            ranks.hands.iter().map(|hand| multiset::ways(hand) as u16).collect();
        let mut entries = Vec::with_capacity(ranks.ordinals.len() * hand_ways.len());
        for board in multiset::all(rules.sides) {
            let ordinals = ranks.best_on(board, rules);
            let weaker = dispatch!(instructions, simd => count_weaker(simd, &ordinals, &hand_ways));
            let row = ordinals.iter().zip(weaker).take(hand_ways.len());
            entries.extend(
                row.map(|(&ordinal, weaker)| ranks.category_bases[usize::from(ordinal)] + weaker),
            );
        }
        Self {
            sides: rules.sides,
            entries,
            hand_ways,
            qualifying: category_base(rules.dealer_qualifies),
        }
    }

    /// The number of starting hands, which is the length of a row.
    #[inline]
    pub(crate) fn hands(&self) -> usize {
        self.hand_ways.len()
    }

    /// The number of ordered rolls of two dice.
    pub(crate) fn rolls(&self) -> u16 {
        u16::from(self.sides).pow(2)
    }

    #[inline]
    pub(crate) fn row(&self, board: usize) -> &[Strength] {
        &self.entries[board * self.hands()..][..self.hands()]
    }
}

const LANES: usize = 32;

/// A value for each starting hand, padded with zeros to a whole number of vectors.
type PaddedRow = [u16; (MAX_SIDES * (MAX_SIDES + 1) / 2).next_multiple_of(LANES)];

/// The rank of every set of five dice, as an *ordinal*: its position among all the distinct ranks,
/// lowest first. Ordinals compare as ranks do, but fit in 16 bits.
struct RankTable {
    hands: Vec<[u16; 2]>,
    /// The ordinal of each set of five dice, by [`board_index`].
    ordinals: Vec<u16>,
    /// `with_triple[triple][hand]` is the ordinal of three dice of a board joined with a starting
    /// hand.
    with_triple: Vec<Vec<u16>>,
    /// For each ordinal, the [`category_base`] of its category.
    category_bases: Vec<Strength>,
}

impl RankTable {
    fn new(rules: &ShowdownRules) -> Self {
        let ranks: Vec<_> =
            multiset::all(rules.sides).map(|dice| rank(multiset::faces(dice), rules)).collect();
        let mut distinct = ranks.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let ordinals: Vec<u16> = ranks
            .iter()
            .map(|rank| distinct.partition_point(|lower| lower < rank) as u16)
            .collect();
        let hands: Vec<[u16; 2]> = multiset::all(rules.sides).collect();
        let joined = |[a, b, c]: [u16; 3]| {
            hands
                .iter()
                .map(|&[low, high]| ordinals[usize::from(board_index([a, b, c, low, high]))])
                .collect()
        };
        let with_triple = multiset::all(rules.sides).map(joined).collect();
        Self {
            hands,
            ordinals,
            with_triple,
            category_bases: distinct.iter().map(|rank| category_base(rank.category)).collect(),
        }
    }

    fn ordinal(&self, dice: [u16; 5]) -> u16 {
        self.ordinals[usize::from(board_index(dice))]
    }

    /// The highest ordinal that each starting hand can reach with `board`.
    fn best_on(&self, board: [u16; 5], rules: &ShowdownRules) -> PaddedRow {
        let mut row: PaddedRow = [0; _];
        for triple in triples(board) {
            let choices = &self.with_triple[usize::from(triple_index(triple))];
            row.iter_mut().zip(choices).for_each(|(best, &choice)| *best = choice.max(*best));
        }
        // Under this rule a hand may also use only one of its own dice, or neither.
        if rules.selection == DiceSelection::BestFive {
            let with_at_most = |die| {
                swaps(board, die).chain([board]).map(|dice| self.ordinal(dice)).fold(0, u16::max)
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

/// The five ways to replace one die of `board` with `die`.
fn swaps(board: [u16; 5], die: u16) -> impl Iterator<Item = [u16; 5]> {
    (0..5).map(move |replaced| from_fn(|at| if at == replaced { die } else { board[at] }))
}

/// For each hand, counts the ordered rolls that have a lower ordinal. It compares every hand with
/// every other, which for rows this short is quicker than sorting.
#[inline(always)]
fn count_weaker<S: Simd>(simd: S, ordinals: &PaddedRow, hand_ways: &[u16]) -> PaddedRow {
    let mut counts = *ordinals;
    for chunk in counts[..hand_ways.len().next_multiple_of(LANES)].as_chunks_mut::<LANES>().0 {
        let (hands, none) = (u16x32::from_slice(simd, chunk), u16x32::splat(simd, 0));
        let mut weaker = none;
        for (&other, &ways) in ordinals.iter().zip(hand_ways) {
            weaker += hands.simd_gt(other).select(u16x32::splat(simd, ways), none);
        }
        weaker.store_slice(chunk);
    }
    counts
}
