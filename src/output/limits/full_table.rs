//! The output of `limits` for a full table, where every seat is taken all night and all bet alike.

use super::{Audience, failure, goals_sentence, no_edge, none_but, whole_coin_note};
use crate::game::number::grouped;
use crate::output::document::{Document, TextGrid};
use crate::output::figures::{Scale, TOO_LARGE_TO_SOLVE};
use crate::output::house::{case_in_words, house_assumptions, ruin_heading, ruin_in_words};
use crate::output::strategies;
use crate::output::words::{conditions, count, fixed, round_percent, signed};
use crate::stats::wilson;
use crate::study::cases::WhatIf;
use crate::study::limits::{AnteOutlook, Goal, LimitAdvice};

/// A simulated risk is only a rough estimate unless its nights make about this many ruined runs.
const MIN_RUINS: f64 = 30.0;

pub(crate) fn document(limits: &LimitAdvice) -> Document {
    let (answer, settings) = (answer(limits, Audience::CommandLine), &limits.goals.settings);
    if !limits.goals.can_have_edge {
        return Document::with_answer(answer, conditions(&limits.label));
    }
    let goals = goals_sentence(settings, "player", false);
    let assumed = format!("{} {} {goals}", conditions(&limits.label), assumptions(limits));
    let mut document = Document::with_answer(answer, assumed);
    document.grid(antes(limits));
    document.bullets(facts(limits));
    document.text("For guests who come and go, and bet differently, add --crowd.");
    document
}

/// Says which limits to post, or what would do, with the cautions that must be read beside that.
pub(crate) fn answer(limits: &LimitAdvice, audience: Audience) -> String {
    let settings = &limits.goals.settings;
    if let Some(why) = no_edge(&limits.label, &limits.goals, audience) {
        return why;
    }
    let (step, top) = (settings.step, settings.top_ante());
    let mut sentences = Vec::new();
    if let Some((lowest, highest)) = limits.found.minimums {
        let minimum = match (highest - lowest) / step {
            0 => grouped(lowest),
            1 => format!("{} or {}", grouped(lowest), grouped(highest)),
            _ if highest == top => format!("{} or more", grouped(lowest)),
            _ => format!("{} to {}", grouped(lowest), grouped(highest)),
        };
        let steps =
            if step > 1 { format!(", in steps of {}", grouped(step)) } else { String::new() };
        sentences.push(match limits.highest_maximum().filter(|&ante| ante < top) {
            Some(most) => format!("Post a minimum of {minimum} and a maximum of {}{steps}.", grouped(most)),
            None => format!("Post a minimum of {minimum}{steps}. No maximum is needed, since it cannot hurt the house."),
        });
        sentences.extend(whole_coin_note(limits.whole_coin_step(), settings));
    } else {
        sentences.push(none_but(&limits.remedies, settings));
    }
    if settings.as_described
        && let Some(best) = strategies::against_best_play(&limits.label)
    {
        sentences.push(format!("This counts on the players' mistakes. {best}"));
    }
    if settings.house.max_ruin == 0.0 {
        sentences
            .push("With no risk allowed, the bank must survive the worst possible run.".into());
    }
    if !limits.is_solved() {
        let safe = || "This rests on simulation, so it errs a little on the safe side.".into();
        sentences.push(too_few_nights(limits).unwrap_or_else(safe));
    }
    sentences.join(" ")
}

pub(crate) fn warnings(limits: &LimitAdvice) -> Vec<String> {
    let too_large = (!limits.is_solved()).then(|| TOO_LARGE_TO_SOLVE.into());
    let of_trials = too_large.into_iter().chain(too_few_nights(limits));
    strategies::warnings(&limits.label).into_iter().chain(of_trials).collect()
}

/// Warns if too few nights were simulated to measure the smallest risk that a goal allows.
fn too_few_nights(limits: &LimitAdvice) -> Option<String> {
    let (nights, settings) = (limits.simulated_nights?, &limits.goals.settings);
    let allowed = [settings.house.max_ruin, settings.player_risk_allowed()];
    let rarest = allowed.into_iter().filter(|&risk| risk > 0.0).reduce(f64::min)?;
    let upshot = match wilson(0, nights).1 > rarest {
        true => "only what survives the worst possible run was passed",
        false => "these limits may be much more cautious than they need be",
    };
    ((nights as f64) < MIN_RUINS / rarest).then(|| {
        format!(
            "A risk of {} is too small to measure in the {} of these trials, so {upshot}.",
            round_percent(rarest),
            count(nights, "night")
        )
    })
}

/// Says what becomes of the bank if every seat stakes the posted maximum in every round.
pub(crate) fn worst_case(limits: &LimitAdvice) -> String {
    let players = count(limits.label.players as u64, "player");
    format!(
        "Suppose that the table has {players} all night. {} {}",
        ruin_at(limits, limits.posted.max),
        bank_needed(limits)
    )
}

pub(crate) fn assumptions(limits: &LimitAdvice) -> String {
    let seats = match limits.label.players as u64 {
        1 => "1 seat is taken all night and always bets the same, from a purse".into(),
        seats => format!("{seats} seats are taken all night and all bet alike, from purses"),
    };
    let settings = &limits.goals.settings;
    format!(
        "This assumes {}, and that {seats} of {}.",
        house_assumptions(&settings.house),
        grouped(settings.purse)
    )
}

fn ruin_at(limits: &LimitAdvice, ante: u64) -> String {
    let row = limits.at(ante);
    let case = match row.worst_case {
        WhatIf::AsDescribed => String::new(),
        case => format!(" and {}", case_in_words(case)),
    };
    let ruin = ruin_in_words(&row.worst_ruin, row.worst_ruin_ever, &limits.goals.settings.house);
    format!("If every ante is {}{case}, {ruin}.", grouped(ante))
}

pub(crate) fn antes(limits: &LimitAdvice) -> TextGrid {
    // The highest ante that is searched only stands for "no limit", so it usually gets no row.
    let named = [Some(limits.posted.min), Some(limits.posted.max), limits.found.break_even];
    let is_shown = |row: &&AnteOutlook| {
        row.ante != limits.goals.settings.top_ante() || named.contains(&Some(row.ante))
    };
    let differs = limits.antes().iter().any(|row| row.best_play_profit != row.profit_per_night);
    let rows = limits.antes().iter().filter(is_shown).map(|row| {
        let verdict = match row.fails()[..] {
            [] => "will do",
            // Nobody has to bet more than the minimum, so only that must let a player last.
            [Goal::Survival] => "only as a maximum",
            [first, ..] => failure(first),
        };
        [
            grouped(row.ante),
            signed(fixed(row.profit_per_night, 2)),
            if differs { signed(fixed(row.best_play_profit, 2)) } else { String::new() },
            Scale::Percent.best(&row.worst_ruin),
            Scale::Percent.best(&row.player_ruin),
            verdict.into(),
        ]
    });
    let ruin = ruin_heading(&limits.goals.settings.house);
    TextGrid::new(
        ["\nAnte", "Profit\na night", "If all\nplay best", &ruin, "Player\nruined", "\n"],
        rows,
    )
}

fn facts(limits: &LimitAdvice) -> Vec<String> {
    let maximum = limits.highest_maximum().filter(|&ante| ante < limits.goals.settings.top_ante());
    let mut facts = Vec::from_iter(maximum.map(|ante| ruin_at(limits, ante)));
    if maximum.is_some_and(|ante| {
        limits.at(ante + limits.goals.settings.step).fails().contains(&Goal::Ceiling)
    }) {
        let ceiling = grouped(limits.goals.ceiling());
        facts.push(format!(
            "The ceiling is {ceiling}: above it, one good player could break the bank."
        ));
    }
    facts.push(bank_needed(limits));
    facts
}

fn bank_needed(limits: &LimitAdvice) -> String {
    let bank = match limits.bank_for_wanted_max() {
        0 => "no bank".into(),
        coins => format!("a bank of {}", grouped(coins)),
    };
    format!("At a full table, a maximum of {} would need {bank}.", grouped(limits.wanted_max))
}
