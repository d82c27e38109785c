//! The `limits` command, which finds the minimum and maximum ante to post, for a crowd or for a
//! full table.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::{self, Exit};
use super::house::{self, Antes, GoalOptions};
use super::options::{GameOptions, OutputOptions, SeedOption, StrategyOptions};
use super::results::RunResults;
use super::session::Session;
use crate::error::{Result, refuse};
use crate::output::limits::plots::{BY_BANK_PLOT, CANDIDATES_PLOT, MINIMUMS_PLOT};
use crate::output::limits::{crowd, full_table};
use crate::output::run_record::RunRecord;
use crate::output::strategies::{self, no_limits};
use crate::study::limits::{CROWD_TABLES, CrowdSearch, FULL_TABLE_TABLES};
use crate::tables::names;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith limits hand --set ties=dealer --crowd tavern
  oddsmith limits craps --set rake=5% --crowd tavern --minimums 2,4,5
  oddsmith limits hand --set ties=dealer --players 4
  oddsmith limits hand --set commission=5% --bank 20k --wanted-max 50
  oddsmith limits craps --set rake=2% --players 6 --cost 100

Without --crowd, every seat is taken all night and all bet alike. With it,
--players is the number of chairs: by default 7, or one for each of a party.

Tables: candidates, by-bank, what-if, minimums with --crowd; else limits, antes")]
pub(super) struct LimitsCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub strategies: StrategyOptions,
    /// Find limits for real guests: a crowd or party file, or tavern, an illustration
    #[arg(long, value_name = "FILE", conflicts_with_all = ["purse", "wanted_max"])]
    crowd: Option<String>,
    /// The minimums to try for the crowd, such as 2,4,5 or 5..50..5 [default: 1,2,3,4,5,6,8,10,15 and so on]
    #[arg(long, value_name = "LIST", value_parser = Antes::parse_alternatives, requires = "crowd")]
    minimums: Option<Antes>,
    /// The maximums to try for the crowd [default: the same, as far as any guest would go]
    #[arg(long, value_name = "LIST", value_parser = Antes::parse_alternatives, requires = "crowd")]
    maximums: Option<Antes>,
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

impl LimitsCommand {
    pub(super) fn run(self) -> Result<Exit> {
        match self.crowd.clone() {
            Some(name) => self.for_crowd(&name),
            None => self.for_full_table(),
        }
    }

    fn for_crowd(mut self, name: &str) -> Result<Exit> {
        let (crowd, scenario) =
            house::load_crowd(name, &self.game, &self.strategies, &self.output)?;
        let seed = self.seed.given_or_drawn()?;
        let listed = |antes: &Option<Antes>| antes.clone().map(|it| it.0).unwrap_or_default();
        let study = (self.goals.limits(seed)?)
            .minimums(listed(&self.minimums))
            .maximums(listed(&self.maximums));
        let search = CrowdSearch::new(&study, &crowd.table(&scenario.rules), &crowd)?;
        console::warnings(strategies::warnings(&search.games.described.label()));
        self.goals.fill_in_for_crowd(&study, &crowd);
        let mut run_files = self.game.run_files(&names(CROWD_TABLES), &[]);
        let plots = [MINIMUMS_PLOT, CANDIDATES_PLOT, BY_BANK_PLOT];
        run_files.add_plots(scenario.rules.book().name, &plots);
        house::add_crowd_inputs(&mut run_files, name, &crowd, &self.game.table);
        let session = Session::start(&self.output, &run_files)?;

        let advice = search.run(&session.runner)?;
        let results = RunResults::new(
            crowd::document(&advice),
            session.tables(&advice)?,
            &RunRecord::new("limits", &scenario, &self).without("strategy"),
        );
        let played = self.seed.played(advice.trials_played, "trial", seed);
        session.finish(results.simulated(played, advice.checks))
    }

    fn for_full_table(mut self) -> Result<Exit> {
        if self.goals.max_priced_out.is_some() {
            refuse!("--max-priced-out would be ignored: it is for a --crowd");
        }
        let scenario = self.game.scenario(&self.strategies)?;
        scenario.check()?;
        let seed = self.seed.given_or_drawn()?;
        let study = self.goals.limits(seed)?;
        (self.goals.purse, self.goals.house.trials) =
            (Some(study.purse), Some(study.house.trials()));
        let run_files = self.game.run_files(&names(FULL_TABLE_TABLES), &self.strategies.strategy);
        let session = Session::start(&self.output, &run_files)?;

        let advice = study.find(&scenario, &session.runner)?;
        match advice.label.beaten() {
            None => console::warnings(strategies::warnings(&advice.label)),
            Some(_) if self.output.prints_answer() => {}
            Some(beaten) => console::warning(&no_limits(beaten)),
        }
        let results = RunResults::new(
            full_table::document(&advice),
            session.tables(&advice)?,
            &RunRecord::new("limits", &scenario, &self),
        );
        let trials_played = match advice.confirmation {
            Some((_, trials)) => Some(trials),
            None => (!advice.is_solved()).then_some(study.house.trials()),
        };
        session.finish(match trials_played {
            Some(count) => results.simulated(self.seed.played(count, "trial", seed), advice.checks),
            None => RunResults { checks: advice.checks, ..results },
        })
    }
}
