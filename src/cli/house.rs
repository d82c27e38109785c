//! The options that describe the house, its goals and its crowd, which `takings`, `limits` and
//! `report` share.

use std::fmt;
use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console;
use super::options::{GameOptions, OutputOptions, StrategyOptions, TableOptions, count};
use super::results::RunFiles;
use crate::error::{Result, refuse};
use crate::game::number::{check_not_list, parse_count};
use crate::input::{amounts, flags};
use crate::output::words::round_percent;
use crate::scenario::Scenario;
use crate::study::bounds;
use crate::study::crowd::Crowd;
use crate::study::house::House;
use crate::study::limits::Limits;

const DEFAULT: Limits = Limits::DEFAULT;

/// A share that `--help` shows as a percentage, and a record stores as a plain number.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Percentage(f64);

impl fmt::Display for Percentage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        round_percent(self.0).fmt(f)
    }
}

/// There is one bank, and answers name such banks as `10,300` and `29,999,970`. So only three or
/// more round numbers are taken for a list.
fn parse_bank(text: &str) -> Result<u64> {
    if text.split(',').count() > 2 && text.split(',').all(|group| group.ends_with(['0', '5'])) {
        check_not_list(text)?;
    }
    parse_count(text, bounds::FUNDS)
}

#[derive(Args, Clone, Copy, Serialize, Deserialize)]
#[command(next_help_heading = "The house")]
pub(super) struct HouseOptions {
    /// Rounds in a night
    #[arg(long, value_name = "N", default_value_t = House::DEFAULT.night_rounds, value_parser = count(bounds::NIGHT_ROUNDS))]
    night_rounds: u64,
    /// Nights that the bank must last
    #[arg(long, value_name = "N", default_value_t = House::DEFAULT.nights, value_parser = count(bounds::NIGHTS))]
    nights: u64,
    /// What running the table costs each night
    #[arg(long, value_name = "COINS", default_value_t = House::DEFAULT.cost, value_parser = count(bounds::FUNDS))]
    cost: u64,
    /// What the house starts with
    #[arg(long, value_name = "COINS", default_value_t = House::DEFAULT.bank, value_parser = parse_bank)]
    bank: u64,
    /// The highest chance of house ruin to accept
    #[arg(long, value_name = "SHARE", default_value_t = Percentage(DEFAULT.house.max_ruin), value_parser = |text: &str| flags::max_ruin(text).map(Percentage))]
    max_ruin: Percentage,
    /// Runs of all the nights to simulate [default: as many as make 300,000 nights]
    #[arg(long, value_name = "N", value_parser = count(bounds::TRIALS))]
    pub trials: Option<u64>,
}

impl HouseOptions {
    pub(super) fn house(self, seed: u64) -> House {
        let Self { night_rounds, nights, cost, bank, max_ruin: Percentage(max_ruin), trials } =
            self;
        House { seed, night_rounds, nights, cost, bank, max_ruin, trials }
    }
}

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(next_help_heading = "Table limits")]
pub(super) struct GoalOptions {
    /// What a player brings [default: 200]
    #[arg(long, value_name = "COINS", value_parser = amounts::of_one_player(bounds::PURSE))]
    pub purse: Option<u64>,
    /// The lowest chance that a player lasts the night
    #[arg(long, value_name = "SHARE", default_value_t = Percentage(DEFAULT.min_survival), value_parser = |text: &str| flags::min_survival(text).map(Percentage))]
    min_survival: Percentage,
    /// The largest share of a crowd that the limits may price out [default: 25%; for a party, 0%]
    #[arg(long, value_name = "SHARE", value_parser = |text: &str| flags::max_ruin(text).map(Percentage))]
    pub max_priced_out: Option<Percentage>,
    /// Judge the house only with the players as described: not with best play, a stranger or the side bet
    #[arg(long)]
    #[serde(default)]
    pub as_described: bool,
    /// Give the bank that this maximum would need [default: max_ante]
    #[arg(long, value_name = "COINS", value_parser = count(bounds::ANTE))]
    pub wanted_max: Option<u64>,
    /// Keep to antes that are multiples of this
    #[arg(long, value_name = "COINS", value_parser = count(bounds::ANTE))]
    step: Option<u64>,
    #[command(flatten)]
    #[serde(flatten)]
    pub house: HouseOptions,
}

impl GoalOptions {
    pub(super) fn limits(&self, seed: u64) -> Result<Limits> {
        let mut limits = Limits::new(seed)
            .purse(self.purse.unwrap_or(DEFAULT.purse))
            .as_described(self.as_described)
            .min_survival(self.min_survival.0)
            .step(self.step.unwrap_or(DEFAULT.step));
        (limits.house, limits.wanted_max) = (self.house.house(seed), self.wanted_max);
        limits.max_priced_out = self.max_priced_out.map(|share| share.0);
        limits.check().map(|()| limits)
    }

    /// Fills in the defaults that `limits` used for a crowd, for the record.
    pub(super) fn fill_in_for_crowd(&mut self, limits: &Limits, crowd: &Crowd) {
        self.house.trials = Some(limits.house.trials());
        self.max_priced_out = Some(Percentage(limits.for_crowd(crowd).priced_out_allowed()));
    }
}

/// A list of antes that is typed as one argument.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Antes(pub Vec<u64>);

impl Antes {
    pub(super) fn parse(text: &str) -> Result<Self> {
        amounts::antes(text).map(Self)
    }

    pub(super) fn parse_alternatives(text: &str) -> Result<Self> {
        amounts::alternative_antes(text).map(Self)
    }

    /// The number of seats, one for each ante. Refuses a `--players` that says otherwise.
    pub(super) fn seats(&self, table: &TableOptions) -> Result<usize> {
        let seats = self.0.len();
        if let Some(players) = table.players.filter(|&players| players != seats) {
            refuse!("--players is {players}, but --antes gives antes for {seats}");
        }
        Ok(seats)
    }
}

/// Reads the crowd called `name`, and sets up the game with one seat for each chair.
pub(super) fn load_crowd(
    name: &str,
    game: &GameOptions,
    strategies: &StrategyOptions,
    output: &OutputOptions,
) -> Result<(Crowd, Scenario)> {
    if !strategies.strategy.is_empty() {
        refuse!("--strategy would be ignored: a crowd's strategies are in its `strategy` column");
    }
    let mut scenario = game.scenario(strategies)?;
    let crowd = Crowd::named(name, &game.table.chart_folder)?;
    scenario.players = game.table.players.unwrap_or(crowd.chairs);
    let crowd = crowd.chairs(scenario.players);
    crowd.check_seats(&scenario.rules).map_err(|error| error.at(name))?;
    scenario.check()?;
    let has_strategies =
        !crowd.is_illustration && crowd.guests.iter().any(|guest| guest.strategy.is_some());
    if has_strategies && !scenario.rules.takes_strategy() && !output.quiet {
        let title = scenario.rules.book().title;
        console::note(&format!(
            "{title} has no fold, so the crowd's `strategy` column is ignored."
        ));
    }
    Ok((crowd, scenario))
}

/// Adds the crowd's file and its guests' charts to the files that the run reads.
pub(super) fn add_crowd_inputs(
    run_files: &mut RunFiles,
    name: &str,
    crowd: &Crowd,
    table: &TableOptions,
) {
    if !crowd.is_illustration {
        run_files.inputs.push(PathBuf::from(name));
        run_files.unread_columns.add(name, &crowd.unread_columns);
        run_files.add_charts(crowd.guests.iter().flat_map(|guest| guest.charts.clone()));
    }
    if crowd.guests.iter().any(|guest| guest.has_chart_elsewhere) {
        run_files.chart_folder = Some(table.chart_folder.clone());
    }
}
