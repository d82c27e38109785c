//! The output of `exact` and `simulate`: the odds of one table, with a module for each game.

pub(super) mod craps;
pub(super) mod hand;

use super::document::{Document, Part};
use super::grid::TextGrid;
use super::words::{decimal, fixed, one_in, percent, signed};
use crate::error::Result;
use crate::game::number::grouped;
use crate::game::{Returns, in_antes};
use crate::scenario::{AnyOdds, Scenario};
use crate::stats::{Ratio, float};

pub(crate) fn document(odds: &AnyOdds, scenario: &Scenario) -> Result<Document> {
    match odds {
        AnyOdds::Hand(odds) => Ok(hand::document(odds)),
        AnyOdds::Craps(odds) => craps::document(odds, scenario),
    }
}

/// Starts a maths sheet with the figures of each named wager, and the results of the first. If
/// those can be counted, their ways are out of this many `rolls`.
pub(super) fn add_maths_sheet(details: &mut Part, wagers: &[(&str, &Returns)], rolls: Option<u64>) {
    let figures = TextGrid::of(wagers)
        .left("", |&(name, _)| name)
        .right("House edge", |(_, wager)| percent(float(&wager.house_edge())))
        .right("Element of risk", |(_, wager)| percent(float(&wager.element_of_risk())))
        .right("Return to player", |(_, it)| percent(float(&(Ratio::ONE - it.element_of_risk()))))
        .right("Hit rate", |(_, wager)| percent(float(&wager.hit_rate())))
        .right("Standard deviation", |(_, wager)| fixed(float(&wager.variance()).sqrt(), 3));
    details.subheading("Maths sheet").grid(TextGrid::from(figures).transposed());
    details.grid(
        TextGrid::list(wagers[0].1.net_chances().into_iter().rev(), "payouts")
            .right("Net, in antes", |(net, _)| signed(decimal(in_antes(net), 6)))
            .right(&ways_heading(rolls.unwrap_or(0)), |(_, chance)| {
                rolls.map(|rolls| fixed(chance * rolls as f64, 0))
            })
            .right("Chance", |(_, chance)| percent(chance))
            .right("Odds", |(_, chance)| one_in(chance))
            .right("Returns", |(net, chance)| signed(fixed(in_antes(net) * chance, 4))),
    );
}

fn ways_heading(out_of: u64) -> String {
    format!("Ways out of\n{}", grouped(out_of))
}
