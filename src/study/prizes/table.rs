//! The results of a prize search, and their `prizes` table.

use crate::error::Error;
use crate::game::number::hundredths;
use crate::hand::{PrizeKind, Prizes};
use crate::scenario::Rules;

/// One prize table. Its figures are exact, to the nearest `f64`.
#[derive(Debug, Clone, PartialEq)]
pub struct PrizeTable {
    pub(super) kind: PrizeKind,
    pub(crate) prizes: Prizes,
    pub(super) edge: f64,
    pub(super) std_dev: f64,
    pub(super) hit_rate: f64,
}

impl PrizeTable {
    /// The key of each category that has a prize, from the top, with its value.
    pub fn prizes(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.paid().map(|(key, prize)| (key, f64::from(prize) / 100.0))
    }

    /// The side bet's edge per coin put on it; for other prizes, the house edge per ante.
    pub fn edge(&self) -> f64 {
        self.edge
    }

    /// The standard deviation of the result of a one-coin side bet. For other prizes, that of a
    /// seat's result in a round.
    pub fn std_dev(&self) -> f64 {
        self.std_dev
    }

    /// The chance of ending with a category that has a prize.
    pub fn hit_rate(&self) -> f64 {
        self.hit_rate
    }

    /// Returns `rules` with this table in place of all their prizes of its kind.
    ///
    /// # Errors
    ///
    /// If `rules` are not those of Common Man's Hand.
    pub fn applied_to(&self, rules: Rules) -> Result<Rules, Error> {
        let mut keys = self.kind.keys().into_iter().zip(self.prizes);
        keys.try_fold(rules, |rules, (key, prize)| rules.with(key, &hundredths(prize)))
    }

    /// The same as [`Self::prizes`], in hundredths.
    pub(crate) fn paid(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let keys = self.kind.keys().into_iter().zip(self.prizes).rev();
        keys.filter(|&(_, prize)| prize != self.kind.published())
    }
}

/// What a [`PrizeSearch`](super::PrizeSearch) found.
#[derive(Debug, Clone, PartialEq)]
pub struct PrizeTables {
    pub(super) kind: PrizeKind,
    pub(super) found: Vec<PrizeTable>,
    pub(super) nearest: Vec<PrizeTable>,
    pub(super) tried: usize,
}

impl PrizeTables {
    /// The tables that meet the goals. Those that pay more categories come first, then those with
    /// larger prizes from the top hand down.
    pub fn found(&self) -> &[PrizeTable] {
        &self.found
    }

    /// The nearest misses, if no table was found. There are up to three: the nearest table with too
    /// low an edge, the table with the right edge and the lowest standard deviation, and the
    /// nearest with too high an edge. On each side, a table within the limit on standard deviation
    /// is preferred to any that is not.
    pub fn nearest(&self) -> &[PrizeTable] {
        &self.nearest
    }

    /// How many tables were tried.
    pub fn tried(&self) -> usize {
        self.tried
    }
}
