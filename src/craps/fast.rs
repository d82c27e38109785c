//! The fast route: a simulator that plays a block of games at a time.
//!
//! Every game gets fresh dice. [`Starters`] picks the chair that starts each game. Then the first
//! twelve rolls of all the games are made together in vector registers, and one look-up in
//! [`Openings`] says how each game stands after them. The few games that are still going are
//! finished one roll at a time. Dice that a game turns out not to need are dropped.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use num_integer::Integer;

use super::rules::{DiceKind, Rules, Start, TOTALS};
use super::tally::{CrapsTally, Ending};
use crate::engine::{
    BLOCK, Batch, Block, ByteLanes, Dice, Marks, Sides, Singles, align_stack, write_wide,
};
use crate::game::{ANTE, Net, Party};

/// Everything that stays the same from block to block. Threads share one kernel.
pub(super) struct CrapsKernel {
    players: usize,
    start: Start,
    /// What the winner is handed per ante, before any cut that does not scale.
    prize: Net,
    /// What the house keeps from a pot at the table's ante, in millionths of a coin.
    kept: Net,
    /// A roll is drawn as one of this die's equally likely results. The results below `first_out`
    /// pass, those from `first_win` up win, and those between put the roller out.
    results: Sides,
    first_out: u8,
    first_win: u8,
    openings: Openings,
}

/// What one thread has counted.
pub(super) struct EndingCounts {
    /// The count of games by their starter, and then by their index into [`Openings::endings`]. Any
    /// byte is in range for both, which saves a bounds check. The system provides zeroed memory lazily,
    /// so unused rows cost nothing.
    opened: Box<[[u64; 256]; 256]>,
    /// The games that lasted longer than their opening.
    longer: CrapsTally,
}

/// The dice of one block of games, and the opening that they give each game.
#[repr(align(64))]
pub(super) struct GameBlock {
    rolls: [Block<u8>; ROLLS_IN_OPENING],
    openings: Block,
    starters: Starters,
}

impl CrapsKernel {
    pub(super) fn new(rules: &Rules, players: usize, ante: u64) -> Self {
        let totals: Vec<u8> = match rules.dice {
            // Rolling a 1 again leaves the other eleven faces equally likely.
            DiceKind::Roll12 => TOTALS.collect(),
            DiceKind::TwoSixes => {
                (1..=6).flat_map(|one| (1..=6).map(move |other| one + other)).collect()
            }
        };
        let showing =
            |wanted: &[u8]| totals.iter().filter(|total| wanted.contains(total)).count() as u8;
        let (all, wins, outs) = (totals.len() as u8, showing(&rules.win), showing(&rules.lose));
        // A smaller die with the same chances is quicker to roll, since fewer words are rejected.
        let [all, wins, outs] = [all, wins, outs].map(|count| count / all.gcd(&wins).gcd(&outs));
        Self {
            players,
            start: rules.start,
            prize: rules.winnings(players) + ANTE,
            kept: rules.cut.of(ante * players as u64),
            results: Sides::new(all),
            first_out: all - wins - outs,
            first_win: all - wins,
            openings: Openings::new(players),
        }
    }

    pub(super) fn new_counts(&self) -> EndingCounts {
        EndingCounts {
            opened: vec![[0; 256]; 256].try_into().expect("it was made this long"),
            longer: CrapsTally::new(self.players),
        }
    }

    pub(super) fn new_block(&self) -> GameBlock {
        GameBlock {
            rolls: [[0; BLOCK]; _],
            openings: [0; BLOCK],
            starters: Starters::new(self.start, self.players),
        }
    }

    pub(super) fn play_batch(&self, counts: &mut EndingCounts, batch: &mut Batch) {
        let (mut dice, mut block) = (batch.dice(), self.new_block());
        while let Some(games) = batch.take(BLOCK) {
            self.count_block(&mut dice, &mut block, games, counts);
        }
    }

    /// Plays a fresh block, and returns the net result of `party` in each game.
    pub(super) fn play_nets(
        &self,
        dice: &mut Dice,
        block: &mut GameBlock,
        party: Party,
    ) -> Block<Net> {
        self.play_winners(dice, block).map(|winner| match party {
            Party::Chair(chair) => Net::from(winner == chair) * self.prize - ANTE,
            Party::House => ANTE * self.players as Net - self.prize,
        })
    }

    /// Plays a fresh block, and returns the winning chair of each game.
    fn play_winners(&self, dice: &mut Dice, block: &mut GameBlock) -> Block<usize> {
        let mut longer = self.open_block(dice, block);
        let mut places = block.openings.map(|opening| self.openings.winners_place(opening));
        let mut die = dice.singles(&self.results);
        for game in longer.take() {
            places[game] = self.finish(&mut die, block.openings[game]).place as u8;
        }
        let players = self.players as u8;
        std::array::from_fn(|game| {
            // This is `unwrapped % players` without a division. If `unwrapped` is less than
            // `players`, the subtraction wraps to a greater number, and `min` ignores it.
            let unwrapped = block.starters.chairs[game] + places[game];
            unwrapped.min(unwrapped.wrapping_sub(players)).into()
        })
    }

    pub(super) fn tally(
        &self,
        EndingCounts { opened, longer: mut tally }: EndingCounts,
    ) -> CrapsTally {
        for (number, ending) in self.openings.endings.iter().enumerate() {
            // Games that lasted longer than their opening are in the tally already.
            let Some(ending) = *ending else { continue };
            for (starter, games) in opened[..self.players].iter().enumerate() {
                tally.add(starter, ending, games[number]);
            }
        }
        tally.add_cuts(self.kept, tally.starts_by_chair.iter().sum());
        tally
    }

    /// Plays a fresh block, and adds the first `games` of it to `counts`.
    fn count_block(
        &self,
        dice: &mut Dice,
        block: &mut GameBlock,
        games: usize,
        counts: &mut EndingCounts,
    ) {
        let mut longer = self.open_block(dice, block);
        let (starters, mut die) = (&block.starters.chairs, dice.singles(&self.results));
        for game in longer.take().take_while(|&game| game < games) {
            let ending = self.finish(&mut die, block.openings[game]);
            counts.longer.add(starters[game].into(), ending, 1);
        }
        let opened = &mut *counts.opened;
        for (&opening, &starter) in block.openings[..games].iter().zip(starters) {
            opened[usize::from(starter)][self.openings.ending_number(opening)] += 1;
        }
    }

    /// Rolls the starter and the opening of each game in `block`. Returns the games that are not
    /// over yet.
    fn open_block(&self, dice: &mut Dice, block: &mut GameBlock) -> Marks {
        block.starters.roll(dice);
        dice.roll(&self.results, &mut block.rolls);
        dispatch!(dice.instructions, simd => self.read_openings(simd, block))
    }

    /// Turns each game's rolls into its opening, and returns the games that are not over yet. Only
    /// half an opening fits in a byte, so the halves are read separately and then joined.
    #[inline(always)]
    fn read_openings<S: Simd>(&self, simd: S, block: &mut GameBlock) -> Marks {
        const HALF: usize = ROLLS_IN_OPENING / 2;
        const NO_WIN: u8 = 1 << HALF;
        align_stack();
        let mut longer = Marks::new();
        for start in S::u8s::starts() {
            let early = self.read_opening(simd, &block.rolls[..HALF], start);
            let late = self.read_opening(simd, &block.rolls[HALF..], start);
            let (low, high) = (early & (NO_WIN - 1), late.only_if(early.simd_ge(NO_WIN)));
            // An opening has a 1 for each player who is out, and its leading 1. So with no winning
            // roll, the game goes on if there are more players than ones.
            let ones = low.count_ones() + high.count_ones();
            longer.add(start, high.simd_ge(NO_WIN) & ones.all(self.players as u8).exceeds(ones));
            write_wide::<S>([high, low], NO_WIN.into(), &mut block.openings, start);
        }
        longer
    }

    /// The opening that `rolls` make. It reads from the last roll back, so that a winning roll
    /// erases the digits of all later rolls.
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

    /// Plays a game on from its `opening` to its end.
    #[inline]
    fn finish(&self, die: &mut Singles, opening: u16) -> Ending {
        self.openings.play_on(opening, || self.flags(die.roll()))
    }

    #[inline]
    fn flags(&self, result: u8) -> RollFlags {
        let wins = result >= self.first_win;
        RollFlags { wins, is_out: !wins & (result >= self.first_out) }
    }
}

const ROLLS_IN_OPENING: usize = 12;

/// One more than the greatest opening. Those from half this number up have no winning roll.
const OPENINGS: usize = 2 << ROLLS_IN_OPENING;

/// What a roll does. If neither flag is set, the roll passes the turn.
#[derive(Clone, Copy)]
struct RollFlags {
    wins: bool,
    is_out: bool,
}

/// The length of a [`TurnQueue`]'s ring buffer, which must hold the largest table.
const RING: usize = 128;

/// The players still in, as a queue whose head rolls next.
#[derive(Clone)]
struct TurnQueue {
    places: [u8; RING],
    /// `head` and `tail` only ever grow, and are used modulo [`RING`]. So `head` is also the number
    /// of rolls so far.
    head: usize,
    tail: usize,
}

impl TurnQueue {
    fn new(players: usize) -> Self {
        Self { places: std::array::from_fn(|place| place as u8), head: 0, tail: players }
    }

    /// Moves the roller to the back of the queue, or drops the roller if `is_out`.
    #[inline(always)]
    fn take_turn(&mut self, is_out: bool) {
        self.places[self.tail % RING] = self.places[self.head % RING];
        self.tail += usize::from(!is_out);
        self.head += 1;
    }

    /// Applies one roll, and returns the ending if it ends the game.
    #[inline(always)]
    fn roll(&mut self, flags: RollFlags) -> Option<Ending> {
        self.take_turn(flags.is_out);
        let last_standing = self.tail - self.head == 1;
        (last_standing | flags.wins).then(|| {
            let winner = self.head - usize::from(!last_standing);
            Ending { place: self.places[winner % RING].into(), rolls: self.head, last_standing }
        })
    }
}

/// A table of how a game stands after every possible opening.
///
/// A game's *opening* is its first [`ROLLS_IN_OPENING`] rolls, written as a binary number. Each
/// roll before the first winning roll has a digit, starting from the lowest: 0 for a pass, and 1
/// for a player who is out. A leading 1 marks the end. For example, "pass, out, win" is `0b110`.
struct Openings {
    new_game: TurnQueue,
    /// Each way in which a game can end within its opening. The first entry, `None`, stands for a
    /// game that goes on.
    endings: Vec<Option<Ending>>,
    /// For each opening, the index of its entry in `endings`.
    numbers: Box<[u8; OPENINGS]>,
    /// For each opening that ends the game, the winner's place.
    places: Box<[u8; OPENINGS]>,
}

impl Openings {
    fn new(players: usize) -> Self {
        let (numbers, places) = (Box::new([0; OPENINGS]), Box::new([0; OPENINGS]));
        let mut openings =
            Self { new_game: TurnQueue::new(players), endings: vec![None], numbers, places };
        openings.follow(TurnQueue::new(players), 0);
        openings
    }

    /// Records the ending of every opening that begins with the rolls that `queue` has had. `outs`
    /// holds the digits of those rolls.
    fn follow(&mut self, queue: TurnQueue, outs: usize) {
        if queue.head == ROLLS_IN_OPENING {
            return;
        }
        let digit = 1 << queue.head;
        let won = queue.clone().roll(RollFlags { wins: true, is_out: false });
        self.record(won.expect("a win ends the game"), [digit + outs]);
        for (is_out, outs) in [(false, outs), (true, digit + outs)] {
            let mut queue = queue.clone();
            match queue.roll(RollFlags { wins: false, is_out }) {
                // The last player standing has won, so the later digits make no difference.
                Some(ending) => {
                    self.record(ending, (2 * digit + outs..OPENINGS).step_by(2 * digit))
                }
                None => self.follow(queue, outs),
            }
        }
    }

    /// Records that all of `openings` lead to `ending`, which is added to `endings` if it is new.
    fn record(&mut self, ending: Ending, openings: impl IntoIterator<Item = usize>) {
        let number = self.endings.iter().rposition(|&it| it == Some(ending)).unwrap_or_else(|| {
            self.endings.push(Some(ending));
            self.endings.len() - 1
        });
        let number = u8::try_from(number).expect("so few rolls have few endings");
        for opening in openings {
            (self.numbers[opening], self.places[opening]) = (number, ending.place as u8);
        }
    }

    #[inline]
    fn ending_number(&self, opening: u16) -> usize {
        self.numbers[usize::from(opening) % OPENINGS].into()
    }

    #[inline]
    fn winners_place(&self, opening: u16) -> u8 {
        self.places[usize::from(opening) % OPENINGS]
    }

    /// Finishes a game that goes on past `opening`, taking each later roll from `roll`.
    #[inline]
    fn play_on(&self, opening: u16, mut roll: impl FnMut() -> RollFlags) -> Ending {
        let mut queue = self.new_game.clone();
        (0..ROLLS_IN_OPENING).for_each(|digit| queue.take_turn(opening >> digit & 1 == 1));
        loop {
            if let Some(ending) = queue.roll(roll()) {
                return ending;
            }
        }
    }
}

static D6: Sides = Sides::new(6);

/// Three d6, read as one number in base six. Comparing such numbers is the same as comparing one d6
/// each and rolling again on a tie, up to twice.
static THREE_D6: Sides = Sides::new(6 * 6 * 6);

/// Rolls for the chair that starts each game of a block.
struct Starters {
    start: Start,
    /// Each chair's roll in each game, kept to find which chairs tied for the highest.
    rolls: Vec<Block<u8>>,
    highest: Block<u8>,
    /// Scratch space for the chairs that are still tied in one game.
    tied: Vec<u8>,
    /// The chair that starts each game.
    chairs: Block<u8>,
}

impl Starters {
    fn new(start: Start, players: usize) -> Self {
        let (rolls, tied) = (vec![[0; BLOCK]; players], vec![0; players]);
        Self { start, rolls, highest: [0; BLOCK], tied, chairs: [0; BLOCK] }
    }

    fn roll(&mut self, dice: &mut Dice) {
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

    /// Finds each game's highest roll and a chair that rolled it. Marks in `ties` the games in
    /// which several chairs did.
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

    /// Rolls again among the chairs that tied in `game` until one is highest, and returns that
    /// chair.
    fn break_tie(&mut self, game: usize, die: &mut Singles) -> u8 {
        let mut left = 0;
        for (chair, rolls) in (0..).zip(&self.rolls) {
            self.tied[left] = chair;
            left += usize::from(rolls[game] == self.highest[game]);
        }
        while left > 1 {
            let mut highest = 0;
            for at in 0..std::mem::take(&mut left) {
                // Keep the chairs with the highest roll at the front of `tied`, without branching.
                // A higher roll empties the list first. A lower roll is written past its end.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::craps::plain;
    use crate::engine::{Plan, Runner};

    /// Plays a block, replays each game on the plain route with the same rolls, and asserts that
    /// both end alike.
    fn check_a_block(rules: &Rules, kernel: &CrapsKernel, dice: &mut Dice) {
        let (mut block, later) = (kernel.new_block(), [8, 0, 8, 10]);
        let longer: Vec<_> = kernel.open_block(dice, &mut block).take().collect();
        for (game, &opening) in block.openings.iter().enumerate() {
            let ended = kernel.openings.endings[kernel.openings.ending_number(opening)];
            assert_eq!(ended.is_none(), longer.contains(&game));
            let mut later_flags = later.into_iter().map(|result| kernel.flags(result));
            let go_on = || kernel.openings.play_on(opening, || later_flags.next().unwrap());
            let [mut ours, mut theirs] = [(); 2].map(|()| CrapsTally::new(kernel.players));
            ours.add(0, ended.unwrap_or_else(go_on), 1);
            ours.add_cuts(kernel.kept, 1);
            let mut results = block.rolls.iter().map(|rolls| rolls[game]).chain(later);
            let mut roll = |_| results.next().unwrap() + 2;
            plain::play_game(rules, kernel.players, 1, &mut roll, &mut theirs);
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
                let (kernel, mut dice) = (CrapsKernel::new(&rules, players, 1), batch.dice());
                (0..20).for_each(|_| check_a_block(&rules, &kernel, &mut dice));
            }
        };
        Runner::new(None).unwrap().run(Plan::rounds(1, 1), || (), check);
    }

    #[test]
    fn the_winning_chairs_are_those_that_are_counted() {
        let check = |(): &mut (), batch: &mut Batch| {
            for players in [2, 4, 100] {
                let kernel = CrapsKernel::new(&Rules::default(), players, 1);
                let (mut counts, mut wins) = (kernel.new_counts(), vec![0; players]);
                let (mut one, mut other, mut block) =
                    (batch.dice(), batch.dice(), kernel.new_block());
                for _ in 0..20 {
                    kernel.count_block(&mut one, &mut block, BLOCK, &mut counts);
                    kernel
                        .play_winners(&mut other, &mut block)
                        .iter()
                        .for_each(|&it| wins[it] += 1);
                }
                assert_eq!(kernel.tally(counts).wins_by_chair, wins);
            }
        };
        Runner::new(None).unwrap().run(Plan::rounds(1, 1), || (), check);
    }
}
