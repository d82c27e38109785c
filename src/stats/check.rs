//! The cross-check: could chance alone have put an estimate this far from the exact value?
//!
//! Each check is scored by its *surprise* `s`, the exponent of a concentration inequality: a
//! deviation at least as large, on either side, has a probability of at most `2 exp(-s)`. These
//! bounds hold at every sample size, so even one round can be checked.

use rustc_hash::FxHashSet;

/// The highest probability that a correct run fails. It is divided equally among all of a command's
/// checks (the Bonferroni correction).
const FALSE_ALARM: f64 = 1e-6;

/// The result of comparing one simulated figure with its exact value.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Check {
    /// The figure that was checked, such as `seat 1 house_edge`.
    pub name: String,
    pub surprise: f64,
}

impl Check {
    /// The check of a condition that involves no randomness. It fails unless `holds` is true.
    pub(crate) fn exactly(name: &str, holds: bool) -> Self {
        Self { name: name.into(), surprise: if holds { 0.0 } else { f64::INFINITY } }
    }

    /// One check that stands for all of `checks`, under the name of the most surprising. By the
    /// union bound, its surprise is that one's less the logarithm of their number.
    pub(crate) fn worst_of(checks: &[Self]) -> Self {
        let size =
            |check: &Self| if check.surprise.is_nan() { f64::INFINITY } else { check.surprise };
        let Some(worst) = checks.iter().max_by(|a, b| size(a).total_cmp(&size(b))) else {
            return Self::exactly("nothing", true);
        };
        Self { name: worst.name.clone(), surprise: size(worst) - libm::log(checks.len() as f64) }
    }

    /// The check of a martingale: a `sum` of steps that each have mean 0 given the earlier ones,
    /// and lie within `reach` of 0. `variance` is the sum of their conditional variances, which may
    /// itself be random.
    ///
    /// Freedman's inequality gives Bernstein's bound, but only for a variance fixed beforehand. So
    /// this takes a union bound over 1,000 levels of variance, each 10% above the last, which span
    /// every variance that can occur.
    pub(crate) fn of_martingale(name: &str, sum: f64, variance: f64, reach: f64) -> Self {
        let surprise = bernstein_surprise(sum, 1, 1.1 * variance, reach) - libm::log(1000.0);
        Self { name: name.into(), surprise: surprise.max(0.0) }
    }
}

/// A filter that drops duplicate checks: those with the same name and surprise as an earlier one.
pub(crate) fn unique_checks() -> impl FnMut(&Check) -> bool {
    let mut seen = FxHashSet::default();
    move |check| seen.insert((check.name.clone(), check.surprise.to_bits()))
}

/// The names of the `checks` that fail. `among` is the number of checks that the whole command
/// makes.
pub(crate) fn disagreements(checks: &[Check], among: usize) -> Vec<&str> {
    let allowed = libm::log(2.0 * among as f64 / FALSE_ALARM);
    let fails = |check: &&Check| check.surprise > allowed || check.surprise.is_nan();
    checks.iter().filter(fails).map(|check| check.name.as_str()).collect()
}

/// The surprise of a rate, by Chernoff's bound on the binomial tail. It is infinite for an
/// impossible outcome.
pub(super) fn binomial_surprise(hits: u64, samples: u64, chance: f64) -> f64 {
    let term = |seen: u64, chance: f64| match seen as f64 {
        0.0 => 0.0,
        seen => seen * libm::log(seen / (samples as f64 * chance)),
    };
    term(hits, chance) + term(samples - hits, 1.0 - chance)
}

/// The surprise of a mean's `deviation`, by Bernstein's inequality. Each value must lie within
/// `reach` of its expectation.
pub(super) fn bernstein_surprise(deviation: f64, samples: u64, variance: f64, reach: f64) -> f64 {
    if deviation == 0.0 {
        return 0.0;
    }
    samples as f64 * deviation * deviation / (2.0 * (variance + reach * deviation.abs() / 3.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fails(surprise: f64, among: usize) -> bool {
        !disagreements(&[Check { name: "it".into(), surprise }], among).is_empty()
    }

    #[test]
    fn the_allowance_is_shared_among_the_checks() {
        assert!(!fails(14.5, 1));
        assert!(fails(14.52, 1));
        assert!(!fails(21.41, 1000));
        assert!(fails(21.42, 1000));
        assert!(fails(f64::NAN, 1));
    }

    #[test]
    fn the_worst_of_some_checks_fails_just_when_one_of_them_would() {
        for (surprise, expected) in [(21.41, false), (21.42, true), (-f64::NAN, true)] {
            let mut checks = vec![Check::exactly("sound", true); 9];
            checks.push(Check { name: "odd".into(), surprise });
            let worst = Check::worst_of(&checks);
            assert_eq!((&*worst.name, fails(worst.surprise, 100)), ("odd", expected));
        }
    }

    #[test]
    fn an_impossible_outcome_always_fails() {
        assert!(fails(binomial_surprise(1, 1 << 40, 0.0), 1 << 20));
        assert!(fails(binomial_surprise(9, 10, 1.0), 1 << 20));
        assert!(fails(bernstein_surprise(1e-9, 1, 0.0, 0.0), 1 << 20));
        assert!(!fails(binomial_surprise(0, 10, 0.0), 1));
        assert!(!fails(bernstein_surprise(0.0, 1, 0.0, 0.0), 1));
    }

    #[test]
    fn false_alarms_summed_over_the_whole_binomial_stay_under_one_in_a_million() {
        for samples in [1u64, 2, 10, 100, 1000] {
            for chance in [1e-7, 3.5e-5, 0.01, 0.5, 0.97f64] {
                let ln_factorial = |n: u64| libm::lgamma(n as f64 + 1.0);
                let mass = |hits: u64| {
                    let ways =
                        ln_factorial(samples) - ln_factorial(hits) - ln_factorial(samples - hits);
                    (ways
                        + hits as f64 * chance.ln()
                        + (samples - hits) as f64 * (1.0 - chance).ln())
                    .exp()
                };
                let alarms = |surprise: &dyn Fn(u64) -> f64| -> f64 {
                    (0..=samples).filter(|&hits| fails(surprise(hits), 1)).map(mass).sum()
                };
                let as_mean = |hits| {
                    let deviation = hits as f64 / samples as f64 - chance;
                    bernstein_surprise(deviation, samples, chance * (1.0 - chance), 1.0)
                };
                assert!(alarms(&|hits| binomial_surprise(hits, samples, chance)) < 1e-6);
                assert!(alarms(&as_mean) < 1e-6);
            }
        }
    }

    #[test]
    fn the_bounds_match_their_formulas() {
        let expected = 30.0 * 1.5f64.ln() + 70.0 * 0.875f64.ln();
        assert!((binomial_surprise(30, 100, 0.2) - expected).abs() < 1e-12);
        assert_eq!(bernstein_surprise(-0.5, 100, 4.0, 6.0), 2.5);
    }
}
