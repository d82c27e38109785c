//! A run never loses or damages a user's files, and stops cleanly.

#[cfg(unix)]
mod permissions;
#[cfg(unix)]
mod signals;

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{WorkDir, assert_says, sum_ten_csv};

/// A simulation that would run for hours. One thread leaves the other cores to other tests.
const ENDLESS: &str = "simulate hand --rounds 1e13 --seed 1 --threads 1";

/// Long enough for a run to lock its output folder and check it, even on a busy machine.
const TIME_TO_START: Duration = Duration::from_secs(1);

/// Calls `happened` until it returns a value, and panics if a minute passes first.
#[track_caller]
fn wait_for<T>(mut happened: impl FnMut() -> Option<T>) -> T {
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(20));
    (0..3000).inspect(pause).find_map(|_| happened()).expect("it never happened")
}

/// A running command, which is killed when this is dropped.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        // Tests that run as a background job ignore Ctrl-C, and would pass that on. A handler is
        // not passed on, so the command starts with the default.
        #[cfg(unix)]
        signal_hook::flag::register_conditional_default(
            signal_hook::consts::SIGINT,
            std::sync::Arc::new(true.into()),
        )
        .unwrap();
        Self(command.spawn().unwrap())
    }

    /// Starts `command` with `--out out`, and returns `pause` after it has made that folder.
    fn start_and_wait(dir: &WorkDir, mut command: Command, pause: Duration) -> Self {
        command.args(["--out", "out"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let running = Self::start(&mut command);
        // The folder is made just before work starts.
        wait_for(|| dir.path("out").exists().then_some(()));
        std::thread::sleep(pause);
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
    let dir = WorkDir::new();
    dir.write("file", "mine");
    dir.write("folder/hands.csv/inside", "mine");
    dir.fails(1, &format!("{ENDLESS} --out file"), &["file", "not a folder"]);
    dir.fails(1, &format!("{ENDLESS} --out file/below"), &["cannot write to"]);
    dir.fails(1, &format!("{ENDLESS} --out folder"), &["hands.csv", "not an ordinary file"]);
    assert_eq!(dir.read("file"), "mine");
}

#[test]
fn an_edited_file_is_never_overwritten_by_the_run_that_reads_it() {
    let dir = WorkDir::new();
    dir.write("out/starting-hands.csv", sum_ten_csv());
    dir.fails(2, "exact hand --strategy ./out/starting-hands.csv --out out", &["would overwrite"]);
    assert_eq!(dir.read("out/starting-hands.csv"), sum_ten_csv());
    dir.write("out/run.toml", "game = 'hand' # my notes");
    dir.fails(2, "exact out/run.toml --out out --force", &["which this run reads"]);
}

#[test]
fn only_unchanged_files_that_oddsmith_wrote_are_replaced_unless_forced() {
    let dir = WorkDir::new();
    dir.write("out/hands.csv", "mine");
    dir.fails(2, &format!("{ENDLESS} --out out"), &["hands.csv", "no record of writing"]);
    assert_eq!(dir.files("out"), [("hands.csv".into(), "mine".into())]);
    dir.ok("exact hand --out out --force");
    dir.ok("exact hand --out out");
    dir.ok("card hand --out out");
    let edited = dir.read("out/starting-hands.csv").replacen(",play", ",fold", 1);
    dir.write("out/starting-hands.csv", &edited);
    dir.fails(2, "card hand --out out", &["starting-hands.csv", "has been changed since"]);
    assert_eq!(dir.read("out/starting-hands.csv"), edited);
    dir.write("other/.oddsmith.toml", "game = 'hand'");
    dir.fails(2, "exact hand --out other", &[".oddsmith.toml"]);
    dir.fails(2, "exact hand --force", &["without --out"]);
}

/// The names of the files in `folder`.
fn names(dir: &WorkDir, folder: &str) -> Vec<String> {
    dir.files(folder).into_iter().map(|(name, _)| name).collect()
}

/// Runs a command that writes to `out`, and returns the files that it removes. It must name each.
#[track_caller]
fn removed_by(dir: &WorkDir, arguments: &str) -> Vec<String> {
    let mut removed = names(dir, "out");
    let finished = dir.run(&format!("{arguments} --out out --quiet"));
    assert_eq!(finished.code, Some(0), "{}", finished.err);
    removed.retain(|name| !dir.path("out").join(name).exists());
    assert!(removed.iter().all(|name| finished.err.contains(name)), "{}", finished.err);
    assert_eq!(finished.err.contains("Removed"), !removed.is_empty());
    removed
}

/// Rules under which `exact` also writes `positions.csv`.
const SHOWN: &str = "--set sides=6 --set dealer_shown=1";
const NOTHING: [&str; 0] = [];

#[test]
fn what_an_earlier_run_of_the_command_left_is_removed_unless_it_was_edited() {
    let dir = WorkDir::new();
    dir.ok(&format!("exact hand {SHOWN} --out out"));
    assert_eq!(removed_by(&dir, "simulate hand --rounds 1"), NOTHING);
    assert_eq!(removed_by(&dir, "exact common-mans-hand"), ["positions.csv"]);
    dir.ok(&format!("exact hand {SHOWN} --out out"));
    dir.write("out/positions.csv", "my notes");
    assert_eq!(removed_by(&dir, "exact hand"), NOTHING);

    // Editing the folder's list of files cannot get a file outside the folder removed.
    dir.write("hands.csv", dir.read("out/hands.csv"));
    let list = dir.read("out/.oddsmith.toml").replace("\"hands.csv", "\"../hands.csv");
    dir.write("out/.oddsmith.toml", list);
    dir.ok("exact hand --out out --force");
    assert!(dir.path("hands.csv").exists());
}

#[test]
fn what_was_written_for_another_game_or_rule_file_stays() {
    let dir = WorkDir::with_copy_of("examples");
    dir.write("one.toml", "game = 'hand'");
    dir.write("other/one.toml", "game = 'hand'");
    dir.ok(&format!("exact one.toml {SHOWN} --out out"));
    for game in ["craps", "hand", "other/one.toml"] {
        assert_eq!(removed_by(&dir, &format!("exact {game}")), NOTHING);
    }
    assert_eq!(removed_by(&dir, "exact ./other/../one.toml"), ["positions.csv"]);
    dir.ok("audit hand examples/published-round.csv --out out");
    assert_eq!(removed_by(&dir, "audit craps examples/chat.log"), NOTHING);
    assert!(dir.path("out/crowd.csv").exists());
}

#[test]
fn a_report_removes_the_outdated_files_of_its_own_games_only() {
    let dir = WorkDir::new();
    let report = "report --players 2 --rounds 1k --trials 1k --nights 2 --seed 1";
    dir.ok(&format!("{report} hand craps --set ties=dealer --set fee=1 --out out"));
    assert!(dir.path("out/hand-card.html").exists());
    assert!(dir.path("out/craps-card.html").exists());
    assert_eq!(removed_by(&dir, &format!("{report} craps --set fee=1")), NOTHING);
    // No limits cover this cost, so the sign for craps is outdated.
    let removed = removed_by(&dir, &format!("{report} craps --set fee=1 --cost 1B"));
    assert!(removed.iter().any(|name| name == "craps-card.html"), "{removed:?}");
    assert!(removed.iter().all(|name| !name.contains("hand")), "{removed:?}");
}

#[test]
fn a_file_whose_game_is_not_listed_is_replaced_but_never_removed() {
    let dir = WorkDir::new();
    dir.ok(&format!("exact hand {SHOWN} --out out"));
    // This is the list as 0.3.0 wrote it.
    let list = dir.read("out/.oddsmith.toml").replace("games = [\"hand\"]\n", "");
    dir.write("out/.oddsmith.toml", list);
    assert_eq!(removed_by(&dir, "exact hand"), NOTHING);
}

#[test]
fn pages_name_a_file_and_never_its_folders() {
    let dir = WorkDir::with_copy_of("examples");
    dir.write("private/chart.csv", sum_ten_csv());
    dir.write("private/guests.csv", dir.read("examples/tavern-crowd.csv"));
    dir.write("private/mine.toml", dir.read("examples/house.toml"));
    let [rules, crowd, chart] = ["mine.toml", "guests.csv", "chart.csv"]
        .map(|name| dir.path("private").join(name).to_string_lossy().into_owned());
    let mut report = dir.command("report --players 2 --rounds 1k --trials 20 --nights 1");
    report.args([&rules, "--crowd", &crowd, "--strategy", &chart, "--strategy", "always"]);
    assert!(report.output().unwrap().status.success());
    for (name, text) in dir.files("report") {
        let is_page = [".html", ".md", ".svg"].iter().any(|ending| name.ends_with(ending));
        assert!(!(is_page && text.contains("private")), "{name}");
    }
    assert_says(&dir.read("report/index.html"), &["crowd guests.csv", "chart.csv; always"]);
    assert_says(&dir.read("report/run-mine.toml"), &[r#"crowd = "../private/guests.csv""#]);
}

#[test]
fn no_name_can_change_the_direction_of_the_text() {
    let dir = WorkDir::new();
    dir.write("a\u{202e}.csv", "player,face\nA\u{202e}nn,7\n\u{200e}Ann,8\n");
    dir.write("crowd.csv", "guest,per_night,purse,ante\nA\u{2067}nn,9,100,5\n");
    for command in ["audit hand a\u{202e}.csv", "takings hand --crowd crowd.csv --trials 1"] {
        for format in ["text", "json", "markdown", "csv"] {
            let printed = dir.ok(&format!("{command} --format {format}"));
            assert!(!printed.contains(['\u{202e}', '\u{200e}', '\u{2067}']), "{printed}");
        }
    }
    dir.fails(2, "exact hand --players A\u{202e}nn", &["'A\u{fffd}nn'"]);
    assert_eq!(dir.rows("audit hand a\u{202e}.csv")[0]["samples"], "2");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let dir = WorkDir::new();
    for arguments in
        ["exact craps --players 100 --format csv", "exact hand", "completions zsh", "--help"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = dir.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn a_folder_takes_one_run_at_a_time_and_a_killed_run_leaves_no_lock() {
    let dir = WorkDir::new();
    let first = Running::start_and_wait(&dir, dir.command(ENDLESS), TIME_TO_START);
    dir.fails(1, "exact hand --out out", &["another run is using it"]);
    dir.fails(1, "sweep craps --vary players=2 --out ./out/", &["another run is using it"]);
    drop(first);
    dir.ok("exact craps --out out");
    assert_eq!(
        names(&dir, "out"),
        [".oddsmith.toml", "chairs.csv", "cuts.csv", "metrics.csv", "run.toml"]
    );
}

#[test]
fn tables_left_by_another_command_are_kept_and_named() {
    let dir = WorkDir::new();
    assert!(!dir.run("exact craps --out out").err.contains("also holds"));
    assert_says(
        &dir.run("card craps --out out").err,
        &["also holds chairs.csv, cuts.csv and metrics.csv, not from"],
    );
    assert!(dir.path("out/chairs.csv").exists());
}

#[test]
fn threads_that_cannot_start_change_no_result() {
    let dir = WorkDir::new();
    // No thread can have a stack of a million gigabytes.
    let no_threads = ("RUST_MIN_STACK", "1000000000000000");
    for arguments in ["simulate hand --rounds 1M --seed 1", "sweep craps --vary players=2..9"] {
        let expected = dir.ok(arguments);
        for (name, value) in [no_threads, ("RAYON_NUM_THREADS", "100000")] {
            let output = dir.command(arguments).env(name, value).output().unwrap();
            assert_eq!(output.status.code(), Some(0), "{name}: {output:?}");
            assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
        }
    }
    let asked_for = dir.command("simulate hand --threads 2").envs([no_threads]).output().unwrap();
    assert_eq!(asked_for.status.code(), Some(2));
    assert_says(&String::from_utf8_lossy(&asked_for.stderr), &["cannot start 2 threads"]);
}
