//! The best way to reach a goal.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::night::millionths;
use super::*;
use crate::game::{ANTE, NetChances, Share};
use crate::scenario::Rules;

fn table(rules: Rules, settings: &str) -> Scenario {
    Scenario::new(rules.changed(settings))
}

#[test]
fn turning_50_coins_into_200_has_its_known_chance() {
    for (settings, known) in [("", 0.243_173_357_796), ("max_ante=7", 0.192_948_264_710)] {
        let table = table(Rules::hand(), &format!("ties=dealer {settings}"));
        let plan = Bankroll::new(1).purse(50).goal(200).plan(&table).unwrap();
        assert!((plan.opening().goal_rate - known).abs() < 1e-11, "{:?}", plan.opening());
    }
}

#[test]
fn the_gamblers_problem_has_the_textbooks_answers() {
    let table = table(Rules::craps(), "start=fixed lose=[2,3,4,5,12] min_ante=1");
    let plan = Bankroll::new(1).purse(50).goal(100).plan(&table).unwrap();
    let known =
        [(1, 0.002_065_624_777), (25, 0.16), (50, 0.4), (75, 0.64), (99, 0.964_332_967_227)];
    for (purse, known) in known {
        assert!((plan.at(120, purse).unwrap().goal_rate - known).abs() < 1e-11, "{purse}");
    }
    // From 51, staking 49 is as good as staking 1.
    assert_eq!([50, 51].map(|purse| plan.at(120, purse).unwrap().ante), [50, 1]);
    assert_eq!([plan.at(121, 50), plan.at(0, 50), plan.at(1, 100), plan.at(1, 0)], [None; 4]);
}

#[test]
fn a_plan_that_is_too_large_is_refused_with_the_very_most_that_fits() {
    let nets = vec![(-2 * ANTE, 0.5), (1_900_000, 0.5)];
    let problem = |goal, rounds| {
        let night = Night { purse: 10, ante: 1, max_ante: 100, cover: 2, rounds, goal: Some(goal) };
        GoalProblem::new(&nets, night).map(drop).map_err(|error| error.to_string())
    };
    let refusal = problem(20_000, 120).unwrap_err();
    assert!(
        refusal.contains("up to 5,000 would fit, or this goal with at most 30 rounds"),
        "{refusal}"
    );
    assert!(problem(5000, 120).and(problem(20_000, 30)).is_ok());
    assert!(problem(5001, 120).or(problem(20_000, 31)).is_err());
    assert!(problem(1_000_000_000_000_000, 10_000_000).is_err());
}

#[test]
fn a_plan_with_many_antes_to_try_is_refused_for_its_work() {
    // 11,547 purses × 100 rounds × 5,773 antes × 3 steps each is just under 2 × 10^10.
    let night =
        Night { purse: 10, ante: 1, max_ante: 9000, cover: 2, rounds: 100, goal: Some(20_000) };
    let refusal = GoalProblem::new(&vec![(-2 * ANTE, 0.5), (2 * ANTE, 0.5)], night).unwrap_err();
    assert!(refusal.to_string().contains("up to 11,547 would fit"), "{refusal}");
}

#[test]
fn a_plan_holds_every_purse_from_ruin_to_the_goal_in_whole_coins() {
    let table = table(Rules::hand(), "sides=6 ties=push commission=25% max_ante=8");
    let study = Bankroll::new(1).purse(20).goal(30).ante(3).night_rounds(2);
    let (game, plan) = (table.solve().unwrap(), study.plan(&table).unwrap());
    let (night, nets) = (study.night(game.money()).unwrap(), game.money().returns(0).net_chances());
    assert_eq!([plan.at(2, 5), plan.at(2, 30)], [None; 2]);
    assert_eq!(plan.at(1, 29).unwrap().ante, 3);
    for purse in 6..30 {
        let (round, slowly) =
            (plan.at(2, purse).unwrap(), by_recursion(&nets, &night, millionths(purse), 2));
        assert!(
            round.purse == purse as f64 && (round.goal_rate - slowly).abs() < 1e-12,
            "{round:?}"
        );
    }
}

/// Tries every ante in every round.
fn by_recursion(nets: &NetChances, night: &Night, purse: i128, rounds: u64) -> f64 {
    if purse >= millionths(night.goal.unwrap()) {
        return 1.0;
    }
    let antes = (night.ante..=night.max_ante)
        .filter(|ante| rounds > 0 && millionths(night.cover * ante) <= purse);
    let after = |ante: u64, net| {
        by_recursion(nets, night, purse + i128::from(net) * i128::from(ante), rounds - 1)
    };
    antes
        .map(|ante| nets.iter().map(|&(net, chance)| chance * after(ante, net)).sum())
        .fold(0.0, f64::max)
}

fn any_table() -> impl Strategy<Value = (Scenario, bool)> {
    let hand = |settings| table(Rules::hand(), &format!("sides=6 max_ante=12 {settings}"));
    let craps = |settings| table(Rules::craps(), &format!("min_ante=1 max_ante=12 {settings}"));
    prop::sample::select(vec![
        (hand(""), true),
        (hand("ties=push"), true),
        (craps("").players(3), true),
        (hand("ties=dealer play_wager=3 commission=25%"), false),
        (hand("raise_wager=2 pays.five-aces=500 side_bet=1 side.straight=4"), false),
        (craps("rake=10% start=fixed").players(4), false),
    ])
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_system_reaches_the_goal_more_often_and_a_fair_game_gives_no_more_than_its_share(
        (table, is_fair) in any_table(),
        (purse, gain, ante, rounds) in (12..40u64, 1..60u64, 1..=3u64, 1..30u64),
    ) {
        let study = Bankroll::new(1).purse(purse).goal(purse + gain).ante(ante).night_rounds(rounds).trials(4000);
        let (game, runner) = (table.solve().unwrap(), Runner::new(None).unwrap());
        let best = study.play(&game, &Betting::Best, &runner).unwrap();
        prop_assert!(best.odds().disagreements().is_empty());
        let chance = best.goal_rate.exact_value().unwrap();
        prop_assert!(!is_fair || chance <= purse as f64 / (purse + gain) as f64 + 1e-12);
        let third = Betting::Fraction(Share { ten_thousandths: 3333 });
        for system in Betting::NAMED.map(|(_, system)| system).into_iter().chain([third]) {
            let other = study.play(&game, &system, &runner).unwrap().goal_rate;
            // Four standard errors, and a few nights more for when they are rare.
            let allowed = 4.0 * (chance * (1.0 - chance) / 4000.0).sqrt() + 1e-3;
            prop_assert!(other.estimate.unwrap().value <= chance + allowed, "{system:?}");
            prop_assert!(other.exact_value().is_none_or(|solved| solved <= chance + 1e-12));
        }
        let short = study.night_rounds(rounds.min(3));
        let (night, nets) = (short.night(game.money()).unwrap(), game.money().returns(0).net_chances());
        let slowly = by_recursion(&nets, &night, millionths(purse), night.rounds);
        prop_assert!((short.plan(&table).unwrap().opening().goal_rate - slowly).abs() < 1e-12);
    }
}
