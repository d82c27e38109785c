//! The plots of limits. For a full table there are the risks at each ante. For a crowd there is what
//! happens at each minimum, the profit near the limits to post and at all limits, and the limits for each
//! bank.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::crowd::{name, next_maximum};
use super::grids::{minimums_shown, verdict_cell};
use crate::output::house::profit_cell;
use crate::output::plot::bars::{self, Bar};
use crate::output::plot::{
    AxisKind, BLUE, GREEN, INK, LinePlot, Plot, PlotAxis, PlotContext, Series, Stroke, VERMILION,
    px,
};
use crate::output::words::{count, decimal, fixed, round_percent};
use crate::study::limits::{
    AnteOutlook, Candidate, Goal, LimitAdvice, Limits, PairAdvice, Verdict,
};

pub(crate) const RISKS_PLOT: &str = "limits";
pub(crate) const ADVICE_PLOT: &str = "advice";
pub(crate) const MINIMUMS_PLOT: &str = "minimums";
pub(crate) const CANDIDATES_PLOT: &str = "candidates";
pub(crate) const BY_BANK_PLOT: &str = "by-bank";

/// The axis of ruin runs to this multiple of the highest ruin that the goal allows.
const RUIN_SHOWN: f64 = 4.0;

/// An axis of antes runs to at most this multiple of the limit that it explains.
const ANTES_SHOWN: f64 = 4.0;

const PANEL_HEIGHT: f64 = 130.0;

/// Draws player survival and house ruin by ante, in two panels with their own scales. The antes that
/// meet the goals are shaded.
pub(crate) fn risks_by_ante(context: &PlotContext, limits: &LimitAdvice) -> Plot {
    let (goals, reach) =
        (&limits.goals.settings, context.antes.iter().copied().fold(1.0, f64::max));
    let panel = |label, (reach, top): (f64, f64), series, shaded| {
        let y = PlotAxis::new(label, AxisKind::Percent, [0.0, top]);
        panel(("Ante, in coins", reach), (y, [0.0, top]), series, shaded)
    };
    let line = |value: fn(&AnteOutlook) -> f64, reach: f64| {
        let points = limits.antes().iter().map(move |row| (row.ante as f64, value(row)));
        points.filter(move |&(ante, _)| ante <= reach)
    };
    let (minimums, maximum) = (limits.found.minimums, limits.highest_maximum());

    // A large bank allows high antes, which would squeeze the survival curve against the axis.
    let highest_minimum = limits.highest_minimum().max(limits.lowest_minimum()).unwrap_or(0);
    let near = reach.min(ANTES_SHOWN * highest_minimum.max(5) as f64);
    let lasts = Series::new(
        "A player lasts the night",
        BLUE,
        Stroke::Solid,
        line(AnteOutlook::player_survival, near),
    );
    let workable = minimums.map(|(low, high)| ("Every goal is met".into(), low, high));
    let survival = panel(
        "Survival",
        (near, 1.0),
        vec![lasts, goal(goals.min_survival, "more", near)],
        workable,
    );

    let ruined = format!("House ruined in {}", count(goals.house.nights, "night"));
    let ruined =
        Series::new(ruined, VERMILION, Stroke::Solid, line(AnteOutlook::worst_house_ruin, reach));
    let safe =
        minimums.zip(maximum).map(|((low, _), high)| ("Safe for this table".into(), low, high));
    let ruin = panel(
        "Ruin",
        (reach, highest_ruin_shown(goals)),
        vec![ruined, goal(goals.house.max_ruin, "less", reach)],
        safe,
    );
    let title = format!("The risks at a full table of {}", limits.label.players);
    Plot::new(context, RISKS_PLOT, title, stacked(survival, ruin))
}

/// Draws what happens at each minimum: the profit, and the guests who are priced out or ruined.
pub(crate) fn by_minimum(context: &PlotContext, advice: &PairAdvice) -> Option<Plot> {
    let rows = minimums_shown(advice);
    let x = ("Minimum, in coins", 1.1 * rows.last()?.minimum() as f64);
    let line = |value: &dyn Fn(&Candidate) -> Option<f64>| -> Vec<_> {
        rows.iter().filter_map(|pair| Some((pair.minimum() as f64, value(pair)?))).collect()
    };
    let to_post =
        advice.chosen().map(|pair| ("Post this".to_owned(), pair.minimum(), pair.minimum()));

    let profit = |pair: &Candidate| Some(pair.profit_per_night()?.value);
    let verdicts = [
        (Verdict::Met, "Meets every goal", BLUE),
        (Verdict::Failed, "Misses a goal", VERMILION),
        (Verdict::Open, "Too close to call", INK),
    ];
    let dots = verdicts.map(|(verdict, name, colour)| {
        let points = line(&|pair| profit(pair).filter(|_| pair.standing.verdict() == verdict));
        Series::new(name, colour, Stroke::Points, points)
    });
    let dots = dots.into_iter().filter(|series| !series.points.is_empty()).collect();
    let span =
        line(&profit).iter().fold([0.0, 0.0], |[low, high], &(_, it)| [it.min(low), it.max(high)]);
    let y = PlotAxis::new("Profit a night", AxisKind::Whole, span).rounded();
    let profits = panel(x, (y, span), dots, to_post);

    let shares = vec![
        Series::new(
            "Priced out",
            BLUE,
            Stroke::Solid,
            line(&|it| Some(it.priced_out_rate()?.value)),
        ),
        Series::new(
            "Ruined",
            VERMILION,
            Stroke::Dashed,
            line(&|it| Some(1.0 - it.guest_survival()?.value)),
        ),
    ];
    let y = PlotAxis::new("Guests", AxisKind::Percent, [0.0, 1.0]);
    let guests = panel(x, (y, [0.0, 1.0]), shares, None);
    Some(Plot::new(
        context,
        MINIMUMS_PLOT,
        "What happens at each minimum".into(),
        stacked(profits, guests),
    ))
}

/// Draws the profit of the limits to post, beside that of their neighbours and what is wrong with those.
pub(crate) fn why_post(context: &PlotContext, advice: &PairAdvice) -> Plot {
    let mut pairs: Vec<_> = minimums_shown(advice).iter().chain(next_maximum(advice)).collect();
    pairs.sort_by_key(|pair| (pair.minimum(), pair.maximum()));
    let bar = |pair: &Candidate| {
        let profit = pair.profit_per_night()?.value;
        Some(Bar {
            name: format!("Ante {}: {}", name(advice, pair), verdict_cell(advice, pair)),
            value: profit,
            figure: profit_cell(profit),
            stands_out: advice.chosen().is_some_and(|chosen| chosen.limits() == pair.limits()),
        })
    };
    let bars: Vec<_> = pairs.into_iter().filter_map(bar).collect();
    Plot::new(context, ADVICE_PLOT, "Profit a night, in coins".into(), bars::draw(&bars))
}

/// Draws `series` against antes from 0 to `reach`. A named range of antes may be `shaded`, between
/// the heights `low` and `high`.
fn panel(
    (x_label, reach): (&str, f64),
    (y, [low, high]): (PlotAxis, [f64; 2]),
    mut series: Vec<Series>,
    shaded: Option<(String, u64, u64)>,
) -> (Markup, f64) {
    // Widen the band a little, or a range of one ante would be invisible.
    let margin = reach / 60.0;
    let band = shaded.map(|(name, from, to)| {
        let ends = [from as f64 - margin, to as f64 + margin].map(|ante| (ante, low, high));
        Series::band(&name, GREEN, 0.3, &ends)
    });
    series.splice(..0, band);
    LinePlot { x: PlotAxis::new(x_label, AxisKind::Whole, [0.0, reach]), y, series }
        .draw(PANEL_HEIGHT)
}

/// Puts one drawing above another. Each comes with its height.
fn stacked((upper, above): (Markup, f64), (lower, below): (Markup, f64)) -> (Markup, f64) {
    (html! { (upper) g transform={ "translate(0 " (above) ")" } { (lower) } }, above + below)
}

/// The line of a goal, which a figure meets at `share` or on the `side` called "more" or "less".
fn goal(share: f64, side: &str, reach: f64) -> Series {
    Series::horizontal(
        format!("Goal: {} or {side}", round_percent(share)),
        INK,
        share,
        (0.0, reach),
    )
}

fn highest_ruin_shown(goals: &Limits) -> f64 {
    match goals.house.max_ruin {
        0.0 => 0.01,
        allowed => (RUIN_SHOWN * allowed).clamp(1e-5, 1.0),
    }
}

const LEFT: f64 = 68.0;
const TOP: f64 = 50.0;
const KEY_WIDTH: f64 = 440.0;
const CELL_WIDTH: f64 = 46.0;
const CELL_HEIGHT: f64 = 26.0;

/// Formats `coins` in at most four characters and a sign, such as `72`, `-1.5k` or `20M`.
fn compact(coins: f64) -> String {
    let suffixes = [(1e15, "P"), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    match suffixes.into_iter().find(|&(size, _)| coins.abs() >= size) {
        Some((size, suffix)) => {
            format!("{}{suffix}", decimal(coins / size, usize::from(coins.abs() < 10.0 * size)))
        }
        None => fixed(coins, 0),
    }
}

/// A cell's colour, given its profit as a `share` of the largest: deeper blue for more, and grey
/// for a loss. Every shade is light enough for dark text.
fn shade(share: f64) -> String {
    let mix = |light: f64, dark: f64| (light + (dark - light) * share).round() as u8;
    match share {
        ..0.0 => "#eceff2".into(),
        _ => {
            format!("#{:02x}{:02x}{:02x}", mix(244.0, 110.0), mix(250.0, 176.0), mix(255.0, 226.0))
        }
    }
}

/// The letters by which a cell says which goals `pair` fails.
fn failure_marks(pair: &Candidate) -> String {
    let letter = |goal: Goal| match goal {
        Goal::PricedOut => "o",
        Goal::Cut => "f",
        _ => &goal.name()[..1],
    };
    pair.fails().into_iter().map(letter).collect()
}

/// Draws the mark for `verdict` over the cell whose top left corner is at `(x, y)`.
fn frame(verdict: Verdict, is_chosen: bool, (x, y): (f64, f64)) -> Markup {
    let outline = |colour, width, dashes: Option<&str>| {
        html! {
            rect x=(px(x + 1.5)) y=(px(y + 1.5)) width=(px(CELL_WIDTH - 4.0)) height=(px(CELL_HEIGHT - 4.0))
                fill="none" stroke=(colour) stroke-width=(width) stroke-dasharray=[dashes] {}
        }
    };
    match verdict {
        Verdict::Met if is_chosen => outline(INK, 3, None),
        Verdict::Met | Verdict::Failed => html! {},
        Verdict::Open => outline(VERMILION, 2, Some("3 3")),
    }
}

/// Draws the profit at every pair of limits as a shaded grid, marking the pairs that fail a goal.
pub(super) fn profit_by_limits(advice: &PairAdvice) -> Plot {
    let [minimums, maximums] = [Candidate::minimum, Candidate::maximum].map(|limit| {
        Vec::from_iter(advice.candidates().iter().map(limit).collect::<BTreeSet<_>>())
    });
    let across = |max| LEFT + maximums.partition_point(|&it| it < max) as f64 * CELL_WIDTH;
    let down = |min| TOP + minimums.partition_point(|&it| it < min) as f64 * CELL_HEIGHT;
    let (right, bottom) = (across(u64::MAX), down(u64::MAX));
    let profit = |pair: &Candidate| pair.profit_per_night().map_or(0.0, |it| it.value);
    let most = advice.candidates().iter().map(profit).fold(1.0, f64::max);
    let chosen = advice.chosen().map(Candidate::limits);
    let key = [(Verdict::Met, "To post", 4.0), (Verdict::Open, "Too close to call", 118.0)];
    let body = html! {
        @for (verdict, meaning, x) in key {
            rect x=(x) y="2" width=(CELL_WIDTH - 1.0) height=(CELL_HEIGHT - 1.0) fill=(shade(0.3)) {}
            (frame(verdict, true, (x, 2.0)))
            text x=(x + CELL_WIDTH + 4.0) y="19" { (meaning) }
        }
        text x="4" y=(px(bottom + 38.0)) { "Goals missed: e edge, p profit, r ruin, c ceiling," }
        text x="4" y=(px(bottom + 56.0)) { "s survival, o priced out, f fee." }
        g font-size="12" text-anchor="middle" {
            @for pair in advice.candidates() {
                @let (x, y) = (across(pair.maximum()), down(pair.minimum()));
                rect x=(px(x)) y=(px(y)) width=(CELL_WIDTH - 1.0) height=(CELL_HEIGHT - 1.0) fill=(shade(profit(pair) / most)) {}
                (frame(pair.standing.verdict(), chosen == Some(pair.limits()), (x, y)))
                @if pair.standing.verdict() == Verdict::Failed {
                    text x=(px(x + 2.0)) y=(px(y + 8.0)) font-size="10" font-weight="bold" text-anchor="start" { (failure_marks(pair)) }
                }
                text x=(px(x + CELL_WIDTH / 2.0 + 2.0)) y=(px(y + 19.0)) { (compact(profit(pair))) }
            }
            @for &max in &maximums {
                text x=(px(across(max) + CELL_WIDTH / 2.0)) y=(px(TOP - 6.0)) { (compact(max as f64)) }
            }
            @for &min in &minimums {
                text x=(px(LEFT - 6.0)) y=(px(down(min) + 17.0)) text-anchor="end" { (compact(min as f64)) }
            }
        }
        text x=(px(LEFT.midpoint(right))) y=(px(bottom + 18.0)) text-anchor="middle" { "Maximum" }
        text transform={ "translate(15 " (px(TOP.midpoint(bottom))) ") rotate(-90)" } text-anchor="middle" { "Minimum" }
    };
    let (context, title) =
        (PlotContext::standalone(advice.label.book), "Profit a night, in coins".into());
    let mut plot = Plot::new(&context, CANDIDATES_PLOT, title, (body, bottom + 66.0));
    plot.width = KEY_WIDTH.max(right + 8.0);
    plot
}

/// The limits to post against the bank, unless no bank has any.
pub(crate) fn maximum_by_bank(context: &PlotContext, advice: &PairAdvice) -> Option<Plot> {
    let line = |limit: fn(&Candidate) -> u64| {
        let choices = advice.by_bank().iter().filter(|choice| choice.bank() > 0);
        choices.filter_map(move |it| Some((it.bank() as f64, limit(it.chosen()?) as f64)))
    };
    line(Candidate::maximum).next()?;
    let series = vec![
        Series::new("The maximum to post", BLUE, Stroke::Solid, line(Candidate::maximum)),
        Series::new("The minimum", GREEN, Stroke::Dashed, line(Candidate::minimum)),
    ];
    let mut plot = LinePlot::fitted(
        ("Bank, in coins", AxisKind::Logarithmic),
        ("Ante", AxisKind::Whole),
        &[0.0],
        series,
    );
    let banks = advice.by_bank().iter().map(|choice| choice.bank() as f64);
    plot.x = PlotAxis::new(&plot.x.label, AxisKind::Logarithmic, banks);
    Some(plot.plot(context, BY_BANK_PLOT, "The limits to post with each bank".into()))
}
