//! Finds the test that gains most, given what each class of positions gains by passing.
//!
//! A test looks at two measures at most. So its gain follows from running sums over the joint
//! histogram of those two, and no test need be tried on the classes themselves.
//!
//! There are over a hundred pairs of measures, which is too many histograms to add each class to.
//! But the measures fall into four families, and within a family they vary together. So the classes
//! are first added up for each pair of families, and only those few sums go into the histograms.

use std::collections::VecDeque;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::hand::{MAX_SIDES, Shown, Variable};
use crate::study::tune::classes::{Classes, Levels};
use crate::study::tune::condition::{Condition, Measure, Relation, Test};

/// The most levels that a measure has, which is for the sum of the largest dice.
const MAX_LEVELS: usize = 2 * MAX_SIDES + 1;

/// The dice that a measure looks at.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Own,
    Dealer,
    Board,
    OwnAndShown,
}

impl Family {
    fn of(measure: Measure) -> Self {
        match measure {
            Measure::Versus(..) | Measure::Value(Variable::Matches) => Self::OwnAndShown,
            Measure::Value(variable) => match variable.needs() {
                Shown { dealer: 0, board: 0 } => Self::Own,
                Shown { board: 0, .. } => Self::Dealer,
                _ => Self::Board,
            },
        }
    }
}

/// The joint histograms of every pair of measures, end to end.
#[derive(Clone)]
pub(super) struct Histograms(Vec<i64>);

/// What each class gains by a switch from one action to another.
///
/// A search asks about many sets of classes that hardly differ. So the histograms of the latest
/// sets are kept, and those of the next are made by mending the ones that come nearest.
pub(super) struct Switch {
    gains: Vec<i64>,
    latest: VecDeque<(FixedBitSet, Histograms)>,
}

impl Switch {
    const SETS_KEPT: usize = 64;
    /// So few classes are added up sooner than any histograms are copied.
    const FEW_CLASSES: usize = 256;

    pub(super) fn new(gains: Vec<i64>) -> Self {
        Self { gains, latest: VecDeque::new() }
    }

    /// Adds what the classes in `set` gain to `sum`.
    pub(super) fn add(&mut self, layout: &Layout, set: &FixedBitSet, sum: &mut Histograms) {
        if set.count_ones(..) <= Self::FEW_CLASSES {
            let gains: Vec<_> = set.ones().map(|class| (class, self.gains[class])).collect();
            return layout.add(sum, &gains);
        }
        let none = layout.classes.no_class();
        let distances = self.latest.iter().map(|(other, _)| distance(set, other));
        let (old, mut histograms) = match distances.zip(0..).min() {
            Some((0, at)) if self.latest[at].0 == *set => {
                self.latest.remove(at).expect("it is there")
            }
            Some((least, at)) if least < distance(set, &none) => self.latest[at].clone(),
            _ => (none, layout.empty()),
        };
        let change =
            |class| (class, if set[class] { self.gains[class] } else { -self.gains[class] });
        let changes: Vec<_> = (set ^ &old).ones().map(change).collect();
        layout.add(&mut histograms, &changes);
        for (sum, gain) in sum.0.iter_mut().zip(&histograms.0) {
            *sum += gain;
        }
        self.latest.truncate(Self::SETS_KEPT - 1);
        self.latest.push_front((set.clone(), histograms));
    }
}

/// How much two sets differ, judged by at most 64 of their words.
fn distance(one: &FixedBitSet, other: &FixedBitSet) -> u32 {
    let (one, other) = (one.as_slice(), other.as_slice());
    let sample = (0..one.len()).step_by(one.len().div_ceil(64));
    sample.map(|at| (one[at] ^ other[at]).count_ones()).sum()
}

/// Where the histogram of two measures is kept. It has a row for each level of the first.
struct Block {
    measures: [usize; 2],
    bins: Range<usize>,
    width: usize,
}

/// The classes, grouped into cells by the levels of two families' measures.
struct Margin {
    cell_of_class: Vec<u32>,
    /// For each cell in turn, the bin that it falls into in each of `blocks` histograms.
    bins: Vec<u32>,
    blocks: usize,
}

impl Margin {
    fn new(classes: &Classes, blocks: &[Block]) -> Self {
        let mut mask = Levels::default();
        for measure in blocks.iter().flat_map(|block| block.measures) {
            mask[measure] = u8::MAX;
        }
        let (mut cells, mut bins) = (FxHashMap::default(), Vec::new());
        let mut cell_of_class = Vec::with_capacity(classes.all.len());
        for class in &classes.all {
            let key = u128::from_ne_bytes(class.levels) & u128::from_ne_bytes(mask);
            let next = cells.len() as u32;
            cell_of_class.push(*cells.entry(key).or_insert_with(|| {
                for block in blocks {
                    let [row, column] = block.measures.map(|it| usize::from(class.levels[it]));
                    bins.push((block.bins.start + row * block.width + column) as u32);
                }
                next
            }));
        }
        Self { cell_of_class, bins, blocks: blocks.len() }
    }
}

/// How the histograms of some classes are laid out.
pub(super) struct Layout<'a> {
    pub classes: &'a Classes,
    blocks: Vec<Block>,
    margins: Vec<Margin>,
    /// For each measure, its conditions, each with its [`span`].
    spans: Vec<Vec<(Condition, [usize; 3])>>,
    bins: usize,
}

impl<'a> Layout<'a> {
    pub(super) fn new(classes: &'a Classes) -> Self {
        use Family::{Board, Dealer, Own, OwnAndShown};
        let measures = 0..classes.measures.len();
        let widths: Vec<usize> = measures.clone().map(|it| classes.levels(it).end.into()).collect();
        let mut pairs: Vec<_> =
            measures.flat_map(|second| (0..=second).map(move |first| [first, second])).collect();
        let spans = (classes.conditions.iter().zip(&widths))
            .map(|(conditions, &width)| {
                conditions.iter().map(|&it| (it, span(it, width))).collect()
            })
            .collect();
        let mut layout = Self { classes, blocks: Vec::new(), margins: Vec::new(), spans, bins: 0 };
        for families in [
            [Own, Board],
            [Dealer, Board],
            [Board, OwnAndShown],
            [Own, OwnAndShown],
            [Dealer, OwnAndShown],
            [Own, Dealer],
        ] {
            let is_within = |it: &usize| families.contains(&Family::of(classes.measures[*it]));
            let first_block = layout.blocks.len();
            for measures in pairs.extract_if(.., |pair| pair.iter().all(is_within)) {
                let ([height, width], start) = (measures.map(|it| widths[it]), layout.bins);
                layout.bins += height * width;
                layout.blocks.push(Block { measures, bins: start..layout.bins, width });
            }
            if layout.blocks.len() > first_block {
                layout.margins.push(Margin::new(classes, &layout.blocks[first_block..]));
            }
        }
        layout
    }

    pub(super) fn empty(&self) -> Histograms {
        Histograms(vec![0; self.bins])
    }

    /// Adds `gains`, each of which is the number of a class and what that class gains.
    fn add(&self, histograms: &mut Histograms, gains: &[(usize, i64)]) {
        if gains.is_empty() {
            return;
        }
        for margin in &self.margins {
            let mut sums = vec![0; margin.bins.len() / margin.blocks];
            for &(class, gain) in gains {
                sums[margin.cell_of_class[class] as usize] += gain;
            }
            for (sum, bins) in sums.into_iter().zip(margin.bins.chunks_exact(margin.blocks)) {
                if sum != 0 {
                    for &bin in bins {
                        histograms.0[bin as usize] += sum;
                    }
                }
            }
        }
    }

    /// The test that gains most, if that is `least` or more, after its gain. Among equals, it is the
    /// plainest.
    pub(super) fn best_test(&self, histograms: &Histograms, mut least: i64) -> Option<(i64, Test)> {
        let mut best: Option<Test> = None;
        let (mut below, mut row) = (Vec::new(), Vec::new());
        for Block { measures, bins, width } in &self.blocks {
            let (bins, width) = (&histograms.0[bins.clone()], *width);
            let height = bins.len() / width;
            // No test gains more than its bins that gain, which rules out most at a glance.
            let mut ceilings = [0; MAX_LEVELS + 1];
            for (level, gains) in bins.chunks_exact(width).enumerate() {
                ceilings[level + 1] =
                    ceilings[level] + gains.iter().map(|&it| it.max(0)).sum::<i64>();
            }
            if ceilings[height] < least {
                continue;
            }
            // Row `n` of `below` is the sum of the histogram's first `n` rows.
            below.clear();
            below.resize(width + bins.len(), 0);
            for (at, gain) in bins.iter().enumerate() {
                below[at + width] = below[at] + gain;
            }
            let below = |level: usize| &below[level * width..][..width];
            for &(first, [to, from, end]) in &self.spans[measures[0]] {
                if ceilings[to] - ceilings[from] + ceilings[end] < least
                    || is_needless(first, |level| &bins[usize::from(level) * width..][..width])
                {
                    continue;
                }
                // Entry `n` of `row` is what `first` gains below level `n` of the second measure.
                row.clear();
                row.resize(width + 1, 0);
                let (mut sum, mut ceiling) = (0, 0);
                let sums = below(to).iter().zip(below(from)).zip(below(end));
                for (entry, ((to, from), end)) in row[1..].iter_mut().zip(sums) {
                    sum += to - from + end;
                    ceiling += (to - from + end).max(0);
                    *entry = sum;
                }
                if ceiling < least {
                    continue;
                }
                for &(second, [to, from, end]) in &self.spans[measures[1]] {
                    let gain = row[to] - row[from] + row[end];
                    if gain < least {
                        continue;
                    }
                    let test = Test::new(first, second);
                    if gain > least || best.is_none_or(|it| test.complexity() < it.complexity()) {
                        (least, best) = (gain, Some(test));
                    }
                }
            }
        }
        best.map(|test| (least, test))
    }
}

/// Whether another condition, or none, always does as well as this one and is as plain. That is so
/// if it takes in a `row` of the histogram that never gains, or leaves out one that never loses.
#[inline]
fn is_needless<'a>(condition: Condition, row: impl Fn(u8) -> &'a [i64]) -> bool {
    match condition.relation {
        Relation::Below => row(condition.level - 1).iter().all(|&gain| gain <= 0),
        Relation::AtLeast | Relation::Exactly => row(condition.level).iter().all(|&gain| gain <= 0),
        Relation::OtherThan => row(condition.level).iter().all(|&gain| gain >= 0),
    }
}

/// Three levels `[a, b, c]`, such that what `condition` gains is what is gained below `a`, less
/// what is gained below `b`, plus what is gained below `c`. Its measure has this many `levels`.
#[inline]
fn span(condition: Condition, levels: usize) -> [usize; 3] {
    let level = usize::from(condition.level);
    match condition.relation {
        Relation::Below => [level, 0, 0],
        Relation::AtLeast => [levels, level, 0],
        Relation::Exactly => [level + 1, level, 0],
        Relation::OtherThan => [levels, level + 1, level],
    }
}
