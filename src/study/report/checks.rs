//! A report's checks, gathered from all of its scenarios.

use super::{CrossCheck, GameStudy, Report};
use crate::game::Label;
use crate::stats::{Check, Seat, first_of_its_kind};

impl Report {
    /// Every check that was made, named by its scenario.
    pub(crate) fn checks(&self) -> Vec<Check> {
        self.games.iter().flat_map(GameStudy::checks).collect()
    }
}

impl GameStudy {
    /// This game's checks, without duplicates. The scenarios share their dice, so many of their
    /// checks are identical.
    fn checks(&self) -> Vec<Check> {
        let mut made: Vec<(&Label, &str, Vec<Check>)> = Vec::new();
        for CrossCheck { fast, plain, .. } in &self.scenarios {
            made.push((fast.label(), "fast", fast.flattened().checks));
            made.push((plain.label(), "plain", plain.flattened().checks));
        }
        if let Some(depth) = &self.depth {
            made.push((&depth.nights.label, "bankroll", depth.nights.odds().checks));
            made.push((&depth.limits.label, "limits", depth.limits.checks.clone()));
            let searches = depth.decision.offers().filter_map(|offer| offer.advice.as_ref());
            made.extend(searches.map(|it| (&it.label, "crowd", it.checks.clone())));
            made.extend(depth.tuning.iter().map(|it| (&it.table.label, "tune", it.cost_checks())));
        }
        let (mut all, mut is_new) = (Vec::new(), first_of_its_kind());
        for (label, route, checks) in made {
            let scenario = name(label);
            all.extend(checks.into_iter().filter(&mut is_new).map(|check| Check {
                name: format!("{} ({route}, {scenario})", check.name),
                ..check
            }));
        }
        all
    }
}

/// A scenario's game, rules, players and strategy, for the name of a check.
fn name(label: &Label) -> String {
    let players = format!("players={}", label.players);
    let parts = [label.book.name, &label.rules, &players, &label.strategy(Seat::Table)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
