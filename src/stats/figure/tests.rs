use super::*;
use crate::stats::interval::wilson;
use crate::stats::{Z_95, ratio};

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
    assert!(near(estimate.std_error, 0.04) && near(estimate.z, 10.0 / 3.0));
    assert_eq!(estimate.interval, Some(wilson(20, 100)));
    let estimate = rate(ratio(1, 2u8), 20, 100).estimate.unwrap();
    assert!(near(estimate.std_error, 0.05) && near(estimate.z, -6.0));
    assert!(near(estimate.interval.map(|(low, high)| high - low), 0.1 * Z_95));
}

#[test]
fn a_possible_event_that_never_came_up_is_still_uncertain() {
    for hits in [0, 50] {
        let estimate = rate(ratio(1, 1000u16), hits, 50).estimate.unwrap();
        assert!(near(estimate.std_error, wilson(0, 50).1 / (2.0 * Z_95)));
    }
    let impossible = rate(Ratio::ZERO, 0, 50).estimate.unwrap();
    assert_eq!((impossible.std_error, impossible.z), (Some(0.0), None));
}

#[test]
fn an_empty_sample_estimates_nothing() {
    let law = ExactMoments::of([(0, 1), (1, 1)], 1);
    let nothing = Moments::default();
    for figure in [
        rate(ratio(1, 2u8), 0, 0),
        Figure::mean(law, Some(&nothing), 1),
        Figure::variance(ratio(1, 2u8), &Ratio::ZERO, 1.0, Some(&nothing), 1),
    ] {
        assert_eq!(
            (figure.estimate, figure.surprise, figure.exact_value()),
            (None, None, Some(0.5))
        );
    }
}

#[test]
fn a_law_reaches_as_far_as_its_furthest_possible_value() {
    let law = ExactMoments::of([(-2, 3), (10, 1), (1000, 0)], 2);
    assert_eq!((law.mean.to_f64(), law.variance, law.reach), (0.5, 6.75, 4.5));
}

#[test]
fn a_mean_carries_its_error_interval_z_and_surprise() {
    let law = ExactMoments { mean: Ratio::ONE.into(), variance: 16.0, reach: 12.0 };
    let figure = Figure::mean(law, Some(&Moments::of([(0, 1), (8, 3)])), 2);
    let estimate = figure.estimate.unwrap();
    assert_eq!((estimate.value, estimate.std_error, estimate.z), (3.0, Some(2.0), Some(1.0)));
    assert_eq!(estimate.interval, Some((3.0 - 2.0 * Z_95, 3.0 + 2.0 * Z_95)));
    assert!(near(figure.surprise, 1.0 / 3.0));
}

#[test]
fn a_mean_takes_the_larger_of_the_samples_variance_and_the_true_one() {
    let estimate = |size: i64, seen: &[(i64, u64)]| {
        let law = ExactMoments::of([(-size, 1), (size, 1)], 1);
        Figure::mean(law, Some(&Moments::of(seen.to_vec())), 1).estimate.unwrap()
    };
    assert_eq!(estimate(2, &[(2, 1)]).std_error, Some(2.0));
    assert_eq!(estimate(2, &[(2, 3), (1, 1)]).std_error, Some(1.0));
    assert_eq!(estimate(2, &[(0, 3), (8, 1)]).std_error, Some(2.0));
    assert_eq!(estimate(0, &[(0, 4)]).z, None);
}

#[test]
fn an_unsolved_mean_allows_for_one_value_that_did_not_come_up() {
    let error = |seen: &[(i64, u64)]| {
        Figure::unsolved_mean(&Moments::of(seen.to_vec()), 1, 6.0).estimate.map(|it| it.std_error)
    };
    assert_eq!([error(&[]), error(&[(2, 1)])], [None, Some(None)]);
    assert_eq!([error(&[(2, 4)]), error(&[(0, 3), (8, 1)])], [Some(Some(1.5)), Some(Some(2.5))]);
}

#[test]
fn a_solved_mean_is_forgiven_its_rounding_and_no_more() {
    let surprise = |mean| {
        let law = ExactMoments { mean: Exact::Solved(mean), variance: 0.0, reach: 0.0 };
        Figure::mean(law, Some(&Moments::of([(1000, 5)])), 1).surprise.unwrap()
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
    let ((low, high), estimate) = (wilson(20, 100), after.estimate.unwrap());
    assert_eq!(after.fraction(), Some(&Fraction::new(17, 10)));
    assert!(
        near(Some(estimate.value), 1.4)
            && near(estimate.std_error, 0.12)
            && near(estimate.z, -10.0 / 3.0)
    );
    assert_eq!(estimate.interval, Some((2.0 - 3.0 * high, 2.0 - 3.0 * low)));
    assert_eq!(before.scaled(&Ratio::ZERO).estimate.unwrap().z, None);
}
