//! A named figure of one seat, or of the table.

use std::fmt;

use super::{Check, Estimate, Figure, Fraction};

/// The part of the table that a [`Metric`] describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Seat {
    /// One seat, counted from 1. In craps, the place in turn order.
    Number(usize),
    /// All seats together.
    Table,
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "seat {number}"),
            Self::Table => f.write_str("table"),
        }
    }
}

/// One row of the `metrics` table: an exact value, an estimate, or both.
#[derive(Debug, Clone, PartialEq)]
pub struct Metric {
    seat: Seat,
    name: &'static str,
    pub(crate) figure: Figure,
}

impl Metric {
    pub(crate) fn new(seat: Seat, name: &'static str, figure: &Figure) -> Self {
        Self { seat, name, figure: figure.clone() }
    }

    pub(crate) fn all<const N: usize>(
        seat: Seat,
        figures: [(&'static str, &Figure); N],
    ) -> [Self; N] {
        figures.map(|(name, figure)| Self::new(seat, name, figure))
    }

    /// The seat that this metric describes, or the whole table.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The metric's name, such as `house_edge`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The exact value as a fraction. Metrics of whole nights have none.
    pub fn fraction(&self) -> Option<&Fraction> {
        self.figure.fraction()
    }

    /// The exact value as a float. Metrics of whole nights have one only if the night could be
    /// solved without simulation.
    pub fn exact(&self) -> Option<f64> {
        self.figure.exact_value()
    }

    /// What a simulation measured, if one was run.
    pub fn estimate(&self) -> Option<Estimate> {
        self.figure.estimate
    }

    pub(crate) fn check(&self) -> Option<Check> {
        self.figure.check(format_args!("{} {}", self.seat, self.name))
    }
}
