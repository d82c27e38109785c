//! Runs the `console` blocks of the README and of `docs/`.
//!
//! In a block, a line that starts with `$ oddsmith` is a command, and the lines below it are what
//! the command must print. A line of `...` stands for any number of lines.

use std::fs;
use std::path::MAIN_SEPARATOR;

use crate::support::{WorkDir, project_path};

/// Each command of a page, with the lines shown below it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    let examples = blocks.flat_map(|block| block.split("$ oddsmith ").skip(1));
    examples
        .map(|example| {
            let mut lines = example.trim_end().lines();
            (lines.next().unwrap(), lines.collect())
        })
        .collect()
}

/// Describes how the output of `command` differs from the lines `shown`, if it does.
fn mismatch(dir: &WorkDir, command: &str, shown: &[&str]) -> Option<String> {
    let finished = dir.run(command);
    if finished.code != Some(0) {
        return Some(format!("exits with {:?}:\n{}", finished.code, finished.err));
    }
    let printed = finished.out + &finished.err;
    // The manual writes paths with slashes.
    let with_slashes = |line: &str| line.replace(MAIN_SEPARATOR, "/");
    let (mut lines, mut may_skip) = (printed.lines().map(with_slashes), false);
    for line in shown.iter().copied().map(with_slashes) {
        let found = line == "..."
            || if may_skip {
                lines.any(|printed| printed == line)
            } else {
                lines.next().as_ref() == Some(&line)
            };
        if !found {
            return Some(format!("does not print: {line}\nIt prints:\n{printed}"));
        }
        may_skip = line == "...";
    }
    let prints_more = !may_skip && !shown.is_empty() && lines.next().is_some();
    prints_more.then(|| format!("prints more:\n{printed}"))
}

#[test]
fn the_examples_in_the_manual_print_what_they_show() {
    let pages = fs::read_dir(project_path("docs")).unwrap().map(|page| page.unwrap().path());
    let (mut commands, mut mismatches) = (0, Vec::new());
    for page in pages.chain([project_path("README.md")]) {
        let (dir, text) = (WorkDir::with_copy_of("examples"), fs::read_to_string(&page).unwrap());
        for (command, shown) in examples(&text) {
            let placed = |mismatch| format!("{}: oddsmith {command}\n{mismatch}", page.display());
            mismatches.extend(mismatch(&dir, command, &shown).map(placed));
            commands += 1;
        }
    }
    assert!(
        mismatches.is_empty(),
        "{} of the examples fail:\n\n{}",
        mismatches.len(),
        mismatches.join("\n")
    );
    assert!(commands >= 15, "only {commands} examples were found");
}

#[test]
fn examples_are_found_with_either_line_ending() {
    let page = "Text\n```console\n$ oddsmith a\n$ oddsmith b\nc\n...\n```\n";
    for page in [page, &page.replace('\n', "\r\n")] {
        assert_eq!(examples(page), [("a", vec![]), ("b", vec!["c", "..."])]);
    }
}

#[test]
fn every_example_rule_file_opens() {
    let dir = WorkDir::with_copy_of("examples");
    let files: Vec<_> =
        dir.files("examples").into_iter().filter(|(name, _)| name.ends_with(".toml")).collect();
    assert!(files.len() >= 4);
    for (name, _) in files {
        assert_ne!(dir.rows(&format!("exact examples/{name}"))[0]["rules"], "");
    }
}
