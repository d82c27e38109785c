use maud::{Markup, html};

use crate::game::Rulebook;

/// So narrow that on a phone of 320 pixels, letters of 13 are still over 11.
pub(crate) const WIDTH: f64 = 340.0;
pub(crate) const LINE_HEIGHT: f64 = 18.0;

/// The letters that fit in a line, in a wide font: bold, and plain.
const LETTERS_PER_LINE: [usize; 2] = [38, 44];

// From Okabe and Ito's palette for colour-blind readers. Lines differ in their dashes too.
// The page's dark theme finds the blue by its value, to lighten it.
pub(crate) const BLUE: &str = "#0072b2";
pub(crate) const VERMILION: &str = "#d55e00";
pub(crate) const GREEN: &str = "#009e73";

/// Lettering and axes, which a page may turn light for a dark theme.
pub(crate) const INK: &str = "currentColor";
/// On a shaded cell, whatever the theme.
pub(crate) const DARK_INK: &str = "#1b1f24";

pub(crate) struct Plot {
    pub file_name: String,
    /// What it shows, and of which game.
    heading: [String; 2],
    pub width: f64,
    /// Of the body, which starts under the heading.
    height: f64,
    body: Markup,
}

impl Plot {
    pub(crate) fn new(
        context: &PlotContext,
        name: &str,
        title: String,
        (body, height): (Markup, f64),
    ) -> Self {
        let (file_name, heading) = (file_name(context.stem, name), [title, context.game.into()]);
        Self { file_name, heading, width: WIDTH, height, body }
    }

    pub(crate) fn title(&self) -> String {
        format!("{}: {}", self.heading[0], self.heading[1])
    }

    pub(crate) fn inline(&self) -> Markup {
        self.svg(None)
    }

    pub(crate) fn file(&self) -> String {
        self.svg(Some("http://www.w3.org/2000/svg")).into_string() + "\n"
    }

    fn svg(&self, namespace: Option<&str>) -> Markup {
        let parts = self.heading.iter().zip(LETTERS_PER_LINE).zip([Some("600"), None]);
        let lines = parts.flat_map(|((text, letters), weight)| {
            textwrap::wrap(text, letters).into_iter().map(move |line| (line, weight))
        });
        let lines: Vec<_> = lines.collect();
        let top = lines.len() as f64 * LINE_HEIGHT + 6.0;
        let height = top + self.height;
        html! {
            svg xmlns=[namespace] width=(self.width) height=(height) viewBox={ "0 0 " (self.width) " " (height) }
                role="img" font-family="system-ui, sans-serif" font-size="13" color=(DARK_INK) fill=(INK) {
                title { (self.title()) }
                rect.paper width=(self.width) height=(height) fill="#fff" {}
                @for (at, (line, weight)) in (1..).zip(&lines) {
                    text x="2" y=(f64::from(at) * LINE_HEIGHT - 3.0) font-weight=[weight] { (line) }
                }
                g transform={ "translate(0 " (top) ")" } { (self.body) }
            }
        }
    }
}

pub(crate) fn file_name(game: &str, plot: &str) -> String {
    format!("{game}-{plot}.svg")
}

/// A coordinate, to a tenth of a pixel.
pub(crate) fn px(value: f64) -> String {
    format!("{value:.1}")
}

#[derive(Default)]
pub(crate) struct PlotContext<'a> {
    /// Starts the file's name.
    pub stem: &'a str,
    pub game: &'a str,
    /// What the axes of purses, antes and edges must reach.
    pub purses: Vec<f64>,
    pub antes: Vec<f64>,
    pub edges: Vec<f64>,
}

impl<'a> PlotContext<'a> {
    pub(crate) fn standalone(book: &'a Rulebook) -> Self {
        Self { stem: book.name, game: book.title, ..Self::default() }
    }
}
