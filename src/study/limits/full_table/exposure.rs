//! Money at stake over some nights of flat betting.

use std::ops::RangeInclusive;

use crate::game::{Net, Party};
use crate::study::house::House;
use crate::study::walk::total_worth;

/// A solved risk is good to about this share of itself, so a goal that is met exactly still passes.
const ROUNDING: f64 = 1e-11;

/// The house's bank or a player's purse.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Exposure {
    pub party: Party,
    /// In coins.
    pub funds: u64,
    /// Coins paid at the end of each night.
    pub cost: u64,
    pub nights: u64,
    pub night_rounds: u64,
    /// What must be left in hand, in millionths of an ante.
    pub reserve: Net,
    /// Whether running short counts after any round, or only once a night's cost is paid.
    pub after_every_round: bool,
}

/// For each number of nights paid for, the running total below which the money has run out.
pub(super) type Floors = Vec<i128>;

impl Exposure {
    pub(super) fn of_bank(house: &House) -> Self {
        let &House { bank: funds, cost, nights, night_rounds, .. } = house;
        let (party, reserve) = (Party::House, 0);
        Self { party, funds, cost, nights, night_rounds, reserve, after_every_round: true }
    }

    /// What is left of `funds`, without winnings or losses, after so many nights' costs.
    pub(super) fn left_of(&self, funds: u128, nights_paid: u64) -> i128 {
        funds as i128 - i128::from(self.cost) * i128::from(nights_paid)
    }

    /// The lowest floor that any of these antes has, night by night. No ante in the range can be
    /// ruined less often than these floors are.
    pub(super) fn floors(&self, antes: &RangeInclusive<u64>, funds: u128) -> Floors {
        let floor = |paid| {
            let at = |ante: &u64| total_worth(-self.left_of(funds, paid), *ante);
            at(antes.start()).min(at(antes.end())) + i128::from(self.reserve)
        };
        (0..=self.nights).map(floor).collect()
    }

    /// Whether the money lasts if every round nets the same.
    pub(super) fn survives_run_of(&self, net: Net, floors: &Floors) -> bool {
        let night = i128::from(net) * i128::from(self.night_rounds);
        (0..).zip(floors).all(|(nights, &floor)| nights * night >= floor)
    }
}

/// The most that a risk may come to, and still meet a goal of `allowed`.
pub(super) fn tolerated(allowed: f64) -> f64 {
    allowed * (1.0 + ROUNDING)
}
