//! The tables of Common Man's Hand.

use super::{exact_cells, figure_cells, simulated_cells};
use crate::game::{Choice, GameOdds, in_antes};
use crate::hand::HandOdds;
use crate::output::table::{Row, Table};
use crate::stats::Fraction;
use crate::study::tune::{Score, Tuning};

pub(crate) fn starting_hands(odds: &HandOdds) -> Table {
    let rows = odds.starting_hands.iter().map(|it| {
        (Row::new().with("low", it.hand.low()).with("high", it.hand.high()))
            .join(exact_cells(&it.named()))
            .with("action", it.hand.best_action().to_string())
            .join(simulated_cells(&it.named(), odds.sample.is_some()))
            .join(figure_cells(&it.named_raise(), odds.sample.is_some()))
    });
    Table::new("starting-hands", rows)
}

pub(crate) fn final_hands(odds: &HandOdds) -> Table {
    let rows = odds.final_hands.iter().map(|it| {
        (Row::new().with("category", it.category.name()))
            .with("ways_in_five_dice", it.ways_in_five_dice)
            .join(figure_cells(&[("probability", &it.probability)], odds.sample.is_some()))
    });
    Table::new("hands", rows)
}

pub(crate) fn payouts(odds: &HandOdds) -> Table {
    let rows = (1usize..).zip(&odds.seats).flat_map(|(number, seat)| {
        seat.payouts.iter().map(move |it| {
            let figures = [("probability", &it.probability), ("contribution", &it.contribution)];
            (Row::new().with("seat", number).with("net", in_antes(it.net)))
                .join(figure_cells(&figures, odds.sample.is_some()))
        })
    });
    Table::new("payouts", rows)
}

pub(crate) fn returns(odds: &HandOdds) -> Table {
    let wagers = [("ante", &odds.ante)].into_iter().chain(odds.side.iter().map(|it| ("side", it)));
    let rows = wagers.flat_map(|(name, wager)| {
        wager.lines.iter().map(move |it| {
            let figures = [("probability", &it.probability), ("contribution", &it.contribution)];
            (Row::new().with("wager", name).with("category", it.line.category.name()))
                .with("result", it.line.verdict.name())
                .with("net", in_antes(it.line.net))
                .join(exact_cells(&figures))
                .with("action", it.line.action.map(|action| action.to_string()))
                .join(simulated_cells(&figures, odds.sample.is_some()))
        })
    });
    Table::new("returns", rows)
}

pub(crate) fn thresholds(tuning: &Tuning) -> Table {
    let rows = tuning.scores().map(|score| {
        score_cells(score)
            .with("cost_estimate", score.cost_estimate().map(|estimate| estimate.value))
            .with("cost_std_error", score.cost_estimate().and_then(|estimate| estimate.std_error))
            .with("samples", tuning.table.samples())
            .with("raise_rate", score.raise_rate().map(Fraction::to_f64))
    });
    Table::new("thresholds", rows)
}

pub(crate) fn rules_of_thumb(tuning: &Tuning) -> Table {
    let rows = tuning.rules_of_thumb().iter().map(|thumb| {
        let score = thumb.score();
        (Row::new().with("conditions", thumb.conditions()).join(score_cells(score)))
            .with("raise_rate", score.raise_rate().map(Fraction::to_f64))
    });
    Table::new("rules-of-thumb", rows)
}

fn score_cells(score: &Score) -> Row {
    Row::new()
        .with("strategy", score.strategy())
        .with("fold_rate", score.fold_rate().to_f64())
        .with("house_edge", score.house_edge().to_f64())
        .with("cost", score.cost().to_f64())
}
