//! The `bankroll` command, which follows a player's purse over many nights.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::Exit;
use super::options::{GameOptions, OutputOptions, SeedOption, StrategyOptions, count};
use super::results::RunResults;
use super::session::Session;
use crate::error::{Error, ErrorKind, Result};
use crate::input::amounts::of_one_player;
use crate::input::built_in_betting;
use crate::output;
use crate::output::run_record::RunRecord;
use crate::stats::unique_checks;
use crate::study::bankroll::{self, Bankroll, Betting, BettingSystem};
use crate::study::bounds;
use crate::tables::names;

const DEFAULT: Bankroll = Bankroll::DEFAULT;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith bankroll hand
  oddsmith bankroll hand --set ties=dealer --ante 5 --goal 300
  oddsmith bankroll hand --purse 50 --goal 200 --betting best
  oddsmith bankroll craps --betting flat --betting martingale

Tables: metrics, percentiles; with --betting best, plan")]
pub(super) struct BankrollCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    /// What the player brings
    #[arg(long, value_name = "COINS", default_value_t = DEFAULT.purse, value_parser = of_one_player(bounds::PURSE))]
    purse: u64,
    /// The opening ante, and the least ever staked [default: the table's minimum]
    #[arg(long, value_name = "COINS", value_parser = of_one_player(bounds::ANTE))]
    ante: Option<u64>,
    /// The most rounds in a night
    #[arg(long, value_name = "N", default_value_t = DEFAULT.night_rounds, value_parser = count(bounds::NIGHT_ROUNDS))]
    night_rounds: u64,
    /// Stop on reaching this purse [default: no goal]
    #[arg(long, value_name = "COINS", value_parser = of_one_player(bounds::PURSE))]
    goal: Option<u64>,
    /// flat, martingale, paroli, dalembert, fraction:2%, or best for a --goal; repeat to compare
    #[arg(long, value_name = "SYSTEM", default_value = "flat")]
    betting: Vec<String>,
    /// Nights to play
    #[arg(long, value_name = "N", default_value_t = DEFAULT.trials, value_parser = count(bounds::TRIALS))]
    trials: u64,
    #[command(flatten)]
    #[serde(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl BankrollCommand {
    pub(super) fn run(mut self) -> Result<Exit> {
        let (scenario, game) = self.game.solve(&self.strategies)?;
        let seed = self.seed.given_or_drawn()?;
        let systems = self.betting.iter().map(|text| built_in_betting(text));
        let systems: Vec<Betting> =
            systems.collect::<Result<_>>().map_err(|error| error.at("--betting"))?;
        let mut study = Bankroll::new(seed)
            .purse(self.purse)
            .night_rounds(self.night_rounds)
            .trials(self.trials);
        (study.ante, study.goal) = (self.ante, self.goal);
        self.ante = Some(study.night(game.money())?.ante);
        self.betting = systems.iter().map(Betting::name).collect();
        let has_plan = systems.contains(&Betting::Best);
        if has_plan {
            study.goal_problem(game.money()).map_err(|error| error.at("--betting"))?;
        }
        let run_files =
            self.game.run_files(&names(&bankroll::layouts(has_plan)), &self.strategies.strategy);
        let session = Session::start(&self.output, &run_files)?;

        // After Ctrl-C, leave out the systems for which no night was played.
        let mut played = Vec::new();
        for system in &systems {
            match study.play(&game, system, &session.runner) {
                Ok(nights) if nights.sample.size > 0 => played.push(nights),
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
        if played.is_empty() {
            return Err(Error::interrupted());
        }
        let results = RunResults::new(
            output::bankroll::document(&played),
            session.tables(&played)?,
            &RunRecord::new("bankroll", &scenario, &self),
        );
        let nights = played.iter().map(|nights| nights.sample.size).sum();
        let checks = played.iter().flat_map(|nights| nights.odds().checks);
        let checks = checks.filter(unique_checks()).collect();
        session.finish(results.simulated(self.seed.played(nights, "night", seed), checks))
    }
}
