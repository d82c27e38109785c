//! Which limits to post.

use super::bankroll::TOO_LARGE;
use crate::game::MAX_ANTE;
use crate::game::number::grouped;
use crate::output::document::{Document, Grid};
use crate::output::words::{
    Scale, chance, count, fixed, list, percent, round_percent, signed, terms,
};
use crate::stats::{Figure, Hits, Ratio};
use crate::study::limits::{AnteOutlook, LimitAdvice, Remedy};

/// A simulated risk is rough unless it stands for about this many ruined trials.
const FEWEST_RUINS: f64 = 30.0;

pub(crate) fn limits(limits: &LimitAdvice) -> Document {
    let mut document =
        Document::answering(answer(limits), format!("{} {}", terms(&limits.label), goals(limits)));
    details(&mut document, limits);
    document
}

pub(super) fn details(document: &mut Document, limits: &LimitAdvice) {
    document.bullets(bounds(limits).into_iter().chain([posted(limits)]));
    document.grid(antes(limits));
    document.bullets(facts(limits));
    if !limits.is_solved() {
        document.text(format!("{TOO_LARGE} Banks and purses are found to three digits."));
    }
}

/// Says so if the risks were only simulated, and if the trials were too few for the goals.
pub(crate) fn warning(limits: &LimitAdvice) -> Option<String> {
    let goals = &limits.goals;
    let rarest = goals.max_ruin.min(1.0 - goals.min_survival);
    let too_few = rarest * (goals.trials as f64) < FEWEST_RUINS;
    let advice = if too_few {
        " These trials are too few to measure so small a risk; raise --trials."
    } else {
        ""
    };
    (!limits.is_solved()).then(|| format!("{TOO_LARGE}{advice}"))
}

pub(super) fn goals(limits: &LimitAdvice) -> String {
    let goals = &limits.goals;
    format!(
        "Bank {}, cost {} a night, {} of {}; purse {}. Goals: house ruin at most {}, player survival at least {}.",
        grouped(goals.bank),
        grouped(goals.cost),
        count(goals.nights, "night"),
        count(goals.night_rounds, "round"),
        grouped(goals.purse),
        round_percent(goals.max_ruin),
        round_percent(goals.min_survival)
    )
}

pub(super) fn answer(limits: &LimitAdvice) -> String {
    if let Some((lowest, highest)) = limits.workable_minimums() {
        let minimum = match highest - lowest {
            0 => grouped(lowest),
            1 => format!("{} or {}", grouped(lowest), grouped(highest)),
            _ if highest == MAX_ANTE => format!("{} or more", grouped(lowest)),
            _ => format!("{} to {}", grouped(lowest), grouped(highest)),
        };
        return match limits.highest_maximum().filter(|&ante| ante < MAX_ANTE) {
            Some(maximum) => {
                format!("Post a minimum of {minimum} and a maximum of {}.", grouped(maximum))
            }
            None => format!("Post a minimum of {minimum}. The maximum can be anything: no limit."),
        };
    }
    if limits.take.mean <= Ratio::ZERO {
        let why = if limits.take.mean.is_zero() { "has no edge" } else { "loses on average" };
        let game = limits.label.book.name;
        return format!(
            "No minimum covers any cost, because the house {why}. To find house rules that pay, run: oddsmith sweep {game} --edge 2%..4%"
        );
    }
    let Some(break_even) = limits.break_even else {
        return format!(
            "No ante up to {} covers the cost. Cut the cost, or raise the edge: see oddsmith sweep --edge.",
            grouped(MAX_ANTE)
        );
    };
    let conflict = match (limits.lowest_minimum(), limits.highest_minimum()) {
        (None, _) => format!(
            "covering the cost takes {} or more, and every such ante risks the bank too much",
            grouped(break_even)
        ),
        (Some(lowest), highest) => {
            let need = if lowest == break_even {
                "covering the cost"
            } else {
                "keeping house ruin in bounds"
            };
            let allows = highest
                .map_or("no ante at all".into(), |highest| format!("at most {}", grouped(highest)));
            format!("{need} takes {} or more, but player survival allows {allows}", grouped(lowest))
        }
    };
    let remedies: Vec<_> = limits.remedies.iter().map(remedy).collect();
    format!("No ante meets every goal: {conflict}. It would take {}.", remedies.join(", or "))
}

fn remedy(remedy: &Remedy) -> String {
    let needs = [("bank", remedy.bank), ("purse", remedy.purse)];
    let needs: Vec<_> = needs
        .into_iter()
        .filter_map(|(what, coins)| Some(format!("a {what} of {}", grouped(coins?))))
        .collect();
    format!("{} for an ante of {}", list(&needs), grouped(remedy.ante))
}

/// A risk as precisely as it is known.
fn risk(limits: &LimitAdvice, share: f64) -> String {
    if limits.is_solved() {
        return percent(share);
    }
    let of = limits.goals.trials;
    Scale::Percent
        .estimate(&Figure::rate(None, Some(Hits { hits: (share * of as f64).round() as u64, of })))
}

/// Each of the three limits, and the goal that sets it.
fn bounds(limits: &LimitAdvice) -> [String; 3] {
    let beyond = |ante: u64, figure: fn(&AnteOutlook) -> f64| {
        format!("at {} it is {}", grouped(ante), risk(limits, figure(limits.at(ante))))
    };
    let lowest = match limits.lowest_minimum() {
        None => "none.".into(),
        Some(1) => "1: any ante covers the cost.".into(),
        Some(ante) if Some(ante) == limits.break_even => {
            format!(
                "{}, set by the cost: at {} a night loses {}.",
                grouped(ante),
                grouped(ante - 1),
                fixed(-limits.at(ante - 1).profit_per_night, 2)
            )
        }
        Some(ante) => format!(
            "{}, set by house ruin, as costs drain the bank: {}.",
            grouped(ante),
            beyond(ante - 1, AnteOutlook::shown_ruin)
        ),
    };
    let highest = |limit: Option<u64>, goal: &str, figure: fn(&AnteOutlook) -> f64| match limit {
        None => format!("none; no ante meets the goal for {goal}."),
        Some(MAX_ANTE) => "no limit.".into(),
        Some(ante) => format!("{}, set by {goal}: {}.", grouped(ante), beyond(ante + 1, figure)),
    };
    [
        format!("Lowest minimum: {lowest}"),
        format!(
            "Highest minimum: {}",
            highest(limits.highest_minimum(), "player survival", AnteOutlook::shown_survival)
        ),
        format!(
            "Highest maximum: {}",
            highest(limits.highest_maximum(), "house ruin", AnteOutlook::shown_ruin)
        ),
    ]
}

fn failures(row: &AnteOutlook) -> Vec<String> {
    let goals = [(row.pays, "cost"), (row.bank_holds, "ruin"), (row.players_last, "survival")];
    goals.into_iter().filter(|&(met, _)| !met).map(|(_, goal)| goal.into()).collect()
}

fn posted(limits: &LimitAdvice) -> String {
    let (min, max) = (limits.at(limits.posted.min), limits.at(limits.posted.max));
    let range = format!("The posted limits, {} to {},", grouped(min.ante), grouped(max.ante));
    let low = format!("the minimum fails on {}", list(&failures(min)));
    let high = format!("the maximum gives a house ruin of {}", risk(limits, max.shown_ruin()));
    match (failures(min).is_empty(), max.bank_holds) {
        (true, true) => format!("{range} meet every goal."),
        (false, true) => format!("{range} fail at the low end: {low}."),
        (true, false) => format!("{range} fail at the high end: {high}."),
        (false, false) => format!("{range} fail at both ends: {low}, and {high}."),
    }
}

fn antes(limits: &LimitAdvice) -> Grid {
    // The row at the end of the search only stands for "no limit".
    let shown =
        limits.antes().iter().filter(|row| row.ante < MAX_ANTE || row.ante == limits.posted.max);
    let rows = shown.map(|row| {
        let (profit, failures) = (signed(fixed(row.profit_per_night, 2)), failures(row).join(", "));
        let failures = if failures.is_empty() { "none".into() } else { failures };
        [
            grouped(row.ante),
            profit,
            risk(limits, row.shown_ruin()),
            risk(limits, row.shown_survival()),
            failures,
        ]
    });
    Grid::new(["Ante", "Profit a night", "House ruin", "Player survival", "Goals failed"], rows)
}

fn facts(limits: &LimitAdvice) -> Vec<String> {
    let row = limits.at(limits.lowest_minimum().unwrap_or(limits.posted.min));
    let (take, spread) = limits.nightly_take(row.ante);
    let losing =
        if limits.is_solved() { chance(row.losing_night) } else { risk(limits, row.losing_night) };
    let mut facts = vec![format!(
        "At an ante of {} the house takes {} a night, with a standard deviation of {}. The chance of a losing night, after the cost, is {losing}.",
        grouped(row.ante),
        fixed(take, 2),
        fixed(spread, 2)
    )];
    facts.extend(limits.rounds_to_outweigh_luck().filter(|_| spread > 0.0).map(|rounds| {
        format!(
            "The edge outweighs one standard deviation after {}.",
            count(rounds as u128, "round")
        )
    }));
    facts.push(format!(
        "A maximum of {} would need a bank of {}.",
        grouped(limits.wanted_max),
        grouped(limits.bank_for_wanted_max())
    ));
    facts.push(match limits.whole_coin_step() {
        1 => "Every payout is whole coins at any ante.".into(),
        step => format!("Every payout is whole coins if antes go in steps of {}.", grouped(step)),
    });
    if let Some(((figure, _), ante)) =
        limits.confirmation.as_ref().zip(limits.highest_maximum().filter(|&ante| ante < MAX_ANTE))
    {
        let (solved, simulated) =
            (Scale::Percent.exact(figure.exact_value()), Scale::Percent.estimate(figure));
        facts.extend(figure.estimate.map(|_| {
            format!(
                "House ruin at an ante of {} is {solved} solved, and {simulated} simulated.",
                grouped(ante)
            )
        }));
    }
    facts
}
