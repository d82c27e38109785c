//! The tuned kernel. Every game gets fresh dice; a block of games rolls its first eight turns
//! together in vector registers, and one look-up says where those leave each. The few games still
//! going are then finished one roll at a time. Dice that a game turns out not to need are dropped.

use fearless_simd::{Simd, dispatch};

use super::rules::{DiceKind, MAX_PLAYERS, Rules, Start, TOTALS};
use super::tally::{Ending, Tally};
use crate::engine::{BLOCK, Batch, Block, Dice, Die, equal_lanes, first_die, two_dice};

/// What a roll does, as a digit in base three.
const PASS: u16 = 0;
const OUT: u16 = 1;
const WIN: u16 = 2;

/// An *opening* is what a game's first rolls do, first roll in the lowest digit.
const OPENING_ROLLS: u32 = 8;

/// Marks an opening after which the game goes on.
const UNFINISHED: u16 = 0;

/// The chance to start is settled by this many d6 at once: the first roll and two tie-breaks.
const STARTING_ROLLS: u32 = 3;

pub(super) struct Kernel {
    players: usize,
    start: Start,
    /// A roll is one of so many equally likely results, numbered so that those which pass come
    /// first, then those which put the roller out, then those which win.
    results: u16,
    first_out: u16,
    first_win: u16,
    /// For each opening, its ending's place in `endings` counted from 1, or [`UNFINISHED`].
    openings: Vec<u16>,
    endings: Vec<Ending>,
}

/// What one thread has counted.
pub(super) struct Counts {
    /// Games by what their opening came to, and then by starter.
    opened: Vec<u64>,
    /// Games that went past their opening.
    longer: Tally,
}

/// The players still in, as a queue whose head rolls next.
struct Queue {
    places: [u8; 256],
    head: u8,
    tail: u8,
    rolls: usize,
}

impl Queue {
    const SEATED: [u8; 256] = {
        let (mut places, mut place) = ([0; 256], 0);
        while place < MAX_PLAYERS {
            places[place] = place as u8;
            place += 1;
        }
        places
    };

    #[inline(always)]
    fn new(players: usize) -> Self {
        Self { places: Self::SEATED, head: 0, tail: players as u8, rolls: 0 }
    }

    #[inline(always)]
    fn roll(&mut self, effect: u16) -> Option<Ending> {
        let roller = self.places[usize::from(self.head)];
        self.rolls += 1;
        self.places[usize::from(self.tail)] = roller;
        self.tail = self.tail.wrapping_add(u8::from(effect != OUT));
        self.head = self.head.wrapping_add(1);
        let last_standing = self.tail.wrapping_sub(self.head) == 1;
        (last_standing | (effect == WIN)).then(|| {
            let place = if last_standing { self.places[usize::from(self.head)] } else { roller };
            Ending { place: place.into(), rolls: self.rolls, last_standing }
        })
    }

    #[inline(always)]
    fn open(&mut self, opening: u16) -> Option<Ending> {
        (0..OPENING_ROLLS).find_map(|roll| self.roll(opening / 3u16.pow(roll) % 3))
    }
}

/// A block of games after their openings.
struct Opened {
    starters: Block,
    openings: Block,
    endings: Block,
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
        let results = totals.len() as u16;
        let first_win = results - showing(&rules.win);

        let mut endings = Vec::new();
        let mut number = |ending: Ending| {
            let known = endings.iter().position(|&known| known == ending);
            1 + known.unwrap_or_else(|| {
                endings.push(ending);
                endings.len() - 1
            }) as u16
        };
        let openings = (0..3u16.pow(OPENING_ROLLS))
            .map(|opening| Queue::new(players).open(opening).map_or(UNFINISHED, &mut number))
            .collect();
        let first_out = first_win - showing(&rules.lose);
        Self { players, start: rules.start, results, first_out, first_win, openings, endings }
    }

    pub(super) fn new_counts(&self) -> Counts {
        Counts {
            opened: vec![0; (self.endings.len() + 1) * self.players],
            longer: Tally::new(self.players),
        }
    }

    pub(super) fn play_batch(&self, counts: &mut Counts, batch: &mut Batch) {
        let mut dice = batch.dice();
        while let Some(games) = batch.take(BLOCK) {
            dispatch!(dice.instructions, simd => self.count_block(simd, &mut dice, games, counts));
        }
    }

    /// Plays a block, and gives each game's winning chair.
    pub(super) fn play_winners(&self, dice: &mut Dice) -> Block<usize> {
        let block = dispatch!(dice.instructions, simd => self.open_block(simd, dice));
        std::array::from_fn(|game| {
            let ending = match block.endings[game] {
                UNFINISHED => self.finish(dice, block.openings[game]),
                number => self.endings[usize::from(number) - 1],
            };
            ending.chair(block.starters[game].into(), self.players)
        })
    }

    pub(super) fn tally(&self, Counts { opened, longer: mut tally }: Counts) -> Tally {
        for (&ending, by_starter) in self.endings.iter().zip(opened.chunks(self.players).skip(1)) {
            by_starter
                .iter()
                .enumerate()
                .for_each(|(starter, &games)| tally.add(starter, ending, games));
        }
        tally
    }

    #[inline(always)]
    fn count_block<S: Simd>(&self, simd: S, dice: &mut Dice, games: usize, counts: &mut Counts) {
        let block = self.open_block(simd, dice);
        for (&ending, &starter) in block.endings[..games].iter().zip(&block.starters) {
            counts.opened[usize::from(ending) * self.players + usize::from(starter)] += 1;
        }
        for game in
            equal_lanes(simd, &block.endings, &[UNFINISHED; BLOCK]).take_while(|&game| game < games)
        {
            counts.longer.add(
                block.starters[game].into(),
                self.finish(dice, block.openings[game]),
                1,
            );
        }
    }

    #[inline(always)]
    fn open_block<S: Simd>(&self, simd: S, dice: &mut Dice) -> Opened {
        let (mut words, mut openings) = ([0; BLOCK], [0; BLOCK]);
        for _ in 0..OPENING_ROLLS / 2 {
            dice.draw(simd, self.results * self.results, &mut words);
            for (opening, &word) in openings.iter_mut().zip(&words) {
                let (one, other) = two_dice(word, self.results);
                *opening = *opening * 9 + self.effect(one) * 3 + self.effect(other);
            }
        }
        let mut endings = [0; BLOCK];
        for (ending, &opening) in endings.iter_mut().zip(&openings) {
            *ending = self.openings[usize::from(opening)];
        }
        Opened { starters: self.roll_starters(simd, dice), openings, endings }
    }

    #[inline(always)]
    fn effect(&self, result: u16) -> u16 {
        PASS + u16::from(result >= self.first_out) + u16::from(result >= self.first_win)
    }

    #[inline(always)]
    fn finish(&self, dice: &mut Dice, opening: u16) -> Ending {
        let (mut queue, die) = (Queue::new(self.players), Die::new(self.results as u8));
        let mut ending = queue.open(opening);
        loop {
            match ending {
                Some(ending) => return ending,
                None => ending = queue.roll(self.effect(u16::from(die.roll(&mut dice.spare)) - 1)),
            }
        }
    }

    /// The chair that starts each game.
    #[inline(always)]
    fn roll_starters<S: Simd>(&self, simd: S, dice: &mut Dice) -> Block {
        let mut starters = [0; BLOCK];
        match self.start {
            Start::Fixed => {}
            Start::RollOff if self.players == 2 => {
                dice.draw(simd, 6, &mut starters);
                starters.iter_mut().for_each(|word| *word = u16::from(first_die(*word, 6) >= 3));
            }
            Start::RollOff => self.roll_for_highest(simd, dice, &mut starters),
        }
        starters
    }

    /// Comparing three d6 as one number in base six is the same as rolling again on a tie, twice.
    #[inline(always)]
    fn roll_for_highest<S: Simd>(&self, simd: S, dice: &mut Dice, leaders: &mut Block) {
        const OUTCOMES: u16 = 6u16.pow(STARTING_ROLLS);
        let mut rolls = vec![[0; BLOCK]; self.players];
        let (mut highest, mut second) = ([0; BLOCK], [0; BLOCK]);
        for (chair, rolls) in (0..).zip(&mut rolls) {
            dice.draw(simd, OUTCOMES, rolls);
            for game in 0..BLOCK {
                let roll = first_die(rolls[game], OUTCOMES);
                rolls[game] = roll;
                leaders[game] = leaders[game].max(if roll > highest[game] { chair } else { 0 });
                second[game] = second[game].max(roll.min(highest[game]));
                highest[game] = highest[game].max(roll);
            }
        }
        let (mut tied, die) = (Vec::new(), Die::new(6));
        for game in equal_lanes(simd, &highest, &second) {
            tied.clear();
            tied.extend(
                (0..self.players)
                    .filter(|&chair| rolls[chair][game] == highest[game])
                    .map(|chair| (0, chair)),
            );
            while tied.len() > 1 {
                tied.iter_mut().for_each(|(roll, _)| *roll = die.roll(&mut dice.spare));
                let best = tied.iter().map(|&(roll, _)| roll).max();
                tied.retain(|&(roll, _)| Some(roll) == best);
            }
            leaders[game] = tied[0].1 as u16;
        }
    }
}
