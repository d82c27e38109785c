//! Output files that are links, are read-only or belong to another user.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::{WorkDir, assert_says};

const NOBODY: u32 = 65534;

fn mode(dir: &WorkDir, name: &str) -> u32 {
    fs::metadata(dir.path(name)).unwrap().permissions().mode() & 0o777
}

fn chmod(dir: &WorkDir, name: &str, mode: u32) {
    fs::set_permissions(dir.path(name), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let dir = WorkDir::new();
    dir.write("ordinary", "");
    dir.ok("exact craps --out out");
    chmod(&dir, "out/metrics.csv", 0o660);
    dir.ok("exact craps --players 3 --out out");
    let modes = ["out/metrics.csv", "out/chairs.csv"].map(|name| mode(&dir, name));
    assert_eq!(modes, [0o660, mode(&dir, "ordinary")]);
    chmod(&dir, "out/metrics.csv", 0o440);
    dir.fails(1, "exact craps --out out", &["read-only"]);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_drive_that_refuses_to_set_permissions_takes_a_second_run() {
    let dir = WorkDir::new();
    dir.write("drive.c", "#include <errno.h>\nint fchmod() { errno = EPERM; return -1; }\n");
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-o", "drive.so", "drive.c"]).current_dir(dir.path("."));
    assert!(compile.status().unwrap().success());
    dir.ok("exact craps --out out");
    chmod(&dir, "out/metrics.csv", 0o600);
    let mut second = dir.command("exact craps --players 3 --out out --quiet");
    let output = second.env("LD_PRELOAD", dir.path("drive.so")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(output.stderr.is_empty(), "{output:?}");
    assert_eq!(mode(&dir, "out/metrics.csv"), 0o600);
}

#[test]
fn a_link_is_never_written_through_or_removed() {
    let dir = WorkDir::new();
    dir.ok("exact hand --set sides=6 --set dealer_shown=1 --out kept");
    let kept = dir.files("kept");
    fs::create_dir(dir.path("out")).unwrap();
    for (name, _) in &kept {
        symlink(format!("../kept/{name}"), dir.path("out").join(name)).unwrap();
    }
    dir.fails(2, "exact hand --out out", &["metrics.csv, which is a link", ".oddsmith.toml"]);
    // The folder's list now vouches for the contents of every link.
    fs::remove_file(dir.path("out/.oddsmith.toml")).unwrap();
    dir.write("out/.oddsmith.toml", dir.read("kept/.oddsmith.toml"));
    dir.fails(2, "exact hand --out out", &["metrics.csv, which is a link"]);
    dir.ok("exact hand --out out --force");
    assert!(
        !dir.path("out/metrics.csv").is_symlink() && dir.path("out/positions.csv").is_symlink()
    );
    assert_eq!(dir.files("kept"), kept);
}

#[test]
fn a_file_that_this_user_may_not_replace_is_found_before_the_work() {
    let dir = WorkDir::new();
    let is_root = fs::metadata(dir.path(".")).unwrap().uid() == 0;
    // Root may write to anything, so under root the command runs as the user `nobody`. That user
    // may be unable to reach the build folder, so a copy of the program is run.
    let mut copy = Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_oddsmith")).arg(dir.path(".")).status().unwrap().success()
    );
    chmod(&dir, ".", 0o755);
    chmod(&dir, "oddsmith", 0o755);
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
        chmod(&dir, &format!("{folder}/hands.csv"), file_mode);
        chmod(&dir, folder, folder_mode);
    };

    old_file_in("shut", 0o777, 0o444);
    refused("shut", "read-only");

    // Only root can set up a file of another owner.
    if is_root {
        old_file_in("shared", 0o777, 0o644);
        refused("shared", "Permission denied");
        old_file_in("sticky", 0o1777, 0o666);
        refused("sticky", "only its owner may replace it");
    }
}
