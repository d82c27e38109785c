//! Tests that figures agree with each other, and that each is cross-checked once. Also tests the
//! odds of rounds that are part way through.

use std::sync::Arc;

use super::{game, ordered_rolls, sum_at_least};
use crate::engine::{Engine, Plan, Runner};
use crate::game::{ANTE, Choice, Game, GameOdds, Money, in_antes};
use crate::hand::payout::WagerResult;
use crate::hand::{
    Action, BestPlay, HandGame, HandOdds, KnownDice, PrizeKind, SharedStrategy, chart_of, plain,
};
use crate::parse_strategy;
use crate::stats::{Moments, Ratio, float};

fn strategy(text: &str) -> SharedStrategy {
    Arc::new(parse_strategy(text).unwrap())
}

fn played(game: &HandGame, seed: u64, rounds: u64) -> HandOdds {
    let tally = game.play(Engine::Fast, Plan::rounds(seed, rounds), &Runner::new(None).unwrap());
    game.figure(Some((&tally, seed)))
}

#[test]
fn a_starting_hands_equity_is_its_wins_and_half_its_ties() {
    for odds in game("sides=6", vec![sum_at_least(2)]).figure(None).starting_hands {
        let (win, tie) = (odds.hand.win(), odds.hand.tie());
        assert_eq!([&odds.win.counted().0, &odds.tie.counted().0], [&win, &tie]);
        assert_eq!(odds.equity.counted().0, win + tie / Ratio::from(2));
    }
}

#[test]
fn each_wagers_lines_can_happen_and_the_ante_counts_all_that_it_stakes() {
    let settings = "sides=6 play_wager=2 raise_wager=4 side.straight=3 commission=5%";
    let odds = game(settings, vec![strategy("sum:5; raise pair")]).figure(None);
    assert_eq!(&odds.ante.returns.element_of_risk(), &odds.seats[0].element_of_risk.counted().0);
    assert!(odds.ante.lines.iter().all(|it| it.probability.counted().0 > Ratio::ZERO));
    for it in odds.side.unwrap().lines {
        assert_eq!(
            it.line.verdict,
            if it.line.net == -ANTE { WagerResult::Lose } else { WagerResult::Win }
        );
    }
}

#[test]
fn where_the_stake_never_varies_the_element_of_risk_has_the_edges_error_per_coin() {
    let game = game("sides=6 ties=push", vec![sum_at_least(2)]);
    for seed in 0..10 {
        let seat = &played(&game, seed, 4).seats[0];
        let [edge, risk] = [&seat.house_edge, &seat.element_of_risk]
            .map(|figure| figure.estimate.unwrap().std_error.unwrap());
        assert!((edge - 2.0 * risk).abs() < 1e-12, "{edge} {risk}");
    }
    assert!(played(&game, 1, 0).seats[0].element_of_risk.estimate.is_none());
}

#[test]
fn a_jackpot_in_a_single_round_raises_no_alarm() {
    let game = game("sides=6 pays.five-of-a-kind=10000", vec![sum_at_least(2); 2]);
    let rounds: Vec<_> = (0..300).map(|seed| played(&game, seed, 1)).collect();
    assert!(rounds.iter().any(|odds| odds.house_edge.estimate.unwrap().value < -1000.0));
    assert!(rounds.iter().all(|odds| odds.flattened().disagreements().is_empty()));
}

#[test]
fn a_rate_goes_unchecked_only_where_another_check_says_the_same() {
    let checked = |settings: &str, strategy_text| {
        let odds = played(&game(settings, vec![strategy(strategy_text); 2]), 1, 100);
        let [first, second] = [&odds.seats[0], &odds.seats[1]];
        let hit_rates = [first, second].map(|seat| &seat.side.as_ref().unwrap().hit_rate);
        [&first.loss_rate, first.raise_rate.as_ref().unwrap(), hit_rates[0], hit_rates[1]]
            .map(|figure| figure.surprise.is_some())
    };
    let one_prize = "sides=6 raise_wager=2 side.straight=3";
    assert_eq!(checked(one_prize, "always; raise pair"), [false, true, false, true]);
    let two_prizes = format!("{one_prize} side.full-house=4");
    assert_eq!(checked(&two_prizes, "pair; raise pair"), [true, false, true, true]);
}

#[test]
fn uneven_antes_have_the_variance_of_their_distribution() {
    let seats = vec![sum_at_least(7), Arc::new(BestPlay), sum_at_least(7)];
    let (game, antes) = (game("sides=6 ties=dealer raise_wager=2", seats), [2, 3, 5]);
    let (spread, chances) = (game.take(&antes), game.take_chances(&antes).unwrap());
    let squares =
        chances.iter().map(|&(net, it)| (in_antes(net) - float(&spread.mean)).powi(2) * it);
    assert!((squares.sum::<f64>() - float(&spread.variance)).abs() < 1e-9);
}

#[test]
fn the_highest_odds_on_the_largest_dice_do_not_overflow() {
    let prizes = PrizeKind::NAMES.iter().flat_map(|(_, kind)| kind.keys());
    let prizes: String = prizes.map(|key| format!(" {key}=10000")).collect();
    let settings = format!("sides=20 play_wager=10 side_bet=10 ties=player{prizes}");
    let variance = |antes| game(&settings, vec![sum_at_least(2); 2]).take(antes).variance;
    let (alone, both) = (variance(&[1, 0]), variance(&[1, 1]));
    assert!(&alone * Ratio::from(2) < both && both < alone * Ratio::from(4));
}

#[test]
fn a_raise_is_a_play_where_the_rules_have_none() {
    struct Bold;
    impl crate::Strategy for Bold {
        fn name(&self) -> String {
            "bold".into()
        }
        fn plays(&self, _: &crate::StartingHand) -> bool {
            false
        }
        fn raises(&self, _: &crate::StartingHand) -> bool {
            true
        }
    }
    let chart = chart_of(&Bold, &game("sides=6", vec![sum_at_least(2)]).positions).unwrap();
    assert!(chart.actions().eq([Action::Play; 21]));
}

#[test]
fn a_distribution_is_given_up_once_its_terms_run_out() {
    let small = game("sides=6", vec![sum_at_least(2)]);
    let joint = small.joint_distribution().unwrap();
    let results = joint.situations.keys().map(|charts| charts[0].len());
    let needed: usize = results.map(|each| each + each * each).sum();
    let is_found = |mut terms| joint.take_chances(&[(0, 1), (0, 3)], &mut terms).is_some();
    assert_eq!([needed - 1, needed].map(is_found), [false, true]);
}

#[test]
fn a_position_with_nothing_else_rolled_is_the_starting_hand() {
    let game = game("dealer_qualifies=pair pays.straight=3", vec![Arc::new(BestPlay)]);
    let prospects = game.prospects(&KnownDice::default(), [9, 5]);
    let hand = game.positions.iter().find(|hand| (hand.low(), hand.high()) == (5, 9)).unwrap();
    assert_eq!(
        (prospects.worth.equity(), prospects.worth.ev_play()),
        (hand.equity(), hand.ev_play())
    );
    assert_eq!(prospects.certain_net(Action::Play), None);
}

#[test]
fn a_part_rolled_position_agrees_with_rolling_the_rest() {
    let game = game("", vec![Arc::new(BestPlay)]);
    let position = KnownDice { dealer: vec![7], board: vec![7, 3, 3] };
    let half_points = ordered_rolls(12).map(|[dealer, fourth, fifth]| {
        let best = |own| plain::best_hand(own, [7, 3, 3, fourth, fifth], &game.rules.showdown);
        (best([11, 3]).cmp(&best([7, dealer])) as i64 + 1, 1)
    });
    assert_eq!(
        game.prospects(&position, [11, 3]).worth.equity().0,
        Moments::of(half_points).mean(2)
    );
}
