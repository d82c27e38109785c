//! The pairs of limits that a search tries.

use crate::error::{Result, refuse};
use crate::game::number::grouped;
use crate::game::{AnteLimits, MAX_ANTE};
use crate::study::bounds;
use crate::study::crowd::Guest;
use crate::study::limits::Limits;

/// The most pairs in one search. The usual minimums and maximums never make this many.
const MAX_PAIRS: usize = 5_000;

/// The round numbers that people post as limits, up to the highest ante allowed. Each is raised to
/// a multiple of `step`.
fn usual_limits(step: u64) -> Vec<u64> {
    let tens = (0..9)
        .flat_map(|power| [10, 15, 20, 25, 30, 40, 50, 60, 80].map(|it| it * 10u64.pow(power)));
    let all = [1u64, 2, 3, 4, 5, 6, 8].into_iter().chain(tens).map(|it| it.next_multiple_of(step));
    let mut usual: Vec<_> = all.take_while(|&limit| limit <= MAX_ANTE).collect();
    usual.dedup();
    usual
}

/// Checks the `antes` that the user listed as `name`. Returns those that are multiples of `step`,
/// in order.
fn given(name: &str, antes: &[u64], step: u64) -> Result<Vec<u64>> {
    antes.iter().try_for_each(|&ante| bounds::check(name, ante, bounds::ANTE))?;
    let mut antes: Vec<_> = antes.iter().copied().filter(|ante| ante % step == 0).collect();
    antes.sort_unstable();
    antes.dedup();
    if antes.is_empty() {
        refuse!("none of the {name} is a multiple of the step, {}", grouped(step));
    }
    Ok(antes)
}

/// The pairs to try, ordered by minimum and then by maximum.
pub(super) fn pairs(goals: &Limits, guests: &[Guest], cover: u64) -> Result<Vec<AnteLimits>> {
    let (house, usual) = (&goals.house, usual_limits(goals.step));
    let minimums = if goals.minimums.is_empty() {
        let highest = guests.iter().map(Guest::highest_minimum).max().unwrap_or(1);
        usual[..usual.partition_point(|&limit| limit <= highest).max(1)].to_vec()
    } else {
        given("minimums", &goals.minimums, goals.step)?
    };
    let maximums = if goals.maximums.is_empty() {
        // A guest with no goal is taken to win no more than the bank.
        let stakes =
            guests.iter().map(|it| it.highest_stake(cover, house.night_rounds, house.bank));
        let highest = stakes.chain(minimums.iter().copied()).max().unwrap_or(1);
        usual[..usual.len().min(usual.partition_point(|&limit| limit < highest) + 1)].to_vec()
    } else {
        given("maximums", &goals.maximums, goals.step)?
    };
    let pairs = minimums.iter().flat_map(|&min| {
        maximums[maximums.partition_point(|&max| max < min)..]
            .iter()
            .map(move |&max| AnteLimits { min, max })
    });
    match pairs.take(MAX_PAIRS + 1).collect::<Vec<_>>() {
        pairs if pairs.is_empty() => refuse!("every minimum is above every maximum"),
        pairs if pairs.len() > MAX_PAIRS => {
            refuse!(
                "the minimums and maximums make more than the limit of {} pairs",
                grouped(MAX_PAIRS as u64)
            )
        }
        pairs => Ok(pairs),
    }
}
