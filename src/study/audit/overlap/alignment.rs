//! Finds a stretch that two sequences of rolls have in common, though each may lack some of it.
//!
//! This is Smith-Waterman local alignment. A stretch's score is a log-likelihood ratio: that the
//! two sequences are copies, against that they were rolled independently. In the model of copies,
//! half of the steps are matches, a quarter skip a roll in one sequence, and a quarter skip a roll
//! in the other.

use rustc_hash::FxHashMap;

/// When files overlap, the start or the end of one lies inside the other. So only this many rolls
/// at each end are searched for, and the work grows with the sum of the lengths instead of their
/// product.
pub(super) const END_LENGTH: usize = 128;

/// An upper bound on the probability that independent sequences are found to match.
const FALSE_MATCHES: f64 = 1e-6;

/// Scores are natural logarithms multiplied by this, and stored as integers.
const SCALE: f64 = 16.0;

/// The penalty for skipping a roll: `SCALE` times the logarithm of 4.
const SKIP: i16 = 22;

/// If `one` and `other` share a stretch, the index in each of one roll that they have in common.
///
/// `die` maps a roll to its roller and number of sides. A loaded die repeats itself by chance more
/// often than a fair one, so the more common a roll is on its die, the less a match scores.
pub(super) fn common_roll(
    one: &[u32],
    other: &[u32],
    die: impl Fn(u32) -> (usize, u8),
) -> Option<(usize, usize)> {
    let search = |ends: &[u32], whole: &[u32]| {
        let score = |(roll, chance): (u32, f64)| (roll, (SCALE * libm::log(0.5 / chance)) as i16);
        let score = chances(whole, &die).into_iter().map(score).collect();
        let mut starts = vec![0, ends.len().saturating_sub(END_LENGTH)];
        starts.dedup();
        starts.into_iter().find_map(|start| {
            let end = &ends[start..ends.len().min(start + END_LENGTH)];
            align(end, whole, &score).map(|(at, in_whole)| (start + at, in_whole))
        })
    };
    search(one, other).or_else(|| search(other, one).map(|(in_other, in_one)| (in_one, in_other)))
}

/// The probability of each of `rolls` on its `die`: its observed frequency, but never less than on
/// a fair die.
pub(super) fn chances(rolls: &[u32], die: impl Fn(u32) -> (usize, u8)) -> FxHashMap<u32, f64> {
    let (mut of_roll, mut of_die) = (FxHashMap::default(), FxHashMap::default());
    for &roll in rolls {
        *of_roll.entry(roll).or_insert(0.0) += 1.0;
    }
    for (&roll, times) in &of_roll {
        *of_die.entry(die(roll)).or_insert(0.0) += times;
    }
    let chance = |(roll, times): (u32, f64)| {
        let die @ (_, sides) = die(roll);
        // Three pseudo-counts for each face keep a few rolls from looking loaded.
        let share = (times + 3.0) / (of_die[&die] + 3.0 * f64::from(sides));
        (roll, share.max(1.0 / f64::from(sides)))
    };
    of_roll.into_iter().map(chance).collect()
}

/// Aligns `end` against `whole`, where `score` gives the gain for matching each roll. Returns the
/// index in each at which a stretch first scores enough.
fn align(end: &[u32], whole: &[u32], score: &FxHashMap<u32, i16>) -> Option<(usize, usize)> {
    /// The most positions in `end` by which one match may follow the last.
    const REACH: usize = 3;
    let enough = (SCALE * libm::log((end.len() * whole.len()) as f64 / FALSE_MATCHES)) as i16;
    // The best score of a stretch that ends at each position in `end`, after `REACH` zeros of
    // padding.
    let (mut best, mut next) = (vec![0i16; REACH + end.len()], vec![0i16; REACH + end.len()]);
    for (at, roll) in whole.iter().enumerate() {
        let (gain, length) = (score[roll], end.len());
        let [far, nearer, nearest, here] = [0, 1, 2, REACH].map(|from| &best[from..][..length]);
        let (scores, mut most) = (&mut next[REACH..][..length], 0);
        for place in 0..length {
            // The scores stay small, and wrapping sums let the compiler use vector instructions.
            let before = nearest[place]
                .max(nearer[place].wrapping_sub(SKIP))
                .max(far[place].wrapping_sub(2 * SKIP));
            let matched = if end[place] == *roll { before.wrapping_add(gain) } else { 0 };
            scores[place] = matched.max(here[place].wrapping_sub(SKIP)).max(0);
            most = most.max(scores[place]);
        }
        // The last match of a stretch may be a coincidence. Two matches in a row are far more
        // likely to be real.
        let is_sure = |&place: &usize| {
            scores[place] >= enough && end[..=place].ends_with(&whole[at - 1..=at])
        };
        if most >= enough
            && let Some(place) = (0..length).find(is_sure)
        {
            return Some((place, at));
        }
        std::mem::swap(&mut best, &mut next);
    }
    None
}
