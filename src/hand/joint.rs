//! The whole table's exact odds. Seats share the board and the dealer, and so win and lose
//! together; but once those are given, they are independent.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use super::exact::for_each_board;
use super::outcome::{Comparison, Outcome};
use super::payout::{FOLD, Payouts};
use super::strength::StrengthTable;
use super::{Category, Chart};
use crate::game::{Net, NetChances, UNIT};
use crate::stats::{Ratio, ratio};

/// Beyond about a second's work, the table's distribution is left to simulation.
const MOST_SITUATIONS: usize = 100_000;
const MOST_TERMS: usize = 40_000_000;

/// How the rolls of a seat's two dice fall out against one board and dealer hand.
#[derive(Debug, Clone, Default)]
struct SeatRolls {
    folded: u16,
    behind: u16,
    tied: u16,
    ahead: [u16; Category::COUNT],
}

/// A dealer hand on some board, with how it leaves a seat of each chart.
struct Situation<'a> {
    ways: u64,
    dealer: Category,
    dealer_qualified: bool,
    seats: &'a [SeatRolls],
}

impl Situation<'_> {
    /// Calls `visit` with each net result of such a seat, and its ways, doubled for the roll-off.
    #[inline]
    fn nets(&self, seat: &SeatRolls, payouts: &Payouts, mut visit: impl FnMut(Net, u16)) {
        let dealer_qualified = self.dealer_qualified;
        let net =
            |category, comparison| payouts.of(Outcome { category, dealer_qualified, comparison });
        visit(FOLD, 2 * seat.folded);
        // A hand that is behind is paid the same whatever its category.
        visit(net(Category::HighDie, Comparison::Behind), 2 * seat.behind);
        visit(net(self.dealer, Comparison::TiedAndOutrolled), seat.tied);
        visit(net(self.dealer, Comparison::TiedAndOutrolling), seat.tied);
        for (category, ahead) in Category::all().zip(seat.ahead) {
            visit(net(category, Comparison::Ahead), 2 * ahead);
        }
    }
}

pub(super) struct WholeTable<'a> {
    pub strengths: &'a StrengthTable,
    pub sides: u8,
    pub payouts: &'a Payouts,
    /// Each distinct chart, with the number of seats that follow it.
    pub charts: Vec<(&'a Chart, usize)>,
}

impl WholeTable<'_> {
    fn for_each_situation(&self, mut visit: impl FnMut(&Situation)) {
        let rolls = u16::from(self.sides).pow(2);
        // Hands of equal strength form a tier, numbered by the rolls that are weaker.
        let mut tiers = vec![(0, 0); rolls.into()];
        let mut played = vec![vec![0; rolls.into()]; self.charts.len()];
        let mut seats = vec![SeatRolls::default(); self.charts.len()];
        for_each_board(self.strengths, self.sides, |board_ways, standings| {
            for hand in standings {
                let (strength, ways) = &mut tiers[usize::from(hand.weaker)];
                (*strength, *ways) = (hand.strength, *ways + hand.ways);
            }
            for (((chart, _), played), seat) in self.charts.iter().zip(&mut played).zip(&mut seats)
            {
                *seat = SeatRolls { folded: rolls, ..SeatRolls::default() };
                for (hand, _) in standings.iter().zip(&chart.0).filter(|(_, plays)| **plays) {
                    played[usize::from(hand.weaker)] += hand.ways;
                    seat.folded -= hand.ways;
                }
            }
            // The dealer climbs the tiers; what is ahead starts as everything played.
            for (played, seat) in played.iter().zip(&mut seats) {
                let mut tier = 0;
                while let Some(&(strength, ways)) = tiers.get(tier) {
                    seat.ahead[self.strengths.category(strength) as usize] += played[tier];
                    tier += usize::from(ways);
                }
            }
            let mut tier = 0;
            while let Some((strength, ways)) = tiers.get_mut(tier).map(std::mem::take) {
                let dealer = self.strengths.category(strength);
                for (played, seat) in played.iter_mut().zip(&mut seats) {
                    seat.behind += seat.tied;
                    seat.tied = std::mem::take(&mut played[tier]);
                    seat.ahead[dealer as usize] -= seat.tied;
                }
                let dealer_qualified = strength >= self.strengths.qualifying;
                visit(&Situation {
                    ways: board_ways * u64::from(ways),
                    dealer,
                    dealer_qualified,
                    seats: &seats,
                });
                tier += usize::from(ways);
            }
        });
    }

    /// The expected product of two different seats' results, summed over all ordered pairs.
    pub(super) fn cross_products(&self) -> Ratio {
        let (mut total, mut recent) = (IBig::ZERO, 0i128);
        self.for_each_situation(|situation| {
            let (mut sum, mut squares) = (0, 0);
            for (seat, &(_, count)) in situation.seats.iter().zip(&self.charts) {
                let mut mean = 0;
                situation.nets(seat, self.payouts, |net, ways| mean += net * i64::from(ways));
                sum += count as i64 * mean;
                squares += i128::from(count as i64 * mean) * i128::from(mean);
            }
            let term = (i128::from(sum).pow(2) - squares) * i128::from(situation.ways);
            // One term always fits 128 bits, but at the highest odds their sum does not.
            recent = recent.checked_add(term).unwrap_or_else(|| {
                total += recent;
                term
            });
        });
        let sides = UBig::from(self.sides);
        ratio(total + recent, sides.pow(7) * (sides.sqr() * 2u8 * UNIT).sqr())
    }

    /// The distribution of all seats' summed result, unless it is too large to work out.
    pub(super) fn net_chances(&self) -> Option<NetChances> {
        let seat_ways = 2.0 * f64::from(self.sides).powi(2);
        let all_ways = u64::from(self.sides).pow(7) as f64;
        let (mut chances, mut terms) = (BTreeMap::new(), 0);
        for (seats, ways) in self.distinct_situations()? {
            let mut sums = vec![(0, ways as f64 / all_ways)];
            for (seat, &(_, count)) in seats.iter().zip(&self.charts) {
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
    #[expect(clippy::type_complexity, reason = "a list of (net, ways) for each chart")]
    fn distinct_situations(&self) -> Option<BTreeMap<Vec<Vec<(Net, u16)>>, u64>> {
        let mut distinct = BTreeMap::new();
        self.for_each_situation(|situation| {
            if distinct.len() > MOST_SITUATIONS {
                return;
            }
            let distribution = |seat| {
                let mut nets = Vec::new();
                situation.nets(seat, self.payouts, |net, ways| {
                    nets.extend((ways > 0).then_some((net, ways)))
                });
                gathered(nets)
            };
            *distinct.entry(situation.seats.iter().map(distribution).collect()).or_insert(0) +=
                situation.ways;
        });
        (distinct.len() <= MOST_SITUATIONS).then_some(distinct)
    }
}

/// Sorts by net and adds up the weights of equal ones, always in the same order.
fn gathered<W: Copy + std::ops::AddAssign>(mut weighted: Vec<(Net, W)>) -> Vec<(Net, W)> {
    weighted.sort_by_key(|&(net, _)| net);
    weighted.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 += later.1;
        }
        same
    });
    weighted
}
