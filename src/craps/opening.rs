//! Where every possible run of first rolls leaves a game, for the fast engine to look up.
//!
//! An *opening* is a binary number with a digit for each roll before the first that wins, lowest
//! digit first: 0 passes and 1 is out. Above those digits stands a 1.

use super::tally::Ending;

pub(super) const ROLLS_IN_OPENING: usize = 12;

/// The openings from half this number up have no roll that wins.
const OPENINGS: usize = 2 << ROLLS_IN_OPENING;

/// What a roll does.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub wins: bool,
    pub is_out: bool,
}

/// A ring this long holds the largest table.
const RING: usize = 128;

/// The players still in, as a queue whose head rolls next.
#[derive(Clone)]
struct Queue {
    places: [u8; RING],
    /// These only ever grow, so `head` is also the number of rolls.
    head: usize,
    tail: usize,
}

impl Queue {
    fn new(players: usize) -> Self {
        Self { places: std::array::from_fn(|place| place as u8), head: 0, tail: players }
    }

    #[inline(always)]
    fn take_turn(&mut self, is_out: bool) {
        self.places[self.tail % RING] = self.places[self.head % RING];
        self.tail += usize::from(!is_out);
        self.head += 1;
    }

    #[inline(always)]
    fn roll(&mut self, effect: Effect) -> Option<Ending> {
        self.take_turn(effect.is_out);
        let last_standing = self.tail - self.head == 1;
        (last_standing | effect.wins).then(|| {
            let winner = self.head - usize::from(!last_standing);
            Ending { place: self.places[winner % RING].into(), rolls: self.head, last_standing }
        })
    }
}

pub(super) struct Openings {
    new_game: Queue,
    /// Each way in which a game can end within its opening, or `None` for going on past it.
    pub endings: Vec<Option<Ending>>,
    /// By opening, the number of its ending, and the winner's place if there is one.
    numbers: Box<[u8; OPENINGS]>,
    places: Box<[u8; OPENINGS]>,
}

impl Openings {
    pub(super) fn new(players: usize) -> Self {
        let (numbers, places) = (Box::new([0; OPENINGS]), Box::new([0; OPENINGS]));
        let mut openings =
            Self { new_game: Queue::new(players), endings: vec![None], numbers, places };
        openings.follow(Queue::new(players), 0);
        openings
    }

    /// Notes the endings of all openings that begin with the rolls that `queue` has had, whose
    /// digits are `outs`.
    fn follow(&mut self, queue: Queue, outs: usize) {
        if queue.head == ROLLS_IN_OPENING {
            return;
        }
        let digit = 1 << queue.head;
        let won = queue.clone().roll(Effect { wins: true, is_out: false });
        self.note(won.expect("a win ends the game"), [digit + outs]);
        for (is_out, outs) in [(false, outs), (true, digit + outs)] {
            let mut queue = queue.clone();
            match queue.roll(Effect { wins: false, is_out }) {
                // Whatever digits follow make no difference.
                Some(ending) => self.note(ending, (2 * digit + outs..OPENINGS).step_by(2 * digit)),
                None => self.follow(queue, outs),
            }
        }
    }

    /// Endings are numbered as they are met.
    fn note(&mut self, ending: Ending, openings: impl IntoIterator<Item = usize>) {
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
    pub(super) fn ending_number(&self, opening: u16) -> usize {
        self.numbers[usize::from(opening) % OPENINGS].into()
    }

    #[inline]
    pub(super) fn winners_place(&self, opening: u16) -> u8 {
        self.places[usize::from(opening) % OPENINGS]
    }

    /// How a game ends that goes on past this opening, if `roll` gives the rolls after it.
    #[inline]
    pub(super) fn play_on(&self, opening: u16, mut roll: impl FnMut() -> Effect) -> Ending {
        let mut queue = self.new_game.clone();
        (0..ROLLS_IN_OPENING).for_each(|digit| queue.take_turn(opening >> digit & 1 == 1));
        loop {
            if let Some(ending) = queue.roll(roll()) {
                return ending;
            }
        }
    }
}
