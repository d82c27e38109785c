//! Ctrl-C, kills and hang-ups.

use std::io::{self, PipeReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use nix::sys::signal::Signal::{self, SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use nix::sys::signal::kill;
use nix::unistd::Pid;

use super::{ENDLESS, Running, TIME_TO_START, wait_for};
use crate::support::{WorkDir, assert_says, number, parse_csv};

impl Running {
    fn send(&self, signal: Signal) {
        kill(Pid::from_raw(self.0.id() as i32), signal).unwrap();
    }

    fn end(&mut self) -> ExitStatus {
        wait_for(|| self.0.try_wait().unwrap())
    }
}

/// The command, started by a shell that first runs `setup`.
fn in_shell(dir: &WorkDir, setup: &str, arguments: &str) -> Command {
    let script = format!("{setup}; exec \"$0\" {arguments} \"$@\"");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_oddsmith")]).current_dir(dir.path("."));
    command
}

#[test]
fn a_write_that_fails_or_is_killed_leaves_the_folder_as_it_was() {
    let dir = WorkDir::new();
    dir.ok("exact hand --out out");
    let before = dir.files("out");
    let arguments = "exact hand --set ties=dealer --out out";
    // Files of a few kilobytes no longer fit, as on a disk that is almost full.
    let failed = in_shell(&dir, "trap '' XFSZ; ulimit -f 4", arguments).output().unwrap();
    assert_eq!(failed.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&failed.stderr), &["cannot write out/starting-hands.csv"]);
    assert_says(&String::from_utf8_lossy(&failed.stdout), &["2.75%"]);
    assert_eq!(dir.files("out"), before);

    // Without the trap, the size limit kills the run at a moment when it has temporary files.
    let killed = in_shell(&dir, "ulimit -c 0; ulimit -f 4", arguments).output().unwrap();
    assert_eq!(killed.status.signal(), Some(SIGXFSZ as i32));
    assert_eq!(dir.files("out"), before);
}

#[test]
fn a_kill_shows_as_a_kill_and_an_ignored_signal_stays_ignored() {
    let dir = WorkDir::new();
    let command = in_shell(&dir, "trap '' HUP INT", ENDLESS);
    let mut running = Running::start_and_wait(&dir, command, TIME_TO_START);
    running.send(SIGHUP);
    running.send(SIGINT);
    // A run that heeded either signal would end in this time.
    std::thread::sleep(TIME_TO_START);
    running.send(SIGTERM);
    assert_eq!(running.end().signal(), Some(SIGTERM as i32));
    assert_eq!(dir.files("out"), []);
}

/// Sends Ctrl-C to a run that has finished some of its work, and returns what it prints.
///
/// A run that is interrupted too early prints nothing. It is then started again and given twice
/// as long, so that the test is quick on an idle machine and still passes on a busy one.
fn interrupted(arguments: &str) -> String {
    for pause in (0..8).map(|doublings| Duration::from_millis(100 << doublings)) {
        let dir = WorkDir::new();
        // Under --force, only the interruption keeps the file below from being replaced.
        let command = dir.command(&format!("{arguments} --force"));
        let mut running = Running::start_and_wait(&dir, command, pause);
        dir.write("out/metrics.csv", "earlier");
        running.send(SIGINT);
        let printed = io::read_to_string(running.0.stdout.take().unwrap()).unwrap();
        assert_eq!(running.end().signal(), Some(SIGINT as i32), "{arguments}");
        assert_eq!(dir.files("out"), [("metrics.csv".into(), "earlier".into())]);
        if !printed.is_empty() {
            return printed;
        }
    }
    panic!("oddsmith {arguments} prints nothing when it is interrupted");
}

#[test]
fn ctrl_c_prints_what_has_finished_marked_as_partial_and_writes_nothing() {
    let rows = parse_csv(&interrupted(&format!("{ENDLESS} --format csv --table hands")));
    assert!(rows.len() == 10);
    assert!(rows.iter().all(|row| row["partial"] == "true"));
    let rows = parse_csv(&interrupted("bankroll craps --trials 10B --format csv"));
    assert!((1.0..1e10).contains(&number(&rows[0], "samples")));
    for arguments in [
        "report --rounds 1e13",
        "tune hand --rounds 1e13",
        "takings hand --trials 1B",
        "limits hand --set ties=dealer --crowd tavern --minimums 1,4 --maximums 9 --trials 1B",
        "simulate craps --players 100 --set win=[] --set lose=[2] --rounds 1B",
    ] {
        assert_says(&interrupted(arguments), &["PARTIAL RESULTS: interrupted after"]);
    }
}

#[test]
fn ctrl_c_in_a_sweep_prints_the_rows_that_finished() {
    let sweep = "sweep craps --vary fee=1..2000 --vary players=51..100 --threads 1 --format csv";
    let rows = parse_csv(&interrupted(sweep));
    assert!((1..100_000).contains(&rows.len()));
    assert!(rows.iter().all(|row| row["partial"] == "true"));
}

/// Sends Ctrl-C to a sweep that has begun to print more than its pipe can hold. Standard error goes
/// to the same pipe.
fn interrupted_while_printing(dir: &WorkDir) -> (Running, PipeReader) {
    let (mut reader, writer) = io::pipe().unwrap();
    let mut command = dir.command("sweep craps --vary fee=1..8000 --format csv --out out --quiet");
    let running = Running::start(command.stderr(writer.try_clone().unwrap()).stdout(writer));
    drop(command);
    reader.read_exact(&mut [0]).unwrap();
    running.send(SIGINT);
    (running, reader)
}

#[test]
fn ctrl_c_ends_a_run_whose_output_nobody_reads() {
    let dir = WorkDir::new();
    let (mut running, _unread) = interrupted_while_printing(&dir);
    assert_eq!(running.end().signal(), Some(SIGINT as i32));
    assert_eq!(parse_csv(&dir.read("out/sweep.csv")).len(), 8000);
}

#[test]
fn ctrl_c_does_not_cut_output_that_is_being_read() {
    let dir = WorkDir::new();
    let (mut running, reader) = interrupted_while_printing(&dir);
    assert!(io::read_to_string(reader).unwrap().contains(&dir.read("out/sweep.csv")[1..]));
    assert_eq!(running.end().signal(), Some(SIGINT as i32));
}
