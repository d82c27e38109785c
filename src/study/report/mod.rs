//! The `report` study: runs the other studies on each game, and gathers their results and checks.

mod cross_check;
mod decision;

use std::sync::Arc;

pub(crate) use cross_check::CrossCheck;
use cross_check::{cross_checks, scenarios};
pub(crate) use decision::{
    Decision, Offer, RuleAdvisor, USUAL_EDGES, count_changed_keys, distance_from_usual,
};

use super::bankroll::{Bankroll, BankrollNights, Betting};
use super::crowd::Crowd;
use super::limits::{LimitAdvice, Limits};
use super::simulation::{Length, Simulation};
use super::tune::{Tune, Tuning};
use crate::engine::{Engine, Plan, Runner};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Headline, Label, MainMetric, MeanAndVariance, Money, Returns, in_antes};
use crate::scenario::{AnyOdds, Rules, Scenario};
use crate::stats::{Check, Figure, Ratio, Seat, float, unique_checks};

/// The size of the full table whose limits and nights are given, unless another is asked for.
const LIMITS_PLAYERS: usize = 4;

/// The default purse is raised, if need be, to cover this many rounds at the table's minimum.
const ROUNDS_IN_PURSE: u64 = 20;

/// The settings that apply to every game in a report.
pub(crate) struct ReportOptions {
    pub simulation: Simulation,
    pub goals: Limits,
    /// Whether the user chose the table's size, in place of the report's own range.
    pub players_given: bool,
    pub night_trials: u64,
    /// The ante of a player's night under the given rules, if a record fixes it. Otherwise the
    /// night is played under the advised rules, at their minimum.
    pub night_ante: Option<u64>,
    pub crowd: Crowd,
    /// Whether the user chose the crowd. If so, a game that it does not fit is refused. Otherwise
    /// such a game just gets no advice on limits for the crowd.
    pub crowd_was_given: bool,
}

/// A game to report on.
pub(crate) struct Subject {
    /// The prefix of the names of this game's output files.
    pub name: String,
    /// The name of its rule file, if it has one.
    pub file_name: Option<String>,
    pub scenario: Scenario,
    /// The purse for this game, which replaces the one in [`ReportOptions::goals`].
    pub purse: u64,
    /// Whether the user chose that purse, which must then last at the advised minimum.
    pub purse_was_given: bool,
}

/// Everything that a report found about one game.
pub(crate) struct GameStudy {
    pub name: String,
    pub file_name: Option<String>,
    /// The first is the main scenario. There are none only if the run was stopped.
    pub scenarios: Vec<CrossCheck>,
    /// `None` only if the run was stopped.
    pub findings: Option<Findings>,
}

/// The decision about one game, and the studies that support it.
pub(crate) struct Findings {
    pub decision: Decision,
    /// The main scenario, under the rules as given.
    pub given: InDepth,
    /// The advised rules and limits at best play, if they differ from those given.
    pub advised: Option<(CrossCheck, InDepth)>,
    pub nights: BankrollNights,
    /// The rules under which those nights were played.
    pub night_rules: Rules,
}

/// The further studies of one scenario.
pub(crate) struct InDepth {
    /// `None` if the game has no decision to tune.
    pub tuning: Option<Tuning>,
    pub other_reading: Headline,
    /// The distribution of chair 1's result in a round.
    pub returns: Returns,
    pub take: MeanAndVariance,
    /// The largest squared skewness of any chair's result in a round.
    pub squared_skewness: f64,
    pub main_metric: MainMetric,
    /// The estimate of the main metric after increasing numbers of rounds.
    pub convergence: Vec<(u64, Figure)>,
    /// The limits for a full table.
    pub limits: LimitAdvice,
}

/// A view of one rule set of a [`GameStudy`] that ran to the end.
#[derive(Clone, Copy)]
pub(crate) struct RuleSetStudy<'a> {
    pub game: &'a GameStudy,
    pub findings: &'a Findings,
    pub main: &'a CrossCheck,
    pub depth: &'a InDepth,
}

impl RuleSetStudy<'_> {
    /// The view of the rules as given, if other rules or limits are advised.
    pub(crate) fn as_given(self) -> Option<Self> {
        let (main, depth) = (&self.game.scenarios[0], &self.findings.given);
        self.findings.advised.is_some().then_some(Self { main, depth, ..self })
    }

    /// The rules as given, and then those advised if they differ.
    pub(crate) fn rule_sets(self) -> impl Iterator<Item = Self> {
        self.as_given().into_iter().chain([self])
    }
}

pub(crate) struct Report {
    pub games: Vec<GameStudy>,
}

impl Report {
    pub(crate) fn run(games: &[Subject], options: &ReportOptions, runner: &Runner) -> Result<Self> {
        let mut studies = Vec::new();
        for subject @ Subject { name, file_name, scenario: base, .. } in games {
            let scenarios = cross_checks(&scenarios(base, options), &options.simulation, runner)?;
            let findings =
                match scenarios.first().map(|main| findings(subject, main, options, runner)) {
                    Some(Err(error)) if error.kind() == ErrorKind::Interrupted => None,
                    findings => findings.transpose()?,
                };
            studies.push(GameStudy {
                name: name.clone(),
                file_name: file_name.clone(),
                scenarios,
                findings,
            });
        }
        Ok(Self { games: studies })
    }

    /// Validates the settings before anything is played, and fails wherever [`Self::run`] would.
    pub(crate) fn check(games: &[Subject], options: &ReportOptions) -> Result<()> {
        options.goals.check()?;
        for subject @ Subject { scenario: base, .. } in games {
            let game = base.solve()?;
            bankroll(subject, options).night(game.money())?;
            advisor(options, subject).check(&base.rules)?;
            if matches!(options.simulation.length, Length::Precision(_)) {
                scenarios(base, options)
                    .iter()
                    .try_for_each(|it| options.simulation.plan(&it.solve()?).map(drop))?;
            }
        }
        Ok(())
    }

    pub(crate) fn cross_checks(&self) -> impl Iterator<Item = &CrossCheck> {
        self.games.iter().flat_map(|game| &game.scenarios)
    }

    /// The games that were finished, each with the rules that are advised, or else those given.
    pub(crate) fn finished(&self) -> impl Iterator<Item = RuleSetStudy<'_>> {
        self.games.iter().filter_map(GameStudy::finished)
    }

    /// The rounds that both engines played in all the scenarios.
    pub(crate) fn rounds(&self) -> u64 {
        self.cross_checks().map(|it| it.fast.samples() + it.plain.samples()).sum()
    }

    /// Every check that was made, named by its scenario.
    pub(crate) fn checks(&self) -> Vec<Check> {
        self.games.iter().flat_map(GameStudy::checks).collect()
    }
}

impl GameStudy {
    fn finished(&self) -> Option<RuleSetStudy<'_>> {
        let findings = self.findings.as_ref()?;
        let (main, depth) = match &findings.advised {
            Some((main, depth)) => (main, depth),
            None => (&self.scenarios[0], &findings.given),
        };
        Some(RuleSetStudy { game: self, findings, main, depth })
    }

    pub(crate) fn by_table_size(&self) -> impl Iterator<Item = &[CrossCheck]> {
        self.scenarios.chunk_by(|a, b| a.scenario.players == b.scenario.players)
    }

    /// This game's checks, without duplicates. Duplicates are common, because the scenarios share
    /// their dice.
    fn checks(&self) -> Vec<Check> {
        let mut made: Vec<(&Label, &str, Vec<Check>)> = Vec::new();
        for CrossCheck { fast, plain, .. } in
            self.scenarios.iter().chain(self.finished().map(|it| it.main))
        {
            made.push((fast.label(), "fast", fast.flattened().checks));
            made.push((plain.label(), "plain", plain.flattened().checks));
        }
        if let Some(Findings { decision, nights, .. }) = &self.findings {
            made.push((&nights.label, "bankroll", nights.odds().checks));
            let searches = decision.offers().filter_map(|offer| offer.advice.as_ref());
            made.extend(searches.map(|it| (&it.label, "crowd", it.checks.clone())));
        }
        for RuleSetStudy { depth, .. } in
            self.finished().into_iter().flat_map(RuleSetStudy::rule_sets)
        {
            made.push((&depth.limits.label, "limits", depth.limits.checks.clone()));
            made.extend(depth.tuning.iter().map(|it| (&it.table.label, "tune", it.cost_checks())));
        }
        let (mut all, mut is_new) = (Vec::new(), unique_checks());
        for (label, route, checks) in made {
            let scenario = scenario_name(label);
            all.extend(checks.into_iter().filter(&mut is_new).map(|check| Check {
                name: format!("{} ({route}, {scenario})", check.name),
                ..check
            }));
        }
        all
    }
}

/// A scenario's game, rules, players and strategy, for the name of a check.
fn scenario_name(label: &Label) -> String {
    let players = format!("players={}", label.players);
    let parts = [label.book.name, &label.rules, &players, &label.strategy(Seat::Table)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The purse for a game, if none is given.
pub(crate) fn default_purse(game: &dyn Money) -> u64 {
    Bankroll::DEFAULT.purse.max(ROUNDS_IN_PURSE * game.cover() * game.ante_limits().min)
}

/// The report's `purse`, unless that cannot cover one round at the minimum of `game`.
fn purse_for(game: &dyn Money, purse: u64) -> u64 {
    if purse >= game.cover() * game.ante_limits().min { purse } else { default_purse(game) }
}

fn bankroll(subject: &Subject, options: &ReportOptions) -> Bankroll {
    let nights = Bankroll::new(options.simulation.seed)
        .purse(subject.purse)
        .night_rounds(options.goals.house.night_rounds)
        .trials(options.night_trials);
    match options.night_ante {
        Some(ante) => nights.ante(ante),
        None => nights,
    }
}

/// The advisor for the report's crowd, at the table size of `subject` if the user chose one.
fn advisor(options: &ReportOptions, subject: &Subject) -> RuleAdvisor {
    let (crowd, full_table) = (options.crowd.clone(), full_table(&subject.scenario, options));
    RuleAdvisor {
        goals: options.goals.clone().purse(subject.purse),
        crowd: if options.players_given { crowd.chairs(full_table.players) } else { crowd },
        crowd_was_given: options.crowd_was_given,
        purse_table: subject.purse_was_given.then_some(full_table.players),
        counts: Arc::default(),
    }
}

fn findings(
    subject: &Subject,
    main: &CrossCheck,
    options: &ReportOptions,
    runner: &Runner,
) -> Result<Findings> {
    let scenario = &main.scenario;
    let decision = advisor(options, subject).decide(&scenario.rules, runner)?;
    let goals = options.goals.clone().purse(subject.purse);
    let study = |rules: Rules| -> Result<_> {
        let simulation = options.simulation.clone().rounds(main.fast.samples());
        let advised = scenario.another(rules).players(scenario.players);
        let main = cross_checks(&[advised], &simulation, runner)?.pop();
        let main = main.ok_or_else(Error::interrupted)?;
        let depth = in_depth(&main, goals.clone(), options, runner)?;
        Ok((main, depth))
    };
    let advised = decision.advised_rules().filter(|rules| *rules != scenario.rules);
    let advised = advised.map(study).transpose()?;

    let (mut night_scenario, mut nights) = (scenario, bankroll(subject, options));
    if let (Some((main, _)), None) = (&advised, options.night_ante) {
        night_scenario = &main.scenario;
        nights = nights.purse(purse_for(main.scenario.solve()?.money(), subject.purse));
    }
    // The full table under rules that were replaced is only listed in the tables.
    let goals = if advised.is_some() { goals.with_fewer_trials() } else { goals };
    Ok(Findings {
        given: in_depth(main, goals, options, runner)?,
        nights: nights.play(
            &full_table(night_scenario, options).solve()?,
            &Betting::Flat,
            runner,
        )?,
        night_rules: night_scenario.rules.clone(),
        decision,
        advised,
    })
}

fn full_table(scenario: &Scenario, options: &ReportOptions) -> Scenario {
    let players = if options.players_given { scenario.players } else { LIMITS_PLAYERS };
    scenario.clone().players(players)
}

fn in_depth(
    main: &CrossCheck,
    goals: Limits,
    options: &ReportOptions,
    runner: &Runner,
) -> Result<InDepth> {
    let (scenario, rounds, seed) = (&main.scenario, main.fast.samples(), options.simulation.seed);
    let game = scenario.solve()?;
    // A seed gives the same first rounds however many follow, so these shorter runs are checkpoints
    // of the main one. Each is played afresh, so they stop well short of it.
    let checkpoints = std::iter::successors(Some(100u64), |&rounds| Some(rounds * 3 / 2));
    let estimate = |odds: &AnyOdds| (odds.samples(), odds.summary().main_figure.clone());
    let convergence = (checkpoints.take_while(|&so_far| so_far <= rounds / 4 && !runner.stopped()))
        .map(|so_far| estimate(&game.simulate(Engine::Fast, Plan::rounds(seed, so_far), runner)))
        .chain([estimate(&main.fast)]);
    let money = game.money();
    let goals = goals.clone().purse(purse_for(money, goals.purse));
    let (payoff, ante) = (money.payoff(), money.ante_limits().min);
    let mut take = money.take(&money.even_antes());
    take.mean = payoff.mean_take(&take.mean, ante) / Ratio::from(ante);
    Ok(InDepth {
        tuning: Tune::new(seed).score(&game, &main.fast, runner)?,
        other_reading: scenario.other_reading().solve()?.headline(),
        returns: money.returns(0).at_ante(payoff, ante),
        take,
        squared_skewness: (money.chairs_at_risk().into_iter())
            .map(|chair| squared_skewness(&money.returns(chair)))
            .fold(0.0, f64::max),
        main_metric: game.main_metric(),
        convergence: convergence.collect(),
        limits: goals.find(&full_table(scenario, options), runner)?,
    })
}

fn squared_skewness(returns: &Returns) -> f64 {
    let (mean, variance) = (-float(&returns.house_edge()), float(&returns.variance()));
    let cube = |deviation: f64| deviation * deviation * deviation;
    let terms = returns.net_chances().into_iter();
    let third: f64 = terms.map(|(net, chance)| cube(in_antes(net) - mean) * chance).sum();
    if variance > 0.0 { third * third / cube(variance) } else { 0.0 }
}
