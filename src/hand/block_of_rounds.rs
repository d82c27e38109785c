//! Fresh rounds a block at a time, with as many seats as each block is asked for.

use super::HandGame;
use super::fast::{Felt, Kernel};
use crate::engine::{Block, Dice};
use crate::game::Net;

pub(crate) struct BlockOfRounds<'a> {
    kernel: Kernel<'a>,
    felt: Felt,
    dice: Dice,
}

impl<'a> BlockOfRounds<'a> {
    /// Every seat plays as the game's first does.
    pub(crate) fn new(game: &'a HandGame, dice: Dice) -> Self {
        let kernel = Kernel::new(&game.rules, &game.payouts, &game.charts[..1]);
        Self { kernel, felt: Felt::BARE, dice }
    }

    pub(crate) fn roll(&mut self, seats: usize) {
        self.kernel.roll(&mut self.dice, &mut self.felt, seats);
    }

    pub(crate) fn nets(&self, seat: usize) -> Block<Net> {
        std::array::from_fn(|round| self.kernel.net(&self.felt, round, seat, 0))
    }
}
