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

use libm::{exp, lgamma, log, log1p};

/// The number of stakes, or of priors, in a mixture. The smallest stake is then 2^-15 of the
/// wealth, which suits counts in the thousands of millions.
const GAMBLERS: i32 = 16;

/// How often an outcome came up, and its probability on each try.
pub(crate) type Seen = (u64, f64);

/// The mixture of `(e-value, weight)` pairs, computed by log-sum-exp to avoid overflow.
fn shared(fortunes: impl Iterator<Item = (f64, f64)>) -> f64 {
    let fortunes: Vec<_> = fortunes.collect();
    let most = fortunes.iter().map(|&(fortune, _)| fortune).fold(0.0, f64::max);
    most + log(fortunes.iter().map(|(fortune, share)| share * exp(fortune - most)).sum())
}

/// The mixture of `e_values` with equal weights.
pub(crate) fn average(fortunes: &[f64]) -> f64 {
    shared(fortunes.iter().map(|&fortune| (fortune, 1.0 / fortunes.len() as f64)))
}

/// The mixture of `e_value(0)`, `e_value(1)` and so on, with weights 1/2, 1/6, 1/12 and so on,
/// which add up to less than 1.
fn bold_to_cautious(fortune: impl Fn(i32) -> f64) -> f64 {
    shared((0..GAMBLERS).map(|at| (fortune(at), 1.0 / f64::from((at + 1) * (at + 2)))))
}

/// The e-value from repeating one bet, mixed over stakes of 1, 1/2, 1/4 and so on of the wealth.
///
/// Each of `results` is how often a result came up, and its gain per coin staked. A gain must be at
/// least -1, and the mean gain must be 0 under the probabilities being tested.
pub(crate) fn from_bet(results: &[(u64, f64)]) -> f64 {
    bold_to_cautious(|caution| {
        let stake = libm::exp2(-f64::from(caution));
        let met = results.iter().filter(|&&(times, _)| times > 0);
        met.map(|&(times, gain)| times as f64 * log1p(stake * gain)).sum()
    })
}

/// The e-value for one outcome coming up too often or too seldom in `tries` tries.
pub(crate) fn against_one((hits, chance): Seen, tries: u64) -> f64 {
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
pub(crate) fn against_all(seen: &[Seen]) -> f64 {
    let tries: f64 = seen.iter().map(|&(hits, _)| hits as f64).sum();
    let fortune = |caution: i32| {
        let made_up = seen.len() as f64 * libm::exp2(f64::from(2 * caution));
        let each = seen.iter().filter(|&&(hits, _)| hits > 0).map(|&(hits, chance)| {
            let (hits, made_up) = (hits as f64, made_up * chance);
            lgamma(made_up + hits) - lgamma(made_up) - hits * log(chance)
        });
        each.sum::<f64>() - lgamma(made_up + tries) + lgamma(made_up)
    };
    shared((0..GAMBLERS).map(|caution| (fortune(caution), prior_share(caution))))
}

/// The weight of each Dirichlet prior in [`against_all`]. The weights add up to 1.
fn prior_share(caution: i32) -> f64 {
    match caution {
        0 => 0.25,
        1..=5 => 0.13,
        _ => 0.01,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean e-value, not as a logarithm, over every sequence of six tries with three outcomes.
    fn mean_fortune(fortune: impl Fn(&[Seen; 3]) -> f64) -> f64 {
        let chances = [0.5, 0.3, 0.2];
        let run = |run: usize| {
            let (mut seen, mut chance) = (chances.map(|chance| (0, chance)), 1.0);
            for at in (0..6).map(|place| run / 3usize.pow(place) % 3) {
                seen[at].0 += 1;
                chance *= chances[at];
            }
            chance * exp(fortune(&seen))
        };
        (0..3usize.pow(6)).map(run).sum()
    }

    #[test]
    fn no_gambler_gains_on_average_at_the_right_chances() {
        let staked = f64::from(GAMBLERS) / f64::from(GAMBLERS + 1);
        for (mean, staked) in [
            (mean_fortune(|seen| against_all(seen)), 1.0),
            (mean_fortune(|seen| against_one(seen[2], 6)), staked),
            (mean_fortune(|[a, b, c]| from_bet(&[(a.0, -1.0), (b.0, 1.0), (c.0, 1.0)])), staked),
            (
                mean_fortune(|seen| average(&[against_all(seen), against_one(seen[0], 6)])),
                staked.midpoint(1.0),
            ),
        ] {
            assert!((mean - staked).abs() < 1e-5, "{mean}");
        }
    }

    #[test]
    fn wrong_chances_make_a_fortune_in_either_direction() {
        assert!(against_one((200, 0.1), 1000) > 35.0 && against_one((20, 0.1), 1000) > 35.0);
        assert!(against_all(&[(200, 0.1), (400, 0.45), (400, 0.45)]) > 35.0);
        assert!(against_one((100, 0.1), 1000) < 0.0);
        assert!(against_all(&[(100, 0.1), (450, 0.45), (450, 0.45)]) < 0.0);
    }

    #[test]
    fn rounding_makes_no_fortune_of_the_largest_even_counts() {
        let even = [(80_000_000_000, 1.0 / 12.0); 12];
        assert!(against_all(&even) < 0.0 && against_one(even[0], 960_000_000_000) < 0.0);
    }

    #[test]
    fn each_gambler_makes_up_four_times_as_many_counts_as_the_last() {
        // With m pseudo-counts, the first hit is given the true probability, and the second is
        // given (m/2+1)/(m+1).
        let fortune = |at: i32| {
            let made_up = 3.0 * 4f64.powi(at);
            (made_up + 2.0) / (made_up + 1.0) * prior_share(at)
        };
        let found = exp(against_all(&[(2, 0.5), (0, 0.5), (0, 0.0)]));
        assert!((found - (0..GAMBLERS).map(fortune).sum::<f64>()).abs() < 1e-6, "{found}");
        assert_eq!([against_one((0, 0.0), 9), against_one((9, 1.0), 9)], [0.0; 2]);
    }
}
