//! The tables that only the command has.

pub(crate) mod card;
pub(crate) mod judge;
pub(crate) mod report;
