//! A report's tables, each with its scenarios stacked.

use super::{bankroll, crowd, hand, limits, metrics};
use crate::game::Label;
use crate::output::table::{Row, Table};
use crate::output::view::odds_tables;
use crate::stats::{Figure, Seat, disagreements};
use crate::study::report::{CrossCheck, Finished, InDepth, Report, Subject};

const SUMMARY: &str = "summary";
const PLAIN_METRICS: &str = "plain-metrics";
const CONVERGENCE: &str = "convergence";
const CANDIDATES: &str = "candidates";
const TUNED: [&str; 2] = ["thresholds", "rules-of-thumb"];

type Rows = fn(&InDepth) -> (&Label, Vec<Row>);

/// The tables that every game's main scenario has, with whose rows they are.
const IN_DEPTH: [(&str, Rows); 4] = [
    ("bankroll", |it| (&it.nights.label, at_ante(it, bankroll::metric_rows(&it.nights)))),
    ("percentiles", |it| (&it.nights.label, at_ante(it, bankroll::percentile_rows(&it.nights)))),
    ("limits", |it| (&it.limits.label, limits::limit_rows(&it.limits))),
    ("antes", |it| (&it.limits.label, limits::ante_rows(&it.limits))),
];

fn at_ante(depth: &InDepth, rows: Vec<Row>) -> Vec<Row> {
    rows.into_iter().map(|row| row.with("ante", depth.nights.night.ante)).collect()
}

/// The names that [`tables`] will give, which are needed before anything is played.
pub(crate) fn names(subjects: &[Subject]) -> Vec<&'static str> {
    let mut names = vec![SUMMARY, PLAIN_METRICS, CONVERGENCE, CANDIDATES];
    names.extend(IN_DEPTH.map(|(name, _)| name));
    for rules in subjects.iter().map(|subject| &subject.scenario.rules) {
        names.extend(rules.book().tables);
        names.extend(TUNED.iter().filter(|_| rules.takes_strategy()));
    }
    names[1..].sort_unstable();
    names.dedup();
    names
}

/// The summary comes first.
pub(crate) fn tables(report: &Report) -> Vec<Table> {
    let mut stacks: Vec<Table> = Vec::new();
    let mut stack = |name, label: &Label, rows: Vec<Row>| {
        let lead = metrics::scenario_cells(label).with("strategy", label.strategy(Seat::Table));
        let rows = rows.into_iter().map(|row| lead.clone().join(row));
        match stacks.iter_mut().find(|stack| stack.name == name) {
            Some(stack) => stack.extend(rows),
            None => stacks.push(Table::new(name, rows)),
        }
    };
    let checks = report.checks().len();
    for scenario @ CrossCheck { fast, plain, .. } in report.cross_checks() {
        stack(SUMMARY, fast.label(), vec![summary_row(scenario, checks)]);
        odds_tables(fast).into_iter().for_each(|table| stack(table.name, fast.label(), table.rows));
        stack(PLAIN_METRICS, plain.label(), metrics::rows(&plain.flattened()));
    }
    for Finished { main, depth, .. } in report.finished() {
        if let Some(tuning) = &depth.tuning {
            for table in [hand::thresholds(tuning), hand::rules_of_thumb(tuning)] {
                stack(table.name, main.fast.label(), table.rows);
            }
        }
        stack(CONVERGENCE, main.fast.label(), convergence_rows(depth));
        for (name, rows) in IN_DEPTH {
            let (label, rows) = rows(depth);
            stack(name, label, rows);
        }
        for advice in depth.decision.offers().filter_map(|offer| offer.advice.as_ref()) {
            stack(CANDIDATES, &advice.label, crowd::candidates(advice).rows);
        }
    }
    stacks
}

/// Takes the number of checks that the whole report made.
fn summary_row(CrossCheck { fast, plain, .. }: &CrossCheck, checks: usize) -> Row {
    let summary = fast.summary();
    let figures = [
        ("win_rate", Some(summary.win_rates[0])),
        ("house_edge", Some(summary.house_edge)),
        ("first_mover_advantage", summary.first_mover_advantage),
    ];
    let with_figure = |row: Row, (name, figure): (&'static str, Option<&Figure>)| {
        row.with(name, figure.and_then(|it| it.estimate).map(|estimate| estimate.value))
            .with(format!("{name}_exact"), figure.and_then(Figure::exact_value))
    };
    let agrees =
        [fast, plain].iter().all(|odds| disagreements(&odds.flattened().checks, checks).is_empty());
    let lead = Row::new().with("rounds", fast.samples());
    figures.into_iter().fold(lead, with_figure).with("agrees", agrees)
}

fn convergence_rows(depth: &InDepth) -> Vec<Row> {
    let row = |(rounds, figure): &(u64, Figure)| {
        Row::new()
            .with("metric", depth.main_metric.name)
            .with("rounds", *rounds)
            .with("estimate", figure.estimate.map(|estimate| estimate.value))
            .with("std_error", figure.estimate.and_then(|estimate| estimate.std_error))
            .with("exact", figure.exact_value())
    };
    depth.convergence.iter().map(row).collect()
}
