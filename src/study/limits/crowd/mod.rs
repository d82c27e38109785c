//! Limits for a crowd, whose guests come and go.

mod advice;
mod candidate_limits;
mod candidates;
mod search;
#[cfg(test)]
mod tests;

pub use advice::PairAdvice;
pub use candidates::Candidate;
pub(crate) use candidates::{AS_GOOD, Goal, Verdict};
pub(crate) use search::PairSearch;

use crate::study::crowd::{Crowd, Guest, HouseFigures};
