//! The output of `tune`, with a module for each game.

pub(crate) mod charts;
pub(crate) mod checklist;
pub(crate) mod craps;
pub(crate) mod hand;
