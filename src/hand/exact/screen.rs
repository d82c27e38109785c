//! Finds roughly what best play comes to under many tables of payouts at once, in floats. A search
//! of rules uses this to rule out most rule sets, and counts only the rest exactly.

use fearless_simd::{Level, dispatch};

use super::count::ShowdownCache;
use crate::game::{RoughFigures, UNIT};
use crate::hand::outcome::{Action, Outcome};
use crate::hand::payout::Payouts;
use crate::hand::rules::Rules;
use crate::hand::showdowns::Showdowns;

/// The most rule sets that are screened together. Each has a lane in the vector registers.
pub(crate) const SCREENED_AT_ONCE: usize = 32;

type Lanes = [f64; SCREENED_AT_ONCE];

/// More than rounding can move a mean result, in antes, even at the highest odds.
const TOLERANCE: f64 = 1e-7;

/// Sums over all the ways to roll a round.
#[derive(Default)]
struct Totals {
    /// What best play nets more than always folding.
    gain: Lanes,
    /// The ways in which best play surely folds, and those in which it may.
    folds: [Lanes; 2],
}

/// The figures of best play under each of `rule_sets`, which must have the same showdown rules.
pub(crate) fn screen(rule_sets: &[&Rules], cache: &ShowdownCache) -> Vec<RoughFigures> {
    let showdowns = cache.showdowns(rule_sets[0].showdown);
    let payouts: Vec<_> = rule_sets.iter().map(|rules| Payouts::new(rules)).collect();
    let gains_of = |action| -> Vec<Lanes> {
        let mut gains = vec![Lanes::default(); Outcome::COUNT];
        for (outcome, lanes) in Outcome::all().zip(&mut gains) {
            for (gain, payouts) in lanes.iter_mut().zip(&payouts) {
                let net = payouts.net(action, outcome) - payouts.net(Action::Fold, outcome);
                *gain = net as f64 / UNIT as f64;
            }
        }
        gains
    };
    let mut gains = vec![gains_of(Action::Play)];
    if payouts.iter().any(|payouts| payouts.may_raise) {
        gains.push(gains_of(Action::Raise));
    }
    let totals = dispatch!(Level::new(), _ => add_up(&showdowns, &gains));

    let ways = showdowns.sum.total() as f64;
    let figures = |(lane, payouts): (usize, &Payouts)| {
        let folding = payouts.weighted(Action::Fold, &showdowns.sum);
        let folding: f64 = folding.map(|(net, count)| net as f64 * count as f64).sum();
        let edge = -(folding / UNIT as f64 + totals.gain[lane]) / ways;
        let [surely, maybe] = [0, 1].map(|end| totals.folds[end][lane] / ways);
        RoughFigures {
            house_edge: edge - TOLERANCE..=edge + TOLERANCE,
            fold_rate: surely - TOLERANCE..=maybe + TOLERANCE,
        }
    };
    payouts.iter().enumerate().map(figures).collect()
}

/// `gains` has, for each action but folding and for each outcome, what it nets more than a fold.
#[inline(always)]
fn add_up(showdowns: &Showdowns, gains: &[Vec<Lanes>]) -> Totals {
    let mut totals = Totals::default();
    for position in showdowns.iter() {
        let mut best = [f64::MIN; SCREENED_AT_ONCE];
        for by_outcome in gains {
            let mut sums = Lanes::default();
            for (outcome, count) in position.each() {
                // A signed integer converts to a float in one instruction.
                let count = count.cast_signed() as f64;
                for (sum, gain) in sums.iter_mut().zip(&by_outcome[outcome]) {
                    *sum += gain * count;
                }
            }
            for (best, sum) in best.iter_mut().zip(sums) {
                *best = if sum > *best { sum } else { *best };
            }
        }
        let ways = position.totals.all.cast_signed() as f64;
        for (lane, best) in best.into_iter().enumerate() {
            totals.gain[lane] += if best > 0.0 { best } else { 0.0 };
            totals.folds[0][lane] += if best < -TOLERANCE * ways { ways } else { 0.0 };
            totals.folds[1][lane] += if best < TOLERANCE * ways { ways } else { 0.0 };
        }
    }
    totals
}
