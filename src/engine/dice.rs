//! Exactly uniform dice, a block at a time.
//!
//! A 16-bit word `w` picks one of `n` outcomes as the high half of `w * n`. Drawing again
//! whenever the low half is under `2^16 mod n` leaves every outcome the same number of words
//! (Lemire's method). With `n = sides^2`, multiplying by `sides` twice reads off the outcome's two
//! digits, which are two independent dice.
//!
//! Everything here is inlined into the kernels, so that it is compiled for each instruction set
//! they are. The lanes are the same on all of them, and so are the dice.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u16x32, u64x8};
use rand::Rng;
use rand::distr::{Distribution, Uniform};

use super::Stream;

/// Rounds played at once: enough to fill the vector units, few enough for the first-level cache.
pub(crate) const BLOCK: usize = 256;

/// One value for each round of a block.
pub(crate) type Block<T = u16> = [T; BLOCK];

const GENERATORS: usize = 8;
const WORDS_PER_STEP: usize = GENERATORS * 4;

/// Reads dice with so many sides, and faces from 0, out of accepted words.
///
/// It holds the number once for each round: given a single one, the compiler widens it before the
/// loop and then misses the instruction that multiplies for the high half.
pub(crate) struct Sides(Block);

impl Sides {
    pub(crate) const fn new(sides: u16) -> Self {
        Self([sides; BLOCK])
    }

    /// The outcomes that a word for one die is drawn among.
    pub(crate) fn of_one(&self) -> u16 {
        self.0[0]
    }

    /// The outcomes that a word for two dice is drawn among.
    pub(crate) fn of_two(&self) -> u16 {
        self.of_one().pow(2)
    }

    #[inline(always)]
    pub(crate) fn one_die(&self, words: &Block, round: usize) -> u16 {
        high_half(words[round], self.0[round])
    }

    #[inline(always)]
    pub(crate) fn two_dice(&self, words: &Block, round: usize) -> (u16, u16) {
        let (word, sides) = (words[round], self.0[round]);
        (high_half(word, sides), high_half(word.wrapping_mul(sides), sides))
    }
}

#[inline(always)]
fn high_half(one: u16, other: u16) -> u16 {
    ((u32::from(one) * u32::from(other)) >> 16) as u16
}

/// A word is drawn again if its product's low half is under this.
fn rejected_below(outcomes: u16) -> u16 {
    outcomes.wrapping_neg() % outcomes
}

/// A single fair die, with faces from 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Die(Uniform<u8>);

impl Die {
    pub(crate) fn new(sides: u8) -> Self {
        // Unlike `random_range`, `Uniform` is exactly unbiased.
        Self(Uniform::new_inclusive(1, sides).expect("a die has at least one side"))
    }

    #[inline]
    pub(crate) fn roll(self, stream: &mut Stream) -> u8 {
        self.0.sample(stream)
    }
}

/// Eight xoshiro256++ generators stepped side by side, and a ninth for odd single rolls.
pub(crate) struct Dice {
    state: [[u64; GENERATORS]; 4],
    pub spare: Stream,
    pub instructions: Level,
}

impl Dice {
    /// Each generator starts one jump (2^128 draws) after the last.
    pub(super) fn new(mut stream: Stream, instructions: Level) -> Self {
        let mut state = [[0; GENERATORS]; 4];
        for generator in 0..GENERATORS {
            for (part, bytes) in state.iter_mut().zip(stream.state().as_chunks().0) {
                part[generator] = u64::from_le_bytes(*bytes);
            }
            stream.jump();
        }
        Self { state, spare: stream, instructions }
    }

    /// Fills `words` with fresh words that each pick fairly among so many `outcomes`.
    #[inline(always)]
    pub(crate) fn draw<S: Simd>(&mut self, simd: S, outcomes: u16, words: &mut Block) {
        let threshold = rejected_below(outcomes);
        let load = |part: usize| u64x8::from_slice(simd, &self.state[part]);
        let mut state = [load(0), load(1), load(2), load(3)];
        for chunk in words.as_chunks_mut::<WORDS_PER_STEP>().0 {
            let fresh = next_words(simd, &mut state);
            fresh.store_slice(chunk);
            let rejected = (fresh * outcomes).simd_lt(threshold);
            if rejected.any_true() {
                redraw(&mut self.spare, outcomes, rejected.to_bitmask(), chunk);
            }
        }
        for (part, saved) in state.iter().zip(&mut self.state) {
            part.store_slice(saved);
        }
    }
}

/// One step of xoshiro256++ in every lane.
#[inline(always)]
fn next_words<S: Simd>(simd: S, [s0, s1, s2, s3]: &mut [u64x8<S>; 4]) -> u16x32<S> {
    let sum = *s0 + *s3;
    let output = ((sum << 23) | (sum >> 41)) + *s0;
    let shifted = *s1 << 17;
    *s2 ^= *s0;
    *s3 ^= *s1;
    *s1 ^= *s2;
    *s0 ^= *s3;
    *s2 ^= shifted;
    *s3 = (*s3 << 45) | (*s3 >> 19);
    if cfg!(target_endian = "little") {
        output.bitcast()
    } else {
        u16x32::from_fn(simd, |word| (output[word / 4] >> (word % 4 * 16)) as u16)
    }
}

#[inline(always)]
fn redraw(spare: &mut Stream, outcomes: u16, mut rejected: u64, words: &mut [u16]) {
    while rejected != 0 {
        let word = (spare.next_u64() >> 48) as u16;
        if word.wrapping_mul(outcomes) >= rejected_below(outcomes) {
            words[rejected.trailing_zeros() as usize] = word;
            rejected &= rejected - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand::SeedableRng;

    use super::*;

    fn blocks(outcomes: u16, count: usize) -> Vec<u16> {
        let mut dice = Dice::new(Stream::seed_from_u64(1), Level::new());
        let mut blocks = vec![[0; BLOCK]; count];
        for words in &mut blocks {
            dispatch!(dice.instructions, simd => dice.draw(simd, outcomes, words));
        }
        blocks.concat()
    }

    #[test]
    fn every_pair_of_faces_owns_the_same_number_of_accepted_words() {
        for sides in 2..=36u16 {
            let reader = Sides::new(sides);
            let outcomes = reader.of_two();
            let mut words = vec![0; outcomes.into()];
            for word in (0..=u16::MAX)
                .filter(|word| word.wrapping_mul(outcomes) >= rejected_below(outcomes))
            {
                let (first, second) = reader.two_dice(&[word; BLOCK], 0);
                words[usize::from(first * sides + second)] += 1;
            }
            assert!(words.iter().all(|&count| count == 65_536 / u32::from(outcomes)), "d{sides}");
        }
    }

    #[test]
    fn no_rejected_word_gets_through() {
        // 40,000 outcomes reject two words in five.
        for outcomes in [144, 400, 1296, 40_000] {
            let accepted = |word: &u16| word.wrapping_mul(outcomes) >= rejected_below(outcomes);
            assert!(blocks(outcomes, 200).iter().all(accepted));
        }
    }

    #[test]
    fn each_lane_is_the_reference_generator_after_its_jumps() {
        let words = blocks(256, 2);
        let mut start = Stream::seed_from_u64(1);
        for generator in 0..GENERATORS {
            let mut reference = start.clone();
            for step in words.chunks(WORDS_PER_STEP) {
                let parts = step[generator * 4..][..4].iter().rev();
                assert_eq!(
                    parts.fold(0, |all, &word| all << 16 | u64::from(word)),
                    reference.next_u64()
                );
            }
            start.jump();
        }
    }
}
