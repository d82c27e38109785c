//! Tests of the search for a crowd's limits: which pairs it tries, for how long, and how it judges
//! them.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::*;
use crate::engine::Progress;
use crate::stats::{Estimate, Figure};
use crate::study::bankroll::Betting;
use crate::study::crowd::{Guest, HouseFigures};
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
fn the_default_pairs_reach_what_any_guest_would_pay_or_stake() {
    let tried = |goals: Limits, crowd: Crowd| {
        let pairs = candidate_limits::pairs(&goals, &crowd.guests, 2).unwrap();
        let last = pairs[pairs.len() - 1];
        assert!(pairs.iter().all(|it| it.min <= it.max && it.max % goals.step == 0));
        (pairs[0].min, last.min, last.max)
    };
    let one = |guest: Guest| Crowd::new([guest]);
    let (goals, guest) = (Limits::new(1), Guest::new("one", 1.0, 1000, 12).top_ante(7));
    assert_eq!(tried(goals.clone(), Crowd::tavern()), (1, 100, 150));
    assert_eq!(tried(goals.clone(), one(guest.clone())), (1, 6, 15));
    assert_eq!(tried(goals.clone().step(7), one(guest.clone())), (7, 7, 14));
    assert_eq!(tried(goals.clone().step(50), one(guest.clone())), (50, 50, 50));
    assert_eq!(tried(goals.clone(), one(guest.clone().betting(Betting::NAMED[2].1))), (1, 6, 50));
    // Nothing is known of a custom system, but it too has only its purse and the bank to stake.
    assert_eq!(tried(goals.clone(), one(guest.clone().betting(AllIn))), (1, 6, 3000));
    assert_eq!(tried(goals.clone(), one(guest.betting(Betting::Martingale))), (1, 6, 3000));
    assert_eq!(tried(goals.minimums(1..=50).maximums(101..=200), Crowd::tavern()), (1, 50, 200));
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
fn a_goal_inside_a_figures_error_gets_more_trials_and_is_then_too_close_to_call() {
    let rules = Rules::hand().changed("ties=dealer sides=6");
    let crowd = Crowd::new([Guest::new("regular", 10.0, 10_000, 5)]).chairs(1);
    let takings = Takings::new(1).night_rounds(10).nights(2).cost(0).bank(30).trials(1);
    let ruin = takings.run_antes(&Scenario::new(rules.clone()), &[5]).unwrap().house_ruin().exact();
    let goals = Limits::new(1).night_rounds(10).nights(2).cost(0).bank(30).trials(1000);
    let goals = goals.max_ruin(ruin.unwrap()).minimums([1]).maximums([1, 5]);
    let advice = goals.run_crowd(&rules, &crowd).unwrap();
    let [safe, close] = advice.candidates() else { panic!("two pairs were given") };
    assert_eq!((close.verdict(), close.figures.trials), (GoalVerdict::TooClose, 2000));
    assert_eq!((advice.chosen().unwrap().limits, safe.figures.trials), (safe.limits, 1000));
}

#[test]
fn plans_are_solved_under_the_runner_which_shows_and_can_stop_that() {
    /// Stops the run at its first step, and notes each task and step.
    struct Impatient(Arc<AtomicBool>, Arc<Mutex<Vec<&'static str>>>);
    impl Progress for Impatient {
        fn start(&self, _: Option<u64>, unit: &'static str) {
            self.1.lock().unwrap().push(unit);
        }
        fn advance(&self, _: u64) {
            self.1.lock().unwrap().push("step");
            self.0.store(true, Ordering::Relaxed);
        }
        fn finish(&self) {}
    }
    let (rules, goals) = (Rules::hand().changed("sides=6"), Limits::new(1));
    let crowd = Crowd::new([Guest::new("planner", 1.0, 50, 2).goal(90).betting(Betting::Best)]);
    let game = crowd.table(&rules).solve().unwrap();
    let (runner, seen) = (Runner::new(None).unwrap(), Arc::default());
    let watcher = Impatient(runner.stop_flag(), Arc::clone(&seen));
    let search = CrowdLimitSearch::new(&goals, &rules, &game, &crowd).unwrap();
    assert!(search.run(&runner.watched_by(watcher)).is_err());
    assert_eq!(*seen.lock().unwrap(), ["rounds planned", "step"]);
}

/// A few short nights at a table whose commission takes antes of 10 to pay in whole coins.
fn searched(goals: Limits) -> PairAdvice {
    let rules = Rules::hand().changed("sides=6 commission=5% min_ante=50");
    let crowd = Crowd::new([Guest::new("regular", 3.0, 10_000, 5)]);
    goals.night_rounds(5).nights(1).run_crowd(&rules, &crowd).unwrap()
}

#[test]
fn each_table_that_was_played_is_checked_and_the_posted_one_gets_an_eighth_of_the_trials() {
    let mut advice = searched(Limits::new(1).trials(1600).minimums([1, 2]).maximums([3, 4]));
    assert_eq!((advice.minimums(), advice.maximums()), (vec![1, 2], vec![3, 4]));
    assert_eq!((advice.posted().figures.trials, advice.whole_coin_step), (200, 10));
    assert!(advice.candidates().iter().all(|pair| pair.figures.trials == 100));
    assert!(!advice.candidates().iter().any(|pair| advice.is_past_every_stake(pair)));
    // The guests are the same under either minimum, which leaves two tables and the posted one.
    assert_eq!(advice.checks.iter().filter(|it| it.name.contains("coins counted")).count(), 3);
    advice.checks.push(Check::exactly("planted", false));
    assert_eq!(advice.disagreements(), ["planted"]);
}

#[test]
fn the_usual_maximums_end_at_the_first_that_no_guest_would_pass() {
    let advice = searched(Limits::new(1).trials(1).minimums([1]));
    let past = advice.candidates().iter().filter(|pair| advice.is_past_every_stake(pair));
    assert!(past.map(Candidate::maximum).eq([5]));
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
    let (table, game) = (crowd.table(&rules), crowd.table(&rules).solve().unwrap());
    let search =
        |stage| CrowdLimitSearch::new(&goals, &rules, &game, &crowd)?.run(&stopping_at(stage));
    // Guests who play best are tried last of all.
    let learnt = (1..=12).map(|stage| search(stage).ok().map(|it| it.best_play().is_some()));
    let mut learnt: Vec<_> = learnt.collect();
    learnt.dedup();
    assert_eq!(learnt, [None, Some(false), Some(true)]);
    let seating = Seating::Crowd(crowd.clone());
    assert!(Takings::new(1).play(&table, &game, &seating, &stopping_at(1)).is_err());
}

#[test]
fn a_pair_is_judged_by_its_intervals_and_is_as_far_off_as_its_shortfalls_add_up_to() {
    let goals = Limits::new(1).cost(50).max_ruin(0.25).min_survival(0.5);
    let figures = searched(Limits::new(1).trials(1)).candidates()[0].figures.clone();
    let judged = |values: [f64; 3], caution| {
        // Each interval reaches further down than up.
        let [profit_per_night, house_ruin, guest_survival] = values.map(|value| {
            let interval = Some((value - 0.125, value + 0.0625));
            Figure::estimated(Estimate { interval, ..Estimate::certain(value) })
        });
        let figures =
            HouseFigures { profit_per_night, house_ruin, guest_survival, ..figures.clone() };
        Candidate::new(AnteLimits { min: 1, max: 1 }, figures, &goals, caution)
    };
    let verdicts = |values| [1.0, 2.0].map(|caution| judged(values, caution).verdict());
    assert_eq!(verdicts([9.0, 0.125, 0.75]), [GoalVerdict::Met; 2]);
    assert_eq!(verdicts([9.0, 0.125, 0.625]), [GoalVerdict::Met, GoalVerdict::TooClose]);
    assert_eq!(verdicts([9.0, 0.4375, 0.75]), [GoalVerdict::Failed, GoalVerdict::TooClose]);
    assert_eq!(judged([9.0, 0.125, 0.75], 1.0).distance(&goals), (0, 0.0));
    assert_eq!(judged([-25.0, 0.75, 0.375], 1.0).distance(&goals), (3, 0.5 + 2.0 + 0.25));
}

#[test]
fn stages_double_the_trials_by_way_of_the_number_asked_for() {
    let own = |trials| stages(&Limits::new(1).trials(trials)).into_iter().map(|it| it.total);
    assert!(own(30).eq([30, 30]) && own(500).eq([125, 125, 250, 500]));
}
