//! Lays out the odds of Common Man's Hand as tables. The columns of `metrics`, which all games
//! share, are in [`metrics_table`].

use super::{HandOdds, Ways};
use crate::game::number::spaced;
use crate::game::{Choice, GameOdds, METRICS, in_antes, metrics_table};
use crate::tables::{Layout, Row, Table, exact_cells, figure_cells, simulated_cells, tables_from};

pub(crate) const STARTING_HANDS: Layout<HandOdds> = ("starting-hands", starting_hands);

pub(crate) const POSITIONS: Layout<HandOdds> = ("positions", positions);

/// Each table's name, and the function that lays it out. Unless the rules show dice, `positions`
/// would only repeat `starting-hands`, and is left out.
pub(crate) fn layouts(shows_dice: bool) -> &'static [Layout<HandOdds>] {
    const ALL: &[Layout<HandOdds>] = &[
        (METRICS, |odds| metrics_table(&odds.flattened())),
        STARTING_HANDS,
        ("hands", final_hands),
        ("payouts", payouts),
        ("returns", returns),
        POSITIONS,
    ];
    if shows_dice { ALL } else { &ALL[..ALL.len() - 1] }
}

tables_from!(HandOdds, |odds| layouts(odds.shown().any()));

fn starting_hands(odds: &HandOdds) -> Table {
    let rows = odds.starting_hands.iter().map(|it| {
        (Row::new().with("low", it.hand.low()).with("high", it.hand.high()))
            .join(exact_cells(&it.named()))
            .with("action", it.best_action().map_or("depends".into(), |action| action.to_string()))
            .join(simulated_cells(&it.named(), odds.sample.is_some()))
            .join(figure_cells(&it.named_raise(), odds.sample.is_some()))
    });
    Table::new(rows)
}

/// Lists the positions hand by hand.
fn positions(odds: &HandOdds) -> Table {
    let (all, hands) = (&odds.scorer.positions, odds.starting_hands.len());
    let all_ways = all.iter().map(|position| position.ways).sum::<u64>() as f64;
    let rows = (0..hands).flat_map(|hand| all[hand..].iter().step_by(hands)).map(|it| {
        [
            it.low().into(),
            it.high().into(),
            spaced(it.dealer()).into(),
            spaced(it.board()).into(),
            (it.ways as f64 / all_ways).into(),
            it.equity().to_f64().into(),
            it.ev_play().to_f64().into(),
            it.ev_raise().map(|worth| worth.to_f64()).into(),
            it.best_action().to_string().into(),
        ]
    });
    let columns =
        ["low", "high", "dealer", "board", "chance", "equity", "ev_play", "ev_raise", "action"];
    Table::with_columns(columns, rows)
}

fn final_hands(odds: &HandOdds) -> Table {
    let rows = odds.final_hands.iter().map(|it| {
        (Row::new().with("category", it.category.name()))
            .with("ways_in_five_dice", it.ways_in_five_dice)
            .join(figure_cells(&[("probability", &it.probability)], odds.sample.is_some()))
            .join(ways_cells(it.ways))
    });
    Table::new(rows)
}

fn payouts(odds: &HandOdds) -> Table {
    let rows = (1usize..).zip(&odds.seats).flat_map(|(number, seat)| {
        seat.payouts.iter().map(move |it| {
            (Row::new().with("seat", number).with("net", in_antes(it.line)))
                .join(figure_cells(&it.named(), odds.sample.is_some()))
                .join(ways_cells(it.ways))
        })
    });
    Table::new(rows)
}

fn returns(odds: &HandOdds) -> Table {
    let wagers = [("ante", &odds.ante)].into_iter().chain(odds.side.iter().map(|it| ("side", it)));
    let rows = wagers.flat_map(|(name, wager)| {
        wager.lines.iter().map(move |it| {
            (Row::new().with("wager", name).with("category", it.line.category.name()))
                .with("result", it.line.verdict.name())
                .with("net", in_antes(it.line.net))
                .join(exact_cells(&it.named()))
                .with("action", it.line.action.map(|action| action.to_string()))
                .join(simulated_cells(&it.named(), odds.sample.is_some()))
                .join(ways_cells(it.ways))
        })
    });
    Table::new(rows)
}

fn ways_cells(Ways { ways, out_of }: Ways) -> Row {
    Row::new().with("ways", ways).with("out_of", out_of)
}
