//! Searches for the limits of a full table, where every seat bets the same ante all night.
//!
//! Three limits are found: the lowest minimum that pays the cost, the highest minimum that a
//! player's purse can bear, and the highest maximum that the bank can bear. Each rests on a risk of
//! ruin as a function of the ante (`risk.rs`), which is solved (`solved.rs`) or else simulated
//! (`simulated.rs`).

mod advice;
mod exposure;
mod risk;
mod simulated;
mod solved;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub(crate) use advice::Remedy;
use advice::RoundTake;
pub use advice::{AnteOutlook, LimitAdvice};
use exposure::Exposure;
use risk::{End, Risk, SearchSettings};
use simulated::{SimulatedRisk, Trials};
pub(crate) use solved::solved_ruin;

use super::Limits;
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::{ANTE, Net, Party, PotCut, whole_coin_step};
use crate::scenario::{AnyGame, Scenario};
use crate::stats::{Chance, Exact, Figure, Ratio, float};

/// The label for the search's progress.
const PROGRESS: &str = "antes and banks tried";

/// The most multiplications that solving one risk may take: some seconds' work. Past that, the risk
/// is simulated.
const SEARCH_BUDGET: u64 = 60_000_000_000;

/// The trials that confirm a ruin which is sure to happen, or sure not to.
const TRIALS_IF_CERTAIN: u64 = 100;

impl Limits {
    /// Finds the limits for a table whose seats are all taken. It searches every ante from 1 to
    /// 10^9, whatever limits the scenario's rules post.
    ///
    /// # Errors
    ///
    /// Fails if the scenario is invalid, a setting is out of range, or a goal allows a risk above 0
    /// but under one in a billion.
    pub fn run(&self, scenario: &Scenario) -> std::result::Result<LimitAdvice, Error> {
        self.find(&scenario.solve()?, &Runner::new(self.threads)?)
    }

    pub(crate) fn find(&self, game: &AnyGame, runner: &Runner) -> Result<LimitAdvice> {
        self.check()?;
        find_limits(game, self, SEARCH_BUDGET, runner)
    }

    fn bank_exposure(&self) -> Exposure {
        Exposure::of_bank(&self.house)
    }

    /// Treats a losing night as the ruin of an empty bank that is only counted at closing time.
    fn night_exposure(&self) -> Exposure {
        Exposure { funds: 0, nights: 1, after_every_round: false, ..self.bank_exposure() }
    }

    fn purse_exposure(&self, chair: usize, cover: u64) -> Exposure {
        let (party, reserve) = (Party::Chair(chair), cover as Net * ANTE);
        Exposure { party, funds: self.purse, cost: 0, nights: 1, reserve, ..self.bank_exposure() }
    }
}

/// Every risk that the limits depend on.
struct Risks<'a> {
    goals: &'a Limits,
    take: RoundTake,
    bank: Risk<'a>,
    /// The risk that one night's take is less than its cost.
    night: Risk<'a>,
    /// The risk to a purse in each chair that might fare worst.
    purses: Vec<Risk<'a>>,
}

/// The lowest minimum, the highest minimum and the highest maximum.
type FoundLimits = [Option<u64>; 3];

/// Finds the three limits, and works out the antes around them. Solving one risk may take `budget`
/// multiplications.
fn find_limits(
    table: &AnyGame,
    goals: &Limits,
    budget: u64,
    runner: &Runner,
) -> Result<LimitAdvice> {
    let game = table.money();
    let trials = Trials { game, seed: goals.house.seed, count: goals.house.trials, runner };
    let (take, posted) = (RoundTake::of(game), game.ante_limits());
    let is_beaten = table.label().beaten().is_some();
    let break_even = break_even(goals, &take).filter(|_| !is_beaten);
    let (mut risks, found) = runner.search(PROGRESS, || {
        let mut risks =
            Risks::new(goals, take.clone(), SearchSettings { step: goals.step, budget, trials })?;
        let found = if is_beaten { [None; 3] } else { risks.search(break_even)? };
        Ok((risks, found))
    })?;
    let [lowest_minimum, highest_minimum, highest_maximum] = found;
    let named: Vec<u64> = [posted.min, posted.max].into_iter().chain(break_even).collect();
    let payouts = (0..game.chairs()).flat_map(|chair| game.returns(chair).chances);
    let mut advice = LimitAdvice {
        label: table.label(),
        goals: goals.clone(),
        posted,
        take,
        break_even,
        lowest_minimum,
        highest_minimum,
        highest_maximum,
        antes: risks.rows(&antes_to_show(goals, &named, found), runner)?,
        wanted_max: goals.wanted_max.unwrap_or(posted.max),
        bank_for_wanted_max: 0,
        whole_coin_step: game
            .pot_cut()
            .map_or_else(|| whole_coin_step(payouts.map(|(net, _)| net)), PotCut::whole_coin_step),
        solved: risks.none_is_simulated(),
        rarest_simulated_goal: risks.rarest_simulated_goal(),
        remedies: Vec::new(),
        confirmation: None,
        checks: game.plain_route_checks(goals.house.seed),
    };
    advice.antes.iter_mut().for_each(|row| row.pays &= !is_beaten);
    runner.search(PROGRESS, || {
        advice.bank_for_wanted_max =
            risks.bank.funds_needed(advice.wanted_max, goals.house.max_ruin)?;
        risks.remedies(&advice).map(|remedies| advice.remedies = remedies)
    })?;
    if let Some(ante) = highest_maximum.filter(|_| risks.bank.is_solved()) {
        // If the take does not depend on the dice, every trial ends alike.
        let most = if advice.take.variance().is_zero() { TRIALS_IF_CERTAIN } else { u64::MAX };
        let trials = Trials { count: trials.count.min(most), ..trials };
        let ruined = SimulatedRisk::at(goals.bank_exposure(), &[ante], trials).ruined(ante);
        let ruin = Figure::rate(Some(Exact::Chance(advice.at(ante).house_ruin)), Some(ruined));
        advice.checks.extend(ruin.check("house_ruin at highest_maximum"));
        advice.confirmation = Some((ruin, ruined.of));
    }
    Ok(advice)
}

/// The smallest ante whose expected take is above zero and covers the cost.
fn break_even(goals: &Limits, take: &RoundTake) -> Option<u64> {
    let pays = |steps: u64| {
        let night = take.mean_at(steps * goals.step) * Ratio::from(goals.house.night_rounds);
        night > Ratio::ZERO && night >= Ratio::from(goals.house.cost)
    };
    // If an ante pays, so does every higher one, so bisection finds the lowest.
    let (mut too_low, mut enough) =
        (0, Some(goals.top_ante() / goals.step).filter(|&it| pays(it))?);
    while too_low + 1 < enough {
        let middle = too_low.midpoint(enough);
        *(if pays(middle) { &mut enough } else { &mut too_low }) = middle;
    }
    Some(enough * goals.step)
}

impl<'a> Risks<'a> {
    fn new(goals: &'a Limits, take: RoundTake, settings: SearchSettings<'a>) -> Result<Self> {
        let game = settings.trials.game;
        let table = game.take_chances(&game.even_antes());
        let purse = |chair| {
            let chances = game.returns(chair).net_chances();
            Risk::new(goals.purse_exposure(chair, game.cover()), Some(&chances), settings)
        };
        Ok(Self {
            goals,
            take,
            bank: Risk::new(goals.bank_exposure(), table.as_ref(), settings)?,
            night: Risk::new(goals.night_exposure(), table.as_ref(), settings)?,
            purses: game.chairs_at_risk().into_iter().map(purse).collect::<Result<_>>()?,
        })
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Risk<'a>> {
        [&mut self.bank, &mut self.night].into_iter().chain(&mut self.purses)
    }

    /// Searches for the three limits. If a risk takes too long to solve, the search starts again
    /// with that risk simulated.
    fn search(&mut self, break_even: Option<u64>) -> Result<FoundLimits> {
        let (max_ruin, player_risk) = (self.goals.house.max_ruin, self.goals.player_risk_allowed());
        self.bank.include(break_even.as_slice())?;
        let highest_maximum = self.bank.search(1, max_ruin, End::Largest)?;
        let lowest = break_even.map(|from| self.bank.search(from, max_ruin, End::Smallest));
        // A purse's ruin only rises with the ante, so the worst seat has the lowest limit.
        let by_seat = self.purses.iter_mut().map(|it| it.search(1, player_risk, End::Largest));
        let highest_minimum = by_seat.collect::<Result<Vec<_>>>()?.into_iter().min().flatten();
        let costly = self.all().find(|risk| risk.is_over_budget());
        match costly.map(Risk::simulate_instead).transpose()? {
            Some(()) => self.search(break_even),
            None => Ok([lowest.transpose()?.flatten(), highest_minimum, highest_maximum]),
        }
    }

    fn none_is_simulated(&self) -> bool {
        ![&self.bank, &self.night].into_iter().chain(&self.purses).any(Risk::is_simulated)
    }

    /// The smallest chance above 0 that a goal allows, among the risks that were simulated.
    fn rarest_simulated_goal(&self) -> Option<f64> {
        let purses = self.purses.iter().map(|purse| (purse, self.goals.player_risk_allowed()));
        (purses.chain([(&self.bank, self.goals.house.max_ruin)]))
            .filter(|&(risk, allowed)| risk.is_simulated() && allowed > 0.0)
            .map(|(_, allowed)| allowed)
            .reduce(f64::min)
    }

    fn rows(&mut self, antes: &[u64], runner: &Runner) -> Result<Vec<AnteOutlook>> {
        self.all().try_for_each(|risk| risk.include(antes))?;
        let rows = runner.map(antes.len(), "antes", |at| self.row(antes[at]));
        if runner.stopped() { Err(Error::interrupted()) } else { rows.into_iter().collect() }
    }

    fn row(&self, ante: u64) -> Result<AnteOutlook> {
        let take = self.take.mean_at(ante) * Ratio::from(self.goals.house.night_rounds);
        let profit = &take - Ratio::from(self.goals.house.cost);
        let (mut player_ruin, mut players_last) = (Chance::new(0.0, false, true), true);
        for purse in &self.purses {
            let by_risk = |a: &Chance, b: &Chance| a.shown().total_cmp(&b.shown());
            player_ruin = std::cmp::max_by(player_ruin, purse.ruin(ante)?, by_risk);
            players_last &= purse.passes(ante, self.goals.player_risk_allowed())?;
        }
        Ok(AnteOutlook {
            ante,
            profit_per_night: float(&profit),
            house_ruin: self.bank.ruin(ante)?,
            player_survival: player_ruin.opposite(),
            losing_night: self.night.ruin(ante)?,
            pays: take > Ratio::ZERO && profit >= Ratio::ZERO,
            bank_holds: self.bank.passes(ante, self.goals.house.max_ruin)?,
            players_last,
        })
    }

    /// If the goals conflict, finds the antes that come nearest, and the bank or purse each needs.
    fn remedies(&self, limits: &LimitAdvice) -> Result<Vec<Remedy>> {
        let Some(break_even) = limits.break_even.filter(|_| !limits.is_feasible()) else {
            return Ok(Vec::new());
        };
        let within_purse = limits.highest_minimum.filter(|&ante| ante >= break_even);
        let candidates: BTreeSet<u64> =
            [limits.lowest_minimum.unwrap_or(break_even)].into_iter().chain(within_purse).collect();
        let remedy = |ante| {
            let row = limits.at(ante);
            let bank =
                (!row.bank_holds).then(|| self.bank.funds_needed(ante, self.goals.house.max_ruin));
            let short_purses = self.purses.iter().filter(|_| !row.players_last);
            let purses = short_purses
                .map(|purse| purse.funds_needed(ante, self.goals.player_risk_allowed()));
            Ok(Remedy {
                ante,
                bank: bank.transpose()?,
                purse: purses.collect::<Result<Vec<_>>>()?.into_iter().max(),
            })
        };
        candidates.into_iter().map(remedy).collect()
    }
}

/// The antes to list: those `named` and `found`, the neighbours of those found, the first ten, and
/// evenly spaced round numbers that reach a quarter past the limits.
fn antes_to_show(goals: &Limits, named: &[u64], found: FoundLimits) -> Vec<u64> {
    // Until the last two lines, antes are counted in steps, not coins.
    let (step, most) = (goals.step, goals.top_ante() / goals.step);
    let [lowest_minimum, ..] = found.map(|ante| ante.map(|ante| ante / step));
    let found = found.into_iter().flatten().map(|ante| ante / step);
    let limited = found.clone().filter(|&steps| steps < most);
    let top = limited.clone().max().unwrap_or(1) * 5 / 4;
    let spacings = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let spacing = spacings.into_iter().find(|spacing| spacing * 12 >= top).unwrap_or(1);
    let evenly_spaced = (1..=10).chain((1..=top.div_ceil(spacing)).map(|count| count * spacing));
    let near = limited.flat_map(|steps| [steps - 1, steps + 1]);
    let all = evenly_spaced.chain(found).chain(near).chain(lowest_minimum.map(|steps| steps - 1));
    let antes = all.filter(|steps| (1..=most).contains(steps)).map(|steps| steps * step);
    antes.chain(named.iter().copied()).collect::<BTreeSet<_>>().into_iter().collect()
}
