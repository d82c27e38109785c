//! Writes out the samples of a run in order, while its batches are played side by side.
//!
//! Each thread writes its batch into a buffer of its own. When the buffer is full or the batch is
//! done, it waits until all earlier samples are out, and then writes the buffer. So memory is flat.
//! The thread with the earliest batch never waits, so the run cannot stall.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::dice::Stream;
use super::runner::{Plan, Runner};

/// The bytes that all the buffers together may hold.
const BUFFERED_BYTES: usize = 8 << 20;

/// How often a waiting thread looks whether the run has been stopped.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

struct Output<W> {
    writer: W,
    /// How many samples are out, or why no more can be.
    written: io::Result<u64>,
}

impl Runner {
    /// Calls `play` for each sample of `plan`, with its number from 0 and its batch's stream. What
    /// that adds to its buffer goes to `writer`, in order. Returns how many samples were written,
    /// which is fewer than planned if the run was stopped.
    pub(crate) fn write_in_order(
        &self,
        plan: Plan,
        writer: impl Write + Send,
        play: impl Fn(u64, &mut Stream, &mut Vec<u8>) + Sync,
    ) -> io::Result<u64> {
        let (output, has_changed) = (Mutex::new(Output { writer, written: Ok(0) }), Condvar::new());
        // Writes `bytes`, which hold the samples from `first` up to `end`. `None` ends the work.
        let write = |bytes: &[u8], first: u64, end: u64| {
            let mut output = output.lock().ok()?;
            while *output.written.as_ref().ok()? < first {
                if self.stopped() {
                    return None;
                }
                output = has_changed.wait_timeout(output, POLL_INTERVAL).ok()?.0;
            }
            output.written = output.writer.write_all(bytes).map(|()| end);
            has_changed.notify_all();
            self.advance(end - first);
            Some(())
        };
        let claim = self.batches(plan);
        let work = || {
            let (mut buffer, room) = (Vec::new(), BUFFERED_BYTES / rayon::current_num_threads());
            while let Some(mut batch) = claim() {
                let (mut first, mut next) = (batch.first, batch.first);
                while batch.take(1).is_some() {
                    if buffer.len() >= room {
                        write(&buffer, first, next)?;
                        buffer.clear();
                        first = next;
                    }
                    play(next, &mut batch.stream, &mut buffer);
                    next += 1;
                }
                write(&buffer, first, next)?;
                buffer.clear();
            }
            Some(())
        };
        self.task(Some(plan.total), plan.unit, || self.on_each_thread(plan, work));
        output.into_inner().unwrap_or_else(PoisonError::into_inner).written
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;

    use rand::Rng;

    use super::*;

    /// Writes a random byte 30,000 times, so that a batch of 100 can overflow its buffer.
    fn sample(_: u64, stream: &mut Stream, buffer: &mut Vec<u8>) {
        buffer.extend([stream.next_u64() as u8; 30_000]);
    }

    const PLAN: Plan = Plan { seed: 1, total: 750, batch: 100, unit: "samples" };

    #[test]
    fn the_bytes_are_the_same_on_any_number_of_threads() {
        let [one, five] = [1, 5].map(|threads| {
            let (runner, mut bytes) = (Runner::new(Some(threads)).unwrap(), Vec::new());
            assert_eq!(runner.write_in_order(PLAN, &mut bytes, sample).unwrap(), 750);
            bytes
        });
        assert_eq!(one.len(), 750 * 30_000);
        assert!(one == five);
    }

    #[test]
    fn a_writer_that_fails_ends_an_endless_run() {
        let (runner, mut small) = (Runner::new(Some(3)).unwrap(), [0; 99]);
        let written =
            runner.write_in_order(Plan { total: 1 << 50, ..PLAN }, &mut small[..], sample);
        assert_eq!(written.unwrap_err().kind(), io::ErrorKind::WriteZero);
    }

    #[test]
    fn a_stopped_run_leaves_no_gap() {
        let (runner, mut bytes) = (Runner::new(Some(3)).unwrap(), Vec::new());
        let play = |number: u64, _: &mut Stream, buffer: &mut Vec<u8>| {
            runner.stop_flag().fetch_or(number == 450, Ordering::Relaxed);
            buffer.extend(number.to_le_bytes());
        };
        let written = runner.write_in_order(PLAN, &mut bytes, play).unwrap();
        assert!(written <= 451);
        assert!(bytes.into_iter().eq((0..written).flat_map(u64::to_le_bytes)));
    }
}
