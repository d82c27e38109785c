//! The statistics that every game and study shares. Nothing here knows about a particular game.
//!
//! The central type is [`Figure`], which holds a quantity's exact value, its [`Estimate`] from a
//! simulation, and the result of checking one against the other.

mod check;
mod estimate;
mod figure;
mod fraction;
mod moments;
mod percentiles;
pub(crate) mod significance;

pub(crate) use check::unique_checks;
pub(crate) use check::{Check, disagreements};
pub use estimate::Estimate;
pub(crate) use estimate::{ClusteredHits, Hits, samples_for_half_width, wilson};
pub(crate) use estimate::{Z_95, wilson_of};
pub(crate) use figure::{Chance, Exact, ExactMoments, Figure};
pub use figure::{Metric, Seat};
pub use fraction::Fraction;
pub(crate) use fraction::{Ratio, exactly, float, ratio, significant};
pub(crate) use moments::{Moments, RunningMoments};
pub(crate) use percentiles::{Percentiles, Quantiles};
pub(crate) use significance::normal_above;
