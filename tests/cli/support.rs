//! Helpers that run the command in a temporary folder and read what it prints.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::TempDir;

/// A row of CSV, by the names of its columns.
pub(crate) type Row = HashMap<String, String>;

/// The full path of a file in this repository.
pub(crate) fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn parse_csv(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub(crate) fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} is not a number in {row:?}"))
}

pub(crate) fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

/// The row of a `metrics` table that gives the metric `name` for `seat`.
pub(crate) fn metric<'a>(rows: &'a [Row], seat: &str, name: &str) -> &'a Row {
    rows.iter().find(|row| row["seat"] == seat && row["metric"] == name).unwrap()
}

/// `text` with each run of spaces and line breaks made one space, so that a phrase is found
/// wherever it was wrapped.
pub(crate) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Checks that `text` contains each of the `phrases`, however it is wrapped.
#[track_caller]
pub(crate) fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(on_one_line(text).contains(phrase), "expected {phrase:?} in:\n{text}");
    }
}

#[track_caller]
pub(crate) fn assert_fits_80_columns(text: &str) {
    assert!(text.lines().all(|line| line.chars().count() <= 80), "a line is too long in:\n{text}");
}

/// The exit code, standard output and standard error of a command that has finished.
pub(crate) struct Finished {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A temporary working folder for commands, which is deleted when this is dropped.
pub(crate) struct WorkDir(TempDir);

impl WorkDir {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A working folder that holds a copy of the repository's `folder`, under the same name.
    pub(crate) fn with_copy_of(folder: &str) -> Self {
        let dir = Self::new();
        for file in fs::read_dir(project_path(folder)).unwrap().map(Result::unwrap) {
            dir.write(
                &format!("{folder}/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            );
        }
        dir
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The name and contents of each file in `folder`, in order of name.
    pub(crate) fn files(&self, folder: &str) -> Vec<(String, String)> {
        let names = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap());
        let mut files: Vec<_> =
            names.map(|name| (name.clone(), self.read(&format!("{folder}/{name}")))).collect();
        files.sort();
        files
    }

    /// Prepares `oddsmith` to run here, with `arguments` split as a shell would split them.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oddsmith"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Finished {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Finished { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Runs a command that must succeed, and returns its standard output.
    #[track_caller]
    pub(crate) fn ok(&self, arguments: &str) -> String {
        let finished = self.run(arguments);
        assert_eq!(finished.code, Some(0), "oddsmith {arguments}\n{}", finished.err);
        finished.out
    }

    /// The rows that a command prints as CSV. There must be at least one, since a check of every
    /// row would pass on an empty table.
    #[track_caller]
    pub(crate) fn rows(&self, arguments: &str) -> Vec<Row> {
        let rows = parse_csv(&self.ok(&format!("{arguments} --format csv")));
        assert!(!rows.is_empty(), "oddsmith {arguments} prints no rows");
        rows
    }

    /// Runs a command that must exit with `code`, print nothing on standard output, and give an
    /// error that contains each of the `phrases`.
    #[track_caller]
    pub(crate) fn fails(&self, code: i32, arguments: &str, phrases: &[&str]) {
        let finished = self.run(arguments);
        assert_eq!(
            (finished.code, finished.out.as_str()),
            (Some(code), ""),
            "oddsmith {arguments}\n{}",
            finished.err
        );
        assert_says(&finished.err, phrases);
    }

    /// Seat 1's exact house edge, as a fraction.
    #[track_caller]
    pub(crate) fn edge(&self, arguments: &str) -> String {
        let rows = self.rows(&format!("exact {arguments}"));
        let row = metric(&rows, "1", "house_edge");
        format!("{}/{}", row["exact_numerator"], row["exact_denominator"])
    }
}

/// Rolls a fair die `rolls` times from a fixed seed. `line` makes a line of text from each roll's
/// index and face.
pub(crate) fn fair_rolls(rolls: usize, sides: u8, line: impl Fn(usize, u8) -> String) -> String {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..rolls).map(|at| line(at, dice.random_range(1..=sides)) + "\n").collect()
}

/// The chart of `sum:10` as lines of cells, header first.
pub(crate) fn sum_ten_chart() -> Vec<[String; 3]> {
    let hands = (1..=12).flat_map(|high| (1..=high).map(move |low| (low, high)));
    let rows = hands.map(|(low, high): (u8, u8)| {
        [low.to_string(), high.to_string(), if low + high >= 10 { "play" } else { "fold" }.into()]
    });
    std::iter::once(["low", "high", "action"].map(String::from)).chain(rows).collect()
}

pub(crate) fn sum_ten_csv() -> String {
    sum_ten_chart().iter().map(|cells| cells.join(",") + "\n").collect()
}

/// The house edge against `sum:10` under the published rules.
pub(crate) const SUM_TEN_EDGE: &str = "47013007/322486272";
