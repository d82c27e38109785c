//! Plays one table's night in order of rounds, for any game and betting system.
//!
//! Before each round, arriving guests take the lowest free chairs. Each seated guest names an ante,
//! and the round is settled: against the dealer, or by one guest taking the pot. Guests then leave
//! if they are ruined, have reached their goal, or have stayed their full time.

use std::hint::select_unpredictable;
use std::mem::take;
use std::ops::Range;

use super::arrivals::Arrival;
use super::guest::CustomAntes;
use super::tally::NightCounts;
use super::terms::{CrowdTerms, GuestTerms, TableSetup};
use crate::game::{ANTE, ChairResults, DealtRounds, Net, PotGames, UNIT};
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
    /// The guest's prizes in the [`UnsettledGames`], and the stakes of those that were played before
    /// the guest sat down. Less all their stakes, it is what the purse has yet to gain.
    credit: i128,
}

/// The games for the pot that the guests' purses do not show yet. All who are seated stake the same,
/// so a game costs the same work however many play, until someone leaves or must name an ante.
#[derive(Default)]
struct UnsettledGames {
    /// What one player has staked in them all, in millionths of a coin.
    staked: i128,
    /// What one player loses in them on average, in coins, where all have the same chance.
    expected_take: f64,
    /// The round after the last game, or 0 if there is none.
    end: u64,
    /// The last game's ante, its winner's chair, and what that win was to the winner.
    last: Option<(u64, usize, RoundResult)>,
}

/// What the seated guests have in common, until one of them leaves.
struct Seated {
    /// The round at which the next stay ends.
    next_departure: u64,
    /// The lowest ante that they name is at least the first of these, and at most the second.
    antes: [u64; 2],
    /// Whether some betting system must be asked before every round.
    keeps_state: bool,
    /// No guest is ruined while [`UnsettledGames::staked`] is at most this.
    safe_stakes: i128,
}

impl Seated {
    const NOBODY: Self = Self {
        next_departure: u64::MAX,
        antes: [u64::MAX; 2],
        keeps_state: false,
        safe_stakes: i128::MAX,
    };

    #[inline]
    fn add(&mut self, guest: &SeatedGuest) {
        self.next_departure = self.next_departure.min(guest.stay.end);
        self.antes = [0, 1].map(|end| self.antes[end].min(guest.antes[end]));
        self.keeps_state |= guest.betting.keeps_state();
        self.safe_stakes = self.safe_stakes.min(guest.purse.above_ruin() + guest.credit);
    }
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
    seated: Seated,
    unsettled: UnsettledGames,
    counts: NightCounts,
}

impl<'a> NightByRound<'a> {
    pub(super) fn new(setup: &'a TableSetup, crowd_terms: &'a CrowdTerms) -> Self {
        let (guests, taken, counts) = (Vec::new(), Vec::new(), NightCounts::new(crowd_terms.len()));
        let (seated, unsettled) = (Seated::NOBODY, UnsettledGames::default());
        Self { setup, crowd_terms, guests, taken, seated, unsettled, counts }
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
            let until = next_arrival.min(self.seated.next_departure);
            let in_deal = (round - rounds.start) as usize;
            let (played, someone_may_be_done) = match dealt {
                // Without a game, nothing happens until someone comes or goes.
                _ if self.taken.len() < self.setup.fewest_players => (until - round, false),
                DealtRounds::AgainstDealer(dice) => (1, self.play_dealer(round, dice, in_deal)),
                DealtRounds::ForPot(games) => self.play_for_pot(round..until, games, in_deal),
            };
            round += played;
            if someone_may_be_done || round == self.seated.next_departure {
                self.settle(round);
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
        let seated = SeatedGuest {
            kind,
            strategy: *strategy,
            purse: Purse::new(night),
            betting: guest.betting,
            plan: plan.map(|plan| self.setup.plans.solved(plan)),
            custom: guest.custom_betting.as_ref().map(|start| start()),
            antes: [night.ante, night.max_ante],
            stay,
            expected_take: -self.unsettled.expected_take,
            credit: self.unsettled.staked,
        };
        self.seated.add(&seated);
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

    /// Plays for the pot in the first of `rounds`, and in more for as long as the ante and the players
    /// stay the same. The first is number `in_deal` among the `games`. Returns the number played, and
    /// whether any guest may now be ruined or at their goal.
    #[inline]
    fn play_for_pot(
        &mut self,
        rounds: Range<u64>,
        games: &dyn PotGames,
        in_deal: usize,
    ) -> (u64, bool) {
        // A game is played for the lowest ante named. That is known without asking if some guest can
        // name nothing higher, and no guest anything lower.
        let [mut ante, at_most] = self.seated.antes;
        let must_ask = at_most > ante || self.seated.keeps_state || self.setup.is_plain;
        if must_ask {
            if self.unsettled.last.is_some() {
                self.settle(rounds.start);
            }
            let named = self.taken.iter().map(|&chair| self.guests[chair].next_ante(rounds.start));
            ante = named.fold(u64::MAX, u64::min);
        }
        let odds = games.odds(self.taken.len());
        let (stake, pot, cut) =
            (ante as Net * ANTE, (ante * odds.cut.players) as Net, odds.cut.at(ante));
        let prize = pot * ANTE - cut;

        let (mut played, mut winner, mut may_be_done) = (0, 0, false);
        let mut staked = self.unsettled.staked;
        for &draw in &games.draws()[in_deal..][..(rounds.end - rounds.start) as usize] {
            winner = self.taken[odds.winner(draw)];
            let SeatedGuest { credit, purse, .. } = &mut self.guests[winner];
            *credit += i128::from(prize);
            staked += i128::from(stake);
            played += 1;
            may_be_done = must_ask
                || staked > self.seated.safe_stakes
                || *credit - staked >= purse.below_goal();
            if may_be_done {
                break;
            }
        }

        let (count, prize_in_coins) = (played as Net as f64, prize as f64 / UNIT as f64);
        let expected_take = |chance: f64| count * (ante as Net as f64 - chance * prize_in_coins);
        if odds.is_even() {
            self.unsettled.expected_take += expected_take(odds.chances[0]);
        } else {
            for (&chair, &chance) in self.taken.iter().zip(&odds.chances) {
                self.guests[chair].expected_take += expected_take(chance);
            }
        }
        self.unsettled.staked = staked;
        self.unsettled.end = rounds.start + played;
        self.unsettled.last = Some((ante, winner, RoundResult::of(prize - stake)));
        // The house never pays into a pot, so the night's lowest take stays at 0.
        self.counts.take += i128::from(cut) * i128::from(played as Net);
        self.counts.stakes_squared += count * pot as f64 * pot as f64;
        (played, may_be_done)
    }

    /// Brings the purses up to date, and frees the chairs of the guests who leave once `rounds_over`
    /// rounds of the night are over.
    #[inline]
    fn settle(&mut self, rounds_over: u64) {
        let (games, mut seated) = (take(&mut self.unsettled), Seated::NOBODY);
        self.taken.retain(|&chair| {
            let guest = &mut self.guests[chair];
            let gain = take(&mut guest.credit) - games.staked;
            guest.expected_take += games.expected_take;
            if let Some((ante, winner, of_a_win)) = games.last
                && guest.stay.start < games.end
            {
                let result = select_unpredictable(chair == winner, of_a_win, RoundResult::Loss);
                guest.purse.add(gain, (ante, result));
            }
            if !guest.purse.is_done() && guest.stay.end > rounds_over {
                seated.add(guest);
                return true;
            }
            let rounds = rounds_over - guest.stay.start;
            self.counts.add_stay(guest.kind, rounds, guest.purse.is_ruined(), guest.expected_take);
            false
        });
        self.seated = seated;
    }
}
