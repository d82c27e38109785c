//! What must be read beside the limits that are advised for a crowd.

use super::limits::part_coins;
use super::strategies::side_bet_left_out;
use crate::output::words::{decimal, list, round_percent};
use crate::stats::significant;
use crate::study::limits::{Candidate, Goal, PairAdvice, Verdict};

/// Limits that shut out more of the crowd than this say so.
const FEW_PRICED_OUT: f64 = 0.25;

pub(super) fn cautions(advice: &PairAdvice, pair: &Candidate) -> Vec<String> {
    let priced_out = pair.priced_out_rate().filter(|rate| rate.value > FEW_PRICED_OUT);
    let priced_out = priced_out
        .map(|rate| format!("About {} of those who come will not sit down.", share(rate.value)));
    let all = [
        advice.is_past_every_stake(pair).then(|| "A higher maximum would change nothing.".into()),
        advice.best_play().and_then(if_all_played_best),
        priced_out,
        small_change(advice, pair),
        side_bet_left_out(&advice.label),
    ];
    all.into_iter().flatten().collect()
}

/// The goals that are met only through the guests' mistakes.
fn if_all_played_best(best: &Candidate) -> Option<String> {
    let would = |goal: Goal| {
        let value = goal.figure(&best.figures).value()?;
        Some(match goal {
            Goal::Profit => format!("the house would lose about {} a night", coins(-value)),
            Goal::Ruin => {
                format!("the chance that the bank runs out would be about {}", share(value))
            }
            Goal::Survival => format!("about {} of guests would survive", share(value)),
        })
    };
    let upshot = match best.verdict() {
        Verdict::Met => return None,
        Verdict::TooClose => "these limits might not meet every goal".into(),
        Verdict::Failed => {
            list(&best.goals_with(Verdict::Failed).filter_map(would).collect::<Vec<_>>())
        }
    };
    Some(format!("If every guest played best, {upshot}."))
}

fn small_change(advice: &PairAdvice, pair: &Candidate) -> Option<String> {
    let (step, label) = (advice.whole_coin_step, &advice.label);
    let steps = part_coins(step, &advice.goals)?;
    Some(match *label.book.players.start() {
        _ if step > pair.maximum() => "At these antes, payouts need parts of a coin.".into(),
        1 => format!("{steps} Other antes need small change."),
        // A full table of a known size may do with a smaller step.
        _ => format!("{steps} At others, some sizes of pot need small change."),
    })
}

/// To two digits.
pub(super) fn coins(amount: f64) -> String {
    decimal(significant(amount, 2), 1)
}

fn share(value: f64) -> String {
    round_percent(significant(value, 2))
}
