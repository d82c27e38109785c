//! The fast engine's opening roll: which chair starts each game of a block.

use fearless_simd::Simd;

use super::rules::Start;
use crate::engine::{BLOCK, Block, Dice, Die, Sides, equal_lanes};

static D6: Sides = Sides::new(6);

/// Comparing three d6 as one number in base six is the same as rolling again on a tie, twice.
static THREE_D6: Sides = Sides::new(6 * 6 * 6);

pub(super) struct Starters {
    start: Start,
    /// Each chair's rolls, kept to see who is still tied.
    rolls: Vec<Block>,
    pub chairs: Block,
}

impl Starters {
    pub(super) fn new(start: Start, players: usize) -> Self {
        Self { start, rolls: vec![[0; BLOCK]; players], chairs: [0; BLOCK] }
    }

    #[inline(always)]
    pub(super) fn roll<S: Simd>(&mut self, simd: S, dice: &mut Dice) {
        match self.start {
            Start::Fixed => {}
            Start::RollOff if self.rolls.len() == 2 => self.call_high_or_low(simd, dice),
            Start::RollOff => self.roll_for_highest(simd, dice),
        }
    }

    #[inline(always)]
    fn call_high_or_low<S: Simd>(&mut self, simd: S, dice: &mut Dice) {
        dice.draw(simd, D6.of_one(), &mut self.chairs);
        for game in 0..BLOCK {
            self.chairs[game] = u16::from(D6.one_die(&self.chairs, game) >= 3);
        }
    }

    #[inline(always)]
    fn roll_for_highest<S: Simd>(&mut self, simd: S, dice: &mut Dice) {
        let (mut highest, mut second) = ([0; BLOCK], [0; BLOCK]);
        self.chairs.fill(0);
        for (chair, rolls) in (0..).zip(&mut self.rolls) {
            dice.draw(simd, THREE_D6.of_one(), rolls);
            for game in 0..BLOCK {
                let roll = THREE_D6.one_die(rolls, game);
                rolls[game] = roll;
                self.chairs[game] =
                    self.chairs[game].max(if roll > highest[game] { chair } else { 0 });
                second[game] = second[game].max(roll.min(highest[game]));
                highest[game] = highest[game].max(roll);
            }
        }
        let (mut tied, die) = (Vec::new(), Die::new(6));
        for game in equal_lanes(simd, &highest, &second) {
            tied.clear();
            tied.extend(
                (0..)
                    .zip(&self.rolls)
                    .filter(|(_, rolls)| rolls[game] == highest[game])
                    .map(|(chair, _)| (chair, 0)),
            );
            while tied.len() > 1 {
                tied.iter_mut().for_each(|(_, roll)| *roll = die.roll(&mut dice.spare));
                let best = tied.iter().map(|&(_, roll)| roll).max();
                tied.retain(|&(_, roll)| Some(roll) == best);
            }
            self.chairs[game] = tied[0].0;
        }
    }
}
