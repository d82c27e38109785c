//! The record of what a run was asked to do. It is saved as `run.toml`, which `rerun` reads, and is
//! the `run` object of JSON output.

use std::collections::HashMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use flate2::Crc;
use serde::Serialize;
use toml::{Table, Value};

use super::files::Checksum;
use crate::error::printable;
use crate::game::{KeyHelp, RuleValue, key_name};
use crate::hand::{BestPlay, Strategy};
use crate::input::{TAVERN, with_chart_paths};
use crate::scenario::{Rules, Scenario};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The key that lists each file that the run read, with its checksum. Every path in a record is
/// relative to the record's folder.
pub(crate) const INPUTS: &str = "inputs";

/// The key for the folder of a crowd's charts, where they are not beside the crowd file.
const CHART_FOLDER: &str = "chart_folder";

/// A file that a run reads. The rule file does not count, because the record holds every rule.
#[derive(Clone)]
pub(crate) struct InputFile {
    pub path: PathBuf,
    /// `None` if the file cannot be read or is a pipe.
    pub checksum: Option<Checksum>,
}

/// The rules, and the options that affect results. It holds nothing else, such as the time, so the
/// same run always leaves the same record.
#[derive(Clone)]
pub(crate) struct RunRecord {
    rules: Rules,
    options: Table,
}

impl RunRecord {
    /// Records a run of `command`. Its `options` must have every default filled in.
    pub(crate) fn new(command: &str, scenario: &Scenario, options: &impl Serialize) -> Self {
        let mut options = Table::try_from(options).expect("every option has a form in TOML");
        options.insert("version".into(), VERSION.into());
        options.insert("command".into(), command.into());
        options.insert("players".into(), (scenario.players as i64).into());
        if scenario.rules.takes_strategy() {
            let mut names: Vec<_> = scenario.strategies.iter().map(|it| it.name()).collect();
            if names.is_empty() {
                names.push(BestPlay.name());
            }
            options.insert("strategy".into(), names.into());
        }
        Self { rules: scenario.rules.clone(), options }
    }

    /// Leaves out the option called `name`.
    pub(crate) fn without(mut self, name: &str) -> Self {
        self.options.remove(name);
        self
    }

    /// Says which game this run is of, in the manifest of `folder`. `argument` is its `GAME`, and
    /// `file_name` is what this record is saved as.
    ///
    /// Each rule file counts as a game of its own, and is known by a checksum of its path, which
    /// gives no folder's name away. The record of an earlier run counts as the game that it records.
    pub(crate) fn game(&self, argument: &Path, file_name: &str, folder: &Path) -> String {
        let game = self.rules.book().name;
        let is_record = argument.ends_with(file_name) && self.name().is_none_or(|it| it == game);
        if is_record || Rules::named(&argument.to_string_lossy()).is_some() {
            return game.into();
        }
        let mut path = Crc::new();
        path.update(relative_path(argument, folder).as_bytes());
        format!("{game}, rule file {:08x}", path.sum())
    }

    /// The name that a report gives this run's game, and starts that game's own files with.
    pub(crate) fn name(&self) -> Option<&str> {
        self.options.get("name").and_then(Value::as_str)
    }

    /// The `run` object of JSON output: the options, the game, and the rules that were changed.
    pub(crate) fn summary(&self) -> Table {
        let mut summary = self.options.clone();
        summary.insert("game".into(), self.rules.book().name.into());
        summary.insert("rules".into(), self.rules.to_string().into());
        summary
    }

    /// The text of `run.toml`, to be saved in `folder`. It is a rule file that spells out every
    /// key, followed by a `[run]` table of the options, the `inputs` and the crowd's
    /// `chart_folder`.
    pub(crate) fn rule_file(
        &self,
        folder: &Path,
        inputs: &[InputFile],
        chart_folder: Option<&Path>,
    ) -> String {
        let mut options = self.options.clone();
        if let Some(charts) = chart_folder {
            options.insert(CHART_FOLDER.into(), charts.to_string_lossy().as_ref().into());
        }
        // A strategy names its chart in printable characters, which may not be the real path.
        let real_paths: HashMap<_, _> =
            inputs.iter().map(|it| (printable(&it.path.to_string_lossy()), &*it.path)).collect();
        change_paths(&mut options, |path| {
            relative_path(real_paths.get(path).copied().unwrap_or(Path::new(path)), folder)
        });
        let listed = inputs.iter().map(|InputFile { path, checksum }| {
            let checksum = checksum.as_ref().and_then(|it| Value::try_from(it).ok());
            Value::Array([relative_path(path, folder).into()].into_iter().chain(checksum).collect())
        });
        if !inputs.is_empty() {
            options.insert(INPUTS.into(), Value::Array(listed.collect()));
        }
        format!("{}\n[run]\n{options}", rule_lines(&self.rules, |_| true))
    }
}

/// The lines of a rule file: the game, and each key of `rules` that is `wanted`.
pub(super) fn rule_lines(rules: &Rules, wanted: impl Fn(&KeyHelp) -> bool) -> String {
    let keys = rules.keys().into_iter().filter(wanted).map(|key| match key.value {
        RuleValue::Name(_) | RuleValue::Share(_) => format!("{} = \"{}\"\n", key.name, key.value),
        _ => format!("{} = {}\n", key.name, key.value),
    });
    format!("game = \"{}\"\n{}", rules.book().name, keys.collect::<String>())
}

/// Applies `change` to every file path in a run's `options`.
pub(crate) fn change_paths(options: &mut Table, mut change: impl FnMut(&str) -> String) {
    for (key, value) in options.iter_mut() {
        let values = match value {
            Value::Array(values) => &mut values[..],
            value => std::slice::from_mut(value),
        };
        for value in values {
            let Value::String(text) = value else { continue };
            *text = match key.as_str() {
                "strategy" | "compare" => with_chart_paths(text, &mut change),
                "vary" if let Some(list) = text.strip_prefix("strategy=") => {
                    let each = list.split(',').map(|it| with_chart_paths(it, &mut change));
                    format!("strategy={}", each.collect::<Vec<_>>().join(","))
                }
                "crowd" if key_name(text) == TAVERN => continue,
                "crowd" | "files" | CHART_FOLDER => change(text),
                _ => continue,
            };
        }
    }
}

/// The path from `folder` to `path`, with forward slashes, which every system accepts. Symbolic
/// links to folders are resolved first, because `..` leads out of a link's target.
pub(crate) fn relative_path(path: &Path, folder: &Path) -> String {
    let real = |folder: &Path| fs::canonicalize(Path::new(".").join(folder)).ok();
    let whole = match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real(parent).map(|parent| parent.join(name)),
        _ => real(path),
    };
    let relative = whole.zip(real(folder)).and_then(|(to, from)| pathdiff::diff_paths(to, from));
    let relative =
        relative.as_deref().unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/");
    // A crowd file that is called `tavern` must not be taken for the built-in crowd.
    if relative.is_empty() || key_name(&relative) == TAVERN {
        format!("./{relative}")
    } else {
        relative
    }
}
