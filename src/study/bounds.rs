//! The allowed range of every count that a study takes. Within these ranges, nothing overflows.

use std::ops::RangeInclusive;

use crate::engine::MAX_ROUNDS;
use crate::error::{Result, refuse};
use crate::game::MAX_ANTE;
use crate::game::number::grouped;

const MAX_COINS: u64 = 1_000_000_000_000_000;

pub(crate) const ROUNDS: RangeInclusive<u64> = 1..=MAX_ROUNDS;
pub(crate) const TRIALS: RangeInclusive<u64> = 1..=10_000_000_000;
pub(crate) const NIGHTS: RangeInclusive<u64> = 1..=100_000;
pub(crate) const NIGHT_ROUNDS: RangeInclusive<u64> = 1..=10_000_000;
pub(crate) const ANTE: RangeInclusive<u64> = 1..=MAX_ANTE;
/// The coins that a player brings, or aims for.
pub(crate) const PURSE: RangeInclusive<u64> = 1..=MAX_COINS;
/// The house's bank, or its nightly cost.
pub(crate) const FUNDS: RangeInclusive<u64> = 0..=MAX_COINS;

/// Refuses a `count` outside `range`, calling it `name`. A `count` of `None` passes.
pub(crate) fn check(
    name: &str,
    count: impl Into<Option<u64>>,
    range: RangeInclusive<u64>,
) -> Result<()> {
    if let Some(count) = count.into().filter(|count| !range.contains(count)) {
        let (least, most) = (grouped(*range.start()), grouped(*range.end()));
        refuse!("{name} must be from {least} to {most}, not {}", grouped(count));
    }
    Ok(())
}

/// Refuses `trials` trials of `rounds_each` rounds if they pass the engine's limit on rounds.
pub(crate) fn check_total_rounds(trials: u64, rounds_each: u64) -> Result<()> {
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

/// Refuses a sweep whose `rule_sets` take more `rounds` together than the engine's limit.
pub(crate) fn check_rounds_of_sweep(rule_sets: usize, rounds: u64) -> Result<()> {
    if rounds > MAX_ROUNDS {
        refuse!(
            "{} rule sets would take {} rounds, past the limit of {} rounds in all",
            grouped(rule_sets as u64),
            grouped(rounds),
            grouped(MAX_ROUNDS)
        );
    }
    Ok(())
}
