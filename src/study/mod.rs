//! Questions asked of a game.

pub(crate) mod audit;
pub(crate) mod bankroll;
pub(crate) mod bounds;
pub(crate) mod crowd;
mod feed;
pub(crate) mod house;
pub(crate) mod limits;
pub(crate) mod prizes;
pub(crate) mod replay;
pub(crate) mod report;
pub(crate) mod showdown;
pub(crate) mod simulation;
pub(crate) mod sweep;
pub(crate) mod tune;
mod walk;
