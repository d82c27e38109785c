//! A figure is one reported quantity: its exact value, its simulated estimate, and how well the two
//! agree. A [`Metric`] is a figure with a name and a seat, as users see it.

use std::fmt::Display;

use super::check::{Check, bernstein_surprise, binomial_surprise};
use super::{Chance, Estimate, Fraction, Hits, Moments, Ratio, float};

/// How far a value solved in floating point may be from the truth, relative to its size.
const SOLVED_TOLERANCE: f64 = 1e-9;

/// A value known without sampling.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Exact {
    /// A fraction that was found by counting every outcome.
    Counted(Fraction),
    /// A value that was computed in floating point.
    Solved(f64),
    /// A probability that was computed in floating point.
    Chance(Chance),
}

impl From<Ratio> for Exact {
    fn from(ratio: Ratio) -> Self {
        Self::Counted(Fraction(ratio))
    }
}

impl Exact {
    pub(crate) fn to_f64(&self) -> f64 {
        match self {
            Self::Counted(fraction) => fraction.to_f64(),
            Self::Solved(value) => *value,
            Self::Chance(chance) => chance.value,
        }
    }

    /// How far `estimate` is from this value, beyond what rounding explains.
    fn distance(&self, estimate: &Ratio) -> f64 {
        match self {
            Self::Counted(exact) => float(&(estimate - &exact.0)).abs(),
            Self::Solved(_) | Self::Chance(_) => {
                let exact = self.to_f64();
                let rounding = SOLVED_TOLERANCE * exact.abs().max(1.0);
                ((float(estimate) - exact).abs() - rounding).max(0.0)
            }
        }
    }
}

/// The true mean and variance of a random quantity, against which a sample is checked.
#[derive(Debug, Clone)]
pub(crate) struct ExactMoments {
    pub mean: Exact,
    pub variance: f64,
    /// The largest distance between a possible value and the mean.
    pub reach: f64,
}

impl ExactMoments {
    /// The moments of a distribution given as `(value, ways)` pairs. Each value is divided by
    /// `unit`.
    pub(crate) fn of(values: impl IntoIterator<Item = (i64, u64)> + Clone, unit: u64) -> Self {
        let moments = Moments::of(values.clone());
        let mean = moments.mean(unit);
        let centre = float(&mean);
        let reach = (values.into_iter().filter(|&(_, ways)| ways > 0))
            .map(|(value, _)| (value as f64 / unit as f64 - centre).abs())
            .fold(0.0, f64::max);
        Self { mean: mean.into(), variance: float(&moments.variance(unit)), reach }
    }
}

/// A quantity's exact value, its estimate from a simulation, or both.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Figure {
    pub exact: Option<Exact>,
    pub estimate: Option<Estimate>,
    /// The evidence that the estimate and the exact value disagree, if this figure is checked. See
    /// [`Check`].
    pub surprise: Option<f64>,
}

impl Figure {
    pub(crate) fn estimated(estimate: Estimate) -> Self {
        Self { estimate: Some(estimate), ..Self::default() }
    }

    /// The probability of an event, from its `exact` value, a `sample`, or both.
    pub(crate) fn rate(exact: Option<Exact>, sample: Option<Hits>) -> Self {
        let sample = sample.filter(|sample| sample.of > 0);
        let chance = exact.as_ref().map(|exact| exact.to_f64().clamp(0.0, 1.0));
        Self {
            estimate: sample.map(|sample| Estimate::of_rate(sample, chance)),
            surprise: (sample.zip(chance))
                .map(|(sample, chance)| binomial_surprise(sample.hits, sample.of, chance)),
            exact,
        }
    }

    /// The mean of a quantity with known `exact` moments. The values in `sample` are divided by
    /// `unit`.
    pub(crate) fn mean(law: ExactMoments, sample: Option<&Moments>, unit: u64) -> Self {
        let mut figure = Self::default();
        if let Some(sample) = sample.filter(|sample| sample.count > 0) {
            let (mean, count) = (sample.mean(unit), sample.count);
            let variance = sample.sample_variance(unit).as_ref().map(float);
            let truth = Some((law.mean.to_f64(), law.variance));
            figure.estimate = Some(Estimate::of_mean(float(&mean), count, variance, truth));
            figure.surprise =
                Some(bernstein_surprise(law.mean.distance(&mean), count, law.variance, law.reach));
        }
        Self { exact: Some(law.mean), ..figure }
    }

    /// The mean of a quantity whose distribution is unknown.
    ///
    /// A rare, extreme value may be missing from `sample`. So the standard error is widened as if
    /// one value at a distance of `reach` from the mean had been seen.
    pub(crate) fn unsolved_mean(sample: &Moments, unit: u64, reach: f64) -> Self {
        let estimate = (sample.count > 0).then(|| {
            let unseen = reach * reach / sample.count as f64;
            let variance = sample.sample_variance(unit).map(|seen| float(&seen) + unseen);
            Estimate::of_mean(float(&sample.mean(unit)), sample.count, variance, None)
        });
        Self { estimate, ..Self::default() }
    }

    /// The variance of a quantity whose true variance is `exact` and whose true mean is `mean`. No
    /// value of the quantity may be further than `largest` from zero.
    pub(crate) fn variance(
        exact: Ratio,
        mean: &Ratio,
        largest: f64,
        sample: Option<&Moments>,
        unit: u64,
    ) -> Self {
        // The check is made on the mean square. That is a mean of bounded values, so Bernstein's
        // inequality applies to it.
        let (mean_square, bound) = (&exact + mean.sqr(), largest * largest);
        let surprise = sample.filter(|sample| sample.count > 0).map(|sample| {
            let deviation = float(&(sample.mean_square(unit) - &mean_square));
            bernstein_surprise(deviation, sample.count, bound * float(&mean_square), bound)
        });
        let estimate = (sample.and_then(|sample| sample.sample_variance(unit))).map(|variance| {
            Estimate { value: float(&variance), std_error: None, interval: None, z: None }
        });
        Self { exact: Some(exact.into()), estimate, surprise }
    }

    /// This figure times `scale`, plus `shift`.
    pub(crate) fn affine(&self, scale: &Ratio, shift: &Ratio) -> Self {
        let (times, plus) = (float(scale), float(shift));
        let moved = |value: f64| value * times + plus;
        Self {
            exact: self.exact.as_ref().map(|exact| match exact {
                Exact::Counted(fraction) => (&fraction.0 * scale + shift).into(),
                solved => Exact::Solved(moved(solved.to_f64())),
            }),
            estimate: self.estimate.map(|estimate| Estimate {
                value: moved(estimate.value),
                std_error: estimate.std_error.map(|error| error * times.abs()),
                interval: (estimate.interval.map(|(low, high)| (moved(low), moved(high))))
                    .map(|(one, other)| (one.min(other), one.max(other))),
                z: estimate.z.filter(|_| !scale.is_zero()).map(|z| z * times.signum()),
            }),
            surprise: self.surprise,
        }
    }

    pub(crate) fn scaled(&self, scale: &Ratio) -> Self {
        self.affine(scale, &Ratio::ZERO)
    }

    /// Drops this figure's check if `is_redundant`. A check that repeats another, or that cannot
    /// fail, should not be counted among those made.
    pub(crate) fn unchecked_if(self, repeats: bool) -> Self {
        Self { surprise: self.surprise.filter(|_| !repeats), ..self }
    }

    pub(crate) fn unchecked(self) -> Self {
        self.unchecked_if(true)
    }

    /// This figure's check, labelled `name`, if it has one.
    pub(crate) fn check(&self, name: impl Display) -> Option<Check> {
        self.surprise.map(|surprise| Check { name: name.to_string(), surprise })
    }

    /// The exact value as a fraction. Panics unless it was counted, as every figure of a single
    /// round is.
    pub(crate) fn counted(&self) -> &Fraction {
        self.fraction().expect("a round's figures are counted")
    }

    pub(crate) fn negated(&self) -> Self {
        self.scaled(&Ratio::NEG_ONE)
    }

    /// The exact value if there is one, or else the estimate.
    pub(crate) fn value(&self) -> Option<f64> {
        self.exact_value().or(self.estimate.map(|estimate| estimate.value))
    }

    pub(crate) fn exact_value(&self) -> Option<f64> {
        self.exact.as_ref().map(Exact::to_f64)
    }

    /// The exact value for display. See [`Chance::shown`].
    pub(crate) fn shown(&self) -> Option<f64> {
        match &self.exact {
            Some(Exact::Chance(chance)) => Some(chance.shown()),
            _ => self.exact_value(),
        }
    }

    pub(crate) fn fraction(&self) -> Option<&Fraction> {
        match &self.exact {
            Some(Exact::Counted(fraction)) => Some(fraction),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
