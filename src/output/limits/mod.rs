mod answer;
pub(crate) mod crowd;
pub(crate) mod full_table;
pub(crate) mod plots;

pub(super) use answer::full_table_answer;
pub(crate) use answer::full_table_warnings;

use super::words::round_percent;
use crate::game::number::grouped;
use crate::study::limits::Limits;

/// Only one who is at a shell is told of commands and flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    CommandLine,
    Owner,
}

/// Takes what those who must survive are called.
pub(super) fn goals_sentence(goals: &Limits, who: &str) -> String {
    let [ruin, survival] = [goals.max_ruin, goals.min_survival].map(round_percent);
    format!("Goals: house ruin at most {ruin}, {who} survival at least {survival}.")
}

/// Takes the smallest ante whose payouts are whole coins.
fn whole_coin_note(step: u64, goals: &Limits) -> Option<String> {
    (!goals.step.is_multiple_of(step))
        .then(|| format!("Payouts are whole coins only at antes in steps of {}.", grouped(step)))
}

/// To follow `ante` or `limits`, where only the multiples of a `step` were tried.
fn in_steps(step: u64) -> String {
    if step == 1 { String::new() } else { format!(" in steps of {}", grouped(step)) }
}
