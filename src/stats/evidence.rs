//! Evidence against a set of chances, which may be looked at again and again as counts grow.
//!
//! Each figure is what a gambler's one coin would have grown to, betting against those chances at
//! fair odds, and is given as its natural logarithm. If the chances are right, such a fortune
//! *ever* reaches `x` with chance at most `1/x` (Ville's inequality). An average of fortunes is
//! one too, which is how many ways of being wrong are watched at once.

use libm::{exp, lgamma, log, log1p};

/// The smallest stake is 2^-15 of the fortune, which suits thousands of millions of counts.
const GAMBLERS: i32 = 16;

/// How often something came up, and its chance each time.
pub(crate) type Seen = (u64, f64);

/// Takes each fortune with its share of the first coin.
fn shared(fortunes: impl Iterator<Item = (f64, f64)>) -> f64 {
    let fortunes: Vec<_> = fortunes.collect();
    let most = fortunes.iter().map(|&(fortune, _)| fortune).fold(0.0, f64::max);
    most + log(fortunes.iter().map(|(fortune, share)| share * exp(fortune - most)).sum())
}

/// Of gamblers who start with equal shares.
pub(crate) fn average(fortunes: &[f64]) -> f64 {
    shared(fortunes.iter().map(|&fortune| (fortune, 1.0 / fortunes.len() as f64)))
}

/// Of ever more cautious gamblers, who start with 1/2, 1/6, 1/12 and so on: under 1 in all.
fn bold_to_cautious(fortune: impl Fn(i32) -> f64) -> f64 {
    shared((0..GAMBLERS).map(|at| (fortune(at), 1.0 / f64::from((at + 1) * (at + 2)))))
}

/// From one bet, made every time. Takes how often each result came up, with what it gains a coin
/// staked: at least -1, and 0 on average at the chances under test.
pub(crate) fn from_bet(results: &[(u64, f64)]) -> f64 {
    bold_to_cautious(|caution| {
        let stake = libm::exp2(-f64::from(caution));
        let met = results.iter().filter(|&&(times, _)| times > 0);
        met.map(|&(times, gain)| times as f64 * log1p(stake * gain)).sum()
    })
}

/// That one thing comes up too often, or too seldom, in so many `tries`.
pub(crate) fn against_one((hits, chance): Seen, tries: u64) -> f64 {
    if chance <= 0.0 || chance >= 1.0 {
        return 0.0;
    }
    let (misses, odds) = (tries - hits, (1.0 - chance) / chance);
    // To stake everything on a long shot is ruin at the first miss, so the boldest stakes a quarter.
    let on = from_bet(&[(hits, odds / 4.0), (misses, -0.25)]);
    average(&[on, from_bet(&[(hits, -1.0), (misses, 1.0 / odds)])])
}

/// That chances which add up to 1 are wrong in any way. Each gambler backs what has come up so far,
/// as if having first seen some made-up counts in just those proportions: a Dirichlet prior.
///
/// The boldest makes up one count for each thing, and each next one four times as many. Real dice
/// are a little off on many faces, which the second to the sixth see best, so those get large shares.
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

/// These add up to 1.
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

    /// The mean fortune over every way that six tries of three things can fall.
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
        // With m made up, the first hit is staked at the true odds and the second at (m/2+1)/(m+1).
        let fortune = |at: i32| {
            let made_up = 3.0 * 4f64.powi(at);
            (made_up + 2.0) / (made_up + 1.0) * prior_share(at)
        };
        let found = exp(against_all(&[(2, 0.5), (0, 0.5), (0, 0.0)]));
        assert!((found - (0..GAMBLERS).map(fortune).sum::<f64>()).abs() < 1e-6, "{found}");
        assert_eq!([against_one((0, 0.0), 9), against_one((9, 1.0), 9)], [0.0; 2]);
    }
}
