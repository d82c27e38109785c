//! The chance that a sum of money runs out, as a function of the ante.

use super::exposure::{End, Exposure, Risk, Trials};
use super::simulated::SimulatedRisk;
use super::solved::SolvedRisk;
use crate::error::Result;
use crate::game::{MAX_ANTE, NetChances};

/// Solves the risk from the chances of a round's `nets` if that is affordable, or else simulates it.
pub(super) fn assess<'a>(
    exposure: Exposure,
    nets: Option<&NetChances>,
    trials: Trials<'a>,
) -> Result<Box<dyn Risk + 'a>> {
    Ok(match SolvedRisk::new(exposure, nets, trials.runner) {
        Some(solved) => Box::new(solved),
        None => Box::new(SimulatedRisk::at_round_antes(exposure, trials)?),
    })
}

/// The smallest or largest ante from `from` up that keeps ruin within `allowed`.
pub(super) fn search(
    risk: &mut dyn Risk,
    from: u64,
    allowed: f64,
    end: End,
) -> Result<Option<u64>> {
    loop {
        match search_tried(risk, from, allowed, end)? {
            Some(ante) if risk.refine(ante, end)? => {}
            found => return Ok(found),
        }
    }
}

/// Ruin need not rise with the ante, so bisection could miss it. This halves ranges all the same,
/// but drops one only when [`Risk::may_pass`] rules out all of it.
fn search_tried(risk: &dyn Risk, from: u64, allowed: f64, end: End) -> Result<Option<u64>> {
    let mut ranges = vec![(from, MAX_ANTE)];
    while let Some((low, high)) = ranges.pop() {
        if low > high || !risk.may_pass(low..=high, allowed)? {
            continue;
        }
        if low == high {
            return Ok(Some(low));
        }
        // The geometric mean, since the answer is usually far nearer 1 than 10^9.
        let middle = (low * high).isqrt();
        let (lower, upper) = ((low, middle), (middle + 1, high));
        ranges.extend(if end == End::Largest { [lower, upper] } else { [upper, lower] });
    }
    Ok(None)
}
