//! A player's night.

use super::{IsChance, figures_grid};
use crate::game::number::grouped;
use crate::output::document::{Document, Grid};
use crate::output::words::{Scale, chance, count, decimal, percent, terms};
use crate::study::bankroll::{Night, Nights, PERCENTILES};

const ROUNDS_SHOWN: usize = 4;

/// Takes the nights of one betting system or more.
pub(crate) fn bankroll(systems: &[Nights]) -> Document {
    let first = &systems[0];
    let answers: Vec<_> = systems.iter().map(answer).collect();
    let mut document = Document::answering(
        answers.join("\n"),
        format!("{} {}", terms(&first.odds.label), night_terms(&first.night)),
    );
    if let [alone] = systems {
        let figures = FIGURES
            .map(|(title, name, scale, is_chance)| (title, scale, alone.figure(name), is_chance));
        document.grid(figures_grid(
            &alone.betting,
            figures.into_iter().filter(|it| it.0 != GOAL || first.night.goal.is_some()),
        ));
    } else {
        side_by_side(&mut document, systems);
    }
    document.subheading("The purse over the night, by percentile");
    let rows = systems.iter().flat_map(|nights| {
        let every = (nights.percentiles.len() - 1).div_ceil(ROUNDS_SHOWN);
        let shown: Vec<_> = nights.percentiles[1..].iter().rev().step_by(every).collect();
        shown.into_iter().rev().map(|row| {
            let number = |column: &str| {
                row.number(column)
                    .map(|value| decimal(value, if value < 1e3 { 1 } else { 0 }))
                    .unwrap_or_default()
            };
            let betting = if systems.len() > 1 { nights.betting.clone() } else { String::new() };
            [betting, number("round")]
                .into_iter()
                .chain(PERCENTILES.map(|(column, _)| number(column)))
        })
    });
    document.grid(Grid::new(["Betting", "Round", "5%", "25%", "Median", "75%", "95%"], rows));
    if systems.iter().any(|nights| nights.too_large_to_solve) {
        document.text(TOO_LARGE);
    }
    document
}

pub(crate) const TOO_LARGE: &str =
    "An exact solution would be too large, so these figures come from simulation alone.";

const GOAL: &str = "Reaches the goal";
const FIGURES: [(&str, &str, Scale, IsChance); 5] = [
    ("Ruined", "ruin_rate", Scale::Percent, IsChance::Yes),
    (GOAL, "goal_rate", Scale::Percent, IsChance::Yes),
    ("Ends ahead", "ahead_rate", Scale::Percent, IsChance::Yes),
    ("Mean net, coins", "mean_net", Scale::Plain(2), IsChance::No),
    ("Mean rounds", "mean_rounds", Scale::Plain(2), IsChance::No),
];

/// The exact figure if it was solved, or else the estimate.
fn best(nights: &Nights, name: &str, scale: Scale) -> String {
    let figure = nights.figure(name);
    if figure.exact.is_some() { scale.exact(figure.exact_value()) } else { scale.estimate(figure) }
}

pub(super) fn answer(nights: &Nights) -> String {
    // The solution drops the tiniest chances, so its 0 does not mean that ruin cannot happen.
    let Night { purse, ante, cover, rounds, .. } = nights.night;
    let least = if purse / (cover * ante) > rounds { 0.0 } else { f64::EPSILON };
    let ruin = match nights.figure("ruin_rate").exact_value() {
        Some(ruin) if ruin < least => percent(least),
        Some(ruin) => chance(ruin),
        None => best(nights, "ruin_rate", Scale::Percent),
    };
    format!(
        "Betting {}: ruined on {ruin} of nights, ahead on {}.",
        nights.betting,
        best(nights, "ahead_rate", Scale::Percent)
    )
}

pub(super) fn night_terms(night: &Night) -> String {
    let goal = night.goal.map_or("no goal".into(), |goal| format!("goal {}", grouped(goal)));
    let (purse, ante, most) = (grouped(night.purse), grouped(night.ante), grouped(night.max_ante));
    format!(
        "Purse {purse}, ante {ante} (table maximum {most}), up to {} a night, {goal}.",
        count(night.rounds, "round")
    )
}

fn side_by_side(document: &mut Document, systems: &[Nights]) {
    let played: Vec<_> = systems.iter().map(|nights| grouped(nights.odds.samples())).collect();
    let alike = played.iter().all(|count| *count == played[0]);
    document.text(format!(
        "Nights under each system: {}.",
        if alike { played[0].clone() } else { played.join("; ") }
    ));
    let has_goal = systems[0].night.goal.is_some();
    for group in systems.chunks(3) {
        let figures = FIGURES.iter().filter(|figure| figure.0 != GOAL || has_goal);
        let mut rows: Vec<Vec<String>> = figures
            .map(|&(title, name, scale, _)| {
                std::iter::once(title.into())
                    .chain(group.iter().map(|nights| best(nights, name, scale)))
                    .collect()
            })
            .collect();
        rows.push(
            std::iter::once("Loss per coin anted".into())
                .chain(group.iter().map(loss_per_ante))
                .collect(),
        );
        document.grid(Grid::new(
            [""].into_iter().chain(group.iter().map(|nights| nights.betting.as_str())),
            rows,
        ));
    }
}

/// No system can move this off the house edge.
fn loss_per_ante(nights: &Nights) -> String {
    nights.figure("mean_net").estimate.map_or(String::new(), |net| {
        let share = -net.value / nights.mean_anted;
        net.std_error.map_or(percent(share), |error| {
            Scale::Percent.with_error(share, error / nights.mean_anted)
        })
    })
}
