//! A square grid of shaded cells (a heat map), with a figure in each cell that has room for one.

use maud::{Markup, html};

use super::{DARK_INK, GREY, WIDTH, px};

/// From Okabe and Ito's palette, like the other colours.
const YELLOW: &str = "#f0e442";

const LEFT: f64 = 46.0;
const SIDE: f64 = WIDTH - LEFT - 2.0;
pub(crate) const HEIGHT: f64 = SIDE + 40.0;

/// A narrower cell has room for one letter at most, and only every other row and column is labelled.
const NARROWEST_FOR_FIGURES: f64 = 24.0;

pub(crate) struct ShadedCell {
    /// The column and the row, from 0.
    pub at: (usize, usize),
    pub colour: String,
    pub label: String,
    pub is_raised: bool,
}

/// A colour from orange at -1 to blue at 1. Every shade is light enough for dark text.
pub(crate) fn shade(value: f64) -> String {
    let deepest = if value < 0.0 { [240.0, 150.0, 90.0] } else { [96.0, 168.0, 224.0] };
    let [red, green, blue] =
        deepest.map(|deep| (246.0 + (deep - 246.0) * value.abs().min(1.0)) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Marks a hand to raise with, by a triangle in the top right corner of its cell.
pub(crate) fn raise_mark(right: f64, top: f64, size: f64) -> Markup {
    let outline = format!("M{} {}h-{size}l{size} {size}z", px(right), px(top), size = px(size));
    html! { path d=(outline) fill=(YELLOW) stroke=(DARK_INK) stroke-width="0.75" {} }
}

/// Draws `cells` in a square. `axes` has the title and the labels across, and then those down.
pub(crate) fn draw(
    cells: impl Iterator<Item = ShadedCell>,
    axes: [(&str, &[String]); 2],
) -> Markup {
    let [(across, columns), (down, rows)] = axes;
    let size = SIDE / columns.len() as f64;
    let has_figures = size >= NARROWEST_FOR_FIGURES;
    // Fonts differ in width, so a long label is squeezed to fit its cell.
    let label = |x: f64, y: f64, text: &str, ink: Option<&str>| {
        let length =
            (text.len() > 2 && size < 32.0).then(|| px(size.max(NARROWEST_FOR_FIGURES) - 3.0));
        html! {
            text x=(px(x)) y=(px(y)) dy="0.35em" fill=[ink] textLength=[&length]
                lengthAdjust=[length.as_ref().map(|_| "spacingAndGlyphs")] { (text) }
        }
    };
    html! {
        g text-anchor="middle" {
            @for cell in cells {
                @let (x, y) = (LEFT + cell.at.0 as f64 * size, cell.at.1 as f64 * size);
                rect x=(px(x)) y=(px(y)) width=(px(size - 1.0)) height=(px(size - 1.0)) fill=(cell.colour) {}
                @if cell.is_raised { (raise_mark(x + size - 1.0, y, 7.0)) }
                @if has_figures || cell.colour == GREY {
                    (label(x + size / 2.0 - 0.5, y + size / 2.0, &cell.label, Some(DARK_INK)))
                }
            }
            @for at in (0..columns.len()).rev().step_by(if has_figures { 1 } else { 2 }) {
                @let middle = (at as f64 + 0.5) * size;
                (label(LEFT + middle - 0.5, SIDE + 10.0, &columns[at], None))
                (label(LEFT - 14.0, middle, &rows[at], None))
            }
            text x=(px(LEFT + SIDE / 2.0)) y=(px(SIDE + 33.0)) { (across) }
            text transform={ "translate(13 " (px(SIDE / 2.0)) ") rotate(-90)" } { (down) }
        }
    }
}
