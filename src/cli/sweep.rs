//! The `sweep` command, which compares rule sets or, with `--prizes`, searches for a prize table.

use std::ops::Not;

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::{self, Exit};
use super::options::{
    AnteOption, GameOptions, LengthOptions, OutputOptions, SeedOption, StrategyOptions,
};
use super::results::RunResults;
use super::session::Session;
use crate::error::{Error, Result, refuse};
use crate::game::Choice;
use crate::hand::{BestPlay, PrizeKind, Strategy};
use crate::input::{LoadedGame, flags, parse_axis, parse_odds_list};
use crate::output;
use crate::output::run_record::RunRecord;
use crate::output::sweep::{plot_names, prizes};
use crate::scenario::Scenario;
use crate::study::prizes::{PrizeSearch, PrizeTableCheck, TABLES};
use crate::study::sweep::{self, ANTE_KEY, Edge, PLAYERS, RuleGrid, STRATEGY, Sweep, VariedKey};
use crate::tables::names;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith sweep craps --vary players=2..10 --rounds 10M --format csv
  oddsmith sweep hand --edge 2%..4%
  oddsmith sweep hand --vary ties=push,dealer --vary play_wager=1..3
  oddsmith sweep hand --edge 2%..5% --folds 20%..35% --whole-coins
  oddsmith sweep hand --vary play_wager=1,2 --vary strategy=sum:2..12 --out DIR
  oddsmith sweep craps --vary players=2..8 --vary 'win=[7],[7,11]'
  oddsmith sweep craps --players 4 --edge 2%..6% --whole-coins
  oddsmith sweep hand --prizes side --edge 3%..6% --max-std-dev 5

Table: sweep, or with --prizes, prizes")]
#[command(mut_arg("rounds", |rounds| {
    rounds.help("Also simulate each rule set that is listed, for this many rounds, such as 10M")
}))]
pub(super) struct SweepCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    /// A rule key, players, strategy or ante, and its values: A,B,C, 1..3, 5..50..5 or sum:2..12. Repeat for a grid of up to 100,000
    #[arg(long, value_name = "KEY=VALUES", required_unless_present_any = ["edge", "folds", "prizes", "whole_coins"])]
    #[serde(default)]
    vary: Vec<String>,
    /// Keep this range of house edge, or with one figure, put the nearest first. Without --vary, searches a menu of house rules
    #[arg(long, value_name = "LOW..HIGH", value_parser = flags::edge, allow_hyphen_values = true)]
    edge: Option<Edge>,
    /// Hand: keep this range of fold rate. The menu then has dice that are shown before the decision
    #[arg(long, value_name = "LOW..HIGH", value_parser = flags::folds, allow_hyphen_values = true)]
    folds: Option<[f64; 2]>,
    /// Keep the rules that pay whole coins at every ante. The craps menu then has a fee and rounding
    #[arg(long)]
    #[serde(default, skip_serializing_if = "Not::not")]
    whole_coins: bool,
    #[command(flatten)]
    #[serde(flatten)]
    ante: AnteOption,
    #[command(flatten)]
    #[serde(flatten)]
    length: LengthOptions,
    #[command(flatten)]
    #[serde(flatten)]
    seed: SeedOption,
    /// Hand: design a prize table that gives --edge. KIND is side, bonus or pays
    #[arg(long, value_name = "KIND")]
    prizes: Option<String>,
    /// With --prizes: up to 24 odds to choose from, as A,B,C or 1..9 [default: 18 from 1 to 1000]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    odds: Option<String>,
    /// With --prizes: the highest standard deviation, of the side bet or else of a seat's round
    #[arg(long, value_name = "X", value_parser = flags::max_std_dev)]
    max_std_dev: Option<f64>,
    /// Whether `vary` came from the game's built-in menu of rules.
    #[arg(skip)]
    menu: Option<bool>,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl SweepCommand {
    pub(super) fn run(mut self) -> Result<Exit> {
        let game = self.game.load()?;
        if let Some(kind) = self.prize_kind()? {
            return self.search_prizes(kind, &game);
        }
        if self.vary.is_empty() {
            game.check()?;
        }
        let base = self.base(&game)?;
        if self.folds.is_some() {
            base.check_has_fold().map_err(|error| error.at(self.game.place("folds")))?;
        }
        let mut study = self.study(&game).map_err(|error| error.at(self.game.place("vary")))?;
        if self.length.is_given() {
            study = study.simulate(self.length.simulation(self.seed.given_or_drawn()?));
        } else if self.seed.is_given() {
            let seed = self.game.place("seed");
            refuse!(
                "{seed} would be ignored: without --rounds or --precision, nothing is simulated"
            );
        }
        let grid = study.grid(&base).map_err(|error| self.locate_error(error, &game, &base))?;
        self.check_nothing_is_overridden(&grid)?;
        study.check_rounds(&grid)?;
        if !grid.is_menu
            && let Err(error) = grid.check_keys_have_a_part(self.whole_coins)
        {
            // A run that was recorded can always be repeated.
            if !self.game.table.is_rerun {
                return Err(error.at("--vary"));
            }
            console::warning(&format!("In this record, {error}."));
        }
        self.menu = Some(grid.is_menu);
        let listed = |axis: &VariedKey| format!("{}={}", axis.key, axis.values.join(","));
        self.vary = grid.axes.iter().map(listed).collect();
        let varied = grid.axes.iter().find(|axis| axis.key == STRATEGY).map(|axis| &axis.values);
        let strategies = varied.unwrap_or(&self.strategies.strategy);
        let mut run_files = self.game.run_files(&names(sweep::TABLES), strategies);
        run_files.add_plots(base.rules.book().name, &plot_names(&study, &grid));
        let session = Session::start(&self.output, &run_files)?;

        let swept = study.evaluate(&grid, &session.runner)?;
        let tables = session.tables(&swept)?;
        let document = output::sweep::document(&study, &grid, &swept);
        let mut results = RunResults::new(document, tables, &RunRecord::new("sweep", &base, &self));
        if let Some(simulation) = &study.simulation {
            let played = self.seed.played(swept.rounds(), "round", simulation.seed);
            results = results.simulated(played, swept.checks);
        }
        session.finish(results)
    }

    fn base(&self, game: &LoadedGame) -> Result<Scenario> {
        let scenario = Scenario { ante: self.ante.ante, ..self.game.table.scenario(game) };
        self.strategies.apply_to(scenario)
    }

    fn study(&self, game: &LoadedGame) -> Result<Sweep> {
        let mut study = Sweep::new();
        for key in game.keys_set() {
            study = study.keep(key);
        }
        for text in &self.vary {
            let axis = parse_axis(text, self.game.table.commas())?;
            study = study.vary(&axis.key, axis.values);
        }
        (study.edge, study.folds) = (self.edge, self.folds);
        study.axes_are_menu = self.menu == Some(true);
        Ok(study.whole_coins(self.whole_coins))
    }

    /// Adds the option at fault to `error`. If the `base` scenario gives the same error before
    /// anything is varied, `--vary` is not to blame.
    fn locate_error(&self, error: Error, game: &LoadedGame, base: &Scenario) -> Error {
        if base.check().as_ref() != Err(&error) {
            return if self.vary.is_empty() { error } else { error.at(self.game.place("vary")) };
        }
        match (game.check(), self.game.table.scenario(game).check()) {
            (Err(in_rules), _) => in_rules,
            (Ok(()), Err(_)) => error.at(self.game.place("players")),
            _ if base.check_ante().is_err() => error.at(self.game.place("ante")),
            (Ok(()), Ok(())) => error.at(self.game.place("strategy")),
        }
    }

    fn check_nothing_is_overridden(&self, grid: &RuleGrid) -> Result<()> {
        let table = &self.game.table;
        if let Some(setting) = table.set.iter().find(|setting| grid.varies(&setting.key)) {
            refuse!("{} is given to both --set and --vary; leave one out", setting.key);
        }
        let (players, strategies) = (table.players, &self.strategies.strategy[..]);
        let (mut has_players, mut has_strategy) = (players.is_some(), !strategies.is_empty());
        if table.is_rerun {
            // A record holds these even if they were not given.
            has_players &= players != Some(*grid.base.rules.book().players.start());
            has_strategy &= strategies != [BestPlay.name()];
        }
        let has_ante = self.ante.ante.is_some();
        for (key, is_given) in
            [(PLAYERS, has_players), (STRATEGY, has_strategy), (ANTE_KEY, has_ante)]
        {
            if is_given && grid.varies(key) {
                let option = self.game.place(key);
                refuse!("{option} would be ignored, because {key} is varied; leave one out");
            }
        }
        Ok(())
    }

    /// The kind of prize to search for, or `None` if this is a sweep of rule sets.
    fn prize_kind(&self) -> Result<Option<PrizeKind>> {
        if self.prizes.is_none() && (self.odds.is_some() || self.max_std_dev.is_some()) {
            refuse!(
                "--odds and --max-std-dev are for a prize search; add --prizes side, bonus or pays"
            );
        }
        self.prizes.as_deref().map(PrizeKind::parse).transpose().map_err(|it| it.at("--prizes"))
    }

    fn search_prizes(mut self, kind: PrizeKind, game: &LoadedGame) -> Result<Exit> {
        let base = self.base(game)?;
        let study = self.prize_search(kind)?;
        let prepared = study.prepare(&base)?;
        self.prizes = Some(kind.name().into());
        // The spaces keep a comma from being read as one that groups thousands.
        self.odds = Some(study.odds.join(", "));
        let session = Session::start(&self.output, &self.game.run_files(&names(TABLES), &[]))?;

        let searched = prepared.evaluate(&session.runner)?;
        let first = searched.found().first().filter(|_| !session.runner.stopped());
        let table_check =
            first.map(|table| PrizeTableCheck::new(table, &base.rules)).transpose()?;
        let tables = session.tables(&searched)?;
        let document = prizes::document(&study, &base.rules, &searched, table_check.as_ref());
        session.finish(RunResults::new(document, tables, &RunRecord::new("sweep", &base, &self)))
    }

    fn prize_search(&self, kind: PrizeKind) -> Result<PrizeSearch> {
        if !self.vary.is_empty() {
            refuse!(
                "--prizes varies the prizes itself, so it takes no --vary; change other rules with --set"
            );
        }
        if self.folds.is_some() {
            refuse!(
                "--prizes takes no --folds; it shows the fold rate of each table that it finds"
            );
        }
        if self.length.is_given() || self.seed.is_given() {
            refuse!(
                "--prizes simulates nothing, so it takes no --rounds, --precision or --seed; give \
                 a table that it finds to `simulate`"
            );
        }
        if self.whole_coins {
            refuse!(
                "--prizes takes no --whole-coins; for prizes in whole coins, give whole --odds"
            );
        }
        let table = &self.game.table;
        if table.players.is_some() && !table.is_rerun {
            refuse!("--prizes takes no --players; a prize table is worth the same to every seat");
        }
        if let Some(setting) = table.set.iter().find(|it| kind.keys().contains(&&*it.key)) {
            refuse!("--set {} would be ignored, because --prizes chooses that prize", setting.key);
        }
        let Some(Edge::Within([low, high])) = self.edge else {
            refuse!("--prizes needs --edge with a range to aim for, such as --edge 3%..6%");
        };
        let mut study = PrizeSearch::new(kind, low..=high);
        if let Some(list) = &self.odds {
            let odds = parse_odds_list(list, self.game.table.commas());
            study = study.odds(odds.map_err(|error| error.at(self.game.place("odds")))?);
        }
        if let Some(max) = self.max_std_dev {
            study = study.max_std_dev(max);
        }
        Ok(study)
    }
}
