//! Finds the fewest coins that keep ruin in bounds, with few solutions of it.

use libm::log;

use crate::error::Result;

/// Past so many, a search closes in by steps alone, so that no shape of risk can slow it for long.
const MAX_AIMED_GUESSES: u32 = 10;

/// The least funds whose `ruin` is at most `most`. Ruin must never rise with the funds.
///
/// The logarithm of ruin is close to a straight line, so each guess is aimed along the line through
/// the last two. But money moves on a lattice, so ruin falls in stairs. Two guesses on one stair
/// are near the answer, and the search then steps off it in strides that double.
pub(super) fn least_funds(
    first_guess: u128,
    most: f64,
    mut ruin: impl FnMut(u128) -> Result<f64>,
) -> Result<u128> {
    // The answer is from `low` to `high`.
    let (mut low, mut high) = (0, u128::MAX);
    let (mut funds, mut stride, mut aimed) = (first_guess, 1u128, 0);
    // With no funds, ruin is about certain.
    let mut last = (0.0, 0.0);
    loop {
        let risk = ruin(funds)?;
        let is_enough = risk <= most;
        (low, high) = if is_enough { (low, funds) } else { (funds + 1, high) };
        if low == high {
            return Ok(high);
        }
        let guess = (0.0 < risk && risk < 1.0).then(|| {
            let here = (funds as f64, log(risk));
            let slope = (here.1 - last.1) / (here.0 - last.0);
            last = here;
            let distance = if slope < 0.0 && aimed < MAX_AIMED_GUESSES {
                aimed += 1;
                (((log(most) - here.1) / slope).abs().ceil() as u128).max(1)
            } else {
                stride = stride.saturating_mul(2);
                stride
            };
            // A line that is nearly level would aim absurdly far.
            if is_enough { funds.saturating_sub(distance) } else { funds + distance.min(8 * low) }
        });
        let blind_guess = if high == u128::MAX { 2 * low } else { low.midpoint(high) };
        funds = guess.filter(|guess| (low..high).contains(guess)).unwrap_or(blind_guess);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use libm::exp;

    use super::*;

    /// What is found for ruin that falls in stairs of this width, and how many stairs were tried.
    fn search(first_guess: u128, stair: u128, shape: fn(f64) -> f64) -> (u128, usize) {
        let mut tried = BTreeSet::new();
        let ruin = |funds: u128| {
            tried.insert(funds / stair);
            Ok(shape((funds / stair * stair) as f64))
        };
        (least_funds(first_guess, 0.01, ruin).unwrap(), tried.len())
    }

    #[test]
    fn finds_the_least_funds_whatever_the_shape_of_the_risk() {
        let shapes: [fn(f64) -> f64; 6] = [
            |funds| exp(-funds / 5000.0),
            |funds| exp(-(funds / 9000.0).powi(6)),
            |funds| 1.0 / (1.0 + funds / 300.0),
            |funds| if funds < 12_345.0 { 0.5 - funds * 1e-12 } else { 0.001 },
            |funds| if funds < 777.0 { 1.0 } else { 0.0 },
            |_| 0.005,
        ];
        for (shape, stair) in shapes.into_iter().flat_map(|it| [(it, 1), (it, 50), (it, 7001)]) {
            let least = (0..).step_by(stair as usize).find(|&funds| shape(funds as f64) <= 0.01);
            for first_guess in [1, 10_000, 1 << 50] {
                let (found, tried) = search(first_guess, stair, shape);
                assert!(Some(found) == least && tried < 100, "{found} {least:?} {tried}");
            }
        }
    }

    #[test]
    fn a_risk_that_falls_evenly_takes_few_solutions() {
        let (found, tried) = search(10_000, 50, |funds| 0.9 * exp(-funds / 15_000.0));
        assert!(found == 67_500 && tried <= 6, "{found} {tried}");
    }
}
