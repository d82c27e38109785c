//! Takes clues from a file: hashes of short stretches of its play, which another record of the same
//! play is likely to have too.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{faces_by_die, sheets};
use crate::study::audit::log::{DAY, Log, UNREAD};
use crate::study::audit::records::{Round, Source};

/// The weight of a clue that two nights hardly ever share by chance.
const STRONG: f64 = 100.0;

/// The weight of a clue that they often do. Many of these together show an overlap in which too
/// many lines are missing for a strong one to be whole.
const WEAK: f64 = 1.0;

/// How many throws in a row make a weak clue, and a strong one.
const RUNS: [(usize, f64); 2] = [(5, WEAK), (9, STRONG)];

/// How many faces in a row, on one player's die, make a strong clue.
const FACES_IN_RUN: usize = 10;

/// How many throws at each end of a log are strong clues by their time alone. A log that was cut in
/// two may share no more than those.
const THROWS_AT_CUT: usize = 4;

/// When files overlap, the start or the end of one lies inside the other. So the clues of this many
/// throws at each end are all kept.
const KEPT_AT_ENDS: usize = 64;

/// One clue in this many is kept from the rest, to find a later file that lies in the middle. The
/// hash chooses them, so that every file chooses the same.
const ONE_KEPT_IN: u32 = 4;

pub(super) struct Clue {
    pub hash: u32,
    pub weight: f64,
    /// Whether the index stores it. Every clue is looked up.
    pub is_kept: bool,
}

impl Clue {
    fn new(of: impl Hash, weight: f64) -> Self {
        Self { hash: FxBuildHasher.hash_one(of) as u32, weight, is_kept: true }
    }

    /// Thins out a clue that starts `at` this place in a sequence of `length`.
    fn placed(self, at: usize, length: usize) -> Self {
        let is_near_an_end = at.min(length - at) < KEPT_AT_ENDS;
        Self { is_kept: is_near_an_end || self.hash.is_multiple_of(ONE_KEPT_IN), ..self }
    }
}

pub(super) fn clues(source: &Source, sides: u8) -> Vec<Clue> {
    let counts = source.dice.iter().map(|(die, tally)| Clue::new((die, &tally.faces), STRONG));
    let mut clues: Vec<_> = counts.collect();
    add_rounds(&mut clues, &source.rounds);
    add_throws(&mut clues, &source.log);
    add_faces(&mut clues, source, sides);
    clues
}

/// Adds the clues by which one sheet finds another.
fn add_rounds(clues: &mut Vec<Clue>, rounds: &[Round]) {
    for (at, round) in rounds.iter().enumerate() {
        let label = round.label.to_lowercase();
        let is_rare = round.board.is_some() || round.seats.len() > 2;
        clues.push(Clue::new(sheets::dice(round), if is_rare { STRONG } else { WEAK }));
        if round.board.is_some() {
            clues.push(Clue::new((&label, round.dealer, round.board), STRONG));
        }
        // The other copy of a round at either end may lack the board, or some seats.
        if round.board.is_none() || at == 0 || at + 1 == rounds.len() {
            let hands = round.seats.iter().map(sheets::hand);
            clues.extend(hands.map(|hand| Clue::new((&label, hand), WEAK)));
        }
    }
}

/// Adds the clues by which one log finds another.
fn add_throws(clues: &mut Vec<Clue>, log: &Log) {
    let read = log.messages.iter().filter(|message| message.throw != UNREAD);
    let (times, throws): (Vec<_>, Vec<_>) = read
        .map(|message| (message.time, FxBuildHasher.hash_one(log.throw(message.throw))))
        .unzip();
    let length = throws.len();
    for (run, weight) in RUNS {
        let runs = throws.windows(run).enumerate();
        clues.extend(runs.map(|(at, run)| Clue::new(run, weight).placed(at, length)));
    }
    if log.lacks_times {
        return;
    }
    for at in 0..length {
        // The time of day holds where the clocks agree, and the gaps between times where they differ.
        let is_at_cut = at.min(length - 1 - at) < THROWS_AT_CUT;
        let timed = (times[at].rem_euclid(DAY), throws[at]);
        clues.push(Clue::new(timed, WEAK).placed(at, length));
        clues.extend(is_at_cut.then(|| Clue::new((timed, "cut"), STRONG)));
        if let Some(&[first, second, third]) = times.get(at..at + 3) {
            let spaced = (&throws[at..at + 3], second - first, third - second);
            clues.push(Clue::new(spaced, WEAK).placed(at, length));
        }
    }
}

/// Adds the clues that a sheet and a log can share, which are runs of one player's faces.
fn add_faces(clues: &mut Vec<Clue>, source: &Source, sides: u8) {
    for (die, faces) in faces_by_die(source, sides) {
        for (at, run) in faces.windows(FACES_IN_RUN).enumerate() {
            // A sheet may give the two dice of a hand in either order.
            let hands: [_; FACES_IN_RUN / 2] = std::array::from_fn(|hand| {
                let (one, other) = (run[2 * hand], run[2 * hand + 1]);
                (one.min(other), one.max(other))
            });
            clues.push(Clue::new((die, hands), STRONG).placed(at, faces.len()));
        }
    }
}
