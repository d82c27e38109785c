//! What each command says. Every sentence follows from the figures, so it holds for any rules.

pub(crate) mod audit;
pub(crate) mod bankroll;
pub(crate) mod card;
mod cautions;
pub(crate) mod craps;
mod crowd;
mod game;
mod goal_plan;
mod hand;
mod house_rules;
pub(crate) mod judge;
pub(crate) mod limits;
mod maths_sheet;
pub(crate) mod pairs;
pub(crate) mod prizes;
pub(crate) mod report;
pub(crate) mod strategies;
pub(crate) mod sweep;
pub(crate) mod takings;
mod thumb;
pub(crate) mod tune;

pub(crate) use game::odds;

use super::document::Grid;
use super::words::{Scale, count, one_in};
use crate::stats::{Check, Figure, disagreements};

const SIMULATED: &str = "Simulated";

/// Named figures, each exact and beside its estimate.
fn figures_grid<'a>(
    title: &str,
    figures: impl IntoIterator<Item = (&'a str, Scale, &'a Figure, IsChance)>,
) -> Grid {
    let rows = figures.into_iter().map(|(name, scale, figure, is_chance)| {
        let odds = figure.exact_value().filter(|_| is_chance == IsChance::Yes).map(one_in);
        let odds = odds.unwrap_or_default();
        [name.into(), scale.exact(figure.shown()), odds, scale.estimate(figure)]
    });
    Grid::new([title, "Exact", "", SIMULATED], rows)
}

/// Whether a figure also reads as "1 in N".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum IsChance {
    Yes,
    No,
}

/// A chance: exact, as "1 in N", and simulated.
fn chance_cells(chance: &Figure) -> [String; 3] {
    let simulated = chance.estimate.and_then(|it| Some((it.value, it.interval?)));
    [
        Scale::Percent.exact(chance.exact_value()),
        chance.exact_value().map(one_in).unwrap_or_default(),
        simulated
            .map(|(value, interval)| Scale::Percent.with_margin(value, interval))
            .unwrap_or_default(),
    ]
}

/// A few evenly spaced points of a course over time: its end, but never its start.
fn milestones<T>(course: &[T]) -> impl Iterator<Item = &T> {
    const MOST: usize = 4;
    let after_start = &course[1..];
    after_start.iter().rev().step_by(after_start.len().div_ceil(MOST)).rev()
}

/// Says what was simulated, and how it compared with the exact figures.
pub(crate) fn verdict(played: &str, seed: u64, checks: &[Check], shows_margins: bool) -> String {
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
