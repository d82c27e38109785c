//! `limits`, and the owner's goals, which `report` takes too.

use clap::Args;

use super::findings::{Findings, Outputs};
use super::options::{GameOptions, OutputOptions, SeedOption, StrategyOptions, count};
use super::session::Session;
use super::{Exit, console};
use crate::error::Result;
use crate::game::MAX_ANTE;
use crate::input::flags;
use crate::output::run_record::RunRecord;
use crate::output::{view, words};
use crate::stats::{Ratio, float};
use crate::study::limits::{self, DEFAULT_TRIALS, Goals};
use crate::study::{
    DEFAULT_NIGHT_ROUNDS, DEFAULT_PURSE, MAX_COINS, MAX_NIGHT_ROUNDS, MAX_NIGHTS, MAX_TRIALS,
};

#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  oddsmith limits hand --set ties=dealer --players 4
  oddsmith limits hand --set commission=5% --bank 20k --wanted-max 50
  oddsmith limits craps --set rake=2% --players 6 --cost 100

Tables: limits, antes"
)]
pub(super) struct Limits {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    strategies: StrategyOptions,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    goals: GoalOptions,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Table limits")]
pub(super) struct GoalOptions {
    /// Rounds in a night
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NIGHT_ROUNDS, value_parser = count(1..=MAX_NIGHT_ROUNDS))]
    night_rounds: u64,
    /// Nights that the bank must last
    #[arg(long, value_name = "N", default_value = "30", value_parser = count(1..=MAX_NIGHTS))]
    nights: u64,
    /// What running the table costs each night
    #[arg(long, value_name = "COINS", default_value = "50", value_parser = count(0..=MAX_COINS))]
    cost: u64,
    /// What the house starts with
    #[arg(long, value_name = "COINS", default_value = "5000", value_parser = count(0..=MAX_COINS))]
    bank: u64,
    /// What a player brings [default: 200]
    #[arg(long, value_name = "COINS", value_parser = count(1..=MAX_COINS))]
    pub purse: Option<u64>,
    /// The highest chance of house ruin to accept
    #[arg(long, value_name = "SHARE", default_value = "1%", value_parser = flags::max_ruin)]
    max_ruin: Ratio,
    /// The lowest chance that a player lasts the night
    #[arg(long, value_name = "SHARE", default_value = "90%", value_parser = flags::min_survival)]
    min_survival: Ratio,
    /// Give the bank that this maximum would need [default: max_ante]
    #[arg(long, value_name = "COINS", value_parser = count(1..=MAX_ANTE))]
    wanted_max: Option<u64>,
    /// Runs of all the nights to simulate [default: 10k]
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_TRIALS))]
    pub trials: Option<u64>,
}

impl GoalOptions {
    pub(super) fn goals(&self) -> Result<Goals> {
        let goals = Goals {
            night_rounds: self.night_rounds,
            nights: self.nights,
            cost: self.cost,
            bank: self.bank,
            purse: self.purse.unwrap_or(DEFAULT_PURSE),
            max_ruin: self.max_ruin.clone(),
            min_survival: self.min_survival.clone(),
            wanted_max: self.wanted_max,
            trials: self.trials.unwrap_or(DEFAULT_TRIALS),
        };
        goals.check().map(|()| goals)
    }
}

pub(super) fn record_goals(record: RunRecord, goals: &Goals) -> RunRecord {
    record
        .count("night_rounds", goals.night_rounds)
        .count("nights", goals.nights)
        .count("cost", goals.cost)
        .count("bank", goals.bank)
        .count("purse", goals.purse)
        .with("max_ruin", float(&goals.max_ruin))
        .with("min_survival", float(&goals.min_survival))
        .count("wanted_max", goals.wanted_max)
        .count("trials", goals.trials)
}

impl Limits {
    pub(super) fn run(self) -> Result<Exit> {
        let scenario = self.game.scenario(&self.strategies)?;
        let (game, goals, seed) =
            (scenario.solve()?, self.goals.goals()?, self.seed.given_or_drawn()?);
        let session = Session::start(
            &self.output,
            &Outputs::new(&["limits", "antes"], self.game.inputs(&self.strategies.strategy)),
        )?;

        let limits = limits::find(&*game, &goals, seed, &session.runner)?;
        view::limits::warning(&limits).inspect(|warning| console::warning(warning));
        let record = record_goals(RunRecord::new("limits", &scenario).count("seed", seed), &goals);
        let findings = Findings::new(
            view::limits::limits(&limits),
            words::terms(&limits.label),
            limits.tables(),
            &record,
        );
        let trials = limits
            .confirmation
            .as_ref()
            .map(|&(_, trials)| trials)
            .or((!limits.solved).then_some(goals.trials));
        session.finish(match trials {
            Some(count) => {
                findings.simulated(self.seed.played(count, "trial", seed), limits.checks())
            }
            None => findings,
        })
    }
}
