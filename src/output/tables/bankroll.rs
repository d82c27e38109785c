//! The tables of a player's nights.

use super::{metrics, quantile_cells};
use crate::output::table::{Row, Table};
use crate::study::bankroll::{GoalPlan, Nights, PurseSpread};

pub(crate) const PLAN: &str = "plan";

/// A larger plan lists only whole coins, and then only some of the rounds.
const MAX_PLAN_ROWS: u64 = 250_000;

pub(crate) fn metric_rows(nights: &Nights) -> Vec<Row> {
    let rows = metrics::rows(&nights.odds()).into_iter();
    rows.map(|row| row.with("betting", nights.betting.as_str())).collect()
}

pub(crate) fn percentile_rows(nights: &Nights) -> Vec<Row> {
    let row = |&PurseSpread { round, purse }| {
        let lead = Row::new().with("betting", nights.betting.as_str()).with("round", round);
        lead.join(quantile_cells(purse))
    };
    nights.purses.iter().map(row).collect()
}

/// From the first round to the last.
pub(crate) fn plan(plan: &GoalPlan) -> Table {
    let (purses, rounds) = (plan.purses_in_play(), plan.night().rounds);
    let is_small = (purses.end - purses.start) * rounds <= MAX_PLAN_ROWS;
    let purses = purses.step_by(if is_small { 1 } else { plan.steps_a_coin() as usize });
    let every = (purses.clone().count() as u64 * rounds).div_ceil(MAX_PLAN_ROWS);
    let rows = (1..=rounds).rev().step_by(every as usize).flat_map(|rounds_left| {
        purses.clone().map(move |steps| {
            let round = plan.advice(rounds_left, steps);
            Row::new()
                .with("rounds_left", round.rounds_left)
                .with("purse", round.purse)
                .with("ante", round.ante)
                .with("goal_rate", round.goal_rate)
        })
    });
    Table::new(PLAN, rows)
}
