//! Many nights, played with real dice.

use super::betting::BettingSystem;
use super::night::{Night, NightEnd};
use crate::engine::{Batch, Plan, Runner};
use crate::game::{Money, Party};
use crate::stats::{Moments, Percentiles};
use crate::study::feed::Feed;

/// A longer night has its purse noted at about this many evenly spaced rounds.
const MOST_CHECKPOINTS: u64 = 200;

#[derive(Debug, Clone, Default)]
pub(super) struct NightTally {
    pub ruined: u64,
    pub reached_goal: u64,
    pub ahead: u64,
    /// In millionths of a coin.
    pub net: Moments,
    pub rounds: Moments,
    /// A night's antes added up, in coins.
    pub anted: Moments,
    pub most_anted: u64,
    /// At each checkpoint, the net results of the nights that lasted that long.
    playing: Vec<Percentiles>,
    /// At each checkpoint, those of the nights that had ended since the one before.
    ended: Vec<Percentiles>,
}

/// The rounds at which the purse is noted are multiples of this, and the last.
fn spacing(night: &Night) -> u64 {
    night.rounds.div_ceil(MOST_CHECKPOINTS)
}

impl NightTally {
    fn new(night: &Night) -> Self {
        let blank = vec![Percentiles::default(); night.rounds.div_ceil(spacing(night)) as usize];
        Self { playing: blank.clone(), ended: blank, ..Self::default() }
    }

    fn add(&mut self, end: NightEnd, path: &[f64]) {
        self.ruined += u64::from(end.ruined);
        self.reached_goal += u64::from(end.reached_goal);
        self.ahead += u64::from(end.net > 0);
        self.net.add(end.net, 1);
        self.rounds.add(end.rounds.into(), 1);
        self.anted.add(end.anted.into(), 1);
        self.most_anted = self.most_anted.max(end.anted);
        self.playing.iter_mut().zip(path).for_each(|(nets, &net)| nets.add(net));
        if let Some(nets) = self.ended.get_mut(path.len()) {
            nets.add(to_float(end.net));
        }
    }

    fn merged(mut self, other: Self) -> Self {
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
        let mut over = Percentiles::default();
        (1..).zip(self.playing.iter().zip(&self.ended)).map(
            move |(checkpoint, (playing, ended))| {
                over.merge(ended);
                let mut all = over.clone();
                all.merge(playing);
                ((checkpoint * spacing(night)).min(night.rounds), all)
            },
        )
    }
}

#[inline]
fn to_float(net: i128) -> f64 {
    // The processor converts 64 bits at once; 128 take a slow call, kept off the usual path.
    #[cold]
    #[inline(never)]
    fn wide(net: i128) -> f64 {
        net as f64
    }
    i64::try_from(net).map_or_else(|_| wide(net), |net| net as f64)
}

pub(super) fn play_nights(
    game: &dyn Money,
    night: &Night,
    system: &impl BettingSystem,
    plan: Plan,
    runner: &Runner,
) -> NightTally {
    let new_worker = || (game.rounds(Party::Chair(0)), NightTally::new(night));
    let spacing = spacing(night);
    let workers = runner.run(plan, new_worker, |(rounds, tally), batch: &mut Batch| {
        let (mut feed, mut path) = (Feed::new(rounds, batch), Vec::new());
        while batch.take(1).is_some() {
            path.clear();
            let mut checkpoint = spacing;
            let note = |round, net| {
                if round == checkpoint {
                    path.push(to_float(net));
                    checkpoint += spacing;
                }
            };
            if let Some(end) = night.play(system.clone(), || feed.next(1).map(|nets| nets[0]), note)
            {
                tally.add(end, &path);
            }
        }
    });
    let tallies = workers.into_iter().map(|(_, tally)| tally);
    tallies.reduce(NightTally::merged).unwrap_or_default()
}
