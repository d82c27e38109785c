//! Describes the house and its crowd of guests, for `takings`, `limits` and `report`.

use super::document::{Document, TextGrid};
use super::figures::Scale;
use super::words::{count, decimal, round_percent, rules_used};
use crate::game::Label;
use crate::game::number::grouped;
use crate::input::TAVERN_FILE;
use crate::stats::{Estimate, Figure, significant};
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

/// Words the bank that is `needed`, as `about 4,710` or, if it is known to the coin, `1,500`.
pub(super) fn about_bank(needed: Estimate) -> String {
    match needed.std_error {
        Some(0.0) => grouped(needed.value as u128),
        Some(_) => format!("about {}", rounded_bank(needed.value)),
        None => format!("roughly {}, and perhaps far more", rounded_bank(needed.value)),
    }
}

/// Formats a `bank` to three significant digits, rounded up so that it is still enough.
pub(super) fn rounded_bank(bank: f64) -> String {
    let coins = bank.ceil() as u128;
    grouped(coins.next_multiple_of(10u128.pow(coins.max(1).ilog10().saturating_sub(2))))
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

/// Formats a `share` as a percentage with two significant digits.
pub(super) fn rounded_share(share: f64) -> String {
    round_percent(significant(share, 2))
}
