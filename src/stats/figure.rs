//! A figure is one reported quantity: its exact value, its simulated estimate, and how well the two
//! agree. A [`Metric`] is a figure with a name and a seat, as users see it.

use std::fmt::{self, Display};

use super::check::{Check, bernstein_surprise, binomial_surprise};
use super::estimate::{ClusteredHits, Estimate, Hits};
use super::fraction::{Fraction, Ratio, float};
use super::moments::Moments;

/// A probability that was computed in floating point, or sampled.
///
/// Rounding and underflow can make a possible event look impossible, or a certain one look
/// doubtful. So the caller states separately whether the event can happen and can fail.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Chance {
    pub value: f64,
    /// Whether the event is neither impossible nor certain.
    pub is_uncertain: bool,
}

impl Chance {
    pub(crate) fn new(value: f64, can_happen: bool, can_fail: bool) -> Self {
        let is_uncertain = can_happen && can_fail;
        let value = if is_uncertain { value.clamp(0.0, 1.0) } else { u8::from(can_happen).into() };
        Self { value, is_uncertain }
    }

    /// The probability for display: 0 only if the event is impossible, and 1 only if it is certain.
    pub(crate) fn shown(self) -> f64 {
        if self.is_uncertain {
            self.value.clamp(f64::EPSILON, 1.0 - f64::EPSILON)
        } else {
            self.value
        }
    }
}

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
    pub(crate) fn mean(exact: ExactMoments, sample: Option<&Moments>, unit: u64) -> Self {
        let mut figure = Self::default();
        if let Some(sample) = sample.filter(|sample| sample.count > 0) {
            let (mean, count) = (sample.mean(unit), sample.count);
            let variance = sample.sample_variance(unit).as_ref().map(float);
            let truth = Some((exact.mean.to_f64(), exact.variance));
            figure.estimate = Some(Estimate::of_mean(float(&mean), count, variance, truth));
            figure.surprise = Some(bernstein_surprise(
                exact.mean.distance(&mean),
                count,
                exact.variance,
                exact.reach,
            ));
        }
        Self { exact: Some(exact.mean), ..figure }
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
    pub(crate) fn unchecked_if(self, is_redundant: bool) -> Self {
        Self { surprise: self.surprise.filter(|_| !is_redundant), ..self }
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

impl ClusteredHits {
    /// The rate as a figure with no exact value.
    pub(crate) fn figure(&self) -> Figure {
        Figure { estimate: self.estimate(), ..Figure::default() }
    }
}

/// The part of the table that a [`Metric`] describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Seat {
    /// One seat, counted from 1. In craps, the place in turn order.
    Number(usize),
    /// All seats together.
    Table,
}

impl Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "seat {number}"),
            Self::Table => f.write_str("table"),
        }
    }
}

/// One row of the `metrics` table: an exact value, an estimate, or both.
#[derive(Debug, Clone, PartialEq)]
pub struct Metric {
    seat: Seat,
    name: &'static str,
    pub(crate) figure: Figure,
}

impl Metric {
    pub(crate) fn new(seat: Seat, name: &'static str, figure: &Figure) -> Self {
        Self { seat, name, figure: figure.clone() }
    }

    pub(crate) fn all<const N: usize>(
        seat: Seat,
        figures: [(&'static str, &Figure); N],
    ) -> [Self; N] {
        figures.map(|(name, figure)| Self::new(seat, name, figure))
    }

    /// The seat that this metric describes, or the whole table.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The metric's name, such as `house_edge`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The exact value as a fraction. Metrics of whole nights have none.
    pub fn fraction(&self) -> Option<&Fraction> {
        self.figure.fraction()
    }

    /// The exact value as a float. Metrics of whole nights have one only if the night could be
    /// solved without simulation.
    pub fn exact(&self) -> Option<f64> {
        self.figure.exact_value()
    }

    /// What a simulation measured, if one was run.
    pub fn estimate(&self) -> Option<Estimate> {
        self.figure.estimate
    }

    pub(crate) fn check(&self) -> Option<Check> {
        self.figure.check(format_args!("{} {}", self.seat, self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::estimate::{Z_95, rate_interval};
    use crate::stats::ratio;

    #[test]
    fn what_is_open_is_never_shown_as_certain() {
        let shown = |value, can_fail| Chance::new(value, true, can_fail).shown();
        assert!(0.0 < shown(0.0, true));
        assert!(shown(1.0, true) < 1.0);
        assert_eq!(shown(0.3, false), 1.0);
    }

    fn near(value: Option<f64>, expected: f64) -> bool {
        value.is_some_and(|value| (value - expected).abs() < 1e-9)
    }

    fn rate(chance: Ratio, hits: u64, of: u64) -> Figure {
        Figure::rate(Some(chance.into()), Some(Hits { hits, of }))
    }

    #[test]
    fn a_rate_takes_the_larger_of_its_two_errors_and_its_z_from_the_truth() {
        let estimate = rate(ratio(1, 10u8), 20, 100).estimate.unwrap();
        assert_eq!(estimate.value, 0.2);
        assert!(near(estimate.std_error, 0.04));
        assert!(near(estimate.z, 10.0 / 3.0));
        assert_eq!(estimate.interval, Some(rate_interval(20.0, 100.0)));
        let estimate = rate(ratio(1, 2u8), 20, 100).estimate.unwrap();
        assert!(near(estimate.std_error, 0.05));
        assert!(near(estimate.z, -6.0));
        assert!(near(estimate.interval.map(|(low, high)| high - low), 0.1 * Z_95));
    }

    #[test]
    fn a_possible_event_that_never_came_up_is_still_uncertain() {
        for hits in [0, 50] {
            let estimate = rate(ratio(1, 1000u16), hits, 50).estimate.unwrap();
            assert!(near(estimate.std_error, rate_interval(0.0, 50.0).1 / (2.0 * Z_95)));
        }
        let impossible = rate(Ratio::ZERO, 0, 50).estimate.unwrap();
        assert_eq!((impossible.std_error, impossible.z), (Some(0.0), None));
    }

    #[test]
    fn an_empty_sample_estimates_nothing() {
        let exact = ExactMoments::of([(0, 1), (1, 1)], 1);
        let nothing = Moments::default();
        for figure in [
            rate(ratio(1, 2u8), 0, 0),
            Figure::mean(exact, Some(&nothing), 1),
            Figure::variance(ratio(1, 2u8), &Ratio::ZERO, 1.0, Some(&nothing), 1),
        ] {
            assert_eq!(
                (figure.estimate, figure.surprise, figure.exact_value()),
                (None, None, Some(0.5))
            );
        }
    }

    #[test]
    fn reach_is_the_distance_to_the_furthest_possible_value() {
        let exact = ExactMoments::of([(-2, 3), (10, 1), (1000, 0)], 2);
        assert_eq!((exact.mean.to_f64(), exact.variance, exact.reach), (0.5, 6.75, 4.5));
    }

    #[test]
    fn a_mean_carries_its_error_interval_z_and_surprise() {
        let exact = ExactMoments { mean: Ratio::ONE.into(), variance: 16.0, reach: 12.0 };
        let figure = Figure::mean(exact, Some(&Moments::of([(0, 1), (8, 3)])), 2);
        let estimate = figure.estimate.unwrap();
        assert_eq!((estimate.value, estimate.std_error, estimate.z), (3.0, Some(2.0), Some(1.0)));
        assert_eq!(estimate.interval, Some((3.0 - 2.0 * Z_95, 3.0 + 2.0 * Z_95)));
        assert!(near(figure.surprise, 1.0 / 3.0));
    }

    #[test]
    fn a_mean_takes_the_larger_of_the_samples_variance_and_the_true_one() {
        let estimate = |size: i64, seen: &[(i64, u64)]| {
            let exact = ExactMoments::of([(-size, 1), (size, 1)], 1);
            Figure::mean(exact, Some(&Moments::of(seen.to_vec())), 1).estimate.unwrap()
        };
        assert_eq!(estimate(2, &[(2, 1)]).std_error, Some(2.0));
        assert_eq!(estimate(2, &[(2, 3), (1, 1)]).std_error, Some(1.0));
        assert_eq!(estimate(2, &[(0, 3), (8, 1)]).std_error, Some(2.0));
        assert_eq!(estimate(0, &[(0, 4)]).z, None);
    }

    #[test]
    fn an_unsolved_mean_allows_for_one_value_that_did_not_come_up() {
        let error = |seen: &[(i64, u64)]| {
            Figure::unsolved_mean(&Moments::of(seen.to_vec()), 1, 6.0)
                .estimate
                .map(|it| it.std_error)
        };
        assert_eq!([error(&[]), error(&[(2, 1)])], [None, Some(None)]);
        assert_eq!(
            [error(&[(2, 4)]), error(&[(0, 3), (8, 1)])],
            [Some(Some(1.5)), Some(Some(2.5))]
        );
    }

    #[test]
    fn a_solved_mean_is_forgiven_its_rounding_and_no_more() {
        let surprise = |mean| {
            let exact = ExactMoments { mean: Exact::Solved(mean), variance: 0.0, reach: 0.0 };
            Figure::mean(exact, Some(&Moments::of([(1000, 5)])), 1).surprise.unwrap()
        };
        assert_eq!(surprise(1000.0 + 1e-7), 0.0);
        assert_eq!(surprise(1000.0 + 1e-5), f64::INFINITY);
    }

    #[test]
    fn a_variance_is_checked_through_its_mean_square() {
        let sample = Moments::of([(0, 5), (6, 5)]);
        let figure = Figure::variance(Ratio::ONE, &ratio(1, 2u8), 3.0, Some(&sample), 2);
        assert_eq!(figure.estimate.unwrap().value, 2.5);
        assert!(near(figure.surprise, bernstein_surprise(3.25, 10, 11.25, 9.0)));
    }

    #[test]
    fn a_negative_scale_turns_the_interval_and_z_round() {
        let before = rate(ratio(1, 10u8), 20, 100);
        let after = before.affine(&Ratio::from(-3), &Ratio::from(2));
        let ((low, high), estimate) = (rate_interval(20.0, 100.0), after.estimate.unwrap());
        assert_eq!(after.fraction(), Some(&Fraction::new(17, 10)));
        assert!(
            near(Some(estimate.value), 1.4)
                && near(estimate.std_error, 0.12)
                && near(estimate.z, -10.0 / 3.0)
        );
        assert_eq!(estimate.interval, Some((2.0 - 3.0 * high, 2.0 - 3.0 * low)));
        assert_eq!(before.scaled(&Ratio::ZERO).estimate.unwrap().z, None);
    }
}
