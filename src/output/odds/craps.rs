//! Words the odds of Cretzer Craps: each place's chance to win, and the first-mover advantage.

use std::cmp::Ordering;

use crate::craps::{CrapsOdds, CutAtAnte};
use crate::error::Result;
use crate::game::in_coins;
use crate::game::number::grouped;
use crate::output::document::Document;
use crate::output::figures::{SIMULATED, Scale, figures_grid};
use crate::output::grid::TextGrid;
use crate::output::words::{conditions, decimal, fixed, percent, short_fraction, signed};
use crate::scenario::Scenario;
use crate::stats::{Exact, Figure, Ratio, float};

pub(super) fn document(odds: &CrapsOdds, scenario: &Scenario) -> Result<Document> {
    let lead = format!("{} {}", first_roller(odds), house_edge(odds));
    let mut document = Document::new(lead, conditions(&odds.label));

    // The rules can be read either way, and the advantage may change its sign.
    let other = scenario.other_reading();
    let advantage = other.solve()?.headline().first_mover_advantage;
    let exact = advantage.map(|advantage| Exact::Solved(float(&advantage)));
    let (reading, advantage) = (
        format!("  if the table {}", other.rules.reading()),
        Figure { exact, ..Figure::default() },
    );
    let figures = [
        ("House edge", Scale::Percent, &odds.house_edge),
        ("First-mover advantage", Scale::Percent, &odds.first_mover_advantage),
        (&reading, Scale::Percent, &advantage),
    ];
    document.support.grid(figures_grid("", figures));
    document.support.grid(places(odds));
    document.support.text(opening_roll(odds));

    let length = [
        ("Rolls per game", Scale::Plain(3), &odds.rolls_per_game),
        ("Won by outlasting", Scale::Percent, &odds.last_standing_rate),
    ];
    document.details.subheading("Length of a game").grid(figures_grid("", length));
    if odds.label.ante.is_some() && odds.sample.is_none() {
        document.details.subheading("Other antes").grid(cuts(&odds.cuts));
    }
    Ok(document)
}

pub(crate) fn first_roller(odds: &CrapsOdds) -> String {
    let wins = odds.places[0].win_rate.counted();
    let exactly = short_fraction(wins).map_or(String::new(), |fraction| format!(" ({fraction})"));
    let effect = match odds.first_mover_advantage.counted().0.cmp(&Ratio::ZERO) {
        Ordering::Greater => "helps",
        Ordering::Equal => "makes no difference",
        Ordering::Less => "hurts",
    };
    format!("The first roller wins {}{exactly}, so going first {effect}.", percent(wins.to_f64()))
}

fn house_edge(odds: &CrapsOdds) -> String {
    let only = if odds.label.ante.is_some() { ", for this ante and number of players" } else { "" };
    format!("The house edge is {}{only}.", percent(odds.house_edge.counted().to_f64()))
}

pub(crate) fn opening_roll(odds: &CrapsOdds) -> &'static str {
    match odds.start_is_rolled {
        true => "The opening roll decides who starts, so every chair has the same chance.",
        false => "The first chair always starts. An opening roll would make every chair equal.",
    }
}

/// One row for each place in the turn order.
pub(crate) fn places(odds: &CrapsOdds) -> TextGrid {
    TextGrid::list((1u64..).zip(&odds.places), "metrics")
        .right("Place", |(number, _)| grouped(number))
        .right("Wins", |(_, place)| percent(place.win_rate.counted().to_f64()))
        .right(SIMULATED, |(_, place)| Scale::Percent.estimate(&place.win_rate))
        .right("Average result,\nin antes", |(_, it)| {
            signed(fixed(-it.house_edge.counted().to_f64(), 3))
        })
        .into()
}

fn cuts(cuts: &[CutAtAnte]) -> TextGrid {
    TextGrid::list(cuts, "cuts")
        .right("Ante", |at| grouped(at.ante))
        .right("Pot", |at| grouped(at.pot))
        .right("House keeps", |at| decimal(in_coins(at.cut.into()), 6))
        .right("House edge", |at| percent(float(&at.house_edge())))
        .into()
}
