//! What could mislead in a sweep.

use super::{name, reading_figure_name, shown_figure};
use crate::output::view::strategies::{folds_all, loses_on};
use crate::output::words::count;
use crate::study::sweep::{Figures, Grid, Variant};

/// A reading matters once it moves a figure by half a percentage point.
pub(in crate::output::view) const NOTABLE_DIFFERENCE: f64 = 0.005;

pub(crate) fn warnings(grid: &Grid, variants: &[Variant]) -> Vec<String> {
    let skills = variants.iter().filter_map(|variant| variant.skill.as_ref());
    let folding = skills.map(|skill| &skill.always_folding).find(|names| !names.is_empty());
    let folding = folding.and_then(|names| folds_all(names));
    [losing_wager(grid, variants), folding, unclear(grid, variants)].into_iter().flatten().collect()
}

/// Names the first variant with a wager that the house loses on. The answer already counts those
/// that only the players' mistakes make look better than they are.
fn losing_wager(grid: &Grid, variants: &[Variant]) -> Option<String> {
    let mut losing = variants.iter().filter_map(|it| {
        let skill = it.skill.as_ref().filter(|skill| skill.is_best || skill.side_bet.is_some())?;
        Some((it, skill.losing_wagers().into_iter().next()?))
    });
    let (first, wager) = losing.next()?;
    let others = match losing.count() {
        0 => String::new(),
        others => {
            format!(" It loses on a wager in {} too.", count(others as u64, "other rule set"))
        }
    };
    Some(format!("With {}, the house {}{others}", name(grid, first), loses_on(&wager)))
}

/// Names the first variant whose answer hangs on how the table reads the rules.
fn unclear(grid: &Grid, variants: &[Variant]) -> Option<String> {
    let (key, _) = grid.base.rules.book().readings;
    let moves = |variant: &&Variant| {
        (reading_figure(&variant.figures) - reading_figure(&variant.other_figures)).abs()
            >= NOTABLE_DIFFERENCE
    };
    let mut sensitive = variants.iter().filter(moves);
    let first = sensitive.next().filter(|_| !grid.varies(key))?;
    let others = match sensitive.count() {
        0 => String::new(),
        others => format!(" The reading also moves {}.", count(others as u64, "other rule set")),
    };
    Some(format!(
        "{} gives a {} of {}, but {} if the table {}.{others} Post the {key} rule at the table.",
        name(grid, first),
        reading_figure_name(&first.figures),
        shown_figure(&first.figures),
        shown_figure(&first.other_figures),
        first.other_reading
    ))
}

/// The figure that the reading of the rules bears on.
fn reading_figure(figures: &Figures) -> f64 {
    figures.first_mover_advantage.unwrap_or(figures.house_edge)
}
