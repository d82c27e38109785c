//! Blocks of rounds, and SIMD operations on them with one round in each lane.
//!
//! No operation mixes lanes, so vectors can be as wide as the processor allows without changing a
//! result.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// The number of rounds played at once: enough to fill the vector units, and few enough to stay in
/// the first-level cache.
pub(crate) const BLOCK: usize = 256;

/// One value for each round of a block.
pub(crate) type Block<T = u16> = [T; BLOCK];

/// Operations on a vector that holds one byte for each of several rounds.
pub(crate) trait ByteLanes<S: Simd>:
    SimdInt<S, Element = u8, ByteVector = Self, Block = u8x16<S>>
{
    /// The index in a block at which each vector starts.
    #[inline(always)]
    fn starts() -> impl Iterator<Item = usize> {
        (0..BLOCK / Self::LEN).map(|vector| vector * Self::LEN)
    }

    #[inline(always)]
    fn read(simd: S, block: &Block<u8>, start: usize) -> Self {
        Self::from_slice(simd, &block[start..][..Self::LEN])
    }

    #[inline(always)]
    fn write(self, block: &mut Block<u8>, start: usize) {
        self.store_slice(&mut block[start..][..Self::LEN]);
    }

    /// A vector with `value` in every lane.
    #[inline(always)]
    fn all(self, value: u8) -> Self {
        Self::splat(self.token(), value)
    }

    /// Keeps the lanes where `holds` is set, and zeroes the others.
    #[inline(always)]
    fn only_if(self, holds: Self::Mask) -> Self {
        holds.select(self, self.all(0))
    }

    /// Zeroes the lanes where `holds` is set, and keeps the others.
    #[inline(always)]
    fn unless(self, holds: Self::Mask) -> Self {
        holds.select(self.all(0), self)
    }

    #[inline(always)]
    fn plus_if(self, step: u8, holds: Self::Mask) -> Self {
        self + self.all(step).only_if(holds)
    }

    /// The lanes that are greater than `other`. All values must be under 128, because they are
    /// compared as signed bytes, which AVX2 does in one instruction.
    #[inline(always)]
    fn exceeds(self, other: impl SimdInto<Self, S>) -> Self::Mask {
        self.cast_signed().simd_gt(other.simd_into(self.token()).cast_signed())
    }

    /// Replaces each lane by its entry in `table`. Every lane must be a valid index, and `table`
    /// may have at most 16 entries.
    #[inline(always)]
    fn look_up<const N: usize>(self, table: [u8; N]) -> Self {
        let mut padded = [0; 16];
        padded[..N].copy_from_slice(&table);
        Self::block_splat(u8x16::from_slice(self.token(), &padded)).swizzle_dyn_within_blocks(self)
    }
}

impl<S: Simd, V> ByteLanes<S> for V where
    V: SimdInt<S, Element = u8, ByteVector = V, Block = u8x16<S>>
{
}

/// Makes the compiler align the calling function's stack frame to a cache line, by giving it a local
/// that needs that. Otherwise the vectors that do not fit in registers are stored wherever the stack
/// happens to be, and many straddle two lines.
#[inline(always)]
pub(crate) fn align_stack() {
    #[repr(align(64))]
    struct CacheLine;
    let line = (CacheLine, 0u8);
    std::hint::black_box(&line);
}

/// Writes `digits[0] * base + digits[1]` for each lane into `block`, from index `start`. The
/// results are 16 bits wide, since they may not fit in a byte.
#[inline(always)]
pub(crate) fn write_wide<S: Simd>(digits: [S::u8s; 2], base: u16, block: &mut Block, start: usize) {
    let (upper, lower) = (digits[0].widen(), digits[1].widen());
    let (first, last) = block[start..][..S::u8s::LEN].split_at_mut(S::u16s::LEN);
    (upper.0 * base + lower.0).store_slice(first);
    (upper.1 * base + lower.1).store_slice(last);
}

/// A bit set over the positions in `BLOCKS` blocks. Vector code marks the few positions that need
/// special handling, and scalar code then visits them one at a time.
pub(crate) struct Marks<const BLOCKS: usize = 1>([[u64; BLOCK / 64]; BLOCKS]);

impl<const BLOCKS: usize> Marks<BLOCKS> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        const { assert!(BLOCKS * BLOCK <= 64 * 64, "each word of marks needs a bit") };
        Self([[0; _]; _])
    }

    /// Marks the lanes where `holds` is set, in a vector whose first lane is at position `start`.
    #[inline(always)]
    pub(crate) fn add<S: Simd>(&mut self, start: usize, holds: impl SimdMask<S>) {
        self.0.as_flattened_mut()[start / 64] |= holds.to_bitmask() << (start % 64);
    }

    /// Yields the marked positions in order, and clears each one.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> impl Iterator<Item = usize> {
        self.take_from(BLOCKS)
    }

    /// Like [`Self::take`], but looks only at the first `blocks` blocks.
    #[inline(always)]
    pub(crate) fn take_from(&mut self, blocks: usize) -> impl Iterator<Item = usize> {
        let words = self.0[..blocks].as_flattened_mut();
        // Bit `n` is set while word `n` has marks left, so finding the next mark needs no loop.
        let mut occupied =
            words.iter().rev().fold(0, |bits, &word| bits << 1 | u64::from(word != 0));
        std::iter::from_fn(move || {
            let at = occupied.trailing_zeros() as usize;
            let word = words.get_mut(at)?;
            let place = at * 64 + word.trailing_zeros() as usize;
            *word &= *word - 1;
            occupied ^= u64::from(*word == 0) << at;
            Some(place)
        })
    }
}

/// Every level of vector instructions that this processor has.
#[cfg(test)]
pub(crate) fn every_level() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;

    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(Level::baseline()), Some(best)];
    levels.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;

    #[inline(always)]
    fn marked<S: Simd>(simd: S, wanted: &[usize]) -> Vec<usize> {
        let mut marks = Marks::<8>::new();
        for first in (0..8 * BLOCK).step_by(BLOCK) {
            let block = std::array::from_fn(|round| wanted.contains(&(first + round)).into());
            for start in S::u8s::starts() {
                marks.add(first + start, S::u8s::read(simd, &block, start).exceeds(0));
            }
        }
        marks.take().collect()
    }

    #[test]
    fn each_mark_is_found_once_and_in_order() {
        let edges = vec![0, 31, 32, 63, 64, 200, BLOCK - 1, BLOCK, 8 * BLOCK - 1];
        for wanted in [vec![], edges, (0..8 * BLOCK).collect()] {
            for instructions in every_level() {
                assert_eq!(dispatch!(instructions, simd => marked(simd, &wanted)), wanted);
            }
        }
    }
}
