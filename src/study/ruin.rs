//! The chance of ruin for every bank and any horizon, from nights that are played once and used
//! many times.
//!
//! A night matters to the bank only through its net loss and its deepest loss, and nights are
//! independent. So any nights, in any order, make a possible *run* of the house, which ruins every
//! bank that is smaller than its deepest loss. Runs are made by doubling: each run of one night is
//! followed by another at random, then each run of two nights by another of two, and so on. A year
//! thus takes little more work than a month, and no more nights.
//!
//! The error is found by *sectioning*: the same estimate is made from each of several equal
//! parts of the nights, and their spread is measured.

use num_integer::Integer;
use rand::{Rng, SeedableRng};

use crate::engine::Stream;
use crate::stats::{Estimate, Z_95, wilson_of};

/// The most nights that runs are made from at once, which bounds the memory.
pub(super) const MAX_POOL_NIGHTS: u64 = 1 << 19;

const FEW_SECTIONS: usize = 16;
const MANY_SECTIONS: usize = 64;

/// The 97.5% point of Student's t, for the spread of either number of `sections`.
fn t_95(sections: usize) -> f64 {
    if sections == MANY_SECTIONS { 1.998 } else { 2.131 }
}

/// Many sections halve the noise in the error. They are used from this many nights on, since the
/// runs of a small section meet the same nights too often.
const NIGHTS_FOR_MANY_SECTIONS: usize = 1 << 18;

/// How many runs are made for each night. More would add less than the nights' own error.
const RUNS_PER_NIGHT: usize = 2;

/// Runs are shuffled in at least this many stretches, if there are so many, of at most this length.
const MIN_STRETCHES: usize = 128;
const MAX_STRETCH: usize = 128;

/// The most doublings for a run that never ends. Runs stop getting deeper long before.
const MAX_DOUBLINGS: u32 = 40;

/// What the house loses over a night or a run, in coins. A gain is a negative loss.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Loss {
    pub net: f32,
    /// The furthest that the bank fell below its opening amount.
    pub deepest: f32,
}

impl Loss {
    #[inline]
    fn followed_by(self, later: Self) -> Self {
        let dip = self.net + later.deepest;
        let deepest = if dip > self.deepest { dip } else { self.deepest };
        Self { net: self.net + later.net, deepest }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct PlayedNight {
    pub loss: Loss,
    /// The take less the expected take of the antes that were staked. Its true mean is 0.
    pub luck: f32,
}

impl PlayedNight {
    /// A night whose take stood at `low` at its lowest, and that paid its `cost` at closing.
    #[inline]
    pub(super) fn new(take: f64, low: f64, luck: f64, cost: f64) -> Self {
        let net = cost - take;
        let loss = Loss { net: net as f32, deepest: net.max(-low).max(0.0) as f32 };
        Self { loss, luck: luck as f32 }
    }
}

/// How long the bank must last.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Horizon {
    Nights(u64),
    Ever,
}

/// The losses of `nights`, less a few that are left out so that the luck of the rest adds up to 0.
/// A long run would otherwise multiply the luck of the sample. `luck` is any that must be made up
/// for besides.
fn without_luck(nights: &[PlayedNight], mut luck: f64) -> Vec<Loss> {
    luck += nights.iter().map(|night| f64::from(night.luck)).sum::<f64>();
    let (mut kept, mut may_drop) = (Vec::with_capacity(nights.len() + 1), nights.len() / 2);
    for night in nights {
        let rest = luck - f64::from(night.luck);
        if may_drop > 0 && rest.abs() < luck.abs() {
            (luck, may_drop) = (rest, may_drop - 1);
        } else {
            kept.push(night.loss);
        }
    }
    kept
}

/// Follows each of `runs` with a different one of as many `later` runs. Every run is used once, so
/// the mean loss is kept exactly.
fn extended(runs: &[Loss], later: &[Loss], stream: &mut Stream) -> Vec<Loss> {
    let mut draw = |count: usize| (stream.next_u64() % count as u64) as usize;
    // The later runs are shuffled a stretch at a time, which is many times quicker than singly.
    let length = (later.len() / MIN_STRETCHES).clamp(1, MAX_STRETCH);
    let (skipped, later) = later.split_at(draw(length));
    let count = later.len() / length;
    let (mut at, mut stride) = (draw(count), draw(count));
    while stride.gcd(&count) != 1 {
        stride = draw(count);
    }
    let stretches = (0..count).map(|_| {
        at += stride;
        at -= if at >= count { count } else { 0 };
        &later[at * length..][..length]
    });
    let mut longer = Vec::with_capacity(runs.len());
    for stretch in stretches.chain([&later[count * length..], skipped]) {
        let pairs = runs[longer.len()..].iter().zip(stretch);
        longer.extend(pairs.map(|(run, &later)| run.followed_by(later)));
    }
    longer
}

/// As many runs as there are `nights`, each as long as `horizon`.
fn runs_of(nights: &[Loss], horizon: Horizon, stream: &mut Stream) -> Vec<Loss> {
    let mut runs = nights.to_vec();
    match horizon {
        // Each binary digit of the length doubles the runs, and a 1 adds a night.
        Horizon::Nights(length) => {
            for digit in (0..length.ilog2()).rev() {
                runs = extended(&runs, &runs, stream);
                if length >> digit & 1 == 1 {
                    runs = extended(&runs, nights, stream);
                }
            }
        }
        Horizon::Ever => {
            for _ in 0..MAX_DOUBLINGS {
                let longer = extended(&runs, &runs, stream);
                if longer.iter().zip(&runs).all(|(long, short)| long.deepest == short.deepest) {
                    break;
                }
                runs = longer;
            }
        }
    }
    runs
}

/// Whether `nights` can be lost, and do not cover their cost on average.
fn are_sure_to_ruin(nights: &[PlayedNight]) -> bool {
    let expected_loss: f64 = nights.iter().map(|it| f64::from(it.loss.net + it.luck)).sum();
    expected_loss >= 0.0 && nights.iter().any(|night| night.loss.net > 0.0)
}

/// The runs whose deepest losses lie in one narrow range.
#[derive(Debug, Clone, Copy, Default)]
struct LossBin {
    runs: u64,
    least: f32,
    most: f32,
}

impl LossBin {
    /// The leading bits of a float cut each doubling into 64 bins.
    fn index(loss: f32) -> usize {
        ((loss + 1.0).to_bits() - 1f32.to_bits()) as usize >> 17
    }
}

/// The deepest losses of the runs that were made from some of the nights.
#[derive(Debug, Clone, Default)]
struct RunCounts {
    runs: u64,
    /// For each bank that was asked about, the runs that ruin it.
    ruined: Vec<u64>,
    bins: Vec<LossBin>,
}

impl RunCounts {
    fn add(&mut self, runs: &[Loss], banks: &[u64]) {
        self.runs += runs.len() as u64;
        for (ruined, &bank) in self.ruined.iter_mut().zip(banks) {
            *ruined += runs.iter().filter(|run| run.deepest > bank as f32).count() as u64;
        }
    }

    fn add_to_bins(&mut self, runs: &[Loss]) {
        for &Loss { deepest, .. } in runs {
            let index = LossBin::index(deepest);
            if index >= self.bins.len() {
                self.bins.resize(index + 1, LossBin { runs: 0, least: f32::MAX, most: 0.0 });
            }
            let bin = &mut self.bins[index];
            bin.runs += 1;
            if deepest < bin.least || deepest > bin.most {
                (bin.least, bin.most) = (bin.least.min(deepest), bin.most.max(deepest));
            }
        }
    }
}

/// The bank that keeps ruin within a goal, in coins.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct BankNeeded {
    /// It has no interval if the nights are too few to be sure of any bank.
    pub estimate: Estimate,
    /// A bank that is so far on the safe side that it also passes on other seeds.
    pub enough: Option<f64>,
}

/// The runs of one table. Its size does not grow with the nights.
#[derive(Debug, Clone)]
pub(super) struct RuinTally {
    horizon: Horizon,
    /// The banks whose chance of ruin is asked for, in coins.
    banks: Vec<u64>,
    nights: u64,
    whole: RunCounts,
    /// The first nights that are added decide how many sections there are.
    sections: Vec<RunCounts>,
    stream: Stream,
}

impl RuinTally {
    pub(super) fn new(horizon: Horizon, banks: &[u64], seed: u64) -> Self {
        let whole = RunCounts { ruined: vec![0; banks.len()], ..RunCounts::default() };
        // The dice have the stream of the seed itself.
        let (sections, stream) = (Vec::new(), Stream::seed_from_u64(!seed));
        Self { horizon, banks: banks.into(), nights: 0, whole, sections, stream }
    }

    /// Adds runs that are made from `nights`. `largest_prize` is the most that one round can cost.
    ///
    /// Reuse finds new runs of bad nights, but no new nights. So if no night has lost as much as
    /// that prize, one section is given a night that does. That leaves the estimate as it is, and
    /// widens its interval as if the prize had come up once.
    pub(super) fn add(&mut self, nights: &[PlayedNight], largest_prize: f64) {
        if self.nights == 0 {
            let has_many = nights.len() >= NIGHTS_FOR_MANY_SECTIONS;
            let sections = if has_many { MANY_SECTIONS } else { FEW_SECTIONS };
            self.sections = vec![self.whole.clone(); sections];
        }
        let Self { horizon, banks, stream, .. } = self;
        let mut add = |counts: &mut RunCounts, nights: &[PlayedNight], prize: Option<f32>| {
            if *horizon == Horizon::Ever && are_sure_to_ruin(nights) {
                let runs = (RUNS_PER_NIGHT * nights.len()) as u64;
                counts.runs += runs;
                for ruined in counts.ruined.iter_mut() {
                    *ruined += runs;
                }
            } else if !nights.is_empty() {
                let mut losses = without_luck(nights, -f64::from(prize.unwrap_or(0.0)));
                losses.extend(prize.map(|prize| Loss { net: prize, deepest: prize }));
                for _ in 0..RUNS_PER_NIGHT {
                    let runs = runs_of(&losses, *horizon, stream);
                    counts.add(&runs, banks);
                    // The bins are for the bank needed, which is only asked of a fixed horizon.
                    if *horizon != Horizon::Ever {
                        counts.add_to_bins(&runs);
                    }
                }
            }
        };
        let prize = largest_prize as f32;
        let is_unseen = self.nights == 0 && nights.iter().all(|it| it.loss.deepest < prize);
        let mut unseen_prize = is_unseen.then_some(prize);
        add(&mut self.whole, nights, None);
        let sections = self.sections.len();
        for (at, section) in self.sections.iter_mut().enumerate() {
            let [start, end] = [at, at + 1].map(|at| (at * nights.len()).div_ceil(sections));
            add(section, &nights[start..end], unseen_prize.take());
        }
        self.nights += nights.len() as u64;
    }

    /// The chance of ruin for the bank with index `bank`. The tally must hold a night.
    pub(super) fn ruin(&self, bank: usize) -> Estimate {
        self.chance(self.whole.ruined[bank], self.sections.iter().map(|it| &it.ruined[bank]))
    }

    /// The smallest bank whose chance of ruin is at most `max_ruin`. The ends of its interval are
    /// the banks at which the ends of ruin's interval reach `max_ruin` (Woodruff's method). The bank
    /// that is enough is where that interval does so once it is widened by `caution`.
    ///
    /// Returns `None` if no run lies beyond that bank, so that nothing shows where it is.
    pub(super) fn bank_needed(&self, max_ruin: f64, caution: f64) -> Option<BankNeeded> {
        let (mut deeper, mut deeper_by_section) = (0, vec![0; self.sections.len()]);
        let mut reaching_each_bin = Vec::new();
        let longest = self.sections.iter().map(|it| it.bins.len()).max()?;
        for index in (0..longest.max(self.whole.bins.len())).rev() {
            let bin = self.whole.bins.get(index).filter(|bin| bin.runs > 0);
            let beyond = bin.map(|_| self.chance(deeper, &deeper_by_section));
            for (deeper, section) in deeper_by_section.iter_mut().zip(&self.sections) {
                *deeper += section.bins.get(index).map_or(0, |bin| bin.runs);
            }
            if let Some((bin, beyond)) = bin.zip(beyond) {
                deeper += bin.runs;
                reaching_each_bin.push((bin, beyond, self.chance(deeper, &deeper_by_section)));
            }
        }
        // Walks down from the deepest loss to the bin where `end` passes the goal. Returns the bank
        // at which it does, by interpolation, and the top of that bin.
        let crossing = |end: &dyn Fn(&Estimate) -> f64| {
            let mut safe_top = None;
            for (bin, beyond, reaching) in &reaching_each_bin {
                let (beyond, reaching) = (end(beyond), end(reaching));
                let (least, most) = (f64::from(bin.least), f64::from(bin.most));
                if beyond > max_ruin {
                    return safe_top;
                }
                if reaching > max_ruin {
                    let share = (reaching - max_ruin) / (reaching - beyond);
                    return Some(((least + share * (most - least)).ceil(), most.ceil()));
                }
                safe_top = Some((least.ceil(), least.ceil()));
            }
            Some((0.0, 0.0))
        };
        if max_ruin * (self.nights as f64) < 1.0 {
            return None;
        }
        let (value, _) = crossing(&|chance| chance.value)?;
        let (low, _) = crossing(&|chance| chance.widened(1.0).0)?;
        let estimate = match crossing(&|chance| chance.widened(1.0).1) {
            Some((high, _)) => Estimate::within(value, (low.min(value), high.max(value))),
            None => Estimate::certain(value).without_error(),
        };
        let enough = crossing(&|chance| chance.widened(caution).1.min(1.0));
        Some(BankNeeded { estimate, enough: enough.map(|(_, top)| top) })
    }

    /// The chance behind a count of runs, given that count among all the runs and in each section.
    fn chance<'c>(&self, count: u64, by_section: impl IntoIterator<Item = &'c u64>) -> Estimate {
        let (value, nights) = (count as f64 / self.whole.runs as f64, self.nights as f64);
        let mut squares = 0.0;
        for (&count, section) in by_section.into_iter().zip(&self.sections) {
            if section.runs > 0 {
                squares += (count as f64 / section.runs as f64 - value).powi(2);
            }
        }
        let sections = self.sections.len() as f64;
        let margin = t_95(self.sections.len()) * (squares / (sections * (sections - 1.0))).sqrt();
        // The interval is Wilson's, for the number of independent runs that give that margin. Near
        // 0 or 1 its far end is then about the margin away. No night counts for more than one run.
        let variance = (value * (1.0 - value)).max(margin);
        let worth = if margin > 0.0 { variance * (Z_95 / margin).powi(2) } else { nights };
        let worth = worth.min(nights);
        Estimate::within(value, wilson_of(value * worth, worth))
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;

    use super::*;

    /// Tallies `count` nights, whose net and deepest losses are given by the night's number.
    fn tally(
        (count, horizon): (usize, Horizon),
        banks: &[u64],
        prize: f64,
        losses: impl Fn(usize) -> (f32, f32),
    ) -> RuinTally {
        let mean = (0..count).map(|night| losses(night).0).sum::<f32>() / count as f32;
        let night = |(net, deepest)| PlayedNight { loss: Loss { net, deepest }, luck: mean - net };
        let mut tally = RuinTally::new(horizon, banks, 1);
        tally.add(&(0..count).map(losses).map(night).collect::<Vec<_>>(), prize);
        tally
    }

    #[test]
    fn a_run_has_as_many_nights_as_the_horizon_and_a_bank_that_is_just_emptied_survives() {
        for nights in [1, 2, 7, 30, 365] {
            // Each night loses 50, and the last falls 80 before it recovers.
            let needed = 50 * nights + 30;
            let size = (1600, Horizon::Nights(nights));
            let tally = tally(size, &[needed - 1, needed], 0.0, |_| (50.0, 80.0));
            assert_eq!([tally.ruin(0).value, tally.ruin(1).value], [1.0, 0.0]);
            let found = tally.bank_needed(0.01, 2.0).unwrap();
            assert_eq!(found.estimate.interval, Some((needed as f64, needed as f64)));
            assert_eq!(found.enough, Some(needed as f64));
        }
    }

    #[test]
    fn ruin_ever_is_that_of_the_gamblers_ruin() {
        // A gambler who wins 1 with chance 0.55 falls 10 behind with chance (0.45 / 0.55)^10.
        let mut order: Vec<usize> = (0..64_000).collect();
        order.shuffle(&mut Stream::seed_from_u64(1));
        let order = &order;
        let step = |wins| {
            move |night: usize| if order[night] % 20 < wins { (-1.0, 0.0) } else { (1.0, 1.0) }
        };
        let ruin = |wins| tally((64_000, Horizon::Ever), &[9], 0.0, step(wins)).ruin(0);
        let error = ruin(11).std_error.unwrap();
        assert!(error < 0.006, "{error}");
        assert!((ruin(11).value - (0.45f64 / 0.55).powi(10)).abs() < 4.0 * error);
        assert_eq!([10, 9, 20].map(|wins| ruin(wins).value), [1.0, 1.0, 0.0]);
    }

    #[test]
    fn many_sections_give_the_error_that_few_do_for_so_many_nights() {
        let error = |count| {
            let mut stream = Stream::seed_from_u64(1);
            let nets: Vec<_> = (0..count).map(|_| (stream.next_u64() % 21) as f32 - 10.0).collect();
            let night = |night: usize| (nets[night], nets[night].max(0.0));
            let tally = tally((count, Horizon::Nights(8)), &[20], 0.0, night);
            (tally.sections.len(), tally.ruin(0).std_error.unwrap())
        };
        let [few, many] = [NIGHTS_FOR_MANY_SECTIONS - 1, NIGHTS_FOR_MANY_SECTIONS].map(error);
        assert_eq!([few.0, many.0], [16, 64]);
        // The ratio has a standard error of a fifth.
        assert!((0.5..1.7).contains(&(few.1 / many.1)), "{few:?} {many:?}");
    }

    #[test]
    fn the_luck_of_the_sample_is_left_out() {
        let night = |luck: f32| PlayedNight { loss: Loss { net: -luck, deepest: 0.0 }, luck };
        let nights = [5.0, -3.0, 2.0, 4.0, -1.0, 1.0, 3.0, -2.0].map(night);
        let kept: Vec<_> = without_luck(&nights, 0.0).iter().map(|loss| -loss.net).collect();
        // The luck of 9 is made up by leaving out 5, 2 and 1.
        assert_eq!(kept, [-3.0, 4.0, -1.0, 3.0, -2.0]);
    }

    #[test]
    fn a_prize_that_has_not_come_up_widens_the_interval_and_may_leave_the_bank_with_none() {
        let with_prize =
            |prize| tally((3200, Horizon::Nights(30)), &[1000], prize, |_| (-1.0, 10.0));
        let highest = |prize| with_prize(prize).ruin(0).interval.unwrap().1;
        // One such night in 3,200 would be in nearly 1% of runs.
        assert!(highest(10.0) < 0.002);
        assert!(highest(5000.0) > 0.015);
        assert_eq!(with_prize(5000.0).ruin(0).value, 0.0);
        let needed = |prize| with_prize(prize).bank_needed(0.01, 1.0).unwrap().estimate;
        assert_eq!([10.0, 5000.0].map(|prize| needed(prize).interval.is_some()), [true, false]);
        assert_eq!(with_prize(10.0).bank_needed(0.0001, 1.0), None);
    }
}
