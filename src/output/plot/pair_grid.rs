//! The profit at every pair of limits, as a shaded grid with the failing pairs marked.

use maud::{Markup, html};

use super::{CANDIDATES, Frame, INK, Plot, VERMILION, px};
use crate::output::words::{decimal, fixed};
use crate::study::limits::{Candidate, PairAdvice, Verdict};

const LEFT: f64 = 68.0;
const TOP: f64 = 50.0;
const KEY_WIDTH: f64 = 440.0;
const CELL_WIDTH: f64 = 46.0;
const CELL_HEIGHT: f64 = 26.0;

/// At most four characters and a sign, such as `72`, `-1.5k` or `20M`.
fn brief(coins: f64) -> String {
    let suffixes = [(1e15, "P"), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    match suffixes.into_iter().find(|&(size, _)| coins.abs() >= size) {
        Some((size, suffix)) => {
            format!("{}{suffix}", decimal(coins / size, usize::from(coins.abs() < 10.0 * size)))
        }
        None => fixed(coins, 0),
    }
}

/// Blue for a profit, the deeper the larger, and grey for a loss. All are light enough for ink.
fn shade(share: f64) -> String {
    let mix = |light: f64, dark: f64| (light + (dark - light) * share).round() as u8;
    match share {
        ..0.0 => "#eceff2".into(),
        _ => {
            format!("#{:02x}{:02x}{:02x}", mix(244.0, 110.0), mix(250.0, 176.0), mix(255.0, 226.0))
        }
    }
}

/// What is drawn over a cell with this top left corner.
fn mark(verdict: Verdict, is_chosen: bool, (x, y): (f64, f64)) -> Markup {
    let frame = |colour, width, dashes: Option<&str>| {
        html! {
            rect x=(px(x + 1.5)) y=(px(y + 1.5)) width=(px(CELL_WIDTH - 4.0)) height=(px(CELL_HEIGHT - 4.0))
                fill="none" stroke=(colour) stroke-width=(width) stroke-dasharray=[dashes] {}
        }
    };
    match verdict {
        Verdict::Met if is_chosen => frame(INK, 3, None),
        Verdict::Met => html! {},
        Verdict::TooClose => frame(VERMILION, 2, Some("3 3")),
        Verdict::Failed => html! {
            path d={ "M" (px(x + 3.0)) " " (px(y + 3.0)) "l6 6m0 -6l-6 6" } stroke=(VERMILION) stroke-width="2" {}
        },
    }
}

pub(crate) fn profit_by_limits(advice: &PairAdvice) -> Plot {
    let (minimums, maximums) = (advice.minimums(), advice.maximums());
    let across = |max| LEFT + maximums.partition_point(|&it| it < max) as f64 * CELL_WIDTH;
    let down = |min| TOP + minimums.partition_point(|&it| it < min) as f64 * CELL_HEIGHT;
    let (right, bottom) = (across(u64::MAX), down(u64::MAX));
    let profit = |pair: &Candidate| pair.profit_per_night().map_or(0.0, |it| it.value);
    let most = advice.candidates().iter().map(profit).fold(1.0, f64::max);
    let chosen = advice.chosen().map(|it| it.limits);
    let key = [
        (Verdict::Met, "To post", 4.0),
        (Verdict::Failed, "Fails a goal", 118.0),
        (Verdict::TooClose, "Too close to call", 256.0),
    ];
    let body = html! {
        @for (verdict, meaning, x) in key {
            rect x=(x) y="2" width=(CELL_WIDTH - 1.0) height=(CELL_HEIGHT - 1.0) fill=(shade(0.3)) {}
            (mark(verdict, true, (x, 2.0)))
            text x=(x + CELL_WIDTH + 4.0) y="19" { (meaning) }
        }
        g font-size="12" text-anchor="middle" {
            @for pair in advice.candidates() {
                @let (x, y) = (across(pair.maximum()), down(pair.minimum()));
                rect x=(px(x)) y=(px(y)) width=(CELL_WIDTH - 1.0) height=(CELL_HEIGHT - 1.0) fill=(shade(profit(pair) / most)) {}
                (mark(pair.verdict(), chosen == Some(pair.limits), (x, y)))
                text x=(px(x + CELL_WIDTH / 2.0 + 2.0)) y=(px(y + 17.0)) { (brief(profit(pair))) }
            }
            @for &max in &maximums {
                text x=(px(across(max) + CELL_WIDTH / 2.0)) y=(px(TOP - 6.0)) { (brief(max as f64)) }
            }
            @for &min in &minimums {
                text x=(px(LEFT - 6.0)) y=(px(down(min) + 17.0)) text-anchor="end" { (brief(min as f64)) }
            }
        }
        text x=(px(LEFT.midpoint(right))) y=(px(bottom + 18.0)) text-anchor="middle" { "Maximum" }
        text transform={ "translate(15 " (px(TOP.midpoint(bottom))) ") rotate(-90)" } text-anchor="middle" { "Minimum" }
    };
    let (frame, title) = (Frame::alone(advice.label.book), "Profit a night, in coins".into());
    let plot = Plot::new(&frame, CANDIDATES, title, (body, bottom + 28.0));
    Plot { width: KEY_WIDTH.max(right + 8.0), ..plot }
}
