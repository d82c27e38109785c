//! How a player's purse fares over a night.

mod betting;
mod night;
mod simulated;
mod solved;
#[cfg(test)]
mod tests;

pub(crate) use betting::Betting;
pub use betting::{BettingSystem, RoundResult, Turn};
pub(crate) use night::Night;

use super::{
    DEFAULT_NIGHT_ROUNDS, DEFAULT_PURSE, MAX_COINS, MAX_NIGHT_ROUNDS, MAX_TRIALS, check_count,
    check_total_rounds,
};
use crate::engine::{Plan, Runner};
use crate::error::{Error, Result, refuse};
use crate::game::{Game, Odds, Party, Sample, UNIT};
use crate::scenario::Scenario;
use crate::stats::{Exact, Figure, Hits, Metric, Seat};
use crate::table::Row;

pub(crate) const DEFAULT_TRIALS: u64 = 100_000;
pub(crate) const PERCENTILES: [(&str, u64); 5] =
    [("p5", 5), ("p25", 25), ("p50", 50), ("p75", 75), ("p95", 95)];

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
    /// 100,000 nights of 120 rounds, with a purse of 200, at the table's minimum and with no goal.
    pub fn new(seed: u64) -> Self {
        let (purse, night_rounds, trials) = (DEFAULT_PURSE, DEFAULT_NIGHT_ROUNDS, DEFAULT_TRIALS);
        Self { seed, purse, ante: None, night_rounds, goal: None, trials, threads: None }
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
        Ok(self.play(&*scenario.solve()?, system, &Runner::new(self.threads)?)?.odds)
    }

    pub(crate) fn night(&self, game: &dyn Game) -> Result<Night> {
        let (limits, cover, purse) = (game.ante_limits(), game.cover(), self.purse);
        let ante = self.ante.unwrap_or(limits.min);
        check_count("purse", purse, MAX_COINS)?;
        check_count("goal", self.goal.unwrap_or(1), MAX_COINS)?;
        check_count("night-rounds", self.night_rounds, MAX_NIGHT_ROUNDS)?;
        check_count("trials", self.trials, MAX_TRIALS)?;
        check_total_rounds(self.trials, self.night_rounds)?;
        if !(limits.min..=limits.max).contains(&ante) {
            refuse!(
                "an ante of {ante} is outside the table's limits: min_ante is {} and max_ante is {}",
                limits.min,
                limits.max
            );
        }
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
        game: &dyn Game,
        system: &impl BettingSystem,
        runner: &Runner,
    ) -> Result<Nights> {
        let night = self.night(game)?;
        let nets = game.net_chances(Party::Chair(0)).filter(|_| system.is_flat());
        let solved = nets.and_then(|nets| solved::solve(&nets, &night, runner));
        let plan = Plan::trials(self.seed, self.trials, night.rounds);
        let tally = simulated::play_nights(game, &night, system, plan, runner);

        let (nights, solved) = (tally.net.count, solved.as_ref());
        let rate = |exact: Option<f64>, hits| {
            Figure::rate(exact.map(Exact::Solved), Some(Hits { hits, of: nights }))
        };
        let metrics = [
            ("ruin_rate", rate(solved.map(|it| it.ruin), tally.ruined)),
            ("goal_rate", rate(solved.map(|it| it.goal), tally.reached_goal)),
            ("ahead_rate", rate(solved.map(|it| it.ahead), tally.ahead)),
            ("mean_net", Figure::mean(solved.map(|it| it.net.clone()), Some(&tally.net), UNIT)),
            (
                "mean_rounds",
                Figure::mean(solved.map(|it| it.rounds.clone()), Some(&tally.rounds), 1),
            ),
        ];
        let metrics = metrics.map(|(name, figure)| Metric::new(Seat::Number(1), name, figure));
        let bands = tally
            .checkpoints(&night)
            .map(|(round, nets)| (round, nets.at(PERCENTILES.map(|(_, at)| at))));
        let percentiles = std::iter::once((0, [Some(0.0); 5])).chain(bands).map(|(round, nets)| {
            let row = Row::new().with("betting", system.name()).with("round", round);
            let purse =
                |net: f64| (night::millionths(night.purse) as f64 + net).max(0.0) / UNIT as f64;
            PERCENTILES
                .iter()
                .zip(nets)
                .fold(row, |row, ((column, _), net)| row.with(*column, net.map(purse)))
        });
        Ok(Nights {
            night,
            betting: system.name(),
            too_large_to_solve: system.is_flat() && solved.is_none() && !runner.stopped(),
            odds: Odds::new(
                game.label(),
                Some(Sample { size: nights, seed: self.seed }),
                metrics.into(),
            ),
            mean_anted: tally.anted as f64 / nights.max(1) as f64,
            percentiles: percentiles.collect(),
        })
    }
}

/// The nights of one betting system.
pub(crate) struct Nights {
    pub night: Night,
    pub betting: String,
    pub odds: Odds,
    pub too_large_to_solve: bool,
    /// All of a night's antes added up, in coins.
    pub mean_anted: f64,
    pub percentiles: Vec<Row>,
}

impl Nights {
    pub(crate) fn figure(&self, name: &str) -> &Figure {
        self.odds.figure(Seat::Number(1), name)
    }

    pub(crate) fn metric_rows(&self) -> impl Iterator<Item = Row> {
        self.odds.metric_rows().map(|row| row.with("betting", self.betting.as_str()))
    }
}
