//! Shows a figure's exact value beside its simulated estimate, with no more digits than the
//! estimate supports, and says whether the two agree.

use super::document::TextGrid;
use super::words::{count, decimal, fixed, magnitude, one_in, percent, round_percent};
use crate::stats::{Check, Figure, disagreements, significant};

/// The heading of a column of estimates.
pub(super) const SIMULATED: &str = "Simulated";

pub(super) const TOO_LARGE_TO_SOLVE: &str =
    "An exact solution would be too large, so these figures come from simulation alone.";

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
    /// digits that the margin supports.
    pub(crate) fn with_margin(self, value: f64, (low, high): (f64, f64)) -> String {
        let margin = (high - value).max(value - low);
        if margin <= 0.0 {
            return self.exact(Some(value));
        }
        let (times, unit) = if self == Self::Percent { (100.0, "%") } else { (1.0, "") };
        // Keep one digit of the margin, or two if it starts with 1 or 2 and one is too coarse.
        let last_digit = magnitude(margin * times / 3.0);
        let step = libm::exp10(last_digit.into());
        let show = |number: f64| {
            fixed((number * times / step).round() * step, (-last_digit).max(0) as usize)
        };
        // Near 0 and 1 a rate's interval is lopsided, and a ± would reach past what is possible.
        let is_rate = self == Self::Percent && 0.0 <= low && high <= 1.0;
        if is_rate && margin > value.min(1.0 - value) * (1.0 + 1e-9) {
            return format!("{}% to {}%", show(low), show(high));
        }
        format!("{}{unit} ± {}{unit}", show(value), show(margin))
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

/// A grid with one row for each named figure: its exact value, and its estimate.
pub(super) fn figures_grid<'a>(
    title: &str,
    figures: impl IntoIterator<Item = (&'a str, Scale, &'a Figure, IsChance)>,
) -> TextGrid {
    let rows = figures.into_iter().map(|(name, scale, figure, is_chance)| {
        let odds = figure.exact_value().filter(|_| is_chance == IsChance::Yes).map(one_in);
        let odds = odds.unwrap_or_default();
        [name.into(), scale.exact(figure.shown()), odds, scale.estimate(figure)]
    });
    TextGrid::new([title, "Exact", "", SIMULATED], rows)
}

/// Whether a figure is a probability, and so is also shown as "1 in N".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum IsChance {
    Yes,
    No,
}

/// The three cells of a probability: exact, as "1 in N", and simulated.
pub(super) fn chance_cells(chance: &Figure) -> [String; 3] {
    let simulated = chance.estimate.and_then(|it| Some((it.value, it.interval?)));
    [
        Scale::Percent.exact(chance.exact_value()),
        chance.exact_value().map(one_in).unwrap_or_default(),
        simulated
            .map(|(value, interval)| Scale::Percent.with_margin(value, interval))
            .unwrap_or_default(),
    ]
}

/// Picks a few evenly spaced points of a time `series`, always its last and never its first.
pub(super) fn checkpoints<T>(series: &[T]) -> impl Iterator<Item = &T> {
    const MAX_POINTS: usize = 4;
    let after_start = &series[1..];
    after_start.iter().rev().step_by(after_start.len().div_ceil(MAX_POINTS)).rev()
}

/// Says how much was `played`, with which `seed`, and whether the estimates agree with the exact
/// figures. Set `shows_margins` if the text above has a ± that needs explaining.
pub(crate) fn simulation_summary(
    played: &str,
    seed: u64,
    checks: &[Check],
    shows_margins: bool,
) -> String {
    let outcome = match (checks.len() as u64, disagreements(checks, checks.len()).len()) {
        (0, _) => String::new(),
        (1, 0) => " Simulation agrees in its one cross-check.".into(),
        (all, 0) => format!(" Simulation agrees in all {}.", count(all, "cross-check")),
        (all, failed) => {
            format!(" SIMULATION DISAGREES in {failed} of {}.", count(all, "cross-check"))
        }
    };
    let key = if shows_margins { "; ± marks a 95% interval" } else { "" };
    format!("Played {played} with seed {seed}{key}.{outcome}")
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
    }

    #[test]
    fn a_margin_never_reaches_past_what_a_rate_can_be() {
        assert_eq!(Scale::Percent.with_margin(0.94, (0.8, 0.99)), "80% to 99%");
        assert_eq!(Scale::Percent.with_margin(0.006, (0.002, 0.017)), "0.2% to 1.7%");
        assert_eq!(Scale::Percent.with_margin(0.006, (-0.005, 0.017)), "0.6% ± 1.1%");
    }
}
