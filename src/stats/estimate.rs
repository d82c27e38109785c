//! What a sample says of a figure, and how surely.
//!
//! A sample that missed a rare result understates its own spread. So where the true variance is
//! known, no error or interval is smaller than that implies.

use super::interval::{Z_95, normal, wilson};

/// How often something happened in a sample.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Hits {
    pub hits: u64,
    pub of: u64,
}

/// A figure as a simulation measured it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The measured value, in the metric's own unit.
    pub value: f64,
    /// Its standard error, from whole rounds or nights. Variances have none.
    pub std_error: Option<f64>,
    /// The low and high ends of its 95% interval. Variances have none.
    pub interval: Option<(f64, f64)>,
    /// How many true standard errors it lies above the exact value, if the figure can vary.
    pub z: Option<f64>,
}

impl Estimate {
    /// A mean of `samples` values, given their sample variance and their true mean and variance.
    pub(crate) fn of_mean(
        value: f64,
        samples: u64,
        sample_variance: Option<f64>,
        truth: Option<(f64, f64)>,
    ) -> Self {
        let error = |variance: f64| (variance / samples as f64).sqrt();
        let variances = sample_variance.into_iter().chain(truth.map(|(_, variance)| variance));
        let variance = variances.reduce(f64::max);
        let std_error = variance.map(error);
        Self {
            value,
            std_error,
            interval: std_error.map(|std_error| normal(value, std_error)),
            z: (truth.filter(|&(_, variance)| variance > 0.0))
                .map(|(mean, variance)| (value - mean) / error(variance)),
        }
    }

    pub(super) fn of_rate(Hits { hits, of }: Hits, chance: Option<f64>) -> Self {
        let value = hits as f64 / of as f64;
        let error = |rate: f64| (rate * (1.0 - rate) / of as f64).sqrt();
        let (true_error, (low, high)) = (chance.map_or(0.0, error), wilson(hits, of));
        let can_vary = chance.is_none() || true_error > 0.0;
        // What never came up, or always did, is still uncertain.
        let unvaried = can_vary && error(value) == 0.0;
        let seen_error = if unvaried { (high - low) / (2.0 * Z_95) } else { error(value) };
        let lacking = (Z_95 * true_error - (high - low) / 2.0).max(0.0);
        Self {
            value,
            std_error: Some(seen_error.max(true_error)),
            interval: Some(((low - lacking).max(0.0), (high + lacking).min(1.0))),
            z: chance.filter(|_| can_vary).map(|chance| (value - chance) / true_error),
        }
    }

    /// This value alone, where its error cannot be trusted.
    pub(crate) fn bare(self) -> Self {
        Self { std_error: None, interval: None, ..self }
    }
}
