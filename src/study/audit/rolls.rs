//! The counts that the fairness tests need for one player's die, in memory that does not grow with
//! the number of rolls.

use std::collections::BTreeMap;

use crate::hand::MAX_SIDES;

/// The most distinct impossible faces that are listed. Any others are only counted.
const MAX_IMPOSSIBLE_FACES: usize = 20;

/// The most steps against its main direction that a list may have and still look sorted. A few
/// occur if it was sorted as text or in parts, or was added to afterwards.
const MAX_REVERSALS_IF_SORTED: u64 = 4;

/// The kind of entry that some faces come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Throw {
    /// The roller's own dice, rolled together.
    Own,
    /// The board, which everyone shares, and so favours nobody.
    Board,
    /// A number of rolls of one face, in no known order.
    Tally(u64),
}

impl Throw {
    pub(super) fn times(self) -> u64 {
        if let Self::Tally(times) = self { times } else { 1 }
    }
}

/// The counts of one player's rolls of one die. Vectors are indexed by the face minus 1.
#[derive(Debug, Clone, Default)]
pub(crate) struct RollTally {
    pub(super) faces: Vec<u64>,
    /// Like `faces`, but without the rolls for the board.
    pub(super) own: Vec<u64>,
    /// The player's own throws of exactly two dice, at index `high * sides + low`. Empty if there
    /// were none.
    pub(super) pairs: Vec<u64>,
    pub(super) steps: Steps,
    pub(super) impossible: u64,
    pub(super) impossible_faces: BTreeMap<i64, u64>,
}

/// The counts for the `streaks` test.
///
/// A step is how far a die lies above the highest die of the previous throw, wrapping around from
/// the top face to 1. Measuring from the highest die means that the order within a throw does not
/// matter.
#[derive(Debug, Clone, Default)]
pub(super) struct Steps {
    /// The number of steps of each size. Size 0 is a repeat.
    pub sizes: Vec<u64>,
    /// The number of steps that started from each face.
    pub from: Vec<u64>,
    /// The number of steps that ended on each face.
    pub to: Vec<u64>,
    /// Whether some file's rolls nearly always rise, or nearly always fall, as sorted ones do.
    pub look_sorted: bool,
    last: Option<usize>,
    rises: u64,
    falls: u64,
}

impl RollTally {
    pub(super) fn new(sides: u8) -> Self {
        let none = || vec![0; sides.into()];
        let steps = Steps { sizes: none(), from: none(), to: none(), ..Steps::default() };
        Self { faces: none(), own: none(), steps, ..Self::default() }
    }

    /// Counts one throw. `written` holds its faces as recorded, which start from 1 and may be
    /// impossible.
    pub(super) fn add(&mut self, written: &[i64], throw: Throw) {
        let (sides, times) = (self.faces.len(), throw.times());
        let on_die =
            |face: i64| usize::try_from(face).ok()?.checked_sub(1).filter(|&it| it < sides);
        for &face in written {
            let Some(face) = on_die(face) else {
                self.impossible += times;
                self.note_impossible(face, times);
                continue;
            };
            self.faces[face] += times;
            self.own[face] += if throw == Throw::Board { 0 } else { times };
        }
        if throw == Throw::Own
            && sides <= MAX_SIDES
            && let &[one, other] = written
            && let (Some(low), Some(high)) = (on_die(one.min(other)), on_die(one.max(other)))
        {
            self.pairs.resize(sides * sides, 0);
            self.pairs[high * sides + low] += 1;
        }
        if !matches!(throw, Throw::Tally(_)) {
            self.steps.add(written.iter().copied().filter_map(on_die));
        }
    }

    /// A copy with `more` extra rolls, chosen for each test to make the die look as fair as
    /// possible.
    pub(super) fn with_fairest_rolls(&self, more: u64, worst_face: usize) -> Self {
        let mut tally = self.clone();
        level(&mut tally.faces, more);
        level(&mut tally.steps.sizes, more);
        tally.own[worst_face] += more;
        tally
    }

    fn note_impossible(&mut self, face: i64, times: u64) {
        let known = &mut self.impossible_faces;
        if times > 0 && (known.len() < MAX_IMPOSSIBLE_FACES || known.contains_key(&face)) {
            *known.entry(face).or_default() += times;
        }
    }

    /// Adds the counts from another file. No step is counted from one file to the next.
    pub(super) fn merge(&mut self, other: &Self) {
        add_up(&mut self.faces, &other.faces);
        add_up(&mut self.own, &other.own);
        add_up(&mut self.pairs, &other.pairs);
        self.steps.merge(&other.steps);
        self.impossible += other.impossible;
        for (&face, &times) in &other.impossible_faces {
            self.note_impossible(face, times);
        }
    }
}

impl Steps {
    fn add(&mut self, faces: impl Iterator<Item = usize> + Clone) {
        let Some(highest) = faces.clone().max() else { return };
        let Some(last) = self.last.replace(highest) else { return };
        self.rises += u64::from(highest > last);
        self.falls += u64::from(highest < last);
        let sides = self.sizes.len();
        for face in faces {
            self.sizes[(face + sides - last) % sides] += 1;
            self.from[last] += 1;
            self.to[face] += 1;
        }
    }

    /// Adds the steps of one `file`, even if they look sorted: selecting steps by what they show
    /// would bias the rest.
    fn merge(&mut self, file: &Self) {
        add_up(&mut self.sizes, &file.sizes);
        add_up(&mut self.from, &file.from);
        add_up(&mut self.to, &file.to);
        let (onward, back) = (file.rises.max(file.falls), file.rises.min(file.falls));
        self.look_sorted |= back <= MAX_REVERSALS_IF_SORTED && onward > back + 1;
    }

    /// The probability of each size of step, if each roll were independent of the last and the
    /// faces had their observed frequencies.
    pub(super) fn chances_if_unrelated(&self) -> Vec<f64> {
        let (sides, all) = (self.sizes.len(), self.from.iter().sum::<u64>() as f64);
        let ways = |size: usize| -> f64 {
            (0..sides).map(|at| self.from[at] as f64 * self.to[(at + size) % sides] as f64).sum()
        };
        (0..sides).map(|size| ways(size) / (all * all)).collect()
    }
}

/// Shares out up to `more` among the lowest of `counts`, to make them as even as possible.
fn level(counts: &mut [u64], more: u64) {
    let mut sorted = counts.to_vec();
    sorted.sort_unstable();
    let if_shared = |lowest: usize| (sorted[..lowest].iter().sum::<u64>() + more) / lowest as u64;
    let height = (1..=sorted.len()).map(if_shared).min().unwrap_or(0);
    for count in counts.iter_mut() {
        *count = height.max(*count);
    }
}

fn add_up(counts: &mut Vec<u64>, more: &[u64]) {
    counts.resize(counts.len().max(more.len()), 0);
    for (count, more) in counts.iter_mut().zip(more) {
        *count += more;
    }
}
