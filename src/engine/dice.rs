//! Exactly uniform dice, rolled singly or many at a time with SIMD.
//!
//! Bulk dice use Lemire's method. A random 16-bit word `w` picks one of `n` outcomes as the high
//! half of `w * n`. The word is rejected and drawn again if the low half is under `2^16 mod n`,
//! which leaves every outcome with the same number of words. With `n = sides^2`, multiplying by
//! `sides` twice reads off the outcome's two digits, which are two independent dice.
//!
//! The vectors have a fixed number of lanes, so a seed gives the same dice on every instruction
//! set. Whatever they load is aligned to a cache line, because a load that straddles two lines
//! makes rolling half as slow again.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32, u64x8};
use rand::Rng;
use rand::distr::{Distribution, Uniform};

use super::lanes::{Block, Marks};

/// The random number generator behind every die.
pub(crate) type Stream = rand_xoshiro::Xoshiro256PlusPlus;

const GENERATORS: usize = 8;
const WORDS_PER_STEP: usize = GENERATORS * 4;

/// Bulk dice are rolled in chunks of this many.
const CHUNK: usize = 2 * WORDS_PER_STEP;

/// The number of steps that share one test for rejected words. A chunk takes one step or two.
const STEPS_PER_CHECK: usize = 8;

/// The words from one step of every generator.
type Words = [u16; WORDS_PER_STEP];

/// The words of the steps that share a test.
#[repr(align(64))]
struct Buffer([Words; STEPS_PER_CHECK]);

/// The largest die of which two are read from one word. Larger dice take a word each, because too
/// many words would otherwise be rejected.
const MAX_SIDES_FOR_TWO: u8 = 36;

/// A single fair die, with faces from 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Die(Uniform<u8>);

impl Die {
    #[inline]
    pub(crate) fn new(sides: u8) -> Self {
        // Unlike `random_range`, `Uniform` is exactly unbiased.
        Self(Uniform::new_inclusive(1, sides).expect("a die has at least one side"))
    }

    #[inline]
    pub(crate) fn roll(self, stream: &mut Stream) -> u8 {
        self.0.sample(stream)
    }
}

/// A source of dice in bulk: eight xoshiro256++ generators that are stepped together in SIMD lanes.
#[repr(C, align(64))]
pub(crate) struct Dice {
    state: [[u64; GENERATORS]; 4],
    /// A ninth generator, which replaces rejected words.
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

    /// Fills `blocks` with fresh dice, whose faces count from 0.
    pub(crate) fn roll(&mut self, sides: &Sides, blocks: &mut [Block<u8>]) {
        self.roll_chunks(sides, blocks.as_flattened_mut().as_chunks_mut().0);
    }

    /// Dice to be taken one at a time, for the few rounds of a block that need extra rolls.
    #[inline]
    pub(crate) fn singles<'a>(&'a mut self, sides: &'a Sides) -> Singles<'a> {
        Singles { dice: self, sides, faces: [[0; CHUNK]], used: CHUNK }
    }

    fn roll_chunks(&mut self, sides: &Sides, chunks: &mut [[u8; CHUNK]]) {
        dispatch!(self.instructions, simd => self.roll_in_lanes(simd, sides, chunks));
    }

    #[inline(always)]
    fn roll_in_lanes<S: Simd>(&mut self, simd: S, sides: &Sides, chunks: &mut [[u8; CHUNK]]) {
        let load = |part: usize| u64x8::from_slice(simd, &self.state[part]);
        let mut state = [load(0), load(1), load(2), load(3)];
        let mut buffer = Buffer([[0; _]; _]);
        let steps_per_chunk = if sides.two_to_a_word { 1 } else { 2 };
        for chunks in chunks.chunks_mut(STEPS_PER_CHECK / steps_per_chunk) {
            let steps = &mut buffer.0[..chunks.len() * steps_per_chunk];
            let mut least = u16x32::splat(simd, u16::MAX);
            for words in &mut *steps {
                let fresh = next_words(simd, &mut state);
                least = least.min(fresh * sides.outcomes);
                fresh.store_slice(words);
            }
            if least.simd_lt(sides.threshold).any_true() {
                sides.redraw(simd, steps, &mut self.spare);
            }
            sides.read(simd, steps, chunks);
        }
        for (part, saved) in state.iter().zip(&mut self.state) {
            part.store_slice(saved);
        }
    }
}

/// Hands out dice one at a time from a buffered chunk. Dice left in the buffer are discarded.
pub(crate) struct Singles<'a> {
    dice: &'a mut Dice,
    sides: &'a Sides,
    faces: [[u8; CHUNK]; 1],
    used: usize,
}

impl Singles<'_> {
    /// The next die's face, from 0.
    #[inline]
    pub(crate) fn roll(&mut self) -> u8 {
        if self.used >= CHUNK {
            self.dice.roll_chunks(self.sides, &mut self.faces);
            self.used = 0;
        }
        self.used += 1;
        self.faces[0][self.used - 1]
    }
}

/// The constants for turning random words into dice of one size.
#[repr(C, align(64))]
pub(crate) struct Sides {
    /// The number of sides in every lane, and that number times 256, which puts a face in the upper
    /// byte. Each chunk has its own copy. Given a single copy, the compiler widens it before the
    /// loop, and then fails to use the multiply-high instruction.
    multipliers: [[Words; 2]; STEPS_PER_CHECK],
    two_to_a_word: bool,
    /// The number of outcomes that a word chooses among: the sides, or their square.
    outcomes: u16,
    /// A word is rejected if the low half of `word * outcomes` is under this.
    threshold: u16,
}

impl Sides {
    pub(crate) const fn new(sides: u8) -> Self {
        let (two_to_a_word, sides) = (sides <= MAX_SIDES_FOR_TWO, sides as u16);
        let outcomes = if two_to_a_word { sides * sides } else { sides };
        let threshold = outcomes.wrapping_neg() % outcomes;
        Self { multipliers: [[[sides; _], [sides << 8; _]]; _], two_to_a_word, outcomes, threshold }
    }

    #[inline]
    fn accepts(&self, word: u16) -> bool {
        word.wrapping_mul(self.outcomes) >= self.threshold
    }

    /// Replaces each rejected word in `steps` with an accepted one from `spare`.
    #[inline(always)]
    fn redraw<S: Simd>(&self, simd: S, steps: &mut [Words], spare: &mut Stream) {
        // Each word gets a mark for each of its bytes, because some processors take many times as long
        // to pack the marks of whole words.
        let (mut rejected, one, zero) =
            (Marks::<2>::new(), u16x32::splat(simd, 1), u16x32::splat(simd, 0));
        for (step, words) in steps.iter().enumerate() {
            let products = u16x32::from_slice(simd, words) * self.outcomes;
            let flags = products.simd_lt(self.threshold).select(one, zero).to_bytes();
            rejected.add(step * size_of::<Words>(), flags.simd_eq(1));
        }
        for byte in rejected.take() {
            steps.as_flattened_mut()[byte / 2] = loop {
                let word = (spare.next_u64() >> 48) as u16;
                if self.accepts(word) {
                    break word;
                }
            };
        }
    }

    /// Turns accepted words into faces.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, steps: &[Words], chunks: &mut [[u8; CHUNK]]) {
        let load = |words: &Words| u16x32::from_slice(simd, words);
        let chunks = chunks.iter_mut().zip(&self.multipliers);
        if self.two_to_a_word {
            for ((faces, [sides, shifted]), words) in chunks.zip(steps) {
                let (words, sides) = (load(words), load(sides));
                store_faces(
                    high_half(words, sides),
                    high_half(words * sides, load(shifted)),
                    faces,
                );
            }
        } else {
            for ((faces, [sides, shifted]), [words, more]) in chunks.zip(steps.as_chunks().0) {
                store_faces(
                    high_half(load(words), load(sides)),
                    high_half(load(more), load(shifted)),
                    faces,
                );
            }
        }
    }
}

/// Stores two faces for each lane: the low byte of `lower`, then the high byte of `upper`.
#[inline(always)]
fn store_faces<S: Simd>(lower: u16x32<S>, upper: u16x32<S>, faces: &mut [u8; CHUNK]) {
    let both = lower | upper & 0xff00;
    let both = if cfg!(target_endian = "little") { both } else { both.swap_bytes() };
    both.to_bytes().store_slice(faces);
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

/// The high 16 bits of the product in each lane.
#[inline(always)]
fn high_half<S: Simd>(one: u16x32<S>, other: u16x32<S>) -> u16x32<S> {
    let mut halves = [0; WORDS_PER_STEP];
    for lane in 0..WORDS_PER_STEP {
        halves[lane] = ((u32::from(one[lane]) * u32::from(other[lane])) >> 16) as u16;
    }
    u16x32::from_slice(one.token(), &halves)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::engine::BLOCK;

    fn rolled(sides: u8, blocks: usize, instructions: Level) -> Vec<u8> {
        let mut blocks = vec![[0; BLOCK]; blocks];
        let mut dice = Dice::new(Stream::seed_from_u64(1), instructions);
        blocks.chunks_mut(3).for_each(|blocks| dice.roll(&Sides::new(sides), blocks));
        blocks.concat()
    }

    /// The dice that `rolled` should give, computed one word at a time with the reference
    /// generator.
    fn rolled_slowly(sides: u8, blocks: usize) -> Vec<u8> {
        let mut spare = Stream::seed_from_u64(1);
        let mut generators = [(); GENERATORS].map(|()| {
            let generator = spare.clone();
            spare.jump();
            generator
        });
        let (sides, for_two) = (u32::from(sides), sides <= MAX_SIDES_FOR_TWO);
        let outcomes = if for_two { sides * sides } else { sides };
        let mut pick = |mut word: u16| {
            while u32::from(word) * outcomes % 65_536 < 65_536 % outcomes {
                word = (spare.next_u64() >> 48) as u16;
            }
            u32::from(word) * outcomes / 65_536
        };
        let mut step = || -> Vec<u32> {
            let outputs = generators.iter_mut().map(|it| it.next_u64());
            let words = outputs.flat_map(|it| [0, 16, 32, 48].map(|shift| (it >> shift) as u16));
            words.map(&mut pick).collect()
        };
        let chunk = |_| -> Vec<[u32; 2]> {
            if for_two {
                step().into_iter().map(|both| [both / sides, both % sides]).collect()
            } else {
                step().into_iter().zip(step()).map(Into::into).collect()
            }
        };
        (0..blocks * BLOCK / CHUNK).flat_map(chunk).flatten().map(|face| face as u8).collect()
    }

    #[test]
    fn every_outcome_owns_the_same_number_of_accepted_words() {
        for sides in (2..=MAX_SIDES_FOR_TWO).chain([216]).map(Sides::new) {
            let outcomes = sides.outcomes;
            let mut words = vec![0; outcomes.into()];
            for word in (0..=u16::MAX).filter(|&word| sides.accepts(word)) {
                words[(usize::from(word) * usize::from(outcomes)) >> 16] += 1;
            }
            assert!(words.iter().all(|&count| count == 65_536 / u32::from(outcomes)), "{outcomes}");
        }
    }

    #[test]
    fn the_dice_are_those_of_the_reference_generator_after_its_jumps() {
        // In 1,000 blocks, some words are rejected for every size but 16.
        for sides in [6, 11, 12, 16, 20, 36, 37, 216, 255] {
            let expected = rolled_slowly(sides, 1000);
            for instructions in crate::engine::every_level() {
                assert!(rolled(sides, 1000, instructions) == expected, "d{sides}");
            }
        }
    }

    #[test]
    fn singles_use_each_die_once() {
        let mut dice = Dice::new(Stream::seed_from_u64(1), Level::new());
        let sides = Sides::new(12);
        let mut singles = dice.singles(&sides);
        assert_eq!([(); BLOCK].map(|()| singles.roll())[..], rolled(12, 1, Level::new()));
    }
}
