//! Chooses the scenarios that a report cross-checks, and simulates them on both engines.

use std::sync::Arc;

use super::ReportOptions;
use crate::engine::{Engine, Plan, Runner};
use crate::error::Result;
use crate::hand::{BestPlay, SharedStrategy, Threshold, ThresholdKind};
use crate::scenario::{AnyGame, AnyOdds, GameRules, Scenario};
use crate::study::simulation::Simulation;

/// The plain engine is over a hundred times slower, so it gets a shorter run.
const PLAIN_ROUNDS: u64 = 50_000;
/// The plain engine's rounds for a scenario whose rules and players were already checked under
/// another strategy. The dice are the same, so only the decisions are new.
const PLAIN_ROUNDS_REPLAYED: u64 = 10_000;

/// One scenario, simulated on both engines. Each result also holds the exact count.
pub(crate) struct CrossCheck {
    pub scenario: Scenario,
    pub fast: AnyOdds,
    pub plain: AnyOdds,
}

/// A threshold on the sum of the dice that players find prudent. It folds about a quarter of all
/// hands.
fn tempting_sum(sides: u8) -> u8 {
    sides * 3 / 4 + 1
}

/// The scenarios to cross-check. Each table size is played with a few strategies if the game has a
/// fold, and otherwise under both readings of the rules.
pub(super) fn scenarios(base: &Scenario, options: &ReportOptions) -> Vec<Scenario> {
    let variants = match &base.rules.0 {
        GameRules::Hand(_) if !base.strategies.is_empty() => vec![base.clone()],
        GameRules::Hand(rules) => {
            let sides = rules.showdown.sides;
            let thresholds = [
                (ThresholdKind::Sum, sides / 2 + 1),
                (ThresholdKind::Sum, tempting_sum(sides)),
                (ThresholdKind::High, sides * 2 / 3),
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
        if options.players_given { &[base.players] } else { base.rules.book().report_players };
    sizes
        .iter()
        .flat_map(|&players| variants.iter().map(move |variant| variant.clone().players(players)))
        .collect()
}

/// A scenario that is ready to be simulated.
struct Planned<'a> {
    scenario: &'a Scenario,
    game: AnyGame,
    plan: Plan,
}

/// Simulates each of `scenarios` on both engines, until the run is stopped.
pub(super) fn cross_checks(
    scenarios: &[Scenario],
    simulation: &Simulation,
    runner: &Runner,
) -> Result<Vec<CrossCheck>> {
    let mut checks = Vec::new();
    for same_dice in scenarios.chunk_by(|a, b| (&a.rules, a.players) == (&b.rules, b.players)) {
        let mut planned = Vec::new();
        for scenario in same_dice.iter().take_while(|_| !runner.stopped()) {
            let game = scenario.solve()?;
            planned.push(Planned { scenario, plan: simulation.plan(&game)?, game });
        }
        let fast = simulate_fast(&planned, runner);
        for (at, (Planned { scenario, game, plan }, fast)) in planned.iter().zip(fast).enumerate() {
            let rounds = if at == 0 { PLAIN_ROUNDS } else { PLAIN_ROUNDS_REPLAYED };
            let short = Plan::plain_rounds(plan.seed, plan.total.min(rounds));
            let plain = game.simulate(Engine::Plain, short, runner);
            checks.push(CrossCheck { scenario: (*scenario).clone(), fast, plain });
        }
    }
    Ok(checks)
}

/// Simulates scenarios that differ only in their strategies, until the run is stopped. Those with
/// the same number of rounds are played together. A precision may call for a different number each.
fn simulate_fast<'a>(planned: &'a [Planned], runner: &'a Runner) -> impl Iterator<Item = AnyOdds> {
    let groups = planned.chunk_by(|a, b| a.plan.total == b.plan.total);
    groups.take_while(|_| !runner.stopped()).flat_map(|group| {
        let games: Vec<_> = group.iter().map(|member| &member.game).collect();
        AnyGame::simulate_together(&games, group[0].plan, runner)
    })
}
