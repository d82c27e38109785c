//! Whose a plot is, and the scales that it shares with those it will be compared to.

use crate::game::Rulebook;
use crate::hand::Family;
use crate::study::limits::{AnteOutlook, LimitAdvice};
use crate::study::report::{Finished, InDepth};

/// A scale is shared only with those up to so many times as long, which leave its point to be seen.
const MAX_STRETCH: f64 = 4.0;

#[derive(Default)]
pub(crate) struct Frame<'a> {
    /// Starts the file's name.
    pub(super) stem: &'a str,
    pub(super) game: &'a str,
    /// What the axes of purses, antes and edges must reach.
    pub(super) purses: Vec<f64>,
    pub(super) antes: Vec<f64>,
    pub(super) edges: Vec<f64>,
}

impl<'a> Frame<'a> {
    pub(super) fn alone(book: &'a Rulebook) -> Self {
        Self { stem: book.name, game: book.title, ..Self::default() }
    }

    /// For one of a report's studies, which is called `game`.
    pub(crate) fn among(study: Finished<'a>, game: &'a str, all: &[Finished]) -> Self {
        let shared = |span: fn(&InDepth) -> Option<[f64; 2]>| {
            let length = |[low, high]: [f64; 2]| high - low;
            let most = span(study.depth).map_or(0.0, length) * MAX_STRETCH;
            let others = all.iter().filter_map(|other| span(other.depth));
            others.filter(|&other| length(other) <= most).flatten().collect()
        };
        Self {
            stem: &study.game.name,
            game,
            purses: shared(|it| {
                span(it.nights.purses.iter().flat_map(|it| [it.purse.p5, it.purse.p95]))
            }),
            antes: shared(|it| Some([0.0, antes_that_matter(&it.limits)])),
            edges: shared(|it| {
                let tuning = it.tuning.as_ref()?;
                let scores = tuning.family(Family::Sum).iter().chain([tuning.best()]);
                span(scores.map(|score| score.house_edge().to_f64()))
            }),
        }
    }
}

fn span(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values
        .map(|value| [value; 2])
        .reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
}

/// A far-off posted maximum, or "no limit", would squeeze the limits that were found into a corner.
fn antes_that_matter(limits: &LimitAdvice) -> f64 {
    let found = [
        limits.break_even,
        limits.lowest_minimum(),
        limits.highest_minimum(),
        limits.highest_maximum(),
    ];
    let found = found.into_iter().flatten().filter(|&ante| ante < limits.goals.top_ante());
    let most = 2 * found.fold(5, u64::max);
    // The lines end at the last ante that was worked out.
    let worked_out = limits.antes().iter().map(AnteOutlook::ante);
    worked_out.filter(|&ante| ante <= most).max().unwrap_or(most) as f64
}
