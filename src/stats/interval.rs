//! 95% confidence intervals.

/// 95% of a normal distribution lies within this many standard deviations of its mean.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// The 95% Wilson score interval for a rate. Unlike the normal interval, it has a width even when
/// `hits` is 0 or equals `samples`.
pub(crate) fn wilson(hits: u64, samples: u64) -> (f64, f64) {
    wilson_of(hits as f64, samples as f64)
}

/// [`wilson`] for `seen` hits in `n` samples, neither of which need be whole.
pub(super) fn wilson_of(seen: f64, n: f64) -> (f64, f64) {
    let z2 = Z_95 * Z_95;
    let centre = (seen + z2 / 2.0) / (n + z2);
    let half = Z_95 * (seen * (n - seen) / n + z2 / 4.0).sqrt() / (n + z2);
    // Rounding could move an end just inside 0 or 1, and so exclude the observed rate.
    let low = if seen == 0.0 { 0.0 } else { centre - half };
    let high = if seen == n { 1.0 } else { centre + half };
    (low, high)
}

/// The 95% interval of the normal approximation.
pub(super) fn normal(mean: f64, std_error: f64) -> (f64, f64) {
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

    #[test]
    fn wilson_ends_are_where_the_score_test_just_rejects() {
        let (low, high) = wilson(81, 263);
        let score = |p: f64| (81.0 / 263.0 - p) / (p * (1.0 - p) / 263.0).sqrt();
        assert!((score(low) - Z_95).abs() < 1e-12);
        assert!((score(high) + Z_95).abs() < 1e-12);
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
