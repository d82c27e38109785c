//! Common Man's Hand: dice poker for 1 to 7 players against a dealer.
//!
//! Each player antes and rolls two twelve-sided dice, then folds or adds a play wager of one
//! ante. The dealer rolls two dice and a board of five. Each side makes its best hand from both
//! its own dice and three of the board's, and the better hand wins ante and play wager. Equal
//! hands roll off. [`Rules`] holds the ways a house can change this.

mod action;
mod block_of_rounds;
mod board;
mod counter;
mod exact;
mod fast;
mod figures;
mod game;
mod joint;
mod multiset;
mod odds;
mod open_table;
mod outcome;
mod payout;
mod plain;
mod position;
mod prize_kind;
mod prize_sums;
mod ranking;
mod real_round;
mod returns;
mod rule_book;
mod rules;
mod scoring;
mod shared_luck;
mod situation;
mod starting_hand;
mod straights;
mod strategy;
mod strength;
mod tables;
mod tally;
#[cfg(test)]
mod tests;

pub use action::Action;
pub(crate) use action::Chart;
pub(crate) use block_of_rounds::BlockOfRounds;
pub(crate) use exact::ShowdownCache;
pub(crate) use game::HandGame;
pub(crate) use odds::{FinalHandOdds, HandOdds, SeatOdds};
pub(crate) use open_table::OpenHandTable;
pub(crate) use position::{Position, Prospects};
pub use prize_kind::PrizeKind;
pub(crate) use prize_kind::Prizes;
pub(crate) use prize_sums::{PrizeSums, RunningSums};
pub(crate) use ranking::{BestFive, Category, best_five};
pub(crate) use real_round::{Due, RealRound, RollOff};
pub(crate) use returns::WagerOdds;
pub(crate) use rules::{MAX_SEATS, MAX_SIDES, Rules, Selection, ShowdownRules, Ties};
pub(crate) use scoring::{ChartScore, Scorer};
pub(crate) use shared_luck::JointDistribution;
pub use starting_hand::StartingHand;
pub use strategy::Strategy;
pub(crate) use strategy::{
    BestPlay, Family, Raising, SharedStrategy, Threshold, Unconditional, chart_of,
};
pub(crate) use tables::{STARTING_HANDS, TABLES};
