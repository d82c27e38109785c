//! A grid of rule sets.

use crate::output::document::{Document, Grid};
use crate::output::words::{Scale, count, fixed, percent, round_percent, rules_used, signed};
use crate::study::sweep::{self, Figures, Sweep, Swept, Variant};

/// A search's first finds are the ones that matter; a grid that was asked for is shown whole.
const FINDS_SHOWN: usize = 20;

const NAME_WIDTH: usize = 40;

/// A reading matters once it moves a figure by half a percentage point.
const NOTABLE_DIFFERENCE: f64 = 0.005;

pub(crate) fn sweep(asked: &Sweep, grid: &sweep::Grid, swept: &Swept) -> Document {
    let mut document = Document::answering(answer(asked, grid, swept), terms(grid));
    let variants = &swept.variants;
    let Some(first) = variants.first() else { return document };
    let shown = if grid.is_menu { variants.len().min(FINDS_SHOWN) } else { variants.len() };
    // Indented, so that the rest of a long name is not taken for a row of its own.
    let hanging = textwrap::Options::new(NAME_WIDTH)
        .subsequent_indent("  + ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let rows = variants[..shown].iter().map(|variant| {
        let figures = variant.figures;
        let advantage =
            figures.first_mover_advantage.map(|it| signed(percent(it))).unwrap_or_default();
        let other = shown_figure(&variant.other_figures);
        [
            textwrap::fill(&name(grid, variant), &hanging),
            percent(figures.house_edge),
            Scale::Percent.exact(figures.fold_rate),
            fixed(figures.std_dev, 2),
            advantage,
            other,
        ]
    });
    document.grid(Grid::new(
        ["Rules", "Edge", "Folds", "Std dev", "First mover", "Other reading"],
        rows,
    ));
    let (key, _) = grid.base.rules.book().readings;
    let reading = match variants.iter().all(|variant| variant.other_reading == first.other_reading)
    {
        true => format!("if the table {}", first.other_reading),
        false => format!("with the other {key}"),
    };
    let more = if shown < variants.len() {
        format!(" --format csv lists all {}.", variants.len())
    } else {
        String::new()
    };
    document.text(format!(
        "\"Other reading\" is the {} {reading}.{more}",
        reading_figure_name(&first.figures)
    ));
    document
}

fn name(grid: &sweep::Grid, variant: &Variant) -> String {
    if grid.is_menu {
        return if variant.changes().is_empty() {
            "no change".into()
        } else {
            variant.changes().join(" ")
        };
    }
    let settings =
        grid.axes.iter().zip(&variant.values).map(|(axis, value)| format!("{}={value}", axis.key));
    settings.collect::<Vec<_>>().join(" ")
}

fn answer(asked: &Sweep, grid: &sweep::Grid, swept: &Swept) -> String {
    let (variants, tried) = (&swept.variants[..], count(swept.tried as u64, "rule set"));
    let Some(range) = &asked.edge else {
        let edges = || variants.iter().map(|variant| variant.figures.house_edge);
        let (lowest, highest) =
            (edges().fold(f64::INFINITY, f64::min), edges().fold(f64::NEG_INFINITY, f64::max));
        let worked_out = count(variants.len() as u64, "rule set");
        return match variants {
            [] => "No rule set was finished.".into(),
            _ if lowest == highest => {
                format!("Over {worked_out} the house edge is {}.", percent(lowest))
            }
            _ => format!(
                "Over {worked_out} the house edge runs from {} to {}.",
                percent(lowest),
                percent(highest)
            ),
        };
    };
    let range = format!(
        "a house edge from {} to {}",
        round_percent(*range.start()),
        round_percent(*range.end())
    );
    match variants.len() {
        0 => format!("None of {tried} has {range}. Widen --edge, or try other values with --vary."),
        found => {
            let order = if grid.is_menu { ", fewest changes first" } else { "" };
            format!(
                "{found} of {tried} {} {range}{order}.",
                if found == 1 { "has" } else { "have" }
            )
        }
    }
}

/// The figure that the reading of the rules bears on.
fn reading_figure(figures: &Figures) -> f64 {
    figures.first_mover_advantage.unwrap_or(figures.house_edge)
}

fn shown_figure(figures: &Figures) -> String {
    figures.first_mover_advantage.map_or(percent(figures.house_edge), |it| signed(percent(it)))
}

fn reading_figure_name(figures: &Figures) -> &'static str {
    if figures.first_mover_advantage.is_some() { "first-mover advantage" } else { "house edge" }
}

/// Names the first variant whose answer hangs on how the table reads the rules.
pub(crate) fn warning(grid: &sweep::Grid, variants: &[Variant]) -> Option<String> {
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

/// The usual terms, less what is varied.
pub(crate) fn terms(grid: &sweep::Grid) -> String {
    let base = &grid.base;
    let players = if grid.varies_players() {
        String::new()
    } else {
        format!(", {}", count(base.players as u64, "player"))
    };
    let names: Vec<String> = base.strategies.iter().map(|strategy| strategy.name()).collect();
    let strategy = match &names[..] {
        [] if base.rules.takes_strategy() => ", best play for each".into(),
        [] => String::new(),
        names => format!(", strategy {}", names.join("; ")),
    };
    format!(
        "{}{players}{strategy}. Other rules: {}.",
        base.rules.book().title,
        rules_used(&base.rules.to_string())
    )
}
