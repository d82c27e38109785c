//! The plans of guests who bet `best`. Each is made once, however many tables it serves at.

use std::sync::Arc;

use crate::error::{Error, Result, refuse};
use crate::game::OpenTable;
use crate::study::bankroll::{GoalProblem, Night, Planned};

/// Purses times rounds over all plans, at 4 bytes each.
const MOST_CELLS: usize = 50_000_000;

#[derive(Default)]
pub(super) struct Plans {
    /// By night and strategy.
    made: Vec<((Night, usize), Planned)>,
    cells: usize,
}

impl Plans {
    pub(super) fn get(
        &mut self,
        table: &dyn OpenTable,
        night: Night,
        strategy: usize,
    ) -> Result<Planned> {
        if let Some((_, plan)) = self.made.iter().find(|(terms, _)| *terms == (night, strategy)) {
            return Ok(plan.clone());
        }
        let problem = GoalProblem::new(&table.net_chances(strategy), night)?;
        self.cells += problem.cells();
        if self.cells > MOST_CELLS {
            refuse!(
                "the plans for betting `best` are too large in all; lower the goals or the rounds, \
                 or try fewer limits"
            );
        }
        let plan = problem.solve(|| true).ok_or_else(Error::interrupted)?;
        let plan = Planned(Arc::new(plan.antes_only()));
        self.made.push(((night, strategy), plan.clone()));
        Ok(plan)
    }
}
