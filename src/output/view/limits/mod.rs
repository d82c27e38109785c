//! Which limits to post.

mod answer;

pub(super) use answer::answer;
pub(crate) use answer::warnings;

use super::bankroll::TOO_LARGE;
use crate::game::number::grouped;
use crate::output::document::{Document, Grid};
use crate::output::words::{
    Scale, chance, count, fixed, list, percent, round_percent, signed, terms,
};
use crate::stats::{Chance, Figure, Hits};
use crate::study::house::House;
use crate::study::limits::{AnteOutlook, LimitAdvice, Limits};

pub(crate) fn limits(limits: &LimitAdvice) -> Document {
    let seats = match limits.label.players as u64 {
        1 => "1 seat is taken all night and always bets the same".into(),
        seats => format!("{seats} seats are taken all night and all bet alike"),
    };
    let assumed = format!(
        "This assumes that {seats}. For guests who come and go, and bet differently, add --crowd."
    );
    let mut document = Document::answering(answer(limits), assumed);
    document.text(format!("{} {}", terms(&limits.label), goals(limits)));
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

pub(super) fn goals(limits: &LimitAdvice) -> String {
    let goals = &limits.goals;
    format!(
        "{}; purse {}. {}",
        house_terms(&goals.house),
        grouped(goals.purse),
        aims(goals, "player")
    )
}

pub(super) fn house_terms(house: &House) -> String {
    format!(
        "Bank {}, cost {} a night, {} of {}",
        grouped(house.bank),
        grouped(house.cost),
        count(house.nights, "night"),
        count(house.night_rounds, "round")
    )
}

/// Takes what those who must survive are called.
pub(super) fn aims(goals: &Limits, who: &str) -> String {
    let [ruin, survival] = [goals.max_ruin, goals.min_survival].map(round_percent);
    format!("Goals: house ruin at most {ruin}, {who} survival at least {survival}.")
}

/// A risk as precisely as it is known.
fn risk(limits: &LimitAdvice, chance: Chance) -> String {
    if limits.is_solved() || !chance.is_open {
        return percent(chance.shown());
    }
    let of = limits.goals.house.trials;
    Scale::Percent.estimate(&Figure::rate(
        None,
        Some(Hits { hits: (chance.value * of as f64).round() as u64, of }),
    ))
}

/// Each of the three limits, and the goal that sets it.
fn bounds(limits: &LimitAdvice) -> [String; 3] {
    let (step, top) = (limits.goals.step, limits.goals.top_ante());
    let beyond = |ante: u64, figure: fn(&AnteOutlook) -> Chance| {
        format!("at {} it is {}", grouped(ante), risk(limits, figure(limits.at(ante))))
    };
    let lowest = match limits.lowest_minimum() {
        None => "none.".into(),
        Some(ante) if ante == step => format!("{}: it already covers the cost.", grouped(ante)),
        Some(ante) if Some(ante) == limits.break_even => {
            format!(
                "{}, set by the cost: at {} a night loses {}.",
                grouped(ante),
                grouped(ante - step),
                match -limits.at(ante - step).profit_per_night {
                    ..0.005 => "under 0.01".into(),
                    loss => fixed(loss, 2),
                }
            )
        }
        Some(ante) => format!(
            "{}, set by house ruin, as costs drain the bank: {}.",
            grouped(ante),
            beyond(ante - step, |row| row.house_ruin)
        ),
    };
    let highest = |limit: Option<u64>, goal: &str, figure: fn(&AnteOutlook) -> Chance| match limit {
        None => format!("none; no ante meets the goal for {goal}."),
        Some(ante) if ante == top => "no limit.".into(),
        Some(ante) => format!("{}, set by {goal}: {}.", grouped(ante), beyond(ante + step, figure)),
    };
    [
        format!("Lowest minimum: {lowest}"),
        format!(
            "Highest minimum: {}",
            highest(limits.highest_minimum(), "player survival", |row| row.player_survival)
        ),
        format!(
            "Highest maximum: {}",
            highest(limits.highest_maximum(), "house ruin", |row| row.house_ruin)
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
    let high = format!("the maximum gives a house ruin of {}", risk(limits, max.house_ruin));
    match (failures(min).is_empty(), max.bank_holds) {
        (true, true) => format!("{range} meet every goal."),
        (false, true) => format!("{range} fail at the low end: {low}."),
        (true, false) => format!("{range} fail at the high end: {high}."),
        (false, false) => format!("{range} fail at both ends: {low}, and {high}."),
    }
}

fn antes(limits: &LimitAdvice) -> Grid {
    // The row at the end of the search only stands for "no limit".
    let named = [Some(limits.posted.min), Some(limits.posted.max), limits.break_even];
    let is_shown = |ante| ante != limits.goals.top_ante() || named.contains(&Some(ante));
    let shown = limits.antes().iter().filter(|row| is_shown(row.ante));
    let rows = shown.map(|row| {
        let (profit, failures) = (signed(fixed(row.profit_per_night, 2)), failures(row).join(", "));
        let failures = if failures.is_empty() { "none".into() } else { failures };
        [
            grouped(row.ante),
            profit,
            risk(limits, row.house_ruin),
            risk(limits, row.player_survival),
            failures,
        ]
    });
    Grid::new(["Ante", "Profit a night", "House ruin", "Player survival", "Goals failed"], rows)
}

fn facts(limits: &LimitAdvice) -> Vec<String> {
    let row = limits.at(limits.lowest_minimum().unwrap_or(limits.posted.min));
    let (take, spread) = limits.nightly_take(row.ante);
    let losing = if limits.is_solved() {
        chance(row.losing_night.shown())
    } else {
        risk(limits, row.losing_night)
    };
    let how_steadily = match spread {
        0.0 => "whoever wins".into(),
        _ => format!("with a standard deviation of {}", fixed(spread, 2)),
    };
    let mut facts = vec![format!(
        "At an ante of {} the house takes {} a night, {how_steadily}. The chance of a losing night, after the cost, is {losing}.",
        grouped(row.ante),
        fixed(take, 2)
    )];
    facts.extend(limits.rounds_to_outweigh_luck().filter(|_| spread > 0.0).map(|rounds| {
        format!(
            "The edge outweighs one standard deviation after {}.",
            count(rounds as u128, "round")
        )
    }));
    facts.push(bank_needed(limits));
    facts.push(match limits.whole_coin_step() {
        1 => "Every payout is whole coins at any ante.".into(),
        step => format!("Every payout is whole coins if antes go in steps of {}.", grouped(step)),
    });
    if let Some(((figure, _), ante)) = limits
        .confirmation
        .as_ref()
        .zip(limits.highest_maximum().filter(|&ante| ante < limits.goals.top_ante()))
    {
        let (solved, simulated) =
            (Scale::Percent.exact(figure.shown()), Scale::Percent.estimate(figure));
        facts.extend(figure.estimate.map(|_| {
            format!(
                "House ruin at an ante of {} is {solved} solved, and {simulated} simulated.",
                grouped(ante)
            )
        }));
    }
    facts
}

fn bank_needed(limits: &LimitAdvice) -> String {
    let bank = match limits.bank_for_wanted_max() {
        0 => "no bank".into(),
        coins => format!("a bank of {}", grouped(coins)),
    };
    let why = match (limits.take.variance.is_zero(), limits.bank_for_wanted_max()) {
        (false, _) => "",
        (true, 0) => ", since the house risks nothing",
        (true, _) => ", only to pay the cost",
    };
    format!("A maximum of {} would need {bank}{why}.", grouped(limits.wanted_max))
}
