//! Reads what people write, in files and in flags, into checked rules, strategies, betting systems,
//! crowds and records of play.

#[cfg(feature = "cli")]
pub(crate) mod amounts;
mod chart;
mod checklist;
mod crowd;
mod dice;
mod expression;
#[cfg(feature = "cli")]
pub(crate) mod flags;
#[cfg(any(test, fuzzing))]
mod fuzzing;
#[cfg(feature = "cli")]
mod lists;
pub(crate) mod records;
mod rule_file;
mod strategy;
mod table;
mod text;

#[cfg(any(test, fuzzing))]
pub use fuzzing::fuzz;
pub use strategy::{parse_betting, parse_strategy};
#[cfg(feature = "cli")]
pub(crate) use {
    chart::unread_chart_columns,
    crowd::{TAVERN, TAVERN_FILE},
    dice::parse_dice,
    flags::{LoadedGame, RunTable, load_games, parse_hand, parse_totals},
    lists::{Commas, parse_axis, parse_odds_list},
    rule_file::{Setting, check_rule_file_size},
    strategy::{built_in_betting, chart_paths, with_chart_paths},
};
