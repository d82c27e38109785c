//! Plays the nights of a real table, whose guests come and go, bet differently and play badly. The
//! studies `takings` and `limits` are built on this.
//!
//! Start at `simulation.rs`, which runs the trials. It draws `arrivals.rs` for the kinds of guest
//! in `guest.rs`, who play on the `terms.rs` that the table's limits give them. A night is played
//! in one of two ways, with the same result:
//!
//! - `by_round.rs` is the plain way, and always works. Read it to see how a guest's night goes.
//! - `by_guest.rs` is the fast way, which plays each guest's whole stay at once.
//!
//! Nights are added up in `tally.rs`, and turned into estimates in `figures.rs`. `cases.rs` plays
//! the crowd under any limits in any case, and is what the studies call.

mod arrivals;
mod by_guest;
mod by_round;
mod cases;
mod figures;
mod guest;
#[cfg(test)]
mod ruin_tests;
mod simulation;
mod tally;
mod terms;
#[cfg(test)]
mod tests;

pub(super) use cases::{CaseTable, CrowdCases, Played};
pub use figures::GuestOutlook;
pub(crate) use figures::HouseFigures;
pub(crate) use guest::MAX_KINDS;
pub use guest::{Crowd, Guest};
pub(super) use simulation::Request;
pub(super) use tally::{HouseTally, TakeSlices};
