//! The `rerun` command, which reads a study back from its `run.toml`, and the check that such a
//! record has no unknown keys.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use clap::Args;
use serde::Deserialize;
use toml::{Table, Value};

use super::console;
use super::options::OutputOptions;
use super::study::Study;
use super::upgrade::upgrade;
use crate::error::{Error, Result, nearest, printable, quoted, refuse};
use crate::hand::{BestPlay, Strategy};
use crate::input::{RunTable, load_games};
use crate::output::run_record::{INPUTS, InputFile, VERSION, change_paths, relative_path};
use crate::scenario::Rules;

/// The keys that any record may hold, besides its command's own options.
const COMMON_KEYS: [&str; 5] = ["version", "players", "strategy", "chart_folder", INPUTS];

/// The options that say where results go, which no record holds.
const OUTPUT_KEYS: [&str; 7] = ["format", "table", "out", "force", "quiet", "verbose", "threads"];

#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith rerun craps-run/run.toml
  oddsmith rerun craps-run/run.toml --format csv --table chairs
  oddsmith rerun report/run-hand.toml --out hand-again

Tables: those of the command that is repeated")]
pub(super) struct RerunCommand {
    /// A run.toml that --out wrote, or one of a report's run-NAME.toml
    file: PathBuf,
    #[command(flatten)]
    output: OutputOptions,
}

impl RerunCommand {
    /// Reads the recorded study, ready to run with this command's output options.
    pub(super) fn into_study(mut self) -> Result<Study> {
        let name = printable(&self.file.to_string_lossy());
        let game = load_games(slice::from_ref(&self.file), &[])?.remove(0);
        let Some(table) = game.run_table else {
            refuse!(
                "{name} records no run: it has no [run] table with a command. Give the run.toml \
                 that --out writes"
            );
        };
        check_keys(&table)?;
        let mut folder =
            fs::canonicalize(&self.file).map_err(|cause| Error::file("read", &self.file, cause))?;
        folder.pop();
        let mut options = options(&table).map_err(|error| error.at(&name))?;
        upgrade(&mut options, &game.rules, &self.file, &folder).map_err(|error| error.at(&name))?;
        self.output.recorded_inputs =
            find_inputs(&mut options, &folder).map_err(|error| error.at(&name))?;
        let mut study = study(&options).map_err(|error| error.at(&name))?;
        let version = options.get("version").and_then(Value::as_str);
        if let Some(made) = version.filter(|&made| made != VERSION && options.contains_key("seed"))
            && !self.output.quiet
        {
            let made = printable(made);
            console::note(&format!(
                "Version {made} made this record; its seed may give other dice now."
            ));
        }
        study.prepare_rerun(self.file, self.output);
        Ok(study)
    }
}

/// Rewrites each path in `options` from the `record`'s folder to the working folder. Returns the
/// input files with their recorded checksums, or `None` if the record does not list them.
fn find_inputs(options: &mut Table, record: &Path) -> Result<Option<Vec<InputFile>>> {
    change_paths(options, |path| relative_path(&record.join(path), Path::new(".")));
    let Some(inputs) = options.remove(INPUTS) else { return Ok(None) };
    let input = |listed: Value| {
        let checksum = listed.get(1).and_then(|it| it.clone().try_into().ok());
        Some(InputFile { path: record.join(listed.get(0)?.as_str()?), checksum })
    };
    let listed: Vec<Value> = inputs.try_into().map_err(unreadable)?;
    Ok(Some(listed.into_iter().filter_map(input).collect()))
}

fn unreadable(cause: toml::de::Error) -> Error {
    Error::input(cause.message().trim())
}

/// Parses the `[run]` table.
fn options(table: &RunTable) -> Result<Table> {
    #[derive(Deserialize)]
    struct RecordFile {
        run: Table,
    }
    toml::from_str(&table.text).map(|RecordFile { run }| run).map_err(unreadable)
}

fn study(options: &Table) -> Result<Study> {
    options.clone().try_into().map_err(unreadable)
}

/// Refuses any key under `[run]` that the recorded command would ignore. A `[run]` table that
/// cannot be read at all passes, because the file's rules can still be used; `rerun` reports that
/// error.
pub(super) fn check_keys(table: &RunTable) -> Result<()> {
    let Ok(options) = options(table) else { return Ok(()) };
    let Ok(study) = study(&options) else { return Ok(()) };
    let taken = Table::try_from(&study).expect("every option has a form in TOML");
    let mut known: Vec<_> = taken.keys().map(String::as_str).chain(COMMON_KEYS).collect();
    let plays_best =
        matches!(study, Study::Tune(_) | Study::Judge(_) | Study::Audit(_) | Study::Card(_));
    if plays_best && options.get("strategy") != Some(&vec![BestPlay.name()].into()) {
        known.retain(|&key| key != "strategy");
    }
    if matches!(study, Study::Limits(_)) {
        let has_crowd = options.contains_key("crowd");
        let ignored = if has_crowd { ["purse", "wanted_max"] } else { ["minimums", "maximums"] };
        known.retain(|key| !ignored.contains(key));
    }
    // These work out the rounds for each of their tables, so a record has just one of the two.
    if matches!(study, Study::Report(_) | Study::Sweep(_))
        && options.contains_key("rounds")
        && let Some((_, place)) = table.keys.iter().find(|(key, _)| key == "precision")
    {
        refuse!("{place}: `precision` cannot go with `rounds`; delete one of the two");
    }
    let Some(key) = options.keys().find(|key| !known.contains(&key.as_str())) else {
        return Ok(());
    };

    let rules: Vec<_> = Rules::published().iter().flat_map(Rules::keys).map(|it| it.name).collect();
    let advice = match (nearest(key, &known), nearest(key, &rules)) {
        _ if OUTPUT_KEYS.contains(&key.as_str()) => {
            format!("It belongs on the command line, as --{key}")
        }
        (Some(option), _) => format!("Did you mean `{option}`?"),
        (None, Some(rule)) => format!("Did you mean the rule `{rule}`? That belongs above [run]"),
        (None, None) => {
            "A rule belongs above [run], and only this command's options under it".into()
        }
    };
    let command = options.get("command").and_then(Value::as_str).unwrap_or_default();
    let error =
        Error::input(format!("`{command}` does not take {}, under [run]. {advice}", quoted(key)));
    let lowered = key.to_ascii_lowercase();
    let is_it = |written: &str| written == lowered || written.starts_with(&format!("{lowered}."));
    let place = table.keys.iter().find(|(written, _)| is_it(written));
    Err(match place {
        Some((_, place)) => error.at(place),
        None => error,
    })
}
