//! Compares the payout table and the strength table directly with the plain route.
//!
//! The exact and fast routes share the payout table, so comparing those two could never show a
//! wrong payout. They do rank hands separately, but a simulation would need too many rounds to show
//! that a rare hand is ranked wrongly.

use rand::SeedableRng;

use super::exact::strength::{StrengthTable, category, weaker_rolls};
use super::multiset::{self, board_index};
use super::outcome::{Action, Category, Outcome};
use super::payout::{Payouts, side_net};
use super::plain;
use super::rules::{DiceSelection, Rules, ShowdownRules};
use crate::engine::{Die, Stream};
use crate::stats::Check;

/// The check stops adding boards before it would rank more sets of five dice than this. Ranking
/// them takes about a millisecond.
const MAX_RANKINGS: usize = 18_000;

/// The most boards that are rolled from the seed, in addition to the [`fixed_boards`].
const ROLLED_BOARDS: usize = 16;

/// The two checks that come with every simulation.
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
    // The side bet is checked separately, because it has figures even when no seat makes it.
    let side_agrees =
        |it: Category| side_net(rules.side[it as usize]) == plain::settle_side_bet(1, it, rules);
    Action::ALL.into_iter().all(action_agrees) && Category::all().all(side_agrees)
}

fn ranking_agrees(rules: &ShowdownRules, table: &StrengthTable, seed: u64) -> bool {
    let (die, mut stream) = (Die::new(rules.sides), Stream::seed_from_u64(seed));
    let rolled = (0..ROLLED_BOARDS).map(|_| [(); 5].map(|()| die.roll(&mut stream)));
    // There are 21 ways to take five dice of seven, and 10 ways to take three of five.
    let choices = if rules.selection == DiceSelection::BestFive { 21 } else { 10 };
    let affordable = MAX_RANKINGS / (choices * table.hands());
    let mut boards = fixed_boards(rules).into_iter().chain(rolled).take(affordable);
    boards.all(|board| board_agrees(rules, table, board))
}

/// Four boards on which, between them, every category can be made, including the low straight.
/// Random boards would seldom allow the rare categories.
fn fixed_boards(rules: &ShowdownRules) -> [[u8; 5]; 4] {
    let ace = rules.sides;
    [[ace, ace, ace, ace - 1, ace - 2], [2, 2, 2, 3, 4], [1, 2, 3, 5, ace], [1, 1, 4, 4, ace - 1]]
}

/// Whether `table` and the plain route agree about every hand on `board`: its category, the number
/// of rolls that it beats, and whether a dealer would qualify with it.
fn board_agrees(rules: &ShowdownRules, table: &StrengthTable, board: [u8; 5]) -> bool {
    let row = table.row(board_index(board.map(|face| u16::from(face) - 1)).into());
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
