//! The antes that give the best chance of reaching a goal, found by dynamic programming.
//!
//! Every purse that can occur is a whole number of equal steps. The solver works backward from the
//! last round: each purse's chance with `n` rounds left follows from the row of chances with
//! `n - 1` left. Sums are taken in a fixed order, so every processor gets the same bits.

use std::fmt;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::betting::Turn;
use super::night::Night;
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::game::number::grouped;
use crate::game::{ANTE, Net, NetChances, UNIT};

/// For each number of rounds left and each purse, the ante that gives the best chance of the goal.
/// See [`Bankroll::plan`](crate::Bankroll::plan).
pub struct GoalPlan {
    night: Night,
    /// How many steps of the purse make one coin.
    steps_a_coin: u64,
    /// The length of a row, which is the goal in steps.
    purses: usize,
    /// The ante for each purse, in one row for each number of rounds left, from 1.
    antes: Vec<u32>,
    /// The chance of the goal from each purse, in one row for each number of rounds left, from 0.
    chances: Vec<f64>,
}

/// One line of a plan.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PlannedRound {
    /// The rounds left in the night, this one included.
    pub rounds_left: u64,
    /// The purse, in coins.
    pub purse: f64,
    /// What to stake.
    pub ante: u64,
    /// The chance of reaching the goal from here.
    pub goal_rate: f64,
}

impl GoalPlan {
    pub(crate) fn night(&self) -> &Night {
        &self.night
    }

    pub(crate) fn steps_a_coin(&self) -> u64 {
        self.steps_a_coin
    }

    /// The purses, in steps, that are neither ruined nor at the goal.
    pub(crate) fn purses_in_play(&self) -> Range<u64> {
        self.night.cover * self.night.ante * self.steps_a_coin..self.purses as u64
    }

    /// The plan's line for a purse of `steps` steps, with `rounds_left` rounds left.
    pub(crate) fn advice(&self, rounds_left: u64, steps: u64) -> PlannedRound {
        let cell = self.cell(rounds_left, steps);
        PlannedRound {
            rounds_left,
            purse: steps as f64 / self.steps_a_coin() as f64,
            ante: self.antes[cell].into(),
            goal_rate: self.chances[cell + self.purses].min(1.0),
        }
    }

    /// The plan's line for a `purse` of whole coins. Returns `None` if that purse is ruined or at
    /// the goal, or if the night never has `rounds_left` rounds left.
    pub fn at(&self, rounds_left: u64, purse: u64) -> Option<PlannedRound> {
        let steps = purse.saturating_mul(self.steps_a_coin());
        let occurs = (1..=self.night().rounds).contains(&rounds_left)
            && self.purses_in_play().contains(&steps);
        occurs.then(|| self.advice(rounds_left, steps))
    }

    /// The plan's line for the night's first round.
    pub fn opening(&self) -> PlannedRound {
        self.advice(self.night().rounds, self.night().purse * self.steps_a_coin())
    }

    /// The ante that the plan gives for `turn`.
    #[inline]
    pub(crate) fn next_ante(&self, turn: &Turn) -> u64 {
        // A purse under the goal fits 64 bits. One that lies between two steps is rounded down.
        let steps = turn.purse as u64 * self.steps_a_coin / UNIT;
        self.antes[self.cell(turn.rounds_left, steps)].into()
    }

    /// Drops the chances. The plan can still be played, and takes a third of the memory.
    pub(crate) fn antes_only(self) -> Self {
        Self { chances: Vec::new(), ..self }
    }

    fn cell(&self, rounds_left: u64, steps: u64) -> usize {
        (rounds_left as usize - 1) * self.purses + steps as usize
    }
}

impl fmt::Debug for GoalPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoalPlan").field("night", self.night()).finish_non_exhaustive()
    }
}

/// Antes whose chances are this close count as equally good, and the smallest is staked.
const TIE_TOLERANCE: f64 = 1e-12;

/// The most purses times rounds in one plan. Each takes 12 bytes.
const MAX_CELLS: u128 = 6_000_000;

/// The most multiplications for one plan: some seconds' work.
const MAX_WORK: u128 = 20_000_000_000;

/// A plan that is known to be small enough to solve, but is not yet solved.
#[derive(Debug, Clone)]
pub(crate) struct GoalProblem {
    night: Night,
    goal: u64,
    steps_a_coin: u64,
    /// The results of a round, per ante and before any cut.
    nets: NetChances,
}

impl GoalProblem {
    /// The label for the progress that [`Self::solve_on`] reports.
    pub(crate) const PROGRESS: &str = "rounds planned";

    /// Refuses a `night` that has no goal, or is too large to solve. `nets` are a round's results.
    pub(crate) fn new(nets: &NetChances, night: Night) -> Result<Self> {
        let goal = night.goal.ok_or_else(Self::no_goal)?;
        let problem =
            Self { night, goal, steps_a_coin: night.steps_a_coin(nets), nets: nets.clone() };
        if !problem.fits(goal, night.rounds) {
            refuse!(
                "the plan for a goal of {} over {} rounds is too large to solve. {}",
                grouped(goal),
                grouped(night.rounds),
                problem.what_would_fit()
            );
        }
        Ok(problem)
    }

    pub(crate) fn no_goal() -> Error {
        Error::input("the betting system `best` needs a goal: it is the best way to reach one")
    }

    fn fits(&self, goal: u64, rounds: u64) -> bool {
        let cells = u128::from(goal) * u128::from(self.steps_a_coin) * u128::from(rounds);
        let antes = (self.highest_ante(goal) + 1).saturating_sub(self.night.ante);
        cells <= MAX_CELLS && cells * u128::from(antes) * (self.nets.len() as u128 + 1) <= MAX_WORK
    }

    fn highest_ante(&self, goal: u64) -> u64 {
        self.night.max_ante.min(goal / self.night.cover)
    }

    /// Words the largest goal, and the most rounds, that could be solved.
    fn what_would_fit(&self) -> String {
        let largest = |fits: &dyn Fn(u64) -> bool| {
            (0..u64::BITS - 1)
                .rev()
                .fold(0, |most, bit| if fits(most | 1 << bit) { most | 1 << bit } else { most })
        };
        let goal = largest(&|goal| goal < self.goal && self.fits(goal, self.night.rounds));
        let rounds = largest(&|rounds| rounds < self.night.rounds && self.fits(self.goal, rounds));
        let fewer = match rounds {
            0 => String::new(),
            rounds => format!(", or this goal with at most {} rounds", grouped(rounds)),
        };
        let coarser = match self.steps_a_coin {
            1 => String::new(),
            steps => {
                format!(" These rules pay in parts of a coin, which makes it {steps} times larger.")
            }
        };
        format!(
            "A goal of up to {} would fit{fewer}; counting in larger coins shrinks it too.{coarser}",
            grouped(goal)
        )
    }

    /// The number of purses from 0 up to the goal.
    fn purses(&self) -> usize {
        (self.goal * self.steps_a_coin) as usize
    }

    pub(crate) fn cells(&self) -> usize {
        self.purses() * self.night.rounds as usize
    }

    /// Solves the plan, and reports each round to `runner`. Returns `None` if the run is stopped.
    pub(crate) fn solve_on(self, runner: &Runner) -> Option<GoalPlan> {
        self.solve(|| {
            runner.advance(1);
            !runner.stopped()
        })
    }

    /// Solves the plan, asking `keep_going` before each round. Returns `None` if that says no.
    pub(crate) fn solve(self, keep_going: impl Fn() -> bool) -> Option<GoalPlan> {
        let (purses, instructions) = (self.purses(), Level::new());
        let (mut antes, mut chances) = (vec![0; self.cells()], vec![0.0; self.cells() + purses]);
        let mut scratch = vec![0.0; purses];
        for (round, antes) in antes.chunks_mut(purses).enumerate() {
            if !keep_going() {
                return None;
            }
            let (later, now) = chances[round * purses..].split_at_mut(purses);
            dispatch!(instructions, _ => self.step_back(later, &mut now[..purses], antes, &mut scratch));
        }
        Some(GoalPlan {
            night: self.night,
            steps_a_coin: self.steps_a_coin,
            purses,
            antes,
            chances,
        })
    }

    /// For each result of a round at this `ante`, the steps that it moves the purse, and its chance.
    #[inline(always)]
    fn moves(&self, ante: u64) -> impl Iterator<Item = (i128, f64)> {
        let (step, payoff) = (ANTE / self.steps_a_coin as Net, self.night.payoff);
        (self.nets.iter())
            .map(move |&(net, chance)| (payoff.gain(net, ante) / i128::from(step), chance))
    }

    /// The lowest purse from which any gain at `ante` reaches the goal. From there up, a higher
    /// ante only risks more, and need not be tried.
    fn purse_where_ante_suffices(&self, ante: u64) -> usize {
        let least_gain = self.moves(ante).map(|(steps, _)| steps).find(|&steps| steps > 0);
        match least_gain.filter(|_| ante >= self.night.ante) {
            Some(steps) => (self.purses() as i128 - steps).max(0) as usize,
            None => self.purses(),
        }
    }

    /// Fills in each purse's `best` chance, and the `antes` that give it. `later` holds the chances
    /// with one round fewer left.
    #[inline(always)]
    fn step_back(&self, later: &[f64], best: &mut [f64], antes: &mut [u32], scratch: &mut [f64]) {
        // Antes are tried from the highest down, so that a smaller one wins a tie.
        for ante in (self.night.ante..=self.highest_ante(self.goal)).rev() {
            let poorest = (self.night.cover * ante * self.steps_a_coin) as usize;
            let purses = poorest..self.purse_where_ante_suffices(ante - 1).max(poorest);
            let chances = &mut scratch[purses.clone()];
            chances.fill(0.0);
            for (steps, chance) in self.moves(ante) {
                let lands = poorest as i128 + steps;
                let onward = &later[lands.min(later.len() as i128) as usize..];
                let (short, reached) = chances.split_at_mut(onward.len().min(chances.len()));
                for (sum, onward) in short.iter_mut().zip(onward) {
                    *sum += chance * onward;
                }
                for sum in reached.iter_mut() {
                    *sum += chance;
                }
            }
            for ((best, choice), &chance) in
                best[purses.clone()].iter_mut().zip(&mut antes[purses]).zip(&*chances)
            {
                *choice = if chance >= *best - TIE_TOLERANCE { ante as u32 } else { *choice };
                *best = if chance > *best { chance } else { *best };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::game::{Payoff, Share};
    use crate::scenario::{Rules, Scenario};
    use crate::study::bankroll::{Bankroll, Betting, millionths};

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
            let night = Night {
                purse: 10,
                ante: 1,
                max_ante: 100,
                cover: 2,
                rounds,
                goal: Some(goal),
                payoff: Payoff::SCALING,
            };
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
        let night = Night {
            purse: 10,
            ante: 1,
            max_ante: 9000,
            cover: 2,
            rounds: 100,
            goal: Some(20_000),
            payoff: Payoff::SCALING,
        };
        let refusal =
            GoalProblem::new(&vec![(-2 * ANTE, 0.5), (2 * ANTE, 0.5)], night).unwrap_err();
        assert!(refusal.to_string().contains("up to 11,547 would fit"), "{refusal}");
    }

    #[test]
    fn a_plan_holds_every_purse_from_ruin_to_the_goal_in_whole_coins() {
        let table = table(Rules::hand(), "sides=6 ties=push commission=25% max_ante=8");
        let study = Bankroll::new(1).purse(20).goal(30).ante(3).night_rounds(2);
        let (game, plan) = (table.solve().unwrap(), study.plan(&table).unwrap());
        let (night, nets) =
            (study.night(game.money()).unwrap(), game.money().returns(0).net_chances());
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

    /// The best chance of the goal, found naively by trying every ante in every round.
    fn by_recursion(nets: &NetChances, night: &Night, purse: i128, rounds: u64) -> f64 {
        if purse >= millionths(night.goal.unwrap()) {
            return 1.0;
        }
        let antes = (night.ante..=night.max_ante)
            .filter(|ante| rounds > 0 && millionths(night.cover * ante) <= purse);
        let after = |ante: u64, net| {
            by_recursion(nets, night, purse + night.payoff.gain(net, ante), rounds - 1)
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
            (craps("rake=15% rounding=up").players(3), false),
            (craps("rake=12.5% fee=3"), false),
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
}
