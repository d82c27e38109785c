//! The plans of guests who bet `best`. Each is solved once, however many tables it serves at, and
//! not until there is a runner to watch and stop that.

use std::sync::{Arc, OnceLock};

use crate::engine::Runner;
use crate::error::{Result, refuse};
use crate::game::OpenTable;
use crate::study::bankroll::{GoalProblem, Night, Planned};

/// Purses times rounds over all plans, at 4 bytes each.
const MAX_CELLS: usize = 50_000_000;

struct Order {
    night: Night,
    strategy: usize,
    problem: GoalProblem,
    plan: OnceLock<Planned>,
}

#[derive(Default)]
pub(in crate::study) struct Plans {
    orders: Vec<Order>,
    cells: usize,
}

impl Plans {
    /// Checks that a plan can be solved, and returns its number.
    pub(in crate::study) fn order(
        &mut self,
        table: &dyn OpenTable,
        night: Night,
        strategy: usize,
    ) -> Result<usize> {
        let is_same = |order: &Order| (order.night, order.strategy) == (night, strategy);
        if let Some(number) = self.orders.iter().position(is_same) {
            return Ok(number);
        }
        let problem = GoalProblem::new(&table.net_chances(strategy), night)?;
        self.cells += problem.cells();
        if self.cells > MAX_CELLS {
            refuse!(
                "the plans for betting `best` are too large in all; lower the goals or the rounds, \
                 or try fewer limits"
            );
        }
        self.orders.push(Order { night, strategy, problem, plan: OnceLock::new() });
        Ok(self.orders.len() - 1)
    }

    /// Solves those that are not yet. `false` if the run is stopped first.
    pub(in crate::study) fn solve(&self, runner: &Runner) -> bool {
        let due: Vec<_> = self.orders.iter().filter(|order| order.plan.get().is_none()).collect();
        let solve = |order: &Order| {
            let plan = order.problem.clone().solve_on(runner);
            plan.is_some_and(|plan| order.plan.set(Planned(Arc::new(plan.antes_only()))).is_ok())
        };
        due.is_empty() || runner.search(GoalProblem::PROGRESS, || due.into_iter().all(solve))
    }

    pub(in crate::study) fn solved(&self, number: usize) -> Planned {
        self.orders[number].plan.get().expect("plans are solved before any night").clone()
    }
}
