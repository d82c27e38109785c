//! Exact means and variances, from integer sums of values and of their squares.

use dashu_int::{IBig, UBig};

use super::fraction::{Ratio, ratio};

/// A count, a sum and a sum of squares. The sums are big integers, so they never overflow, and they
/// merge to the same result in any order.
///
/// The methods that read a mean or variance divide each value by `unit`, and need a count above
/// zero.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Moments {
    pub count: u64,
    pub sum: IBig,
    pub squares: IBig,
}

impl Moments {
    /// The moments of `(value, times seen)` pairs.
    pub(crate) fn of(values: impl IntoIterator<Item = (i64, u64)>) -> Self {
        let mut moments = Self::default();
        for (value, times) in values.into_iter().filter(|&(_, times)| times > 0) {
            moments.add(value.into(), times);
        }
        moments
    }

    pub(crate) fn add(&mut self, value: i128, times: u64) {
        let total = IBig::from(value) * times;
        self.count += times;
        self.squares += &total * value;
        self.sum += total;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += &other.sum;
        self.squares += &other.squares;
    }

    pub(crate) fn mean(&self, unit: u64) -> Ratio {
        ratio(self.sum.clone(), UBig::from(self.count) * unit)
    }

    pub(crate) fn mean_square(&self, unit: u64) -> Ratio {
        ratio(self.squares.clone(), UBig::from(self.count) * unit * unit)
    }

    /// The variance of the values as a whole population.
    pub(crate) fn variance(&self, unit: u64) -> Ratio {
        let spread = &self.squares * self.count - &self.sum * &self.sum;
        ratio(spread, (UBig::from(self.count) * unit).sqr())
    }

    /// The unbiased estimate of the population's variance. It needs at least two values.
    pub(crate) fn sample_variance(&self, unit: u64) -> Option<Ratio> {
        (self.count > 1).then(|| self.variance(unit) * ratio(self.count, self.count - 1))
    }
}

/// [`Moments`] for a hot loop. The sums are kept in 128-bit integers, which need no allocation.
#[derive(Debug, Clone, Default)]
pub(crate) struct RunningMoments {
    count: u64,
    sum: i128,
    squares: u128,
    /// The values that would have overflowed those sums, and everything that was merged in.
    others: Moments,
}

impl RunningMoments {
    #[inline]
    pub(crate) fn add(&mut self, value: i128) {
        let size = i64::try_from(value).ok().map(|value| u128::from(value.unsigned_abs()));
        match size.and_then(|size| self.squares.checked_add(size * size)) {
            Some(squares) => {
                (self.count, self.sum, self.squares) = (self.count + 1, self.sum + value, squares);
            }
            None => self.others.add(value, 1),
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.others.merge(&other.moments());
    }

    pub(crate) fn count(&self) -> u64 {
        self.count + self.others.count
    }

    pub(crate) fn moments(&self) -> Moments {
        let mut all =
            Moments { count: self.count, sum: self.sum.into(), squares: self.squares.into() };
        all.merge(&self.others);
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mean_and_variance_are_exact() {
        let halves = Moments::of([(-2, 1), (3, 3), (100, 0)]);
        assert_eq!(halves.mean(2), ratio(7, 8u8));
        assert_eq!(halves.mean_square(2), ratio(31, 16u8));
        assert_eq!(halves.variance(2), ratio(75, 64u8));
        assert_eq!(halves.sample_variance(2), Some(ratio(25, 16u8)));
        assert_eq!(Moments::of([(5, 1)]).sample_variance(1), None);
    }

    #[test]
    fn merging_huge_tallies_loses_nothing() {
        let mut moments = Moments::default();
        moments.add(i128::MAX, 1 << 40);
        let mut other = Moments::default();
        other.add(-i128::MAX, 1 << 40);
        moments.merge(&other);
        assert_eq!(moments.count, 1 << 41);
        assert_eq!(moments.mean(1), Ratio::ZERO);
        assert_eq!(moments.variance(1), Ratio::from(i128::MAX).sqr());
    }

    #[test]
    fn running_moments_are_the_same_past_what_words_hold() {
        let (mut running, mut plain) = (RunningMoments::default(), Moments::default());
        for value in [3, i64::MIN.into(), i128::MAX, -7].repeat(6) {
            running.add(value);
            plain.add(value, 1);
        }
        running.merge(&running.clone());
        plain.merge(&plain.clone());
        assert_eq!((running.count(), running.moments()), (48, plain));
    }
}
