//! Tests of ruin from reused nights, against runs that are followed or played one by one.

use fearless_simd::Level;
use rand::SeedableRng;

use super::ruin::{NightLosses, RuinCurve, RuinTally, Runs};
use super::{Crowd, CrowdSimulation, Guest};
use crate::engine::{Runner, Stream};
use crate::game::UNIT;
use crate::stats::disagreements;
use crate::study::bankroll::Betting;
use crate::study::house::House;
use crate::{Rules, parse_strategy};

/// Tallies 20 groups, each of 10 trials of `nights` nights, whose net and deepest losses in coins
/// are given by the night's number.
fn tally(nights: usize, banks: &[u64], losses: impl Fn(usize) -> (f64, f64)) -> RuinTally {
    let (mut tally, mut stream) = (RuinTally::default(), Stream::seed_from_u64(1));
    for _ in 0..20 {
        let mut group = NightLosses::default();
        for (net, deepest) in (0..10 * nights).map(&losses) {
            group.add(net * UNIT as f64, deepest * UNIT as f64, 0.0);
        }
        let runs = Runs::draw((10, nights), 120, &mut stream, Level::new());
        tally.add_group(&runs, group, banks);
    }
    tally
}

#[test]
fn a_bank_that_is_only_just_emptied_is_not_ruined() {
    // Six nights lose 50 each, and the seventh falls 80 before it recovers.
    let tally = tally(7, &[379, 380], |_| (50.0, 80.0));
    let curve = RuinCurve { tally: &tally, nights: 7, largest_prize: 0.0 };
    assert_eq!([curve.ruin(0, 379).value, curve.ruin(1, 380).value], [1.0, 0.0]);
    assert_eq!(curve.bank_needed(0.01, None).unwrap().interval, Some((380.0, 380.0)));
}

#[test]
fn no_run_has_a_night_twice() {
    // One night in each group of 50 loses 100, so it is in a tenth of the runs.
    let tally = tally(5, &[99, 100], |night| if night == 0 { (100.0, 100.0) } else { (0.0, 0.0) });
    let curve = RuinCurve { tally: &tally, nights: 5, largest_prize: 0.0 };
    assert_eq!([curve.ruin(0, 99).value, curve.ruin(1, 100).value], [0.1, 0.0]);
}

#[test]
fn a_prize_that_has_not_come_up_widens_the_interval_and_may_leave_the_bank_with_none() {
    let tally = tally(30, &[1000], |_| (-1.0, 10.0));
    let with_prize = |largest_prize| RuinCurve { tally: &tally, nights: 30, largest_prize };
    let highest = |prize| with_prize(prize).ruin(0, 1000).interval.unwrap().1;
    // The 200 trials are worth 1,000 runs against bad nights, but only 200 against a prize.
    assert!(highest(10.0) < 0.004 && highest(5000.0) >= 0.015);
    assert!(with_prize(10.0).bank_needed(0.01, None).unwrap().interval.is_some());
    assert!(with_prize(5000.0).bank_needed(0.01, None).unwrap().interval.is_none());
    assert!(with_prize(10.0).bank_needed(0.0001, None).is_none());
}

/// The percentage of `seeds` on which the intervals hold for profit, ruin, the bank needed and
/// survival. The true ruin comes from `true_trials` whole runs that are each played once through.
fn coverage(rules: &Rules, crowd: &Crowd, house: House, true_trials: u64, seeds: u64) -> [f64; 4] {
    let (game, runner) = (crowd.table(rules).solve().unwrap(), Runner::new(None).unwrap());
    let play = |house: House| {
        let mut simulation = CrowdSimulation::new(rules, &game, crowd, house).unwrap();
        let terms = simulation.terms_at(game.money().ante_limits()).unwrap();
        let plan = house.plan_in_groups(house.trials, 32);
        let tally = simulation.play(&[&terms], plan, &runner).remove(0);
        let figures = simulation.figures(&terms, &tally);
        assert!(disagreements(std::slice::from_ref(&figures.check), 1).is_empty());
        let figures = [
            figures.profit_per_night,
            figures.house_ruin,
            figures.bank_needed,
            figures.guest_survival,
        ];
        (figures.map(|it| it.estimate), tally.ruined_trials as f64 / tally.trials as f64)
    };
    let ([profit, _, _, survival], ruin) =
        play(House { seed: u64::MAX, trials: true_trials, ..house });
    // With the true ruin as the goal, the bank needed is the bank itself.
    let truth = [profit.unwrap().value, ruin, house.bank as f64, survival.unwrap().value];
    let mut held = [0.0; 4];
    for seed in 0..seeds {
        let (estimates, _) = play(House { seed, max_ruin: ruin, ..house });
        for ((held, estimate), truth) in held.iter_mut().zip(estimates).zip(truth) {
            let interval = estimate.and_then(|it| it.interval);
            *held += f64::from(interval.is_some_and(|(low, high)| (low..=high).contains(&truth)));
        }
    }
    let held = held.map(|held| 100.0 * held / seeds as f64);
    println!("{rules}: with a ruin of {ruin}, the intervals hold on {held:?}% of {seeds} seeds");
    held
}

fn small_crowd() -> Crowd {
    Crowd::new([
        Guest::new("casual", 3.0, 200, 19).rounds(8).strategy(parse_strategy("sum:6").unwrap()),
        Guest::new("chaser", 1.0, 500, 31).goal(800).betting(Betting::Martingale),
    ])
}

const SHORT_NIGHTS: House =
    House { night_rounds: 15, nights: 6, cost: 53, bank: 1200, trials: 256, ..House::DEFAULT };

#[test]
fn intervals_hold_on_91_to_99_percent_of_a_few_seeds() {
    // Over 300 seeds, 4 points are about three standard errors.
    let rules = Rules::hand().changed("ties=dealer sides=6 max_ante=200");
    let held = coverage(&rules, &small_crowd(), SHORT_NIGHTS, 200_000, 300);
    assert!(held.iter().all(|held| (91.0..=99.0).contains(held)), "{held:?}");
}

#[test]
#[ignore = "is slow; scripts/calibrate.sh runs it"]
fn intervals_hold_on_93_to_97_percent_of_seeds() {
    let rules = Rules::hand().changed("ties=dealer sides=6 max_ante=200");
    let held = coverage(&rules, &small_crowd(), SHORT_NIGHTS, 500_000, 1000);
    assert!(held.iter().all(|held| (93.0..=97.0).contains(held)), "{held:?}");
}

#[test]
#[ignore = "takes some minutes; scripts/calibrate.sh runs it"]
fn the_taverns_intervals_hold_on_93_to_97_percent_of_seeds() {
    let house = House { trials: 1000, ..House::DEFAULT };
    let rules = Rules::hand().changed("ties=dealer min_ante=4 max_ante=50");
    let held = coverage(&rules, &Crowd::tavern(), house, 1_000_000, 1000);
    assert!(held.iter().all(|held| (93.0..=97.0).contains(held)), "{held:?}");
}

#[test]
#[ignore = "takes some minutes; scripts/calibrate.sh runs it"]
fn with_a_500_to_1_side_bet_the_intervals_hold_on_92_percent_of_seeds() {
    // This bank is about the smallest that keeps ruin to 1%.
    let house = House { trials: 1000, bank: 21_000, ..House::DEFAULT };
    let rules = Rules::open("examples/raise-and-side-bet.toml").unwrap();
    let rules = rules.changed("side_bet=1 min_ante=4 max_ante=50");
    let held = coverage(&rules, &Crowd::tavern(), house, 1_000_000, 1000);
    assert!(held.iter().all(|&held| held >= 92.0), "{held:?}");
}
