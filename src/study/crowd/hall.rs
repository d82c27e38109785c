//! Tables with different limits, side by side. They share their arrivals and dice, which spares
//! most of the work and makes their differences far surer than their figures.

use super::arrivals::Arrivals;
use super::floor::{Floor, Posting};
use super::lounge::{Lounge, Welcome};
use super::tally::NightCounts;
use super::venue::Venue;
use crate::engine::{Batch, Runner};
use crate::game::Dealer;

/// The most rounds that are dealt at once.
const STRETCH: u64 = 1024;

pub(in crate::study) struct Hall<'a> {
    rounds: u64,
    arrivals: Arrivals,
    dealer: Box<dyn Dealer + 'a>,
    floors: Vec<Floor<'a>>,
    /// Where it can, this plays the nights in place of the floors.
    lounge: Option<Lounge<'a>>,
}

impl<'a> Hall<'a> {
    pub(in crate::study) fn new(
        venue: &'a Venue,
        postings: &[&'a Posting],
        welcomes: Option<&'a [Welcome<'a>]>,
        batch: &Batch,
    ) -> Self {
        let (room, dice) = (&venue.room, batch.dice());
        let (instructions, dealer) = (dice.instructions, venue.table.dealer(dice));
        let welcomes =
            welcomes.filter(|_| room.night_rounds <= STRETCH && dealer.chairs().is_some());
        Self {
            rounds: room.night_rounds,
            arrivals: Arrivals::new(&venue.comings, batch.side_stream()),
            dealer,
            floors: postings.iter().map(|posting| Floor::new(room, posting)).collect(),
            lounge: welcomes
                .map(|welcomes| Lounge::new(room, welcomes, postings.len(), instructions)),
        }
    }

    /// `false` if the run was stopped first.
    pub(in crate::study) fn play_night(&mut self, runner: &Runner) -> bool {
        for first in (0..self.rounds).step_by(STRETCH as usize) {
            if runner.stopped() {
                return false;
            }
            let end = self.rounds.min(first + STRETCH);
            self.dealer.deal((end - first) as usize);
            let arrivals = self.arrivals.draw(first..end);
            if let Some((lounge, dice)) = self.lounge.as_mut().zip(self.dealer.chairs()) {
                lounge.play(arrivals, dice);
            } else {
                (self.floors.iter_mut())
                    .for_each(|floor| floor.play(first..end, arrivals, &mut *self.dealer));
            }
        }
        true
    }

    /// Of the night just played.
    #[inline]
    pub(in crate::study) fn counts(&self, table: usize) -> &NightCounts {
        self.lounge.as_ref().map_or_else(|| self.floors[table].counts(), |it| it.counts(table))
    }

    /// Whether that night's take stood below `level` after any round. The lounge's bound mostly
    /// says no; when it leaves room for doubt, the night is played again round by round.
    #[inline]
    pub(in crate::study) fn dipped_below(&mut self, table: usize, level: i128) -> bool {
        if self.counts(table).low >= level {
            return false;
        }
        let floor = &mut self.floors[table];
        if self.lounge.is_some() {
            floor.play(0..self.rounds, self.arrivals.listed(), &mut *self.dealer);
        }
        floor.counts().low < level
    }
}
