//! Hands out a game's rounds in runs of any length, though they are played a block at a time.

use fearless_simd::Level;

use crate::engine::{BLOCK, Batch, Block, Dice, Runner};
use crate::game::{Net, PlayBlock};

pub(super) struct Feed<'a, 'game> {
    play: &'a mut PlayBlock<'game>,
    dice: Dice,
    runner: &'a Runner,
    block: Block<Net>,
    used: usize,
}

impl<'a, 'game> Feed<'a, 'game> {
    pub(super) fn new(play: &'a mut PlayBlock<'game>, batch: &Batch<'a>) -> Self {
        Self { play, dice: batch.dice(), runner: batch.runner, block: [0; BLOCK], used: BLOCK }
    }

    pub(super) fn instructions(&self) -> Level {
        self.dice.instructions
    }

    /// The results of the next rounds: at least one and at most `most`. `None` once stopped.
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
