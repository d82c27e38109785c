//! Significance tests of counts against the probabilities that they should follow: e-values, and
//! the usual p-values.
//!
//! An e-value, unlike a p-value, stays valid however often it is recomputed as the counts grow.
//! Picture a gambler who starts with one coin, and bets at fair odds that the probabilities are
//! wrong. The e-value is the gambler's wealth. If the probabilities are right, the chance that it
//! *ever* reaches `x` is at most `1/x` (Ville's inequality). A weighted average of e-values, called
//! a mixture, is an e-value too, which lets one test try many bets at once.
//!
//! Every e-value here is passed and returned as its natural logarithm.

use std::f64::consts::SQRT_2;

use libm::{erfc, exp, lgamma, log, log1p};

/// The number of stakes, or of priors, in a mixture. The smallest stake is then 2^-15 of the
/// wealth, which suits counts in the thousands of millions.
const MIXTURE_SIZE: i32 = 16;

/// How often an outcome came up, and its probability on each try.
pub(crate) type Observed = (u64, f64);

/// The mixture of `(e-value, weight)` pairs, computed by log-sum-exp to avoid overflow.
fn mixture(e_values: impl Iterator<Item = (f64, f64)>) -> f64 {
    let e_values: Vec<_> = e_values.collect();
    let most = e_values.iter().map(|&(e_value, _)| e_value).fold(0.0, f64::max);
    most + log(e_values.iter().map(|(e_value, weight)| weight * exp(e_value - most)).sum())
}

/// The mixture of `e_values` with equal weights.
pub(crate) fn average(e_values: &[f64]) -> f64 {
    mixture(e_values.iter().map(|&e_value| (e_value, 1.0 / e_values.len() as f64)))
}

/// The mixture of `e_value(0)`, `e_value(1)` and so on, with weights 1/2, 1/6, 1/12 and so on,
/// which add up to less than 1.
fn decreasing_mixture(e_value: impl Fn(i32) -> f64) -> f64 {
    mixture((0..MIXTURE_SIZE).map(|at| (e_value(at), 1.0 / f64::from((at + 1) * (at + 2)))))
}

/// The e-value from repeating one bet, mixed over stakes of 1, 1/2, 1/4 and so on of the wealth.
///
/// Each of `results` is how often a result came up, and its gain per coin staked. A gain must be at
/// least -1, and the mean gain must be 0 under the probabilities being tested.
pub(crate) fn from_bet(results: &[(u64, f64)]) -> f64 {
    decreasing_mixture(|level| {
        let stake = libm::exp2(-f64::from(level));
        let met = results.iter().filter(|&&(times, _)| times > 0);
        met.map(|&(times, gain)| times as f64 * log1p(stake * gain)).sum()
    })
}

/// The e-value for one outcome coming up too often or too seldom in `tries` tries.
pub(crate) fn against_one((hits, chance): Observed, tries: u64) -> f64 {
    if chance <= 0.0 || chance >= 1.0 {
        return 0.0;
    }
    let (misses, odds) = (tries - hits, (1.0 - chance) / chance);
    // Staking everything on a long shot loses it all at the first miss, so the largest stake on the
    // outcome is a quarter.
    let on = from_bet(&[(hits, odds / 4.0), (misses, -0.25)]);
    average(&[on, from_bet(&[(hits, -1.0), (misses, 1.0 / odds)])])
}

/// The e-value for any departure from probabilities that add up to 1.
///
/// It is a mixture of Bayes factors, each with a Dirichlet prior centred on those probabilities.
/// The first prior has as many pseudo-counts as there are outcomes, and each later one has four
/// times as many as the last. Real dice are a little off on many faces. The second to sixth priors
/// detect that best, so they get most of the weight.
pub(crate) fn against_all(seen: &[Observed]) -> f64 {
    let tries: f64 = seen.iter().map(|&(hits, _)| hits as f64).sum();
    let e_value = |level: i32| {
        let pseudo_counts = seen.len() as f64 * libm::exp2(f64::from(2 * level));
        let each = seen.iter().filter(|&&(hits, _)| hits > 0).map(|&(hits, chance)| {
            let (hits, pseudo_counts) = (hits as f64, pseudo_counts * chance);
            lgamma(pseudo_counts + hits) - lgamma(pseudo_counts) - hits * log(chance)
        });
        each.sum::<f64>() - lgamma(pseudo_counts + tries) + lgamma(pseudo_counts)
    };
    mixture((0..MIXTURE_SIZE).map(|level| (e_value(level), prior_weight(level))))
}

/// The weight of each Dirichlet prior in [`against_all`]. The weights add up to 1.
fn prior_weight(level: i32) -> f64 {
    match level {
        0 => 0.25,
        1..=5 => 0.13,
        _ => 0.01,
    }
}

/// The probability that a normal value lies `z` or more standard deviations above its mean.
pub(crate) fn normal_above(z: f64) -> f64 {
    erfc(z / SQRT_2) / 2.0
}

/// Pearson's chi-square statistic and its p-value. Outcomes with probability 0 are left out.
pub(crate) fn chi_square(seen: &[Observed]) -> (f64, f64) {
    let tries: f64 = seen.iter().map(|&(hits, _)| hits as f64).sum();
    let possible = || seen.iter().filter(|&&(_, chance)| chance > 0.0);
    let term =
        |&(hits, chance): &Observed| (hits as f64 - tries * chance).powi(2) / (tries * chance);
    let statistic = possible().map(term).sum();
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
    use crate::stats::estimate::Z_95;

    /// The mean e-value, not as a logarithm, over every sequence of six tries with three outcomes.
    fn mean_e_value(e_value: impl Fn(&[Observed; 3]) -> f64) -> f64 {
        let chances = [0.5, 0.3, 0.2];
        let run = |run: usize| {
            let (mut seen, mut chance) = (chances.map(|chance| (0, chance)), 1.0);
            for at in (0..6).map(|place| run / 3usize.pow(place) % 3) {
                seen[at].0 += 1;
                chance *= chances[at];
            }
            chance * exp(e_value(&seen))
        };
        (0..3usize.pow(6)).map(run).sum()
    }

    #[test]
    fn e_values_average_at_most_one_at_the_right_chances() {
        let staked = f64::from(MIXTURE_SIZE) / f64::from(MIXTURE_SIZE + 1);
        for (mean, staked) in [
            (mean_e_value(|seen| against_all(seen)), 1.0),
            (mean_e_value(|seen| against_one(seen[2], 6)), staked),
            (mean_e_value(|[a, b, c]| from_bet(&[(a.0, -1.0), (b.0, 1.0), (c.0, 1.0)])), staked),
            (
                mean_e_value(|seen| average(&[against_all(seen), against_one(seen[0], 6)])),
                staked.midpoint(1.0),
            ),
        ] {
            assert!((mean - staked).abs() < 1e-5, "{mean}");
        }
    }

    #[test]
    fn wrong_chances_give_a_large_e_value_in_either_direction() {
        assert!(against_one((200, 0.1), 1000) > 35.0);
        assert!(against_one((20, 0.1), 1000) > 35.0);
        assert!(against_all(&[(200, 0.1), (400, 0.45), (400, 0.45)]) > 35.0);
        assert!(against_one((100, 0.1), 1000) < 0.0);
        assert!(against_all(&[(100, 0.1), (450, 0.45), (450, 0.45)]) < 0.0);
    }

    #[test]
    fn rounding_gives_no_evidence_against_the_largest_even_counts() {
        let even = [(80_000_000_000, 1.0 / 12.0); 12];
        assert!(against_all(&even) < 0.0);
        assert!(against_one(even[0], 960_000_000_000) < 0.0);
    }

    #[test]
    fn each_prior_has_four_times_as_many_pseudo_counts_as_the_last() {
        // With m pseudo-counts, the first hit is given the true probability, and the second is
        // given (m/2+1)/(m+1).
        let e_value = |at: i32| {
            let pseudo_counts = 3.0 * 4f64.powi(at);
            (pseudo_counts + 2.0) / (pseudo_counts + 1.0) * prior_weight(at)
        };
        let found = exp(against_all(&[(2, 0.5), (0, 0.5), (0, 0.0)]));
        assert!((found - (0..MIXTURE_SIZE).map(e_value).sum::<f64>()).abs() < 1e-6, "{found}");
        assert_eq!([against_one((0, 0.0), 9), against_one((9, 1.0), 9)], [0.0; 2]);
    }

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
