//! Every starting hand's worth, as a shaded triangle.

use maud::{Markup, html};

use super::{DARK_INK, Frame, LINE_HEIGHT, Plot, WIDTH, px};
use crate::hand::{Action, StartingHand};
use crate::output::words::fixed;

/// From the same palette as the rest.
const YELLOW: &str = "#f0e442";

const LEFT: f64 = 38.0;
const SIDE: f64 = WIDTH - LEFT - 2.0;

/// A narrower cell has no room for a figure, or for a face beside each row.
const NARROWEST_FOR_FIGURES: f64 = 24.0;

/// Orange for a loss and blue for a gain, each deepest from one ante on. The scale is the same
/// under any rules, and light enough for ink all along.
fn shade(worth: f64) -> String {
    let deepest = if worth < 0.0 { [240.0, 150.0, 90.0] } else { [96.0, 168.0, 224.0] };
    let [red, green, blue] =
        deepest.map(|deep| (246.0 + (deep - 246.0) * worth.abs().min(1.0)) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Under best play, in antes.
fn worth(hand: &StartingHand) -> f64 {
    match hand.best_action() {
        Action::Play => hand.ev_play().to_f64(),
        Action::Raise => hand.ev_raise().map_or(0.0, |worth| worth.to_f64()),
        Action::Fold => -1.0,
    }
}

/// Per 100 anted, in three or four characters.
fn figure(hand: &StartingHand) -> String {
    match worth(hand) * 100.0 {
        _ if hand.best_action() == Action::Fold => "F".into(),
        large @ 999.5.. => format!("{}k", fixed(large / 1000.0, 0)),
        coins => fixed(coins, 0),
    }
}

/// A turned-down corner, at a cell's top right.
fn raise_mark(right: f64, top: f64, size: f64) -> Markup {
    let outline = format!("M{} {}h-{size}l{size} {size}z", px(right), px(top), size = px(size));
    html! { path d=(outline) fill=(YELLOW) stroke=(DARK_INK) stroke-width="0.75" {} }
}

pub(crate) fn starting_hands(frame: &Frame, hands: &[StartingHand]) -> Plot {
    let sides = hands.last().map_or(1, StartingHand::high);
    let cell = SIDE / f64::from(sides);
    let (across, down) =
        (|low: u8| LEFT + f64::from(low - 1) * cell, |high: u8| f64::from(high - 1) * cell);
    let has_figures = cell >= NARROWEST_FOR_FIGURES;
    let body = html! {
        g text-anchor="middle" {
            @for hand in hands {
                @let (x, y, action, figure) = (across(hand.low()), down(hand.high()), hand.best_action(), figure(hand));
                rect x=(px(x)) y=(px(y)) width=(px(cell - 1.0)) height=(px(cell - 1.0)) fill=(shade(worth(hand))) {}
                @if action == Action::Raise { (raise_mark(x + cell - 1.0, y, 7.0)) }
                @if has_figures || action == Action::Fold {
                    // Fonts differ, so a long figure is held to its cell.
                    @let length = (figure.len() > 2 && cell < 32.0).then(|| px(cell - 4.0));
                    text x=(px(x + cell / 2.0 - 0.5)) y=(px(y + cell / 2.0)) dy="0.35em" fill=(DARK_INK)
                        textLength=[&length] lengthAdjust=[length.as_ref().map(|_| "spacingAndGlyphs")] { (figure) }
                }
            }
            @for face in (1..=sides).rev().step_by(if has_figures { 1 } else { 2 }) {
                text x=(px(across(face) + cell / 2.0 - 0.5)) y=(px(SIDE + 14.0)) { (face) }
                text x=(px(LEFT - 10.0)) y=(px(down(face) + cell / 2.0)) dy="0.35em" { (face) }
            }
            text x=(px(LEFT + SIDE / 2.0)) y=(px(SIDE + 33.0)) { "Lower die" }
            text transform={ "translate(13 " (px(SIDE / 2.0)) ") rotate(-90)" } { "Higher die" }
        }
        (key(hands))
    };
    Plot::new(
        frame,
        "starting-hands",
        "What each starting hand is worth".into(),
        (body, SIDE + 40.0),
    )
}

/// In the corner that the triangle leaves empty.
fn key(hands: &[StartingHand]) -> Markup {
    const STEP: f64 = 16.0;
    let (right, line) = (WIDTH - 2.0, |number: f64| px(number * LINE_HEIGHT - 5.0));
    let (left, takes) =
        (right - 10.0 * STEP, |action| hands.iter().any(|it| it.best_action() == action));
    html! {
        @for step in (0..10).map(f64::from) {
            rect x=(px(left + step * STEP)) y=(px(2.0 * LINE_HEIGHT + 4.0)) width=(STEP) height="10" fill=(shade((step - 4.5) / 4.5)) {}
        }
        text x=(px(left)) y=(line(4.0)) { "-100" }
        g text-anchor="end" {
            text x=(right) y=(line(1.0)) { "Coins won per 100 anted," }
            text x=(right) y=(line(2.0)) { "on average, with best play" }
            text x=(right) y=(line(4.0)) { "100 or more" }
            text x=(right) y=(line(5.2)) { (if takes(Action::Fold) { "F: best to fold" } else { "Never fold" }) }
            @if takes(Action::Raise) {
                text x=(right - 14.0) y=(line(6.2)) { "Best to raise" }
                (raise_mark(right, 6.2 * LINE_HEIGHT - 15.0, 10.0))
            }
        }
    }
}
