//! Line plots: lines and shaded bands on two labelled axes, under a legend.

use maud::{Markup, html};

use super::axis::{AxisKind, PlotAxis};
use super::svg::{BLUE, INK, LINE_HEIGHT, Plot, PlotContext, WIDTH, px};
use crate::stats::Quantiles;

/// The smallest left margin. It has room for "100%", so that stacked plots line up.
const MIN_LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 18.0;
const PLOT_HEIGHT: f64 = 190.0;

/// The width of a letter in pixels. It is a generous guess, since fonts differ.
const LETTER_WIDTH: f64 = 7.4;

const MAX_TICKS: usize = 9;

/// A line with more points than this is drawn without a dot on each.
const MAX_DOTS: usize = 25;

type Point = (f64, f64);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Stroke {
    Solid,
    Dashed,
    Dotted,
    /// A large dot at each point, and no line.
    Points,
    /// Error bars. The points come in threes: the low end, the estimate and the high end.
    Intervals,
    /// A filled polygon, with the given opacity.
    Band(f64),
}

pub(crate) struct Series {
    pub name: String,
    pub colour: &'static str,
    pub stroke: Stroke,
    pub points: Vec<(f64, f64)>,
}

impl Series {
    pub(crate) fn new(
        name: impl Into<String>,
        colour: &'static str,
        stroke: Stroke,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self { name: name.into(), colour, stroke, points: points.into_iter().collect() }
    }

    /// A dotted reference line at height `y`.
    pub(crate) fn horizontal(
        name: impl Into<String>,
        colour: &'static str,
        y: f64,
        (from, to): (f64, f64),
    ) -> Self {
        Self::new(name, colour, Stroke::Dotted, [(from, y), (to, y)])
    }

    /// A shaded band through `spans`, which are `(x, low, high)` triples.
    pub(crate) fn band(
        name: &str,
        colour: &'static str,
        opacity: f64,
        spans: &[(f64, f64, f64)],
    ) -> Self {
        let (there, back) = (
            spans.iter().map(|&(x, low, _)| (x, low)),
            spans.iter().rev().map(|&(x, _, high)| (x, high)),
        );
        Self::new(name, colour, Stroke::Band(opacity), there.chain(back))
    }

    /// Draws the series, clipped to the axes. `points` are positions from 0 to 1 along each axis,
    /// and `place` turns them into pixels.
    fn draw_within(&self, points: &[Point], place: impl Fn(Point) -> Point) -> Markup {
        let placed =
            |points: &[Point]| points.iter().map(|&point| place(point)).collect::<Vec<_>>();
        if let Stroke::Band(_) = self.stroke {
            return self.draw(&placed(&points.iter().map(|&it| clamped(it)).collect::<Vec<_>>()));
        }
        if matches!(self.stroke, Stroke::Points | Stroke::Intervals) {
            return self.draw(&placed(points));
        }
        let has_dots = points.len() <= MAX_DOTS && self.stroke != Stroke::Dotted;
        let dots = points.iter().filter(|&&point| has_dots && is_on_axes(point));
        html! {
            @for segment in visible_segments(points) { (self.draw(&placed(&segment))) }
            @for (x, y) in dots.map(|&point| place(point)) {
                circle cx=(px(x)) cy=(px(y)) r="2.8" fill=(self.colour) {}
            }
        }
    }

    fn draw(&self, points: &[Point]) -> Markup {
        let path = points
            .iter()
            .map(|&(x, y)| format!("{},{}", px(x), px(y)))
            .collect::<Vec<_>>()
            .join(" ");
        let (dashes, width) = match self.stroke {
            Stroke::Band(opacity) => {
                return html! { polygon points=(path) fill=(self.colour) fill-opacity=(opacity) {} };
            }
            Stroke::Points => {
                return html! { @for &(x, y) in points { circle cx=(px(x)) cy=(px(y)) r="5" fill=(self.colour) {} } };
            }
            Stroke::Intervals => {
                return html! {
                    @for &[(x, low), (_, y), (_, high)] in points.as_chunks().0 {
                        path d={ "M" (px(x)) " " (px(low)) "m-4 0h8m-4 0V" (px(high)) "m-4 0h8" } fill="none" stroke=(self.colour) {}
                        circle cx=(px(x)) cy=(px(y)) r="1.8" fill=(self.colour) {}
                    }
                };
            }
            Stroke::Solid => (None, 2.2),
            Stroke::Dashed => (Some("7 4"), 2.2),
            Stroke::Dotted => (Some("2 3"), 1.5),
        };
        html! {
            polyline points=(path) fill="none" stroke=(self.colour) stroke-width=(width) stroke-dasharray=[dashes] stroke-linejoin="round" {}
        }
    }

    /// Draws a sample of the series for the legend.
    fn swatch(&self, x: f64, y: f64) -> Markup {
        match self.stroke {
            Stroke::Band(_) => {
                self.draw(&[(x, y - 5.0), (x + 20.0, y - 5.0), (x + 20.0, y + 5.0), (x, y + 5.0)])
            }
            Stroke::Points => self.draw(&[(x + 10.0, y)]),
            Stroke::Intervals => self.draw(&[5.0, 0.0, -5.0].map(|rise| (x + 10.0, y + rise))),
            _ => self.draw(&[(x, y), (x + 20.0, y)]),
        }
    }
}

fn clamped((x, y): Point) -> Point {
    (x.clamp(0.0, 1.0), y.clamp(0.0, 1.0))
}

/// Whether a point is no higher than the top of the plot, allowing for rounding.
fn is_on_axes((_, y): Point) -> bool {
    y < 1.0 + 1e-6
}

/// Splits a line into the parts below the top of the plot. A line that runs off the top is cut
/// there, because flattening it would show a level that it does not have.
fn visible_segments(points: &[Point]) -> Vec<Vec<Point>> {
    let at_edge =
        |(x, y): Point, (off_x, off_y): Point| (x + (1.0 - y) / (off_y - y) * (off_x - x), 1.0);
    let (mut segments, mut start) = (Vec::new(), 0);
    for run in points.chunk_by(|&a, &b| is_on_axes(a) == is_on_axes(b)) {
        if is_on_axes(run[0]) {
            let enters = points[..start].last().map(|&off| at_edge(run[0], off));
            let leaves = points.get(start + run.len()).map(|&off| at_edge(run[run.len() - 1], off));
            segments.push(enters.into_iter().chain(run.iter().copied()).chain(leaves).collect());
        }
        start += run.len();
    }
    segments
}

pub(crate) struct LinePlot {
    pub x: PlotAxis,
    pub y: PlotAxis,
    pub series: Vec<Series>,
}

impl LinePlot {
    /// A plot whose axes just fit `series`. The vertical axis also covers the values in
    /// `including`.
    pub(crate) fn fitted(
        (x_label, x_kind): (&str, AxisKind),
        (y_label, y_kind): (&str, AxisKind),
        including: &[f64],
        series: Vec<Series>,
    ) -> Self {
        let points = || series.iter().flat_map(|series| &series.points);
        Self {
            x: PlotAxis::new(x_label, x_kind, points().map(|&(x, _)| x)),
            y: PlotAxis::new(
                y_label,
                y_kind,
                points().map(|&(_, y)| y).chain(including.iter().copied()),
            )
            .rounded(),
            series,
        }
    }

    pub(crate) fn plot(&self, context: &PlotContext, name: &str, title: String) -> Plot {
        Plot::new(context, name, title, self.draw(PLOT_HEIGHT))
    }

    /// Draws the plot with axes `height` pixels tall. Returns the drawing and its whole height.
    pub(crate) fn draw(&self, height: f64) -> (Markup, f64) {
        let widest = |ticks: &[(f64, String)]| {
            ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(1) as f64
                * (LETTER_WIDTH + 1.0)
        };
        let ((legend, top), y_ticks) = (self.legend(), self.y.ticks(MAX_TICKS));
        let (left, bottom) = (MIN_LEFT.max(30.0 + widest(&y_ticks)), top + height);
        let room = (RIGHT - left) / (widest(&self.x.ticks(MAX_TICKS)) + 6.0);
        let x_ticks = self.x.ticks((room as usize).clamp(2, MAX_TICKS));
        let place = |(x, y): Point| (left + x * (RIGHT - left), bottom - y * height);
        let (across, up) =
            (|x| place((self.x.position(x), 0.0)).0, |y| place((0.0, self.y.position(y))).1);
        let body = html! {
            (legend)
            @for (y, label) in &y_ticks {
                path d={ "M" (px(left)) " " (px(up(*y))) "H" (RIGHT) } stroke=(INK) stroke-opacity="0.14" {}
                text x=(px(left - 6.0)) y=(px(up(*y) + 4.0)) text-anchor="end" { (label) }
            }
            @for (x, label) in &x_ticks {
                path d={ "M" (px(across(*x))) " " (px(bottom)) "v5" } stroke=(INK) {}
                text x=(px(across(*x))) y=(px(bottom + 19.0)) text-anchor="middle" { (label) }
            }
            path d={ "M" (px(left)) " " (px(top)) "V" (px(bottom)) "H" (RIGHT) } fill="none" stroke=(INK) {}
            text x=(px(left.midpoint(RIGHT))) y=(px(bottom + 37.0)) text-anchor="middle" { (self.x.label) }
            text transform={ "translate(13 " (px(top.midpoint(bottom))) ") rotate(-90)" } text-anchor="middle" { (self.y.label) }
            @for series in &self.series {
                @let points: Vec<_> = series.points.iter().map(|&(x, y)| (self.x.position(x), self.y.position(y))).collect();
                (series.draw_within(&points, place))
            }
        };
        (body, bottom + 46.0)
    }

    /// Draws the legend in as many lines as it needs. Also returns the `y` at which the axes can
    /// start.
    fn legend(&self) -> (Markup, f64) {
        let (mut x, mut y, mut entries) = (4.0, 10.0, Vec::new());
        for series in &self.series {
            let width = 25.0 + series.name.chars().count() as f64 * LETTER_WIDTH;
            if x + width > WIDTH && x > 4.0 {
                (x, y) = (4.0, y + LINE_HEIGHT);
            }
            entries.push(html! { (series.swatch(x, y)) text x=(px(x + 25.0)) y=(px(y + 4.5)) { (series.name) } });
            x += width + 8.0;
        }
        (html! { @for entry in entries { (entry) } }, y + 20.0)
    }
}

/// The series of a fan chart: the 5% to 95% band, the 25% to 75% band, and last the median. `runs`
/// is the legend's word for what was sampled, such as "nights".
pub(crate) fn percentile_bands(runs: &str, points: &[(u64, Quantiles)]) -> Vec<Series> {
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_is_cut_where_it_leaves_the_axes() {
        let points = [(0.0, 2.0), (0.25, 0.0), (0.5, 0.5), (0.625, 1.5), (0.75, 0.5), (1.0, 0.5)];
        let first = vec![(0.125, 1.0), (0.25, 0.0), (0.5, 0.5), (0.5625, 1.0)];
        let second = vec![(0.6875, 1.0), (0.75, 0.5), (1.0, 0.5)];
        assert_eq!(super::visible_segments(&points), [first, second]);
    }
}
