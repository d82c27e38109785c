//! The report's CSV tables. Each stacks the rows of every scenario, led by columns that name it.

use std::slice;
use std::sync::Arc;

use crate::game::{Label, RULE_SET, metrics_table};
use crate::hand::POSITIONS;
use crate::stats::{Figure, Seat, disagreements};
use crate::study::bankroll::{FIGURES, PERCENTILES};
use crate::study::limits::{CROWD_TABLES, FULL_TABLE_TABLES};
use crate::study::report::{CrossCheck, Findings, InDepth, Report, RuleSetStudy, Subject};
use crate::study::tune::{CHECKLISTS, RULES_OF_THUMB, THRESHOLDS};
use crate::tables::{Row, Table};

const SUMMARY: &str = "summary";
const PLAIN_METRICS: &str = "plain-metrics";
const CONVERGENCE: &str = "convergence";
/// The `metrics` of a player's nights, renamed because the odds have a table of that name.
const BANKROLL: &str = "bankroll";

/// The names of the tables that [`tables`] will make, which are needed before anything is played.
pub(crate) fn names(subjects: &[Subject]) -> Vec<&'static str> {
    let mut names = vec![SUMMARY, PLAIN_METRICS, CONVERGENCE, BANKROLL, PERCENTILES.0];
    names.extend(crate::tables::names(CROWD_TABLES));
    names.extend(crate::tables::names(FULL_TABLE_TABLES));
    for rules in subjects.iter().map(|subject| &subject.scenario.rules) {
        names.extend(rules.table_names(true));
        if rules.takes_strategy() {
            names.extend([THRESHOLDS.0, RULES_OF_THUMB.0, CHECKLISTS.0]);
        }
    }
    names[1..].sort_unstable();
    names.dedup();
    names
}

/// Makes every table of `report`, with the summary first.
pub(crate) fn tables(report: &Report) -> Vec<(&'static str, Table)> {
    let mut stacks: Vec<(&str, Table)> = Vec::new();
    let mut stack = |name, label: &Label, rows: Vec<Row>| {
        let lead = Arc::new(label.cells().with("strategy", label.strategy(Seat::Table)));
        let rows = rows.into_iter().map(|row| row.led_by(&lead));
        match stacks.iter_mut().find(|(stacked, _)| *stacked == name) {
            Some((_, table)) => table.extend(rows),
            None => stacks.push((name, Table::new(rows))),
        }
    };
    let checks = report.checks().len();
    for scenario @ CrossCheck { fast, plain, .. } in report.cross_checks() {
        stack(SUMMARY, fast.label(), vec![summary_row(scenario, checks)]);
        for name in fast.table_names().into_iter().filter(|&name| name != POSITIONS.0) {
            stack(name, fast.label(), fast.table(name).expect("it has the tables it names").rows);
        }
        stack(PLAIN_METRICS, plain.label(), metrics_table(&plain.flattened()).rows);
    }
    for RuleSetStudy { main, depth, .. } in report.finished().flat_map(RuleSetStudy::rule_sets) {
        if let Some(tuning) = &depth.tuning {
            stack(THRESHOLDS.0, main.fast.label(), THRESHOLDS.1(tuning).rows);
            for (name, table) in [RULES_OF_THUMB, CHECKLISTS] {
                stack(name, main.fast.label(), table(&tuning.simple).rows);
            }
            // The positions are the same in every scenario, and too many to repeat.
            if tuning.table.shown().any() {
                stack(POSITIONS.0, main.fast.label(), POSITIONS.1(&tuning.table).rows);
            }
        }
        stack(CONVERGENCE, main.fast.label(), convergence_rows(depth));
        for (name, table) in FULL_TABLE_TABLES {
            stack(name, &depth.limits.label, table(&depth.limits).rows);
        }
    }
    for Findings { decision, nights, .. } in report.finished().map(|it| it.findings) {
        for (name, table) in [(BANKROLL, FIGURES.1), PERCENTILES] {
            let rows = table(slice::from_ref(nights)).rows.into_iter();
            stack(
                name,
                &nights.label,
                rows.map(|row| row.with("ante", nights.night.ante)).collect(),
            );
        }
        for advice in decision.offers().filter_map(|offer| offer.advice.as_ref()) {
            for (name, table) in CROWD_TABLES {
                stack(name, &advice.label, table(advice).rows);
            }
        }
    }
    stacks.into_iter().map(|(name, table)| (name, table.ending_with(RULE_SET))).collect()
}

/// The row for one scenario. `checks` is the number of cross-checks in the whole report, which sets
/// how large a difference counts as a disagreement.
fn summary_row(CrossCheck { fast, plain, .. }: &CrossCheck, checks: usize) -> Row {
    let summary = fast.summary();
    let figures = [
        ("win_rate", Some(summary.win_rates[0])),
        ("house_edge", Some(summary.house_edge)),
        ("first_mover_advantage", summary.first_mover_advantage),
    ];
    let mut row = Row::new().with("rounds", fast.samples());
    for (name, figure) in figures {
        row = row
            .with(name, figure.and_then(|it| it.estimate).map(|estimate| estimate.value))
            .with(format!("{name}_exact"), figure.and_then(Figure::exact_value));
    }
    let agrees =
        [fast, plain].iter().all(|odds| disagreements(&odds.flattened().checks, checks).is_empty());
    row.with("agrees", agrees)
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
