//! How one seat's showdown can end, and counts of those endings by starting hand.

use super::Category;

/// The seat's hand against the dealer's. Where ties are not rolled off, the two ties mean the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    Behind,
    TiedAndOutrolled,
    TiedAndOutrolling,
    Ahead,
}

impl Comparison {
    pub(super) const ALL: [Self; 4] =
        [Self::Behind, Self::TiedAndOutrolled, Self::TiedAndOutrolling, Self::Ahead];

    pub(super) fn is_tie(self) -> bool {
        matches!(self, Self::TiedAndOutrolled | Self::TiedAndOutrolling)
    }
}

/// Everything about a showdown that its payout can depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Outcome {
    pub category: Category,
    pub dealer_qualified: bool,
    pub comparison: Comparison,
}

impl Outcome {
    pub(super) const PER_QUALIFICATION: u16 = Comparison::ALL.len() as u16;
    pub(super) const PER_CATEGORY: u16 = 2 * Self::PER_QUALIFICATION;
    pub(super) const COUNT: usize = Category::COUNT * Self::PER_CATEGORY as usize;

    /// Every outcome, in index order.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Category::all().flat_map(|category| {
            [false, true].into_iter().flat_map(move |dealer_qualified| {
                Comparison::ALL.map(|comparison| Self { category, dealer_qualified, comparison })
            })
        })
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        let qualification = u16::from(self.dealer_qualified) * Self::PER_QUALIFICATION;
        (self.category as u16 * Self::PER_CATEGORY + qualification + self.comparison as u16).into()
    }
}

/// A count for each outcome: of rounds in a simulation, of ways in an enumeration.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct OutcomeCounts(pub [u64; Outcome::COUNT]);

impl Default for OutcomeCounts {
    fn default() -> Self {
        Self([0; Outcome::COUNT])
    }
}

impl OutcomeCounts {
    #[inline]
    pub(super) fn add(&mut self, outcome: Outcome, count: u64) {
        self.0[outcome.index()] += count;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, count)| *sum += count);
    }

    pub(super) fn sum<'a>(counts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        counts.into_iter().for_each(|counts| sum.merge(counts));
        sum
    }

    pub(super) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(super) fn ahead(&self) -> u64 {
        self.compared(Comparison::Ahead)
    }

    pub(super) fn tied(&self) -> u64 {
        self.compared(Comparison::TiedAndOutrolled) + self.compared(Comparison::TiedAndOutrolling)
    }

    fn compared(&self, comparison: Comparison) -> u64 {
        let by_comparison = self.0.as_chunks::<{ Comparison::ALL.len() }>().0;
        by_comparison.iter().map(|counts| counts[comparison as usize]).sum()
    }

    pub(super) fn in_category(&self, category: Category) -> u64 {
        self.0.as_chunks::<{ Outcome::PER_CATEGORY as usize }>().0[category as usize].iter().sum()
    }
}
