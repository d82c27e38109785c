//! The `takings` command, which plays the house's nights.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::{self, Exit};
use super::house::{self, Antes, HouseOptions};
use super::options::{GameOptions, OutputOptions, SeedOption, StrategyOptions};
use super::results::RunResults;
use super::session::Session;
use crate::error::{Result, refuse};
use crate::input::{TAVERN, amounts};
use crate::output;
use crate::output::run_record::RunRecord;
use crate::scenario::Scenario;
use crate::study::cases::CaseGames;
use crate::study::takings::{Seating, TABLES, Takings};
use crate::tables::names;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith takings hand --set ties=dealer --set min_ante=4 --set max_ante=40
  oddsmith takings hand --set ties=dealer --antes 10,10,10,10 --took -900
  oddsmith takings craps --set rake=5% --crowd tavern --bank 500

Tables: metrics, guests, bank")]
#[command(mut_arg("players", |players| players.help("The chairs for a crowd [default: 7, or one for each of a party]")))]
pub(super) struct TakingsCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    /// Who comes: a crowd file, with a row for each kind of guest, or a party file, with a row for each person [default: tavern, an illustration]
    #[arg(long, value_name = "FILE")]
    crowd: Option<String>,
    /// In place of a crowd, seats that bet these antes all night, such as 2,1,3,2
    #[arg(long, value_name = "LIST", value_parser = Antes::parse, conflicts_with = "crowd")]
    antes: Option<Antes>,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    strategies: StrategyOptions,
    /// Say how unusual a night is that takes this before the cost, such as -900
    #[arg(long, value_name = "COINS", value_parser = amounts::signed_coins, allow_hyphen_values = true)]
    took: Option<f64>,
    #[command(flatten)]
    #[serde(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    #[serde(flatten)]
    house: HouseOptions,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl TakingsCommand {
    pub(super) fn run(mut self) -> Result<Exit> {
        let (seating, scenario) = self.seat()?;
        let games = CaseGames::solve(&scenario)?;
        console::warnings(output::strategies::warnings(&games.described.label()));
        let seed = self.seed.given_or_drawn()?;
        let mut study = Takings::new(seed);
        (study.house, study.took) = (self.house.house(seed), self.took);
        study.check(&scenario, &games.described, &seating)?;
        self.house.trials = Some(study.house.trials());
        let mut record = RunRecord::new("takings", &scenario, &self);
        let mut run_files = self.game.run_files(&names(TABLES), &self.strategies.strategy);
        run_files.add_plots(scenario.rules.book().name, &[output::takings::BANK_PLOT]);
        if let (Seating::Crowd(crowd), Some(name)) = (&seating, &self.crowd) {
            house::add_crowd_inputs(&mut run_files, name, crowd, &self.game.table);
            record = record.without("strategy");
        }
        let session = Session::start(&self.output, &run_files)?;

        let nights = study.play(&games, &seating, &session.runner)?;
        let odds = nights.odds();
        let results =
            RunResults::new(output::takings::document(&nights), session.tables(&nights)?, &record);
        let played = self.seed.played(odds.samples(), "trial", seed);
        session.finish(results.simulated(played, odds.checks))
    }

    /// Loads the game, and seats either the crowd or the fixed antes.
    fn seat(&mut self) -> Result<(Seating, Scenario)> {
        let Some(antes) = &self.antes else {
            let name = self.crowd.get_or_insert_with(|| TAVERN.into());
            let (crowd, scenario) =
                house::load_crowd(name, &self.game, &self.strategies, &self.output)?;
            return Ok((Seating::Crowd(crowd), scenario));
        };
        if self.crowd.is_some() {
            refuse!("give either antes or a crowd, not both");
        }
        self.game.table.players = Some(antes.seats(&self.game.table)?);
        Ok((Seating::Antes(antes.0.clone()), self.game.scenario(&self.strategies)?))
    }
}
