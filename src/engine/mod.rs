//! Batches, seeding, threads, progress and stopping, and dice in bulk. Knows no game.

mod dice;
mod lanes;
mod runner;

pub(crate) use dice::{BLOCK, Block, Dice, Die, Sides, Singles};
pub(crate) use lanes::{ByteLanes, Marks, write_wide};
pub(crate) use runner::{Batch, MAX_THREADS, Plan, Progress, Runner, Stream};

/// The most rounds that one simulation may play.
pub(crate) const MAX_ROUNDS: u64 = 10_000_000_000_000;

/// Which of the two simulators plays the rounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Engine {
    /// The tuned kernel.
    #[default]
    Fast,
    /// Rolls die by die and reads like the rule book. Far slower; it is there to check the rest.
    Plain,
}
