//! Counts of what happened at one table, over one night and over many. Money is in millionths of a
//! coin, unless a field says otherwise.

use std::ops::AddAssign;

use crate::game::UNIT;
use crate::stats::{ClusteredHits, Hits, Percentiles, RunningMoments};

/// What became of some guests who sat down.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct KindCounts<Take> {
    pub seated: u64,
    pub ruined: u64,
    /// The rounds spent at the table, including those spent waiting for an opponent.
    pub rounds: u64,
    /// The sum of each ante times its exact edge.
    pub expected_take: Take,
}

impl<Take: AddAssign> KindCounts<Take> {
    #[inline]
    fn merge(&mut self, other: Self) {
        self.seated += other.seated;
        self.ruined += other.ruined;
        self.rounds += other.rounds;
        self.expected_take += other.expected_take;
    }
}

/// What happened in one night.
#[derive(Debug, Clone, Default)]
pub(super) struct NightCounts {
    pub take: i128,
    /// The lowest that the take stood after any round of the night, or 0.
    pub low: i128,
    /// An upper bound on the sum over the rounds of each round's total stake squared, in coins.
    pub stakes_squared: f64,
    pub priced_out: u64,
    pub turned_away: u64,
    /// All who sat down. Here and in `kinds` the expected take is in coins, and is not yet rounded.
    pub guests: KindCounts<f64>,
    /// Each kind in the table's terms, over this night and the earlier ones of its batch. It is
    /// not complete in the case of a stranger, whose table leaves most nights to another.
    pub kinds: Vec<KindCounts<f64>>,
}

impl NightCounts {
    pub(super) fn new(kinds: usize) -> Self {
        Self { kinds: vec![KindCounts::default(); kinds], ..Self::default() }
    }

    #[inline]
    pub(super) fn start_night(&mut self) {
        *self = Self { kinds: std::mem::take(&mut self.kinds), ..Self::default() };
    }

    /// Counts a guest who will not sit down. A stranger who is not among the kinds never came.
    #[inline]
    pub(super) fn add_priced_out(&mut self, kind: usize) {
        self.priced_out += u64::from(kind < self.kinds.len());
    }

    #[inline]
    pub(super) fn add_stay(
        &mut self,
        kind: usize,
        rounds: u64,
        is_ruined: bool,
        expected_take: f64,
    ) {
        let stay = KindCounts { seated: 1, ruined: is_ruined.into(), rounds, expected_take };
        self.guests.merge(stay);
        self.kinds[kind].merge(stay);
    }
}

/// What happened over many trials. It holds only integers, so the tallies of several threads merge
/// to the same result in any order.
#[derive(Debug, Clone, Default)]
pub(crate) struct HouseTally {
    /// The whole trials, and those of them in which the house's own bank ran out. They are counted
    /// only if the bank is followed.
    pub trials: u64,
    pub ruined_trials: u64,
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
    /// One for each kind in the table's terms.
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

impl HouseTally {
    /// Adds a `night`, whose `number` counts through its batch. Returns its expected take.
    pub(super) fn add_night(&mut self, night: &NightCounts, number: usize) -> i128 {
        let KindCounts { seated, ruined, expected_take, .. } = night.guests;
        let expected_take = round_to_i128(expected_take * UNIT as f64);
        let came = seated + night.priced_out + night.turned_away;
        self.take.add(night.take);
        self.expected_take.add(expected_take);
        self.widen_range((expected_take, expected_take));
        self.stakes_squared += round_to_i128(night.stakes_squared).unsigned_abs();
        self.survivors.add(Hits { hits: seated - ruined, of: seated });
        self.priced_out.add(Hits { hits: night.priced_out, of: came });
        self.turned_away.add(Hits { hits: night.turned_away, of: came });
        self.take_slices.add(number, expected_take);
        expected_take
    }

    /// Adds what became of each kind in the batch that ended with `last_night`.
    pub(super) fn add_kinds(&mut self, last_night: &NightCounts) {
        for (sum, kind) in self.kinds.iter_mut().zip(&last_night.kinds) {
            let &KindCounts { seated, ruined, rounds, expected_take } = kind;
            let expected_take = round_to_i128(expected_take * UNIT as f64);
            sum.merge(KindCounts { seated, ruined, rounds, expected_take });
        }
    }

    fn widen_range(&mut self, (low, high): (i128, i128)) {
        let (lowest, highest) = self.expected_range.unwrap_or((low, high));
        self.expected_range = Some((lowest.min(low), highest.max(high)));
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.trials += other.trials;
        self.ruined_trials += other.ruined_trials;
        self.take_slices.merge(&other.take_slices);
        self.take.merge(&other.take);
        self.expected_take.merge(&other.expected_take);
        if let Some(range) = other.expected_range {
            self.widen_range(range);
        }
        self.losing_nights += other.losing_nights;
        self.nights_at_or_below += other.nights_at_or_below;
        self.stakes_squared += other.stakes_squared;
        self.survivors.merge(&other.survivors);
        self.priced_out.merge(&other.priced_out);
        self.turned_away.merge(&other.turned_away);
        for (ours, &theirs) in self.kinds.iter_mut().zip(&other.kinds) {
            ours.merge(theirs);
        }
        for (ours, theirs) in self.bank.iter_mut().zip(&other.bank) {
            ours.merge(theirs);
        }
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
