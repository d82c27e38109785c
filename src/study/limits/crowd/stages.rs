//! The tables that a search simulates, and the nights that each has had.
//!
//! Nights are played in *stages*, each about four times as long as the one before, up to all the
//! trials. A stage has fresh dice, and its figures replace those of the last. All the tables get
//! the same arrivals and dice in a stage, so two tables can be compared closely.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::{Plan, Runner};
use crate::error::{Error, Result};
use crate::game::AnteLimits;
use crate::stats::{Check, Figure};
use crate::study::cases::WhatIf;
use crate::study::crowd::{CaseTable, CrowdCases, HouseFigures, Played, Request, TakeSlices};
use crate::study::house::House;

/// The nights of the first stage. They are enough to rule out most pairs.
pub(super) const FIRST_STAGE_NIGHTS: u64 = 1024;

/// One pair of limits in one case.
pub(super) type Case = (AnteLimits, WhatIf);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TableId(usize);

struct SimulatedTable {
    table: CaseTable,
    /// The expected take in each stage that it has played.
    takes: Vec<TakeSlices>,
    figures: Option<Arc<HouseFigures>>,
}

pub(super) struct SimulatedTables<'a> {
    pub cases: CrowdCases<'a>,
    house: House,
    /// The banks whose ruin is estimated, with the house's own first.
    banks: Vec<u64>,
    stages: Vec<Plan>,
    /// How many plans have been made.
    plans: u64,
    tables: Vec<SimulatedTable>,
    ids: FxHashMap<Case, TableId>,
    /// The nights played at all the tables together.
    pub nights_played: u64,
    runner: &'a Runner,
}

impl<'a> SimulatedTables<'a> {
    pub(super) fn new(
        cases: CrowdCases<'a>,
        house: House,
        banks: &[u64],
        runner: &'a Runner,
    ) -> Self {
        let (stages, tables, ids) = Default::default();
        let banks = banks.into();
        let mut all =
            Self { cases, house, banks, stages, plans: 0, tables, ids, nights_played: 0, runner };
        all.stages = stage_nights(house.total_nights())
            .into_iter()
            .map(|nights| all.fresh_plan(nights))
            .collect();
        all
    }

    /// A plan whose dice no other plan has.
    fn fresh_plan(&mut self, nights: u64) -> Plan {
        self.plans += 1;
        self.house.plan(nights).part(self.plans)
    }

    pub(super) fn stages(&self) -> usize {
        self.stages.len()
    }

    /// The table of `case`, which is added if it is new.
    fn id(&mut self, case @ (limits, what_if): Case) -> Result<TableId> {
        if let Some(&id) = self.ids.get(&case) {
            return Ok(id);
        }
        let table = self.cases.table(limits, what_if)?;
        let known = self.tables.iter().position(|known| known.table == table);
        let id = TableId(known.unwrap_or(self.tables.len()));
        if known.is_none() {
            self.tables.push(SimulatedTable { table, takes: Vec::new(), figures: None });
        }
        self.ids.insert(case, id);
        Ok(id)
    }

    fn get(&self, case: Case) -> Option<&SimulatedTable> {
        self.ids.get(&case).map(|&TableId(at)| &self.tables[at])
    }

    /// The figures of `case`, unless it has not been played.
    pub(super) fn figures(&self, case: Case) -> Option<&Arc<HouseFigures>> {
        self.get(case)?.figures.as_ref()
    }

    /// Whether two cases that have been played are the same to every guest.
    pub(super) fn are_alike(&self, one: Case, other: Case) -> bool {
        self.ids.get(&one) == self.ids.get(&other)
    }

    pub(super) fn stages_played(&self, case: Case) -> usize {
        self.get(case).map_or(0, |table| table.takes.len())
    }

    /// The mean take of `case` less `share` of the `other`'s, with its standard error, in the last
    /// stage that both have played.
    pub(super) fn lead(&self, case: Case, other: Case, share: f64) -> Option<(f64, f64)> {
        let (ours, theirs) =
            self.get(case)?.takes.iter().zip(&self.get(other)?.takes).next_back()?;
        Some(ours.lead_over(theirs, share))
    }

    /// The cross-check of every table that was played.
    pub(super) fn checks(&self) -> impl Iterator<Item = Check> {
        self.tables.iter().filter_map(|table| Some(table.figures.as_ref()?.check.clone()))
    }

    /// Brings each case a stage nearer to the number of stages that is `wanted` of it. Only those
    /// furthest behind are played, so that the dice of a stage are seldom rolled twice.
    pub(super) fn play_next_stage(&mut self, wanted: &[(Case, usize)]) -> Result<()> {
        let mut due = Vec::new();
        for &(case, stages) in wanted {
            let id = self.id(case)?;
            let played = self.tables[id.0].takes.len();
            due.extend((played < stages).then_some((played, id)));
        }
        due.sort_unstable();
        due.dedup();
        let Some(&(stage, _)) = due.first() else { return Ok(()) };
        let due: Vec<_> = due.iter().filter(|it| it.0 == stage).map(|it| it.1).collect();
        for (id, played) in
            due.iter().zip(self.play(&due, self.house, self.stages[stage], false)?)
        {
            let table = &mut self.tables[id.0];
            table.takes.push(played.tally.take_slices);
            table.figures = Some(played.figures.into());
        }
        Ok(())
    }

    /// Plays about `nights` nights in all, shared among those `cases` that have had far fewer, for
    /// figures that are only shown. No table gets more or fewer than `each` allows.
    pub(super) fn play_to_show(
        &mut self,
        cases: &[Case],
        nights: u64,
        each: [u64; 2],
    ) -> Result<()> {
        let mut ids = self.distinct(cases)?;
        let share = nights / ids.len().max(1) as u64;
        let share = share.min(each[1]).max(each[0]).min(self.house.total_nights());
        ids.retain(|id| self.tables[id.0].figures.as_ref().is_none_or(|it| 2 * it.nights < share));
        let plan = self.fresh_plan(share);
        for (id, played) in ids.iter().zip(self.play(&ids, self.house, plan, false)?) {
            self.tables[id.0].figures = Some(played.figures.into());
        }
        Ok(())
    }

    /// Plays `nights` nights of each of `cases`, to find whether the bank ever runs out. Their other
    /// figures are replaced too, unless they rest on more nights.
    pub(super) fn play_for_ruin_ever(&mut self, cases: &[Case], nights: u64) -> Result<()> {
        let mut ids = self.distinct(cases)?;
        let has_it = |figures: &Arc<HouseFigures>| figures.ruin_ever.estimate.is_some();
        ids.retain(|id| !self.tables[id.0].figures.as_ref().is_some_and(has_it));
        let plan = self.fresh_plan(nights);
        for (id, Played { mut figures, .. }) in
            ids.iter().zip(self.play(&ids, self.house, plan, true)?)
        {
            let table = &mut self.tables[id.0];
            if let Some(known) = table.figures.as_deref().filter(|known| known.nights > nights) {
                let least = known.house_ruin().value().unwrap_or(0.0);
                let ever = figures.ruin_ever.estimate.map(|ever| ever.at_least(least));
                figures = HouseFigures {
                    ruin_ever: ever.map(Figure::estimated).unwrap_or_default(),
                    ..known.clone()
                };
            }
            table.figures = Some(figures.into());
        }
        Ok(())
    }

    /// The figures of `cases` on `nights` fresh nights for another `house`. They are not kept.
    pub(super) fn try_out(
        &mut self,
        cases: &[Case],
        house: House,
        nights: u64,
    ) -> Result<FxHashMap<Case, Arc<HouseFigures>>> {
        let (ids, plan) = (self.distinct(cases)?, self.fresh_plan(nights));
        let played = self.play(&ids, house, plan, false)?.into_iter();
        let figures: Vec<_> = played.map(|played| Arc::new(played.figures)).collect();
        let of = |case: &Case| Arc::clone(&figures[ids.partition_point(|&id| id < self.ids[case])]);
        Ok(cases.iter().map(|case| (*case, of(case))).collect())
    }

    fn distinct(&mut self, cases: &[Case]) -> Result<Vec<TableId>> {
        let mut ids = cases.iter().map(|&case| self.id(case)).collect::<Result<Vec<_>>>()?;
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    /// Fails if the run is stopped. Nights that were cut short are then thrown away.
    fn play(
        &mut self,
        ids: &[TableId],
        house: House,
        plan: Plan,
        finds_ruin_ever: bool,
    ) -> Result<Vec<Played>> {
        let tables: Vec<_> = ids.iter().map(|id| &self.tables[id.0].table).collect();
        let request = Request { finds_ruin_ever, ..Request::new(house, plan, &self.banks) };
        let played: Option<Vec<_>> =
            self.cases.play(&tables, &request, self.runner).into_iter().collect();
        let played = played.filter(|_| !self.runner.stopped()).ok_or_else(Error::interrupted)?;
        self.nights_played += plan.total * ids.len() as u64;
        Ok(played)
    }
}

/// The nights of each stage, the last of which has all `total`.
fn stage_nights(total: u64) -> Vec<u64> {
    let mut stages = vec![total];
    while stages[0] / 4 >= 2 * FIRST_STAGE_NIGHTS {
        stages.insert(0, stages[0] / 4);
    }
    if total >= 2 * FIRST_STAGE_NIGHTS {
        stages.insert(0, FIRST_STAGE_NIGHTS);
    }
    stages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stages_grow_fourfold_from_a_short_one_up_to_all_the_nights() {
        assert_eq!(stage_nights(300_000), [1024, 4687, 18_750, 75_000, 300_000]);
        assert_eq!(stage_nights(3900), [1024, 3900]);
        assert_eq!(stage_nights(1890), [1890]);
    }
}
