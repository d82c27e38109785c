//! The hands in order, and what each pays.

use crate::game::Choice;
use crate::hand::{Category, Prizes, Rules};
use crate::output::card::{Inset, Section};
use crate::output::document::Grid;
use crate::output::words::{prize, to_one};

const HEADER: [&str; 5] = ["Hand", "Made of", "Wager", "Bonus", "Side bet"];

pub(super) fn section(rules: &Rules) -> Section {
    let rows: Vec<_> = Category::all().rev().map(|category| row(rules, category)).collect();
    let in_words = (1..).zip(&rows).map(|(rank, [name, dice, prizes @ ..])| {
        let prizes = HEADER[2..].iter().zip(prizes).filter(|(_, prize)| !prize.is_empty());
        let prizes = prizes.map(|(kind, prize)| format!(", {} {prize}", kind.to_lowercase()));
        format!("{rank}) {name} ({dice}){}.", prizes.collect::<String>())
    });
    let inset = Inset { key: None, in_words: in_words.collect(), grid: Grid::new(HEADER, rows) };
    Section { heading: "The hands, best first", sentences: Vec::new(), inset: Some(inset) }
}

/// A kind of prize that the table does not list is left empty in every row.
fn row(rules: &Rules, category: Category) -> [String; 5] {
    let of = |prizes: &Prizes| prizes[category as usize];
    let wager = match of(&rules.pays) {
        _ if common_odds(rules).is_some() => String::new(),
        0 => "returned".into(),
        odds => to_one(odds),
    };
    let bonus = match of(&rules.bonus) {
        0 => String::new(),
        100 => "1 ante".into(),
        antes => format!("{} antes", prize(antes)),
    };
    let side = match of(&rules.side) {
        _ if !rules.offers_side_bet() => String::new(),
        0 => "loses".into(),
        odds => to_one(odds),
    };
    let mut name = name(category);
    name[..1].make_ascii_uppercase();
    [name, made_of(category, rules.showdown.sides), wager, bonus, side]
}

/// The odds on the wager, if they are the same for every hand.
pub(super) fn common_odds(rules: &Rules) -> Option<u32> {
    Some(rules.pays[0]).filter(|&first| rules.pays.iter().all(|&odds| odds == first))
}

pub(super) fn name(category: Category) -> String {
    category.name().replace('-', " ")
}

fn made_of(category: Category, ace: u8) -> String {
    match category {
        Category::FiveAces => format!("five {ace}s"),
        Category::TopStraight => format!("run of {} to {ace}", ace - 4),
        Category::FiveOfAKind => "five alike".into(),
        Category::FourOfAKind => "four alike".into(),
        Category::FullHouse => "three and two".into(),
        Category::Straight => "run of five".into(),
        Category::ThreeOfAKind => "three alike".into(),
        Category::TwoPair => "two and two".into(),
        Category::Pair => "two alike".into(),
        Category::HighDie => "none of these".into(),
    }
}
