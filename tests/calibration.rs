//! Do 95% intervals hold the exact value 95% of the time?
//!
//! `cargo test` runs 1,000 seeds of short runs; `scripts/calibrate.sh` runs the long version.
//! Over 1,000 seeds a true 95% falls outside 93% to 97% about one time in 300.

use oddsmith::{
    Bankroll, Metric, Odds, Rules, Scenario, Seat, Simulation, parse_betting, parse_strategy,
};
use rayon::prelude::*;

/// For each seed from 0 up: whether the interval held the exact value, and the estimate's `z`.
type Trials = Vec<(bool, f64)>;

fn held_and_z(metric: &Metric) -> (bool, f64) {
    let estimate = metric.estimate().unwrap();
    let (low, high) = estimate.interval.unwrap();
    ((low..=high).contains(&metric.exact().unwrap()), estimate.z.unwrap())
}

fn trials(seeds: u64, seat: Seat, name: &str, run: impl Fn(u64) -> Odds + Sync) -> Trials {
    let trial = |seed| {
        let odds = run(seed);
        assert_eq!(odds.disagreements(), [""; 0], "a false alarm at seed {seed}");
        held_and_z(odds.metric(seat, name).unwrap())
    };
    (0..seeds).into_par_iter().map(trial).collect()
}

/// Checks that the share of intervals that hold is from 93% to `max_coverage`, and that
/// neighbouring seeds give unrelated estimates.
fn check(name: &str, trials: &Trials, max_coverage: f64) {
    let seeds = trials.len() as f64;
    let coverage = trials.iter().filter(|(held, _)| *held).count() as f64 / seeds;
    // Each `z` has mean 0 and variance 1, so this is the correlation of neighbouring seeds.
    let correlation =
        trials.windows(2).map(|pair| pair[0].1 * pair[1].1).sum::<f64>() / (seeds - 1.0);
    println!(
        "{name}: {:.2}% of {seeds} intervals hold; neighbours correlate {correlation:+.3}",
        coverage * 100.0
    );
    assert!((0.93..=max_coverage).contains(&coverage), "{name}: {coverage}");
    assert!(correlation.abs() < 4.0 / seeds.sqrt(), "{name}: {correlation}");
}

fn calibrate(seeds: u64, rounds: u64, nights: u64, sides: &str) {
    let hand =
        Scenario::new(Rules::hand().with("ties", "dealer").unwrap().with("sides", sides).unwrap());
    let seat = hand.clone().strategy(parse_strategy("sum:6").unwrap());
    for (name, scenario, seat, metric) in [
        ("a seat's house edge", seat, Seat::Number(1), "house_edge"),
        ("a 7-seat table's house edge", hand.clone().players(7), Seat::Table, "house_edge"),
        (
            "craps first-mover advantage",
            Scenario::new(Rules::craps()).players(4),
            Seat::Table,
            "first_mover_advantage",
        ),
    ] {
        let simulate = |seed| Simulation::new(seed).rounds(rounds).run(&scenario).unwrap();
        check(name, &trials(seeds, seat, metric, simulate), 0.97);
    }
    let flat = parse_betting("flat").unwrap();
    let play = |seed| {
        Bankroll::new(seed)
            .purse(60)
            .ante(5)
            .night_rounds(30)
            .trials(nights)
            .run(&hand, &flat)
            .unwrap()
    };
    check("ruin rate", &trials(seeds, Seat::Number(1), "ruin_rate", play), 0.97);
}

#[test]
fn intervals_are_calibrated() {
    // Six-sided dice make each seed's exact count cheap.
    calibrate(1000, 5000, 1000, "6");
}

#[test]
fn a_mean_that_depends_on_a_rare_prize_holds_on_at_least_92_percent_of_seeds() {
    let rules = Rules::hand().with("ties", "dealer").unwrap().with("pays.five-aces", "10000");
    let table = Scenario::new(rules.unwrap());
    let simulate = |seed| Simulation::new(seed).rounds(10_000).run(&table).unwrap();
    let trials = trials(200, Seat::Number(1), "house_edge", simulate);
    let held = trials.iter().filter(|(held, _)| *held).count();
    println!("a rare prize: {held} of 200 intervals hold");
    assert!(held >= 184, "{held}");
}

#[test]
#[ignore = "takes minutes; run scripts/calibrate.sh"]
fn intervals_are_calibrated_at_length() {
    calibrate(4000, 1_000_000, 10_000, "12");
}

#[cfg(feature = "cli")]
#[test]
fn five_aces_are_calibrated_where_most_runs_see_none() {
    check("five aces in a short run", &five_aces(100, 4900), 1.0);
}

#[cfg(feature = "cli")]
#[test]
#[ignore = "takes minutes; run scripts/calibrate.sh"]
fn five_aces_are_calibrated_at_a_million_rounds() {
    check("five aces", &five_aces(4000, 1_000_000), 1.0);
}

#[cfg(feature = "cli")]
fn five_aces(seeds: u64, rounds: u64) -> Trials {
    let trial = |seed: u64| {
        let arguments = format!(
            "simulate hand --rounds {rounds} --table hands --format json --threads 1 --seed {seed}"
        );
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_oddsmith"))
            .args(arguments.split(' '))
            .output()
            .unwrap();
        let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let [exact, estimate, low, high] = ["", "_estimate", "_ci_low", "_ci_high"]
            .map(|part| json["tables"]["hands"][9][format!("probability{part}")].as_f64().unwrap());
        ((low..=high).contains(&exact), (estimate - exact) / (exact / rounds as f64).sqrt())
    };
    (0..seeds).into_par_iter().map(trial).collect()
}
