//! The `report` study: runs the other studies on each game, and gathers their results and checks.

mod decision;

use std::sync::Arc;

use decision::RuleAdvisor;
pub(crate) use decision::{Decision, Offer, USUAL_EDGES, distance_from_usual};

use super::bankroll::{Bankroll, BankrollNights, Betting};
use super::crowd::Crowd;
use super::limits::{LimitAdvice, Limits};
use super::simulation::{Length, Simulation};
use super::tune::{Tune, Tuning};
use crate::engine::{Engine, Plan, Runner};
use crate::error::{ErrorKind, Result};
use crate::game::{Headline, Label, MainMetric, MeanAndVariance, Money, Returns, UNIT, in_antes};
use crate::hand::{BestPlay, SharedStrategy, Threshold, ThresholdKind};
use crate::scenario::{AnyOdds, GameRules, Scenario};
use crate::stats::{Check, Figure, Seat, float, ratio, unique_checks};

/// The plain engine is over a hundred times slower, so it gets a shorter run.
const PLAIN_ROUNDS: u64 = 50_000;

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
    /// The ante for every game's simulated nights. `None` means each table's own minimum.
    pub night_ante: Option<u64>,
    pub crowd: Crowd,
    /// Whether the user chose the crowd. If so, a game that it does not fit is refused. Otherwise
    /// such a game just gets no advice on limits for the crowd.
    pub crowd_was_given: bool,
}

/// One scenario, simulated on both engines. Each result also holds the exact count.
pub(crate) struct CrossCheck {
    pub scenario: Scenario,
    pub fast: AnyOdds,
    pub plain: AnyOdds,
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
}

/// Everything that a report found about one game.
pub(crate) struct GameStudy {
    pub name: String,
    pub file_name: Option<String>,
    /// The first is the main scenario. There are none only if the run was stopped.
    pub scenarios: Vec<CrossCheck>,
    /// `None` only if the run was stopped.
    pub depth: Option<InDepth>,
}

/// The further studies that are run on the main scenario alone.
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
    pub nights: BankrollNights,
    pub limits: LimitAdvice,
    pub decision: Decision,
}

/// A view of a [`GameStudy`] that ran to the end, so that none of its parts is missing.
#[derive(Clone, Copy)]
pub(crate) struct Finished<'a> {
    pub game: &'a GameStudy,
    pub main: &'a CrossCheck,
    pub depth: &'a InDepth,
}

pub(crate) struct Report {
    pub games: Vec<GameStudy>,
}

impl Report {
    pub(crate) fn run(games: &[Subject], options: &ReportOptions, runner: &Runner) -> Result<Self> {
        let mut studies = Vec::new();
        for subject @ Subject { name, file_name, scenario: base, .. } in games {
            let scenarios =
                (scenarios(base, options).into_iter().take_while(|_| !runner.stopped()))
                    .map(|scenario| cross_check(scenario, options, runner))
                    .collect::<Result<Vec<_>>>()?;
            let depth = match scenarios.first().map(|main| in_depth(subject, main, options, runner))
            {
                Some(Err(error)) if error.kind() == ErrorKind::Interrupted => None,
                depth => depth.transpose()?,
            };
            studies.push(GameStudy {
                name: name.clone(),
                file_name: file_name.clone(),
                scenarios,
                depth,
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
            advisor(options, base).check(&base.rules)?;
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

    /// The games that were finished.
    pub(crate) fn finished(&self) -> impl Iterator<Item = Finished<'_>> {
        self.games.iter().filter_map(|game| {
            Some(Finished { game, main: game.scenarios.first()?, depth: game.depth.as_ref()? })
        })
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
    pub(crate) fn by_table_size(&self) -> impl Iterator<Item = &[CrossCheck]> {
        self.scenarios.chunk_by(|a, b| a.scenario.players == b.scenario.players)
    }

    /// This game's checks, without duplicates. Duplicates are common, because the scenarios share
    /// their dice.
    fn checks(&self) -> Vec<Check> {
        let mut made: Vec<(&Label, &str, Vec<Check>)> = Vec::new();
        for CrossCheck { fast, plain, .. } in &self.scenarios {
            made.push((fast.label(), "fast", fast.flattened().checks));
            made.push((plain.label(), "plain", plain.flattened().checks));
        }
        if let Some(depth) = &self.depth {
            made.push((&depth.nights.label, "bankroll", depth.nights.odds().checks));
            made.push((&depth.limits.label, "limits", depth.limits.checks.clone()));
            let searches = depth.decision.offers().filter_map(|offer| offer.advice.as_ref());
            made.extend(searches.map(|it| (&it.label, "crowd", it.checks.clone())));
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

/// A threshold on the sum of the dice that players find prudent. It folds about a quarter of all
/// hands.
pub(crate) fn tempting_sum(sides: u8) -> u8 {
    sides * 3 / 4 + 1
}

/// The scenarios to cross-check. Each table size is played with a few strategies if the game has a
/// fold, and otherwise under both readings of the rules.
fn scenarios(base: &Scenario, options: &ReportOptions) -> Vec<Scenario> {
    let variants = match &base.rules.0 {
        GameRules::Hand(_) if !base.strategies.is_empty() => vec![base.clone()],
        GameRules::Hand(rules) => {
            let sides = rules.showdown.sides;
            let thresholds = [
                (ThresholdKind::Sum, sides / 2 + 1),
                (ThresholdKind::Sum, tempting_sum(sides)),
                (ThresholdKind::High, sides * 2 / 3),
            ]
            .map(|(family, least)| Arc::new(Threshold::whole(family, least)) as SharedStrategy);
            let mut strategies =
                [&[Arc::new(BestPlay) as SharedStrategy][..], &thresholds].concat();
            strategies.dedup_by_key(|strategy| strategy.name());
            strategies
                .into_iter()
                .map(|it| Scenario { strategies: vec![it], ..base.clone() })
                .collect()
        }
        GameRules::Craps(_) => vec![base.clone(), base.other_reading()],
    };
    let sizes =
        if options.players_given { &[base.players] } else { base.rules.book().report_players };
    sizes
        .iter()
        .flat_map(|&players| variants.iter().map(move |variant| variant.clone().players(players)))
        .collect()
}

fn cross_check(scenario: Scenario, options: &ReportOptions, runner: &Runner) -> Result<CrossCheck> {
    let game = scenario.solve()?;
    let plan = options.simulation.plan(&game)?;
    let fast = game.simulate(Engine::Fast, plan, runner);
    // Small batches, so that this short run still uses every core.
    let short = Plan { batch: 5_000, total: plan.total.min(PLAIN_ROUNDS), ..plan };
    Ok(CrossCheck { plain: game.simulate(Engine::Plain, short, runner), fast, scenario })
}

/// The purse for a game, if none is given.
pub(crate) fn default_purse(game: &dyn Money) -> u64 {
    Bankroll::DEFAULT.purse.max(ROUNDS_IN_PURSE * game.cover() * game.ante_limits().min)
}

/// The lowest ante that every table allows and every purse covers for [`ROUNDS_IN_PURSE`] rounds,
/// so that the games' nights can be compared. A table's own minimum always counts as covered.
pub(crate) fn common_ante(subjects: &[Subject]) -> Result<Option<u64>> {
    let (mut least, mut most) = (1, u64::MAX);
    for subject in subjects {
        let game = subject.scenario.solve()?;
        let limits = game.money().ante_limits();
        let lasting = subject.purse / (ROUNDS_IN_PURSE * game.money().cover());
        (least, most) = (least.max(limits.min), most.min(lasting.clamp(limits.min, limits.max)));
    }
    Ok((least <= most).then_some(least))
}

fn bankroll(subject: &Subject, options: &ReportOptions) -> Bankroll {
    let nights = Bankroll::new(options.simulation.seed)
        .purse(subject.purse)
        .night_rounds(options.goals.house.night_rounds)
        .trials(options.night_trials);
    options.night_ante.into_iter().fold(nights, Bankroll::ante)
}

/// The advisor for the report's crowd, at the table size of `base` if the user chose one.
fn advisor(options: &ReportOptions, base: &Scenario) -> RuleAdvisor {
    let crowd = options.crowd.clone();
    let crowd = if options.players_given { crowd.chairs(base.players) } else { crowd };
    RuleAdvisor::new(&options.goals, crowd, options.crowd_was_given)
}

fn in_depth(
    subject: &Subject,
    main: &CrossCheck,
    options: &ReportOptions,
    runner: &Runner,
) -> Result<InDepth> {
    let (scenario, rounds, seed) = (&main.scenario, main.fast.samples(), options.simulation.seed);
    let game = scenario.solve()?;
    // A seed gives the same first rounds however many follow, so these shorter runs are checkpoints
    // of the main one.
    let checkpoints = std::iter::successors(Some(100u64), |&rounds| Some(rounds * 3 / 2));
    let estimate = |odds: &AnyOdds| (odds.samples(), odds.summary().main_figure.clone());
    let convergence = (checkpoints.take_while(|&so_far| so_far < rounds && !runner.stopped()))
        .map(|so_far| estimate(&game.simulate(Engine::Fast, Plan::rounds(seed, so_far), runner)))
        .chain([estimate(&main.fast)]);
    let players = if options.players_given { scenario.players } else { LIMITS_PLAYERS };
    let (full_table, goals) =
        (scenario.clone().players(players).solve()?, options.goals.clone().purse(subject.purse));
    let money = game.money();
    let (mut returns, mut take) = (money.returns(0), money.take(&money.even_antes()));
    if let Some(cut) = money.pot_cut() {
        let ante = money.ante_limits().min;
        (returns, take.mean) = (returns.after_cut(cut, ante), ratio(cut.at(ante), ante * UNIT));
    }
    Ok(InDepth {
        tuning: Tune::new(seed).score(&game, &main.fast, runner)?,
        other_reading: scenario.other_reading().solve()?.headline(),
        returns,
        take,
        squared_skewness: (money.chairs_at_risk().into_iter())
            .map(|chair| squared_skewness(&money.returns(chair)))
            .fold(0.0, f64::max),
        main_metric: game.main_metric(),
        convergence: convergence.collect(),
        nights: bankroll(subject, options).play(&full_table, &Betting::Flat, runner)?,
        limits: goals.find(&full_table, runner)?,
        decision: advisor(options, &subject.scenario).decide(&scenario.rules, runner)?,
    })
}

fn squared_skewness(returns: &Returns) -> f64 {
    let (mean, variance) = (-float(&returns.house_edge()), float(&returns.variance()));
    let cube = |deviation: f64| deviation * deviation * deviation;
    let terms = returns.net_chances().into_iter();
    let third: f64 = terms.map(|(net, chance)| cube(in_antes(net) - mean) * chance).sum();
    if variance > 0.0 { third * third / cube(variance) } else { 0.0 }
}
