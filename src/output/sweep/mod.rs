//! The output of `sweep`: one row for each rule set, and cautions about those that could mislead.
//! The output of `sweep --prizes` is in `prizes`.
//!
//! A sweep without `--vary` searches the game's *menu*, its built-in list of usual house rules. The
//! *other reading* is the second way to read an ambiguous published rule.

mod plot;
pub(crate) mod prizes;

use std::collections::HashMap;

use plot::SIMULATED_FIGURES;
pub(crate) use plot::plot_names;

use super::document::Document;
use super::figures::{SIMULATED, Scale};
use super::grid::{GridBuilder, TextGrid};
use super::strategies::folds_all;
use super::words::{count, fixed, list, other_rules, paragraph, percent, round_percent, signed};
use crate::game::number::grouped;
use crate::game::{Skill, seat_by_seat};
use crate::hand::{BestPlay, Strategy};
use crate::scenario::Rules;
use crate::stats::{Estimate, Figure};
use crate::study::sweep::{
    ANTE_KEY, Edge, HeadlineFigures, PLAYERS, RuleGrid, STRATEGY, Sweep, SweepResult, Variant,
};

/// With more varied keys than this, one column names them all.
const MAX_KEY_COLUMNS: usize = 3;

/// The width of that column.
const NAME_WIDTH: usize = 40;

pub(crate) fn document(study: &Sweep, grid: &RuleGrid, swept: &SweepResult) -> Document {
    let mut document = Document::new(lead(study, grid, swept), assumed(grid));
    let variants = &swept.variants;
    let Some(first) = variants.first() else { return document };
    document.cautions = cautions(study, grid, variants);

    // A search of the menu finds many ways to the same figures. The first is the simplest.
    let (mut rows, mut alike) = (Vec::from_iter(variants), HashMap::<_, u64>::new());
    if grid.is_menu {
        rows.retain(|variant| {
            let seen = alike.entry(figures_shown(variant)).or_default();
            *seen += 1;
            *seen == 1
        });
    }
    let others_alike = |variant| alike.get(&figures_shown(variant)).map_or(0, |seen| seen - 1);
    let has_mistakes = variants.iter().flat_map(|it| &it.skill).any(|skill| !skill.is_best);
    document.support.grid(
        named_rows(grid, rows)
            .right("Win\nrate", |it| (!grid.is_menu).then(|| percent(it.win_rate())))
            .right("House\nedge", |it| percent(it.house_edge()))
            // With a turn order, the edge is a cut of the pot, which no dice can change.
            .right(SIMULATED, |it| {
                let estimates = it.estimates().filter(|it| it.first_mover_advantage.is_none());
                estimates.map(|estimates| with_margin(estimates.house_edge))
            })
            .right("At\nante", |it| it.ante().filter(|_| !grid.varies(ANTE_KEY)).map(grouped))
            .right("Against\nbest play", |it| {
                it.best_play_house_edge().filter(|_| has_mistakes).map(percent)
            })
            .right("Side bet's\nown edge", |it| it.side_edge().map(percent))
            .right("Folds", |it| it.fold_rate().map(percent))
            .right("First-mover\nadvantage", |it| advantage(&it.figures))
            .right(SIMULATED, |it| it.estimates()?.first_mover_advantage.map(with_margin))
            .right("Others\nalike", |it| (others_alike(it) > 0).then(|| grouped(others_alike(it)))),
    );
    if variants.iter().any(|variant| variant.ante().is_some()) {
        document.support.text("These edges hold only for their ante and number of players.");
    }

    let (key, _) = grid.base.rules.book().readings;
    let figure = if advantage(&first.figures).is_some() { "First mover" } else { "House edge" };
    document.details.subheading("More figures").text(match grid.varies(key) {
        true => format!("The other reading has the other {key}."),
        false => format!("In the other reading, the table {}.", first.other_reading),
    });
    document.details.grid(
        named_rows(grid, variants)
            .right("Std dev", |it| fixed(it.std_dev(), 2))
            .right(&format!("{figure} in\nthe other reading"), |it| {
                advantage(&it.other_figures).unwrap_or(percent(it.other_figures.house_edge))
            }),
    );
    if !swept.checks.is_empty() {
        if variants.iter().all(|variant| variant.estimates().is_some_and(|it| it.agrees)) {
            document
                .lead
                .push("Each was also simulated, and agrees with its exact figures.".into());
        }
        let mut rows = named_rows(grid, variants);
        for figure in SIMULATED_FIGURES {
            rows = rows.right(figure.title, |it| (figure.estimate)(it).map(with_margin));
        }
        document.details.subheading("Estimates").grid(rows);
    }
    document.details.plots(plot::plots(grid, variants));
    document
}

fn with_margin(estimate: Estimate) -> String {
    Scale::Percent.estimate(&Figure::estimated(estimate))
}

fn advantage(figures: &HeadlineFigures) -> Option<String> {
    figures.first_mover_advantage.map(|advantage| signed(percent(advantage)))
}

/// The figures by which a reader tells rule sets apart.
fn figures_shown(variant: &Variant) -> [Option<u64>; 5] {
    let HeadlineFigures { house_edge, fold_rate, first_mover_advantage, .. } = variant.figures;
    let (best, side) = (variant.best_play_house_edge(), variant.side_edge());
    [Some(house_edge), fold_rate, first_mover_advantage, best, side].map(|it| it.map(f64::to_bits))
}

/// Starts a grid whose first columns name each rule set.
fn named_rows<'a>(
    grid: &RuleGrid,
    rows: impl IntoIterator<Item = &'a Variant>,
) -> GridBuilder<&'a Variant> {
    let mut rows = TextGrid::list(rows, "sweep");
    if grid.is_menu || grid.axes.len() > MAX_KEY_COLUMNS {
        // Indented, so that the rest of a long name is not taken for a row of its own.
        let hanging = textwrap::Options::new(NAME_WIDTH)
            .subsequent_indent("  + ")
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        return rows.left("Rules", |variant| textwrap::fill(&name(grid, variant), &hanging));
    }
    for (at, axis) in grid.axes.iter().enumerate() {
        rows = rows.left(&axis.key, |variant| variant.values[at].1.to_string());
    }
    rows
}

/// The settings that distinguish `variant`.
fn name(grid: &RuleGrid, variant: &Variant) -> String {
    match variant.changes() {
        _ if !grid.is_menu => variant.settings(),
        [] => "the unchanged game".into(),
        changes => changes.join(" "),
    }
}

fn lead(study: &Sweep, grid: &RuleGrid, swept: &SweepResult) -> String {
    let (tried, found) = (count(swept.tried as u64, "rule set"), &swept.variants);
    let range = |range: [f64; 2]| range.map(round_percent).join(" to ");
    let mut wanted = Vec::new();
    if let Some(Edge::Within(edges)) = study.edge {
        wanted.push(format!("a house edge of {}", range(edges)));
    }
    wanted.extend(study.folds.map(|folds| format!("{} of hands folded", range(folds))));
    wanted.extend(study.whole_coins.then(|| "payouts in whole coins".into()));
    let wanted = list(&wanted);

    match (found.first(), study.edge) {
        (None, _) if wanted.is_empty() => "No rule set was finished.".into(),
        (None, _) => {
            format!("None of {tried} has {wanted}. Widen the search, or add to it with --vary.")
        }
        (Some(nearest), Some(Edge::Nearest(edge))) => {
            let safe = if are_safe_first(study, found) { " safe" } else { "" };
            let (edge, name) = (round_percent(edge), name(grid, nearest));
            format!("Of {tried}, the nearest{safe} one to a house edge of {edge} is {name}.")
        }
        _ if wanted.is_empty() => {
            let edges = span(found.iter().map(Variant::house_edge)).unwrap_or_default();
            let advantages = span(found.iter().filter_map(Variant::first_mover_advantage));
            let advantages = advantages.map(|span| format!("The first-mover advantage is {span}."));
            paragraph([Some(format!("Over {tried} the house edge is {edges}.")), advantages])
        }
        _ => {
            let order =
                if grid.is_menu { " Those with the fewest changes come first." } else { "" };
            let have = if found.len() == 1 { "has" } else { "have" };
            format!("{} of {tried} {have} {wanted}.{order}", grouped(found.len() as u64))
        }
    }
}

/// The lowest and the highest of `shares`, or one figure if they read the same.
fn span(shares: impl Iterator<Item = f64> + Clone) -> Option<String> {
    let (lowest, highest) = (shares.clone().reduce(f64::min)?, shares.reduce(f64::max)?);
    let mut ends = vec![percent(lowest), percent(highest)];
    ends.dedup();
    Some(ends.join(" to "))
}

/// The line that names the game, players, strategy and rules, leaving out whatever is varied.
fn assumed(grid: &RuleGrid) -> String {
    let base = &grid.base;
    let mut table = vec![base.rules.book().title.to_owned()];
    if !grid.varies(PLAYERS) {
        table.push(count(base.players as u64, "player"));
    }
    if base.rules.takes_strategy() && !grid.varies(STRATEGY) {
        let names: Vec<String> = base.strategies.iter().map(|strategy| strategy.name()).collect();
        table.push(match names.iter().all(|name| *name == BestPlay.name()) {
            true => "best play for each".into(),
            false => format!("strategy {}", seat_by_seat(&names)),
        });
    }
    let (key, _) = base.rules.book().readings;
    let reading = match grid.varies(key) {
        true => String::new(),
        false => format!(" The table {}.", base.rules.reading()),
    };
    let others = other_rules(&base.rules, |key| grid.varies(key));
    format!("{}. Other rules: {others}.{reading}", table.join(", "))
}

/// Whether some of `variants` can be beaten, and come after some that cannot.
fn are_safe_first(study: &Sweep, variants: &[Variant]) -> bool {
    let is_beaten = |variant: Option<&Variant>| variant.is_some_and(Variant::can_be_beaten);
    study.seeks_profit() && !is_beaten(variants.first()) && is_beaten(variants.last())
}

fn cautions(study: &Sweep, grid: &RuleGrid, variants: &[Variant]) -> Vec<String> {
    let mut cautions = Vec::new();
    let wagers = variants.iter().flat_map(|variant| &variant.skill).map(Skill::losing_wagers);
    let losing: Vec<_> = wagers.filter_map(|wagers| Some(wagers.first()?.0)).collect();
    if let Some(wager) = losing.first() {
        let some =
            if losing.len() < variants.len() { grouped(losing.len() as u64) } else { "all".into() };
        let last = if are_safe_first(study, variants) { " The safe ones come first." } else { "" };
        cautions
            .push(format!("In {some} of these, good players beat the house on the {wager}.{last}"));
    }
    let mut skills = variants.iter().flat_map(|variant| &variant.skill);
    cautions.extend(skills.find_map(|skill| folds_all(&skill.always_folding)));

    // The other reading matters if it undoes a search's first choice, or any edge in a grid.
    let (key, _) = grid.base.rules.book().readings;
    let is_undone = |&(at, variant): &(usize, &Variant)| {
        let other = variant.other_figures.house_edge;
        let misses =
            matches!(study.edge, Some(Edge::Within([low, high])) if other < low || high < other);
        let moves = (other - variant.house_edge()).abs() >= NOTABLE_DIFFERENCE;
        let loses_edge = other <= 0.0 && variant.house_edge() > 0.0;
        moves && (misses || loses_edge) && (at == 0 || study.edge.is_none())
    };
    if let Some((_, variant)) = variants.iter().enumerate().find(is_undone)
        && !grid.varies(key)
    {
        let (other, edge) = (variant.rules().other_reading(), variant.other_figures.house_edge);
        cautions.push(post_the_reading(&name(grid, variant), &other, edge));
    }
    cautions
}

/// The other reading earns no caution unless it moves the edge by half a percentage point.
const NOTABLE_DIFFERENCE: f64 = 0.005;

/// Warns that the rules called `name` have this `edge` under the `other` reading.
fn post_the_reading(name: &str, other: &Rules, edge: f64) -> String {
    let (reading, key, edge) = (other.reading(), other.book().readings.0, percent(edge));
    format!("With {name}, the edge is {edge} if the table {reading}. Post the {key} rule.")
}
