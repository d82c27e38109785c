//! The report's advice on what to post, and on which rule to change first if need be. It is written
//! for an owner, with no commands or terms of statistics.

use super::house_rules;
use crate::game::number::grouped;
use crate::game::{PlayerAdvantage, in_antes};
use crate::output::house::{house_assumptions, rounded_coins};
use crate::output::limits::crowd::{self, cautions};
use crate::output::limits::{self, Audience};
use crate::output::strategies::no_limits;
use crate::output::words::{count, list, percent, round_percent};
use crate::stats::float;
use crate::study::limits::{Candidate, GoalVerdict};
use crate::study::report::{
    Decision, InDepth, Offer, ReportOptions, USUAL_EDGES, distance_from_usual,
};

/// What to do, and the cautions that must be read beside it.
pub(super) struct Recommendation {
    pub what: String,
    pub cautions: Vec<String>,
}

impl Recommendation {
    fn new(lead: String, offer: &Offer) -> Self {
        let posted = offer.advice.as_ref().zip(offer.pair_to_post());
        let cautions = posted.map(|(advice, pair)| cautions(advice, pair)).unwrap_or_default();
        Self { what: lead + &verdict(offer), cautions }
    }

    pub(super) fn in_full(self) -> String {
        [vec![self.what], self.cautions].concat().join(" ")
    }
}

/// The recommendations, best first. The first is for the rules as they are or for the best change
/// of rule, and any others are for other changes that would also do.
pub(super) fn advice(
    Decision { given, changes, .. }: &Decision,
    audience: Audience,
) -> Vec<Recommendation> {
    let trouble = match float(&given.edge) {
        _ if let Some(side_bet @ PlayerAdvantage::OnSideBet(_)) = given.beaten
            && changes.is_empty() =>
        {
            return vec![Recommendation { what: no_limits(side_bet), cautions: Vec::new() }];
        }
        0.0 if !given.has_edge() => "The house has no edge",
        ..0.0 => "The house loses to best play",
        _ if changes.is_empty() => return vec![Recommendation::new(String::new(), given)],
        _ => "No limits were found that meet every goal",
    };
    let mut all = Vec::new();
    for offer in changes {
        let (change, edge) = (change(offer, given, audience), edge(offer));
        let lead = match (all.is_empty(), offer.will_do()) {
            (true, true) => format!("{trouble}, so change one rule: play with {change}"),
            (false, true) => format!("Or play with {change}"),
            (true, false) if is_too_close(offer) => {
                format!("{trouble}. It may be enough to play with {change}")
            }
            (true, false) => format!("{trouble}. It would not be enough to play with {change}"),
            (false, false) => continue,
        };
        let [least, most] = USUAL_EDGES;
        let unusual = match distance_from_usual(&offer.edge).is_zero() {
            true => String::new(),
            false => format!(" No one change gives the usual {least}% to {most}%."),
        };
        let folds = folds(offer, given).unwrap_or_default();
        all.push(Recommendation::new(format!("{lead}, for {edge}.{unusual}{folds} "), offer));
    }
    if all.is_empty() {
        let what = format!("{trouble}, and no single usual change of rule would mend that.");
        all.push(Recommendation { what, cautions: Vec::new() });
    }
    all
}

/// Says what `offer` does to the fold rate of the `given` rules.
fn folds(offer: &Offer, given: &Offer) -> Option<String> {
    let [after, before] = [offer, given].map(|it| it.fold_rate.as_ref().map(float));
    Some(match (before?, after?) {
        (0.0, 0.0) => " Best play still never folds.".into(),
        (before, after) if before == after => {
            format!(" Best play still folds {} of hands.", percent(after))
        }
        (before, after) => {
            format!(
                " Best play then folds {} of hands, in place of {}.",
                percent(after),
                percent(before)
            )
        }
    })
}

/// Whether more trials might yet find limits for these rules.
fn is_too_close(offer: &Offer) -> bool {
    let nearest = offer.advice.as_ref().and_then(|advice| advice.nearest());
    let pays = |pair: &Candidate| pair.profit_per_night().is_some_and(|it| it.value >= 0.0);
    nearest.is_some_and(|pair| pair.verdict() == GoalVerdict::TooClose && pays(pair))
}

/// Words how `offer` differs from the `given` rules, to follow "with". At a command line the
/// settings are given too.
fn change(offer: &Offer, given: &Offer, audience: Audience) -> String {
    let words = house_rules::change(&offer.rules, &given.rules);
    match audience {
        Audience::CommandLine => {
            format!("{words} ({})", house_rules::settings(&offer.rules, &given.rules))
        }
        Audience::Owner => words,
    }
}

/// Words the edge of `offer`. If it depends on the pot, it is given at the minimum ante that is
/// advised, for a full table and for two players.
fn edge(offer: &Offer) -> String {
    let Some(full_table) = offer.cut else {
        return format!("an edge of {}", percent(float(&offer.edge)));
    };
    let ante = offer.pair_to_post().map_or(offer.posted.min, Candidate::minimum);
    let at = |players: u64| {
        let edge = in_antes(full_table.cut.of(ante * players)) / (ante * players) as f64;
        format!("{} with {players} players", percent(edge))
    };
    let mut edges = vec![at(full_table.players), at(2)];
    edges.dedup();
    format!("an edge at an ante of {} of {}", grouped(ante), list(&edges))
}

/// Gives the edge of the first advised change under the other reading of the rules, if it differs.
pub(super) fn other_reading(decision: &Decision) -> Option<String> {
    let offer = decision.changes.first()?;
    let edge = decision.other_reading_edge.as_ref().filter(|&edge| *edge != offer.edge)?;
    Some(format!(
        "With {}, the edge is {} if the table {}.",
        house_rules::change(&offer.rules, &decision.given.rules),
        percent(float(edge)),
        offer.rules.other_reading().reading()
    ))
}

/// Says which limits to post for the crowd under the rules of `offer`, or why there are none.
pub(super) fn verdict(offer: &Offer) -> String {
    if let Some(beaten) = offer.beaten {
        return no_limits(beaten);
    }
    let Some(advice) = &offer.advice else {
        return "The built-in crowd does not fit these nights or limits, so it has none.".into();
    };
    match (advice.chosen(), offer.has_edge()) {
        (Some(pair), true) => crowd::what_to_post(pair),
        (Some(pair), false) => format!(
            "At {} the house would make about {} a night, but only from its guests' mistakes.",
            limits::name(pair),
            profit(pair)
        ),
        (None, true) => crowd::none_meets_goals(advice),
        (None, false) => "With no edge, no limits were found that meet every goal.".into(),
    }
}

pub(super) fn profit(pair: &Candidate) -> String {
    rounded_coins(pair.profit_per_night().map_or(0.0, |estimate| estimate.value))
}

pub(super) fn assumptions(
    depth: &InDepth,
    ReportOptions { goals, crowd, .. }: &ReportOptions,
) -> String {
    let guests = match (&crowd.name, crowd.is_illustration) {
        (Some(name), true) => format!("the {name} crowd (an illustration)"),
        (Some(file), false) => format!("the crowd in {file}"),
        (None, _) => "the crowd given".into(),
    };
    let chairs = (depth.decision.given.advice.as_ref())
        .map(|advice| format!(" at {}", count(advice.crowd.chairs as u64, "chair")));
    format!(
        "This assumes {}, and {guests}{}.",
        house_assumptions(&goals.house),
        chairs.unwrap_or_default()
    )
}

pub(super) fn goals(ReportOptions { goals, .. }: &ReportOptions) -> String {
    format!(
        "Limits must cover the cost, keep the chance of ruin (that the bank runs out) to {}, and \
         let {} of guests survive (leave with enough to play). The nights were simulated, so a ± \
         marks how far a figure may be off by chance, 19 times in 20.",
        round_percent(goals.house.max_ruin),
        round_percent(goals.min_survival)
    )
}
