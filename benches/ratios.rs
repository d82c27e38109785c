//! The whole process against its speed targets: `cargo bench --bench ratios [-- SECTION...]`.
//!
//! Each command is timed in turn with what it is compared to, so that a noisy machine slows both.
//! The sections are `rounds`, `commands`, `audits`, `relative`, `threads`, `scaling` and `baseline`.
//! `ODDSMITH_BASELINE` may give the whole path of an earlier build, to time audits and the section
//! `baseline` against. Their targets are for 0.3.0.

mod common;
mod records;

use std::ffi::OsStr;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const ODDSMITH: &str = env!("CARGO_BIN_EXE_oddsmith");
const REPEATS: usize = 5;

struct Usage {
    processor: f64,
    wall: f64,
    megabytes: f64,
}

fn run(arguments: &str) -> Usage {
    run_program(ODDSMITH.as_ref(), 0, arguments)
}

/// Runs a command that should end with this exit `code`.
fn run_program(program: &OsStr, code: i32, arguments: &str) -> Usage {
    let started = Instant::now();
    let mut child = Command::new(program)
        .args(arguments.split_whitespace())
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let used = child.wait4().unwrap();
    assert_eq!(used.status.code(), Some(code), "oddsmith {arguments}");
    Usage {
        processor: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        wall: started.elapsed().as_secs_f64(),
        megabytes: used.rusage.maxrss as f64 / 1e6,
    }
}

fn seconds_a_draw() -> f64 {
    const DRAWS: u64 = 50_000_000;
    let started = Instant::now();
    black_box(common::draw(DRAWS));
    started.elapsed().as_secs_f64() / DRAWS as f64
}

fn median(measure: impl FnMut() -> f64) -> f64 {
    let mut values: Vec<f64> = std::iter::repeat_with(measure).take(REPEATS).collect();
    values.sort_by(f64::total_cmp);
    values[REPEATS / 2]
}

/// Prints the processor time of a command on one thread, in so many draws.
fn in_draws(arguments: &str, per: f64, target: Option<f64>) {
    let mut megabytes = 0.0;
    let cost = median(|| {
        let (draw, usage) = (seconds_a_draw(), run(&format!("{arguments} --threads 1")));
        megabytes = usage.megabytes;
        usage.processor / draw / per
    });
    let target = target.map_or("-".into(), |target| target.to_string());
    println!("{cost:8.2} {target:>7} {megabytes:5.0} MB  {arguments}");
}

fn rounds() {
    println!("\n   draws at most   memory  for each round of");
    for (arguments, rounds, target) in [
        ("hand", 2e8, Some(4.0)),
        ("hand --players 7", 5e7, Some(13.0)),
        ("craps --players 4", 1e8, Some(5.0)),
        ("hand --set kickers=false", 1e8, None),
        ("hand --set selection=best-five", 1e8, None),
        ("hand --set sides=20", 1e8, Some(10.0)),
        ("craps --players 4 --set dice=2d6", 1e8, None),
        ("craps --players 100", 1e7, None),
    ] {
        in_draws(&format!("simulate {arguments} --seed 1 --rounds {rounds:e}"), rounds, target);
    }
    // The purse is too large to run out, so every night is played to its end.
    for game in ["hand", "craps"] {
        for system in ["flat", "martingale", "paroli", "dalembert", "fraction:2%"] {
            in_draws(
                &format!("bankroll {game} --betting {system} --seed 1 --purse 250k --trials 200k"),
                24e6,
                Some(12.0),
            );
        }
    }
}

/// Writes `kinds.csv`, a crowd of 100 kinds of guest who all ante differently.
fn write_many_kinds() {
    let kinds = (1..=100).map(|ante| format!("g{ante},0.15,{},{ante}\n", 50 * ante + 100));
    let crowd = String::from("guest,per_night,purse,ante\n") + &kinds.collect::<String>();
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/kinds.csv"), crowd).unwrap();
}

fn commands() {
    println!("\n M draws at most   memory  for");
    write_many_kinds();
    let worked = "limits hand --set ties=dealer --players 4 --seed 1";
    for (arguments, target) in [
        ("exact hand", 20.0),
        ("exact hand --players 7", 20.0),
        ("exact hand --set sides=20", 2000.0),
        ("exact craps --players 100", 200.0),
        ("exact craps --players 100 --format csv", 200.0),
        (worked, 2000.0),
        (&format!("{worked} --bank 50000 --purse 2000"), 2000.0),
        (&format!("{worked} --nights 365 --bank 10000 --trials 1"), 1500.0),
        ("bankroll hand --set ties=dealer --purse 500 --goal 2000 --betting best --seed 1", 2000.0),
        ("bankroll craps --purse 500 --goal 2000 --betting best --seed 1", 2000.0),
        ("takings hand --set ties=dealer --seed 1", 4000.0),
        ("takings craps --set rake=5% --seed 1", 6000.0),
        ("limits hand --set ties=dealer --crowd tavern --seed 1", 8000.0),
        ("limits hand --set ties=dealer --crowd kinds.csv --seed 1", 8000.0),
        ("limits craps --set rake=5% --crowd tavern --seed 1", 8000.0),
        ("sweep hand --prizes side --edge 3%..6% --max-std-dev 5", 2000.0),
        ("sweep hand --prizes bonus --edge 2%..4% --set ties=dealer", 2000.0),
        ("sweep hand --prizes pays --edge 1%..2% --set ties=dealer", 2000.0),
        ("sweep hand --edge 2%..5% --folds 20%..35% --whole-coins", 3000.0),
        ("sweep hand --edge 2%..5% --folds 20%..35%", 3000.0),
        ("sweep craps --vary players=2..100 --vary ante=5..14 --set fee=1", 1000.0),
        ("bankroll craps --set fee=1 --seed 1", 200.0),
        ("report --seed 1 --force", 15_000.0),
        ("report hand --set dealer_shown=1 --set board_shown=2 --seed 1 --force", 15_000.0),
    ] {
        in_draws(arguments, 1e6, Some(target));
    }
    let shown = "card hand --set play_wager=2 --set dealer_qualifies=pair";
    for rules in [
        "dealer_shown=1",
        "dealer_shown=2",
        "board_shown=3",
        "dealer_shown=1 --set board_shown=2",
        "dealer_shown=2 --set board_shown=1",
        "dealer_shown=2 --set board_shown=1 --set raise_wager=4",
    ] {
        in_draws(&format!("{shown} --set {rules}"), 1e6, Some(1500.0));
    }
}

fn baseline() {
    write_many_kinds();
    against_baseline(&[
        ("tune hand --seed 1", 1.2),
        ("tune hand --seed 1 --set play_wager=2 --set raise_wager=4", 1.2),
        ("card hand", 1.2),
        ("card hand --set play_wager=2 --set raise_wager=4", 1.2),
        ("limits hand --set ties=dealer --crowd tavern --seed 1", 1.25),
        ("limits hand --set ties=dealer --crowd kinds.csv --seed 1", 0.25),
        ("limits craps --set rake=5% --crowd tavern --seed 1", 1.25),
        ("takings craps --set rake=5% --seed 1", 0.75),
        ("takings hand --set ties=dealer --seed 1", 0.75),
        ("simulate hand --seed 1 --rounds 2e8", 1.0),
        ("simulate hand --players 7 --seed 1 --rounds 5e7", 1.0),
        ("simulate craps --seed 1 --rounds 2e8", 1.0),
        ("simulate craps --players 4 --seed 1 --rounds 1e8", 1.0),
        ("exact hand --players 7", 1.0),
        ("bankroll craps --set fee=1 --seed 1", 0.5),
        ("sweep hand --edge 2%..5% --folds 20%..35%", 0.5),
        ("sweep hand --edge 2%..5% --folds 20%..35% --set sides=16", 0.15),
        ("sweep craps --vary players=2..100 --vary ante=5..14 --set fee=1", 0.15),
        ("report --seed 1", 0.75),
        ("report hand --nights 365 --seed 1", 0.15),
        ("report hand --set dealer_shown=1 --set board_shown=2 --seed 1", 0.4),
    ]);
}

/// Prints each command's processor time on one thread, as a ratio to that of any earlier build.
fn against_baseline(commands: &[(&str, f64)]) {
    let Some(earlier) = std::env::var_os("ODDSMITH_BASELINE") else { return };
    println!("\n   times at most  the processor time of {}, for", earlier.display());
    for (arguments, target) in commands {
        let arguments = format!("{arguments} --threads 1");
        let time = |program: &OsStr| {
            // Neither build would replace the other's report.
            _ = std::fs::remove_dir_all(concat!(env!("CARGO_TARGET_TMPDIR"), "/report"));
            run_program(program, 0, &arguments).processor
        };
        let ratio = || time(ODDSMITH.as_ref()) / time(&earlier);
        println!("{:8.2} {target:>7}  {arguments}", median(ratio));
    }
}

fn audits() {
    println!("\n M draws at most   memory  for");
    let pattern = r"--pattern ^(?P<player>.+):(?P<face>\d+)$";
    let wagers =
        "--set raise_wager=3 --set side_bet=1 --set side.five-aces=500 --set commission=5%";
    for (file, lines, line, options, target) in [
        ("1e6.log", 1_000_000, records::chat as fn(_, &mut records::Roll) -> _, "", 2000.0),
        ("1e6.log.gz", 1_000_000, records::chat, "", 2000.0),
        ("1e7.log.gz", 10_000_000, records::chat, "", 20_000.0),
        ("other-1e6.log", 1_000_000, records::other_chat, pattern, 2000.0),
        ("500.csv", 501, records::sheet, "--out audit", 3000.0),
        ("1e5.csv", 100_001, records::sheet, "", 3000.0),
        ("1e5.csv", 100_001, records::sheet, "--out audit", 3000.0),
        ("1e5.csv", 100_001, records::sheet, &format!("{wagers} --out audit"), 3000.0),
    ] {
        records::write(file, lines, line);
        in_draws(&format!("audit hand {file} {options}"), 1e6, Some(target));
    }
    for copy in 1..=3 {
        let line = |number, roll: &mut records::Roll| records::copy_of_chat(copy, number, roll);
        records::write(&format!("copy-{copy}.log"), 1_111_111, line);
    }
    in_draws("audit hand copy-1.log copy-2.log copy-3.log", 1e6, None);
    against_baseline(&[
        ("audit hand 1e6.log", 1.25),
        ("audit hand 1e6.log.gz", 1.25),
        ("audit hand copy-1.log", 1.25),
        (&format!("audit hand other-1e6.log {pattern}"), 1.25),
    ]);

    println!("\n   times at most  as long for ten times the files");
    for (kind, nights, lines, line) in [
        ("logs", 365, 300, records::nightly_chat as fn(_, &mut records::Roll) -> _),
        ("sheets", 146, 161, records::sheet),
    ] {
        let [few, many] = [nights, 10 * nights].map(|nights| {
            records::write_nights(&format!("{nights}-{kind}"), nights, lines, line);
            format!("audit hand {nights}-{kind} --threads 1")
        });
        println!("{:8.2} {:>7}  {many}", median(|| run(&many).processor / run(&few).processor), 15);
    }

    println!("\n seconds   memory  to refuse");
    let refused = |file: &str| {
        let usage = run_program(ODDSMITH.as_ref(), 2, &format!("audit hand {file}"));
        println!("{:8.2} {:5.1} MB  {file}", usage.processor, usage.megabytes);
    };
    records::write_huge_merged_range("merged.ods");
    refused("merged.ods");
    for (file, lines, line) in [
        ("too-many-players.log", 100_000, records::throng as fn(_, &mut records::Roll) -> _),
        ("too-long-a-line.log", 10, records::two_megabytes),
        ("too-large.log.gz", 3000, records::megabyte),
    ] {
        records::write(file, lines, line);
        refused(file);
    }
}

fn relative() {
    println!("\n   times at most  the processor time of");
    let payouts = "--set pays.pair=1.37 --set pays.five-aces=10000 --set commission=3.33% \
                   --set play_wager=3 --set dealer_qualifies=pair";
    let wagers = "--set raise_wager=3 --set bonus.quads=1 --set bonus.five-aces=50 --set side_bet=1 \
                  --set side.trips=1 --set side.full-house=5 --set side.five-aces=500";
    let [alone, full] = ["--rounds 2e8", "--players 7 --rounds 5e7"]
        .map(|it| format!("simulate hand --seed 1 {it}"));
    let tavern = "limits hand --set ties=dealer --crowd tavern --seed 1";
    let [takings, report] = ["takings hand --set ties=dealer --seed 1", "report --seed 1 --force"];
    let raked = "takings craps --set rake=5% --seed 1";
    let [hands, pairs, fours] =
        ["hand --players 4 --rounds 2e5", "craps --rounds 5e6", "craps --players 4 --rounds 2e6"];
    let dealt = |table| format!("deal {table} --seed 1 --format csv");
    let plain = |table| format!("simulate {table} --seed 1 --engine plain");
    for (name, arguments, baseline, target) in [
        ("odd payouts, 1 player", &*format!("{alone} {payouts}"), &*alone, 1.25),
        ("odd payouts, 7 players", &format!("{full} {payouts}"), &full, 1.25),
        ("all three wagers, 1 player", &format!("{alone} {wagers}"), &alone, 1.25),
        ("all three wagers, 7 players", &format!("{full} {wagers}"), &full, 1.25),
        ("three board dice shown", &format!("{alone} --set board_shown=3"), &alone, 2.5),
        ("three board dice shown", "exact hand --set board_shown=3", "exact hand", 50.0),
        (
            "one dealer's and two",
            "exact hand --set dealer_shown=1 --set board_shown=2",
            "exact hand",
            50.0,
        ),
        (
            "two dealer's and one",
            "exact hand --set dealer_shown=2 --set board_shown=1",
            "exact hand",
            50.0,
        ),
        ("tune", "tune hand --seed 1", "simulate hand --seed 1", 2.0),
        (
            "as a sweep",
            "sweep hand --vary strategy=sum:2..12 --rounds 1e7 --seed 1",
            "simulate hand --rounds 11e7 --seed 1",
            1.2,
        ),
        (
            "as a sweep",
            "sweep craps --players 4 --vary rake=1%..10% --rounds 1e7 --seed 1",
            "simulate craps --players 4 --rounds 1e8 --seed 1",
            1.2,
        ),
        ("dealt as CSV", &dealt(hands), &plain(hands), 2.0),
        ("dealt as CSV", &dealt(pairs), &plain(pairs), 2.0),
        ("dealt as CSV", &dealt(fours), &plain(fours), 2.0),
        ("rounding and a fee", &format!("{raked} --set rounding=up --set fee=1"), raked, 1.25),
        ("a year", &format!("{tavern} --nights 365"), tavern, 2.0),
        ("a year", &format!("{takings} --nights 365"), takings, 2.0),
        ("a year", &format!("{report} --nights 365"), report, 2.0),
        ("a goal of 0.05%", &format!("{tavern} --max-ruin 0.05%"), tavern, 10.0),
        (
            "1,000 payouts",
            "sweep hand --vary pays.five-aces=1..1000 --format csv",
            "exact hand",
            20.0,
        ),
    ] {
        let time = |arguments: &str| run(&format!("{arguments} --threads 1")).processor;
        println!(
            "{:8.2} {target:>7}  {baseline}: {name}",
            median(|| time(arguments) / time(baseline))
        );
    }
}

fn threads() {
    println!("\n   times as fast on two threads as on one, by the clock (at least 1.8)");
    for command in [
        "simulate hand --rounds 5e8",
        "simulate hand --players 7 --rounds 1e8",
        "simulate craps --players 4 --rounds 2e8",
        "sweep craps --vary players=2..10 --vary rake=0%..20% --rounds 2e5",
        "deal hand --players 4 --rounds 4e5 --format csv",
    ] {
        let time = |threads| run(&format!("{command} --seed 1 --threads {threads}")).wall;
        println!("{:8.2}  {command}", median(|| time(1) / time(2)));
    }
}

fn scaling() {
    println!("\n seconds   memory  of processor time, on all threads, for");
    let simulations =
        ["1e8", "1e9", "1e10"].map(|rounds| format!("simulate hand --rounds {rounds}"));
    let nights = ["1e5", "1e6", "1e7"]
        .map(|trials| format!("bankroll hand --betting martingale --trials {trials}"));
    let takings = ["1e3", "1e4", "1e5"].map(|trials| format!("takings hand --trials {trials}"));
    let deals =
        ["1e6", "1e7", "1e8"].map(|rounds| format!("deal craps --rounds {rounds} --format csv"));
    for arguments in simulations.iter().chain(&nights).chain(&takings).chain(&deals) {
        let usage = run(&format!("{arguments} --seed 1"));
        println!("{:8.2} {:5.1} MB  {arguments}", usage.processor, usage.megabytes);
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, but without `--bench`.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    println!("A draw takes {:.2} ns.", median(seconds_a_draw) * 1e9);
    let sections: [(&str, fn()); 7] = [
        ("rounds", rounds),
        ("commands", commands),
        ("audits", audits),
        ("relative", relative),
        ("threads", threads),
        ("scaling", scaling),
        ("baseline", baseline),
    ];
    for (name, section) in sections {
        if arguments.len() == 1 || arguments.iter().any(|argument| argument == name) {
            section();
        }
    }
}
