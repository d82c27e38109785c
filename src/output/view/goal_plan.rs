//! The best way to reach a goal.

use std::collections::BTreeSet;

use crate::game::number::grouped;
use crate::output::document::{Document, Grid};
use crate::output::words::{count, percent};
use crate::study::bankroll::BestBetting;

/// The plan is shown at purses that part the way to the goal into so many lengths.
const LENGTHS_SHOWN: u64 = 8;

/// And for the first round, and with these rounds left.
const LATE_ROUNDS: [u64; 2] = [5, 1];

pub(super) fn answer(BestBetting { plan, flat_goal_rate }: &BestBetting) -> String {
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

pub(super) fn add(document: &mut Document, BestBetting { plan, .. }: &BestBetting) {
    let night = plan.night();
    let marks = (1..LENGTHS_SHOWN).map(|part| night.goal.unwrap_or(0) * part / LENGTHS_SHOWN);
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
    document.grid(Grid::new(std::iter::once("Purse".to_owned()).chain(header), rows));
    document.text("--table plan --format csv lists it in more detail.");
}
