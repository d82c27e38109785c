//! Searches for the minimum and maximum to post for a crowd.
//!
//! `candidate_limits.rs` lists the pairs of limits to try, and `candidates.rs` judges one of them.
//! `race.rs` chooses among them, on the nights of `stages.rs`. Once the choice is made, one more
//! pass gives the figures that are shown beside it, and `remedies.rs` finds what else would do.

mod advice;
mod candidate_limits;
mod candidates;
#[cfg(test)]
mod owner_tests;
mod race;
mod remedies;
mod stages;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::slice;

pub use advice::{BankChoice, PairAdvice, WhatIfOutlook};
pub use candidates::Candidate;
use candidates::{BankId, OWN_BANK, Pair};
pub(crate) use race::TAKE_TOLERANCE;
use race::{Entry, Race};
use remedies::RemedySearch;
use stages::{Case, FIRST_STAGE_NIGHTS, SimulatedTables};

use super::Limits;
use super::goals::{Goal, Goals, Verdict, range_of};
use crate::engine::Runner;
use crate::error::{Error, ErrorKind, Result};
use crate::game::AnteLimits;
use crate::scenario::{Rules, Scenario};
use crate::study::cases::{CaseGames, WhatIf};
use crate::study::crowd::{Crowd, CrowdCases};
use crate::study::risk::Risk;

/// The most gaps between neighbours that are filled at once, the highest takes first.
const GAPS_AT_ONCE: usize = 12;

/// The fewest nights for the figures of a pair that is only listed.
const MIN_LISTED_NIGHTS: u64 = 128;

impl Limits {
    /// Finds the minimum and maximum to post for a crowd or a party. [`Self::purse`] and
    /// [`Self::wanted_max`] have no part in it.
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
        CrowdSearch::new(self, &crowd.table(rules), crowd)?.run(&Runner::new(self.threads)?)
    }

    /// The same goals with an eighth of the trials, for a search whose limits will not be advised.
    pub(crate) fn with_fewer_trials(self) -> Self {
        let (trials, least) =
            (self.house.trials(), (8 * FIRST_STAGE_NIGHTS).div_ceil(self.house.nights));
        self.trials((trials / 8).max(trials.min(least)))
    }
}

/// A search whose input has been checked, and which has played nothing yet.
pub(crate) struct CrowdSearch<'a> {
    settings: &'a Limits,
    crowd: &'a Crowd,
    pub games: CaseGames,
    /// The limits to try for the house's own bank.
    listed: Vec<AnteLimits>,
    /// The players at the table where the owner's own purse must last, if it must.
    pub purse_table: Option<usize>,
    /// Whether to leave out the other banks and the remedies.
    pub is_brief: bool,
}

impl<'a> CrowdSearch<'a> {
    /// `table` has a seat for each of the crowd's chairs, with best play in each.
    pub(crate) fn new(settings: &'a Limits, table: &Scenario, crowd: &'a Crowd) -> Result<Self> {
        settings.check()?;
        crowd.check(&table.rules, settings.house.night_rounds)?;
        let games = CaseGames::solve(table)?;
        let listed = candidate_limits::pairs(settings, &crowd.guests, games.described.money())?;
        Ok(Self { settings, crowd, games, listed, purse_table: None, is_brief: false })
    }

    /// Chooses the limits, and works out what is shown beside them. If the run is stopped, the
    /// advice rests on the stages that were finished.
    pub(crate) fn run(&self, runner: &Runner) -> Result<PairAdvice> {
        self.choose(runner)?.advise()
    }

    /// Runs the race for the house's own bank, and nothing more.
    pub(crate) fn choose<'s>(&'s self, runner: &'s Runner) -> Result<Choice<'s>> {
        let (Self { settings, games, .. }, house) = (self, self.settings.house);
        let mut banks = vec![house.bank];
        banks.extend(candidate_limits::other_banks(house.bank).filter(|_| !self.is_brief));
        let cases = CrowdCases::new(games, self.crowd, house.night_rounds)?;
        let tables = SimulatedTables::new(cases, house, &banks, runner);
        let what_if = games.of_crowd(self.crowd.is_party);
        let goals = Goals::new(&settings.for_crowd(self.crowd), games, what_if, runner)?;
        let mut purses = Vec::new();
        if let Some(players) = self.purse_table {
            let table = games.scenario.clone().players(players).solve()?;
            purses = settings.purse_risks(table.money(), runner)?;
        }
        let mut own = Race::new(goals, OWN_BANK, &tables);
        let mut choice = Choice { search: self, banks, tables, purses, own: own.clone() };
        own.enter(choice.pairs(&self.listed)?);
        // The limits now posted are part of any advice, even that of a run which is soon stopped.
        let posted = (games.described.money().ante_limits(), WhatIf::AsDescribed);
        choice.tables.play_next_stage(&[(posted, 1)])?;
        unless_stopped(choice.settle(&mut own))?;
        Ok(Choice { own, ..choice })
    }
}

/// Turns the error of a stopped run into no result, so that what was finished can be shown.
fn unless_stopped<T: Default>(result: Result<T>) -> Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(T::default()),
        result => result,
    }
}

/// A search that has made its choice for the house's own bank.
pub(crate) struct Choice<'a> {
    search: &'a CrowdSearch<'a>,
    banks: Vec<u64>,
    tables: SimulatedTables<'a>,
    /// The risks to the owner's own purse, if it must last.
    purses: Vec<Risk<'a>>,
    own: Race,
}

impl Choice<'_> {
    pub(crate) fn has_limits(&self) -> bool {
        self.own.winner.is_some()
    }

    fn pair(&self, limits: AnteLimits) -> Result<Pair> {
        let mut purse_ruin = (0.0f64, 0.0f64);
        for purse in &self.purses {
            let (low, high) = range_of(&purse.ruin(limits.min)?);
            purse_ruin = (purse_ruin.0.max(low), purse_ruin.1.max(high));
        }
        let priced_out =
            self.search.crowd.priced_out(limits, self.search.games.described.money().cover());
        Ok(Pair {
            limits,
            priced_out,
            purse_ruin,
            is_riskless: !self.tables.cases.can_lose_a_round(),
        })
    }

    fn pairs(&self, limits: &[AnteLimits]) -> Result<Vec<Pair>> {
        limits.iter().map(|&limits| self.pair(limits)).collect()
    }

    /// Runs `race`. While it has no winner, it goes on with the limits between neighbours.
    fn settle(&mut self, race: &mut Race) -> Result<()> {
        loop {
            race::run(slice::from_mut(race), &mut self.tables)?;
            if race.winner.is_some() || !race.judge.goals.can_have_edge {
                return Ok(());
            }
            let between = self.between_neighbours(race);
            if between.is_empty() {
                return Ok(());
            }
            race.enter(self.pairs(&between)?);
        }
    }

    /// The limits between neighbours that both clearly fail, and for opposite reasons.
    fn between_neighbours(&self, race: &Race) -> Vec<AnteLimits> {
        let (settings, mut gaps) = (self.search.settings, Vec::new());
        let mut entries = race.entries.clone();
        entries.sort_by_key(|entry| (entry.pair.limits.min, entry.pair.limits.max));
        let limits: Vec<_> = entries.iter().map(|entry| entry.pair.limits).collect();
        for [low, high] in candidate_limits::neighbours(&limits, settings) {
            let [low, high] = [entries[low], entries[high]];
            let fails = |entry: Entry, goal| entry.standing.on(goal) == Verdict::Failed;
            // Higher limits can only mend too small a take, or a bank that the cost drains.
            let is_too_low =
                |goal| !fails(low, goal) || [Goal::Edge, Goal::Profit, Goal::Ruin].contains(&goal);
            let between =
                candidate_limits::between(low.pair.limits, high.pair.limits, settings.step);
            if [low, high].iter().all(|entry| entry.standing.verdict() == Verdict::Failed)
                && Goal::all()
                    .all(|goal| is_too_low(goal) && !(fails(low, goal) && fails(high, goal)))
                && !between.is_empty()
                && let Some(figures) = self.tables.figures((low.pair.limits, WhatIf::AsDescribed))
            {
                gaps.push((figures.take.value, between));
            }
        }
        gaps.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        // Gaps with the same take play the same tables. The first has the lowest minimum.
        gaps.dedup_by_key(|(take, _)| *take);
        let between = gaps.into_iter().take(GAPS_AT_ONCE).flat_map(|(_, between)| between);
        between.filter(|new| !limits.contains(new)).collect()
    }

    /// A short race for each of the other banks.
    fn other_bank_races(&self) -> Result<Vec<Race>> {
        let (CrowdSearch { crowd, games, listed, .. }, mut races) = (self.search, Vec::new());
        for (at, &bank) in self.banks.iter().enumerate().skip(1) {
            let goals = self.own.judge.goals.with(|settings| settings.bank(bank));
            // Only the house's own bank may be refused for having too many pairs.
            let limits =
                candidate_limits::pairs(&goals.settings, &crowd.guests, games.described.money());
            let mut race = Race::new(goals, BankId(at), &self.tables).shortened();
            race.enter(self.pairs(limits.as_ref().unwrap_or(listed))?);
            race.enter(self.pairs(self.own.winner.as_slice())?);
            races.push(race);
        }
        Ok(races)
    }

    /// For each minimum, a short race among the limits that have it.
    fn minimum_races(&self) -> Vec<(u64, Race)> {
        let all = self.search.listed.iter().chain(&self.own.winner).map(|limits| limits.min);
        let mut races = Vec::new();
        for min in all.collect::<BTreeSet<_>>() {
            let mut race = self.own.clone().shortened();
            let winner = self.own.winner.filter(|winner| winner.min == min);
            race.entries.retain(|entry| {
                let is_open = || !self.own.waits_for_a_wider(entry, &self.tables);
                entry.pair.limits.min == min
                    && winner.map_or_else(is_open, |it| it == entry.pair.limits)
            });
            races.push((min, race));
        }
        races
    }

    /// Plays the figures that are shown: those of the winner most closely, then those of `rows`
    /// and of the pairs that have not failed, and the rest roughly.
    fn play_to_show(&mut self, rows: &[AnteLimits]) -> Result<()> {
        let goals = &self.own.judge.goals;
        // Without an edge, no figure could change what the owner must do.
        let total = if goals.can_have_edge {
            goals.settings.house.total_nights()
        } else {
            FIRST_STAGE_NIGHTS
        };
        let share = |parts: u64| (total / parts).max(total.min(64 * FIRST_STAGE_NIGHTS / parts));
        if let Some(winner) = self.own.winner {
            // Only ruin is hard to measure.
            if self.tables.cases.can_lose_a_round() {
                self.tables.play_for_ruin_ever(&Vec::from_iter(goals.judged(winner)), share(6))?;
            }
            let all: Vec<Case> = goals.cases.iter().map(|&case| (winner, case)).collect();
            self.tables.play_for_ruin_ever(&all, share(32))?;
        }
        let in_both = |&limits| [(limits, WhatIf::AsDescribed), (limits, WhatIf::BestPlay)];
        let (mut closely, mut roughly) =
            (Vec::from_iter(rows.iter().flat_map(in_both)), Vec::new());
        let posted = self.search.games.described.money().ante_limits();
        closely.extend(goals.judged(posted));
        if self.own.entries.iter().all(|entry| entry.pair.limits != posted) {
            // The race has not judged them, and the owner is told how they fare.
            self.tables.play_to_show(&Vec::from_iter(goals.judged(posted)), 0, [share(16); 2])?;
        }
        for Entry { pair, standing } in &self.own.entries {
            // The other cases can matter only to a pair that a bank or a cost might save.
            let is_hopeless = [Goal::Edge, Goal::Survival, Goal::PricedOut, Goal::Cut]
                .iter()
                .any(|&goal| standing.on(goal) == Verdict::Failed);
            if is_hopeless {
                roughly.push((pair.limits, WhatIf::AsDescribed));
            } else if standing.verdict() == Verdict::Failed {
                roughly.extend(goals.judged(pair.limits));
            } else {
                closely.extend(goals.judged(pair.limits));
            }
        }
        self.tables.play_to_show(&closely, total / 3, [FIRST_STAGE_NIGHTS, share(64)])?;
        self.tables.play_to_show(&roughly, total / 8, [MIN_LISTED_NIGHTS, FIRST_STAGE_NIGHTS])
    }

    /// Works out all that is shown beside the choice. None of it can change the choice.
    pub(crate) fn advise(mut self) -> Result<PairAdvice> {
        let (search, money) = (self.search, self.search.games.described.money());
        let (minimums, by_minimum): (Vec<_>, Vec<_>) = self.minimum_races().into_iter().unzip();
        let mut races = [self.other_bank_races()?, by_minimum].concat();
        unless_stopped(race::run(&mut races, &mut self.tables))?;
        let (by_bank, by_minimum) = races.split_at(self.banks.len() - 1);
        let own_winner = self.own.winner;
        let row_of = |(&min, race): (&u64, &Race)| {
            let own = own_winner.filter(|winner| winner.min == min);
            own.or(race.winner).unwrap_or(AnteLimits { min, max: min })
        };
        let mut rows: Vec<_> = minimums.iter().zip(by_minimum).map(row_of).collect();
        rows.extend(by_bank.iter().filter_map(|race| race.winner).chain([money.ante_limits()]));
        unless_stopped(self.play_to_show(&rows))?;

        let (own, tables, goals) = (&self.own, &self.tables, self.own.judge.goals.clone());
        let in_race = |race: &Race, limits| race.candidate(self.pair(limits).ok()?, tables);
        let mut candidates: Vec<_> =
            own.entries.iter().filter_map(|entry| own.candidate(entry.pair, tables)).collect();
        candidates.sort_by_key(|pair| (pair.minimum(), pair.maximum()));
        let chosen = own.winner.and_then(|winner| in_race(own, winner));
        let for_bank = |race: &Race| BankChoice {
            bank: race.judge.goals.settings.house.bank,
            chosen: race.winner.and_then(|winner| in_race(race, winner)),
        };
        let mut by_bank: Vec<_> = by_bank.iter().chain([own]).map(for_bank).collect();
        by_bank.sort_by_key(|choice| choice.bank);
        let outlook = |&what_if: &WhatIf| {
            Some(WhatIfOutlook {
                what_if,
                figures: tables.figures((own.winner?, what_if))?.clone(),
            })
        };
        let mut advice = PairAdvice {
            label: search.games.described.label().without_strategies(),
            crowd: search.crowd.clone(),
            posted: in_race(own, money.ante_limits()).ok_or_else(Error::interrupted)?,
            best_play: chosen.as_ref().and_then(|chosen| self.at_best_play(chosen.pair)),
            chosen,
            candidates,
            minimums: by_minimum
                .iter()
                .zip(rows)
                .filter_map(|(race, row)| in_race(race, row))
                .collect(),
            by_bank,
            what_if: goals.cases.iter().filter_map(outlook).collect(),
            remedies: Vec::new(),
            smallest_bank: None,
            highest_stake: candidate_limits::highest_stake(
                search.settings.house,
                &search.crowd.guests,
                money,
            ),
            cover: money.cover(),
            whole_coin_step: tables.cases.whole_coin_step(),
            trials_played: 0,
            checks: tables
                .checks()
                .chain(money.plain_route_checks(search.settings.house.seed))
                .collect(),
            goals,
        };
        if advice.goals.can_have_edge && !search.is_brief {
            // A search with other goals may not look between the same neighbours.
            let mut listed = advice.candidates.clone();
            listed.retain(|pair| search.listed.contains(&pair.limits()));
            let tables = &mut self.tables;
            let mut remedies = RemedySearch { goals: &advice.goals, candidates: &listed, tables };
            if advice.chosen.is_none() {
                advice.remedies = unless_stopped(remedies.remedies())?;
            } else if advice.by_bank.iter().any(|choice| choice.chosen.is_none()) {
                advice.smallest_bank = unless_stopped(remedies.smallest_bank(false))?;
            }
        }
        advice.trials_played = self.tables.nights_played.div_ceil(search.settings.house.nights);
        Ok(advice)
    }

    /// How `pair` fares if every guest plays best, unless they already do.
    fn at_best_play(&self, pair: Pair) -> Option<Candidate> {
        let best = (pair.limits, WhatIf::BestPlay);
        let (judge, figures) = (&self.own.judge, |_| self.tables.figures(best));
        let differs = !self.tables.are_alike(best, (pair.limits, WhatIf::AsDescribed));
        judge.candidate(pair, judge.standing(&pair, figures), figures).filter(|_| differs)
    }
}
