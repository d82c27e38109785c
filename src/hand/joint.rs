//! The whole table's exact odds. Seats share the board and the dealer, and so win and lose
//! together; but once those are given, they are independent.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use super::outcome::{Comparison, Outcome};
use super::payout::{FOLD, Payouts};
use super::strength::{StrengthTable, category, weaker_rolls};
use super::{Category, Chart};
use crate::game::{Net, NetChances, UNIT};
use crate::stats::{Ratio, ratio};

/// Beyond about a second's work, the table's distribution is left to simulation.
const MOST_SITUATIONS: usize = 100_000;
const MOST_TERMS: usize = 40_000_000;

/// A count of rolls of two dice. It is as wide as the nets that it weights.
type Rolls = i64;

/// How the rolls of a seat's two dice fall out against one board and dealer hand.
#[derive(Debug, Clone, Default)]
struct SeatRolls {
    folded: Rolls,
    behind: Rolls,
    tied: Rolls,
    ahead: [Rolls; Category::COUNT],
    /// What those ahead would win from a dealer who qualifies.
    winnings: Net,
}

/// A dealer hand on some board, with how it leaves a seat of each chart.
struct Situation<'a> {
    ways: u64,
    dealer: Category,
    dealer_qualified: bool,
    seats: &'a [SeatRolls],
    payouts: &'a Payouts,
}

impl Situation<'_> {
    #[inline]
    fn net(&self, category: Category, comparison: Comparison) -> Net {
        self.payouts.of(Outcome { category, dealer_qualified: self.dealer_qualified, comparison })
    }

    /// The net results of a seat that is not ahead, with their ways, doubled for the roll-off.
    #[inline]
    fn unless_ahead(&self, seat: &SeatRolls) -> [(Net, Rolls); 4] {
        [
            (FOLD, 2 * seat.folded),
            // A hand that is behind is paid the same whatever its category.
            (self.net(Category::HighDie, Comparison::Behind), 2 * seat.behind),
            (self.net(self.dealer, Comparison::TiedAndOutrolled), seat.tied),
            (self.net(self.dealer, Comparison::TiedAndOutrolling), seat.tied),
        ]
    }

    fn nets(&self, seat: &SeatRolls) -> impl Iterator<Item = (Net, Rolls)> {
        let ahead = Category::all()
            .zip(seat.ahead)
            .map(|(category, rolls)| (self.net(category, Comparison::Ahead), 2 * rolls));
        ahead.chain(self.unless_ahead(seat))
    }

    /// The sum of [`Self::nets`], without going through the categories where that can be avoided.
    #[inline]
    fn total(&self, seat: &SeatRolls) -> Net {
        let weighted = |(net, ways): (Net, Rolls)| net * ways;
        if self.dealer_qualified {
            2 * seat.winnings + self.unless_ahead(seat).into_iter().map(weighted).sum::<Net>()
        } else {
            self.nets(seat).map(weighted).sum()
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
        let (table, payouts) = (self.strengths, self.payouts);
        let win = |category| {
            payouts.of(Outcome { category, dealer_qualified: true, comparison: Comparison::Ahead })
        };
        // Hands of equal strength form a tier, numbered by the rolls that are weaker.
        let mut tiers = vec![(0, 0); table.rolls().into()];
        let mut played = vec![vec![0; tiers.len()]; self.charts.len()];
        let mut seats = vec![SeatRolls::default(); self.charts.len()];
        for (board_ways, row) in table.boards() {
            for (&strength, &ways) in row.iter().zip(&table.hand_ways) {
                let tier = &mut tiers[usize::from(weaker_rolls(strength))];
                *tier = (strength, tier.1 + ways);
            }
            // Below the lowest tier, every hand that is played is ahead.
            for (((chart, _), played), seat) in self.charts.iter().zip(&mut played).zip(&mut seats)
            {
                let mut ahead = [0; Category::COUNT];
                for ((&strength, &ways), &plays) in row.iter().zip(&table.hand_ways).zip(&chart.0) {
                    played[usize::from(weaker_rolls(strength))] +=
                        Rolls::from(ways * u16::from(plays));
                    ahead[category(strength) as usize] += Rolls::from(ways * u16::from(plays));
                }
                let winnings =
                    Category::all().zip(ahead).map(|(category, rolls)| win(category) * rolls).sum();
                *seat = SeatRolls {
                    folded: Rolls::from(table.rolls()) - ahead.iter().sum::<Rolls>(),
                    behind: 0,
                    tied: 0,
                    ahead,
                    winnings,
                };
            }
            let mut tier = 0;
            while let Some((strength, ways)) = tiers.get_mut(tier).map(std::mem::take) {
                let dealer = category(strength);
                for (played, seat) in played.iter_mut().zip(&mut seats) {
                    seat.behind += seat.tied;
                    seat.tied = std::mem::take(&mut played[tier]);
                    seat.ahead[dealer as usize] -= seat.tied;
                    seat.winnings -= win(dealer) * seat.tied;
                }
                let dealer_qualified = strength >= table.qualifying;
                visit(&Situation {
                    ways: board_ways * u64::from(ways),
                    dealer,
                    dealer_qualified,
                    seats: &seats,
                    payouts,
                });
                tier += usize::from(ways);
            }
        }
    }

    /// The expected product of two different seats' results, summed over all ordered pairs.
    pub(super) fn cross_products(&self) -> Ratio {
        let (mut total, mut recent) = (IBig::ZERO, 0i128);
        self.for_each_situation(|situation| {
            let (mut sum, mut squares) = (0, 0);
            for (seat, &(_, count)) in situation.seats.iter().zip(&self.charts) {
                let mean = situation.total(seat);
                sum += count as i64 * mean;
                squares += i128::from(count as i64 * mean) * i128::from(mean);
            }
            let term = (i128::from(sum) * i128::from(sum) - squares) * i128::from(situation.ways);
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
                        let chance = ways as f64 / seat_ways;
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
    fn distinct_situations(&self) -> Option<BTreeMap<Vec<Vec<(Net, Rolls)>>, u64>> {
        let mut distinct = BTreeMap::new();
        self.for_each_situation(|situation| {
            if distinct.len() > MOST_SITUATIONS {
                return;
            }
            let distribution =
                |seat| gathered(situation.nets(seat).filter(|&(_, ways)| ways > 0).collect());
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
