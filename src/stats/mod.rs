//! The statistics that every game and study shares. Nothing here knows about a particular game.
//!
//! The central type is [`Figure`], which holds a quantity's exact value, its [`Estimate`] from a
//! simulation, and the result of checking one against the other.

mod chance;
mod check;
mod clustered;
mod estimate;
pub(crate) mod evidence;
mod figure;
mod fraction;
mod interval;
mod metric;
mod moments;
mod percentiles;
mod tails;

pub(crate) use chance::Chance;
pub(crate) use check::{Check, disagreements, first_of_its_kind};
pub(crate) use clustered::ClusteredHits;
pub use estimate::Estimate;
pub(crate) use estimate::Hits;
pub(crate) use figure::{Exact, ExactMoments, Figure};
pub use fraction::Fraction;
pub(crate) use fraction::{Ratio, exactly, float, ratio, significant};
pub(crate) use interval::{Z_95, samples_for_half_width, wilson};
pub use metric::{Metric, Seat};
pub(crate) use moments::{Moments, RunningMoments};
pub(crate) use percentiles::{Percentiles, Quantiles};
pub(crate) use tails::{chi_square, normal_above};
