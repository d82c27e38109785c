//! The output of `limits` for a full table, where every seat is taken all night and all bet alike.
//! It explains the advice in `answer`, goal by goal and ante by ante.

use super::answer::full_table_answer;
use super::{Audience, goals_sentence, in_steps};
use crate::game::number::grouped;
use crate::output::document::{Document, TextGrid};
use crate::output::figures::{Scale, TOO_LARGE_TO_SOLVE};
use crate::output::house::house_assumptions;
use crate::output::words::{chance, conditions, count, fixed, list, percent, signed};
use crate::stats::{Chance, Figure, Hits};
use crate::study::limits::{AnteOutlook, LimitAdvice};

pub(crate) fn document(limits: &LimitAdvice) -> Document {
    if limits.label.beaten().is_some() {
        return Document::with_answer(
            full_table_answer(limits, Audience::CommandLine),
            conditions(&limits.label),
        );
    }
    let assumed = format!(
        "{} For guests who come and go, and bet differently, add --crowd.",
        assumptions(limits)
    );
    let mut document =
        Document::with_answer(full_table_answer(limits, Audience::CommandLine), assumed);
    document.text(format!(
        "{} {}",
        conditions(&limits.label),
        goals_sentence(&limits.goals, "player")
    ));
    document.bullets(bounds(limits));
    document.grid(antes(limits));
    document.text(format!(
        "Survival is judged only at the minimum, since nobody has to bet more. {}",
        posted(limits)
    ));
    document.bullets(facts(limits));
    if !limits.is_solved() {
        document.text(format!("{TOO_LARGE_TO_SOLVE} Banks and purses are found to three digits."));
    }
    document
}

/// Says what becomes of the bank if every seat stakes the posted maximum in every round.
pub(crate) fn worst_case(limits: &LimitAdvice) -> String {
    format!(
        "Suppose that the table has {} all night, and that every ante is the maximum of {}. The \
         chance that the bank runs out is then {}. {}",
        count(limits.label.players as u64, "player"),
        grouped(limits.posted.max),
        risk(limits, limits.at(limits.posted.max).house_ruin),
        bank_needed(limits)
    )
}

pub(crate) fn assumptions(limits: &LimitAdvice) -> String {
    let seats = match limits.label.players as u64 {
        1 => "1 seat is taken all night and always bets the same, from a purse".into(),
        seats => format!("{seats} seats are taken all night and all bet alike, from purses"),
    };
    let (funds, purse) = (house_assumptions(&limits.goals.house), grouped(limits.goals.purse));
    format!("This assumes {funds}, and that {seats} of {purse}.")
}

/// Formats `chance`: exactly if it was solved or is certain either way, and otherwise with its
/// margin.
fn risk(limits: &LimitAdvice, chance: Chance) -> String {
    if limits.is_solved() || !chance.is_uncertain {
        return percent(chance.shown());
    }
    let of = limits.goals.house.trials;
    Scale::Percent.estimate(&Figure::rate(
        None,
        Some(Hits { hits: (chance.value * of as f64).round() as u64, of }),
    ))
}

/// One sentence each for the cost, player survival and the bank. It says how far that goal lets the
/// ante go, and what happens one step further.
pub(crate) fn bounds(limits: &LimitAdvice) -> [String; 3] {
    let (step, top) = (limits.goals.step, limits.goals.top_ante());
    let ruin = |ante: u64| {
        let ruin = risk(limits, limits.at(ante).house_ruin);
        format!("at an ante of {} the chance of ruin is {ruin}", grouped(ante))
    };
    let lowest = match (limits.lowest_minimum(), limits.break_even) {
        (None, None) => "No ante covers the cost.".into(),
        (None, Some(ante)) => {
            format!(
                "The cost is covered from an ante of {}, but the bank is not safe there.",
                grouped(ante)
            )
        }
        (Some(ante), _) if ante == step => {
            format!("The cost is covered even at an ante of {}.", grouped(ante))
        }
        (Some(ante), even) if Some(ante) == even => format!(
            "The cost is covered from an ante of {}: at an ante of {} a night loses {} coins.",
            grouped(ante),
            grouped(ante - step),
            match -limits.at(ante - step).profit_per_night {
                ..0.005 => "under 0.01".into(),
                loss => fixed(loss, 2),
            }
        ),
        (Some(ante), _) => {
            format!(
                "The cost drains the bank below an ante of {}: {}.",
                grouped(ante),
                ruin(ante - step)
            )
        }
    };
    let workable = limits.workable_minimums().map(|(_, highest)| highest);
    let caps =
        |limit, does: bool| if does { format!(", which caps the {limit}") } else { String::new() };
    let survival = match limits.highest_minimum() {
        None => format!("Too few players last the night at any ante{}.", in_steps(step)),
        Some(ante) if ante == top => "Players last the night at any ante.".into(),
        Some(ante) => format!(
            "Players last the night up to an ante of {}{}: at an ante of {} only {} do.",
            grouped(ante),
            caps("minimum", workable == Some(ante)),
            grouped(ante + step),
            risk(limits, limits.at(ante + step).player_survival)
        ),
    };
    let bank = match limits.highest_maximum() {
        None => format!("The bank is not safe at any ante{}.", in_steps(step)),
        Some(ante) if ante == top => "The bank sets no limit on the maximum.".into(),
        Some(ante) => {
            format!(
                "The bank is safe up to an ante of {}{}: {}.",
                grouped(ante),
                caps("maximum", workable.is_some()),
                ruin(ante + step)
            )
        }
    };
    [lowest, survival, bank]
}

/// Names the goals that the ante of `row` fails.
fn failures(row: &AnteOutlook) -> Vec<String> {
    let goals = [(row.pays, "cost"), (row.bank_holds, "ruin"), (row.players_last, "survival")];
    goals.into_iter().filter(|&(met, _)| !met).map(|(_, goal)| goal.into()).collect()
}

/// Says whether the limits in the rules meet the goals.
fn posted(limits: &LimitAdvice) -> String {
    let (min, max) = (limits.at(limits.posted.min), limits.at(limits.posted.max));
    let range = format!("The posted limits, {} to {},", grouped(min.ante), grouped(max.ante));
    let low = format!("the minimum fails on {}", list(&failures(min)));
    let high = format!("the maximum gives a house ruin of {}", risk(limits, max.house_ruin));
    match (failures(min).is_empty(), max.bank_holds) {
        (true, true) => format!("{range} will do."),
        (false, true) => format!("{range} fail at the low end: {low}."),
        (true, false) => format!("{range} fail at the high end: {high}."),
        (false, false) => format!("{range} fail at both ends: {low}, and {high}."),
    }
}

fn antes(limits: &LimitAdvice) -> TextGrid {
    // The highest ante that is searched only stands for "no limit", so it usually gets no row.
    let named = [Some(limits.posted.min), Some(limits.posted.max), limits.break_even];
    let is_shown = |ante| ante != limits.goals.top_ante() || named.contains(&Some(ante));
    let shown = limits.antes().iter().filter(|row| is_shown(row.ante));
    let rows = shown.map(|row| {
        let (profit, failures) = (signed(fixed(row.profit_per_night, 2)), failures(row));
        let fit = match (row.pays && row.bank_holds, row.players_last) {
            (true, true) => "yes".into(),
            (true, false) => "as maximum".into(),
            (false, _) => format!("no: {}", failures.join(", ")),
        };
        [
            grouped(row.ante),
            profit,
            risk(limits, row.house_ruin),
            risk(limits, row.player_survival),
            fit,
        ]
    });
    TextGrid::new(["Ante", "Profit a night", "House ruin", "Player survival", "Fit to post"], rows)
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
    let why = match (limits.take.variance().is_zero(), limits.bank_for_wanted_max()) {
        (false, _) => "",
        (true, 0) => ", since the house risks nothing",
        (true, _) => ", only to pay the cost",
    };
    format!("At a full table, a maximum of {} would need {bank}{why}.", grouped(limits.wanted_max))
}
