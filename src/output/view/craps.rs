//! The odds of Cretzer Craps.

use std::cmp::Ordering;

use super::{IsChance, SIMULATED, chance_cells, figures_grid};
use crate::game::{Headline, Odds};
use crate::output::document::{Document, Grid};
use crate::output::words::{Scale, one_in, percent, round_percent, short_fraction, signed, terms};
use crate::stats::{Fraction, Ratio, Seat, float};

/// The same table with the other kind of dice.
pub(crate) struct OtherDice {
    /// Completes "if the table ...".
    pub reading: &'static str,
    pub headline: Headline,
}

pub(crate) fn odds(odds: &Odds, other: &OtherDice) -> Document {
    let mut document = Document::answering(first_mover(odds), terms(&odds.label));
    document.text(other_dice(other));
    document.grid(places(odds));
    document.grid(table_figures(odds));
    let chairs = odds.detail("chairs");
    if chairs.iter().all(|chair| chair.number("start_rate") == chairs[0].number("start_rate")) {
        let [share, ..] = chance_cells(&chairs[0], "win_rate");
        document.text(format!(
            "Places count from whoever starts. Before the opening roll, every chair wins {share}."
        ));
    }
    document
}

pub(crate) fn tuning(odds: &Odds, other: &OtherDice) -> Document {
    let answer = "No choice changes the odds of this game: a player can only roll. What can be tuned is \
                  the ante: at its fair ante below, no place has an advantage.";
    let mut document = Document::answering(answer.into(), terms(&odds.label));
    document.grid(places(odds));
    document.text(other_dice(other));
    document
}

fn other_dice(OtherDice { reading, headline }: &OtherDice) -> String {
    let advantage = headline.first_mover_advantage.as_ref().map_or(0.0, float);
    format!("If the table {reading}, the first-mover advantage is {}.", signed(percent(advantage)))
}

/// `8/17 (47.06%)`, or the percentage alone if the fraction is long.
pub(super) fn share(fraction: &Fraction) -> String {
    let percent = percent(fraction.to_f64());
    short_fraction(fraction).map_or(percent.clone(), |fraction| format!("{fraction} ({percent})"))
}

fn first_mover(odds: &Odds) -> String {
    let wins = odds.figure(Seat::Number(1), "win_rate").fraction().map(share).unwrap_or_default();
    let advantage = odds
        .figure(Seat::Table, "first_mover_advantage")
        .fraction()
        .map_or(Ratio::ZERO, |it| it.0.clone());
    let effect = match advantage.cmp(&Ratio::ZERO) {
        Ordering::Greater => "going first helps",
        Ordering::Equal => "going first makes no difference",
        Ordering::Less => "going first hurts",
    };
    format!(
        "The first roller wins {wins}, so {effect}: the first-mover advantage is {}.",
        signed(percent(float(&advantage)))
    )
}

pub(super) fn house_edge(odds: &Odds) -> String {
    match odds.figure(Seat::Table, "house_edge").exact_value().unwrap_or(0.0) {
        0.0 => "The house takes no rake, so its edge is exactly 0.".into(),
        rake => {
            format!("The house edge is the rake: exactly {} of every ante.", round_percent(rake))
        }
    }
}

pub(super) fn places(odds: &Odds) -> Grid {
    let rows = (1..=odds.label.players).map(|place| {
        let figure = |name| odds.figure(Seat::Number(place), name);
        let wins = figure("win_rate");
        [
            place.to_string(),
            Scale::Percent.exact(wins.exact_value()),
            wins.exact_value().map(one_in).unwrap_or_default(),
            Scale::Percent.estimate(wins),
            Scale::Percent.exact(figure("house_edge").exact_value()),
            Scale::Plain(3).exact(figure("fair_ante").exact_value()),
        ]
    });
    Grid::new(["Place", "Wins", "", SIMULATED, "House edge", "Fair ante"], rows)
}

pub(super) fn table_figures(odds: &Odds) -> Grid {
    let figures = [
        ("First-mover advantage", "first_mover_advantage", Scale::Percent, IsChance::No),
        ("House edge", "house_edge", Scale::Percent, IsChance::No),
        ("Rolls per game", "rolls_per_game", Scale::Plain(3), IsChance::No),
        ("Won by outlasting", "last_standing_rate", Scale::Percent, IsChance::Yes),
    ];
    figures_grid(
        "Table",
        figures.map(|(title, name, scale, is_chance)| {
            (title, scale, odds.figure(Seat::Table, name), is_chance)
        }),
    )
}
