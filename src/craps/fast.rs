//! The tuned kernel. Every game gets fresh dice; a block of games rolls its first twelve turns
//! together in vector registers, and one look-up says where those leave each. The few games still
//! going are finished one roll at a time. Dice that a game turns out not to need are dropped.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::opening::{Effect, Openings, ROLLS_IN_OPENING};
use super::rules::{DiceKind, Rules, Start, TOTALS};
use super::starter::Starters;
use super::tally::{Ending, Tally};
use crate::engine::{BLOCK, Batch, Block, ByteLanes, Dice, Marks, Sides, Singles, write_wide};
use crate::game::{ANTE, Net, Party};

pub(super) struct Kernel {
    players: usize,
    start: Start,
    /// What the winner is handed.
    prize: Net,
    /// A roll is one of so many equally likely results, numbered so that those which pass come
    /// first, then those which put the roller out, then those which win.
    results: Sides,
    first_out: u8,
    first_win: u8,
    openings: Openings,
}

/// What one thread has counted.
pub(super) struct Counts {
    /// Games by the number of their ending, and then by starter.
    opened: Vec<u64>,
    /// Games that went past their opening.
    longer: Tally,
}

/// A block of games in play.
#[repr(align(64))]
pub(super) struct Felt {
    rolls: [Block<u8>; ROLLS_IN_OPENING],
    openings: Block,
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
            |wanted: &[u8]| totals.iter().filter(|total| wanted.contains(total)).count() as u8;
        let first_win = totals.len() as u8 - showing(&rules.win);
        Self {
            players,
            start: rules.start,
            prize: rules.winnings(players) + ANTE,
            results: Sides::new(totals.len() as u8),
            first_out: first_win - showing(&rules.lose),
            first_win,
            openings: Openings::new(players),
        }
    }

    pub(super) fn new_counts(&self) -> Counts {
        Counts {
            opened: vec![0; self.openings.endings.len() * self.players],
            longer: Tally::new(self.players),
        }
    }

    pub(super) fn new_felt(&self) -> Felt {
        Felt {
            rolls: [[0; BLOCK]; _],
            openings: [0; BLOCK],
            starters: Starters::new(self.start, self.players),
        }
    }

    pub(super) fn play_batch(&self, counts: &mut Counts, batch: &mut Batch) {
        let (mut dice, mut felt) = (batch.dice(), self.new_felt());
        while let Some(games) = batch.take(BLOCK) {
            self.count_block(&mut dice, &mut felt, games, counts);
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
        let mut longer = self.open_block(dice, felt);
        let mut places = felt.openings.map(|opening| self.openings.winners_place(opening));
        let mut die = dice.singles(&self.results);
        for game in longer.take() {
            places[game] = self.finish(&mut die, felt.openings[game]).place as u8;
        }
        let players = self.players as u8;
        std::array::from_fn(|game| {
            // Short of the last chair, the subtraction wraps to a greater number.
            let unwrapped = felt.starters.chairs[game] + places[game];
            unwrapped.min(unwrapped.wrapping_sub(players)).into()
        })
    }

    pub(super) fn tally(&self, Counts { opened, longer: mut tally }: Counts) -> Tally {
        for (ending, by_starter) in self.openings.endings.iter().zip(opened.chunks(self.players)) {
            // The games that went on are in the tally already.
            let Some(ending) = *ending else { continue };
            for (starter, &games) in by_starter.iter().enumerate() {
                tally.add(starter, ending, self.prize, games);
            }
        }
        tally
    }

    fn count_block(&self, dice: &mut Dice, felt: &mut Felt, games: usize, counts: &mut Counts) {
        let mut longer = self.open_block(dice, felt);
        let (starters, mut die) = (&felt.starters.chairs, dice.singles(&self.results));
        for game in longer.take().take_while(|&game| game < games) {
            let ending = self.finish(&mut die, felt.openings[game]);
            counts.longer.add(starters[game].into(), ending, self.prize, 1);
        }
        let (opened, players) = (&mut counts.opened[..], self.players);
        for (&opening, &starter) in felt.openings[..games].iter().zip(starters) {
            opened[self.openings.ending_number(opening) * players + usize::from(starter)] += 1;
        }
    }

    /// Rolls who starts each game of a block, and its opening. Marks the games that go on.
    fn open_block(&self, dice: &mut Dice, felt: &mut Felt) -> Marks {
        felt.starters.roll(dice);
        dice.roll(&self.results, &mut felt.rolls);
        dispatch!(dice.instructions, simd => self.read_openings(simd, felt))
    }

    /// Half an opening fits in a byte, so the halves are read apart and then joined.
    #[inline(always)]
    fn read_openings<S: Simd>(&self, simd: S, felt: &mut Felt) -> Marks {
        const HALF: usize = ROLLS_IN_OPENING / 2;
        const NO_WIN: u8 = 1 << HALF;
        let mut longer = Marks::new();
        for start in S::u8s::starts() {
            let early = self.read_opening(simd, &felt.rolls[..HALF], start);
            let late = self.read_opening(simd, &felt.rolls[HALF..], start);
            let (low, high) = (early & (NO_WIN - 1), late.only_if(early.simd_ge(NO_WIN)));
            // With the 1 above them, the outs number the players just when one is left standing.
            let ones = low.count_ones() + high.count_ones();
            longer.add(start, high.simd_ge(NO_WIN) & ones.all(self.players as u8).exceeds(ones));
            write_wide::<S>([high, low], NO_WIN.into(), &mut felt.openings, start);
        }
        longer
    }

    /// Reads from the last roll back, so that a win wipes out all that came after it.
    #[inline(always)]
    fn read_opening<S: Simd>(&self, simd: S, rolls: &[Block<u8>], start: usize) -> S::u8s {
        let empty = S::u8s::splat(simd, 1);
        let mut opening = empty;
        for results in rolls.iter().rev() {
            let result = S::u8s::read(simd, results, start);
            let passes = result.all(self.first_out).exceeds(result);
            let goes_on = result.all(self.first_win).exceeds(result);
            opening = goes_on.select((opening + opening).plus_if(1, !passes), empty);
        }
        opening
    }

    #[inline]
    fn finish(&self, die: &mut Singles, opening: u16) -> Ending {
        self.openings.play_on(opening, || self.effect(die.roll()))
    }

    #[inline]
    fn effect(&self, result: u8) -> Effect {
        let wins = result >= self.first_win;
        Effect { wins, is_out: !wins & (result >= self.first_out) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::craps::plain;
    use crate::engine::{Plan, Runner};

    /// Plays a block's first rolls again by the plain engine, with the same rolls after them.
    fn check_a_block(rules: &Rules, kernel: &Kernel, dice: &mut Dice) {
        let (mut felt, later) = (kernel.new_felt(), [8, 0, 8, 10]);
        let longer: Vec<_> = kernel.open_block(dice, &mut felt).take().collect();
        for (game, &opening) in felt.openings.iter().enumerate() {
            let ended = kernel.openings.endings[kernel.openings.ending_number(opening)];
            assert_eq!(ended.is_none(), longer.contains(&game));
            let mut effects = later.into_iter().map(|result| kernel.effect(result));
            let go_on = || kernel.openings.play_on(opening, || effects.next().unwrap());
            let [mut ours, mut theirs] = [(); 2].map(|()| Tally::new(kernel.players));
            ours.add(0, ended.unwrap_or_else(go_on), kernel.prize, 1);
            let mut results = felt.rolls.iter().map(|rolls| rolls[game]).chain(later);
            let mut roll = |_| results.next().unwrap() + 2;
            plain::play_game(rules, kernel.players, &mut roll, &mut theirs);
            assert_eq!(ours, theirs);
        }
    }

    #[test]
    fn each_opening_leaves_its_game_where_the_plain_engine_would() {
        // Under these rules, a result's number is its total less 2.
        let (win, lose) = (vec![12], vec![9, 10, 11]);
        let rules = Rules { win, lose, start: Start::Fixed, ..Rules::default() };
        let check = |(): &mut (), batch: &mut Batch| {
            for players in (2..=14).chain([100]) {
                let (kernel, mut dice) = (Kernel::new(&rules, players), batch.dice());
                (0..20).for_each(|_| check_a_block(&rules, &kernel, &mut dice));
            }
        };
        Runner::new(None).unwrap().run(Plan::rounds(1, 1), || (), check);
    }

    #[test]
    fn the_winning_chairs_are_those_that_are_counted() {
        let check = |(): &mut (), batch: &mut Batch| {
            for players in [2, 4, 100] {
                let kernel = Kernel::new(&Rules::default(), players);
                let (mut counts, mut wins) = (kernel.new_counts(), vec![0; players]);
                let (mut one, mut other, mut felt) =
                    (batch.dice(), batch.dice(), kernel.new_felt());
                for _ in 0..20 {
                    kernel.count_block(&mut one, &mut felt, BLOCK, &mut counts);
                    kernel.play_winners(&mut other, &mut felt).iter().for_each(|&it| wins[it] += 1);
                }
                assert_eq!(kernel.tally(counts).wins_by_chair, wins);
            }
        };
        Runner::new(None).unwrap().run(Plan::rounds(1, 1), || (), check);
    }
}
