//! Simulates each rule set that a sweep lists, as `simulate` would on the same seed.

use super::grid::work_order;
use super::variant::Variant;
use crate::engine::{Plan, Runner};
use crate::error::Result;
use crate::stats::{Check, Estimate, disagreements};
use crate::study::bounds;
use crate::study::simulation::Simulation;

/// What the simulation of one [`Variant`] found. The estimates are those that its
/// [`Simulation`] gives for the variant's scenario alone.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct VariantEstimates {
    /// How many rounds were played.
    pub samples: u64,
    /// The seed, which is the same for every variant.
    pub seed: u64,
    /// Whether every figure of the simulation, and not only these three, is as near its exact value
    /// as chance can explain. In a correct sweep all variants agree, in all but one run in a million.
    pub agrees: bool,
    /// Seat 1's win rate, or in craps the first roller's.
    pub win_rate: Estimate,
    /// The table's house edge.
    pub house_edge: Estimate,
    /// The first-mover advantage, in a game with a turn order.
    pub first_mover_advantage: Option<Estimate>,
}

/// Gives each of `variants` its estimates, and returns a check for each that was played. Refuses
/// too many rounds in all before any is played.
pub(super) fn simulate(
    variants: &mut [Variant],
    simulation: &Simulation,
    runner: &Runner,
) -> Result<Vec<Check>> {
    let solve = |at: usize| variants[at].scenario().solve();
    let plan = |at| match simulation.length.fixed_rounds() {
        Some(rounds) => Ok(simulation.plan_of(rounds)),
        None => simulation.plan(&solve(at)?),
    };
    let plans: Vec<Plan> =
        runner.map(variants.len(), "rule sets", plan).into_iter().collect::<Result<_>>()?;
    let rounds = plans.iter().map(|plan| plan.total).sum();
    bounds::check_rounds_of_sweep(plans.len(), rounds)?;

    let play = |at: usize| {
        let odds = solve(at)?.simulate_within_task(simulation.engine, plans[at], runner);
        let summary = odds.summary();
        let (Some(win_rate), Some(house_edge)) =
            (summary.win_rates[0].estimate, summary.house_edge.estimate)
        else {
            return Ok(None);
        };
        let estimates = VariantEstimates {
            samples: odds.samples(),
            seed: simulation.seed,
            agrees: true,
            win_rate,
            house_edge,
            first_mover_advantage: summary.first_mover_advantage.and_then(|it| it.estimate),
        };
        let check = Check::worst_of(&odds.flattened().checks);
        let name = format!("{} ({})", check.name, variants[at].settings());
        Ok(Some((at, estimates, Check { name, ..check })))
    };
    // Rule sets are played side by side, since a short run has too few batches for all the threads.
    let keys = variants[..plans.len()].iter().map(|variant| variant.scenario().counts_key());
    let order = work_order(keys.enumerate()).concat();
    let play_all = || runner.map_within_task(order.len(), |turn| play(order[turn]));
    let played = runner.task(Some(rounds), "rounds", play_all);
    let mut played: Vec<_> =
        played.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
    played.sort_by_key(|&(at, ..)| at);

    let (among, mut checks) = (played.len(), Vec::new());
    for (at, estimates, check) in played {
        let agrees = disagreements(std::slice::from_ref(&check), among).is_empty();
        variants[at].estimates = Some(Box::new(VariantEstimates { agrees, ..estimates }));
        checks.push(check);
    }
    Ok(checks)
}

#[cfg(test)]
mod tests {
    use crate::{Engine, Rules, Scenario, Seat, Simulation, Sweep};

    #[test]
    fn each_variant_has_the_estimates_of_its_own_simulation() {
        let hand = Scenario::new(Rules::hand().changed("sides=6")).players(2);
        let by_strategy = Sweep::new().vary("strategy", ["sum:5", "sum:8"]);
        let by_players = Sweep::new().vary("players", 2..=4);
        for (table, sweep, simulation) in [
            (hand.clone(), by_strategy.clone(), Simulation::new(1).precision(0.005)),
            (hand, by_strategy, Simulation::new(2).rounds(6000).engine(Engine::Plain)),
            (Scenario::new(Rules::craps()), by_players, Simulation::new(3).rounds(300_000)),
        ] {
            for variant in sweep.simulate(simulation.clone()).threads(3).run(&table).unwrap() {
                let (ours, alone) =
                    (variant.estimates().unwrap(), simulation.run(variant.scenario()).unwrap());
                let estimate = |seat, name| alone.metric(seat, name)?.estimate();
                assert_eq!((ours.samples, ours.agrees), (alone.samples(), true));
                assert_eq!(Some(ours.win_rate), estimate(Seat::Number(1), "win_rate"));
                assert_eq!(Some(ours.house_edge), estimate(Seat::Table, "house_edge"));
                assert_eq!(
                    ours.first_mover_advantage,
                    estimate(Seat::Table, "first_mover_advantage")
                );
                let exact = alone.metric(Seat::Number(1), "win_rate").unwrap().exact();
                assert_eq!(Some(variant.win_rate()), exact);
            }
        }
    }

    #[test]
    fn too_many_rounds_in_all_are_refused_however_they_are_asked_for() {
        let sweep = Sweep::new().vary("players", 2..=4);
        for (sweep, simulation) in [
            (sweep.clone(), Simulation::new(1).rounds(4_000_000_000_000)),
            (sweep.clone().edge(0.0..=0.1), Simulation::new(1).rounds(4_000_000_000_000)),
            (sweep, Simulation::new(1).precision(4e-7)),
        ] {
            let error = sweep.simulate(simulation).run(&Scenario::new(Rules::craps())).unwrap_err();
            assert!(error.to_string().starts_with("3 rule sets would take"), "{error}");
        }
    }
}
