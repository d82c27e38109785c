//! The commands that study a game. A command's options are also what `run.toml`
//! records, so serde can read the same enum back for `rerun`.

use std::path::PathBuf;

use clap::Subcommand;
use serde::{Deserialize, Serialize};

use super::audit::AuditCommand;
use super::bankroll::BankrollCommand;
use super::card::CardCommand;
use super::console::Exit;
use super::deal::DealCommand;
use super::judge::JudgeCommand;
use super::limits::LimitsCommand;
use super::odds::{ExactCommand, SimulateCommand};
use super::options::OutputOptions;
use super::report::ReportCommand;
use super::sweep::SweepCommand;
use super::takings::TakingsCommand;
use super::tune::TuneCommand;
use crate::error::Result;

/// The commands that leave a record, and can be read back from one.
#[derive(Subcommand, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
pub(super) enum Study {
    /// Study whole games, into a folder of tables, plots and one web page
    Report(ReportCommand),
    /// Count every outcome, as fractions
    Exact(ExactCommand),
    /// Play rounds, and set each estimate beside its exact value
    Simulate(SimulateCommand),
    /// Find a rule for when to fold, or in craps a fairer order of play
    Tune(TuneCommand),
    /// Compare many tables or house rules, or search for a house edge
    Sweep(SweepCommand),
    /// Play a few rounds and show their dice, or many as rows
    Deal(DealCommand),
    /// Settle real dice, or give the odds from a part-rolled position
    Judge(JudgeCommand),
    /// Check a night of real play for bad luck, wrong payments and unfair dice
    Audit(AuditCommand),
    /// Follow a player's purse over many nights
    Bankroll(BankrollCommand),
    /// Play the house's nights, with a crowd of guests or with fixed antes
    Takings(TakingsCommand),
    /// Find which minimum and maximum ante to post
    Limits(LimitsCommand),
    /// Word the rules as a sign to post, with a card for the players
    Card(CardCommand),
}

impl Study {
    pub(super) fn run(self) -> Result<Exit> {
        match self {
            Self::Report(command) => command.run(),
            Self::Exact(command) => command.run(),
            Self::Simulate(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Deal(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Audit(command) => command.run(),
            Self::Bankroll(command) => command.run(),
            Self::Takings(command) => command.run(),
            Self::Limits(command) => command.run(),
            Self::Card(command) => command.run(),
        }
    }

    /// Completes a study that was read from the file `record`. That file is also its rule file, and
    /// `new_output` says where the results go this time.
    pub(super) fn prepare_rerun(&mut self, record: PathBuf, new_output: OutputOptions) {
        match self {
            Self::Exact(ExactCommand { game, output, .. })
            | Self::Simulate(SimulateCommand { game, output, .. })
            | Self::Tune(TuneCommand { game, output, .. })
            | Self::Sweep(SweepCommand { game, output, .. })
            | Self::Deal(DealCommand { game, output, .. })
            | Self::Judge(JudgeCommand { game, output, .. })
            | Self::Audit(AuditCommand { game, output, .. })
            | Self::Bankroll(BankrollCommand { game, output, .. })
            | Self::Takings(TakingsCommand { game, output, .. })
            | Self::Limits(LimitsCommand { game, output, .. })
            | Self::Card(CardCommand { game, output, .. }) => {
                (game.game, *output) = (record, new_output);
                game.table.is_rerun = true;
            }
            Self::Report(report) => {
                (report.games, report.output) = (vec![record], new_output);
                report.table.is_rerun = true;
            }
        }
    }
}
