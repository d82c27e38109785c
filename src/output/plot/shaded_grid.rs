//! A grid of shaded cells (a heat map), with a figure in each cell that has room for one.

use maud::{Markup, html};

use super::{DARK_INK, GREY, px};

/// The room for the labels and titles of the axes, on the left and below.
pub(crate) const LEFT: f64 = 46.0;
const BELOW: f64 = 40.0;

/// A narrower cell has room for one letter at most, and only every other row and column is labelled.
const NARROWEST_FOR_FIGURES: f64 = 24.0;

pub(crate) struct ShadedCell {
    /// The column and the row, from 0.
    pub at: (usize, usize),
    pub colour: String,
    pub label: String,
    /// What is drawn over the cell, from its top left corner.
    pub mark: Option<Markup>,
}

/// A colour from orange at -1 to blue at 1. Every shade is light enough for dark text.
pub(crate) fn shade(value: f64) -> String {
    let deepest = if value < 0.0 { [240.0, 150.0, 90.0] } else { [96.0, 168.0, 224.0] };
    let [red, green, blue] =
        deepest.map(|deep| (246.0 + (deep - 246.0) * value.abs().min(1.0)) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Draws `cells` of this `width` and `height`. `axes` has the title and the labels across, and then
/// those down. Returns the drawing and its whole height.
pub(crate) fn draw(
    cells: impl Iterator<Item = ShadedCell>,
    (width, height): (f64, f64),
    axes: [(&str, &[String]); 2],
) -> (Markup, f64) {
    let [(across, columns), (down, rows)] = axes;
    let (span, bottom) = (width * columns.len() as f64, height * rows.len() as f64);
    let has_figures = width >= NARROWEST_FOR_FIGURES;
    // Fonts differ in width, so a long label is squeezed to fit its cell.
    let label = |x: f64, y: f64, text: &str, ink: Option<&str>| {
        let length =
            (text.len() > 2 && width < 32.0).then(|| px(width.max(NARROWEST_FOR_FIGURES) - 3.0));
        html! {
            text x=(px(x)) y=(px(y)) dy="0.35em" fill=[ink] textLength=[&length]
                lengthAdjust=[length.as_ref().map(|_| "spacingAndGlyphs")] { (text) }
        }
    };
    let body = html! {
        g text-anchor="middle" {
            @for cell in cells {
                @let (x, y) = (LEFT + cell.at.0 as f64 * width, cell.at.1 as f64 * height);
                rect x=(px(x)) y=(px(y)) width=(px(width - 1.0)) height=(px(height - 1.0)) fill=(cell.colour) {}
                @if let Some(mark) = &cell.mark { g transform={ "translate(" (px(x)) " " (px(y)) ")" } { (mark) } }
                @if has_figures || cell.colour == GREY {
                    (label(x + width / 2.0 - 0.5, y + height / 2.0, &cell.label, Some(DARK_INK)))
                }
            }
            @for at in (0..columns.len().max(rows.len())).rev().step_by(if has_figures { 1 } else { 2 }) {
                @let middle = at as f64 + 0.5;
                @if let Some(text) = columns.get(at) { (label(LEFT + middle * width - 0.5, bottom + 10.0, text, None)) }
                @if let Some(text) = rows.get(at) { (label(LEFT - 14.0, middle * height, text, None)) }
            }
            text x=(px(LEFT + span / 2.0)) y=(px(bottom + 33.0)) { (across) }
            text transform={ "translate(13 " (px(bottom / 2.0)) ") rotate(-90)" } { (down) }
        }
    };
    (body, (bottom + BELOW).round())
}
