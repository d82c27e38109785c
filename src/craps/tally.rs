//! The integer counts of what happened over many games. Both simulators fill them.

use std::collections::BTreeMap;

use crate::game::Net;
use crate::stats::Moments;

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Ending {
    /// The winner's place in turn order, from 0.
    pub place: usize,
    /// The number of rolls, not counting the roll for who starts or any 1 that is rolled again.
    pub rolls: usize,
    /// Whether the winner was the last player left, rather than the roller of a winning total.
    pub last_standing: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CrapsTally {
    pub wins_by_place: Vec<u64>,
    pub wins_by_chair: Vec<u64>,
    pub starts_by_chair: Vec<u64>,
    pub last_standing: u64,
    /// Each amount that the house kept, in millionths of a coin, with its number of games.
    kept: BTreeMap<Net, u64>,
    /// How many games took each number of rolls.
    lengths: Vec<u64>,
}

impl CrapsTally {
    pub(super) fn new(players: usize) -> Self {
        let none = || vec![0; players];
        Self {
            wins_by_place: none(),
            wins_by_chair: none(),
            starts_by_chair: none(),
            last_standing: 0,
            kept: BTreeMap::new(),
            lengths: Vec::new(),
        }
    }

    /// Notes that from the pots of `games` games, the house `kept` that many millionths of a coin each.
    pub(super) fn add_cuts(&mut self, kept: Net, games: u64) {
        *self.kept.entry(kept).or_default() += games;
    }

    /// Adds `games` games that began at the chair `starter` and had this `ending`.
    #[inline]
    pub(super) fn add(&mut self, starter: usize, ending: Ending, games: u64) {
        let players = self.wins_by_chair.len();
        self.starts_by_chair[starter] += games;
        self.wins_by_place[ending.place] += games;
        self.wins_by_chair[ending.chair(starter, players)] += games;
        self.last_standing += games * u64::from(ending.last_standing);
        if self.lengths.len() <= ending.rolls {
            self.lengths.resize(ending.rolls + 1, 0);
        }
        self.lengths[ending.rolls] += games;
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        for (sums, counts) in [
            (&mut self.wins_by_place, &other.wins_by_place),
            (&mut self.wins_by_chair, &other.wins_by_chair),
            (&mut self.starts_by_chair, &other.starts_by_chair),
            (&mut self.lengths, &other.lengths),
        ] {
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        self.last_standing += other.last_standing;
        for (kept, games) in other.kept {
            *self.kept.entry(kept).or_default() += games;
        }
        self
    }

    pub(super) fn games(&self) -> u64 {
        self.starts_by_chair.iter().sum()
    }

    /// The moments of what the house kept from a game.
    pub(super) fn kept(&self) -> Moments {
        Moments::of(self.kept.clone())
    }

    /// The moments of the number of rolls in a game.
    pub(super) fn rolls(&self) -> Moments {
        Moments::of((0..).zip(self.lengths.iter().copied()))
    }
}

impl Ending {
    /// The winner's chair, if the game began at the chair `starter`.
    #[inline]
    pub(super) fn chair(self, starter: usize, players: usize) -> usize {
        chair_of(self.place, starter, players)
    }
}

/// The chair that has this `place` in a game that began at the chair `starter`. All count from 0.
#[inline]
pub(super) fn chair_of(place: usize, starter: usize, players: usize) -> usize {
    let unwrapped = starter + place;
    if unwrapped >= players { unwrapped - players } else { unwrapped }
}
