//! The output of `limits`: which minimum and maximum ante to post.
//!
//! `full_table` and `answer` are for a table where every seat bets alike all night, `crowd` and
//! `what_if` are for guests who come and go, and `plots` draws both. This file has the phrases that
//! they share.

mod answer;
pub(crate) mod crowd;
pub(crate) mod full_table;
pub(crate) mod plots;
pub(crate) mod what_if;

pub(super) use answer::full_table_answer;
pub(crate) use answer::full_table_warnings;

use super::words::round_percent;
use crate::game::number::grouped;
use crate::study::limits::{Candidate, LimitGoal, Limits};

/// Who will read a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Someone at a terminal, who can be told which command or flag to try.
    CommandLine,
    /// The table's owner, reading the report's page, who is told of no commands or flags.
    Owner,
}

/// States the goals. `who` is the word for those who must survive: "player" or "guest".
pub(super) fn goals_sentence(goals: &Limits, who: &str) -> String {
    let [ruin, survival] = [goals.house.max_ruin, goals.min_survival].map(round_percent);
    format!("Goals: house ruin at most {ruin}, {who} survival at least {survival}.")
}

/// Notes that payouts are whole coins only at multiples of `step`, unless `goals` keep to those.
fn whole_coin_note(step: u64, goals: &Limits) -> Option<String> {
    (!goals.step.is_multiple_of(step))
        .then(|| format!("Payouts are whole coins only at antes in steps of {}.", grouped(step)))
}

/// The letters by which a grid says which goals `pair` fails.
fn failure_marks(pair: &Candidate) -> String {
    let letter = |goal| match goal {
        LimitGoal::Profit => 'p',
        LimitGoal::Ruin => 'r',
        LimitGoal::Survival => 's',
    };
    pair.goals_missed().into_iter().map(letter).collect()
}

/// A phrase to follow "ante" or "limits", if only multiples of `step` were tried.
fn in_steps(step: u64) -> String {
    if step == 1 { String::new() } else { format!(" in steps of {}", grouped(step)) }
}

/// Names a crowd's limits, as `4 to 25`.
pub(crate) fn name(pair: &Candidate) -> String {
    format!("{} to {}", grouped(pair.minimum()), grouped(pair.maximum()))
}
