//! Solves for the antes that give the best chance of a goal, backward from the last round.
//!
//! Every purse that can occur is a whole number of steps, so the chances with one more round to go
//! follow from a row of those without it. Sums are taken in a fixed order, so every processor gets
//! the same bits.

use fearless_simd::{Level, dispatch};
use num_integer::Integer;

use super::goal_plan::GoalPlan;
use super::night::Night;
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::game::number::grouped;
use crate::game::{ANTE, NetChances};

/// Of antes whose chances are this close, the smallest is staked.
const AS_GOOD: f64 = 1e-12;

/// Purses times rounds, at 12 bytes each.
const MAX_CELLS: u128 = 6_000_000;

/// Multiplications: some seconds' work.
const MAX_WORK: u128 = 20_000_000_000;

/// A night's terms, counted in steps of the purse.
#[derive(Debug, Clone)]
pub(crate) struct GoalProblem {
    night: Night,
    goal: u64,
    steps_a_coin: u64,
    /// The steps that each result moves the purse for each coin anted, with its chance.
    moves: Vec<(i64, f64)>,
}

impl GoalProblem {
    /// What [`Self::solve_on`] counts.
    pub(crate) const PROGRESS: &str = "rounds planned";

    /// Refuses at once a night with no goal, or one that is too large to solve.
    pub(crate) fn new(nets: &NetChances, night: Night) -> Result<Self> {
        let goal = night.goal.ok_or_else(Self::no_goal)?;
        let step = nets.iter().fold(ANTE, |step, (net, _)| step.gcd(net));
        let moves = nets.iter().map(|&(net, chance)| (net / step, chance)).collect();
        let problem = Self { night, goal, steps_a_coin: (ANTE / step) as u64, moves };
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
        cells <= MAX_CELLS && cells * u128::from(antes) * (self.moves.len() as u128 + 1) <= MAX_WORK
    }

    fn highest_ante(&self, goal: u64) -> u64 {
        self.night.max_ante.min(goal / self.night.cover)
    }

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

    /// Purses from none up to the goal.
    fn purses(&self) -> usize {
        (self.goal * self.steps_a_coin) as usize
    }

    pub(crate) fn cells(&self) -> usize {
        self.purses() * self.night.rounds as usize
    }

    /// Tells the runner of each round. `None` if it is stopped first.
    pub(crate) fn solve_on(self, runner: &Runner) -> Option<GoalPlan> {
        self.solve(|| {
            runner.advance(1);
            !runner.stopped()
        })
    }

    /// `None` if it is told not to `go_on`, which it asks before each round.
    pub(crate) fn solve(self, go_on: impl Fn() -> bool) -> Option<GoalPlan> {
        let (purses, instructions) = (self.purses(), Level::new());
        let (mut antes, mut chances) = (vec![0; self.cells()], vec![0.0; self.cells() + purses]);
        let mut room = vec![0.0; purses];
        for (round, antes) in antes.chunks_mut(purses).enumerate() {
            if !go_on() {
                return None;
            }
            let (later, now) = chances[round * purses..].split_at_mut(purses);
            dispatch!(instructions, _ => self.step_back(later, &mut now[..purses], antes, &mut room));
        }
        Some(GoalPlan {
            night: self.night,
            steps_a_coin: self.steps_a_coin,
            purses,
            antes,
            chances,
        })
    }

    /// The purse from which any gain at this ante reaches the goal, so that more only risks more.
    fn needs_no_more_than(&self, ante: u64) -> usize {
        let least_gain = self.moves.iter().map(|&(steps, _)| steps).find(|&steps| steps > 0);
        match least_gain.filter(|_| ante >= self.night.ante) {
            Some(steps) => {
                self.purses().saturating_sub((steps as usize).saturating_mul(ante as usize))
            }
            None => self.purses(),
        }
    }

    /// From each purse's chance with one round fewer to go, finds its `best` chance and its ante.
    #[inline(always)]
    fn step_back(&self, later: &[f64], best: &mut [f64], antes: &mut [u32], room: &mut [f64]) {
        // From the highest down, so that a smaller ante that is as good takes its place.
        for ante in (self.night.ante..=self.highest_ante(self.goal)).rev() {
            let poorest = (self.night.cover * ante * self.steps_a_coin) as usize;
            let purses = poorest..self.needs_no_more_than(ante - 1).max(poorest);
            let chances = &mut room[purses.clone()];
            chances.fill(0.0);
            for &(steps, chance) in &self.moves {
                let lands = poorest as i128 + i128::from(steps) * i128::from(ante);
                let onward = &later[lands.min(later.len() as i128) as usize..];
                let (short, reached) = chances.split_at_mut(onward.len().min(chances.len()));
                short.iter_mut().zip(onward).for_each(|(sum, onward)| *sum += chance * onward);
                reached.iter_mut().for_each(|sum| *sum += chance);
            }
            for ((best, choice), &chance) in
                best[purses.clone()].iter_mut().zip(&mut antes[purses]).zip(&*chances)
            {
                *choice = if chance >= *best - AS_GOOD { ante as u32 } else { *choice };
                *best = if chance > *best { chance } else { *best };
            }
        }
    }
}
