//! Runs many trials of a crowd's nights, under one pair of limits or several at once, and follows
//! the house's bank through each trial.

use super::arrivals::{ArrivalRate, Arrivals};
use super::by_guest::{NightByGuest, TermsByTable};
use super::by_round::NightByRound;
use super::guest::{Crowd, Guest};
use super::ruin::{NightLosses, Runs};
use super::tally::{HouseTally, KindCounts, NightCounts};
use super::terms::{CrowdTerms, GoalPlans, GuestTerms, TableSetup};
use crate::engine::{Batch, Plan, Runner};
use crate::error::Result;
use crate::game::{AnteLimits, Dealer, DealtRounds, MAX_ANTE, OpenTable, TakeBounds, UNIT};
use crate::scenario::{AnyGame, Rules};
use crate::stats::Percentiles;
use crate::study::bankroll::{Betting, Night, millionths, to_float};
use crate::study::house::House;

/// The most nights of a trial after which the bank is recorded. They are evenly spaced.
const MAX_CHECKPOINTS: u64 = 200;

/// The most tables that share one pass over the dice, and the most nights that they may keep in
/// all. Further tables get a pass of their own, which bounds the memory.
const MAX_TABLES_AT_ONCE: usize = 256;
const MAX_NIGHTS_KEPT: u64 = 1 << 20;

/// A game, a house and a crowd, ready to be played under any limits.
pub(crate) struct CrowdSimulation<'a> {
    pub house: House,
    pub(super) setup: TableSetup<'a>,
    /// The game, opened with each kind of guest's strategy and then with best play.
    pub table: Box<dyn OpenTable + 'a>,
    pub(super) take_bounds: TakeBounds,
    /// How many antes a purse must hold to play a round.
    pub cover: u64,
    /// Every payout is a multiple of this many millionths of a coin.
    pub(super) step: u64,
    pub(super) arrival_rates: Vec<ArrivalRate>,
    /// The banks whose ruin is estimated. The first is the house's own.
    pub banks: Vec<u64>,
    /// Nights with a take of at most this many millionths of a coin are counted in the tally.
    pub take_threshold: i128,
    /// Whether the first table's bank is recorded night by night.
    pub follows_bank: bool,
}

impl<'a> CrowdSimulation<'a> {
    /// `crowd` must have been checked, and `game` must have a seat for each of its chairs.
    pub(crate) fn new(
        rules: &Rules,
        game: &'a AnyGame,
        crowd: &'a Crowd,
        house: House,
    ) -> Result<Self> {
        let guests = &crowd.guests[..];
        let table = game.open(&crowd.strategies(rules))?;
        let chance =
            |guest: &Guest| ArrivalRate::ByChance(guest.per_night / house.night_rounds as f64);
        Ok(Self {
            house,
            setup: TableSetup {
                guests,
                chairs: crowd.chairs,
                night_rounds: house.night_rounds,
                fewest_players: *game.label().book.players.start(),
                plans: GoalPlans::default(),
                is_plain: false,
            },
            take_bounds: table.take_bounds(),
            step: UNIT / table.whole_coin_step(),
            table,
            cover: game.money().cover(),
            arrival_rates: guests.iter().map(chance).collect(),
            banks: vec![house.bank],
            take_threshold: i128::MIN,
            follows_bank: false,
        })
    }

    /// Whether the house can lose money in a round. It cannot if it only takes a cut of each pot.
    pub(crate) fn can_lose_a_round(&self) -> bool {
        self.take_bounds.worst_loss > 0.0
    }

    /// Whether a guest who plays best loses on average, at least at high antes.
    pub(crate) fn has_edge(&self) -> bool {
        self.table.edge(self.setup.guests.len(), MAX_ANTE) > 0.0
    }

    /// Makes exactly one guest of each kind arrive, before the first round.
    pub(crate) fn seat_all_at_opening(&mut self) {
        self.arrival_rates.fill(ArrivalRate::AtOpening);
    }

    /// The terms on which each kind of guest plays under `limits`.
    pub(crate) fn terms_at(&mut self, limits: AnteLimits) -> Result<CrowdTerms> {
        let guests = self.setup.guests;
        let terms = |(kind, guest): (usize, &Guest)| {
            let night = guest.night(limits, self.cover, self.house.night_rounds);
            night.map(|night| self.terms(kind, night, kind)).transpose()
        };
        guests.iter().enumerate().map(terms).collect()
    }

    /// What `crowd_terms` would be if every guest followed best play. The result equals
    /// `crowd_terms` if all who sit down already do.
    pub(crate) fn at_best_play(&mut self, crowd_terms: &CrowdTerms) -> Result<CrowdTerms> {
        let with_best_play = |(kind, terms): (usize, &Option<GuestTerms>)| match terms {
            Some(terms) if !self.table.is_best(terms.strategy) => {
                self.terms(kind, terms.night, self.setup.guests.len()).map(Some)
            }
            unchanged => Ok(unchanged.clone()),
        };
        crowd_terms.iter().enumerate().map(with_best_play).collect()
    }

    fn terms(&mut self, kind: usize, night: Night, strategy: usize) -> Result<GuestTerms> {
        let guest = &self.setup.guests[kind];
        let plan = (guest.betting == Betting::Best)
            .then(|| self.setup.plans.request(&*self.table, night, strategy));
        Ok(GuestTerms {
            night,
            strategy,
            plan: plan.transpose().map_err(|error| guest.locate_error(error))?,
        })
    }

    /// The nights after which the bank is recorded.
    pub(crate) fn checkpoints(&self) -> Vec<u64> {
        let (nights, every) = (self.house.nights, self.house.nights.div_ceil(MAX_CHECKPOINTS));
        let all = (1..=nights.div_ceil(every)).map(|count| (count * every).min(nights));
        all.filter(|_| self.follows_bank).collect()
    }

    pub(crate) fn blank_tally(&self) -> HouseTally {
        let blank = |_| Percentiles::new(self.step);
        HouseTally {
            kinds: vec![KindCounts::default(); self.setup.guests.len()],
            bank: self.checkpoints().iter().map(blank).collect(),
            ..HouseTally::default()
        }
    }

    /// Plays the trials of `plan` at one table for each entry of `table_terms`, and returns each
    /// table's tally. All the tables get the same arrivals and dice. Each batch of `plan` is one
    /// group of nights, from which runs are drawn.
    pub(crate) fn play(
        &self,
        table_terms: &[&CrowdTerms],
        plan: Plan,
        runner: &Runner,
    ) -> Vec<HouseTally> {
        let at_once = (MAX_NIGHTS_KEPT / (plan.batch * self.house.nights)) as usize;
        let passes = table_terms.chunks(at_once.clamp(1, MAX_TABLES_AT_ONCE));
        passes.flat_map(|table_terms| self.play_together(table_terms, plan, runner)).collect()
    }

    fn play_together(
        &self,
        table_terms: &[&CrowdTerms],
        plan: Plan,
        runner: &Runner,
    ) -> Vec<HouseTally> {
        let blank = || vec![self.blank_tally(); table_terms.len()];
        if !self.setup.plans.solve(runner) {
            return blank();
        }
        let terms_by_kind = TermsByTable::all(&*self.table, &self.setup, table_terms);
        let play = |tallies: &mut Vec<_>, batch: &mut Batch| {
            self.play_batch(
                SharedDiceTables::new(self, table_terms, terms_by_kind.as_deref(), batch),
                tallies,
                batch,
            );
        };
        let mut sums = blank();
        for tallies in runner.run(plan, blank, play) {
            sums.iter_mut().zip(&tallies).for_each(|(sum, tally)| sum.merge(tally));
        }
        sums
    }

    fn play_batch(
        &self,
        mut tables: SharedDiceTables,
        tallies: &mut [HouseTally],
        batch: &mut Batch,
    ) {
        let (checkpoints, nights) = (self.checkpoints(), self.house.nights as usize);
        let mut losses: Vec<_> = tallies.iter().map(|_| NightLosses::default()).collect();
        let mut trials = 0;
        'trials: while batch.take(1).is_some() {
            let mut banks = vec![TrialBank::default(); tallies.len()];
            for night in 0..nights {
                if !tables.play_night(batch.runner) {
                    break 'trials;
                }
                for (table, tally) in tallies.iter_mut().enumerate() {
                    let counts = (tables.counts(table), trials * nights + night);
                    self.count_night(counts, &mut banks[table], tally, &mut losses[table]);
                }
                if let Ok(at) = checkpoints.binary_search(&(night as u64 + 1)) {
                    tallies[0].bank[at].add(banks[0].moved as f64);
                }
            }
            for (bank, tally) in banks.iter().zip(&mut *tallies) {
                tally.trials += 1;
                tally.ruined_trials += u64::from(bank.is_ruined);
            }
            trials += 1;
        }
        if trials > 0 {
            // The arrivals have the side stream, so the runs take the one after it.
            let (mut stream, instructions) = (batch.side_stream(), batch.dice().instructions);
            stream.jump();
            let runs = Runs::draw((trials, nights), self.house.reuse(), &mut stream, instructions);
            for (tally, losses) in tallies.iter_mut().zip(losses) {
                tally.ruin.add_group(&runs, losses, &self.banks);
            }
        }
    }

    /// Adds a `night`, with its `number` in the batch, to one table's `bank`, `tally` and `losses`.
    #[inline]
    fn count_night(
        &self,
        (night, number): (&NightCounts, usize),
        bank: &mut TrialBank,
        tally: &mut HouseTally,
        losses: &mut NightLosses,
    ) {
        let profit = night.take - millionths(self.house.cost);
        // The cost is paid at closing, so the bank is lowest either then or after some round.
        let lowest = night.low.min(profit);
        let luck = night.take - tally.add_night(night, number);
        tally.losing_nights += u64::from(profit < 0);
        tally.nights_at_or_below += u64::from(night.take <= self.take_threshold);
        losses.add(to_float(-profit), to_float(-lowest), to_float(luck) / UNIT as f64);
        bank.is_ruined |= millionths(self.house.bank) + bank.moved + lowest < 0;
        bank.moved += profit;
    }
}

/// The house's bank in the course of one trial.
#[derive(Clone, Copy, Default)]
struct TrialBank {
    /// The profit so far, in millionths of a coin.
    moved: i128,
    is_ruined: bool,
}

/// The most rounds that are dealt at once. A longer night is dealt in parts.
const MAX_DEALT_ROUNDS: u64 = 1024;

/// Tables with different limits that share their arrivals and dice (common random numbers). That
/// saves most of the work, and makes the differences between the tables far more precise than their
/// separate figures.
struct SharedDiceTables<'a> {
    rounds: u64,
    arrivals: Arrivals,
    dealer: Box<dyn Dealer + 'a>,
    by_round: Vec<NightByRound<'a>>,
    /// Present if the nights can be played guest by guest, which is then done instead.
    by_guest: Option<NightByGuest<'a>>,
}

impl<'a> SharedDiceTables<'a> {
    fn new(
        simulation: &'a CrowdSimulation,
        table_terms: &[&'a CrowdTerms],
        terms_by_kind: Option<&'a [TermsByTable<'a>]>,
        batch: &Batch,
    ) -> Self {
        let (setup, dice) = (&simulation.setup, batch.dice());
        let (instructions, dealer) = (dice.instructions, simulation.table.dealer(dice));
        let plays_dealer = matches!(dealer.dealt(), DealtRounds::AgainstDealer(_));
        let terms_by_kind =
            terms_by_kind.filter(|_| setup.night_rounds <= MAX_DEALT_ROUNDS && plays_dealer);
        Self {
            rounds: setup.night_rounds,
            arrivals: Arrivals::new(&simulation.arrival_rates, batch.side_stream()),
            dealer,
            by_round: table_terms
                .iter()
                .map(|crowd_terms| NightByRound::new(setup, crowd_terms))
                .collect(),
            by_guest: terms_by_kind.map(|terms_by_kind| {
                NightByGuest::new(setup, terms_by_kind, table_terms.len(), instructions)
            }),
        }
    }

    /// Plays one night at every table. Returns `false` if the run is stopped first.
    fn play_night(&mut self, runner: &Runner) -> bool {
        for first in (0..self.rounds).step_by(MAX_DEALT_ROUNDS as usize) {
            if runner.stopped() {
                return false;
            }
            let end = self.rounds.min(first + MAX_DEALT_ROUNDS);
            self.dealer.deal((end - first) as usize);
            let arrivals = self.arrivals.draw(first..end);
            match (&mut self.by_guest, self.dealer.dealt()) {
                (Some(by_guest), DealtRounds::AgainstDealer(dice)) => by_guest.play(arrivals, dice),
                (_, dealt) => {
                    self.by_round.iter_mut().for_each(|it| it.play(first..end, arrivals, dealt));
                }
            }
        }
        true
    }

    /// The counts at `table` for the night just played.
    #[inline]
    fn counts(&self, table: usize) -> &NightCounts {
        self.by_guest.as_ref().map_or_else(|| self.by_round[table].counts(), |it| it.counts(table))
    }
}
