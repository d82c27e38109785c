//! Describes the house and its crowd of guests, for `takings`, `limits` and `report`.

use super::document::Part;
use super::grid::TextGrid;
use super::words::{count, decimal, round_percent, rules_used, signed};
use crate::game::Label;
use crate::game::number::grouped;
use crate::input::TAVERN_FILE;
use crate::stats::{Estimate, significant};
use crate::study::cases::WhatIf;
use crate::study::crowd::Crowd;
use crate::study::house::House;

/// The house's bank, cost and nights, for the line of what was assumed.
pub(super) fn house_conditions(house: &House) -> String {
    let (nights, rounds) = (count(house.nights, "night"), count(house.night_rounds, "round"));
    let (bank, cost) = (grouped(house.bank), grouped(house.cost));
    format!("Bank {bank}, cost {cost} a night, {nights} of {rounds}.")
}

/// The bank that the house needs, such as "a bank of 4,900".
pub(super) fn a_bank(coins: u128) -> String {
    if coins == 0 { "no bank".into() } else { format!("a bank of {}", grouped(coins)) }
}

/// Completes "If ...".
pub(super) fn case_in_words(case: WhatIf) -> &'static str {
    match case {
        WhatIf::AsDescribed => "the guests are as described",
        WhatIf::BestPlay => "every guest plays best",
        WhatIf::HalfTheGuests => "half as many come",
        WhatIf::TwiceTheGuests => "twice as many come",
        WhatIf::ThinnerPurses => "purses are a quarter thinner",
        WhatIf::Stranger => "a stranger bets the maximum",
        WhatIf::SideBet => "all make the side bet",
    }
}

/// The heading of a column of chances of ruin.
pub(super) fn ruin_heading(house: &House) -> String {
    format!("Bank runs out\nin {}", count(house.nights, "night"))
}

/// A chance of ruin. One too small to have been measured well is only bounded.
pub(super) fn ruin_cell(ruin: Option<Estimate>) -> String {
    const SMALLEST_SHOWN: f64 = 0.0001;
    let Some(ruin) = ruin else { return String::new() };
    match (ruin.value, ruin.interval) {
        (_, Some((_, 0.0))) => "0%".into(),
        (..SMALLEST_SHOWN, Some((_, high))) => {
            format!("<{}", rounded_share(high.max(SMALLEST_SHOWN)))
        }
        (value, _) if 0.99 < value && value < 1.0 => ">99%".into(),
        (value, _) => rounded_share(value),
    }
}

/// The chairs and the crowd, such as "7 chairs, crowd tavern (an illustration)".
pub(super) fn chairs_and_crowd(crowd: &Crowd) -> String {
    let name = crowd.name.as_deref().unwrap_or("as given");
    let aside = if crowd.is_illustration { " (an illustration)" } else { "" };
    let kind = if crowd.is_party { "the party in" } else { "crowd" };
    format!("{}, {kind} {name}{aside}", count(crowd.chairs as u64, "chair"))
}

/// The line that names the game, chairs, crowd and rules that a result holds for.
pub(super) fn crowd_conditions(label: &Label, crowd: &Crowd) -> String {
    let (title, rules) = (label.book.title, rules_used(&label.rules));
    format!("{title}, {}. Rules: {rules}.", chairs_and_crowd(crowd))
}

/// If the crowd is the built-in one, prints its file for the user to edit.
pub(super) fn add_crowd_template(details: &mut Part, crowd: &Crowd) {
    if crowd.is_illustration {
        details.subheading("Your own crowd").text(
            "Save these lines as crowd.csv, change them to fit your guests, and add --crowd \
             crowd.csv:",
        );
        details.text(TAVERN_FILE.trim_end());
    }
}

/// One row for each kind of guest.
pub(super) fn crowd_grid(crowd: &Crowd) -> TextGrid {
    TextGrid::of(&crowd.guests)
        .left("Guest", |guest| &*guest.name)
        .right("Come a night", |guest| (!crowd.is_party).then(|| decimal(guest.per_night, 2)))
        .right("Bring", |guest| grouped(guest.purse))
        .right("Like to ante", |guest| grouped(guest.ante))
        .right("Accept a minimum of", |guest| grouped(guest.highest_minimum()))
        .into()
}

/// Formats a `profit` to two significant digits, with its sign.
pub(super) fn profit_cell(profit: f64) -> String {
    signed(decimal(significant(profit, 2), 1))
}

/// Formats a `share` as a percentage with two significant digits.
pub(super) fn rounded_share(share: f64) -> String {
    round_percent(significant(share, 2))
}

/// Formats a `share` of the guests with `decimals` decimals. It is never rounded to none.
pub(super) fn guests_cell(share: f64, decimals: usize) -> String {
    let least = libm::exp10(-(decimals as f64));
    match 100.0 * share {
        points if 0.0 < points && points < least / 2.0 => format!("<{least}%"),
        points => format!("{}%", decimal(points, decimals)),
    }
}
