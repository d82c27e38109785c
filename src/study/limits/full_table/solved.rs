//! Solves a risk of ruin exactly, by convolving the distribution of a round and taking out the
//! totals that fall below the floor.
//!
//! Two things keep that fast. Totals that are safe for good are dropped (see [`RuinBound`]), and
//! totals that are safe for a while take many rounds in one [`MultiRoundStep`].

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use libm::{exp, log};
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::exposure::{Exposure, Floors};
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::NetChances;
use crate::stats::Chance;
use crate::study::house::House;
use crate::study::total_distribution::{MultiRoundStep, TotalDistribution};

/// The most multiplications for one ante: under half a second's work.
const BUDGET: u64 = 2_000_000_000;

/// The rounds in a stage. Before each stage, totals that are safe for good are dropped, and those
/// that are safe for the stage are split off to take it in one step.
const STAGE: u64 = 128;

pub(super) struct SolvedRisk<'a> {
    exposure: Exposure,
    start: TotalDistribution,
    bound: RuinBound,
    /// A whole stage as one step, if that saves work.
    long_step: Option<MultiRoundStep>,
    /// The most that a total can fall within a stage, but for a negligible chance.
    deepest_fall: i128,
    runner: &'a Runner,
    /// A cache of ruin by its floors, since many antes and ranges of antes have the same ones.
    known: Mutex<FxHashMap<Floors, f64>>,
    /// The multiplications done so far, over all antes.
    work: AtomicU64,
}

impl<'a> SolvedRisk<'a> {
    /// Returns `None` if there are no `nets`, or solving would take too long.
    ///
    /// That is tested by a dry run with no floor. A floor only ever narrows the distribution, so if
    /// the dry run is affordable, every ante is. Its first stage also gives `long_step`.
    pub(super) fn new(
        exposure: Exposure,
        nets: Option<&NetChances>,
        runner: &'a Runner,
    ) -> Option<Self> {
        let (start, rounds) =
            (TotalDistribution::new(nets?)?, exposure.nights * exposure.night_rounds);
        let (mut dry_run, mut played) = (start.clone(), 0);
        let (mut long_step, mut deepest_fall) = (None, 0);
        while played < rounds {
            if !dry_run.affords(rounds - played, BUDGET) {
                return None;
            }
            if let Some(mut all) =
                long_step.as_ref().and_then(|long_step| dry_run.split_off(i128::MIN, long_step))
            {
                play_round(&mut all, played, runner).ok()?;
                dry_run.rejoin(&all);
                played += STAGE;
                continue;
            }
            play_round(&mut dry_run, played, runner).ok()?;
            played += 1;
            if played <= STAGE {
                deepest_fall = deepest_fall.max(-dry_run.bottom());
            }
            if played == STAGE {
                long_step = dry_run.as_multi_round_step(STAGE);
            }
        }
        let bound = RuinBound::new(nets?, rounds);
        Some(Self {
            exposure,
            start,
            bound,
            long_step,
            deepest_fall,
            runner,
            known: Mutex::default(),
            work: AtomicU64::new(0),
        })
    }

    pub(super) fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    /// The chance of falling below `floors`, which the best possible run must survive. As soon as
    /// the chance is sure to be above `enough`, the part found so far is returned instead.
    pub(super) fn ruin(&self, mut floors: Floors, enough: f64) -> Result<f64> {
        // Floors between the same two possible totals are equivalent, so round them for the cache.
        let common_divisor = i128::from(self.start.common_divisor());
        floors
            .iter_mut()
            .for_each(|floor| *floor = Integer::next_multiple_of(floor, &common_divisor));
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&ruin) = known().get(&floors) {
            return Ok(ruin);
        }
        let mut totals = self.start.clone();
        let ruin = self.step_through(&mut totals, &floors, enough)?;
        self.work.fetch_add(totals.work, Ordering::Relaxed);
        if ruin <= enough {
            known().insert(floors, ruin);
        }
        Ok(ruin)
    }

    fn step_through(
        &self,
        totals: &mut TotalDistribution,
        floors: &Floors,
        enough: f64,
    ) -> Result<f64> {
        let Exposure { nights, night_rounds, after_every_round, .. } = self.exposure;
        let line = FloorLine::over(floors, night_rounds);
        let (mut ruin, rounds) = (0.0, nights * night_rounds);
        let floor_after = |round: u64| floors[(round / night_rounds) as usize];
        for played in (0..rounds).step_by(STAGE as usize) {
            totals.trim_top(self.bound.by_total(&line, rounds - played, totals.top()));
            let last = rounds.min(played + STAGE);
            // Floors only ever rise, so the stage's last floor is its highest.
            let clear = floor_after(last) + self.deepest_fall;
            let long_step = self.long_step.as_ref().filter(|_| last == played + STAGE);
            let far_above = long_step.and_then(|long_step| totals.split_off(clear, long_step));
            for round in played + 1..=last {
                if ruin > enough {
                    return Ok(ruin);
                }
                if totals.is_empty() {
                    break;
                }
                play_round(totals, round, self.runner)?;
                if after_every_round {
                    totals.take_below(floor_after(round), |_, chance| ruin += chance);
                }
            }
            if let Some(mut far_above) = far_above {
                play_round(&mut far_above, last, self.runner)?;
                totals.rejoin(&far_above);
            }
        }
        // A losing night is a take that ends below the floor, whatever it did on the way.
        Ok(if after_every_round { ruin } else { totals.chance_at_most(floor_after(rounds) - 1, 1) })
    }
}

/// The house's ruin at one `ante`, from the distribution of one `round`'s take per coin anted.
/// Returns `None` if it is too large to solve, or the run is stopped.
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

fn play_round(totals: &mut TotalDistribution, round: u64, runner: &Runner) -> Result<()> {
    if runner.stopped() {
        return Err(Error::interrupted());
    }
    if round.is_multiple_of(STAGE) {
        runner.advance(0);
    }
    totals.play_round();
    Ok(())
}

/// The ratio between neighbouring tilts. One of them comes within 2% of the best tilt's exponent.
const TILT_RATIO: f64 = 1.25;

/// The largest tilt, times the standard deviation of a round. Steeper tilts would help only in the
/// last few rounds.
const STEEPEST_TILT: f64 = 16.0;

#[derive(Clone, Copy)]
struct Tilt {
    tilt: f64,
    /// The logarithm of `m`, the mean of `exp(-tilt * net)`.
    growth: f64,
}

/// An upper bound on the ruin still to come from a total, by exponential tilting.
///
/// Take any *tilt* `t > 0`, and let `m` be the mean of `exp(-t * net)` over a round. Then
/// `exp(-t * total) / m^rounds` is a martingale, so the chance that it ever grows `x` times over is
/// at most `1 / x` (Ville's inequality). To reach a floor it must grow by a known amount. If the
/// floor is a straight line, that amount is least either at once or in the last round.
struct RuinBound {
    tilts: Vec<Tilt>,
}

/// A straight line that no floor rises above.
struct FloorLine {
    /// The line's height after the last round.
    last: f64,
    rise_a_round: f64,
}

impl FloorLine {
    fn over(floors: &Floors, night_rounds: u64) -> Self {
        let nights = floors.len() - 1;
        let rise = (floors[nights] - floors[0]) as f64 / nights as f64;
        let ends =
            floors.iter().rev().zip(0..).map(|(&at, left)| at as f64 + rise * f64::from(left));
        Self { last: ends.fold(f64::MIN, f64::max), rise_a_round: rise / night_rounds as f64 }
    }
}

impl RuinBound {
    /// Prepares the bound for a run of `rounds` rounds. `nets` must have at least two results.
    fn new(nets: &NetChances, rounds: u64) -> Self {
        let lowest = nets[0].0;
        // Nets are measured from the lowest, so that no exponential overflows.
        let mean_of = |value: &dyn Fn(f64) -> f64| -> f64 {
            nets.iter().map(|&(net, chance)| value((net - lowest) as f64) * chance).sum()
        };
        let mean = mean_of(&|net| net);
        let std_dev = mean_of(&|net| (net - mean) * (net - mean)).sqrt();
        let steepest_first = std::iter::successors(Some(STEEPEST_TILT), |it| Some(it / TILT_RATIO));
        let tilts =
            steepest_first.take_while(|tilt| tilt * tilt * rounds as f64 >= 1.0).map(|it| {
                let tilt = it / std_dev;
                Tilt { tilt, growth: log(mean_of(&|net| exp(-tilt * net))) - tilt * lowest as f64 }
            });
        Self { tilts: tilts.collect() }
    }

    /// Returns a function from a total to the most that its chance of ruin can be, with `left`
    /// rounds to go. The bound is tightest for totals close to `near`.
    fn by_total(&self, floors: &FloorLine, left: u64, near: i128) -> impl Fn(i128) -> f64 + use<> {
        let (left, last) = (left as f64, floors.last);
        let now = last - floors.rise_a_round * left;
        let exponent = move |Tilt { tilt, growth }, total: f64| {
            (tilt * (now - total)).max(tilt * (last - total) + growth * left)
        };
        let near = near as f64;
        let tried = self.tilts.iter().map(|&tilt| (exponent(tilt, near), tilt));
        let (_, best) =
            tried.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the steepest is always kept");
        move |total| exp(exponent(best, total as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{ANTE, Net};

    /// Solves ruin naively, by following every total through every round.
    fn plain_ruin(exposure: &Exposure, nets: &NetChances, floors: &Floors) -> f64 {
        let (mut totals, mut ruin) = (TotalDistribution::new(nets).unwrap(), 0.0);
        for night in floors.windows(2) {
            totals.take_below(night[0], |_, chance| ruin += chance);
            for _ in 0..exposure.night_rounds {
                totals.play_round();
                if exposure.after_every_round {
                    totals.take_below(night[0], |_, chance| ruin += chance);
                }
            }
            totals.take_below(night[1], |_, chance| ruin += chance);
        }
        ruin
    }

    #[test]
    fn trimming_and_multi_round_steps_lose_no_ruin() {
        let rounds: [&[(Net, f64)]; 4] = [
            &[(-8, 0.2), (-4, 0.19), (0, 0.2), (4, 0.2), (8, 0.21)],
            &[(-3, 0.3), (-1, 0.25), (1, 0.2), (3, 0.25)],
            &[(-40, 0.001), (-2, 0.3), (-1, 0.15), (1, 0.2), (2, 0.349)],
            &[(-1, 0.6), (2, 0.4)],
        ];
        let (runner, mut long_steps, mut risks) = (Runner::new(None).unwrap(), 0, Vec::new());
        for round in rounds {
            let nets = round.iter().map(|&(antes, chance)| (antes * ANTE, chance)).collect();
            for (nights, night_rounds, cost, after_every_round) in
                [(25, 120, 50, true), (1, 2500, 900, false), (2000, 1, 1, true), (3, 50, 0, true)]
            {
                let house = House { nights, night_rounds, cost, ..House::DEFAULT };
                let exposure = Exposure { after_every_round, ..Exposure::of_bank(&house) };
                let solved = SolvedRisk::new(exposure, Some(&nets), &runner).unwrap();
                long_steps += usize::from(solved.long_step.is_some());
                for (antes, funds) in [(1..=1, 1500), (3..=3, 1000), (7..=7, 20), (2..=9, 900)] {
                    let floors = exposure.floors(&antes, funds);
                    let expected = plain_ruin(&exposure, &nets, &floors);
                    let found = solved.ruin(floors, f64::INFINITY).unwrap();
                    assert!(
                        (found - expected).abs() <= 1e-14 + 1e-12 * expected,
                        "{found} for {expected}: {round:?}, {exposure:?}, {antes:?}"
                    );
                    risks.push(expected);
                }
            }
        }
        // The cases reach both ways of solving, and risks of every size.
        assert!(0 < long_steps && long_steps < 16);
        for sizes in [1e-13..1e-6, 1e-6..0.01, 0.01..0.9, 0.9..1.1] {
            assert!(risks.iter().any(|risk| sizes.contains(risk)), "{sizes:?}");
        }
    }

    #[test]
    fn the_bound_is_the_worse_of_ruin_at_once_and_in_the_last_round() {
        // The line rises 10 a night, as the floors do on average, and must clear the floor of 20.
        let line = FloorLine::over(&vec![5, 20, 25, 35], 4);
        assert_eq!((line.last, line.rise_a_round), (40.0, 2.5));
        let bound = |growth| RuinBound { tilts: vec![Tilt { tilt: 0.5, growth }] };
        let at_44 = |growth| bound(growth).by_total(&line, 4, 44)(44);
        assert_eq!([at_44(-2.0), at_44(0.25)], [exp(-7.0), exp(-1.0)]);
    }
}
