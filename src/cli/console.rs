//! Standard output, standard error, the progress bar and the exit code. Colour is used only on a
//! terminal, and a closed pipe is not an error.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::engine::Progress;
use crate::error::{Error, Result};
use crate::output::render::text::wrap_paragraph;

/// The process's exit code. `--help` lists what each one means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Done = 0,
    File = 1,
    Input = 2,
    Disagreement = 3,
    Interrupted = 130,
}

/// Output is written in chunks of this size, so that a slow reader can be told from a stalled one.
const CHUNK_BYTES: usize = 4096;

static WRITING_SINCE: Mutex<Option<Instant>> = Mutex::new(None);

/// How long the current write has been waiting for its reader.
pub(super) fn blocked_for() -> Duration {
    locked(&WRITING_SINCE).map_or(Duration::ZERO, |since| since.elapsed())
}

/// Runs `write`, noting when it began for [`blocked_for`].
fn timed<T>(write: impl FnOnce() -> T) -> T {
    *locked(&WRITING_SINCE) = Some(Instant::now());
    let written = write();
    *locked(&WRITING_SINCE) = None;
    written
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Prints `bytes` unchanged, for programs to read.
pub(super) fn print(bytes: &[u8]) -> Result<()> {
    write_out(io::stdout().lock(), bytes)
}

/// Prints `text` for people, stripping its ANSI styles unless colour is wanted.
pub(super) fn print_styled(text: &[u8]) -> Result<()> {
    write_out(anstream::stdout().lock(), text)
}

fn write_out(mut out: impl Write, bytes: &[u8]) -> Result<()> {
    let write = |chunk| timed(|| out.write_all(chunk).and_then(|()| out.flush()));
    unless_closed(bytes.chunks(CHUNK_BYTES).try_for_each(write)).map(drop)
}

/// Lets `write` print as it goes, from any thread. Returns `None` if the reader closed the pipe.
pub(super) fn stream<T>(write: impl FnOnce(io::Stdout) -> io::Result<T>) -> Result<Option<T>> {
    unless_closed(write(io::stdout()))
}

fn unless_closed<T>(written: io::Result<T>) -> Result<Option<T>> {
    match written {
        Ok(value) => Ok(Some(value)),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(None),
        Err(cause) => Err(Error::file("write to", Path::new("standard output"), cause)),
    }
}

/// Prints an error. It is not wrapped, so that a path or a phrase in it can be searched for.
pub(super) fn error(message: &str) {
    write_err(AnsiColor::Red.on_default().bold(), "error: ", &format!("{message}\n"));
}

pub(super) fn warning(message: &str) {
    const LEAD: &str = "warning: ";
    let text = wrap_paragraph(message, LEAD);
    write_err(
        AnsiColor::Yellow.on_default().bold(),
        LEAD,
        text.strip_prefix(LEAD).unwrap_or(&text),
    );
}

pub(super) fn warnings(messages: impl IntoIterator<Item = String>) {
    for message in messages {
        warning(&message);
    }
}

pub(super) fn note(message: &str) {
    write_err(Style::new(), "", &wrap_paragraph(message, ""));
}

fn write_err(style: Style, lead: &str, text: &str) {
    // The test harness captures only what the printing macros write.
    if cfg!(test) {
        eprint!("{lead}{text}");
        return;
    }
    // If standard error is closed too, there is nowhere left to say so.
    let _ = timed(|| write!(anstream::stderr(), "{style}{lead}{style:#}{text}"));
}

/// A progress bar that appears only on a terminal, and only once a task has run for `DELAY`.
pub(super) struct ProgressDisplay {
    bar: Mutex<ProgressBar>,
    has_started: AtomicBool,
}

impl ProgressDisplay {
    const DELAY: Duration = Duration::from_millis(300);

    pub(super) fn new() -> Self {
        Self { bar: Mutex::new(ProgressBar::hidden()), has_started: AtomicBool::new(false) }
    }

    fn bar(&self) -> MutexGuard<'_, ProgressBar> {
        locked(&self.bar)
    }
}

impl Progress for ProgressDisplay {
    fn start(&self, total: Option<u64>, unit: &'static str) {
        let rate = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{} {unit}/s", HumanCount(state.per_sec() as u64));
        };
        // A command of several steps cannot tell how many more there will be.
        let is_later_step = self.has_started.swap(true, Ordering::Relaxed);
        let left = if is_later_step { "left in this step" } else { "left" };
        let style = ProgressStyle::with_template(&match total {
            Some(_) => format!("{{bar:20}} {{percent:>3}}%  {{rate}}  {{eta}} {left}"),
            None => format!("{{spinner}} {{elapsed}}  {{human_pos}} {unit}"),
        });
        let style = style.expect("the template is valid").with_key("rate", rate);
        *self.bar() =
            ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style);
    }

    fn advance(&self, done: u64) {
        let bar = self.bar();
        if bar.is_hidden() && bar.elapsed() > Self::DELAY {
            // This target draws nothing unless standard error is a terminal.
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        timed(|| bar.inc(done));
    }

    fn finish(&self) {
        let bar = self.bar();
        timed(|| bar.finish_and_clear());
    }
}
