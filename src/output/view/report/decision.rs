//! What to post, for an owner: no keys, commands or statistics.

use crate::game::number::grouped;
use crate::output::view::{house_rules, limits, pairs};
use crate::output::words::{count, decimal, percent, round_percent};
use crate::stats::float;
use crate::study::crowd::{Candidate, PairAdvice};
use crate::study::report::{Brief, Decision, InDepth, Offer};

/// A paragraph for the rules as they are or for the best change, and one for any other change.
pub(super) fn advice(Decision { given, changes }: &Decision) -> Vec<String> {
    let trouble = match (float(&given.edge), &given.advice) {
        (0.0, _) => "The house has no edge",
        (..0.0, _) => "The house loses to best play",
        (_, Some(advice)) if advice.chosen().is_none() => {
            "No limits were found that meet every goal"
        }
        _ => return vec![verdict(given)],
    };
    let mut each = changes.iter().map(|(key, offer)| {
        let (change, edge) =
            (house_rules::one_change(&offer.rules, key), percent(float(&offer.edge)));
        format!("with {change}, for an edge of {edge}. {}", verdict(offer))
    });
    let first = match each.next() {
        Some(change) => format!("{trouble}, so play {change}"),
        None if given.has_edge() => verdict(given),
        None => format!("{trouble}, and no one of the usual house rules would give it enough."),
    };
    std::iter::once(first).chain(each.map(|change| format!("Or play {change}"))).collect()
}

/// What the crowd makes of one rule set.
pub(super) fn verdict(offer: &Offer) -> String {
    let Some(advice) = &offer.advice else {
        return "The built-in crowd does not fit these nights or limits, so it has none.".into();
    };
    match (advice.chosen(), offer.has_edge()) {
        (Some(pair), true) => post(pair, advice),
        (Some(pair), false) => format!(
            "At {} the house would make about {} a night, but only from its guests' mistakes.",
            pairs::name(pair),
            profit(pair)
        ),
        (None, true) => pairs::none_will_do(advice),
        (None, false) => "With no edge, no limits were found that meet every goal.".into(),
    }
}

fn post(pair: &Candidate, advice: &PairAdvice) -> String {
    let sentences = [
        Some(format!(
            "Post a minimum of {} and a maximum of {}: the house makes about {} a night after its cost.",
            grouped(pair.minimum()),
            grouped(pair.maximum()),
            profit(pair)
        )),
        limits::part_coins(advice.whole_coin_step, &advice.goals)
            .map(|warning| warning + " Other antes need small change."),
        (advice.best_play().filter(|best| !best.meets_goals()))
            .map(|_| "That counts on some guests playing badly.".into()),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// To two digits.
pub(super) fn profit(pair: &Candidate) -> String {
    let coins = pair.profit_per_night().map_or(0.0, |estimate| estimate.value);
    decimal(format!("{coins:.1e}").parse().unwrap_or(coins), 1)
}

pub(super) fn assumptions(depth: &InDepth, Brief { goals, crowd, .. }: &Brief) -> String {
    let guests = match (&crowd.name, crowd.is_illustration) {
        (Some(name), true) => format!("the {name} crowd (an illustration)"),
        (Some(file), false) => format!("the crowd in {file}"),
        (None, _) => "the crowd given".into(),
    };
    let chairs = (depth.decision.given.advice.as_ref())
        .map(|advice| format!(" at {}", count(advice.crowd.chairs as u64, "chair")));
    format!(
        "This assumes {}, and {guests}{}.",
        limits::funds(&goals.house),
        chairs.unwrap_or_default()
    )
}

pub(super) fn goals(Brief { goals, .. }: &Brief) -> String {
    format!(
        "Limits must cover the cost, keep the chance of ruin (that the bank runs out) to {}, and \
         let {} of guests survive (leave with enough to play). The nights were simulated, so a ± \
         marks how far a figure may be off by chance, 19 times in 20.",
        round_percent(goals.max_ruin),
        round_percent(goals.min_survival)
    )
}
