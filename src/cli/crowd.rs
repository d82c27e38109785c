//! What `takings` and `limits` both do with a crowd.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::console;
use super::findings::Outputs;
use super::options::{GameOptions, OutputOptions, StrategyOptions, TableOptions};
use crate::error::{Result, refuse};
use crate::input::amounts;
use crate::scenario::{AnyGame, Scenario};
use crate::study::crowd::{Crowd, DEFAULT_CHAIRS};

/// Antes that are typed as one list.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Antes(pub Vec<u64>);

impl Antes {
    pub(super) fn parse(text: &str) -> Result<Self> {
        amounts::antes(text).map(Self)
    }

    pub(super) fn parse_alternatives(text: &str) -> Result<Self> {
        amounts::alternative_antes(text).map(Self)
    }
}

/// Reads the crowd, and solves a table with a seat for each of its chairs.
pub(super) fn load(
    name: &str,
    game: &mut GameOptions,
    strategies: &StrategyOptions,
    output: &OutputOptions,
) -> Result<(Crowd, Scenario, AnyGame)> {
    if !strategies.strategy.is_empty() {
        refuse!("--strategy would be ignored: a crowd's strategies are in its `strategy` column");
    }
    let chairs = *game.table.players.get_or_insert(DEFAULT_CHAIRS);
    let (scenario, solved) = game.solve(strategies)?;
    let crowd = Crowd::named(name, &game.table.chart_folder)?.chairs(chairs);
    let has_strategies = crowd.guests.iter().any(|guest| guest.strategy.is_some());
    if has_strategies && !scenario.rules.takes_strategy() && !output.quiet {
        let title = scenario.rules.book().title;
        console::note(&format!(
            "{title} has no fold, so the crowd's `strategy` column is ignored."
        ));
    }
    Ok((crowd, scenario, solved))
}

/// Adds the files that a crowd was read from to those that the run reads.
pub(super) fn add_inputs(outputs: &mut Outputs, name: &str, crowd: &Crowd, table: &TableOptions) {
    if !crowd.is_illustration {
        let charts = crowd.guests.iter().flat_map(|guest| guest.charts.clone());
        outputs.inputs.extend([PathBuf::from(name)].into_iter().chain(charts));
    }
    if crowd.guests.iter().any(|guest| guest.has_chart_elsewhere) {
        outputs.chart_folder = Some(table.chart_folder.clone());
    }
}
