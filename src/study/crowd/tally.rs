//! Counts of what happened at one table, over one night and over many. Money is in millionths of a
//! coin, unless a field says otherwise.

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
    /// A lower bound on the take after any round of the night.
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
    pub ruined_trials: u64,
    /// Each night's take, as the coins counted.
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
    pub(super) fn add_night(&mut self, night: &NightCounts) {
        let mut all = KindCounts::default();
        for (sum, kind) in self.kinds.iter_mut().zip(&night.kinds) {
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
    }

    fn widen_range(&mut self, (low, high): (i128, i128)) {
        let (lowest, highest) = self.expected_range.unwrap_or((low, high));
        self.expected_range = Some((lowest.min(low), highest.max(high)));
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.trials += other.trials;
        self.ruined_trials += other.ruined_trials;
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
fn round_to_i128(value: f64) -> i128 {
    // The processor converts 64 bits in one instruction. 128 bits take a slow call, so that is kept
    // off the usual path.
    #[cold]
    #[inline(never)]
    fn wide(value: f64) -> i128 {
        value as i128
    }
    if value.abs() < 1e18 { ((value + 0.5f64.copysign(value)) as i64).into() } else { wide(value) }
}
