//! What five dice are worth.

use std::cmp::Reverse;

use super::rules::{Selection, ShowdownRules};
use crate::game::Choice;

/// Lowest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Category {
    HighDie,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    FullHouse,
    FourOfAKind,
    FiveOfAKind,
    TopStraight,
    FiveAces,
}

impl Category {
    pub(crate) const COUNT: usize = 10;

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::NAMES.iter().map(|&(_, category)| category)
    }
}

impl Choice for Category {
    const NAMES: &[(&str, Self)] = &[
        ("high-die", Self::HighDie),
        ("pair", Self::Pair),
        ("two-pair", Self::TwoPair),
        ("three-of-a-kind", Self::ThreeOfAKind),
        ("straight", Self::Straight),
        ("full-house", Self::FullHouse),
        ("four-of-a-kind", Self::FourOfAKind),
        ("five-of-a-kind", Self::FiveOfAKind),
        ("top-straight", Self::TopStraight),
        ("five-aces", Self::FiveAces),
    ];

    const ALIASES: &[(&str, Self)] = &[
        ("high-card", Self::HighDie),
        ("high-dice", Self::HighDie),
        ("no-pair", Self::HighDie),
        ("one-pair", Self::Pair),
        ("1-pair", Self::Pair),
        ("two-pairs", Self::TwoPair),
        ("2-pair", Self::TwoPair),
        ("2-pairs", Self::TwoPair),
        ("trips", Self::ThreeOfAKind),
        ("triple", Self::ThreeOfAKind),
        ("set", Self::ThreeOfAKind),
        ("3-of-a-kind", Self::ThreeOfAKind),
        ("boat", Self::FullHouse),
        ("quads", Self::FourOfAKind),
        ("quad", Self::FourOfAKind),
        ("4-of-a-kind", Self::FourOfAKind),
        ("quints", Self::FiveOfAKind),
        ("5-of-a-kind", Self::FiveOfAKind),
        ("royal", Self::TopStraight),
        ("royal-straight", Self::TopStraight),
        ("5-aces", Self::FiveAces),
    ];
}

/// The greater rank wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub category: Category,
    /// The faces that count, in the order they are compared; 0 where a die does not count.
    pub faces: [u8; 5],
}

/// Larger groups first, then higher faces; a low straight ends on its ace.
fn in_order_of_weight(mut dice: [u8; 5], rules: &ShowdownRules) -> [u8; 5] {
    let mut copies = [0u8; super::rules::MAX_SIDES + 1];
    dice.iter().for_each(|&face| copies[usize::from(face)] += 1);
    dice.sort_unstable_by_key(|&face| Reverse((copies[usize::from(face)], face)));
    if rules.low_straight && dice == [rules.sides, 4, 3, 2, 1] {
        dice.rotate_left(1);
    }
    dice
}

pub(super) fn rank(dice: [u8; 5], rules: &ShowdownRules) -> Rank {
    let mut faces = in_order_of_weight(dice, rules);
    let [a, b, c, d, e] = faces;
    let (category, before_kickers) = match [a == b, b == c, c == d, d == e] {
        [true, true, true, true] if a == rules.sides => (Category::FiveAces, 5),
        [true, true, true, true] => (Category::FiveOfAKind, 5),
        [true, true, true, false] => (Category::FourOfAKind, 4),
        [true, true, false, true] => (Category::FullHouse, 5),
        [true, true, false, false] => (Category::ThreeOfAKind, 3),
        [true, false, true, _] => (Category::TwoPair, 4),
        [true, false, false, _] => (Category::Pair, 2),
        _ if a == e + 4 && a == rules.sides => (Category::TopStraight, 1),
        // Only a low straight has its ace last.
        _ if a == e + 4 || e == rules.sides => (Category::Straight, 1),
        _ => (Category::HighDie, 1),
    };
    if !rules.kickers {
        faces[before_kickers..].fill(0);
    }
    Rank { category, faces }
}

/// The five dice a side shows, in the order they are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BestFive {
    pub rank: Rank,
    pub dice: [u8; 5],
}

pub(crate) fn best_five(own: [u8; 2], board: [u8; 5], rules: &ShowdownRules) -> BestFive {
    let seven = [&board[..], &own[..]].concat();
    let droppable = match rules.selection {
        Selection::TwoPlusThree => board.len(),
        Selection::BestFive => seven.len(),
    };
    let without = |(first, second): (usize, usize)| {
        let mut kept = (0..seven.len()).filter(|&at| at != first && at != second);
        let dice = std::array::from_fn(|_| seven[kept.next().expect("five are left")]);
        BestFive { rank: rank(dice, rules), dice: in_order_of_weight(dice, rules) }
    };
    let pairs = (0..droppable).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.map(without).max().expect("there are dice to choose from")
}
