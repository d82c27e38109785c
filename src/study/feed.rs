//! A buffer between the engine, which plays rounds a block at a time, and a study that needs them
//! in runs of any length.

use fearless_simd::Level;

use crate::engine::{BLOCK, Batch, Block, Dice, Runner};
use crate::game::{Net, PlayBlock};

pub(super) struct RoundFeed<'a, 'game> {
    play: &'a mut PlayBlock<'game>,
    dice: Dice,
    runner: &'a Runner,
    block: Block<Net>,
    /// How many results of `block` have been handed out.
    used: usize,
}

impl<'a, 'game> RoundFeed<'a, 'game> {
    pub(super) fn new(play: &'a mut PlayBlock<'game>, batch: &Batch<'a>) -> Self {
        Self { play, dice: batch.dice(), runner: batch.runner, block: [0; BLOCK], used: BLOCK }
    }

    pub(super) fn instructions(&self) -> Level {
        self.dice.instructions
    }

    /// The net results of the next rounds: at least one, and at most `most`. Returns `None` if a
    /// new block is needed and the run has been stopped.
    #[inline]
    pub(super) fn next(&mut self, most: u64) -> Option<&[Net]> {
        let is_stopped = self.used == BLOCK && self.runner.stopped();
        (!is_stopped).then(|| self.next_even_if_stopped(most))
    }

    #[inline]
    pub(super) fn next_even_if_stopped(&mut self, most: u64) -> &[Net] {
        if self.used == BLOCK {
            (self.play)(&mut self.dice, &mut self.block);
            self.used = 0;
        }
        let from = self.used;
        self.used += most.min((BLOCK - from) as u64) as usize;
        &self.block[from..self.used]
    }
}
