//! The output of `takings`: what the house makes a night, who the money comes from, and how its
//! bank fares.

use super::document::{Document, TextGrid};
use super::figures::{IsChance, Scale, checkpoints, figures_grid};
use super::house::{
    COINS, add_crowd_template, case_in_words, crowd_conditions, house_conditions, makes_or_loses,
    ruin_cell, ruin_heading, signed_coins,
};
use super::plot::{AxisKind, LinePlot, Plot, PlotContext, Series, VERMILION, percentile_bands};
use super::strategies::against_best_play;
use super::words::{self, chance, count, decimal, fixed, list, round_percent, signed};
use crate::game::number::grouped;
use crate::study::crowd::HouseFigures;
use crate::study::takings::{HouseNights, Seating};

pub(crate) const BANK_PLOT: &str = "bank";

pub(crate) fn document(nights: &HouseNights) -> Document {
    let answers =
        [Some(answer(nights)), how_unusual(nights), against_best_play(&nights.label)].into_iter();
    let answers: Vec<_> = answers.flatten().collect();
    let mut document = Document::with_answer(answers.join("\n"), conditions(nights));
    document.grid(cases(nights));
    match &nights.seating {
        Seating::Antes(_) => {
            document.grid(exact_beside_simulated(nights));
            add_guests(&mut document, nights);
        }
        Seating::Crowd(_) if !nights.figures().has_guests => {}
        Seating::Crowd(_) => {
            add_guests(&mut document, nights);
            document.text(arrivals_summary(nights.figures()));
        }
    }
    document.subheading("The bank over the nights, by percentile");
    document.grid(bank(nights));
    document.plot(bank_plot(nights));
    warnings(nights).into_iter().for_each(|warning| document.text(warning));
    if let Seating::Crowd(crowd) = &nights.seating {
        add_crowd_template(&mut document, crowd);
    }
    document
}

/// The line that names the game, the crowd or fixed antes, and the house.
pub(crate) fn conditions(nights: &HouseNights) -> String {
    let (table, stakes) = match &nights.seating {
        Seating::Crowd(crowd) => {
            let (min, max) = (grouped(nights.posted.min), grouped(nights.posted.max));
            (crowd_conditions(&nights.label, crowd), format!("Limits {min} to {max}"))
        }
        Seating::Antes(antes) => {
            let antes: Vec<_> = antes.iter().map(|&ante| grouped(ante)).collect();
            (words::conditions(&nights.label), format!("Antes of {} in every round", list(&antes)))
        }
    };
    format!("{table} {stakes}. {}.", house_conditions(&nights.house))
}

pub(crate) fn warnings(nights: &HouseNights) -> Vec<String> {
    let rare = nights.cases.iter().find_map(|(_, figures)| figures.hangs_on_rare_nights);
    let rare = rare.map(|counted| {
        format!(
            "The profit hangs on nights too rare to have come up, or to have come up often. It is \
             worked out from the stakes and their edges, may be far off, and has no interval. The \
             coins counted came to {} a night before the cost. More --trials may settle it.",
            signed(fixed(counted, 2))
        )
    });
    let unsolved = nights.too_large_to_solve.then(|| {
        "An exact solution would be too large, so some chances come from simulation alone.".into()
    });
    rare.into_iter().chain(unsolved).collect()
}

fn answer(nights: &HouseNights) -> String {
    let (figures, house) = (nights.figures(), &nights.house);
    let nobody = match figures.has_guests {
        true => "",
        false => "Nobody in this crowd ever sits down at these limits. ",
    };
    format!(
        "{nobody}The house {} a night, after its cost of {}. {} It loses money on {} of nights.",
        makes_or_loses(&figures.profit_per_night),
        grouped(house.cost),
        bank_needed(nights),
        Scale::Percent.best(&figures.losing_night),
    )
}

fn bank_needed(nights: &HouseNights) -> String {
    let house = &nights.house;
    let goal = format!(
        "keep ruin to {} in {}",
        round_percent(house.max_ruin),
        count(house.nights, "night")
    );
    let in_every_case = if nights.cases.len() > 1 { ", in each case below" } else { "" };
    match nights.enough_bank() {
        Some(0) => format!("It needs no bank to {goal}."),
        Some(bank) => format!("It needs a bank of {} to {goal}{in_every_case}.", grouped(bank)),
        None if house.max_ruin == 0.0 => {
            "No number of trials can show that a bank is never ruined.".into()
        }
        None => format!("The trials are too few to say what bank would {goal}."),
    }
}

/// The profit and the ruin in each case in which ruin is judged.
fn cases(nights: &HouseNights) -> TextGrid {
    let rows = nights.cases.iter().map(|(case, figures)| {
        [
            case_in_words(*case).into(),
            figures.profit_per_night.value().map(signed_coins).unwrap_or_default(),
            Scale::Percent.best(figures.house_ruin()),
            ruin_cell(figures.ruin_ever.estimate),
        ]
    });
    TextGrid::new(["\nIf", "Profit\na night", &ruin_heading(&nights.house), "\nEver"], rows)
}

/// Says how unusual the take given with `--took` is.
fn how_unusual(nights: &HouseNights) -> Option<String> {
    let (took, at_or_below) = nights.took.as_ref()?;
    let value = at_or_below.shown().or(at_or_below.value())?;
    let is_sure = at_or_below.exact.is_some();
    let HouseFigures { take, take_std_dev, .. } = nights.figures();
    let verdict = match value {
        // The take can be certain, as with a rake on fixed antes.
        _ if take_std_dev.value() == Some(0.0) && *took == take.value => {
            "is what every night takes"
        }
        0.0 if is_sure => "cannot happen under these rules",
        0.0 => "is worse than any night that was played",
        ..0.001 => "is very rare by luck alone",
        ..0.05 => "is unusual, but luck alone brings such nights",
        ..=0.95 => "is ordinary luck",
        ..1.0 => "is an unusually good night",
        _ if is_sure => "is the most that these rules allow, or more",
        _ => "is at least as good as any night that was played",
    };
    let how_often = if is_sure { chance(value) } else { Scale::Percent.estimate(at_or_below) };
    Some(format!(
        "A take of {} {verdict}: {how_often} of nights take that or less.",
        decimal(*took, 6)
    ))
}

fn exact_beside_simulated(nights: &HouseNights) -> TextGrid {
    let figures = nights.figures();
    let ruin = format!("House ruin in {}", count(nights.house.nights, "night"));
    let rows = [
        ("Profit a night, coins", COINS, &figures.profit_per_night, IsChance::No),
        ("Standard deviation, coins", COINS, &figures.take_std_dev, IsChance::No),
        ("Losing night", Scale::Percent, &figures.losing_night, IsChance::Yes),
        (&ruin, Scale::Percent, figures.house_ruin(), IsChance::Yes),
    ];
    let took =
        nights.took.iter().map(|(_, it)| ("That take or less", Scale::Percent, it, IsChance::Yes));
    figures_grid("House", rows.into_iter().chain(took))
}

fn add_guests(document: &mut Document, nights: &HouseNights) {
    let is_crowd = matches!(nights.seating, Seating::Crowd(_));
    let of_crowd = |cell: Option<String>| cell.filter(|_| is_crowd).unwrap_or_default();
    let rows = nights.guests().iter().map(|kind| {
        [
            kind.guest.clone(),
            fixed(kind.take_per_night, 1),
            of_crowd(Some(fixed(kind.seated_per_night, 2))),
            of_crowd(kind.mean_rounds.map(|rounds| fixed(rounds, 0))),
            of_crowd(kind.ruin_rate.map(rough_share)),
        ]
    });
    document.subheading("Who the money comes from");
    document.grid(TextGrid::new(
        ["Guest", "Take a night", "Seated a night", "Rounds each", "Ruined"],
        rows,
    ));
}

/// Formats `share` to a tenth of a percent, but never rounds a positive share to 0%.
fn rough_share(share: f64) -> String {
    if 0.0 < share && share < 0.001 {
        "<0.1%".into()
    } else {
        format!("{}%", decimal(share * 100.0, 1))
    }
}

/// Says how many of the guests who come are priced out, find no chair, or avoid ruin.
fn arrivals_summary(figures: &HouseFigures) -> String {
    if figures.guest_survival.estimate.is_none() {
        return "No guest happened to sit down in these trials.".into();
    }
    let [priced_out, turned_away, survival] =
        [&figures.priced_out_rate, &figures.turned_away_rate, &figures.guest_survival]
            .map(|rate| Scale::Percent.estimate(rate));
    format!(
        "Of all who come, {priced_out} are priced out and {turned_away} find no free chair. Of \
         those who sit down, {survival} are not ruined."
    )
}

fn bank(nights: &HouseNights) -> TextGrid {
    let rows = checkpoints(&nights.bank).map(|&(night, bank)| {
        std::iter::once(grouped(night)).chain(bank.named().map(|(_, coins)| fixed(coins, 0)))
    });
    TextGrid::new(["Night", "5%", "25%", "Median", "75%", "95%"], rows)
}

fn bank_plot(nights: &HouseNights) -> Plot {
    let (mut series, book) = (percentile_bands("runs", &nights.bank), nights.label.book);
    series.push(Series::horizontal("Ruin", VERMILION, 0.0, (0.0, nights.house.nights as f64)));
    let title = format!("The bank over {}", count(nights.house.nights, "night"));
    LinePlot::fitted(("Night", AxisKind::Whole), ("Bank, in coins", AxisKind::Whole), &[], series)
        .plot(&PlotContext::standalone(book), BANK_PLOT, title)
}
