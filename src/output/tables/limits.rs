//! The tables of a search for limits.

use crate::output::table::Row;
use crate::study::limits::{AnteOutlook, LimitAdvice};

fn method(advice: &LimitAdvice) -> &'static str {
    if advice.is_solved() { "solved" } else { "simulated" }
}

pub(crate) fn limit_rows(advice: &LimitAdvice) -> Vec<Row> {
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
    vec![row]
}

pub(crate) fn ante_rows(advice: &LimitAdvice) -> Vec<Row> {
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
    advice.antes().iter().map(row).collect()
}
