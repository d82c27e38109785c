//! The output of `sweep --prizes`: the prize tables that give the wanted edge.

use super::{NOTABLE_DIFFERENCE, post_the_reading};
use crate::game::Choice;
use crate::game::number::{grouped, hundredths};
use crate::hand::{Category, PrizeKind};
use crate::output::document::Document;
use crate::output::grid::{GridBuilder, TextGrid};
use crate::output::strategies::loses_on;
use crate::output::words::{count, decimal, fixed, other_rules, percent, prize, round_percent};
use crate::scenario::Rules;
use crate::study::prizes::{PrizeSearch, PrizeTable, PrizeTableCheck, PrizeTables};

/// The heading for each category of hand, lowest first. They are narrow enough for nine to fit.
const CATEGORIES: [&str; Category::COUNT] = [
    "high\ndie",
    "pair",
    "two\npair",
    "three\nkind",
    "str.",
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
    let (kind, found) = (study.kind, tables.found());
    let others = other_rules(rules, |key| kind.keys().contains(&key));
    let assumed = format!("{}, best play for each. Other rules: {others}.", rules.book().title);
    let mut document = Document::new(lead(study, tables), assumed);
    let Document { cautions, support, details, .. } = &mut document;
    let shown = if found.is_empty() { tables.nearest() } else { found };
    if shown.is_empty() {
        return document;
    }
    support.text(match kind {
        PrizeKind::Side => "Prizes are odds to 1, and the edge is on one coin of side bet.",
        PrizeKind::Bonus => "Prizes are in antes, and the edge is on a whole round.",
        PrizeKind::Pays => "Prizes are odds to 1 on the play wager. Other wins pay 1 to 1.",
    });
    let folds = |it: &PrizeTable| (it.fold_rate() > 0.0).then(|| percent(it.fold_rate()));
    support.grid(
        prizes(kind, shown)
            .right("Edge", |table| percent(table.edge()))
            .right("Gets a\nprize", |table| percent(table.hit_rate()))
            .right("Folds", folds)
            .right("Std\ndev", |table| study.max_std_dev.map(|_| fixed(table.std_dev(), 2))),
    );
    if study.max_std_dev.is_none() {
        details.subheading("How much results vary");
        details.grid(prizes(kind, shown).right("Std\ndev", |table| fixed(table.std_dev(), 2)));
    }

    let (Some(table), Some(first)) = (found.first(), first) else { return document };
    support
        .subheading(format!("The first, for a rule file, in place of any {} prizes", kind.name()));
    let lines = table.paid().map(|(key, prize)| format!("{key} = {}", hundredths(prize)));
    support.text(lines.collect::<Vec<_>>().join("\n"));

    let losing = found.iter().filter(|table| table.edge() < 0.0).count() as u64;
    if losing > 0 {
        cautions.push(format!("The edge is below zero in {}.", count(losing, "table")));
    }
    for wager in first.skill.losing_wagers() {
        cautions.push(format!("With the first table, the house {}", loses_on(&wager)));
    }
    let moves = (first.edge - first.other_edge).abs() >= NOTABLE_DIFFERENCE;
    if moves && !study.edge.contains(&first.other_edge) {
        cautions.push(post_the_reading("the first table", &first.other_rules, first.other_edge));
    }
    document
}

fn lead(study: &PrizeSearch, tables: &PrizeTables) -> String {
    let [low, high] = [*study.edge.start(), *study.edge.end()].map(round_percent);
    let edge = if study.kind == PrizeKind::Side { "a side-bet edge" } else { "a house edge" };
    let steady = study.max_std_dev.map_or(String::new(), |most| {
        format!(" and a standard deviation of at most {}", decimal(most, 9))
    });
    let goals = format!("{edge} of {low} to {high}{steady}");
    let tried = count(tables.tried() as u64, "prize table");
    match tables.found().len() as u64 {
        0 if tables.nearest().is_empty() => "No prize table was finished.".into(),
        0 => {
            format!("None of {tried} has {goals}. These come nearest; other --odds may do better.")
        }
        1 => format!("1 of {tried} has {goals}."),
        found => format!(
            "{} of {tried} have {goals}. Those that pay the most hands come first.",
            grouped(found)
        ),
    }
}

/// Starts a grid of `tables`, with a column for each category that has a prize in any of them.
fn prizes(kind: PrizeKind, tables: &[PrizeTable]) -> GridBuilder<&PrizeTable> {
    let mut grid = TextGrid::list(tables, "prizes");
    for (at, title) in CATEGORIES.into_iter().enumerate().rev() {
        grid = grid
            .right(title, |it| (it.prizes[at] != kind.published()).then(|| prize(it.prizes[at])));
    }
    grid
}
