//! The `tune` command, which finds where to fold and what other strategies cost.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::Exit;
use super::options::{
    AnteOption, GameOptions, LengthOptions, OutputOptions, SeedOption, StrategyOptions,
    read_strategies,
};
use super::results::RunResults;
use super::session::Session;
use crate::error::Result;
use crate::output;
use crate::output::run_record::RunRecord;
use crate::output::tune::charts::PLOT_NAMES;
use crate::scenario::AnyOdds;
use crate::study::tune::{self, CHECKLISTS, FAIRER, FairerRules, Tune};
use crate::tables::names;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith tune hand --set play_wager=2 --set ties=dealer
  oddsmith tune hand --compare sum:10 --compare 'high >= 8 or pair'
  oddsmith tune hand --set raise_wager=2 --compare 'raise if pair; else play'
  oddsmith tune hand --table starting-hands --format csv
  oddsmith tune hand --set dealer_shown=2 --set play_wager=2 --out tuned
  oddsmith tune craps --players 4

Tables: thresholds, checklists, rules-of-thumb, starting-hands and, if dice are
shown, positions (hand); metrics, chairs and fairer (craps)")]
pub(super) struct TuneCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    /// A strategy to score against best play: always, sum:N, high:N, equity:P, a chart file, an
    /// expression, 'S; raise R' or a checklist; repeat for more
    #[arg(long, visible_alias = "strategy", value_name = "S", allow_hyphen_values = true)]
    compare: Option<Vec<String>>,
    #[command(flatten)]
    #[serde(flatten)]
    ante: AnteOption,
    #[command(flatten)]
    #[serde(flatten)]
    length: LengthOptions,
    #[command(flatten)]
    #[serde(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl TuneCommand {
    pub(super) fn run(mut self) -> Result<Exit> {
        let (scenario, game) = self.game.solve_at(&StrategyOptions::default(), self.ante)?;
        let seed = self.seed.given_or_drawn()?;
        let given = self.compare.take().unwrap_or_default();
        let study = Tune {
            simulation: self.length.simulation(seed),
            compare: read_strategies(&given, &scenario)?,
        };
        study.check(&scenario)?;
        let rounds = study.simulation.plan(&game)?.total;
        let rules = &scenario.rules;
        self.compare =
            rules.takes_strategy().then(|| study.compare.iter().map(|it| it.name()).collect());
        let tables = match rules.takes_strategy() {
            true => names(tune::layouts(rules.shown().any())),
            false => [rules.table_names(true), vec![FAIRER.0]].concat(),
        };
        let mut run_files = self.game.run_files(&tables, &given);
        if rules.shown().any() {
            run_files.add_plots(rules.book().name, &PLOT_NAMES);
        }
        if rules.takes_strategy() {
            run_files.add_plots(rules.book().name, &[CHECKLISTS.0]);
        }
        let session = Session::start(&self.output, &run_files)?;
        self.length.record_rounds(rounds, &self.game, &session)?;

        let odds = study.simulation.play(&game, &session.runner)?;
        let record = RunRecord::new("tune", &scenario, &self);
        let (results, checked) = match &odds {
            AnyOdds::Hand(_) => {
                let tuning = study
                    .score(&game, &odds, &session.runner)?
                    .ok_or_else(|| scenario.no_fold())?;
                let document = output::tune::hand::document(&tuning);
                (RunResults::new(document, session.tables(&tuning)?, &record), tuning.odds())
            }
            AnyOdds::Craps(craps) => {
                let fairer = FairerRules::find(&scenario)?;
                let tables = [session.tables(&*odds)?, session.tables(&fairer)?].concat();
                let document = output::tune::craps::document(craps, &fairer);
                (RunResults::new(document, tables, &record), odds.flattened())
            }
        };
        let played = self.seed.played(odds.samples(), "round", seed);
        session.finish(results.simulated(played, checked.checks))
    }
}
