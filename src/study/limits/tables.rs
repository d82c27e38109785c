//! The tables of `limits`.

use super::crowd::{GoalVerdict, PairAdvice};
use super::full_table::{AnteOutlook, LimitAdvice};
use crate::error::Result;
use crate::tables::{Layout, Row, Table, Tables, lay_out, names};

pub(crate) const CROWD_TABLES: &[Layout<PairAdvice>] = &[("candidates", candidates)];

pub(crate) const FULL_TABLE_TABLES: &[Layout<LimitAdvice>] =
    &[("limits", limits), ("antes", antes)];

impl Tables for PairAdvice {
    fn table_names(&self) -> Vec<&'static str> {
        names(CROWD_TABLES)
    }

    fn table(&self, name: &str) -> Result<Table> {
        lay_out(CROWD_TABLES, name, self)
    }
}

impl Tables for LimitAdvice {
    fn table_names(&self) -> Vec<&'static str> {
        names(FULL_TABLE_TABLES)
    }

    fn table(&self, name: &str) -> Result<Table> {
        lay_out(FULL_TABLE_TABLES, name, self)
    }
}

fn candidates(advice: &PairAdvice) -> Table {
    let chosen = advice.chosen().map(|it| it.limits);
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
            .with("chosen", chosen == Some(it.limits))
            .with("too_close_to_call", it.verdict() == GoalVerdict::TooClose)
            .with("trials", it.figures.trials)
    });
    Table::new(rows)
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
    };
    Table::new(advice.antes().iter().map(row))
}
