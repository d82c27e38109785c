//! The plots of limits. For a full table there are the risks at each ante. For a crowd there is what
//! happens at each minimum, the profit near the limits to post and at all limits, and the limits for each
//! bank.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::crowd::{name, next_maximum};
use super::grids::{is_chosen, minimums_shown, verdict_cell};
use crate::output::house::profit_cell;
use crate::output::plot::bars::{self, Bar};
use crate::output::plot::shaded_grid::{self, LEFT, ShadedCell, shade};
use crate::output::plot::{
    AxisKind, BLUE, GREEN, INK, LINE_HEIGHT, LinePlot, Plot, PlotAxis, PlotContext, Series, Stroke,
    VERMILION, WIDTH,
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
    const ANTE: &str = "Ante, in coins";
    let (goals, reach) =
        (&limits.goals.settings, context.antes.iter().copied().fold(1.0, f64::max));
    let line = |value: fn(&AnteOutlook) -> f64, reach: f64| {
        let points = limits.antes().iter().map(move |row| (row.ante as f64, value(row)));
        points.filter(move |&(ante, _)| ante <= reach)
    };
    let (minimums, maximum) = (limits.found.minimums, limits.highest_maximum());

    // A large bank allows high antes, which would squeeze the survival curve against the axis.
    let highest_minimum = limits.highest_minimum().max(limits.lowest_minimum()).unwrap_or(0);
    let near = reach.min(ANTES_SHOWN * highest_minimum.max(5) as f64);
    let lasts = line(AnteOutlook::player_survival, near);
    let lasts = Series::new("A player lasts the night", BLUE, Stroke::Solid, lasts);
    let series = vec![lasts, goal(goals.min_survival, "more", near)];
    let workable = minimums.map(|(low, high)| ("Every goal is met", low, high));
    let survival =
        panel((ANTE, near), ("Survival", AxisKind::Percent, [0.0, 1.0]), series, workable);

    let ruined = format!("House ruined in {}", count(goals.house.nights, "night"));
    let ruined =
        Series::new(ruined, VERMILION, Stroke::Solid, line(AnteOutlook::worst_house_ruin, reach));
    let series = vec![ruined, goal(goals.house.max_ruin, "less", reach)];
    let safe = minimums.zip(maximum).map(|((low, _), high)| ("Safe for this table", low, high));
    let top = highest_ruin_shown(goals);
    let ruin = panel((ANTE, reach), ("Ruin", AxisKind::Percent, [0.0, top]), series, safe);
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
    let to_post = advice.chosen().map(|pair| ("Post this", pair.minimum(), pair.minimum()));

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
    let profits = panel(x, ("Profit a night", AxisKind::Whole, span), dots, to_post);

    let priced_out = line(&|pair| Some(pair.priced_out_rate()?.value));
    let ruined = line(&|pair| Some(1.0 - pair.guest_survival()?.value));
    let shares = vec![
        Series::new("Priced out", BLUE, Stroke::Solid, priced_out),
        Series::new("Ruined", VERMILION, Stroke::Dashed, ruined),
    ];
    let guests = panel(x, ("Guests", AxisKind::Percent, [0.0, 1.0]), shares, None);
    let title = "What happens at each minimum".into();
    Some(Plot::new(context, MINIMUMS_PLOT, title, stacked(profits, guests)))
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
            stands_out: is_chosen(advice, pair),
        })
    };
    let bars: Vec<_> = pairs.into_iter().filter_map(bar).collect();
    Plot::new(context, ADVICE_PLOT, "Profit a night, in coins".into(), bars::draw(&bars))
}

/// Draws `series` against antes from 0 to `reach`. A named range of antes may be `shaded`, between
/// the heights `low` and `high`.
fn panel(
    (x_label, reach): (&str, f64),
    (y_label, kind, [low, high]): (&str, AxisKind, [f64; 2]),
    mut series: Vec<Series>,
    shaded: Option<(&str, u64, u64)>,
) -> (Markup, f64) {
    if let Some((name, from, to)) = shaded {
        // Widen the band a little, or a range of one ante would be invisible.
        let margin = reach / 60.0;
        let ends = [from as f64 - margin, to as f64 + margin].map(|ante| (ante, low, high));
        series.insert(0, Series::band(name, GREEN, 0.3, &ends));
    }
    let x = PlotAxis::new(x_label, AxisKind::Whole, [0.0, reach]);
    LinePlot { x, y: PlotAxis::new(y_label, kind, [low, high]).rounded(), series }
        .draw(PANEL_HEIGHT)
}

/// Puts one drawing above another. Each comes with its height.
fn stacked((upper, above): (Markup, f64), (lower, below): (Markup, f64)) -> (Markup, f64) {
    (html! { (upper) g transform={ "translate(0 " (above) ")" } { (lower) } }, above + below)
}

/// The line of a goal, which a figure meets at `share` or on the `side` called "more" or "less".
fn goal(share: f64, side: &str, reach: f64) -> Series {
    let name = format!("Goal: {} or {side}", round_percent(share));
    Series::horizontal(name, INK, share, (0.0, reach))
}

fn highest_ruin_shown(goals: &Limits) -> f64 {
    match goals.house.max_ruin {
        0.0 => 0.01,
        allowed => (RUIN_SHOWN * allowed).clamp(1e-5, 1.0),
    }
}

const CELL_WIDTH: f64 = 46.0;
const CELL_HEIGHT: f64 = 30.0;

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

/// Explains each [`mark`].
const KEY: [&str; 4] = [
    "Solid frame: the limits to post.",
    "Dashed frame: too close to call.",
    "Goals missed: e edge, p profit, r ruin, c ceiling,",
    "s survival, o priced out, f fee.",
];

/// What is drawn on the cell of `pair`: a frame, or a letter for each goal that it fails.
fn mark(advice: &PairAdvice, pair: &Candidate) -> Option<Markup> {
    let frame = |colour, width, dashes: Option<&str>| {
        html! {
            rect x="1.5" y="1.5" width=(CELL_WIDTH - 4.0) height=(CELL_HEIGHT - 4.0) fill="none"
                stroke=(colour) stroke-width=(width) stroke-dasharray=[dashes] {}
        }
    };
    let letter = |goal: Goal| match goal {
        Goal::PricedOut => "o",
        Goal::Cut => "f",
        _ => &goal.name()[..1],
    };
    match pair.standing.verdict() {
        Verdict::Met => is_chosen(advice, pair).then(|| frame(INK, 3, None)),
        Verdict::Open => Some(frame(VERMILION, 2, Some("3 3"))),
        Verdict::Failed => Some(html! {
            text x="2" y="8" font-size="10" font-weight="bold" text-anchor="start" {
                @for goal in pair.fails() { (letter(goal)) }
            }
        }),
    }
}

/// Draws the profit at every pair of limits as a shaded grid, marking the pairs that fail a goal.
pub(super) fn profit_by_limits(context: &PlotContext, advice: &PairAdvice) -> Plot {
    let pairs = || advice.candidates().iter();
    let [minimums, maximums] = [Candidate::minimum, Candidate::maximum]
        .map(|limit| BTreeSet::from_iter(pairs().map(limit)));
    let profit = |pair: &Candidate| pair.profit_per_night().map_or(0.0, |it| it.value);
    let most = pairs().map(profit).fold(1.0, f64::max);
    let cells = pairs().map(|pair| ShadedCell {
        at: (maximums.range(..pair.maximum()).count(), minimums.range(..pair.minimum()).count()),
        colour: shade(profit(pair) / most),
        label: compact(profit(pair)),
        mark: mark(advice, pair),
    });
    let [rows, columns]: [Vec<_>; 2] =
        [&minimums, &maximums].map(|antes| antes.iter().map(|&it| compact(it as f64)).collect());
    let axes = [("Maximum", &columns[..]), ("Minimum", &rows[..])];
    let (grid, height) = shaded_grid::draw(cells, (CELL_WIDTH, CELL_HEIGHT), axes);
    let line = |number: usize| height + number as f64 * LINE_HEIGHT;
    let body =
        html! { (grid) @for (at, text) in (1..).zip(KEY) { text x="2" y=(line(at)) { (text) } } };
    let title = "Profit a night, in coins".into();
    let mut plot = Plot::new(context, CANDIDATES_PLOT, title, (body, line(KEY.len()) + 8.0));
    plot.width = WIDTH.max(LEFT + CELL_WIDTH * columns.len() as f64 + 8.0);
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
    let banks = advice.by_bank().iter().map(|choice| choice.bank() as f64);
    let x = PlotAxis::new("Bank, in coins", AxisKind::Logarithmic, banks);
    let antes = line(Candidate::maximum).map(|(_, maximum)| maximum).chain([0.0]);
    let plot = LinePlot { x, y: PlotAxis::new("Ante", AxisKind::Whole, antes).rounded(), series };
    Some(plot.plot(context, BY_BANK_PLOT, "The limits to post with each bank".into()))
}
