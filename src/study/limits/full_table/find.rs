//! Searches for each of the three limits, and works out the antes around them.

use std::collections::BTreeSet;

use super::exposure::Exposure;
use super::risk::{End, Means, Risk};
use super::simulated::{SimulatedRisk, Trials};
use super::{AnteOutlook, LimitAdvice, Limits, Remedy};
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::{ANTE, Net, Party, whole_coin_step};
use crate::scenario::AnyGame;
use crate::stats::{Chance, Exact, Figure, Ratio, float};

const TRIED: &str = "antes and banks tried";

impl Limits {
    pub(super) fn bank_exposure(&self) -> Exposure {
        Exposure::of_bank(&self.house)
    }

    /// A losing night is the ruin of an empty bank that is only counted at closing time.
    pub(super) fn night_exposure(&self) -> Exposure {
        Exposure { funds: 0, nights: 1, after_every_round: false, ..self.bank_exposure() }
    }

    pub(super) fn purse_exposure(&self, chair: usize, cover: u64) -> Exposure {
        let (party, reserve) = (Party::Chair(chair), cover as Net * ANTE);
        Exposure { party, funds: self.purse, cost: 0, nights: 1, reserve, ..self.bank_exposure() }
    }
}

struct Risks<'a> {
    goals: &'a Limits,
    /// The house's expected take from a night, in antes.
    nightly_take: Ratio,
    bank: Risk<'a>,
    night: Risk<'a>,
    purses: Vec<Risk<'a>>,
}

/// The lowest minimum, the highest minimum and the highest maximum.
type Found = [Option<u64>; 3];

pub(in crate::study::limits) fn find(
    table: &AnyGame,
    goals: &Limits,
    budget: u64,
    runner: &Runner,
) -> Result<LimitAdvice> {
    let game = table.money();
    let trials = Trials { game, seed: goals.house.seed, count: goals.house.trials, runner };
    let (take, posted) = (game.take(&game.even_antes()), game.ante_limits());
    let nightly_take = &take.mean * Ratio::from(goals.house.night_rounds);
    let is_beaten = table.label().beaten().is_some();
    let break_even = break_even(goals, &nightly_take).filter(|_| !is_beaten);
    let (mut risks, found) = runner.search(TRIED, || {
        let mut risks =
            Risks::new(goals, nightly_take, Means { step: goals.step, budget, trials })?;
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
        whole_coin_step: whole_coin_step(payouts.map(|(net, _)| net)),
        solved: risks.none_is_simulated(),
        rarest_simulated_goal: risks.rarest_simulated_goal(),
        remedies: Vec::new(),
        confirmation: None,
        checks: game.rule_book_checks(goals.house.seed),
    };
    advice.antes.iter_mut().for_each(|row| row.pays &= !is_beaten);
    runner.search(TRIED, || {
        advice.bank_for_wanted_max = risks.bank.funds_needed(advice.wanted_max, goals.max_ruin)?;
        risks.remedies(&advice).map(|remedies| advice.remedies = remedies)
    })?;
    if let Some(ante) = highest_maximum.filter(|_| risks.bank.is_solved()) {
        let ruined = SimulatedRisk::at(goals.bank_exposure(), &[ante], trials).ruined(ante);
        let ruin = Figure::rate(Some(Exact::Chance(advice.at(ante).house_ruin)), Some(ruined));
        advice.checks.extend(ruin.check("house_ruin at highest_maximum"));
        advice.confirmation = Some((ruin, ruined.of));
    }
    Ok(advice)
}

fn break_even(goals: &Limits, nightly_take: &Ratio) -> Option<u64> {
    let a_step = (*nightly_take > Ratio::ZERO).then(|| nightly_take * Ratio::from(goals.step))?;
    let steps = u64::try_from((Ratio::from(goals.house.cost) / a_step).ceil()).ok()?;
    steps.max(1).checked_mul(goals.step).filter(|&ante| ante <= goals.top_ante())
}

impl<'a> Risks<'a> {
    fn new(goals: &'a Limits, nightly_take: Ratio, means: Means<'a>) -> Result<Self> {
        let game = means.trials.game;
        let table = game.take_chances(&game.even_antes());
        let purse = |chair| {
            let chances = game.returns(chair).net_chances();
            Risk::new(goals.purse_exposure(chair, game.cover()), Some(&chances), means)
        };
        Ok(Self {
            goals,
            nightly_take,
            bank: Risk::new(goals.bank_exposure(), table.as_ref(), means)?,
            night: Risk::new(goals.night_exposure(), table.as_ref(), means)?,
            purses: game.chairs_at_risk().into_iter().map(purse).collect::<Result<_>>()?,
        })
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Risk<'a>> {
        [&mut self.bank, &mut self.night].into_iter().chain(&mut self.purses)
    }

    /// If a risk takes too long to solve, all is searched again with that one simulated.
    fn search(&mut self, break_even: Option<u64>) -> Result<Found> {
        let (max_ruin, player_risk) = (self.goals.max_ruin, self.goals.player_risk_allowed());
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

    /// The smallest risk above none that a goal allows, of those that were simulated.
    fn rarest_simulated_goal(&self) -> Option<f64> {
        let purses = self.purses.iter().map(|purse| (purse, self.goals.player_risk_allowed()));
        (purses.chain([(&self.bank, self.goals.max_ruin)]))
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
        let take = &self.nightly_take * Ratio::from(ante);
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
            bank_holds: self.bank.passes(ante, self.goals.max_ruin)?,
            players_last,
        })
    }

    /// Where goals conflict, the antes that come nearest, and what each lacks.
    fn remedies(&self, limits: &LimitAdvice) -> Result<Vec<Remedy>> {
        let Some(break_even) = limits.break_even.filter(|_| !limits.is_feasible()) else {
            return Ok(Vec::new());
        };
        let within_purse = limits.highest_minimum.filter(|&ante| ante >= break_even);
        let candidates: BTreeSet<u64> =
            [limits.lowest_minimum.unwrap_or(break_even)].into_iter().chain(within_purse).collect();
        let remedy = |ante| {
            let row = limits.at(ante);
            let bank = (!row.bank_holds).then(|| self.bank.funds_needed(ante, self.goals.max_ruin));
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

/// The antes that were `named` or `found`, the neighbours of those found, and a ladder past them.
fn antes_to_show(goals: &Limits, named: &[u64], found: Found) -> Vec<u64> {
    // All but the named ones count steps, not coins.
    let (step, most) = (goals.step, goals.top_ante() / goals.step);
    let [lowest_minimum, ..] = found.map(|ante| ante.map(|ante| ante / step));
    let found = found.into_iter().flatten().map(|ante| ante / step);
    let limited = found.clone().filter(|&steps| steps < most);
    let top = limited.clone().max().unwrap_or(1) * 5 / 4;
    let rungs = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let rung = rungs.into_iter().find(|rung| rung * 12 >= top).unwrap_or(1);
    let ladder = (1..=10).chain((1..=top.div_ceil(rung)).map(|count| count * rung));
    let near = limited.flat_map(|steps| [steps - 1, steps + 1]);
    let all = ladder.chain(found).chain(near).chain(lowest_minimum.map(|steps| steps - 1));
    let antes = all.filter(|steps| (1..=most).contains(steps)).map(|steps| steps * step);
    antes.chain(named.iter().copied()).collect::<BTreeSet<_>>().into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_antes_shown_are_a_ladder_with_each_limit_and_its_neighbours() {
        let goals = Limits::new(1).step(5);
        let shown = antes_to_show(&goals, &[33], [Some(100), Some(365), Some(goals.top_ante())]);
        let ladder = (5..=50).step_by(5).chain((100..=500).step_by(50));
        let others = [33, 95, 105, 360, 365, 370, goals.top_ante()];
        assert!(
            shown.iter().copied().eq(ladder.chain(others).collect::<BTreeSet<_>>()),
            "{shown:?}"
        );
    }
}
