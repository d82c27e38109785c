//! `sweep`.

mod prizes;

use clap::Args;
use serde::{Deserialize, Serialize};

use super::findings::Findings;
use super::options::{GameOptions, OutputOptions, StrategyOptions};
use super::session::Session;
use super::{Exit, console};
use crate::error::{Error, Result, refuse};
use crate::input::{LoadedGame, flags, parse_axis};
use crate::output::run_record::RunRecord;
use crate::output::view;
use crate::scenario::Scenario;
use crate::study::sweep::{self, Axis, Grid};
use crate::tables::names;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith sweep hand --edge 2%..4%
  oddsmith sweep hand --vary ties=push,dealer --vary play_wager=1..3
  oddsmith sweep craps --vary players=2..8 --vary 'win=[7],[7,11]'
  oddsmith sweep hand --prizes side --edge 3%..6% --max-std-dev 5

Table: sweep, or with --prizes, prizes")]
pub(super) struct Sweep {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    /// A rule key, or players, and its values: A,B,C or 1..3. Repeat for a grid of up to 100,000
    #[arg(long, value_name = "KEY=VALUES", required_unless_present_any = ["edge", "prizes"])]
    #[serde(default)]
    vary: Vec<String>,
    /// Keep this range of house edge, or with one figure, put the nearest first. Without --vary, searches a menu of house rules
    #[arg(long, value_name = "LOW..HIGH", value_parser = Edge::parse, allow_hyphen_values = true)]
    edge: Option<Edge>,
    #[command(flatten)]
    #[serde(flatten)]
    prizes: prizes::PrizeOptions,
    /// Whether `vary` is the game's menu. The records of 0.1.0 do not say.
    #[arg(skip)]
    menu: Option<bool>,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, expecting = "an edge is a number, or a list of two")]
enum Edge {
    Within([f64; 2]),
    Nearest(f64),
}

impl Edge {
    fn parse(text: &str) -> Result<Self> {
        Ok(match flags::edge(text)? {
            sweep::Edge::Within(range) => Self::Within(range.into_inner().into()),
            sweep::Edge::Nearest(edge) => Self::Nearest(edge),
        })
    }
}

impl Sweep {
    pub(super) fn run(mut self) -> Result<Exit> {
        let game = self.game.load()?;
        if let Some(kind) = self.prizes.kind()? {
            return self.search_prizes(kind, &game);
        }
        if self.vary.is_empty() {
            game.check()?;
        }
        let base = self.strategies.seat(self.game.table.scenario(&game))?;
        let study = self.study(&game).map_err(|error| error.at(self.game.place("vary")))?;
        let mut grid = study.grid(&base).map_err(|error| self.blame(error, &game, &base))?;
        if self.game.table.is_rerun {
            grid.is_menu = self.menu.unwrap_or_else(|| self.edge.is_some() && grid.is_like_menu());
        } else {
            self.check_nothing_is_overridden(&grid)?;
        }
        self.menu = Some(grid.is_menu);
        let listed = |axis: &Axis| format!("{}={}", axis.key, axis.values.join(","));
        self.vary = grid.axes.iter().map(listed).collect();
        let outputs = self.game.outputs(&names(sweep::TABLES), &self.strategies.strategy);
        let session = Session::start(&self.output, &outputs)?;

        let swept = study.work_out(&grid, &session.runner)?;
        let tables = session.tables(&swept)?;
        let exit = session.finish(Findings::new(
            view::sweep::sweep(&study, &grid, &swept),
            view::sweep::terms(&grid),
            tables,
            &RunRecord::new("sweep", &base, &self),
        ));
        console::warnings(view::sweep::warnings(&grid, &swept.variants));
        exit
    }

    fn study(&self, game: &LoadedGame) -> Result<sweep::Sweep> {
        let mut study = game.keys_set().into_iter().fold(sweep::Sweep::new(), sweep::Sweep::keep);
        for text in &self.vary {
            let axis = parse_axis(text, self.game.table.commas())?;
            study = study.vary(&axis.key, axis.values);
        }
        Ok(match self.edge {
            Some(Edge::Within([low, high])) => study.edge(low..=high),
            Some(Edge::Nearest(edge)) => study.nearest_edge(edge),
            None => study,
        })
    }

    /// Names the option at fault. An `error` that the `base` table has too is not of `--vary`.
    fn blame(&self, error: Error, game: &LoadedGame, base: &Scenario) -> Error {
        if base.check().as_ref() != Err(&error) {
            return if self.vary.is_empty() { error } else { error.at(self.game.place("vary")) };
        }
        match (game.check(), self.game.table.scenario(game).check()) {
            (Err(in_rules), _) => in_rules,
            (Ok(()), Err(_)) => error.at(self.game.place("players")),
            (Ok(()), Ok(())) => error.at(self.game.place("strategy")),
        }
    }

    fn check_nothing_is_overridden(&self, grid: &Grid) -> Result<()> {
        let table = &self.game.table;
        if let Some(setting) = table.set.iter().find(|setting| grid.varies(&setting.key)) {
            refuse!("{} is given to both --set and --vary; leave one out", setting.key);
        }
        if table.players.is_some() && grid.varies_players() {
            refuse!("--players would be ignored, because players is varied; leave one out");
        }
        Ok(())
    }
}
