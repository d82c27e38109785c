//! A finished plot and the SVG around it, with the sizes and colours that all plots share.

use maud::{Markup, html};

use crate::game::Rulebook;

/// A plot's width in pixels. It is narrow so that 13-pixel text is still over 11 pixels when the
/// plot is scaled to a 320-pixel phone.
pub(crate) const WIDTH: f64 = 340.0;
pub(crate) const LINE_HEIGHT: f64 = 18.0;

// These are from Okabe and Ito's palette for colour-blind readers, and lines also differ in their
// dashes. The report's `page.css` matches the blue by its value, to lighten it in the dark theme.
pub(crate) const BLUE: &str = "#0072b2";
pub(crate) const VERMILION: &str = "#d55e00";
pub(crate) const GREEN: &str = "#009e73";
/// The colour of what is passed over, such as a hand to fold.
pub(crate) const GREY: &str = "#c8ccd0";

/// The colour of text and axes. It is inherited, so that a dark theme can make it light.
pub(crate) const INK: &str = "currentColor";
/// The colour of text on a shaded cell, which stays dark in any theme.
pub(crate) const DARK_INK: &str = "#1b1f24";

#[derive(Clone)]
pub(crate) struct Plot {
    pub file_name: String,
    title: String,
    game: String,
    pub width: f64,
    /// The height of the body, not counting the heading above it.
    height: f64,
    body: Markup,
}

impl Plot {
    /// Puts a heading above a drawn `body`. The plot's `name` becomes part of its file name.
    pub(crate) fn new(
        context: &PlotContext,
        name: &str,
        title: String,
        (body, height): (Markup, f64),
    ) -> Self {
        let (file_name, game) = (file_name(context.stem, name), context.game.into());
        Self { file_name, title, game, width: WIDTH, height, body }
    }

    /// The SVG to embed in an HTML page, which names the game itself.
    pub(crate) fn inline(&self) -> Markup {
        self.svg(None)
    }

    /// The text of a standalone SVG file.
    pub(crate) fn file(&self) -> String {
        self.svg(Some("http://www.w3.org/2000/svg")).into_string() + "\n"
    }

    fn svg(&self, namespace: Option<&str>) -> Markup {
        let mut lines = text_lines(&self.title, true);
        if namespace.is_some() {
            lines.extend(text_lines(&self.game, false));
        }
        let top = lines.len() as f64 * LINE_HEIGHT + 6.0;
        let height = top + self.height;
        html! {
            svg xmlns=[namespace] width=(self.width) height=(height) viewBox={ "0 0 " (self.width) " " (height) }
                role="img" font-family="system-ui, sans-serif" font-size="13" color=(DARK_INK) fill=(INK) {
                title { (self.title) ": " (self.game) }
                rect.paper width=(self.width) height=(height) fill="#fff" {}
                @for (at, (line, weight)) in (1..).zip(&lines) {
                    text x="2" y=(f64::from(at) * LINE_HEIGHT - 3.0) font-weight=[weight] { (line) }
                }
                g transform={ "translate(0 " (top) ")" } { (self.body) }
            }
        }
    }
}

/// Breaks `text` into lines that fit a plot, even in a wide font. Each comes with its `font-weight`.
pub(super) fn text_lines(text: &str, is_bold: bool) -> Vec<(String, Option<&'static str>)> {
    let (letters, weight) = if is_bold { (38, Some("600")) } else { (44, None) };
    textwrap::wrap(text, letters).into_iter().map(|line| (line.into(), weight)).collect()
}

pub(crate) fn file_name(game: &str, plot: &str) -> String {
    format!("{game}-{plot}.svg")
}

/// Formats a coordinate to a tenth of a pixel.
pub(crate) fn px(value: f64) -> String {
    format!("{value:.1}")
}

/// Which game a plot is about, and the scales that it shares with other games' plots in a report.
#[derive(Clone, Default)]
pub(crate) struct PlotContext<'a> {
    /// The start of the plot's file name.
    pub stem: &'a str,
    pub game: &'a str,
    /// Values that the axis of purses must include. `antes` and `edges` do the same for their axes.
    pub purses: Vec<f64>,
    pub antes: Vec<f64>,
    pub edges: Vec<f64>,
}

impl<'a> PlotContext<'a> {
    /// The context of a plot that is not compared with any other.
    pub(crate) fn standalone(book: &'a Rulebook) -> Self {
        Self { stem: book.name, game: book.title, ..Self::default() }
    }
}
