//! Risks worked out from the true distribution of a round.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::exposure::{Exposure, Floors};
use super::ruin_bound::{FloorLine, RuinBound};
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::NetChances;
use crate::stats::Chance;
use crate::study::house::House;
use crate::study::walk::{MultiRoundStep, TotalDistribution};

/// The most work for one ante, under half a second's.
const BUDGET: u64 = 2_000_000_000;

/// Once in so many rounds, the totals that are safe for good are dropped, and those that are safe
/// for that long leap over them all.
const STAGE: u64 = 128;

pub(super) struct SolvedRisk<'a> {
    exposure: Exposure,
    start: TotalDistribution,
    bound: RuinBound,
    leap: Option<MultiRoundStep>,
    /// The most that a total can fall within a stage, but for a negligible chance.
    deepest_fall: i128,
    runner: &'a Runner,
    /// Ruin by the floors it was worked out for: many antes and ranges share theirs.
    known: Mutex<FxHashMap<Floors, f64>>,
    work: AtomicU64,
}

impl<'a> SolvedRisk<'a> {
    /// `None` if it would take too long. Ruin only ever narrows the walk, so one that is
    /// affordable with no floor is affordable at every ante. The first stage of that trial also
    /// gives the leap.
    pub(super) fn new(
        exposure: Exposure,
        nets: Option<&NetChances>,
        runner: &'a Runner,
    ) -> Option<Self> {
        let (start, rounds) =
            (TotalDistribution::new(nets?)?, exposure.nights * exposure.night_rounds);
        let (mut trial, mut played) = (start.clone(), 0);
        let (mut leap, mut deepest_fall) = (None, 0);
        while played < rounds {
            if !trial.affords(rounds - played, BUDGET) {
                return None;
            }
            if let Some(mut all) = leap.as_ref().and_then(|leap| trial.split_off(i128::MIN, leap)) {
                play_round(&mut all, played, runner).ok()?;
                trial.rejoin(&all);
                played += STAGE;
                continue;
            }
            play_round(&mut trial, played, runner).ok()?;
            played += 1;
            if played <= STAGE {
                deepest_fall = deepest_fall.max(-trial.bottom());
            }
            if played == STAGE {
                leap = trial.as_leap(STAGE);
            }
        }
        let bound = RuinBound::new(nets?, rounds);
        Some(Self {
            exposure,
            start,
            bound,
            leap,
            deepest_fall,
            runner,
            known: Mutex::default(),
            work: AtomicU64::new(0),
        })
    }

    pub(super) fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    /// The chance of ruin; or, as soon as that is sure to be above `enough`, the part found so far.
    /// Takes floors that the best run survives.
    pub(super) fn ruin(&self, mut floors: Floors, enough: f64) -> Result<f64> {
        // Floors that lie between the same two totals are as good as equal.
        let grain = i128::from(self.start.grain());
        floors.iter_mut().for_each(|floor| *floor = Integer::next_multiple_of(floor, &grain));
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&ruin) = known().get(&floors) {
            return Ok(ruin);
        }
        let mut walk = self.start.clone();
        let ruin = self.walk_through(&mut walk, &floors, enough)?;
        self.work.fetch_add(walk.work, Ordering::Relaxed);
        if ruin <= enough {
            known().insert(floors, ruin);
        }
        Ok(ruin)
    }

    fn walk_through(
        &self,
        walk: &mut TotalDistribution,
        floors: &Floors,
        enough: f64,
    ) -> Result<f64> {
        let Exposure { nights, night_rounds, after_every_round, .. } = self.exposure;
        let line = FloorLine::over(floors, night_rounds);
        let (mut ruin, rounds) = (0.0, nights * night_rounds);
        let floor_after = |round: u64| floors[(round / night_rounds) as usize];
        for played in (0..rounds).step_by(STAGE as usize) {
            walk.trim_top(self.bound.by_total(&line, rounds - played, walk.top()));
            let last = rounds.min(played + STAGE);
            // Floors only ever rise.
            let clear = floor_after(last) + self.deepest_fall;
            let leap = self.leap.as_ref().filter(|_| last == played + STAGE);
            let leaping = leap.and_then(|leap| walk.split_off(clear, leap));
            for round in played + 1..=last {
                if ruin > enough {
                    return Ok(ruin);
                }
                if walk.is_over() {
                    break;
                }
                play_round(walk, round, self.runner)?;
                if after_every_round || round.is_multiple_of(night_rounds) {
                    walk.take_below(floor_after(round), |_, chance| ruin += chance);
                }
            }
            if let Some(mut leaping) = leaping {
                play_round(&mut leaping, last, self.runner)?;
                walk.rejoin(&leaping);
            }
        }
        Ok(ruin)
    }
}

/// The house's ruin at one ante, from the chances of a `round`'s take, unless it is too large to solve.
pub(crate) fn solved_ruin(
    house: &House,
    round: &NetChances,
    ante: u64,
    runner: &Runner,
) -> Option<Chance> {
    let bank = Exposure::of_bank(house);
    let floors = bank.floors(&(ante..=ante), bank.funds.into());
    let [worst, best] =
        [round.first()?, round.last()?].map(|&(net, _)| bank.survives_run_of(net, &floors));
    let solve = || SolvedRisk::new(bank, Some(round), runner)?.ruin(floors, f64::INFINITY).ok();
    Some(Chance::new(if !worst && best { solve()? } else { 0.0 }, !worst, best))
}

fn play_round(walk: &mut TotalDistribution, round: u64, runner: &Runner) -> Result<()> {
    if runner.stopped() {
        return Err(Error::interrupted());
    }
    if round.is_multiple_of(STAGE) {
        runner.advance(0);
    }
    walk.play_round();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{ANTE, Net};

    /// Follows every total through every round.
    fn plain_ruin(exposure: &Exposure, nets: &NetChances, floors: &Floors) -> f64 {
        let (mut walk, mut ruin) = (TotalDistribution::new(nets).unwrap(), 0.0);
        for night in floors.windows(2) {
            walk.take_below(night[0], |_, chance| ruin += chance);
            for _ in 0..exposure.night_rounds {
                walk.play_round();
                if exposure.after_every_round {
                    walk.take_below(night[0], |_, chance| ruin += chance);
                }
            }
            walk.take_below(night[1], |_, chance| ruin += chance);
        }
        ruin
    }

    #[test]
    fn trimming_and_leaping_lose_no_ruin() {
        let laws: [&[(Net, f64)]; 4] = [
            &[(-8, 0.2), (-4, 0.19), (0, 0.2), (4, 0.2), (8, 0.21)],
            &[(-3, 0.3), (-1, 0.25), (1, 0.2), (3, 0.25)],
            &[(-40, 0.001), (-2, 0.3), (-1, 0.15), (1, 0.2), (2, 0.349)],
            &[(-1, 0.6), (2, 0.4)],
        ];
        let (runner, mut leaps, mut risks) = (Runner::new(None).unwrap(), 0, Vec::new());
        for law in laws {
            let nets = law.iter().map(|&(antes, chance)| (antes * ANTE, chance)).collect();
            for (nights, night_rounds, cost, after_every_round) in
                [(25, 120, 50, true), (1, 2500, 900, false), (2000, 1, 1, true), (3, 50, 0, true)]
            {
                let house = House { nights, night_rounds, cost, ..House::DEFAULT };
                let exposure = Exposure { after_every_round, ..Exposure::of_bank(&house) };
                let solved = SolvedRisk::new(exposure, Some(&nets), &runner).unwrap();
                leaps += usize::from(solved.leap.is_some());
                for (antes, funds) in [(1..=1, 1500), (3..=3, 1000), (7..=7, 20), (2..=9, 900)] {
                    let floors = exposure.floors(&antes, funds);
                    let expected = plain_ruin(&exposure, &nets, &floors);
                    let found = solved.ruin(floors, f64::INFINITY).unwrap();
                    assert!(
                        (found - expected).abs() <= 1e-14 + 1e-12 * expected,
                        "{found} for {expected}: {law:?}, {exposure:?}, {antes:?}"
                    );
                    risks.push(expected);
                }
            }
        }
        // The cases reach both ways of solving, and risks of every size.
        assert!(0 < leaps && leaps < 16);
        for sizes in [1e-13..1e-6, 1e-6..0.01, 0.01..0.9, 0.9..1.1] {
            assert!(risks.iter().any(|risk| sizes.contains(risk)), "{sizes:?}");
        }
    }
}
