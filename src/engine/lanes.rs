//! Picks out the few rounds of a block that need attention one at a time.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::{BLOCK, Block};

/// A set of a block's rounds, which iterates in order.
pub(crate) struct Rounds {
    words: [u64; BLOCK / 64],
    /// Bit `n` is set while word `n` has rounds left, so that finding the next takes no loop.
    occupied: u32,
}

/// The rounds in which two blocks hold the same value.
#[inline(always)]
pub(crate) fn equal_lanes<S: Simd>(simd: S, one: &Block, other: &Block) -> Rounds {
    let mut words = [0; BLOCK / 64];
    let chunks = one.as_chunks::<32>().0.iter().zip(other.as_chunks::<32>().0);
    for (chunk, (one, other)) in chunks.enumerate() {
        let equal = u16x32::from_slice(simd, one).simd_eq(u16x32::from_slice(simd, other));
        words[chunk / 2] |= equal.to_bitmask() << (chunk % 2 * 32);
    }
    let occupied = words.iter().rev().fold(0, |bits, &word| bits << 1 | u32::from(word != 0));
    Rounds { words, occupied }
}

impl Iterator for Rounds {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let at = self.occupied.trailing_zeros() as usize;
        let word = self.words.get_mut(at)?;
        let round = at * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.occupied ^= u32::from(*word == 0) << at;
        Some(round)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn finds_each_equal_round_once_and_in_order() {
        for wanted in [vec![], vec![0, 31, 32, 63, 64, 200, BLOCK - 1], (0..BLOCK).collect()] {
            let block: Block = std::array::from_fn(|round| wanted.contains(&round).into());
            let found = dispatch!(Level::new(), simd => equal_lanes(simd, &block, &[1; BLOCK]));
            assert_eq!(found.collect::<Vec<_>>(), wanted);
        }
    }
}
