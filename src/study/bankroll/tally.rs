//! What happened over many nights.

use super::night::{Night, NightEnd};
use crate::stats::{Percentiles, RunningMoments};

/// A longer night has its purse noted at about this many evenly spaced rounds.
const MAX_CHECKPOINTS: u64 = 200;

#[derive(Debug, Clone, Default)]
pub(super) struct NightTally {
    pub ruined: u64,
    pub reached_goal: u64,
    pub ahead: u64,
    /// In millionths of a coin.
    pub net: RunningMoments,
    pub rounds: RunningMoments,
    /// A night's antes added up, in coins.
    pub anted: RunningMoments,
    pub most_anted: u64,
    /// At each checkpoint, the net results of the nights that lasted that long.
    pub playing: Vec<Percentiles>,
    /// At each checkpoint, those of the nights that had ended since the one before.
    ended: Vec<Percentiles>,
    /// The rounds at which the purse is noted are multiples of this, and the last.
    pub spacing: u64,
}

impl NightTally {
    /// Every net result is a multiple of `step`.
    pub(super) fn new(night: &Night, step: u64) -> Self {
        let spacing = night.rounds.div_ceil(MAX_CHECKPOINTS);
        let blank = vec![Percentiles::new(step); night.rounds.div_ceil(spacing) as usize];
        Self { playing: blank.clone(), ended: blank, spacing, ..Self::default() }
    }

    /// Takes a night whose checkpoints are in [`Self::playing`].
    pub(super) fn add(&mut self, end: NightEnd) {
        self.ruined += u64::from(end.ruined);
        self.reached_goal += u64::from(end.reached_goal);
        self.ahead += u64::from(end.net > 0);
        self.net.add(end.net);
        self.rounds.add(end.rounds.into());
        self.anted.add(end.anted.into());
        self.most_anted = self.most_anted.max(end.anted);
        if let Some(nets) = self.ended.get_mut((end.rounds / self.spacing) as usize) {
            nets.add(to_float(end.net));
        }
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.ruined += other.ruined;
        self.reached_goal += other.reached_goal;
        self.ahead += other.ahead;
        self.net.merge(&other.net);
        self.rounds.merge(&other.rounds);
        self.anted.merge(&other.anted);
        self.most_anted = self.most_anted.max(other.most_anted);
        let ours = self.playing.iter_mut().chain(&mut self.ended);
        ours.zip(other.playing.iter().chain(&other.ended))
            .for_each(|(ours, theirs)| ours.merge(theirs));
        self
    }

    /// Each checkpoint's round, with every night's net result by then.
    pub(super) fn checkpoints(&self, night: &Night) -> impl Iterator<Item = (u64, Percentiles)> {
        let mut over: Option<Percentiles> = None;
        (1..).zip(self.playing.iter().zip(&self.ended)).map(
            move |(checkpoint, (playing, ended))| {
                over.iter_mut().for_each(|over| over.merge(ended));
                let mut all = over.get_or_insert_with(|| ended.clone()).clone();
                all.merge(playing);
                ((checkpoint * self.spacing).min(night.rounds), all)
            },
        )
    }
}

#[inline]
pub(super) fn to_float(net: i128) -> f64 {
    // The processor converts 64 bits at once; 128 take a slow call, kept off the usual path.
    #[cold]
    #[inline(never)]
    fn wide(net: i128) -> f64 {
        net as f64
    }
    i64::try_from(net).map_or_else(|_| wide(net), |net| net as f64)
}
