//! A game, a house and its guests, and many nights of them.

use std::sync::Arc;

use super::arrivals::Coming;
use super::floor::{Posting, Room, Terms};
use super::hall::Hall;
use super::lounge::Welcome;
use super::plans::Plans;
use super::tally::{HouseTally, KindCounts};
use super::{Crowd, Guest};
use crate::engine::{Batch, Plan, Runner};
use crate::error::Result;
use crate::game::{AnteLimits, OpenTable, Swing, UNIT};
use crate::hand::{BestPlay, SharedStrategy};
use crate::scenario::AnyGame;
use crate::stats::Percentiles;
use crate::study::bankroll::{BettingSystem, Night, millionths};
use crate::study::house::House;

/// A longer run has its bank noted after about this many evenly spaced nights.
const MAX_CHECKPOINTS: u64 = 200;

pub(in crate::study) struct Venue<'a> {
    pub house: House,
    pub guests: &'a [Guest],
    pub room: Room,
    /// Opened for each kind of guest's strategy, and last for best play.
    pub table: Box<dyn OpenTable + 'a>,
    pub swing: Swing,
    pub cover: u64,
    /// Every payout is a multiple of so many millionths of a coin.
    pub step: u64,
    pub comings: Vec<Coming>,
    /// The take, in millionths of a coin, that nights at or below are counted for.
    pub took: i128,
    /// Whether the first table's bank is noted night by night.
    pub follows_bank: bool,
}

impl<'a> Venue<'a> {
    /// Takes a crowd that has been checked, and a game with a seat for each of its chairs.
    pub(in crate::study) fn new(game: &'a AnyGame, crowd: &'a Crowd, house: House) -> Result<Self> {
        let guests = &crowd.guests[..];
        let best: SharedStrategy = Arc::new(BestPlay);
        let own = guests.iter().map(|guest| guest.strategy.as_ref().unwrap_or(&best));
        let table = game.open(&own.chain([&best]).cloned().collect::<Vec<_>>())?;
        let chance = |guest: &Guest| Coming::ByChance(guest.per_night / house.night_rounds as f64);
        Ok(Self {
            house,
            guests,
            room: Room {
                chairs: crowd.chairs,
                night_rounds: house.night_rounds,
                fewest_players: *game.label().book.players.start(),
                systems: guests.iter().map(|guest| guest.betting.clone()).collect(),
                plans: Plans::default(),
            },
            swing: table.swing(),
            step: UNIT / table.whole_coin_step(),
            table,
            cover: game.money().cover(),
            comings: guests.iter().map(chance).collect(),
            took: i128::MIN,
            follows_bank: false,
        })
    }

    pub(in crate::study) fn posting(&mut self, limits: AnteLimits) -> Result<Posting> {
        let guests = self.guests;
        let terms = |(kind, guest): (usize, &Guest)| {
            let night = guest.night(limits, self.cover, self.house.night_rounds);
            night.map(|night| self.terms(kind, night, kind)).transpose()
        };
        guests.iter().enumerate().map(terms).collect()
    }

    /// The same if every guest played best. It is equal if all who sit down already do.
    pub(in crate::study) fn at_best_play(&mut self, posting: &Posting) -> Result<Posting> {
        let learn = |(kind, terms): (usize, &Option<Terms>)| match terms {
            Some(terms) if !self.table.is_best(terms.strategy) => {
                self.terms(kind, terms.night, self.guests.len()).map(Some)
            }
            unchanged => Ok(unchanged.clone()),
        };
        posting.iter().enumerate().map(learn).collect()
    }

    fn terms(&mut self, kind: usize, night: Night, strategy: usize) -> Result<Terms> {
        let guest = &self.guests[kind];
        let plan = guest
            .betting
            .is_planned()
            .then(|| self.room.plans.order(&*self.table, night, strategy));
        Ok(Terms { night, strategy, plan: plan.transpose().map_err(|error| guest.blame(error))? })
    }

    /// The nights after which the bank is noted.
    pub(in crate::study) fn checkpoints(&self) -> Vec<u64> {
        let (nights, every) = (self.house.nights, self.house.nights.div_ceil(MAX_CHECKPOINTS));
        let all = (1..=nights.div_ceil(every)).map(|count| (count * every).min(nights));
        all.filter(|_| self.follows_bank).collect()
    }

    pub(in crate::study) fn blank_tally(&self) -> HouseTally {
        let blank = |_| Percentiles::new(self.step);
        HouseTally {
            kinds: vec![KindCounts::default(); self.guests.len()],
            bank: self.checkpoints().iter().map(blank).collect(),
            ..HouseTally::default()
        }
    }

    /// Plays a table for each posting, all with the same arrivals and dice.
    pub(in crate::study) fn play(
        &self,
        postings: &[&Posting],
        plan: Plan,
        runner: &Runner,
    ) -> Vec<HouseTally> {
        let blank = || vec![self.blank_tally(); postings.len()];
        if !self.room.plans.solve(runner) {
            return blank();
        }
        let welcomes = Welcome::all(&*self.table, &self.room, postings);
        let play = |tallies: &mut Vec<_>, batch: &mut Batch| {
            self.play_batch(Hall::new(self, postings, welcomes.as_deref(), batch), tallies, batch);
        };
        let mut sums = blank();
        for tallies in runner.run(plan, blank, play) {
            sums.iter_mut().zip(&tallies).for_each(|(sum, tally)| sum.merge(tally));
        }
        sums
    }

    fn play_batch(&self, mut hall: Hall, tallies: &mut [HouseTally], batch: &mut Batch) {
        let checkpoints = self.checkpoints();
        while batch.take(1).is_some() {
            let mut banks = vec![Bank::default(); tallies.len()];
            for night in 1..=self.house.nights {
                if !hall.play_night(batch.runner) {
                    return;
                }
                for (table, (bank, tally)) in banks.iter_mut().zip(&mut *tallies).enumerate() {
                    self.count_night(&mut hall, table, bank, tally);
                }
                if let Ok(at) = checkpoints.binary_search(&night) {
                    tallies[0].bank[at].add(banks[0].moved as f64);
                }
            }
            for (bank, tally) in banks.iter().zip(&mut *tallies) {
                tally.trials += 1;
                tally.ruined_trials += u64::from(bank.is_ruined);
            }
        }
    }

    fn count_night(&self, hall: &mut Hall, table: usize, bank: &mut Bank, tally: &mut HouseTally) {
        let night = hall.counts(table);
        let profit = night.take - millionths(self.house.cost);
        tally.add_night(night);
        tally.losing_nights += u64::from(profit < 0);
        tally.nights_at_or_below += u64::from(night.take <= self.took);
        let empty_at = -millionths(self.house.bank) - bank.moved;
        bank.is_ruined = bank.is_ruined || profit < empty_at || hall.dipped_below(table, empty_at);
        bank.moved += profit;
    }
}

/// The bank in the course of one trial.
#[derive(Clone, Copy, Default)]
struct Bank {
    /// In millionths of a coin.
    moved: i128,
    is_ruined: bool,
}
