//! Where every possible run of first rolls leaves a game, for the fast engine to look up.
//!
//! An *opening* is a number in base three, first roll first: 0 passes, 1 is out and 2 wins. The
//! *state* it leaves is the number of an ending, or, past those, of a game that is still going.

use super::tally::Ending;

pub(super) const ROLLS_IN_OPENING: u32 = 10;

const OUT: u16 = 1;
const WIN: u16 = 2;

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
    fn roll(&mut self, effect: u16) -> Option<Ending> {
        let roller = self.places[self.head % RING];
        self.places[self.tail % RING] = roller;
        self.tail += usize::from(effect != OUT);
        self.head += 1;
        let last_standing = self.tail - self.head == 1;
        (last_standing | (effect == WIN)).then(|| {
            let winner = self.head - usize::from(!last_standing);
            Ending { place: self.places[winner % RING].into(), rolls: self.head, last_standing }
        })
    }
}

/// A run of first rolls that has not ended the game.
struct Going {
    /// The lowest opening that begins with it.
    opening: usize,
    queue: Queue,
}

pub(super) struct Openings {
    /// By opening. It has room for any `u16`, so that looking one up needs no check.
    pub states: Box<[u16; 1 << 16]>,
    pub endings: Vec<Ending>,
    unfinished: Vec<Queue>,
}

impl Openings {
    pub(super) fn new(players: usize) -> Self {
        let states = vec![0; 1 << 16].try_into().expect("it was made this long");
        let mut openings = Self { states, endings: Vec::new(), unfinished: Vec::new() };
        let mut going = vec![Going { opening: 0, queue: Queue::new(players) }];
        for rolls_left in (0..ROLLS_IN_OPENING).rev() {
            going = openings.roll_once_more(&going, rolls_left);
        }
        for (state, Going { opening, queue }) in (openings.first_unfinished()..).zip(going) {
            openings.states[opening] = state;
            openings.unfinished.push(queue);
        }
        openings
    }

    /// Follows each run by each kind of roll. Notes those that end there, and returns the rest.
    fn roll_once_more(&mut self, going: &[Going], rolls_left: u32) -> Vec<Going> {
        // So many openings begin with any one run of rolls, and they lie together.
        let sharing = 3usize.pow(rolls_left);
        let mut still_going = Vec::new();
        for run in going {
            for effect in 0..=WIN {
                let opening = run.opening + usize::from(effect) * sharing;
                let mut queue = run.queue.clone();
                match queue.roll(effect).map(|ending| self.state_of(ending)) {
                    Some(state) => self.states[opening..][..sharing].fill(state),
                    None => still_going.push(Going { opening, queue }),
                }
            }
        }
        still_going
    }

    /// Endings are numbered as they are met.
    fn state_of(&mut self, ending: Ending) -> u16 {
        let known = self.endings.iter().position(|&known| known == ending);
        known.unwrap_or_else(|| {
            self.endings.push(ending);
            self.endings.len() - 1
        }) as u16
    }

    pub(super) fn first_unfinished(&self) -> u16 {
        self.endings.len() as u16
    }

    /// How a game in this state ends, if `roll` gives the digits of any further rolls.
    #[inline(always)]
    pub(super) fn play_on(&self, state: u16, mut roll: impl FnMut() -> u16) -> Ending {
        if let Some(&ending) = self.endings.get(usize::from(state)) {
            return ending;
        }
        let mut queue = self.unfinished[usize::from(state) - self.endings.len()].clone();
        loop {
            if let Some(ending) = queue.roll(roll()) {
                return ending;
            }
        }
    }
}
