//! Rounds that are part way through.

use std::sync::Arc;

use super::{game, ordered_rolls};
use crate::hand::{Action, BestPlay, Position, plain};
use crate::stats::Moments;

#[test]
fn a_position_with_nothing_else_rolled_is_the_starting_hand() {
    let game = game("dealer_qualifies=pair pays.straight=3", vec![Arc::new(BestPlay)]);
    let prospects = game.prospects(&Position::default(), [9, 5]);
    let hand = game.hands.iter().find(|hand| (hand.low(), hand.high()) == (5, 9)).unwrap();
    assert_eq!(
        (prospects.worth.equity(), prospects.worth.ev_play()),
        (hand.equity(), hand.ev_play())
    );
    assert_eq!(prospects.certain_net(Action::Play), None);
}

#[test]
fn a_part_rolled_position_agrees_with_rolling_the_rest() {
    let game = game("", vec![Arc::new(BestPlay)]);
    let position = Position { dealer: vec![7], board: vec![7, 3, 3] };
    let half_points = ordered_rolls(12).map(|[dealer, fourth, fifth]| {
        let best = |own| plain::best_hand(own, [7, 3, 3, fourth, fifth], &game.rules.showdown);
        (best([11, 3]).cmp(&best([7, dealer])) as i64 + 1, 1)
    });
    assert_eq!(
        game.prospects(&position, [11, 3]).worth.equity().0,
        Moments::of(half_points).mean(2)
    );
}
