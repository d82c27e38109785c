//! Cretzer Craps: a race for the pot among 2 to 100 players.
//!
//! All ante the same, settle who starts with a six-sided die, and then roll in turn. A 7 or 11
//! takes the pot; a 2, 3 or 12 puts the roller out; any other total passes the turn. The last
//! player left takes the pot without rolling. The published game rolls one twelve-sided die and
//! ignores a 1, so its totals are equally likely. [`Rules`] holds the ways a house can change this.

mod exact;
mod fast;
mod game;
mod odds;
mod open_table;
mod plain;
mod rules;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use exact::Solution;
pub(crate) use game::CrapsGame;
pub(crate) use odds::{CrapsOdds, TABLES};
pub(crate) use open_table::OpenCrapsTable;
pub(crate) use plain::{Circle, Effect};
pub(crate) use rules::{DiceKind, Rules, Start, TOTALS};
