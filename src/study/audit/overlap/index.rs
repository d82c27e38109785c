//! An inverted index from clues to the files that have them. It says which earlier files are worth
//! comparing with a new one, so that the work grows with the number of files and not its square.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::clues::clues;
use crate::study::audit::records::Source;

/// The search for a new file's overlaps ends once this many earlier files have turned out to share
/// nothing with it.
pub(super) const MAX_MISSES: usize = 4;

/// How many files are remembered for each clue. A clue that more files have tells little.
const FILES_PER_CLUE: usize = 3;

#[derive(Debug, Clone, Default)]
pub(in crate::study::audit) struct OverlapIndex {
    holders: FxHashMap<u32, Holders>,
    /// How many sources have been indexed, from the first on.
    indexed: usize,
}

/// The files that have one clue.
#[derive(Debug, Clone, Copy, Default)]
struct Holders {
    count: u32,
    /// The last of them, latest first.
    latest: [u32; FILES_PER_CLUE],
}

impl OverlapIndex {
    /// The indices of the `earlier` sources that may overlap `new`, likeliest first. That is the
    /// file just before it, then those that share the most clues, and then other recent ones.
    pub(super) fn candidates(&mut self, earlier: &[Source], new: &Source, sides: u8) -> Vec<usize> {
        if earlier.len() <= MAX_MISSES {
            return (0..earlier.len()).collect();
        }
        for (at, source) in earlier.iter().enumerate().skip(self.indexed) {
            self.add(at as u32, source, sides);
        }
        self.indexed = earlier.len();

        let mut votes = self.votes(new, sides);
        for at in earlier.len() - MAX_MISSES..earlier.len() {
            votes.entry(at).or_default();
        }
        votes.insert(earlier.len() - 1, f64::INFINITY);
        let mut ranked: Vec<_> = votes.into_iter().collect();
        ranked.sort_by_key(|&(at, _)| Reverse(at));
        ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        // A log that was merged into a later one has no dice left.
        ranked.into_iter().map(|(at, _)| at).filter(|&at| !earlier[at].dice.is_empty()).collect()
    }

    fn add(&mut self, at: u32, source: &Source, sides: u8) {
        for clue in clues(source, sides).iter().filter(|clue| clue.is_kept) {
            let holders = self.holders.entry(clue.hash).or_default();
            if holders.count == 0 || holders.latest[0] != at {
                holders.count += 1;
                holders.latest.rotate_right(1);
                holders.latest[0] = at;
            }
        }
    }

    /// Shares the weight of each clue of `new` among the files that have it.
    fn votes(&self, new: &Source, sides: u8) -> FxHashMap<usize, f64> {
        let mut votes = FxHashMap::default();
        for clue in clues(new, sides) {
            let Some(holders) = self.holders.get(&clue.hash) else { continue };
            for &at in holders.latest.iter().take(holders.count as usize) {
                *votes.entry(at as usize).or_default() += clue.weight / f64::from(holders.count);
            }
        }
        votes
    }
}
