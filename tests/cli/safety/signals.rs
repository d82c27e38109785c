//! Ctrl-C, kills and hang-ups.

use std::io::{self, PipeReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};

use nix::sys::signal::Signal::{self, SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use nix::sys::signal::kill;
use nix::unistd::Pid;

use super::{ENDLESS, Running, wait_for};
use crate::support::{Desk, assert_says, number, parse_csv};

impl Running {
    fn send(&self, signal: Signal) {
        kill(Pid::from_raw(self.0.id() as i32), signal).unwrap();
    }

    fn end(&mut self) -> ExitStatus {
        wait_for(|| self.0.try_wait().unwrap())
    }
}

/// The command, started by a shell that first runs `setup`.
fn after(desk: &Desk, setup: &str, arguments: &str) -> Command {
    let script = format!("{setup}; exec \"$0\" {arguments} \"$@\"");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_oddsmith")]).current_dir(desk.path("."));
    command
}

#[test]
fn a_write_that_fails_or_is_killed_leaves_the_folder_as_it_was() {
    let desk = Desk::new();
    desk.ok("exact hand --out out");
    let before = desk.files("out");
    let arguments = "exact hand --set ties=dealer --out out";
    // Files of a few kilobytes no longer fit, as on a disk that is almost full.
    let failed = after(&desk, "trap '' XFSZ; ulimit -f 4", arguments).output().unwrap();
    assert_eq!(failed.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&failed.stderr), &["cannot write out/starting-hands.csv"]);
    assert_says(&String::from_utf8_lossy(&failed.stdout), &["2.75%"]);
    assert_eq!(desk.files("out"), before);

    // Without the trap, a fatal signal comes just when there are temporary files.
    let killed = after(&desk, "ulimit -c 0; ulimit -f 4", arguments).output().unwrap();
    assert_eq!(killed.status.signal(), Some(SIGXFSZ as i32));
    assert_eq!(desk.files("out"), before);
}

#[test]
fn a_kill_shows_as_a_kill_and_an_ignored_hang_up_stays_ignored() {
    let desk = Desk::new();
    let mut running = Running::at_work(&desk, after(&desk, "trap '' HUP", ENDLESS));
    running.send(SIGHUP);
    running.send(SIGTERM);
    assert_eq!(running.end().signal(), Some(SIGTERM as i32));
    assert_eq!(desk.files("out"), []);
}

fn interrupted(desk: &Desk, arguments: &str) -> String {
    let mut running = Running::at_work(desk, desk.command(arguments));
    desk.write("out/metrics.csv", "earlier");
    running.send(SIGINT);
    let printed = io::read_to_string(running.0.stdout.take().unwrap()).unwrap();
    assert_eq!(running.end().code(), Some(130), "{arguments}");
    assert_eq!(desk.files("out"), [("metrics.csv".into(), "earlier".into())]);
    printed
}

#[test]
fn ctrl_c_prints_what_has_finished_marked_as_partial_and_writes_nothing() {
    let rows =
        parse_csv(&interrupted(&Desk::new(), &format!("{ENDLESS} --format csv --table hands")));
    assert!(rows.len() == 10 && rows.iter().all(|row| row["partial"] == "true"));
    let rows = parse_csv(&interrupted(&Desk::new(), "bankroll craps --trials 10B --format csv"));
    assert!((1.0..1e10).contains(&number(&rows[0], "samples")));
    for arguments in [
        "report --rounds 1e13",
        "tune hand --rounds 1e13",
        "takings hand --trials 1B",
        "limits hand --crowd tavern --minimums 1,4 --maximums 9 --trials 1B",
        "simulate craps --players 100 --set win=[] --set lose=[2] --rounds 1B",
    ] {
        assert_says(&interrupted(&Desk::new(), arguments), &["PARTIAL RESULTS: interrupted after"]);
    }
}

#[test]
fn ctrl_c_in_a_sweep_prints_the_rows_that_finished() {
    let sweep =
        "sweep craps --vary max_ante=1001..3000 --vary players=51..100 --threads 1 --format csv";
    let rows = parse_csv(&interrupted(&Desk::new(), sweep));
    assert!((1..100_000).contains(&rows.len()) && rows.iter().all(|row| row["partial"] == "true"));
}

/// Ctrl-C once a sweep has begun to print more than its pipe holds. Standard error shares the pipe.
fn interrupted_while_printing(desk: &Desk) -> (Running, PipeReader) {
    let (mut reader, writer) = io::pipe().unwrap();
    let mut command =
        desk.command("sweep craps --vary max_ante=1001..9000 --format csv --out out --quiet");
    let running = Running::start(command.stderr(writer.try_clone().unwrap()).stdout(writer));
    drop(command);
    reader.read_exact(&mut [0]).unwrap();
    running.send(SIGINT);
    (running, reader)
}

#[test]
fn ctrl_c_ends_a_run_whose_output_nobody_reads() {
    let desk = Desk::new();
    let (mut running, _unread) = interrupted_while_printing(&desk);
    assert_eq!(running.end().code(), Some(130));
    assert_eq!(parse_csv(&desk.read("out/sweep.csv")).len(), 8000);
}

#[test]
fn ctrl_c_does_not_cut_output_that_is_being_read() {
    let desk = Desk::new();
    let (_running, reader) = interrupted_while_printing(&desk);
    assert!(io::read_to_string(reader).unwrap().contains(&desk.read("out/sweep.csv")[1..]));
}
