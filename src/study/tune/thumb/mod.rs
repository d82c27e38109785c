//! Rules of thumb: the cheapest strategies that can be said in a few conditions.

mod candidates;
mod rule;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use rule::{Condition, Rule, When};

use super::Score;
use crate::error::Result;
use crate::hand::{StartingHand, Strategy};

const MAX_CONDITIONS: usize = 3;

/// The cheapest strategy that joins at most [`conditions`](Self::conditions) conditions with `or`,
/// out of `pair`, `sum >= N`, `high >= N`, `low >= N` and `gap <= N`.
///
/// If the rules have a raise, it may have as many conditions again for raising, and no other pair
/// of such rules costs less. Among strategies of equal cost, it has the fewest conditions.
#[derive(Debug, Clone)]
pub struct RuleOfThumb {
    conditions: usize,
    pub(crate) rule: Rule,
    score: Score,
}

impl RuleOfThumb {
    /// Finds the best rule for each number of conditions, from 1, and rates it with `score`.
    pub(super) fn find(
        hands: &[StartingHand],
        score: impl Fn(&dyn Strategy) -> Result<Score>,
    ) -> Result<Vec<Self>> {
        let rules = (1..).zip(search::best_rules(hands));
        rules
            .map(|(conditions, rule)| Ok(Self { conditions, score: score(&rule)?, rule }))
            .collect()
    }

    /// The most conditions that it was allowed. It has fewer if more would gain nothing.
    pub fn conditions(&self) -> usize {
        self.conditions
    }

    /// How it fares. [`Score::strategy`] gives it in a form that
    /// [`parse_strategy`](crate::parse_strategy) reads.
    pub fn score(&self) -> &Score {
        &self.score
    }
}
