//! One table's night, round by round.

use std::ops::Range;

use super::arrivals::Arrival;
use super::plans::Plans;
use super::system::AnySystem;
use super::tally::NightCounts;
use crate::game::{Dealer, Wager};
use crate::study::bankroll::{Night, Purse};

/// How one kind of guest plays, under limits that they sit down at.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::study) struct Terms {
    pub night: Night,
    pub strategy: usize,
    /// For those who bet `best`: its number among the room's.
    pub plan: Option<usize>,
}

/// What a table is to each kind of guest: `None` for those who are priced out.
pub(in crate::study) type Posting = Vec<Option<Terms>>;

/// What is the same whatever is posted.
pub(in crate::study) struct Room {
    pub chairs: usize,
    pub night_rounds: u64,
    /// With fewer, a round passes without a game.
    pub fewest_players: usize,
    /// By kind of guest.
    pub systems: Vec<AnySystem>,
    pub plans: Plans,
}

struct Seated {
    kind: usize,
    purse: Purse<AnySystem>,
    /// The first round that they sit through, and the first that they do not.
    stay: Range<u64>,
    expected_take: f64,
}

pub(in crate::study) struct Floor<'a> {
    room: &'a Room,
    posting: &'a Posting,
    /// These two go together, in the order of the chairs.
    guests: Vec<Seated>,
    wagers: Vec<Wager>,
    /// The round at which the shortest stay ends.
    next_departure: u64,
    counts: NightCounts,
}

impl<'a> Floor<'a> {
    pub(in crate::study) fn new(room: &'a Room, posting: &'a Posting) -> Self {
        let (guests, wagers, counts) = (Vec::new(), Vec::new(), NightCounts::new(posting.len()));
        Self { room, posting, guests, wagers, next_departure: u64::MAX, counts }
    }

    /// Plays some of the night's `rounds`, with those who come for them. The dealer has them ready.
    pub(in crate::study) fn play(
        &mut self,
        rounds: Range<u64>,
        mut arrivals: &[Arrival],
        dealer: &mut dyn Dealer,
    ) {
        if rounds.start == 0 {
            self.counts.clear();
        }
        for (round, dealt) in rounds.zip(0..) {
            while let [arrival, later @ ..] = arrivals
                && arrival.round == round
            {
                self.receive(*arrival);
                arrivals = later;
            }
            let has_game = self.guests.len() >= self.room.fewest_players;
            let someone_is_done = has_game && self.play_round(round, dealer, dealt);
            if someone_is_done || round + 1 == self.next_departure {
                self.see_off(round + 1);
            }
        }
    }

    /// Once the last round is played, by when every stay has ended.
    pub(in crate::study) fn counts(&self) -> &NightCounts {
        &self.counts
    }

    fn receive(&mut self, Arrival { round, kind }: Arrival) {
        let counts = &mut self.counts.kinds[kind];
        let Some(Terms { night, strategy, plan }) = &self.posting[kind] else {
            return counts.priced_out += 1;
        };
        if self.guests.len() == self.room.chairs {
            return counts.turned_away += 1;
        }
        counts.seated += 1;
        let chair = (0..).zip(&self.wagers).take_while(|(chair, it)| it.chair == *chair).count();
        let system = match *plan {
            Some(plan) => AnySystem::Planned(self.room.plans.solved(plan)),
            None => self.room.systems[kind].clone(),
        };
        let purse = Purse::new(night, system);
        let stay = round..self.room.night_rounds.min(round + night.rounds);
        self.next_departure = self.next_departure.min(stay.end);
        self.guests.insert(chair, Seated { kind, purse, stay, expected_take: 0.0 });
        self.wagers.insert(chair, Wager { chair, strategy: *strategy, ..Wager::default() });
    }

    /// Returns whether anyone is now ruined, or has reached their goal.
    #[inline]
    fn play_round(&mut self, round: u64, dealer: &mut dyn Dealer, dealt: usize) -> bool {
        for (guest, wager) in self.guests.iter_mut().zip(&mut self.wagers) {
            wager.ante = guest.purse.next_ante(guest.stay.end - round);
        }
        dealer.settle(dealt, &mut self.wagers);
        let (mut take, mut staked, mut someone_is_done) = (self.counts.take, 0.0, false);
        for (guest, wager) in self.guests.iter_mut().zip(&self.wagers) {
            // A signed word converts in one step.
            let ante = wager.ante.cast_signed() as f64;
            take -= guest.purse.settle(wager.ante, wager.net);
            guest.expected_take += ante * wager.edge;
            staked += ante;
            someone_is_done |= guest.purse.is_done();
        }
        self.counts.take = take;
        self.counts.low = self.counts.low.min(take);
        self.counts.stakes_squared += staked * staked;
        someone_is_done
    }

    /// Frees the chairs of those who leave once so many rounds of the night are over.
    fn see_off(&mut self, rounds_over: u64) {
        self.next_departure = u64::MAX;
        for at in (0..self.guests.len()).rev() {
            if !self.guests[at].purse.is_done() && self.guests[at].stay.end > rounds_over {
                self.next_departure = self.next_departure.min(self.guests[at].stay.end);
                continue;
            }
            let guest = self.guests.remove(at);
            self.wagers.remove(at);
            let counts = &mut self.counts.kinds[guest.kind];
            counts.ruined += u64::from(guest.purse.is_ruined());
            counts.rounds += rounds_over - guest.stay.start;
            counts.expected_take += guest.expected_take;
        }
    }
}
