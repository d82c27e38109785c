//! How the exact route ranks five dice, and picks the best five of seven. Faces count from 1.

use std::cmp::Reverse;

use crate::hand::outcome::Category;
use crate::hand::rules::DiceSelection;
use crate::hand::rules::{MAX_SIDES, ShowdownRules};

/// The value of five dice in a showdown. The greater rank wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub category: Category,
    /// The faces in the order in which they are compared, with 0 for each die that does not count.
    pub faces: [u8; 5],
}

/// Sorts `dice` with larger groups first, and then higher faces. The ace of a low straight goes
/// last.
fn in_comparison_order(mut dice: [u8; 5], rules: &ShowdownRules) -> [u8; 5] {
    let mut copies = [0u8; MAX_SIDES + 1];
    dice.iter().for_each(|&face| copies[usize::from(face)] += 1);
    dice.sort_unstable_by_key(|&face| Reverse((copies[usize::from(face)], face)));
    if rules.low_straight && dice == [rules.sides, 4, 3, 2, 1] {
        dice.rotate_left(1);
    }
    dice
}

pub(crate) fn rank(dice: [u8; 5], rules: &ShowdownRules) -> Rank {
    let mut faces = in_comparison_order(dice, rules);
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

/// The best hand that a player or the dealer can make. `dice` are in the order in which they are
/// compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BestFive {
    pub rank: Rank,
    pub dice: [u8; 5],
}

/// Tries every choice of five dice from `own` and `board` that `rules` allow.
pub(crate) fn best_five(own: [u8; 2], board: [u8; 5], rules: &ShowdownRules) -> BestFive {
    let seven = [&board[..], &own[..]].concat();
    let droppable = match rules.selection {
        DiceSelection::TwoPlusThree => board.len(),
        DiceSelection::BestFive => seven.len(),
    };
    let without = |(first, second): (usize, usize)| {
        let mut kept = (0..seven.len()).filter(|&at| at != first && at != second);
        let dice = std::array::from_fn(|_| seven[kept.next().expect("five are left")]);
        BestFive { rank: rank(dice, rules), dice: in_comparison_order(dice, rules) }
    };
    let pairs = (0..droppable).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.map(without).max().expect("there are dice to choose from")
}
