//! What happened at one table, over a night and over many. Money is in millionths of a coin.

use crate::game::UNIT;
use crate::stats::{ClusteredHits, Hits, Percentiles, RunningMoments};

/// What became of one kind of guest.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(in crate::study) struct KindCounts<Money> {
    pub priced_out: u64,
    pub turned_away: u64,
    pub seated: u64,
    pub ruined: u64,
    /// Spent at the table, waiting included.
    pub rounds: u64,
    /// Each of their stakes times its exact edge.
    pub expected_take: Money,
}

#[derive(Debug, Clone, Default)]
pub(in crate::study) struct NightCounts {
    pub take: i128,
    /// The take stood no lower than this after any round.
    pub low: i128,
    /// At least each round's antes added up and squared, in coins.
    pub stakes_squared: f64,
    /// Their expected take is in coins, and is only rounded once the night is over.
    pub kinds: Vec<KindCounts<f64>>,
}

impl NightCounts {
    pub(in crate::study) fn new(kinds: usize) -> Self {
        Self { kinds: vec![KindCounts::default(); kinds], ..Self::default() }
    }

    #[inline]
    pub(in crate::study) fn clear(&mut self) {
        (self.take, self.low, self.stakes_squared) = (0, 0, 0.0);
        self.kinds.fill(KindCounts::default());
    }
}

/// Whole numbers only, so that threads' tallies merge to the same in any order.
#[derive(Debug, Clone, Default)]
pub(in crate::study) struct HouseTally {
    pub trials: u64,
    pub ruined_trials: u64,
    /// By night: the coins counted, and the stakes times their exact edges.
    pub take: RunningMoments,
    pub expected_take: RunningMoments,
    /// The lowest and the highest of the latter.
    pub expected_range: Option<(i128, i128)>,
    pub losing_nights: u64,
    pub nights_at_or_below: u64,
    pub stakes_squared: u128,
    /// Of those seated.
    pub survivors: ClusteredHits,
    /// Of all who came.
    pub priced_out: ClusteredHits,
    pub turned_away: ClusteredHits,
    pub kinds: Vec<KindCounts<i128>>,
    /// At each checkpoint, how far the bank has moved; empty unless that is followed.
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
    pub(in crate::study) fn add_night(&mut self, night: &NightCounts) {
        let mut all = KindCounts::default();
        for (sum, kind) in self.kinds.iter_mut().zip(&night.kinds) {
            let &KindCounts { priced_out, turned_away, seated, ruined, rounds, .. } = kind;
            let expected_take = nearest(kind.expected_take * UNIT as f64);
            let kind =
                KindCounts { priced_out, turned_away, seated, ruined, rounds, expected_take };
            sum.merge(&kind);
            all.merge(&kind);
        }
        let came = all.seated + all.priced_out + all.turned_away;
        self.take.add(night.take);
        self.expected_take.add(all.expected_take);
        self.widen_range((all.expected_take, all.expected_take));
        self.stakes_squared += nearest(night.stakes_squared).unsigned_abs();
        self.survivors.add(Hits { hits: all.seated - all.ruined, of: all.seated });
        self.priced_out.add(Hits { hits: all.priced_out, of: came });
        self.turned_away.add(Hits { hits: all.turned_away, of: came });
    }

    fn widen_range(&mut self, (low, high): (i128, i128)) {
        let (lowest, highest) = self.expected_range.unwrap_or((low, high));
        self.expected_range = Some((lowest.min(low), highest.max(high)));
    }

    pub(in crate::study) fn merge(&mut self, other: &Self) {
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
fn nearest(value: f64) -> i128 {
    // The processor converts 64 bits at once; 128 take a slow call, kept off the usual path.
    #[cold]
    #[inline(never)]
    fn wide(value: f64) -> i128 {
        value as i128
    }
    if value.abs() < 1e18 { ((value + 0.5f64.copysign(value)) as i64).into() } else { wide(value) }
}
