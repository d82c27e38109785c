//! The one result type of enumeration and simulation alike.

use super::Rulebook;
use crate::stats::{Check, Figure, Metric, Seat, disagreements};
use crate::table::{Cell, Row, Table};

/// Which game was played, and by whom.
#[derive(Clone)]
pub(crate) struct Label {
    pub book: &'static Rulebook,
    /// The keys that differ from the published game.
    pub rules: String,
    pub players: usize,
    /// One a seat, or none in a game without choices.
    pub strategies: Vec<String>,
}

impl Label {
    /// A seat's strategy. The table's is the one that all share, or else each in turn.
    pub(crate) fn strategy(&self, seat: Seat) -> String {
        let shared = self.strategies.windows(2).all(|pair| pair[0] == pair[1]);
        match seat {
            Seat::Number(number) => self.strategies.get(number - 1).cloned().unwrap_or_default(),
            Seat::Table if shared => self.strategy(Seat::Number(1)),
            Seat::Table => self.strategies.join("; "),
        }
    }

    /// The cells that lead a row wherever scenarios are stacked.
    pub(crate) fn cells(&self) -> Row {
        self.game_cells().with("strategy", self.strategy(Seat::Table))
    }

    fn game_cells(&self) -> Row {
        Row::new()
            .with("game", self.book.name)
            .with("rules", self.rules.as_str())
            .with("players", self.players)
    }
}

/// The simulation behind some estimates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sample {
    pub size: u64,
    pub seed: u64,
}

/// The figures of one scenario: exact, simulated, or both side by side.
#[derive(Clone)]
pub struct Odds {
    pub(crate) label: Label,
    pub(crate) sample: Option<Sample>,
    metrics: Vec<Metric>,
    details: Vec<Table>,
    pub(crate) checks: Vec<Check>,
}

impl Odds {
    pub(crate) fn new(label: Label, sample: Option<Sample>, metrics: Vec<Metric>) -> Self {
        let checks = metrics.iter().filter_map(Metric::check).collect();
        Self { label, sample, metrics, details: Vec::new(), checks }
    }

    /// Every metric, seat by seat and then the table's.
    pub fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    /// One metric, such as the table's `house_edge`.
    pub fn metric(&self, seat: Seat, name: &str) -> Option<&Metric> {
        self.metrics.iter().find(|metric| metric.seat() == seat && metric.name() == name)
    }

    /// How many rounds or nights were simulated; 0 for an exact count.
    pub fn samples(&self) -> u64 {
        self.sample.map_or(0, |sample| sample.size)
    }

    /// The figures whose estimates are further from their exact values than chance can explain.
    /// A correct simulation has any in under one run in a million.
    pub fn disagreements(&self) -> Vec<&str> {
        disagreements(&self.checks, self.checks.len())
    }

    /// A metric's figure, which is blank if this game has no such metric.
    pub(crate) fn figure(&self, seat: Seat, name: &str) -> &Figure {
        static BLANK: Figure = Figure { exact: None, estimate: None, surprise: None };
        self.metric(seat, name).map_or(&BLANK, |metric| &metric.figure)
    }

    pub(crate) fn add_detail(
        &mut self,
        name: &'static str,
        rows: impl IntoIterator<Item = DetailRow>,
    ) {
        let rows: Vec<Row> = rows.into_iter().map(|row| self.finish_row(row)).collect();
        self.details.push(Table::new(name, rows));
    }

    fn finish_row(&mut self, DetailRow { title, mut row, figures }: DetailRow) -> Row {
        for (column, figure) in figures.into_iter().filter(|_| self.sample.is_some()) {
            let estimate = figure.estimate;
            let interval = estimate.and_then(|estimate| estimate.interval);
            row = row
                .with(format!("{column}_estimate"), estimate.map(|it| it.value))
                .with(format!("{column}_std_error"), estimate.and_then(|it| it.std_error))
                .with(format!("{column}_ci_low"), interval.map(|(low, _)| low))
                .with(format!("{column}_ci_high"), interval.map(|(_, high)| high));
            let check = |surprise| Check { name: format!("{column} of {title}"), surprise };
            self.checks.extend(figure.surprise.map(check));
        }
        row
    }

    /// The rows of a table other than `metrics`; none if this game has no such table.
    pub(crate) fn detail(&self, name: &str) -> &[Row] {
        self.details.iter().find(|table| table.name == name).map_or(&[], |table| &table.rows)
    }

    pub(crate) fn metric_rows(&self) -> impl Iterator<Item = Row> {
        self.metrics.iter().map(|metric| {
            (self.label.game_cells())
                .with("seat", metric.seat())
                .with("strategy", self.label.strategy(metric.seat()))
                .with("metric", metric.name())
                .with("samples", self.sample.map(|sample| sample.size))
                .with("seed", self.sample.map(|sample| sample.seed))
                .join(metric.value_cells())
        })
    }

    /// `metrics`, then the game's own tables.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let metrics = Table::new("metrics", self.metric_rows());
        std::iter::once(metrics).chain(self.details.iter().cloned()).collect()
    }
}

impl std::fmt::Debug for Odds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Odds").field("metrics", &self.metrics).finish_non_exhaustive()
    }
}

/// A row whose figures each show an exact value and, after a simulation, an estimate.
pub(crate) struct DetailRow {
    /// Names the row in a failed check.
    title: String,
    row: Row,
    figures: Vec<(&'static str, Figure)>,
}

impl DetailRow {
    pub(crate) fn new(title: String) -> Self {
        Self { title, row: Row::new(), figures: Vec::new() }
    }

    pub(crate) fn cell(self, column: &'static str, cell: impl Into<Cell>) -> Self {
        Self { row: self.row.with(column, cell), ..self }
    }

    pub(crate) fn figure(self, column: &'static str, figure: Figure) -> Self {
        let mut row = self.cell(column, figure.exact_value());
        row.figures.push((column, figure));
        row
    }
}
