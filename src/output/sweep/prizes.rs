//! The output of `sweep --prizes`: the prize tables that give the wanted edge.

use super::NOTABLE_DIFFERENCE;
use crate::game::number::{grouped, hundredths};
use crate::game::{Choice, PlayerAdvantage, Skill};
use crate::hand::{Category, PrizeKind};
use crate::output::document::{Document, TextGrid};
use crate::output::strategies::loses_on;
use crate::output::words::{count, decimal, fixed, other_rules, percent, prize, round_percent};
use crate::scenario::Rules;
use crate::study::prizes::{PrizeSearch, PrizeTable, PrizeTableCheck, PrizeTables};

const TABLES_SHOWN: usize = 10;

/// The heading for each category of hand, lowest first. They are narrow enough for nine to fit.
const CATEGORIES: [&str; Category::COUNT] = [
    "high\ndie",
    "\npair",
    "two\npair",
    "three\nkind",
    "\nstr.",
    "full\nhouse",
    "four\nkind",
    "five\nkind",
    "top\nstr.",
    "five\naces",
];

/// Words the search. `first` is the check of the first prize table that was found.
pub(crate) fn document(
    study: &PrizeSearch,
    rules: &Rules,
    tables: &PrizeTables,
    first: Option<&PrizeTableCheck>,
) -> Document {
    let unsafe_rules = first.and_then(|first| unsafe_rules(study.kind, &first.skill));
    let answer = answer(study, tables, &unsafe_rules.unwrap_or_default());
    let mut document = Document::with_answer(answer, conditions(study.kind, rules));
    let found = tables.found();
    let shown =
        if found.is_empty() { tables.nearest() } else { &found[..found.len().min(TABLES_SHOWN)] };
    if shown.is_empty() {
        return document;
    }
    document.grid(grid(study.kind, shown));
    let more = match found.len() {
        0 => " Widen the goals, or give other --odds.".into(),
        1..=TABLES_SHOWN => String::new(),
        all => format!(" --format csv lists all {}.", grouped(all as u64)),
    };
    let folds = match shown.iter().any(|table| table.fold_rate() > 0.0) {
        true => "The folds are best play's.",
        false => "Best play never folds.",
    };
    let key = key(study.kind);
    document.text(format!("{key} A hit is a final hand that has a prize. {folds}{more}"));
    if let Some(first) = found.first() {
        let kind = study.kind.name();
        document.subheading(format!(
            "The first, for a rule file: paste below `game`, in place of any {kind} prizes"
        ));
        let lines = first.paid().map(|(key, prize)| format!("{key} = {}", hundredths(prize)));
        document.text(lines.collect::<Vec<_>>().join("\n"));
    }
    document
}

/// A clause for the answer, if the house loses on a wager that prizes of this `kind` do not affect.
fn unsafe_rules(kind: PrizeKind, skill: &Skill) -> Option<String> {
    let is_beaten_on = |wager: &str| match (skill.beaten(), kind) {
        (Some(PlayerAdvantage::ByBestPlay(_)), PrizeKind::Side) => wager == "ante",
        (Some(PlayerAdvantage::OnSideBet(_)), PrizeKind::Bonus | PrizeKind::Pays) => {
            wager != "ante"
        }
        _ => false,
    };
    let (wager, _) = skill.losing_wagers().into_iter().find(|(wager, _)| is_beaten_on(wager))?;
    Some(format!(
        ", but the game is not safe: under its other rules the house loses on the {wager}"
    ))
}

/// The opening sentences. `but` is the clause from [`unsafe_rules`], or empty.
fn answer(study: &PrizeSearch, tables: &PrizeTables, but: &str) -> String {
    let [low, high] = [*study.edge.start(), *study.edge.end()].map(round_percent);
    let edge = if study.kind == PrizeKind::Side { "a side-bet edge" } else { "a house edge" };
    let steady = study.max_std_dev.map_or(String::new(), |most| {
        format!(" and a standard deviation of at most {}", decimal(most, 9))
    });
    let goals = format!("{edge} from {low} to {high}{steady}");
    let tried = count(tables.tried() as u64, "prize table");
    match tables.found().len() as u64 {
        0 if tables.nearest().is_empty() => "No prize table was finished.".into(),
        0 => format!("None of {tried} has {goals}. These come nearest."),
        1 => format!("1 of {tried} has {goals}{but}."),
        found => format!(
            "{} of {tried} have {goals}{but}. Those that pay the most hands come first.",
            grouped(found)
        ),
    }
}

fn key(kind: PrizeKind) -> &'static str {
    match kind {
        PrizeKind::Side => "Prizes are odds to 1, and the figures are for one coin of side bet.",
        PrizeKind::Bonus => "Prizes are in antes, and the figures are for a seat's whole round.",
        PrizeKind::Pays => {
            "Prizes are odds to 1 on the play wager, and other wins pay 1 to 1. The figures are \
             for a seat's whole round."
        }
    }
}

fn grid(kind: PrizeKind, tables: &[PrizeTable]) -> TextGrid {
    // Nine prizes leave little room, so the column is left out if no table has a fold.
    let has_folds = tables.iter().any(|table| table.fold_rate() > 0.0);
    let folds = |table: &PrizeTable| match has_folds {
        true => format!("{}%", fixed(100.0 * table.fold_rate(), 1)),
        false => String::new(),
    };
    let rows = tables.iter().map(|table| {
        let shown = |&it: &u32| if it == kind.published() { String::new() } else { prize(it) };
        let figures = [
            percent(table.edge()),
            fixed(table.std_dev(), 2),
            percent(table.hit_rate()),
            folds(table),
        ];
        table.prizes.iter().rev().map(shown).chain(figures).collect::<Vec<_>>()
    });
    TextGrid::new(
        CATEGORIES.into_iter().rev().chain(["\nEdge", "Std\ndev", "Hit\nrate", "\nFolds"]),
        rows,
    )
}

/// The line that names the game and rules, leaving out the prizes that are searched for.
pub(crate) fn conditions(kind: PrizeKind, rules: &Rules) -> String {
    let others = other_rules(rules, |key| kind.keys().contains(&key));
    format!("{}, best play for each. Other rules: {others}.", rules.book().title)
}

/// Warns of tables that lose money, and of anything misleading that the check of the `first` found.
pub(crate) fn warnings(tables: &PrizeTables, first: &PrizeTableCheck) -> Vec<String> {
    let losing = tables.found().iter().filter(|table| table.edge() < 0.0).count() as u64;
    let losing = (losing > 0).then(|| {
        format!("The edge is below zero in {}: the house loses on those.", count(losing, "table"))
    });
    let wagers = first.skill.losing_wagers().into_iter();
    let wagers =
        wagers.map(|wager| format!("With the first table, the house {}", loses_on(&wager)));
    let depends_on_reading = ((first.edge - first.other_edge).abs() >= NOTABLE_DIFFERENCE).then(|| {
        format!(
            "The first prize table has an edge of {}, but {} if the table {}. Post the {} rule at \
             the table.",
            percent(first.edge),
            percent(first.other_edge),
            first.other_rules.reading(),
            first.other_rules.book().readings.0
        )
    });
    losing.into_iter().chain(wagers).chain(depends_on_reading).collect()
}
