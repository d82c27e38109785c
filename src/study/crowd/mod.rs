//! A real table: guests who come and go, bet differently and play badly.

pub(super) mod arrivals;
#[cfg(test)]
mod figure_tests;
mod figures;
pub(super) mod floor;
mod guest;
mod hall;
mod lounge;
#[cfg(test)]
mod night_tests;
pub(super) mod plans;
mod stay;
mod system;
pub(super) mod tally;
#[cfg(test)]
mod tests;
pub(super) mod venue;

pub use figures::GuestOutlook;
pub(crate) use figures::HouseFigures;
pub use guest::{Crowd, Guest};
pub(crate) use guest::{DEFAULT_CHAIRS, MAX_KINDS};
