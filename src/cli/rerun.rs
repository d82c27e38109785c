//! `rerun`.

use std::path::PathBuf;
use std::slice;

use clap::Args;
use serde::Deserialize;
use toml::{Table, Value};

use super::options::OutputOptions;
use super::{
    Exit, Study, audit, bankroll, card, console, judge, limits, odds, sweep, takings, tune,
};
use crate::error::{Error, Result, printable, quoted, refuse};
use crate::game::key_name;
use crate::input::{TAVERN, chart_paths, load_games};
use crate::output::run_record::VERSION;
use crate::output::words::list;
use crate::scenario::Rules;

/// What every record may hold, beside its command's own options.
const COMMON_KEYS: [&str; 3] = ["version", "players", "strategy"];

#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith rerun craps-run/run.toml
  oddsmith rerun craps-run/run.toml --format csv --table chairs
  oddsmith rerun report/run-hand.toml --out hand-again

Tables: those of the command that is repeated")]
pub(super) struct Rerun {
    /// A run.toml that --out wrote, or one of a report's run-NAME.toml
    file: PathBuf,
    #[command(flatten)]
    output: OutputOptions,
}

impl Rerun {
    pub(super) fn run(self) -> Result<Exit> {
        let name = printable(&self.file.to_string_lossy());
        let Some(text) = load_games(slice::from_ref(&self.file), &[])?.remove(0).run_record else {
            refuse!(
                "{name} records no run: it has no [run] table with a command. Give the run.toml \
                 that --out writes"
            );
        };
        let unreadable = |cause: toml::de::Error| Error::input(cause.message().trim()).at(&name);
        let Record { run } = toml::from_str(&text).map_err(unreadable)?;
        let mut study: Study = run.clone().try_into().map_err(unreadable)?;
        console::warnings(ignored(&run, &study).map(|warning| format!("{name}: {warning}")));
        if !self.output.quiet {
            differences(&run).iter().for_each(|note| console::note(note));
        }
        self.direct(&mut study);
        study.run()
    }

    /// Gives a recorded command what its record does not hold: its rule file and its output.
    fn direct(self, study: &mut Study) {
        let (table, output) = match study {
            Study::Exact(odds::Exact { game, output, .. })
            | Study::Simulate(odds::Simulate { game, output, .. })
            | Study::Tune(tune::Tune { game, output, .. })
            | Study::Sweep(sweep::Sweep { game, output, .. })
            | Study::Judge(judge::Judge { game, output, .. })
            | Study::Audit(audit::Audit { game, output, .. })
            | Study::Bankroll(bankroll::Bankroll { game, output, .. })
            | Study::Takings(takings::Takings { game, output, .. })
            | Study::Card(card::Card { game, output, .. })
            | Study::Limits(limits::Limits { game, output, .. }) => {
                game.game = self.file;
                (&mut game.table, output)
            }
            Study::Report(report) => {
                report.repeat(self.file);
                (&mut report.table, &mut report.output)
            }
        };
        table.is_rerun = true;
        *output = self.output;
    }
}

#[derive(Deserialize)]
struct Record {
    run: Table,
}

/// Warns of keys that the command does not take. Rules have a warning of their own.
fn ignored(run: &Table, study: &Study) -> Option<String> {
    let taken = Table::try_from(study).ok()?;
    let is_rule = |key: &str| Rules::published().iter().any(|rules| rules.get(key).is_ok());
    let keys = run.iter().filter(|&(key, value)| {
        let is_known = taken.contains_key(key) || COMMON_KEYS.contains(&key.as_str());
        !is_known && !is_rule(key) && !value.is_table()
    });
    let keys: Vec<_> = keys.map(|(key, _)| quoted(key)).collect();
    (!keys.is_empty())
        .then(|| format!("this command does not take {}, under [run]; ignored.", list(&keys)))
}

/// What the record could not hold fixed.
fn differences(run: &Table) -> Vec<String> {
    let version = run.get("version").and_then(Value::as_str).filter(|&made| made != VERSION);
    let version = version.filter(|_| run.contains_key("seed")).map(|made| {
        format!("Version {} made this record; its seed may give other dice now.", printable(made))
    });
    let listed = |key| run.get(key).and_then(Value::as_array).into_iter().flatten();
    let listed = |key| listed(key).filter_map(Value::as_str);
    let charts = listed("strategy").chain(listed("compare")).flat_map(chart_paths);
    let crowd = run.get("crowd").and_then(Value::as_str).filter(|&name| key_name(name) != TAVERN);
    let files = charts.chain(crowd).chain(listed("files"));
    let files = files.map(|file| format!("{} is read as it is now.", quoted(file)));
    version.into_iter().chain(files).collect()
}
