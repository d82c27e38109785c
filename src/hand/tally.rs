//! What happened to each seat and to the table. Both engines fill these counts with rounds, and
//! `exact` fills a seat's with ways.

use std::collections::BTreeMap;

use super::Chart;
use super::outcome::OutcomeCounts;
use super::payout::{FOLD, Payouts};
use crate::game::Net;
use crate::stats::Moments;

/// How a seat's rounds were settled.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Settlements {
    pub folds: u64,
    /// Played, with hands equal before the tie rule.
    pub ties: u64,
    /// Played, by net result.
    pub played: BTreeMap<Net, u64>,
}

impl Settlements {
    pub(super) fn new(showdowns: &[OutcomeCounts], chart: &Chart, payouts: &Payouts) -> Self {
        let (mut settlements, mut played) = (Self::default(), OutcomeCounts::default());
        for (counts, &plays) in showdowns.iter().zip(&chart.0) {
            if plays {
                played.merge(counts);
            } else {
                settlements.folds += counts.total();
            }
        }
        payouts.weighted(&played).for_each(|(net, count)| settlements.add_played(net, count));
        Self { ties: played.tied(), ..settlements }
    }

    pub(super) fn add_played(&mut self, net: Net, count: u64) {
        if count > 0 {
            *self.played.entry(net).or_default() += count;
        }
    }

    /// Every net result that occurred, folds included, with its count.
    pub(super) fn nets(&self) -> impl Iterator<Item = (Net, u64)> + Clone {
        let folds = (self.folds > 0).then_some((FOLD, self.folds));
        self.played.iter().map(|(&net, &count)| (net, count)).chain(folds)
    }

    pub(super) fn count(&self, wanted: Net) -> u64 {
        self.nets().filter(|&(net, _)| net == wanted).map(|(_, count)| count).sum()
    }

    pub(super) fn played_for(&self, nets: impl std::ops::RangeBounds<Net>) -> u64 {
        self.played.range(nets).map(|(_, count)| count).sum()
    }

    pub(super) fn total(&self) -> u64 {
        self.folds + self.played_for(..)
    }

    pub(super) fn moments(&self) -> Moments {
        Moments::of(self.nets())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct SeatTally {
    /// By starting hand. A folded hand is still taken to its showdown, so that any other strategy
    /// can be scored on the same dice.
    pub showdowns: Vec<OutcomeCounts>,
    pub settlements: Settlements,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Tally {
    pub seats: Vec<SeatTally>,
    /// Of all seats' summed result, a whole round at a time.
    pub table: Moments,
}

impl Tally {
    pub(super) fn new(seats: usize, hands: usize) -> Self {
        let seat = SeatTally {
            showdowns: vec![OutcomeCounts::default(); hands],
            settlements: Settlements::default(),
        };
        Self { seats: vec![seat; seats], table: Moments::default() }
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        for (seat, other) in self.seats.iter_mut().zip(&other.seats) {
            seat.showdowns
                .iter_mut()
                .zip(&other.showdowns)
                .for_each(|(sum, counts)| sum.merge(counts));
            seat.settlements.folds += other.settlements.folds;
            seat.settlements.ties += other.settlements.ties;
            other
                .settlements
                .played
                .iter()
                .for_each(|(&net, &count)| seat.settlements.add_played(net, count));
        }
        self.table.merge(&other.table);
        self
    }
}
