//! Questions asked of a game.

pub(crate) mod audit;
pub(crate) mod bankroll;
pub(crate) mod bounds;
pub(crate) mod crowd;
mod feed;
pub(crate) mod house;
pub(crate) mod judge;
pub(crate) mod limits;
pub(crate) mod prizes;
pub(crate) mod report;
pub(crate) mod simulation;
pub(crate) mod sweep;
pub(crate) mod takings;
pub(crate) mod tune;
mod walk;
