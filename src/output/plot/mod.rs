//! Plots, as SVG.

mod axis;
mod hand_grid;
mod lines;
mod pair_grid;
mod study;

pub(crate) use hand_grid::starting_hands;
use maud::{Markup, html};
pub(crate) use pair_grid::profit_by_limits;
pub(crate) use study::{
    bank_percentiles, convergence, edge_by_threshold, purse_percentiles, risks_by_ante,
    take_so_far, win_rate_by_place,
};

pub(crate) const BANK: &str = "bank";
pub(crate) const TAKE: &str = "take";
pub(crate) const CANDIDATES: &str = "candidates";

/// The names of the plots that a game can have in a report.
pub(crate) const NAMES: [&str; 6] =
    ["starting-hands", "thresholds", "places", "convergence", "purse", "limits"];

/// Narrow, so that the lettering stays legible when a phone shrinks it.
const WIDTH: f64 = 440.0;

// From Okabe and Ito's palette for colour-blind readers. Lines differ in their dashes too.
const BLUE: &str = "#0072b2";
const VERMILION: &str = "#d55e00";
const INK: &str = "#1b1f24";
const GREY: &str = "#57606a";

pub(crate) struct Plot {
    pub file_name: String,
    pub title: String,
    width: f64,
    height: f64,
    body: Markup,
}

impl Plot {
    fn new(game: &str, name: &str, title: String, height: f64, body: Markup) -> Self {
        debug_assert!(NAMES.contains(&name) || [BANK, TAKE, CANDIDATES].contains(&name));
        Self { file_name: file_name(game, name), title, width: WIDTH, height, body }
    }

    pub(crate) fn inline(&self) -> Markup {
        self.svg(None)
    }

    pub(crate) fn file(&self) -> String {
        self.svg(Some("http://www.w3.org/2000/svg")).into_string() + "\n"
    }

    fn svg(&self, namespace: Option<&str>) -> Markup {
        html! {
            svg xmlns=[namespace] width=(self.width) height=(self.height) viewBox={ "0 0 " (self.width) " " (self.height) }
                role="img" font-family="system-ui, sans-serif" font-size="13" fill=(INK) {
                title { (self.title) }
                rect width=(self.width) height=(self.height) fill="#fff" {}
                text x="4" y="17" font-size="14" font-weight="600" { (self.title) }
                (self.body)
            }
        }
    }
}

pub(crate) fn file_name(game: &str, plot: &str) -> String {
    format!("{game}-{plot}.svg")
}

/// A coordinate, to a tenth of a pixel.
fn px(value: f64) -> String {
    format!("{value:.1}")
}
