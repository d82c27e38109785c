//! Tests of the two simulators, and of the cross-check that compares them with the exact count.

use std::sync::Arc;

use rand::SeedableRng;

use super::{disagreements, game, rules, sum_at_least};
use crate::engine::{Die, Engine, Plan, Runner, Stream};
use crate::game::{Game, GameOdds, Money};
use crate::hand::exact::strength::category;
use crate::hand::outcome::Outcome;
use crate::hand::tally::HandTally;
use crate::hand::{Action, BestPlay, Category, HandGame, PrizeKind, plain};
use crate::stats::{Ratio, Seat};

#[test]
fn a_seat_that_always_folds_loses_its_ante_and_one_that_plays_risks_two() {
    let headline = |least| game("sides=6", vec![sum_at_least(least)]).headline();
    assert_eq!((headline(13).house_edge, headline(13).variance), (Ratio::ONE, Ratio::ZERO));
    assert_eq!((headline(2).house_edge, headline(2).variance), (Ratio::ZERO, Ratio::from(4)));
}

#[test]
fn a_loaded_die_fails_the_cross_check() {
    let game = game("", vec![Arc::new(BestPlay)]);
    let failed = |loaded_every: u32| {
        let (mut stream, mut tally, mut rolls) =
            (Stream::seed_from_u64(1), HandTally::new(1, 78), 0);
        let mut roll = || {
            rolls += 1;
            if rolls % loaded_every == 0 { 12 } else { Die::new(12).roll(&mut stream) }
        };
        (0..100_000).for_each(|_| {
            plain::play_round(&game.rules, &game.charts, &mut roll).add_to(&mut tally)
        });
        disagreements(&game, &tally).len()
    };
    assert_eq!(failed(u32::MAX), 0);
    assert!(failed(47) > 0);
}

#[test]
fn a_wrong_payout_in_either_engine_fails_the_cross_check() {
    let [right, wrong] =
        ["", "pays.four-of-a-kind=1.01"].map(|settings| game(settings, vec![Arc::new(BestPlay)]));
    let (plan, runner) = (Plan::rounds(1, 20_000), Runner::new(None).unwrap());
    for engine in [Engine::Fast, Engine::Plain] {
        assert!(disagreements(&right, &right.play(engine, plan, &runner)).is_empty());
        let failed = disagreements(&right, &wrong.play(engine, plan, &runner));
        assert_eq!(failed, ["probability of seat 1 netting 2.01"]);
    }
}

/// The names of the checks that fail in a short simulation of `game` on the fast route.
fn failed_checks(game: &HandGame) -> Vec<String> {
    disagreements(game, &game.play(Engine::Fast, Plan::rounds(1, 100), &Runner::new(None).unwrap()))
}

#[test]
fn any_one_wrong_entry_in_the_shared_payout_table_fails_the_cross_check() {
    let mut game = game("sides=6", vec![Arc::new(BestPlay)]);
    for action in Action::ALL {
        for outcome in Outcome::all() {
            game.payouts.add(action, outcome, 1);
            assert_eq!(failed_checks(&game), ["the payouts by the rule book"]);
            game.payouts.add(action, outcome, -1);
        }
    }
    assert_eq!(failed_checks(&game), [""; 0]);
}

#[test]
fn a_strength_table_that_ranks_by_other_rules_fails_the_cross_check() {
    for sides in [6, 12, 20] {
        for selection in ["two-plus-three", "best-five"] {
            let right = format!("sides={sides} selection={selection}");
            let other = if selection == "best-five" { "two-plus-three" } else { "best-five" };
            let other = format!("selection={other}");
            for fault in
                ["kickers=false", "low_straight=true", "dealer_qualifies=five-aces", &other]
            {
                let mut game = game(&format!("{right} {fault}"), vec![Arc::new(BestPlay)]);
                assert_eq!(failed_checks(&game), [""; 0]);
                game.rules = rules(&right);
                let failed = failed_checks(&game);
                assert!(failed.contains(&"the ranking by the rule book".into()), "{right} {fault}");
            }
        }
    }
}

#[test]
fn a_fault_in_any_one_category_of_the_strength_table_is_found() {
    for settings in ["", "sides=20 selection=best-five"] {
        for faulty in Category::all() {
            let mut game = game(settings, vec![Arc::new(BestPlay)]);
            let entries =
                Arc::get_mut(&mut game.strengths).unwrap().get_mut().unwrap().entries.iter_mut();
            entries.filter(|entry| category(**entry) == faulty).for_each(|entry| *entry ^= 1);
            assert!(game.plain_route_checks(1)[1].surprise.is_infinite(), "{settings} {faulty:?}");
        }
    }
}

#[test]
fn no_check_of_a_seat_is_counted_twice() {
    let game = game("", vec![Arc::new(BestPlay)]);
    let odds = game.simulate(Engine::Fast, Plan::rounds(1, 999), &Runner::new(None).unwrap());
    let checks = odds.flattened().checks.into_iter().map(|check| check.name);
    let of_seats: Vec<_> =
        checks.filter(|it| it.contains("seat") || it.contains("table")).collect();
    let once = ["win_rate", "push_rate", "fold_rate", "tie_rate", "house_edge", "variance"];
    assert_eq!(of_seats, once.map(|name| format!("seat 1 {name}")));
}

#[test]
fn all_instructions_give_the_same_tally() {
    for (settings, seats) in [("", 1), ("", 7), ("sides=17 kickers=false dealer_qualifies=pair", 3)]
    {
        let game = game(settings, vec![sum_at_least(9); seats]);
        let play = |runner| game.play(Engine::Fast, Plan::rounds(3, 300_001), &runner);
        let best = play(Runner::new(None).unwrap());
        for runner in Runner::at_every_level() {
            assert!(play(runner) == best, "{settings}");
        }
    }
}

#[test]
fn strategies_that_are_played_together_get_the_tallies_that_they_get_alone() {
    let (plan, runner) = (Plan::rounds(3, 300_001), Runner::new(None).unwrap());
    for settings in ["sides=6", "sides=6 dealer_shown=1 raise_wager=3"] {
        let games = [sum_at_least(5), Arc::new(BestPlay), sum_at_least(9)]
            .map(|strategy| game(settings, vec![strategy; 3]));
        let alone = games.each_ref().map(|game| game.play(Engine::Fast, plan, &runner));
        assert!(alone[0] != alone[2]);
        assert!(HandGame::play_together(&games.each_ref(), plan, &runner) == alone, "{settings}");
    }
}

/// Pins the fast route's dice. Update the number only for a change that is meant to alter them.
#[test]
fn a_seed_gives_the_dice_it_always_has() {
    let tally = game("", vec![sum_at_least(2); 3]).play(
        Engine::Fast,
        Plan::rounds(1, 300_000),
        &Runner::new(None).unwrap(),
    );
    assert_eq!(tally.seats[0].settlements.played_for(1..), 149_780);
}

#[test]
fn tallies_past_32_bits_give_true_figures() {
    let game = game("pays.five-aces=10000 play_wager=10", vec![Arc::new(BestPlay)]);
    let mut tally = HandTally::new(1, 78);
    tally.seats[0].showdowns = game.showdowns.by_hand(78);
    tally.seats[0].by_action = game.showdowns.by_action(&game.charts[0]);
    tally.seats[0].settlements = game.settlements(&game.charts[0]);
    tally.table = tally.seats[0].settlements.moments();
    let tally = (0..9).fold(tally, |tally, _| tally.clone().merged(tally));
    let odds = game.figure(Some((&tally, 1))).flattened();
    assert!(odds.samples() > 5_000_000_000_000 && odds.disagreements().is_empty());
    for metric in odds.metrics() {
        let (estimate, exact) = (metric.estimate().unwrap().value, metric.exact().unwrap());
        assert!((estimate - exact).abs() <= 1e-9 * exact.abs(), "{metric:?}");
    }
}

#[test]
fn the_highest_odds_on_the_largest_dice_do_not_overflow_a_full_table() {
    let keys = [PrizeKind::Pays, PrizeKind::Bonus, PrizeKind::Side].map(PrizeKind::keys).concat();
    let prizes: String = keys.iter().map(|key| format!(" {key}=10000")).collect();
    let settings = format!("sides=20 play_wager=9 raise_wager=10 side_bet=10{prizes}");
    let game = game(&settings, vec![Arc::new(BestPlay) as _; 7]);
    let odds = game
        .simulate(Engine::Fast, Plan::rounds(1, 200_000), &Runner::new(None).unwrap())
        .flattened();
    let variance = odds.metric(Seat::Table, "variance").unwrap();
    assert!((variance.estimate().unwrap().value / variance.exact().unwrap() - 1.0).abs() < 0.02);
    assert!(odds.disagreements().is_empty());
}
