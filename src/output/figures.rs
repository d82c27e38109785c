//! Shows a figure's exact value beside its simulated estimate, with no more digits than the
//! estimate supports, and says whether the two agree.

use super::document::Document;
use super::grid::TextGrid;
use super::words::{count, decimal, fixed, magnitude, percent, round_percent};
use crate::game::number::grouped;
use crate::stats::{Check, Figure, Quantiles, disagreements, significant};

/// The heading of a column of estimates.
pub(super) const SIMULATED: &str = "Simulated";

pub(super) const TOO_LARGE_TO_SOLVE: &str =
    "An exact solution would be too large, so some figures come from simulation alone.";

/// The unit in which a figure is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    Percent,
    /// Antes, coins or rounds, with the given number of decimals.
    Plain(usize),
}

impl Scale {
    /// Formats a value that has no sampling error. `None` gives an empty cell.
    pub(crate) fn exact(self, value: Option<f64>) -> String {
        value.map_or(String::new(), |value| match self {
            Self::Percent => percent(value),
            Self::Plain(decimals) => fixed(value, decimals),
        })
    }

    /// Formats `value` ± the margin of its 95% interval, `low` to `high`. Both are rounded to the
    /// digits that the margin supports, and a plain figure to no more than its decimals.
    pub(crate) fn with_margin(self, value: f64, (low, high): (f64, f64)) -> String {
        let margin = (high - value).max(value - low);
        if margin <= 0.0 {
            return self.exact(Some(value));
        }
        let (times, unit) = if self == Self::Percent { (100.0, "%") } else { (1.0, "") };
        // Keep one digit of the margin, or two if it starts with 1 or 2 and one is too coarse.
        let last_digit = match (self, magnitude(margin * times / 3.0)) {
            (Self::Plain(decimals), digit) => digit.max(-(decimals as i32)),
            (Self::Percent, digit) => digit,
        };
        let step = libm::exp10(last_digit.into());
        let show = |number: f64| {
            fixed((number * times / step).round() * step, (-last_digit).max(0) as usize)
        };
        // Near 0 and 1 a rate's interval is lopsided, and a ± would reach past what is possible.
        let is_rate = self == Self::Percent && 0.0 <= low && high <= 1.0;
        if is_rate && margin > value.min(1.0 - value) * (1.0 + 1e-9) {
            return format!("{}% to {}%", show(low), show(high));
        }
        format!("{}{unit} ± {}{unit}", show(value), show(margin.max(step / times)))
    }

    fn roughly(self, value: f64) -> String {
        let value = significant(value, 2);
        match self {
            Self::Percent => format!("roughly {}", round_percent(value)),
            Self::Plain(decimals) => format!("roughly {}", decimal(value, decimals)),
        }
    }

    /// Formats the exact value if there is one, and otherwise the estimate.
    pub(crate) fn best(self, figure: &Figure) -> String {
        if figure.exact.is_some() { self.exact(figure.shown()) } else { self.estimate(figure) }
    }

    /// Formats the estimate with its margin. The result is empty if nothing was simulated.
    pub(crate) fn estimate(self, figure: &Figure) -> String {
        figure.estimate.map_or(String::new(), |estimate| {
            match (estimate.std_error, estimate.interval) {
                (Some(0.0), _) => self.exact(Some(estimate.value)),
                (_, None) => self.roughly(estimate.value),
                (_, Some(interval)) => self.with_margin(estimate.value, interval),
            }
        })
    }
}

/// A figure with its name, and the unit that it is shown in.
pub(super) type Named<'a> = (&'a str, Scale, &'a Figure);

/// A grid with one row for each of `figures`: its exact value, and its estimate.
pub(super) fn figures_grid<'a>(
    title: &str,
    figures: impl IntoIterator<Item = Named<'a>>,
) -> TextGrid {
    TextGrid::of(figures)
        .left(title, |(name, ..)| name)
        .right("Exact", |(_, scale, figure)| scale.exact(figure.shown()))
        .right(SIMULATED, |(_, scale, figure)| scale.estimate(figure))
        .into()
}

/// The percentiles of an amount at a few evenly spaced `times`: always the last, and never the
/// first. `unit` is what the times count.
pub(super) fn percentiles_grid(unit: &str, times: &[(u64, Quantiles)]) -> TextGrid {
    const MAX_ROWS: usize = 4;
    let later = &times[1..];
    let rows = later.iter().rev().step_by(later.len().div_ceil(MAX_ROWS)).rev();
    let mut grid = TextGrid::of(rows).right(unit, |&(time, _)| grouped(time));
    for (at, title) in ["5%", "25%", "Median", "75%", "95%"].into_iter().enumerate() {
        grid = grid.right(title, |(_, spread)| {
            let (_, coins) = spread.named()[at];
            decimal(coins, usize::from(coins < 1e3))
        });
    }
    grid.into()
}

/// Says whether the estimates agree with the exact figures. That is a detail, unless they do not.
pub(crate) fn add_cross_checks(document: &mut Document, checks: &[Check]) {
    let all = count(checks.len() as u64, "cross-check");
    match disagreements(checks, checks.len()).len() {
        0 if checks.is_empty() => {}
        0 => document.details.subheading("Checks").text(format!(
            "Simulation agrees with the exact figures in {all}. A ± marks a 95% interval."
        )),
        failed => document.notices.push(format!("SIMULATION DISAGREES in {failed} of {all}.")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Z_95;

    fn with_error(scale: Scale, value: f64, std_error: f64) -> String {
        scale.with_margin(value, (value - Z_95 * std_error, value + Z_95 * std_error))
    }

    #[test]
    fn an_estimate_shows_only_the_digits_its_error_supports() {
        assert_eq!(with_error(Scale::Percent, 0.027_123_4, 0.000_63), "2.71% ± 0.12%");
        assert_eq!(with_error(Scale::Percent, 0.027_123_4, 0.002), "2.7% ± 0.4%");
        assert_eq!(with_error(Scale::Percent, -0.000_01, 0.002), "0.0% ± 0.4%");
        assert_eq!(with_error(Scale::Plain(2), 123_456.789, 250.0), "123,500 ± 500");
        assert_eq!(with_error(Scale::Plain(2), 24.608_4, 0.001_3), "24.61 ± 0.01");
    }

    #[test]
    fn a_margin_never_reaches_past_what_a_rate_can_be() {
        assert_eq!(Scale::Percent.with_margin(0.94, (0.8, 0.99)), "80% to 99%");
        assert_eq!(Scale::Percent.with_margin(0.006, (0.002, 0.017)), "0.2% to 1.7%");
        assert_eq!(Scale::Percent.with_margin(0.006, (-0.005, 0.017)), "0.6% ± 1.1%");
    }
}
