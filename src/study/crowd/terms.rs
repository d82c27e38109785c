//! What is settled before any night is played: the table's setup, the terms on which each kind of
//! guest plays under a pair of limits, and the plans of guests who bet `best`.

use std::sync::OnceLock;

use super::arrivals::Arrival;
use super::guest::Guest;
use crate::engine::Runner;
use crate::error::{Result, refuse};
use crate::game::OpenTable;
use crate::study::bankroll::{GoalPlan, GoalProblem, Night};

/// How one kind of guest plays, under limits at which they sit down.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct GuestTerms {
    pub(super) night: Night,
    /// An index into the strategies that the table was opened with.
    pub(super) strategy: usize,
    /// For a guest who bets `best`, the number of their plan in [`GoalPlans`].
    pub(super) plan: Option<usize>,
}

/// The terms of each kind of guest under one pair of limits. A kind that is priced out has `None`.
/// The list stops short of the stranger, except in the case in which the stranger comes.
pub(crate) type CrowdTerms = Vec<Option<GuestTerms>>;

/// Everything about the table that does not depend on its limits.
pub(super) struct TableSetup {
    /// The kinds of guest that were described, and last the stranger.
    pub guests: Vec<Guest>,
    pub chairs: usize,
    pub night_rounds: u64,
    /// With fewer guests seated than this, a round passes without a game.
    pub fewest_players: usize,
    pub plans: GoalPlans,
    /// Whether every round is played singly. Tests set this, to check the faster ways against it.
    pub is_plain: bool,
}

impl TableSetup {
    /// The index of the stranger among the kinds, which is also that of best play among the
    /// strategies.
    pub(super) fn stranger(&self) -> usize {
        self.guests.len() - 1
    }

    /// The most chairs that a night's `arrivals` can take at once, under any limits.
    pub(super) fn most_chairs_taken(&self, arrivals: &[Arrival]) -> usize {
        let (mut departures, mut most) = (Vec::new(), 0);
        for &Arrival { round, kind } in arrivals {
            departures.retain(|&departure| departure > round);
            departures.push(round + self.guests[kind].rounds.unwrap_or(self.night_rounds));
            most = most.max(departures.len());
            if most == self.chairs {
                break;
            }
        }
        most
    }
}

/// The most purses times rounds over all plans. Each takes 4 bytes.
const MAX_CELLS: usize = 50_000_000;

struct RequestedPlan {
    night: Night,
    strategy: usize,
    problem: GoalProblem,
    plan: OnceLock<GoalPlan>,
}

/// The plans of guests who bet `best`. Each is solved once, however many tables use it. Solving is
/// put off until there is a runner, which can show its progress and stop it.
#[derive(Default)]
pub(super) struct GoalPlans {
    requests: Vec<RequestedPlan>,
    cells: usize,
}

impl GoalPlans {
    /// Asks for the plan for `night` and `strategy`, and returns its number. Refuses a plan that is
    /// too large, alone or together with the others.
    pub(super) fn request(
        &mut self,
        table: &dyn OpenTable,
        night: Night,
        strategy: usize,
    ) -> Result<usize> {
        let is_same =
            |request: &RequestedPlan| (request.night, request.strategy) == (night, strategy);
        if let Some(number) = self.requests.iter().position(is_same) {
            return Ok(number);
        }
        let problem = GoalProblem::new(
            &table.net_chances(strategy),
            Night { payoff: table.payoff(), ..night },
        )?;
        self.cells += problem.cells();
        if self.cells > MAX_CELLS {
            refuse!(
                "the plans for betting `best` are too large in all; lower the goals or the rounds, \
                 or try fewer limits"
            );
        }
        self.requests.push(RequestedPlan { night, strategy, problem, plan: OnceLock::new() });
        Ok(self.requests.len() - 1)
    }

    /// Solves every plan that is not yet solved. Returns `false` if the run is stopped first.
    pub(super) fn solve(&self, runner: &Runner) -> bool {
        let due: Vec<_> =
            self.requests.iter().filter(|request| request.plan.get().is_none()).collect();
        let solve = |request: &RequestedPlan| {
            let plan = request.problem.clone().solve_on(runner);
            plan.is_some_and(|plan| request.plan.set(plan.antes_only()).is_ok())
        };
        due.is_empty() || runner.search(GoalProblem::PROGRESS, || due.into_iter().all(solve))
    }

    pub(super) fn solved(&self, number: usize) -> &GoalPlan {
        self.requests[number].plan.get().expect("plans are solved before any night")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Crowd, Rules};

    #[test]
    fn a_plan_is_shared_by_equal_terms_and_all_together_have_a_limit() {
        let (rules, crowd) = (Rules::hand().changed("sides=6"), Crowd::new([]).chairs(1));
        let game = crowd.table(&rules).solve().unwrap();
        let (table, mut plans) =
            (game.open(&crowd.strategies(&rules)).unwrap(), GoalPlans::default());
        let mut request = |purse| {
            let night = Night {
                purse,
                ante: 1,
                max_ante: 2,
                cover: 2,
                rounds: 100,
                goal: Some(50_000),
                payoff: crate::game::Payoff::SCALING,
            };
            plans.request(&*table, night, 0).ok()
        };
        assert_eq!([10, 11, 10].map(&mut request), [0, 1, 0].map(Some));
        assert!((12..=20).map(request).eq((2..10).map(Some).chain([None])));
    }
}
