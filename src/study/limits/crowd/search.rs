//! Decides which tables need more trials, and plays them until the choice of limits is settled.
//!
//! Most pairs are plainly good or bad after a few trials. So all start with few, and a table gets
//! more only while its figures leave some question open that could change a choice. The same
//! nights answer for the house's own bank and for each other bank that is asked about.

use std::collections::BTreeSet;

use super::candidate_limits::{between, neighbours};
use super::candidates::{
    Candidate, GoalVerdict, LimitGoal, Standing, TAKE_TOLERANCE, choose, preference,
};
use super::trials::{Budget, OWN_BANK, SimulatedTables, TableId};
use crate::engine::Runner;
use crate::error::Result;
use crate::game::AnteLimits;
use crate::stats::Z_95;
use crate::study::crowd::{CrowdSimulation, HouseFigures};
use crate::study::limits::Limits;

/// The factor by which intervals are widened at every stage but a table's last: to 3.1 standard
/// errors in place of 2. Judging a pair at many stages would otherwise give chance many tries at a
/// wrong verdict.
pub(crate) const EARLY_CAUTION: f64 = 1.6;

/// Only this many doubtful pairs are played at once for a bank, the highest takes first. If one of
/// them meets the goals, those that take much less cease to matter.
const DOUBTFUL_AT_ONCE: usize = 4;

/// The most gaps between neighbours that are filled at once for a bank, the highest takes first.
const GAPS_AT_ONCE: usize = 12;

/// A pair of limits, and the tables on which it is judged.
pub(super) struct Pair {
    pub limits: AnteLimits,
    pub described: TableId,
    pub best_play: TableId,
    /// The table at which everyone makes the side bet, if there is an optional one.
    pub side_bet: Option<TableId>,
}

pub(super) struct Search<'a> {
    goals: &'a Limits,
    budget: Budget,
    /// Whether good players beat the rules, so that no pair can be chosen.
    is_beaten: bool,
    pub trials: SimulatedTables<'a>,
    /// The index of the simulation in which everyone makes the optional side bet.
    side_bet: Option<usize>,
    pub pairs: Vec<Pair>,
    /// For each of the simulation's banks, the indices of the pairs that may be chosen for it.
    pub choices: Vec<Vec<usize>>,
    /// The index of the pair that the rules post now, if it is to be judged.
    pub posted: Option<usize>,
    /// Whether to look between the listed limits, and to play on for figures that are shown beside
    /// the choice. A short search does neither.
    pub is_thorough: bool,
}

impl<'a> Search<'a> {
    /// Sets up the tables for the limits that are `listed` for each bank, and for the `posted`
    /// ones, but plays nothing.
    pub(super) fn new(
        goals: &'a Limits,
        (simulation, side_bet): (CrowdSimulation<'a>, Option<CrowdSimulation<'a>>),
        (listed, posted): (&[Vec<AnteLimits>], Option<AnteLimits>),
        is_beaten: bool,
    ) -> Result<Self> {
        let budget = Budget::new(&simulation);
        let mut trials = SimulatedTables::new(simulation, budget.first, budget.most);
        let side_bet = side_bet.map(|simulation| {
            trials.simulations.push(simulation);
            trials.simulations.len() - 1
        });
        let (pairs, choices) = (Vec::new(), Vec::new());
        let mut search = Self {
            goals,
            budget,
            is_beaten,
            trials,
            side_bet,
            pairs,
            choices,
            posted: None,
            is_thorough: false,
        };
        for listed in listed {
            let pairs = listed.iter().map(|&limits| search.pair(limits)).collect::<Result<_>>()?;
            search.choices.push(pairs);
        }
        search.posted = posted.map(|limits| search.pair(limits)).transpose()?;
        Ok(search)
    }

    /// The index of the pair with these `limits`, which is added if it is new.
    fn pair(&mut self, limits: AnteLimits) -> Result<usize> {
        if let Some(at) = self.pairs.iter().position(|pair| pair.limits == limits) {
            return Ok(at);
        }
        let trials = &mut self.trials;
        let mut table = |simulation: usize| -> Result<TableId> {
            let terms = trials.simulations[simulation].terms_at(limits)?;
            Ok(trials.table(simulation, terms))
        };
        let (described, side_bet) = (table(0)?, self.side_bet.map(table).transpose()?);
        let terms = trials.terms(described).clone();
        let terms = trials.simulations[0].at_best_play(&terms)?;
        self.pairs.push(Pair { limits, described, best_play: trials.table(0, terms), side_bet });
        Ok(self.pairs.len() - 1)
    }

    /// Plays until the choice for every bank is settled, or the run is stopped. Where no pair meets
    /// the goals, a thorough search goes on to try the limits between neighbours that fail for
    /// opposite reasons.
    pub(super) fn run(&mut self, runner: &Runner) -> Result<()> {
        self.settle(runner);
        for bank in 0..self.choices.len() {
            let limits: Vec<_> =
                self.choices[bank].iter().map(|&at| self.pairs[at].limits).collect();
            let is_needed = self.is_thorough && self.chosen(bank).is_none() && !self.is_beaten;
            let mut gaps = if is_needed { neighbours(&limits, self.goals) } else { Vec::new() };
            while !gaps.is_empty() && !runner.stopped() {
                let mut narrower = Vec::new();
                for [low, high] in self.promising(&gaps, bank)? {
                    let inside = between(low, high, self.goals.step);
                    for &limits in &inside {
                        let pair = self.pair(limits)?;
                        self.choices[bank].push(pair);
                    }
                    let line = [vec![low], inside, vec![high]].concat();
                    narrower.extend(line.windows(2).map(|ends| [ends[0], ends[1]]));
                }
                self.choices[bank]
                    .sort_by_key(|&at| (self.pairs[at].limits.min, self.pairs[at].limits.max));
                self.choices[bank].dedup();
                self.settle(runner);
                gaps = narrower;
            }
        }
        Ok(())
    }

    /// Those of the `gaps` between neighbours that are most worth filling. Of gaps whose ends play
    /// the same tables, only the first is kept, which has the lowest minimum.
    fn promising(&mut self, gaps: &[[AnteLimits; 2]], bank: usize) -> Result<Vec<[AnteLimits; 2]>> {
        let (mut kept, mut seen) = (Vec::new(), BTreeSet::new());
        for &[low, high] in gaps {
            let ends = [self.pair(low)?, self.pair(high)?];
            if !between(low, high, self.goals.step).is_empty()
                && self.may_hide_an_answer(ends, bank)
                && seen.insert(ends.map(|pair| self.pairs[pair].described))
            {
                let take = self.described(ends[1]).map_or(0.0, |it| it.take_per_night);
                kept.push((take, [low, high]));
            }
        }
        kept.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(kept.into_iter().take(GAPS_AT_ONCE).map(|(_, gap)| gap).collect())
    }

    /// Whether the limits between two neighbours are worth trying: the two fail for opposite
    /// reasons, or only one of them fails.
    fn may_hide_an_answer(&self, ends: [usize; 2], bank: usize) -> bool {
        let [Some(low), Some(high)] = ends.map(|pair| self.standing(pair, bank)) else {
            return false;
        };
        let [ours, theirs] = [&low, &high].map(Standing::goals_missed);
        let has_guests = |pair| self.described(pair).is_some_and(|figures| figures.has_guests);
        ends.into_iter().all(has_guests)
            && !(ours.is_empty() && theirs.is_empty())
            && ours.iter().all(|goal| !theirs.contains(goal))
    }

    /// Plays until no table needs more trials, or the run is stopped.
    pub(super) fn settle(&mut self, runner: &Runner) {
        while !runner.stopped() {
            let banks = 0..self.choices.len();
            let wanted: Vec<_> = banks.flat_map(|bank| self.tables_wanted(bank)).collect();
            if wanted.is_empty() {
                return;
            }
            self.trials.play(&wanted, runner);
        }
    }

    /// The tables that need more trials before the choice for `bank` can be relied on and shown.
    fn tables_wanted(&self, bank: usize) -> Vec<TableId> {
        let pairs = self.choices[bank].iter().chain(&self.posted);
        let described: Vec<_> = pairs.map(|&pair| self.pairs[pair].described).collect();
        let mut wanted = self.short_of(1, described);
        if wanted.is_empty() {
            let mut standings = self.standings(bank);
            standings.sort_by(|(_, a), (_, b)| b.take.total_cmp(&a.take));
            wanted = self.wanted_for_choice(&standings, bank);
            if let Some(posted) = self.posted.filter(|_| self.is_thorough && bank == OWN_BANK) {
                if wanted.is_empty() && self.chosen(bank).is_none() {
                    wanted = self.wanted_for_remedies(&standings);
                }
                wanted.extend(self.wanted_for_showing(&standings, posted));
            }
        }
        wanted
    }

    /// The tables whose figures could still change the choice for `bank`. `standings` has each
    /// pair's index and standing, with the highest take first.
    fn wanted_for_choice(&self, standings: &[(usize, Standing)], bank: usize) -> Vec<TableId> {
        let (chosen, most) = (self.chosen(bank), self.budget.most_at(bank));
        let with_verdict = |verdict| {
            let pairs = standings.iter().filter(move |(_, it)| it.verdict() == verdict);
            pairs.map(|&(pair, _)| pair)
        };
        let met: Vec<_> = with_verdict(GoalVerdict::Met).collect();
        let is_wider = |pair: usize, than: usize| {
            preference(self.pairs[pair].limits) < preference(self.pairs[than].limits)
        };
        let is_outdone =
            |pair| met.iter().any(|&rival| self.takes_as_much(pair, rival) == Some(false));
        // A pair can change the choice by outdoing the chosen one, or by being chosen itself.
        let could_change_choice = |&pair: &usize| {
            chosen.is_none_or(|chosen| {
                self.takes_as_much(chosen, pair) != Some(true)
                    || (is_wider(pair, chosen) && !is_outdone(pair))
            })
        };

        let doubtful = with_verdict(GoalVerdict::TooClose).filter(could_change_choice);
        let doubtful = doubtful.map(|pair| self.doubtful_tables(pair, bank, most));
        let doubtful = doubtful.filter(|tables| !tables.is_empty()).take(DOUBTFUL_AT_ONCE);
        let mut wanted: Vec<_> = doubtful.flatten().collect();
        let Some(chosen) = chosen else { return wanted };
        for pair in met.iter().copied().filter(could_change_choice) {
            let compared = match self.takes_as_much(chosen, pair) {
                Some(true) => [pair, met[0]],
                _ => [chosen, pair],
            };
            // Only the stages that both have played count, so the one that is behind goes first.
            let tables = compared.map(|pair| self.pairs[pair].described);
            let behind = self.trials.played(tables[0]).min(self.trials.played(tables[1]));
            wanted.extend(self.short_of(most.min(behind + 1), tables));
        }
        let enough = if bank == OWN_BANK { self.budget.quoted } else { self.budget.shown };
        wanted.extend(self.short_of(enough, self.judged_tables(chosen)));
        wanted
    }

    /// The tables whose figures cannot change the choice, but are too rough to show beside it.
    fn wanted_for_showing(&self, standings: &[(usize, Standing)], posted: usize) -> Vec<TableId> {
        let Budget { shown, quoted, .. } = self.budget;
        let mut wanted = self.short_of(shown, self.judged_tables(posted));
        wanted.extend(self.doubtful_tables(posted, OWN_BANK, quoted));
        let chosen_minimum = self.chosen(OWN_BANK).map(|pair| self.pairs[pair].limits.min);
        for &(pair, ref standing) in standings {
            wanted.extend(self.doubtful_tables(pair, OWN_BANK, shown));
            if standing.goals_missed() == [LimitGoal::Ruin] {
                // An owner may ask what bank a higher maximum would need.
                let is_asked = chosen_minimum == Some(standing.limits.min)
                    && self
                        .candidate(pair, OWN_BANK)
                        .is_some_and(|it| it.worst_bank_needed().is_none());
                wanted.extend(
                    self.short_of(if is_asked { shown } else { 1 }, self.judged_tables(pair)),
                );
            }
        }
        wanted
    }

    /// With nothing to choose, the answer names the smallest bank, or the highest survival goal,
    /// that would do. These are the tables of the few pairs that come nearest to giving each.
    fn wanted_for_remedies(&self, standings: &[(usize, Standing)]) -> Vec<TableId> {
        let mut wanted = Vec::new();
        for goal in [LimitGoal::Ruin, LimitGoal::Survival] {
            let shortfall = |pair: usize| match (goal, self.candidate(pair, OWN_BANK)?) {
                (LimitGoal::Ruin, pair) => pair.worst_bank_needed.value(),
                (_, pair) => Some(-pair.guest_survival()?.value),
            };
            let missing_only_it = standings.iter().filter(|(_, it)| it.goals_missed() == [goal]);
            let mut nearest: Vec<_> = missing_only_it
                .map(|&(pair, _)| (shortfall(pair).unwrap_or(f64::MAX), pair))
                .collect();
            nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
            nearest.dedup_by_key(|(_, pair)| self.pairs[*pair].described);
            for &(_, pair) in nearest.iter().take(DOUBTFUL_AT_ONCE) {
                wanted.extend(self.short_of(self.budget.quoted, self.judged_tables(pair)));
            }
        }
        wanted
    }

    /// Those of `tables` that have had fewer than `trials` trials.
    fn short_of(&self, trials: u64, tables: impl IntoIterator<Item = TableId>) -> Vec<TableId> {
        tables.into_iter().filter(|&table| self.trials.played(table) < trials).collect()
    }

    /// Whether `pair` takes as much as `rival`, to within the tolerance, or `None` if that is not
    /// yet clear. It is clear once their difference on shared nights is significant, and has the
    /// same sign as the difference of their overall means.
    fn takes_as_much(&self, pair: usize, rival: usize) -> Option<bool> {
        let [ours, theirs] = [pair, rival].map(|at| self.pairs[at].described);
        let share = 1.0 - TAKE_TOLERANCE;
        let take = |pair| self.described(pair).map_or(0.0, |figures| figures.take_per_night);
        let by_means = take(pair) >= share * take(rival);
        let (lead, error) = self.trials.lead(ours, theirs, share);
        let is_clear = lead.abs() >= EARLY_CAUTION * Z_95 * error && (lead >= 0.0) == by_means;
        (ours == theirs || is_clear).then_some(by_means)
    }

    /// The tables whose ruin `pair` must keep within the goal.
    fn judged_tables(&self, pair: usize) -> Vec<TableId> {
        let Pair { described, best_play, side_bet, .. } = self.pairs[pair];
        let others = [Some(best_play), side_bet].into_iter().flatten();
        [described].into_iter().chain(others.filter(|_| !self.goals.as_described)).collect()
    }

    /// Each table of `pair` with each goal on which it is too close to call at `bank`.
    fn open_questions(&self, pair: usize, bank: usize) -> Vec<(TableId, LimitGoal)> {
        let (described, judged) = (self.pairs[pair].described, self.judged_tables(pair));
        let mut questions: Vec<_> = judged.iter().map(|&table| (table, LimitGoal::Ruin)).collect();
        questions.extend([(described, LimitGoal::Profit), (described, LimitGoal::Survival)]);
        questions.retain(|&(table, goal)| self.verdict(table, goal, bank) == GoalVerdict::TooClose);
        questions
    }

    /// The tables on which `pair` is too close to call at `bank`, if up to `most` trials could show
    /// that it meets the goals.
    fn doubtful_tables(&self, pair: usize, bank: usize, most: u64) -> Vec<TableId> {
        if self.standing(pair, bank).is_none_or(|it| it.verdict() != GoalVerdict::TooClose) {
            return Vec::new();
        }
        let questions = self.open_questions(pair, bank);
        let is_hopeless = questions.iter().any(|&question| self.is_hopeless(question, bank, most));
        self.short_of(
            if is_hopeless { 1 } else { most },
            questions.into_iter().map(|(table, _)| table),
        )
    }

    /// Whether even `most` trials are unlikely to show that `table` meets `goal` at `bank`.
    fn is_hopeless(&self, (table, goal): (TableId, LimitGoal), bank: usize, most: u64) -> bool {
        let Some(figures) = self.trials.figures(table) else { return false };
        let house = &self.goals.house;
        let is_on_wrong_side = match goal {
            // A profit that hangs on rare nights has no interval, and so no verdict.
            LimitGoal::Profit => figures.take_per_night < house.cost as f64,
            _ => goal.verdict(figures, bank, self.goals, 0.0) == GoalVerdict::Failed,
        };
        let is_too_rare_to_see = match goal {
            LimitGoal::Profit => false,
            LimitGoal::Ruin => house.max_ruin * ((most * house.nights) as f64) < 3.0,
            LimitGoal::Survival => self.goals.min_survival == 1.0,
        };
        // A short search does not wait for rare nights that might yet bring a profit.
        let has_enough_trials =
            4 * figures.trials >= most || (goal == LimitGoal::Profit && !self.is_thorough);
        is_too_rare_to_see || (is_on_wrong_side && has_enough_trials)
    }

    /// Whether `table` meets `goal` at `bank`. One that has not been played is too close to call.
    fn verdict(&self, table: TableId, goal: LimitGoal, bank: usize) -> GoalVerdict {
        let Some(figures) = self.trials.figures(table) else { return GoalVerdict::TooClose };
        let caution = if figures.trials >= self.budget.most_at(bank) { 1.0 } else { EARLY_CAUTION };
        match goal {
            // Under rules that good players beat, no profit can be counted on.
            LimitGoal::Profit if self.is_beaten => GoalVerdict::Failed,
            _ => goal.verdict(figures, bank, self.goals, caution),
        }
    }

    fn described(&self, pair: usize) -> Option<&HouseFigures> {
        self.trials.figures(self.pairs[pair].described)
    }

    /// How `pair` stands at `bank`, with the ruin of its worst table. `None` if it is unplayed.
    fn standing(&self, pair: usize, bank: usize) -> Option<Standing> {
        self.standing_on(pair, &self.judged_tables(pair), bank)
    }

    /// How `pair` stands on `tables`, the first of which gives its profit and survival.
    fn standing_on(&self, pair: usize, tables: &[TableId], bank: usize) -> Option<Standing> {
        let verdicts = LimitGoal::ALL.map(|goal| {
            let tables = if goal == LimitGoal::Ruin { tables } else { &tables[..1] };
            let verdicts = tables.iter().map(|&table| self.verdict(table, goal, bank));
            verdicts.fold(GoalVerdict::Met, GoalVerdict::min)
        });
        let take = self.trials.figures(tables[0])?.take_per_night;
        Some(Standing { limits: self.pairs[pair].limits, take, verdicts })
    }

    fn standings(&self, bank: usize) -> Vec<(usize, Standing)> {
        let standing = |&pair: &usize| Some((pair, self.standing(pair, bank)?));
        self.choices[bank].iter().filter_map(standing).collect()
    }

    /// The index of the pair to post with `bank`.
    pub(super) fn chosen(&self, bank: usize) -> Option<usize> {
        let (pairs, standings): (Vec<_>, Vec<_>) = self.standings(bank).into_iter().unzip();
        choose(&standings).map(|at| pairs[at])
    }

    /// The figures and verdicts of `pair` at `bank`, unless the run was stopped before it played.
    pub(super) fn candidate(&self, pair: usize, bank: usize) -> Option<Candidate> {
        self.candidate_on(pair, &self.judged_tables(pair), bank)
    }

    /// The same, with `pair` judged on `tables` alone.
    pub(super) fn candidate_on(
        &self,
        pair: usize,
        tables: &[TableId],
        bank: usize,
    ) -> Option<Candidate> {
        let at_bank = |&table: &TableId| Some(self.trials.figures(table)?.at_bank(bank));
        let judged: Vec<_> = tables.iter().map(at_bank).collect();
        Some(Candidate::new(self.standing_on(pair, tables, bank)?, judged))
    }

    /// Plays `tables` until each has the trials for a figure that is only shown.
    pub(super) fn play_to_show(&mut self, tables: &[TableId], runner: &Runner) {
        while !runner.stopped() {
            let wanted = self.short_of(self.budget.shown, tables.iter().copied());
            if wanted.is_empty() {
                return;
            }
            self.trials.play(&wanted, runner);
        }
    }
}
