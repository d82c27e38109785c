//! The grids that support a crowd's limits: in each case, at each minimum, and for each bank.

use super::crowd::name;
use super::{failure, remedy};
use crate::game::number::grouped;
use crate::output::document::Part;
use crate::output::grid::TextGrid;
use crate::output::house::{case_in_words, guests_cell, profit_cell, ruin_cell, ruin_heading};
use crate::stats::Estimate;
use crate::study::cases::WhatIf;
use crate::study::limits::{BankChoice, Candidate, Goal, PairAdvice, Verdict, WhatIfOutlook};

/// The most minimums that are shown.
const MINIMUMS_SHOWN: usize = 5;

pub(crate) fn profit(profit: Option<Estimate>) -> Option<String> {
    profit.map(|profit| profit_cell(profit.value))
}

fn ruined(survival: Option<Estimate>) -> Option<String> {
    survival.map(|survival| guests_cell(1.0 - survival.value, 0))
}

/// How the chosen limits fare in each case that this game has.
pub(crate) fn cases(advice: &PairAdvice) -> impl Iterator<Item = &WhatIfOutlook> {
    let has_choice = advice.label.skill.is_some();
    advice.what_if().iter().filter(move |it| it.what_if() != WhatIf::BestPlay || has_choice)
}

/// What surely goes wrong in the case of `outlook`, if anything does.
pub(crate) fn trouble(advice: &PairAdvice, outlook: &WhatIfOutlook) -> Option<&'static str> {
    let interval = |estimate: Option<Estimate>| estimate.and_then(|it| it.interval);
    let max_ruin = advice.goals.settings.house.max_ruin;
    if interval(outlook.profit_per_night()).is_some_and(|(_, high)| high < 0.0) {
        Some("loses money")
    } else if interval(outlook.house_ruin()).is_some_and(|(low, _)| low > max_ruin) {
        Some("is not safe")
    } else {
        None
    }
}

pub(crate) fn what_ifs(advice: &PairAdvice, cases: Vec<&WhatIfOutlook>) -> TextGrid {
    TextGrid::of(cases)
        .left("If", |case| case_in_words(case.what_if()))
        .right("Profit\na night", |case| profit(case.profit_per_night()))
        .right(&ruin_heading(&advice.goals.settings.house), |case| ruin_cell(case.house_ruin()))
        .right("Ever", |case| ruin_cell(case.house_ruin_ever()))
        .right("Guests\nruined", |case| ruined(case.guest_survival()))
        .left("", |case| trouble(advice, case))
        .into()
}

/// The few minimums around the chosen one, or around the one that comes nearest.
pub(super) fn minimums_shown(advice: &PairAdvice) -> &[Candidate] {
    let all = advice.minimums();
    let nearest = advice.remedies.first().map(|remedy| remedy.limits.min);
    let centre = advice.chosen().map(Candidate::minimum).or(nearest);
    let centre = centre.unwrap_or(advice.goals.lowest_minimum);
    let at = all.partition_point(|pair| pair.minimum() < centre);
    let first = at.saturating_sub(MINIMUMS_SHOWN / 2).min(all.len().saturating_sub(MINIMUMS_SHOWN));
    &all[first..all.len().min(first + MINIMUMS_SHOWN)]
}

pub(super) fn is_chosen(advice: &PairAdvice, pair: &Candidate) -> bool {
    advice.chosen().is_some_and(|chosen| chosen.limits() == pair.limits())
}

pub(super) fn verdict_cell(advice: &PairAdvice, pair: &Candidate) -> &'static str {
    // The goals about guests come last, and say the most about a minimum.
    match (pair.standing.verdict(), pair.fails().last()) {
        _ if is_chosen(advice, pair) => "post this",
        (Verdict::Failed, Some(Goal::Profit))
            if pair.profit_per_night().is_some_and(|it| it.value > 0.0) =>
        {
            "loses to best play"
        }
        (Verdict::Failed, Some(&goal)) => failure(goal),
        (Verdict::Open, _) => "too close to call",
        _ => "will do",
    }
}

pub(crate) fn minimums(advice: &PairAdvice) -> TextGrid {
    let shown = minimums_shown(advice);
    let at_best = |pair: &Candidate| profit(pair.best_play_profit_per_night());
    let differs = shown.iter().any(|pair| at_best(pair) != profit(pair.profit_per_night()));
    TextGrid::of(shown)
        .right("Minimum", |pair| grouped(pair.minimum()))
        .right("Maximum", |pair| match advice.maximum_matters(pair) {
            true => grouped(pair.maximum()),
            false => "any".into(),
        })
        .right("Profit\na night", |pair| profit(pair.profit_per_night()))
        .right("If all\nplay best", |pair| at_best(pair).filter(|_| differs))
        .right("Priced\nout", |pair| pair.priced_out_rate().map(|it| guests_cell(it.value, 0)))
        .right("Guests\nruined", |pair| ruined(pair.guest_survival()))
        .left("", |pair| verdict_cell(advice, pair))
        .into()
}

/// Adds the limits for each bank, if the bank makes any difference. Returns whether it does.
pub(crate) fn add_banks(details: &mut Part, advice: &PairAdvice) -> bool {
    let limits = |choice: &BankChoice| choice.chosen().map(|pair| name(advice, pair));
    let choices = advice.by_bank();
    let Some(first) = choices.iter().find(|choice| choice.chosen().is_some()) else { return false };
    if choices.iter().all(|choice| limits(choice) == limits(first)) {
        return false;
    }
    let none = |bank| if bank < first.bank() { "bank too small" } else { "too close to call" };
    details.subheading("Other banks").grid(
        TextGrid::of(choices)
            .right("Bank", |choice| grouped(choice.bank()))
            .right("Limits", |choice| limits(choice).unwrap_or(none(choice.bank()).into()))
            .right("Profit a night", |choice| profit(choice.chosen()?.profit_per_night())),
    );
    if let Some(least) = &advice.smallest_bank
        && least.bank < Some(first.bank().into())
    {
        let least = remedy(least);
        details.text(format!("The least that would do is {least}. Ask about a bank with --bank."));
    }
    true
}
