//! The frame round every command: check where results will go, work, then deliver them.

use std::path::PathBuf;
use std::time::Instant;

use super::Exit;
use super::console::{self, Bar};
use super::interrupt::Interrupt;
use super::options::{Format, OutputOptions};
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::key_name;
use crate::output::document::{Block, Document};
use crate::output::files::OutputFolder;
use crate::output::render::{csv, json, markdown, text};
use crate::output::run_record::RunRecord;
use crate::output::view::verdict;
use crate::output::words::{count, decimal, list};
use crate::stats::{Check, disagreements};
use crate::table::Table;

const RUN_FILE: &str = "run.toml";
const FAILURES_NAMED: usize = 10;

/// What a command will produce, and the files that it reads.
pub(super) struct Outputs {
    /// The main one first.
    pub tables: Vec<&'static str>,
    pub other_files: Vec<String>,
    pub inputs: Vec<PathBuf>,
}

impl Outputs {
    pub(super) fn new(tables: &[&'static str], inputs: Vec<PathBuf>) -> Self {
        Self { tables: tables.into(), other_files: vec![RUN_FILE.into()], inputs }
    }
}

/// What a command found.
pub(super) struct Findings {
    pub document: Document,
    /// Names the game and rules above a table that is printed alone.
    pub terms: String,
    pub tables: Vec<Table>,
    pub run: toml::Table,
    pub other_files: Vec<(String, Vec<u8>)>,
    pub played: Option<Played>,
    pub checks: Vec<Check>,
}

/// How much was simulated.
pub(super) struct Played {
    pub count: u64,
    pub noun: &'static str,
    pub seed: u64,
}

impl Findings {
    pub(super) fn new(
        document: Document,
        terms: String,
        tables: Vec<Table>,
        record: &RunRecord,
    ) -> Self {
        let other_files = vec![(RUN_FILE.into(), record.rule_file().into())];
        Self {
            document,
            terms,
            tables,
            run: record.summary(),
            other_files,
            played: None,
            checks: Vec::new(),
        }
    }

    /// Adds a simulation, and says at the end how it compared with the exact figures.
    pub(super) fn simulated(mut self, played: Played, checks: Vec<Check>) -> Self {
        self.document.text(verdict(&count(played.count, played.noun), played.seed, &checks, true));
        Self { played: Some(played), checks, ..self }
    }

    fn mark_partial(&mut self) {
        let done = self
            .played
            .as_ref()
            .map_or(String::new(), |it| format!(" after {}", count(it.count, it.noun)));
        let notice = format!("PARTIAL RESULTS: interrupted{done}. No file was written.");
        console::warning(&notice);
        self.terms = format!("{notice} {}", self.terms);
        self.document.0.insert(0, Block::Answer(notice));
        self.run.insert("partial".into(), true.into());
        for table in &mut self.tables {
            let rows = std::mem::take(&mut table.rows);
            table.extend(rows.into_iter().map(|row| row.with("partial", true)));
        }
    }
}

pub(super) struct Session {
    pub runner: Runner,
    interrupt: Interrupt,
    options: OutputOptions,
    table: Option<&'static str>,
    folder: Option<OutputFolder>,
    started: Instant,
}

impl Session {
    /// Call this once the input has been read and checked, and before any long work.
    pub(super) fn start(options: &OutputOptions, outputs: &Outputs) -> Result<Self> {
        let table = options.table.as_ref().map(|wanted| {
            let found = outputs.tables.iter().find(|name| key_name(name) == key_name(wanted));
            found
                .copied()
                .ok_or_else(|| Error::unknown("table", wanted, &outputs.tables).at("--table"))
        });
        let table = table.transpose()?;
        let names: Vec<_> = outputs
            .tables
            .iter()
            .map(|name| format!("{name}.csv"))
            .chain(outputs.other_files.clone())
            .collect();
        let folder = options
            .out
            .as_ref()
            .map(|folder| OutputFolder::prepare(folder, &names, &outputs.inputs))
            .transpose()?;

        let runner = Runner::new(options.threads.map(|threads| threads as usize))?;
        let interrupt = Interrupt::watch(runner.stop_flag());
        let runner = if options.quiet { runner } else { runner.watched_by(Bar::new()) };
        Ok(Self {
            runner,
            interrupt,
            options: options.clone(),
            table,
            folder,
            started: Instant::now(),
        })
    }

    pub(super) fn finish(self, mut findings: Findings) -> Result<Exit> {
        self.interrupt.work_is_over();
        let (seconds, interrupted) = (self.started.elapsed().as_secs_f64(), self.runner.stopped());
        if interrupted {
            findings.mark_partial();
        }
        // Each is tried even if the other fails, so that a long run's results land somewhere.
        let saved = self
            .folder
            .as_ref()
            .filter(|_| !interrupted)
            .map(|folder| save(folder, &findings))
            .transpose();
        let printed = self.print(&findings);
        if !self.options.quiet {
            findings.played.iter().for_each(|played| console::note(&speed(played, seconds)));
            saved.iter().flatten().for_each(|note| console::note(note));
        }
        saved.and(printed)?;

        let failed = disagreements(&findings.checks, findings.checks.len());
        if !failed.is_empty() {
            let more = (failed.len() > FAILURES_NAMED)
                .then(|| format!("{} more", failed.len() - FAILURES_NAMED));
            let named: Vec<_> =
                failed.iter().take(FAILURES_NAMED).map(ToString::to_string).chain(more).collect();
            console::error(&format!(
                "the simulation disagrees with the exact answer on {}. Do not rely on these figures",
                list(&named)
            ));
        }
        Ok(exit(interrupted, &failed))
    }

    fn print(&self, findings: &Findings) -> Result<()> {
        let tables = match findings.tables.iter().position(|table| Some(table.name) == self.table) {
            Some(at) => &findings.tables[at..=at],
            None if self.table.is_some() => &[],
            None => &findings.tables,
        };
        match (self.options.format, self.table.and(tables.first())) {
            (Format::Text, None) => console::print_styled(&text::document(&findings.document)),
            (Format::Text, Some(table)) => console::print_styled(&text::document(
                &text::table_document(table, findings.terms.clone()),
            )),
            (Format::Csv, _) => console::print(&tables.first().map(csv::table).unwrap_or_default()),
            (Format::Json, _) => console::print(&json::document(&findings.run, tables)),
            (Format::Markdown, _) => {
                let terms =
                    markdown::document(&Document(vec![Block::Text(findings.terms.clone())]));
                let parts: Vec<_> =
                    std::iter::once(terms).chain(tables.iter().map(markdown::table)).collect();
                console::print(parts.join("\n").as_bytes())
            }
        }
    }
}

fn exit(interrupted: bool, failed: &[&str]) -> Exit {
    match (interrupted, failed) {
        (true, _) => Exit::Interrupted,
        (false, []) => Exit::Done,
        (false, _) => Exit::Disagreement,
    }
}

/// Returns a note of what was written.
fn save(folder: &OutputFolder, findings: &Findings) -> Result<String> {
    let tables =
        findings.tables.iter().map(|table| (format!("{}.csv", table.name), csv::table(table)));
    let files: Vec<_> = tables.chain(findings.other_files.iter().cloned()).collect();
    folder.write(&files)?;
    let main = files.iter().find(|(name, _)| name.ends_with(".html")).unwrap_or(&files[0]);
    Ok(format!(
        "Wrote {} and {}.",
        folder.path().join(&main.0).display(),
        count(files.len() as u64 - 1, "other file")
    ))
}

fn speed(played: &Played, seconds: f64) -> String {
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
    use crate::scenario::{Rules, Scenario};

    #[test]
    fn a_failed_check_exits_3_and_the_results_are_still_saved() {
        let folder = tempfile::tempdir().unwrap();
        let options = OutputOptions {
            format: Format::Csv,
            table: None,
            out: Some(folder.path().into()),
            quiet: true,
            threads: None,
        };
        let record = RunRecord::new("simulate", &Scenario::new(Rules::hand()));
        let checks = vec![Check { name: "seat 1 win_rate".into(), surprise: f64::INFINITY }];
        let findings = Findings::new(Document::default(), String::new(), Vec::new(), &record)
            .simulated(Played { count: 1, noun: "round", seed: 1 }, checks);
        assert!(text::document(&findings.document).contains("DISAGREES"));
        let exit =
            Session::start(&options, &Outputs::new(&[], Vec::new())).unwrap().finish(findings);
        assert_eq!(exit.map(|exit| exit as u8), Ok(3));
        assert!(folder.path().join(RUN_FILE).exists());
    }
}
