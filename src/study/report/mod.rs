//! The whole study of some games: every other question, asked once and gathered.

mod tables;

use std::sync::Arc;

pub(crate) use tables::table_names;

use super::bankroll::{Bankroll, Betting, Nights};
use super::limits::{self, Goals, Limits};
use super::simulation::Length;
use super::tune::{Tuning, tune};
use crate::engine::{Engine, Plan, Runner};
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Headline, NetChances, Odds, Party};
use crate::hand::{BestPlay, Family, SharedStrategy, Threshold};
use crate::scenario::{GameRules, Scenario};
use crate::stats::{Figure, Ratio, Seat};

/// The plain engine is over a hundred times slower, so it gets a shorter run.
const PLAIN_ROUNDS: u64 = 50_000;

/// The table size that limits are found for, unless one is given.
const LIMITS_PLAYERS: usize = 4;

/// The default purse is raised, if need be, to cover so many rounds at the table's minimum.
const ROUNDS_IN_PURSE: u64 = 20;

pub(crate) struct Brief {
    pub seed: u64,
    pub length: Length,
    pub goals: Goals,
    /// Whether the user chose these, in place of the report's own range or default.
    pub players_given: bool,
    pub purse_given: bool,
    pub night_trials: u64,
}

/// One scenario, by all three routes.
pub(crate) struct CrossCheck {
    pub scenario: Scenario,
    pub fast: Odds,
    pub plain: Odds,
}

/// A game to report on.
pub(crate) struct Subject {
    /// Starts the names of this game's files.
    pub name: String,
    /// Of its rule file, if it has one.
    pub file_name: Option<String>,
    pub scenario: Scenario,
}

pub(crate) struct GameStudy {
    pub name: String,
    pub file_name: Option<String>,
    /// The first is the main scenario. There are none only if the run was stopped.
    pub scenarios: Vec<CrossCheck>,
    /// `None` only if the run was stopped.
    pub depth: Option<InDepth>,
}

/// What is asked of the main scenario alone.
pub(crate) struct InDepth {
    pub tuning: Option<Tuning>,
    pub other_reading: Headline,
    /// The net results of a round for chair 1.
    pub payouts: NetChances,
    /// The mean and variance of the house's take from a round, in antes.
    pub take: (Ratio, Ratio),
    /// The figure that `--precision` bounds, its variance, and its estimate after so many rounds.
    pub metric: &'static str,
    pub metric_variance: f64,
    pub convergence: Vec<(u64, Figure)>,
    pub nights: Nights,
    pub limits: Limits,
}

pub(crate) struct Report {
    pub games: Vec<GameStudy>,
}

impl Report {
    pub(crate) fn run(games: &[Subject], brief: &Brief, runner: &Runner) -> Result<Self> {
        let mut studies = Vec::new();
        for Subject { name, file_name, scenario: base } in games {
            let scenarios = (scenarios(base, brief).into_iter().take_while(|_| !runner.stopped()))
                .map(|scenario| cross_check(scenario, brief, runner))
                .collect::<Result<Vec<_>>>()?;
            let depth = match scenarios.first().map(|main| in_depth(main, brief, runner)) {
                Some(Err(error)) if error.kind() == ErrorKind::Interrupted => None,
                depth => depth.transpose()?,
            };
            studies.push(GameStudy {
                name: name.clone(),
                file_name: file_name.clone(),
                scenarios,
                depth,
            });
        }
        Ok(Self { games: studies })
    }

    /// Refuses, before anything is played, whatever `run` would.
    pub(crate) fn check(games: &[Subject], brief: &Brief) -> Result<()> {
        brief.goals.check()?;
        for Subject { scenario: base, .. } in games {
            let game = base.solve()?;
            bankroll(&*game, brief).night(&*game)?;
            if matches!(brief.length, Length::Precision(_)) {
                scenarios(base, brief)
                    .iter()
                    .try_for_each(|it| brief.length.rounds(&*it.solve()?).map(drop))?;
            }
        }
        Ok(())
    }

    pub(crate) fn cross_checks(&self) -> impl Iterator<Item = &CrossCheck> {
        self.games.iter().flat_map(|game| &game.scenarios)
    }

    /// The rounds that both engines played in all the scenarios.
    pub(crate) fn rounds(&self) -> u64 {
        self.cross_checks().map(|it| it.fast.samples() + it.plain.samples()).sum()
    }
}

impl GameStudy {
    pub(crate) fn by_table_size(&self) -> impl Iterator<Item = &[CrossCheck]> {
        self.scenarios.chunk_by(|a, b| a.scenario.players == b.scenario.players)
    }
}

/// A threshold that feels prudent: it folds about a quarter of all hands.
pub(crate) fn tempting_sum(sides: u8) -> u8 {
    sides * 3 / 4 + 1
}

/// Each table size: with a few strategies if the game has a fold, or else under both readings.
fn scenarios(base: &Scenario, brief: &Brief) -> Vec<Scenario> {
    let variants = match &base.rules.0 {
        GameRules::Hand(_) if !base.strategies.is_empty() => vec![base.clone()],
        GameRules::Hand(rules) => {
            let sides = rules.showdown.sides;
            let thresholds = [
                (Family::Sum, sides / 2 + 1),
                (Family::Sum, tempting_sum(sides)),
                (Family::High, sides * 2 / 3),
            ]
            .map(|(family, least)| Arc::new(Threshold::whole(family, least)) as SharedStrategy);
            let mut strategies =
                [&[Arc::new(BestPlay) as SharedStrategy][..], &thresholds].concat();
            strategies.dedup_by_key(|strategy| strategy.name());
            strategies
                .into_iter()
                .map(|it| Scenario { strategies: vec![it], ..base.clone() })
                .collect()
        }
        GameRules::Craps(_) => vec![base.clone(), base.other_reading()],
    };
    let sizes =
        if brief.players_given { &[base.players] } else { base.rules.book().report_players };
    sizes
        .iter()
        .flat_map(|&players| variants.iter().map(move |variant| variant.clone().players(players)))
        .collect()
}

fn cross_check(scenario: Scenario, brief: &Brief, runner: &Runner) -> Result<CrossCheck> {
    let game = scenario.solve()?;
    let rounds = brief.length.rounds(&*game)?;
    let fast = game.simulate(Engine::Fast, Plan::rounds(brief.seed, rounds), runner);
    // Small batches, so that this short run still uses every core.
    let short = Plan { batch: 5_000, ..Plan::rounds(brief.seed, rounds.min(PLAIN_ROUNDS)) };
    Ok(CrossCheck { plain: game.simulate(Engine::Plain, short, runner), fast, scenario })
}

fn purse(game: &dyn Game, brief: &Brief) -> u64 {
    let least =
        if brief.purse_given { 0 } else { ROUNDS_IN_PURSE * game.cover() * game.ante_limits().min };
    brief.goals.purse.max(least)
}

fn bankroll(game: &dyn Game, brief: &Brief) -> Bankroll {
    Bankroll::new(brief.seed)
        .purse(purse(game, brief))
        .night_rounds(brief.goals.night_rounds)
        .trials(brief.night_trials)
}

fn in_depth(main: &CrossCheck, brief: &Brief, runner: &Runner) -> Result<InDepth> {
    let (scenario, rounds) = (&main.scenario, main.fast.samples());
    let game = scenario.solve()?;
    let (metric, metric_variance) = game.precision_target();
    // One seed plays the same first rounds however many follow, so these are one run's checkpoints.
    let checkpoints = std::iter::successors(Some(100u64), |&rounds| Some(rounds * 3 / 2));
    let estimate = |odds: &Odds| (odds.samples(), odds.figure(Seat::Table, metric).clone());
    let convergence = (checkpoints.take_while(|&so_far| so_far < rounds && !runner.stopped()))
        .map(|so_far| {
            estimate(&game.simulate(Engine::Fast, Plan::rounds(brief.seed, so_far), runner))
        })
        .chain([estimate(&main.fast)]);
    let tuning = scenario
        .solve_hand()?
        .map(|game| tune(&game, &[], Plan::rounds(brief.seed, rounds), runner));
    let table = scenario.clone().players(if brief.players_given {
        scenario.players
    } else {
        LIMITS_PLAYERS
    });
    let goals = Goals { purse: purse(&*game, brief), ..brief.goals.clone() };
    Ok(InDepth {
        tuning: tuning.transpose()?,
        other_reading: scenario.other_reading().solve()?.headline(),
        payouts: game.net_chances(Party::Chair(0)).unwrap_or_default(),
        take: game.take(),
        metric,
        metric_variance,
        convergence: convergence.collect(),
        nights: bankroll(&*game, brief).play(&*game, &Betting::Flat, runner)?,
        limits: limits::find(&*table.solve()?, &goals, brief.seed, runner)?,
    })
}
