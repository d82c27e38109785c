//! Output files that are links, are read-only or belong to another user.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::{WorkDir, assert_says};

const NOBODY: u32 = 65534;

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    let dir = WorkDir::new();
    dir.write("kept.csv", "old");
    dir.write("out/ordinary", "");
    fs::set_permissions(dir.path("kept.csv"), Permissions::from_mode(0o640)).unwrap();
    symlink("../kept.csv", dir.path("out/metrics.csv")).unwrap();
    dir.fails(2, "exact craps --out out", &["metrics.csv"]);
    dir.ok("exact craps --out out --force");
    let mode = |name| fs::metadata(dir.path(name)).unwrap().permissions().mode() & 0o777;
    assert!(dir.read("kept.csv").starts_with("game,"));
    assert_eq!([mode("kept.csv"), mode("out/chairs.csv")], [0o640, mode("out/ordinary")]);
    fs::set_permissions(dir.path("kept.csv"), Permissions::from_mode(0o440)).unwrap();
    dir.fails(1, "exact craps --out out", &["read-only"]);
}

#[test]
fn a_file_that_this_user_may_not_replace_is_found_before_the_work() {
    let dir = WorkDir::new();
    let is_root = fs::metadata(dir.path(".")).unwrap().uid() == 0;
    let chmod = |name: &str, mode| {
        fs::set_permissions(dir.path(name), Permissions::from_mode(mode)).unwrap()
    };
    // Root may write to anything, so under root the command runs as the user `nobody`. That user
    // may be unable to reach the build folder, so a copy of the program is run.
    let mut copy = Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_oddsmith")).arg(dir.path(".")).status().unwrap().success()
    );
    chmod(".", 0o755);
    chmod("oddsmith", 0o755);
    let refused = |folder: &str, cause: &str| {
        let before = dir.files(folder);
        let mut command = Command::new(dir.path("oddsmith"));
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command
            .args(["exact", "hand", "--force", "--out"])
            .arg(dir.path(folder))
            .output()
            .unwrap();
        // A run that had done its work would print it.
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{output:?}");
        assert_says(&String::from_utf8_lossy(&output.stderr), &["hands.csv", cause]);
        assert_eq!(dir.files(folder), before);
    };
    let old_file_in = |folder: &str, folder_mode, file_mode| {
        dir.write(&format!("{folder}/hands.csv"), "old");
        chmod(&format!("{folder}/hands.csv"), file_mode);
        chmod(folder, folder_mode);
    };

    old_file_in("shut", 0o555, 0o666);
    dir.write("linked/metrics.csv", "old");
    chmod("linked/metrics.csv", 0o666);
    chmod("linked", 0o777);
    symlink("../shut/hands.csv", dir.path("linked/hands.csv")).unwrap();
    refused("linked", "it links to");
    chmod("shut", 0o755);

    // Only root can set up a file of another owner.
    if is_root {
        old_file_in("shared", 0o777, 0o644);
        refused("shared", "Permission denied");
        old_file_in("sticky", 0o1777, 0o666);
        refused("sticky", "only its owner may replace it");
    }
}
