//! The figures of a casino's maths sheet.

use super::chance_cells;
use crate::game::number::grouped;
use crate::output::document::{Document, Grid};
use crate::output::words::{count, decimal, fixed, one_in, percent, signed};
use crate::stats::{Seat, Z_95, float};
use crate::study::judge::in_antes;
use crate::study::report::{CrossCheck, InDepth};

const HORIZONS: [u64; 5] = [100, 1_000, 10_000, 100_000, 1_000_000];

pub(super) fn add(document: &mut Document, main: &CrossCheck, depth: &InDepth) {
    let odds = &main.fast;
    add_pay_table(document, main);
    let payouts = || depth.payouts.iter().rev().map(|&(net, chance)| (in_antes(net), chance));
    let rows = payouts().map(|(net, chance)| {
        [signed(decimal(net, 6)), percent(chance), one_in(chance), signed(fixed(net * chance, 4))]
    });
    document.text("What one round pays the player in chair 1, in antes:");
    document.grid(Grid::new(["Net", "Chance", "", "Contribution"], rows));

    let mean: f64 = payouts().map(|(net, chance)| net * chance).sum();
    let variance: f64 = payouts().map(|(net, chance)| (net - mean) * (net - mean) * chance).sum();
    let hit_rate: f64 = payouts().filter(|&(net, _)| net > 0.0).map(|(_, chance)| chance).sum();
    // Chair 1's own edge, which is not the table's if it plays differently or always starts.
    let edge = if mean.abs() < 1e-12 { 0.0 } else { -mean };
    // Where only the ante is ever wagered, the element of risk is the edge.
    let risk = odds.figure(Seat::Number(1), "element_of_risk").exact_value().unwrap_or(edge);
    let figures = [
        ("House edge, per ante", percent(edge)),
        ("Element of risk, per coin wagered", percent(risk)),
        ("Hit rate", percent(hit_rate)),
        ("Standard deviation, in antes", fixed(variance.sqrt(), 3)),
    ];
    document.grid(Grid::new(
        ["For chair 1", "Exact"],
        figures.map(|(name, figure)| [name.into(), figure]),
    ));

    add_take(document, odds.label.players, depth);
}

/// Each final hand with its odds, in a game that has hands.
fn add_pay_table(document: &mut Document, main: &CrossCheck) {
    let rows = main.fast.detail("hands").iter().rev().filter_map(|row| {
        let (_, odds) = main.scenario.rules.get(&format!("pays.{}", row.text("category"))).ok()?;
        let [chance, one_in, _] = chance_cells(row, "probability");
        Some([row.text("category").into(), format!("{odds} to 1"), chance, one_in])
    });
    let grid = Grid::new(["Final hand", "Play wager pays", "Held", ""], rows);
    if !grid.rows.is_empty() {
        document.grid(grid);
    }
}

fn add_take(document: &mut Document, players: usize, depth: &InDepth) {
    let (take, spread) = (float(&depth.take.0), float(&depth.take.1).sqrt());
    let rows = HORIZONS.map(|rounds| {
        let (expected, margin) = (take * rounds as f64, Z_95 * spread * (rounds as f64).sqrt());
        let band = |show: &dyn Fn(f64) -> String| match margin {
            0.0 => String::new(),
            _ => format!("{} to {}", show(expected - margin), show(expected + margin)),
        };
        let share =
            |antes: f64| format!("{}%", fixed(100.0 * antes / (rounds as f64 * players as f64), 1));
        [grouped(rounds), fixed(expected, 0), band(&|antes| fixed(antes, 0)), band(&share)]
    });
    let how_sure = match spread {
        0.0 => "is certain, because it does not depend on who wins.",
        _ => {
            "should fall in this band 19 times in 20. The band is a normal approximation, so it \
              is rough over few rounds if a rare hand pays high odds."
        }
    };
    document.text(format!(
        "The house's take from {}, in antes, {how_sure}",
        count(players as u64, "player")
    ));
    document.grid(Grid::new(["Rounds", "Expected", "Band", "As a share of antes"], rows));
}
