//! The `deal` command, which shows single rounds with their dice.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::{self, Exit};
use super::house::Antes;
use super::options::{
    AnteOption, Format, GameOptions, OutputOptions, SeedOption, StrategyOptions, count,
};
use super::results::RunResults;
use super::session::Session;
use crate::error::{Result, refuse};
use crate::output::document::Document;
use crate::output::run_record::RunRecord;
use crate::output::{self, strategies};
use crate::scenario::{GameRules, Scenario};
use crate::study::bounds;
use crate::study::deal::{DEFAULT_ROUNDS, Deal, Dealing, MAX_TABLE_ROWS};

/// The most rows that `--out` saves. A file is made in memory, at about 40 bytes a row.
const MAX_SAVED_ROWS: u64 = 10_000_000;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith deal hand --antes 2,5,10
  oddsmith deal craps --players 4 --ante 10 --seed 42
  oddsmith deal hand --players 4 --rounds 10k --format csv

The rounds are those of `simulate --engine plain` with the same seed.

Table: sheet (hand), which `audit` reads, or rolls (craps)")]
#[command(mut_arg("ante", |ante| ante.help("Craps: the ante in coins [default: min_ante]")))]
pub(super) struct DealCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    /// Hand: each seat's ante in coins, such as 2,1,3,2 [default: min_ante each]
    #[arg(long, value_name = "LIST", value_parser = Antes::parse, allow_hyphen_values = true)]
    antes: Option<Antes>,
    #[command(flatten)]
    #[serde(flatten)]
    ante: AnteOption,
    /// Rounds to play. The text shows the first 20
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ROUNDS, value_parser = count(bounds::ROUNDS))]
    rounds: u64,
    #[command(flatten)]
    #[serde(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl DealCommand {
    pub(super) fn run(mut self) -> Result<Exit> {
        let (scenario, seed) = (self.scenario()?, self.seed.given_or_drawn()?);
        let mut deal = Deal::new(seed).rounds(self.rounds);
        deal.antes = self.antes.clone().map(|Antes(antes)| antes);
        let dealing = deal.seat(&scenario)?;
        console::warnings(strategies::warnings(&dealing.game.label()));
        self.check_size(&dealing)?;
        let name = dealing.table_name();
        let run_files = self.game.run_files(&[name], &self.strategies.strategy);
        let session = Session::start(&self.output, &run_files)?;

        let (runner, record) = (&session.runner, RunRecord::new("deal", &scenario, &self));
        let mut results = RunResults::new(Document::default(), Vec::new(), &record);
        if self.output.out.is_some() && !self.lays_out_table() {
            let mut bytes = Vec::new();
            dealing.write_csv(&mut bytes, runner).expect("writing to memory cannot fail");
            results.other_files.push((format!("{name}.csv"), bytes));
        }
        if self.output.format == Format::Csv {
            let written = console::stream(|out| dealing.write_csv(out, runner))?;
            match written {
                Some(rounds) => results.played = Some(self.seed.played(rounds, "round", seed)),
                // The reader has all that it wants, and may want it again.
                None if self.seed.was_drawn => console::note(&format!("Seed {seed}.")),
                None => {}
            }
            return session.finish(results);
        }
        let first_rounds = output::deal::first_rounds(&dealing, runner);
        let totals = dealing.play(runner);
        if self.lays_out_table() {
            results.tables.push((name, dealing.table(runner)));
        }
        results.document = output::deal::document(&dealing, first_rounds, &totals);
        let played = self.seed.played(totals.rounds, "round", seed);
        session.finish(results.simulated(played, Vec::new()))
    }

    /// Loads the game, with a seat for each ante.
    fn scenario(&self) -> Result<Scenario> {
        let scenario = Scenario { ante: self.ante.ante, ..self.game.scenario(&self.strategies)? };
        match (&scenario.rules.0, &self.antes) {
            (GameRules::Hand(_), _) if scenario.ante.is_some() => {
                refuse!(
                    "--ante is for craps; give each seat's ante with --antes, such as --antes 5,2"
                )
            }
            (GameRules::Craps(_), Some(_)) => {
                refuse!(
                    "--antes is for the hand game; in craps all stake the same, given with --ante"
                )
            }
            (_, Some(antes)) => Ok(scenario.players(antes.seats(&self.game.table)?)),
            (_, None) => Ok(scenario),
        }
    }

    /// Whether every row is printed in some format other than CSV.
    fn lays_out_table(&self) -> bool {
        match self.output.format {
            Format::Csv => false,
            Format::Text => self.output.table.is_some(),
            Format::Json | Format::Markdown => true,
        }
    }

    fn check_size(&self, dealing: &Dealing) -> Result<()> {
        let most = match (self.lays_out_table(), &self.output.out) {
            (true, _) => MAX_TABLE_ROWS,
            (false, Some(_)) => MAX_SAVED_ROWS,
            (false, None) => return Ok(()),
        };
        dealing.check_rows(most).or_else(|error| {
            refuse!("{error}. Without --out, --format csv prints any number of them")
        })
    }
}
