//! Tests that the intervals from reused nights hold, against runs that are played one by one.

use super::{Crowd, CrowdCases, Guest, Played, Request};
use crate::engine::Runner;
use crate::stats::disagreements;
use crate::study::bankroll::Betting;
use crate::study::cases::{CaseGames, WhatIf};
use crate::study::house::House;
use crate::{Rules, parse_strategy};

/// Plays the trials of `house` at the limits that `rules` post, and follows the bank through each.
fn play(rules: &Rules, crowd: &Crowd, house: House) -> Played {
    let games = CaseGames::solve(&crowd.table(rules)).unwrap();
    let mut cases = CrowdCases::new(&games, crowd, house.night_rounds).unwrap();
    let limits = games.described.money().ante_limits();
    let (table, banks) = (cases.table(limits, WhatIf::AsDescribed).unwrap(), [house.bank]);
    let request = Request::new(house, house.plan_of_trials(), &banks);
    let request = Request { follows_bank: true, finds_ruin_ever: true, ..request };
    let played = cases.play(&[&table], &request, &Runner::new(None).unwrap()).remove(0).unwrap();
    assert!(disagreements(std::slice::from_ref(&played.figures.check), 1).is_empty());
    played
}

/// What stands for the truth: whole runs that are each played once through.
struct Truth {
    trials: u64,
    /// The trials for ruin ever, and their nights. No bank that lasts so long runs out later.
    ever: (u64, u64),
}

/// The percentage of `seeds` on which the intervals hold for profit, ruin, the bank needed,
/// survival and ruin ever.
fn coverage(rules: &Rules, crowd: &Crowd, house: House, truth: Truth, seeds: u64) -> [f64; 5] {
    let whole_runs = |(trials, nights)| {
        let played =
            play(rules, crowd, House { seed: u64::MAX, trials: Some(trials), nights, ..house });
        (played.tally.ruined_trials as f64 / trials as f64, played.figures)
    };
    let ((ruin, figures), (ever, _)) =
        (whole_runs((truth.trials, house.nights)), whole_runs(truth.ever));
    let [profit, survival] =
        [figures.profit_per_night, figures.guest_survival].map(|it| it.value().unwrap());
    // With the true ruin as the goal, the bank needed is the bank itself.
    let truths = [profit, ruin, house.bank as f64, survival, ever];
    let mut held = [0.0; 5];
    for seed in 0..seeds {
        let figures = play(rules, crowd, House { seed, max_ruin: ruin, ..house }).figures;
        let figures = [
            &figures.profit_per_night,
            figures.house_ruin(),
            &figures.bank_needed,
            &figures.guest_survival,
            &figures.ruin_ever,
        ];
        for ((held, figure), truth) in held.iter_mut().zip(figures).zip(truths) {
            let interval = figure.estimate.and_then(|it| it.interval);
            *held += f64::from(interval.is_some_and(|(low, high)| (low..=high).contains(&truth)));
        }
    }
    let held = held.map(|held| 100.0 * held / seeds as f64);
    println!(
        "{rules}: with ruin {ruin} and {ever} ever, intervals hold on {held:?}% of {seeds} seeds"
    );
    held
}

fn small_table(truth: Truth, seeds: u64) -> [f64; 5] {
    let crowd = Crowd::new([
        Guest::new("casual", 3.0, 200, 19).rounds(8).strategy(parse_strategy("sum:6").unwrap()),
        Guest::new("chaser", 1.0, 500, 31).goal(800).betting(Betting::Martingale),
    ]);
    let house = House {
        night_rounds: 15,
        nights: 6,
        cost: 53,
        bank: 1200,
        trials: Some(256),
        ..House::DEFAULT
    };
    let rules = Rules::hand().changed("ties=dealer sides=6 max_ante=200");
    coverage(&rules, &crowd, house, truth, seeds)
}

#[test]
fn intervals_hold_on_91_to_99_percent_of_a_few_seeds() {
    // Over 300 seeds, 4 points are about three standard errors.
    let held = small_table(Truth { trials: 200_000, ever: (8000, 250) }, 300);
    assert!(held.iter().all(|held| (91.0..=99.0).contains(held)), "{held:?}");
}

#[test]
#[ignore = "is slow; scripts/calibrate.sh runs it"]
fn intervals_hold_on_93_to_98_percent_of_seeds() {
    let held = small_table(Truth { trials: 500_000, ever: (50_000, 400) }, 1000);
    assert!(held.iter().all(|held| (93.0..=98.0).contains(held)), "{held:?}");
}

#[test]
#[ignore = "takes some minutes; scripts/calibrate.sh runs it"]
fn the_taverns_intervals_hold_on_93_to_98_percent_of_seeds() {
    let house = House { trials: Some(1000), ..House::DEFAULT };
    let rules = Rules::hand().changed("ties=dealer min_ante=4 max_ante=50");
    let truth = Truth { trials: 400_000, ever: (60_000, 500) };
    let held = coverage(&rules, &Crowd::tavern(), house, truth, 500);
    assert!(held.iter().all(|held| (93.0..=98.0).contains(held)), "{held:?}");
}

#[test]
#[ignore = "takes some minutes; scripts/calibrate.sh runs it"]
fn with_a_500_to_1_side_bet_the_intervals_hold_on_92_percent_of_seeds() {
    // This bank is about the smallest that keeps ruin to 1%.
    let house = House { trials: Some(1000), bank: 21_000, ..House::DEFAULT };
    let rules = Rules::open("examples/raise-and-side-bet.toml").unwrap();
    let rules = rules.changed("side_bet=1 min_ante=4 max_ante=50");
    let truth = Truth { trials: 400_000, ever: (60_000, 300) };
    let held = coverage(&rules, &Crowd::tavern(), house, truth, 500);
    assert!(held.iter().all(|&held| held >= 92.0), "{held:?}");
}
