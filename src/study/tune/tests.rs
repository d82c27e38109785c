//! Tests of the search for rules of thumb, against known answers and against brute force.

use std::array::from_fn;
use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};

use super::classes::Classes;
use super::condition::{Condition, Measure};
use super::rule_of_thumb::{OwnPart, When, best_rules, on_own_dice, on_shown_dice};
use crate::engine::Stream;
use crate::hand::{Action, Shown, StartingHand, chart_of};
use crate::scenario::{AnyGame, AnyOdds};
use crate::{Rules, Scenario, Tuning, parse_strategy};

fn tuning(settings: &str) -> Tuning {
    let rules = Rules::hand().changed(settings);
    let AnyOdds::Hand(odds) = Scenario::new(rules).solve().unwrap().exact() else { panic!() };
    Tuning::new(&odds, &[]).unwrap()
}

fn found(settings: &str) -> Vec<String> {
    let tuning = tuning(settings);
    let scores = tuning.rules_of_thumb().iter().map(|it| it.score());
    scores.map(|score| format!("{}: {}", score.strategy(), score.cost())).collect()
}

#[test]
fn the_known_rules_are_found() {
    assert_eq!(
        found("play_wager=3 ties=dealer"),
        [
            "sum >= 6: 11396273/322486272",
            "sum >= 8 or pair: 206813/80621568",
            "high >= 8 or low >= 3 or pair: 0"
        ]
    );
    assert_eq!(found(""), ["always: 0"; 3]);
    assert_eq!(found("sides=6 raise_wager=2 pays.pair=0 commission=99%")[2].find("raise"), None);
    assert_eq!(found("sides=6 play_wager=10 commission=99% ties=dealer"), ["sum >= 13: 0"; 3]);
}

/// The sets of hands that a single condition can select, with one bit for each hand.
fn single_conditions(hands: &[StartingHand]) -> BTreeSet<u64> {
    let picked = |text: String| {
        let strategy = parse_strategy(&text).unwrap();
        hands.iter().rev().fold(0, |bits, hand| bits << 1 | u64::from(strategy.plays(hand)))
    };
    let tests = ["sum >=", "high >=", "low >=", "gap <="];
    let texts = (0..=21).flat_map(|bound| tests.map(|test| format!("{test} {bound}")));
    texts.chain(["pair".into()]).map(picked).collect()
}

#[test]
fn no_rule_of_as_many_conditions_gains_more_and_each_reads_back() {
    for settings in [
        "sides=9 play_wager=6 ties=dealer pays.straight=3",
        "sides=10 play_wager=4 selection=best-five low_straight=true bonus.straight=2",
        "sides=6 play_wager=3 raise_wager=4 ties=dealer pays.straight=4",
        "sides=7 play_wager=5 raise_wager=10 commission=20% pays.top-straight=9",
        "sides=7 play_wager=9 raise_wager=10 kickers=false dealer_qualifies=two-pair ties=dealer",
        "sides=6 raise_wager=3 pays.two-pair=100",
    ] {
        let tuning = tuning(settings);
        let hands = tuning.hands();
        let net = |action: &dyn Fn(usize) -> Action| -> i128 {
            hands.iter().enumerate().map(|(at, hand)| hand.total_net(action(at))).sum()
        };
        let (singles, mut sets) = (single_conditions(hands), BTreeSet::from([0]));
        for thumb in tuning.rules_of_thumb() {
            sets = sets.iter().flat_map(|set| singles.iter().map(move |one| set | one)).collect();
            let raises = if hands[0].may_raise { sets.clone() } else { [0].into() };
            let pairs = sets.iter().flat_map(|play| raises.iter().map(move |raise| (play, raise)));
            let nets = pairs.map(|(play, raise)| {
                net(&|at| match (play >> at & 1, raise >> at & 1) {
                    (_, 1) => Action::Raise,
                    (1, _) => Action::Play,
                    _ => Action::Fold,
                })
            });
            let read = chart_of(&parse_strategy(thumb.score().strategy()).unwrap(), hands).unwrap();
            assert_eq!(tuning.table.scorer.score(&read).cost.counted(), thumb.score().cost());
            let actions: Vec<_> = read.actions().collect();
            assert_eq!(Some(net(&|at| actions[at])), nets.max(), "{settings}: {thumb:?}");
        }
    }
}

#[test]
fn of_two_conditions_that_pick_the_same_hands_the_easier_is_kept() {
    let kept: Vec<_> =
        OwnPart::all(tuning("sides=6").hands()).iter().map(|it| it.when(&[]).written(6)).collect();
    let is_kept = |condition: &str| kept.contains(&condition.into());
    assert_eq!(["high >= 2", "low >= 6", "sum >= 10"].map(is_kept), [true; 3]);
    assert_eq!(["sum >= 3", "sum >= 12"].map(is_kept), [false; 2]);
}

/// Compares the search with trying every pair of rules. `hands` must be for six-sided dice and
/// rules with a raise.
fn assert_each_rule_is_the_simplest_of_the_best(hands: &[StartingHand]) {
    let all = OwnPart::all(hands);
    let takes =
        |it: &OwnPart, hand: &StartingHand| it.cutoffs[usize::from(hand.high()) - 1] < hand.low();
    let rank = |play: &OwnPart, raise: &OwnPart| {
        let net = |hand: &StartingHand| match (takes(play, hand), takes(raise, hand)) {
            (_, true) => hand.total_net(Action::Raise),
            (true, _) => hand.total_net(Action::Play),
            _ => hand.total_net(Action::Fold),
        };
        let loss = -hands.iter().map(net).sum::<i128>();
        (loss, play.length + raise.length, play.effort + raise.effort)
    };
    for (rule, conditions) in best_rules(hands).iter().zip(1..) {
        let short = || all.iter().filter(|it| it.length <= conditions);
        let best = short().flat_map(|play| short().map(|raise| rank(play, raise))).min();
        let given = |when: &When| all.iter().find(|it| it.when(&[]) == *when).unwrap();
        assert_eq!(Some(rank(given(&rule.play), given(&rule.raise))), best);
    }
}

#[test]
fn of_the_rules_that_gain_most_the_shortest_and_then_the_easiest_is_given() {
    let wagers = [(1, 2), (2, 3), (3, 10), (6, 7), (9, 10)];
    let extras =
        ["ties=dealer", "commission=30%", "pays.straight=3 commission=60%", "kickers=false"];
    for ((play, raise), extra) in wagers.into_iter().flat_map(|it| extras.map(|extra| (it, extra)))
    {
        let tuning = tuning(&format!("sides=6 play_wager={play} raise_wager={raise} {extra}"));
        assert_each_rule_is_the_simplest_of_the_best(tuning.hands());
    }
}

#[test]
fn the_simplest_rule_is_given_where_coarse_nets_make_many_tie() {
    let (tuning, mut stream) = (tuning("sides=6 raise_wager=2"), Stream::seed_from_u64(1));
    for _ in 0..100 {
        let coarse = |it: &StartingHand| it.with_nets(from_fn(|_| stream.random_range(0..2)));
        let hands: Vec<_> = tuning.hands().iter().map(coarse).collect();
        assert_each_rule_is_the_simplest_of_the_best(&hands);
    }
}

/// Compares the search with trying every rule, or with a raise every pair of rules, of `conditions`
/// conditions.
fn check_against_brute_force(settings: &str, conditions: usize) {
    let tuning = tuning(settings);
    let (positions, shown) = (tuning.hands(), tuning.table.shown());
    let kinds = [on_own_dice(6), on_shown_dice(shown, 6)].concat();
    // The conditions are read back from their text, so that their meaning is checked too.
    let holding = |it: &Condition| -> Vec<bool> {
        let read = parse_strategy(&it.to_string()).unwrap();
        positions.iter().map(|position| read.plays(position)).collect()
    };
    let singles: Vec<_> = kinds.concat().iter().map(holding).collect();
    let mut sets = BTreeSet::from([false, true].map(|all| vec![all; positions.len()]));
    for _ in 0..conditions {
        let or =
            |set: &Vec<bool>, one: &Vec<bool>| set.iter().zip(one).map(|(a, b)| a | b).collect();
        let longer: Vec<_> =
            sets.iter().flat_map(|set| singles.iter().map(move |it| or(set, it))).collect();
        sets.extend(longer);
    }
    let net = |play: &[bool], raise: &[bool]| -> i128 {
        let action = |at: usize| {
            if raise[at] {
                Action::Raise
            } else if play[at] {
                Action::Play
            } else {
                Action::Fold
            }
        };
        positions.iter().enumerate().map(|(at, it)| it.total_net(action(at))).sum()
    };
    let raises = sets.iter().take(if positions[0].may_raise { sets.len() } else { 1 });
    let best = raises.flat_map(|raise| sets.iter().map(|play| net(play, raise))).max();
    let found = parse_strategy(tuning.rules_of_thumb()[conditions - 1].score().strategy()).unwrap();
    let chart = chart_of(&found, positions).unwrap();
    let nets = positions.iter().zip(chart.actions()).map(|(it, action)| it.total_net(action));
    assert_eq!(Some(nets.sum()), best, "{settings}");
}

#[test]
fn every_condition_of_a_rule_of_thumb_is_open_to_a_checklist() {
    for (dealer, board) in [(0, 0), (1, 0), (2, 0), (0, 1), (0, 3), (1, 2), (2, 1)] {
        let rules = format!("sides=6 dealer_shown={dealer} board_shown={board}");
        let game = Scenario::new(Rules::hand().changed(&rules)).solve().unwrap();
        let AnyGame::Hand(game) = game else { panic!("these are the hand game's rules") };
        let shown = Shown { dealer, board };
        let open = Classes::new(&game.positions, Measure::all(shown)).conditions.concat();
        for condition in [on_own_dice(6), on_shown_dice(shown, 6)].concat().concat() {
            assert!(open.contains(&condition), "{rules}: {condition}");
        }
    }
}

#[test]
fn with_dice_shown_no_rule_of_as_many_conditions_gains_more() {
    for (settings, conditions) in [
        ("dealer_shown=2 play_wager=2 dealer_qualifies=pair", 3),
        ("dealer_shown=1 board_shown=1 play_wager=4", 3),
        ("board_shown=3 play_wager=3 ties=dealer", 2),
        ("dealer_shown=2 play_wager=2 raise_wager=4", 2),
        ("dealer_shown=2 board_shown=1 play_wager=3 raise_wager=9", 1),
    ] {
        check_against_brute_force(&format!("sides=6 {settings}"), conditions);
    }
}
