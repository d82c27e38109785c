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

/// The antes of this many kinds of guest are added to the usual limits, the commonest first.
const KINDS_WITH_OWN_ANTES: usize = 10;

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
pub(super) fn pairs(goals: &Limits, guests: &[Guest], game: &dyn Money) -> Result<Vec<AnteLimits>> {
    let (posted, highest_stake) = (game.ante_limits(), highest_stake(goals.house, guests, game));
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

    let mut commonest: Vec<_> = guests.iter().collect();
    commonest.sort_by(|a, b| b.per_night.total_cmp(&a.per_night));
    commonest.truncate(KINDS_WITH_OWN_ANTES);
    let minimums = minimums.unwrap_or_else(|| {
        let usual = &usual[..usual.partition_point(|&it| it <= highest_minimum).max(1)];
        let own = commonest.iter().flat_map(|it| [it.ante, it.highest_minimum()]);
        with_own(usual, &mut own.chain([game.payoff().lowest_fair_ante()]), posted.min)
    });
    let maximums = maximums.unwrap_or_else(|| {
        let highest = minimums.iter().copied().fold(highest_stake, u64::max);
        let usual = &usual[..usual.len().min(usual.partition_point(|&it| it < highest) + 1)];
        with_own(usual, &mut commonest.iter().map(|it| it.ante), posted.max)
    });
    let pairs = minimums.iter().flat_map(|&min| {
        let maximums = &maximums[maximums.partition_point(|&max| max < min)..];
        maximums.iter().map(move |&max| AnteLimits { min, max })
    });
    let pairs: Vec<_> = pairs.take(MAX_PAIRS + 1).collect();
    if pairs.is_empty() {
        refuse!("every minimum is above every maximum");
    }
    if pairs.len() > MAX_PAIRS {
        refuse!(
            "the minimums and maximums make more than the limit of {} pairs",
            grouped(MAX_PAIRS as u64)
        );
    }
    Ok(pairs)
}

/// The indices of those `pairs` that stand next to each other: with the same minimum, with the same
/// maximum, or with one ante only. `pairs` must be in order. A limit whose values the user listed is
/// not varied.
pub(super) fn neighbours(pairs: &[AnteLimits], goals: &Limits) -> Vec<[usize; 2]> {
    let [any_minimum, any_maximum] = [&goals.minimums, &goals.maximums].map(Vec::is_empty);
    let next = |(at, low): (usize, &AnteLimits)| {
        let first = |is_varied: bool, is_in_line: &dyn Fn(&AnteLimits) -> bool| {
            let later = if is_varied { &pairs[at + 1..] } else { &[] };
            later.iter().position(is_in_line).map(|skipped| [at, at + 1 + skipped])
        };
        [
            first(any_maximum, &|it| it.min == low.min),
            first(any_minimum, &|it| it.max == low.max),
            first(any_minimum && any_maximum && low.min == low.max, &|it| it.min == it.max),
        ]
    };
    pairs.iter().enumerate().flat_map(next).flatten().collect()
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
