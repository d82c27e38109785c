//! Nothing is lost.

use std::process::Stdio;

use crate::support::{Desk, sum_ten_csv};

/// Would run for hours, if it were ever started.
const ENDLESS: &str = "simulate hand --rounds 1e13 --seed 1";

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

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;
    use std::time::Duration;

    use super::*;
    use crate::support::{assert_says, number, parse_csv};

    #[test]
    fn a_failed_write_leaves_every_old_file_whole() {
        let desk = Desk::new();
        desk.ok("exact hand --out out");
        let before = desk.files("out");
        // Files of a few kilobytes no longer fit, as on a disk that is almost full.
        let script =
            "trap '' XFSZ; ulimit -f 4; exec \"$0\" exact hand --set ties=dealer --out out";
        let output = Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_oddsmith")])
            .current_dir(desk.path("."))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_says(
            &String::from_utf8_lossy(&output.stderr),
            &["cannot write out/starting-hands.csv"],
        );
        assert_says(&String::from_utf8_lossy(&output.stdout), &["2.75%"]);
        assert_eq!(desk.files("out"), before);
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions_and_its_links() {
        let desk = Desk::new();
        desk.write("kept.csv", "old");
        desk.write("out/ordinary", "");
        fs::set_permissions(desk.path("kept.csv"), Permissions::from_mode(0o640)).unwrap();
        symlink("../kept.csv", desk.path("out/metrics.csv")).unwrap();
        desk.ok("exact craps --out out");
        let mode = |name| fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777;
        assert!(desk.read("kept.csv").starts_with("game,"));
        assert_eq!([mode("kept.csv"), mode("out/chairs.csv")], [0o640, mode("out/ordinary")]);
        fs::set_permissions(desk.path("kept.csv"), Permissions::from_mode(0o440)).unwrap();
        desk.fails(1, "exact craps --out out", &["read-only"]);
    }

    fn interrupted(desk: &Desk, arguments: &str) -> String {
        let child = desk
            .command(&format!("{arguments} --out out"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The folder is made just before work starts.
        (0..600)
            .take_while(|_| !desk.path("out").exists())
            .for_each(|_| std::thread::sleep(Duration::from_millis(50)));
        desk.write("out/metrics.csv", "earlier");
        std::thread::sleep(Duration::from_secs(1));
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130), "{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(desk.files("out"), [("metrics.csv".into(), "earlier".into())]);
        String::from_utf8(output.stdout).unwrap()
    }

    #[test]
    fn ctrl_c_prints_what_has_finished_marked_as_partial_and_writes_nothing() {
        let rows =
            parse_csv(&interrupted(&Desk::new(), &format!("{ENDLESS} --format csv --table hands")));
        assert!(rows.len() == 10 && rows.iter().all(|row| row["partial"] == "true"));
        let rows =
            parse_csv(&interrupted(&Desk::new(), "bankroll craps --trials 10B --format csv"));
        assert!((1.0..1e10).contains(&number(&rows[0], "samples")));
        for arguments in [
            "report --rounds 1e13",
            "tune hand --rounds 1e13",
            "simulate craps --players 100 --set win=[] --set lose=[2] --rounds 1B",
        ] {
            assert_says(
                &interrupted(&Desk::new(), arguments),
                &["PARTIAL RESULTS: interrupted after"],
            );
        }
    }
}
