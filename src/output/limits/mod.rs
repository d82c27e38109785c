//! The output of `limits`: which minimum and maximum ante to post.
//!
//! `full_table` is for a table where every seat bets alike all night, `crowd` and `grids` are for
//! guests who come and go, and `plots` draws both. This file has the phrases that they share.

pub(crate) mod crowd;
pub(crate) mod full_table;
pub(crate) mod grids;
pub(crate) mod plots;

use super::strategies::no_limits;
use super::words::{alternatives, list, round_percent};
use crate::game::number::grouped;
use crate::game::{AnteLimits, Label};
use crate::study::limits::{Goal, Goals, Limits, Remedy};

/// Who will read a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Someone at a terminal, who can be told which command or flag to try.
    CommandLine,
    /// The table's owner, reading the report's page, who is told of no commands or flags.
    Owner,
}

/// What is wrong with limits that fail `goal`.
fn failure(goal: Goal) -> &'static str {
    match goal {
        Goal::Edge => "no edge",
        Goal::Profit => "misses the cost",
        Goal::Ruin => "risks the bank",
        Goal::Ceiling => "above the ceiling",
        Goal::Survival => "too many ruined",
        Goal::PricedOut => "too many priced out",
        Goal::Cut => "fee too large",
    }
}

/// The goals that have a setting. `who` is the word for those who must survive.
fn goals_sentence(settings: &Limits, who: &str, prices_out: bool) -> String {
    let mut goals = vec![
        format!("ruin at most {}", round_percent(settings.house.max_ruin)),
        format!("{who} survival at least {}", round_percent(settings.min_survival)),
    ];
    if prices_out {
        goals.push(format!("at most {} priced out", round_percent(settings.max_priced_out)));
    }
    let cases = if settings.as_described { ", judged only as described" } else { "" };
    format!("Goals: {}{cases}.", goals.join(", "))
}

/// Says why no limits will do, if the rules leave the house no edge.
fn no_edge(label: &Label, goals: &Goals, audience: Audience) -> Option<String> {
    let why = match label.beaten() {
        _ if goals.can_have_edge => return None,
        Some(beaten) => no_limits(beaten),
        None if label.skill.is_some() => {
            "No limits will do, because the house has no edge against best play.".into()
        }
        None => "No limits will do, because the house has no edge.".into(),
    };
    let is_side_bet = matches!(label.beaten(), Some(crate::game::PlayerAdvantage::OnSideBet(_)));
    Some(match audience {
        Audience::CommandLine if !is_side_bet => format!(
            "{why} To find house rules that pay, run: oddsmith sweep {} --edge 2%..4%",
            label.book.name
        ),
        _ => why,
    })
}

/// Says that no limits meet every goal, and what would do instead.
fn none_but(remedies: &[Remedy], settings: &Limits) -> String {
    let steps = match settings.step {
        1 => String::new(),
        step => format!(" in steps of {}", grouped(step)),
    };
    let mut text = format!("No limits{steps} meet every goal.");
    if remedies.iter().any(|remedy| remedy.bank.is_some() && remedy.changes() == 1) {
        text += " The bank is too small.";
    }
    if !remedies.is_empty() {
        let remedies: Vec<_> = remedies.iter().map(remedy).collect();
        text += &format!(" It would be enough to have {}.", alternatives(&remedies));
    }
    text
}

fn remedy(remedy: &Remedy) -> String {
    let changes = [
        remedy.bank.map(|bank| format!("a bank of {}", grouped(bank))),
        remedy.cost.map(|cost| format!("a cost of {} a night", grouped(cost))),
        remedy.purse.map(|purse| format!("a purse of {}", grouped(purse))),
        remedy.min_survival.map(|share| format!("a survival goal of {}", round_percent(share))),
        remedy.max_priced_out.map(|share| format!("up to {} priced out", round_percent(share))),
    ];
    let changes: Vec<_> = changes.into_iter().flatten().collect();
    format!("{} (at an ante of {})", list(&changes), range(remedy.limits))
}

/// Notes that payouts are whole coins only at multiples of `step`, unless `settings` keep to those.
fn whole_coin_note(step: u64, settings: &Limits) -> Option<String> {
    (!settings.step.is_multiple_of(step))
        .then(|| format!("Payouts are whole coins only at antes in steps of {}.", grouped(step)))
}

/// Words `limits` as `4 to 25`, or as `4` if they are equal.
fn range(AnteLimits { min, max }: AnteLimits) -> String {
    if min == max { grouped(min) } else { format!("{} to {}", grouped(min), grouped(max)) }
}
