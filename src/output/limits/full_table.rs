//! The output of `limits` for a full table, where every seat is taken all night and all bet alike.

use super::{
    failure, goals, no_edge, no_edge_document, none_but, post, settings_in_force, whole_coin_note,
};
use crate::game::number::grouped;
use crate::output::document::Document;
use crate::output::figures::Scale;
use crate::output::grid::TextGrid;
use crate::output::house::{a_bank, profit_cell, ruin_cell, ruin_heading};
use crate::output::strategies::against_best_play;
use crate::output::words::{conditions, count, round_percent};
use crate::stats::wilson;
use crate::study::limits::{AnteOutlook, Goal, LimitAdvice};

/// A simulated risk is only a rough estimate unless its nights make about this many ruined runs.
const MIN_RUINS: f64 = 30.0;

pub(crate) fn document(limits: &LimitAdvice) -> Document {
    let settings = &limits.goals.settings;
    if !limits.goals.can_have_edge {
        return no_edge_document(&limits.label, conditions(&limits.label));
    }
    let (table, seating) = (conditions(&limits.label), seating(limits));
    let assumed = format!("{table} {seating} {}", settings_in_force(settings));
    let mut document = Document::new(advice(limits), assumed);
    let Document { cautions, support, details, .. } = &mut document;
    if !limits.is_solved() {
        let safe = || "This rests on simulation, so it errs a little on the safe side.".into();
        cautions.push(too_few_nights(limits).unwrap_or_else(safe));
    }
    support.grid(antes_at_the_limits(limits));
    let mut notes = Vec::from_iter(ruin_ever(limits));
    if settings.house.max_ruin == 0.0 {
        notes.push("With no risk allowed, the bank must survive the worst possible run.".into());
    }
    if settings.as_described
        && let Some(best) = against_best_play(&limits.label)
    {
        notes.push(format!("This counts on the players' mistakes. {best}"));
    }
    if limits.found.minimums.is_some() {
        notes.extend(whole_coin_note(limits.whole_coin_step(), settings));
    }
    if limits.antes().iter().any(|row| row.fails().first() == Some(&Goal::Ceiling)) {
        let ceiling = grouped(limits.goals.ceiling());
        notes
            .push(format!("Above the ceiling of {ceiling}, one good player could break the bank."));
    }
    notes.push(bank_needed(limits));
    notes.push("For guests who come and go, and bet differently, add --crowd.".into());
    support.bullets(notes);
    details.subheading("Goals").text(goals(settings, false));
    details.subheading("Other antes").grid(antes(limits, &shown(limits)));
    document
}

/// Says which limits to post, or what would do.
pub(crate) fn advice(limits: &LimitAdvice) -> String {
    if !limits.goals.can_have_edge {
        return no_edge(&limits.label);
    }
    let Some((lowest, highest)) = limits.found.minimums else { return none_but(&limits.remedies) };
    let (step, top) = (limits.goals.settings.step, limits.goals.settings.top_ante());
    let minimum = match (highest - lowest) / step {
        0 => grouped(lowest),
        1 => format!("{} or {}", grouped(lowest), grouped(highest)),
        _ if highest == top => format!("{} or more", grouped(lowest)),
        _ => format!("{} to {}", grouped(lowest), grouped(highest)),
    };
    post(&minimum, limits.highest_maximum().filter(|&ante| ante < top))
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
        let (risk, nights) = (round_percent(rarest), count(nights, "night"));
        format!("A risk of {risk} is too small to measure in the {nights} played, so {upshot}.")
    })
}

/// The chance that the bank runs out at all, at the maximum to post.
fn ruin_ever(limits: &LimitAdvice) -> Option<String> {
    let maximum = limits.highest_maximum().filter(|_| limits.found.minimums.is_some())?;
    let ever = limits.at(maximum).worst_ruin_ever.filter(|ever| ever.value > 0.0)?;
    let (maximum, ever) = (grouped(maximum), ruin_cell(Some(ever)));
    Some(format!("If every ante is {maximum}, the chance that the bank ever runs out is {ever}."))
}

pub(crate) fn seating(limits: &LimitAdvice) -> String {
    let purse = grouped(limits.goals.settings.purse);
    format!("All stay all night and bet alike, from purses of {purse}.")
}

pub(crate) fn bank_needed(limits: &LimitAdvice) -> String {
    let bank = a_bank(limits.bank_for_wanted_max());
    format!("A maximum of {} would need {bank}.", grouped(limits.wanted_max))
}

/// The antes that were tried. The highest only stands for "no limit", so it is usually left out.
fn shown(limits: &LimitAdvice) -> Vec<&AnteOutlook> {
    let named = [Some(limits.posted.min), Some(limits.posted.max), limits.found.break_even];
    let top = limits.goals.settings.top_ante();
    limits.antes().iter().filter(|row| row.ante != top || named.contains(&Some(row.ante))).collect()
}

/// The first and the last of each run of antes that have the same verdict.
pub(crate) fn antes_at_the_limits(limits: &LimitAdvice) -> TextGrid {
    let mut rows = Vec::new();
    for alike in shown(limits).chunk_by(|a, b| verdict(a) == verdict(b)) {
        rows.push(alike[0]);
        rows.extend(alike[1..].last());
    }
    antes(limits, &rows)
}

fn verdict(row: &AnteOutlook) -> &'static str {
    match row.fails()[..] {
        [] => "will do",
        // Nobody has to bet more than the minimum, so only that must let a player last.
        [Goal::Survival] => "only as a maximum",
        [first, ..] => failure(first),
    }
}

fn antes(limits: &LimitAdvice, rows: &[&AnteOutlook]) -> TextGrid {
    let differs = rows.iter().any(|row| row.best_play_profit != row.profit_per_night);
    TextGrid::list(rows, "antes")
        .right("Ante", |row| grouped(row.ante))
        .right("Profit\na night", |row| profit_cell(row.profit_per_night))
        .right("If all\nplay best", |row| differs.then(|| profit_cell(row.best_play_profit)))
        .right(&ruin_heading(&limits.goals.settings.house), |it| {
            Scale::Percent.best(&it.worst_ruin)
        })
        .right("Player\nruined", |row| Scale::Percent.best(&row.player_ruin))
        .left("", |row| verdict(row))
        .into()
}
