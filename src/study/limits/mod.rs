//! Which minimum and maximum ante to post.

mod findings;
mod risk;
mod simulated;
mod solved;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use num_integer::Integer;

pub(crate) use findings::{AnteRow, Limits, Remedy};
use risk::{End, Exposure, Risk, Trials, assess, search};
use simulated::SimulatedRisk;

use super::check_total_rounds;
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::{ANTE, Game, MAX_ANTE, Net, Party};
use crate::stats::{Exact, Figure, Ratio, float};

pub(crate) const DEFAULT_TRIALS: u64 = 10_000;

/// What the owner has and wants. Amounts are in coins.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Goals {
    pub night_rounds: u64,
    pub nights: u64,
    pub cost: u64,
    pub bank: u64,
    pub purse: u64,
    pub max_ruin: Ratio,
    pub min_survival: Ratio,
    /// The maximum to size a bank for, if not the posted one.
    pub wanted_max: Option<u64>,
    pub trials: u64,
}

impl Goals {
    pub(crate) fn check(&self) -> Result<()> {
        check_total_rounds(self.trials, self.nights * self.night_rounds)
    }

    fn house_risk_allowed(&self) -> f64 {
        float(&self.max_ruin)
    }

    fn player_risk_allowed(&self) -> f64 {
        float(&(Ratio::ONE - &self.min_survival))
    }

    fn bank_exposure(&self) -> Exposure {
        let &Self { bank: funds, cost, nights, night_rounds, .. } = self;
        Exposure {
            party: Party::House,
            funds,
            cost,
            nights,
            night_rounds,
            reserve: 0,
            after_every_round: true,
        }
    }

    /// A losing night is the ruin of an empty bank that is only counted at closing time.
    fn night_exposure(&self) -> Exposure {
        Exposure { funds: 0, nights: 1, after_every_round: false, ..self.bank_exposure() }
    }

    fn purse_exposure(&self, chair: usize, cover: u64) -> Exposure {
        let (party, reserve) = (Party::Chair(chair), cover as Net * ANTE);
        Exposure { party, funds: self.purse, cost: 0, nights: 1, reserve, ..self.bank_exposure() }
    }
}

struct Risks<'a> {
    goals: &'a Goals,
    /// The house's expected take from a night, in antes.
    nightly_take: Ratio,
    bank: Box<dyn Risk + 'a>,
    night: Box<dyn Risk + 'a>,
    purses: Vec<Box<dyn Risk + 'a>>,
}

pub(crate) fn find(game: &dyn Game, goals: &Goals, seed: u64, runner: &Runner) -> Result<Limits> {
    goals.check()?;
    let trials = Trials { game, seed, count: goals.trials, runner };
    let (take, take_variance) = game.take();
    let nightly_take = &take * Ratio::from(goals.night_rounds);
    let break_even = (take > Ratio::ZERO)
        .then(|| {
            u64::try_from((Ratio::from(goals.cost) / &nightly_take).ceil())
                .unwrap_or(u64::MAX)
                .max(1)
        })
        .filter(|&ante| ante <= MAX_ANTE);
    let posted = game.ante_limits();
    let named: Vec<u64> = [posted.min, posted.max].into_iter().chain(break_even).collect();
    let mut risks = Risks::new(goals, nightly_take, trials)?;
    risks.bank.include(break_even.as_slice())?;

    let mut bank_search =
        |from, end| search(&mut *risks.bank, from, goals.house_risk_allowed(), end);
    let highest_maximum = bank_search(1, End::Largest)?;
    let lowest_minimum =
        break_even.map(|from| bank_search(from, End::Smallest)).transpose()?.flatten();
    let highest_minimum = risks.highest_minimum()?;

    let found = [lowest_minimum, highest_minimum, highest_maximum];
    let antes = risks.rows(&antes_to_show(&named, found), runner)?;
    let wanted_max = goals.wanted_max.unwrap_or(posted.max);
    let mut limits = Limits {
        label: game.label(),
        goals: goals.clone(),
        posted,
        take,
        take_variance,
        break_even,
        lowest_minimum,
        highest_minimum,
        highest_maximum,
        antes,
        wanted_max,
        bank_for_wanted_max: risks.bank.funds_needed(wanted_max, goals.house_risk_allowed())?,
        whole_coin_step: whole_coin_step(game),
        solved: risks.all().all(|risk| risk.is_solved()),
        remedies: Vec::new(),
        confirmation: None,
    };
    limits.remedies = risks.remedies(&limits)?;
    limits.confirmation = highest_maximum.filter(|_| risks.bank.is_solved()).map(|ante| {
        let ruined = SimulatedRisk::at(goals.bank_exposure(), &[ante], trials).ruined(ante);
        (Figure::rate(Some(Exact::Solved(limits.at(ante).house_ruin)), Some(ruined)), ruined.of)
    });
    Ok(limits)
}

impl<'a> Risks<'a> {
    fn new(goals: &'a Goals, nightly_take: Ratio, trials: Trials<'a>) -> Result<Self> {
        let game = trials.game;
        let table = game.net_chances(Party::House);
        let purse = |chair| {
            assess(
                goals.purse_exposure(chair, game.cover()),
                game.net_chances(Party::Chair(chair)).as_ref(),
                trials,
            )
        };
        Ok(Self {
            goals,
            nightly_take,
            bank: assess(goals.bank_exposure(), table.as_ref(), trials)?,
            night: assess(goals.night_exposure(), table.as_ref(), trials)?,
            purses: game.chairs_at_risk().into_iter().map(purse).collect::<Result<_>>()?,
        })
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Box<dyn Risk + 'a>> {
        [&mut self.bank, &mut self.night].into_iter().chain(&mut self.purses)
    }

    /// A purse's ruin only rises with the ante, so the worst seat is the one with the lowest limit.
    fn highest_minimum(&mut self) -> Result<Option<u64>> {
        let allowed = self.goals.player_risk_allowed();
        let by_seat =
            self.purses.iter_mut().map(|purse| search(&mut **purse, 1, allowed, End::Largest));
        Ok(by_seat.collect::<Result<Vec<_>>>()?.into_iter().min().flatten())
    }

    fn rows(&mut self, antes: &[u64], runner: &Runner) -> Result<Vec<AnteRow>> {
        self.all().try_for_each(|risk| risk.include(antes))?;
        let rows = runner.map(antes.len(), "antes", |at| self.row(antes[at]));
        if runner.stopped() { Err(Error::interrupted()) } else { rows.into_iter().collect() }
    }

    fn row(&self, ante: u64) -> Result<AnteRow> {
        let take = &self.nightly_take * Ratio::from(ante);
        let profit = &take - Ratio::from(self.goals.cost);
        let (mut player_ruin, mut players_last, mut players_are_safe) = (0.0, true, true);
        for purse in &self.purses {
            players_are_safe &= purse.may_pass(ante..=ante, 0.0)?;
            player_ruin = purse.ruin(ante)?.max(player_ruin);
            players_last &= purse.may_pass(ante..=ante, self.goals.player_risk_allowed())?;
        }
        Ok(AnteRow {
            ante,
            profit_per_night: float(&profit),
            house_ruin: self.bank.ruin(ante)?,
            player_survival: 1.0 - player_ruin,
            losing_night: self.night.ruin(ante)?,
            pays: take > Ratio::ZERO && profit >= Ratio::ZERO,
            bank_holds: self.bank.may_pass(ante..=ante, self.goals.house_risk_allowed())?,
            players_last,
            bank_is_safe: self.bank.may_pass(ante..=ante, 0.0)?,
            players_are_safe,
        })
    }

    /// Where goals conflict, the antes that come nearest, and what each lacks.
    fn remedies(&self, limits: &Limits) -> Result<Vec<Remedy>> {
        let Some(break_even) = limits.break_even.filter(|_| !limits.is_feasible()) else {
            return Ok(Vec::new());
        };
        let within_purse = limits.highest_minimum.filter(|&ante| ante >= break_even);
        let candidates: BTreeSet<u64> =
            [limits.lowest_minimum.unwrap_or(break_even)].into_iter().chain(within_purse).collect();
        let remedy = |ante| {
            let row = limits.at(ante);
            let bank = (!row.bank_holds)
                .then(|| self.bank.funds_needed(ante, self.goals.house_risk_allowed()));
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
fn antes_to_show(named: &[u64], found: [Option<u64>; 3]) -> Vec<u64> {
    let found = found.into_iter().flatten();
    let top = found.clone().filter(|&ante| ante < MAX_ANTE).max().unwrap_or(1) * 5 / 4;
    let rungs = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let rung = rungs.into_iter().find(|rung| rung * 12 >= top).unwrap_or(1);
    let ladder = (1..=10).chain((1..=top.div_ceil(rung)).map(|count| count * rung));
    let near =
        found.flat_map(|ante| if ante < MAX_ANTE { ante - 1..=ante + 1 } else { ante..=ante });
    let antes: BTreeSet<u64> = ladder.chain(near).chain(named.iter().copied()).collect();
    antes.range(1..=MAX_ANTE).copied().collect()
}

/// The smallest ante at which every possible payout, and the rake, is whole coins.
fn whole_coin_step(game: &dyn Game) -> u64 {
    let chairs =
        (0..game.label().players).filter_map(|chair| game.net_chances(Party::Chair(chair)));
    (ANTE / chairs.flatten().fold(ANTE, |common, (net, _)| common.gcd(&net))) as u64
}
