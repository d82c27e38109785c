//! The integer counts of what happened to each seat and to the table.
//!
//! Both simulators fill them with rounds played. The exact route fills [`Settlements`] with ways to
//! roll, so that the same code can turn either into figures.

use std::collections::BTreeMap;
use std::ops::RangeBounds;

use super::outcome::{Action, OutcomeCounts};
use super::payout::Payouts;
use crate::game::Net;
use crate::stats::Moments;

/// How a seat's rounds were settled.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Settlements {
    /// The count of each action and net result that occurred. No entry is zero.
    counts: BTreeMap<(Action, Net), u64>,
    /// The rounds that were not folded and in which the hands were equal, whatever the tie rule
    /// then made of them.
    pub ties: u64,
}

impl Settlements {
    pub(super) fn new(by_action: &[OutcomeCounts; Action::COUNT], payouts: &Payouts) -> Self {
        let mut settled = Self::default();
        for (action, counts) in Action::ALL.into_iter().zip(by_action) {
            payouts
                .weighted(action, counts)
                .for_each(|(net, times)| settled.add(action, net, times));
            settled.ties += if action == Action::Fold { 0 } else { counts.tied() };
        }
        settled
    }

    pub(super) fn add(&mut self, action: Action, net: Net, times: u64) {
        if times > 0 {
            *self.counts.entry((action, net)).or_default() += times;
        }
    }

    fn merge(&mut self, other: &Self) {
        other.all().for_each(|(action, net, times)| self.add(action, net, times));
        self.ties += other.ties;
    }

    /// Every action and net result that occurred, with its count.
    pub(super) fn all(&self) -> impl Iterator<Item = (Action, Net, u64)> {
        self.counts.iter().map(|(&(action, net), &times)| (action, net, times))
    }

    /// The count of every net result that occurred, whatever the action.
    pub(super) fn nets(&self) -> BTreeMap<Net, u64> {
        let mut nets = BTreeMap::new();
        self.all().for_each(|(_, net, times)| *nets.entry(net).or_default() += times);
        nets
    }

    pub(super) fn count(&self, wanted: impl Fn(Action, Net) -> bool) -> u64 {
        self.all().filter(|&(action, net, _)| wanted(action, net)).map(|(.., times)| times).sum()
    }

    pub(super) fn folds(&self) -> u64 {
        self.count(|action, _| action == Action::Fold)
    }

    pub(super) fn raises(&self) -> u64 {
        self.count(|action, _| action == Action::Raise)
    }

    /// The rounds that were not folded, and whose net result is among `nets`.
    pub(super) fn played_for(&self, nets: impl RangeBounds<Net>) -> u64 {
        self.count(|action, net| action != Action::Fold && nets.contains(&net))
    }

    pub(super) fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    /// All the antes that were put on the table.
    pub(super) fn staked(&self, payouts: &Payouts) -> u64 {
        self.all().map(|(action, _, times)| payouts.stake(action) * times).sum()
    }

    pub(super) fn moments(&self) -> Moments {
        Moments::of(self.all().map(|(_, net, times)| (net, times)))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct SeatTally {
    /// The outcomes of each starting hand, whatever was shown. A folded hand is still taken to its
    /// showdown, so that any other strategy can be scored on the same dice (common random numbers).
    pub showdowns: Vec<OutcomeCounts>,
    /// The same rounds, by the action that the seat took.
    pub by_action: [OutcomeCounts; Action::COUNT],
    pub settlements: Settlements,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct HandTally {
    pub(super) seats: Vec<SeatTally>,
    /// The moments of the seats' summed net result, with one value for each round.
    pub(super) table: Moments,
}

impl HandTally {
    pub(super) fn new(seats: usize, hands: usize) -> Self {
        let seat = SeatTally {
            showdowns: vec![OutcomeCounts::default(); hands],
            by_action: Default::default(),
            settlements: Settlements::default(),
        };
        Self { seats: vec![seat; seats], table: Moments::default() }
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        for (seat, other) in self.seats.iter_mut().zip(&other.seats) {
            let sums = seat.showdowns.iter_mut().chain(&mut seat.by_action);
            let theirs = other.showdowns.iter().chain(&other.by_action);
            sums.zip(theirs).for_each(|(sum, counts)| sum.merge(counts));
            seat.settlements.merge(&other.settlements);
        }
        self.table.merge(&other.table);
        self
    }
}
