//! The plain route: a simulator that rolls one die at a time and follows the rules as written.
//!
//! It shares no ranking or payout code with the other two routes. Keep it that way, since its
//! agreement with them is evidence only while it is independent.

use std::cmp::Ordering;

use super::judge::RollOff;
use super::outcome::{Action, Category, Chart, Comparison, Outcome};
use super::rules::{DiceSelection, Rules, ShowdownRules, Ties};
use super::tally::HandTally;
use crate::game::{ANTE, Net};

/// A hand's category, and then the faces that order hands within it: those that it has four times,
/// three times, twice and once. The greater rank wins.
pub(super) type PlainRank = (Category, [Faces; 4]);

/// A set of faces, with a bit for each. Of two sets, the one with the highest face that they do not
/// share is the greater number.
type Faces = u32;

/// One round, with its dice in the order in which they were rolled.
pub(crate) struct PlainRound {
    pub dealer: [u8; 2],
    pub board: [u8; 5],
    pub seats: Vec<PlainSeat>,
}

pub(crate) struct PlainSeat {
    pub dice: [u8; 2],
    pub action: Action,
    outcome: Outcome,
    /// The result for each coin of ante.
    pub net: Net,
}

/// Plays one round with a seat for each of `charts`. `roll` gives the face of one die, counted from
/// 1.
pub(super) fn play_round(
    rules: &Rules,
    charts: &[Chart],
    roll: &mut impl FnMut() -> u8,
) -> PlainRound {
    let hands: Vec<[u8; 2]> = charts.iter().map(|_| [roll(), roll()]).collect();
    let dealer_dice = [roll(), roll()];
    let board = [roll(), roll(), roll(), roll(), roll()];
    // The first dice of each were rolled in the open, before anyone decided.
    let view = rules.showdown.shown.view(&dealer_dice, &board).expect("all the dice are rolled");
    let dealer = best_hand(dealer_dice, board, &rules.showdown);
    let dealer_qualified = dealer.0 >= rules.showdown.dealer_qualifies;

    let mut seats = Vec::with_capacity(charts.len());
    for (dice, chart) in hands.into_iter().zip(charts) {
        let player = best_hand(dice, board, &rules.showdown);
        let comparison = match player.cmp(&dealer) {
            Ordering::Greater => Comparison::Ahead,
            Ordering::Less => Comparison::Behind,
            Ordering::Equal if rules.ties == Ties::RollOff && wins_roll_off(roll) => {
                Comparison::TiedWonRollOff
            }
            Ordering::Equal => Comparison::TiedLostRollOff,
        };
        let outcome = Outcome { category: player.0, dealer_qualified, comparison };
        let action = chart.action(view.position(dice, rules.showdown.sides));
        seats.push(PlainSeat { dice, action, outcome, net: settle(action, outcome, rules) });
    }
    PlainRound { dealer: dealer_dice, board, seats }
}

impl PlainRound {
    pub(super) fn add_to(&self, tally: &mut HandTally) {
        let mut table_net = 0;
        for (&PlainSeat { dice, action, outcome, net }, seat) in
            self.seats.iter().zip(&mut tally.seats)
        {
            let (low, high) =
                (usize::from(dice[0].min(dice[1])), usize::from(dice[0].max(dice[1])));
            let starting_hand = high * (high - 1) / 2 + low - 1;
            seat.showdowns[starting_hand].add(outcome, 1);
            seat.by_action[action as usize].add(outcome, 1);
            seat.settlements.add(action, net, 1);
            seat.settlements.ties +=
                u64::from(action != Action::Fold && outcome.comparison.is_tie());
            table_net += net;
        }
        tally.table.add(table_net.into(), 1);
    }
}

impl PlainSeat {
    /// How the roll-off went, if one decided this seat's result.
    pub(crate) fn roll_off(&self, rules: &Rules) -> Option<RollOff> {
        let is_in_play = self.action != Action::Fold && self.outcome.dealer_qualified;
        match self.outcome.comparison {
            _ if rules.ties != Ties::RollOff || !is_in_play => None,
            Comparison::TiedWonRollOff => Some(RollOff::Win),
            Comparison::TiedLostRollOff => Some(RollOff::Lose),
            Comparison::Ahead | Comparison::Behind => None,
        }
    }
}

fn wins_roll_off(roll: &mut impl FnMut() -> u8) -> bool {
    loop {
        let (player, dealer) = (roll(), roll());
        if player != dealer {
            return player > dealer;
        }
    }
}

pub(super) fn settle(action: Action, outcome: Outcome, rules: &Rules) -> Net {
    let side_bet = settle_side_bet(rules.side_bet, outcome.category, rules);
    let wager = match action {
        Action::Fold => return side_bet - ANTE,
        Action::Raise if rules.raise_wager > 0 => rules.raise_wager,
        Action::Raise | Action::Play => rules.play_wager,
    };
    let bonus = ANTE * Net::from(rules.bonus[outcome.category as usize]) / 100;
    settle_showdown(ANTE * Net::from(wager), outcome, rules) + bonus + side_bet
}

pub(super) fn settle_side_bet(antes: u8, category: Category, rules: &Rules) -> Net {
    let stake = ANTE * Net::from(antes);
    match rules.side[category as usize] {
        0 => -stake,
        odds => stake * Net::from(odds) / 100,
    }
}

fn settle_showdown(play_wager: Net, outcome: Outcome, rules: &Rules) -> Net {
    let winnings = if outcome.dealer_qualified {
        let won = match rules.ties {
            _ if !outcome.comparison.is_tie() => outcome.comparison == Comparison::Ahead,
            Ties::RollOff => outcome.comparison == Comparison::TiedWonRollOff,
            Ties::Player => true,
            Ties::Dealer => false,
            Ties::Push => return 0,
        };
        if !won {
            return -ANTE - play_wager;
        }
        ANTE + play_wager * Net::from(rules.pays[outcome.category as usize]) / 100
    } else {
        ANTE
    };
    winnings * (10_000 - Net::from(rules.commission.ten_thousandths)) / 10_000
}

/// The rank of the best hand, found by trying every choice of five dice that the rules allow.
pub(super) fn best_hand(own: [u8; 2], board: [u8; 5], rules: &ShowdownRules) -> PlainRank {
    let seven = [own[0], own[1], board[0], board[1], board[2], board[3], board[4]];
    let first_to_leave_out = if rules.selection == DiceSelection::BestFive { 0 } else { own.len() };
    let mut best = (Category::HighDie, [0; 4]);
    for one in first_to_leave_out..seven.len() {
        for other in one + 1..seven.len() {
            // The last two dice take the places of the two that are left out.
            let mut dice = seven;
            dice[other] = dice[6];
            dice[one] = dice[5];
            best = best.max(rank_five([dice[0], dice[1], dice[2], dice[3], dice[4]], rules));
        }
    }
    best
}

fn rank_five(dice: [u8; 5], rules: &ShowdownRules) -> PlainRank {
    // The faces that show at least once, at least twice, and so on.
    let [mut singles, mut pairs, mut triples, mut fours, mut fives]: [Faces; 5] = [0; 5];
    for face in dice.map(|face| 1 << face) {
        fives |= fours & face;
        fours |= triples & face;
        triples |= pairs & face;
        pairs |= singles & face;
        singles |= face;
    }
    const FIVE_IN_A_ROW: Faces = 0b11111;
    let ace = 1 << rules.sides;
    if rules.low_straight && singles == ace | 0b11110 {
        // The ace counts as the face below 1.
        singles = FIVE_IN_A_ROW;
    }
    let is_straight = singles >> singles.trailing_zeros() == FIVE_IN_A_ROW;
    let category = match () {
        () if fives == ace => Category::FiveAces,
        () if is_straight && singles >= ace => Category::TopStraight,
        () if fives > 0 => Category::FiveOfAKind,
        () if fours > 0 => Category::FourOfAKind,
        () if triples > 0 && pairs != triples => Category::FullHouse,
        () if is_straight => Category::Straight,
        () if triples > 0 => Category::ThreeOfAKind,
        () if pairs.count_ones() == 2 => Category::TwoPair,
        () if pairs > 0 => Category::Pair,
        () => Category::HighDie,
    };
    if !rules.kickers {
        singles = if pairs > 0 { 0 } else { 1 << singles.ilog2() };
    }
    (category, [fours, triples, pairs, singles])
}
