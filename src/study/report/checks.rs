//! A report's checks, gathered from all of its scenarios.

use super::{CrossCheck, Finished, Report};
use crate::game::{GameOdds, Label};
use crate::stats::{Check, Seat};

impl Report {
    /// Every check that was made, named by its scenario.
    pub(crate) fn checks(&self) -> Vec<Check> {
        let mut all = Vec::new();
        let mut add = |label: &Label, route: &str, checks: &[Check]| {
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
            add(fast.label(), "fast", &fast.flattened().checks);
            add(plain.label(), "plain", &plain.flattened().checks);
        }
        for Finished { depth, .. } in self.finished() {
            add(&depth.nights.label, "bankroll", &depth.nights.odds().checks);
            add(&depth.limits.label, "limits", &depth.limits.checks);
            if let Some(tuning) = &depth.tuning {
                add(tuning.table.label(), "tune", &tuning.odds().checks);
            }
        }
        all
    }
}
