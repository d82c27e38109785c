//! The options that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::slice;

use clap::{Args, ValueEnum};
use rand::TryRng;

use super::console;
use super::findings::Played;
use crate::engine::{MAX_ROUNDS, MAX_THREADS};
use crate::error::{Error, Result};
use crate::game::number::parse_count;
use crate::hand::SharedStrategy;
use crate::input::{LoadedGame, Setting, Varied, flags, is_chart_path, load_games, parse_strategy};
use crate::scenario::Scenario;
use crate::study::simulation::{DEFAULT_ROUNDS, Length};
use crate::study::sweep::Axis;

/// A spreadsheet keeps 15 digits, so a drawn seed has no more.
const DRAWN_SEEDS: u64 = 1_000_000_000_000_000;

/// Reads a count in this range, such as `1,000`, `1e6` or `2M`.
pub(super) fn count(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64> + Clone {
    move |text| parse_count(text, range.clone())
}

/// Reads one `--vary`, and warns if its list could mean something else.
#[expect(dead_code, reason = "to be the value parser of `--vary`")]
pub(super) fn axis(text: &str) -> Result<Axis> {
    let Varied { axis, warnings } = Varied::parse(text)?;
    warnings.iter().for_each(|warning| console::warning(&format!("--vary: {warning}")));
    Ok(axis)
}

#[derive(Args)]
pub(super) struct GameOptions {
    /// hand, craps, or the path of a TOML rule file
    game: PathBuf,
    #[command(flatten)]
    pub table: TableOptions,
}

impl GameOptions {
    /// The game as given. Its keys may still contradict each other.
    pub(super) fn load(&self) -> Result<LoadedGame> {
        Ok(self.table.load(slice::from_ref(&self.game))?.remove(0))
    }

    pub(super) fn inputs(&self, strategies: &[String]) -> Vec<PathBuf> {
        inputs(slice::from_ref(&self.game), strategies)
    }

    pub(super) fn scenario(&self, strategies: &StrategyOptions) -> Result<Scenario> {
        let game = self.load()?;
        game.check()?;
        let scenario = strategies.seat(self.table.scenario(&game))?;
        scenario.check().map(|()| scenario)
    }
}

#[derive(Args)]
pub(super) struct TableOptions {
    /// Change one rule; repeat for more
    #[arg(long, value_name = "KEY=VALUE", value_parser = flags::setting)]
    pub set: Vec<Setting>,
    /// Players: 1 to 7 for hand (default 1), 2 to 100 for craps (default 2)
    #[arg(long, value_name = "N", value_parser = players, allow_negative_numbers = true)]
    pub players: Option<usize>,
}

/// The game checks the range, since it differs from one to the other.
fn players(text: &str) -> Result<usize> {
    let count = parse_count(text, 0..=u32::MAX.into());
    count
        .map(|count| count as usize)
        .map_err(|_| Error::input("must be a whole number: 1 to 7 for hand, 2 to 100 for craps"))
}

impl TableOptions {
    /// Each game with `--set` applied. Warns of whatever may not have been read as it was meant.
    pub(super) fn load(&self, games: &[PathBuf]) -> Result<Vec<LoadedGame>> {
        let games = load_games(games, &self.set)?;
        let mut warnings: Vec<_> = games.iter().flat_map(|game| &game.warnings).collect();
        warnings.dedup();
        warnings.into_iter().for_each(|warning| console::warning(warning));
        Ok(games)
    }

    pub(super) fn scenario(&self, game: &LoadedGame) -> Scenario {
        let scenario = Scenario::new(game.rules.clone());
        Scenario { players: self.players.unwrap_or(scenario.players), ..scenario }
    }
}

#[derive(Args, Default)]
pub(super) struct StrategyOptions {
    /// When to fold: optimal (default), always, sum:N, high:N, equity:P, a chart file or an
    /// expression. Once for all seats, or once for each
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub strategy: Vec<String>,
}

impl StrategyOptions {
    pub(super) fn seat(&self, scenario: Scenario) -> Result<Scenario> {
        Ok(Scenario { strategies: read_strategies(&self.strategy, &scenario)?, ..scenario })
    }
}

pub(super) fn read_strategies(
    texts: &[String],
    scenario: &Scenario,
) -> Result<Vec<SharedStrategy>> {
    texts
        .iter()
        .map(|text| scenario.check_has_fold().and_then(|()| Ok(parse_strategy(text)?.into())))
        .collect()
}

/// Every path that these arguments may name, so that `--out` keeps clear of it.
pub(super) fn inputs(games: &[PathBuf], strategies: &[String]) -> Vec<PathBuf> {
    let charts = strategies.iter().filter(|text| is_chart_path(text));
    charts.map(|text| text.trim().into()).chain(games.iter().cloned()).collect()
}

#[derive(Args)]
pub(super) struct SeedOption {
    /// Repeat an earlier run's dice [default: drawn afresh, and shown]
    #[arg(long, value_name = "N", value_parser = count(0..=u64::MAX), allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl SeedOption {
    pub(super) fn played(&self, count: u64, noun: &'static str, seed: u64) -> Played {
        Played { count, noun, seed, seed_was_drawn: self.seed.is_none() }
    }

    pub(super) fn given_or_drawn(&self) -> Result<u64> {
        let draw = || rand::rngs::SysRng.try_next_u64().map(|word| word % DRAWN_SEEDS);
        self.seed.map_or_else(draw, Ok).map_err(|cause| {
            Error::input(format!("cannot draw a seed ({cause}); give one with --seed"))
        })
    }
}

#[derive(Args)]
pub(super) struct LengthOptions {
    /// Rounds to play, such as 500k, 1e6 or 2B [default: 10M]
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_ROUNDS), allow_negative_numbers = true)]
    rounds: Option<u64>,
    /// Play until the 95% interval on the house edge (hand) or the first-mover advantage (craps)
    /// is this wide on each side, such as 0.1%
    #[arg(long, value_name = "X", value_parser = flags::precision, conflicts_with = "rounds", allow_hyphen_values = true)]
    pub precision: Option<f64>,
}

impl LengthOptions {
    pub(super) fn length(&self) -> Length {
        self.precision
            .map_or(Length::Rounds(self.rounds.unwrap_or(DEFAULT_ROUNDS)), Length::Precision)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Csv,
    Json,
    Markdown,
}

#[derive(Args, Clone)]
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
    /// Show no progress, speed or notes; warnings and errors remain
    #[arg(long, short)]
    pub quiet: bool,
    /// Use at most this many threads; results never depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_THREADS as u64), allow_negative_numbers = true)]
    pub threads: Option<u64>,
}
