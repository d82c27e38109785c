//! Fractions, estimates, intervals and the cross-check. Knows no game.

mod check;
mod figure;
mod fraction;
mod interval;
mod metric;
mod moments;
mod percentiles;

pub(crate) use check::{Check, disagreements};
pub use figure::Estimate;
pub(crate) use figure::{Exact, Figure, Hits, Law};
pub use fraction::Fraction;
pub(crate) use fraction::{Ratio, exactly, float, ratio};
pub(crate) use interval::{Z_95, samples_for_half_width};
pub use metric::{Metric, Seat};
pub(crate) use moments::Moments;
pub(crate) use percentiles::{Percentiles, Quantiles};
