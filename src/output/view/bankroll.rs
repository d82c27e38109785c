//! A player's night.

use super::{IsChance, figures_grid};
use crate::game::number::grouped;
use crate::output::document::{Document, Grid};
use crate::output::words::{Scale, chance, count, decimal, percent, terms};
use crate::stats::Figure;
use crate::study::bankroll::{Night, Nights, PurseSpread};

const ROUNDS_SHOWN: usize = 4;

pub(crate) const TOO_LARGE: &str =
    "An exact solution would be too large, so these figures come from simulation alone.";

/// Takes the nights of one betting system or more.
pub(crate) fn bankroll(systems: &[Nights]) -> Document {
    let first = &systems[0];
    let answers: Vec<_> = systems.iter().map(answer).collect();
    let mut document = Document::answering(
        answers.join("\n"),
        format!("{} {}", terms(&first.label), night_terms(&first.night)),
    );
    match systems {
        [alone] => document.grid(figures_grid(&alone.betting, figures(alone))),
        _ => side_by_side(&mut document, systems),
    }
    document.subheading("The purse over the night, by percentile");
    document.grid(purses(systems));
    if systems.iter().any(|nights| nights.too_large_to_solve) {
        document.text(TOO_LARGE);
    }
    document
}

fn figures(nights: &Nights) -> Vec<(&'static str, Scale, &Figure, IsChance)> {
    let chance = |title, figure| (title, Scale::Percent, figure, IsChance::Yes);
    let mean = |title, figure| (title, Scale::Plain(2), figure, IsChance::No);
    let mut figures = vec![chance("Ruined", &nights.ruin_rate)];
    figures.extend(nights.night.goal.map(|_| chance("Reaches the goal", &nights.goal_rate)));
    figures.extend([
        chance("Ends ahead", &nights.ahead_rate),
        mean("Mean net, coins", &nights.mean_net),
        mean("Mean rounds", &nights.mean_rounds),
    ]);
    figures
}

fn purses(systems: &[Nights]) -> Grid {
    let rows = systems.iter().flat_map(|nights| {
        let every = (nights.purses.len() - 1).div_ceil(ROUNDS_SHOWN);
        let shown = nights.purses[1..].iter().rev().step_by(every).rev();
        shown.map(|&PurseSpread { round, purse }| {
            let betting = if systems.len() > 1 { nights.betting.clone() } else { String::new() };
            let coins = purse.named().map(|(_, coins)| decimal(coins, usize::from(coins < 1e3)));
            [betting, grouped(round)].into_iter().chain(coins)
        })
    });
    Grid::new(["Betting", "Round", "5%", "25%", "Median", "75%", "95%"], rows)
}

pub(super) fn answer(nights: &Nights) -> String {
    // The solution drops the tiniest chances, so its 0 does not mean that ruin cannot happen.
    let Night { purse, ante, cover, rounds, .. } = nights.night;
    let least = if purse / (cover * ante) > rounds { 0.0 } else { f64::EPSILON };
    let ruin = match nights.ruin_rate.exact_value() {
        Some(ruin) if ruin < least => percent(least),
        Some(ruin) => chance(ruin),
        None => Scale::Percent.estimate(&nights.ruin_rate),
    };
    let ahead = Scale::Percent.best(&nights.ahead_rate);
    format!("Betting {}: ruined on {ruin} of nights, ahead on {ahead}.", nights.betting)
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
    let played: Vec<_> = systems.iter().map(|nights| grouped(nights.sample.size)).collect();
    let alike = played.iter().all(|count| *count == played[0]);
    document.text(format!(
        "Nights under each system: {}.",
        if alike { played[0].clone() } else { played.join("; ") }
    ));
    for group in systems.chunks(3) {
        let mut rows: Vec<_> = figures(&group[0]).iter().map(|it| vec![it.0.to_owned()]).collect();
        for nights in group {
            for (row, (_, scale, figure, _)) in rows.iter_mut().zip(figures(nights)) {
                row.push(scale.best(figure));
            }
        }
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
    nights.mean_net.estimate.map_or(String::new(), |net| {
        let share = -net.value / nights.mean_anted;
        net.std_error.map_or(percent(share), |error| {
            Scale::Percent.with_error(share, error / nights.mean_anted)
        })
    })
}
