//! Finds a stretch that two sequences of rolls have in common, though each may lack some of it.
//!
//! This is Smith-Waterman local alignment. A stretch's score is the logarithm of how much likelier
//! it is if the two are copies, in which half the steps match and a quarter skip a roll on either
//! side, than if they were rolled apart.

use rustc_hash::FxHashMap;

/// Files that overlap have the start or the end of one inside the other. So only so many rolls at
/// each end are looked for, and the work grows with the lengths, not with their product.
pub(super) const END_LENGTH: usize = 128;

/// Rolls that were made apart are found to be the same less often than this.
const FALSE_MATCHES: f64 = 1e-6;

/// Scores are counted in sixteenths of a natural logarithm.
const SCALE: f64 = 16.0;

/// What it costs to skip a roll: the logarithm of 4.
const SKIP: i16 = 22;

/// A place in `one` and a place in `other` that are the same roll, if the two share a stretch.
///
/// `die` gives the die of a roll and its sides. A loaded die repeats itself by chance more often
/// than a fair one, so a match counts for less the more common that roll is on its die.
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

/// How likely each of the `rolls` is to come up on its `die` by chance: no less than on a fair die,
/// and more if it is commoner here.
pub(super) fn chances(rolls: &[u32], die: impl Fn(u32) -> (usize, u8)) -> FxHashMap<u32, f64> {
    let (mut of_roll, mut of_die) = (FxHashMap::default(), FxHashMap::default());
    rolls.iter().for_each(|&roll| *of_roll.entry(roll).or_insert(0.0) += 1.0);
    of_roll.iter().for_each(|(&roll, times)| *of_die.entry(die(roll)).or_insert(0.0) += times);
    let chance = |(roll, times): (u32, f64)| {
        let die @ (_, sides) = die(roll);
        // As if each face had been seen three times before, so that a few rolls do not seem loaded.
        let share = (times + 3.0) / (of_die[&die] + 3.0 * f64::from(sides));
        (roll, share.max(1.0 / f64::from(sides)))
    };
    of_roll.into_iter().map(chance).collect()
}

fn align(end: &[u32], whole: &[u32], score: &FxHashMap<u32, i16>) -> Option<(usize, usize)> {
    /// A match may follow so many places after the last one in `end`.
    const REACH: usize = 3;
    let enough = (SCALE * libm::log((end.len() * whole.len()) as f64 / FALSE_MATCHES)) as i16;
    // The best score of a stretch that ends at each place in `end`, behind `REACH` zeros.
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
        // A stretch may end in a match that is only chance. Two running are far likelier to be true.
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
