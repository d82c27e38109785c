//! Splits a run into fixed batches and plays them on a pool of threads.
//!
//! Batch `n` always gets the seed's stream after `n` long jumps, and tallies are integers, so
//! neither the number of threads nor their timing can change a result.

use std::error::Error as _;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fearless_simd::Level;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::dice::{Dice, Stream};
use crate::error::{Error, Result, refuse};

pub(crate) const MAX_THREADS: usize = 256;

/// Receives reports on the progress of a long task.
pub(crate) trait Progress: Send + Sync {
    /// Begins a task of `total` steps, which are called `unit`. A search has no known total.
    fn start(&self, total: Option<u64>, unit: &'static str);
    fn advance(&self, done: u64);
    fn finish(&self);
}

struct NoProgress;

impl Progress for NoProgress {
    fn start(&self, _: Option<u64>, _: &'static str) {}
    fn advance(&self, _: u64) {}
    fn finish(&self) {}
}

/// What to play: `total` samples in batches of `batch`. Changing either can change the results that
/// a seed gives.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Plan {
    pub seed: u64,
    pub total: u64,
    pub batch: u64,
    /// What a sample is called, in the plural.
    pub unit: &'static str,
}

impl Plan {
    pub(crate) fn rounds(seed: u64, total: u64) -> Self {
        Self { seed, total, batch: 1 << 18, unit: "rounds" }
    }

    /// A plan for the plain engine. Its batches are small, so that a short run still uses every
    /// thread, and so that the rows of a batch fit in a buffer.
    pub(crate) fn plain_rounds(seed: u64, total: u64) -> Self {
        Self { batch: 5_000, ..Self::rounds(seed, total) }
    }

    /// A plan for `total` trials of up to `rounds` rounds each.
    pub(crate) fn trials(seed: u64, total: u64, rounds: u64) -> Self {
        Self { seed, total, batch: ((1 << 17) / rounds).max(16), unit: "trials" }
    }

    /// This plan as one of the parts of a longer run. Each `number` has dice of its own.
    pub(crate) fn part(self, number: u64) -> Self {
        let scrambled = |seed| Stream::seed_from_u64(seed).next_u64();
        Self { seed: scrambled(scrambled(self.seed) ^ number), ..self }
    }
}

/// Runs work in parallel, reports its progress, and lets it be stopped early.
pub(crate) struct Runner {
    /// `None` means rayon's global pool.
    pool: Option<ThreadPool>,
    instructions: Level,
    progress: Box<dyn Progress>,
    stop: Arc<AtomicBool>,
    has_items: Arc<AtomicBool>,
}

impl Runner {
    /// Starts a pool of `threads` threads, or rayon's global pool if that is `None`.
    pub(crate) fn new(threads: Option<usize>) -> Result<Self> {
        let pool = |threads: usize| {
            if !(1..=MAX_THREADS).contains(&threads) {
                refuse!("threads must be from 1 to {MAX_THREADS}, not {threads}");
            }
            (ThreadPoolBuilder::new().num_threads(threads).build())
                .map_err(|cause| Error::input(format!("cannot start {threads} threads: {cause}")))
        };
        if threads.is_none() {
            start_shared_pool();
        }
        Ok(Self {
            pool: threads.map(pool).transpose()?,
            instructions: Level::new(),
            progress: Box::new(NoProgress),
            stop: Arc::default(),
            has_items: Arc::default(),
        })
    }

    /// A runner for each level of vector instructions that this processor has.
    #[cfg(test)]
    pub(crate) fn at_every_level() -> Vec<Self> {
        let runner = |instructions| Self { instructions, ..Self::new(None).unwrap() };
        super::every_level().into_iter().map(runner).collect()
    }

    pub(crate) fn watched_by(self, progress: impl Progress + 'static) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Setting this flag ends all work within a few milliseconds.
    pub(crate) fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    /// A flag that is set while the latest task is a [`map`](Self::map) that has finished some of
    /// its items, so that stopping would leave partial results.
    pub(crate) fn has_items_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.has_items)
    }

    pub(crate) fn stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Runs `work` so that its parallel iterators use this runner's threads.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Runs `work` as a task of unknown length. It reports its steps through [`Self::advance`].
    pub(crate) fn search<T>(&self, unit: &'static str, work: impl FnOnce() -> T) -> T {
        self.task(None, unit, work)
    }

    /// Runs `work` as a task of `total` steps, which are called `unit`.
    pub(crate) fn task<T>(
        &self,
        total: Option<u64>,
        unit: &'static str,
        work: impl FnOnce() -> T,
    ) -> T {
        self.has_items.store(false, Ordering::Relaxed);
        self.progress.start(total, unit);
        let result = work();
        self.progress.finish();
        result
    }

    /// Reports `done` more steps. Reporting 0 shows only that the work is still going on.
    pub(crate) fn advance(&self, done: u64) {
        self.progress.advance(done);
    }

    /// Calls `work` in parallel on each index below `total`, and returns the results in order of
    /// index. If the run is stopped, indices that were not started are left out.
    pub(crate) fn map<T: Send>(
        &self,
        total: usize,
        unit: &'static str,
        work: impl Fn(usize) -> T + Sync,
    ) -> Vec<T> {
        let step = |index| {
            let result = work(index);
            self.progress.advance(1);
            result
        };
        self.task(Some(total as u64), unit, || self.map_within_task(total, step))
    }

    /// Like [`Self::map`], for work that reports its own progress in a [`Self::task`].
    pub(crate) fn map_within_task<T: Send>(
        &self,
        total: usize,
        work: impl Fn(usize) -> T + Sync,
    ) -> Vec<T> {
        let step = |index| {
            let result = (!self.stopped()).then(|| work(index))?;
            self.has_items.store(true, Ordering::Relaxed);
            Some(result)
        };
        self.install(|| (0..total).into_par_iter().filter_map(step).collect())
    }

    /// Calls `play` on every batch of `plan`. Each thread tallies into its own worker, made by
    /// `new_worker`, and all the workers are returned.
    pub(crate) fn run<W: Send>(
        &self,
        plan: Plan,
        new_worker: impl Fn() -> W + Sync,
        play: impl Fn(&mut W, &mut Batch) + Sync,
    ) -> Vec<W> {
        self.task(Some(plan.total), plan.unit, || self.run_within_task(plan, new_worker, play))
    }

    /// Like [`Self::run`], for a plan that is only one part of a [`Self::task`].
    pub(crate) fn run_within_task<W: Send>(
        &self,
        plan: Plan,
        new_worker: impl Fn() -> W + Sync,
        play: impl Fn(&mut W, &mut Batch) + Sync,
    ) -> Vec<W> {
        let claim = self.batches(plan);
        self.on_each_thread(plan, || {
            let mut worker = new_worker();
            while let Some(mut batch) = claim() {
                let size = batch.left;
                play(&mut worker, &mut batch);
                self.progress.advance(size - batch.left);
            }
            worker
        })
    }

    /// Returns a function that hands out the batches of `plan` in order, to any thread that asks.
    pub(crate) fn batches<'a>(&'a self, plan: Plan) -> impl Fn() -> Option<Batch<'a>> + Sync {
        let unclaimed = Mutex::new((Stream::seed_from_u64(plan.seed), plan.total));
        move || {
            let (stream, left) = &mut *unclaimed.lock().unwrap_or_else(PoisonError::into_inner);
            let size = plan.batch.min(*left);
            let first = plan.total - *left;
            let batch = Batch { stream: stream.clone(), first, left: size, runner: self };
            stream.long_jump();
            *left -= size;
            (size > 0 && !self.stopped()).then_some(batch)
        }
    }

    /// Calls `work` once for each thread that `plan` has a batch for.
    pub(super) fn on_each_thread<T: Send>(
        &self,
        plan: Plan,
        work: impl Fn() -> T + Sync,
    ) -> Vec<T> {
        self.install(|| {
            let threads = plan.total.div_ceil(plan.batch).min(rayon::current_num_threads() as u64);
            (0..threads).into_par_iter().map(|_| work()).collect()
        })
    }
}

/// Starts rayon's global pool, or falls back to the calling thread alone, which changes no result.
/// If rayon were left to start the pool on first use, it would panic when the system refuses a
/// thread.
fn start_shared_pool() {
    static GLOBAL_POOL_RUNS: LazyLock<bool> = LazyLock::new(|| {
        let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
        // Zero leaves the choice to rayon.
        let builder = ThreadPoolBuilder::new().num_threads(asked.unwrap_or(0).min(MAX_THREADS));
        // An error with no source means that the program has already started the pool.
        builder.build_global().err().is_none_or(|failure| failure.source().is_none())
    });
    if rayon::current_thread_index().is_none() && !*GLOBAL_POOL_RUNS {
        // This thread stays in its pool of one for good, so the pool is never dropped.
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

/// A fixed part of a run, with its own random stream.
pub(crate) struct Batch<'a> {
    pub stream: Stream,
    /// How many of the plan's samples come before this batch.
    pub first: u64,
    left: u64,
    pub runner: &'a Runner,
}

impl Batch<'_> {
    /// Claims up to `most` samples to play next, and returns how many. Returns `None` when the
    /// batch is done or the run has been stopped.
    pub(crate) fn take(&mut self, most: usize) -> Option<usize> {
        if self.left == 0 || self.runner.stopped() {
            return None;
        }
        let taken = self.left.min(most as u64);
        self.left -= taken;
        Some(taken as usize)
    }

    /// A random stream that overlaps none of those used by [`Self::dice`].
    pub(crate) fn side_stream(&self) -> Stream {
        let mut stream = self.dice().spare;
        stream.jump();
        stream
    }

    pub(crate) fn dice(&self) -> Dice {
        Dice::new(self.stream.clone(), self.runner.instructions)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    fn first_words(runner: &Runner, total: u64) -> Vec<(u64, usize)> {
        let plan = Plan { seed: 7, total, batch: 10, unit: "samples" };
        let play = |seen: &mut Vec<_>, batch: &mut Batch| {
            seen.push((batch.stream.next_u64(), batch.take(100).unwrap()));
        };
        let mut seen = runner.run(plan, Vec::new, play).concat();
        seen.sort();
        seen
    }

    #[test]
    fn batches_add_up_and_keep_their_streams_on_any_number_of_threads() {
        let mut seen = first_words(&Runner::new(Some(1)).unwrap(), 95);
        assert_eq!(seen, first_words(&Runner::new(Some(5)).unwrap(), 95));
        assert_eq!(seen.iter().map(|(_, size)| size).sum::<usize>(), 95);
        seen.dedup_by_key(|(word, _)| *word);
        assert_eq!(seen.len(), 10);
    }

    #[test]
    fn no_two_parts_of_plans_share_their_dice() {
        let runner = Runner::new(Some(1)).unwrap();
        let words = |plan| {
            let play = |seen: &mut Vec<_>, batch: &mut Batch| seen.push(batch.stream.next_u64());
            runner.run(plan, Vec::new, play).concat()
        };
        let [one, next] = [0, 1].map(|seed| Plan { batch: 10, ..Plan::rounds(seed, 20) });
        let parts = [one.part(0), one.part(1), next.part(0), next.part(1), one.part(0).part(1)];
        let all = parts.into_iter().chain([one, next]).flat_map(words);
        assert_eq!(all.collect::<std::collections::BTreeSet<_>>().len(), 14);
    }

    #[test]
    fn a_stopped_runner_starts_nothing() {
        let runner = Runner::new(None).unwrap();
        runner.stop_flag().store(true, Ordering::Relaxed);
        assert!(first_words(&runner, 95).is_empty());
        assert!(runner.map(5, "items", |index| index).is_empty());
    }
}
