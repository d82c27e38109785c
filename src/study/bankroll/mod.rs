//! How a player's purse fares over a night.

mod betting;
mod mean_net;
mod night;
mod nights;
mod simulated;
mod solved;
#[cfg(test)]
mod tests;

pub(crate) use betting::Betting;
pub use betting::{BettingSystem, RoundResult, Turn};
pub(crate) use night::{Night, Purse, millionths};
pub(crate) use nights::{Nights, PurseSpread};

use super::bounds;
use crate::engine::{Plan, Runner};
use crate::error::{Error, Result, refuse};
use crate::game::{Money, Odds};
use crate::scenario::{AnyGame, Scenario};

/// Plays many nights for the player in chair 1. Amounts are in coins.
///
/// The results are seat 1's `ruin_rate`, `goal_rate`, `ahead_rate`, `mean_net` and `mean_rounds`.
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

    /// 100,000 nights of 120 rounds, with a purse of 200, at the table's minimum and with no goal.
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

    /// Uses a pool of so many threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays the nights under one betting system. All systems get the same stream from one seed.
    pub fn run(
        &self,
        scenario: &Scenario,
        system: &impl BettingSystem,
    ) -> std::result::Result<Odds, Error> {
        Ok(self.play(&scenario.solve()?, system, &Runner::new(self.threads)?)?.odds())
    }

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
        })
    }

    pub(crate) fn play(
        &self,
        game: &AnyGame,
        system: &impl BettingSystem,
        runner: &Runner,
    ) -> Result<Nights> {
        let (money, night) = (game.money(), self.night(game.money())?);
        let nets = system.is_flat().then(|| money.returns(0).net_chances());
        let solved = nets.and_then(|nets| solved::solve(&nets, &night, runner));
        let plan = Plan::trials(self.seed, self.trials, night.rounds);
        let tally = simulated::play_nights(money, &night, system, plan, runner);
        Ok(Nights {
            too_large_to_solve: system.is_flat() && solved.is_none() && !runner.stopped(),
            ..Nights::new(game, night, system.name(), solved.as_ref(), (&tally, self.seed))
        })
    }
}
