//! A game's findings in plain words.

use crate::game::Odds;
use crate::hand::Family;
use crate::output::document::Grid;
use crate::output::view::{craps, hand, limits};
use crate::output::words::{Scale, count, percent, signed};
use crate::stats::{Seat, float};
use crate::study::report::{CrossCheck, GameStudy, InDepth, tempting_sum};
use crate::study::tune::Tuning;

pub(super) fn of(game: &GameStudy, main: &CrossCheck, depth: &InDepth) -> Vec<String> {
    let mut answers = match &depth.tuning {
        Some(tuning) => hand_answers(main, depth, tuning),
        None => craps_answers(game, main),
    };
    let table = count(depth.limits.label.players as u64, "player");
    answers.push(format!("Limits for {table}: {}", limits::answer(&depth.limits)));
    answers
}

fn hand_answers(main: &CrossCheck, depth: &InDepth, tuning: &Tuning) -> Vec<String> {
    let odds = &main.fast;
    let against = match odds.label.strategy(Seat::Table) {
        best if best == tuning.best.strategy => String::new(),
        strategy => format!(
            " That is against the strategy given ({strategy}). Against best play it is {}.",
            percent(tuning.best.house_edge)
        ),
    };
    let mut answers =
        vec![format!("{}{against} {}", hand::house_edge(odds), hand::best_play(odds))];

    let sums = tuning.family(Family::Sum);
    let least = tempting_sum(tuning.sides());
    let cost = Scale::Percent.exact(sums[usize::from(least) - 2].cost.exact_value());
    answers.push(format!(
        "Folding every sum under {least}, and nothing else, costs {cost} of the ante."
    ));

    let other = &depth.other_reading.house_edge;
    if odds.figure(Seat::Table, "house_edge").fraction().is_some_and(|edge| edge.0 != *other) {
        let reading = main.scenario.rules.other_reading().reading();
        answers.push(format!("If the table {reading}, the edge is {}.", percent(float(other))));
    }
    answers.push(
        "No seat gains from going first: each plays only the dealer, with its own dice.".into(),
    );
    answers
}

fn advantage(odds: &Odds) -> f64 {
    odds.figure(Seat::Table, "first_mover_advantage").exact_value().unwrap_or(0.0)
}

fn craps_answers(game: &GameStudy, main: &CrossCheck) -> Vec<String> {
    let first_roller = |table: &[CrossCheck]| {
        let clause = |it: &CrossCheck| {
            let wins = it
                .fast
                .figure(Seat::Number(1), "win_rate")
                .fraction()
                .map(craps::share)
                .unwrap_or_default();
            format!("{wins} if the table {}", it.scenario.rules.reading())
        };
        let players = table[0].scenario.players;
        let clauses: Vec<_> = table.iter().map(clause).collect();
        format!(
            "With {players} players the first roller wins {}; a fair share is {}.",
            clauses.join(", and "),
            percent(1.0 / players as f64)
        )
    };
    let tables: Vec<_> = game.by_table_size().collect();
    let mut answers = vec![craps::house_edge(&main.fast)];
    answers.extend(tables.first().map(|table| first_roller(table)));
    answers.extend(tables.last().filter(|_| tables.len() > 1).map(|table| first_roller(table)));
    answers
}

/// The first-mover advantage at each table size, under each kind of dice.
pub(super) fn advantages(game: &GameStudy) -> Grid {
    let kinds = game
        .by_table_size()
        .next()
        .unwrap_or_default()
        .iter()
        .map(|it| format!("Table {}", it.scenario.rules.reading()));
    let rows = game.by_table_size().map(|table| {
        std::iter::once(table[0].scenario.players.to_string())
            .chain(table.iter().map(|it| signed(percent(advantage(&it.fast)))))
    });
    Grid::new(std::iter::once("Players".to_owned()).chain(kinds), rows)
}
