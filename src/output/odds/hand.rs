//! Words the odds of Common Man's Hand: the house edge, best play, each seat's figures, and what
//! each wager pays and returns.

use crate::game::number::grouped;
use crate::game::{Choice, in_antes};
use crate::hand::{Action, FinalHandOdds, HandOdds, SeatOdds, StartingHandOdds, WagerOdds};
use crate::output::document::{Document, TextGrid};
use crate::output::figures::{IsChance, SIMULATED, Scale, chance_cells, figures_grid};
use crate::output::strategies::against_best_play;
use crate::output::words::{
    conditions, count, decimal, fixed, list, percent, prize, short_fraction, signed, strategy,
    to_one,
};
use crate::stats::{Exact, Figure, Ratio, Seat, float};

/// If a round has more net results than this, they are only in the `payouts` table.
const MAX_NETS_LISTED: usize = 20;

/// If best play folds or raises more starting hands than this, they are counted and not listed.
const MAX_HANDS_LISTED: usize = 12;

pub(super) fn document(odds: &HandOdds) -> Document {
    let mut document = Document::with_answer(answer(odds), conditions(&odds.label));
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
    document.grid(TextGrid::new(["Final hand", "Ways in 5 dice", "Exact", "", SIMULATED], hands));
    let net = if odds.label.is_mixed() { "Seat 1's net, in antes" } else { "Net, in antes" };
    let payouts = first.payouts.iter().rev().map(|payout| {
        let net = signed(decimal(in_antes(payout.net), 6));
        [net].into_iter().chain(chance_cells(&payout.probability))
    });
    match first.payouts.len() {
        ..=MAX_NETS_LISTED => document.grid(TextGrid::new([net, "Exact", "", SIMULATED], payouts)),
        many => {
            document.text(format!("A round has {many} net results; --table payouts lists them."))
        }
    }
    document.subheading("Each wager, hand by hand");
    add_wagers(&mut document, odds);
    let misranked = misranked(&odds.final_hands);
    if !misranked.is_empty() {
        document.subheading("Where the ranking does not follow rarity in five dice");
        document.bullets(misranked);
    }
    document
}

pub(crate) fn answer(odds: &HandOdds) -> String {
    let sentences = [Some(house_edge(odds)), against_best_play(&odds.label), Some(best_play(odds))];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(crate) fn house_edge(odds: &HandOdds) -> String {
    [whole_edge(odds)].into_iter().chain(side_bet(odds)).collect::<Vec<_>>().join(" ")
}

fn whole_edge(odds: &HandOdds) -> String {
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

/// Gives the side bet's own edge, and says whether the house edge includes it.
fn side_bet(odds: &HandOdds) -> Option<String> {
    let edge = odds.side.as_ref()?.returns.house_edge();
    let own = percent(float(&edge));
    Some(match odds.side_bet {
        0 => format!("The side bet is not counted in; its own edge is {own}."),
        antes => format!(
            "A side bet of {} is counted in, at its own edge of {own}; without it the edge is {}.",
            count(antes, "ante"),
            percent(float(&(&odds.house_edge.counted().0 - edge * Ratio::from(antes))))
        ),
    })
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
    let all = &odds.starting_hands;
    if odds.shown().any() {
        let ways = |of: &dyn Fn(&StartingHandOdds) -> u64| all.iter().map(of).sum::<u64>() as f64;
        let share = ways(&|it| it.best_ways[action as usize]) / ways(&|it| it.hand.ways);
        return (share > 0.0).then(|| format!("{} of hands", percent(share)));
    }
    let hands: Vec<_> = all.iter().filter(|it| it.hand.best_action() == action).collect();
    let share = hands.iter().fold(Ratio::ZERO, |sum, it| sum + &it.chance.counted().0);
    let which = match hands.len() {
        0 => return None,
        1..=MAX_HANDS_LISTED => {
            format!(
                "only {}",
                list(&hands.iter().map(|it| it.hand.to_string()).collect::<Vec<_>>())
            )
        }
        many => format!("{many} of the {} starting hands", all.len()),
    };
    Some(format!("{which} ({} of rounds)", percent(float(&share))))
}

pub(crate) fn seat_figures(seat: &SeatOdds) -> TextGrid {
    // Show only the exact value. The estimate has no standard error to say which digits hold.
    let std_dev = seat.variance.counted().to_f64().sqrt();
    let std_dev = Figure { exact: Some(Exact::Solved(std_dev)), ..Figure::default() };
    let chance = |name, figure| (name, Scale::Percent, figure, IsChance::Yes);
    let side = seat.side.iter().flat_map(|side| {
        [
            ("Side bet's edge", Scale::Percent, &side.edge, IsChance::No),
            chance("Side bet wins", &side.hit_rate),
        ]
    });
    let leading = [
        ("House edge", Scale::Percent, &seat.house_edge, IsChance::No),
        ("Element of risk", Scale::Percent, &seat.element_of_risk, IsChance::No),
        ("Return to player", Scale::Percent, &seat.return_to_player, IsChance::No),
        chance("Wins", &seat.win_rate),
        chance("Pushes", &seat.push_rate),
        chance("Loses", &seat.loss_rate),
        chance("Folds", &seat.fold_rate),
    ];
    let trailing = [
        chance("Ties, before the tie rule", &seat.tie_rate),
        ("Standard deviation, antes", Scale::Plain(2), &std_dev, IsChance::No),
    ];
    let raises = seat.raise_rate.iter().map(|rate| chance("Raises", rate));
    figures_grid("Seat 1", leading.into_iter().chain(raises).chain(trailing).chain(side))
}

fn seats(odds: &HandOdds) -> TextGrid {
    let exact = |figure: &Figure| percent(figure.counted().to_f64());
    let row = |seat: Seat, play: [String; 4], edge: &Figure| {
        let edge = [exact(edge), Scale::Percent.estimate(edge)];
        [seat.to_string()].into_iter().chain(play).chain(edge)
    };
    let seats = (1..).map(Seat::Number).zip(&odds.seats).map(|(seat, its)| {
        let raises = its.raise_rate.as_ref().map(exact).unwrap_or_default();
        let play =
            [strategy(&odds.label, seat), exact(&its.win_rate), exact(&its.fold_rate), raises];
        row(seat, play, &its.house_edge)
    });
    TextGrid::new(
        ["", "Strategy", "Wins", "Folds", "Raises", "House edge", SIMULATED],
        seats.chain([row(Seat::Table, Default::default(), &odds.house_edge)]),
    )
}

/// Gives the standard deviation of the whole table's result, which the shared dealer affects.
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

/// One sentence for each category that is more common than one it outranks. It is compared with the
/// rarest such category.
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

/// Adds the figures of the ante and of any side bet, each with a grid of what every hand returns.
pub(crate) fn add_wagers(document: &mut Document, odds: &HandOdds) {
    let has_bonus = odds.final_hands.iter().any(|hand| hand.bonus > 0);
    let parts = [("play wager", true), ("raise", odds.may_raise()), ("bonus", has_bonus)];
    let parts: Vec<_> = parts.iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    let whose = if odds.label.is_mixed() { "Seat 1's" } else { "The" };
    document.text(format!(
        "{whose} ante, with its {}: {}",
        list(&parts),
        wager_figures(&odds.ante)
    ));
    document.grid(wager_grid(odds, &odds.ante, "A win pays", |hand| {
        [to_one(hand.pays), if hand.bonus > 0 { prize(hand.bonus) } else { String::new() }]
    }));
    if let Some(side) = &odds.side {
        document.text(format!("The side bet, per coin put on it: {}", wager_figures(side)));
        document.grid(wager_grid(odds, side, "Pays", |hand| {
            [if hand.side > 0 { to_one(hand.side) } else { "loses".into() }, String::new()]
        }));
    }
    document.text(
        "True odds are those against ending with that hand. Returns are what it adds to the \
         player's average result, and sum to minus the edge.",
    );
}

fn wager_figures(WagerOdds { returns, .. }: &WagerOdds) -> String {
    format!(
        "house edge {}, return to player {}, hit rate {}, standard deviation {}.",
        percent(float(&returns.house_edge())),
        percent(float(&(Ratio::ONE - returns.element_of_risk()))),
        percent(float(&returns.hit_rate())),
        fixed(float(&returns.variance()).sqrt(), 2)
    )
}

/// One row for each final hand. `prizes` words a hand's odds and bonus, and `pays` is the heading
/// of the odds.
fn wager_grid(
    odds: &HandOdds,
    wager: &WagerOdds,
    pays: &str,
    prizes: impl Fn(&FinalHandOdds) -> [String; 2],
) -> TextGrid {
    let rows = odds.final_hands.iter().rev().map(|hand| {
        let (held, [pays, bonus]) = (&hand.probability.counted().0, prizes(hand));
        let returns = signed(fixed(float(&wager.contribution(hand.category)), 4));
        [hand.category.name().into(), percent(float(held)), true_odds(held), pays, bonus, returns]
    });
    TextGrid::new(["Final hand", "Held", "True odds", pays, "Bonus", "Returns"], rows)
}

fn true_odds(chance: &Ratio) -> String {
    if chance.is_zero() {
        return "never".into();
    }
    let against = float(&(Ratio::ONE / chance - Ratio::ONE));
    format!(
        "{} to 1",
        decimal(against, if against < 10.0 { 2 } else { usize::from(against < 100.0) })
    )
}
