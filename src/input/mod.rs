//! Files and flags into rules, strategies and betting systems.

pub(crate) mod amounts;
mod betting;
mod cells;
mod chart;
mod crowd;
pub(crate) mod currency;
mod dice;
mod expression;
pub(crate) mod flags;
#[cfg(any(test, fuzzing))]
mod fuzzing;
mod lists;
pub(crate) mod records;
mod rule_file;
mod settings;
mod strategy;
mod table;
mod text;
mod vary;

pub(crate) use betting::built_in_betting;
pub use betting::parse_betting;
pub(crate) use crowd::{TAVERN, TAVERN_FILE};
pub(crate) use dice::{parse_dice, parse_hand, parse_totals};
#[cfg(any(test, fuzzing))]
pub use fuzzing::fuzz;
pub(crate) use lists::Commas;
pub(crate) use settings::{LoadedGame, RunTable, Setting, load_games};
pub use strategy::parse_strategy;
pub(crate) use strategy::{chart_paths, with_chart_paths};
pub(crate) use vary::{parse_axis, parse_odds_list};
