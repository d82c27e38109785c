//! `exact` and `simulate`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Exit;
use super::findings::{Findings, Outputs};
use super::options::{GameOptions, LengthOptions, OutputOptions, SeedOption, StrategyOptions};
use super::session::Session;
use crate::engine::{Engine, Plan};
use crate::error::Result;
use crate::game::Odds;
use crate::output::document::Document;
use crate::output::run_record::RunRecord;
use crate::output::view::craps::OtherDice;
use crate::output::{view, words};
use crate::scenario::Scenario;

#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith exact hand
  oddsmith exact hand --set ties=dealer --players 7
  oddsmith exact hand --strategy 'sum >= 10 or pair' --format csv
  oddsmith exact craps --players 4 --set dice=2d6

Tables: metrics, then starting-hands, hands and payouts (hand) or chairs (craps)")]
pub(super) struct Exact {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    strategies: StrategyOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Exact {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.game.scenario(&self.strategies)?;
        let session = Session::start(
            &self.output,
            &Outputs::new(
                scenario.rules.book().tables,
                self.game.inputs(&self.strategies.strategy),
            ),
        )?;
        let odds = scenario.exact()?;
        session.finish(findings(
            &odds,
            describe(&odds, &scenario)?,
            &RunRecord::new("exact", &scenario),
        ))
    }
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith simulate hand --players 7 --rounds 100M
  oddsmith simulate hand --players 2 --strategy optimal --strategy sum:10
  oddsmith simulate craps --precision 0.01% --seed 42 --out craps-run

Tables: metrics, then starting-hands, hands and payouts (hand) or chairs (craps)")]
pub(super) struct Simulate {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    strategies: StrategyOptions,
    #[command(flatten)]
    length: LengthOptions,
    /// The tuned kernel, or the slow one that reads like the rule book
    #[arg(long, default_value = "fast", value_parser = engine())]
    engine: Engine,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    output: OutputOptions,
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(["fast", "plain"])
        .map(|name| if name == "plain" { Engine::Plain } else { Engine::Fast })
}

impl Simulate {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.game.scenario(&self.strategies)?;
        let game = scenario.solve()?;
        let plan = Plan::rounds(self.seed.given_or_drawn()?, self.length.length().rounds(&*game)?);
        let session = Session::start(
            &self.output,
            &Outputs::new(
                scenario.rules.book().tables,
                self.game.inputs(&self.strategies.strategy),
            ),
        )?;
        let odds = game.simulate(self.engine, plan, &session.runner);
        let engine = if self.engine == Engine::Plain { "plain" } else { "fast" };
        let record = simulation_record("simulate", &scenario, &odds, plan, &self.length)
            .with("engine", engine);
        session.finish(
            findings(&odds, describe(&odds, &scenario)?, &record)
                .simulated(self.seed.played(odds.samples(), "round", plan.seed), odds.checks),
        )
    }
}

pub(super) fn simulation_record(
    command: &str,
    scenario: &Scenario,
    odds: &Odds,
    plan: Plan,
    length: &LengthOptions,
) -> RunRecord {
    RunRecord::new(command, scenario)
        .count("seed", plan.seed)
        .count("rounds", odds.samples())
        .maybe("precision", length.precision)
}

pub(super) fn findings(odds: &Odds, document: Document, record: &RunRecord) -> Findings {
    Findings::new(document, words::terms(&odds.label), odds.tables(), record)
}

pub(super) fn other_dice(scenario: &Scenario) -> Result<OtherDice> {
    let other = scenario.other_reading();
    Ok(OtherDice { reading: other.rules.reading(), headline: other.solve()?.headline() })
}

fn describe(odds: &Odds, scenario: &Scenario) -> Result<Document> {
    Ok(if scenario.rules.has_fold() {
        view::hand::odds(odds)
    } else {
        view::craps::odds(odds, &other_dice(scenario)?)
    })
}
