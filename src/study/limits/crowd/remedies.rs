//! Finds the bank, cost or goal with which some limits would do.
//!
//! The figures of the search point to a few pairs that come near. Those are played again on fresh
//! nights, and judged so strictly that what is named also passes on other seeds.

use super::candidates::{Candidate, Judge, OWN_BANK, Pair};
use super::stages::SimulatedTables;
use crate::error::Result;
use crate::study::cases::WhatIf;
use crate::study::limits::goals::{Goal, Goals, Remedy, Verdict};

/// The pairs that are played again at once, and the most in all for one kind of remedy.
const PAIRS_AT_ONCE: usize = 3;
const MAX_PAIRS: usize = 12;

/// The most costs that are tried. Each halves the range that is left.
const MAX_COSTS: usize = 5;

/// The ruined runs that the nights should be enough for, at the highest ruin allowed.
const RUINS_TO_MEASURE: f64 = 100.0;

/// A small risk gets more nights than this only up to an eighth of all the trials.
const AFFORDABLE_NIGHTS: u64 = 10_000;

pub(super) struct RemedySearch<'a, 'tables> {
    pub goals: &'a Goals,
    pub candidates: &'a [Candidate],
    pub tables: &'a mut SimulatedTables<'tables>,
}

impl RemedySearch<'_, '_> {
    /// Each change of a single setting that would do. If there is none, one change of several.
    pub(super) fn remedies(&mut self) -> Result<Vec<Remedy>> {
        let survival = |pair: &Candidate| -pair.guest_survival().map_or(0.0, |it| it.value);
        let mut remedies = vec![self.smallest_bank(true)?, self.highest_cost()?];
        for (goal, size) in [
            (Goal::Survival, &survival as &dyn Fn(&Candidate) -> f64),
            (Goal::PricedOut, &|pair| pair.pair.priced_out),
        ] {
            remedies.push(self.nearest(&[goal], size)?.and_then(|pair| self.remedy(&pair)));
        }
        let mut remedies: Vec<_> =
            remedies.into_iter().flatten().filter(|it| it.changes() == 1).collect();
        // Money comes before the guests: their goals are eased only if money is not enough.
        let easiest_first =
            [Goal::Ruin, Goal::Ceiling, Goal::Profit, Goal::Survival, Goal::PricedOut];
        for count in 3..=easiest_first.len() {
            if remedies.is_empty() {
                remedies.extend(self.several_changes(&easiest_first[..count])?);
            }
        }
        Ok(remedies)
    }

    /// The smallest bank with which some limits meet every goal, even if it is less than the
    /// house's own. If it `is_the_answer`, more nights are played, which leaves less to allow for.
    pub(super) fn smallest_bank(&mut self, is_the_answer: bool) -> Result<Option<Remedy>> {
        let (goals, house) = (self.goals, self.goals.settings.house);
        let mut nearest =
            self.nearest(&[Goal::Ruin, Goal::Ceiling], &|pair| rough_bank(goals, pair))?;
        if is_the_answer && let Some(nearest) = &mut nearest {
            *nearest = self.play(&[nearest.pair], house.cost, house.total_nights() / 4)?.remove(0);
        }
        Ok(nearest.and_then(|pair| {
            Some(Remedy { bank: Some(pair.enough_bank?), ..Remedy::none(pair.limits()) })
        }))
    }

    /// Nearly the highest cost with which some limits meet every goal. A lower cost also lowers
    /// ruin, so each cost that is tried is played.
    fn highest_cost(&mut self) -> Result<Option<Remedy>> {
        let (goals, house) = (self.goals, self.goals.settings.house);
        let affordable = |pair: &Candidate| {
            // Each coin less a night spares the bank at most one coin for each night.
            let spare = (house.bank as f64 - rough_bank(goals, pair)) / house.nights as f64;
            least_take(goals, pair, 0.0).min(house.cost as f64 + spare)
        };
        let nearest = self.nearest(&[Goal::Profit, Goal::Ruin], &|pair| -affordable(pair))?;
        let Some(nearest) = nearest else { return Ok(None) };
        let (mut found, mut too_high) =
            (None::<u64>, self.cost_covered(&nearest).map_or(0, |cost| cost + 1).min(house.cost));
        // The highest cost that the take covers is often low enough. If not, and even no cost at
        // all is too high, the bisection is spared.
        let mut next = [too_high.saturating_sub(1), 0].into_iter();
        for _ in 0..MAX_COSTS + 2 {
            let cost = next.next().unwrap_or(found.unwrap_or(0).midpoint(too_high));
            if cost >= too_high || found >= Some(cost) {
                break;
            }
            if self.try_out(&[nearest.pair], cost)?.iter().all(Candidate::meets_goals) {
                found = Some(cost);
            } else {
                too_high = cost;
            }
        }
        Ok(found.map(|cost| Remedy { cost: Some(cost), ..Remedy::none(nearest.limits()) }))
    }

    /// Changes that mend all of `goals` at once, for the pair that covers the most of the cost.
    fn several_changes(&mut self, goals: &[Goal]) -> Result<Option<Remedy>> {
        let (all, cost) = (self.goals, self.goals.settings.house.cost);
        // The bank only parts pairs that cover about as much.
        let size = |pair: &Candidate| {
            let uncovered = 1.0 - least_take(all, pair, 0.0) / cost.max(1) as f64;
            pair.pair.priced_out + uncovered.max(0.0) + 0.1 * libm::log1p(rough_bank(all, pair))
        };
        let Some(mut nearest) = self.nearest(goals, &size)? else { return Ok(None) };
        let mut lower_cost = None;
        if nearest.standing.on(Goal::Profit) != Verdict::Met {
            let Some(cost) = self.cost_covered(&nearest) else { return Ok(None) };
            (nearest, lower_cost) = (self.try_out(&[nearest.pair], cost)?.remove(0), Some(cost));
        }
        let remedy = self.remedy(&nearest).map(|remedy| Remedy { cost: lower_cost, ..remedy });
        Ok(remedy.filter(|remedy| remedy.changes() > 0))
    }

    /// The bank and the goals for guests that `pair` needs, by figures that were judged strictly.
    fn remedy(&self, pair: &Candidate) -> Option<Remedy> {
        let (mut remedy, misses) =
            (Remedy::none(pair.limits()), |goal| pair.standing.on(goal) != Verdict::Met);
        if misses(Goal::Ruin) || misses(Goal::Ceiling) {
            remedy.bank = Some(pair.enough_bank?);
        }
        if misses(Goal::Survival) {
            let (_, ruined) =
                strictly(self.goals).range(Goal::Survival, &pair.pair, Some(&pair.figures));
            remedy.min_survival = Some(((1.0 - ruined).max(0.0) * 100.0).floor() / 100.0);
        }
        if misses(Goal::PricedOut) {
            remedy.max_priced_out = Some((pair.pair.priced_out * 100.0).ceil() / 100.0);
        }
        Some(remedy)
    }

    /// The highest cost that the take of `pair` covers on any seed.
    fn cost_covered(&self, pair: &Candidate) -> Option<u64> {
        let caution = self.goals.settings.house.caution_to_repeat(pair.figures.nights);
        let take = least_take(self.goals, pair, caution);
        (take >= 0.0).then_some(take as u64)
    }

    /// The pair with the least `size` that is sure to meet every goal but those `excused`.
    fn nearest(
        &mut self,
        excused: &[Goal],
        size: &dyn Fn(&Candidate) -> f64,
    ) -> Result<Option<Candidate>> {
        let reaches = |pair: &Candidate, least: Verdict| {
            Goal::all().all(|goal| excused.contains(&goal) || pair.standing.on(goal) >= least)
        };
        let cost = self.goals.settings.house.cost;
        let may_pay = |pair: &Candidate| {
            excused.contains(&Goal::Profit) || least_take(self.goals, pair, 0.0) >= cost as f64
        };
        let hopeful =
            self.candidates.iter().filter(|pair| reaches(pair, Verdict::Open) && may_pay(pair));
        let mut hopeful: Vec<_> = hopeful.collect();
        hopeful.sort_by(|a, b| size(a).total_cmp(&size(b)).then(a.maximum().cmp(&b.maximum())));
        let mut shortlist: Vec<Pair> = Vec::new();
        for pair in hopeful {
            let described = |pair: &Pair| (pair.limits, WhatIf::AsDescribed);
            let is_new =
                |listed: &Pair| !self.tables.are_alike(described(listed), described(&pair.pair));
            if shortlist.len() < MAX_PAIRS && shortlist.iter().all(is_new) {
                shortlist.push(pair.pair);
            }
        }
        for pairs in shortlist.chunks(PAIRS_AT_ONCE) {
            let sure =
                self.try_out(pairs, cost)?.into_iter().filter(|pair| reaches(pair, Verdict::Met));
            if let Some(nearest) = sure.min_by(|a, b| size(a).total_cmp(&size(b))) {
                return Ok(Some(nearest));
            }
        }
        Ok(None)
    }

    fn try_out(&mut self, pairs: &[Pair], cost: u64) -> Result<Vec<Candidate>> {
        self.play(pairs, cost, self.goals.settings.house.total_nights() / 32)
    }

    /// Plays at least `nights` fresh nights of `pairs` at this `cost`, and judges them strictly.
    fn play(&mut self, pairs: &[Pair], cost: u64, nights: u64) -> Result<Vec<Candidate>> {
        let judge = strictly(&self.goals.with(|settings| settings.cost(cost)));
        let house = judge.goals.settings.house;
        let affordable = (house.total_nights() / 8).max(AFFORDABLE_NIGHTS);
        let to_measure = ((RUINS_TO_MEASURE / house.max_ruin) as u64).min(affordable);
        let nights = nights.max(to_measure).min(house.total_nights());
        let cases: Vec<_> = pairs.iter().flat_map(|pair| judge.goals.judged(pair.limits)).collect();
        let played = self.tables.try_out(&cases, house, nights)?;
        let candidate = |&pair: &Pair| {
            let figures = |case| played.get(&(pair.limits, case));
            judge.candidate(pair, judge.standing(&pair, figures), figures)
        };
        Ok(pairs.iter().filter_map(candidate).collect())
    }
}

fn strictly(goals: &Goals) -> Judge {
    let caution = |goals: &Goals, nights| goals.settings.house.caution_to_repeat(nights);
    Judge { goals: goals.clone(), bank: OWN_BANK, caution }
}

/// About the bank that `pair` needs, which is infinite if nothing shows it.
fn rough_bank(goals: &Goals, pair: &Candidate) -> f64 {
    let for_ruin = pair.worst_bank_needed.map_or(f64::INFINITY, |needed| needed.value);
    for_ruin.max(goals.bank_for_ceiling(pair.maximum()) as f64)
}

/// The lowest take of `pair` in the cases that must cover the cost, at the low end of an interval
/// that is widened by `caution`.
fn least_take(goals: &Goals, pair: &Candidate, caution: f64) -> f64 {
    let best_play = pair.best_play.iter().filter(|_| !goals.settings.as_described);
    let takes = best_play.chain([&pair.figures]).map(|figures| figures.take.widened(caution).0);
    takes.fold(f64::INFINITY, f64::min)
}
