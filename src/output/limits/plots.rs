//! The plots of `limits`: the risks at each ante for a full table, and for a crowd the profit at
//! each pair of limits and the maximum for each bank.

use maud::{Markup, html};

use super::failure_marks;
use crate::game::number::grouped;
use crate::output::plot::{
    AxisKind, BLUE, GREEN, INK, LinePlot, Plot, PlotAxis, PlotContext, Series, Stroke, VERMILION,
    px,
};
use crate::output::words::{count, decimal, fixed, round_percent};
use crate::study::limits::{AnteOutlook, Candidate, GoalVerdict, LimitAdvice, PairAdvice};

pub(crate) const RISKS_PLOT: &str = "limits";
pub(crate) const CANDIDATES_PLOT: &str = "candidates";
pub(crate) const BY_BANK_PLOT: &str = "by-bank";

/// The axis of ruin runs to this multiple of the highest ruin that the goal allows.
const RUIN_SHOWN: f64 = 4.0;

/// In the survival panel, the axis of antes runs to at most this multiple of the highest minimum.
const SURVIVAL_SHOWN: f64 = 4.0;

const PANEL_HEIGHT: f64 = 130.0;

/// Draws player survival and house ruin by ante, in two panels with their own scales. The antes to
/// post are shaded.
pub(crate) fn risks_by_ante(context: &PlotContext, limits: &LimitAdvice) -> Plot {
    let (goals, reach) = (&limits.goals, context.antes.iter().copied().fold(1.0, f64::max));
    let panel = |label,
                 (reach, top): (f64, f64),
                 mut series: Vec<Series>,
                 shaded: Option<(String, u64, u64)>| {
        // Widen the band a little, or a range of one ante would be invisible.
        let margin = reach / 100.0;
        let band = shaded.map(|(name, from, to)| {
            let ends = [from as f64 - margin, to as f64 + margin].map(|ante| (ante, 0.0, top));
            Series::band(&name, GREEN, 0.3, &ends)
        });
        series.splice(..0, band);
        let x = PlotAxis::new("Ante, in coins", AxisKind::Whole, [0.0, reach]);
        LinePlot { x, y: PlotAxis::new(label, AxisKind::Percent, [0.0, top]), series }
            .draw(PANEL_HEIGHT)
    };
    let line = |value: fn(&AnteOutlook) -> f64, reach: f64| {
        let points = limits.antes().iter().map(move |row| (row.ante as f64, value(row)));
        points.filter(move |&(ante, _)| ante <= reach)
    };
    let goal = |share, side, reach| {
        Series::horizontal(
            format!("Goal: {} or {side}", round_percent(share)),
            INK,
            share,
            (0.0, reach),
        )
    };
    let (minimums, maximum) = (limits.workable_minimums(), limits.highest_maximum());

    // A large bank allows high antes, which would squeeze the survival curve against the axis.
    let highest_minimum = limits.highest_minimum().max(limits.lowest_minimum()).unwrap_or(0);
    let near = reach.min(SURVIVAL_SHOWN * highest_minimum.max(5) as f64);
    let lasts = Series::new(
        "A player lasts the night",
        BLUE,
        Stroke::Solid,
        line(AnteOutlook::player_survival, near),
    );
    let to_post = minimums.map(|(low, high)| ("Minimum to post".into(), low, high));
    let (survival, above) = panel(
        "Survival",
        (near, 1.0),
        vec![lasts, goal(goals.min_survival, "more", near)],
        to_post,
    );

    let ruined = format!("House ruined in {}", count(goals.house.nights, "night"));
    let ruined =
        Series::new(ruined, VERMILION, Stroke::Solid, line(AnteOutlook::house_ruin, reach));
    let to_post = minimums.zip(maximum).map(|((low, _), high)| match high < goals.top_ante() {
        true => (format!("Post {} to {}", grouped(low), grouped(high)), low, high),
        false => (format!("Post {} and up", grouped(low)), low, high),
    });
    let top = if goals.house.max_ruin > 0.0 {
        (RUIN_SHOWN * goals.house.max_ruin).clamp(1e-5, 1.0)
    } else {
        0.01
    };
    let (ruin, below) = panel(
        "Ruin",
        (reach, top),
        vec![ruined, goal(goals.house.max_ruin, "less", reach)],
        to_post,
    );

    let body = html! { (survival) g transform={ "translate(0 " (above) ")" } { (ruin) } };
    let title = format!("The risks at a full table of {}", limits.label.players);
    Plot::new(context, RISKS_PLOT, title, (body, above + below))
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

/// Draws the mark for `verdict` over the cell whose top left corner is at `(x, y)`.
fn frame(verdict: GoalVerdict, is_chosen: bool, (x, y): (f64, f64)) -> Markup {
    let outline = |colour, width, dashes: Option<&str>| {
        html! {
            rect x=(px(x + 1.5)) y=(px(y + 1.5)) width=(px(CELL_WIDTH - 4.0)) height=(px(CELL_HEIGHT - 4.0))
                fill="none" stroke=(colour) stroke-width=(width) stroke-dasharray=[dashes] {}
        }
    };
    match verdict {
        GoalVerdict::Met if is_chosen => outline(INK, 3, None),
        GoalVerdict::Met | GoalVerdict::Failed => html! {},
        GoalVerdict::TooClose => outline(VERMILION, 2, Some("3 3")),
    }
}

/// Draws the profit at every pair of limits as a shaded grid, marking the pairs that fail a goal.
pub(super) fn profit_by_limits(advice: &PairAdvice) -> Plot {
    let (minimums, maximums) = (advice.minimums(), advice.maximums());
    let across = |max| LEFT + maximums.partition_point(|&it| it < max) as f64 * CELL_WIDTH;
    let down = |min| TOP + minimums.partition_point(|&it| it < min) as f64 * CELL_HEIGHT;
    let (right, bottom) = (across(u64::MAX), down(u64::MAX));
    let profit = |pair: &Candidate| pair.profit_per_night().map_or(0.0, |it| it.value);
    let most = advice.candidates().iter().map(profit).fold(1.0, f64::max);
    let chosen = advice.chosen().map(|it| it.limits);
    let key =
        [(GoalVerdict::Met, "To post", 4.0), (GoalVerdict::TooClose, "Too close to call", 118.0)];
    let body = html! {
        @for (verdict, meaning, x) in key {
            rect x=(x) y="2" width=(CELL_WIDTH - 1.0) height=(CELL_HEIGHT - 1.0) fill=(shade(0.3)) {}
            (frame(verdict, true, (x, 2.0)))
            text x=(x + CELL_WIDTH + 4.0) y="19" { (meaning) }
        }
        text x="4" y=(px(bottom + 38.0)) { "p fails on profit, r on ruin and s on survival." }
        g font-size="12" text-anchor="middle" {
            @for pair in advice.candidates() {
                @let (x, y) = (across(pair.maximum()), down(pair.minimum()));
                rect x=(px(x)) y=(px(y)) width=(CELL_WIDTH - 1.0) height=(CELL_HEIGHT - 1.0) fill=(shade(profit(pair) / most)) {}
                (frame(pair.verdict(), chosen == Some(pair.limits), (x, y)))
                @if pair.verdict() == GoalVerdict::Failed {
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
    let mut plot = Plot::new(&context, CANDIDATES_PLOT, title, (body, bottom + 48.0));
    plot.width = KEY_WIDTH.max(right + 8.0);
    plot
}

/// The limits to post against the bank, unless no bank has any.
pub(super) fn maximum_by_bank(advice: &PairAdvice) -> Option<Plot> {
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
    let context = PlotContext::standalone(advice.label.book);
    Some(plot.plot(&context, BY_BANK_PLOT, "The limits to post with each bank".into()))
}
