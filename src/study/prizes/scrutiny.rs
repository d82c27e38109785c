//! A closer look at one prize table, with all the other rules in force.

use super::PrizeTable;
use crate::error::Result;
use crate::game::Skill;
use crate::hand::PrizeKind;
use crate::scenario::{Rules, Scenario};
use crate::stats::float;

/// A closer look at one prize table with all the other rules in force: whether players can beat the
/// game, and how much the edge depends on the reading of the rules.
pub(crate) struct PrizeTableCheck {
    pub skill: Skill,
    pub edge: f64,
    /// The rules with their unclear point read the other way.
    pub other_rules: Rules,
    /// The prize table's edge under `other_rules`.
    pub other_edge: f64,
}

impl PrizeTableCheck {
    pub(crate) fn new(table: &PrizeTable, rules: &Rules) -> Result<Self> {
        let skill = |rules: &Rules| {
            let headline = Scenario::new(rules.clone()).solve()?.headline();
            Ok(headline.skill.expect("a game with prizes has a choice to make"))
        };
        let rules = table.applied_to(rules.clone())?;
        let other_rules = rules.other_reading();
        let other: Skill = skill(&other_rules)?;
        let other_edge = match other.side_bet.filter(|_| table.kind == PrizeKind::Side) {
            Some(side_bet) => float(&side_bet.edge),
            None => float(&other.best_play_edge),
        };
        Ok(Self { skill: skill(&rules)?, edge: table.edge, other_rules, other_edge })
    }
}
