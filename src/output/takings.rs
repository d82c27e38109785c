//! The output of `takings`: what the house makes a night, who the money comes from, and how its
//! bank fares.

use super::document::Document;
use super::figures::{Scale, TOO_LARGE_TO_SOLVE, figures_grid, percentiles_grid};
use super::grid::TextGrid;
use super::house::{
    a_bank, add_crowd_template, case_in_words, crowd_conditions, guests_cell, house_conditions,
    profit_cell, ruin_cell, ruin_heading,
};
use super::limits::range;
use super::plot::{AxisKind, LinePlot, Plot, PlotContext, Series, VERMILION, percentile_bands};
use super::words::{self, chance, count, decimal, fixed, list, round_percent};
use crate::game::number::grouped;
use crate::study::crowd::HouseFigures;
use crate::study::takings::{HouseNights, Seating};

pub(crate) const BANK_PLOT: &str = "bank";

const COINS: Scale = Scale::Plain(2);

pub(crate) fn document(nights: &HouseNights) -> Document {
    let lead = format!("{} {}", profit(nights.figures()), bank_needed(nights));
    let mut document = Document::new(lead, assumed(nights));
    let Document { lead, cautions, support, details, .. } = &mut document;
    lead.extend(how_unusual(nights));
    if nights.cases.iter().any(|(_, figures)| figures.hangs_on_rare_nights.is_some()) {
        cautions.push(
            "The profit hangs on nights too rare to have come up often. It is worked out from the \
             stakes and their edges, and may be far off. More --trials may settle it."
                .into(),
        );
    }
    cautions.extend(nights.too_large_to_solve.then(|| TOO_LARGE_TO_SOLVE.into()));

    support.grid(
        TextGrid::of(&nights.cases)
            .left("If", |&(case, _)| case_in_words(case))
            .right("Profit\na night", |(_, it)| it.profit_per_night.value().map(profit_cell))
            .right(&ruin_heading(&nights.house), |(_, it)| Scale::Percent.best(it.house_ruin()))
            .right("Ever", |(_, figures)| ruin_cell(figures.ruin_ever.estimate)),
    );
    if nights.figures().has_guests {
        support.grid(guests(nights));
    }
    details.subheading("A night").grid(night_figures(nights));
    details.subheading("The bank by night").grid(percentiles_grid("Night", &nights.bank));
    details.plots([bank_plot(nights)]);
    if let Seating::Crowd(crowd) = &nights.seating {
        let priced_out = nights.figures().priced_out_rate.value().filter(|&share| share > 0.0);
        if let Some(share) = priced_out {
            support
                .text(format!("These limits price out {} of all who come.", guests_cell(share, 0)));
        }
        add_crowd_template(details, crowd);
    }
    document
}

fn assumed(nights: &HouseNights) -> String {
    let (table, stakes) = match &nights.seating {
        Seating::Crowd(crowd) => {
            (crowd_conditions(&nights.label, crowd), format!("Ante {}", range(nights.posted)))
        }
        Seating::Antes(antes) => {
            let antes: Vec<_> = antes.iter().map(|&ante| grouped(ante)).collect();
            let antes = if antes.iter().all(|it| *it == antes[0]) { &antes[..1] } else { &antes };
            (words::conditions(&nights.label), format!("Antes of {} in every round", list(antes)))
        }
    };
    format!("{table} {stakes}. {}", house_conditions(&nights.house))
}

fn profit(figures: &HouseFigures) -> String {
    let profit = &figures.profit_per_night;
    let result = match profit.value() {
        Some(..0.0) => format!("loses {}", COINS.best(&profit.negated())),
        _ => format!("makes {}", COINS.best(profit)),
    };
    let nobody = if figures.has_guests { "" } else { "Nobody sits down at these limits. " };
    format!("{nobody}The house {result} a night, after its cost.")
}

fn bank_needed(nights: &HouseNights) -> String {
    let risk = round_percent(nights.house.max_ruin);
    let cases = if nights.cases.len() > 1 { " in any case below" } else { "" };
    let goal = format!("for at most a {risk} chance of running out{cases}");
    match nights.enough_bank() {
        Some(bank) => format!("It needs {} {goal}.", a_bank(bank)),
        None if nights.house.max_ruin == 0.0 => {
            "No number of trials can show that a bank is never ruined.".into()
        }
        None => format!("It takes more --trials to find the bank {goal}."),
    }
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
    let took = decimal(*took, 6);
    Some(format!("A take of {took} {verdict}: {how_often} of nights take that or less."))
}

fn guests(nights: &HouseNights) -> TextGrid {
    let grid = TextGrid::list(nights.guests(), "guests")
        .left("Guest", |kind| &*kind.guest)
        .right("House takes\na night", |kind| fixed(kind.take_per_night, 1));
    match &nights.seating {
        Seating::Antes(_) => grid.into(),
        Seating::Crowd(crowd) if crowd.is_party => grid
            .right("Rounds\nplayed", |guest| guest.mean_rounds.map(|rounds| fixed(rounds, 1)))
            .right("Chance\nof ruin", |guest| {
                guest.ruin_rate.map_or("priced out".into(), |share| guests_cell(share, 1))
            })
            .into(),
        Seating::Crowd(_) => grid
            .right("Seated\na night", |kind| fixed(kind.seated_per_night, 2))
            .right("Rounds\neach", |kind| kind.mean_rounds.map(|rounds| fixed(rounds, 0)))
            .right("Ruined", |kind| kind.ruin_rate.map(|share| guests_cell(share, 1)))
            .into(),
    }
}

fn night_figures(nights: &HouseNights) -> TextGrid {
    let figures = nights.figures();
    let mut rows = vec![
        ("Profit, in coins", COINS, &figures.profit_per_night),
        ("Standard deviation", COINS, &figures.take_std_dev),
        ("The house loses money", Scale::Percent, &figures.losing_night),
    ];
    if let Seating::Crowd(_) = nights.seating {
        rows.push(("Guests who find no chair", Scale::Percent, &figures.turned_away_rate));
        rows.push(("Seated guests not ruined", Scale::Percent, &figures.guest_survival));
    }
    figures_grid("", rows)
}

fn bank_plot(nights: &HouseNights) -> Plot {
    let (mut series, book) = (percentile_bands("runs", &nights.bank), nights.label.book);
    series.push(Series::horizontal("Ruin", VERMILION, 0.0, (0.0, nights.house.nights as f64)));
    let title = format!("The bank over {}", count(nights.house.nights, "night"));
    LinePlot::fitted(("Night", AxisKind::Whole), ("Bank, in coins", AxisKind::Whole), &[], series)
        .plot(&PlotContext::standalone(book), BANK_PLOT, title)
}
