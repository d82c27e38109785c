//! Finds the straights that hands make with a board, in vector registers. Faces count from 0.
//!
//! A straight takes at least three of the board's five dice, and so passes through the board's
//! middle face. Only the four faces on either side of that one matter, and they fit in a byte.

use fearless_simd::prelude::*;

use super::board::Hand;
use super::rules::{Selection, ShowdownRules};
use crate::engine::ByteLanes;

/// The bits of the faces from four below the middle to five above. Those below take the low half
/// of the byte and those above the high half, each nearest first.
const NEIGHBOUR_BITS: [u8; 10] = [0x08, 0x04, 0x02, 0x01, 0, 0x10, 0x20, 0x40, 0x80, 0];

/// How far the faces in half a byte run from the middle without a gap.
const RUN: [u8; 16] = [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0, 4];

/// The low straight wraps around, and so has bits of its own: the lowest four faces, and the ace.
const LOW_BITS: [u8; 5] = [1, 2, 4, 8, 0];
const ACE_BIT: u8 = 16;
const LOW_STRAIGHT: u8 = 31;
const LOW_TOP: u8 = 3;

pub(super) struct Straights<S: Simd> {
    rules: ShowdownRules,
    middle: S::u8s,
    /// The bits of the board's faces, of each kind.
    neighbours: S::u8s,
    low_faces: S::u8s,
}

impl<S: Simd> Straights<S> {
    #[inline(always)]
    pub(super) fn new(sorted: &[S::u8s; 5], rules: ShowdownRules) -> Self {
        let (middle, none) = (sorted[2], sorted[2].all(0));
        let mut board = Self { rules, middle, neighbours: none, low_faces: none };
        for &die in sorted {
            board.neighbours |= board.neighbour_bit(die);
            if rules.low_straight {
                board.low_faces |= board.low_bit(die);
            }
        }
        board
    }

    /// The top of the hand's best straight, or 0 if it makes none.
    #[inline(always)]
    pub(super) fn best(&self, hand: Hand<S>) -> S::u8s {
        let shown = self.neighbours | self.neighbour_bit(hand.high) | self.neighbour_bit(hand.low);
        let mut highest_top = self.middle + (shown >> 4).look_up(RUN);
        let mut lowest_top = self.middle + 4 - (shown & 15).look_up(RUN);
        let both_play = self.rules.selection == Selection::TwoPlusThree;
        if both_play {
            // It must reach both dice, which a pair cannot be part of.
            highest_top = highest_top.min(hand.low + 4).unless(hand.is_pair());
            lowest_top = lowest_top.max(hand.high);
        }
        let top = highest_top.unless(lowest_top.exceeds(highest_top));
        if !self.rules.low_straight {
            return top;
        }
        let (high, low) = (self.low_bit(hand.high), self.low_bit(hand.low));
        let mut shown = self.low_faces | high | low;
        if both_play {
            shown = shown.unless(high.min(low).simd_eq(0) | hand.is_pair());
        }
        top.max(top.all(LOW_TOP).only_if(shown.simd_eq(LOW_STRAIGHT)))
    }

    #[inline(always)]
    fn neighbour_bit(&self, face: S::u8s) -> S::u8s {
        // A face too far below wraps around, and ends up with those too far above.
        (face - (self.middle - 4)).min(9).look_up(NEIGHBOUR_BITS)
    }

    #[inline(always)]
    fn low_bit(&self, face: S::u8s) -> S::u8s {
        face.min(4).look_up(LOW_BITS).plus_if(ACE_BIT, face.simd_eq(self.rules.sides - 1))
    }
}
