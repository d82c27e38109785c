//! A rate among things that come in groups, such as the guests of one night.

use super::interval::wilson_of;
use super::{Estimate, Figure, Hits, Z_95};

/// The tally of a rate whose samples come in clusters, such as the guests of one night. The members
/// of a cluster are not independent, so the standard error is computed from whole clusters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ClusteredHits {
    pub hits: u128,
    pub of: u128,
    hits_squared: u128,
    products: u128,
    of_squared: u128,
}

impl ClusteredHits {
    /// Adds one cluster.
    #[inline]
    pub(crate) fn add(&mut self, Hits { hits, of }: Hits) {
        let (hits, of) = (u128::from(hits), u128::from(of));
        self.merge(&Self {
            hits,
            of,
            hits_squared: hits * hits,
            products: hits * of,
            of_squared: of * of,
        });
    }

    #[inline]
    pub(crate) fn merge(&mut self, other: &Self) {
        self.hits += other.hits;
        self.of += other.of;
        self.hits_squared += other.hits_squared;
        self.products += other.products;
        self.of_squared += other.of_squared;
    }

    /// The ratio estimate, if there are any samples. Its interval is Wilson's for the effective
    /// sample size: the number of independent samples that would give the same standard error.
    pub(crate) fn figure(&self) -> Figure {
        let estimate = (self.of > 0).then(|| {
            let (value, of) = (self.hits as f64 / self.of as f64, self.of as f64);
            let residuals = self.hits_squared as f64 - 2.0 * value * self.products as f64
                + value * value * self.of_squared as f64;
            // If every cluster has the same rate, there is no spread to measure. The members of
            // each cluster are then taken to be perfectly correlated.
            let has_spread = residuals > 1e-9 * self.hits_squared as f64;
            let worth = match has_spread {
                true => value * (1.0 - value) * of * of / residuals,
                false => of * of / self.of_squared as f64,
            };
            let (low, high) = wilson_of(value * worth, worth);
            let error =
                if has_spread { residuals.sqrt() / of } else { (high - low) / (2.0 * Z_95) };
            Estimate { value, std_error: Some(error), interval: Some((low, high)), z: None }
        });
        Figure { estimate, ..Figure::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(groups: &[(u64, u64)], times: usize) -> Option<Estimate> {
        let mut tally = ClusteredHits::default();
        groups.repeat(times).into_iter().for_each(|(hits, of)| tally.add(Hits { hits, of }));
        tally.figure().estimate
    }

    #[test]
    fn groups_that_stand_or_fall_together_count_once() {
        let alone = Figure::rate(None, Some(Hits { hits: 25, of: 100 })).estimate.unwrap();
        for size in [1, 7] {
            let grouped = estimate(&[(size, size), (0, size), (0, size), (0, size)], 25).unwrap();
            assert!((grouped.std_error.unwrap() - alone.std_error.unwrap()).abs() < 1e-12);
            assert!((grouped.interval.unwrap().1 - alone.interval.unwrap().1).abs() < 1e-12);
        }
    }

    #[test]
    fn what_never_happened_is_still_uncertain_and_nobody_gives_no_rate() {
        let never = Figure::rate(None, Some(Hits { hits: 0, of: 20 })).estimate;
        assert_eq!(estimate(&[(0, 5)], 20), never);
        assert_eq!(estimate(&[(0, 0)], 20), None);
    }

    #[test]
    fn groups_with_one_rate_count_once_whatever_the_rounding() {
        let always = Figure::rate(None, Some(Hits { hits: 20, of: 20 })).estimate;
        assert_eq!(estimate(&[(5, 5)], 20), always);
        for of in 3..20 {
            let error = |size| estimate(&[(size, of * size)], 20).unwrap().std_error.unwrap();
            assert!(error(1) > 0.01 && (error(1001) - error(1)).abs() < 1e-12, "{of}");
        }
    }
}
