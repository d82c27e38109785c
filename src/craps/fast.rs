//! The tuned kernel. Every game gets fresh dice; a block of games rolls its first ten turns
//! together in vector registers, and one look-up says where those leave each. The few games still
//! going are then finished one roll at a time. Dice that a game turns out not to need are dropped.

use fearless_simd::{Simd, dispatch};

use super::opening::{Openings, ROLLS_IN_OPENING};
use super::rules::{DiceKind, Rules, Start, TOTALS};
use super::starter::Starters;
use super::tally::{Ending, Tally};
use crate::engine::{BLOCK, Batch, Block, Dice, Die, Sides, equal_lanes};
use crate::game::{ANTE, Net, Party};

pub(super) struct Kernel {
    players: usize,
    start: Start,
    /// What the winner is handed.
    prize: Net,
    /// A roll is one of so many equally likely results, numbered so that those which pass come
    /// first, then those which put the roller out, then those which win.
    results: Sides,
    die: Die,
    first_out: u16,
    first_win: u16,
    openings: Openings,
}

/// What one thread has counted.
pub(super) struct Counts {
    /// Games by the state that their opening left, and then by starter.
    opened: Vec<u64>,
    /// Games that went past their opening.
    longer: Tally,
}

/// A block of games in play.
#[repr(align(64))]
pub(super) struct Felt {
    words: Block,
    /// Each game's opening, and then the state that it leaves.
    states: Block,
    starters: Starters,
}

impl Kernel {
    pub(super) fn new(rules: &Rules, players: usize) -> Self {
        let totals: Vec<u8> = match rules.dice {
            // Rolling a 1 again leaves the other eleven faces equally likely.
            DiceKind::Roll12 => TOTALS.collect(),
            DiceKind::TwoSixes => {
                (1..=6).flat_map(|one| (1..=6).map(move |other| one + other)).collect()
            }
        };
        let showing =
            |wanted: &[u8]| totals.iter().filter(|total| wanted.contains(total)).count() as u16;
        let first_win = totals.len() as u16 - showing(&rules.win);
        Self {
            players,
            start: rules.start,
            prize: rules.winnings(players) + ANTE,
            results: Sides::new(totals.len() as u16),
            die: Die::new(totals.len() as u8),
            first_out: first_win - showing(&rules.lose),
            first_win,
            openings: Openings::new(players),
        }
    }

    pub(super) fn new_counts(&self) -> Counts {
        let states = usize::from(self.openings.first_unfinished()) + 1;
        Counts { opened: vec![0; states * self.players], longer: Tally::new(self.players) }
    }

    pub(super) fn new_felt(&self) -> Felt {
        Felt {
            words: [0; BLOCK],
            states: [0; BLOCK],
            starters: Starters::new(self.start, self.players),
        }
    }

    pub(super) fn play_batch(&self, counts: &mut Counts, batch: &mut Batch) {
        let (mut dice, mut felt) = (batch.dice(), self.new_felt());
        while let Some(games) = batch.take(BLOCK) {
            dispatch!(dice.instructions, simd => self.count_block(simd, &mut dice, &mut felt, games, counts));
        }
    }

    /// Plays a block, and gives each game's net result for one party.
    pub(super) fn play_nets(&self, dice: &mut Dice, felt: &mut Felt, party: Party) -> Block<Net> {
        self.play_winners(dice, felt).map(|winner| match party {
            Party::Chair(chair) => Net::from(winner == chair) * self.prize - ANTE,
            Party::House => ANTE * self.players as Net - self.prize,
        })
    }

    /// Plays a block, and gives each game's winning chair.
    pub(super) fn play_winners(&self, dice: &mut Dice, felt: &mut Felt) -> Block<usize> {
        dispatch!(dice.instructions, simd => self.open_block(simd, dice, felt));
        std::array::from_fn(|game| {
            self.finish(dice, felt.states[game])
                .chair(felt.starters.chairs[game].into(), self.players)
        })
    }

    pub(super) fn tally(&self, Counts { opened, longer: mut tally }: Counts) -> Tally {
        for (&ending, by_starter) in self.openings.endings.iter().zip(opened.chunks(self.players)) {
            by_starter
                .iter()
                .enumerate()
                .for_each(|(starter, &games)| tally.add(starter, ending, self.prize, games));
        }
        tally
    }

    #[inline(always)]
    fn count_block<S: Simd>(
        &self,
        simd: S,
        dice: &mut Dice,
        felt: &mut Felt,
        games: usize,
        counts: &mut Counts,
    ) {
        self.open_block(simd, dice, felt);
        let (unfinished, starters) = (self.openings.first_unfinished(), &felt.starters.chairs);
        // All unfinished games share the last row of counts, which is never read.
        let rows = &mut felt.words;
        rows.iter_mut().zip(&felt.states).for_each(|(row, &state)| *row = state.min(unfinished));
        for game in equal_lanes(simd, rows, &[unfinished; BLOCK]).take_while(|&game| game < games) {
            counts.longer.add(
                starters[game].into(),
                self.finish(dice, felt.states[game]),
                self.prize,
                1,
            );
        }
        rows.iter_mut()
            .zip(starters)
            .for_each(|(row, starter)| *row = *row * self.players as u16 + starter);
        let opened = &mut counts.opened[..];
        rows[..games].iter().for_each(|&cell| opened[usize::from(cell)] += 1);
    }

    #[inline(always)]
    fn open_block<S: Simd>(&self, simd: S, dice: &mut Dice, felt: &mut Felt) {
        felt.states.fill(0);
        for _ in 0..ROLLS_IN_OPENING / 2 {
            dice.draw(simd, self.results.of_two(), &mut felt.words);
            for game in 0..BLOCK {
                let (one, other) = self.results.two_dice(&felt.words, game);
                felt.states[game] =
                    felt.states[game] * 9 + self.effect(one) * 3 + self.effect(other);
            }
        }
        let states = &*self.openings.states;
        felt.states.iter_mut().for_each(|opening| *opening = states[usize::from(*opening)]);
        felt.starters.roll(simd, dice);
    }

    /// A result's digit in an opening.
    #[inline(always)]
    fn effect(&self, result: u16) -> u16 {
        u16::from(result >= self.first_out) + u16::from(result >= self.first_win)
    }

    #[inline(always)]
    fn finish(&self, dice: &mut Dice, state: u16) -> Ending {
        self.openings.play_on(state, || self.effect(u16::from(self.die.roll(&mut dice.spare)) - 1))
    }
}
