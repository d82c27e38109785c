//! Describes the house and its crowd of guests, for `takings`, `limits` and `report`.

use super::document::{Document, TextGrid};
use super::figures::Scale;
use super::words::{count, decimal, round_percent, rules_used, signed};
use crate::game::Label;
use crate::game::number::grouped;
use crate::input::TAVERN_FILE;
use crate::stats::{Estimate, Figure, significant};
use crate::study::cases::WhatIf;
use crate::study::crowd::Crowd;
use crate::study::house::House;

/// Completes "This assumes ..." with the house's bank, cost and nights.
pub(super) fn house_assumptions(house: &House) -> String {
    let (bank, cost) = (grouped(house.bank), grouped(house.cost));
    format!("a bank of {bank}, a cost of {cost} a night, {}", nights(house))
}

/// The house's bank, cost and nights, for the line of conditions under an answer.
pub(super) fn house_conditions(house: &House) -> String {
    format!("Bank {}, cost {} a night, {}", grouped(house.bank), grouped(house.cost), nights(house))
}

fn nights(house: &House) -> String {
    format!("{} of {}", count(house.nights, "night"), count(house.night_rounds, "round"))
}

pub(super) const COINS: Scale = Scale::Plain(2);

/// Words a `profit` as `makes 72.8 ± 0.1` or `loses 18.7 ± 0.1`.
pub(super) fn makes_or_loses(profit: &Figure) -> String {
    match profit.value() {
        Some(..0.0) => format!("loses {}", COINS.best(&profit.negated())),
        _ => format!("makes {}", COINS.best(profit)),
    }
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

/// A clause that gives the chance of `ruin` within the nights of `house`, and `ever`.
pub(super) fn ruin_in_words(ruin: &Figure, ever: Option<Estimate>, house: &House) -> String {
    format!(
        "the chance that the bank runs out is {} in {}, and {} ever",
        Scale::Percent.best(ruin),
        count(house.nights, "night"),
        ruin_cell(ever)
    )
}

/// The line that names the game, chairs, crowd and rules that a result holds for.
pub(super) fn crowd_conditions(label: &Label, crowd: &Crowd) -> String {
    let name = crowd.name.as_deref().unwrap_or("as given");
    let aside = if crowd.is_illustration { " (an illustration)" } else { "" };
    format!(
        "{}, {}, crowd {name}{aside}. Rules: {}.",
        label.book.title,
        count(crowd.chairs as u64, "chair"),
        rules_used(&label.rules)
    )
}

/// If the crowd is the built-in one, says so, and prints its file for the user to edit.
pub(super) fn add_crowd_template(document: &mut Document, crowd: &Crowd) {
    if crowd.is_illustration {
        document.subheading("Describe your own guests");
        document.text(
            "The tavern crowd is an illustration, not a measurement. Save these lines as \
             crowd.csv, change them to fit your guests, and add --crowd crowd.csv:",
        );
        document.text(TAVERN_FILE.trim_end());
    }
}

/// Adds a grid with one row for each kind of guest.
pub(super) fn add_crowd_description(document: &mut Document, crowd: &Crowd) {
    let rows = crowd.guests.iter().map(|guest| {
        let [purse, ante, top] = [guest.purse, guest.ante, guest.highest_minimum()].map(grouped);
        [guest.name.clone(), decimal(guest.per_night, 2), purse, ante, top]
    });
    let header = ["Guest", "Come a night", "Bring", "Like to ante", "Accept a minimum of"];
    document.grid(TextGrid::new(header, rows));
    if crowd.is_illustration {
        document.text(
            "These guests are made up, and measure no real table. Yours will differ, and so will \
             the limits that suit them: have the report made again with a list of your own.",
        );
    }
}

/// Formats `amount` to two significant digits.
pub(crate) fn rounded_coins(amount: f64) -> String {
    decimal(significant(amount, 2), 1)
}

/// The same with its sign, for a profit.
pub(super) fn signed_coins(amount: f64) -> String {
    signed(rounded_coins(amount))
}

/// Formats a `share` as a percentage with two significant digits.
pub(super) fn rounded_share(share: f64) -> String {
    round_percent(significant(share, 2))
}
