//! Finds the pair of limits to post for a crowd.
//!
//! Most pairs are plainly good or bad after a few trials. So all start with few, and only those
//! with a goal inside a figure's error get twice as many, again and again.

use super::candidates::{choose, take_to_match};
use super::{Candidate, Crowd, PairAdvice, Verdict, candidate_limits};
use crate::engine::{Plan, Runner};
use crate::error::{Error, Result};
use crate::game::AnteLimits;
use crate::scenario::{AnyGame, Rules};
use crate::stats::Check;
use crate::study::crowd::floor::Posting;
use crate::study::crowd::tally::HouseTally;
use crate::study::crowd::venue::Venue;
use crate::study::limits::Limits;

/// Looking again and again gives chance more tries, so every look but a pair's last asks for 3.1
/// standard errors in place of 2.
const EARLY_CAUTION: f64 = 1.6;

/// Before it is too close to call, a pair that could be chosen gets so many times the trials, and
/// any other that many times fewer.
const EFFORT: u64 = 2;

/// The pair now posted is quoted whatever its verdict, so it gets at least one in so many trials.
const POSTED_SHARE: u64 = 8;

impl Limits {
    /// Finds the minimum and maximum to post for a crowd. [`Self::purse`] and [`Self::wanted_max`]
    /// have no part in it.
    pub fn run_crowd(
        &self,
        rules: &Rules,
        crowd: &Crowd,
    ) -> std::result::Result<PairAdvice, Error> {
        let game = crowd.table(rules).solve()?;
        PairSearch::new(self, rules, &game, crowd)?.run(&Runner::new(self.threads)?)
    }
}

/// One table that is being played. Pairs that are the same to every guest share one.
struct Table {
    posting: Posting,
    tally: HouseTally,
    /// How many of the stages it has played.
    stages: usize,
}

pub(crate) struct PairSearch<'a> {
    goals: &'a Limits,
    game: &'a AnyGame,
    crowd: &'a Crowd,
    /// Whether good players beat the rules, so that no pair can be chosen.
    is_beaten: bool,
    venue: Venue<'a>,
    /// Each stage's own trials, on dice that no other has.
    stages: Vec<Plan>,
    tables: Vec<Table>,
    /// Each pair with its table.
    pairs: Vec<(AnteLimits, usize)>,
}

impl<'a> PairSearch<'a> {
    /// Checks everything, and plays nothing. The game has a seat for each of the crowd's chairs.
    pub(crate) fn new(
        goals: &'a Limits,
        rules: &Rules,
        game: &'a AnyGame,
        crowd: &'a Crowd,
    ) -> Result<Self> {
        goals.check()?;
        crowd.check(rules, goals.house.night_rounds)?;
        let (venue, stages) = (Venue::new(game, crowd, goals.house)?, stages(goals));
        let is_beaten = game.label().beaten().is_some();
        let mut search = Self {
            goals,
            game,
            crowd,
            is_beaten,
            venue,
            stages,
            tables: Vec::new(),
            pairs: Vec::new(),
        };
        for limits in candidate_limits::pairs(goals, &crowd.guests, search.venue.cover)? {
            let table = search.table_at(limits)?;
            search.pairs.push((limits, table));
        }
        Ok(search)
    }

    /// Once stopped, it gives what the trials so far can tell.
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
            let best = self.venue.at_best_play(&self.tables[at].posting)?;
            all_play_best = best == self.tables[at].posting;
            if !all_play_best {
                let best = (limits, self.table(best));
                best_play = self.settle(best, runner);
            }
        }
        let played = self.tables.iter().filter(|table| table.tally.trials > 0);
        let checks = played.map(|it| self.venue.figures(&it.posting, &it.tally).check);
        let checks: Vec<Check> =
            checks.chain(self.game.money().rule_book_checks(self.goals.house.seed)).collect();
        Ok(PairAdvice {
            label: self.game.label().without_strategies(),
            goals: self.goals.clone(),
            crowd: self.crowd.clone(),
            candidates,
            chosen,
            posted: self.judge(posted, false).0,
            best_play,
            all_play_best,
            whole_coin_step: self.venue.table.whole_coin_step(),
            trials_played: self.tables.iter().map(|table| table.tally.trials).sum(),
            checks,
        })
    }

    fn table_at(&mut self, limits: AnteLimits) -> Result<usize> {
        self.venue.posting(limits).map(|posting| self.table(posting))
    }

    fn table(&mut self, posting: Posting) -> usize {
        self.tables.iter().position(|table| table.posting == posting).unwrap_or_else(|| {
            self.tables.push(Table { posting, tally: self.venue.blank_tally(), stages: 0 });
            self.tables.len() - 1
        })
    }

    /// Plays the next stage of those `tables` that are furthest behind.
    fn play(&mut self, tables: &[usize], runner: &Runner) {
        let Some(stage) = tables.iter().map(|&at| self.tables[at].stages).min() else { return };
        let is_due = |at: &usize| tables.contains(at) && self.tables[*at].stages == stage;
        let due: Vec<_> = (0..self.tables.len()).filter(is_due).collect();
        let postings: Vec<_> = due.iter().map(|&at| &self.tables[at].posting).collect();
        for (at, tally) in
            due.into_iter().zip(self.venue.play(&postings, self.stages[stage], runner))
        {
            self.tables[at].tally.merge(&tally);
            self.tables[at].stages += 1;
        }
    }

    /// A pair as it stands, and its table if that needs more trials. One that `could_win` gets more.
    fn judge(
        &self,
        (limits, at): (AnteLimits, usize),
        could_win: bool,
    ) -> (Candidate, Option<usize>) {
        let Table { posting, tally, .. } = &self.tables[at];
        let trials = self.goals.house.trials;
        let most = if could_win { trials * EFFORT } else { trials.div_ceil(EFFORT) };
        let is_last_look = tally.trials >= most;
        let caution = if is_last_look { 1.0 } else { EARLY_CAUTION };
        let mut candidate =
            Candidate::new(limits, self.venue.figures(posting, tally), self.goals, caution);
        if self.is_beaten {
            candidate.fail_on_profit();
        }
        let needs_more = candidate.verdict() == Verdict::TooClose && !is_last_look;
        (candidate, needs_more.then_some(at))
    }

    fn judge_pairs(&self) -> (Vec<Candidate>, Vec<usize>) {
        let strictly: Vec<_> = self.pairs.iter().map(|&pair| self.judge(pair, true).0).collect();
        let least = take_to_match(&strictly).unwrap_or(f64::NEG_INFINITY);
        let judged = self
            .pairs
            .iter()
            .zip(&strictly)
            .map(|(&pair, it)| self.judge(pair, it.figures.take_per_night >= least));
        let (candidates, unsettled): (Vec<_>, Vec<_>) = judged.unzip();
        // The figures of the pair to post deserve all the trials that were asked for. It gets
        // them beside the others, though it may yet be beaten, as that spares rolling the dice twice.
        let chosen = choose(&candidates).map(|at| self.pairs[at].1);
        let chosen = chosen.filter(|&at| self.tables[at].tally.trials < self.goals.house.trials);
        (candidates, unsettled.into_iter().flatten().chain(chosen).collect())
    }

    /// Plays a new table until its goals are decided. `None` if the run is stopped first.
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

/// Each brings the trials so far to twice as many, by way of the number that was asked for.
fn stages(goals: &Limits) -> Vec<Plan> {
    let most = EFFORT * goals.house.trials;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stages_double_the_trials_by_way_of_the_number_asked_for() {
        let own = |trials| stages(&Limits::new(1).trials(trials)).into_iter().map(|it| it.total);
        assert!(own(30).eq([30, 30]) && own(500).eq([125, 125, 250, 500]));
    }
}
