//! The report's advice on what to post, and on which rule to change first if need be. It is written
//! for an owner, with no commands or terms of statistics.

use super::house_rules::{self, Wording};
use crate::game::PlayerAdvantage;
use crate::game::number::grouped;
use crate::output::house::{house_assumptions, rounded_coins};
use crate::output::limits::{Audience, crowd};
use crate::output::strategies::no_limits;
use crate::output::words::{count, list, percent, round_percent};
use crate::stats::float;
use crate::study::limits::PairAdvice;
use crate::study::report::{
    Decision, Offer, ReportOptions, USUAL_EDGES, count_changed_keys, distance_from_usual,
};

/// The one thing to do: the rule to change, if any, and the limits to post.
pub(super) fn instruction(
    Decision { given, changes, .. }: &Decision,
    audience: Audience,
) -> String {
    let trouble = match float(&given.edge) {
        _ if let Some(side_bet @ PlayerAdvantage::OnSideBet(_)) = given.beaten
            && changes.is_empty() =>
        {
            return no_limits(side_bet);
        }
        _ if given.will_do() => return verdict(given),
        0.0 if !given.has_edge() => "The house has no edge",
        ..0.0 => "The house loses to best play",
        _ if changes.is_empty() => return verdict(given),
        _ => "No limits were found that meet every goal",
    };
    let Some(offer) = changes.first() else {
        return format!("{trouble}, and no single usual change of rule would mend that.");
    };
    let lead = match offer.will_do() {
        true => format!("{trouble}, so change one rule: play with"),
        false if offer.advice.as_ref().is_some_and(PairAdvice::is_too_close_to_call) => {
            format!("{trouble}. It may be enough to play with")
        }
        false => format!(
            "{trouble}, and no one change of rule is enough, so do not open this table yet. The first \
             step is to play with"
        ),
    };
    format!("{lead} {} {}", change_and_effect(offer, given, audience), verdict(offer))
}

/// The sentences that must be read beside the limits of `offer`.
pub(super) fn cautions(offer: &Offer) -> Vec<String> {
    offer.advice.iter().flat_map(crowd::cautions).collect()
}

/// Says why the first change is advised, if a second would also do.
pub(super) fn why_first(Decision { given, changes, .. }: &Decision) -> Option<String> {
    let [first, second, ..] = &changes[..] else { return None };
    let gain = |offer: &Offer| Some(offer.pair_to_post()?.profit_per_night()?.value);
    let earns = match gain(second).zip(gain(first)) {
        Some((theirs, ours)) if theirs > ours => {
            format!(", and make more: about {} a night", rounded_coins(theirs))
        }
        Some((theirs, _)) => format!(", and make about {} a night", rounded_coins(theirs)),
        None => String::new(),
    };
    let reason = if count_changed_keys(&first.rules) < count_changed_keys(&second.rules) {
        "The change above comes first because it is simpler to deal.".into()
    } else if first.edge < second.edge {
        format!(
            "The change above comes first because it takes less from the players: {} of each ante, \
             against {}. A harsher game may drive guests away, which these figures cannot foresee.",
            percent(float(&first.edge)),
            percent(float(&second.edge))
        )
    } else {
        "Neither is simpler to deal, so choose the one that your guests would like.".into()
    };
    let change = house_rules::change(&second.rules, &given.rules, Wording::Explained);
    Some(format!("Playing with {change} would also do{earns}. {reason}"))
}

/// Gives the limits for the second change, if there is one.
pub(super) fn alternative(decision: &Decision, audience: Audience) -> Option<String> {
    let offer = decision.changes.get(1)?;
    let change = change_and_effect(offer, &decision.given, audience);
    let limits = offer.advice.as_ref().zip(offer.pair_to_post()).map(|(advice, pair)| {
        let (limits, profit) = (crowd::name(advice, pair), crowd::profit(pair));
        format!("A short search suggests an ante of {limits} for it, which makes about {profit} a night.")
    });
    let lead = format!("You could instead play with {change}");
    Some([lead].into_iter().chain(limits).chain(cautions(offer)).collect::<Vec<_>>().join(" "))
}

/// Words how `offer` differs from the `given` rules, to follow "with", and what that does to the
/// edge and to the fold rate. At a command line the settings are given too.
fn change_and_effect(offer: &Offer, given: &Offer, audience: Audience) -> String {
    let change = house_rules::change(&offer.rules, &given.rules, Wording::Explained);
    let settings = match audience {
        Audience::CommandLine => format!(": {}", house_rules::settings(&offer.rules, &given.rules)),
        Audience::Owner => String::new(),
    };
    let [least, most] = USUAL_EDGES;
    let unusual = (!distance_from_usual(&offer.edge).is_zero())
        .then(|| format!(" No one change gives the usual {least}% to {most}%."));
    let [unusual, folds] = [unusual, folds(offer, given)].map(Option::unwrap_or_default);
    format!("{change}{settings}. {}{unusual}{folds}", edge_sentence(offer))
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

fn edge_sentence(offer: &Offer) -> String {
    match edges_by_pot(offer) {
        None => format!("The house then keeps {} of each ante.", percent(float(&offer.edge))),
        Some((ante, edges)) => {
            let edges = edges
                .iter()
                .map(|(players, edge)| format!("{} with {players} players", percent(*edge)));
            format!(
                "At an ante of {} the house then keeps {}.",
                grouped(ante),
                list(&edges.collect::<Vec<_>>())
            )
        }
    }
}

/// The edge of `offer` for a cell of a table. It is a range if it depends on the pot.
pub(super) fn edge_in_brief(offer: &Offer) -> String {
    let Some((_, edges)) = edges_by_pot(offer) else { return percent(float(&offer.edge)) };
    let mut edges: Vec<_> = edges.into_iter().map(|(_, edge)| edge).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup();
    edges.into_iter().map(percent).collect::<Vec<_>>().join(" to ")
}

/// If the edge of `offer` depends on the pot: the ante that it is for, and the edge there for a full
/// table and for two players.
fn edges_by_pot(offer: &Offer) -> Option<(u64, Vec<(u64, f64)>)> {
    let (payoff, chairs, ante) = offer.cut?;
    let at = |players: u64| Some((players, float(&payoff.edge(players, ante)?)));
    let mut edges = vec![at(chairs)?, at(2)?];
    edges.dedup();
    Some((ante, edges))
}

/// Says which limits to post for the crowd under the rules of `offer`, or why there are none.
pub(super) fn verdict(offer: &Offer) -> String {
    if let Some(beaten) = offer.beaten {
        return no_limits(beaten);
    }
    let Some(advice) = &offer.advice else {
        return "The built-in crowd does not fit these nights or limits, so it has none.".into();
    };
    crowd::answer(advice, Audience::Owner)
}

pub(super) fn assumptions(
    decision: &Decision,
    ReportOptions { goals, crowd, .. }: &ReportOptions,
) -> String {
    let guests = match (&crowd.name, crowd.is_illustration) {
        (Some(name), true) => format!("the {name} crowd (an illustration)"),
        (Some(file), false) => format!("the crowd in {file}"),
        (None, _) => "the crowd given".into(),
    };
    let chairs = (decision.given.advice.as_ref())
        .map(|advice| format!(" at {}", count(advice.crowd.chairs as u64, "chair")));
    let purse = match decision.lasting_purse {
        Some(purse) => format!(" A purse of {} must last the night too.", grouped(purse)),
        None => String::new(),
    };
    let steps = match goals.step {
        1 => String::new(),
        step => format!(" Antes go in steps of {}.", grouped(step)),
    };
    let cases = if goals.as_described { " The guests are judged only as described." } else { "" };
    format!(
        "This assumes {}, and {guests}{}.{cases}{purse}{steps}",
        house_assumptions(&goals.house),
        chairs.unwrap_or_default()
    )
}

pub(super) fn goals(ReportOptions { goals, .. }: &ReportOptions) -> String {
    format!(
        "Limits must cover the cost, and keep the chance that the bank runs out in {} to {}. They \
         must leave {} of guests with enough to play, and price out at most {}.",
        count(goals.house.nights, "night"),
        round_percent(goals.house.max_ruin),
        round_percent(goals.min_survival),
        round_percent(goals.max_priced_out)
    )
}
