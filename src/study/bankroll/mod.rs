//! The `bankroll` study: how one player's purse fares over a night.
//!
//! `night.rs` plays one night, with antes from a system in `betting.rs`. `simulated.rs` plays many
//! nights, through `vector_nights.rs` where it can. `solved.rs` solves a night of flat betting
//! exactly, and `goal_plan.rs` solves the best way to reach a goal. `figures.rs` holds the results.

mod amount;
mod betting;
mod figures;
mod goal_plan;
mod night;
mod simulated;
mod solved;
mod tables;
#[cfg(test)]
mod tests;
mod vector_nights;

pub(crate) use betting::Betting;
pub(super) use betting::start_betting;
pub use betting::{BettingSystem, RoundResult, Turn};
pub(super) use figures::hangs_on_rare_nights;
pub(crate) use figures::{BankrollNights, BestBetting};
pub(super) use goal_plan::GoalProblem;
pub use goal_plan::{GoalPlan, PlannedRound};
pub(crate) use night::Night;
pub(super) use night::{Purse, millionths};
pub(super) use simulated::to_float;
pub(crate) use tables::{FIGURES, PERCENTILES, layouts};

use super::bounds;
use crate::engine::{Plan, Runner};
use crate::error::{Error, Result, refuse};
use crate::game::{Money, Odds};
use crate::scenario::{AnyGame, Scenario};
use crate::stats::{Chance, Exact, Figure, Hits};

/// Plays many nights for the player in chair 1. Amounts are in coins.
///
/// The results are seat 1's `ruin_rate`, `goal_rate`, `ahead_rate`, `mean_net` and `mean_rounds`.
///
/// # Examples
///
/// ```
/// use oddsmith::{Bankroll, Rules, Scenario, Seat, parse_betting};
///
/// let nights = Bankroll::new(42).purse(50).ante(5).trials(100);
/// let odds = nights.run(&Scenario::new(Rules::craps()), &parse_betting("martingale")?)?;
/// let ruin = odds.metric(Seat::Number(1), "ruin_rate").and_then(|it| it.estimate());
/// assert!(ruin.is_some_and(|ruin| ruin.value > 0.5));
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Bankroll {
    pub(crate) seed: u64,
    pub(crate) purse: u64,
    pub(crate) ante: Option<u64>,
    pub(crate) night_rounds: u64,
    pub(crate) goal: Option<u64>,
    pub(crate) trials: u64,
    threads: Option<usize>,
}

impl Bankroll {
    pub(crate) const DEFAULT: Self = Self {
        seed: 0,
        purse: 200,
        ante: None,
        night_rounds: 120,
        goal: None,
        trials: 100_000,
        threads: None,
    };

    /// Starts from 100,000 nights of 120 rounds, with a purse of 200, at the table's minimum ante
    /// and with no goal.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::DEFAULT }
    }

    /// What the player brings.
    pub fn purse(self, purse: u64) -> Self {
        Self { purse, ..self }
    }

    /// The opening ante, and the least that is ever staked.
    pub fn ante(self, ante: u64) -> Self {
        Self { ante: Some(ante), ..self }
    }

    /// The most rounds in a night.
    pub fn night_rounds(self, night_rounds: u64) -> Self {
        Self { night_rounds, ..self }
    }

    /// The purse at which the player stops.
    pub fn goal(self, goal: u64) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// How many nights to play.
    pub fn trials(self, trials: u64) -> Self {
        Self { trials, ..self }
    }

    /// Uses a pool of `threads` threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Solves the best way to reach the goal, which `best` betting then follows.
    ///
    /// # Errors
    ///
    /// Fails if there is no goal, if the plan is too large to solve, or if the scenario or a
    /// setting is one that [`Self::run`] refuses.
    pub fn plan(&self, scenario: &Scenario) -> std::result::Result<GoalPlan, Error> {
        let problem = self.goal_problem(scenario.solve()?.money())?;
        problem.solve(|| true).ok_or_else(Error::interrupted)
    }

    pub(crate) fn goal_problem(&self, game: &dyn Money) -> Result<GoalProblem> {
        GoalProblem::new(&game.returns(0).net_chances(), self.night(game)?)
    }

    /// Plays the nights under one betting system. With one seed, every system gets the same stream
    /// of dice.
    ///
    /// # Errors
    ///
    /// Fails if the scenario is invalid, a setting is out of range, the ante is outside the table's
    /// limits, the purse cannot cover one round, or the goal is not above the purse. `best` betting
    /// also fails without a goal, or if its plan is too large to solve.
    pub fn run(
        &self,
        scenario: &Scenario,
        system: &impl BettingSystem,
    ) -> std::result::Result<Odds, Error> {
        let nights = self.play(&scenario.solve()?, system, &Runner::new(self.threads)?)?;
        Ok(nights.odds().with_tables_of(vec![nights]))
    }

    /// Checks the settings against each other and against `game`, and returns the night's terms.
    pub(crate) fn night(&self, game: &dyn Money) -> Result<Night> {
        let (limits, cover, purse) = (game.ante_limits(), game.cover(), self.purse);
        let ante = self.ante.unwrap_or(limits.min);
        bounds::check("purse", purse, bounds::PURSE)?;
        bounds::check("goal", self.goal, bounds::PURSE)?;
        bounds::check("night_rounds", self.night_rounds, bounds::NIGHT_ROUNDS)?;
        bounds::check("trials", self.trials, bounds::TRIALS)?;
        bounds::check_total_rounds(self.trials, self.night_rounds)?;
        limits.check(ante)?;
        if purse < cover * ante {
            refuse!(
                "a purse of {purse} cannot cover one round at an ante of {ante}, which takes {}",
                cover * ante
            );
        }
        if let Some(goal) = self.goal.filter(|&goal| goal <= purse) {
            refuse!("the goal ({goal}) must be above the purse ({purse})");
        }
        Ok(Night {
            purse,
            ante,
            max_ante: limits.max,
            cover,
            rounds: self.night_rounds,
            goal: self.goal,
            payoff: game.payoff(),
        })
    }

    /// Simulates the nights, and also solves them if `system` is flat or `best`.
    pub(crate) fn play(
        &self,
        game: &AnyGame,
        system: &impl BettingSystem,
        runner: &Runner,
    ) -> Result<BankrollNights> {
        let betting = Betting::of(system);
        if betting == Betting::Best {
            return self.play_best(game, runner);
        }
        let (money, night) = (game.money(), self.night(game.money())?);
        let nets = system.is_flat().then(|| money.returns(0).net_chances());
        let solved = nets.and_then(|nets| solved::solve(&nets, &night, runner));
        let plan = Plan::trials(self.seed, self.trials, night.rounds);
        let tally =
            simulated::play_nights(money, &night, betting, || start_betting(system), plan, runner);
        Ok(BankrollNights {
            too_large_to_solve: system.is_flat() && solved.is_none() && !runner.stopped(),
            ..BankrollNights::new(game, night, system.name(), solved.as_ref(), (&tally, self.seed))
        })
    }

    fn play_best(&self, game: &AnyGame, runner: &Runner) -> Result<BankrollNights> {
        let (night, nets) = (self.night(game.money())?, game.money().returns(0).net_chances());
        let problem = GoalProblem::new(&nets, night)?;
        let plan = runner.search(GoalProblem::PROGRESS, || problem.solve_on(runner));
        let plan = plan.ok_or_else(Error::interrupted)?;
        let trials = Plan::trials(self.seed, self.trials, night.rounds);
        let follow_plan = || |turn: &Turn| plan.next_ante(turn);
        let tally = simulated::play_nights(
            game.money(),
            &night,
            Betting::Best,
            follow_plan,
            trials,
            runner,
        );

        let chance = plan.opening().goal_rate;
        let chance = Chance::new(chance, chance > 0.0, nets[0].0 <= 0 || chance < 1.0);
        let reached = Hits { hits: tally.reached_goal, of: tally.net.count() };
        let flat = solved::solve(&nets, &night, runner).map(|flat| flat.goal);
        Ok(BankrollNights {
            goal_rate: Figure::rate(Some(Exact::Chance(chance)), Some(reached)),
            best: Some(BestBetting { plan, flat_goal_rate: flat }),
            ..BankrollNights::new(game, night, Betting::Best.name(), None, (&tally, self.seed))
        })
    }
}
