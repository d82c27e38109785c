//! Plays one table's night round by round. This is the plain way, which works for every game and
//! betting system.
//!
//! Before each round, arriving guests take the lowest free chairs. Each seated guest names an ante,
//! and the dealer settles the round. Guests then leave if they are ruined, have reached their goal,
//! or have stayed their full time.

use std::ops::Range;

use super::arrivals::Arrival;
use super::guest::CustomAntes;
use super::tally::NightCounts;
use super::terms::{CrowdTerms, GuestTerms, TableSetup};
use crate::game::{Dealer, Wager};
use crate::study::bankroll::{Betting, BettingSystem, GoalPlan, Purse};

struct SeatedGuest<'a> {
    kind: usize,
    purse: Purse,
    betting: Betting,
    /// Present if `betting` is `Best`.
    plan: Option<&'a GoalPlan>,
    /// Present if `betting` is `Custom`.
    custom: Option<CustomAntes>,
    /// The rounds that the guest stays for, unless ruin or the goal comes first.
    stay: Range<u64>,
    /// The guest's antes so far times their exact edges, in coins.
    expected_take: f64,
}

impl SeatedGuest<'_> {
    #[inline]
    fn next_ante(&mut self, round: u64) -> u64 {
        self.purse.next_ante(self.stay.end - round, |turn| match self.betting {
            // Most guests bet flat, so it is worth skipping the work that other systems need.
            Betting::Flat => turn.base_ante(),
            Betting::Best => self.plan.expect("`best` comes with a plan").next_ante(turn),
            Betting::Custom => {
                self.custom.as_mut().expect("a custom system comes with its code")(turn)
            }
            _ => self.betting.next_ante(turn),
        })
    }
}

/// One table in the course of a night.
pub(super) struct NightByRound<'a> {
    setup: &'a TableSetup<'a>,
    crowd_terms: &'a CrowdTerms,
    /// `guests` and `wagers` are parallel lists, in the order of the chairs.
    guests: Vec<SeatedGuest<'a>>,
    wagers: Vec<Wager>,
    /// The round at which the next stay ends.
    next_departure: u64,
    counts: NightCounts,
}

impl<'a> NightByRound<'a> {
    pub(super) fn new(setup: &'a TableSetup<'a>, crowd_terms: &'a CrowdTerms) -> Self {
        let (guests, wagers, counts) =
            (Vec::new(), Vec::new(), NightCounts::new(crowd_terms.len()));
        Self { setup, crowd_terms, guests, wagers, next_departure: u64::MAX, counts }
    }

    /// Plays these `rounds` of a night, which `dealer` has already dealt. `arrivals` are the guests
    /// who come during them. Round 0 starts a new night.
    pub(super) fn play(
        &mut self,
        rounds: Range<u64>,
        mut arrivals: &[Arrival],
        dealer: &mut dyn Dealer,
    ) {
        if rounds.start == 0 {
            self.counts.clear();
        }
        let mut round = rounds.start;
        while round < rounds.end {
            while let [arrival, later @ ..] = arrivals
                && arrival.round == round
            {
                self.admit(*arrival);
                arrivals = later;
            }
            let has_game = self.guests.len() >= self.setup.fewest_players;
            let dealt = (round - rounds.start) as usize;
            let someone_is_done = has_game && self.play_round(round, dealer, dealt);
            // Without a game, nothing happens until someone comes or goes.
            let next_arrival = || arrivals.first().map_or(rounds.end, |arrival| arrival.round);
            round = if has_game { round + 1 } else { next_arrival().min(self.next_departure) };
            if someone_is_done || round == self.next_departure {
                self.remove_leavers(round);
            }
        }
    }

    /// The night's counts. They are complete after the last round, when every stay has ended.
    pub(super) fn counts(&self) -> &NightCounts {
        &self.counts
    }

    /// Seats an arriving guest, unless the guest is priced out or the table is full.
    fn admit(&mut self, Arrival { round, kind }: Arrival) {
        let counts = &mut self.counts.kinds[kind];
        let Some(GuestTerms { night, strategy, plan }) = &self.crowd_terms[kind] else {
            return counts.priced_out += 1;
        };
        if self.guests.len() == self.setup.chairs {
            return counts.turned_away += 1;
        }
        counts.seated += 1;
        let chair = (0..).zip(&self.wagers).take_while(|(chair, it)| it.chair == *chair).count();
        let guest = &self.setup.guests[kind];
        let stay = round..self.setup.night_rounds.min(round + night.rounds);
        self.next_departure = self.next_departure.min(stay.end);
        let seated = SeatedGuest {
            kind,
            purse: Purse::new(night),
            betting: guest.betting,
            plan: plan.map(|plan| self.setup.plans.solved(plan)),
            custom: guest.custom_betting.as_ref().map(|start| start()),
            stay,
            expected_take: 0.0,
        };
        self.guests.insert(chair, seated);
        self.wagers.insert(chair, Wager { chair, strategy: *strategy, ..Wager::default() });
    }

    /// Plays `round` of the night, which is number `dealt` among the dealer's rounds. Returns
    /// whether any guest is now ruined or at their goal.
    #[inline]
    fn play_round(&mut self, round: u64, dealer: &mut dyn Dealer, dealt: usize) -> bool {
        for (guest, wager) in self.guests.iter_mut().zip(&mut self.wagers) {
            wager.ante = guest.next_ante(round);
        }
        dealer.settle(dealt, &mut self.wagers);
        let (mut take, mut staked, mut someone_is_done) = (self.counts.take, 0.0, false);
        for (guest, wager) in self.guests.iter_mut().zip(&self.wagers) {
            // A signed integer converts to a float in one instruction.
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

    /// Frees the chairs of the guests who leave once `rounds_over` rounds of the night are over.
    fn remove_leavers(&mut self, rounds_over: u64) {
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
