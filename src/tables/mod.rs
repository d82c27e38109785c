//! Results as tables, and tables as CSV.
//!
//! Each result type implements [`Tables`] from a list of [`Layout`]s that is kept beside the type.
//! The table `metrics`, which several results share, is laid out in `game/odds.rs`.
//! Tables are for output only: no code reads a figure back out of one.

mod figures;
mod table;

use std::io::Write;

pub(crate) use figures::{
    estimate_cells, exact_cells, figure_cells, quantile_cells, simulated_cells,
};
pub use table::Table;
pub(crate) use table::{Cell, Row};

use crate::error::{Error, Result};

/// A result that can be written as the tables that the `oddsmith` command writes.
///
/// | Result | Tables |
/// |---|---|
/// | [`Odds`](crate::Odds) of a count or a simulation | `metrics`, then `starting-hands`, `hands`, `payouts`, `returns` and, if dice are shown, `positions`; or in craps `chairs`, and for a count `cuts` |
/// | [`Odds`](crate::Odds) of a [`Bankroll`](crate::Bankroll) | `metrics`, `percentiles`, and under `best` betting `plan` |
/// | [`GoalPlan`](crate::GoalPlan) | `plan` |
/// | [`Tuning`](crate::Tuning) | `thresholds`, `rules-of-thumb`, `starting-hands`, `checklists` and, if dice are shown, `positions` |
/// | [`FairerRules`](crate::FairerRules) | `fairer` |
/// | A `Vec` of [`Variant`](crate::Variant)s | `sweep` |
/// | [`Dealt`](crate::Dealt) | `sheet`, or in craps `rolls` |
/// | [`PrizeTables`](crate::PrizeTables) | `prizes` |
/// | [`HouseNights`](crate::HouseNights) | `metrics`, `guests`, `bank` |
/// | [`LimitAdvice`](crate::LimitAdvice) | `limits`, `antes` |
/// | [`PairAdvice`](crate::PairAdvice) | `candidates`, `by-bank`, `what-if`, `minimums` |
/// | [`Audited`](crate::Audited) | `findings`, `accounts`, `mispayments`, `faces`, then `nights` and `crowd`, or in craps with `dice=roll12` `turns` |
///
/// # Examples
///
/// ```
/// use oddsmith::{Rules, Scenario, Tables};
///
/// let odds = Scenario::new(Rules::craps()).exact()?;
/// assert_eq!(odds.table_names(), ["metrics", "chairs", "cuts"]);
///
/// let mut csv = Vec::new();
/// odds.write_csv("chairs", &mut csv)?;
/// assert!(csv.starts_with(b"chair,"));
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub trait Tables {
    /// The names of this result's tables, with the main one first.
    fn table_names(&self) -> Vec<&'static str>;

    /// Lays out the table called `name`.
    ///
    /// # Errors
    ///
    /// If `name` is not one of [`table_names`](Self::table_names).
    fn table(&self, name: &str) -> std::result::Result<Table, Error>;

    /// Writes the bytes that the command prints for `--table NAME --format csv`.
    ///
    /// # Errors
    ///
    /// If `name` is not one of [`table_names`](Self::table_names), or if `writer` fails.
    fn write_csv(&self, name: &str, writer: impl Write) -> std::result::Result<(), Error>
    where
        Self: Sized,
    {
        self.table(name)?.write_csv(writer)
    }
}

/// A table's name, and the function that lays it out from a result of type `R`.
pub(crate) type Layout<R> = (&'static str, fn(&R) -> Table);

pub(crate) fn names<R: ?Sized>(layouts: &[Layout<R>]) -> Vec<&'static str> {
    layouts.iter().map(|&(name, _)| name).collect()
}

/// Builds the table called `name` from `result`, or fails if `layouts` has no such table.
pub(crate) fn lay_out<R: ?Sized>(layouts: &[Layout<R>], name: &str, result: &R) -> Result<Table> {
    match layouts.iter().find(|(known, _)| *known == name) {
        Some((_, table)) => Ok(table(result)),
        None => Err(Error::unknown("table", name, &names(layouts))),
    }
}

/// Implements [`Tables`] for a type, given how to get the [`Layout`]s of a result of that type.
macro_rules! tables_from {
    ($type:ty, |$result:pat_param| $layouts:expr) => {
        impl $crate::tables::Tables for $type {
            fn table_names(&self) -> Vec<&'static str> {
                let $result = self;
                $crate::tables::names($layouts)
            }

            fn table(&self, name: &str) -> std::result::Result<$crate::Table, $crate::Error> {
                let $result = self;
                $crate::tables::lay_out($layouts, name, self)
            }
        }
    };
}
pub(crate) use tables_from;
