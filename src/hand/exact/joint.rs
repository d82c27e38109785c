//! The whole table's exact odds. Seats share the board and the dealer, and so win and lose
//! together; but once those are given, they are independent.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::strength::{Strength, StrengthTable, category, weaker_rolls};
use crate::game::{Net, NetChances, UNIT};
use crate::hand::outcome::Comparison::{self, Ahead, Behind, TiedLostRollOff, TiedWonRollOff};
use crate::hand::outcome::{Action, Chart, Outcome};
use crate::hand::payout::Payouts;
use crate::hand::rules::MAX_SEATS;
use crate::stats::{Ratio, ratio};

/// Beyond about a second's work, the table's distribution is left to simulation.
const MAX_SITUATIONS: usize = 100_000;

pub(crate) struct WholeTable<'a> {
    pub situations: Situations<'a>,
    pub sides: u8,
    pub payouts: &'a Payouts,
    /// Each seat's chart, by its place among the situations' charts, and its ante.
    pub seats: Vec<(usize, u64)>,
}

impl WholeTable<'_> {
    /// The expected product of two different seats' results, summed over all ordered pairs.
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

    /// For each chart and each one up to it, the product of two seats' results over all ways. On
    /// the largest dice at the highest odds that stays under 4 × 10^37, and so fits.
    fn chart_products(&self) -> Vec<Vec<i128>> {
        let charts = 1..=self.situations.charts.len();
        let mut sums: Vec<_> = charts.map(|up_to| vec![0; up_to]).collect();
        let add = |total: &mut Net, action, outcome, halves: HalfWays| {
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
    pub(crate) fn net_range(&self) -> RangeInclusive<Net> {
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
    pub(crate) fn distribution(&self) -> Option<JointDistribution> {
        let mut distinct: FxHashMap<Vec<Vec<HalfWays>>, u64> = FxHashMap::default();
        let nets = self.for_each_distribution(|ways, _, charts| {
            if let Some(known) = distinct.get_mut(charts) {
                *known += ways;
            } else if distinct.len() <= MAX_SITUATIONS {
                distinct.insert(charts.into(), ways);
            }
        });
        let listed = |(charts, &ways): (&Vec<Vec<HalfWays>>, &u64)| {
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
        mut visit: impl FnMut(u64, &[Net], &[Vec<HalfWays>]),
    ) -> Vec<Net> {
        let results = |action| Outcome::all().map(move |outcome| self.payouts.net(action, outcome));
        let mut nets: Vec<Net> = Action::ALL.into_iter().flat_map(results).collect();
        nets.sort_unstable();
        nets.dedup();
        let place = |net| nets.partition_point(|&lower| lower < net);
        let places: [Vec<_>; _] = Action::ALL.map(|action| results(action).map(place).collect());
        let add = |ways: &mut Vec<HalfWays>, action: Action, outcome: Outcome, halves| {
            ways[places[action as usize][outcome.index()]] += halves;
        };
        self.situations
            .for_each(vec![0; nets.len()], add, |ways, charts| visit(ways, &nets, charts));
        nets
    }
}

fn possible(nets: &[Net], ways: &[HalfWays]) -> impl Iterator<Item = (Net, HalfWays)> {
    nets.iter().copied().zip(ways.iter().copied()).filter(|&(_, ways)| ways > 0)
}

/// A count of a seat's rolls, doubled so that a roll-off splits a tie into two whole halves.
pub(crate) type HalfWays = i32;

// What becomes of a roll's two halves as the dealer reaches its tier, and then passes it.
const FROM_AHEAD_TO_TIED: [(Comparison, HalfWays); 3] =
    [(Ahead, -2), (TiedLostRollOff, 1), (TiedWonRollOff, 1)];
const FROM_TIED_TO_BEHIND: [(Comparison, HalfWays); 3] =
    [(TiedLostRollOff, -1), (TiedWonRollOff, -1), (Behind, 2)];

#[derive(Clone, Copy, Default)]
struct Tier {
    strength: Strength,
    rolls: u16,
    /// For each chart, how many of those rolls take each action.
    taking: [[u16; Action::COUNT]; MAX_SEATS],
}

pub(crate) struct Situations<'a> {
    pub strengths: &'a StrengthTable,
    pub charts: Vec<&'a Chart>,
}

impl Situations<'_> {
    /// Tells `visit` the ways of each situation, with a sum over the rolls of a seat of each chart.
    /// A sum starts `empty`, and `add` takes in so many rolls, or with a minus, takes them out.
    fn for_each<Sum: Clone>(
        &self,
        empty: Sum,
        add: impl Fn(&mut Sum, Action, Outcome, HalfWays),
        mut visit: impl FnMut(u64, &[Sum]),
    ) {
        let mut by_weaker_rolls = vec![Tier::default(); self.strengths.rolls().into()];
        let mut seats = vec![empty.clone(); self.charts.len()];
        for (board_ways, row) in self.strengths.boards() {
            let tiers = self.tiers(row, &mut by_weaker_rolls);
            // Every payout may change once the dealer qualifies, so the sums start afresh there.
            let first = tiers.partition_point(|tier| tier.strength < self.strengths.qualifying);
            for (qualified, dealers) in [(false, 0..first), (true, first..tiers.len())] {
                if dealers.is_empty() {
                    continue;
                }
                seats.fill(empty.clone());
                for (at, tier) in tiers.iter().enumerate() {
                    let standing = if at < dealers.start { Behind } else { Ahead };
                    tier.count(&mut seats, &add, qualified, [(standing, 2)]);
                }
                for dealer in &tiers[dealers] {
                    dealer.count(&mut seats, &add, qualified, FROM_AHEAD_TO_TIED);
                    visit(board_ways * u64::from(dealer.rolls), &seats);
                    dealer.count(&mut seats, &add, qualified, FROM_TIED_TO_BEHIND);
                }
            }
        }
    }

    /// A board's tiers, weakest first. A strength says how many rolls are weaker, so each hand
    /// goes straight to its place in `scratch`, and nothing needs sorting.
    fn tiers<'t>(&self, row: &[Strength], scratch: &'t mut [Tier]) -> Vec<&'t Tier> {
        scratch.fill(Tier::default());
        let hands = || row.iter().zip(&self.strengths.hand_ways);
        for (&strength, &ways) in hands() {
            let tier = &mut scratch[usize::from(weaker_rolls(strength))];
            (tier.strength, tier.rolls) = (strength, tier.rolls + ways);
        }
        for (at, chart) in self.charts.iter().enumerate() {
            for ((&strength, &ways), action) in hands().zip(chart.actions()) {
                scratch[usize::from(weaker_rolls(strength))].taking[at][action as usize] += ways;
            }
        }
        let (mut tiers, mut weaker) = (Vec::with_capacity(row.len()), 0);
        while let Some(tier) = scratch.get(weaker) {
            weaker += usize::from(tier.rolls);
            tiers.push(tier);
        }
        tiers
    }
}

impl Tier {
    /// Adds this tier's rolls to each seat's sum under some standings, so many halves to each.
    #[inline(always)]
    fn count<Sum, const N: usize>(
        &self,
        seats: &mut [Sum],
        add: impl Fn(&mut Sum, Action, Outcome, HalfWays),
        dealer_qualified: bool,
        standings: [(Comparison, HalfWays); N],
    ) {
        let category = category(self.strength);
        for (seat, taking) in seats.iter_mut().zip(&self.taking) {
            for (action, &rolls) in Action::ALL.into_iter().zip(taking).filter(|(_, it)| **it > 0) {
                for (comparison, halves) in standings {
                    let outcome = Outcome { category, dealer_qualified, comparison };
                    add(seat, action, outcome, halves * HalfWays::from(rolls));
                }
            }
        }
    }
}

const MAX_SUMS: usize = 1_000_000;

/// So much for every seat still adds up within a [`Net`], with room to subtract.
const MAX_NET: Net = Net::MAX / 16;

/// The net results that a seat can get in one situation, lowest first, with their ways.
type SeatNets = Vec<(Net, HalfWays)>;

pub(crate) struct JointDistribution {
    sides: u8,
    /// The ways of each different set of the charts' results: far fewer than there are situations.
    /// They are sorted, so that their chances are always added up in the same order.
    pub(crate) situations: BTreeMap<Vec<SeatNets>, u64>,
}

impl JointDistribution {
    /// Takes each seat's chart and ante, and takes its work out of the `terms` that are left.
    /// `None` if they run out.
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

/// Sorts by net and adds up the chances of equal ones, always in the same order.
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
