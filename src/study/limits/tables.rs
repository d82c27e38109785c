//! The tables of `limits`.

use super::crowd::{Candidate, PairAdvice, WhatIfOutlook};
use super::full_table::{AnteOutlook, LimitAdvice};
use super::goals::{Goal, Verdict};
use crate::stats::Estimate;
use crate::tables::{Layout, Row, Table, tables_from};

pub(crate) const CROWD_TABLES: &[Layout<PairAdvice>] = &[
    ("candidates", candidates),
    ("by-bank", by_bank),
    ("what-if", what_if),
    ("minimums", minimums),
];

pub(crate) const FULL_TABLE_TABLES: &[Layout<LimitAdvice>] =
    &[("limits", limits), ("antes", antes)];

tables_from!(PairAdvice, |_| CROWD_TABLES);

tables_from!(LimitAdvice, |_| FULL_TABLE_TABLES);

fn candidates(advice: &PairAdvice) -> Table {
    let chosen = advice.chosen().map(Candidate::limits);
    let rows = advice.candidates().iter().map(|it| {
        let figures = [
            ("profit_per_night", it.profit_per_night()),
            ("house_ruin", it.house_ruin()),
            ("guest_survival", it.guest_survival()),
            ("priced_out_rate", it.priced_out_rate()),
        ];
        let mut row = Row::new().with("minimum", it.minimum()).with("maximum", it.maximum());
        for (name, estimate) in figures {
            row = row.with(name, estimate.map(|estimate| estimate.value));
        }
        for (name, estimate) in figures {
            row = row.with(format!("{name}_std_error"), estimate.and_then(|it| it.std_error));
        }
        row.with("meets_goals", it.meets_goals())
            .with("chosen", chosen == Some(it.limits()))
            .with("too_close_to_call", it.standing.verdict() == Verdict::Open)
            .with("trials", it.trials)
            .join(with_error("worst_house_ruin", it.worst_house_ruin()))
            .join(with_error("worst_bank_needed", it.worst_bank_needed()))
            .with("fails", names_of(&it.fails()))
    });
    Table::new(rows)
}

fn names_of(goals: &[Goal]) -> String {
    goals.iter().map(|goal| goal.name()).collect::<Vec<_>>().join(" ")
}

fn minimums(advice: &PairAdvice) -> Table {
    Table::new(advice.minimums().iter().map(|pair| {
        let value = |estimate: Option<Estimate>| estimate.map(|estimate| estimate.value);
        let worst = pair.worst_guest();
        Row::new()
            .with("minimum", pair.minimum())
            .with("maximum", pair.maximum())
            .with("profit_per_night", value(pair.profit_per_night()))
            .with("best_play_profit_per_night", value(pair.best_play_profit_per_night()))
            .with("priced_out_rate", value(pair.priced_out_rate()))
            .with("guest_survival", value(pair.guest_survival()))
            .with("worst_guest", worst.map(|(kind, _)| advice.crowd.guests[kind].name.as_str()))
            .with("worst_guest_survival", worst.map(|(_, survival)| survival))
            .with("fails", names_of(&pair.fails()))
    }))
}

fn by_bank(advice: &PairAdvice) -> Table {
    Table::new(advice.by_bank().iter().map(|choice| {
        let pair = choice.chosen();
        let value = |figure: fn(&Candidate) -> Option<Estimate>| Some(figure(pair?)?.value);
        Row::new()
            .with("bank", choice.bank())
            .with("minimum", pair.map(Candidate::minimum))
            .with("maximum", pair.map(Candidate::maximum))
            .with("profit_per_night", value(Candidate::profit_per_night))
            .with("worst_house_ruin", value(Candidate::worst_house_ruin))
    }))
}

fn what_if(advice: &PairAdvice) -> Table {
    let row = |case: Option<&WhatIfOutlook>| {
        let figure =
            |name, figure: fn(&WhatIfOutlook) -> _| with_error(name, case.and_then(figure));
        Row::new()
            .with("what_if", case.map(|it| it.what_if().name()))
            .with("minimum", advice.chosen().map(Candidate::minimum))
            .with("maximum", advice.chosen().map(Candidate::maximum))
            .join(figure("profit_per_night", WhatIfOutlook::profit_per_night))
            .join(figure("house_ruin", WhatIfOutlook::house_ruin))
            .join(figure("guest_survival", WhatIfOutlook::guest_survival))
            .join(figure("bank_needed", WhatIfOutlook::bank_needed))
            .join(figure("house_ruin_ever", WhatIfOutlook::house_ruin_ever))
    };
    // A blank row names the columns, so that the table has its header even if nothing was chosen.
    Table { rows: advice.what_if().iter().map(Some).map(row).collect(), ..Table::new([row(None)]) }
}

/// The column `name` for an estimate, and one for its standard error.
fn with_error(name: &'static str, estimate: Option<Estimate>) -> Row {
    Row::new()
        .with(name, estimate.map(|it| it.value))
        .with(format!("{name}_std_error"), estimate.and_then(|it| it.std_error))
}

fn method(advice: &LimitAdvice) -> &'static str {
    if advice.is_solved() { "solved" } else { "simulated" }
}

fn limits(advice: &LimitAdvice) -> Table {
    let confirmed = advice.confirmation.as_ref().and_then(|(figure, _)| figure.estimate);
    let row = Row::new()
        .with("lowest_minimum", advice.lowest_minimum())
        .with("highest_minimum", advice.highest_minimum())
        .with("highest_maximum", advice.highest_maximum())
        .with("feasible", advice.is_feasible())
        .with("method", method(advice))
        .with("house_ruin", advice.highest_maximum().map(|ante| advice.at(ante).house_ruin()))
        .with("house_ruin_estimate", confirmed.map(|estimate| estimate.value))
        .with("house_ruin_std_error", confirmed.and_then(|estimate| estimate.std_error))
        .with("wanted_max", advice.wanted_max)
        .with(
            "bank_for_wanted_max",
            advice.label.beaten().is_none().then(|| advice.bank_for_wanted_max() as f64),
        )
        .with("rounds_to_outweigh_luck", advice.rounds_to_outweigh_luck())
        .with("whole_coin_step", advice.whole_coin_step());
    Table::new([row])
}

fn antes(advice: &LimitAdvice) -> Table {
    let row = |outlook: &AnteOutlook| {
        let (take, spread) = advice.nightly_take(outlook.ante);
        Row::new()
            .with("ante", outlook.ante)
            .with("profit_per_night", outlook.profit_per_night)
            .with("house_ruin", outlook.house_ruin())
            .with("player_survival", outlook.player_survival())
            .with("method", method(advice))
            .with("take_per_night", take)
            .with("take_std_dev", spread)
            .with("losing_night", outlook.losing_night())
            .with("worst_house_ruin", outlook.worst_house_ruin())
            .with("fails", names_of(&outlook.fails()))
    };
    Table::new(advice.antes().iter().map(row))
}
