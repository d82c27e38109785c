//! The strength of every starting hand on every board, which `exact` and `fast` look up.

use std::array::from_fn;

use super::multiset::{self, board_index, triple_index};
use super::ranking::{Category, rank};
use super::rules::{Selection, ShowdownRules};
use crate::game::Choice;

/// A hand's place among all hands, weakest first. Equal hands have equal strength.
pub(super) type Strength = u16;

pub(super) struct StrengthTable {
    /// A row for each board, with a strength for each starting hand.
    pub cells: Vec<Strength>,
    /// The length of a row.
    pub hands: usize,
    /// The weakest strength of each category.
    floors: [Strength; Category::COUNT],
    /// The weakest strength with which the dealer qualifies.
    pub qualifying: Strength,
}

impl StrengthTable {
    pub(super) fn new(rules: &ShowdownRules) -> Self {
        let boards = multiset::all::<5>(rules.sides);
        let ranks: Vec<_> = boards.clone().map(|dice| rank(multiset::faces(dice), rules)).collect();
        let mut ladder = ranks.clone();
        ladder.sort_unstable();
        ladder.dedup();
        let strengths: Vec<Strength> = ranks
            .iter()
            .map(|rank| ladder.partition_point(|lower| lower < rank) as Strength)
            .collect();
        let floors: [Strength; Category::COUNT] = from_fn(|category| {
            ladder.partition_point(|rank| (rank.category as usize) < category) as Strength
        });
        let strength = |dice| strengths[usize::from(board_index(dice))];

        let hands: Vec<[u16; 2]> = multiset::all(rules.sides).collect();
        let with_triple: Vec<Vec<Strength>> = multiset::all(rules.sides)
            .map(|[a, b, c]| {
                hands.iter().map(|&[low, high]| strength([a, b, c, low, high])).collect()
            })
            .collect();
        let mut cells = vec![0; strengths.len() * hands.len()];
        for (board, row) in boards.zip(cells.chunks_mut(hands.len())) {
            for triple in triples(board) {
                let choices = &with_triple[usize::from(triple_index(triple))];
                row.iter_mut().zip(choices).for_each(|(best, &choice)| *best = choice.max(*best));
            }
            if rules.selection == Selection::BestFive {
                let with_one_die: Vec<Strength> = (0..rules.sides.into())
                    .map(|die| swaps(board, die).map(strength).fold(strength(board), Strength::max))
                    .collect();
                for (best, hand) in row.iter_mut().zip(&hands) {
                    *best = hand
                        .iter()
                        .map(|&die| with_one_die[usize::from(die)])
                        .fold(*best, Strength::max);
                }
            }
        }
        Self {
            cells,
            hands: hands.len(),
            floors,
            qualifying: floors[rules.dealer_qualifies as usize],
        }
    }

    pub(super) fn row(&self, board: u16) -> &[Strength] {
        &self.cells[usize::from(board) * self.hands..][..self.hands]
    }

    /// A strength's category, as a number. It has no branches, so that it vectorises.
    #[inline(always)]
    pub(super) fn category_number(&self, strength: Strength) -> u16 {
        self.floors[1..].iter().map(|&floor| u16::from(strength >= floor)).sum()
    }

    pub(super) fn category(&self, strength: Strength) -> Category {
        Category::NAMES[usize::from(self.category_number(strength))].1
    }
}

/// The ten ways to take three dice from a board, each still sorted.
fn triples([a, b, c, d, e]: [u16; 5]) -> [[u16; 3]; 10] {
    [
        [a, b, c],
        [a, b, d],
        [a, b, e],
        [a, c, d],
        [a, c, e],
        [a, d, e],
        [b, c, d],
        [b, c, e],
        [b, d, e],
        [c, d, e],
    ]
}

/// The five ways to put one die in place of one of the board's.
fn swaps(board: [u16; 5], die: u16) -> impl Iterator<Item = [u16; 5]> {
    (0..5).map(move |replaced| from_fn(|at| if at == replaced { die } else { board[at] }))
}
