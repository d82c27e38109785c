//! The unit that speed is measured in.

use std::hint::black_box;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Takes so many *draws*: calls of the scalar generator in a tight loop.
pub(crate) fn draw(count: u64) -> u64 {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
    (0..black_box(count)).fold(0, |all, _| all ^ generator.next_u64())
}
