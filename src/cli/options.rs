//! The options that several commands share: the game, strategies, output, seed and number of
//! rounds.
//!
//! serde also writes a command's options as the `[run]` table of `run.toml`, and reads them back.
//! The players and strategies are written from the scenario instead, so here they are only read.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::slice;

use clap::{Args, ValueEnum};
use rand::TryRng;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::results::{RunFiles, SampleSummary};
use super::session::Session;
use super::{console, rerun};
use crate::engine::MAX_THREADS;
use crate::error::{Error, Result, printable, refuse};
use crate::game::number::{check_not_list, grouped, parse_count};
use crate::hand::SharedStrategy;
use crate::input::{Commas, LoadedGame, Setting, flags, load_games, parse_strategy};
use crate::output;
use crate::output::run_record::InputFile;
use crate::scenario::{AnyGame, Scenario};
use crate::study::bounds;
use crate::study::simulation::Simulation;

/// Makes a parser for a count within `range`, such as `1,000`, `1e6` or `2M`.
pub(super) fn count(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64> + Clone {
    move |text| check_not_list(text).and_then(|()| parse_count(text, range.clone()))
}

#[derive(Args, Clone, Deserialize)]
pub(super) struct GameOptions {
    /// hand, craps, or the path of a TOML rule file
    #[serde(skip)]
    pub game: PathBuf,
    #[command(flatten)]
    #[serde(flatten)]
    pub table: TableOptions,
}

impl GameOptions {
    /// Loads the game with `--set` applied. Its rules are not yet checked against each other.
    pub(super) fn load(&self) -> Result<LoadedGame> {
        Ok(self.table.load(slice::from_ref(&self.game))?.remove(0))
    }

    /// The files of a command that writes `tables` and reads this game and any charts in
    /// `strategies`.
    pub(super) fn run_files(&self, tables: &[&'static str], strategies: &[String]) -> RunFiles {
        RunFiles::new(tables, slice::from_ref(&self.game), strategies)
    }

    /// Names `option` for an error message: as a flag, or in a rerun as a key of the record.
    pub(super) fn place(&self, option: &str) -> String {
        match self.table.is_rerun {
            true => format!("{}, `{option}` under [run]", self.game.display()),
            false => format!("--{option}"),
        }
    }

    /// Loads and checks the game, and seats players with `strategies`.
    pub(super) fn scenario(&self, strategies: &StrategyOptions) -> Result<Scenario> {
        let loaded = self.load()?;
        loaded.check()?;
        strategies.apply_to(self.table.scenario(&loaded))
    }

    /// Loads the scenario and solves it. Warns of strategies that make its figures misleading.
    pub(super) fn solve(&self, strategies: &StrategyOptions) -> Result<(Scenario, AnyGame)> {
        self.solve_at(strategies, AnteOption::default())
    }

    /// Like [`Self::solve`], for a command that takes `--ante` for craps.
    pub(super) fn solve_at(
        &self,
        strategies: &StrategyOptions,
        AnteOption { ante }: AnteOption,
    ) -> Result<(Scenario, AnyGame)> {
        let scenario = Scenario { ante, ..self.scenario(strategies)? };
        scenario.check_ante().map_err(|error| error.at(self.place("ante")))?;
        let game = scenario.solve()?;
        console::warnings(output::strategies::warnings(&game.label()));
        Ok((scenario, game))
    }
}

#[derive(Args, Clone, Deserialize)]
pub(super) struct TableOptions {
    /// Change a rule (`oddsmith keys` lists them); repeat for more
    #[arg(long, value_name = "KEY=VALUE", value_parser = flags::setting)]
    #[serde(skip)]
    pub set: Vec<Setting>,
    /// Players: 1 to 7 for hand (default 1), 2 to 100 for craps (default 2)
    #[arg(long, value_name = "N", value_parser = players)]
    pub players: Option<usize>,
    /// Whether these options come from the record of an earlier run.
    #[arg(skip)]
    #[serde(skip)]
    pub is_rerun: bool,
    /// Where to look for a crowd's charts that are not beside the crowd file. This is the working
    /// folder, unless a record names another.
    #[arg(skip)]
    #[serde(default)]
    pub chart_folder: PathBuf,
}

/// Parses `--players`. The game checks the range, which differs from game to game.
fn players(text: &str) -> Result<usize> {
    if text.contains("..") || text.contains(',') {
        refuse!(
            "this takes one number. To compare tables, use `oddsmith sweep GAME --vary \
             players={text}`, which with --rounds also simulates each"
        );
    }
    let count = parse_count(text, 0..=u32::MAX.into());
    count
        .map(|count| count as usize)
        .map_err(|_| Error::input("must be a whole number: 1 to 7 for hand, 2 to 100 for craps"))
}

impl TableOptions {
    /// Loads each of `games` with `--set` applied. Outside a rerun, a run record is checked here,
    /// and gets a warning that only its rules are used.
    pub(super) fn load(&self, games: &[PathBuf]) -> Result<Vec<LoadedGame>> {
        let games = load_games(games, &self.set)?;
        for game in &games {
            let (Some(run_table), Some(path)) = (&game.run_table, &game.path) else { continue };
            if !self.is_rerun {
                rerun::check_keys(run_table)?;
                let path = printable(&path.to_string_lossy());
                console::warning(&format!(
                    "{path} records a run, but only its rules are used here: not its players, \
                     strategies, seed or other options. `oddsmith rerun {path}` repeats that run."
                ));
            }
        }
        Ok(games)
    }

    /// How to read commas in a list of values, which depends on whether it was typed or recorded.
    pub(super) fn commas(&self) -> Commas {
        if self.is_rerun { Commas::Recorded } else { Commas::Typed }
    }

    pub(super) fn scenario(&self, game: &LoadedGame) -> Scenario {
        let scenario = Scenario::new(game.rules.clone());
        Scenario { players: self.players.unwrap_or(scenario.players), ..scenario }
    }
}

#[derive(Args, Clone, Default, Deserialize)]
pub(super) struct StrategyOptions {
    /// When to fold: optimal (default), always, sum:N, high:N, equity:P, a chart file, an
    /// expression, 'S; raise R', or a checklist such as 'fold if sum < 6; else play'. Once for all
    /// seats, or once for each
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    #[serde(default)]
    pub strategy: Vec<String>,
}

impl StrategyOptions {
    pub(super) fn apply_to(&self, scenario: Scenario) -> Result<Scenario> {
        Ok(Scenario { strategies: read_strategies(&self.strategy, &scenario)?, ..scenario })
    }
}

#[derive(Args, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct AnteOption {
    /// Craps: the ante in coins, which matters with a fee, a cap or rounding [default: min_ante]
    #[arg(long, value_name = "N", value_parser = count(bounds::ANTE))]
    pub ante: Option<u64>,
}

pub(super) fn read_strategies(
    texts: &[String],
    scenario: &Scenario,
) -> Result<Vec<SharedStrategy>> {
    if !texts.is_empty() && !scenario.rules.takes_strategy() {
        refuse!(
            "{}. What a player chooses is a betting system: see `oddsmith bankroll {} --betting \
             martingale`",
            scenario.no_fold(),
            scenario.rules.book().name
        );
    }
    texts.iter().map(|text| Ok(parse_strategy(text)?.into())).collect()
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Csv,
    Json,
    Markdown,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputOptions {
    /// How to print the results
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: Format,
    /// Print this table alone [default for csv: the main one]
    #[arg(long, value_name = "NAME")]
    pub table: Option<String>,
    /// Also write each table as DIR/NAME.csv, with a record of the run
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Let --out replace files that oddsmith did not write, or that were changed since
    #[arg(long)]
    pub force: bool,
    /// Print the details under the answer
    #[arg(long, short)]
    pub verbose: bool,
    /// Show no progress, speed or notes; warnings and errors remain
    #[arg(long, short)]
    pub quiet: bool,
    /// Use at most this many threads; results never depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_THREADS as u64))]
    pub threads: Option<u64>,
    /// In a rerun, the files that the first run read, if its record lists them.
    #[arg(skip)]
    pub recorded_inputs: Option<Vec<InputFile>>,
}

impl OutputOptions {
    /// Whether the document is printed, and not only tables.
    pub(super) fn prints_answer(&self) -> bool {
        self.format == Format::Text && self.table.is_none()
    }
}

/// A random seed is below this, because a spreadsheet keeps only 15 digits.
const DRAWN_SEED_LIMIT: u64 = 1_000_000_000_000_000;

/// TOML's integers stop at 2^63, so a record stores a larger seed as a string.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "Value", try_from = "Value")]
struct Seed(u64);

impl Seed {
    fn parse(text: &str) -> Result<Self> {
        parse_count(text, 0..=u64::MAX).map(Self)
    }
}

impl From<Seed> for Value {
    fn from(Seed(seed): Seed) -> Self {
        i64::try_from(seed).map_or_else(|_| Self::String(seed.to_string()), Self::Integer)
    }
}

impl TryFrom<Value> for Seed {
    type Error = Error;

    fn try_from(stored: Value) -> Result<Self> {
        match stored {
            Value::Integer(whole) => Self::parse(&whole.to_string()),
            Value::String(digits) => Self::parse(&digits),
            _ => refuse!("a seed is a whole number"),
        }
    }
}

#[derive(Args, Clone, Serialize, Deserialize)]
pub(super) struct SeedOption {
    /// Repeat an earlier run's dice [default: drawn afresh, and shown]
    #[arg(long, value_name = "N", value_parser = Seed::parse)]
    seed: Option<Seed>,
    #[arg(skip)]
    #[serde(skip)]
    pub was_drawn: bool,
}

impl SeedOption {
    pub(super) fn is_given(&self) -> bool {
        self.seed.is_some()
    }

    /// Returns the seed that was given. If there is none, draws one and keeps it for the record.
    pub(super) fn given_or_drawn(&mut self) -> Result<u64> {
        if let Some(Seed(seed)) = self.seed {
            return Ok(seed);
        }
        let word = rand::rngs::SysRng.try_next_u64().map_err(|cause| {
            Error::input(format!("cannot draw a seed ({cause}); give one with --seed"))
        })?;
        self.was_drawn = true;
        Ok(self.given_or(word % DRAWN_SEED_LIMIT))
    }

    /// Returns the seed that was given. If there is none, uses `default` and keeps it for the
    /// record.
    pub(super) fn given_or(&mut self, default: u64) -> u64 {
        self.seed.get_or_insert(Seed(default)).0
    }

    pub(super) fn played(&self, count: u64, noun: &'static str, seed: u64) -> SampleSummary {
        SampleSummary { count, noun, seed, seed_was_drawn: self.was_drawn }
    }
}

#[derive(Args, Clone, Serialize, Deserialize)]
pub(super) struct LengthOptions {
    /// Rounds to play, such as 500k, 1e6 or 2B [default: 10M]
    #[arg(long, value_name = "N", value_parser = count(bounds::ROUNDS))]
    pub rounds: Option<u64>,
    /// Play until the 95% interval on the house edge (hand) or the first-mover advantage (craps)
    /// is this wide on each side, such as 0.1%
    #[arg(long, value_name = "X", value_parser = flags::precision, conflicts_with = "rounds", allow_hyphen_values = true)]
    precision: Option<f64>,
}

impl LengthOptions {
    pub(super) fn is_given(&self) -> bool {
        self.rounds.is_some() || self.precision.is_some()
    }

    pub(super) fn simulation(&self, seed: u64) -> Simulation {
        let simulation = Simulation::new(seed);
        match (self.precision, self.rounds) {
            (Some(half_width), _) => simulation.precision(half_width),
            (None, Some(rounds)) => simulation.rounds(rounds),
            (None, None) => simulation,
        }
    }

    /// Notes, for the record, the `rounds` that will be played.
    ///
    /// So a record may have both a precision and the rounds that it took. If the two no longer fit,
    /// one would be ignored, and that is refused unless a changed input explains it.
    pub(super) fn record_rounds(
        &mut self,
        rounds: u64,
        game: &GameOptions,
        session: &Session,
    ) -> Result<()> {
        if let Some(recorded) = self.rounds.replace(rounds)
            && recorded != rounds
            && session.changed_inputs().is_none()
        {
            refuse!(
                "{} takes {} rounds, but `rounds` is {}; delete one of the two",
                game.place("precision"),
                grouped(rounds),
                grouped(recorded)
            );
        }
        Ok(())
    }
}
