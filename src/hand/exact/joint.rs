//! The exact odds of all the seats together.
//!
//! Seats share the board and the dealer's hand, so they tend to win and lose together. The table's
//! variance and distribution are sums over the [`Situations`], in each of which the seats are
//! independent.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::situations::{DoubledCount, Situations};
use crate::game::{Net, NetChances, UNIT};
use crate::hand::outcome::{Action, Outcome};
use crate::hand::payout::Payouts;
use crate::stats::{Ratio, ratio};

/// The most distinct situations that a [`JointDistribution`] may hold. More would take over about a
/// second, so callers simulate instead.
const MAX_SITUATIONS: usize = 100_000;

/// Every seat of a table, with what is needed to count their results together.
pub(crate) struct WholeTable<'a> {
    pub situations: Situations<'a>,
    pub sides: u8,
    pub payouts: &'a Payouts,
    /// For each seat, the index of its chart in `situations.charts`, and its ante.
    pub seats: Vec<(usize, u64)>,
}

impl WholeTable<'_> {
    /// The expected product of two different seats' net results, summed over all ordered pairs of
    /// seats. These are the cross terms in the mean square of the table's result.
    pub(crate) fn cross_products(&self) -> Ratio {
        let products = self.chart_products();
        let mut total = IBig::ZERO;
        for (at, &(one, its_ante)) in self.seats.iter().enumerate() {
            for &(other, ante) in &self.seats[..at] {
                total +=
                    IBig::from(products[one.max(other)][one.min(other)]) * its_ante * ante * 2u8;
            }
        }
        let sides = UBig::from(self.sides);
        ratio(total, sides.pow(7) * (sides.sqr() * 2u8 * UNIT).sqr())
    }

    /// Entry `[i][j]`, for `j <= i`, is the product of the net results of two seats with charts `i`
    /// and `j`, summed over all ways. On the largest dice at the highest odds it stays under 4 ×
    /// 10^37, and so fits in an `i128`. One total times its ways stays under 8.1 × 10^18, which fits
    /// in an `i64`.
    fn chart_products(&self) -> Vec<Vec<i128>> {
        let charts = 1..=self.situations.charts.len();
        let mut sums: Vec<_> = charts.map(|up_to| vec![0; up_to]).collect();
        let add = |total: &mut Net, action, outcome, rolls: DoubledCount| {
            *total += self.payouts.net(action, outcome) * Net::from(rolls);
        };
        self.situations.for_each(0, add, |ways, totals| {
            for (row, &one) in sums.iter_mut().zip(totals) {
                for (sum, &other) in row.iter_mut().zip(totals) {
                    *sum += i128::from(one) * i128::from(other * ways.cast_signed());
                }
            }
        });
        sums
    }

    /// The least and the most that all seats together can net in a round, at an ante of 1 each.
    pub(crate) fn net_range(&self) -> RangeInclusive<Net> {
        let (mut least, mut most) = (Net::MAX, Net::MIN);
        let add = |(lowest, highest): &mut (Net, Net), action, outcome, rolls: DoubledCount| {
            if rolls > 0 {
                let net = self.payouts.net(action, outcome);
                (*lowest, *highest) = (net.min(*lowest), net.max(*highest));
            }
        };
        self.situations.for_each((Net::MAX, Net::MIN), add, |_, ranges| {
            least = least.min(self.seats.iter().map(|&(chart, _)| ranges[chart].0).sum());
            most = most.max(self.seats.iter().map(|&(chart, _)| ranges[chart].1).sum());
        });
        least..=most
    }

    /// Groups the situations that give every chart the same distribution of results. Returns `None`
    /// if there are more than [`MAX_SITUATIONS`] groups.
    pub(crate) fn distribution(&self) -> Option<JointDistribution> {
        let results = |action| Outcome::all().map(move |outcome| self.payouts.net(action, outcome));
        let mut nets: Vec<Net> = Action::ALL.into_iter().flat_map(results).collect();
        nets.sort_unstable();
        nets.dedup();
        let place = |net| nets.partition_point(|&lower| lower < net);
        let places: [Vec<_>; _] = Action::ALL.map(|action| results(action).map(place).collect());

        // A chart's sum counts the rolls that give each of `nets`.
        let add = |counts: &mut Vec<DoubledCount>, action: Action, outcome: Outcome, rolls| {
            counts[places[action as usize][outcome.index()]] += rolls;
        };
        let mut distinct: FxHashMap<Vec<Vec<DoubledCount>>, u64> = FxHashMap::default();
        self.situations.for_each(vec![0; nets.len()], add, |ways, charts| {
            if let Some(known) = distinct.get_mut(charts) {
                *known += ways;
            } else if distinct.len() <= MAX_SITUATIONS {
                distinct.insert(charts.into(), ways);
            }
        });
        if distinct.len() > MAX_SITUATIONS {
            return None;
        }
        let possible = |counts: &Vec<DoubledCount>| -> SeatNets {
            let all = nets.iter().copied().zip(counts.iter().copied());
            all.filter(|&(_, rolls)| rolls > 0).collect()
        };
        let situations = (distinct.into_iter())
            .map(|(charts, ways)| (charts.iter().map(possible).collect(), ways));
        Some(JointDistribution { sides: self.sides, situations: situations.collect() })
    }
}

/// The most totals that a convolution may hold at one time.
const MAX_SUMS: usize = 1_000_000;

/// The bound on one seat's result, times its ante. A full table of these still fits in a [`Net`],
/// with room to subtract one total from another.
const MAX_NET: Net = Net::MAX / 16;

/// The net results that a seat can get in one situation, lowest first, each with its count of ways.
type SeatNets = Vec<(Net, DoubledCount)>;

/// The joint distribution of the results of seats that share a board and a dealer.
pub(crate) struct JointDistribution {
    sides: u8,
    /// Each key holds one distribution for each chart, and its value is the number of ways to roll
    /// a situation that gives those. There are far fewer keys than situations. The map is sorted so
    /// that floating-point chances are always added in the same order.
    pub(crate) situations: BTreeMap<Vec<SeatNets>, u64>,
}

impl JointDistribution {
    /// The distribution of what the house takes from `seats`, each given as a chart's index and an
    /// ante. In each situation it is the convolution of the seats' distributions.
    ///
    /// `terms` is a budget, which falls by one for each product that is computed. Returns `None` if
    /// the budget runs out, or if the totals are too many or too large.
    pub(crate) fn take_chances(
        &self,
        seats: &[(usize, u64)],
        terms: &mut usize,
    ) -> Option<NetChances> {
        let seat_ways = 2.0 * f64::from(self.sides).powi(2);
        let all_ways = u64::from(self.sides).pow(7) as f64;
        let mut chances = BTreeMap::new();
        for (charts, &ways) in &self.situations {
            let mut sums = vec![(0, ways as f64 / all_ways)];
            for &(chart, ante) in seats {
                let size = sums.len() * charts[chart].len();
                *terms = terms.checked_sub(size).filter(|_| size <= MAX_SUMS)?;
                let mut next = Vec::with_capacity(size);
                for &(net, ways) in &charts[chart] {
                    let net = net.checked_mul(ante as Net).filter(|net| net.abs() < MAX_NET)?;
                    let chance = f64::from(ways) / seat_ways;
                    next.extend(sums.iter().map(|&(sum, so_far)| (sum + net, so_far * chance)));
                }
                sums = merge_equal_nets(next);
            }
            sums.into_iter()
                .for_each(|(net, chance)| *chances.entry(-net).or_insert(0.0) += chance);
            if chances.len() > MAX_SUMS {
                return None;
            }
        }
        Some(chances.into_iter().collect())
    }
}

/// Sorts by net result, and adds up the chances of equal results. The sort is stable, so they are
/// always added in the same order.
fn merge_equal_nets(mut chances: NetChances) -> NetChances {
    chances.sort_by_key(|&(net, _)| net);
    chances.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 += later.1;
        }
        same
    });
    chances
}
