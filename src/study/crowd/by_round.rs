//! Plays one table's night in order of rounds, for any game and betting system. Games for a pot
//! that must have the same ante and players are settled together.
//!
//! Before each round, arriving guests take the lowest free chairs. Each seated guest names an ante,
//! and the round is settled: against the dealer, or by one guest taking the pot. Guests then leave
//! if they are ruined, have reached their goal, or have stayed their full time.

use std::ops::Range;

use super::arrivals::Arrival;
use super::guest::CustomAntes;
use super::tally::NightCounts;
use super::terms::{CrowdTerms, GuestTerms, TableSetup};
use crate::game::{ANTE, ChairResults, DealtRounds, Net, PotGames, PotOdds, UNIT};
use crate::study::bankroll::{Betting, BettingSystem, GoalPlan, Purse, RoundResult};

struct SeatedGuest<'a> {
    kind: usize,
    strategy: usize,
    purse: Purse,
    betting: Betting,
    /// Present if `betting` is `Best`.
    plan: Option<&'a GoalPlan>,
    /// Present if `betting` is `Custom`.
    custom: Option<CustomAntes>,
    /// The least and the most that the guest may name.
    antes: [u64; 2],
    /// The rounds that the guest stays for, unless ruin or the goal comes first.
    stay: Range<u64>,
    /// What the guest's rounds so far lose on average, in coins.
    expected_take: f64,
    /// The guest's wins in the games that are being settled.
    wins: u32,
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
    setup: &'a TableSetup,
    crowd_terms: &'a CrowdTerms,
    /// The latest guest in each chair, who may since have left.
    guests: Vec<SeatedGuest<'a>>,
    /// The chairs that are taken, lowest first.
    taken: Vec<usize>,
    /// The round at which the next stay ends.
    next_departure: u64,
    counts: NightCounts,
}

impl<'a> NightByRound<'a> {
    pub(super) fn new(setup: &'a TableSetup, crowd_terms: &'a CrowdTerms) -> Self {
        let (guests, taken, counts) = (Vec::new(), Vec::new(), NightCounts::new(crowd_terms.len()));
        Self { setup, crowd_terms, guests, taken, next_departure: u64::MAX, counts }
    }

    /// Plays these `rounds` of a night, which have been `dealt`. `arrivals` are the guests who come
    /// during them. Round 0 starts a new night.
    pub(super) fn play(
        &mut self,
        rounds: Range<u64>,
        mut arrivals: &[Arrival],
        dealt: DealtRounds,
    ) {
        if rounds.start == 0 {
            self.counts.start_night();
        }
        let mut round = rounds.start;
        while round < rounds.end {
            while let [arrival, later @ ..] = arrivals
                && arrival.round == round
            {
                self.admit(*arrival);
                arrivals = later;
            }
            let next_arrival = arrivals.first().map_or(rounds.end, |arrival| arrival.round);
            let until = next_arrival.min(self.next_departure);
            let in_deal = (round - rounds.start) as usize;
            let (played, someone_is_done) = match dealt {
                // Without a game, nothing happens until someone comes or goes.
                _ if self.taken.len() < self.setup.fewest_players => (until - round, false),
                DealtRounds::AgainstDealer(dice) => (1, self.play_dealer(round, dice, in_deal)),
                DealtRounds::ForPot(games) => self.play_for_pot(round..until, games, in_deal),
            };
            round += played;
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
    #[inline]
    fn admit(&mut self, Arrival { round, kind }: Arrival) {
        let Some(Some(GuestTerms { night, strategy, plan })) = self.crowd_terms.get(kind) else {
            self.counts.add_priced_out(kind);
            return;
        };
        if self.taken.len() == self.setup.chairs {
            self.counts.turned_away += 1;
            return;
        }
        let guest = &self.setup.guests[kind];
        let stay = round..self.setup.night_rounds.min(round + night.rounds);
        self.next_departure = self.next_departure.min(stay.end);
        let seated = SeatedGuest {
            kind,
            strategy: *strategy,
            purse: Purse::new(night),
            betting: guest.betting,
            plan: plan.map(|plan| self.setup.plans.solved(plan)),
            custom: guest.custom_betting.as_ref().map(|start| start()),
            antes: [night.ante, night.max_ante],
            stay,
            expected_take: 0.0,
            wins: 0,
        };
        // `taken` is in order, so the chairs before the first free one stand at their own index.
        let chair = (0..).zip(&self.taken).filter(|(at, chair)| at == *chair).count();
        self.taken.insert(chair, chair);
        match self.guests.get_mut(chair) {
            Some(earlier) => *earlier = seated,
            None => self.guests.push(seated),
        }
    }

    /// Plays `round` of the night against the dealer. It is number `in_deal` among the rounds of
    /// `dice`. Returns whether any guest is now ruined or at their goal.
    #[inline]
    fn play_dealer(&mut self, round: u64, dice: &dyn ChairResults, in_deal: usize) -> bool {
        let (mut take, mut staked, mut someone_is_done) = (self.counts.take, 0.0, false);
        for &chair in &self.taken {
            let guest = &mut self.guests[chair];
            let ante = guest.next_ante(round);
            take -= guest.purse.settle(ante, dice.net(chair, guest.strategy, in_deal));
            // A signed integer converts to a float in one instruction.
            let ante = ante.cast_signed() as f64;
            guest.expected_take += ante * dice.edge(guest.strategy);
            staked += ante;
            someone_is_done |= guest.purse.is_done();
        }
        self.counts.take = take;
        self.counts.low = self.counts.low.min(take);
        self.counts.stakes_squared += staked * staked;
        someone_is_done
    }

    /// Plays for the pot in the first of `rounds`, and in as many more as are sure to have the same
    /// ante and the same players. The first is number `in_deal` among the `games`. Returns the
    /// number played, and whether any guest is now ruined or at their goal.
    #[inline]
    fn play_for_pot(
        &mut self,
        rounds: Range<u64>,
        games: &dyn PotGames,
        in_deal: usize,
    ) -> (u64, bool) {
        let odds = games.odds(self.taken.len());
        let (ante, played) =
            self.games_alike(odds, rounds.end - rounds.start).unwrap_or_else(|| {
                let named =
                    self.taken.iter().map(|&chair| self.guests[chair].next_ante(rounds.start));
                (named.fold(u64::MAX, u64::min), 1)
            });
        let mut last_winner = 0;
        for &draw in &games.draws()[in_deal..][..played as usize] {
            last_winner = self.taken[odds.winner(draw)];
            self.guests[last_winner].wins += 1;
        }

        let (stake, pot) = (ante as Net * ANTE, (ante * odds.cut.players) as Net);
        let prize = pot * ANTE - odds.cut.at(ante);
        let (staked, of_a_win) =
            (i128::from(stake) * i128::from(played), RoundResult::of(prize - stake));
        let (count, prize_in_coins) = (played as Net as f64, prize as f64 / UNIT as f64);
        let (mut gains, mut someone_is_done) = (0, false);
        for (&chair, chance) in self.taken.iter().zip(&odds.chances) {
            let guest = &mut self.guests[chair];
            let gain = i128::from(std::mem::take(&mut guest.wins)) * i128::from(prize) - staked;
            let last = if chair == last_winner { of_a_win } else { RoundResult::Loss };
            guest.purse.add(gain, (ante, last));
            guest.expected_take += count * (ante as Net as f64 - chance * prize_in_coins);
            gains += gain;
            someone_is_done |= guest.purse.is_done();
        }
        // The house never pays into a pot, so the night's lowest take stays at 0.
        self.counts.take -= gains;
        self.counts.stakes_squared += count * pot as f64 * pot as f64;
        (played, someone_is_done)
    }

    /// The ante of the next games for the pot, and how many of them, up to `most`, can be settled
    /// at once. Returns `None` if the guests must be asked for their antes.
    ///
    /// A game is played for the lowest ante named. That is known without asking if some guest can
    /// name nothing higher, and no guest anything lower. It stays the same until a guest could be
    /// ruined by losing every game, or reach a goal by winning every one.
    #[inline]
    fn games_alike(&self, odds: &PotOdds, most: u64) -> Option<(u64, u64)> {
        let (mut ante, mut at_most, mut must_ask) = (u64::MAX, u64::MAX, self.setup.is_plain);
        let (mut to_ruin, mut to_goal) = (i128::MAX, i128::MAX);
        for &chair in &self.taken {
            let SeatedGuest { antes: [least, most], purse, betting, .. } = &self.guests[chair];
            (ante, at_most) = (ante.min(*least), at_most.min(*most));
            must_ask |= betting.keeps_state();
            (to_ruin, to_goal) = (to_ruin.min(purse.above_ruin()), to_goal.min(purse.below_goal()));
        }
        if must_ask || at_most > ante {
            return None;
        }
        let loss = ante as Net * ANTE;
        let gain = loss * (odds.cut.players as Net - 1) - odds.cut.at(ante);
        // The games that use up `room`, at `each` a game. The slow division is seldom needed.
        let games_within = |room: i128, each: Net| match room >= i128::from(each) * i128::from(most)
        {
            true => most,
            false => (room / i128::from(each)) as u64 + 1,
        };
        Some((ante, games_within(to_ruin, loss).min(games_within(to_goal - 1, gain))))
    }

    /// Frees the chairs of the guests who leave once `rounds_over` rounds of the night are over.
    #[inline]
    fn remove_leavers(&mut self, rounds_over: u64) {
        self.next_departure = u64::MAX;
        self.taken.retain(|&chair| {
            let guest = &self.guests[chair];
            if !guest.purse.is_done() && guest.stay.end > rounds_over {
                self.next_departure = self.next_departure.min(guest.stay.end);
                return true;
            }
            let rounds = rounds_over - guest.stay.start;
            self.counts.add_stay(guest.kind, rounds, guest.purse.is_ruined(), guest.expected_take);
            false
        });
    }
}
