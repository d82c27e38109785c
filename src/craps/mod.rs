//! Cretzer Craps: a race for the pot among 2 to 100 players.
//!
//! All ante the same, settle who starts with a six-sided die, and then roll in turn. A 7 or 11
//! takes the pot; a 2, 3 or 12 puts the roller out; any other total passes the turn. The last
//! player left takes the pot without rolling. The published game rolls one twelve-sided die and
//! ignores a 1, so its totals are equally likely. [`Rules`] holds the ways a house can change this.
//!
//! A *chair* is where a player sits. A *place* is a position in the turn order, so the player who
//! starts has place 0.
//!
//! The odds are found by three routes, each with its own code for the rules of play:
//!
//! - [`exact`] solves a recurrence.
//! - [`fast`] simulates blocks of games in vector registers.
//! - [`plain`] simulates one die at a time.
//!
//! [`game`] runs the routes and computes the figures, and [`odds`] holds those and their tables.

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

pub(crate) use exact::{RollWays, Solution, SolutionCache};
pub(crate) use game::CrapsGame;
pub(crate) use odds::CrapsOdds;
pub(crate) use odds::{CutAtAnte, layouts};
pub(crate) use open_table::OpenCrapsTable;
pub(crate) use plain::{Effect, GameInProgress, Roll};
pub(crate) use rules::{DiceKind, Start};
pub(crate) use rules::{Rules, TOTALS};
