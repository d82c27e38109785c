//! `exact` and `simulate`.

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};

use super::Exit;
use super::findings::Findings;
use super::options::{GameOptions, OutputOptions, StrategyOptions};
use super::sampling::{LengthOptions, SeedOption};
use super::session::Session;
use crate::engine;
use crate::error::Result;
use crate::output::document::Document;
use crate::output::run_record::RunRecord;
use crate::output::{view, words};
use crate::scenario::AnyOdds;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith exact hand
  oddsmith exact hand --set ties=dealer --players 7
  oddsmith exact hand --strategy 'sum >= 10 or pair' --format csv
  oddsmith exact craps --players 4 --set dice=2d6

Tables: metrics, then starting-hands, hands, payouts and returns (hand) or
chairs (craps)")]
pub(super) struct Exact {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl Exact {
    pub(super) fn run(self) -> Result<Exit> {
        let (scenario, game) = self.game.solve(&self.strategies)?;
        let outputs = self.game.outputs(&scenario.rules.table_names(), &self.strategies.strategy);
        let session = Session::start(&self.output, &outputs)?;
        let odds = game.exact();
        let record = RunRecord::new("exact", &scenario, &self);
        let findings = findings(&session, &odds, view::odds(&odds, &scenario)?, &record)?;
        session.finish(findings)
    }
}

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith simulate hand --players 7 --rounds 100M
  oddsmith simulate hand --players 2 --strategy optimal --strategy sum:10
  oddsmith simulate craps --precision 0.01% --seed 42 --out craps-run

Tables: metrics, then starting-hands, hands, payouts and returns (hand) or
chairs (craps)")]
pub(super) struct Simulate {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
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

#[derive(Clone, Copy, Default, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Engine {
    #[default]
    Fast,
    Plain,
}

impl Simulate {
    pub(super) fn run(mut self) -> Result<Exit> {
        let (scenario, game) = self.game.solve(&self.strategies)?;
        let seed = self.seed.settle()?;
        let simulation = self.length.simulation(seed).engine(match self.engine {
            Engine::Fast => engine::Engine::Fast,
            Engine::Plain => engine::Engine::Plain,
        });
        self.length.rounds = Some(simulation.plan(&game)?.total);
        let outputs = self.game.outputs(&scenario.rules.table_names(), &self.strategies.strategy);
        let session = Session::start(&self.output, &outputs)?;

        let odds = simulation.play(&game, &session.runner)?;
        let record = RunRecord::new("simulate", &scenario, &self);
        let findings = findings(&session, &odds, view::odds(&odds, &scenario)?, &record)?;
        let played = self.seed.played(odds.samples(), "round", seed);
        session.finish(findings.simulated(played, odds.flattened().checks))
    }
}

pub(super) fn findings(
    session: &Session,
    odds: &AnyOdds,
    document: Document,
    record: &RunRecord,
) -> Result<Findings> {
    Ok(Findings::new(document, words::terms(odds.label()), session.tables(&**odds)?, record))
}
