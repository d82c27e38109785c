//! How often each position ends in each [`Outcome`]. The exact route counts ways to roll, and a
//! simulation counts rounds.

use std::sync::{Arc, Mutex, PoisonError};

use super::outcome::{Action, Chart, Outcome, OutcomeCounts};

/// The counts of every position. Few outcomes can follow from one position, so only those that can
/// are kept, one position after another (compressed sparse rows).
#[derive(Default)]
pub(super) struct Showdowns {
    positions: Vec<PositionTotals>,
    /// The [`Outcome::index`] that each of `counts` is for.
    outcomes: Vec<u8>,
    counts: Vec<u64>,
    /// The counts of all the positions together.
    pub sum: OutcomeCounts,
    latest_grouping: Mutex<Option<Arc<Grouping>>>,
}

/// The most groups that positions are put in: one for each pair of actions.
const GROUPS: usize = Action::COUNT * Action::COUNT;

struct Grouping {
    /// The group of each position.
    groups: Vec<u8>,
    sums: [OutcomeCounts; GROUPS],
}

/// The sums over one position's outcomes, which no payout changes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PositionTotals {
    /// Where the position's outcomes start and end in [`Showdowns::outcomes`].
    span: [u32; 2],
    pub all: u64,
    pub ahead: u64,
    pub tied: u64,
}

/// The counts of one position.
#[derive(Clone, Copy)]
pub(super) struct PositionCounts<'a> {
    pub totals: &'a PositionTotals,
    outcomes: &'a [u8],
    counts: &'a [u64],
}

impl PositionCounts<'_> {
    /// The index of each outcome that occurs, with its count.
    #[inline]
    pub(super) fn each(&self) -> impl Iterator<Item = (usize, u64)> {
        self.outcomes.iter().map(|&outcome| outcome.into()).zip(self.counts.iter().copied())
    }

    #[inline]
    pub(super) fn add_to(&self, sum: &mut OutcomeCounts) {
        self.each().for_each(|(outcome, count)| sum.0[outcome] += count);
    }
}

impl Showdowns {
    /// Starts the next position, which has no outcome yet.
    #[inline]
    pub(super) fn start_position(&mut self) {
        let span = [self.counts.len() as u32; 2];
        self.positions.push(PositionTotals { span, ..PositionTotals::default() });
    }

    /// Records `count` for `outcome` in the latest position. Outcomes must come in order.
    #[inline]
    pub(super) fn add(&mut self, outcome: Outcome, count: u64) {
        if count > 0 {
            let totals = self.positions.last_mut().expect("a position has been started");
            totals.span[1] += 1;
            totals.all += count;
            totals.ahead += if outcome.comparison.is_ahead() { count } else { 0 };
            totals.tied += if outcome.comparison.is_tie() { count } else { 0 };
            self.outcomes.push(outcome.index() as u8);
            self.counts.push(count);
            self.sum.add(outcome, count);
        }
    }

    #[inline]
    pub(super) fn of(&self, position: usize) -> PositionCounts<'_> {
        let totals = &self.positions[position];
        let span = totals.span[0] as usize..totals.span[1] as usize;
        PositionCounts {
            totals,
            outcomes: &self.outcomes[span.clone()],
            counts: &self.counts[span],
        }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = PositionCounts<'_>> {
        (0..self.positions.len()).map(|position| self.of(position))
    }

    /// The counts of the positions in each group, given the group of each position.
    ///
    /// Charts that are scored one after another are mostly alike. So this starts from the sums of
    /// the latest call, and moves only the positions whose group has changed.
    pub(super) fn by_group(&self, groups: Vec<u8>) -> [OutcomeCounts; GROUPS] {
        let latest = || self.latest_grouping.lock().unwrap_or_else(PoisonError::into_inner);
        let before = latest().clone();
        let mut sums = before.as_ref().map(|before| before.sums.clone()).unwrap_or_default();
        for (position, &group) in groups.iter().enumerate() {
            let old_group = before.as_ref().map(|before| before.groups[position]);
            if old_group != Some(group) {
                for (outcome, count) in self.of(position).each() {
                    sums[usize::from(group)].0[outcome] += count;
                    if let Some(old_group) = old_group {
                        sums[usize::from(old_group)].0[outcome] -= count;
                    }
                }
            }
        }
        *latest() = Some(Arc::new(Grouping { groups, sums: sums.clone() }));
        sums
    }

    /// The counts of the positions in which `chart` takes each action.
    pub(super) fn by_action(&self, chart: &Chart) -> [OutcomeCounts; Action::COUNT] {
        let [play, raise, fold, ..] =
            self.by_group(chart.actions().map(|action| action as u8).collect());
        [play, raise, fold]
    }

    /// The counts of each of the starting `hands`, whatever is shown.
    pub(super) fn by_hand(&self, hands: usize) -> Vec<OutcomeCounts> {
        let mut sums = vec![OutcomeCounts::default(); hands];
        for (counts, hand) in self.iter().zip((0..hands).cycle()) {
            counts.add_to(&mut sums[hand]);
        }
        sums
    }

    /// The number of counts that are kept.
    pub(super) fn slots(&self) -> usize {
        self.counts.len()
    }

    /// Returns a function from a position and an outcome's index to the *slot* where their count is
    /// kept, if they can occur together.
    pub(super) fn slot_finder(&self) -> impl Fn(usize, usize) -> Option<usize> {
        let as_bits = |counts: PositionCounts| -> (u128, usize) {
            (counts.each().map(|(outcome, _)| 1 << outcome).sum(), counts.totals.span[1] as usize)
        };
        let positions: Vec<_> = self.iter().map(as_bits).collect();
        move |position, outcome| {
            let (occurring, end) = positions[position];
            let from_here = occurring >> outcome;
            (from_here & 1 == 1).then(|| end - from_here.count_ones() as usize)
        }
    }

    /// The same positions and outcomes, with a new count for each slot.
    pub(super) fn recounted(&self, mut counts: impl Iterator<Item = u64>) -> Self {
        let (mut recounted, all) = (Self::default(), Vec::from_iter(Outcome::all()));
        for position in self.iter() {
            recounted.start_position();
            for ((outcome, _), count) in position.each().zip(&mut counts) {
                recounted.add(all[outcome], count);
            }
        }
        recounted
    }
}

impl<'a> FromIterator<&'a OutcomeCounts> for Showdowns {
    fn from_iter<I: IntoIterator<Item = &'a OutcomeCounts>>(positions: I) -> Self {
        let mut showdowns = Self::default();
        for counts in positions {
            showdowns.start_position();
            Outcome::all().zip(counts.0).for_each(|(outcome, count)| showdowns.add(outcome, count));
        }
        showdowns
    }
}
