//! Ctrl-C. It asks the work to stop, so that what has finished can be shown. The process is cut off
//! if it is stuck with nothing to show, if nobody reads its output, or at a second Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::{Exit, console, signals};
use crate::engine::Runner;
use crate::error::Error;

const GRACE: Duration = Duration::from_millis(850);
const MOMENT: Duration = Duration::from_millis(50);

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
        if spawn(move || watcher.cut_off_when_due(&presses)) {
            signals::on_ctrl_c(move || {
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
    pub(super) fn uncut<T>(&self, step: impl FnOnce() -> T) -> T {
        let (_held, _locked) = (signals::hold(), self.lock());
        step()
    }

    fn lock(&self) -> MutexGuard<'_, bool> {
        self.work_is_over.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cut_off_when_due(&self, presses: &Receiver<()>) {
        let Ok(()) = presses.recv() else { return };
        thread::sleep(GRACE);
        // Wrappers such as `timeout` pass one Ctrl-C on twice.
        presses.try_iter().for_each(drop);
        loop {
            let work_is_over = self.lock();
            let has_results = *work_is_over || self.has_rows.load(Ordering::Relaxed);
            if !has_results {
                cut_off(Error::interrupted().to_string());
            }
            if console::blocked_for() >= GRACE || presses.try_recv().is_ok() {
                cut_off("interrupted before all of the output was printed".into());
            }
            drop(work_is_over);
            thread::sleep(MOMENT);
        }
    }
}

fn cut_off(reason: String) -> ! {
    // Standard error may be blocked too, so the message gets only a moment.
    spawn(move || console::error(&reason));
    thread::sleep(MOMENT);
    std::process::exit(Exit::Interrupted as i32)
}

/// Returns whether the thread started.
fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    let _held = signals::hold();
    thread::Builder::new().spawn(work).is_ok()
}
