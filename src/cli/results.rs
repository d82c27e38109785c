//! What a command tells its `Session`: beforehand the files that it will read and write, and
//! afterwards its results.

use std::path::PathBuf;

use crate::input::{chart_paths, unread_chart_columns};
use crate::output::document::Document;
use crate::output::figures::add_cross_checks;
use crate::output::plot;
use crate::output::run_record::RunRecord;
use crate::output::unread_columns::UnreadColumns;
use crate::output::words::count;
use crate::stats::Check;
use crate::tables::Table;

const RUN_FILE: &str = "run.toml";

/// The files that a command will write and read, which are checked before any long work.
pub(super) struct RunFiles {
    /// The names of its tables, with the main one first.
    pub tables: Vec<&'static str>,
    pub other_files: Vec<String>,
    /// Each `GAME` that was given, which may be the path of a rule file.
    pub games: Vec<PathBuf>,
    /// The charts, crowds and records of play that the command reads.
    pub inputs: Vec<PathBuf>,
    /// Where a crowd's charts were found, if not beside it.
    pub chart_folder: Option<PathBuf>,
    pub unread_columns: UnreadColumns,
}

impl RunFiles {
    pub(super) fn new(tables: &[&'static str], games: &[PathBuf], strategies: &[String]) -> Self {
        let mut files = Self {
            tables: tables.into(),
            other_files: vec![RUN_FILE.into()],
            games: games.into(),
            inputs: Vec::new(),
            chart_folder: None,
            unread_columns: UnreadColumns::default(),
        };
        files.add_charts(strategies.iter().flat_map(|text| chart_paths(text)).map(Into::into));
        files
    }

    /// Adds the files of the plots with these `names`, for the game called `game`.
    pub(super) fn add_plots(&mut self, game: &str, names: &[&str]) {
        self.other_files.extend(names.iter().map(|name| plot::file_name(game, name)));
    }

    pub(super) fn add_charts(&mut self, charts: impl Iterator<Item = PathBuf>) {
        for chart in charts {
            if !self.inputs.contains(&chart) {
                self.unread_columns.add(&chart.to_string_lossy(), &unread_chart_columns(&chart));
                self.inputs.push(chart);
            }
        }
    }
}

/// Everything that a command found, ready to be printed and saved.
pub(super) struct RunResults {
    pub document: Document,
    /// Text to print as it is, such as a card to post. It replaces the usual output, unless
    /// `--table` is given.
    pub verbatim: Option<String>,
    pub tables: Vec<(&'static str, Table)>,
    /// The `run` object of JSON output.
    pub run: toml::Table,
    /// The run records to save, each with its file name.
    pub records: Vec<(String, RunRecord)>,
    pub other_files: Vec<(String, Vec<u8>)>,
    pub played: Option<SampleSummary>,
    /// The comparisons of simulated with exact figures. A disagreement sets the exit code.
    pub checks: Vec<Check>,
}

/// How much was simulated, and with which seed.
pub(super) struct SampleSummary {
    pub count: u64,
    pub noun: &'static str,
    pub seed: u64,
    pub seed_was_drawn: bool,
}

impl RunResults {
    pub(super) fn new(
        document: Document,
        tables: Vec<(&'static str, Table)>,
        record: &RunRecord,
    ) -> Self {
        let plots = document.plots().map(|plot| (plot.file_name.clone(), plot.file().into()));
        let other_files = plots.collect();
        Self {
            document,
            verbatim: None,
            tables,
            run: record.summary(),
            records: vec![(RUN_FILE.into(), record.clone())],
            other_files,
            played: None,
            checks: Vec::new(),
        }
    }

    /// Adds a simulation's size and `checks`, and has the document give both.
    pub(super) fn simulated(mut self, played: SampleSummary, checks: Vec<Check>) -> Self {
        let size = count(played.count, played.noun);
        self.document.assumed += &format!(" Seed {}, {size}.", played.seed);
        add_cross_checks(&mut self.document, &checks);
        Self { played: Some(played), checks, ..self }
    }

    /// Marks every form of output as interrupted, and returns the notice that says so.
    pub(super) fn mark_partial(&mut self) -> String {
        let after = |played: &SampleSummary| format!(" after {}", count(played.count, played.noun));
        let done = self.played.as_ref().map_or(String::new(), after);
        let notice = format!("PARTIAL RESULTS: interrupted{done}. No file was written.");
        self.document.notices.insert(0, notice.clone());
        self.run.insert("partial".into(), true.into());
        for (_, table) in &mut self.tables {
            table.add_column("partial", std::iter::repeat(true.into()));
        }
        notice
    }
}
