//! The tables of `bankroll`.

use super::figures::{BankrollNights, PurseSpread};
use super::goal_plan::GoalPlan;
use crate::game::{METRICS, RULE_SET, metrics_table};
use crate::tables::{Layout, Row, Table, quantile_cells, tables_from};

/// A plan with more rows lists only purses of whole coins and, if need be, only some of the rounds.
const MAX_PLAN_ROWS: u64 = 250_000;

const PLAN: Layout<GoalPlan> = ("plan", plan);

/// This table and the next list the nights of several betting systems, one under another.
pub(crate) const FIGURES: Layout<[BankrollNights]> = (METRICS, metrics);
pub(crate) const PERCENTILES: Layout<[BankrollNights]> = ("percentiles", percentiles);

/// The tables of a run. It has the table `plan` only if one of the betting systems is `best`.
pub(crate) fn layouts(has_plan: bool) -> Vec<Layout<[BankrollNights]>> {
    let of_best: Layout<[BankrollNights]> =
        (PLAN.0, |systems| best_plan(systems).map_or_else(|| Table::new([]), plan));
    [FIGURES, PERCENTILES].into_iter().chain(has_plan.then_some(of_best)).collect()
}

fn best_plan(systems: &[BankrollNights]) -> Option<&GoalPlan> {
    systems.iter().find_map(|nights| Some(&nights.best.as_ref()?.plan))
}

tables_from!(Vec<BankrollNights>, |nights| &layouts(best_plan(nights).is_some()));

tables_from!(GoalPlan, |_| &[PLAN]);

fn metrics(systems: &[BankrollNights]) -> Table {
    Table::new(systems.iter().flat_map(|nights| {
        let rows = metrics_table(&nights.odds()).rows.into_iter();
        rows.map(|row| row.with("betting", nights.betting.as_str()))
    }))
    .ending_with(RULE_SET)
}

fn percentiles(systems: &[BankrollNights]) -> Table {
    Table::new(systems.iter().flat_map(|nights| {
        nights.purses.iter().map(|&PurseSpread { round, purse }| {
            let lead = Row::new().with("betting", nights.betting.as_str()).with("round", round);
            lead.join(quantile_cells(purse))
        })
    }))
}

/// Lists the plan from the first round to the last.
fn plan(plan: &GoalPlan) -> Table {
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
    Table::new(rows)
}
