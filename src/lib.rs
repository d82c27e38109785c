//! Odds of dice games.

mod engine;
mod error;
mod game;
mod stats;
mod table;
mod craps;
mod hand;
mod scenario;
