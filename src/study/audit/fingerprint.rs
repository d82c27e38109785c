//! Tells whether two files hold some of the same throws, in room that does not grow with them.

use std::collections::{BTreeSet, VecDeque};
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// So many throws running are never the same by chance.
const RUN: usize = 32;

/// Nor, nearly enough, are all of a short file's, if it has this many.
const FEWEST_THROWS: usize = 6;

/// Of all a file's runs, those with the lowest hashes are kept. Another file that has one of those
/// runs keeps it too, unless it is far longer.
const RUNS_KEPT: usize = 512;

#[derive(Debug, Clone, Default)]
pub(super) struct Fingerprint {
    opening: Vec<u64>,
    latest: VecDeque<u64>,
    /// Of the latest throws, each turned two bits further than the next.
    run: u64,
    runs: BTreeSet<u64>,
}

impl Fingerprint {
    pub(super) fn add(&mut self, throw: impl Hash) {
        let throw = FxBuildHasher.hash_one(throw);
        self.latest.push_back(throw);
        self.run = self.run.rotate_left(2) ^ throw;
        if self.opening.len() < RUN {
            return self.opening.push(throw);
        }
        // The throw that leaves has been turned all the way round.
        self.run ^= self.latest.pop_front().unwrap_or_default();
        if self.runs.len() < RUNS_KEPT || Some(&self.run) < self.runs.last() {
            self.runs.insert(self.run);
        }
        if self.runs.len() > RUNS_KEPT {
            self.runs.pop_last();
        }
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let shared = self.opening.len().min(other.opening.len());
        let opens_alike =
            shared >= FEWEST_THROWS && self.opening[..shared] == other.opening[..shared];
        opens_alike || !self.runs.is_disjoint(&other.runs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_told_by_each_of_its_throws_and_by_none_before_it() {
        let run_without = |changed: usize| {
            let mut print = Fingerprint::default();
            (0..2 * RUN).for_each(|at| print.add(if at == changed { usize::MAX } else { at }));
            print.run
        };
        let unchanged = run_without(usize::MAX);
        assert!((0..2 * RUN).all(|at| (run_without(at) == unchanged) == (at < RUN)));
    }
}
