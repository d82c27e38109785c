//! Ctrl-C. It asks the work to stop, so that what has finished can be shown; a step that cannot
//! stop in time is cut off.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Exit, console};
use crate::error::Error;

const GRACE: Duration = Duration::from_millis(850);

/// Holds whether the work is still going. Files are only written after it, so cutting it off
/// harms none.
pub(super) struct Interrupt(Arc<Mutex<bool>>);

impl Interrupt {
    pub(super) fn watch(stop: Arc<AtomicBool>) -> Self {
        let working = Arc::new(Mutex::new(true));
        let watched = Arc::clone(&working);
        // If no handler can be set, Ctrl-C still ends the process.
        let _ = ctrlc::set_handler(move || {
            stop.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            let still_working = watched.lock().unwrap_or_else(PoisonError::into_inner);
            if *still_working {
                console::error(&Error::interrupted().to_string());
                std::process::exit(Exit::Interrupted as i32);
            }
        });
        Self(working)
    }

    pub(super) fn work_is_over(&self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = false;
    }
}
