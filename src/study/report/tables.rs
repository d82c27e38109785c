//! A report's checks and tables, gathered from all of its scenarios.

use super::{CrossCheck, InDepth, Report, Subject};
use crate::game::Odds;
use crate::stats::{Check, Seat, disagreements};
use crate::table::{Row, Table};

impl Report {
    /// Every check that was made, named by its scenario.
    pub(crate) fn checks(&self) -> Vec<Check> {
        let mut all = Vec::new();
        let mut add = |odds: &Odds, route: &str, checks: &[Check]| {
            let label = &odds.label;
            let scenario = format!(
                "{} {} players={} {}",
                label.book.name,
                label.rules,
                label.players,
                label.strategy(Seat::Table)
            );
            let scenario = scenario.split_whitespace().collect::<Vec<_>>().join(" ");
            all.extend(checks.iter().map(|check| Check {
                name: format!("{} ({route}, {scenario})", check.name),
                ..*check
            }));
        };
        for CrossCheck { fast, plain, .. } in self.cross_checks() {
            add(fast, "fast", &fast.checks);
            add(plain, "plain", &plain.checks);
        }
        for depth in self.games.iter().filter_map(|game| game.depth.as_ref()) {
            let odds = &depth.nights.odds;
            add(odds, "bankroll", &odds.checks);
            add(odds, "limits", &depth.limits.checks());
            depth.tuning.iter().for_each(|tuning| add(&tuning.odds, "tune", &tuning.checks()));
        }
        all
    }

    pub(crate) fn summary(&self) -> Table {
        let among = self.checks().len();
        let rows = self.cross_checks().map(|CrossCheck { fast, plain, .. }| {
            let figures = [
                (Seat::Number(1), "win_rate"),
                (Seat::Table, "house_edge"),
                (Seat::Table, "first_mover_advantage"),
            ];
            let row = figures.into_iter().fold(
                fast.label.cells().with("rounds", fast.samples()),
                |row, (seat, name)| {
                    let figure = fast.figure(seat, name);
                    row.with(name, figure.estimate.map(|estimate| estimate.value))
                        .with(format!("{name}_exact"), figure.exact_value())
                },
            );
            row.with(
                "agrees",
                [fast, plain].iter().all(|odds| disagreements(&odds.checks, among).is_empty()),
            )
        });
        Table::new("summary", rows)
    }

    /// The summary, then every other table with its scenarios stacked.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let mut stacks = vec![self.summary()];
        let mut stack = |lead: Row, table: Table| {
            let rows = table.rows.into_iter().map(|row| lead.clone().join(row));
            match stacks.iter_mut().find(|stack| stack.name == table.name) {
                Some(stack) => stack.extend(rows),
                None => stacks.push(Table::new(table.name, rows)),
            }
        };
        for CrossCheck { fast, plain, .. } in self.cross_checks() {
            fast.tables().into_iter().for_each(|table| stack(fast.label.cells(), table));
            stack(plain.label.cells(), Table::new("plain-metrics", plain.metric_rows()));
        }
        for depth in self.games.iter().filter_map(|game| game.depth.as_ref()) {
            let lead = depth.nights.odds.label.cells();
            depth.tuning.iter().for_each(|tuning| stack(lead.clone(), tuning.thresholds_table()));
            stack(lead.clone(), depth.convergence_table());
            stack(lead.clone(), Table::new("bankroll", depth.nights.metric_rows()));
            stack(lead, Table::new("percentiles", depth.nights.percentiles.clone()));
            depth
                .limits
                .tables()
                .into_iter()
                .for_each(|table| stack(depth.limits.label.cells(), table));
        }
        stacks
    }
}

/// The names that [`Report::tables`] will give.
pub(crate) fn table_names(subjects: &[Subject]) -> Vec<&'static str> {
    let mut names = vec![
        "summary",
        "plain-metrics",
        "convergence",
        "bankroll",
        "percentiles",
        "limits",
        "antes",
    ];
    for rules in subjects.iter().map(|subject| &subject.scenario.rules) {
        names.extend(rules.book().tables);
        names.extend(rules.has_fold().then_some("thresholds"));
    }
    names[1..].sort_unstable();
    names.dedup();
    names
}

impl InDepth {
    fn convergence_table(&self) -> Table {
        let rows = self.convergence.iter().map(|(rounds, figure)| {
            Row::new()
                .with("metric", self.metric)
                .with("rounds", *rounds)
                .with("estimate", figure.estimate.map(|estimate| estimate.value))
                .with("std_error", figure.estimate.and_then(|estimate| estimate.std_error))
                .with("exact", figure.exact_value())
        });
        Table::new("convergence", rows)
    }
}
