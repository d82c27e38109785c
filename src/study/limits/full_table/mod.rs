//! Limits for a table whose seats are all taken, and all bet the same ante all night.

mod advice;
mod exposure;
mod find;
mod funds;
mod risk;
mod ruin_bound;
mod simulated;
mod solved;
#[cfg(test)]
mod tests;

pub(crate) use advice::Remedy;
pub use advice::{AnteOutlook, LimitAdvice};
pub(super) use find::find;
pub(in crate::study) use solved::solved_ruin;

use super::*;
