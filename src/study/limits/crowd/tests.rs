//! Tests of the search for a crowd's limits: which pairs it tries, for how long, and how it judges
//! them.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::*;
use crate::engine::Progress;
use crate::stats::Check;
use crate::study::bankroll::Betting;
use crate::study::crowd::Guest;
use crate::study::takings::Seating;
use crate::{BettingSystem, Scenario, Takings, Turn};

#[derive(Clone)]
struct AllIn;

impl BettingSystem for AllIn {
    fn name(&self) -> String {
        "all in".into()
    }

    fn next_ante(&mut self, _: &Turn) -> u64 {
        u64::MAX
    }
}

#[test]
fn of_pairs_that_take_alike_the_widest_is_chosen() {
    // At a maximum of 99 the take is within 2% of that at 100, and no guest minds a minimum of 1.
    let crowd = Crowd::new([Guest::new("rich", 2.0, 1_000_000, 100)]);
    let goals = Limits::new(1).bank(100_000_000).trials(100).minimums([1, 50]);
    let chosen = |maximums: &[u64]| {
        let goals = goals.clone().maximums(maximums.to_vec());
        let advice =
            goals.run_crowd(&Rules::hand().changed("ties=dealer sides=6"), &crowd).unwrap();
        advice.chosen().map(|it| (it.minimum(), it.maximum()))
    };
    assert_eq!([chosen(&[60, 99, 100]), chosen(&[100, 500])], [Some((1, 100)), Some((1, 500))]);
}

#[test]
fn nobody_in_a_party_is_priced_out_unless_that_is_allowed() {
    // A minimum of 10 would earn the most, by shutting out the one whose ante holds the pot down.
    let party = Crowd::party([2, 10, 10, 10, 10].map(|ante| Guest::one("guest", 10_000, ante)));
    let goals = Limits::new(1).night_rounds(10).nights(1).cost(0).trials(1000);
    let advise = |goals: Limits| {
        goals.run_crowd(&Rules::craps().changed("rake=5% min_ante=1"), &party).unwrap()
    };
    let (by_default, lenient) = (advise(goals.clone()), advise(goals.max_priced_out(0.25)));
    assert_eq!(by_default.chosen().unwrap().priced_out_rate().unwrap().value, 0.0);
    assert_eq!(lenient.chosen().unwrap().priced_out_rate().unwrap().value, 0.2);
    let cases: Vec<_> = by_default.what_if.iter().map(|case| case.what_if.name()).collect();
    assert_eq!(cases, ["as-described", "best-play", "thinner-purses"]);
}

#[test]
fn a_goal_inside_a_figures_error_gets_more_trials_and_is_then_too_close_to_call() {
    let rules = Rules::hand().changed("ties=dealer sides=6");
    let crowd = Crowd::new([Guest::new("regular", 10.0, 10_000, 5)]).chairs(1);
    let takings = Takings::new(1).night_rounds(10).nights(2).cost(0).bank(30).trials(1);
    let ruin = takings.run_antes(&Scenario::new(rules.clone()), &[5]).unwrap().house_ruin().exact();
    let goals = Limits::new(1).night_rounds(10).nights(2).cost(0).bank(30).trials(1000);
    let goals = goals.max_ruin(ruin.unwrap()).minimums([1]).maximums([1, 5]).as_described(true);
    let advice = goals.run_crowd(&rules, &crowd).unwrap();
    let [safe, close] = advice.candidates() else { panic!("two pairs were given") };
    assert_eq!(close.standing.on(Goal::Ruin), Verdict::Open);
    assert_eq!(advice.chosen().unwrap().limits(), safe.limits());
    assert!((250..=1000).contains(&close.trials));
}

#[test]
fn plans_are_solved_under_the_runner_which_shows_and_can_stop_that() {
    /// Stops the run at the first step of a plan, and notes each task that starts.
    struct Impatient(Arc<AtomicBool>, Arc<Mutex<Vec<&'static str>>>);
    impl Progress for Impatient {
        fn start(&self, _: Option<u64>, unit: &'static str) {
            self.1.lock().unwrap().push(unit);
        }
        fn advance(&self, _: u64) {
            let is_planning = self.1.lock().unwrap().last() == Some(&"rounds planned");
            self.0.fetch_or(is_planning, Ordering::Relaxed);
        }
        fn finish(&self) {}
    }
    let (rules, goals) = (Rules::hand().changed("sides=6"), Limits::new(1));
    let crowd = Crowd::new([Guest::new("planner", 1.0, 50, 2).goal(90).betting(Betting::Best)]);
    let (runner, seen) = (Runner::new(None).unwrap(), Arc::default());
    let watcher = Impatient(runner.stop_flag(), Arc::clone(&seen));
    let search = CrowdSearch::new(&goals, &crowd.table(&rules), &crowd).unwrap();
    assert!(search.run(&runner.watched_by(watcher)).is_err());
    assert_eq!(seen.lock().unwrap().last(), Some(&"rounds planned"));
}

/// A few short nights at a table whose commission takes antes of 10 to pay in whole coins.
fn searched(goals: Limits) -> PairAdvice {
    let rules = Rules::hand().changed("sides=6 commission=5% min_ante=50");
    let crowd = Crowd::new([Guest::new("regular", 3.0, 10_000, 5)]);
    goals.night_rounds(5).nights(1).run_crowd(&rules, &crowd).unwrap()
}

#[test]
fn past_the_first_maximum_that_no_guest_would_pass_only_the_posted_one_is_tried() {
    let advice = searched(Limits::new(1).trials(1).minimums([1]));
    let past = advice.candidates().iter().filter(|pair| pair.maximum() >= advice.highest_stake);
    assert!(past.map(Candidate::maximum).eq([5, 100]));
}

#[test]
fn a_stop_before_any_stage_gives_advice_or_says_that_it_was_stopped() {
    /// Stops the run once the given number of stages have started.
    struct Stopper(Arc<AtomicBool>, AtomicUsize);
    impl Progress for Stopper {
        fn start(&self, _: Option<u64>, _: &'static str) {
            self.0.fetch_or(self.1.fetch_sub(1, Ordering::Relaxed) == 1, Ordering::Relaxed);
        }
        fn advance(&self, _: u64) {}
        fn finish(&self) {}
    }
    let stopping_at = |stage: usize| {
        let runner = Runner::new(None).unwrap();
        let stopper = Stopper(runner.stop_flag(), stage.into());
        runner.watched_by(stopper)
    };
    let rules = Rules::hand().changed("sides=6 ties=dealer");
    let folder =
        Guest::new("one", 3.0, 10_000, 5).strategy(crate::parse_strategy("sum:6").unwrap());
    let (crowd, goals) = (Crowd::new([folder]), Limits::new(1).night_rounds(5).cost(0).trials(200));
    let search =
        |stage| CrowdSearch::new(&goals, &crowd.table(&rules), &crowd)?.run(&stopping_at(stage));
    // No pair is chosen before it has been played with best play, and the what-ifs come last.
    let found = |advice: PairAdvice| (advice.chosen().is_some(), advice.what_if().len() == 6);
    let mut found: Vec<_> = (1..=30).map(|stage| search(stage).ok().map(found)).collect();
    found.dedup();
    assert_eq!(found, [None, Some((false, false)), Some((true, false)), Some((true, true))]);
    let seating = Seating::Crowd(crowd.clone());
    let games = CaseGames::solve(&crowd.table(&rules)).unwrap();
    assert!(Takings::new(1).play(&games, &seating, &stopping_at(1)).is_err());
}

#[test]
fn the_default_pairs_reach_what_any_guest_would_pay_or_stake() {
    let tried = |rules: Rules, goals: Limits, crowd: Crowd| {
        let rules = rules.changed("min_ante=1 max_ante=1");
        let pairs = CrowdSearch::new(&goals, &crowd.table(&rules), &crowd).unwrap().listed;
        let last = pairs[pairs.len() - 1];
        assert!(pairs.iter().all(|it| it.min <= it.max && it.max % goals.step == 0));
        (pairs[0].min, last.min, last.max)
    };
    let hand =
        |goals, guest: Guest| tried(Rules::hand().changed("sides=6"), goals, Crowd::new([guest]));
    let (goals, guest) = (Limits::new(1), Guest::new("one", 1.0, 1000, 12).top_ante(7));
    assert_eq!(hand(goals.clone(), guest.clone()), (1, 12, 15));
    assert_eq!(hand(goals.clone().step(7), guest.clone()), (7, 14, 14));
    assert_eq!(hand(goals.clone().step(50), guest.clone()), (50, 50, 50));
    assert_eq!(hand(goals.clone(), guest.clone().betting(Betting::NAMED[2].1)), (1, 12, 50));
    // Nothing is known of a custom system, but it too has only its purse and the bank to stake.
    assert_eq!(hand(goals.clone(), guest.clone().betting(AllIn)), (1, 12, 3000));
    assert_eq!(hand(goals.clone().minimums(1..=50).maximums(101..=200), guest), (1, 50, 200));
    // Craps guests win from each other, so the bank has no part in it.
    let sharers = Crowd::new([Guest::new("sharer", 4.0, 100, 5).betting(AllIn)]);
    for bank in [0, 1_000_000] {
        assert_eq!(tried(Rules::craps(), goals.clone().bank(bank), sharers.clone()), (1, 5, 1500));
    }
}

#[test]
fn the_antes_of_only_the_ten_commonest_kinds_are_tried() {
    let guest = |kind: u64| {
        Guest::new("one", 1.0 / kind as f64, 1_000_000, 7 * kind).top_ante(7 * kind + 2)
    };
    let guests: Vec<_> = (1..=100).map(guest).collect();
    let game = Scenario::new(Rules::craps().changed("min_ante=11 max_ante=13")).solve().unwrap();
    let pairs = candidate_limits::pairs(&Limits::new(1), &guests, game.money()).unwrap();
    let has = |min, max| pairs.contains(&AnteLimits { min, max });
    assert_eq!([has(9, 14), has(11, 13), has(7, 70), has(7, 77)], [true, true, true, false]);
}

#[test]
fn the_limits_between_two_neighbours_are_whole_steps_and_at_most_nine() {
    let between = |low: [u64; 2], high: [u64; 2], step| {
        let [low, high] = [low, high].map(|[min, max]| AnteLimits { min, max });
        candidate_limits::between(low, high, step)
            .iter()
            .map(|it| [it.min, it.max])
            .collect::<Vec<_>>()
    };
    assert_eq!(between([1, 10], [1, 13], 1), [[1, 11], [1, 12]]);
    assert_eq!(between([10, 10], [25, 25], 5), [[15, 15], [20, 20]]);
    assert!(between([4, 9], [5, 9], 1).is_empty());
    let wide = between([1, 1000], [1, 1500], 1);
    assert_eq!((wide.len(), wide[0], wide[8]), (9, [1, 1050], [1, 1450]));
}

#[test]
fn the_other_banks_are_round_and_within_ten_times() {
    let others = |bank| candidate_limits::other_banks(bank).collect::<Vec<_>>();
    assert_eq!(others(5000), [500, 1000, 2000, 10_000, 20_000, 50_000]);
    assert_eq!(others(21), [5, 10, 20, 50, 100, 200]);
    assert!(others(0).is_empty());
}

#[test]
fn each_table_that_was_played_is_checked() {
    let goals = Limits::new(1).trials(1600).as_described(true);
    let mut advice = searched(goals.minimums([1, 2]).maximums([3, 4]));
    assert_eq!(advice.candidates().len(), 4);
    assert_eq!(advice.whole_coin_step, 10);
    // The guests are the same under either minimum, which leaves two tables and the posted one.
    // The rest are other cases.
    assert!(advice.checks.iter().filter(|it| it.name.contains("coins counted")).count() >= 3);
    advice.checks.push(Check::exactly("planted", false));
    assert_eq!(advice.disagreements(), ["planted"]);
}
