use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::console::{self, Exit};
use crate::engine::Runner;
use crate::error::Error;

pub(super) use system::block_signals;

const GRACE_PERIOD: Duration = Duration::from_millis(850);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub(super) struct Interrupt {
    /// Whoever holds this lock cannot be cut off.
    work_is_over: Arc<Mutex<bool>>,
    /// Finished rows are worth the wait: setting out 100,000 can take longer than the grace.
    has_rows: Arc<AtomicBool>,
}

impl Interrupt {
    pub(super) fn watch(runner: &Runner) -> Self {
        let interrupt = Self { work_is_over: Arc::default(), has_rows: runner.has_items_flag() };
        let (watcher, stop) = (interrupt.clone(), runner.stop_flag());
        let (press, presses) = mpsc::channel();
        // Without a thread to watch over it, Ctrl-C is left to end the process at once.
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
        // Wrappers such as `timeout` pass one Ctrl-C on twice.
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

/// Returns whether the thread started.
fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    let _blocked = block_signals();
    thread::Builder::new().spawn(work).is_ok()
}

#[cfg(unix)]
mod system {
    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use nix::sys::signal::{SigSet, SigmaskHow};

    /// The thread's mask from before the hold.
    pub(crate) struct BlockedSignals(Option<SigSet>);

    /// Makes the signals that end a process wait until the result is dropped. That takes every
    /// other thread to have been started under a hold, which it then keeps for life.
    pub(crate) fn block_signals() -> BlockedSignals {
        let ending = SigSet::from_iter([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ]);
        BlockedSignals(ending.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok())
    }

    impl Drop for BlockedSignals {
        fn drop(&mut self) {
            let _ = self.0.map(|mask| mask.thread_set_mask());
        }
    }

    /// Calls `pressed` on a thread of its own. If none can start, Ctrl-C just ends the process.
    pub(crate) fn on_ctrl_c(pressed: impl Fn() + Send + 'static) {
        let ctrl_c = SigSet::from(SIGINT);
        let mut blocked = block_signals();
        let listen = move || {
            while ctrl_c.wait().is_ok() {
                pressed();
            }
        };
        if let (Ok(_), Some(mask)) = (std::thread::Builder::new().spawn(listen), &mut blocked.0) {
            // From now on it goes only to the thread that waits for it.
            mask.add(SIGINT);
        }
    }
}

#[cfg(windows)]
mod system {
    /// Windows has no signal that can be made to wait.
    pub(crate) fn block_signals() -> impl Sized {}

    /// Calls `pressed` on a thread of its own.
    pub(crate) fn on_ctrl_c(pressed: impl Fn() + Send + 'static) {
        let _ = ctrlc::set_handler(pressed);
    }
}
