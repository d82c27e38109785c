//! A real table: guests who come and go, bet differently and play badly.

mod advice;
mod arrivals;
mod candidates;
#[cfg(test)]
mod figure_tests;
mod figures;
mod floor;
mod full_table;
mod guest;
mod hall;
mod ladder;
mod lounge;
#[cfg(test)]
mod night_tests;
mod nights;
mod plans;
mod search;
#[cfg(test)]
mod search_tests;
mod stay;
mod system;
mod takings;
mod tally;
#[cfg(test)]
mod tests;
mod venue;

pub use advice::PairAdvice;
pub use candidates::Candidate;
pub(crate) use candidates::{AS_GOOD, Goal, Verdict};
pub use figures::GuestOutlook;
pub(crate) use figures::HouseFigures;
pub use guest::{Crowd, Guest};
pub(crate) use guest::{DEFAULT_CHAIRS, MAX_KINDS};
pub use nights::HouseNights;
pub(crate) use search::PairSearch;
pub(crate) use takings::Seating;
pub use takings::Takings;
