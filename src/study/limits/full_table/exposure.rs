//! A sum of money that is at risk over some nights of flat betting, and the running totals at which
//! it runs out.

use std::ops::RangeInclusive;

use crate::game::{Net, Party};
use crate::study::house::House;
use crate::study::total_distribution::total_worth;

/// A bound on the relative rounding error of a solved risk. Goals are eased by this much, so that
/// one which is met exactly still passes.
const ROUNDING: f64 = 1e-11;

/// The house's bank or a player's purse.
#[derive(Debug, Clone, Copy)]
pub(super) struct Exposure {
    pub party: Party,
    /// The coins that it starts with.
    pub funds: u64,
    /// Coins paid at the end of each night.
    pub cost: u64,
    pub nights: u64,
    pub night_rounds: u64,
    /// What must be left in hand, in millionths of an ante.
    pub reserve: Net,
    /// Whether running short counts after any round. If not, it counts only once the cost is paid
    /// at closing time, and `nights` must be 1.
    pub after_every_round: bool,
}

/// For each number of nights paid for, the running total below which the money has run out. Totals
/// are in millionths of an ante.
pub(super) type Floors = Vec<i128>;

impl Exposure {
    pub(super) fn of_bank(house: &House) -> Self {
        let &House { bank: funds, cost, nights, night_rounds, .. } = house;
        let (party, reserve) = (Party::House, 0);
        Self { party, funds, cost, nights, night_rounds, reserve, after_every_round: true }
    }

    /// What is left of `funds` after the costs of `nights_paid` nights, without winnings or losses.
    pub(super) fn left_of(&self, funds: u128, nights_paid: u64) -> i128 {
        funds as i128 - i128::from(self.cost) * i128::from(nights_paid)
    }

    /// Night by night, the lowest floor of any of `antes`. Ruin against these floors is a lower
    /// bound on ruin at every ante in the range.
    pub(super) fn floors(&self, antes: &RangeInclusive<u64>, funds: u128) -> Floors {
        let floor = |paid| {
            let at = |ante: &u64| total_worth(-self.left_of(funds, paid), *ante);
            at(antes.start()).min(at(antes.end())) + i128::from(self.reserve)
        };
        (0..=self.nights).map(floor).collect()
    }

    /// Whether the money stays at or above `floors` if every round nets `net`.
    pub(super) fn survives_run_of(&self, net: Net, floors: &Floors) -> bool {
        let night = i128::from(net) * i128::from(self.night_rounds);
        (0..).zip(floors).all(|(nights, &floor)| nights * night >= floor)
    }
}

/// The most that a risk may come to, and still meet a goal of `allowed`.
pub(super) fn tolerated(allowed: f64) -> f64 {
    allowed * (1.0 + ROUNDING)
}
