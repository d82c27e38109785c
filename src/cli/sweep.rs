//! `sweep`.

use std::ops::RangeInclusive;

use clap::Args;

use super::findings::{Findings, Outputs};
use super::options::{GameOptions, OutputOptions, StrategyOptions};
use super::session::Session;
use super::{Exit, console};
use crate::error::{Result, refuse};
use crate::game::key_name;
use crate::input::flags;
use crate::output::run_record::RunRecord;
use crate::output::view;
use crate::stats::{Ratio, float};
use crate::study::sweep::{self, Axis};

#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith sweep hand --edge 2%..4%
  oddsmith sweep hand --vary ties=push,dealer --vary play_wager=1..3
  oddsmith sweep craps --vary players=2..8 --vary 'win=[7],[7,11]'

Table: sweep")]
pub(super) struct Sweep {
    #[command(flatten)]
    game: GameOptions,
    /// A rule key, or players, and its values: A,B,C or 1..3. Repeat for a grid of up to 100,000
    #[arg(long, value_name = "KEY=VALUES", value_parser = flags::axis, required_unless_present = "edge")]
    vary: Vec<Axis>,
    /// Keep this range of house edge. Without --vary, searches a menu of house rules
    #[arg(long, value_name = "LOW..HIGH", value_parser = flags::edge_range, allow_hyphen_values = true)]
    edge: Option<RangeInclusive<Ratio>>,
    #[command(flatten)]
    strategies: StrategyOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Sweep {
    pub(super) fn run(self) -> Result<Exit> {
        let game = self.game.load()?;
        if self.vary.is_empty() {
            game.check()?;
        }
        let base = self.strategies.seat(self.game.table.scenario(&game))?;
        let mut sweep =
            sweep::Sweep::new(base, self.vary.clone(), self.edge.clone(), &game.keys_set())?;
        self.check_nothing_is_overridden(&sweep)?;
        let session = Session::start(
            &self.output,
            &Outputs::new(&["sweep"], self.game.inputs(&self.strategies.strategy)),
        )?;

        let variants = sweep.run(&session.runner)?;
        let varied: Vec<_> = sweep
            .axes
            .iter()
            .map(|axis| format!("{}={}", axis.key, axis.values.join(",")))
            .collect();
        let edge = self.edge.map(|range| vec![float(range.start()), float(range.end())]);
        let record = RunRecord::new("sweep", &sweep.base).with("vary", varied).maybe("edge", edge);
        let (terms, tables) = (view::sweep::terms(&sweep), vec![sweep.table(&variants)]);
        let exit = session.finish(Findings::new(
            view::sweep::sweep(&sweep, &variants),
            terms,
            tables,
            &record,
        ));
        view::sweep::warning(&sweep, &variants).inspect(|warning| console::warning(warning));
        exit
    }

    fn check_nothing_is_overridden(&self, sweep: &sweep::Sweep) -> Result<()> {
        let table = &self.game.table;
        let is_set = |axis: &&Axis| {
            table.set.iter().any(|setting| key_name(&setting.key) == key_name(&axis.key))
        };
        if let Some(axis) = sweep.axes.iter().find(is_set) {
            refuse!("{} is given to both --set and --vary; leave one out", axis.key);
        }
        if table.players.is_some() && sweep.varies_players() {
            refuse!("--players would be ignored, because players is varied; leave one out");
        }
        Ok(())
    }
}
