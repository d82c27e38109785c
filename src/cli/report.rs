//! The `report` command, which studies whole games and writes a folder of tables, plots and one web
//! page.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::{self, Exit};
use super::house::{self, GoalOptions};
use super::options::{LengthOptions, OutputOptions, SeedOption, StrategyOptions, TableOptions};
use super::results::{RunFiles, RunResults};
use super::session::Session;
use crate::error::{Result, printable};
use crate::input::amounts::parse_currency;
use crate::input::{LoadedGame, TAVERN};
use crate::output;
use crate::output::card::DEFAULT_CURRENCY;
use crate::output::report::{FINDINGS, PAGE, plots, tables};
use crate::output::run_record::RunRecord;
use crate::study::bankroll::Bankroll;
use crate::study::crowd::Crowd;
use crate::study::report::{self, Report, ReportOptions, Subject};

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith report
  oddsmith report hand --set ties=dealer --bank 20k --out dealer-wins-ties
  oddsmith report craps --crowd tavern --players 5 --rounds 100M --seed 42

Open the folder's index.html. It says which rules to play and which limits to
post for the crowd, and links to their sign.

Tables: summary, then those of exact, tune, bankroll and limits, stacked")]
#[command(mut_arg("players", |players| {
    players.help("The size of every table [default: 7 chairs for the crowd, and a full table of 4]")
}))]
#[command(mut_arg("out", |out| out.help("The folder to write [default: report]")))]
pub(super) struct ReportCommand {
    /// hand, craps, or paths of TOML rule files
    #[arg(value_name = "GAME", default_values = ["hand", "craps"])]
    #[serde(skip)]
    pub games: Vec<PathBuf>,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub table: TableOptions,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    /// Who comes: a crowd file, with a row for each kind of guest, or a party file, with a row for each person [default: tavern, an illustration]
    #[arg(long, value_name = "FILE")]
    crowd: Option<String>,
    /// What the signs call the coins, in the plural [default: coins]
    #[arg(long, value_name = "NAME")]
    currency: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    length: LengthOptions,
    #[command(flatten)]
    #[serde(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    #[serde(flatten)]
    goals: GoalOptions,
    /// The nights to play in each game's `bankroll`. Only a record can set this apart from
    /// `--trials`.
    #[arg(skip)]
    night_trials: Option<u64>,
    /// The ante of those nights, if a record fixes it.
    #[arg(skip)]
    night_ante: Option<u64>,
    /// In a record, whether its purse was given and so must last.
    #[arg(skip)]
    purse_was_given: Option<bool>,
    /// In a record, the name that its game had in the report.
    #[arg(skip)]
    name: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl ReportCommand {
    pub(super) fn run(mut self) -> Result<Exit> {
        let games = self.table.load(&self.games)?;
        let seed = self.seed.given_or_drawn()?;
        let currency = self.currency.as_deref().map(parse_currency).transpose();
        self.currency = currency.map_err(|error| error.at("--currency"))?;
        let subjects = self.subjects(&games)?;
        let crowd =
            Crowd::named(self.crowd.as_deref().unwrap_or(TAVERN), &self.table.chart_folder)?;
        let options = ReportOptions {
            simulation: self.length.simulation(seed),
            goals: self.goals.limits(seed)?.for_crowd(&crowd),
            players_given: self.table.players.is_some() || self.strategies.strategy.len() > 1,
            night_trials: self
                .night_trials
                .or(self.goals.house.trials)
                .unwrap_or(Bankroll::DEFAULT.trials),
            night_ante: self.night_ante,
            crowd,
            crowd_was_given: self.crowd.is_some(),
        };
        Report::check(&subjects, &options)?;
        self.output.out.get_or_insert("report".into());
        let mut run_files = self.run_files(&subjects);
        if let Some(name) = &self.crowd {
            house::add_crowd_inputs(&mut run_files, name, &options.crowd, &self.table);
        }
        let session = Session::start(&self.output, &run_files)?;
        let report = Report::run(&subjects, &options, &session.runner)?;
        let results = self.results(&report, &subjects, &options, session.changed_inputs())?;
        session.finish(results)
    }

    /// Checks each of `games`, and gives it a unique name to start its files' names.
    fn subjects(&self, games: &[LoadedGame]) -> Result<Vec<Subject>> {
        // A strategy goes to each game that has a fold, and is refused only if none does.
        let any_folds = games.iter().any(|game| game.rules.takes_strategy());
        let mut subjects: Vec<Subject> = Vec::new();
        for game in games {
            game.check()?;
            let scenario = self.table.scenario(game);
            let scenario = if game.rules.takes_strategy() || !any_folds {
                self.strategies.apply_to(scenario)?
            } else {
                scenario
            };
            let solved = scenario.solve()?;
            console::warnings(output::strategies::warnings(&solved.label()));
            let default_purse = report::default_purse(solved.money());
            let purse = self.goals.purse.unwrap_or(default_purse);
            let purse_was_given = match self.table.is_rerun {
                true => self.purse_was_given == Some(true) || purse != default_purse,
                false => self.goals.purse.is_some(),
            };
            let source = self.source(game);
            let text = |part: &OsStr| printable(&part.to_string_lossy());
            let file_name = source.as_deref().and_then(Path::file_name).map(text);
            let stem = source.as_deref().and_then(Path::file_stem).map(text);
            let stem = stem.and_then(|stem| file_safe(&stem));
            let name = unused_name(stem.as_deref().unwrap_or(game.rules.book().name), &subjects);
            subjects.push(Subject { name, file_name, scenario, purse, purse_was_given });
        }
        Ok(subjects)
    }

    /// The rule file that `game` is named after. In a rerun, that is the original file, not the
    /// record.
    fn source(&self, game: &LoadedGame) -> Option<PathBuf> {
        match &self.name {
            Some(name) => (name != game.rules.book().name).then(|| format!("{name}.toml").into()),
            None => game.path.clone(),
        }
    }

    fn run_files(&self, subjects: &[Subject]) -> RunFiles {
        let tables = tables::names(subjects);
        let mut files = RunFiles::new(&tables, &self.games, &self.strategies.strategy);
        files.other_files = vec![PAGE.into(), FINDINGS.into()];
        for subject in subjects {
            files.other_files.extend(own_files(&subject.name));
            files.add_plots(&subject.name, &plots::NAMES);
        }
        files
    }

    /// The record that repeats the report for `subject` alone.
    fn record(&self, subject: &Subject, options: &ReportOptions) -> RunRecord {
        let mut used = self.clone();
        used.goals.purse = Some(subject.purse);
        used.goals.fill_in_for_crowd(&options.goals, &options.crowd);
        used.purse_was_given = subject.purse_was_given.then_some(true);
        used.name = Some(subject.name.clone());
        used.length.rounds = options.simulation.length.fixed_rounds();
        used.night_trials = Some(options.night_trials);
        // Without players or strategies the report tries a range, so record them only if given.
        let record = RunRecord::new("report", &subject.scenario, &used);
        let record = if options.players_given { record } else { record.without("players") };
        if subject.scenario.strategies.is_empty() { record.without("strategy") } else { record }
    }

    /// Words the report and lays out its files. Any `notice` comes first in the page and
    /// `findings.md`.
    fn results(
        &self,
        report: &Report,
        subjects: &[Subject],
        options: &ReportOptions,
        notice: Option<String>,
    ) -> Result<RunResults> {
        let currency = self.currency.as_deref().unwrap_or(DEFAULT_CURRENCY);
        let files = output::report::files(report, options, currency, notice)?;
        let record = |subject| self.record(subject, options);
        let games: Vec<_> = subjects.iter().map(|subject| record(subject).summary()).collect();
        let mut run = record(&subjects[0]).without("strategy").summary();
        run.retain(|key, _| !["game", "rules", "name"].contains(&key));
        run.insert("games".into(), games.into());
        Ok(RunResults {
            tables: tables::tables(report),
            run,
            records: subjects.iter().map(|it| (run_file(&it.name), record(it))).collect(),
            other_files: files.into_iter().map(|(name, text)| (name, text.into())).collect(),
            played: Some(self.seed.played(report.rounds(), "round", options.simulation.seed)),
            checks: report.checks(),
            document: output::report::summary(report, options),
            verbatim: None,
        })
    }
}

fn run_file(name: &str) -> String {
    format!("run-{name}.toml")
}

/// The record, the advised rules and the sign of the game called `name`.
fn own_files(name: &str) -> [String; 3] {
    let [rules, sign] = output::report::advice_file_names(name);
    [run_file(name), rules, sign]
}

/// `stem`, with a number after it if one of the `others` has a file of the same name.
fn unused_name(stem: &str, others: &[Subject]) -> String {
    let taken: Vec<_> = others.iter().flat_map(|other| own_files(&other.name)).collect();
    let (mut name, mut number) = (stem.to_owned(), 1);
    while own_files(&name).iter().any(|file| taken.contains(file)) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}

/// Reduces `name` to lower-case letters, digits and hyphens. Returns `None` if nothing is left.
fn file_safe(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-").chars().take(60).collect())
}
