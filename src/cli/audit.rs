//! The `audit` command, which checks records of real play.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::{self, Exit};
use super::options::{GameOptions, OutputOptions, SeedOption};
use super::results::RunResults;
use super::session::Session;
use crate::error::{Result, refuse};
use crate::input::records::{Pattern, record_files};
use crate::output::run_record::RunRecord;
use crate::output::{self, plot};
use crate::scenario::Scenario;
use crate::study::audit as study;
use crate::study::audit::{Audit, Records, SourceKind};
use crate::tables::names;

/// The default seed is fixed, so that the same records always give the same audit.
const DEFAULT_SEED: u64 = 1;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = r"Examples:
  oddsmith audit hand night.csv --set ties=dealer
  oddsmith audit hand night.csv --out morning
  oddsmith audit craps latest.log --table faces
  oddsmith audit craps latest.log --pattern '^(?<player>.+) got (?<face>\d+)$'

A sheet of hands has the columns round, player, ante, hand, action, dealer and
board, and may have roll_off and paid. A list of rolls has one face a line, or
a column face, and may have player, sides and count. A chat log may be .gz.

Tables: findings, accounts, mispayments, faces; then nights and crowd (hand), or
turns (craps with dice=roll12)")]
#[command(mut_arg("players", |players| players.hide(true)))]
#[command(mut_arg("seed", |seed| {
    seed.help("The dice for replaying antes whose luck is too large to solve [default: 1]")
}))]
pub(super) struct AuditCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    /// Sheets of hands, lists or tallies of rolls, chat logs, and folders of those, in any mix
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
    /// A regular expression for a chat log's roll messages, with the groups player, face and
    /// optionally sides
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pattern: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl AuditCommand {
    pub(super) fn run(mut self) -> Result<Exit> {
        if self.game.table.players.is_some() {
            refuse!("--players would be ignored: the records say who played");
        }
        let loaded = self.game.load()?;
        loaded.check()?;
        let pattern = self.pattern.as_deref().map(Pattern::parse).transpose();
        let pattern = pattern.map_err(|error| error.at("--pattern"))?;
        let out = self.output.out.as_ref().and_then(|folder| fs::canonicalize(folder).ok());
        if out.is_some() && self.files.iter().any(|path| fs::canonicalize(path).ok() == out) {
            refuse!("--out is a folder that is audited, so its results would be taken for records");
        }
        let (files, mut records) = (record_files(&self.files)?, Records::new(loaded.rules.clone()));
        records.keeps_logs = files.len() > 1;
        let mut run_files = self.game.run_files(&names(&study::layouts(&records)), &[]);
        run_files.inputs.clone_from(&files);
        run_files
            .other_files
            .push(plot::file_name(loaded.rules.book().name, output::audit::TAKE_PLOT));
        // Reading the records is the long work here, so the session starts before it.
        let mut session = Session::start(&self.output, &run_files)?;

        let runner = &session.runner;
        let read = |file: &PathBuf| records.read_file(file, pattern.as_ref(), Some(runner));
        runner.search("lines", || files.iter().try_for_each(read))?;
        self.check_options_apply(&records)?;
        let seed = self.seed.given_or(DEFAULT_SEED);
        let mut audit = Audit::new(seed);
        audit.follows_take = self.output.out.is_some();
        let audited = audit.examine(&records, runner)?;

        let gives_crowd = session.needs_table(study::CROWD.0) && audited.crowd().is_some();
        if gives_crowd && !self.output.quiet {
            console::note(output::audit::CROWD_GUESSES);
        }
        for source in &records.sources {
            session.unread_columns.add(&source.origin.to_string(), &source.unread_columns);
        }
        let tables = session.tables(&audited)?;
        let record = RunRecord::new("audit", &Scenario::new(loaded.rules), &self);
        session.finish(RunResults::new(
            output::audit::document(&audited, &records, seed),
            tables,
            &record.without("players").without("strategy"),
        ))
    }

    /// Refuses an option that none of the `records` has a use for. A rerun is let through, since
    /// its record always has a seed, and its folder may have lost a file.
    fn check_options_apply(&self, records: &Records) -> Result<()> {
        if self.game.table.is_rerun {
            return Ok(());
        }
        let has = |kind| records.of_kind(kind).next().is_some();
        if self.pattern.is_some() && !has(SourceKind::Chat) {
            refuse!("--pattern would be ignored: it reads chat logs, and these files are tables");
        }
        if self.seed.is_given() && !has(SourceKind::Sheet) {
            refuse!("--seed would be ignored: it replays sheets of hands, and there is none here");
        }
        Ok(())
    }
}
