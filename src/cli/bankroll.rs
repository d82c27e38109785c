//! `bankroll`.

use clap::Args;

use super::findings::{Findings, Outputs};
use super::options::{GameOptions, OutputOptions, SeedOption, StrategyOptions, count};
use super::session::Session;
use super::{Exit, console};
use crate::error::{Error, Result};
use crate::game::MAX_ANTE;
use crate::input::built_in_betting;
use crate::output::run_record::RunRecord;
use crate::output::{view, words};
use crate::study::bankroll::{self, Betting, BettingSystem, DEFAULT_TRIALS, Nights};
use crate::study::{DEFAULT_NIGHT_ROUNDS, DEFAULT_PURSE, MAX_COINS, MAX_NIGHT_ROUNDS, MAX_TRIALS};
use crate::table::Table;

#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  oddsmith bankroll hand
  oddsmith bankroll hand --set ties=dealer --ante 5 --goal 300
  oddsmith bankroll craps --betting flat --betting martingale

Tables: metrics, percentiles"
)]
pub(super) struct Bankroll {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    strategies: StrategyOptions,
    /// What the player brings
    #[arg(long, value_name = "COINS", default_value_t = DEFAULT_PURSE, value_parser = count(1..=MAX_COINS))]
    purse: u64,
    /// The opening ante, and the least ever staked [default: the table's minimum]
    #[arg(long, value_name = "COINS", value_parser = count(1..=MAX_ANTE))]
    ante: Option<u64>,
    /// The most rounds in a night
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NIGHT_ROUNDS, value_parser = count(1..=MAX_NIGHT_ROUNDS))]
    night_rounds: u64,
    /// Stop on reaching this purse [default: no goal]
    #[arg(long, value_name = "COINS", value_parser = count(1..=MAX_COINS))]
    goal: Option<u64>,
    /// flat, martingale, paroli, dalembert or fraction:2%; repeat to compare
    #[arg(long, value_name = "SYSTEM", default_value = "flat", value_parser = built_in_betting)]
    betting: Vec<Betting>,
    /// Nights to play
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TRIALS, value_parser = count(1..=MAX_TRIALS))]
    trials: u64,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    output: OutputOptions,
}

impl Bankroll {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.game.scenario(&self.strategies)?;
        let (game, seed) = (scenario.solve()?, self.seed.given_or_drawn()?);
        let mut study = bankroll::Bankroll::new(seed)
            .purse(self.purse)
            .night_rounds(self.night_rounds)
            .trials(self.trials);
        (study.ante, study.goal) = (self.ante, self.goal);
        let night = study.night(&*game)?;
        let session = Session::start(
            &self.output,
            &Outputs::new(&["metrics", "percentiles"], self.game.inputs(&self.strategies.strategy)),
        )?;

        let mut systems: Vec<Nights> = self
            .betting
            .iter()
            .map(|system| study.play(&*game, system, &session.runner))
            .collect::<Result<_>>()?;
        systems.retain(|nights| nights.odds.samples() > 0);
        let first = systems.first().ok_or_else(Error::interrupted)?;
        if systems.iter().any(|nights| nights.too_large_to_solve) {
            console::warning(view::bankroll::TOO_LARGE);
        }
        let tables = vec![
            Table::new("metrics", systems.iter().flat_map(Nights::metric_rows)),
            Table::new("percentiles", systems.iter().flat_map(|nights| nights.percentiles.clone())),
        ];
        let record = RunRecord::new("bankroll", &scenario)
            .count("seed", seed)
            .count("purse", night.purse)
            .count("ante", night.ante)
            .count("night_rounds", night.rounds)
            .count("goal", night.goal)
            .count("trials", first.odds.samples())
            .with("betting", self.betting.iter().map(Betting::name).collect::<Vec<_>>());
        let played = self.seed.played(
            systems.iter().map(|nights| nights.odds.samples()).sum(),
            "night",
            seed,
        );
        let checks = systems.iter().flat_map(|nights| nights.odds.checks.clone()).collect();
        let findings = Findings::new(
            view::bankroll::bankroll(&systems),
            words::terms(&first.odds.label),
            tables,
            &record,
        );
        session.finish(findings.simulated(played, checks))
    }
}
