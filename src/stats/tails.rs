//! The tails of the normal and chi-square distributions.

use std::f64::consts::SQRT_2;

use libm::{erfc, exp, lgamma, log};

use super::evidence::Seen;

/// The probability that a normal value lies `z` or more standard deviations above its mean.
pub(crate) fn normal_above(z: f64) -> f64 {
    erfc(z / SQRT_2) / 2.0
}

/// Pearson's chi-square statistic and its p-value. Outcomes with probability 0 are left out.
pub(crate) fn chi_square(seen: &[Seen]) -> (f64, f64) {
    let tries: f64 = seen.iter().map(|&(hits, _)| hits as f64).sum();
    let possible = || seen.iter().filter(|&&(_, chance)| chance > 0.0);
    let stray = |&(hits, chance): &Seen| (hits as f64 - tries * chance).powi(2) / (tries * chance);
    let statistic = possible().map(stray).sum();
    (statistic, chi_square_above(statistic, possible().count().saturating_sub(1)))
}

/// The upper tail of the chi-square distribution with `freedom` degrees of freedom. It starts from
/// the tail for 0 or 1 degrees, and adds one term for every two further degrees.
fn chi_square_above(statistic: f64, freedom: usize) -> f64 {
    if statistic <= 0.0 || freedom == 0 {
        return 1.0;
    }
    let (half, odd) = (statistic / 2.0, freedom % 2);
    let first = if odd == 1 { erfc(half.sqrt()) } else { 0.0 };
    let powers = (odd..freedom).step_by(2).map(|lower| lower as f64 / 2.0);
    let terms = powers.map(|power| exp(power * log(half) - half - lgamma(power + 1.0)));
    (first + terms.sum::<f64>()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Z_95;

    #[test]
    fn the_textbook_five_percent_points_leave_five_percent() {
        for (point, freedom) in
            [(3.8415, 1), (5.9915, 2), (11.0705, 5), (19.6751, 11), (124.342, 100)]
        {
            assert!((chi_square_above(point, freedom) - 0.05).abs() < 1e-5, "{freedom}");
        }
        assert!((normal_above(Z_95) - 0.025).abs() < 1e-12);
    }

    #[test]
    fn what_cannot_happen_adds_no_freedom() {
        assert_eq!(chi_square(&[(60, 0.5), (40, 0.5), (0, 0.0)]), (4.0, erfc(SQRT_2)));
        assert_eq!(chi_square(&[(50, 0.5), (50, 0.5)]), (0.0, 1.0));
        assert_eq!(chi_square_above(3.0, 0), 1.0);
    }
}
