//! Estimates from a sample, with their standard errors and 95% confidence intervals.
//!
//! A sample that missed a rare result understates its own spread. So where the true variance is
//! known, no standard error or interval is smaller than that variance implies.

use libm::{exp, log, log1p};

/// Two estimates of one quantity disagree if they differ by more than this many times the sum of
/// their standard errors. Chance alone does that at most once in 16,000 runs.
const MAX_ERRORS_APART: f64 = 4.0;

/// A standard error is not trusted if a single value contributes more than this share of the
/// variance.
const MAX_VARIANCE_SHARE: f64 = 0.1;

/// Up to this many hits, the low end of a rate's interval is exact. Past it, each end of Wilson's
/// interval is wrong less than 3% of the time, where 2.5% is meant.
const FEW_HITS: f64 = 100.0;

/// An event happened `hits` times in a sample of size `of`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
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
        let true_error = chance.map_or(0.0, error);
        let (low, high) = rate_interval(hits as f64, of as f64);
        let can_vary = chance.is_none() || true_error > 0.0;
        // A rate of 0 or 1 has no sample variance but is still uncertain, so its error is taken
        // from the width of its interval.
        let has_no_variance = can_vary && error(value) == 0.0;
        let seen_error = if has_no_variance { (high - low) / (2.0 * Z_95) } else { error(value) };
        let widening = (Z_95 * true_error - (high - low) / 2.0).max(0.0);
        Self {
            value,
            std_error: Some(seen_error.max(true_error)),
            interval: Some(((low - widening).max(0.0), (high + widening).min(1.0))),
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
    pub(crate) fn is_dominated_by(&self, value: f64, samples: u64) -> bool {
        let contribution = (value - self.value) / samples as f64;
        self.std_error
            .is_some_and(|error| contribution * contribution > MAX_VARIANCE_SHARE * error * error)
    }

    /// An estimate with this 95% `interval`, and the standard error that its width implies.
    pub(crate) fn within(value: f64, interval @ (low, high): (f64, f64)) -> Self {
        let std_error = Some((high - low) / (2.0 * Z_95));
        Self { value, std_error, interval: Some(interval), z: None }
    }

    /// This estimate without its standard error and interval, for when they cannot be trusted.
    pub(crate) fn without_error(self) -> Self {
        Self { std_error: None, interval: None, ..self }
    }

    /// The ends of the 95% interval, each `factor` times as far from the value. Without an
    /// interval, they are infinite.
    pub(crate) fn widened(&self, factor: f64) -> (f64, f64) {
        let end = |end: f64| self.value + (end - self.value) * factor;
        let ends = self.interval.map(|(low, high)| (end(low), end(high)));
        ends.unwrap_or((f64::NEG_INFINITY, f64::INFINITY))
    }

    /// This estimate, raised to `least` if chance has left it lower than the truth can be.
    pub(crate) fn at_least(self, least: f64) -> Self {
        let interval = self.interval.map(|(low, high)| (low, high.max(least)));
        Self { value: self.value.max(least), interval, ..self }
    }
}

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

    /// The ratio estimate, if there are any samples. Its interval is that of the effective
    /// sample size: the number of independent samples that would give the same standard error.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        (self.of > 0).then(|| {
            let (value, of) = (self.hits as f64 / self.of as f64, self.of as f64);
            let residuals = self.hits_squared as f64 - 2.0 * value * self.products as f64
                + value * value * self.of_squared as f64;
            // If every cluster has the same rate, there is no spread to measure. The members of
            // each cluster are then taken to be perfectly correlated.
            let has_spread = residuals > 1e-9 * self.hits_squared as f64;
            let effective_size = match has_spread {
                true => value * (1.0 - value) * of * of / residuals,
                false => of * of / self.of_squared as f64,
            };
            let (low, high) = rate_interval(value * effective_size, effective_size);
            let error =
                if has_spread { residuals.sqrt() / of } else { (high - low) / (2.0 * Z_95) };
            Estimate { value, std_error: Some(error), interval: Some((low, high)), z: None }
        })
    }
}

/// 95% of a normal distribution lies within this many standard deviations of its mean.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// The 95% interval for a rate, from `seen` hits in `n` samples, neither of which need be whole.
///
/// Wilson's interval starts too high when there are few hits: one hit rules out a rate that gives
/// a hit in one sample of six. So that end is exact, and so is the high end if there are few misses.
pub(super) fn rate_interval(seen: f64, n: f64) -> (f64, f64) {
    let (mut low, mut high) = wilson_of(seen, n);
    if seen <= FEW_HITS {
        low = exact_lower_bound(seen as u32, n);
    }
    if n - seen <= FEW_HITS {
        high = 1.0 - exact_lower_bound((n - seen) as u32, n);
    }
    (low, high)
}

/// The Clopper-Pearson bound: the rate at which `n` samples have `hits` or more 2.5% of the time.
///
/// The logarithm of that chance is concave in the logarithm of the rate, so Newton's method on the
/// two converges. From Wilson's bound, five steps leave only rounding error.
fn exact_lower_bound(hits: u32, n: f64) -> f64 {
    if hits == 0 {
        return 0.0;
    }
    let mut rate = wilson_of(hits.into(), n).0;
    for _ in 0..5 {
        // The chances of exactly `count` hits and of at least that many, as it rises to `hits`.
        let (mut exactly, mut at_least) = (exp(n * log1p(-rate)), 1.0);
        let odds = rate / (1.0 - rate);
        for count in (0..hits).map(f64::from) {
            at_least -= exactly;
            exactly *= odds * (n - count) / (count + 1.0);
        }
        let slope = f64::from(hits) * exactly / at_least;
        rate *= exp(log(0.025 / at_least) / slope);
    }
    rate
}

/// The 95% Wilson score interval for a rate. Unlike the normal interval, it has a width even when
/// `hits` is 0 or equals `samples`.
pub(crate) fn wilson(hits: u64, samples: u64) -> (f64, f64) {
    wilson_of(hits as f64, samples as f64)
}

/// [`wilson`] for `seen` hits in `n` samples, neither of which need be whole.
pub(crate) fn wilson_of(seen: f64, n: f64) -> (f64, f64) {
    let z2 = Z_95 * Z_95;
    let centre = (seen + z2 / 2.0) / (n + z2);
    let half = Z_95 * (seen * (n - seen) / n + z2 / 4.0).sqrt() / (n + z2);
    // Rounding could move an end just inside 0 or 1, and so exclude the observed rate.
    let low = if seen == 0.0 { 0.0 } else { centre - half };
    let high = if seen == n { 1.0 } else { centre + half };
    (low, high)
}

/// The 95% interval of the normal approximation.
fn normal(mean: f64, std_error: f64) -> (f64, f64) {
    (mean - Z_95 * std_error, mean + Z_95 * std_error)
}

/// The number of samples, each with `variance`, that gives their mean a 95% interval of
/// `half_width` on each side.
pub(crate) fn samples_for_half_width(variance: f64, half_width: f64) -> f64 {
    (Z_95 * Z_95 * variance / (half_width * half_width)).ceil()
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
        let is_dominated_by = |value| estimate(10.0, 5.0).is_dominated_by(value, 100);
        assert_eq!([-149.0, -148.0, 168.0, 169.0].map(is_dominated_by), [true, false, false, true]);
        let without_error = estimate(10.0, 5.0).without_error();
        assert_eq!(
            (without_error.value, without_error.std_error, without_error.interval),
            (10.0, None, None)
        );
    }

    fn clustered(groups: &[(u64, u64)], times: usize) -> Option<Estimate> {
        let mut tally = ClusteredHits::default();
        groups.repeat(times).into_iter().for_each(|(hits, of)| tally.add(Hits { hits, of }));
        tally.estimate()
    }

    #[test]
    fn groups_that_stand_or_fall_together_count_once() {
        let alone = Estimate::of_rate(Hits { hits: 25, of: 100 }, None);
        for size in [1, 7] {
            let grouped = clustered(&[(size, size), (0, size), (0, size), (0, size)], 25).unwrap();
            assert!((grouped.std_error.unwrap() - alone.std_error.unwrap()).abs() < 1e-12);
            assert!((grouped.interval.unwrap().1 - alone.interval.unwrap().1).abs() < 1e-12);
        }
    }

    #[test]
    fn what_never_happened_is_still_uncertain_and_nobody_gives_no_rate() {
        let never = Some(Estimate::of_rate(Hits { hits: 0, of: 20 }, None));
        assert_eq!(clustered(&[(0, 5)], 20), never);
        assert_eq!(clustered(&[(0, 0)], 20), None);
    }

    #[test]
    fn groups_with_one_rate_count_once_whatever_the_rounding() {
        let always = Some(Estimate::of_rate(Hits { hits: 20, of: 20 }, None));
        assert_eq!(clustered(&[(5, 5)], 20), always);
        for of in 3..20 {
            let error = |size| clustered(&[(size, of * size)], 20).unwrap().std_error.unwrap();
            assert!(error(1) > 0.01, "{of}");
            assert!((error(1001) - error(1)).abs() < 1e-12, "{of}");
        }
    }

    #[test]
    fn wilson_ends_are_where_the_score_test_just_rejects() {
        let (low, high) = wilson(81, 263);
        let score = |p: f64| (81.0 / 263.0 - p) / (p * (1.0 - p) / 263.0).sqrt();
        assert!((score(low) - Z_95).abs() < 1e-12);
        assert!((score(high) + Z_95).abs() < 1e-12);
    }

    #[test]
    fn few_hits_or_misses_get_the_exact_bound() {
        let is_close = |value: f64, expected: f64| (value / expected - 1.0).abs() < 1e-9;
        for n in [1.0, 2.0, 30.0, 100.0, 4900.0, 1e13] {
            assert!(is_close(rate_interval(1.0, n).0, -(0.975f64.ln() / n).exp_m1()), "{n}");
        }
        for n in (1..=100).map(f64::from) {
            assert!(is_close(rate_interval(n, n).0, 0.025f64.powf(1.0 / n)), "{n}");
        }
        // The textbook interval for 5 hits in 10.
        let (low, high) = rate_interval(5.0, 10.0);
        assert!((low - 0.187_086).abs() < 1e-6);
        assert!((high - 0.812_914).abs() < 1e-6);
    }

    /// The chance that the interval from `n` samples holds the true `rate`, summed over every count
    /// of hits that is likely enough to matter.
    fn coverage(n: u64, rate: f64) -> f64 {
        let ln_factorial = |n: u64| libm::lgamma(n as f64 + 1.0);
        let chance = |hits: u64| {
            let ways = ln_factorial(n) - ln_factorial(hits) - ln_factorial(n - hits);
            (ways + hits as f64 * rate.ln() + (n - hits) as f64 * (-rate).ln_1p()).exp()
        };
        let holds = |&hits: &u64| {
            let (low, high) = Estimate::of_rate(Hits { hits, of: n }, None).interval.unwrap();
            (low..=high).contains(&rate)
        };
        (0..=n.min(1000)).filter(|&hits| chance(hits) > 1e-9).filter(holds).map(chance).sum()
    }

    #[test]
    fn a_rates_interval_holds_however_rare_the_event() {
        for n in [1, 10, 100, 1000, 4900, 1_000_000] {
            // From 0.01 hits expected to 500, in steps of 2%.
            let expected = (0..547).map(|step| 0.01 * 1.02f64.powi(step));
            for hits in expected.filter(|&hits| hits < n as f64) {
                let held = coverage(n, hits / n as f64);
                assert!(held >= if hits < 20.0 { 0.95 } else { 0.945 }, "{hits} of {n}: {held}");
            }
        }
    }

    #[test]
    fn never_and_always_keep_a_width() {
        let (never, always) = (wilson(0, 20), wilson(20, 20));
        assert_eq!((never.0, always.1), (0.0, 1.0));
        assert!((never.1 - 0.161_125).abs() < 1e-6);
        assert!((always.0 - 0.838_875).abs() < 1e-6);
    }

    #[test]
    fn a_normal_interval_reaches_equally_to_each_side() {
        assert_eq!(normal(1.0, 0.5), (1.0 - Z_95 / 2.0, 1.0 + Z_95 / 2.0));
    }

    #[test]
    fn sample_size_follows_the_variance() {
        assert_eq!(samples_for_half_width(4.0, 0.01), 153_659.0);
    }
}
