//! Tables with different limits, side by side. They share their arrivals and dice, which halves
//! the work and makes their differences far surer than their figures.

use super::arrivals::{Arrivals, Coming};
use super::floor::{Floor, Posting, Room};
use crate::engine::{BLOCK, Batch, Runner};
use crate::game::{Dealer, OpenTable};

pub(super) struct Hall<'a> {
    pub floors: Vec<Floor<'a>>,
    arrivals: Arrivals<'a>,
    dealer: Box<dyn Dealer + 'a>,
    /// The rounds of the dealer's block that are used up.
    dealt: usize,
}

impl<'a> Hall<'a> {
    pub(super) fn new(
        table: &'a dyn OpenTable,
        room: &'a Room,
        comings: &'a [Coming],
        postings: &[&'a Posting],
        batch: &Batch,
    ) -> Self {
        Self {
            floors: postings.iter().map(|posting| Floor::new(room, posting)).collect(),
            arrivals: Arrivals::new(comings, batch.side_stream()),
            dealer: table.dealer(batch.dice()),
            dealt: BLOCK,
        }
    }

    /// `false` if the run was stopped first.
    pub(super) fn play_night(&mut self, rounds: u64, runner: &Runner) -> bool {
        self.arrivals.open_night();
        self.floors.iter_mut().for_each(Floor::open);
        let mut round = 0;
        while round < rounds && !runner.stopped() {
            if self.dealt == BLOCK {
                self.dealer.deal();
                self.dealt = 0;
            }
            let end = rounds.min(round + (BLOCK - self.dealt) as u64);
            let arrivals = self.arrivals.before(end);
            for floor in &mut self.floors {
                floor.play(round..end, arrivals, &mut *self.dealer, self.dealt);
            }
            self.dealt += (end - round) as usize;
            round = end;
        }
        round == rounds
    }
}
