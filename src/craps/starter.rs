//! The fast engine's roll for which chair starts each game of a block.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::rules::Start;
use crate::engine::{BLOCK, Block, ByteLanes, Dice, Marks, Sides, Singles};

static D6: Sides = Sides::new(6);

/// Comparing three d6 as one number in base six is the same as rolling again on a tie, twice.
static THREE_D6: Sides = Sides::new(6 * 6 * 6);

pub(super) struct Starters {
    start: Start,
    /// Each chair's rolls, kept to see who is still tied.
    rolls: Vec<Block<u8>>,
    highest: Block<u8>,
    /// The chairs that are still tied in one game.
    tied: Vec<u8>,
    pub chairs: Block<u8>,
}

impl Starters {
    pub(super) fn new(start: Start, players: usize) -> Self {
        let (rolls, tied) = (vec![[0; BLOCK]; players], vec![0; players]);
        Self { start, rolls, highest: [0; BLOCK], tied, chairs: [0; BLOCK] }
    }

    pub(super) fn roll(&mut self, dice: &mut Dice) {
        match self.start {
            Start::Fixed => {}
            Start::RollOff if self.rolls.len() == 2 => self.call_high_or_low(dice),
            Start::RollOff => self.roll_for_highest(dice),
        }
    }

    fn call_high_or_low(&mut self, dice: &mut Dice) {
        dice.roll(&D6, std::slice::from_mut(&mut self.chairs));
        self.chairs.iter_mut().for_each(|face| *face = u8::from(*face >= 3));
    }

    fn roll_for_highest(&mut self, dice: &mut Dice) {
        dice.roll(&THREE_D6, &mut self.rolls);
        let mut ties = Marks::new();
        dispatch!(dice.instructions, simd => self.find_highest(simd, &mut ties));
        let mut die = dice.singles(&THREE_D6);
        for game in ties.take() {
            self.chairs[game] = self.break_tie(game, &mut die);
        }
    }

    /// Also marks the games in which more than one chair rolled it.
    #[inline(always)]
    fn find_highest<S: Simd>(&mut self, simd: S, ties: &mut Marks) {
        for start in S::u8s::starts() {
            let [mut highest, mut second, mut chairs] = [S::u8s::splat(simd, 0); 3];
            for (chair, rolls) in (0..).zip(&self.rolls) {
                let roll = S::u8s::read(simd, rolls, start);
                second = second.max(roll.min(highest));
                highest = highest.max(roll);
                chairs = chairs.max(roll.all(chair).only_if(roll.simd_eq(highest)));
            }
            highest.write(&mut self.highest, start);
            chairs.write(&mut self.chairs, start);
            ties.add(start, highest.simd_eq(second));
        }
    }

    fn break_tie(&mut self, game: usize, die: &mut Singles) -> u8 {
        let mut left = 0;
        for (chair, rolls) in (0..).zip(&self.rolls) {
            self.tied[left] = chair;
            left += usize::from(rolls[game] == self.highest[game]);
        }
        while left > 1 {
            let mut highest = 0;
            for at in 0..std::mem::take(&mut left) {
                // A higher roll starts the list afresh, and a lower one is left off its end.
                let roll = die.roll();
                left *= usize::from(roll <= highest);
                highest = highest.max(roll);
                let chair = self.tied[at];
                self.tied[left] = chair;
                left += usize::from(roll == highest);
            }
        }
        self.tied[0]
    }
}
