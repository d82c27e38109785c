//! Ctrl-C and other signals.
//!
//! Ctrl-C asks the work to stop, so that what has finished can be shown. After a grace period, a
//! watchdog thread ends the process if it still has nothing to show, if nobody is reading its
//! output, or if Ctrl-C is pressed again.
//!
//! On Unix no signal handler is installed, and signals are only blocked for a while. So each keeps
//! the meaning that the parent gave it: `kill` still shows as a kill, and `nohup` still survives a
//! hang-up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::console::{self, Exit};
use crate::engine::Runner;
use crate::error::Error;

pub(super) use system::block_signals;

/// How long the work gets to stop after Ctrl-C, and how long a write may then stay blocked.
const GRACE_PERIOD: Duration = Duration::from_millis(850);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub(super) struct Interrupt {
    /// The watchdog takes this lock before it ends the process, so holding it keeps the process
    /// alive.
    work_is_over: Arc<Mutex<bool>>,
    /// Whether some rows of a result are finished. They are worth waiting for, although laying out
    /// 100,000 of them can take longer than the grace period.
    has_rows: Arc<AtomicBool>,
}

impl Interrupt {
    /// Starts the watchdog, and makes Ctrl-C stop `runner`.
    pub(super) fn watch(runner: &Runner) -> Self {
        let interrupt = Self { work_is_over: Arc::default(), has_rows: runner.has_items_flag() };
        let (watcher, stop) = (interrupt.clone(), runner.stop_flag());
        let (press, presses) = mpsc::channel();
        // If the watchdog cannot start, leave Ctrl-C to end the process at once.
        if spawn(move || watcher.watchdog(&presses)) {
            system::on_ctrl_c(move || {
                stop.store(true, Ordering::Relaxed);
                let _ = press.send(());
            });
        }
        interrupt
    }

    pub(super) fn work_is_over(&self) {
        *self.lock() = true;
    }

    /// Runs `step` to its end, whatever signal arrives.
    pub(super) fn uninterrupted<T>(&self, step: impl FnOnce() -> T) -> T {
        let (_blocked, _locked) = (block_signals(), self.lock());
        step()
    }

    fn lock(&self) -> MutexGuard<'_, bool> {
        self.work_is_over.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watchdog(&self, presses: &Receiver<()>) {
        let Ok(()) = presses.recv() else { return };
        thread::sleep(GRACE_PERIOD);
        // Wrappers such as `timeout` deliver one Ctrl-C twice, so ignore any repeats so far.
        presses.try_iter().for_each(drop);
        loop {
            let work_is_over = self.lock();
            let has_results = *work_is_over || self.has_rows.load(Ordering::Relaxed);
            if !has_results {
                force_exit(Error::interrupted().to_string());
            }
            if console::blocked_for() >= GRACE_PERIOD || presses.try_recv().is_ok() {
                force_exit("interrupted before all of the output was printed".into());
            }
            drop(work_is_over);
            thread::sleep(POLL_INTERVAL);
        }
    }
}

fn force_exit(reason: String) -> ! {
    // Standard error may be blocked too, so the message gets only a moment.
    spawn(move || console::error(&reason));
    thread::sleep(POLL_INTERVAL);
    std::process::exit(Exit::Interrupted as i32)
}

/// Runs `work` on a new thread with signals blocked. Returns whether the thread started.
fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    let _blocked = block_signals();
    thread::Builder::new().spawn(work).is_ok()
}

#[cfg(unix)]
mod system {
    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use nix::sys::signal::{SigSet, SigmaskHow};

    /// Restores the thread's earlier signal mask when it is dropped.
    pub(crate) struct BlockedSignals(Option<SigSet>);

    /// Blocks the signals that end a process, until the result is dropped. This only delays them if
    /// every other thread blocks them too. So each thread must be started while they are blocked,
    /// and then inherits that for life.
    pub(crate) fn block_signals() -> BlockedSignals {
        let ending = SigSet::from_iter([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ]);
        BlockedSignals(ending.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok())
    }

    impl Drop for BlockedSignals {
        fn drop(&mut self) {
            let _ = self.0.map(|mask| mask.thread_set_mask());
        }
    }

    /// Calls `pressed` at each Ctrl-C, on a thread of its own. If that thread cannot start, Ctrl-C
    /// simply ends the process.
    pub(crate) fn on_ctrl_c(pressed: impl Fn() + Send + 'static) {
        let ctrl_c = SigSet::from(SIGINT);
        let mut blocked = block_signals();
        let listen = move || {
            while ctrl_c.wait().is_ok() {
                pressed();
            }
        };
        if let (Ok(_), Some(mask)) = (std::thread::Builder::new().spawn(listen), &mut blocked.0) {
            // Keep SIGINT blocked here, so that it goes only to the thread that waits for it.
            mask.add(SIGINT);
        }
    }
}

#[cfg(windows)]
mod system {
    /// Does nothing, because Windows has no signals that can be blocked.
    pub(crate) fn block_signals() -> impl Sized {}

    /// Calls `pressed` at each Ctrl-C, on a thread of its own.
    pub(crate) fn on_ctrl_c(pressed: impl Fn() + Send + 'static) {
        let _ = ctrlc::set_handler(pressed);
    }
}
