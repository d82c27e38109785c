//! The `exact` and `simulate` commands, which give the odds of one table.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::Exit;
use super::options::{
    AnteOption, GameOptions, LengthOptions, OutputOptions, SeedOption, StrategyOptions,
};
use super::results::RunResults;
use super::session::Session;
use crate::engine::Engine;
use crate::error::Result;
use crate::output;
use crate::output::run_record::RunRecord;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith exact hand
  oddsmith exact hand --set ties=dealer --players 7
  oddsmith exact hand --strategy 'sum >= 10 or pair' --format csv
  oddsmith exact craps --players 4 --set dice=2d6
  oddsmith exact craps --players 4 --set fee=1 --ante 10

Tables: metrics, then starting-hands, hands, payouts, returns and, if dice are
shown, positions (hand) or chairs and cuts (craps)")]
pub(super) struct ExactCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    #[command(flatten)]
    #[serde(flatten)]
    ante: AnteOption,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl ExactCommand {
    pub(super) fn run(self) -> Result<Exit> {
        let (scenario, game) = self.game.solve_at(&self.strategies, self.ante)?;
        let run_files =
            self.game.run_files(&scenario.rules.table_names(false), &self.strategies.strategy);
        let session = Session::start(&self.output, &run_files)?;
        let odds = game.exact();
        let record = RunRecord::new("exact", &scenario, &self);
        let document = output::odds::document(&odds, &scenario)?;
        let results = RunResults::new(document, session.tables(&*odds)?, &record);
        session.finish(results)
    }
}

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith simulate hand --players 7 --rounds 100M
  oddsmith simulate hand --players 2 --strategy optimal --strategy sum:10
  oddsmith simulate craps --precision 0.01% --seed 42 --out craps-run

Tables: metrics, then starting-hands, hands, payouts, returns and, if dice are
shown, positions (hand) or chairs (craps)")]
pub(super) struct SimulateCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    #[command(flatten)]
    #[serde(flatten)]
    ante: AnteOption,
    #[command(flatten)]
    #[serde(flatten)]
    length: LengthOptions,
    /// The tuned kernel, or the slow one that reads like the rule book
    #[arg(long, value_enum, default_value_t)]
    #[serde(default)]
    engine: Engine,
    #[command(flatten)]
    #[serde(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl SimulateCommand {
    pub(super) fn run(mut self) -> Result<Exit> {
        let (scenario, game) = self.game.solve_at(&self.strategies, self.ante)?;
        let seed = self.seed.given_or_drawn()?;
        let simulation = self.length.simulation(seed).engine(self.engine);
        let rounds = simulation.plan(&game)?.total;
        let run_files =
            self.game.run_files(&scenario.rules.table_names(true), &self.strategies.strategy);
        let session = Session::start(&self.output, &run_files)?;
        self.length.record_rounds(rounds, &self.game, &session)?;

        let odds = simulation.play(&game, &session.runner)?;
        let record = RunRecord::new("simulate", &scenario, &self);
        let document = output::odds::document(&odds, &scenario)?;
        let results = RunResults::new(document, session.tables(&*odds)?, &record);
        let played = self.seed.played(odds.samples(), "round", seed);
        session.finish(results.simulated(played, odds.flattened().checks))
    }
}
