//! `limits`.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::findings::Findings;
use super::goals::GoalOptions;
use super::options::{GameOptions, OutputOptions, StrategyOptions};
use super::sampling::SeedOption;
use super::session::Session;
use super::{Exit, console};
use crate::error::Result;
use crate::output::run_record::RunRecord;
use crate::output::table::Table;
use crate::output::tables::limits::{ante_rows, limit_rows};
use crate::output::{view, words};

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  oddsmith limits hand --set ties=dealer --players 4
  oddsmith limits hand --set commission=5% --bank 20k --wanted-max 50
  oddsmith limits craps --set rake=2% --players 6 --cost 100

Tables: limits, antes"
)]
pub(super) struct Limits {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    #[command(flatten)]
    #[serde(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    #[serde(flatten)]
    goals: GoalOptions,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl Limits {
    pub(super) fn run(mut self) -> Result<Exit> {
        let (scenario, game) = self.game.solve(&self.strategies)?;
        let seed = self.seed.settle()?;
        let study = self.goals.limits(seed)?;
        self.goals = self.goals.as_used_in(&study);
        let outputs = self.game.outputs(&["limits", "antes"], &self.strategies.strategy);
        let session = Session::start(&self.output, &outputs)?;

        let advice = study.find(&game, &session.runner)?;
        console::warnings(view::limits::warnings(&advice));
        let findings = Findings::new(
            view::limits::limits(&advice),
            words::terms(&advice.label),
            vec![
                Table::new("limits", limit_rows(&advice)),
                Table::new("antes", ante_rows(&advice)),
            ],
            &RunRecord::new("limits", &scenario, &self),
        );
        let confirmed = advice.confirmation.as_ref().map(|&(_, trials)| trials);
        session.finish(match confirmed.or((!advice.is_solved()).then_some(study.trials)) {
            Some(count) => {
                findings.simulated(self.seed.played(count, "trial", seed), advice.checks)
            }
            None => Findings { checks: advice.checks, ..findings },
        })
    }
}
