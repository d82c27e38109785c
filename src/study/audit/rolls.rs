//! What one player's die has shown, in room that does not grow with the rolls.

use std::collections::BTreeMap;

use crate::hand::MAX_SIDES;

/// Further impossible faces are counted, but not told apart.
const MAX_IMPOSSIBLE_FACES: usize = 20;

/// A sorted list turns back a few times if it was sorted as text or in parts, or then added to.
const MAX_TURNS_IF_SORTED: u64 = 4;

/// What some dice that were rolled together are to their roller.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Throw {
    Own,
    /// Everyone's dice, which favour nobody.
    Board,
    /// So many rolls of one face, in no known order.
    Tally(u64),
}

impl Throw {
    pub(super) fn times(self) -> u64 {
        if let Self::Tally(times) = self { times } else { 1 }
    }
}

/// Faces are counted from 0 here.
#[derive(Debug, Clone)]
pub(crate) struct RollTally {
    pub(super) faces: Vec<u64>,
    /// Those of the faces that were the roller's own.
    pub(super) own: Vec<u64>,
    /// Those of the own faces that came two at a time, at `high * sides + low`. Empty if none did.
    pub(super) pairs: Vec<u64>,
    pub(super) steps: Steps,
    pub(super) impossible: u64,
    pub(super) impossible_faces: BTreeMap<i64, u64>,
}

/// How each die lies from the highest of the throw before, which needs no order within a throw.
#[derive(Debug, Clone)]
pub(super) struct Steps {
    /// By how far it is counting upward, and round again from the top face: 0 is a repeat.
    pub sizes: Vec<u64>,
    /// By the faces that they left and reached.
    pub from: Vec<u64>,
    pub to: Vec<u64>,
    /// Whether some file's rolls nearly all go one way, as sorted ones do.
    pub look_sorted: bool,
    last: Option<usize>,
    rises: u64,
    falls: u64,
}

impl RollTally {
    pub(super) fn new(sides: u8) -> Self {
        let none = || vec![0; sides.into()];
        let steps = Steps {
            sizes: none(),
            from: none(),
            to: none(),
            look_sorted: false,
            last: None,
            rises: 0,
            falls: 0,
        };
        Self {
            faces: none(),
            own: none(),
            pairs: Vec::new(),
            steps,
            impossible: 0,
            impossible_faces: BTreeMap::new(),
        }
    }

    /// Takes the faces as they were written.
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
        if let (Throw::Own, &[one, other], ..=MAX_SIDES) = (throw, written, sides)
            && let (Some(low), Some(high)) = (on_die(one.min(other)), on_die(one.max(other)))
        {
            self.pairs.resize(sides * sides, 0);
            self.pairs[high * sides + low] += 1;
        }
        if !matches!(throw, Throw::Tally(_)) {
            self.steps.add(written.iter().copied().filter_map(on_die));
        }
    }

    /// The same with `more` rolls that are, for each test, those that make the die look fairest.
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

    /// Takes in another file's rolls, which neither follow these nor lead to them.
    pub(super) fn merge(&mut self, other: &Self) {
        add_up(&mut self.faces, &other.faces);
        add_up(&mut self.own, &other.own);
        add_up(&mut self.pairs, &other.pairs);
        self.steps.merge(&other.steps);
        self.impossible += other.impossible;
        other.impossible_faces.iter().for_each(|(&face, &times)| self.note_impossible(face, times));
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

    /// Sorted steps are kept too: to choose steps by what they show would bias the rest.
    fn merge(&mut self, file: &Self) {
        add_up(&mut self.sizes, &file.sizes);
        add_up(&mut self.from, &file.from);
        add_up(&mut self.to, &file.to);
        let (onward, back) = (file.rises.max(file.falls), file.rises.min(file.falls));
        self.look_sorted |= back <= MAX_TURNS_IF_SORTED && onward > back + 1;
    }

    /// The chance of each size, were the faces that came up unrelated to those before them.
    pub(super) fn chances_if_unrelated(&self) -> Vec<f64> {
        let (sides, all) = (self.sizes.len(), self.from.iter().sum::<u64>() as f64);
        let ways = |size: usize| -> f64 {
            (0..sides).map(|at| self.from[at] as f64 * self.to[(at + size) % sides] as f64).sum()
        };
        (0..sides).map(|size| ways(size) / (all * all)).collect()
    }
}

/// Shares out up to `more` among the lowest of the `counts`, to make them as even as can be.
fn level(counts: &mut [u64], more: u64) {
    let mut sorted = counts.to_vec();
    sorted.sort_unstable();
    let if_shared = |lowest: usize| (sorted[..lowest].iter().sum::<u64>() + more) / lowest as u64;
    let height = (1..=sorted.len()).map(if_shared).min().unwrap_or(0);
    counts.iter_mut().for_each(|count| *count = height.max(*count));
}

fn add_up(counts: &mut Vec<u64>, more: &[u64]) {
    counts.resize(counts.len().max(more.len()), 0);
    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
}
