//! Searches for the limits of a full table, where every seat bets the same ante all night.
//!
//! Each limit is the smallest or the largest ante that meets some of the goals. The risks behind
//! them are solved where that is affordable, so every ante up to 10^9 can be searched.

mod advice;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub use advice::{AnteOutlook, LimitAdvice};

use super::Limits;
use super::goals::{Goal, Goals, Remedy, Standing, Verdict, range_of};
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::{AnteLimits, MAX_ANTE, MeanAndVariance, Money};
use crate::scenario::Scenario;
use crate::stats::{Estimate, Figure, Ratio, float};
use crate::study::cases::{CaseGames, WhatIf};
use crate::study::house::House;
use crate::study::risk::{Exposure, Risk, ruined_trials};

/// The label for the search's progress.
const PROGRESS: &str = "antes and banks tried";

impl Limits {
    /// Finds the limits for a table whose seats are all taken. It searches every ante from 1 to
    /// 10^9, whatever limits the scenario's rules post.
    ///
    /// # Errors
    ///
    /// Fails if the scenario is invalid, a setting is out of range, or a goal allows a risk above 0
    /// but under one in a billion.
    pub fn run(&self, scenario: &Scenario) -> std::result::Result<LimitAdvice, Error> {
        self.find(scenario, &Runner::new(self.threads)?)
    }

    pub(crate) fn find(&self, scenario: &Scenario, runner: &Runner) -> Result<LimitAdvice> {
        self.check()?;
        let games = CaseGames::solve(scenario)?;
        let goals = Goals::new(self, &games, games.of_full_table(), runner)?;
        FullTable::new(&goals, &games, runner)?.advise(&games)
    }
}

/// The house's side of the table in one case.
struct Case<'a> {
    what_if: WhatIf,
    game: &'a dyn Money,
    /// A round's take at an ante of 1.
    take: MeanAndVariance,
    bank: Risk<'a>,
}

struct FullTable<'a> {
    goals: &'a Goals,
    house: &'a House,
    /// The cases that are judged and whose games differ, with the one that was described first.
    cases: Vec<Case<'a>>,
    /// The risk that one night's take is less than its cost.
    night: Risk<'a>,
    /// The risk to a purse in each chair that might fare worst.
    purses: Vec<Risk<'a>>,
    runner: &'a Runner,
}

/// Whether a search wants the smallest or the largest ante that passes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum End {
    Smallest,
    Largest,
}

/// The goals that say whether an ante is high enough to pay.
const PAYS: [Goal; 3] = [Goal::Edge, Goal::Profit, Goal::Cut];

impl<'a> FullTable<'a> {
    fn new(goals: &'a Goals, games: &'a CaseGames, runner: &'a Runner) -> Result<Self> {
        let (house, game) = (&goals.settings.house, games.described.money());
        let mut cases = Vec::new();
        for (what_if, game) in games.distinct() {
            if goals.cases_of(Goal::Ruin).any(|judged| judged == what_if) {
                let game = game.money();
                let bank = Risk::new(Exposure::of_bank(house), game, house, runner)?;
                cases.push(Case { what_if, game, take: game.take(&game.even_antes()), bank });
            }
        }
        let night = Risk::new(Exposure::of_night(house), game, house, runner)?;
        Ok(Self {
            goals,
            house,
            cases,
            night,
            purses: goals.settings.purse_risks(game, runner)?,
            runner,
        })
    }

    fn case(&self, what_if: WhatIf) -> &Case<'a> {
        self.cases.iter().find(|case| case.what_if == what_if).unwrap_or(&self.cases[0])
    }

    /// A night's mean take, in coins.
    fn take(&self, what_if: WhatIf, ante: u64) -> Ratio {
        let Case { game, take, .. } = self.case(what_if);
        game.payoff().mean_take(&take.mean, ante) * Ratio::from(self.house.night_rounds)
    }

    /// `Met` if `goal` may be met at some of `antes`. For a single ante, this is its verdict.
    fn verdict(&self, goal: Goal, antes: &RangeInclusive<u64>) -> Result<Verdict> {
        let (low, high, most) = (*antes.start(), *antes.end(), *self.goals.allowed(goal).end());
        let exactly = |figure: f64| self.goals.verdict(goal, (figure, figure));
        let by_ruin = |risk: &Risk| -> Result<Verdict> {
            Ok(self.goals.verdict(goal, range_of(&risk.least_ruin(antes, most)?)))
        };
        let mut worst = Verdict::Met;
        for case in self.goals.cases_of(goal) {
            if worst != Verdict::Met {
                break;
            }
            worst = match goal {
                Goal::Edge | Goal::Profit => exactly(float(&self.take(case, high))),
                Goal::Ruin => by_ruin(&self.case(case).bank)?,
                Goal::Survival => {
                    let seats = self.purses.iter().map(by_ruin).collect::<Result<Vec<_>>>()?;
                    seats.into_iter().fold(Verdict::Met, Verdict::min)
                }
                // Nobody is priced out of a full table.
                _ => exactly(goal.figure_of(AnteLimits { min: high, max: low }).unwrap_or(0.0)),
            };
        }
        Ok(worst)
    }

    /// The smallest or largest of `antes` that meets `goals`, by branch and bound.
    ///
    /// Ruin need not rise with the ante, so bisection could miss the answer. This also halves
    /// ranges, but drops one only when a lower bound on ruin rules out all of it.
    fn search(&self, goals: &[Goal], antes: RangeInclusive<u64>, end: End) -> Result<Option<u64>> {
        // The ranges count steps, not coins.
        let step = self.goals.settings.step;
        let first = antes.start().div_ceil(step);
        let mut ranges = vec![(first, antes.end() / step)];
        'ranges: while let Some((low, high)) = ranges.pop() {
            self.runner.advance(1);
            if low > high {
                continue;
            }
            // Ranges that start at the first ante are split without a test. They are few, slow to
            // solve and seldom ruled out.
            if low > first || low == high {
                for &goal in goals {
                    if self.verdict(goal, &(low * step..=high * step))? != Verdict::Met {
                        continue 'ranges;
                    }
                }
            }
            if low == high {
                return Ok(Some(low * step));
            }
            // The geometric mean, since the answer is usually far nearer 1 than 10^9.
            let middle = (low * high).isqrt();
            let (lower, upper) = ((low, middle), (middle + 1, high));
            ranges.extend(if end == End::Largest { [lower, upper] } else { [upper, lower] });
        }
        Ok(None)
    }

    fn find_limits(&self) -> Result<FoundLimits> {
        let any = || 1..=MAX_ANTE;
        let mut found = FoundLimits {
            break_even: self.search(&PAYS, any(), End::Smallest)?,
            highest_minimum: self.search(&[Goal::Survival], any(), End::Largest)?,
            highest_maximum: self.search(&[Goal::Ceiling, Goal::Ruin], any(), End::Largest)?,
            ..FoundLimits::default()
        };
        if let Some(from) = found.break_even {
            found.lowest_minimum = self.search(&[Goal::Ruin], from..=MAX_ANTE, End::Smallest)?;
        }
        if let Some((from, to)) =
            found.lowest_minimum.zip(found.highest_minimum.min(found.highest_maximum))
        {
            let all: Vec<_> = Goal::all().collect();
            let lowest = self.search(&all, from..=to, End::Smallest)?;
            found.minimums = lowest.zip(self.search(&all, from..=to, End::Largest)?);
        }
        Ok(found)
    }

    fn advise(&self, games: &CaseGames) -> Result<LimitAdvice> {
        let (settings, runner, label) =
            (&self.goals.settings, self.runner, games.described.label());
        let Case { game, take, bank, .. } = &self.cases[0];
        let posted = game.ante_limits();
        let wanted_max = settings.wanted_max.unwrap_or(posted.max);
        let mut found = FoundLimits::default();
        if label.beaten().is_none() {
            found = runner.search(PROGRESS, || self.find_limits())?;
        }
        let antes = antes_to_show(settings, posted, &found);
        let rows = runner.map(antes.len(), "antes", |at| self.row(antes[at]));
        if runner.stopped() {
            return Err(Error::interrupted());
        }
        let risks =
            self.cases.iter().map(|case| &case.bank).chain([&self.night]).chain(&self.purses);
        let mut advice = LimitAdvice {
            label,
            goals: self.goals.clone(),
            posted,
            take: take.clone(),
            payoff: game.payoff(),
            found,
            antes: rows.into_iter().collect::<Result<_>>()?,
            wanted_max,
            bank_for_wanted_max: runner.search(PROGRESS, || self.bank_needed(wanted_max))?,
            whole_coin_step: game.whole_coin_step(),
            simulated_nights: risks.filter_map(Risk::simulated_nights).min(),
            remedies: runner.search(PROGRESS, || self.remedies(&found))?,
            confirmation: None,
            checks: game.plain_route_checks(self.house.seed),
        };
        for row in &mut advice.antes {
            if Some(row.ante) == found.highest_maximum || row.ante == posted.max {
                row.worst_ruin_ever = Some(self.ruin_ever(row)?);
            }
        }
        if let Some(ante) = found.highest_maximum
            && !bank.is_certain()
            && bank.simulated_nights().is_none()
        {
            let ruined = ruined_trials(*game, ante, self.house, runner);
            let ruin = Figure::rate(advice.at(ante).house_ruin.exact.clone(), Some(ruined));
            advice.checks.extend(ruin.check("house_ruin at highest_maximum"));
            advice.confirmation = Some((ruin, ruined.of));
        }
        Ok(advice)
    }

    fn row(&self, ante: u64) -> Result<AnteOutlook> {
        let worst = |risks: &mut dyn Iterator<Item = &Risk>| -> Result<(usize, Figure)> {
            let chances = risks.map(|risk| risk.ruin(ante)).collect::<Result<Vec<_>>>()?;
            let by_risk = |(_, a): &(usize, Figure), (_, b): &(usize, Figure)| {
                range_of(a).1.total_cmp(&range_of(b).1)
            };
            Ok(chances.into_iter().enumerate().max_by(by_risk).expect("every table has a seat"))
        };
        let (worst_case, worst_ruin) = worst(&mut self.cases.iter().map(|case| &case.bank))?;
        let verdicts = Goal::all().map(|goal| self.verdict(goal, &(ante..=ante)));
        let verdicts = verdicts.collect::<Result<Vec<_>>>()?;
        let profit = |case| float(&(self.take(case, ante) - Ratio::from(self.house.cost)));
        Ok(AnteOutlook {
            ante,
            profit_per_night: profit(WhatIf::AsDescribed),
            best_play_profit: profit(WhatIf::BestPlay),
            house_ruin: self.cases[0].bank.ruin(ante)?,
            worst_case: self.cases[worst_case].what_if,
            worst_ruin,
            worst_ruin_ever: None,
            player_ruin: worst(&mut self.purses.iter())?.1,
            losing_night: self.night.ruin(ante)?,
            standing: Standing::new(|goal| verdicts[goal as usize]),
        })
    }

    /// The chance that the bank ever runs out in the worst case of `row`. It is only shown, so it
    /// gets an eighth of the trials.
    fn ruin_ever(&self, row: &AnteOutlook) -> Result<Estimate> {
        let Case { game, bank, .. } = self.case(row.worst_case);
        let house = House { trials: Some(self.house.trials().div_ceil(8)), ..*self.house };
        let ever = bank.ruin_ever(row.ante, *game, &house)?;
        Ok(ever.at_least(row.worst_ruin.value().unwrap_or(0.0)))
    }

    /// The smallest bank with which this `maximum` meets the goals for ruin and for the ceiling.
    fn bank_needed(&self, maximum: u64) -> Result<u128> {
        let mut needed = self.goals.bank_for_ceiling(maximum);
        for case in &self.cases {
            needed = needed.max(case.bank.funds_needed(maximum, self.house.max_ruin)?);
        }
        Ok(needed)
    }

    /// If no ante meets every goal, finds those that come nearest, and what each would need.
    fn remedies(&self, found: &FoundLimits) -> Result<Vec<Remedy>> {
        // A house that only takes a cut may never cover the cost. Its remedy is a lower cost.
        let lowest = match found.break_even {
            Some(break_even) => Some(break_even),
            None if self.cases[0].bank.is_certain() => {
                self.search(&[Goal::Edge, Goal::Cut], 1..=MAX_ANTE, End::Smallest)?
            }
            None => None,
        };
        let Some(lowest) = lowest.filter(|_| found.minimums.is_none()) else {
            return Ok(Vec::new());
        };
        let within_purse = found.highest_minimum.filter(|&ante| ante >= lowest);
        let nearest = [Some(found.lowest_minimum.unwrap_or(lowest)), within_purse];
        let mut remedies = Vec::new();
        for ante in nearest.into_iter().flatten().collect::<BTreeSet<_>>() {
            let (mut remedy, settings) =
                (Remedy::none(AnteLimits { min: ante, max: ante }), &self.goals.settings);
            if found.break_even.is_none() {
                remedy.cost = Some(float(&self.take(WhatIf::AsDescribed, ante)) as u64);
            } else {
                remedy.bank =
                    Some(self.bank_needed(ante)?).filter(|&it| it > self.house.bank.into());
            }
            for purse in &self.purses {
                let needed = purse.funds_needed(ante, settings.player_risk_allowed())?;
                remedy.purse =
                    remedy.purse.max(Some(needed).filter(|&it| it > settings.purse.into()));
            }
            remedies.extend(Some(remedy).filter(|remedy| remedy.changes() > 0));
        }
        remedies.dedup_by_key(|remedy| (remedy.bank, remedy.cost, remedy.purse));
        Ok(remedies)
    }
}

/// The antes that the searches found. One that does not exist is `None`.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct FoundLimits {
    /// The smallest ante that meets the goals for the edge, the profit and the cut.
    pub break_even: Option<u64>,
    pub lowest_minimum: Option<u64>,
    pub highest_minimum: Option<u64>,
    pub highest_maximum: Option<u64>,
    /// The smallest and the largest ante that meet every goal.
    pub minimums: Option<(u64, u64)>,
}

/// The antes to list: those `posted` and `found`, the neighbours of the limits, the first ten, and
/// evenly spaced round numbers that reach a quarter past the limits.
fn antes_to_show(settings: &Limits, posted: AnteLimits, found: &FoundLimits) -> Vec<u64> {
    // Until the last lines, antes are counted in steps, not coins.
    let (step, most) = (settings.step, settings.top_ante() / settings.step);
    let limits = [found.lowest_minimum, found.highest_minimum, found.highest_maximum];
    let limits = limits.into_iter().flatten().map(|ante| ante / step);
    let limited = limits.clone().filter(|&steps| steps < most);
    let top = limited.clone().max().unwrap_or(1) * 5 / 4;
    let spacings = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let spacing = spacings.into_iter().find(|spacing| spacing * 12 >= top).unwrap_or(1);
    let evenly_spaced = (1..=10).chain((1..=top.div_ceil(spacing)).map(|count| count * spacing));
    let near = limited.flat_map(|steps| [steps - 1, steps + 1]);
    let all = evenly_spaced.chain(limits).chain(near).filter(|steps| (1..=most).contains(steps));
    let mut antes: BTreeSet<_> = all.map(|steps| steps * step).collect();
    antes.extend([posted.min, posted.max].into_iter().chain(found.break_even));
    antes.extend(found.minimums.into_iter().flat_map(<[u64; 2]>::from));
    antes.into_iter().collect()
}
