//! The pairs of limits that a search tries, and the banks that it answers for.

use std::collections::BTreeSet;

use crate::error::{Result, refuse};
use crate::game::number::grouped;
use crate::game::{AnteLimits, MAX_ANTE, Money, usual_antes};
use crate::study::bounds;
use crate::study::crowd::Guest;
use crate::study::house::House;
use crate::study::limits::Limits;

/// The most pairs in one search.
const MAX_PAIRS: usize = 5_000;

/// The guests' own antes are added to the usual limits only while they make at most this many
/// pairs.
const MAX_PAIRS_WITH_OWN_ANTES: usize = 800;

/// The most parts into which the gap between two neighbours is cut at once.
const MAX_PARTS: u64 = 10;

/// The round numbers that people post as limits, each raised to a multiple of `step`.
fn usual_limits(step: u64) -> Vec<u64> {
    let all = usual_antes().map(|it| it.next_multiple_of(step));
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

/// The most that any of `guests` would stake in `game`, under any limits.
pub(super) fn highest_stake(house: House, guests: &[Guest], game: &dyn Money) -> u64 {
    // A guest with no goal is taken to win no more than the bank. Where guests play each other,
    // the bound is instead all that the guests of a very busy night bring.
    let brought = |it: &Guest| it.purse as f64 * (it.per_night + 3.0 * it.per_night.sqrt() + 1.0);
    let winnings = match game.antes_must_match() {
        true => (guests.iter().map(brought).sum::<f64>() as u64).min(*bounds::PURSE.end()),
        false => house.bank,
    };
    let stakes =
        guests.iter().map(|it| it.highest_stake(game.cover(), house.night_rounds, winnings));
    stakes.max().unwrap_or(1)
}

/// The pairs to try, ordered by minimum and then by maximum.
pub(super) fn pairs(
    goals: &Limits,
    guests: &[Guest],
    posted: AnteLimits,
    highest_stake: u64,
) -> Result<Vec<AnteLimits>> {
    let (usual, step) = (usual_limits(goals.step), goals.step);
    let listed =
        |name, antes: &[u64]| (!antes.is_empty()).then(|| given(name, antes, step)).transpose();
    let (minimums, maximums) =
        (listed("minimums", &goals.minimums)?, listed("maximums", &goals.maximums)?);
    let highest_minimum = guests.iter().map(Guest::highest_minimum).max().unwrap_or(1);
    // The usual limits, with the guests' own antes and the limit now posted.
    let with_own = |usual: &[u64], own: &mut dyn Iterator<Item = u64>, posted: u64| {
        let own = own.map(|ante| ante.next_multiple_of(step)).filter(|&ante| ante <= MAX_ANTE);
        let posted = Some(posted).filter(|it| it % step == 0);
        Vec::from_iter(usual.iter().copied().chain(own).chain(posted).collect::<BTreeSet<_>>())
    };

    // A crowd with very many different antes would make too many pairs. The antes of its rarest
    // guests are then left out.
    let mut commonest: Vec<_> = guests.iter().collect();
    commonest.sort_by(|a, b| b.per_night.total_cmp(&a.per_night));
    for kept in (0..=guests.len()).rev() {
        let guests = &commonest[..kept];
        let minimums = minimums.clone().unwrap_or_else(|| {
            let usual = &usual[..usual.partition_point(|&it| it <= highest_minimum).max(1)];
            let mut own = guests.iter().flat_map(|it| [it.ante, it.highest_minimum()]);
            let all = with_own(usual, &mut own, posted.min).into_iter();
            let mut all: Vec<_> =
                all.map(|it| it.max(goals.lowest_minimum.next_multiple_of(step))).collect();
            all.dedup();
            all
        });
        let maximums = maximums.clone().unwrap_or_else(|| {
            let highest = minimums.iter().copied().fold(highest_stake, u64::max);
            let usual = &usual[..usual.len().min(usual.partition_point(|&it| it < highest) + 1)];
            with_own(usual, &mut guests.iter().map(|it| it.ante), posted.max)
        });
        let pairs = minimums.iter().flat_map(|&min| {
            let maximums = &maximums[maximums.partition_point(|&max| max < min)..];
            maximums.iter().map(move |&max| AnteLimits { min, max })
        });
        let most = if kept > 0 { MAX_PAIRS_WITH_OWN_ANTES } else { MAX_PAIRS };
        match pairs.take(most + 1).collect::<Vec<_>>() {
            pairs if pairs.is_empty() => refuse!("every minimum is above every maximum"),
            pairs if pairs.len() <= most => return Ok(pairs),
            _ => {}
        }
    }
    refuse!(
        "the minimums and maximums make more than the limit of {} pairs",
        grouped(MAX_PAIRS as u64)
    )
}

/// The pairs among `pairs` that stand next to each other: with the same minimum, with the same
/// maximum, or with one ante only. A limit whose values the user listed is not varied.
pub(super) fn neighbours(pairs: &[AnteLimits], goals: &Limits) -> Vec<[AnteLimits; 2]> {
    let [any_minimum, any_maximum] = [&goals.minimums, &goals.maximums].map(Vec::is_empty);
    let next = |low: &AnteLimits| {
        let first = |is_in_line: &dyn Fn(&AnteLimits) -> bool| {
            let higher = pairs.iter().filter(|it| (it.min, it.max) > (low.min, low.max));
            higher.copied().find(is_in_line).map(|high| [*low, high])
        };
        [
            first(&|it| any_maximum && it.min == low.min),
            first(&|it| any_minimum && it.max == low.max),
            first(&|it| any_minimum && any_maximum && low.min == low.max && it.min == it.max),
        ]
    };
    pairs.iter().flat_map(next).flatten().collect()
}

/// The limits in multiples of `step` between two neighbours. A wide gap gives only some of them,
/// evenly spaced, and the search then looks between those.
pub(super) fn between(low: AnteLimits, high: AnteLimits, step: u64) -> Vec<AnteLimits> {
    let steps = (high.min - low.min).max(high.max - low.max) / step;
    let parts = steps.min(MAX_PARTS);
    let at = |low: u64, high: u64, part| low + (high - low) / step * part / parts * step;
    let limits =
        |part| AnteLimits { min: at(low.min, high.min, part), max: at(low.max, high.max, part) };
    (1..parts).map(limits).collect()
}

/// Each bank of 1, 2 or 5 times a power of ten, from a tenth of `bank` to ten times it, other than
/// `bank` itself.
pub(super) fn other_banks(bank: u64) -> impl Iterator<Item = u64> {
    let round = (0..=16).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    round.filter(move |&other| other != bank && (bank.div_ceil(10)..=10 * bank).contains(&other))
}
