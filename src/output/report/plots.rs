//! The plots of a report, and the scales that they share so that rule sets can be compared. The
//! plot of risks by ante is in `limits::plots`.

use maud::{Markup, html};

use crate::hand::{Action, StartingHand, ThresholdKind};
use crate::output::limits::plots::RISKS_PLOT;
use crate::output::plot::{
    AxisKind, BLUE, DARK_INK, INK, LINE_HEIGHT, LinePlot, Plot, PlotContext, Series, Stroke,
    VERMILION, WIDTH, percentile_bands, px,
};
use crate::output::words::fixed;
use crate::stats::{Figure, Z_95};
use crate::study::bankroll::BankrollNights;
use crate::study::limits::{AnteOutlook, LimitAdvice};
use crate::study::report::{Finished, InDepth};
use crate::study::tune::Tuning;

const STARTING_HANDS: &str = "starting-hands";
const THRESHOLDS: &str = "thresholds";
const PLACES: &str = "places";
const CONVERGENCE: &str = "convergence";
const PURSE: &str = "purse";

/// The name of every plot that a game can have in a report.
pub(crate) const NAMES: [&str; 6] =
    [STARTING_HANDS, THRESHOLDS, PLACES, CONVERGENCE, PURSE, RISKS_PLOT];

/// An axis is shared only with axes up to this many times as long. A longer one would flatten the
/// plot until nothing could be seen.
const MAX_STRETCH: f64 = 4.0;

/// The context for the plots of `study`, headed `game`, with scales shared among `all` the studies.
pub(super) fn context<'a>(study: Finished<'a>, game: &'a str, all: &[Finished]) -> PlotContext<'a> {
    let shared = |span: fn(&InDepth) -> Option<[f64; 2]>| {
        let length = |[low, high]: [f64; 2]| high - low;
        let most = span(study.depth).map_or(0.0, length) * MAX_STRETCH;
        let others = all.iter().filter_map(|other| span(other.depth));
        others.filter(|&other| length(other) <= most).flatten().collect()
    };
    PlotContext {
        stem: &study.game.name,
        game,
        purses: shared(|it| {
            span(it.nights.purses.iter().flat_map(|it| [it.purse.p5, it.purse.p95]))
        }),
        antes: shared(|it| Some([0.0, ante_axis_end(&it.limits)])),
        edges: shared(|it| {
            let tuning = it.tuning.as_ref()?;
            let scores = tuning.family(ThresholdKind::Sum).iter().chain([tuning.best()]);
            span(scores.map(|score| score.house_edge().to_f64()))
        }),
    }
}

/// The lowest and highest of `values`.
fn span(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values
        .map(|value| [value; 2])
        .reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
}

/// The highest ante worth plotting. A very high posted maximum, or "no limit", is ignored, since it
/// would squeeze the limits that were found into a corner.
fn ante_axis_end(limits: &LimitAdvice) -> f64 {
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

const TWO_LINES: [(&str, Stroke); 2] = [(BLUE, Stroke::Solid), (VERMILION, Stroke::Dashed)];

pub(super) fn edge_by_threshold(context: &PlotContext, tuning: &Tuning) -> Plot {
    let families =
        [(ThresholdKind::Sum, "Sum of the dice", 2), (ThresholdKind::High, "Higher die", 1)];
    let lines =
        families.into_iter().zip(TWO_LINES).map(|((family, name, lowest), (colour, stroke))| {
            let points = (lowest..)
                .zip(tuning.family(family))
                .map(|(least, score)| (f64::from(least), score.house_edge().to_f64()));
            Series::new(name, colour, stroke, points)
        });
    let best = Series::horizontal(
        "Best play",
        INK,
        tuning.best().house_edge().to_f64(),
        (1.0, 1.0 + tuning.family(ThresholdKind::Sum).len() as f64),
    );
    LinePlot::fitted(
        ("Plays with at least", AxisKind::Whole),
        ("House edge", AxisKind::Percent),
        &context.edges,
        lines.chain([best]).collect(),
    )
    .plot(context, THRESHOLDS, "What folding low hands gives the house".into())
}

/// Draws each place's chance to win. `tables` has a name and the chances for each kind of dice.
pub(super) fn win_rate_by_place(context: &PlotContext, tables: &[(String, Vec<&Figure>)]) -> Plot {
    let players = tables.first().map_or(2, |(_, rates)| rates.len());
    let lines = tables.iter().zip(TWO_LINES).map(|((name, rates), (colour, stroke))| {
        let rates = rates.iter().map(|rate| rate.counted().to_f64());
        Series::new(name, colour, stroke, (1..).map(f64::from).zip(rates))
    });
    let fair = Series::horizontal("A fair share", INK, 1.0 / players as f64, (1.0, players as f64));
    LinePlot::fitted(
        ("Place in turn order", AxisKind::Whole),
        ("Chance to win", AxisKind::Percent),
        &[0.0],
        lines.chain([fair]).collect(),
    )
    .plot(context, PLACES, format!("Who wins among {players} players"))
}

/// Draws the estimate of the game's main figure, called `name`, as it nears the exact value.
pub(super) fn convergence(context: &PlotContext, name: &str, depth: &InDepth) -> Plot {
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
    LinePlot::fitted(
        ("Rounds played", AxisKind::Logarithmic),
        (name, AxisKind::Percent),
        &[],
        series,
    )
    .plot(context, CONVERGENCE, "The estimate closes in on the exact value".into())
}

pub(super) fn purse_percentiles(context: &PlotContext, nights: &BankrollNights) -> Plot {
    // Odd and even rounds reach different purses, so plotting both would draw a saw blade.
    let every = if nights.purses.len() > 60 { 4 } else { 1 };
    let last = nights.purses.len() - 1;
    let rows = || (0..last).step_by(every).chain([last]).map(|at| &nights.purses[at]);
    let series =
        percentile_bands("nights", &rows().map(|row| (row.round, row.purse)).collect::<Vec<_>>());
    LinePlot::fitted(
        ("Round", AxisKind::Whole),
        ("Purse, in coins", AxisKind::Whole),
        &context.purses,
        series,
    )
    .plot(context, PURSE, format!("A night's purse, at an ante of {}", nights.night.ante))
}

/// From Okabe and Ito's palette, like the other colours.
const YELLOW: &str = "#f0e442";

const LEFT: f64 = 38.0;
const SIDE: f64 = WIDTH - LEFT - 2.0;

/// A narrower cell has no room for a number, and only every other row and column is labelled.
const NARROWEST_FOR_FIGURES: f64 = 24.0;

/// The colour for a hand's `worth`: orange for a loss and blue for a gain, deepest at one ante or
/// more. The scale is the same under any rules, and every shade is light enough for dark text.
fn shade(worth: f64) -> String {
    let deepest = if worth < 0.0 { [240.0, 150.0, 90.0] } else { [96.0, 168.0, 224.0] };
    let [red, green, blue] =
        deepest.map(|deep| (246.0 + (deep - 246.0) * worth.abs().min(1.0)) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The expected net of `hand` under best play, in antes.
fn worth(hand: &StartingHand) -> f64 {
    match hand.best_action() {
        Action::Play => hand.ev_play().to_f64(),
        Action::Raise => hand.ev_raise().map_or(0.0, |worth| worth.to_f64()),
        Action::Fold => -1.0,
    }
}

/// The label of a cell: `F` for a fold, or else the worth per 100 anted in three or four
/// characters.
fn figure(hand: &StartingHand) -> String {
    match worth(hand) * 100.0 {
        _ if hand.best_action() == Action::Fold => "F".into(),
        large @ 999.5.. => format!("{}k", fixed(large / 1000.0, 0)),
        coins => fixed(coins, 0),
    }
}

/// Marks a hand to raise with, by a triangle in the top right corner of its cell.
fn raise_mark(right: f64, top: f64, size: f64) -> Markup {
    let outline = format!("M{} {}h-{size}l{size} {size}z", px(right), px(top), size = px(size));
    html! { path d=(outline) fill=(YELLOW) stroke=(DARK_INK) stroke-width="0.75" {} }
}

/// Draws the worth of every starting hand as a triangle of shaded cells.
pub(super) fn starting_hands(context: &PlotContext, hands: &[StartingHand]) -> Plot {
    let sides = hands.last().map_or(1, StartingHand::high);
    let cell = SIDE / f64::from(sides);
    let (across, down) =
        (|low: u8| LEFT + f64::from(low - 1) * cell, |high: u8| f64::from(high - 1) * cell);
    let has_figures = cell >= NARROWEST_FOR_FIGURES;
    let body = html! {
        g text-anchor="middle" {
            @for hand in hands {
                @let (x, y, action, figure) = (across(hand.low()), down(hand.high()), hand.best_action(), figure(hand));
                rect x=(px(x)) y=(px(y)) width=(px(cell - 1.0)) height=(px(cell - 1.0)) fill=(shade(worth(hand))) {}
                @if action == Action::Raise { (raise_mark(x + cell - 1.0, y, 7.0)) }
                @if has_figures || action == Action::Fold {
                    // Fonts differ in width, so a long label is squeezed to fit its cell.
                    @let length = (figure.len() > 2 && cell < 32.0).then(|| px(cell - 4.0));
                    text x=(px(x + cell / 2.0 - 0.5)) y=(px(y + cell / 2.0)) dy="0.35em" fill=(DARK_INK)
                        textLength=[&length] lengthAdjust=[length.as_ref().map(|_| "spacingAndGlyphs")] { (figure) }
                }
            }
            @for face in (1..=sides).rev().step_by(if has_figures { 1 } else { 2 }) {
                text x=(px(across(face) + cell / 2.0 - 0.5)) y=(px(SIDE + 14.0)) { (face) }
                text x=(px(LEFT - 10.0)) y=(px(down(face) + cell / 2.0)) dy="0.35em" { (face) }
            }
            text x=(px(LEFT + SIDE / 2.0)) y=(px(SIDE + 33.0)) { "Lower die" }
            text transform={ "translate(13 " (px(SIDE / 2.0)) ") rotate(-90)" } { "Higher die" }
        }
        (key(hands))
    };
    Plot::new(
        context,
        STARTING_HANDS,
        "What each starting hand is worth".into(),
        (body, SIDE + 40.0),
    )
}

/// Draws the key, in the corner that the triangle of hands leaves empty.
fn key(hands: &[StartingHand]) -> Markup {
    const STEP: f64 = 16.0;
    let (right, line) = (WIDTH - 2.0, |number: f64| px(number * LINE_HEIGHT - 5.0));
    let (left, takes) =
        (right - 10.0 * STEP, |action| hands.iter().any(|it| it.best_action() == action));
    html! {
        @for step in (0..10).map(f64::from) {
            rect x=(px(left + step * STEP)) y=(px(2.0 * LINE_HEIGHT + 4.0)) width=(STEP) height="10" fill=(shade((step - 4.5) / 4.5)) {}
        }
        text x=(px(left)) y=(line(4.0)) { "-100" }
        g text-anchor="end" {
            text x=(right) y=(line(1.0)) { "Coins won per 100 anted," }
            text x=(right) y=(line(2.0)) { "on average, with best play" }
            text x=(right) y=(line(4.0)) { "100 or more" }
            text x=(right) y=(line(5.2)) { (if takes(Action::Fold) { "F: best to fold" } else { "Never fold" }) }
            @if takes(Action::Raise) {
                text x=(right - 14.0) y=(line(6.2)) { "Best to raise" }
                (raise_mark(right, 6.2 * LINE_HEIGHT - 15.0, 10.0))
            }
        }
    }
}
