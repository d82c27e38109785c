//! The whole table's exact odds. Seats share the board and the dealer, and so win and lose
//! together; but once those are given, they are independent.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::situation::{Halves, Situations};
use crate::game::{Net, NetChances, UNIT};
use crate::stats::{Ratio, ratio};

/// Beyond about a second's work, the table's distribution is left to simulation.
const MOST_SITUATIONS: usize = 100_000;
const MOST_TERMS: usize = 40_000_000;

/// The net results that a seat can get in one situation, lowest first, with their ways.
type SeatNets = Vec<(Net, Halves)>;

pub(super) struct WholeTable<'a> {
    pub situations: Situations<'a>,
    pub sides: u8,
    /// How many seats follow each of the situations' charts.
    pub followers: Vec<usize>,
}

impl WholeTable<'_> {
    /// Splits a situation by chart, into each net result with its ways.
    fn by_chart(
        &self,
        seats: &[Halves],
    ) -> impl Iterator<Item = impl Iterator<Item = (Net, Halves)>> {
        let nets = &self.situations.nets;
        (0..self.followers.len())
            .map(move |chart| nets.iter().copied().zip(seats[chart * nets.len()..].iter().copied()))
    }

    /// The expected product of two different seats' results, summed over all ordered pairs.
    pub(super) fn cross_products(&self) -> Ratio {
        let (mut total, mut recent) = (IBig::ZERO, 0i128);
        self.situations.for_each(|ways, seats| {
            let (mut sum, mut squares) = (0, 0);
            for (seat, &count) in self.by_chart(seats).zip(&self.followers) {
                let mean: Net = seat.map(|(net, ways)| net * Net::from(ways)).sum();
                sum += count as i64 * mean;
                squares += i128::from(count as i64 * mean) * i128::from(mean);
            }
            let term = (i128::from(sum) * i128::from(sum) - squares) * i128::from(ways);
            // One term always fits 128 bits, but at the highest odds their sum does not.
            recent = recent.checked_add(term).unwrap_or_else(|| {
                total += recent;
                term
            });
        });
        let sides = UBig::from(self.sides);
        ratio(total + recent, sides.pow(7) * (sides.sqr() * 2u8 * UNIT).sqr())
    }

    /// The least and the most that all seats together can net in a round.
    pub(super) fn net_range(&self) -> RangeInclusive<Net> {
        let (mut least, mut most) = (Net::MAX, Net::MIN);
        self.situations.for_each(|_, seats| {
            let (mut low, mut high) = (0, 0);
            for (seat, &count) in self.by_chart(seats).zip(&self.followers) {
                let mut nets =
                    seat.filter(|&(_, ways)| ways > 0).map(|(net, _)| net * count as Net);
                let lowest = nets.next().expect("a seat nets something");
                low += lowest;
                high += nets.last().unwrap_or(lowest);
            }
            (least, most) = (least.min(low), most.max(high));
        });
        least..=most
    }

    /// The distribution of all seats' summed result, unless it is too large to work out.
    pub(super) fn net_chances(&self) -> Option<NetChances> {
        let seat_ways = 2.0 * f64::from(self.sides).powi(2);
        let all_ways = u64::from(self.sides).pow(7) as f64;
        let (mut chances, mut terms) = (BTreeMap::new(), 0);
        for (seats, ways) in self.distinct_situations()? {
            let mut sums = vec![(0, ways as f64 / all_ways)];
            for (seat, &count) in seats.iter().zip(&self.followers) {
                for _ in 0..count {
                    let mut next = Vec::with_capacity(sums.len() * seat.len());
                    for &(net, ways) in seat {
                        let chance = f64::from(ways) / seat_ways;
                        next.extend(sums.iter().map(|&(sum, so_far)| (sum + net, so_far * chance)));
                    }
                    terms += next.len();
                    sums = gathered(next);
                }
            }
            if terms > MOST_TERMS {
                return None;
            }
            sums.into_iter().for_each(|(net, chance)| *chances.entry(net).or_insert(0.0) += chance);
        }
        Some(chances.into_iter().collect())
    }

    /// The ways of each different set of seat distributions: far fewer than there are situations.
    /// They are sorted, so that their chances are always added up in the same order.
    fn distinct_situations(&self) -> Option<BTreeMap<Vec<SeatNets>, u64>> {
        let mut distinct: FxHashMap<Vec<Halves>, u64> = FxHashMap::default();
        self.situations.for_each(|ways, seats| {
            if let Some(known) = distinct.get_mut(seats) {
                *known += ways;
            } else if distinct.len() <= MOST_SITUATIONS {
                distinct.insert(seats.into(), ways);
            }
        });
        let possible = |seats: &[Halves]| {
            self.by_chart(seats).map(|seat| seat.filter(|&(_, ways)| ways > 0).collect()).collect()
        };
        (distinct.len() <= MOST_SITUATIONS)
            .then(|| distinct.iter().map(|(seats, &ways)| (possible(seats), ways)).collect())
    }
}

/// Sorts by net and adds up the chances of equal ones, always in the same order.
fn gathered(mut chances: NetChances) -> NetChances {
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
