//! The plots of a report, and the scales that they share so that rule sets can be compared. The
//! plots of limits are in `limits::plots`.

use super::house_rules;
use crate::game::{Payoff, usual_antes};
use crate::hand::ThresholdKind;
use crate::output::limits::plots::{ADVICE_PLOT, BY_BANK_PLOT, MINIMUMS_PLOT, RISKS_PLOT};
use crate::output::plot::bars::{self, Bar};
use crate::output::plot::{
    AxisKind, BLUE, INK, LinePlot, Plot, PlotContext, Series, Stroke, VERMILION, percentile_bands,
};
use crate::output::tune::charts::PLOT_NAMES;
use crate::output::words::{count, percent};
use crate::stats::{Figure, Ratio, Z_95, float};
use crate::study::bankroll::BankrollNights;
use crate::study::limits::{AnteOutlook, LimitAdvice};
use crate::study::report::{Decision, InDepth, RuleSetStudy, distance_from_usual};
use crate::study::tune::Tuning;

const EDGE: &str = "edge";
const THRESHOLDS: &str = "thresholds";
const PLACES: &str = "places";
const CONVERGENCE: &str = "convergence";
const PURSE: &str = "purse";

/// The name of every plot that a game can have in a report.
pub(crate) const NAMES: [&str; 11] = [
    EDGE,
    PLOT_NAMES[0],
    PLOT_NAMES[1],
    THRESHOLDS,
    PLACES,
    CONVERGENCE,
    PURSE,
    RISKS_PLOT,
    MINIMUMS_PLOT,
    ADVICE_PLOT,
    BY_BANK_PLOT,
];

/// An axis is shared only with axes up to this many times as long. A longer one would flatten the
/// plot until nothing could be seen.
const MAX_STRETCH: f64 = 4.0;

/// The context for the plots of `study`, headed `game`, with scales shared among `all` the studies.
pub(super) fn context<'a>(
    study: RuleSetStudy<'a>,
    game: &'a str,
    all: &[RuleSetStudy],
) -> PlotContext<'a> {
    let shared = |span: fn(RuleSetStudy) -> Option<[f64; 2]>| {
        let length = |[low, high]: [f64; 2]| high - low;
        let most = span(study).map_or(0.0, length) * MAX_STRETCH;
        let others = all.iter().filter_map(|&other| span(other));
        others.filter(|&other| length(other) <= most).flatten().collect()
    };
    PlotContext {
        stem: &study.game.name,
        game,
        purses: shared(|it| {
            span(it.findings.nights.purses.iter().flat_map(|it| [it.purse.p5, it.purse.p95]))
        }),
        antes: shared(|it| Some([0.0, ante_axis_end(&it.depth.limits)])),
        edges: shared(|it| {
            let tuning = it.depth.tuning.as_ref()?;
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
        limits.found.break_even,
        limits.lowest_minimum(),
        limits.highest_minimum(),
        limits.highest_maximum(),
    ];
    let found = found.into_iter().flatten().filter(|&ante| ante < limits.goals.settings.top_ante());
    let most = 2 * found.fold(5, u64::max);
    // The lines end at the last ante that was worked out.
    let worked_out = limits.antes().iter().map(AnteOutlook::ante);
    worked_out.filter(|&ante| ante <= most).max().unwrap_or(most) as f64
}

const TWO_LINES: [(&str, Stroke); 2] = [(BLUE, Stroke::Solid), (VERMILION, Stroke::Dashed)];

/// Draws the edge of the rules as given, and after a change to each rule on the menu. Of a rule's
/// values, it takes the one that is advised, or else the one nearest to a usual edge.
pub(super) fn edge_by_rule(context: &PlotContext, decision: &Decision) -> Plot {
    let (given, advised) = (&decision.given, &decision.first().rules);
    let bar = |name: String, edge: &Ratio, stands_out| Bar {
        name,
        value: float(edge),
        figure: percent(float(edge)),
        stands_out,
    };
    let mut bars =
        vec![bar(house_rules::given(&given.rules).into(), &given.edge, given.rules == *advised)];
    for values in decision.menu.chunk_by(|a, b| a.key == b.key) {
        let nearest =
            values.iter().min_by_key(|it| (it.rules != *advised, distance_from_usual(&it.edge)));
        bars.extend(nearest.map(|change| {
            let name = format!("With {}", house_rules::change(&change.rules, &given.rules));
            bar(name, &change.edge, change.rules == *advised)
        }));
    }
    bars.sort_by(|a, b| b.value.total_cmp(&a.value));
    Plot::new(context, EDGE, "The edge if one rule is changed".into(), bars::draw(&bars))
}

/// Draws how the edge of a fee or a rounded rake changes from the `lowest` ante on, with all the
/// `chairs` taken and with two.
pub(super) fn edge_by_ante(
    context: &PlotContext,
    payoff: Payoff,
    chairs: u64,
    lowest: u64,
) -> Plot {
    const REACH: u64 = 10;
    let higher =
        usual_antes().skip_while(|&ante| ante <= lowest).take_while(|&ante| ante <= REACH * lowest);
    let antes: Vec<_> = [lowest].into_iter().chain(higher).collect();
    let sizes = if chairs > 2 { vec![chairs, 2] } else { vec![chairs] };
    let lines = sizes.into_iter().zip(TWO_LINES).map(|(players, (colour, stroke))| {
        let edge = |&ante: &u64| Some((ante as f64, float(&payoff.edge(players, ante)?)));
        Series::new(count(players, "player"), colour, stroke, antes.iter().filter_map(edge))
    });
    let axes = [("Ante, in coins", AxisKind::Whole), ("House edge", AxisKind::Percent)];
    LinePlot::fitted(axes[0], axes[1], &[0.0], lines.collect()).plot(
        context,
        EDGE,
        "The edge at each ante".into(),
    )
}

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
