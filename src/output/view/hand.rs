//! The odds of Common Man's Hand.

use super::{IsChance, SIMULATED, chance_cells, figures_grid};
use crate::game::Odds;
use crate::output::document::{Document, Grid};
use crate::output::words::{Scale, count, decimal, list, percent, short_fraction, signed, terms};
use crate::stats::{Exact, Figure, Ratio, Seat};
use crate::table::Row;

/// More folds than this are counted, not listed.
const MOST_HANDS_LISTED: usize = 12;

pub(crate) fn odds(odds: &Odds) -> Document {
    let mut document = Document::answering(
        format!("{} {}", house_edge(odds), best_play(odds)),
        terms(&odds.label),
    );
    document.grid(seat_figures(odds));
    if odds.label.players > 1 {
        document.grid(seats(odds));
        document.text(shared_dealer(odds));
    }
    let hands = odds.detail("hands").iter().rev().map(|row| {
        let ways = decimal(row.number("ways_in_five_dice").unwrap_or(0.0), 0);
        [row.text("category").into(), ways].into_iter().chain(chance_cells(row, "probability"))
    });
    document.grid(Grid::new(["Final hand", "Ways in 5 dice", "Exact", "", SIMULATED], hands));
    let payouts =
        odds.detail("payouts").iter().rev().filter(|row| row.number("seat") == Some(1.0)).map(
            |row| {
                [signed(decimal(row.number("net").unwrap_or(0.0), 6))]
                    .into_iter()
                    .chain(chance_cells(row, "probability"))
            },
        );
    document.grid(Grid::new(["Net, in antes", "Exact", "", SIMULATED], payouts));
    let misranked = misranked(odds.detail("hands"));
    if !misranked.is_empty() {
        document.subheading("Where the ranking does not follow rarity in five dice");
        document.bullets(misranked);
    }
    document
}

pub(super) fn house_edge(odds: &Odds) -> String {
    let Some(edge) = odds.figure(Seat::Table, "house_edge").fraction() else {
        return String::new();
    };
    let exactly = short_fraction(edge).map_or(String::new(), |fraction| format!(" ({fraction})"));
    let in_whose_favour =
        if edge.0 < Ratio::ZERO { ": the players have the advantage" } else { "" };
    if edge.0.is_zero() {
        return "The house edge is exactly 0.".into();
    }
    format!("The house edge is {} of the ante{exactly}{in_whose_favour}.", percent(edge.to_f64()))
}

pub(super) fn best_play(odds: &Odds) -> String {
    let hands = odds.detail("starting-hands");
    let folded: Vec<_> = hands.iter().filter(|row| row.text("action") == "fold").collect();
    let name = |row: &&Row| {
        ["high", "low"].map(|die| decimal(row.number(die).unwrap_or(0.0), 0)).join("-")
    };
    let share = percent(folded.iter().filter_map(|row| row.number("chance")).sum());
    match folded.len() {
        0 => "Best play never folds.".into(),
        1..=MOST_HANDS_LISTED => format!(
            "Best play folds only {} ({share} of rounds).",
            list(&folded.iter().map(name).collect::<Vec<_>>())
        ),
        many => format!(
            "Best play folds {many} of the {} starting hands ({share} of rounds).",
            hands.len()
        ),
    }
}

pub(super) fn seat_figures(odds: &Odds) -> Grid {
    let figure = |name| odds.figure(Seat::Number(1), name);
    let rates = [
        ("Wins", "win_rate"),
        ("Pushes", "push_rate"),
        ("Loses", "loss_rate"),
        ("Folds", "fold_rate"),
        ("Ties, before the tie rule", "tie_rate"),
    ];
    let edges = [("House edge", "house_edge"), ("Element of risk", "element_of_risk")];
    let deviation = std_dev(figure("variance"));
    let rates = rates.map(|(title, name)| (title, Scale::Percent, figure(name), IsChance::Yes));
    let edges = edges.map(|(title, name)| (title, Scale::Percent, figure(name), IsChance::No));
    figures_grid(
        "Seat 1",
        edges.into_iter().chain(rates).chain([(
            "Standard deviation, antes",
            Scale::Plain(2),
            &deviation,
            IsChance::No,
        )]),
    )
}

/// The exact value alone: the estimate has no error to say how many of its digits hold.
fn std_dev(variance: &Figure) -> Figure {
    Figure {
        exact: variance.exact_value().map(|variance| Exact::Solved(variance.sqrt())),
        ..Figure::default()
    }
}

fn seats(odds: &Odds) -> Grid {
    let rows = (1..=odds.label.players).map(Seat::Number).chain([Seat::Table]).map(|seat| {
        let exact = |name| Scale::Percent.exact(odds.figure(seat, name).exact_value());
        let strategy = if seat == Seat::Table { String::new() } else { odds.label.strategy(seat) };
        let simulated = Scale::Percent.estimate(odds.figure(seat, "house_edge"));
        [
            seat.to_string(),
            strategy,
            exact("win_rate"),
            exact("fold_rate"),
            exact("house_edge"),
            simulated,
        ]
    });
    Grid::new(["", "Strategy", "Wins", "Folds", "House edge", SIMULATED], rows)
}

fn shared_dealer(odds: &Odds) -> String {
    let variance = |seat| odds.figure(seat, "variance").exact_value().unwrap_or(0.0);
    let independent: f64 = (1..=odds.label.players).map(Seat::Number).map(variance).sum();
    let [shared, independent] =
        [variance(Seat::Table), independent].map(|it| decimal(it.sqrt(), 2));
    let why = match shared == independent {
        true => String::new(),
        false => format!(" Seats share the dealer; independent ones would give {independent}."),
    };
    format!("The table's result in a round has a standard deviation of {shared} antes.{why}")
}

/// Each category that is more common than one it outranks, against the rarest such.
fn misranked(hands: &[Row]) -> Vec<String> {
    let ways = |row: &Row| row.number("ways_in_five_dice").unwrap_or(0.0) as u64;
    let sentence = |(at, higher): (usize, &Row)| {
        let lower = hands[..at]
            .iter()
            .filter(|row| ways(row) > 0)
            .min_by_key(|row| ways(row))
            .filter(|lower| ways(lower) < ways(higher))?;
        let (times, common) =
            (decimal(ways(higher) as f64 / ways(lower) as f64, 1), count(ways(higher), "way"));
        let (higher, rare, lower) =
            (higher.text("category"), decimal(ways(lower) as f64, 0), lower.text("category"));
        Some(format!(
            "{higher} outranks {lower} but is {times} times as common ({common} against {rare})."
        ))
    };
    hands.iter().enumerate().rev().filter_map(sentence).collect()
}
