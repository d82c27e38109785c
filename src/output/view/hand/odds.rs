//! The odds of one table.

use crate::game::number::grouped;
use crate::game::{Choice, in_antes};
use crate::hand::{Action, FinalHandOdds, HandOdds, SeatOdds};
use crate::output::document::{Document, Grid};
use crate::output::view::strategies::against_best_play;
use crate::output::view::{IsChance, SIMULATED, chance_cells, figures_grid};
use crate::output::words::{Scale, count, decimal, list, percent, short_fraction, signed, terms};
use crate::stats::{Exact, Figure, Ratio, Seat, float};

/// More folds than this are counted, not listed.
const MOST_HANDS_LISTED: usize = 12;

pub(super) fn odds(odds: &HandOdds) -> Document {
    let mut document = Document::answering(answer(odds), terms(&odds.label));
    let first = &odds.seats[0];
    document.grid(seat_figures(first));
    if odds.seats.len() > 1 {
        document.grid(seats(odds));
        document.text(shared_dealer(odds));
    }
    let hands = odds.final_hands.iter().rev().map(|hand| {
        let lead = [hand.category.name().into(), grouped(hand.ways_in_five_dice)];
        lead.into_iter().chain(chance_cells(&hand.probability))
    });
    document.grid(Grid::new(["Final hand", "Ways in 5 dice", "Exact", "", SIMULATED], hands));
    let net = if odds.label.is_mixed() { "Seat 1's net, in antes" } else { "Net, in antes" };
    let payouts = first.payouts.iter().rev().map(|payout| {
        let net = signed(decimal(in_antes(payout.net), 6));
        [net].into_iter().chain(chance_cells(&payout.probability))
    });
    document.grid(Grid::new([net, "Exact", "", SIMULATED], payouts));
    let misranked = misranked(&odds.final_hands);
    if !misranked.is_empty() {
        document.subheading("Where the ranking does not follow rarity in five dice");
        document.bullets(misranked);
    }
    document
}

pub(super) fn answer(odds: &HandOdds) -> String {
    let sentences = [Some(house_edge(odds)), against_best_play(&odds.label), Some(best_play(odds))];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(crate) fn house_edge(odds: &HandOdds) -> String {
    let whose = if odds.label.is_mixed() { "Over the whole table, the" } else { "The" };
    let edge = odds.house_edge.counted();
    if edge.0.is_zero() {
        return format!("{whose} house edge is exactly 0.");
    }
    let exactly = short_fraction(edge).map_or(String::new(), |fraction| format!(" ({fraction})"));
    let in_whose_favour =
        if edge.0 < Ratio::ZERO { ": the players have the advantage" } else { "" };
    format!(
        "{whose} house edge is {} of the ante{exactly}{in_whose_favour}.",
        percent(edge.to_f64())
    )
}

pub(crate) fn best_play(odds: &HandOdds) -> String {
    let hands = &odds.starting_hands;
    let folded: Vec<_> = hands.iter().filter(|it| it.hand.best_action() == Action::Fold).collect();
    let share = folded.iter().fold(Ratio::ZERO, |sum, it| sum + &it.chance.counted().0);
    let share = percent(float(&share));
    match folded.len() {
        0 => "Best play never folds.".into(),
        1..=MOST_HANDS_LISTED => format!(
            "Best play folds only {} ({share} of rounds).",
            list(&folded.iter().map(|it| it.hand.to_string()).collect::<Vec<_>>())
        ),
        many => format!(
            "Best play folds {many} of the {} starting hands ({share} of rounds).",
            hands.len()
        ),
    }
}

pub(super) fn seat_figures(seat: &SeatOdds) -> Grid {
    // The exact value alone: the estimate has no error to say how many of its digits hold.
    let std_dev = seat.variance.counted().to_f64().sqrt();
    let std_dev = Figure { exact: Some(Exact::Solved(std_dev)), ..Figure::default() };
    figures_grid(
        "Seat 1",
        [
            ("House edge", Scale::Percent, &seat.house_edge, IsChance::No),
            ("Element of risk", Scale::Percent, &seat.element_of_risk, IsChance::No),
            ("Wins", Scale::Percent, &seat.win_rate, IsChance::Yes),
            ("Pushes", Scale::Percent, &seat.push_rate, IsChance::Yes),
            ("Loses", Scale::Percent, &seat.loss_rate, IsChance::Yes),
            ("Folds", Scale::Percent, &seat.fold_rate, IsChance::Yes),
            ("Ties, before the tie rule", Scale::Percent, &seat.tie_rate, IsChance::Yes),
            ("Standard deviation, antes", Scale::Plain(2), &std_dev, IsChance::No),
        ],
    )
}

fn seats(odds: &HandOdds) -> Grid {
    let exact = |figure: &Figure| percent(figure.counted().to_f64());
    let edge = |edge: &Figure| [exact(edge), Scale::Percent.estimate(edge)];
    let seats = (1..).map(Seat::Number).zip(&odds.seats).map(|(seat, its)| {
        let (name, strategy) = (seat.to_string(), odds.label.strategy(seat));
        ([name, strategy, exact(&its.win_rate), exact(&its.fold_rate)], edge(&its.house_edge))
    });
    let table = [Seat::Table.to_string(), String::new(), String::new(), String::new()];
    let rows = seats.chain([(table, edge(&odds.house_edge))]);
    Grid::new(
        ["", "Strategy", "Wins", "Folds", "House edge", SIMULATED],
        rows.map(|(lead, edge)| lead.into_iter().chain(edge)),
    )
}

fn shared_dealer(odds: &HandOdds) -> String {
    let independent = odds.seats.iter().map(|seat| seat.variance.counted().to_f64()).sum();
    let [shared, independent] =
        [odds.variance.counted().to_f64(), independent].map(|it| decimal(it.sqrt(), 2));
    let why = match shared == independent {
        true => String::new(),
        false => format!(" Seats share the dealer; independent ones would give {independent}."),
    };
    format!("The table's result in a round has a standard deviation of {shared} antes.{why}")
}

/// Each category that is more common than one it outranks, against the rarest such.
fn misranked(hands: &[FinalHandOdds]) -> Vec<String> {
    let sentence = |(at, higher): (usize, &FinalHandOdds)| {
        let possible = hands[..at].iter().filter(|hand| hand.ways_in_five_dice > 0);
        let lower = possible.min_by_key(|hand| hand.ways_in_five_dice)?;
        let (rare, common) = (lower.ways_in_five_dice, higher.ways_in_five_dice);
        (rare < common).then(|| {
            format!(
                "{} outranks {} but is {} times as common ({} against {}).",
                higher.category.name(),
                lower.category.name(),
                decimal(common as f64 / rare as f64, 1),
                count(common, "way"),
                grouped(rare)
            )
        })
    };
    hands.iter().enumerate().rev().filter_map(sentence).collect()
}
