//! The chance of house ruin for every bank at once, from nights that are played once and used many
//! times.
//!
//! A night matters to the bank only through its net loss and its deepest loss, and nights are
//! independent. So any nights, in any order, make a possible *run* of the house. A run ruins every
//! bank that is smaller than its deepest loss.
//!
//! Nights are played in separate *groups*. Many runs are drawn from each group, and no run has a
//! night twice, so the share of them that ruin a bank is an unbiased estimate (a U-statistic). The
//! house's luck in a group, which is its take less its expected take, has a mean of 0, and serves
//! as a control variate. The error is measured from the spread between the groups.

use std::collections::BTreeMap;

use fearless_simd::{Level, dispatch};

use crate::engine::Stream;
use crate::game::UNIT;
use crate::stats::{Estimate, Z_95, wilson_of};

/// How many runs are followed side by side, in vector registers.
const LANES: usize = 32;

/// The losses of one group's nights at one table, in millionths of a coin. A gain is a negative
/// loss.
#[derive(Default)]
pub(super) struct NightLosses {
    /// Each night's cost less its take.
    net: Vec<f64>,
    /// The furthest that the bank fell below its opening amount during each night.
    deepest: Vec<f64>,
    /// The take of all the nights less their expected take, in coins.
    luck: f64,
}

impl NightLosses {
    #[inline]
    pub(super) fn add(&mut self, net: f64, deepest: f64, luck: f64) {
        self.net.push(net);
        self.deepest.push(deepest);
        self.luck += luck;
    }
}

/// Which nights of a group make up each run. All the tables share it (common random numbers).
///
/// For each list of offsets, run `r` has the nights `r + offset`, counted round the group. So
/// neighbouring runs read neighbouring nights, which is fast, and yet share few of them.
pub(super) struct Runs {
    trials: usize,
    group_nights: usize,
    offsets: Vec<Vec<usize>>,
    runs_per_list: usize,
    instructions: Level,
}

impl Runs {
    /// Draws runs of `nights` nights from a group that has `trials` times as many. Each night is
    /// used about `reuse` times, or less if the runs are too short to gain by it.
    pub(super) fn draw(
        (trials, nights): (usize, usize),
        reuse: usize,
        stream: &mut Stream,
        instructions: Level,
    ) -> Self {
        let group_nights = trials * nights;
        let list = |_| rand::seq::index::sample(stream, group_nights, nights).into_vec();
        let offsets = (0..reuse.div_ceil(nights).min(nights)).map(list).collect();
        let runs_per_list = trials * nights.min(reuse);
        Self { trials, group_nights, offsets, runs_per_list, instructions }
    }

    /// The deepest loss of each run.
    fn deepest_losses(&self, nights: &mut NightLosses) -> Vec<f64> {
        for losses in [&mut nights.net, &mut nights.deepest] {
            // A stopped run may have left part of a trial. The first nights are then repeated at
            // the end, so that a row of lanes can run past it.
            losses.truncate(self.group_nights);
            (0..LANES).for_each(|at| losses.push(losses[at]));
        }
        dispatch!(self.instructions, _simd => self.follow_runs(nights))
    }

    #[inline(always)]
    fn follow_runs(&self, nights: &NightLosses) -> Vec<f64> {
        let mut all = Vec::with_capacity(self.offsets.len() * self.runs_per_list);
        for offsets in &self.offsets {
            for first in (0..self.runs_per_list).step_by(LANES) {
                let (mut lost, mut deepest) = ([0.0; LANES], [0.0; LANES]);
                for offset in offsets {
                    let at = first + offset;
                    let at = if at < self.group_nights { at } else { at - self.group_nights };
                    let (nets, dips) = (&nights.net[at..][..LANES], &nights.deepest[at..][..LANES]);
                    for lane in 0..LANES {
                        let dip = lost[lane] + dips[lane];
                        deepest[lane] = if dip > deepest[lane] { dip } else { deepest[lane] };
                        lost[lane] += nets[lane];
                    }
                }
                all.extend(deepest.into_iter().take(self.runs_per_list - first));
            }
        }
        all
    }
}

/// Sums, over the groups, of a count of runs and of its products with what the regression needs.
#[derive(Debug, Clone, Copy, Default)]
struct CountSums {
    count: i128,
    squared: i128,
    /// The count times the number of all the group's runs.
    times_runs: i128,
    times_luck: i128,
}

impl CountSums {
    /// What the sums gain when one group's count rises from `before` to `after`.
    fn step(before: usize, after: usize, runs: usize, luck: i128) -> Self {
        let (before, after) = (before as i128, after as i128);
        let count = after - before;
        let squared = after * after - before * before;
        Self { count, squared, times_runs: count * runs as i128, times_luck: count * luck }
    }

    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.squared += other.squared;
        self.times_runs += other.times_runs;
        self.times_luck += other.times_luck;
    }
}

/// The runs whose deepest losses lie in one narrow range.
#[derive(Debug, Clone, Copy)]
struct LossBin {
    least: f64,
    most: f64,
    /// Added up over this bin and all deeper ones, these give the sums for the runs that lose at
    /// least `least`.
    steps: CountSums,
}

impl LossBin {
    /// The leading bits of a float cut each doubling into 32 bins.
    fn index(loss: f64) -> usize {
        let leading_bits = |loss: f64| ((loss + UNIT as f64).to_bits() >> 47) as usize;
        leading_bits(loss) - leading_bits(0.0)
    }

    fn merge(&mut self, other: &Self) {
        (self.least, self.most) = (self.least.min(other.least), self.most.max(other.most));
        self.steps.merge(&other.steps);
    }
}

/// A group's luck is cut to this many coins, so that its square can be summed in 128 bits.
const MAX_LUCK: f64 = 1e13;

/// With fewer groups than this, their spread says too little, and each trial counts as one run.
const MIN_GROUPS: u64 = 4;

/// With fewer groups than this, the slope of the control variate is too rough to use.
const MIN_GROUPS_FOR_CONTROL: u64 = 12;

/// The deepest losses of the runs of many groups. Its sums are integers, so the tallies of several
/// threads merge to the same result in any order, and its size does not grow with the trials.
#[derive(Debug, Clone, Default)]
pub(super) struct RuinTally {
    groups: u64,
    trials: u64,
    /// The sums for the count of all the runs.
    all: CountSums,
    luck: i128,
    luck_squared: i128,
    /// For each bank that was asked about, the sums for the runs that ruin it.
    ruined: Vec<CountSums>,
    bins: BTreeMap<usize, LossBin>,
    /// The deepest loss of any single night.
    deepest_night: f64,
}

impl RuinTally {
    /// Adds the `runs` of one group of `nights`. `banks` are in coins.
    pub(super) fn add_group(&mut self, runs: &Runs, mut nights: NightLosses, banks: &[u64]) {
        let losses = runs.deepest_losses(&mut nights);
        let luck = nights.luck.clamp(-MAX_LUCK, MAX_LUCK).round() as i128;
        let step = |before, after| CountSums::step(before, after, losses.len(), luck);
        let ruined = |&bank: &u64| {
            let bank = bank as f64 * UNIT as f64;
            step(0, losses.iter().filter(|&&loss| loss > bank).count())
        };
        let mut histogram: Vec<(usize, f64, f64)> = Vec::new();
        for &loss in &losses {
            let index = LossBin::index(loss);
            if index >= histogram.len() {
                histogram.resize(index + 1, (0, f64::INFINITY, 0.0));
            }
            let (count, least, most) = &mut histogram[index];
            (*count, *least, *most) = (*count + 1, least.min(loss), most.max(loss));
        }
        let mut deeper = 0;
        let filled = histogram.into_iter().enumerate().rev().filter(|(_, bin)| bin.0 > 0);
        let bins = filled.map(|(index, (count, least, most))| {
            deeper += count;
            (index, LossBin { least, most, steps: step(deeper - count, deeper) })
        });
        self.merge(&Self {
            groups: 1,
            trials: runs.trials as u64,
            all: step(0, losses.len()),
            luck,
            luck_squared: luck * luck,
            ruined: banks.iter().map(ruined).collect(),
            bins: bins.collect(),
            deepest_night: nights.deepest.iter().copied().fold(0.0, f64::max),
        });
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.groups += other.groups;
        self.trials += other.trials;
        self.all.merge(&other.all);
        self.luck += other.luck;
        self.luck_squared += other.luck_squared;
        self.ruined.resize(self.ruined.len().max(other.ruined.len()), CountSums::default());
        self.ruined.iter_mut().zip(&other.ruined).for_each(|(ours, theirs)| ours.merge(theirs));
        for (&index, bin) in &other.bins {
            self.bins.entry(index).and_modify(|ours| ours.merge(bin)).or_insert(*bin);
        }
        self.deepest_night = self.deepest_night.max(other.deepest_night);
    }
}

/// If the bank needed has no interval, it is given only if this many runs would ruin it.
const MIN_RUNS_BEYOND: f64 = 10.0;

/// Estimates ruin from a tally of at least one group.
pub(super) struct RuinCurve<'a> {
    pub tally: &'a RuinTally,
    /// The nights in a run.
    pub nights: u64,
    /// The most that one seat can win in one round, in coins.
    pub largest_prize: f64,
}

impl RuinCurve<'_> {
    /// The chance of ruin for `bank`, which has index `at` among the banks that were asked about.
    pub(super) fn ruin(&self, at: usize, bank: u64) -> Estimate {
        self.chance(&self.tally.ruined[at], bank as f64)
    }

    /// The smallest bank whose chance of ruin is at most `max_ruin`. The ends of its interval are
    /// the banks at which the ends of ruin's interval reach `max_ruin` (Woodruff's method).
    ///
    /// If no bank can be shown to be that safe, the top end is `safe_bank`, which no run can ruin.
    /// Without one, the estimate has no interval, and is given only if some runs lie beyond it.
    pub(super) fn bank_needed(&self, max_ruin: f64, safe_bank: Option<f64>) -> Option<Estimate> {
        let coins = |loss: f64| loss / UNIT as f64;
        let mut sums = CountSums::default();
        let beyond_all = self.chance(&sums, coins(self.tally.bins.values().next_back()?.most));
        let reaching_each_bin: Vec<_> = (self.tally.bins.values().rev())
            .map(|bin| {
                sums.merge(&bin.steps);
                (bin, self.chance(&sums, coins(bin.least)))
            })
            .collect();
        // Walks down from the deepest loss, and interpolates in the bin where `end` passes the
        // goal.
        let crossing = |end: fn(&Estimate) -> f64| {
            let mut deeper = Some(end(&beyond_all)).filter(|&it| it <= max_ruin)?;
            for (bin, chance) in &reaching_each_bin {
                let chance = end(chance);
                if chance > max_ruin {
                    let share = (chance - max_ruin) / (chance - deeper);
                    return Some(coins(bin.least + share * (bin.most - bin.least)).ceil());
                }
                deeper = chance;
            }
            Some(0.0)
        };
        let low = crossing(|it| it.interval.map_or(0.0, |(low, _)| low))?;
        let high = crossing(|it| it.interval.map_or(1.0, |(_, high)| high)).or(safe_bank);
        let value = if max_ruin == 0.0 { high? } else { crossing(|it| it.value)? };
        match high {
            Some(high) => Some(Estimate::within(value, (low.min(value), high.max(value)))),
            None => (max_ruin * self.tally.all.count as f64 >= MIN_RUNS_BEYOND)
                .then(|| Estimate::certain(value).without_error()),
        }
    }

    /// The chance behind the count of runs in `sums`, which are those that ruin `bank`.
    fn chance(&self, sums: &CountSums, bank: f64) -> Estimate {
        let (value, effective_runs) = self.regress(sums);
        let sure_runs = self.sure_runs(bank);
        let effective_runs = effective_runs.unwrap_or(sure_runs);
        let (low, high) = wilson_of(value * effective_runs, effective_runs);
        // By the rule of three, the runs may have missed a cause of ruin with this chance.
        let unseen = 3.0 / sure_runs;
        Estimate::within(value, (low, high.max(value + unseen).min(1.0)))
    }

    /// The estimate of a chance, and the number of independent runs that would give the same error.
    /// That number is `None` if all the groups agree, so that there is no spread to measure.
    fn regress(&self, sums: &CountSums) -> (f64, Option<f64>) {
        let tally = self.tally;
        let (groups, runs, luck) = (tally.groups as f64, tally.all.count as f64, tally.luck as f64);
        let share = sums.count as f64 / runs;
        if tally.groups < MIN_GROUPS {
            return (share, Some(tally.trials as f64));
        }
        let mut residuals = sums.squared as f64 - 2.0 * share * sums.times_runs as f64
            + share * share * tally.all.squared as f64;
        if residuals <= 1e-9 * sums.squared as f64 {
            return (share, None);
        }
        let (mut value, mut freedom, mut inflation) = (share, groups - 1.0, 1.0);
        let luck_spread = tally.luck_squared as f64 - luck * luck / groups;
        if tally.groups >= MIN_GROUPS_FOR_CONTROL && luck_spread > 0.0 {
            let together = sums.times_luck as f64 - share * tally.all.times_luck as f64;
            let slope = together / luck_spread;
            // The correction is made to the odds, so that the chance stays between 0 and 1.
            let shift = -slope * luck / (runs * share * (1.0 - share));
            let odds = share / (1.0 - share) * libm::exp(shift.clamp(-2.0, 2.0));
            value = odds / (1.0 + odds);
            residuals = (residuals - slope * together).max(1e-3 * residuals);
            freedom -= 1.0;
            inflation += luck * luck / (groups * luck_spread);
        }
        let widening = student_t(freedom) / Z_95;
        let variance = residuals * groups / freedom * inflation * (widening / runs).powi(2);
        (value, Some(share * (1.0 - share) / variance))
    }

    /// A cautious effective sample size for the chance of ruin at `bank`.
    ///
    /// Reuse finds new runs of bad nights, but no new nights. So it counts for nothing if a prize
    /// that would hurt this bank is larger than any night's loss so far, and thus has not come up.
    fn sure_runs(&self, bank: f64) -> f64 {
        let (tally, trials) = (self.tally, self.tally.trials as f64);
        let is_prize_unseen =
            self.largest_prize > (tally.deepest_night / UNIT as f64).max(bank / 4.0);
        let gain = (trials / tally.groups as f64 / 2.0).clamp(1.0, self.nights as f64);
        if is_prize_unseen { trials } else { trials * gain }
    }
}

/// The 97.5% point of Student's t, by the Cornish-Fisher expansion.
fn student_t(freedom: f64) -> f64 {
    let z = Z_95;
    z + (z.powi(3) + z) / (4.0 * freedom)
        + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * freedom * freedom)
}
