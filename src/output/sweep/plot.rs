//! The plots of a sweep. One that varies the strategy has the house edge against the threshold. One
//! that was simulated has each estimate, with its interval, over the exact line.

use crate::game::RuleValue;
use crate::hand::ThresholdKind;
use crate::output::plot::{
    AxisKind, BLUE, GREEN, INK, LinePlot, Plot, PlotContext, Series, Stroke, VERMILION,
};
use crate::stats::{Estimate, float};
use crate::study::sweep::{RuleGrid, STRATEGY, Sweep, Variant};

const THRESHOLDS_PLOT: &str = "thresholds";

const COLOURS: [&str; 4] = [BLUE, VERMILION, GREEN, INK];
const STROKES: [Stroke; 3] = [Stroke::Solid, Stroke::Dashed, Stroke::Dotted];

/// The most lines that can be told apart, and the most intervals.
const MAX_LINES: usize = COLOURS.len() * STROKES.len();
const MAX_INTERVALS: usize = 1000;

/// A figure that a simulated sweep estimates.
pub(super) struct SimulatedFigure {
    plot: &'static str,
    pub title: &'static str,
    exact: fn(&Variant) -> Option<f64>,
    pub estimate: fn(&Variant) -> Option<Estimate>,
}

pub(super) const SIMULATED_FIGURES: [SimulatedFigure; 3] = [
    SimulatedFigure {
        plot: "win-rate",
        title: "Win rate",
        exact: |variant| Some(variant.win_rate()),
        estimate: |variant| Some(variant.estimates()?.win_rate),
    },
    SimulatedFigure {
        plot: "house-edge",
        title: "House edge",
        exact: |variant| Some(variant.house_edge()),
        estimate: |variant| Some(variant.estimates()?.house_edge),
    },
    SimulatedFigure {
        plot: "first-mover-advantage",
        title: "First-mover advantage",
        exact: Variant::first_mover_advantage,
        estimate: |variant| variant.estimates()?.first_mover_advantage,
    },
];

/// The names of the plots that a sweep may draw.
pub(crate) fn plot_names(study: &Sweep, grid: &RuleGrid) -> Vec<&'static str> {
    let mut names = Vec::from_iter(grid.varies(STRATEGY).then_some(THRESHOLDS_PLOT));
    if study.simulation.is_some() {
        names.extend(SIMULATED_FIGURES.map(|figure| figure.plot));
    }
    names
}

pub(super) fn plots(grid: &RuleGrid, variants: &[Variant]) -> Vec<Plot> {
    let (context, mut plots) = (PlotContext::standalone(grid.base.rules.book()), Vec::new());
    if let Some(lines) = Lines::by_threshold(variants) {
        let series = lines.series(|variant| Some(variant.house_edge()));
        let plot =
            LinePlot::fitted(lines.x_axis, ("House edge", AxisKind::Percent), &[0.0], series);
        plots.push(plot.plot(&context, THRESHOLDS_PLOT, lines.title("House edge by threshold")));
    }

    let first = &variants[..variants.len().min(MAX_INTERVALS)];
    let lines = Lines::by_threshold(first).or_else(|| Lines::by_key(grid, first));
    let mut lines = lines.unwrap_or_else(|| Lines::by_row(first));
    lines.is_cut_short |= first.len() < variants.len();
    for SimulatedFigure { plot: name, title, exact, estimate } in SIMULATED_FIGURES {
        let mut intervals = Vec::new();
        for &(x, variant) in lines.lines.iter().flat_map(|(_, points)| points) {
            if let Some(Estimate { value, interval: Some((low, high)), .. }) = estimate(variant) {
                intervals.extend([(x, low), (x, value), (x, high)]);
            }
        }
        if intervals.is_empty() {
            continue;
        }
        let (mut series, mut colour) = (lines.series(exact), INK);
        if let [only] = &mut series[..] {
            (only.name, colour) = ("Exact".into(), VERMILION);
        }
        series.push(Series::new("Simulated, 95% interval", colour, Stroke::Intervals, intervals));
        let plot = LinePlot::fitted(lines.x_axis, (title, AxisKind::Percent), &[], series);
        plots.push(plot.plot(&context, name, lines.title(title)));
    }
    plots
}

/// Rule sets that are placed along an axis, and joined into named lines.
struct Lines<'a> {
    x_axis: (&'a str, AxisKind),
    lines: Vec<(String, Vec<(f64, &'a Variant)>)>,
    is_cut_short: bool,
}

impl<'a> Lines<'a> {
    fn new(x_axis: (&'a str, AxisKind)) -> Self {
        Self { x_axis, lines: Vec::new(), is_cut_short: false }
    }

    /// Returns `None` unless some of `variants` follow a threshold that was varied. Sums and higher
    /// dice can share an axis, but equities cannot, so those are drawn only if there are no others.
    fn by_threshold(variants: &'a [Variant]) -> Option<Self> {
        let mut points: Vec<_> =
            variants.iter().filter_map(|it| Some((it, it.threshold()?))).collect();
        let is_equity = points.iter().all(|(_, (family, _))| *family == ThresholdKind::Equity);
        points.retain(|(_, (family, _))| (*family == ThresholdKind::Equity) == is_equity);
        let &(_, (first_family, _)) = points.first()?;
        let is_one_family = points.iter().all(|(_, (family, _))| *family == first_family);
        let mut lines = Self::new(match first_family {
            ThresholdKind::Equity => ("Plays with an equity of at least", AxisKind::Percent),
            ThresholdKind::Sum if is_one_family => {
                ("Plays with a sum of at least", AxisKind::Whole)
            }
            ThresholdKind::High if is_one_family => {
                ("Plays with a die of at least", AxisKind::Whole)
            }
            ThresholdKind::Sum | ThresholdKind::High => ("Plays with at least", AxisKind::Whole),
        });
        for (variant, (family, least)) in points {
            let mut name = other_settings(variant, STRATEGY);
            if name.is_empty() || !is_one_family {
                name.push(family.name().into());
            }
            lines.add(name.join(" "), least, variant);
        }
        Some(lines)
    }

    /// Uses the key with the most values, of those that take numbers. Returns `None` if none does.
    fn by_key(grid: &'a RuleGrid, variants: &'a [Variant]) -> Option<Self> {
        let first = variants.first().filter(|_| !grid.is_menu)?;
        let numeric = (0..grid.axes.len()).filter(|&at| on_axis(&first.values[at].1).is_some());
        let at = numeric.max_by_key(|&at| grid.axes[at].values.len())?;
        let (key, (_, kind)) = (&grid.axes[at].key, on_axis(&first.values[at].1)?);
        let mut lines = Self::new((key, kind));
        for variant in variants {
            let (x, _) = on_axis(&variant.values[at].1)?;
            lines.add(other_settings(variant, key).join(" "), x, variant);
        }
        Some(lines)
    }

    fn by_row(variants: &'a [Variant]) -> Self {
        let mut lines = Self::new(("Row of the table", AxisKind::Whole));
        for (row, variant) in (1..).zip(variants) {
            lines.add(String::new(), f64::from(row), variant);
        }
        lines
    }

    fn add(&mut self, name: String, x: f64, variant: &'a Variant) {
        let is_full = self.lines.len() == MAX_LINES;
        match self.lines.iter_mut().find(|(known, _)| *known == name) {
            Some((_, points)) => points.push((x, variant)),
            None if is_full => self.is_cut_short = true,
            None => self.lines.push((name, vec![(x, variant)])),
        }
    }

    /// A series of each line's `figure`.
    fn series(&self, figure: fn(&Variant) -> Option<f64>) -> Vec<Series> {
        let mut all = Vec::new();
        for (at, (name, points)) in self.lines.iter().enumerate() {
            let mut points: Vec<_> =
                points.iter().filter_map(|&(x, variant)| Some((x, figure(variant)?))).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (colour, stroke) = (COLOURS[at % COLOURS.len()], STROKES[at % STROKES.len()]);
            all.push(Series::new(name, colour, stroke, points));
        }
        all
    }

    fn title(&self, title: &str) -> String {
        if self.is_cut_short { format!("{title} (the first rule sets)") } else { title.into() }
    }
}

/// Each varied key but `key`, with its value in `variant`.
fn other_settings(variant: &Variant, key: &str) -> Vec<String> {
    let others = variant.values.iter().filter(|(other, _)| *other != key);
    others.map(|(key, value)| format!("{key}={value}")).collect()
}

/// Where `value` lies on what kind of axis, if it is a number.
fn on_axis(value: &RuleValue) -> Option<(f64, AxisKind)> {
    match value {
        RuleValue::Whole(whole) => Some((*whole as f64, AxisKind::Whole)),
        RuleValue::Hundredths(count) => Some((f64::from(*count) / 100.0, AxisKind::Whole)),
        RuleValue::Share(share) => Some((float(&share.ratio()), AxisKind::Percent)),
        RuleValue::Flag(_) | RuleValue::Name(_) | RuleValue::List(_) | RuleValue::Text(_) => None,
    }
}
