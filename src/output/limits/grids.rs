//! The grids that support a crowd's limits: in each case, at each minimum, and for each bank.

use super::crowd::name;
use super::failure;
use crate::game::number::grouped;
use crate::output::document::{Document, TextGrid};
use crate::output::house::{case_in_words, ruin_cell, ruin_heading, signed_coins};
use crate::stats::Estimate;
use crate::study::cases::WhatIf;
use crate::study::limits::{BankChoice, Candidate, PairAdvice, Verdict, WhatIfOutlook};

pub(crate) const WHAT_IFS: &str = "If a guess about the crowd is wrong";
pub(crate) const MINIMUMS: &str = "What happens at each minimum";
pub(crate) const BANKS: &str = "The limits for each bank";

/// The most minimums that are shown.
const MINIMUMS_SHOWN: usize = 6;

fn profit_cell(profit: Option<Estimate>) -> String {
    profit.map(|profit| signed_coins(profit.value)).unwrap_or_default()
}

/// A share in whole percents, which is never rounded to none.
fn share_cell(share: f64) -> String {
    if 0.0 < share && share < 0.005 { "<1%".into() } else { format!("{:.0}%", 100.0 * share) }
}

fn ruined_cell(survival: Option<Estimate>) -> String {
    survival.map(|survival| share_cell(1.0 - survival.value)).unwrap_or_default()
}

/// How the chosen limits fare in each case, if any were chosen.
pub(crate) fn what_ifs(advice: &PairAdvice) -> Option<TextGrid> {
    advice.chosen()?;
    let applies =
        |it: &&WhatIfOutlook| it.what_if() != WhatIf::BestPlay || advice.label.skill.is_some();
    let rows = advice.what_if().iter().filter(applies).map(|outlook| {
        [
            case_in_words(outlook.what_if()).into(),
            profit_cell(outlook.profit_per_night()),
            ruin_cell(outlook.house_ruin()),
            ruin_cell(outlook.house_ruin_ever()),
            ruined_cell(outlook.guest_survival()),
        ]
    });
    let ruin = ruin_heading(&advice.goals.settings.house);
    Some(TextGrid::new(["\nIf", "Profit\na night", &ruin, "\nEver", "Guests\nruined"], rows))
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

pub(crate) fn minimums(advice: &PairAdvice) -> TextGrid {
    let shown = minimums_shown(advice);
    let differs = |pair: &Candidate| {
        profit_cell(pair.best_play_profit_per_night()) != profit_cell(pair.profit_per_night())
    };
    let rows = shown.iter().map(|pair| {
        // The goals about guests come last, and say the most about a minimum.
        let verdict = match (pair.standing.verdict(), pair.fails().last()) {
            _ if advice.chosen().is_some_and(|it| it.limits() == pair.limits()) => "post this",
            (Verdict::Failed, Some(&goal)) => failure(goal),
            (Verdict::Open, _) => "too close to call",
            _ => "will do",
        };
        [
            grouped(pair.minimum()),
            if advice.maximum_matters(pair) { grouped(pair.maximum()) } else { "any".into() },
            profit_cell(pair.profit_per_night()),
            profit_cell(pair.best_play_profit_per_night().filter(|_| shown.iter().any(differs))),
            pair.priced_out_rate().map(|rate| share_cell(rate.value)).unwrap_or_default(),
            ruined_cell(pair.guest_survival()),
            verdict.into(),
        ]
    });
    let header = [
        "\nMinimum",
        "\nMaximum",
        "Profit\na night",
        "If all\nplay best",
        "Priced\nout",
        "Guests\nruined",
        "\n",
    ];
    TextGrid::new(header, rows)
}

/// The limits for each bank, if the bank makes any difference.
pub(crate) fn banks(advice: &PairAdvice) -> Option<Document> {
    let limits = |choice: &BankChoice| choice.chosen().map(|pair| name(advice, pair));
    let first = advice.by_bank().iter().find(|choice| choice.chosen().is_some())?;
    if advice.by_bank().iter().all(|choice| limits(choice) == limits(first)) {
        return None;
    }
    let rows = advice.by_bank().iter().map(|choice| {
        let none = if choice.bank() < first.bank() { "too small" } else { "too close to call" };
        [
            grouped(choice.bank()),
            limits(choice).unwrap_or(none.into()),
            profit_cell(choice.chosen().and_then(Candidate::profit_per_night)),
        ]
    });
    let mut document = Document::default();
    document.grid(TextGrid::new(["Bank", "Limits", "Profit a night"], rows));
    if let Some(remedy) = &advice.smallest_bank
        && remedy.bank < Some(first.bank().into())
    {
        document.text(format!("The least that would do is {}.", super::remedy(remedy)));
    }
    Some(document)
}
