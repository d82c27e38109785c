//! Counts of what happened at one table, over one night and over many. Money is in millionths of a
//! coin, unless a field says otherwise.

use super::ruin::RuinTally;
use crate::game::UNIT;
use crate::stats::{ClusteredHits, Hits, Percentiles, RunningMoments};

/// What became of one kind of guest.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct KindCounts<Take> {
    pub priced_out: u64,
    pub turned_away: u64,
    pub seated: u64,
    pub ruined: u64,
    /// The rounds spent at the table, including those spent waiting for an opponent.
    pub rounds: u64,
    /// The sum of each ante times its exact edge.
    pub expected_take: Take,
}

/// What happened in one night.
#[derive(Debug, Clone, Default)]
pub(super) struct NightCounts {
    pub take: i128,
    /// The lowest that the take stood after any round of the night, or 0.
    pub low: i128,
    /// An upper bound on the sum over the rounds of each round's total stake squared, in coins.
    pub stakes_squared: f64,
    /// Here the expected takes are in coins. They are rounded only once the night is over.
    pub kinds: Vec<KindCounts<f64>>,
}

impl NightCounts {
    pub(super) fn new(kinds: usize) -> Self {
        Self { kinds: vec![KindCounts::default(); kinds], ..Self::default() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        (self.take, self.low, self.stakes_squared) = (0, 0, 0.0);
        self.kinds.fill(KindCounts::default());
    }
}

/// What happened over many trials. It holds only integers, so the tallies of several threads merge
/// to the same result in any order.
#[derive(Debug, Clone, Default)]
pub(crate) struct HouseTally {
    pub trials: u64,
    /// The trials in which the house's own bank ran out, with the nights in the order played.
    pub ruined_trials: u64,
    pub(super) ruin: RuinTally,
    pub take_slices: TakeSlices,
    /// Each night's actual take.
    pub take: RunningMoments,
    /// Each night's antes times their exact edges.
    pub expected_take: RunningMoments,
    /// The lowest and the highest expected take of any night.
    pub expected_range: Option<(i128, i128)>,
    pub losing_nights: u64,
    /// The nights whose take was at most the amount that was asked about.
    pub nights_at_or_below: u64,
    pub stakes_squared: u128,
    /// The guests who were not ruined, out of those seated.
    pub survivors: ClusteredHits,
    /// This and `turned_away` are out of all the guests who came.
    pub priced_out: ClusteredHits,
    pub turned_away: ClusteredHits,
    pub(super) kinds: Vec<KindCounts<i128>>,
    /// How far the bank has moved by each checkpoint. Empty unless the bank is followed.
    pub bank: Vec<Percentiles>,
}

const SLICES: usize = 32;

/// The expected take, with the nights dealt in turn into slices. Tables that played the same
/// batches have the same nights in each slice, so their takes can be compared slice by slice.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct TakeSlices {
    nights: [u64; SLICES],
    takes: [i128; SLICES],
}

impl TakeSlices {
    #[inline]
    fn add(&mut self, night_number: usize, take: i128) {
        self.nights[night_number % SLICES] += 1;
        self.takes[night_number % SLICES] += take;
    }

    fn merge(&mut self, other: &Self) {
        for slice in 0..SLICES {
            self.nights[slice] += other.nights[slice];
            self.takes[slice] += other.takes[slice];
        }
    }

    /// The mean of this take less `share` of the `other`, in coins a night, and its standard error.
    /// Luck that the two tables share cancels, so that error is far below the error of either.
    pub(crate) fn lead_over(&self, other: &Self, share: f64) -> (f64, f64) {
        let leads: [f64; SLICES] = std::array::from_fn(|slice| {
            (self.takes[slice] as f64 - share * other.takes[slice] as f64) / UNIT as f64
        });
        let nights = self.nights.iter().sum::<u64>() as f64;
        let mean = leads.iter().sum::<f64>() / nights;
        let filled = self.nights.iter().filter(|&&nights| nights > 0).count() as f64;
        let residual = |(lead, &nights): (&f64, &u64)| (lead - mean * nights as f64).powi(2);
        let squares: f64 = leads.iter().zip(&self.nights).map(residual).sum();
        let variance = if filled < 4.0 { f64::INFINITY } else { squares * filled / (filled - 1.0) };
        (mean, variance.sqrt() / nights)
    }
}

impl KindCounts<i128> {
    fn merge(&mut self, other: &Self) {
        self.priced_out += other.priced_out;
        self.turned_away += other.turned_away;
        self.seated += other.seated;
        self.ruined += other.ruined;
        self.rounds += other.rounds;
        self.expected_take += other.expected_take;
    }
}

impl HouseTally {
    /// Adds a `night`, whose `number` counts through its batch. Returns its expected take.
    pub(super) fn add_night(&mut self, night: &NightCounts, number: usize) -> i128 {
        let mut all = KindCounts::default();
        // In a crowd of many kinds, most kinds stay away on most nights.
        let came = |kind: &KindCounts<f64>| kind.seated + kind.priced_out + kind.turned_away > 0;
        for (sum, kind) in self.kinds.iter_mut().zip(&night.kinds).filter(|(_, kind)| came(kind)) {
            let &KindCounts { priced_out, turned_away, seated, ruined, rounds, .. } = kind;
            let expected_take = round_to_i128(kind.expected_take * UNIT as f64);
            let kind =
                KindCounts { priced_out, turned_away, seated, ruined, rounds, expected_take };
            sum.merge(&kind);
            all.merge(&kind);
        }
        let came = all.seated + all.priced_out + all.turned_away;
        self.take.add(night.take);
        self.expected_take.add(all.expected_take);
        self.widen_range((all.expected_take, all.expected_take));
        self.stakes_squared += round_to_i128(night.stakes_squared).unsigned_abs();
        self.survivors.add(Hits { hits: all.seated - all.ruined, of: all.seated });
        self.priced_out.add(Hits { hits: all.priced_out, of: came });
        self.turned_away.add(Hits { hits: all.turned_away, of: came });
        self.take_slices.add(number, all.expected_take);
        all.expected_take
    }

    fn widen_range(&mut self, (low, high): (i128, i128)) {
        let (lowest, highest) = self.expected_range.unwrap_or((low, high));
        self.expected_range = Some((lowest.min(low), highest.max(high)));
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.trials += other.trials;
        self.ruined_trials += other.ruined_trials;
        self.ruin.merge(&other.ruin);
        self.take_slices.merge(&other.take_slices);
        self.take.merge(&other.take);
        self.expected_take.merge(&other.expected_take);
        other.expected_range.into_iter().for_each(|range| self.widen_range(range));
        self.losing_nights += other.losing_nights;
        self.nights_at_or_below += other.nights_at_or_below;
        self.stakes_squared += other.stakes_squared;
        self.survivors.merge(&other.survivors);
        self.priced_out.merge(&other.priced_out);
        self.turned_away.merge(&other.turned_away);
        self.kinds.iter_mut().zip(&other.kinds).for_each(|(ours, theirs)| ours.merge(theirs));
        self.bank.iter_mut().zip(&other.bank).for_each(|(ours, theirs)| ours.merge(theirs));
    }
}

#[inline]
pub(super) fn round_to_i128(value: f64) -> i128 {
    // The processor converts 64 bits in one instruction. 128 bits take a slow call, so that is kept
    // off the usual path.
    #[cold]
    #[inline(never)]
    fn wide(value: f64) -> i128 {
        value as i128
    }
    if value.abs() < 1e18 { ((value + 0.5f64.copysign(value)) as i64).into() } else { wide(value) }
}
