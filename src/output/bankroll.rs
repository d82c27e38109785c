//! The output of `bankroll`: how a player's nights end under each betting system, and the best plan
//! for reaching a goal.

use std::collections::BTreeSet;

use super::document::Document;
use super::figures::{Scale, TOO_LARGE_TO_SOLVE, figures_grid, percentiles_grid};
use super::grid::TextGrid;
use super::strategies::against_best_play;
use super::words::{chance, conditions, count, paragraph, percent};
use crate::game::number::grouped;
use crate::stats::Figure;
use crate::study::bankroll::{BankrollNights, BestBetting, Night};

/// The plan is shown at the purses that divide the goal into this many equal parts.
const PLAN_INTERVALS: u64 = 8;

/// The plan is shown for the first round, and with each of these numbers of rounds left.
const LATE_ROUNDS: [u64; 2] = [5, 1];

/// Words the nights played under each of `systems`, of which there must be at least one.
pub(crate) fn document(systems: &[BankrollNights]) -> Document {
    let (first, best) = (&systems[0], systems.iter().find_map(|nights| nights.best.as_ref()));
    let lead = [
        (systems.len() == 1).then(|| outcome(first)),
        best.map(first_ante),
        Some(loss_per_ante(first)),
        against_best_play(&first.label),
    ];
    let seat = if first.label.is_mixed() { " These are seat 1's nights." } else { "" };
    let assumed = format!("{} {}{seat}", conditions(&first.label), night_conditions(&first.night));
    let mut document = Document::new(paragraph(lead), assumed);

    let share = |figure: &Figure| Scale::Percent.best(figure);
    document.support.grid(
        TextGrid::list(systems, "metrics")
            .left("Betting", |nights| &*nights.betting)
            .right("Ruined", |nights| share(&nights.ruin_rate))
            .right("Reaches\nthe goal", |it| it.night.goal.map(|_| share(&it.goal_rate)))
            .right("Ends ahead", |nights| share(&nights.ahead_rate))
            .right("Average result,\nin coins", |nights| Scale::Plain(2).best(&nights.mean_net)),
    );
    if let Some(best) = best {
        document
            .support
            .subheading("The plan: what to ante, and the chance of the goal from there");
        document.support.grid(plan(best));
    }
    if systems.iter().any(|nights| nights.too_large_to_solve) {
        document.cautions.push(TOO_LARGE_TO_SOLVE.into());
    }
    for nights in systems {
        if nights.hangs_on_rare_nights.is_some() && nights.mean_net.exact.is_none() {
            document.cautions.push(format!(
                "Betting {}: the average result hangs on nights too rare to have come up often. \
                 It is worked out from the house edge, and its true size may be far greater.",
                nights.betting
            ));
        }
        let details = document.details.subheading("The purse by round");
        details.grid(figures(nights));
        let purses: Vec<_> = nights.purses.iter().map(|at| (at.round, at.purse)).collect();
        details.grid(percentiles_grid("Round", &purses));
    }
    document
}

fn figures(nights: &BankrollNights) -> TextGrid {
    let mut figures = vec![("Ruined", Scale::Percent, &nights.ruin_rate)];
    if nights.night.goal.is_some() {
        figures.push(("Reaches the goal", Scale::Percent, &nights.goal_rate));
    }
    figures.push(("Rounds played", Scale::Plain(2), &nights.mean_rounds));
    figures_grid(&format!("{}, {}", nights.betting, count(nights.sample.size, "night")), figures)
}

/// Says how often a player reaches the goal or, with no goal, is ruined.
pub(super) fn outcome(nights: &BankrollNights) -> String {
    let (what, rate) = match nights.night.goal {
        Some(_) => ("reaches the goal", &nights.goal_rate),
        None => ("is ruined", &nights.ruin_rate),
    };
    let how_often = rate.shown().map_or(Scale::Percent.estimate(rate), chance);
    format!("Betting {}, a player {what} on {how_often} of nights.", nights.betting)
}

fn loss_per_ante(nights: &BankrollNights) -> String {
    let result = match nights.house_edge {
        0.0 => "breaks even".into(),
        edge @ ..0.0 => format!("gains {} of what it antes", percent(-edge)),
        edge => format!("loses {} of what it antes", percent(edge)),
    };
    match nights.night.payoff.scales() {
        true => format!("On average, every system {result}."),
        false => format!("On average, betting the opening ante {result}. Other antes differ."),
    }
}

pub(super) fn night_conditions(night: &Night) -> String {
    let goal = night.goal.map_or(String::new(), |goal| format!(", goal {}", grouped(goal)));
    let (purse, ante, most) = (grouped(night.purse), grouped(night.ante), grouped(night.max_ante));
    let rounds = count(night.rounds, "round");
    format!("Purse {purse}{goal}, ante {ante} (at most {most}), up to {rounds} a night.")
}

fn first_ante(BestBetting { plan, flat_goal_rate }: &BestBetting) -> String {
    let opening = plan.opening();
    if opening.goal_rate == 0.0 {
        return "No way of betting can reach that goal in one night.".into();
    }
    let flat = flat_goal_rate.map(|flat| {
        format!(
            "A flat {} reaches the goal on {}.",
            grouped(plan.night().ante),
            percent(flat.shown())
        )
    });
    paragraph([
        Some(format!("The best plan starts with an ante of {}.", grouped(opening.ante))),
        flat,
    ])
}

fn plan(BestBetting { plan, .. }: &BestBetting) -> TextGrid {
    let night = plan.night();
    let marks = (1..PLAN_INTERVALS).map(|part| night.goal.unwrap_or(0) * part / PLAN_INTERVALS);
    let mut purses: BTreeSet<u64> = marks.chain([night.purse]).collect();
    purses.retain(|&purse| plan.at(night.rounds, purse).is_some());
    let late = LATE_ROUNDS.into_iter().filter(|&rounds| rounds < night.rounds);
    let mut grid = TextGrid::of(purses).right("Purse", grouped);
    for rounds in [night.rounds].into_iter().chain(late) {
        grid = grid.right(&format!("{} left", count(rounds, "round")), |purse| {
            plan.at(rounds, purse).map(|round| match round.goal_rate {
                0.0 => "too late".into(),
                chance => format!("{} ({})", grouped(round.ante), percent(chance)),
            })
        });
    }
    grid.into()
}
