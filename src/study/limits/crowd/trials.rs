//! The tables that a search simulates, and the trials that each may have and has had.
//!
//! Trials are played in *stages*, each of which doubles a table's trials. All the tables get the
//! same arrivals and dice in the same stage, so two tables can be compared closely on the stages
//! that both have played.

use crate::engine::{Plan, Runner};
use crate::stats::Check;
use crate::study::crowd::{CrowdSimulation, CrowdTerms, HouseFigures, HouseTally, TakeSlices};
use crate::study::house::House;

/// The first stage is played in at least this many groups, whose spread gives the error of ruin.
/// Later stages add at least half as many, since larger groups make better use of their nights.
const FIRST_GROUPS: u64 = 8;

/// The index of the house's own bank among the simulation's banks.
pub(super) const OWN_BANK: usize = 0;

/// The most trials that a table gets for each purpose.
#[derive(Debug, Clone, Copy)]
pub(super) struct Budget {
    /// For every table that is played at all.
    pub first: u64,
    /// For a figure or a verdict that is shown, but cannot change any choice.
    pub shown: u64,
    /// For the limits to post, whose figures the answer quotes.
    pub quoted: u64,
    /// For a verdict or a comparison on which the choice for the house's own bank depends.
    pub most: u64,
}

impl Budget {
    pub(super) fn new(simulation: &CrowdSimulation) -> Self {
        let House { trials, nights, max_ruin, .. } = simulation.house;
        // Where the house cannot lose a round, as in craps, few nights give close figures.
        let game_divisor = if simulation.can_lose_a_round() { 1 } else { 4 };
        // A smaller risk takes more trials to measure as closely.
        let risk_factor = match max_ruin {
            0.0 | 0.005.. => 1,
            0.001.. => 2,
            _ => 4,
        };
        let share = |divisor: u64, least: u64| {
            (trials / divisor).max(least).div_ceil(game_divisor).min(trials) * risk_factor
        };
        Self {
            first: (MIN_FIRST_NIGHTS / nights).max(MIN_FIRST_TRIALS) / game_divisor,
            shown: share(16, MIN_SHOWN_TRIALS),
            quoted: share(8, 2 * MIN_SHOWN_TRIALS),
            most: trials * risk_factor,
        }
    }

    /// The most for the choice at the bank with index `bank`.
    pub(super) fn most_at(self, bank: usize) -> u64 {
        if bank == OWN_BANK { self.most } else { self.most.div_ceil(4).max(self.quoted) }
    }
}

/// The first stage has at least this many trials, and this many nights.
const MIN_FIRST_TRIALS: u64 = 32;
const MIN_FIRST_NIGHTS: u64 = 960;

/// The floor on [`Budget::shown`], before it is scaled for the game and cut to the trials asked
/// for.
const MIN_SHOWN_TRIALS: u64 = 256;

/// An index into the tables.
pub(super) type TableId = usize;

/// One simulated table. Limits that give every guest the same terms share it.
struct SimulatedTable {
    /// An index into the simulations.
    simulation: usize,
    crowd_terms: CrowdTerms,
    tally: HouseTally,
    /// The expected take so far, after each stage that has been played.
    takes: Vec<TakeSlices>,
    figures: Option<HouseFigures>,
}

pub(super) struct SimulatedTables<'a> {
    /// The games and crowds that the tables play. The first is the one that was described.
    pub simulations: Vec<CrowdSimulation<'a>>,
    stages: Vec<Plan>,
    tables: Vec<SimulatedTable>,
}

impl<'a> SimulatedTables<'a> {
    /// Plans stages from about `fewest` trials up to `most`, one of which ends at the house's own
    /// number of trials. `most` must be that number times a power of two.
    pub(super) fn new(simulation: CrowdSimulation<'a>, fewest: u64, most: u64) -> Self {
        let stages = stages(&simulation.house, fewest, most);
        Self { simulations: vec![simulation], stages, tables: Vec::new() }
    }

    /// The table that plays `simulation` on `crowd_terms`, which is added if it is new.
    pub(super) fn table(&mut self, simulation: usize, crowd_terms: CrowdTerms) -> TableId {
        let is_same =
            |it: &SimulatedTable| it.simulation == simulation && it.crowd_terms == crowd_terms;
        self.tables.iter().position(is_same).unwrap_or_else(|| {
            let tally = self.simulations[simulation].blank_tally();
            let (takes, figures) = (Vec::new(), None);
            self.tables.push(SimulatedTable { simulation, crowd_terms, tally, takes, figures });
            self.tables.len() - 1
        })
    }

    pub(super) fn terms(&self, table: TableId) -> &CrowdTerms {
        &self.tables[table].crowd_terms
    }

    /// The figures of `table`, unless it has had no trial yet.
    pub(super) fn figures(&self, table: TableId) -> Option<&HouseFigures> {
        self.tables[table].figures.as_ref()
    }

    pub(super) fn played(&self, table: TableId) -> u64 {
        self.tables[table].tally.trials
    }

    pub(super) fn played_in_all(&self) -> u64 {
        self.tables.iter().map(|table| table.tally.trials).sum()
    }

    /// The cross-check of every table that was played.
    pub(super) fn checks(&self) -> impl Iterator<Item = Check> {
        self.tables.iter().filter_map(|table| Some(table.figures.as_ref()?.check.clone()))
    }

    /// The mean take of `table` less `share` of the `other`'s, with its standard error, on the
    /// stages that both have played. Each must have played one.
    pub(super) fn lead(&self, table: TableId, other: TableId, share: f64) -> (f64, f64) {
        let [ours, theirs] = [table, other].map(|at| &self.tables[at].takes);
        let last = ours.len().min(theirs.len()) - 1;
        ours[last].lead_over(&theirs[last], share)
    }

    /// Plays the next stage of those `tables` that are furthest behind. The others wait for them,
    /// so that the dice of a stage are seldom rolled twice.
    pub(super) fn play(&mut self, tables: &[TableId], runner: &Runner) {
        let stage_of = |at: TableId| self.tables[at].takes.len();
        let Some(stage) = tables.iter().map(|&at| stage_of(at)).min() else { return };
        let mut due: Vec<_> = tables.iter().copied().filter(|&at| stage_of(at) == stage).collect();
        due.sort_unstable();
        due.dedup();
        for (index, simulation) in self.simulations.iter().enumerate() {
            let plays_it = |at: &TableId| self.tables[*at].simulation == index;
            let due: Vec<_> = due.iter().copied().filter(plays_it).collect();
            let terms: Vec<_> = due.iter().map(|&at| &self.tables[at].crowd_terms).collect();
            let tallies = simulation.play(&terms, self.stages[stage], runner);
            for (at, tally) in due.into_iter().zip(tallies).filter(|(_, it)| it.trials > 0) {
                let table = &mut self.tables[at];
                table.tally.merge(&tally);
                table.takes.push(table.tally.take_slices);
                table.figures = Some(simulation.figures(&table.crowd_terms, &table.tally));
            }
        }
    }
}

/// The trials that each stage adds. No two stages share any dice.
fn stages(house: &House, fewest: u64, most: u64) -> Vec<Plan> {
    let halved =
        |&trials: &u64| (trials > house.trials || trials >= 2 * fewest).then(|| trials.div_ceil(2));
    let totals: Vec<u64> = std::iter::successors(Some(most), halved).collect();
    let (mut played, mut batches) = (0, 0);
    let stage = |&total: &u64| {
        let groups = if played == 0 { FIRST_GROUPS } else { FIRST_GROUPS / 2 };
        let plan = house.plan_in_groups(total - played, groups);
        let plan = Plan { skipped: batches, ..plan };
        (played, batches) = (total, batches + plan.total.div_ceil(plan.batch));
        plan
    };
    totals.iter().rev().map(stage).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stages_double_the_trials_by_way_of_the_number_asked_for_and_share_no_batch() {
        let planned = |trials, most| stages(&House { trials, ..House::DEFAULT }, 100, most);
        let totals = |trials, most| planned(trials, most).into_iter().map(|it| it.total);
        assert!(totals(30, 60).eq([30, 30]) && totals(500, 500).eq([125, 125, 250]));
        assert!(planned(500, 500).iter().map(|it| it.skipped).eq([0, 9, 14]));
    }
}
