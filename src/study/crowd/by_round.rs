//! Plays one table's night in order of rounds, for any game and betting system.
//!
//! Before each round, arriving guests take the lowest free chairs. Each seated guest names an ante,
//! and the round is settled: against the dealer, or by one guest taking the pot. Guests then leave
//! if they are ruined, have reached their goal, or have stayed their full time.

use std::ops::Range;

use super::arrivals::Arrival;
use super::guest::CustomAntes;
use super::tally::NightCounts;
use super::terms::{CrowdTerms, GuestTerms, TableSetup};
use crate::game::{ANTE, ChairResults, DealtRounds, Net, PotGames, UNIT};
use crate::study::bankroll::{Betting, BettingSystem, GoalPlan, Purse, RoundResult};

#[derive(Clone, Copy)]
struct SeatedGuest<'a> {
    kind: usize,
    strategy: usize,
    purse: Purse,
    betting: Betting,
    /// Present if `betting` is `Best`.
    plan: Option<&'a GoalPlan>,
    /// The least and the most that the guest may name.
    antes: [u64; 2],
    /// The guest's first round, and the one after their last unless ruin or the goal comes sooner.
    arrival: u64,
    departure: u64,
    /// What the guest's rounds so far lose on average, in coins, less [`PotTotals::expected_take`].
    expected_take: f64,
    /// In games for a pot, the purse has yet to gain this, and to lose [`PotTotals::staked`].
    credit: i128,
}

/// The night's games for the pot so far. All who are seated stake the same, so a game adds to these
/// totals and to the winner's credit alone, however many play.
#[derive(Default)]
struct PotTotals {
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
    /// No guest is ruined while [`PotTotals::staked`] is at most this.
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
        self.next_departure = self.next_departure.min(guest.departure);
        self.antes = [0, 1].map(|end| self.antes[end].min(guest.antes[end]));
        self.keeps_state |= guest.betting.keeps_state();
        self.safe_stakes = self.safe_stakes.min(guest.purse.above_ruin() + guest.credit);
    }
}

impl<'a> SeatedGuest<'a> {
    /// A guest of this `kind` who comes before the first round.
    fn new(setup: &'a TableSetup, kind: usize, terms: &GuestTerms) -> Self {
        let GuestTerms { night, strategy, plan } = terms;
        Self {
            kind,
            strategy: *strategy,
            purse: Purse::new(night),
            betting: setup.guests[kind].betting,
            plan: plan.map(|plan| setup.plans.solved(plan)),
            antes: [night.ante, night.max_ante],
            arrival: 0,
            departure: night.rounds,
            expected_take: 0.0,
            credit: 0,
        }
    }

    /// `custom` is the guest's own betting system, if it is not a built-in one.
    #[inline]
    fn next_ante(&mut self, round: u64, custom: &mut Option<CustomAntes>) -> u64 {
        self.purse.next_ante(self.departure - round, |turn| match self.betting {
            // Most guests bet flat, so it is worth skipping the work that other systems need.
            Betting::Flat => turn.base_ante(),
            Betting::Best => self.plan.expect("`best` comes with a plan").next_ante(turn),
            Betting::Custom => custom.as_mut().expect("a custom system comes with its code")(turn),
            _ => self.betting.next_ante(turn),
        })
    }
}

/// One table in the course of a night.
pub(super) struct NightByRound<'a> {
    setup: &'a TableSetup,
    /// A guest of each kind as they sit down, or `None` if that kind is priced out.
    newcomers: Vec<Option<SeatedGuest<'a>>>,
    /// The latest guest in each chair, who may since have left, and any custom system of theirs.
    guests: Vec<SeatedGuest<'a>>,
    custom: Vec<Option<CustomAntes>>,
    /// The chairs that are taken, lowest first.
    taken: Vec<usize>,
    seated: Seated,
    pots: PotTotals,
    counts: NightCounts,
}

impl<'a> NightByRound<'a> {
    pub(super) fn new(setup: &'a TableSetup, crowd_terms: &CrowdTerms) -> Self {
        let newcomer = |(kind, terms): (usize, &Option<GuestTerms>)| {
            Some(SeatedGuest::new(setup, kind, terms.as_ref()?))
        };
        Self {
            setup,
            newcomers: crowd_terms.iter().enumerate().map(newcomer).collect(),
            guests: Vec::new(),
            custom: (0..setup.chairs).map(|_| None).collect(),
            taken: Vec::new(),
            seated: Seated::NOBODY,
            pots: PotTotals::default(),
            counts: NightCounts::new(crowd_terms.len()),
        }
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
            self.pots = PotTotals::default();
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
        let Some(Some(newcomer)) = self.newcomers.get(kind) else {
            self.counts.add_priced_out(kind);
            return;
        };
        if self.taken.len() == self.setup.chairs {
            self.counts.turned_away += 1;
            return;
        }
        // `taken` is in order, so the chairs before the first free one stand at their own index.
        let chair = (0..).zip(&self.taken).take_while(|(at, chair)| at == *chair).count();
        self.taken.insert(chair, chair);
        if chair == self.guests.len() {
            self.guests.push(*newcomer);
        }
        let guest = &mut self.guests[chair];
        *guest = *newcomer;
        guest.arrival = round;
        guest.departure = self.setup.night_rounds.min(round + newcomer.departure);
        // The games so far were played without this guest.
        (guest.credit, guest.expected_take) = (self.pots.staked, -self.pots.expected_take);
        self.seated.add(guest);
        if let Some(start) = &self.setup.guests[kind].custom_betting {
            self.custom[chair] = Some(start());
        }
    }

    /// Plays `round` of the night against the dealer. It is number `in_deal` among the rounds of
    /// `dice`. Returns whether any guest is now ruined or at their goal.
    #[inline]
    fn play_dealer(&mut self, round: u64, dice: &dyn ChairResults, in_deal: usize) -> bool {
        let (mut take, mut staked, mut someone_is_done) = (self.counts.take, 0.0, false);
        for &chair in &self.taken {
            let guest = &mut self.guests[chair];
            let ante = guest.next_ante(round, &mut self.custom[chair]);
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
        let [at_least, at_most] = self.seated.antes;
        let must_ask = at_most > at_least || self.seated.keeps_state || self.setup.is_plain;
        let ante = if must_ask { self.lowest_ante_named(rounds.start) } else { at_least };
        let odds = games.odds(self.taken.len());
        let (stake, pot, cut) =
            (ante as Net * ANTE, (ante * odds.cut.players) as Net, odds.cut.at(ante));
        let prize = pot * ANTE - cut;

        let (mut played, mut winner, mut may_be_done) = (0, 0, false);
        let mut staked = self.pots.staked;
        for &draw in &games.draws()[in_deal..][..(rounds.end - rounds.start) as usize] {
            winner = self.taken[odds.winner(draw)];
            let SeatedGuest { credit, purse, .. } = &mut self.guests[winner];
            *credit += i128::from(prize);
            staked += i128::from(stake);
            played += 1;
            may_be_done = self.setup.is_plain
                || staked > self.seated.safe_stakes
                || *credit - staked >= purse.below_goal();
            if may_be_done || must_ask {
                break;
            }
        }

        let (count, prize_in_coins) = (played as Net as f64, prize as f64 / UNIT as f64);
        let expected_take = |chance: f64| count * (ante as Net as f64 - chance * prize_in_coins);
        if odds.is_even() {
            self.pots.expected_take += expected_take(odds.chances[0]);
        } else {
            for (&chair, &chance) in self.taken.iter().zip(&odds.chances) {
                self.guests[chair].expected_take += expected_take(chance);
            }
        }
        self.pots.staked = staked;
        self.pots.end = rounds.start + played;
        self.pots.last = Some((ante, winner, RoundResult::of(prize - stake)));
        // The house never pays into a pot, so the night's lowest take stays at 0.
        self.counts.take += i128::from(cut) * i128::from(played as Net);
        self.counts.stakes_squared += count * pot as f64 * pot as f64;
        (played, may_be_done)
    }

    /// Brings the purses up to date, and asks each guest for an ante.
    fn lowest_ante_named(&mut self, round: u64) -> u64 {
        let (pots, mut lowest) = (&self.pots, u64::MAX);
        for &chair in &self.taken {
            let guest = &mut self.guests[chair];
            if let Some((ante, winner, of_a_win)) = pots.last
                && guest.arrival < pots.end
            {
                let result = if chair == winner { of_a_win } else { RoundResult::Loss };
                guest.purse.add(guest.credit - pots.staked, (ante, result));
                guest.credit = pots.staked;
            }
            lowest = lowest.min(guest.next_ante(round, &mut self.custom[chair]));
        }
        lowest
    }

    /// Frees the chairs of the guests who leave once `rounds_over` rounds of the night are over.
    #[inline]
    fn remove_leavers(&mut self, rounds_over: u64) {
        let (mut seated, mut staying) = (Seated::NOBODY, 0);
        for at in 0..self.taken.len() {
            let chair = self.taken[at];
            let guest = &self.guests[chair];
            let gain = guest.credit - self.pots.staked;
            let is_ruined = guest.purse.above_ruin() + gain < 0;
            if guest.departure <= rounds_over || is_ruined || gain >= guest.purse.below_goal() {
                let expected_take = guest.expected_take + self.pots.expected_take;
                let rounds = rounds_over - guest.arrival;
                self.counts.add_stay(guest.kind, rounds, is_ruined, expected_take);
            } else {
                seated.add(guest);
                self.taken[staying] = chair;
                staying += 1;
            }
        }
        self.taken.truncate(staying);
        self.seated = seated;
    }
}
