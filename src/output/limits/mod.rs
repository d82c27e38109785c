//! The output of `limits`: which minimum and maximum ante to post.
//!
//! `full_table` is for a table where every seat bets alike all night, `crowd` and `grids` are for
//! guests who come and go, and `plots` draws both. This file has the phrases that they share.

pub(crate) mod crowd;
pub(crate) mod full_table;
pub(crate) mod grids;
pub(crate) mod plots;

use super::document::Document;
use super::strategies::no_limits;
use super::words::{alternatives, list, round_percent};
use crate::game::number::grouped;
use crate::game::{AnteLimits, Label, PlayerAdvantage};
use crate::study::limits::{Goal, Limits, Remedy};

/// What is wrong with limits that fail `goal`.
fn failure(goal: Goal) -> &'static str {
    match goal {
        Goal::Edge => "has no edge",
        Goal::Profit => "misses the cost",
        Goal::Ruin => "risks the bank",
        Goal::Ceiling => "above the ceiling",
        Goal::Survival => "ruins too many",
        Goal::PricedOut => "prices out too many",
        Goal::Cut => "too small for the fee",
    }
}

/// The goals that have a setting. Only a crowd can be priced out.
pub(super) fn goals(settings: &Limits, has_crowd: bool) -> String {
    let mut goals = vec![
        "cover the cost".into(),
        format!(
            "keep the chance that the bank runs out to {}",
            round_percent(settings.house.max_ruin)
        ),
        format!("leave {} of players unruined", round_percent(settings.min_survival)),
    ];
    if has_crowd {
        goals.push(format!("price out at most {}", round_percent(settings.priced_out_allowed())));
    }
    format!("Limits must {}.", list(&goals))
}

/// The house, and any settings that narrow the search, for the line of what was assumed.
pub(super) fn settings_in_force(settings: &Limits) -> String {
    let mut text = super::house::house_conditions(&settings.house);
    if settings.step > 1 {
        text += &format!(" Antes go in steps of {}.", grouped(settings.step));
    }
    if settings.as_described {
        text += " The players are judged only as described.";
    }
    text
}

/// Says why rules that leave the house no edge get no limits.
fn no_edge(label: &Label) -> String {
    let against = if label.skill.is_some() { " against best play" } else { "" };
    let none = format!("No limits will do, because the house has no edge{against}.");
    label.beaten().map_or(none, no_limits)
}

/// The whole answer for rules that leave the house no edge.
fn no_edge_document(label: &Label, assumed: String) -> Document {
    let mut document = Document::new(no_edge(label), assumed);
    let search = match label.beaten() {
        Some(PlayerAdvantage::OnSideBet(_)) => "--prizes side --edge 3%..6%",
        _ => "--edge 2%..4%",
    };
    let game = label.book.name;
    document.support.text(format!("To find rules that pay, run: oddsmith sweep {game} {search}"));
    document
}

/// Says that no limits meet every goal, and what would do instead.
fn none_but(remedies: &[Remedy]) -> String {
    let mut text = String::from("No limits meet every goal.");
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

/// Says to post `minimum`, with `maximum` if one is needed.
fn post(minimum: &str, maximum: Option<u64>) -> String {
    match maximum.map(grouped) {
        Some(maximum) if maximum == minimum => format!("Post a fixed ante of {minimum}."),
        Some(maximum) => format!("Post a minimum of {minimum} and a maximum of {maximum}."),
        None => format!(
            "Post a minimum of {minimum}. No maximum is needed, since it cannot affect the house."
        ),
    }
}

/// Notes that payouts are whole coins only at multiples of `step`, unless `settings` keep to those.
fn whole_coin_note(step: u64, settings: &Limits) -> Option<String> {
    (!settings.step.is_multiple_of(step))
        .then(|| format!("Payouts are whole coins only at antes in steps of {}.", grouped(step)))
}

/// Words `limits` as `4 to 25`, or as `4` if they are equal.
pub(super) fn range(AnteLimits { min, max }: AnteLimits) -> String {
    if min == max { grouped(min) } else { format!("{} to {}", grouped(min), grouped(max)) }
}
