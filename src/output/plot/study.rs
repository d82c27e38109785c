//! The line charts of a report.

use super::axis::{Axis, Kind};
use super::chart::{Chart, Series, Stroke};
use super::{BLUE, GREY, Plot, VERMILION};
use crate::game::{MAX_ANTE, Odds};
use crate::hand::Family;
use crate::output::words::{count, round_percent};
use crate::stats::{Seat, Z_95, float};
use crate::study::bankroll::Nights;
use crate::study::limits::{AnteRow, Limits};
use crate::study::report::InDepth;
use crate::study::tune::Tuning;
use crate::table::Row;

const TWO_LINES: [(&str, Stroke); 2] = [(BLUE, Stroke::Solid), (VERMILION, Stroke::Dashed)];

/// Axes that fit the series; the vertical one also reaches `including`.
fn fitted(
    (x_label, x_kind): (&str, Kind),
    (y_label, y_kind): (&str, Kind),
    including: &[f64],
    series: Vec<Series>,
) -> Chart {
    let points = || series.iter().flat_map(|series| &series.points);
    Chart {
        x: Axis::new(x_label, x_kind, points().map(|&(x, _)| x)),
        y: Axis::new(y_label, y_kind, points().map(|&(_, y)| y).chain(including.iter().copied()))
            .rounded(),
        series,
    }
}

fn level(name: impl Into<String>, colour: &'static str, y: f64, (from, to): (f64, f64)) -> Series {
    Series::new(name, colour, Stroke::Dotted, [(from, y), (to, y)])
}

pub(crate) fn edge_by_threshold(game: &str, tuning: &Tuning) -> Plot {
    let families = [(Family::Sum, "Sum of the dice", 2), (Family::High, "Higher die", 1)];
    let lines =
        families.into_iter().zip(TWO_LINES).map(|((family, name, lowest), (colour, stroke))| {
            let points = (lowest..)
                .zip(tuning.family(family))
                .map(|(least, score)| (f64::from(least), score.house_edge));
            Series::new(name, colour, stroke, points)
        });
    let best = level(
        "Best play",
        GREY,
        tuning.best.house_edge,
        (1.0, 1.0 + tuning.family(Family::Sum).len() as f64),
    );
    fitted(
        ("Plays with at least", Kind::Whole),
        ("House edge", Kind::Percent),
        &[],
        lines.chain([best]).collect(),
    )
    .plot(game, "thresholds", "House edge by fold threshold".into())
}

/// Takes one table under each kind of dice, with its name.
pub(crate) fn win_rate_by_place(game: &str, tables: &[(String, &Odds)]) -> Plot {
    let players = tables.first().map_or(2, |(_, odds)| odds.label.players);
    let lines = tables.iter().zip(TWO_LINES).map(|((name, odds), (colour, stroke))| {
        let rate = |place| {
            Some((place as f64, odds.figure(Seat::Number(place), "win_rate").exact_value()?))
        };
        Series::new(name, colour, stroke, (1..=players).filter_map(rate))
    });
    let fair = level("A fair share", GREY, 1.0 / players as f64, (1.0, players as f64));
    fitted(
        ("Place in turn order", Kind::Whole),
        ("Chance to win", Kind::Percent),
        &[0.0],
        lines.chain([fair]).collect(),
    )
    .plot(game, "places", format!("Who wins among {players} players"))
}

pub(crate) fn convergence(game: &str, depth: &InDepth) -> Plot {
    let exact =
        depth.convergence.last().and_then(|(_, figure)| figure.exact_value()).unwrap_or(0.0);
    let spans: Vec<_> = (depth.convergence.iter().map(|&(rounds, _)| rounds as f64))
        .map(|rounds| (rounds, Z_95 * (depth.metric_variance / rounds).sqrt()))
        .map(|(rounds, margin)| (rounds, exact - margin, exact + margin))
        .collect();
    let estimates = depth
        .convergence
        .iter()
        .filter_map(|(rounds, figure)| Some((*rounds as f64, figure.estimate?.value)));
    let series = vec![
        Series::band("Where 95% of runs fall", BLUE, 0.18, &spans),
        Series::new("Simulated", VERMILION, Stroke::Solid, estimates),
        Series::new(
            "Exact",
            GREY,
            Stroke::Dotted,
            spans.iter().map(|&(rounds, ..)| (rounds, exact)),
        ),
    ];
    let name = if depth.metric == "house_edge" { "House edge" } else { "First-mover advantage" };
    fitted(("Rounds played", Kind::Logarithmic), (name, Kind::Percent), &[], series).plot(
        game,
        "convergence",
        "The estimate closes in on the exact value".into(),
    )
}

pub(crate) fn purse_percentiles(game: &str, nights: &Nights) -> Plot {
    // Odd and even rounds reach different purses, so plotting both would draw a saw blade.
    let every = if nights.percentiles.len() > 60 { 4 } else { 1 };
    let last = nights.percentiles.len() - 1;
    let rows = || (0..last).step_by(every).chain([last]).map(|at| &nights.percentiles[at]);
    let spans = |low: &str, high: &str| -> Vec<_> {
        let span = |row: &Row| Some((row.number("round")?, row.number(low)?, row.number(high)?));
        rows().filter_map(span).collect()
    };
    let series = vec![
        Series::band("9 nights in 10", BLUE, 0.15, &spans("p5", "p95")),
        Series::band("Half of nights", BLUE, 0.35, &spans("p25", "p75")),
        Series::new(
            "Median",
            BLUE,
            Stroke::Solid,
            spans("p50", "p50").into_iter().map(|(round, median, _)| (round, median)),
        ),
    ];
    fitted(("Round", Kind::Whole), ("Purse, in coins", Kind::Whole), &[], series).plot(
        game,
        "purse",
        format!("A purse over one night, at an ante of {}", nights.night.ante),
    )
}

pub(crate) fn risks_by_ante(game: &str, limits: &Limits) -> Plot {
    // A far-off posted maximum, or "no limit", would squeeze the part that matters into a corner.
    let found =
        [limits.break_even, limits.lowest_minimum, limits.highest_minimum, limits.highest_maximum];
    let reach =
        2 * found.into_iter().flatten().filter(|&ante| ante < MAX_ANTE).max().unwrap_or(0).max(5);
    let rows: Vec<_> = limits.antes.iter().filter(|row| row.ante <= reach).collect();
    let line =
        |value: fn(&AnteRow) -> f64| rows.iter().map(move |row| (row.ante as f64, value(row)));
    let span = (1.0, rows.last().map_or(1, |row| row.ante) as f64);
    let (survival, ruin) = (float(&limits.goals.min_survival), float(&limits.goals.max_ruin));
    let series = vec![
        Series::new(
            "A player lasts the night",
            BLUE,
            Stroke::Solid,
            line(|row| row.player_survival),
        ),
        level(format!("Goal: {} or more", round_percent(survival)), BLUE, survival, span),
        Series::new(
            format!("House ruined in {}", count(limits.goals.nights, "night")),
            VERMILION,
            Stroke::Dashed,
            line(|row| row.house_ruin),
        ),
        level(format!("Goal: {} or less", round_percent(ruin)), VERMILION, ruin, span),
    ];
    fitted(("Ante, in coins", Kind::Whole), ("Chance", Kind::Percent), &[0.0, 1.0], series).plot(
        game,
        "limits",
        "Player survival and house ruin by ante".into(),
    )
}
