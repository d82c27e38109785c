//! Each wager's part of the maths sheet.

use crate::game::Choice;
use crate::hand::{FinalHandOdds, HandOdds, WagerOdds};
use crate::output::document::{Document, Grid};
use crate::output::words::{decimal, fixed, list, percent, prize, signed, to_one};
use crate::stats::{Ratio, float};

pub(super) fn add(document: &mut Document, odds: &HandOdds) {
    let has_bonus = odds.final_hands.iter().any(|hand| hand.bonus > 0);
    let riders = [("play wager", true), ("raise", odds.may_raise()), ("bonus", has_bonus)];
    let riders: Vec<_> = riders.iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    let whose = if odds.label.is_mixed() { "Seat 1's" } else { "The" };
    document.text(format!("{whose} ante, with its {}: {}", list(&riders), figures(&odds.ante)));
    document.grid(grid(odds, &odds.ante, "A win pays", |hand| {
        [to_one(hand.pays), if hand.bonus > 0 { prize(hand.bonus) } else { String::new() }]
    }));
    if let Some(side) = &odds.side {
        document.text(format!("The side bet, per coin put on it: {}", figures(side)));
        document.grid(grid(odds, side, "Pays", |hand| {
            [if hand.side > 0 { to_one(hand.side) } else { "loses".into() }, String::new()]
        }));
    }
    document.text(
        "True odds are those against ending with that hand. Returns are what it adds to the \
         player's average result, and sum to minus the edge.",
    );
}

fn figures(WagerOdds { returns, .. }: &WagerOdds) -> String {
    format!(
        "house edge {}, return to player {}, hit rate {}, standard deviation {}.",
        percent(float(&returns.house_edge())),
        percent(float(&(Ratio::ONE - returns.element_of_risk()))),
        percent(float(&returns.hit_rate())),
        fixed(float(&returns.variance()).sqrt(), 2)
    )
}

/// Takes the heading of the odds paid, and each hand's odds and bonus in words.
fn grid(
    odds: &HandOdds,
    wager: &WagerOdds,
    pays: &str,
    prizes: impl Fn(&FinalHandOdds) -> [String; 2],
) -> Grid {
    let rows = odds.final_hands.iter().rev().map(|hand| {
        let (held, [pays, bonus]) = (&hand.probability.counted().0, prizes(hand));
        let returns = signed(fixed(float(&wager.contribution(hand.category)), 4));
        [hand.category.name().into(), percent(float(held)), true_odds(held), pays, bonus, returns]
    });
    Grid::new(["Final hand", "Held", "True odds", pays, "Bonus", "Returns"], rows)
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
