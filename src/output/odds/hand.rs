//! Words the odds of Common Man's Hand: the house edge, best play, each seat's figures, and what
//! each wager pays and returns.

use crate::game::Choice;
use crate::game::number::grouped;
use crate::hand::{Action, FinalHandOdds, HandOdds, SeatOdds, WagerOdds};
use crate::output::document::{Document, Part};
use crate::output::figures::{SIMULATED, Scale, figures_grid};
use crate::output::grid::TextGrid;
use crate::output::strategies::against_best_play;
use crate::output::words::{
    conditions, count, decimal, fixed, list, paragraph, percent, prize, short_fraction, signed,
    strategy, to_one,
};
use crate::stats::{Figure, Ratio, Seat, float};

/// If best play folds or raises more starting hands than this, they are counted and not listed.
const MAX_HANDS_LISTED: usize = 12;

pub(super) fn document(odds: &HandOdds) -> Document {
    let lead = [Some(house_edge(odds)), against_best_play(&odds.label), Some(best_play(odds))];
    let mut document = Document::new(paragraph(lead), conditions(&odds.label));
    let Document { support, details, .. } = &mut document;
    if odds.label.is_mixed() {
        support.grid(seats(odds));
        details.subheading("Seat 1").grid(seat_figures(&odds.seats[0], &odds.seats[0].house_edge));
    } else {
        // All the seats estimate the same edge, and `--precision` is for their estimate together.
        support.grid(seat_figures(&odds.seats[0], &odds.house_edge));
    }
    add_maths_sheet(details, odds);
    details.subheading("Final hands").grid(final_hands(&odds.final_hands));
    if odds.seats.len() > 1 {
        details.subheading("Whole table");
        if !odds.label.is_mixed() {
            details.grid(seats(odds));
        }
        details.text(format!(
            "Seats share the dealer. Their total in a round has a standard deviation of {} antes.",
            decimal(odds.variance.counted().to_f64().sqrt(), 2)
        ));
    }
    document
}

pub(crate) fn house_edge(odds: &HandOdds) -> String {
    let whose = if odds.label.is_mixed() { "Over the whole table, the" } else { "The" };
    let edge = odds.house_edge.counted();
    let size = match short_fraction(edge) {
        _ if edge.0.is_zero() => "exactly 0".into(),
        Some(fraction) => format!("{} of the ante ({fraction})", percent(edge.to_f64())),
        None => format!("{} of the ante", percent(edge.to_f64())),
    };
    let side_bet = match odds.side_bet {
        0 if odds.side.is_some() => ", without the side bet".into(),
        0 => String::new(),
        antes => format!(", with a side bet of {}", count(antes, "ante")),
    };
    let favour = if edge.0 < Ratio::ZERO { ": the players have the advantage" } else { "" };
    format!("{whose} house edge is {size}{side_bet}{favour}.")
}

pub(crate) fn best_play(odds: &HandOdds) -> String {
    let folds =
        best_hands(odds, Action::Fold).map_or("never folds".into(), |it| format!("folds {it}"));
    let raises = match best_hands(odds, Action::Raise) {
        Some(hands) => format!(", and raises with {hands}"),
        None if odds.may_raise() => ", and never raises".into(),
        None => String::new(),
    };
    format!("Best play {folds}{raises}.")
}

/// Describes the starting hands with which best play takes `action`, if there are any.
fn best_hands(odds: &HandOdds, action: Action) -> Option<String> {
    let (mut taken, mut all, mut hands) = (0, 0, Vec::new());
    for start in &odds.starting_hands {
        taken += start.best_ways[action as usize];
        all += start.hand.ways;
        if start.best_action() == Some(action) {
            hands.push(start.hand.to_string());
        }
    }
    if taken == 0 {
        None
    } else if odds.shown().any() || hands.len() > MAX_HANDS_LISTED {
        Some(format!("{} of hands", percent(taken as f64 / all as f64)))
    } else {
        Some(format!("only {}", list(&hands)))
    }
}

/// The edges of `seat`, and the chance of each result that it can have.
fn seat_figures(seat: &SeatOdds, house_edge: &Figure) -> TextGrid {
    let mut figures = vec![("House edge", house_edge)];
    figures.extend(seat.side.iter().map(|side| ("Side bet's own edge", &side.edge)));
    let mut results = vec![
        ("Player wins", &seat.win_rate),
        ("Player pushes", &seat.push_rate),
        ("Player loses", &seat.loss_rate),
        ("Player folds", &seat.fold_rate),
    ];
    results.extend(seat.raise_rate.iter().map(|rate| ("Player raises", rate)));
    results.push(("Ties, before the tie rule", &seat.tie_rate));
    figures.extend(results.into_iter().filter(|(_, rate)| !rate.counted().0.is_zero()));
    figures_grid("", figures.into_iter().map(|(name, figure)| (name, Scale::Percent, figure)))
}

fn seats(odds: &HandOdds) -> TextGrid {
    let exact = |figure: &Figure| percent(figure.counted().to_f64());
    let seats = (1..).map(Seat::Number).zip(odds.seats.iter().map(Some));
    let edge = |seat: Option<&SeatOdds>| seat.map_or(&odds.house_edge, |it| &it.house_edge).clone();
    TextGrid::of(seats.chain([(Seat::Table, None)]))
        .left("", |(name, _)| name.to_string())
        .left("Strategy", |(name, seat)| seat.map(|_| strategy(&odds.label, name)))
        .right("Wins", |(_, seat)| seat.map(|seat| exact(&seat.win_rate)))
        .right("Folds", |(_, seat)| seat.map(|seat| exact(&seat.fold_rate)))
        .right("Raises", |(_, seat)| seat?.raise_rate.as_ref().map(exact))
        .right("House edge", |(_, seat)| exact(&edge(seat)))
        .right(SIMULATED, |(_, seat)| Scale::Percent.estimate(&edge(seat)))
        .into()
}

/// Each category's chance, and the rarest category below it if that is rarer in five dice.
fn final_hands(hands: &[FinalHandOdds]) -> TextGrid {
    let rarer = |at: usize| {
        let possible = hands[..at].iter().filter(|hand| hand.ways_in_five_dice > 0);
        let rarest = possible.min_by_key(|hand| hand.ways_in_five_dice)?;
        (rarest.ways_in_five_dice < hands[at].ways_in_five_dice).then(|| rarest.category.name())
    };
    TextGrid::of(hands.iter().enumerate().rev())
        .left("Final hand", |(_, hand)| hand.category.name())
        .right("Exact", |(_, hand)| Scale::Percent.exact(hand.probability.exact_value()))
        .right(SIMULATED, |(_, hand)| Scale::Percent.estimate(&hand.probability))
        .right("Ways in\n5 dice", |(_, hand)| grouped(hand.ways_in_five_dice))
        .left("Outranks\nthe rarer", |(at, _)| rarer(at))
        .into()
}

/// Adds the figures of the ante and of any side bet, and what each final hand pays and returns.
pub(crate) fn add_maths_sheet(details: &mut Part, odds: &HandOdds) {
    let ante = if odds.label.is_mixed() { "Seat 1's ante" } else { "Ante" };
    let mut wagers = vec![(ante, &odds.ante.returns)];
    wagers.extend(odds.side.iter().map(|side| ("Side bet", &side.returns)));
    super::add_maths_sheet(details, &wagers, Some(odds.ante.lines[0].ways.out_of));

    let returns = |wager: &WagerOdds, hand: &FinalHandOdds| {
        signed(fixed(float(&wager.contribution(hand.category)), 4))
    };
    let hands =
        || TextGrid::of(odds.final_hands.iter().rev()).left("Final hand", |it| it.category.name());
    details.grid(
        hands()
            .right(&super::ways_heading(odds.final_hands[0].ways.out_of), |it| {
                grouped(it.ways.ways)
            })
            .right("True odds", |hand| true_odds(&hand.probability.counted().0))
            .right("A win pays", |hand| to_one(hand.pays))
            .right("Bonus", |hand| (hand.bonus > 0).then(|| prize(hand.bonus)))
            .right("Returns", |hand| returns(&odds.ante, hand)),
    );
    if let Some(side) = &odds.side {
        details.grid(
            hands()
                .right(
                    "Side bet pays",
                    |it| if it.side > 0 { to_one(it.side) } else { "loses".into() },
                )
                .right("Returns", |hand| returns(side, hand)),
        );
    }
    details.text("Returns are what a row adds to the player's average result.");
}

fn true_odds(chance: &Ratio) -> String {
    if chance.is_zero() {
        return "never".into();
    }
    let against = float(&(Ratio::ONE / chance - Ratio::ONE));
    let decimals = if against < 10.0 { 2 } else { usize::from(against < 100.0) };
    format!("{} to 1", decimal(against, decimals))
}
