//! Nothing is lost.

#[cfg(unix)]
mod permissions;
#[cfg(unix)]
mod signals;

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{Desk, assert_says, sum_ten_csv};

/// Would run for hours, if it were ever started.
const ENDLESS: &str = "simulate hand --rounds 1e13 --seed 1";

/// Gives up only after long enough for the busiest machine.
#[track_caller]
fn wait_for<T>(mut happened: impl FnMut() -> Option<T>) -> T {
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(20));
    (0..3000).inspect(pause).find_map(|_| happened()).expect("it never happened")
}

/// A run that does not outlive its test.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    /// With `--out out`, once its work is under way.
    fn at_work(desk: &Desk, mut command: Command) -> Self {
        command.args(["--out", "out"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let running = Self::start(&mut command);
        // The folder is made just before work starts.
        wait_for(|| desk.path("out").exists().then_some(()));
        std::thread::sleep(Duration::from_secs(1));
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn output_paths_are_checked_before_a_long_run() {
    let desk = Desk::new();
    desk.write("file", "mine");
    desk.write("folder/hands.csv/inside", "mine");
    desk.fails(1, &format!("{ENDLESS} --out file"), &["file", "not a folder"]);
    desk.fails(1, &format!("{ENDLESS} --out file/below"), &["cannot write to"]);
    desk.fails(1, &format!("{ENDLESS} --out folder"), &["hands.csv", "not an ordinary file"]);
    assert_eq!(desk.read("file"), "mine");
}

#[test]
fn an_edited_file_is_never_overwritten_by_the_run_that_reads_it() {
    let desk = Desk::new();
    desk.write("out/starting-hands.csv", sum_ten_csv());
    desk.fails(2, "exact hand --strategy ./out/starting-hands.csv --out out", &["would overwrite"]);
    assert_eq!(desk.read("out/starting-hands.csv"), sum_ten_csv());
    desk.write("out/run.toml", "game = 'hand' # my notes");
    desk.fails(2, "exact out/run.toml --out out", &["would overwrite"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    for arguments in
        ["exact craps --players 100 --format csv", "exact hand", "completions zsh", "--help"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            desk.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn a_folder_takes_one_run_at_a_time_and_a_killed_run_leaves_no_lock() {
    let desk = Desk::new();
    let first = Running::at_work(&desk, desk.command(ENDLESS));
    desk.fails(1, "exact hand --out out", &["another run is using it"]);
    desk.fails(1, "sweep craps --vary players=2 --out ./out/", &["another run is using it"]);
    drop(first);
    desk.ok("exact craps --out out");
    let names: Vec<_> = desk.files("out").into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["chairs.csv", "metrics.csv", "run.toml"]);
}

#[test]
fn tables_left_by_another_command_are_kept_and_named() {
    let desk = Desk::new();
    assert!(!desk.run("exact craps --out out").err.contains("also holds"));
    assert_says(&desk.run("exact hand --out out").err, &["also holds chairs.csv, not from this"]);
    assert!(desk.path("out/chairs.csv").exists());
}

#[test]
fn threads_that_cannot_start_change_no_result() {
    let desk = Desk::new();
    // No thread can have a stack of a million gigabytes.
    let no_threads = ("RUST_MIN_STACK", "1000000000000000");
    for arguments in ["simulate hand --rounds 1M --seed 1", "sweep craps --vary players=2..9"] {
        for (name, value) in [no_threads, ("RAYON_NUM_THREADS", "100000")] {
            let output = desk.command(arguments).env(name, value).output().unwrap();
            assert_eq!(output.status.code(), Some(0), "{name}: {output:?}");
            assert_eq!(String::from_utf8(output.stdout).unwrap(), desk.ok(arguments));
        }
    }
    let asked_for = desk.command("simulate hand --threads 2").envs([no_threads]).output().unwrap();
    assert_eq!(asked_for.status.code(), Some(2));
    assert_says(&String::from_utf8_lossy(&asked_for.stderr), &["cannot start 2 threads"]);
}
