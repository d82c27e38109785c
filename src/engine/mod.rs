//! The machinery of every simulation: seeded batches on a pool of threads (`runner`), their output
//! in order (`in_order`), dice rolled in bulk (`dice`), and SIMD operations on blocks of rounds
//! (`lanes`). Exact counts are shared through a `cache`. Nothing here knows about a particular game.

mod cache;
mod dice;
mod in_order;
mod lanes;
mod runner;

pub(crate) use cache::{Cache, CacheKey};
pub(crate) use dice::{Dice, Die, Sides, Singles, Stream};
#[cfg(test)]
pub(crate) use lanes::every_level;
pub(crate) use lanes::{BLOCK, Block, ByteLanes, Marks, align_stack, write_wide};
pub(crate) use runner::MAX_THREADS;
pub(crate) use runner::Progress;
pub(crate) use runner::{Batch, Plan, Runner};

/// The most rounds that one simulation may play.
pub(crate) const MAX_ROUNDS: u64 = 10_000_000_000_000;

/// Which of the two simulators plays the rounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum, serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "cli", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Engine {
    /// Plays many rounds at once with vector instructions.
    #[default]
    #[cfg_attr(feature = "cli", value(help = None))]
    Fast,
    /// Rolls one die at a time, and follows the rule book step by step. It is far slower, and
    /// exists to check the fast engine and the exact count.
    #[cfg_attr(feature = "cli", value(help = None))]
    Plain,
}
