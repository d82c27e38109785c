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

pub(super) struct Openings {
    /// By opening. It has room for any `u16`, so that looking one up needs no check.
    pub states: Box<[u16; 1 << 16]>,
    pub endings: Vec<Ending>,
    unfinished: Vec<Queue>,
}

impl Openings {
    pub(super) fn new(players: usize) -> Self {
        let mut going = vec![(
            0,
            Queue { places: std::array::from_fn(|place| place as u8), head: 0, tail: players },
        )];
        let (mut states, mut endings) = (vec![0; 1 << 16], Vec::new());
        for rolls_left in (0..ROLLS_IN_OPENING).rev() {
            // So many openings begin with any one run of rolls, and they lie together.
            let sharing = 3usize.pow(rolls_left);
            for (first, queue) in std::mem::take(&mut going) {
                for effect in 0..=WIN {
                    let (first, mut queue) = (first + usize::from(effect) * sharing, queue.clone());
                    let Some(ending) = queue.roll(effect) else {
                        going.push((first, queue));
                        continue;
                    };
                    let state =
                        endings.iter().position(|&known| known == ending).unwrap_or(endings.len());
                    endings.extend((state == endings.len()).then_some(ending));
                    states[first..][..sharing].fill(state as u16);
                }
            }
        }
        (endings.len() as u16..)
            .zip(&going)
            .for_each(|(state, &(opening, _))| states[opening] = state);
        let states = states.try_into().expect("it was made this long");
        Self { states, endings, unfinished: going.into_iter().map(|(_, queue)| queue).collect() }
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
