//! Signals, on each kind of system.
//!
//! On Unix no handler is set. A signal that is only held back keeps the meaning that the caller
//! gave it: `kill` still shows as a kill, and `nohup` still outlasts a hang-up.

pub(super) use system::{hold, on_ctrl_c};

#[cfg(unix)]
mod system {
    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use nix::sys::signal::{SigSet, SigmaskHow};

    /// The thread's mask from before the hold.
    pub(crate) struct Held(Option<SigSet>);

    /// Makes the signals that end a process wait until the result is dropped. That takes every
    /// other thread to have been started under a hold, which it then keeps for life.
    pub(crate) fn hold() -> Held {
        let ending = SigSet::from_iter([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ]);
        Held(ending.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok())
    }

    impl Drop for Held {
        fn drop(&mut self) {
            let _ = self.0.map(|mask| mask.thread_set_mask());
        }
    }

    /// Calls `pressed` on a thread of its own. If none can start, Ctrl-C just ends the process.
    pub(crate) fn on_ctrl_c(pressed: impl Fn() + Send + 'static) {
        let ctrl_c = SigSet::from(SIGINT);
        let mut held = hold();
        let listen = move || {
            while ctrl_c.wait().is_ok() {
                pressed();
            }
        };
        if let (Ok(_), Some(mask)) = (std::thread::Builder::new().spawn(listen), &mut held.0) {
            // From now on it goes only to the thread that waits for it.
            mask.add(SIGINT);
        }
    }
}

#[cfg(windows)]
mod system {
    /// Windows has no signal that can be made to wait.
    pub(crate) fn hold() -> impl Sized {}

    /// Calls `pressed` on a thread of its own.
    pub(crate) fn on_ctrl_c(pressed: impl Fn() + Send + 'static) {
        let _ = ctrlc::set_handler(pressed);
    }
}
