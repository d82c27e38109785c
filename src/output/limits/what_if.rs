//! How a crowd's limits would fare with another bank, or with a crowd that differs from its
//! description.

use crate::game::number::grouped;
use crate::output::document::{Document, TextGrid};
use crate::output::house::{rounded_bank, rounded_coins, rounded_share};
use crate::output::words::{list, signed};
use crate::stats::Estimate;
use crate::study::limits::{BankChoice, PairAdvice, WhatIf, WhatIfOutlook};

pub(crate) const WHAT_IFS: &str = "If a guess about the crowd is wrong";
pub(crate) const BANKS: &str = "The limits for each bank";

/// Completes "If ...".
fn condition(case: WhatIf) -> &'static str {
    match case {
        WhatIf::AsDescribed => "the guests are as described",
        WhatIf::BestPlay => "every guest plays best",
        WhatIf::HalfTheGuests => "half as many come",
        WhatIf::TwiceTheGuests => "twice as many come",
        WhatIf::ThinnerPurses => "purses are a quarter thinner",
        WhatIf::Stranger => "strangers bet the maximum",
        WhatIf::SideBet => "all make the side bet",
    }
}

/// The guess about the crowd that is wrong in `case`.
fn guess(case: WhatIf) -> &'static str {
    match case {
        WhatIf::AsDescribed | WhatIf::BestPlay => "how well the guests play",
        WhatIf::HalfTheGuests | WhatIf::TwiceTheGuests => "how many guests come",
        WhatIf::ThinnerPurses => "how much the guests bring",
        WhatIf::Stranger => "whether big players come",
        WhatIf::SideBet => "whether guests make the side bet",
    }
}

fn profit(outlook: &WhatIfOutlook) -> f64 {
    outlook.profit_per_night().map_or(0.0, |it| it.value)
}

/// Words a nightly `profit` as `a profit of 68` or `a loss of 12`.
fn profit_or_loss(profit: f64) -> String {
    format!("a {} of {}", if profit < 0.0 { "loss" } else { "profit" }, rounded_coins(profit.abs()))
}

/// Gives the range of the profit over the what-ifs, and names the guess that moves it most.
pub(super) fn range_of_profit(advice: &PairAdvice) -> Option<String> {
    let [described, others @ ..] = advice.what_if() else { return None };
    let change = |outlook: &&WhatIfOutlook| (profit(outlook) - profit(described)).abs();
    let largest = others.iter().max_by(|a, b| change(a).total_cmp(&change(b)))?;
    let profits = || advice.what_if().iter().map(profit);
    let (low, high) = (profits().reduce(f64::min)?, profits().reduce(f64::max)?);
    let range = match low {
        _ if profit_or_loss(low) == profit_or_loss(high) => return None,
        ..0.0 => format!("anything from {} to {}", profit_or_loss(low), profit_or_loss(high)),
        _ => format!("{} to {}", profit_or_loss(low), rounded_coins(high)),
    };
    Some(format!(
        "If one guess about the crowd is wrong, the average night brings {range}. The guess that \
         matters most is {}.",
        guess(largest.what_if())
    ))
}

/// Names the what-ifs in which the bank is clearly too small, and the bank that would do for all.
pub(super) fn too_risky(advice: &PairAdvice) -> Option<String> {
    let is_too_risky = |outlook: &&WhatIfOutlook| {
        let interval = outlook.house_ruin().and_then(|ruin| ruin.interval);
        interval.is_some_and(|(low, _)| low > advice.goals.house.max_ruin)
    };
    let risky: Vec<_> = advice.what_if().iter().filter(is_too_risky).collect();
    let risk = |outlook: &&WhatIfOutlook| {
        let ruin = outlook.house_ruin().map_or(0.0, |it| it.value);
        format!("{} if {}", rounded_share(ruin), condition(outlook.what_if()))
    };
    let needed: Option<Vec<_>> = risky.iter().map(|it| Some(it.bank_needed()?.value)).collect();
    let remedy = (needed.and_then(|all| all.into_iter().reduce(f64::max))).map(|bank| {
        format!(
            " A bank of about {} would cover that, and so may a lower maximum.",
            rounded_bank(bank)
        )
    });
    (!risky.is_empty()).then(|| {
        let risks = list(&risky.iter().map(risk).collect::<Vec<_>>());
        format!("The chance that the bank runs out is {risks}.{}", remedy.unwrap_or_default())
    })
}

fn cell(estimate: Option<Estimate>, words: impl Fn(f64) -> String) -> String {
    estimate.map(|it| words(it.value)).unwrap_or_default()
}

fn coins(amount: f64) -> String {
    signed(rounded_coins(amount))
}

/// A chance of ruin. One too small to have been measured well is only bounded.
fn ruin_cell(ruin: Option<Estimate>) -> String {
    const SMALLEST_SHOWN: f64 = 0.0001;
    match ruin.and_then(|it| Some((it.value, it.interval?.1))) {
        Some((_, 0.0)) => "0%".into(),
        Some((..SMALLEST_SHOWN, high)) => {
            format!("under {}", rounded_share(high.max(SMALLEST_SHOWN)))
        }
        _ => cell(ruin, rounded_share),
    }
}

/// The table to go under [`WHAT_IFS`], if any limits were chosen.
pub(crate) fn what_ifs(advice: &PairAdvice) -> Option<Document> {
    advice.chosen()?;
    let applies =
        |it: &&WhatIfOutlook| it.what_if() != WhatIf::BestPlay || advice.label.skill.is_some();
    let rows = advice.what_if().iter().filter(applies).map(|it| {
        [
            condition(it.what_if()).into(),
            cell(it.profit_per_night(), coins),
            ruin_cell(it.house_ruin()),
            cell(it.guest_survival(), |share| format!("{:.0}%", 100.0 * share)),
            cell(it.bank_needed(), rounded_bank),
        ]
    });
    let mut document = Document::default();
    document.grid(TextGrid::new(["If", "Profit", "Ruin", "Survival", "Bank needed"], rows));
    document.text("One night in five, a stranger is taken to stake the maximum for 30 rounds.");
    Some(document)
}

/// The table to go under [`BANKS`], if any bank has limits.
pub(crate) fn banks(advice: &PairAdvice) -> Option<Document> {
    advice.by_bank().iter().find_map(BankChoice::chosen)?;
    let rows = advice.by_bank().iter().map(|choice| {
        let pair = choice.chosen();
        [
            grouped(choice.bank()),
            pair.map_or("none".into(), super::name),
            cell(pair.and_then(|it| it.profit_per_night()), coins),
            ruin_cell(pair.and_then(|it| it.worst_house_ruin())),
        ]
    });
    let mut document = Document::default();
    document.grid(TextGrid::new(["Bank", "Limits", "Profit", "Ruin"], rows));
    Some(document)
}
