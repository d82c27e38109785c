//! Ctrl-C and other signals.
//!
//! Ctrl-C asks the work to stop, so that what has finished can be shown. After a grace period, a
//! watchdog thread ends the process if it still has nothing to show, if nobody is reading its
//! output, or if Ctrl-C is pressed again.
//!
//! On Unix, each signal keeps the meaning that the parent gave it. A Ctrl-C that was ignored stays
//! ignored, and otherwise the process dies of it in the end. Other signals are only blocked for a
//! while, so `kill` still shows as a kill, and `nohup` still survives a hang-up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::console::{self, Exit};
use crate::engine::Runner;
use crate::error::Error;

pub(super) use system::block_signals;

/// How long the work gets to stop after Ctrl-C, and how long a write may then stay blocked.
const GRACE_PERIOD: Duration = Duration::from_millis(850);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

static WAS_PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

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
            // The handler's thread inherits this mask, and so hears Ctrl-C at any time.
            let _blocked = system::block_all_but_ctrl_c();
            // Unlike `set_handler`, this declines if Ctrl-C is being ignored.
            let heeded = ctrlc::try_set_handler(move || {
                WAS_PRESSED.store(true, Ordering::Relaxed);
                stop.store(true, Ordering::Relaxed);
                let _ = press.send(());
            });
            // That closure runs on a thread, which may not get its turn before the process ends.
            if heeded.is_ok() {
                system::set_on_ctrl_c(&WAS_PRESSED);
            }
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
    end_if_pressed();
    std::process::exit(Exit::Interrupted as i32)
}

/// On Unix, ends the process by SIGINT if Ctrl-C was pressed. A shell stops a loop or a script only
/// for a command that dies of the signal, and not for one that exits with 130.
pub(super) fn end_if_pressed() {
    if WAS_PRESSED.load(Ordering::Relaxed) {
        system::die_of_ctrl_c();
    }
}

/// Runs `work` on a new thread with signals blocked. Returns whether the thread started.
fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    let _blocked = block_signals();
    thread::Builder::new().spawn(work).is_ok()
}

#[cfg(unix)]
mod system {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use nix::sys::signal::{SigSet, SigmaskHow};

    /// The signals that end a process, apart from Ctrl-C.
    fn other_signals() -> SigSet {
        SigSet::from_iter([SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ])
    }

    /// Restores the thread's earlier signal mask when it is dropped.
    pub(crate) struct BlockedSignals(Option<SigSet>);

    /// Blocks the signals that end a process, until the result is dropped. This only delays them if
    /// every other thread blocks them too. So each thread must be started while they are blocked,
    /// and then inherits that for life.
    pub(crate) fn block_signals() -> BlockedSignals {
        block(other_signals() | SIGINT)
    }

    pub(crate) fn block_all_but_ctrl_c() -> BlockedSignals {
        block(other_signals())
    }

    fn block(signals: SigSet) -> BlockedSignals {
        BlockedSignals(signals.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok())
    }

    impl Drop for BlockedSignals {
        fn drop(&mut self) {
            let _ = self.0.map(|mask| mask.thread_set_mask());
        }
    }

    /// Sets `flag` the moment that Ctrl-C arrives. Any earlier handler still runs.
    pub(crate) fn set_on_ctrl_c(flag: &Arc<AtomicBool>) {
        let _ = signal_hook::flag::register(SIGINT as i32, Arc::clone(flag));
    }

    pub(crate) fn die_of_ctrl_c() {
        // A container's first process cannot die of its own signal, and this call would crash it.
        if std::process::id() != 1 {
            let _ = signal_hook::low_level::emulate_default_handler(SIGINT as i32);
        }
    }
}

/// Windows has no signals to block or to die of, so these do nothing.
#[cfg(windows)]
mod system {
    pub(crate) fn block_signals() -> impl Sized {}

    pub(crate) fn block_all_but_ctrl_c() -> impl Sized {}

    pub(crate) fn set_on_ctrl_c<Flag>(_: &Flag) {}

    pub(crate) fn die_of_ctrl_c() {}
}
