//! Questions asked of a game.

pub(crate) mod bankroll;
mod feed;
pub(crate) mod judge;
pub(crate) mod limits;
pub(crate) mod report;
pub(crate) mod simulation;
pub(crate) mod sweep;
pub(crate) mod tune;
mod walk;

use crate::engine::MAX_ROUNDS;
use crate::error::{Result, refuse};
use crate::game::number::grouped;

/// The largest purse, goal, bank or nightly cost, in coins.
pub(crate) const MAX_COINS: u64 = 1_000_000_000_000_000;
pub(crate) const MAX_NIGHT_ROUNDS: u64 = 10_000_000;
pub(crate) const MAX_NIGHTS: u64 = 100_000;
pub(crate) const MAX_TRIALS: u64 = 10_000_000_000;

pub(crate) const DEFAULT_PURSE: u64 = 200;
pub(crate) const DEFAULT_NIGHT_ROUNDS: u64 = 120;

fn check_count(name: &str, count: u64, most: u64) -> Result<()> {
    if !(1..=most).contains(&count) {
        refuse!("{name} must be from 1 to {}, not {}", grouped(most), grouped(count));
    }
    Ok(())
}

fn check_total_rounds(trials: u64, rounds_each: u64) -> Result<()> {
    if trials.saturating_mul(rounds_each) > MAX_ROUNDS {
        refuse!(
            "{} trials of {} rounds each pass the limit of {} rounds in all",
            grouped(trials),
            grouped(rounds_each),
            grouped(MAX_ROUNDS)
        );
    }
    Ok(())
}
