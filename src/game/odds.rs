//! The results that all games have in common.
//!
//! Each game keeps its figures in a type of its own, which implements [`GameOdds`]. That flattens
//! into the public [`Odds`], a list of named metrics. [`metrics_table`] defines the columns of the
//! table `metrics`.

use std::sync::Arc;

use super::label::{Label, RULE_SET};
use crate::error::Result;
use crate::stats::{Check, Figure, Metric, Seat, disagreements};
use crate::tables::{Cell, Layout, Table, Tables, estimate_cells, lay_out, names};

/// The size and seed of the simulation that some estimates came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sample {
    pub size: u64,
    pub seed: u64,
}

/// The few figures by which different games and tables are compared.
pub(crate) struct Summary<'a> {
    /// Each seat's win rate.
    pub win_rates: Vec<&'a Figure>,
    /// The house edge over the whole table.
    pub house_edge: &'a Figure,
    /// `None` unless the game has a turn order.
    pub first_mover_advantage: Option<&'a Figure>,
    /// The figure that a requested precision applies to.
    pub main_figure: &'a Figure,
}

/// What every game's figures offer, whether they are exact alone or simulated too.
pub(crate) trait GameOdds: Tables {
    fn label(&self) -> &Label;

    fn sample(&self) -> Option<Sample>;

    fn summary(&self) -> Summary<'_>;

    /// Each seat's metrics, and then the whole table's.
    fn metrics(&self) -> Vec<Metric>;

    /// The cross-checks of everything that is not a metric.
    fn other_checks(&self) -> Vec<Check>;

    fn samples(&self) -> u64 {
        self.sample().map_or(0, |sample| sample.size)
    }

    fn flattened(&self) -> Odds {
        Odds::new(self.label().clone(), self.sample(), self.metrics(), self.other_checks())
    }
}

/// The figures of one scenario: exact, simulated, or both side by side.
#[derive(Clone)]
pub struct Odds {
    pub(crate) label: Label,
    pub(crate) sample: Option<Sample>,
    metrics: Vec<Metric>,
    pub(crate) checks: Vec<Check>,
    /// The full result that these figures came from, if it has more tables than `metrics`.
    source: Option<Arc<dyn Tables + Send + Sync>>,
}

impl Odds {
    pub(crate) fn new(
        label: Label,
        sample: Option<Sample>,
        metrics: Vec<Metric>,
        other_checks: Vec<Check>,
    ) -> Self {
        let checks = metrics.iter().filter_map(Metric::check).chain(other_checks).collect();
        Self { label, sample, metrics, checks, source: None }
    }

    /// These odds, with all the tables of the result that they came from.
    pub(crate) fn with_tables_of(self, source: impl Tables + Send + Sync + 'static) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    /// Every metric: each seat's in turn, and then the whole table's.
    pub fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    /// The metric of `seat` that is called `name`, such as the table's `house_edge`, if there is
    /// one.
    pub fn metric(&self, seat: Seat, name: &str) -> Option<&Metric> {
        self.metrics.iter().find(|metric| metric.seat() == seat && metric.name() == name)
    }

    /// How many rounds or nights were simulated; 0 for an exact count.
    pub fn samples(&self) -> u64 {
        self.sample.map_or(0, |sample| sample.size)
    }

    /// The names of the figures whose estimates are further from their exact values than chance can
    /// explain. For a correct simulation, this is empty in all but under one run in a million.
    pub fn disagreements(&self) -> Vec<&str> {
        disagreements(&self.checks, self.checks.len())
    }
}

impl std::fmt::Debug for Odds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Odds").field("metrics", &self.metrics).finish_non_exhaustive()
    }
}

pub(crate) const METRICS: &str = "metrics";

const TABLES: &[Layout<Odds>] = &[(METRICS, metrics_table)];

impl Tables for Odds {
    fn table_names(&self) -> Vec<&'static str> {
        self.source.as_ref().map_or_else(|| names(TABLES), |source| source.table_names())
    }

    fn table(&self, name: &str) -> Result<Table> {
        self.source
            .as_ref()
            .map_or_else(|| lay_out(TABLES, name, self), |source| source.table(name))
    }
}

/// The table `metrics`, which every count and simulation has: a row for each metric.
pub(crate) fn metrics_table(odds: &Odds) -> Table {
    let row = |metric: &Metric| {
        let seat = match metric.seat() {
            Seat::Number(number) => Cell::from(number),
            Seat::Table => "table".into(),
        };
        let fraction = metric.fraction().map(|fraction| &fraction.0);
        let (numerator, denominator) =
            fraction.map(|it| (it.numerator().clone(), it.denominator().clone().into())).unzip();
        (odds.label.cells().with("seat", seat))
            .with("strategy", odds.label.strategy(metric.seat()))
            .with("metric", metric.name())
            .with("samples", odds.sample.map(|sample| sample.size))
            .with("seed", odds.sample.map(|sample| sample.seed))
            .join(estimate_cells("", metric.estimate()))
            .with("exact", metric.exact())
            .with("exact_numerator", numerator.map(Cell::Digits))
            .with("exact_denominator", denominator.map(Cell::Digits))
            .with("z", metric.estimate().and_then(|estimate| estimate.z))
    };
    let mut table = Table::new(odds.metrics().iter().map(row)).ending_with(RULE_SET);
    if let Some(ante) = odds.label.ante {
        table.add_column("ante", std::iter::repeat(ante.into()));
    }
    table
}
