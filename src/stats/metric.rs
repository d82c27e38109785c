//! A named figure of one seat, or of the table.

use std::fmt;

use super::{Check, Estimate, Figure, Fraction};
use crate::table::{Cell, Row};

/// Whose figure a [`Metric`] is.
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

impl From<Seat> for Cell {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::Number(number) => number.into(),
            Seat::Table => "table".into(),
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
    pub(crate) fn new(seat: Seat, name: &'static str, figure: Figure) -> Self {
        Self { seat, name, figure }
    }

    /// Whose figure this is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The metric's name, such as `house_edge`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The exact value as a fraction. A night's metrics have none.
    pub fn fraction(&self) -> Option<&Fraction> {
        self.figure.fraction()
    }

    /// The exact value as a float. A night's metrics have one only where it could be solved.
    pub fn exact(&self) -> Option<f64> {
        self.figure.exact_value()
    }

    /// What a simulation measured, if one was run.
    pub fn estimate(&self) -> Option<Estimate> {
        self.figure.estimate
    }

    pub(crate) fn check(&self) -> Option<Check> {
        let surprise = self.figure.surprise?;
        Some(Check { name: format!("{} {}", self.seat, self.name), surprise })
    }

    /// The columns of the `metrics` table from `estimate` on.
    pub(crate) fn value_cells(&self) -> Row {
        let estimate = self.estimate();
        let interval = estimate.and_then(|estimate| estimate.interval);
        let fraction = self.fraction().map(|fraction| &fraction.0);
        Row::new()
            .with("estimate", estimate.map(|estimate| estimate.value))
            .with("std_error", estimate.and_then(|estimate| estimate.std_error))
            .with("ci_low", interval.map(|(low, _)| low))
            .with("ci_high", interval.map(|(_, high)| high))
            .with("exact", self.exact())
            .with("exact_numerator", fraction.map(|it| Cell::Digits(it.numerator().clone())))
            .with(
                "exact_denominator",
                fraction.map(|it| Cell::Digits(it.denominator().clone().into())),
            )
            .with("z", estimate.and_then(|estimate| estimate.z))
    }
}
