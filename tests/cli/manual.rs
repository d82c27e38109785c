//! Runs the `console` blocks of the README and of `docs/`. In one, a line that starts with
//! `$ oddsmith` is a command, and the lines below are what it prints; `...` skips any number.

use std::fs;

use crate::support::{Desk, project};

fn check_output(command: &str, expected: &[&str], printed: &str) {
    let (mut lines, mut may_skip) = (printed.lines(), false);
    for &line in expected {
        let found = line == "..."
            || if may_skip {
                lines.any(|printed| printed == line)
            } else {
                lines.next() == Some(line)
            };
        assert!(found, "oddsmith {command}\ndoes not print: {line}\nIt prints:\n{printed}");
        may_skip = line == "...";
    }
    assert!(
        may_skip || expected.is_empty() || lines.next().is_none(),
        "oddsmith {command} prints more:\n{printed}"
    );
}

#[test]
fn the_examples_in_the_manual_print_what_they_show() {
    let pages = fs::read_dir(project("docs")).unwrap().map(|page| page.unwrap().path());
    let mut commands = 0;
    for page in pages.chain([project("README.md")]) {
        let (desk, text) = (Desk::with_copy_of("examples"), fs::read_to_string(page).unwrap());
        for block in
            text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap())
        {
            for example in block.split("$ oddsmith ").skip(1) {
                let lines: Vec<_> = example.trim_end().lines().collect();
                let finished = desk.run(lines[0]);
                assert_eq!(finished.code, Some(0), "oddsmith {}\n{}", lines[0], finished.err);
                check_output(lines[0], &lines[1..], &(finished.out + &finished.err));
                commands += 1;
            }
        }
    }
    assert!(commands >= 15, "only {commands} examples were found");
}

#[test]
fn every_example_rule_file_opens() {
    let desk = Desk::with_copy_of("examples");
    let files: Vec<_> =
        desk.files("examples").into_iter().filter(|(name, _)| name.ends_with(".toml")).collect();
    assert!(files.len() >= 4);
    for (name, _) in files {
        assert_ne!(desk.rows(&format!("exact examples/{name}"))[0]["rules"], "");
    }
}
