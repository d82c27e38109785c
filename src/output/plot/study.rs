//! The line charts of a report.

use super::axis::{Axis, Kind};
use super::lines::{LinePlot, Series, Stroke};
use super::{BANK, BLUE, Frame, INK, Plot, TAKE, VERMILION};
use crate::game::Rulebook;
use crate::hand::Family;
use crate::output::words::count;
use crate::stats::{Figure, Quantiles, Z_95};
use crate::study::audit::SoFar;
use crate::study::bankroll::Nights;
use crate::study::report::InDepth;
use crate::study::takings::HouseNights;
use crate::study::tune::Tuning;

const TWO_LINES: [(&str, Stroke); 2] = [(BLUE, Stroke::Solid), (VERMILION, Stroke::Dashed)];

/// Axes that fit the series; the vertical one also reaches `including`.
fn fitted(
    (x_label, x_kind): (&str, Kind),
    (y_label, y_kind): (&str, Kind),
    including: &[f64],
    series: Vec<Series>,
) -> LinePlot {
    let points = || series.iter().flat_map(|series| &series.points);
    LinePlot {
        x: Axis::new(x_label, x_kind, points().map(|&(x, _)| x)),
        y: Axis::new(y_label, y_kind, points().map(|&(_, y)| y).chain(including.iter().copied()))
            .rounded(),
        series,
    }
}

pub(super) fn level(
    name: impl Into<String>,
    colour: &'static str,
    y: f64,
    (from, to): (f64, f64),
) -> Series {
    Series::new(name, colour, Stroke::Dotted, [(from, y), (to, y)])
}

pub(crate) fn edge_by_threshold(frame: &Frame, tuning: &Tuning) -> Plot {
    let families = [(Family::Sum, "Sum of the dice", 2), (Family::High, "Higher die", 1)];
    let lines =
        families.into_iter().zip(TWO_LINES).map(|((family, name, lowest), (colour, stroke))| {
            let points = (lowest..)
                .zip(tuning.family(family))
                .map(|(least, score)| (f64::from(least), score.house_edge().to_f64()));
            Series::new(name, colour, stroke, points)
        });
    let best = level(
        "Best play",
        INK,
        tuning.best().house_edge().to_f64(),
        (1.0, 1.0 + tuning.family(Family::Sum).len() as f64),
    );
    fitted(
        ("Plays with at least", Kind::Whole),
        ("House edge", Kind::Percent),
        &frame.edges,
        lines.chain([best]).collect(),
    )
    .plot(frame, "thresholds", "What folding low hands gives the house".into())
}

/// Takes one table under each kind of dice: its name, and each place's chance to win.
pub(crate) fn win_rate_by_place(frame: &Frame, tables: &[(String, Vec<&Figure>)]) -> Plot {
    let players = tables.first().map_or(2, |(_, rates)| rates.len());
    let lines = tables.iter().zip(TWO_LINES).map(|((name, rates), (colour, stroke))| {
        let rates = rates.iter().map(|rate| rate.counted().to_f64());
        Series::new(name, colour, stroke, (1..).map(f64::from).zip(rates))
    });
    let fair = level("A fair share", INK, 1.0 / players as f64, (1.0, players as f64));
    fitted(
        ("Place in turn order", Kind::Whole),
        ("Chance to win", Kind::Percent),
        &[0.0],
        lines.chain([fair]).collect(),
    )
    .plot(frame, "places", format!("Who wins among {players} players"))
}

/// Takes the name of the game's main figure.
pub(crate) fn convergence(frame: &Frame, name: &str, depth: &InDepth) -> Plot {
    let exact =
        depth.convergence.last().and_then(|(_, figure)| figure.exact_value()).unwrap_or(0.0);
    let spans: Vec<_> = (depth.convergence.iter().map(|&(rounds, _)| rounds as f64))
        .map(|rounds| (rounds, Z_95 * (depth.main_metric.variance / rounds).sqrt()))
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
            INK,
            Stroke::Dotted,
            spans.iter().map(|&(rounds, ..)| (rounds, exact)),
        ),
    ];
    fitted(("Rounds played", Kind::Logarithmic), (name, Kind::Percent), &[], series).plot(
        frame,
        "convergence",
        "The estimate closes in on the exact value".into(),
    )
}

/// The middle nine tenths, the middle half and the median of some `runs`, along an axis.
fn fan(runs: &str, points: &[(u64, Quantiles)]) -> Vec<Series> {
    let spans = |ends: fn(Quantiles) -> (f64, f64)| -> Vec<_> {
        points.iter().map(|&(x, spread)| (x as f64, ends(spread).0, ends(spread).1)).collect()
    };
    let medians = points.iter().map(|&(x, spread)| (x as f64, spread.p50));
    vec![
        Series::band(&format!("9 {runs} in 10"), BLUE, 0.15, &spans(|it| (it.p5, it.p95))),
        Series::band(&format!("Half of {runs}"), BLUE, 0.35, &spans(|it| (it.p25, it.p75))),
        Series::new("Median", BLUE, Stroke::Solid, medians),
    ]
}

pub(crate) fn bank_percentiles(nights: &HouseNights) -> Plot {
    let (mut series, book) = (fan("runs", &nights.bank), nights.label.book);
    series.push(level("Ruin", VERMILION, 0.0, (0.0, nights.house.nights as f64)));
    let title = format!("The bank over {}", count(nights.house.nights, "night"));
    fitted(("Night", Kind::Whole), ("Bank, in coins", Kind::Whole), &[], series).plot(
        &Frame::alone(book),
        BANK,
        title,
    )
}

pub(crate) fn take_so_far(book: &Rulebook, so_far: &[SoFar]) -> Plot {
    let mut series =
        fan("replays", &so_far.iter().map(|it| (it.rounds, it.spread)).collect::<Vec<_>>());
    series.last_mut().expect("a fan has a median").stroke = Stroke::Dotted;
    let taken = so_far.iter().map(|it| (it.rounds as f64, it.take));
    series.push(Series::new("The real take", VERMILION, Stroke::Solid, taken));
    fitted(("Rounds played", Kind::Whole), ("Take so far, in coins", Kind::Whole), &[], series)
        .plot(&Frame::alone(book), TAKE, "The take, round by round".into())
}

pub(crate) fn purse_percentiles(frame: &Frame, nights: &Nights) -> Plot {
    // Odd and even rounds reach different purses, so plotting both would draw a saw blade.
    let every = if nights.purses.len() > 60 { 4 } else { 1 };
    let last = nights.purses.len() - 1;
    let rows = || (0..last).step_by(every).chain([last]).map(|at| &nights.purses[at]);
    let series = fan("nights", &rows().map(|row| (row.round, row.purse)).collect::<Vec<_>>());
    fitted(("Round", Kind::Whole), ("Purse, in coins", Kind::Whole), &frame.purses, series).plot(
        frame,
        "purse",
        format!("A night's purse, at an ante of {}", nights.night.ante),
    )
}
