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
    desk.fails(2, "exact out/run.toml --out out --force", &["which this run reads"]);
}

#[test]
fn only_unchanged_files_that_oddsmith_wrote_are_replaced_unless_forced() {
    let desk = Desk::new();
    desk.write("out/hands.csv", "mine");
    desk.fails(2, &format!("{ENDLESS} --out out"), &["hands.csv", "no record of writing"]);
    assert_eq!(desk.files("out"), [("hands.csv".into(), "mine".into())]);
    desk.ok("exact hand --out out --force");
    desk.ok("exact hand --out out");
    desk.ok("card hand --out out");
    let edited = desk.read("out/starting-hands.csv").replacen(",play", ",fold", 1);
    desk.write("out/starting-hands.csv", &edited);
    desk.fails(2, "card hand --out out", &["starting-hands.csv", "has been changed since"]);
    assert_eq!(desk.read("out/starting-hands.csv"), edited);
    desk.write("other/.oddsmith.toml", "game = 'hand'");
    desk.fails(2, "exact hand --out other", &[".oddsmith.toml"]);
    desk.fails(2, "exact hand --force", &["without --out"]);
}

#[test]
fn what_an_earlier_run_of_the_command_left_is_removed_unless_it_was_edited_or_is_read() {
    let desk = Desk::new();
    desk.ok("exact hand --out out");
    desk.write("out/hands.csv", "my notes");
    desk.ok("exact craps --out out");
    let names: Vec<_> = desk.files("out").into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, [".oddsmith.toml", "chairs.csv", "hands.csv", "metrics.csv", "run.toml"]);

    // A list from elsewhere cannot have a file outside the folder removed.
    desk.write("chairs.csv", desk.read("out/chairs.csv"));
    let list = desk.read("out/.oddsmith.toml").replace("chairs.csv", "../chairs.csv");
    desk.write("out/.oddsmith.toml", list);
    desk.ok("exact hand --out out --force");
    assert!(desk.path("chairs.csv").exists());
}

#[test]
fn pages_name_a_file_and_never_its_folders() {
    let desk = Desk::with_copy_of("examples");
    desk.write("private/chart.csv", sum_ten_csv());
    desk.write("private/guests.csv", desk.read("examples/tavern-crowd.csv"));
    desk.write("private/mine.toml", desk.read("examples/house.toml"));
    let [rules, crowd, chart] = ["mine.toml", "guests.csv", "chart.csv"]
        .map(|name| desk.path("private").join(name).to_string_lossy().into_owned());
    let mut report = desk.command("report --players 2 --rounds 1k --trials 20 --nights 1");
    report.args([&rules, "--crowd", &crowd, "--strategy", &chart, "--strategy", "always"]);
    assert!(report.output().unwrap().status.success());
    for (name, text) in desk.files("report") {
        let is_page = [".html", ".md", ".svg"].iter().any(|ending| name.ends_with(ending));
        assert!(!(is_page && text.contains("private")), "{name}");
    }
    assert_says(&desk.read("report/index.html"), &["crowd in guests.csv", "chart.csv; always"]);
    assert_says(&desk.read("report/run-mine.toml"), &[r#"crowd = "../private/guests.csv""#]);
}

#[test]
fn no_name_can_turn_a_line_round() {
    let desk = Desk::new();
    desk.write("a\u{202e}.csv", "player,face\nA\u{202e}nn,7\n\u{200e}Ann,8\n");
    desk.write("crowd.csv", "guest,per_night,purse,ante\nA\u{2067}nn,9,100,5\n");
    for command in ["audit hand a\u{202e}.csv", "takings hand --crowd crowd.csv --trials 1"] {
        for format in ["text", "json", "markdown", "csv"] {
            let printed = desk.ok(&format!("{command} --format {format}"));
            assert!(!printed.contains(['\u{202e}', '\u{200e}', '\u{2067}']), "{printed}");
        }
    }
    desk.fails(2, "exact hand --players A\u{202e}nn", &["'A\u{fffd}nn'"]);
    assert_eq!(desk.rows("audit hand a\u{202e}.csv")[0]["samples"], "2");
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
    assert_eq!(names, [".oddsmith.toml", "chairs.csv", "metrics.csv", "run.toml"]);
}

#[test]
fn tables_left_by_another_command_are_kept_and_named() {
    let desk = Desk::new();
    assert!(!desk.run("exact craps --out out").err.contains("also holds"));
    assert_says(
        &desk.run("card craps --out out").err,
        &["also holds chairs.csv and metrics.csv, not from"],
    );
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
