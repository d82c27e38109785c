//! The whole table's exact odds. Seats share the board and the dealer, and so win and lose
//! together; but once those are given, they are independent.

use std::ops::RangeInclusive;

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::Action;
use super::outcome::Outcome;
use super::payout::Payouts;
use super::shared_luck::JointDistribution;
use super::situation::{Halves, Situations};
use crate::game::{Net, UNIT};
use crate::stats::{Ratio, ratio};

/// Beyond about a second's work, the table's distribution is left to simulation.
const MAX_SITUATIONS: usize = 100_000;

pub(super) struct WholeTable<'a> {
    pub situations: Situations<'a>,
    pub sides: u8,
    pub payouts: &'a Payouts,
    /// Each seat's chart, by its place among the situations' charts, and its ante.
    pub seats: Vec<(usize, u64)>,
}

impl WholeTable<'_> {
    /// The expected product of two different seats' results, summed over all ordered pairs.
    pub(super) fn cross_products(&self) -> Ratio {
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

    /// For each chart and each one up to it, the product of two seats' results over all ways. On
    /// the largest dice at the highest odds that stays under 4 × 10^37, and so fits.
    fn chart_products(&self) -> Vec<Vec<i128>> {
        let charts = 1..=self.situations.charts.len();
        let mut sums: Vec<_> = charts.map(|up_to| vec![0; up_to]).collect();
        let add = |total: &mut Net, action, outcome, halves: Halves| {
            *total += self.payouts.net(action, outcome) * Net::from(halves);
        };
        self.situations.for_each(0, add, |ways, totals| {
            for (row, &one) in sums.iter_mut().zip(totals) {
                for (sum, &other) in row.iter_mut().zip(totals) {
                    *sum += i128::from(one) * i128::from(other) * i128::from(ways);
                }
            }
        });
        sums
    }

    /// The least and the most that all seats together can net in a round, at an ante of 1 each.
    pub(super) fn net_range(&self) -> RangeInclusive<Net> {
        let (mut least, mut most) = (Net::MAX, Net::MIN);
        self.for_each_distribution(|_, nets, charts| {
            let (mut low, mut high) = (0, 0);
            for &(chart, _) in &self.seats {
                let mut possible = possible(nets, &charts[chart]).map(|(net, _)| net);
                let lowest = possible.next().expect("a seat nets something");
                low += lowest;
                high += possible.last().unwrap_or(lowest);
            }
            (least, most) = (least.min(low), most.max(high));
        });
        least..=most
    }

    /// `None` if the situations leave the seats in too many different ways.
    pub(super) fn shared_luck(&self) -> Option<JointDistribution> {
        let mut distinct: FxHashMap<Vec<Vec<Halves>>, u64> = FxHashMap::default();
        let nets = self.for_each_distribution(|ways, _, charts| {
            if let Some(known) = distinct.get_mut(charts) {
                *known += ways;
            } else if distinct.len() <= MAX_SITUATIONS {
                distinct.insert(charts.into(), ways);
            }
        });
        let listed = |(charts, &ways): (&Vec<Vec<Halves>>, &u64)| {
            (charts.iter().map(|chart| possible(&nets, chart).collect()).collect(), ways)
        };
        let situations = || distinct.iter().map(listed).collect();
        (distinct.len() <= MAX_SITUATIONS)
            .then(|| JointDistribution { sides: self.sides, situations: situations() })
    }

    /// Tells `visit` each situation's ways, every net result of a seat, and for each chart the
    /// ways of those results. Returns the results, lowest first.
    fn for_each_distribution(
        &self,
        mut visit: impl FnMut(u64, &[Net], &[Vec<Halves>]),
    ) -> Vec<Net> {
        let results = |action| Outcome::all().map(move |outcome| self.payouts.net(action, outcome));
        let mut nets: Vec<Net> = Action::ALL.into_iter().flat_map(results).collect();
        nets.sort_unstable();
        nets.dedup();
        let place = |net| nets.partition_point(|&lower| lower < net);
        let places: [Vec<_>; _] = Action::ALL.map(|action| results(action).map(place).collect());
        let add = |ways: &mut Vec<Halves>, action: Action, outcome: Outcome, halves| {
            ways[places[action as usize][outcome.index()]] += halves;
        };
        self.situations
            .for_each(vec![0; nets.len()], add, |ways, charts| visit(ways, &nets, charts));
        nets
    }
}

fn possible(nets: &[Net], ways: &[Halves]) -> impl Iterator<Item = (Net, Halves)> {
    nets.iter().copied().zip(ways.iter().copied()).filter(|&(_, ways)| ways > 0)
}
