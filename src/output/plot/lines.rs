//! Lines and bands on two labelled axes, under a legend.

use maud::{Markup, html};

use super::axis::Axis;
use super::{GREY, Plot, WIDTH, px};

const RIGHT: f64 = WIDTH - 20.0;
const PLOT_HEIGHT: f64 = 210.0;
const LINE_HEIGHT: f64 = 18.0;

/// A generous guess, since fonts differ.
const LETTER_WIDTH: f64 = 7.4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Stroke {
    Solid,
    Dashed,
    Dotted,
    /// A filled outline, of this opacity.
    Band(f64),
}

pub(super) struct Series {
    pub name: String,
    pub colour: &'static str,
    pub stroke: Stroke,
    pub points: Vec<(f64, f64)>,
}

impl Series {
    pub(super) fn new(
        name: impl Into<String>,
        colour: &'static str,
        stroke: Stroke,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self { name: name.into(), colour, stroke, points: points.into_iter().collect() }
    }

    /// Takes `(x, low, high)` triples.
    pub(super) fn band(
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

    fn draw(&self, points: &[(f64, f64)], with_dots: bool) -> Markup {
        let path = points
            .iter()
            .map(|&(x, y)| format!("{},{}", px(x), px(y)))
            .collect::<Vec<_>>()
            .join(" ");
        let (dashes, width) = match self.stroke {
            Stroke::Band(opacity) => {
                return html! { polygon points=(path) fill=(self.colour) fill-opacity=(opacity) {} };
            }
            Stroke::Solid => (None, 2.2),
            Stroke::Dashed => (Some("7 4"), 2.2),
            Stroke::Dotted => (Some("2 3"), 1.5),
        };
        html! {
            polyline points=(path) fill="none" stroke=(self.colour) stroke-width=(width) stroke-dasharray=[dashes] stroke-linejoin="round" {}
            @if with_dots && self.stroke != Stroke::Dotted {
                @for &(x, y) in points { circle cx=(px(x)) cy=(px(y)) r="2.8" fill=(self.colour) {} }
            }
        }
    }

    fn swatch(&self, x: f64, y: f64) -> Markup {
        match self.stroke {
            Stroke::Band(_) => self.draw(
                &[(x, y - 5.0), (x + 20.0, y - 5.0), (x + 20.0, y + 5.0), (x, y + 5.0)],
                false,
            ),
            _ => self.draw(&[(x, y), (x + 20.0, y)], false),
        }
    }
}

pub(super) struct LinePlot {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

impl LinePlot {
    pub(super) fn plot(&self, game: &str, name: &str, title: String) -> Plot {
        let (legend, top) = self.legend();
        let (x_ticks, y_ticks) = (self.x.ticks(), self.y.ticks());
        let widest = y_ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
        let (left, bottom) = (36.0 + widest as f64 * (LETTER_WIDTH + 1.0), top + PLOT_HEIGHT);
        let across = |x: f64| left + self.x.position(x) * (RIGHT - left);
        let up = |y: f64| bottom - self.y.position(y) * PLOT_HEIGHT;
        let body = html! {
            (legend)
            @for (y, label) in &y_ticks {
                path d={ "M" (px(left)) " " (px(up(*y))) "H" (RIGHT) } stroke="#e3e7eb" {}
                text x=(px(left - 6.0)) y=(px(up(*y) + 4.0)) text-anchor="end" fill=(GREY) { (label) }
            }
            @for (x, label) in &x_ticks {
                path d={ "M" (px(across(*x))) " " (px(bottom)) "v5" } stroke=(GREY) {}
                text x=(px(across(*x))) y=(px(bottom + 19.0)) text-anchor="middle" fill=(GREY) { (label) }
            }
            path d={ "M" (px(left)) " " (px(top)) "V" (px(bottom)) "H" (RIGHT) } fill="none" stroke=(GREY) {}
            text x=(px(left.midpoint(RIGHT))) y=(px(bottom + 39.0)) text-anchor="middle" { (self.x.label) }
            text transform={ "translate(15 " (px(top.midpoint(bottom))) ") rotate(-90)" } text-anchor="middle" { (self.y.label) }
            @for series in &self.series {
                @let points: Vec<_> = series.points.iter().map(|&(x, y)| (across(x), up(y))).collect();
                (series.draw(&points, points.len() <= 25))
            }
        };
        Plot::new(game, name, title, bottom + 48.0, body)
    }

    /// The legend, in as many lines as it needs, and where the axes can start below it.
    fn legend(&self) -> (Markup, f64) {
        let (mut x, mut y, mut entries) = (4.0, 36.0, Vec::new());
        for series in &self.series {
            let width = 25.0 + series.name.chars().count() as f64 * LETTER_WIDTH;
            if x + width > WIDTH && x > 4.0 {
                (x, y) = (4.0, y + LINE_HEIGHT);
            }
            entries.push(html! { (series.swatch(x, y)) text x=(px(x + 25.0)) y=(px(y + 4.5)) { (series.name) } });
            x += width + 8.0;
        }
        (html! { @for entry in entries { (entry) } }, y + 22.0)
    }
}
