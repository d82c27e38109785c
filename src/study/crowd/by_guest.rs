//! Plays one night at many tables, guest by guest. This is the fast way, and gives the same results
//! as `by_round.rs`.
//!
//! If guests affect each other only by taking up chairs, a guest's whole stay can be played as they
//! sit down. The tables share their dice, so that stay is the same at every table that gives the
//! guest the same chair on the same terms. It is played once for all of them.

use std::mem::take;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, i16x8};

use super::arrivals::Arrival;
use super::tally::{NightCounts, round_to_i128};
use super::terms::{CrowdTerms, GuestTerms, TableSetup};
use crate::game::{ChairResults, Net, OpenTable};
use crate::study::bankroll::{Betting, GoalPlan, Purse, Turn, start_betting};

/// The outcome of one guest's stay.
#[derive(Debug, Clone, Copy, Default)]
struct Stay {
    rounds: usize,
    is_ruined: bool,
    /// The guest's gain, in millionths of a coin.
    gain: i128,
    /// What the stay's running totals must be multiplied by to give the guest's gain so far.
    scale: f64,
    /// The sum of the antes times their exact edge, in coins.
    expected_take: f64,
    /// The sum of the squares of the antes, in coins.
    stakes_squared: f64,
}

/// Plays the stays of one kind of guest on one set of terms.
struct StaySimulator<'a> {
    terms: &'a GuestTerms,
    system: Betting,
    plan: Option<&'a GoalPlan>,
    edge: f64,
    /// If the limits or the system allow only one ante, the totals at which the guest plays on.
    flat: Option<Range<Net>>,
}

impl<'a> StaySimulator<'a> {
    /// Returns `None` for a custom betting system, which might not bet the same way twice on the
    /// same dice.
    fn new(setup: &'a TableSetup, kind: usize, terms: &'a GuestTerms, edge: f64) -> Option<Self> {
        let system = Some(setup.guests[kind].betting).filter(|&it| it != Betting::Custom)?;
        let night = &terms.night;
        let flat = (night.max_ante == night.ante).then(|| night.totals_in_play());
        let plan = terms.plan.map(|plan| setup.plans.solved(plan));
        Some(Self { terms, system, plan, edge, flat })
    }

    /// Plays a guest in `chair` from round `first`, until the guest leaves or the night ends.
    /// The running total after each round is written to `totals`, and the outcome to `stay`.
    /// Returning that instead would copy it, which stalls the processor.
    #[inline(always)]
    fn play_stay(
        &self,
        dice: &dyn ChairResults,
        chair: usize,
        first: usize,
        night_rounds: usize,
        (stay, totals): (&mut Stay, &mut [f64]),
    ) {
        let GuestTerms { night, strategy, .. } = self.terms;
        let rounds = first..night_rounds.min(first + night.rounds as usize);
        match (&self.flat, &self.plan) {
            (Some(in_play), _) => {
                // At a fixed ante, a run of rounds moves the purse like one round that nets their
                // total.
                let run = dice.run(chair, *strategy, rounds, in_play.clone(), totals);
                let mut purse = Purse::new(night);
                let (ante, rounds) = (night.ante as i64, run.rounds as i64);
                *stay = Stay {
                    rounds: run.rounds,
                    gain: purse.settle(night.ante, run.total),
                    is_ruined: purse.is_ruined(),
                    scale: ante as f64,
                    expected_take: (ante * rounds) as f64 * self.edge,
                    stakes_squared: (ante * rounds) as f64 * ante as f64,
                };
            }
            (None, Some(plan)) => {
                let wish = |turn: &Turn| plan.next_ante(turn);
                self.play_varying_antes(wish, dice, chair, rounds, (stay, totals));
            }
            (None, None) => {
                let wish = start_betting(&self.system);
                self.play_varying_antes(wish, dice, chair, rounds, (stay, totals));
            }
        }
    }

    /// Plays a stay one round at a time, with `wish` naming each ante.
    #[inline(never)]
    fn play_varying_antes(
        &self,
        mut wish: impl FnMut(&Turn) -> u64,
        dice: &dyn ChairResults,
        chair: usize,
        rounds: Range<usize>,
        (outcome, totals): (&mut Stay, &mut [f64]),
    ) {
        let GuestTerms { night, strategy, .. } = self.terms;
        let (mut purse, mut stay) = (Purse::new(night), Stay { scale: 1.0, ..Stay::default() });
        let (mut anted, mut total) = (0.0, 0.0);
        while stay.rounds < rounds.len() && !purse.is_done() {
            let ante = purse.next_ante((rounds.len() - stay.rounds) as u64, &mut wish);
            let net = dice.net(chair, *strategy, rounds.start + stay.rounds);
            stay.gain += purse.settle(ante, net);
            // A signed integer converts to a float in one instruction.
            let ante = ante.cast_signed() as f64;
            total += ante * net as f64;
            totals[stay.rounds] = total;
            stay.rounds += 1;
            anted += ante;
            stay.stakes_squared += ante * ante;
        }
        *outcome = Stay { is_ruined: purse.is_ruined(), expected_take: anted * self.edge, ..stay };
    }
}

/// The most chairs that can be played guest by guest. This many fit one vector register.
const MAX_CHAIRS: usize = 8;

/// The terms on which one kind of guest plays at each table.
pub(super) struct TermsByTable<'a> {
    /// One simulator for each distinct set of terms.
    simulators: Vec<StaySimulator<'a>>,
    /// For each table, an index into `simulators`, or `None` if the guest is priced out there.
    by_table: Vec<Option<usize>>,
}

impl<'a> TermsByTable<'a> {
    /// Returns one for each kind of guest, or `None` if the nights cannot be played guest by guest.
    pub(super) fn all(
        table: &dyn OpenTable,
        setup: &'a TableSetup,
        table_terms: &[&'a CrowdTerms],
    ) -> Option<Vec<Self>> {
        let kind_terms = |kind: usize| {
            let (mut simulators, mut by_table) = (Vec::<StaySimulator>::new(), Vec::new());
            for crowd_terms in table_terms {
                let mut known = None;
                if let Some(Some(terms)) = crowd_terms.get(kind) {
                    known = simulators.iter().position(|it| it.terms == terms);
                    if known.is_none() {
                        known = Some(simulators.len());
                        simulators.push(StaySimulator::new(
                            setup,
                            kind,
                            terms,
                            table.edge(terms.strategy, terms.night.ante),
                        )?);
                    }
                }
                by_table.push(known);
            }
            Some(Self { simulators, by_table })
        };
        let is_possible = setup.chairs <= MAX_CHAIRS && !setup.is_plain;
        is_possible.then(|| (0..setup.guests.len()).map(kind_terms).collect())?
    }
}

/// One table in the course of a night.
struct TableState {
    /// For each chair, the first round for which it is free.
    free_from: [i16; MAX_CHAIRS],
    /// For each chair, the sum of the squares of the antes staked in it.
    stakes_squared: [f64; MAX_CHAIRS],
    /// How far ahead the guests are together after each round, in millionths of a coin. Floats hold
    /// that exactly up to some billions of coins. A guest counts only in the rows of their stay.
    guests_ahead: Vec<RoundLanes>,
    /// For each row, the gains of the guests whose stays end in it, which count in all later rows.
    taken_home: Vec<f64>,
    counts: NightCounts,
}

/// The rounds of a night are kept in rows of this many, which fill a vector register.
const LANES: usize = 8;
type RoundLanes = [f64; LANES];

/// The latest stay that was played on one set of terms in one chair.
#[derive(Clone, Default)]
struct CachedStay {
    /// The value of `arrivals_so_far` that it was played for.
    guest_number: u64,
    stay: Stay,
    /// The running total after each round, in the rows of the stay. One more row follows the night,
    /// so that a whole row's length can be written after any round.
    totals: Vec<RoundLanes>,
}

/// All the tables in the course of a night.
pub(super) struct NightByGuest<'a> {
    setup: &'a TableSetup,
    terms_by_kind: &'a [TermsByTable<'a>],
    tables: Vec<TableState>,
    /// Indexed by simulator and chair.
    stays: Vec<[CachedStay; MAX_CHAIRS]>,
    arrivals_so_far: u64,
    instructions: Level,
}

impl<'a> NightByGuest<'a> {
    pub(super) fn new(
        setup: &'a TableSetup,
        terms_by_kind: &'a [TermsByTable<'a>],
        table_terms: &[&CrowdTerms],
        instructions: Level,
    ) -> Self {
        let rows = (setup.night_rounds as usize).div_ceil(LANES);
        let table = |crowd_terms: &&CrowdTerms| TableState {
            free_from: [0; MAX_CHAIRS],
            stakes_squared: [0.0; MAX_CHAIRS],
            guests_ahead: vec![[0.0; LANES]; rows],
            taken_home: vec![0.0; rows],
            counts: NightCounts::new(crowd_terms.len()),
        };
        let simulators = terms_by_kind.iter().map(|it| it.simulators.len()).max().unwrap_or(0);
        let stay = |_| CachedStay { totals: vec![[0.0; LANES]; rows + 1], ..CachedStay::default() };
        let (tables, stays) =
            (table_terms.iter().map(table).collect(), vec![std::array::from_fn(stay); simulators]);
        Self { setup, terms_by_kind, tables, stays, arrivals_so_far: 0, instructions }
    }

    /// Plays a whole night at the `tables` with these indices. `dice` must hold all of its rounds.
    pub(super) fn play(&mut self, tables: &[usize], arrivals: &[Arrival], dice: &dyn ChairResults) {
        dispatch!(self.instructions, simd => self.play_with(simd, tables, arrivals, dice));
    }

    #[inline(always)]
    fn play_with<S: Simd>(
        &mut self,
        simd: S,
        tables: &[usize],
        arrivals: &[Arrival],
        dice: &dyn ChairResults,
    ) {
        let empty = std::array::from_fn(|at| if at < self.setup.chairs { 0 } else { i16::MAX });
        for &table in tables {
            let table = &mut self.tables[table];
            (table.free_from, table.stakes_squared) = (empty, [0.0; MAX_CHAIRS]);
            table.counts.start_night();
        }
        for &arrival in arrivals {
            self.admit(simd, tables, arrival, dice);
        }
        for &table in tables {
            let table = &mut self.tables[table];
            // By Minkowski's inequality, `root` squared is at least the sum over the rounds of each
            // round's total stake squared.
            let root: f64 =
                f64x8::from_slice(simd, &table.stakes_squared).sqrt().as_slice().iter().sum();
            table.counts.stakes_squared = root * root;
            let (mut peaks, mut taken_home) = (f64x8::splat(simd, 0.0), 0.0);
            // Reading the rows also clears them for the next night.
            for (row, leaving) in table.guests_ahead.iter_mut().zip(&mut table.taken_home) {
                peaks = peaks.max(f64x8::from_slice(simd, &take(row)) + taken_home);
                taken_home += take(leaving);
            }
            let peak = peaks.as_slice().iter().copied().fold(0.0, f64::max);
            table.counts.low = -round_to_i128(peak);
        }
    }

    pub(super) fn counts(&self, table: usize) -> &NightCounts {
        &self.tables[table].counts
    }

    /// Seats an arriving guest at each of `tables` that can take them, and plays their whole stay.
    #[inline(always)]
    fn admit<S: Simd>(
        &mut self,
        simd: S,
        tables: &[usize],
        Arrival { round, kind }: Arrival,
        dice: &dyn ChairResults,
    ) {
        let (kind_terms, night_rounds) =
            (&self.terms_by_kind[kind], self.setup.night_rounds as usize);
        let (first, first_row) = (round as usize, round as usize / LANES);
        self.arrivals_so_far += 1;
        for &table in tables {
            let (table, simulator) = (&mut self.tables[table], kind_terms.by_table[table]);
            let counts = &mut table.counts;
            let Some(simulator) = simulator else {
                counts.add_priced_out(kind);
                continue;
            };
            let free = i16x8::from_slice(simd, &table.free_from).simd_le(round as i16).to_bitmask();
            if free == 0 {
                counts.turned_away += 1;
                continue;
            }
            let chair = free.trailing_zeros() as usize % MAX_CHAIRS;
            let CachedStay { guest_number, stay, totals } = &mut self.stays[simulator][chair];
            if *guest_number != self.arrivals_so_far {
                *guest_number = self.arrivals_so_far;
                totals[first_row] = [0.0; LANES];
                let totals = &mut totals.as_flattened_mut()[first..];
                let simulator = &kind_terms.simulators[simulator];
                simulator.play_stay(dice, chair, first, night_rounds, (stay, totals));
                // Whoever sits down plays at least one round, and leaves with the last total.
                let last = totals[stay.rounds - 1];
                totals[stay.rounds..][..LANES].fill(last);
            }
            counts.add_stay(kind, stay.rounds as u64, stay.is_ruined, stay.expected_take);
            counts.take -= stay.gain;
            let last_row = (first + stay.rounds - 1) / LANES;
            table.taken_home[last_row] += totals[last_row][LANES - 1] * stay.scale;
            let rows =
                table.guests_ahead[first_row..=last_row].iter_mut().zip(&totals[first_row..]);
            for (ahead, totals) in rows {
                let gains = f64x8::from_slice(simd, totals) * stay.scale;
                (f64x8::from_slice(simd, ahead) + gains).store_slice(ahead);
            }
            table.stakes_squared[chair] += stay.stakes_squared;
            table.free_from[chair] = round as i16 + stay.rounds as i16;
        }
    }
}
