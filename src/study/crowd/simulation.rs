//! Plays many nights of a crowd, at one table or at several that differ in their limits or case.

use rayon::prelude::*;

use super::arrivals::{ArrivalRate, Arrivals};
use super::by_guest::{NightByGuest, TermsByTable};
use super::by_round::NightByRound;
use super::guest::{Crowd, Guest};
use super::tally::{HouseTally, KindCounts, NightCounts};
use super::terms::{CrowdTerms, GoalPlans, GuestTerms, TableSetup};
use crate::engine::{BLOCK, Batch, Plan, Runner};
use crate::error::Result;
use crate::game::{AnteLimits, Dealer, DealtRounds, OpenTable, TakeBounds, UNIT};
use crate::scenario::{AnyGame, Rules};
use crate::stats::Percentiles;
use crate::study::bankroll::{Betting, millionths, to_float};
use crate::study::cases::WhatIf;
use crate::study::house::{House, TrialBank};
use crate::study::ruin::{Horizon, MAX_POOL_NIGHTS, PlayedNight, RuinTally};

/// The most nights of a trial after which the bank is recorded. They are evenly spaced.
const MAX_CHECKPOINTS: u64 = 200;

/// How some nights are to be played, and what is asked of them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Request<'a> {
    pub house: House,
    pub plan: Plan,
    /// The banks whose ruin is estimated. The first is the house's own.
    pub banks: &'a [u64],
    /// Whether to estimate the chance that the house's own bank ever runs out.
    pub finds_ruin_ever: bool,
    /// Whether the bank is followed from night to night. Batches must then hold whole trials.
    pub follows_bank: bool,
    /// Nights with a take of at most this many millionths of a coin are counted in the tally.
    pub take_threshold: i128,
}

impl<'a> Request<'a> {
    pub(crate) fn new(house: House, plan: Plan, banks: &'a [u64]) -> Self {
        let take_threshold = i128::MIN;
        Self { house, plan, banks, finds_ruin_ever: false, follows_bank: false, take_threshold }
    }

    /// The nights after which the bank is recorded.
    pub(crate) fn checkpoints(&self) -> Vec<u64> {
        let (nights, every) = (self.house.nights, self.house.nights.div_ceil(MAX_CHECKPOINTS));
        let all = (1..=nights.div_ceil(every)).map(|count| (count * every).min(nights));
        all.filter(|_| self.follows_bank).collect()
    }

    /// Divides the plan into parts of about equal size, whose nights can be kept in memory.
    fn pools(&self) -> impl Iterator<Item = Plan> {
        let plan = self.plan;
        let size = plan.total.div_ceil(plan.total.div_ceil(MAX_POOL_NIGHTS));
        let size = size.next_multiple_of(plan.batch);
        (0..plan.total)
            .step_by(size as usize)
            .map(move |played| Plan { total: size.min(plan.total - played), ..plan.part(played) })
    }
}

/// All that is kept of one table's nights.
pub(super) struct TableTallies {
    pub house: HouseTally,
    pub ruin: RuinTally,
    pub ruin_ever: Option<RuinTally>,
}

/// A game and a crowd, ready to be played under any limits.
pub(super) struct CrowdSimulation<'a> {
    pub setup: TableSetup,
    /// The game, opened with each kind of guest's strategy.
    pub table: Box<dyn OpenTable + 'a>,
    pub take_bounds: TakeBounds,
    /// How many antes a purse must hold to play a round.
    cover: u64,
    /// Every payout is a multiple of this many millionths of a coin.
    step: u64,
    /// Whether exactly one guest of each kind arrives, before the first round, and no stranger.
    pub is_party: bool,
}

impl<'a> CrowdSimulation<'a> {
    /// `crowd` must have been checked, and `game` must have a seat for each of its chairs.
    pub(super) fn new(
        rules: &Rules,
        game: &'a AnyGame,
        crowd: &Crowd,
        night_rounds: u64,
    ) -> Result<Self> {
        let table = game.open(&crowd.strategies(rules))?;
        Ok(Self {
            setup: TableSetup {
                guests: crowd.guests.iter().cloned().chain([Guest::stranger(1, 1)]).collect(),
                chairs: crowd.chairs,
                night_rounds,
                fewest_players: *rules.book().players.start(),
                plans: GoalPlans::default(),
                is_plain: false,
            },
            take_bounds: table.take_bounds(),
            step: UNIT / table.whole_coin_step(),
            table,
            cover: game.money().cover(),
            is_party: crowd.is_party,
        })
    }

    /// The terms on which each kind of guest plays under `limits` in one `case`. Cases that change
    /// nothing for those who sit down give equal terms.
    pub(super) fn terms_at(&mut self, limits: AnteLimits, case: WhatIf) -> Result<CrowdTerms> {
        let (stranger, mut crowd_terms) = (self.setup.stranger(), Vec::new());
        let night = |guest: &Guest| guest.night(limits, self.cover, self.setup.night_rounds);
        for (kind, guest) in self.setup.guests[..stranger].iter().enumerate() {
            let night = match case {
                WhatIf::ThinnerPurses => {
                    night(&Guest { purse: (guest.purse * 3 / 4).max(1), ..guest.clone() })
                }
                _ => night(guest),
            };
            let learns = case == WhatIf::BestPlay && !self.table.is_best(kind);
            let strategy = if learns { stranger } else { kind };
            let mut terms = night.map(|night| GuestTerms { night, strategy, plan: None });
            if let Some(terms) = terms.as_mut().filter(|_| guest.betting == Betting::Best) {
                let plan = self.setup.plans.request(&*self.table, terms.night, strategy);
                terms.plan = Some(plan.map_err(|error| guest.locate_error(error))?);
            }
            crowd_terms.push(terms);
        }
        if case == WhatIf::Stranger {
            let night = night(&Guest::stranger(limits.max, self.cover));
            crowd_terms.push(night.map(|night| GuestTerms {
                night,
                strategy: stranger,
                plan: None,
            }));
        }
        Ok(crowd_terms)
    }

    /// How often each kind arrives, if `attendance` times as many come as were described.
    fn arrival_rates(&self, attendance: f64) -> Vec<ArrivalRate> {
        let rate = |(kind, guest): (usize, &Guest)| {
            let chance = guest.per_night * attendance / self.setup.night_rounds as f64;
            match self.is_party {
                true if kind == self.setup.stranger() => ArrivalRate::ByChance(0.0),
                true => ArrivalRate::AtOpening,
                false => ArrivalRate::ByChance(chance.min(1.0)),
            }
        };
        self.setup.guests.iter().enumerate().map(rate).collect()
    }

    /// Only the first table has the percentiles of its bank, which take much memory.
    fn blank_tallies(&self, table_terms: &[&CrowdTerms], request: &Request) -> Vec<HouseTally> {
        let blank = |crowd_terms: &&CrowdTerms| HouseTally {
            kinds: vec![KindCounts::default(); crowd_terms.len()],
            ..HouseTally::default()
        };
        let mut tallies: Vec<_> = table_terms.iter().map(blank).collect();
        tallies[0].bank =
            request.checkpoints().iter().map(|_| Percentiles::new(self.step)).collect();
        tallies
    }

    /// Plays one table for each entry of `table_terms`, with the same arrivals and dice at all of
    /// them. This is part of a task of the `runner`, and the guests' plans must have been solved.
    pub(super) fn play(
        &self,
        table_terms: &[&CrowdTerms],
        attendance: f64,
        request: &Request,
        runner: &Runner,
    ) -> Vec<TableTallies> {
        let Request { house, banks, finds_ruin_ever, .. } = *request;
        let blank = || self.blank_tallies(table_terms, request);
        let new_tallies = |tally| TableTallies {
            house: tally,
            ruin: RuinTally::new(Horizon::Nights(house.nights), banks, house.seed),
            ruin_ever: finds_ruin_ever
                .then(|| RuinTally::new(Horizon::Ever, &banks[..1], house.seed)),
        };
        let mut sums: Vec<_> = blank().into_iter().map(new_tallies).collect();
        let terms_by_kind = TermsByTable::all(&*self.table, &self.setup, table_terms);
        let rates = self.arrival_rates(attendance);
        for pool in request.pools() {
            let new_worker = || (blank(), Vec::new());
            let workers = runner.run_within_task(pool, new_worker, |(tallies, batches), batch| {
                let terms_by_kind = terms_by_kind.as_deref();
                let tables = SharedDiceTables::new(self, &rates, table_terms, terms_by_kind, batch);
                batches.push((batch.first, play_batch(tables, tallies, request, batch)));
            });
            let mut batches: Vec<_> = workers.iter().flat_map(|(_, batches)| batches).collect();
            batches.sort_by_key(|(first, _)| first);
            let add_up = |(table, sum): (usize, &mut TableTallies)| {
                for (tallies, _) in workers.iter() {
                    sum.house.merge(&tallies[table]);
                }
                let nights: Vec<_> = batches.iter().map(|(_, nights)| &nights[table][..]).collect();
                let (nights, prize) = (nights.concat(), self.largest_prize(table_terms[table]));
                for ruin in [&mut sum.ruin].into_iter().chain(&mut sum.ruin_ever) {
                    ruin.add(&nights, prize);
                }
            };
            runner.install(|| sums.par_iter_mut().enumerate().for_each(add_up));
            if runner.stopped() {
                break;
            }
        }
        sums
    }
}

/// Plays the nights of one batch, adds them to each table's tally, and returns each table's nights.
fn play_batch(
    mut tables: SharedDiceTables,
    tallies: &mut [HouseTally],
    request: &Request,
    batch: &mut Batch,
) -> Vec<Vec<PlayedNight>> {
    let (house, checkpoints) = (&request.house, request.checkpoints());
    let coins = |amount: i128| to_float(amount) / UNIT as f64;
    let capacity = request.plan.batch.min(request.plan.total) as usize;
    let mut nights: Vec<_> = tallies.iter().map(|_| Vec::with_capacity(capacity)).collect();
    let (mut banks, mut number) = (vec![TrialBank::default(); tallies.len()], 0);
    while batch.take(1).is_some() && tables.play_night(batch.runner) {
        for (table, tally) in tallies.iter_mut().enumerate() {
            let night = tables.counts(table);
            let luck = night.take - tally.add_night(night, number);
            tally.losing_nights += u64::from(night.take < millionths(house.cost));
            tally.nights_at_or_below += u64::from(night.take <= request.take_threshold);
            let [take, low, luck] = [night.take, night.low, luck].map(coins);
            nights[table].push(PlayedNight::new(take, low, luck, house.cost as f64));
            if request.follows_bank {
                let bank = &mut banks[table];
                if let Some(is_ruined) = bank.add_night(night.take, night.low, house) {
                    tally.trials += 1;
                    tally.ruined_trials += u64::from(is_ruined);
                }
                if !tally.bank.is_empty()
                    && let Ok(at) = checkpoints.binary_search(&bank.nights)
                {
                    tally.bank[at].add(to_float(bank.profit));
                }
            }
        }
        number += 1;
    }
    for (table, tally) in tallies.iter_mut().enumerate() {
        tally.add_kinds(tables.counts(table));
    }
    nights
}

/// The most rounds that are dealt at once. A longer night is dealt in parts.
const MAX_DEALT_ROUNDS: u64 = 4096;

/// Tables with different limits that share their arrivals and dice (common random numbers). That
/// saves most of the work, and makes the differences between the tables far more precise than their
/// separate figures.
struct SharedDiceTables<'a> {
    setup: &'a TableSetup,
    arrivals: Arrivals,
    dealer: Box<dyn Dealer + 'a>,
    by_round: Vec<NightByRound<'a>>,
    /// Present if the nights can be played guest by guest, which is then done instead.
    by_guest: Option<NightByGuest<'a>>,
    /// For each table, the one whose night it has if no stranger comes. That is another table if the
    /// two differ only in the stranger, which saves playing most of its nights.
    without_stranger: Vec<usize>,
    /// The tables that play the latest night themselves.
    playing: Vec<usize>,
}

impl<'a> SharedDiceTables<'a> {
    fn new(
        simulation: &'a CrowdSimulation,
        arrival_rates: &[ArrivalRate],
        table_terms: &[&'a CrowdTerms],
        terms_by_kind: Option<&'a [TermsByTable<'a>]>,
        batch: &Batch,
    ) -> Self {
        let (setup, dice) = (&simulation.setup, batch.dice());
        let (instructions, dealer) = (dice.instructions, simulation.table.dealer(dice));
        let plays_dealer = matches!(dealer.dealt(), DealtRounds::AgainstDealer(_));
        let terms_by_kind =
            terms_by_kind.filter(|_| setup.night_rounds <= MAX_DEALT_ROUNDS && plays_dealer);
        let stranger = setup.stranger();
        let without_stranger = |(table, terms): (usize, &&CrowdTerms)| {
            let twin = table_terms.iter().position(|other| other[..] == terms[..stranger]);
            let may_share = setup.night_rounds <= MAX_DEALT_ROUNDS && !setup.is_plain;
            twin.filter(|_| may_share && terms.len() > stranger).unwrap_or(table)
        };
        Self {
            without_stranger: table_terms.iter().enumerate().map(without_stranger).collect(),
            playing: Vec::new(),
            setup,
            arrivals: Arrivals::new(arrival_rates, batch.side_stream()),
            dealer,
            by_round: table_terms
                .iter()
                .map(|crowd_terms| NightByRound::new(setup, crowd_terms))
                .collect(),
            by_guest: terms_by_kind.map(|terms_by_kind| {
                NightByGuest::new(setup, terms_by_kind, table_terms, instructions)
            }),
        }
    }

    /// Plays one night at every table. Returns `false` if the run is stopped first.
    fn play_night(&mut self, runner: &Runner) -> bool {
        let rounds = self.setup.night_rounds;
        for first in (0..rounds).step_by(MAX_DEALT_ROUNDS as usize) {
            if runner.stopped() {
                return false;
            }
            let end = rounds.min(first + MAX_DEALT_ROUNDS);
            let arrivals = self.arrivals.draw(first..end);
            // A short night shares its dice's blocks with others, and a long one has guests from before.
            let chairs = match (BLOCK as u64..=MAX_DEALT_ROUNDS).contains(&rounds) {
                true => self.setup.most_chairs_taken(arrivals),
                false => self.setup.chairs,
            };
            self.dealer.deal((end - first) as usize, chairs);
            let has_stranger = arrivals.iter().any(|arrival| arrival.kind == self.setup.stranger());
            let plays = |&table: &usize| has_stranger || self.without_stranger[table] == table;
            self.playing.clear();
            self.playing.extend((0..self.by_round.len()).filter(plays));
            match (&mut self.by_guest, self.dealer.dealt()) {
                (Some(by_guest), DealtRounds::AgainstDealer(dice)) => {
                    by_guest.play(&self.playing, arrivals, dice);
                }
                (_, dealt) => {
                    for &table in &self.playing {
                        self.by_round[table].play(first..end, arrivals, dealt);
                    }
                }
            }
        }
        true
    }

    /// The counts at `table` for the night just played.
    #[inline]
    fn counts(&self, table: usize) -> &NightCounts {
        let all_played = self.playing.len() == self.by_round.len();
        let table = if all_played { table } else { self.without_stranger[table] };
        self.by_guest.as_ref().map_or_else(|| self.by_round[table].counts(), |it| it.counts(table))
    }
}
