//! Common Man's Hand: dice poker for 1 to 7 players against a dealer.
//!
//! Each player antes and rolls two twelve-sided dice, then folds or adds a play wager of one ante.
//! The dealer rolls two dice and a board of five. Each side makes its best hand from both its own
//! dice and three of the board's, and the better hand wins ante and play wager. Equal hands roll
//! off. [`Rules`] holds the ways a house can change this, and [`shown`] explains the *positions*
//! that a player decides on if some dice are shown first.
//!
//! The odds are found by three routes, each of which ranks hands with code of its own:
//!
//! - [`exact`] counts every outcome.
//! - [`fast`] simulates blocks of rounds in vector registers.
//! - [`plain`] simulates one die at a time.
//!
//! The first two share the table in [`payout`], so [`cross_check`] compares that table with
//! `plain`. [`game`] runs the routes, and [`odds`] turns their counts into figures and tables.

mod cross_check;
mod decision_list;
mod exact;
mod fast;
mod game;
mod judge;
mod multiset;
mod odds;
mod open_table;
mod outcome;
mod payout;
mod plain;
mod position;
mod prospects;
mod rules;
mod showdowns;
mod shown;
mod strategy;
mod tally;
#[cfg(test)]
mod tests;
mod variable;

pub(crate) use decision_list::{DecisionList, checklist_line};
pub(crate) use exact::count::ShowdownCache;
pub(crate) use exact::prizes::{Decisions, PrizePlaces, PrizeValues};
pub(crate) use exact::ranking::{BestFive, best_five};
pub(crate) use exact::screen::{SCREENED_AT_ONCE, screen};
pub(crate) use game::HandGame;
pub(crate) use judge::{Due, Play, RealRound, RollOff};
pub(crate) use odds::HandOdds;
pub(crate) use odds::scoring::ChartScore;
pub(crate) use odds::tables::layouts;
pub(crate) use odds::tables::{POSITIONS, STARTING_HANDS};
pub(crate) use odds::{FinalHandOdds, SeatOdds, StartingHandOdds, WagerOdds};
pub(crate) use open_table::{OpenHandTable, RoundRoller};
pub use outcome::Action;
pub(crate) use outcome::{Category, Chart};
pub(crate) use plain::PlainRound;
pub use position::StartingHand;
pub(crate) use prospects::KnownDice;
pub(crate) use prospects::Prospects;
pub use rules::PrizeKind;
pub(crate) use rules::{DiceSelection, ShowdownRules, Ties};
pub(crate) use rules::{MAX_SEATS, MAX_SIDES, Prizes, Rules};
pub(crate) use shown::{MAX_SHOWN, Shown, View};
pub use strategy::Strategy;
pub(crate) use strategy::{
    AlwaysPlay, BestPlay, Raising, SharedStrategy, Threshold, ThresholdKind, action_of, chart_of,
    threshold_cells,
};
pub(crate) use variable::Variable;
