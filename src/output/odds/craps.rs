//! Words the odds of Cretzer Craps: each place's chance to win, and the first-mover advantage.

use std::cmp::Ordering;

use crate::craps::{CrapsOdds, CutAtAnte};
use crate::error::Result;
use crate::game::in_coins;
use crate::game::number::grouped;
use crate::output::document::{Document, TextGrid};
use crate::output::figures::{IsChance, SIMULATED, Scale, figures_grid};
use crate::output::words::{coins, conditions, decimal, one_in, percent, short_fraction, signed};
use crate::scenario::Scenario;
use crate::stats::{Fraction, Ratio, float};

pub(super) fn document(odds: &CrapsOdds, scenario: &Scenario) -> Result<Document> {
    let answer = [cut(odds), Some(first_mover(odds))].into_iter().flatten().collect::<Vec<_>>();
    let mut document = Document::with_answer(answer.join(" "), conditions(&odds.label));
    add_other_dice(&mut document, scenario)?;
    document.grid(places(odds));
    document.grid(table_figures(odds));
    if odds.start_is_rolled {
        let share = percent(odds.chairs[0].win_rate.counted().to_f64());
        document.text(format!(
            "Places count from whoever starts. Before the opening roll, every chair wins {share}."
        ));
    }
    if odds.label.ante.is_some() && odds.sample.is_none() {
        add_cuts(&mut document, &odds.cuts);
    }
    Ok(document)
}

/// Says what the house keeps, if that depends on the ante and the number of players.
pub(crate) fn cut(odds: &CrapsOdds) -> Option<String> {
    let ante = odds.label.ante?;
    let at_ante = odds.cuts.iter().find(|it| it.ante == ante)?;
    Some(format!(
        "With {} players at an ante of {}, the house keeps {} from a pot of {}: an edge of {}.",
        odds.label.players,
        grouped(ante),
        coins(in_coins(at_ante.cut.into())),
        grouped(at_ante.pot),
        percent(float(&at_ante.house_edge()))
    ))
}

/// The text lists the cut at this many of the lowest antes, where it differs most.
const CUTS_SHOWN: usize = 8;

fn add_cuts(document: &mut Document, cuts: &[CutAtAnte]) {
    document.subheading("The edge changes with the ante, and with the number of players");
    let rows = cuts.iter().take(CUTS_SHOWN).map(|it| {
        let cut = decimal(in_coins(it.cut.into()), 6);
        [grouped(it.ante), grouped(it.pot), cut, percent(float(&it.house_edge()))]
    });
    document.truncated_grid(
        ["Ante", "Pot", "House keeps", "House edge"],
        rows,
        (cuts.len(), "cuts"),
    );
}

/// Answers "does going first matter?" for the first roller, and for the chairs.
pub(crate) fn going_first(odds: &CrapsOdds) -> String {
    let fair = percent(1.0 / odds.label.players as f64);
    let first = percent(odds.places[0].win_rate.counted().to_f64());
    match odds.start_is_rolled {
        true => format!(
            "Whoever starts wins {first}, but the opening roll gives every chair the same {fair}."
        ),
        false => format!("The first chair always starts, and wins {first} against a fair {fair}."),
    }
}

/// Adds the first-mover advantage with the other kind of dice, since the rules can be read either
/// way.
pub(crate) fn add_other_dice(document: &mut Document, scenario: &Scenario) -> Result<()> {
    let other = scenario.other_reading();
    if let Some(advantage) = other.solve()?.headline().first_mover_advantage {
        let (reading, advantage) = (other.rules.reading(), signed(percent(float(&advantage))));
        document.text(format!("If the table {reading}, the first-mover advantage is {advantage}."));
    }
    Ok(())
}

/// Formats `fraction` as `8/17 (47.06%)`, or as the percentage alone if the fraction is long.
pub(crate) fn fraction_and_percent(fraction: &Fraction) -> String {
    let percent = percent(fraction.to_f64());
    short_fraction(fraction).map_or(percent.clone(), |fraction| format!("{fraction} ({percent})"))
}

/// Words the sign of the first-mover `advantage`.
pub(crate) fn effect_of_going_first(advantage: &Fraction) -> &'static str {
    match advantage.0.cmp(&Ratio::ZERO) {
        Ordering::Greater => "going first helps",
        Ordering::Equal => "going first makes no difference",
        Ordering::Less => "going first hurts",
    }
}

fn first_mover(odds: &CrapsOdds) -> String {
    let advantage = odds.first_mover_advantage.counted();
    let effect = effect_of_going_first(advantage);
    format!(
        "The first roller wins {}, so {effect}: the first-mover advantage is {}.",
        fraction_and_percent(odds.places[0].win_rate.counted()),
        signed(percent(advantage.to_f64()))
    )
}

/// One row for each place in the turn order.
pub(crate) fn places(odds: &CrapsOdds) -> TextGrid {
    let rows = (1usize..).zip(&odds.places).map(|(number, place)| {
        let wins = place.win_rate.counted().to_f64();
        [
            number.to_string(),
            percent(wins),
            one_in(wins),
            Scale::Percent.estimate(&place.win_rate),
            percent(place.house_edge.counted().to_f64()),
        ]
    });
    TextGrid::new(["Place", "Wins", "", SIMULATED, "House edge"], rows)
}

pub(crate) fn table_figures(odds: &CrapsOdds) -> TextGrid {
    figures_grid(
        "Table",
        [
            ("First-mover advantage", Scale::Percent, &odds.first_mover_advantage, IsChance::No),
            ("House edge", Scale::Percent, &odds.house_edge, IsChance::No),
            ("Rolls per game", Scale::Plain(3), &odds.rolls_per_game, IsChance::No),
            ("Won by outlasting", Scale::Percent, &odds.last_standing_rate, IsChance::Yes),
        ],
    )
}
