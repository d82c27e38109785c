//! `tune`.

use clap::Args;

use super::findings::{Findings, Outputs};
use super::options::{
    GameOptions, LengthOptions, OutputOptions, SeedOption, StrategyOptions, read_strategies,
};
use super::session::Session;
use super::{Exit, odds};
use crate::engine::{Engine, Plan};
use crate::error::Result;
use crate::game::Game;
use crate::output::{view, words};
use crate::scenario::Scenario;
use crate::study::tune::tune;
use crate::table::Table;

#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith tune hand --set play_wager=2 --set ties=dealer
  oddsmith tune hand --compare sum:10 --compare 'high >= 8 or pair'
  oddsmith tune hand --table starting-hands --format csv
  oddsmith tune craps --players 4

Tables: thresholds and starting-hands (hand); metrics and chairs (craps)")]
pub(super) struct Tune {
    #[command(flatten)]
    game: GameOptions,
    /// A strategy to score against best play: always, sum:N, high:N, equity:P, a chart file or an
    /// expression; repeat for more
    #[arg(long, visible_alias = "strategy", value_name = "S", allow_hyphen_values = true)]
    compare: Vec<String>,
    #[command(flatten)]
    length: LengthOptions,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    output: OutputOptions,
}

impl Tune {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.game.scenario(&StrategyOptions::default())?;
        let compare = read_strategies(&self.compare, &scenario)?;
        let Some(game) = scenario.solve_hand()? else { return self.run_without_fold(&scenario) };
        compare.iter().try_for_each(|strategy| strategy.check_sides(game.rules.showdown.sides))?;
        let plan = self.plan(&game)?;
        let session = Session::start(
            &self.output,
            &Outputs::new(&["thresholds", "starting-hands"], self.game.inputs(&self.compare)),
        )?;

        let tuning = tune(&game, &compare, plan, &session.runner)?;
        let tables = vec![
            tuning.thresholds_table(),
            Table::new("starting-hands", tuning.odds.detail("starting-hands").to_vec()),
        ];
        let compared: Vec<_> = compare.iter().map(|strategy| strategy.name()).collect();
        let record = odds::simulation_record("tune", &scenario, &tuning.odds, plan, &self.length)
            .with("compare", compared);
        let findings = Findings::new(
            view::tune::tuning(&tuning),
            words::terms(&tuning.odds.label),
            tables,
            &record,
        );
        session.finish(findings.simulated(
            self.seed.played(tuning.odds.samples(), "round", plan.seed),
            tuning.checks(),
        ))
    }

    fn run_without_fold(&self, scenario: &Scenario) -> Result<Exit> {
        let game = scenario.solve()?;
        let plan = self.plan(&*game)?;
        let session = Session::start(
            &self.output,
            &Outputs::new(scenario.rules.book().tables, self.game.inputs(&[])),
        )?;
        let odds = game.simulate(Engine::Fast, plan, &session.runner);
        let document = view::craps::tuning(&odds, &odds::other_dice(scenario)?);
        let record = odds::simulation_record("tune", scenario, &odds, plan, &self.length);
        session.finish(
            odds::findings(&odds, document, &record)
                .simulated(self.seed.played(odds.samples(), "round", plan.seed), odds.checks),
        )
    }

    fn plan(&self, game: &dyn Game) -> Result<Plan> {
        Ok(Plan::rounds(self.seed.given_or_drawn()?, self.length.length().rounds(game)?))
    }
}
