//! The output of `sweep`: one row for each rule set, and warnings about those that could mislead.
//! The output of `sweep --prizes` is in `prizes`.
//!
//! A sweep without `--vary` searches the game's *menu*, its built-in list of usual house rules. The
//! *other reading* is the second way to read an ambiguous published rule.

mod plot;
pub(crate) mod prizes;

pub(crate) use plot::THRESHOLDS_PLOT;

use super::document::{Document, TextGrid};
use super::figures::Scale;
use super::render::text::fits;
use super::strategies::{folds_all, loses_on};
use super::words::{count, fixed, list, other_rules, percent, round_percent, signed};
use crate::game::number::grouped;
use crate::game::seat_by_seat;
use crate::hand::{BestPlay, Strategy};
use crate::study::sweep::{
    ANTE_KEY, Edge, HeadlineFigures, PLAYERS, RuleGrid, STRATEGY, Sweep, SweepResult, Variant,
};

/// How many matches a search shows. A grid that the user asked for is shown whole.
const MATCHES_SHOWN: usize = 20;

/// The width of the column that names each rule set.
const NAME_WIDTH: usize = 40;
/// How much of `NAME_WIDTH` each optional column of figures takes away.
const COLUMN_WIDTH: usize = 10;

/// The titles of the figures, before the last column, which is for the other reading.
const FIGURES: [&str; 7] =
    ["Edge", "At ante", "Best play", "Side bet", "Folds", "Std dev", "First mover"];

pub(crate) fn document(study: &Sweep, grid: &RuleGrid, swept: &SweepResult) -> Document {
    let mut document = Document::with_answer(answer(study, grid, swept), conditions(grid));
    let variants = &swept.variants;
    let Some(first) = variants.first() else { return document };
    let is_search = grid.is_menu || matches!(study.edge, Some(Edge::Nearest(_)));
    let has_mistakes =
        variants.iter().any(|variant| best_play_edge_if_different(variant).is_some());
    let shown = if is_search { variants.len().min(MATCHES_SHOWN) } else { variants.len() };
    let (key, _) = grid.base.rules.book().readings;
    let (title, reading) =
        match variants.iter().all(|variant| variant.other_reading == first.other_reading) {
            true => (
                format!("If {}", first.rules().other_reading().reading_name()),
                format!("if the table {}", first.other_reading),
            ),
            false => (format!("Other {key}"), format!("with the other {key}")),
        };
    document.grid(variants_grid(grid, &variants[..shown], has_mistakes, &title));
    let more = if shown < variants.len() {
        format!(" --format csv lists all {}.", grouped(variants.len() as u64))
    } else {
        String::new()
    };
    let best = if has_mistakes {
        "\"Best play\" is the edge against players who make no mistake. "
    } else {
        ""
    };
    let side = if variants.iter().any(|variant| variant.side_edge().is_some()) {
        "\"Side bet\" is its own edge, which counts in the house edge only by side_bet. "
    } else {
        ""
    };
    let whose = if grid.base.players > 1 || grid.varies(PLAYERS) {
        "The edge is the whole table's, and any folds and the deviation are seat 1's. "
    } else {
        ""
    };
    let ante = if variants.iter().any(|variant| variant.ante().is_some()) {
        "With a fee, a cap or rounding, the edge holds only for its ante and number of players. "
    } else {
        ""
    };
    document.text(format!(
        "{whose}{ante}{best}{side}\"{title}\" is the {} {reading}.{more}",
        reading_figure_name(&first.figures)
    ));
    plot::edge_by_threshold(grid, variants).into_iter().for_each(|plot| document.plot(plot));
    document
}

/// The grid of rule sets. It has a column for each varied key if those fit the terminal, and
/// otherwise one column that names the rules.
fn variants_grid(
    grid: &RuleGrid,
    variants: &[Variant],
    has_mistakes: bool,
    last_title: &str,
) -> TextGrid {
    let led_by = |titles: Vec<&str>, lead: &dyn Fn(&Variant) -> Vec<String>| {
        let rows =
            variants.iter().map(|it| lead(it).into_iter().chain(figures(grid, it, has_mistakes)));
        TextGrid::new(titles.into_iter().chain(FIGURES).chain([last_title]), rows)
    };
    // A menu has many keys, so show only those that some row changes.
    let is_changed = |key: &str| {
        let mut changes = variants.iter().flat_map(Variant::changes);
        changes.any(|change| change.split_once('=').is_some_and(|(changed, _)| changed == key))
    };
    let keys = grid.axes.iter().map(|axis| axis.key.as_str()).enumerate();
    let (places, keys): (Vec<_>, Vec<_>) =
        keys.filter(|(_, key)| !grid.is_menu || is_changed(key)).unzip();
    if keys.len() > 1 {
        let by_key =
            led_by(keys, &|it| places.iter().map(|&at| it.values[at].1.to_string()).collect());
        if fits(&by_key) {
            return by_key;
        }
    }
    let has_side_bet_or_ante = |it: &Variant| it.side_edge().is_some() || it.ante().is_some();
    let extra_columns =
        usize::from(has_mistakes) + usize::from(variants.iter().any(has_side_bet_or_ante));
    // Indented, so that the rest of a long name is not taken for a row of its own.
    let hanging = textwrap::Options::new(NAME_WIDTH - extra_columns * COLUMN_WIDTH)
        .subsequent_indent("  + ")
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    led_by(vec!["Rules"], &|it| {
        vec![textwrap::fill(settings(grid, it).as_deref().unwrap_or("no change"), &hanging)]
    })
}

fn figures(grid: &RuleGrid, variant: &Variant, has_mistakes: bool) -> [String; FIGURES.len() + 1] {
    let figures = variant.figures;
    [
        percent(figures.house_edge),
        variant.ante().filter(|_| !grid.varies(ANTE_KEY)).map(grouped).unwrap_or_default(),
        Scale::Percent.exact(variant.best_play_house_edge().filter(|_| has_mistakes)),
        Scale::Percent.exact(variant.side_edge()),
        Scale::Percent.exact(figures.fold_rate),
        fixed(figures.std_dev, 2),
        figures.first_mover_advantage.map(|it| signed(percent(it))).unwrap_or_default(),
        shown_figure(&variant.other_figures),
    ]
}

/// The edge against best play, if the players of `variant` use some other strategy.
fn best_play_edge_if_different(variant: &Variant) -> Option<f64> {
    variant.best_play_house_edge().filter(|_| variant.skill.as_ref().is_some_and(|it| !it.is_best))
}

/// The settings that distinguish `variant`, or `None` for the unchanged game on a menu.
fn settings(grid: &RuleGrid, variant: &Variant) -> Option<String> {
    if grid.is_menu {
        return (!variant.changes().is_empty()).then(|| variant.changes().join(" "));
    }
    let settings = variant.values.iter().map(|(key, value)| format!("{key}={value}"));
    Some(settings.collect::<Vec<_>>().join(" "))
}

/// Names `variant` in a sentence. The grid's "no change" would mislead there, as in "no change can
/// be beaten".
fn name(grid: &RuleGrid, variant: &Variant) -> String {
    settings(grid, variant).unwrap_or("the unchanged game".into())
}

/// What a rule set must have to be kept, in words, unless all are kept.
fn wanted(study: &Sweep) -> Option<String> {
    let edge = study.edge.and_then(|edge| match edge {
        Edge::Within(range) => {
            let [low, high] = range.map(round_percent);
            Some(format!("a house edge from {low} to {high}"))
        }
        Edge::Nearest(_) => None,
    });
    let coins = study.whole_coins.then(|| "payouts in whole coins".into());
    let folds = study.folds.map(|range| {
        let [low, high] = range.map(round_percent);
        format!("{low} to {high} of hands folded")
    });
    let all: Vec<_> = [edge, folds, coins].into_iter().flatten().collect();
    (!all.is_empty()).then(|| list(&all))
}

fn answer(study: &Sweep, grid: &RuleGrid, swept: &SweepResult) -> String {
    let (tried, all) = (count(swept.tried as u64, "rule set"), &swept.variants[..]);
    let safety = safety(all, study.seeks_profit());
    let is_nearest = matches!(study.edge, Some(Edge::Nearest(_))) && !all.is_empty();
    if let Some(wanted) = wanted(study).filter(|_| !is_nearest) {
        let order = if grid.is_menu { ", fewest changes first" } else { "" };
        let ranges = [
            ("--edge", matches!(study.edge, Some(Edge::Within(_)))),
            ("--folds", study.folds.is_some()),
        ];
        let ranges: Vec<_> = ranges.iter().filter(|it| it.1).map(|it| it.0).collect();
        let widen = if ranges.is_empty() {
            "Try".into()
        } else {
            format!("Widen {}, or try", ranges.join(" or "))
        };
        return match all.len() as u64 {
            0 => format!("None of {tried} has {wanted}. {widen} other values with --vary."),
            1 => format!("1 of {tried} has {wanted}{}.", safety.unwrap_or_default()),
            found => format!(
                "{} of {tried} have {wanted}{}.",
                grouped(found),
                safety.as_deref().unwrap_or(order)
            ),
        };
    }
    match (&study.edge, all) {
        (_, []) => "No rule set was finished.".into(),
        (Some(Edge::Nearest(edge)), [nearest, ..]) => {
            let is_among_safe =
                safety.is_some() && study.seeks_profit() && !nearest.can_be_beaten();
            format!(
                "Of {tried}, the nearest {}to a house edge of {}{} is {}, with {}{}.",
                if is_among_safe { "safe one " } else { "" },
                round_percent(*edge),
                wanted(study).map_or(String::new(), |wanted| format!(" that has {wanted}")),
                name(grid, nearest),
                percent(nearest.house_edge()),
                safety.unwrap_or_default()
            )
        }
        (_, all) => {
            let edges = || all.iter().map(Variant::house_edge);
            let [lowest, highest] =
                [edges().fold(f64::MAX, f64::min), edges().fold(f64::MIN, f64::max)];
            let span = match lowest == highest {
                true => format!("is {}", percent(lowest)),
                false => format!("runs from {} to {}", percent(lowest), percent(highest)),
            };
            format!("Over {tried} the house edge {span}{}.", safety.unwrap_or_default())
        }
    }
}

/// A clause that says how many of `variants` good players cannot beat, or `None` if all are safe.
fn safety(variants: &[Variant], are_safe_first: bool) -> Option<String> {
    let beaten = variants.iter().filter(|variant| variant.can_be_beaten()).count() as u64;
    let safe = variants.len() as u64 - beaten;
    let [is, comes] = [(safe, ["is", "are"]), (beaten, ["comes", "come"])]
        .map(|(count, verbs)| verbs[usize::from(count != 1)]);
    let last = if are_safe_first { format!(", which {comes} last") } else { String::new() };
    Some(match (safe, beaten) {
        (_, 0) => return None,
        (0, 1) => "; it is not safe, since good players beat it".into(),
        (0, _) => "; none is safe, since good players beat them all".into(),
        _ => format!(
            "; {} {is} safe, and good players beat the other {}{last}",
            grouped(safe),
            grouped(beaten)
        ),
    })
}

/// Formats [`reading_figure`].
fn shown_figure(figures: &HeadlineFigures) -> String {
    figures.first_mover_advantage.map_or(percent(figures.house_edge), |it| signed(percent(it)))
}

fn reading_figure_name(figures: &HeadlineFigures) -> &'static str {
    if figures.first_mover_advantage.is_some() { "first-mover advantage" } else { "house edge" }
}

/// The line that names the game, players, strategy and rules, leaving out whatever is varied.
pub(crate) fn conditions(grid: &RuleGrid) -> String {
    let base = &grid.base;
    let players = if grid.varies(PLAYERS) {
        String::new()
    } else {
        format!(", {}", count(base.players as u64, "player"))
    };
    let names: Vec<String> = base.strategies.iter().map(|strategy| strategy.name()).collect();
    let strategy = match &names[..] {
        _ if !base.rules.takes_strategy() || grid.varies(STRATEGY) => String::new(),
        names if names.iter().all(|name| *name == BestPlay.name()) => ", best play for each".into(),
        names => format!(", strategy {}", seat_by_seat(names)),
    };
    format!(
        "{}{players}{strategy}. Other rules: {}.",
        base.rules.book().title,
        other_rules(&base.rules, |key| grid.varies(key))
    )
}

/// The other reading of the rules earns a warning if it moves a figure by half a percentage point.
const NOTABLE_DIFFERENCE: f64 = 0.005;

pub(crate) fn warnings(grid: &RuleGrid, variants: &[Variant]) -> Vec<String> {
    let skills = variants.iter().filter_map(|variant| variant.skill.as_ref());
    let folding = skills.map(|skill| &skill.always_folding).find(|names| !names.is_empty());
    let folding = folding.and_then(|names| folds_all(names));
    [losing_wager(grid, variants), folding, depends_on_reading(grid, variants)]
        .into_iter()
        .flatten()
        .collect()
}

/// Warns of the first variant with a wager that the house loses on. A variant with no side bet
/// whose players make mistakes is skipped, because the answer already counts it as unsafe.
fn losing_wager(grid: &RuleGrid, variants: &[Variant]) -> Option<String> {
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

/// Warns of the first variant whose figure depends on how the table reads the rules.
fn depends_on_reading(grid: &RuleGrid, variants: &[Variant]) -> Option<String> {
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

/// The figure that the reading affects: the first-mover advantage in craps, or else the house edge.
fn reading_figure(figures: &HeadlineFigures) -> f64 {
    figures.first_mover_advantage.unwrap_or(figures.house_edge)
}
