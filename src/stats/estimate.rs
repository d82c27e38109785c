//! Estimates from a sample, with their standard errors and 95% confidence intervals.
//!
//! A sample that missed a rare result understates its own spread. So where the true variance is
//! known, no standard error or interval is smaller than that variance implies.

use super::interval::{Z_95, normal, wilson};

/// Two estimates of one quantity disagree if they differ by more than this many times the sum of
/// their standard errors. Chance alone does that at most once in 16,000 runs.
const MAX_ERRORS_APART: f64 = 4.0;

/// A standard error is not trusted if a single value contributes more than this share of the
/// variance.
const LARGEST_SHARE: f64 = 0.1;

/// An event happened `hits` times in a sample of size `of`.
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
    /// The z-score: how many true standard errors it lies above the exact value. `None` if the
    /// exact value is unknown, or the figure cannot vary.
    pub z: Option<f64>,
}

impl Estimate {
    /// The estimate of a mean from `samples` values. `truth` is the true mean and variance, if they
    /// are known.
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

    /// The estimate of a rate. `chance` is the true probability, if it is known.
    pub(super) fn of_rate(Hits { hits, of }: Hits, chance: Option<f64>) -> Self {
        let value = hits as f64 / of as f64;
        let error = |rate: f64| (rate * (1.0 - rate) / of as f64).sqrt();
        let (true_error, (low, high)) = (chance.map_or(0.0, error), wilson(hits, of));
        let can_vary = chance.is_none() || true_error > 0.0;
        // A rate of 0 or 1 has no sample variance but is still uncertain, so its error is taken
        // from the width of the Wilson interval.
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

    /// The estimate of a quantity that cannot vary.
    pub(crate) fn certain(value: f64) -> Self {
        Self { value, std_error: Some(0.0), interval: Some((value, value)), z: None }
    }

    /// Whether two estimates of one quantity differ by more than their standard errors explain.
    pub(crate) fn is_far_from(&self, other: &Self) -> bool {
        self.std_error.zip(other.std_error).is_some_and(|(ours, theirs)| {
            (self.value - other.value).abs() > MAX_ERRORS_APART * (ours + theirs)
        })
    }

    /// Whether a single `value`, among the `samples` values behind this mean, contributes so much
    /// of the variance that the standard error cannot be trusted.
    pub(crate) fn hangs_on(&self, value: f64, samples: u64) -> bool {
        let its_part = (value - self.value) / samples as f64;
        self.std_error.is_some_and(|error| its_part * its_part > LARGEST_SHARE * error * error)
    }

    /// This estimate without its standard error and interval, for when they cannot be trusted.
    pub(crate) fn bare(self) -> Self {
        Self { std_error: None, interval: None, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(value: f64, error: f64) -> Estimate {
        Estimate::of_mean(value, 1, Some(error * error), None)
    }

    #[test]
    fn estimates_are_far_apart_past_four_times_their_two_errors() {
        let is_far = |value| estimate(10.0, 1.0).is_far_from(&estimate(value, 2.0));
        assert_eq!([-2.5, -2.0, 22.0, 22.5].map(is_far), [true, false, false, true]);
    }

    #[test]
    fn a_mean_hangs_on_a_value_that_gives_over_a_tenth_of_its_variance() {
        // The value must contribute over 5 × √0.1 = 1.58 to a mean of 100 values, so it must lie
        // over 158 from that mean.
        let hangs_on = |value| estimate(10.0, 5.0).hangs_on(value, 100);
        assert_eq!([-149.0, -148.0, 168.0, 169.0].map(hangs_on), [true, false, false, true]);
        let bare = estimate(10.0, 5.0).bare();
        assert_eq!((bare.value, bare.std_error, bare.interval), (10.0, None, None));
    }
}
