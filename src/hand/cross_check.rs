//! Holds the two tables behind `exact` against the plain engine's own code.
//!
//! `fast` shares the payouts, so a fault there would pass every check that compares those two. It
//! ranks by its own code, but would take too many rounds to show a fault in a rare hand.

use rand::SeedableRng;

use super::exact::strength::{StrengthTable, category, weaker_rolls};
use super::multiset::{self, board_index};
use super::outcome::{Action, Category, Outcome};
use super::payout::{Payouts, side_net};
use super::plain;
use super::rules::{Rules, Selection, ShowdownRules};
use crate::engine::{Die, Stream};
use crate::stats::Check;

/// The boards are cut to about so many sets of five dice, which take about a millisecond to rank.
const MAX_RANKINGS: usize = 18_000;

/// Up to so many boards are rolled afresh for each seed, beside those of [`fixed_boards`].
const ROLLED_BOARDS: usize = 16;

pub(super) fn checks(
    rules: &Rules,
    payouts: &Payouts,
    table: &StrengthTable,
    seed: u64,
) -> Vec<Check> {
    vec![
        Check::exactly("the payouts by the rule book", payouts_agree(rules, payouts)),
        Check::exactly(
            "the ranking by the rule book",
            ranking_agrees(&rules.showdown, table, seed),
        ),
    ]
}

fn payouts_agree(rules: &Rules, payouts: &Payouts) -> bool {
    let action_agrees = |action| {
        Outcome::all().all(|it| payouts.net(action, it) == plain::settle(action, it, rules))
    };
    // The side bet has figures of its own even where no seat makes it.
    let side_agrees =
        |it: Category| side_net(rules.side[it as usize]) == plain::settle_side_bet(1, it, rules);
    Action::ALL.into_iter().all(action_agrees) && Category::all().all(side_agrees)
}

fn ranking_agrees(rules: &ShowdownRules, table: &StrengthTable, seed: u64) -> bool {
    let (die, mut stream) = (Die::new(rules.sides), Stream::seed_from_u64(seed));
    let rolled = (0..ROLLED_BOARDS).map(|_| [(); 5].map(|()| die.roll(&mut stream)));
    // The ways to take five dice of seven, or three of five.
    let choices = if rules.selection == Selection::BestFive { 21 } else { 10 };
    let affordable = MAX_RANKINGS / (choices * table.hands());
    let mut boards = fixed_boards(rules).into_iter().chain(rolled).take(affordable);
    boards.all(|board| board_agrees(rules, table, board))
}

/// Boards on which, between them, every category can be made, the low straight too. Chance would
/// seldom roll the rare ones.
fn fixed_boards(rules: &ShowdownRules) -> [[u8; 5]; 4] {
    let ace = rules.sides;
    [[ace, ace, ace, ace - 1, ace - 2], [2, 2, 2, 3, 4], [1, 2, 3, 5, ace], [1, 1, 4, 4, ace - 1]]
}

/// Whether every hand has the same category, rolls below it and qualification by both codes.
fn board_agrees(rules: &ShowdownRules, table: &StrengthTable, board: [u8; 5]) -> bool {
    let row = table.row(board_index(board.map(|face| u16::from(face) - 1)));
    let hands = multiset::all(rules.sides).map(multiset::faces).zip(row);
    let mut hands: Vec<_> =
        hands.map(|(own, &ours)| (plain::best_hand(own, board, rules), own, ours)).collect();
    hands.sort_unstable();
    let mut weaker = 0;
    hands.chunk_by(|a, b| a.0 == b.0).all(|equals| {
        let (theirs, _) = equals[0].0;
        let expected = (theirs, weaker, theirs >= rules.dealer_qualifies);
        weaker += equals.iter().map(|(_, [a, b], _)| if a == b { 1 } else { 2 }).sum::<u16>();
        let found = |ours| (category(ours), weaker_rolls(ours), ours >= table.qualifying);
        equals.iter().all(|&(.., ours)| found(ours) == expected)
    })
}
