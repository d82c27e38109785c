//! Searches for the minimum and maximum to post for a crowd.
//!
//! `candidate_limits.rs` lists the pairs of limits to try. This file simulates them, and
//! `candidates.rs` judges each against the goals and chooses one.
//!
//! Most pairs are plainly good or bad after a few trials. So all start with few, and the trials are
//! doubled, stage by stage, only for pairs with a goal inside a figure's confidence interval.

mod candidate_limits;
mod candidates;
#[cfg(test)]
mod tests;

pub(crate) use candidates::GoalVerdict;
pub use candidates::{Candidate, PairAdvice};
#[cfg(feature = "cli")]
pub(crate) use candidates::{LimitGoal, TAKE_TOLERANCE};
use candidates::{choose, take_to_match};

use super::Limits;
use crate::engine::{Plan, Runner};
use crate::error::{Error, Result};
use crate::game::AnteLimits;
use crate::scenario::{AnyGame, Rules};
use crate::stats::Check;
use crate::study::crowd::{Crowd, CrowdSimulation, CrowdTerms, HouseTally};

/// The factor by which intervals are widened at every stage but a pair's last: to 3.1 standard
/// errors in place of 2. Judging a pair at many stages would otherwise give chance many tries at a
/// wrong verdict.
const EARLY_CAUTION: f64 = 1.6;

/// Before it is declared too close to call, a pair that could be chosen gets the trials asked for
/// times this factor. Any other pair gets those trials divided by it.
const TRIALS_FACTOR: u64 = 2;

/// The limits that the rules post now are quoted whatever their verdict. So they get at least the
/// trials asked for divided by this.
const POSTED_SHARE: u64 = 8;

impl Limits {
    /// Finds the minimum and maximum to post for a crowd. [`Self::purse`] and [`Self::wanted_max`]
    /// have no part in it.
    ///
    /// # Errors
    ///
    /// Fails if a setting or a goal is out of range, if the minimums and maximums make no pair or
    /// more than 5,000, or if the rules or the crowd are ones that
    /// [`Takings::run`](crate::Takings::run) refuses.
    pub fn run_crowd(
        &self,
        rules: &Rules,
        crowd: &Crowd,
    ) -> std::result::Result<PairAdvice, Error> {
        let game = crowd.table(rules).solve()?;
        CrowdLimitSearch::new(self, rules, &game, crowd)?.run(&Runner::new(self.threads)?)
    }
}

/// The trials so far at one simulated table. Pairs of limits that give every guest the same terms
/// share a table.
struct TableTrials {
    crowd_terms: CrowdTerms,
    tally: HouseTally,
    /// How many stages this table has played.
    stages: usize,
}

pub(crate) struct CrowdLimitSearch<'a> {
    goals: &'a Limits,
    game: &'a AnyGame,
    crowd: &'a Crowd,
    /// Whether good players beat the rules, so that no pair can be chosen.
    is_beaten: bool,
    simulation: CrowdSimulation<'a>,
    /// The trials that each stage adds. No two stages share any dice.
    stages: Vec<Plan>,
    tables: Vec<TableTrials>,
    /// Each pair of limits, with the index of its table.
    pairs: Vec<(AnteLimits, usize)>,
}

impl<'a> CrowdLimitSearch<'a> {
    /// Checks the goals and the crowd, and lists the pairs, but plays nothing. `game` must have a
    /// seat for each of the crowd's chairs.
    pub(crate) fn new(
        goals: &'a Limits,
        rules: &Rules,
        game: &'a AnyGame,
        crowd: &'a Crowd,
    ) -> Result<Self> {
        goals.check()?;
        crowd.check(rules, goals.house.night_rounds)?;
        let (simulation, stages) =
            (CrowdSimulation::new(rules, game, crowd, goals.house)?, stages(goals));
        let is_beaten = game.label().beaten().is_some();
        let mut search = Self {
            goals,
            game,
            crowd,
            is_beaten,
            simulation,
            stages,
            tables: Vec::new(),
            pairs: Vec::new(),
        };
        for limits in candidate_limits::pairs(goals, &crowd.guests, search.simulation.cover)? {
            let table = search.table_at(limits)?;
            search.pairs.push((limits, table));
        }
        Ok(search)
    }

    /// Plays stages until every pair is settled, and chooses one. If the run is stopped, the advice
    /// rests on the trials so far.
    pub(crate) fn run(mut self, runner: &Runner) -> Result<PairAdvice> {
        let posted = self.game.money().ante_limits();
        let posted = (posted, self.table_at(posted)?);
        self.play(&(0..self.tables.len()).collect::<Vec<_>>(), runner);
        if self.tables[0].tally.trials == 0 {
            return Err(Error::interrupted());
        }
        let candidates = loop {
            let (candidates, mut unsettled) = self.judge_pairs();
            let is_rough =
                self.tables[posted.1].tally.trials < self.goals.house.trials / POSTED_SHARE;
            unsettled.extend(self.judge(posted, false).1.or(is_rough.then_some(posted.1)));
            if unsettled.is_empty() || runner.stopped() {
                break candidates;
            }
            self.play(&unsettled, runner);
        };
        let chosen = choose(&candidates);
        let (mut best_play, mut all_play_best) = (None, false);
        if let Some((limits, at)) = chosen.map(|at| self.pairs[at]) {
            let best = self.simulation.at_best_play(&self.tables[at].crowd_terms)?;
            all_play_best = best == self.tables[at].crowd_terms;
            if !all_play_best {
                let best = (limits, self.table(best));
                best_play = self.settle(best, runner);
            }
        }
        let played = self.tables.iter().filter(|table| table.tally.trials > 0);
        let checks = played.map(|it| self.simulation.figures(&it.crowd_terms, &it.tally).check);
        let checks: Vec<Check> =
            checks.chain(self.game.money().plain_route_checks(self.goals.house.seed)).collect();
        Ok(PairAdvice {
            label: self.game.label().without_strategies(),
            goals: self.goals.clone(),
            crowd: self.crowd.clone(),
            candidates,
            chosen,
            posted: self.judge(posted, false).0,
            best_play,
            all_play_best,
            whole_coin_step: self.simulation.table.whole_coin_step(),
            trials_played: self.tables.iter().map(|table| table.tally.trials).sum(),
            checks,
        })
    }

    fn table_at(&mut self, limits: AnteLimits) -> Result<usize> {
        self.simulation.terms_at(limits).map(|crowd_terms| self.table(crowd_terms))
    }

    /// The index of the table with `crowd_terms`, which is added if it is new.
    fn table(&mut self, crowd_terms: CrowdTerms) -> usize {
        self.tables.iter().position(|table| table.crowd_terms == crowd_terms).unwrap_or_else(|| {
            self.tables.push(TableTrials {
                crowd_terms,
                tally: self.simulation.blank_tally(),
                stages: 0,
            });
            self.tables.len() - 1
        })
    }

    /// Plays the next stage of those `tables` that are furthest behind.
    fn play(&mut self, tables: &[usize], runner: &Runner) {
        let Some(stage) = tables.iter().map(|&at| self.tables[at].stages).min() else { return };
        let is_due = |at: &usize| tables.contains(at) && self.tables[*at].stages == stage;
        let due: Vec<_> = (0..self.tables.len()).filter(is_due).collect();
        let table_terms: Vec<_> = due.iter().map(|&at| &self.tables[at].crowd_terms).collect();
        for (at, tally) in
            due.into_iter().zip(self.simulation.play(&table_terms, self.stages[stage], runner))
        {
            self.tables[at].tally.merge(&tally);
            self.tables[at].stages += 1;
        }
    }

    /// Judges a pair on its trials so far. Also returns the index of its table, if that needs more
    /// trials. A pair that `could_win` is allowed more.
    fn judge(
        &self,
        (limits, at): (AnteLimits, usize),
        could_win: bool,
    ) -> (Candidate, Option<usize>) {
        let TableTrials { crowd_terms, tally, .. } = &self.tables[at];
        let trials = self.goals.house.trials;
        let most = if could_win { trials * TRIALS_FACTOR } else { trials.div_ceil(TRIALS_FACTOR) };
        let is_last_look = tally.trials >= most;
        let caution = if is_last_look { 1.0 } else { EARLY_CAUTION };
        let mut candidate = Candidate::new(
            limits,
            self.simulation.figures(crowd_terms, tally),
            self.goals,
            caution,
        );
        if self.is_beaten {
            candidate.fail_on_profit();
        }
        let needs_more = candidate.verdict() == GoalVerdict::TooClose && !is_last_look;
        (candidate, needs_more.then_some(at))
    }

    /// Judges every pair, and lists the tables that need more trials.
    fn judge_pairs(&self) -> (Vec<Candidate>, Vec<usize>) {
        let strictly: Vec<_> = self.pairs.iter().map(|&pair| self.judge(pair, true).0).collect();
        let least = take_to_match(&strictly).unwrap_or(f64::NEG_INFINITY);
        let judged = self
            .pairs
            .iter()
            .zip(&strictly)
            .map(|(&pair, it)| self.judge(pair, it.figures.take_per_night >= least));
        let (candidates, unsettled): (Vec<_>, Vec<_>) = judged.unzip();
        // The pair to post gets all the trials that were asked for. It plays them beside the
        // unsettled pairs, though one of those may yet beat it, to save rolling the dice twice.
        let chosen = choose(&candidates).map(|at| self.pairs[at].1);
        let chosen = chosen.filter(|&at| self.tables[at].tally.trials < self.goals.house.trials);
        (candidates, unsettled.into_iter().flatten().chain(chosen).collect())
    }

    /// Plays a new table until its goals are decided. Returns `None` if the run is stopped first.
    fn settle(
        &mut self,
        pair @ (_, table): (AnteLimits, usize),
        runner: &Runner,
    ) -> Option<Candidate> {
        loop {
            self.play(&[table], runner);
            if runner.stopped() {
                return None;
            }
            if let (candidate, None) = self.judge(pair, true) {
                return Some(candidate);
            }
        }
    }
}

/// Plans the stages. Each doubles the trials so far, and one of them ends at the number asked for.
fn stages(goals: &Limits) -> Vec<Plan> {
    let most = TRIALS_FACTOR * goals.house.trials;
    let halved = |&trials: &u64| {
        (trials > goals.house.trials || trials >= 2 * goals.first_look).then(|| trials.div_ceil(2))
    };
    let mut totals: Vec<u64> = std::iter::successors(Some(most), halved).collect();
    totals.reverse();
    let mut stages = vec![goals.house.plan(totals[0])];
    for pair in totals.windows(2) {
        stages.push(stages[stages.len() - 1].followed_by(pair[1] - pair[0]));
    }
    stages
}
