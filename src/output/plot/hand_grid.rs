//! Every starting hand's worth, as a shaded triangle.

use maud::{Markup, html};

use super::{GREY, INK, Plot, VERMILION, WIDTH, px};
use crate::hand::{Action, StartingHand};

/// From the same palette as the rest. It shows on the darkest cells, which are the ones raised.
const YELLOW: &str = "#f0e442";

const LEFT: f64 = 44.0;
const TOP: f64 = 30.0;
const SIDE: f64 = WIDTH - LEFT - 12.0;

/// From near white to dark blue, so that the order shows without any colour vision.
fn shade(equity: f64) -> String {
    let mix = |light: f64, dark: f64| (light + (dark - light) * equity).round() as u8;
    format!("#{:02x}{:02x}{:02x}", mix(250.0, 0.0), mix(253.0, 78.0), mix(255.0, 140.0))
}

/// A turned-down corner, at a cell's top right.
fn raise_mark(right: f64, top: f64, size: f64) -> Markup {
    let outline = format!("M{} {}h-{size}l{size} {size}z", px(right), px(top), size = px(size));
    html! { path d=(outline) fill=(YELLOW) stroke=(INK) stroke-width="0.75" {} }
}

pub(crate) fn starting_hands(game: &str, hands: &[StartingHand]) -> Plot {
    let sides = hands.last().map_or(1, StartingHand::high);
    let cell = SIDE / f64::from(sides);
    let across = |low: u8| LEFT + f64::from(low - 1) * cell;
    let down = |high: u8| TOP + f64::from(high - 1) * cell;
    let (bottom, key) = (TOP + SIDE, LEFT + SIDE * 0.45);
    let folds = hands.iter().any(|hand| hand.best_action() == Action::Fold);
    let raises = hands.iter().any(|hand| hand.best_action() == Action::Raise);
    let body = html! {
        g font-size=(px((cell * 0.55).min(13.0))) text-anchor="middle" {
            @for hand in hands {
                @let (x, y, equity) = (across(hand.low()), down(hand.high()), hand.equity().to_f64());
                rect x=(px(x)) y=(px(y)) width=(px(cell - 1.0)) height=(px(cell - 1.0)) fill=(shade(equity)) {}
                @if hand.best_action() == Action::Fold {
                    rect x=(px(x + 1.5)) y=(px(y + 1.5)) width=(px(cell - 4.0)) height=(px(cell - 4.0)) fill="none" stroke=(VERMILION) stroke-width="3" {}
                }
                @if hand.best_action() == Action::Raise {
                    (raise_mark(x + cell - 1.0, y, cell * 0.36))
                }
                text x=(px(x + cell / 2.0 - 0.5)) y=(px(y + cell / 2.0)) dy="0.33em" fill=(if equity > 0.66 { "#fff" } else { INK }) {
                    (format!("{:.0}", equity * 100.0))
                }
            }
            @for face in 1..=sides {
                text x=(px(across(face) + cell / 2.0)) y=(px(bottom + 15.0)) fill=(GREY) { (face) }
                text x=(px(LEFT - 12.0)) y=(px(down(face) + cell / 2.0)) dy="0.33em" fill=(GREY) { (face) }
            }
        }
        text x=(px(LEFT + SIDE / 2.0)) y=(px(bottom + 35.0)) text-anchor="middle" { "Lower die" }
        text transform={ "translate(15 " (px(TOP + SIDE / 2.0)) ") rotate(-90)" } text-anchor="middle" { "Higher die" }
        text x=(px(key)) y=(px(TOP + 18.0)) { "Chance of the better hand, in %" }
        @for step in 0..10 {
            rect x=(px(key + f64::from(step) * 19.0)) y=(px(TOP + 26.0)) width="19" height="10" fill=(shade((f64::from(step) + 0.5) / 10.0)) {}
        }
        text x=(px(key)) y=(px(TOP + 51.0)) fill=(GREY) { "0" }
        text x=(px(key + 190.0)) y=(px(TOP + 51.0)) text-anchor="end" fill=(GREY) { "100" }
        @if folds {
            rect x=(px(key + 1.0)) y=(px(TOP + 64.0)) width="14" height="14" fill="none" stroke=(VERMILION) stroke-width="3" {}
            text x=(px(key + 23.0)) y=(px(TOP + 76.0)) { "Best play folds" }
        } @else {
            text x=(px(key)) y=(px(TOP + 76.0)) { "Best play never folds" }
        }
        @if raises {
            (raise_mark(key + 15.0, TOP + 87.0, 14.0))
            text x=(px(key + 23.0)) y=(px(TOP + 98.0)) { "Best play raises" }
        }
    };
    Plot::new(
        game,
        "starting-hands",
        "What each starting hand is worth".into(),
        bottom + 44.0,
        body,
    )
}
