//! A chart of horizontal bars, each under its name and beside its figure.

use maud::{Markup, html};

use super::svg::{BLUE, GREY, INK, LINE_HEIGHT, WIDTH, px, text_lines};

const BAR_HEIGHT: f64 = 12.0;
const GAP: f64 = 9.0;
/// The room for a figure, on the right.
const FIGURE_WIDTH: f64 = 72.0;

pub(crate) struct Bar {
    pub name: String,
    pub value: f64,
    pub figure: String,
    /// Whether it is drawn in colour, and named in bold.
    pub stands_out: bool,
}

/// Draws `bars` from a common zero. Returns the drawing and its height.
pub(crate) fn draw(bars: &[Bar]) -> (Markup, f64) {
    let values = || bars.iter().map(|bar| bar.value);
    let (low, high) = (values().fold(0.0, f64::min), values().fold(f64::EPSILON, f64::max));
    let across = |value: f64| 2.0 + (value - low) / (high - low) * (WIDTH - FIGURE_WIDTH);
    let (mut drawn, mut top) = (Vec::new(), 0.0);
    for bar in bars {
        let weight = bar.stands_out.then_some("600");
        for (line, weight) in text_lines(&bar.name, bar.stands_out) {
            top += LINE_HEIGHT;
            drawn.push(html! { text x="2" y=(px(top - 5.0)) font-weight=[weight] { (line) } });
        }
        let (left, right) = (across(bar.value.min(0.0)), across(bar.value.max(0.0)));
        drawn.push(html! {
            rect x=(px(left)) y=(px(top)) width=(px(right - left)) height=(BAR_HEIGHT) rx="1.5" fill=(if bar.stands_out { BLUE } else { GREY }) {}
            path d={ "M" (px(across(0.0))) " " (px(top - 1.0)) "v" (BAR_HEIGHT + 2.0) } stroke=(INK) {}
            text x=(WIDTH - 2.0) y=(px(top + BAR_HEIGHT - 1.0)) text-anchor="end" font-weight=[weight] { (bar.figure) }
        });
        top += BAR_HEIGHT + GAP;
    }
    (html! { @for piece in drawn { (piece) } }, top)
}
