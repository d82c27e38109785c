//! Chooses among pairs of limits by a race, or *successive elimination*.
//!
//! Goals that need no dice strike out pairs before the start. The rest are played stage by stage. A
//! pair drops out once it clearly fails a goal, or clearly cannot be chosen, and the race ends when
//! no pair that is still in doubt could change the choice.

use std::cmp::Reverse;

use super::candidates::{BankId, Candidate, Judge, Pair};
use super::stages::{Case, SimulatedTables};
use crate::error::Result;
use crate::game::AnteLimits;
use crate::stats::{Z_95, wilson};
use crate::study::cases::WhatIf;
use crate::study::limits::goals::{Goal, Goals, Standing, Verdict};

/// Expected takes within this share of the best count as equal.
pub(crate) const TAKE_TOLERANCE: f64 = 0.02;

/// The factor by which intervals are widened before the last stage: to 3.1 standard errors. Each
/// early look then adds only 0.1% to the last one's 2.5% chance of a wrong verdict.
const EARLY_CAUTION: f64 = 1.6;

/// The last stage is three quarters of the work, and halves an interval. It is played only if the
/// estimate so far leaves about that much room to its goal.
const LAST_STAGE_ROOM: f64 = 0.4;

/// That estimate is trusted for the house's own choice only if its nights make this many ruined
/// runs, at the highest ruin allowed. A rougher one would turn away a bank that was named as enough.
const RUINS_TO_FORECAST: f64 = 300.0;

/// Only this many pairs in doubt are played at once, the highest takes first. If one of them meets
/// the goals, those that take much less cease to matter.
const IN_DOUBT_AT_ONCE: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub pair: Pair,
    pub standing: Standing,
}

impl Entry {
    fn described(&self) -> Case {
        (self.pair.limits, WhatIf::AsDescribed)
    }

    fn is(&self, verdict: Verdict) -> bool {
        self.standing.verdict() == verdict
    }
}

/// One choice to be made: among some pairs, for one bank.
#[derive(Clone)]
pub(super) struct Race {
    pub judge: Judge,
    /// Wider limits come first: by the lowest minimum, and then by the highest maximum.
    pub entries: Vec<Entry>,
    /// The most stages that are played to judge a goal, and to compare two takes.
    pub goal_stages: usize,
    pub take_stages: usize,
    /// The limits to post, once the race has been run.
    pub winner: Option<AnteLimits>,
}

/// Runs `races` side by side, so that they share their dice. If the run is stopped, each has the
/// winner that its stages so far show.
pub(super) fn run(races: &mut [Race], tables: &mut SimulatedTables) -> Result<()> {
    loop {
        let mut wanted = Vec::new();
        for race in &mut *races {
            race.update(tables);
            wanted.extend(race.wanted(tables));
        }
        if wanted.is_empty() {
            return Ok(());
        }
        tables.play_next_stage(&wanted)?;
    }
}

impl Race {
    /// A race with no pairs yet, that may use every stage of `tables`.
    pub(super) fn new(goals: Goals, bank: BankId, tables: &SimulatedTables) -> Self {
        let caution = |goals: &Goals, nights| match nights < goals.settings.house.total_nights() {
            true => EARLY_CAUTION,
            false => 1.0,
        };
        // Takes are compared on shared nights, so a sixteenth of them tells apart all that matters.
        let take_stages = tables.stages().saturating_sub(2).max(tables.stages().min(2));
        let judge = Judge { goals, bank, caution };
        Self { judge, entries: Vec::new(), goal_stages: tables.stages(), take_stages, winner: None }
    }

    /// This race with no more stages for its goals than for its takes. That will do for a choice
    /// that is only shown.
    pub(super) fn shortened(self) -> Self {
        Self { goal_stages: self.take_stages, ..self }
    }

    pub(super) fn enter(&mut self, pairs: impl IntoIterator<Item = Pair>) {
        let entry = |pair| Entry { pair, standing: self.judge.standing(&pair, |_| None) };
        self.entries.extend(pairs.into_iter().map(entry));
        self.entries.sort_by_key(|entry| (entry.pair.limits.min, Reverse(entry.pair.limits.max)));
        self.entries.dedup_by_key(|entry| entry.pair.limits);
    }

    /// Judges again the pairs that have not dropped out, and picks the winner so far. Of the pairs
    /// that meet the goals, it is the widest that takes as much as each of the others.
    fn update(&mut self, tables: &SimulatedTables) {
        for entry in self.entries.iter_mut().filter(|entry| !entry.is(Verdict::Failed)) {
            let limits = entry.pair.limits;
            entry.standing =
                self.judge.standing(&entry.pair, |case| tables.figures((limits, case)));
        }
        let rivals = self.by_take(Verdict::Met, tables);
        let wins = |entry: &&Entry| {
            entry.is(Verdict::Met) && rivals.iter().all(|rival| lead(entry, rival, tables).0 >= 0.0)
        };
        self.winner = self.entries.iter().find(wins).map(|entry| entry.pair.limits);
    }

    /// The entries with this `verdict`, the highest take first.
    fn by_take(&self, verdict: Verdict, tables: &SimulatedTables) -> Vec<&Entry> {
        let take =
            |entry: &Entry| tables.figures(entry.described()).map_or(0.0, |it| it.take.value);
        let entries = self.entries.iter().filter(|entry| entry.is(verdict));
        let mut entries: Vec<_> = entries.map(|entry| (take(entry), entry)).collect();
        entries.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// The cases that could still change the winner, each with the stages that it should have.
    fn wanted(&self, tables: &SimulatedTables) -> Vec<(Case, usize)> {
        let (met, in_doubt) =
            (self.by_take(Verdict::Met, tables), self.by_take(Verdict::Open, tables));
        let unplayed = in_doubt.iter().map(|entry| entry.described());
        let mut wanted: Vec<_> = unplayed
            .filter(|&case| tables.stages_played(case) == 0)
            .map(|case| (case, 1))
            .collect();
        if !wanted.is_empty() {
            return wanted;
        }
        let winner = met.iter().find(|entry| Some(entry.pair.limits) == self.winner);
        // A pair changes the choice if it outdoes the winner, or is wider and is not outdone itself.
        // This gives the two pairs whose takes would decide that.
        let challenge = |entry| {
            let &winner = winner?;
            if takes_as_much(winner, entry, tables) != Verdict::Met {
                return Some([winner, entry]);
            }
            let [ours, theirs] =
                [entry, winner].map(|it: &Entry| (it.pair.limits.min, Reverse(it.pair.limits.max)));
            let outdoes = |rival: &&Entry| takes_as_much(entry, rival, tables) == Verdict::Failed;
            if ours >= theirs || met.iter().any(outdoes) {
                return None;
            }
            let rival = met.iter().find(|rival| lead(entry, rival, tables).0 < 0.0);
            Some([entry, rival.unwrap_or(&met[0])])
        };
        let matters = (in_doubt.into_iter())
            .filter(|&entry| winner.is_none() || challenge(entry).is_some())
            .filter(|entry| !self.waits_for_a_wider(entry, tables));
        let cases = matters.map(|entry| self.cases_in_doubt(entry, tables));
        wanted.extend(cases.filter(|cases| !cases.is_empty()).take(IN_DOUBT_AT_ONCE).flatten());
        for compared in met.iter().filter_map(|&entry| challenge(entry)) {
            let [one, other] = compared.map(Entry::described);
            let shared = tables.stages_played(one).min(tables.stages_played(other));
            if shared < self.take_stages {
                wanted.extend([(one, shared + 1), (other, shared + 1)]);
            }
        }
        wanted
    }

    /// Whether a pair with a lower minimum has the same maximum and take as `entry`, and all that
    /// keeps it from meeting the goals is ruin. So small a change cannot make the bank clearly safer,
    /// so `entry` is not played on.
    pub(super) fn waits_for_a_wider(&self, entry: &Entry, tables: &SimulatedTables) -> bool {
        let AnteLimits { min, max } = entry.pair.limits;
        let is_wider = |other: &&Entry| other.pair.limits.max == max && other.pair.limits.min < min;
        self.entries.iter().filter(is_wider).any(|wider| {
            Goal::all()
                .all(|goal| (wider.standing.on(goal) == Verdict::Met) != (goal == Goal::Ruin))
                && lead(entry, wider, tables).0 >= 0.0
                && lead(wider, entry, tables).0 >= 0.0
        })
    }

    /// The cases in which `entry` is too close to call, each with its next stage. There are none if
    /// it cannot be shown to meet one of those goals.
    fn cases_in_doubt(
        &self,
        Entry { pair, .. }: &Entry,
        tables: &SimulatedTables,
    ) -> Vec<(Case, usize)> {
        let (goals, mut cases) = (&self.judge.goals, Vec::new());
        let forecast = Judge { caution: |_, _| LAST_STAGE_ROOM, ..self.judge.clone() };
        let least_risk_shown = wilson(0, goals.settings.house.total_nights()).1;
        for goal in Goal::all() {
            for case in goals.cases_of(goal).map(|case| (pair.limits, case)) {
                let (figures, played) =
                    (tables.figures(case).map(AsRef::as_ref), tables.stages_played(case));
                if self.judge.verdict(goal, pair, figures) != Verdict::Open {
                    continue;
                }
                let ruins =
                    figures.map_or(0.0, |it| it.nights as f64) * goals.settings.house.max_ruin;
                let is_futile = played + 1 == self.goal_stages
                    && (ruins >= RUINS_TO_FORECAST || self.goal_stages < tables.stages())
                    && forecast.verdict(goal, pair, figures) != Verdict::Met;
                let is_too_strict = *goals.allowed(goal).end() < least_risk_shown;
                if played >= self.goal_stages || played > 0 && (is_futile || is_too_strict) {
                    return Vec::new();
                }
                cases.push((case, played + 1));
            }
        }
        cases
    }

    /// How `pair` fares. A goal that the race decided keeps its verdict, and the others are judged
    /// by any nights that were played since.
    pub(super) fn candidate(&self, pair: Pair, tables: &SimulatedTables) -> Option<Candidate> {
        let figures = |case| tables.figures((pair.limits, case));
        let entry = self.entries.iter().find(|entry| entry.pair.limits == pair.limits);
        let latest = self.judge.standing(&pair, figures);
        let standing = Standing::new(|goal| match entry.map(|entry| entry.standing.on(goal)) {
            Some(Verdict::Open) | None => latest.on(goal),
            Some(decided) => decided,
        });
        self.judge.candidate(pair, standing, figures)
    }
}

/// How far the take of `entry` is above the least that counts as equal to that of `rival`, and the
/// standard error of that.
fn lead(entry: &Entry, rival: &Entry, tables: &SimulatedTables) -> (f64, f64) {
    let lead = tables.lead(entry.described(), rival.described(), 1.0 - TAKE_TOLERANCE);
    lead.unwrap_or((0.0, f64::INFINITY))
}

fn takes_as_much(entry: &Entry, rival: &Entry, tables: &SimulatedTables) -> Verdict {
    let (lead, error) = lead(entry, rival, tables);
    if lead >= EARLY_CAUTION * Z_95 * error
        || tables.are_alike(entry.described(), rival.described())
    {
        Verdict::Met
    } else if lead < -EARLY_CAUTION * Z_95 * error {
        Verdict::Failed
    } else {
        Verdict::Open
    }
}
