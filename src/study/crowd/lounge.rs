//! Many tables' night, guest by guest.
//!
//! Where guests have no bearing on each other but through the chairs, a whole stay can be played
//! as the guest sits down. It is then the same at every table that gives them that chair on those
//! terms, and is played once for all of them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, i16x8};

use super::arrivals::Arrival;
use super::floor::{Posting, Room};
use super::stay::{Player, Stay};
use super::tally::NightCounts;
use crate::game::{Chairs, OpenTable};

/// So many fit one vector register.
const CHAIRS: usize = 8;

/// What the tables are to one kind of guest.
pub(in crate::study) struct Welcome<'a> {
    /// One for each of the terms that any table offers.
    players: Vec<Player<'a>>,
    /// For each table, which of those they play as; `None` if they are priced out.
    by_table: Vec<Option<usize>>,
}

impl<'a> Welcome<'a> {
    /// For each kind, or `None` if this room's nights cannot be played guest by guest.
    pub(in crate::study) fn all(
        table: &dyn OpenTable,
        room: &Room,
        postings: &[&'a Posting],
    ) -> Option<Vec<Self>> {
        let welcome = |kind: usize| {
            let (mut players, mut by_table) = (Vec::<Player>::new(), Vec::new());
            for posting in postings {
                let mut known = None;
                if let Some(terms) = &posting[kind] {
                    known = players.iter().position(|it| it.terms == terms);
                    if known.is_none() {
                        known = Some(players.len());
                        players.push(Player::new(room, kind, terms, table.edge(terms.strategy))?);
                    }
                }
                by_table.push(known);
            }
            Some(Self { players, by_table })
        };
        (room.chairs <= CHAIRS).then(|| (0..room.systems.len()).map(welcome).collect())?
    }
}

struct Table {
    /// By chair: the first round for which it is free, and its guests' antes squared.
    free_from: [i16; CHAIRS],
    stakes_squared: [f64; CHAIRS],
    counts: NightCounts,
}

pub(in crate::study) struct Lounge<'a> {
    room: &'a Room,
    welcomes: &'a [Welcome<'a>],
    tables: Vec<Table>,
    /// By player and chair: the latest stay, and the number of the guest whose it was.
    stays: Vec<[(u64, Stay); CHAIRS]>,
    guests: u64,
    instructions: Level,
}

impl<'a> Lounge<'a> {
    pub(in crate::study) fn new(
        room: &'a Room,
        welcomes: &'a [Welcome<'a>],
        tables: usize,
        instructions: Level,
    ) -> Self {
        let table = |_| Table {
            free_from: [0; CHAIRS],
            stakes_squared: [0.0; CHAIRS],
            counts: NightCounts::new(welcomes.len()),
        };
        let players = welcomes.iter().map(|it| it.players.len()).max().unwrap_or(0);
        let (tables, stays) = ((0..tables).map(table).collect(), vec![Default::default(); players]);
        Self { room, welcomes, tables, stays, guests: 0, instructions }
    }

    /// Plays a whole night, all of whose rounds are ready.
    pub(in crate::study) fn play(&mut self, arrivals: &[Arrival], dice: &dyn Chairs) {
        dispatch!(self.instructions, simd => self.play_with(simd, arrivals, dice));
    }

    #[inline(always)]
    fn play_with<S: Simd>(&mut self, simd: S, arrivals: &[Arrival], dice: &dyn Chairs) {
        let empty = std::array::from_fn(|at| if at < self.room.chairs { 0 } else { i16::MAX });
        for table in &mut self.tables {
            (table.free_from, table.stakes_squared) = (empty, [0.0; CHAIRS]);
            table.counts.clear();
        }
        for &arrival in arrivals {
            self.receive(simd, arrival, dice);
        }
        for table in &mut self.tables {
            // By Minkowski's inequality, the rounds' stakes squared add up to no more than this.
            let root: f64 =
                f64x8::from_slice(simd, &table.stakes_squared).sqrt().as_slice().iter().sum();
            table.counts.stakes_squared = root * root;
        }
    }

    /// Their `low` is that of a night on which all guests were furthest ahead at once.
    pub(in crate::study) fn counts(&self, table: usize) -> &NightCounts {
        &self.tables[table].counts
    }

    #[inline(always)]
    fn receive<S: Simd>(&mut self, simd: S, Arrival { round, kind }: Arrival, dice: &dyn Chairs) {
        let (welcome, closes) = (&self.welcomes[kind], self.room.night_rounds as usize);
        self.guests += 1;
        for (table, &player) in self.tables.iter_mut().zip(&welcome.by_table) {
            let counts = &mut table.counts.kinds[kind];
            let Some(player) = player else {
                counts.priced_out += 1;
                continue;
            };
            let free = i16x8::from_slice(simd, &table.free_from).simd_le(round as i16).to_bitmask();
            if free == 0 {
                counts.turned_away += 1;
                continue;
            }
            let chair = free.trailing_zeros() as usize % CHAIRS;
            let (whose, stay) = &mut self.stays[player][chair];
            if *whose != self.guests {
                *whose = self.guests;
                *stay = welcome.players[player].stay(dice, chair, round as usize, closes);
            }
            counts.seated += 1;
            counts.ruined += u64::from(stay.is_ruined);
            counts.rounds += stay.rounds as u64;
            counts.expected_take += stay.expected_take;
            table.counts.take -= stay.gain;
            table.counts.low -= stay.peak;
            table.stakes_squared[chair] += stay.stakes_squared;
            table.free_from[chair] = round as i16 + stay.rounds as i16;
        }
    }
}
