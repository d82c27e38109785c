//! Simulates many nights of one player, and tallies them.

use fearless_simd::dispatch;

use super::betting::{Betting, Turn};
use super::night::{Night, NightEnd};
use super::vector_nights::VectorNights;
use crate::engine::{Batch, Plan, Runner};
use crate::game::{Money, NetChances, Party, UNIT};
use crate::stats::{Percentiles, RunningMoments};
use crate::study::feed::RoundFeed;

/// The most nights that are played side by side. More nights spread the cost of fetching each
/// round's percentiles, but the purses of many more would overflow the first-level cache.
const MAX_VECTOR_NIGHTS: usize = 1280;

/// Plays the nights of `plan`: side by side if `betting` and the amounts allow it, or else one by
/// one. In that case, `start_betting` gives each night a fresh function to name its antes.
pub(super) fn play_nights<F: FnMut(&Turn) -> u64>(
    game: &dyn Money,
    night: &Night,
    betting: Betting,
    start_betting: impl Fn() -> F + Sync,
    plan: Plan,
    runner: &Runner,
) -> NightTally {
    let nets = game.returns(0).net_chances();
    let new_worker = || {
        let vector_nights =
            nets.last().and_then(|&(best, _)| VectorNights::new(night, betting, best));
        (game.rounds(Party::Chair(0)), vector_nights, NightTally::new(night, &nets))
    };
    let workers =
        runner.run(plan, new_worker, |(rounds, vector_nights, tally), batch: &mut Batch| {
            let mut feed = RoundFeed::new(rounds, batch);
            match vector_nights {
                Some(nights) => play_in_vectors(night, nights, &mut feed, batch, tally),
                None => play_one_by_one(night, &start_betting, &mut feed, batch, tally),
            }
        });
    let tallies = workers.into_iter().map(|(_, _, tally)| tally);
    tallies.reduce(NightTally::merged).unwrap_or_default()
}

fn play_one_by_one<F: FnMut(&Turn) -> u64>(
    night: &Night,
    start_betting: impl Fn() -> F,
    feed: &mut RoundFeed,
    batch: &mut Batch,
    tally: &mut NightTally,
) {
    let (spacing, mut path) = (tally.spacing, Vec::new());
    while batch.take(1).is_some() {
        path.clear();
        let mut checkpoint = spacing;
        let note = |round, net| {
            if round == checkpoint {
                path.push(to_float(net));
                checkpoint += spacing;
            }
        };
        if let Some(end) = night.play(start_betting(), || feed.next(1).map(|nets| nets[0]), note) {
            for (nets, &net) in tally.playing.iter_mut().zip(&path) {
                nets.add(net);
            }
            tally.add(end);
        }
    }
}

/// Plays a batch of nights side by side. Nights that have begun are finished even if the run is
/// stopped, since otherwise short nights would be over-represented.
fn play_in_vectors(
    night: &Night,
    nights: &mut VectorNights,
    feed: &mut RoundFeed,
    batch: &mut Batch,
    tally: &mut NightTally,
) {
    while let Some(count) = batch.take(MAX_VECTOR_NIGHTS) {
        nights.open(count);
        let mut round = 0;
        while !nights.purses().is_empty() {
            round += 1;
            let (mut played, mut any_is_done) = (0, false);
            dispatch!(feed.instructions(), _ => {
                while played < nights.purses().len() {
                    let nets = feed.next_even_if_stopped((nights.purses().len() - played) as u64);
                    any_is_done |= nights.play_round(played, nets);
                    played += nets.len();
                }
                if round % tally.spacing == 0 {
                    let noted = &mut tally.playing[(round / tally.spacing - 1) as usize];
                    noted.add_all(nights.purses(), nights.start());
                }
            });
            if any_is_done || round == night.rounds {
                nights.end(round, round == night.rounds, &mut |end| tally.add(end));
            }
        }
    }
}

/// The most rounds of a night after which the purse is recorded. They are evenly spaced.
const MAX_CHECKPOINTS: u64 = 200;

/// What happened over many nights.
#[derive(Debug, Clone, Default)]
pub(super) struct NightTally {
    pub ruined: u64,
    pub reached_goal: u64,
    pub ahead: u64,
    /// A night's net result, in millionths of a coin.
    pub net: RunningMoments,
    pub rounds: RunningMoments,
    /// A measure of a night that is in proportion to what it loses on average. Without a cut, it is
    /// the coins anted. With one, it is that loss itself, in millionths of a coin.
    pub exposure: RunningMoments,
    /// The exposure that is furthest from 0.
    pub greatest_exposure: i128,
    /// If there is a cut: a round's mean net before the cut, and the chance of winning, since only
    /// the winner pays it.
    cut_weights: Option<(f64, f64)>,
    /// For each checkpoint, the net results of the nights that lasted that long.
    playing: Vec<Percentiles>,
    /// For each checkpoint, the net results of the nights that ended since the checkpoint before.
    ended: Vec<Percentiles>,
    /// There is a checkpoint at each multiple of this many rounds, and at the last round.
    spacing: u64,
}

impl NightTally {
    /// `nets` are a round's results.
    fn new(night: &Night, nets: &NetChances) -> Self {
        let step = UNIT / night.steps_a_coin(nets);
        let mean = nets.iter().map(|&(net, chance)| net as f64 * chance).sum();
        let wins = nets.iter().filter(|(net, _)| *net > 0).map(|(_, chance)| chance).sum();
        let cut_weights = (!night.payoff.scales()).then_some((mean, wins));
        let spacing = night.rounds.div_ceil(MAX_CHECKPOINTS);
        let blank = vec![Percentiles::new(step); night.rounds.div_ceil(spacing) as usize];
        Self { playing: blank.clone(), ended: blank, spacing, cut_weights, ..Self::default() }
    }

    /// Counts a finished night. The caller has already added its checkpoints to `playing`.
    fn add(&mut self, end: NightEnd) {
        self.ruined += u64::from(end.ruined);
        self.reached_goal += u64::from(end.reached_goal);
        self.ahead += u64::from(end.net > 0);
        self.net.add(end.net);
        self.rounds.add(end.rounds.into());
        let exposure = self.cut_weights.map_or(end.anted.into(), |(mean, wins)| {
            (wins * end.cuts as f64 - mean * end.anted as f64).round() as i128
        });
        self.exposure.add(exposure);
        self.note_extreme(exposure);
        if let Some(nets) = self.ended.get_mut((end.rounds / self.spacing) as usize) {
            nets.add(to_float(end.net));
        }
    }

    fn note_extreme(&mut self, exposure: i128) {
        let size = |it: &i128| (it.abs(), *it);
        self.greatest_exposure = std::cmp::max_by_key(self.greatest_exposure, exposure, size);
    }

    fn merged(mut self, other: Self) -> Self {
        self.ruined += other.ruined;
        self.reached_goal += other.reached_goal;
        self.ahead += other.ahead;
        self.net.merge(&other.net);
        self.rounds.merge(&other.rounds);
        self.exposure.merge(&other.exposure);
        self.note_extreme(other.greatest_exposure);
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
                for over in over.iter_mut() {
                    over.merge(ended);
                }
                let mut all = over.get_or_insert_with(|| ended.clone()).clone();
                all.merge(playing);
                ((checkpoint * self.spacing).min(night.rounds), all)
            },
        )
    }
}

#[inline]
pub(in crate::study) fn to_float(net: i128) -> f64 {
    // The processor converts 64 bits in one instruction. 128 bits take a slow call, so that is kept
    // off the usual path.
    #[cold]
    #[inline(never)]
    fn wide(net: i128) -> f64 {
        net as f64
    }
    i64::try_from(net).map_or_else(|_| wide(net), |net| net as f64)
}
