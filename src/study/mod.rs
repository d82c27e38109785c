//! The studies: each question that can be asked of a game, with its builder and its result.
//!
//! Four of them are about whole nights. [`bankroll`] follows one player's purse. [`crowd`] plays
//! the nights of a table whose guests come and go. [`takings`] reports the house's nights at the
//! posted limits, and [`limits`] chooses the limits to post. The chance that money runs out is
//! solved in [`walk`], or estimated from simulated nights in [`ruin`].

pub(crate) mod audit;
pub(crate) mod bankroll;
pub(crate) mod bounds;
pub(crate) mod cases;
pub(crate) mod crowd;
pub(crate) mod deal;
mod feed;
pub(crate) mod house;
#[cfg(feature = "cli")]
pub(crate) mod judge;
pub(crate) mod limits;
pub(crate) mod prizes;
#[cfg(feature = "cli")]
pub(crate) mod report;
mod risk;
mod ruin;
pub(crate) mod simulation;
pub(crate) mod sweep;
pub(crate) mod takings;
mod total_distribution;
pub(crate) mod tune;
mod walk;
