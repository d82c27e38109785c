//! The figures of a casino's maths sheet.

use super::game::view;
use crate::game::in_antes;
use crate::game::number::grouped;
use crate::output::document::{Document, Grid};
use crate::output::words::{count, decimal, fixed, one_in, percent, signed};
use crate::stats::{Ratio, Z_95, float};
use crate::study::report::{CrossCheck, InDepth};

const HORIZONS: [u64; 5] = [100, 1_000, 10_000, 100_000, 1_000_000];

/// Cochran's rule: a sum is near enough to normal after so many terms per unit of squared skewness.
const ROUNDS_PER_SQUARED_SKEWNESS: f64 = 25.0;

pub(super) fn add(document: &mut Document, main: &CrossCheck, depth: &InDepth) {
    view(&main.fast).add_wagers(document);
    // Chair 1's own, which are not the table's if it plays differently or always starts.
    let returns = &depth.returns;
    let rows = returns.net_chances().into_iter().rev().map(|(net, chance)| {
        let net = in_antes(net);
        [signed(decimal(net, 6)), percent(chance), one_in(chance), signed(fixed(net * chance, 4))]
    });
    document.text("What one round pays the player in chair 1, in antes:");
    document.grid(Grid::new(["Net", "Chance", "", "Contribution"], rows));
    let figures = [
        ("House edge, per ante", percent(float(&returns.house_edge()))),
        ("Element of risk, per coin wagered", percent(float(&returns.element_of_risk()))),
        ("Return to player", percent(float(&(Ratio::ONE - returns.element_of_risk())))),
        ("Hit rate", percent(float(&returns.hit_rate()))),
        ("Standard deviation, in antes", fixed(float(&returns.variance()).sqrt(), 3)),
    ];
    document.grid(Grid::new(
        ["For chair 1", "Exact"],
        figures.map(|(name, figure)| [name.into(), figure]),
    ));
    add_take(document, main.scenario.players, depth);
}

fn add_take(document: &mut Document, players: usize, depth: &InDepth) {
    const BAND: &str = "should fall in this band 19 times in 20, by a normal approximation.";
    let (take, spread) = (float(&depth.take.mean), float(&depth.take.variance).sqrt());
    let fewest = (ROUNDS_PER_SQUARED_SKEWNESS * depth.squared_skewness).ceil();
    let rows = HORIZONS.map(|rounds| {
        let (expected, margin) = (take * rounds as f64, Z_95 * spread * (rounds as f64).sqrt());
        let band = |show: &dyn Fn(f64) -> String| match margin > 0.0 && rounds as f64 >= fewest {
            false => String::new(),
            true => format!("{} to {}", show(expected - margin), show(expected + margin)),
        };
        let share =
            |antes: f64| format!("{}%", fixed(100.0 * antes / (rounds as f64 * players as f64), 1));
        [grouped(rounds), fixed(expected, 0), band(&|antes| fixed(antes, 0)), band(&share)]
    });
    let how_sure = match spread {
        0.0 => "is certain, because it does not depend on who wins.".into(),
        _ if fewest <= HORIZONS[0] as f64 => BAND.into(),
        _ => format!(
            "{BAND} Results here are too lopsided for that over fewer than {} rounds, so those rows \
             have no band.",
            fixed(fewest, 0)
        ),
    };
    document.text(format!(
        "The house's take from {}, in antes, {how_sure}",
        count(players as u64, "player")
    ));
    document.grid(Grid::new(["Rounds", "Expected", "Band", "As a share of antes"], rows));
}
