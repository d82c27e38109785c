//! A crowd's nights, against what can be solved.

use std::sync::{Arc, Mutex};

use rand::SeedableRng;

use super::arrivals::{Arrivals, Coming};
use super::venue::Venue;
use super::*;
use crate::engine::{Runner, Stream};
use crate::stats::{Estimate, Seat, disagreements};
use crate::study::bankroll::Betting;
use crate::study::house::House;
use crate::study::limits::Goal;
use crate::{Bankroll, Rules, Scenario, parse_betting, parse_strategy};
use crate::{HouseNights, Takings};

fn estimate(nights: &HouseNights, name: &str) -> Estimate {
    let odds = nights.odds();
    assert_eq!(odds.disagreements(), [""; 0]);
    odds.metric(Seat::Table, name).unwrap().estimate().unwrap()
}

#[track_caller]
fn assert_near(estimate: Estimate, truth: f64) {
    let error = estimate.std_error.unwrap();
    assert!((estimate.value - truth).abs() <= 4.0 * error + 1e-9, "{estimate:?} is not {truth}");
}

#[test]
fn a_crowd_that_fills_four_chairs_all_night_gives_the_solved_ruin() {
    let rules = Rules::hand().changed("ties=dealer");
    let always_there = Guest::new("regular", 120.0, 1_000_000, 7);
    let crowd = Crowd::new(vec![always_there; 4]).chairs(4);
    let nights = Takings::new(1).trials(6000).run(&rules, &crowd).unwrap();
    assert_near(estimate(&nights, "house_ruin"), 0.009_715_57);
    assert!((estimate(&nights, "profit_per_night").value - 42.385_117).abs() < 1e-5);
    assert_eq!(estimate(&nights, "turned_away_rate").value, 476.0 / 480.0);

    let solved = Takings::new(1).trials(100).run_antes(&Scenario::new(rules), &[7; 4]).unwrap();
    assert!((solved.house_ruin().exact().unwrap() - 0.009_715_57).abs() < 1e-8);
}

#[test]
fn one_chair_with_short_stays_gives_bankrolls_ruin_under_each_system() {
    let rules = Rules::hand().changed("ties=dealer sides=6 max_ante=20");
    for name in ["flat", "martingale", "paroli", "dalembert", "fraction:10%", "best"] {
        let system = parse_betting(name).unwrap();
        let alone = Bankroll::new(1).purse(50).ante(3).goal(90).night_rounds(25).trials(50_000);
        let alone = alone.run(&Scenario::new(rules.clone()), &system).unwrap();
        let ruin = alone.metric(Seat::Number(1), "ruin_rate").unwrap().estimate().unwrap();
        let guest = Guest::new("one", 20_000.0, 50, 3).goal(90).rounds(25).betting(system);
        let takings = Takings::new(2).night_rounds(20_000).nights(1).trials(48);
        let nights = takings.run(&rules, &Crowd::new([guest]).chairs(1)).unwrap();
        let survival = estimate(&nights, "guest_survival");
        let error = ruin.std_error.unwrap().hypot(survival.std_error.unwrap());
        assert!((1.0 - survival.value - ruin.value).abs() < 4.0 * error, "{name}");
        assert!(error < 0.05 * ruin.value, "{name}: too few guests to tell");
    }
}

#[test]
fn in_craps_a_guest_who_always_has_an_opponent_has_bankrolls_ruin() {
    let rules = Rules::craps().changed("rake=10%");
    for system in [Betting::Flat, Betting::Best] {
        let alone = Bankroll::new(1).purse(30).ante(5).goal(50).night_rounds(25).trials(20_000);
        let alone = alone.run(&Scenario::new(rules.clone()), &system).unwrap();
        let ruin = alone.metric(Seat::Number(1), "ruin_rate").unwrap().estimate().unwrap();
        // The rich match any ante, and take the chair of whoever leaves.
        let guest = Guest::new("one", 25.0, 30, 5).goal(50).betting(system);
        let crowd = Crowd::new([Guest::new("rich", 25.0, 1_000_000, 1000), guest]).chairs(2);
        let takings = Takings::new(2).night_rounds(25).nights(100).trials(200);
        let nights = takings.run(&rules, &crowd).unwrap();
        let seen = nights.guests()[1].ruin_rate.unwrap();
        assert!((seen - ruin.value).abs() < 4.0 * 2f64.sqrt() * ruin.std_error.unwrap(), "{seen}");
        assert!(nights.best_play.is_none());
    }
}

#[test]
fn each_kind_comes_as_often_as_it_should_and_never_twice_in_a_round() {
    let kinds = [0.0, 1.0, 0.3, 0.004].map(Coming::ByChance);
    let (mut arrivals, mut came) = (Arrivals::new(&kinds, Stream::seed_from_u64(1)), [0.0; 4]);
    for _ in 0..5000 {
        let night = [arrivals.draw(0..7).to_vec(), arrivals.draw(7..20).to_vec()].concat();
        assert!(night.is_sorted_by(|a, b| (a.round, a.kind) < (b.round, b.kind)));
        night.iter().for_each(|arrival| came[arrival.kind] += 1.0);
    }
    for (came, chance) in came.into_iter().zip([0.0, 1.0, 0.3, 0.004f64]) {
        assert!((came - 1e5 * chance).abs() <= 4.0 * (1e5 * chance * (1.0 - chance)).sqrt());
    }
}

#[test]
fn in_craps_a_guest_alone_waits_and_all_stake_the_lowest_ante_named() {
    // The first roller always wins, and it is the lowest chair that starts.
    let rules = Rules::craps().changed("start=fixed rake=10% lose=[] win=2,3,4,5,6,7,8,9,10,11,12");
    let takings = Takings::new(1).night_rounds(10).nights(1).cost(0).trials(3);
    let guest = |name, ante| Guest::new(name, 10.0, 1000, ante);
    let alone = Crowd::new([guest("alone", 10).rounds(1)]).chairs(2);
    let nights = takings.run(&rules, &alone).unwrap();
    let waits = &nights.guests()[0];
    assert_eq!(
        (waits.seated_per_night, waits.mean_rounds, waits.take_per_night),
        (10.0, Some(1.0), 0.0)
    );

    let pair = Crowd::new([guest("first", 50), guest("second", 10)]).chairs(2);
    let nights = takings.run(&rules, &pair).unwrap();
    let takes: Vec<_> = nights.guests().iter().map(|kind| kind.take_per_night).collect();
    assert_eq!((takes, estimate(&nights, "profit_per_night").value), (vec![-80.0, 100.0], 20.0));
}

#[test]
fn a_guests_rounds_left_are_the_lesser_of_the_stay_and_the_night() {
    #[derive(Clone)]
    struct Noting(Arc<Mutex<Vec<u64>>>);
    impl crate::BettingSystem for Noting {
        fn name(&self) -> String {
            "noting".into()
        }
        fn next_ante(&mut self, turn: &crate::Turn) -> u64 {
            self.0.lock().unwrap().push(turn.rounds_left());
            1
        }
    }
    let seen = Arc::default();
    let guest = Guest::new("one", 5.0, 100, 1).rounds(3).betting(Noting(Arc::clone(&seen)));
    let takings = Takings::new(1).night_rounds(5).nights(1).trials(1);
    drop(takings.run(&Rules::hand(), &Crowd::new([guest]).chairs(1)).unwrap());
    assert_eq!(*seen.lock().unwrap(), [3, 2, 1, 2, 1]);
}

#[test]
fn a_system_from_outside_plays_as_the_built_in_one_that_it_copies() {
    #[derive(Clone)]
    struct Copied(Betting);
    impl crate::BettingSystem for Copied {
        fn name(&self) -> String {
            "copied".into()
        }
        fn next_ante(&mut self, turn: &crate::Turn) -> u64 {
            assert_eq!((turn.max_ante(), turn.goal()), (100, Some(150)));
            self.0.next_ante(turn)
        }
    }
    let guest = Guest::new("chaser", 5.0, 100, 2).goal(150);
    let play = |guest| {
        let nights = Takings::new(1).trials(20).run(&Rules::hand(), &Crowd::new([guest])).unwrap();
        nights.guests().to_vec()
    };
    for (_, system) in Betting::NAMED {
        assert_eq!(
            play(guest.clone().betting(system)),
            play(guest.clone().betting(Copied(system)))
        );
    }
}

#[test]
fn intervals_for_profit_ruin_and_survival_hold_on_93_to_97_percent_of_seeds() {
    let rules = Rules::hand().changed("ties=dealer sides=6 max_ante=20");
    let crowd = Crowd::new([
        Guest::new("casual", 3.0, 20, 2).rounds(8).strategy(parse_strategy("sum:6").unwrap()),
        Guest::new("chaser", 1.0, 50, 3).goal(80).betting(Betting::Martingale),
    ]);
    let (game, runner) = (crowd.table(&rules).solve().unwrap(), Runner::new(None).unwrap());
    let house = House { night_rounds: 15, nights: 3, cost: 5, bank: 60, ..House::DEFAULT };
    let mut venue = Venue::new(&game, &crowd, house).unwrap();
    let posting = venue.posting(game.money().ante_limits()).unwrap();
    let estimates = |seed, trials| {
        let tally = venue.play(&[&posting], House { seed, ..house }.plan(trials), &runner);
        let figures = venue.figures(&posting, &tally[0]);
        assert!(disagreements(std::slice::from_ref(&figures.check), 1).is_empty());
        Goal::ALL.map(|goal| goal.figure(&figures).estimate.unwrap())
    };
    // Its error is a fiftieth of the others'.
    let truth = estimates(u64::MAX, 1_000_000);
    let mut held = [0; 3];
    for seed in 0..1000 {
        for ((held, estimate), truth) in held.iter_mut().zip(estimates(seed, 400)).zip(truth) {
            *held += usize::from(
                estimate.interval.is_some_and(|(low, high)| (low..=high).contains(&truth.value)),
            );
        }
    }
    println!("of 1,000 intervals for profit, ruin and survival, {held:?} hold");
    assert!(held.iter().all(|held| (930..=970).contains(held)), "{held:?}");
}
