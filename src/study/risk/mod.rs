//! The chance that a sum of money runs out under flat betting, at any ante, and the funds that keep
//! that chance in bounds.
//!
//! The worst and the best possible run say exactly whether ruin is impossible or certain. What lies
//! between is solved as a [`Walk`] or, if that is too much work, simulated.

mod simulated;

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use libm::log;
use num_integer::Integer;
use rustc_hash::FxHashMap;
use simulated::SimulatedNights;
pub(super) use simulated::ruined_trials;

use super::house::House;
use super::ruin::Horizon;
use super::total_distribution::total_worth;
use super::walk::{NO_FLOOR, Walk, is_ruined_by};
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::game::number::grouped;
use crate::game::{Money, Net, NetChances, Party, Payoff, Round};
use crate::stats::{Chance, Estimate, Exact, Figure};

/// The most that a risk may come to, and still meet a goal of `allowed`. The goal is eased by the
/// rounding error of a solved risk, so that one which is met exactly still passes.
pub(super) fn tolerated(allowed: f64) -> f64 {
    allowed * (1.0 + 1e-11)
}

/// A sum of money that is at risk: the house's bank, or a player's purse.
#[derive(Debug, Clone, Copy)]
pub(super) struct Exposure {
    pub party: Party,
    /// The coins that it starts with.
    pub funds: u64,
    /// Coins paid at the end of each night.
    pub cost: u64,
    pub nights: u64,
    pub night_rounds: u64,
    /// The antes that must be left in hand.
    pub cover: u64,
    /// Whether running short counts after any round. If not, it counts only once the cost is paid
    /// at closing time, and `nights` must be 1.
    pub after_every_round: bool,
}

impl Exposure {
    pub(super) fn of_bank(house: &House) -> Self {
        let &House { bank: funds, cost, nights, night_rounds, .. } = house;
        let (party, cover) = (Party::House, 0);
        Self { party, funds, cost, nights, night_rounds, cover, after_every_round: true }
    }

    /// Treats a losing night as the ruin of an empty bank that is only counted at closing time.
    pub(super) fn of_night(house: &House) -> Self {
        Self { funds: 0, nights: 1, after_every_round: false, ..Self::of_bank(house) }
    }

    /// The `purse` of the player in `chair`, for one night.
    pub(super) fn of_purse(house: &House, purse: u64, chair: usize, cover: u64) -> Self {
        let party = Party::Chair(chair);
        Self { party, funds: purse, cost: 0, nights: 1, cover, ..Self::of_bank(house) }
    }

    /// For each number of nights paid for, the total of `round`s below which `funds` have run out.
    /// It is the lowest at any of `antes`, so ruin against it is a lower bound on ruin at them all.
    fn floors(&self, round: &Round, antes: &RangeInclusive<u64>, funds: u128) -> Vec<i128> {
        let floor = |nights_paid: u64| {
            let owed = i128::from(self.cost) * i128::from(nights_paid) - funds as i128;
            let at =
                |&ante: &u64| total_worth(owed + i128::from(self.cover * ante), round.unit(ante));
            at(antes.start()).min(at(antes.end()))
        };
        let mut floors: Vec<_> = (0..=self.nights).map(floor).collect();
        if !self.after_every_round {
            floors[0] = NO_FLOOR;
        }
        floors
    }
}

type NetsAndFloors = (Vec<Net>, Vec<i128>);

pub(super) struct Risk<'a> {
    exposure: Exposure,
    /// A round's results per ante. If the risk is simulated, only the first and the last count.
    nets: NetChances,
    payoff: Payoff,
    simulated: Option<SimulatedNights>,
    runner: &'a Runner,
    /// The walks that were solved, which many antes have in common.
    known: Mutex<FxHashMap<NetsAndFloors, Chance>>,
}

impl<'a> Risk<'a> {
    /// The risk at a full table of `game`, whose seats all stake the same. If it is too large to
    /// solve, the nights of `house` are simulated.
    pub(super) fn new(
        exposure: Exposure,
        game: &dyn Money,
        house: &House,
        runner: &'a Runner,
    ) -> Result<Self> {
        let nets = match exposure.party {
            Party::House => game.take_chances(&game.even_antes()),
            Party::Chair(chair) => Some(game.returns(chair).net_chances()),
        };
        let ends = || <[Net; 2]>::from(game.take_range().into_inner()).map(|net| (net, 0.0));
        let is_known = nets.is_some();
        let mut risk = Self::of(exposure, nets.unwrap_or_else(|| ends().into()), game, runner);
        if is_known && risk.is_affordable() {
            return Ok(risk);
        }
        if !game.payoff().scales() && !runner.stopped() {
            refuse!(
                "where the house's cut is not a fixed share of the pot, each ante is solved by \
                 itself, and a night of {} rounds is too long for that; give fewer rounds",
                grouped(exposure.night_rounds)
            );
        }
        risk.simulated = Some(risk.simulate(game, house)?);
        Ok(risk)
    }

    /// The risk of rounds of `game` that have these `nets`, unless it is too large to solve.
    pub(super) fn solved(
        exposure: Exposure,
        nets: NetChances,
        game: &dyn Money,
        runner: &'a Runner,
    ) -> Option<Self> {
        Some(Self::of(exposure, nets, game, runner)).filter(Self::is_affordable)
    }

    fn of(exposure: Exposure, nets: NetChances, game: &dyn Money, runner: &'a Runner) -> Self {
        let (payoff, known) = (game.payoff(), Mutex::default());
        Self { exposure, nets, payoff, simulated: None, runner, known }
    }

    fn simulate(&self, game: &dyn Money, house: &House) -> Result<SimulatedNights> {
        let (worst, _) = self.nets[0];
        SimulatedNights::play(game, self.exposure.party, worst, house, self.runner)
    }

    fn is_affordable(&self) -> bool {
        let rounds = self.exposure.nights * self.exposure.night_rounds;
        Walk::is_affordable(&self.nets, rounds, self.runner)
    }

    /// The nights that were played, if the risk is simulated.
    pub(super) fn simulated_nights(&self) -> Option<u64> {
        self.simulated.as_ref().map(SimulatedNights::count)
    }

    /// Whether every round nets the same, so that the chance of ruin is 0 or 1.
    pub(super) fn is_certain(&self) -> bool {
        self.nets.len() == 1
    }

    pub(super) fn ruin(&self, ante: u64) -> Result<Figure> {
        self.least_ruin(&(ante..=ante), f64::INFINITY)
    }

    /// A lower bound on ruin at all of `antes`, which is exact for one ante. Solving stops early
    /// once it is above `enough`.
    pub(super) fn least_ruin(&self, antes: &RangeInclusive<u64>, enough: f64) -> Result<Figure> {
        let funds = self.exposure.funds.into();
        let chance = match (&self.simulated, self.possibilities(antes, funds)) {
            (Some(nights), [true, true]) => {
                let tally =
                    nights.tally(&self.exposure, antes, Horizon::Nights(self.exposure.nights));
                return Ok(Figure::estimated(tally.ruin(0)));
            }
            _ => self.solve(antes, funds, enough)?,
        };
        Ok(Figure::rate(Some(Exact::Chance(chance)), None))
    }

    /// The chance that the house's bank runs out at all, if play at this `ante` never ends. It is
    /// estimated from the nights of `house`.
    pub(super) fn ruin_ever(&self, ante: u64, game: &dyn Money, house: &House) -> Result<Estimate> {
        let Exposure { party, cost, night_rounds, .. } = self.exposure;
        if self.is_certain() {
            let round = self.payoff.round(party, &self.nets, ante);
            let floors = [0, total_worth(cost.into(), round.unit(ante))];
            let is_losing = is_ruined_by(round.nets[0].0, night_rounds, &floors);
            return Ok(Estimate::certain(f64::from(is_losing)));
        }
        let nights = self.simulate(game, house)?;
        Ok(nights.tally(&self.exposure, &(ante..=ante), Horizon::Ever).ruin(0))
    }

    /// The fewest coins that would keep ruin within `allowed` at this ante. If the risk is
    /// simulated, they allow for its error.
    pub(super) fn funds_needed(&self, ante: u64, allowed: f64) -> Result<u128> {
        let (antes, most) = (ante..=ante, tolerated(allowed));
        if allowed >= 1.0 {
            return Ok(0);
        }
        let measured =
            self.simulated.as_ref().and_then(|it| it.funds_needed(&self.exposure, ante, most));
        if let Some(funds) = measured {
            return Ok(funds);
        }
        // A risk too small to measure is met only by surviving the worst possible run.
        let by_worst_run = self.simulated.is_some() || allowed == 0.0;
        least_funds(self.exposure.funds.max(ante).into(), most, |funds| {
            self.runner.advance(1);
            if by_worst_run {
                let [can_happen, _] = self.possibilities(&antes, funds);
                Ok(f64::from(can_happen))
            } else {
                Ok(self.solve(&antes, funds, f64::INFINITY)?.value)
            }
        })
    }

    /// Whether ruin is possible, and whether survival is.
    fn possibilities(&self, antes: &RangeInclusive<u64>, funds: u128) -> [bool; 2] {
        let round = self.payoff.best_round(self.exposure.party, &self.nets, antes);
        let floors = self.exposure.floors(&round, antes, funds);
        let is_ruined =
            |(net, _): (Net, f64)| is_ruined_by(net, self.exposure.night_rounds, &floors);
        [is_ruined(round.nets[0]), !is_ruined(round.nets[round.nets.len() - 1])]
    }

    fn solve(&self, antes: &RangeInclusive<u64>, funds: u128, enough: f64) -> Result<Chance> {
        let round = self.payoff.best_round(self.exposure.party, &self.nets, antes);
        let nets: Vec<_> = round.nets.iter().map(|&(net, _)| net).collect();
        // Floors between the same two possible totals are equivalent, so round them for the cache.
        let divisor = i128::from(nets.iter().fold(0, |all: Net, net| all.gcd(net)).max(1));
        let mut floors = self.exposure.floors(&round, antes, funds);
        if self.simulated.is_none() {
            for floor in floors.iter_mut() {
                *floor = Integer::next_multiple_of(floor, &divisor);
            }
        }
        let (key, known) =
            ((nets, floors), || self.known.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(&ruin) = known().get(&key) {
            return Ok(ruin);
        }
        let walk = Walk::new(&round.nets, self.exposure.night_rounds, &key.1, self.runner);
        let ruin = walk.ruin(enough).ok_or_else(Error::interrupted)?;
        if ruin.is_uncertain && ruin.value <= enough {
            known().insert(key, ruin);
        }
        Ok(ruin)
    }
}

/// After this many secant guesses, [`least_funds`] only strides and bisects, so that no shape of
/// risk can slow it for long.
const MAX_SECANT_GUESSES: u32 = 10;

/// Finds the least funds whose `ruin` is at most `most`, with few calls of `ruin`. Ruin must never
/// rise with the funds.
///
/// The logarithm of ruin is close to a straight line, so this uses the secant method: each guess
/// follows the line through the last two. But money moves on a lattice, so ruin is a step function.
/// Two guesses with the same ruin are near the answer, and the search then moves on in strides that
/// double.
fn least_funds(
    first_guess: u128,
    most: f64,
    mut ruin: impl FnMut(u128) -> Result<f64>,
) -> Result<u128> {
    // The answer lies from `low` to `high`, inclusive.
    let (mut low, mut high) = (0, u128::MAX);
    let (mut funds, mut stride, mut secant_guesses) = (first_guess, 1u128, 0);
    // The last funds tried, and the logarithm of their ruin. With none, ruin is about certain.
    let mut last = (0.0, 0.0);
    loop {
        let risk = ruin(funds)?;
        let is_enough = risk <= most;
        if is_enough {
            high = funds;
        } else {
            low = funds + 1;
        }
        if low == high {
            return Ok(high);
        }
        let guess = (0.0 < risk && risk < 1.0).then(|| {
            let here = (funds as f64, log(risk));
            let slope = (here.1 - last.1) / (here.0 - last.0);
            last = here;
            let distance = if slope < 0.0 && secant_guesses < MAX_SECANT_GUESSES {
                secant_guesses += 1;
                (((log(most) - here.1) / slope).abs().ceil() as u128).max(1)
            } else {
                stride = stride.saturating_mul(2);
                stride
            };
            // The distance is capped, since a nearly level line would lead absurdly far.
            if is_enough { funds.saturating_sub(distance) } else { funds + distance.min(8 * low) }
        });
        let blind_guess = if high == u128::MAX { 2 * low } else { low.midpoint(high) };
        funds = guess.filter(|guess| (low..high).contains(guess)).unwrap_or(blind_guess);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use libm::exp;

    use super::*;
    use crate::game::MAX_ANTE;
    use crate::{Rules, Scenario};

    /// Searches a ruin of this `shape` that falls in stairs of width `stair`. Returns the funds
    /// found, and how many stairs were tried.
    fn search(first_guess: u128, stair: u128, shape: fn(f64) -> f64) -> (u128, usize) {
        let mut tried = BTreeSet::new();
        let ruin = |funds: u128| {
            tried.insert(funds / stair);
            Ok(shape((funds / stair * stair) as f64))
        };
        (least_funds(first_guess, 0.01, ruin).unwrap(), tried.len())
    }

    #[test]
    fn finds_the_least_funds_whatever_the_shape_of_the_risk() {
        let shapes: [fn(f64) -> f64; 6] = [
            |funds| exp(-funds / 5000.0),
            |funds| exp(-(funds / 9000.0).powi(6)),
            |funds| 1.0 / (1.0 + funds / 300.0),
            |funds| if funds < 12_345.0 { 0.5 - funds * 1e-12 } else { 0.001 },
            |funds| if funds < 777.0 { 1.0 } else { 0.0 },
            |_| 0.005,
        ];
        for (shape, stair) in shapes.into_iter().flat_map(|it| [(it, 1), (it, 50), (it, 7001)]) {
            let least = (0..).step_by(stair as usize).find(|&funds| shape(funds as f64) <= 0.01);
            for first_guess in [1, 10_000, 1 << 50] {
                let (found, tried) = search(first_guess, stair, shape);
                assert_eq!(Some(found), least);
                assert!(tried < 100, "{tried}");
            }
        }
    }

    #[test]
    fn simulated_risks_agree_with_solved_ones() {
        let table = Scenario::new(Rules::hand().changed("sides=6 ties=push commission=20%"));
        let (game, runner) = (table.players(2).solve().unwrap(), Runner::new(None).unwrap());
        let house = House { night_rounds: 20, nights: 6, cost: 60, bank: 250, ..House::DEFAULT };
        let purse = Exposure::of_purse(&house, 61, 0, 2);
        for exposure in [Exposure::of_bank(&house), Exposure::of_night(&house), purse] {
            let [solved, mut simulated] =
                [(); 2].map(|()| Risk::new(exposure, game.money(), &house, &runner).unwrap());
            simulated.simulated = Some(simulated.simulate(game.money(), &house).unwrap());
            for ante in [1, 2, 3, 5, 10, 30, 31, 999, 12_345, MAX_ANTE] {
                let [seen, chance] = [&simulated, &solved].map(|risk| risk.ruin(ante).unwrap());
                let error = seen.estimate.and_then(|it| it.std_error).unwrap_or(0.0);
                let miss = (seen.value().unwrap() - chance.value().unwrap()).abs();
                assert!(miss <= 4.0 * error + 1e-9, "{exposure:?} at {ante}: {seen:?} {chance:?}");
                assert!(error < 0.002);
            }
            // Simulated funds err on the safe side, but not by much.
            let truly_needed = |allowed| solved.funds_needed(47, allowed).unwrap();
            let needed = simulated.funds_needed(47, 0.1).unwrap();
            assert!(
                (truly_needed(0.1)..=truly_needed(0.09) * 102 / 100).contains(&needed),
                "{needed}"
            );
        }
    }

    #[test]
    fn a_risk_that_falls_evenly_takes_few_solutions() {
        let (found, tried) = search(10_000, 50, |funds| 0.9 * exp(-funds / 15_000.0));
        assert_eq!(found, 67_500);
        assert!(tried <= 6, "{tried}");
    }
}
