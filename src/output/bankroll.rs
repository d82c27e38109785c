//! The output of `bankroll`: how a player's nights end under each betting system, and the best plan
//! for reaching a goal.

use std::collections::BTreeSet;

use super::document::{Document, TextGrid};
use super::figures::{IsChance, Scale, TOO_LARGE_TO_SOLVE, checkpoints, figures_grid};
use super::strategies::against_best_play;
use super::words::{chance, conditions, count, decimal, fixed, percent, signed};
use crate::game::number::grouped;
use crate::stats::Figure;
use crate::study::bankroll::{BankrollNights, BestBetting, Night, PurseSpread};

/// Words the nights played under each of `systems`, of which there must be at least one.
pub(crate) fn document(systems: &[BankrollNights]) -> Document {
    let first = &systems[0];
    let answers: Vec<_> = systems.iter().map(answer).collect();
    let mut document = Document::with_answer(
        answers.join("\n"),
        format!("{} {}", conditions(&first.label), night_conditions(&first.night)),
    );
    match systems {
        [alone] => document.grid(figures_grid(&alone.betting, figures(alone))),
        _ => add_comparison(&mut document, systems),
    }
    let seat = if first.label.is_mixed() { "These are seat 1's nights. " } else { "" };
    let best_play = against_best_play(&first.label).map_or(String::new(), |it| format!(" {it}"));
    document.text(format!("{seat}{}{best_play}", loss_per_ante(first)));
    if let Some(best) = systems.iter().find_map(|nights| nights.best.as_ref()) {
        add_plan(&mut document, best);
    }
    document.subheading("The purse over the night, by percentile");
    document.grid(purses(systems));
    warnings(systems).into_iter().for_each(|warning| document.text(warning));
    document
}

fn figures(nights: &BankrollNights) -> Vec<(&'static str, Scale, &Figure, IsChance)> {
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

fn purses(systems: &[BankrollNights]) -> TextGrid {
    let rows = systems.iter().flat_map(|nights| {
        checkpoints(&nights.purses).map(|&PurseSpread { round, purse }| {
            let betting = if systems.len() > 1 { nights.betting.clone() } else { String::new() };
            let coins = purse.named().map(|(_, coins)| decimal(coins, usize::from(coins < 1e3)));
            [betting, grouped(round)].into_iter().chain(coins)
        })
    });
    TextGrid::new(["Betting", "Round", "5%", "25%", "Median", "75%", "95%"], rows)
}

fn answer(nights: &BankrollNights) -> String {
    let how_often =
        |figure: &Figure| figure.shown().map_or(Scale::Percent.estimate(figure), chance);
    let (ruin, ahead) = (how_often(&nights.ruin_rate), Scale::Percent.best(&nights.ahead_rate));
    let goal = how_often(&nights.goal_rate);
    let outcomes = match nights.night.goal {
        // The chance of the goal is exact, and simulated chances beside it might not add up.
        Some(_) if nights.best.is_some() => format!("reaches the goal on {goal} of nights"),
        Some(_) => {
            format!("reaches the goal on {goal} of nights, ruined on {ruin}, ahead on {ahead}")
        }
        None => format!("ruined on {ruin} of nights, ahead on {ahead}"),
    };
    let plan = nights.best.as_ref().map_or(String::new(), |best| format!(" {}", plan_answer(best)));
    format!("Betting {}: {outcomes}.{plan}", nights.betting)
}

/// One sentence for the report, about nights of flat bets with no goal.
pub(super) fn report_summary(nights: &BankrollNights) -> String {
    let Night { purse, ante, rounds, .. } = nights.night;
    format!(
        "At a table of {}, a player who brings {} and antes {} for up to {} runs out on {} of \
         nights, and ends ahead on {}.",
        nights.label.players,
        grouped(purse),
        grouped(ante),
        count(rounds, "round"),
        Scale::Percent.best(&nights.ruin_rate),
        Scale::Percent.best(&nights.ahead_rate)
    )
}

/// Warns if the figures could not be solved exactly, or if a mean depends on very rare nights.
pub(crate) fn warnings(systems: &[BankrollNights]) -> Vec<String> {
    let too_large = systems.iter().any(|nights| nights.too_large_to_solve);
    let rare = systems.iter().filter_map(|nights| {
        let counted = signed(fixed(nights.hangs_on_rare_nights?, 2));
        let truth = match nights.house_edge {
            0.0 if nights.night.payoff.scales() => {
                "but with no edge the true mean is 0 under any system"
            }
            _ => {
                "so the mean shown is worked out from the house edge and the antes staked. Its \
                  true size may be far greater, and it has no interval"
            }
        };
        Some(format!(
            "Betting {}: the mean net hangs on nights too rare to have come up, or to have come \
             up often, in {}. The coins counted, {counted} a night, are no guide, {truth}.",
            nights.betting,
            count(nights.sample.size, "night")
        ))
    });
    too_large.then(|| TOO_LARGE_TO_SOLVE.into()).into_iter().chain(rare).collect()
}

fn loss_per_ante(nights: &BankrollNights) -> String {
    match nights.house_edge {
        edge if !nights.night.payoff.scales() => format!(
            "At an ante of {}, a player {} {} of it on average. The house's cut is not a fixed \
             share of the pot, so other antes lose other shares.",
            grouped(nights.night.ante),
            if edge < 0.0 { "gains" } else { "loses" },
            percent(edge.abs())
        ),
        0.0 => "With no house edge, every system breaks even on average.".into(),
        edge @ ..0.0 => {
            format!("Every system gains {} of what it antes, on average.", percent(-edge))
        }
        edge => format!("Every system loses {} of what it antes, on average.", percent(edge)),
    }
}

fn night_conditions(night: &Night) -> String {
    let goal = night.goal.map_or("no goal".into(), |goal| format!("goal {}", grouped(goal)));
    let (purse, ante, most) = (grouped(night.purse), grouped(night.ante), grouped(night.max_ante));
    format!(
        "Purse {purse}, ante {ante} (table maximum {most}), up to {} a night, {goal}.",
        count(night.rounds, "round")
    )
}

/// Adds the figures of several betting systems side by side, three to a grid.
fn add_comparison(document: &mut Document, systems: &[BankrollNights]) {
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
        document.grid(TextGrid::new(
            [""].into_iter().chain(group.iter().map(|nights| nights.betting.as_str())),
            rows,
        ));
    }
}

/// The plan is shown at the purses that divide the goal into this many equal parts.
const PLAN_INTERVALS: u64 = 8;

/// The plan is shown for the first round, and with each of these numbers of rounds left.
const LATE_ROUNDS: [u64; 2] = [5, 1];

fn plan_answer(BestBetting { plan, flat_goal_rate }: &BestBetting) -> String {
    let opening = plan.opening();
    if opening.goal_rate == 0.0 {
        return "No way of betting can reach that goal in one night.".into();
    }
    let flat = flat_goal_rate.map_or(String::new(), |flat| {
        let (ante, chance) = (grouped(plan.night().ante), percent(flat.shown()));
        format!(" Betting a flat {ante} reaches it on {chance}.")
    });
    format!("Start with an ante of {}.{flat}", grouped(opening.ante))
}

fn add_plan(document: &mut Document, BestBetting { plan, .. }: &BestBetting) {
    let night = plan.night();
    let marks = (1..PLAN_INTERVALS).map(|part| night.goal.unwrap_or(0) * part / PLAN_INTERVALS);
    let purses: BTreeSet<u64> = marks.chain([night.purse]).collect();
    let late = LATE_ROUNDS.into_iter().filter(|&rounds| rounds < night.rounds);
    let rounds: Vec<_> = std::iter::once(night.rounds).chain(late).collect();
    let cell = |purse, rounds_left| {
        plan.at(rounds_left, purse).map(|round| match round.goal_rate {
            0.0 => "too late".into(),
            chance => format!("{} ({})", grouped(round.ante), percent(chance)),
        })
    };
    let rows = purses.into_iter().filter_map(|purse| {
        let cells = rounds.iter().map(|&rounds_left| cell(purse, rounds_left));
        std::iter::once(Some(grouped(purse))).chain(cells).collect::<Option<Vec<_>>>()
    });
    let header = rounds.iter().map(|&rounds| format!("{} left", count(rounds, "round")));
    document.subheading("The plan: what to ante, and the chance of the goal from there");
    document.grid(TextGrid::new(std::iter::once("Purse".to_owned()).chain(header), rows));
    document.text("--table plan --format csv lists it in more detail.");
}
