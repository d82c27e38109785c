//! Searches for each of the three limits, and works out the antes around them.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::exposure::{End, Exposure, Risk, Trials};
use super::risk::{assess, search};
use super::simulated::SimulatedRisk;
use super::{AnteOutlook, LimitAdvice, Limits, Remedy};
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::{ANTE, MAX_ANTE, Net, Party};
use crate::scenario::AnyGame;
use crate::stats::{Exact, Figure, Ratio, float};

impl Limits {
    pub(super) fn bank_exposure(&self) -> Exposure {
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
    bank: Box<dyn Risk + 'a>,
    night: Box<dyn Risk + 'a>,
    purses: Vec<Box<dyn Risk + 'a>>,
}

pub(super) fn find(table: &AnyGame, goals: &Limits, runner: &Runner) -> Result<LimitAdvice> {
    let game = table.money();
    let trials = Trials { game, seed: goals.seed, count: goals.trials, runner };
    let take = game.take();
    let nightly_take = &take.mean * Ratio::from(goals.night_rounds);
    let break_even = (take.mean > Ratio::ZERO)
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

    let mut bank_search = |from, end| search(&mut *risks.bank, from, goals.max_ruin, end);
    let highest_maximum = bank_search(1, End::Largest)?;
    let lowest_minimum =
        break_even.map(|from| bank_search(from, End::Smallest)).transpose()?.flatten();
    let highest_minimum = risks.highest_minimum()?;

    let found = [lowest_minimum, highest_minimum, highest_maximum];
    let antes = risks.rows(&antes_to_show(&named, found), runner)?;
    let wanted_max = goals.wanted_max.unwrap_or(posted.max);
    let mut limits = LimitAdvice {
        label: table.label(),
        goals: goals.clone(),
        posted,
        take,
        break_even,
        lowest_minimum,
        highest_minimum,
        highest_maximum,
        antes,
        wanted_max,
        bank_for_wanted_max: risks.bank.funds_needed(wanted_max, goals.max_ruin)?,
        whole_coin_step: whole_coin_step(table),
        solved: risks.all().all(|risk| risk.is_solved()),
        remedies: Vec::new(),
        confirmation: None,
        checks: Vec::new(),
    };
    limits.remedies = risks.remedies(&limits)?;
    limits.confirmation = highest_maximum.filter(|_| risks.bank.is_solved()).map(|ante| {
        let ruined = SimulatedRisk::at(goals.bank_exposure(), &[ante], trials).ruined(ante);
        (Figure::rate(Some(Exact::Solved(limits.at(ante).house_ruin)), Some(ruined)), ruined.of)
    });
    let confirmed = limits.confirmation.iter();
    limits.checks =
        confirmed.filter_map(|(ruin, _)| ruin.check("house_ruin at highest_maximum")).collect();
    Ok(limits)
}

impl<'a> Risks<'a> {
    fn new(goals: &'a Limits, nightly_take: Ratio, trials: Trials<'a>) -> Result<Self> {
        let game = trials.game;
        let table = game.take_chances();
        let purse = |chair| {
            assess(
                goals.purse_exposure(chair, game.cover()),
                Some(&game.returns(chair).net_chances()),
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

    fn rows(&mut self, antes: &[u64], runner: &Runner) -> Result<Vec<AnteOutlook>> {
        self.all().try_for_each(|risk| risk.include(antes))?;
        let rows = runner.map(antes.len(), "antes", |at| self.row(antes[at]));
        if runner.stopped() { Err(Error::interrupted()) } else { rows.into_iter().collect() }
    }

    fn row(&self, ante: u64) -> Result<AnteOutlook> {
        let take = &self.nightly_take * Ratio::from(ante);
        let profit = &take - Ratio::from(self.goals.cost);
        let (mut player_ruin, mut players_last, mut players_are_safe) = (0.0, true, true);
        for purse in &self.purses {
            players_are_safe &= purse.may_pass(ante..=ante, 0.0)?;
            player_ruin = purse.ruin(ante)?.max(player_ruin);
            players_last &= purse.may_pass(ante..=ante, self.goals.player_risk_allowed())?;
        }
        Ok(AnteOutlook {
            ante,
            profit_per_night: float(&profit),
            house_ruin: self.bank.ruin(ante)?,
            player_survival: 1.0 - player_ruin,
            losing_night: self.night.ruin(ante)?,
            pays: take > Ratio::ZERO && profit >= Ratio::ZERO,
            bank_holds: self.bank.may_pass(ante..=ante, self.goals.max_ruin)?,
            players_last,
            bank_is_safe: self.bank.may_pass(ante..=ante, 0.0)?,
            players_are_safe,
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
fn whole_coin_step(game: &AnyGame) -> u64 {
    let chairs = (0..game.label().players).map(|chair| game.money().returns(chair).chances);
    (ANTE / chairs.flatten().fold(ANTE, |common, (net, _)| common.gcd(&net))) as u64
}
