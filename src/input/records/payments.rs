//! Sheets whose `paid` column holds something other than the player's net. To read one would list
//! every honest payment as wrong.

use crate::error::{Result, refuse};
use crate::game::{UNIT, in_coins};
use crate::hand::{self, Action};
use crate::input::table::Origin;
use crate::study::audit::{Round, SettledSeat};

/// What a seat would have under `paid`, given its net and all that it staked.
type Meaning = fn(i128, i128) -> i128;

const OTHER_MEANINGS: [(&str, Meaning); 5] = [
    ("nothing but zeros, as formulas do until they are recalculated", |_, _| 0),
    ("all that was handed back, stakes included", |net, stake| net + stake),
    ("the house's net", |net, _| -net),
    ("losses without a minus", |net, _| net.abs()),
    ("only winnings, with 0 for a loss", |net, _| net.max(0)),
];

pub(super) fn check(rounds: &[Round], rules: &hand::Rules, origin: &Origin) -> Result<()> {
    let seats = rounds.iter().flat_map(|round| &round.seats);
    let paid = || seats.clone().filter_map(|seat| Some((seat, seat.paid?)));
    let fitting = |meaning: Meaning| {
        let is_near = |(seat, paid): &(&SettledSeat, i128)| {
            (meaning(seat.due(), stake(seat, rules)) - paid).abs() < UNIT.into()
        };
        paid().filter(is_near).count()
    };
    let (all, as_net) = (paid().count(), fitting(|net, _| net));
    for (meaning, paid_under) in OTHER_MEANINGS.into_iter().filter(|_| as_net < all) {
        // A slip or two can look the same, so it must fit most seats, and several more than the net.
        let fits = fitting(paid_under);
        if 5 * fits >= 4 * all && fits >= as_net + if fits == all { 2 } else { 3 } {
            refuse!(
                "{}: `paid` seems to hold {meaning}, as that fits {fits} of its {all} payments; it \
                 must be the player's net, with a minus for a loss",
                origin.title()
            );
        }
    }
    // A point that groups thousands makes 1.500 of 1,500.
    let is_thousands = |(seat, paid): &(&SettledSeat, i128)| {
        (paid * 1000 - seat.due()).abs() < (paid - seat.due()).abs() / 2
    };
    if let Some((seat, paid)) = paid().find(is_thousands) {
        refuse!(
            "{}: paid: {} is ambiguous, since {} was due; write thousands without a point",
            origin.place(seat.line),
            in_coins(paid),
            in_coins(seat.due())
        );
    }
    Ok(())
}

/// In millionths of a coin.
fn stake(seat: &SettledSeat, rules: &hand::Rules) -> i128 {
    let wager = match seat.play.action {
        Action::Fold => 0,
        Action::Play => rules.play_wager,
        Action::Raise => rules.raise_wager,
    };
    i128::from(1 + wager + rules.side_bet) * i128::from(seat.play.ante) * i128::from(UNIT)
}
