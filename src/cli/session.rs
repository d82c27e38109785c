//! The start and end of every study. A session checks where the results will go and sets up the
//! threads, and when the work is done it saves and prints the results.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use super::console::{self, Exit, ProgressDisplay};
use super::interrupt::{Interrupt, block_signals};
use super::options::{Format, OutputOptions};
use super::results::{RunFiles, RunResults, SampleSummary};
use crate::engine::Runner;
use crate::error::{Error, Result, printable, refuse, without_folders};
use crate::game::key_name;
use crate::input::check_rule_file_size;
use crate::output::files::{Checksum, NewFile, OutputFolder};
use crate::output::render::{json, markdown, text};
use crate::output::run_record::InputFile;
use crate::output::unread_columns::UnreadColumns;
use crate::output::words::{count, decimal, first_few, list};
use crate::stats::disagreements;
use crate::tables::{Table, Tables};

const MAX_NAMED: usize = 10;

pub(super) struct Session {
    pub runner: Runner,
    /// The columns of the inputs that were not read, which are named beside the answer.
    pub unread_columns: UnreadColumns,
    interrupt: Interrupt,
    options: OutputOptions,
    /// The table that `--table` asks for.
    table: Option<&'static str>,
    folder: Option<OutputFolder>,
    /// The files that the run reads, with their checksums. It is filled only if a record will be
    /// saved or is being rerun.
    inputs: Vec<InputFile>,
    chart_folder: Option<PathBuf>,
    /// Each `GAME` that was given, in the order of the run's records.
    games: Vec<PathBuf>,
    started: Instant,
}

impl Session {
    /// Checks the output options, locks the `--out` folder and starts the threads. Call this once
    /// the input has been checked, and before any long work.
    pub(super) fn start(options: &OutputOptions, run_files: &RunFiles) -> Result<Self> {
        let mut table = None;
        if let Some(wanted) = &options.table {
            let found = run_files.tables.iter().find(|name| key_name(name) == key_name(wanted));
            let unknown = || Error::unknown("table", wanted, &run_files.tables).at("--table");
            table = Some(*found.ok_or_else(unknown)?);
        }
        if options.force && options.out.is_none() {
            refuse!("--force would be ignored: without --out, no file is written");
        }
        let mut names: Vec<_> = run_files.tables.iter().map(|name| format!("{name}.csv")).collect();
        names.extend_from_slice(&run_files.other_files);
        let read = [&run_files.inputs[..], &run_files.games].concat();
        // Block signals, so that none can leave the folder's temporary test files behind, and so
        // that the runner's threads start with them blocked.
        let blocked = block_signals();
        let folder = match &options.out {
            Some(path) => Some(OutputFolder::prepare(path, &names, &read, options.force)?),
            None => None,
        };
        let runner = Runner::new(options.threads.map(|threads| threads as usize))?;
        drop(blocked);

        let interrupt = Interrupt::watch(&runner);
        let runner = if options.quiet { runner } else { runner.watched_by(ProgressDisplay::new()) };
        let mut inputs = Vec::new();
        if folder.is_some() || options.recorded_inputs.is_some() {
            let mut seen = HashSet::new();
            for path in run_files.inputs.iter().filter(|&path| seen.insert(path)) {
                inputs.push(InputFile { path: path.clone(), checksum: Checksum::of_file(path) });
            }
        }
        Ok(Self {
            runner,
            unread_columns: run_files.unread_columns.clone(),
            interrupt,
            options: options.clone(),
            table,
            folder,
            inputs,
            chart_folder: run_files.chart_folder.clone(),
            games: run_files.games.clone(),
            started: Instant::now(),
        })
    }

    /// Whether `table`, which is not the main one, will be printed or written.
    pub(super) fn needs_table(&self, table: &str) -> bool {
        let prints_all = matches!(self.options.format, Format::Json | Format::Markdown);
        self.folder.is_some() || self.table.map_or(prints_all, |wanted| wanted == table)
    }

    /// Lays out the main table of `result`, and any others that will be printed or written. The
    /// rest are skipped, since some have hundreds of thousands of rows.
    pub(super) fn tables(&self, result: &dyn Tables) -> Result<Vec<(&'static str, Table)>> {
        let names = result.table_names().into_iter().enumerate();
        let wanted = names.filter(|&(at, name)| at == 0 || self.needs_table(name));
        wanted.map(|(_, name)| Ok((name, result.table(name)?))).collect()
    }

    /// In a rerun, a notice that names the input files that have changed since the first run.
    pub(super) fn changed_inputs(&self) -> Option<String> {
        let recorded = self.options.recorded_inputs.as_ref()?;
        let state = |input: &InputFile| {
            Some((fs::canonicalize(&input.path).ok()?, input.checksum.clone()?))
        };
        // An audited folder may have gained or lost a file, so compare the lists both ways.
        let not_among = |inputs: &[InputFile], others: &[InputFile]| {
            let others: HashSet<_> = others.iter().filter_map(state).collect();
            let differing =
                inputs.iter().filter(|it| state(it).is_none_or(|it| !others.contains(&it)));
            differing.map(|input| without_folders(&input.path)).collect::<Vec<_>>()
        };
        let mut names =
            [not_among(&self.inputs, recorded), not_among(recorded, &self.inputs)].concat();
        names.sort();
        names.dedup();
        let have = if names.len() == 1 { "has" } else { "have" };
        (!names.is_empty()).then(|| {
            format!(
                "{} {have} changed since this run was recorded, so these results may differ from \
                 the first.",
                first_few(&names, MAX_NAMED)
            )
        })
    }

    /// Saves and prints `results`, and returns the exit code. After Ctrl-C they are marked as
    /// partial, and are printed but not saved.
    pub(super) fn finish(self, mut results: RunResults) -> Result<Exit> {
        self.interrupt.work_is_over();
        results.document.cautions.splice(..0, self.unread_columns.sentences());
        if let Some(notice) = self.changed_inputs() {
            results.run.insert("notice".into(), notice.as_str().into());
            results.document.notices.insert(0, notice);
        }
        if !self.prints_prose(&results) {
            console::warnings([&results.document.notices[..], &results.document.cautions].concat());
        }
        let (seconds, interrupted) = (self.started.elapsed().as_secs_f64(), self.runner.stopped());
        let notice = interrupted.then(|| results.mark_partial());
        // Try both saving and printing even if one fails, so that a long run's results land
        // somewhere.
        let mut removed = Vec::new();
        let saved = match &self.folder {
            Some(folder) if !interrupted => {
                self.interrupt.uninterrupted(|| self.save(folder, &results, &mut removed)).map(Some)
            }
            _ => Ok(None),
        };
        let output = self.render(&results);
        let printed = if self.options.format == Format::Text {
            console::print_styled(&output)
        } else {
            console::print(&output)
        };
        console::warnings(notice);
        if !removed.is_empty() {
            console::warning(&format!(
                "Removed {}, which an earlier run left in the folder and this one did not write.",
                list(&removed)
            ));
        }
        if !self.options.quiet {
            if let Some(played) = &results.played {
                console::note(&speed(played, seconds));
            }
            if let Ok(Some(note)) = &saved {
                console::note(note);
            }
        } else if let Some(SampleSummary { seed, seed_was_drawn: true, .. }) = results.played
            && !String::from_utf8_lossy(&output).contains(&seed.to_string())
        {
            // Even with --quiet, show a drawn seed, or the run could never be repeated.
            console::note(&format!("Seed {seed}."));
        }
        saved.and(printed)?;

        let failed = disagreements(&results.checks, results.checks.len());
        if !failed.is_empty() {
            console::error(&format!(
                "the simulation disagrees with the exact answer on {}. Do not rely on these figures",
                first_few(&failed, MAX_NAMED)
            ));
        }
        if self.runner.stopped() {
            return Ok(Exit::Interrupted);
        }
        Ok(if failed.is_empty() { Exit::Done } else { Exit::Disagreement })
    }

    /// Whether the printed output is prose, which can open with a notice. CSV, JSON and verbatim
    /// text are not.
    fn prints_prose(&self, results: &RunResults) -> bool {
        matches!(self.options.format, Format::Text | Format::Markdown) && results.verbatim.is_none()
    }

    /// Writes the run's files to `folder`, and removes the outdated ones, whose names it adds to
    /// `removed`. Returns a note of what was written.
    fn save(
        &self,
        folder: &OutputFolder,
        results: &RunResults,
        removed: &mut Vec<String>,
    ) -> Result<String> {
        let command = results.run.get("command").and_then(toml::Value::as_str);
        let games: Vec<_> = (results.records.iter().zip(&self.games))
            .map(|((name, record), argument)| record.game(argument, name, folder.path()))
            .collect();
        let files = self.new_files(folder, results, &games)?;
        for name in folder.write(command.expect("every run has a command"), &games, &files)? {
            folder.remove(&name)?;
            removed.push(printable(&name));
        }
        let first_of = |kind| files.iter().find(|file| file.name.ends_with(kind));
        let main = first_of(".html").or(first_of(".csv")).unwrap_or(&files[0]);
        let others = match folder.other_tables(&files) {
            others if others.is_empty() => String::new(),
            others => format!(
                " The folder also holds {}, not from this run.",
                first_few(&others, MAX_NAMED)
            ),
        };
        Ok(format!(
            "Wrote {} and {}.{others}",
            printable(&folder.path().join(&main.name).to_string_lossy()),
            count(files.len() as u64 - 1, "other file")
        ))
    }

    /// The tables, records and other files of `results`. `games` has the game of each record.
    fn new_files(
        &self,
        folder: &OutputFolder,
        results: &RunResults,
        games: &[String],
    ) -> Result<Vec<NewFile>> {
        let mut files = Vec::new();
        for (name, table) in &results.tables {
            let name = format!("{name}.csv");
            files.push(NewFile { name, bytes: csv(table), games: games.into() });
        }
        for ((name, record), game) in results.records.iter().zip(games) {
            let text = record.rule_file(folder.path(), &self.inputs, self.chart_folder.as_deref());
            if check_rule_file_size(name, &text).is_err() {
                refuse!(
                    "no file was written: with {} to list, {name} would be too large to open \
                     again. Join some of the files, or read fewer at a time",
                    count(self.inputs.len() as u64, "input file")
                );
            }
            files.push(NewFile {
                name: name.clone(),
                bytes: text.into(),
                games: vec![game.clone()],
            });
        }
        for (name, bytes) in &results.other_files {
            let starts_name = |start: &str| name.starts_with(&format!("{start}-"));
            let named_after: Vec<_> = (results.records.iter().zip(games))
                .filter(|((_, record), _)| record.name().is_some_and(starts_name))
                .map(|(_, game)| game.clone())
                .collect();
            let games = if named_after.is_empty() { games.into() } else { named_after };
            files.push(NewFile { name: name.clone(), bytes: bytes.clone(), games });
        }
        Ok(files)
    }

    /// The bytes to print, in the format that was asked for.
    fn render(&self, results: &RunResults) -> Vec<u8> {
        if let (Some(text), None) = (&results.verbatim, self.table) {
            return text.clone().into();
        }
        let tables = match results.tables.iter().find(|(name, _)| Some(*name) == self.table) {
            Some(wanted) => std::slice::from_ref(wanted),
            None if self.table.is_some() => &[],
            None => &results.tables,
        };
        let (document, preface) = (&results.document, results.document.preface());
        match (self.options.format, self.table.and(tables.first())) {
            (Format::Text, None) if self.options.verbose => text::verbose(document).into(),
            (Format::Text, None) => text::answer(document).into(),
            (Format::Text, Some((name, table))) => text::table(name, table, preface).into(),
            (Format::Csv, _) => tables.first().map(|(_, table)| csv(table)).unwrap_or_default(),
            (Format::Json, _) => json::document(&results.run, tables),
            (Format::Markdown, only) => {
                let words =
                    only.map_or_else(|| markdown::document(document), |_| markdown::part(&preface));
                let tables = tables.iter().map(|(name, table)| markdown::table(name, table));
                [words].into_iter().chain(tables).collect::<Vec<_>>().join("\n").into()
            }
        }
    }
}

fn csv(table: &Table) -> Vec<u8> {
    let mut bytes = Vec::new();
    table.write_csv(&mut bytes).expect("writing to memory cannot fail");
    bytes
}

fn speed(played: &SampleSummary, seconds: f64) -> String {
    let rate = played.count as f64 / seconds;
    let rate = if rate >= 1e6 { format!("{}M", decimal(rate / 1e6, 1)) } else { decimal(rate, 0) };
    format!(
        "Seed {}: {} in {} s ({rate} a second).",
        played.seed,
        count(played.count, played.noun),
        decimal(seconds, 3)
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::document::Document;
    use crate::output::run_record::RunRecord;
    use crate::scenario::{Rules, Scenario};
    use crate::stats::Check;

    #[test]
    fn a_failed_check_exits_3_and_the_results_are_still_saved() {
        let folder = tempfile::tempdir().unwrap();
        let options = OutputOptions {
            format: Format::Csv,
            out: Some(folder.path().into()),
            quiet: true,
            ..OutputOptions::default()
        };
        let record = RunRecord::new("simulate", &Scenario::new(Rules::hand()), &toml::Table::new());
        let checks = vec![Check { name: "seat 1 win_rate".into(), surprise: f64::INFINITY }];
        let results = RunResults::new(Document::default(), Vec::new(), &record).simulated(
            SampleSummary { count: 1, noun: "round", seed: 1, seed_was_drawn: false },
            checks,
        );
        assert!(text::answer(&results.document).contains("DISAGREES"));
        let run_files = RunFiles::new(&[], &["hand".into()], &[]);
        let exit = Session::start(&options, &run_files).unwrap().finish(results);
        assert_eq!(exit.map(|exit| exit as u8), Ok(3));
        assert!(folder.path().join("run.toml").exists());
    }
}
