//! Run records, and repeating the runs that they record.

use crate::support::{WorkDir, assert_says, on_one_line, sum_ten_csv};

/// The name of each record in `tests/fixtures/records-0.1.0`, and the command that wrote it.
const RECORDED_WITH_0_1_0: [(&str, &str); 9] = [
    (
        "simulate",
        "simulate hand --players 2 --strategy sum:9 --strategy 'pair or high > 8' --precision 5% --engine plain --seed 18446744073709551615",
    ),
    ("tune", "tune hand --set play_wager=2 --compare sum:10 --rounds 1k --seed 1"),
    ("search", "sweep hand --set kickers=true --edge 2%..2.5%"),
    ("grid", "sweep craps --vary players=2..3 --vary 'win=[7],[7,11]'"),
    ("judge", "judge hand --hand 11,9 --hand 11,5 --dealer 4,4 --board 3,12,8"),
    ("replay", "judge craps --players 3 --rolls 5,1,12"),
    (
        "bankroll",
        "bankroll craps --goal 300 --betting flat --betting fraction:5% --trials 100 --seed 1",
    ),
    (
        "limits",
        "limits hand --set ties=dealer --nights 2 --max-ruin 0.5% --wanted-max 20 --trials 100 --seed 1",
    ),
    (
        "run-craps",
        "report craps --set min_ante=100 --set rake=2% --players 3 --rounds 1k --trials 100 --nights 2 --seed 1",
    ),
];

/// The commands that wrote the records in `tests/fixtures/0.2.0`. An `@` stands for that folder.
const RECORDED_WITH_0_2_0: [(&str, &str); 9] = [
    (
        "run-takings",
        "takings @/hand.toml --crowd @/crowd.csv --players 5 --took -90 --nights 2 --trials 20 --seed 1",
    ),
    ("run-antes", "takings craps --set rake=5% --antes 10,10 --trials 20 --seed 1"),
    (
        "run-limits",
        "limits hand --set ties=dealer --crowd tavern --minimums 2,4 --maximums 10,20 --step 2 --nights 2 --trials 100 --seed 1",
    ),
    ("run-audit", "audit @/hand.toml @/hands.csv @/rolls.csv"),
    (
        "run-judge",
        "judge @/hand.toml --hand 2,1:fold --hand 7,3:raise --antes 2,3 --dealer 7,3 --board 8,6,5,2,1 --roll-off win",
    ),
    ("run-prizes", "sweep hand --prizes side --odds 1,5,50 --edge 1%..99% --max-std-dev 5"),
    (
        "run-plan",
        "bankroll hand --set sides=6 --purse 20 --goal 50 --betting best --trials 100 --seed 1",
    ),
    ("run-card", "card craps --chat --currency Minas"),
    (
        "run-report",
        "report craps --set rake=5% --crowd tavern --step 5 --rounds 1k --trials 100 --nights 2 --seed 1",
    ),
];

/// The commands that wrote the records in `tests/fixtures/0.3.0`. An `@` stands for that folder.
const RECORDED_WITH_0_3_0: [(&str, &str); 8] = [
    ("run-folds", "sweep hand --set sides=6 --set play_wager=3 --folds 20%..35% --whole-coins"),
    ("run-thresholds", "sweep hand --set sides=6 --vary strategy=sum:4..6"),
    ("run-ante", "exact @/craps.toml --players 3 --ante 20"),
    ("run-card", "card @/hand.toml --conditions 2"),
    (
        "run-limits",
        "limits @/hand.toml --crowd @/crowd.csv --as-described --minimums 2,4 --maximums 10,20 --nights 2 --trials 50 --seed 1",
    ),
    ("run-takings", "takings @/craps.toml --max-ruin 5% --nights 2 --trials 20 --seed 1"),
    ("run-audit", "audit @/hand.toml @/hands.csv @/rolls.csv"),
    ("run-report", "report craps --players 7 --rounds 1k --trials 100 --nights 2 --seed 1"),
];

/// The commands that wrote the records in `tests/fixtures/0.4.0`. An `@` stands for that folder.
const RECORDED_WITH_0_4_0: [(&str, &str); 8] = [
    ("run-deal", "deal @/hand.toml --antes 2,5 --strategy @/by-dealer.csv --rounds 3 --seed 1"),
    ("run-sweep", "sweep @/craps.toml --vary players=2..6..2 --rounds 1k --seed 1"),
    ("run-card", "card @/hand.toml --lines 2"),
    (
        "run-tune",
        "tune @/hand.toml --compare 'play if pair; fold if high <= dealer_high; else play' --rounds 1k --seed 1",
    ),
    (
        "run-limits",
        "limits @/hand.toml --crowd @/regulars.csv --max-priced-out 40% --minimums 2..4..2 --maximums 10,20 --nights 2 --trials 50 --seed 1",
    ),
    (
        "run-takings",
        "takings @/hand.toml --crowd @/party.csv --night-rounds 15 --nights 1 --trials 50 --seed 1",
    ),
    ("run-audit", "audit @/hand.toml @/hands.csv @/rolls.csv"),
    (
        "run-report",
        "report craps --players 7 --currency florins --rounds 1k --trials 100 --nights 2 --seed 1",
    ),
];

/// Checks that a rerun of `record` prints `printed`, and writes the files in the folder `first`.
#[track_caller]
fn assert_repeats_first_run(dir: &WorkDir, record: &str, options: &str, printed: &str) {
    let _ = std::fs::remove_dir_all(dir.path("again"));
    let again = dir.run(&format!("rerun {record} --out again {options}"));
    assert_eq!((again.code, again.out.as_str()), (Some(0), printed), "{record}\n{}", again.err);
    // Two records of 0.2.0 have a setting that no new one gets, and their reruns keep it.
    let without_old = |text: String| {
        let is_old =
            |line: &&str| ["night_ante = 5", "pattern = "].iter().any(|it| line.starts_with(it));
        text.lines()
            .filter(|line| !(record.contains("0.2.0") && is_old(line)))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let files = |folder| {
        let files = dir.files(folder).into_iter().filter(|(name, _)| name != ".oddsmith.toml");
        files.map(|(name, text)| (name, without_old(text))).collect::<Vec<_>>()
    };
    assert!(files("first") == files("again"), "{record}\n{printed}");
    assert!(!again.err.contains("ignored"));
    assert!(!again.err.contains("only its rules"));
}

/// Runs `command` into the folder `first`, checks that the record which it writes there repeats
/// it, and returns what it printed.
#[track_caller]
fn run_and_repeat(dir: &WorkDir, command: &str) -> String {
    let printed = dir.ok(&format!("{command} --out first"));
    let files = dir.files("first");
    let (record, _) = files.iter().find(|(name, _)| name.starts_with("run")).unwrap();
    assert_repeats_first_run(dir, &format!("first/{record}"), "--threads 1", &printed);
    printed
}

/// Checks that each command is repeated both by its new record and by its old one in `folder`.
fn assert_each_repeats_its_command(folder: &str, recorded: &[(&str, &str)]) {
    for (name, command) in recorded {
        let dir = WorkDir::with_copy_of(folder);
        let printed = run_and_repeat(&dir, &command.replace('@', folder));
        assert_repeats_first_run(&dir, &format!("{folder}/{name}.toml"), "", &printed);
    }
}

#[test]
fn a_record_of_0_1_0_repeats_its_command() {
    assert_each_repeats_its_command("tests/fixtures/records-0.1.0", &RECORDED_WITH_0_1_0);
}

#[test]
fn a_record_of_0_2_0_repeats_its_command() {
    assert_each_repeats_its_command("tests/fixtures/0.2.0", &RECORDED_WITH_0_2_0);
}

#[test]
fn a_record_of_0_3_0_repeats_its_command() {
    assert_each_repeats_its_command("tests/fixtures/0.3.0", &RECORDED_WITH_0_3_0);
}

#[test]
fn a_record_of_0_4_0_repeats_its_command() {
    assert_each_repeats_its_command("tests/fixtures/0.4.0", &RECORDED_WITH_0_4_0);
}

#[test]
fn other_commands_are_repeated_to_the_byte_from_their_own_records() {
    for command in [
        "exact craps --players 4",
        "simulate craps --rounds 1k",
        "tune craps --rounds 1k",
        "judge hand --hand 7,1:fold --hand 9,2 --antes 2,3 --dealer 2,9 --board 3,12,8,6,4 --roll-off win",
        r"audit examples/house.toml examples/bad-night.csv examples/chat.log --pattern '(?P<player>\w+) got (?P<face>\d+)'",
        "card examples/raise-and-side-bet.toml --set sides=6",
        "card craps --players 3 --chat --currency 'gold \"bits\"'",
        "sweep hand --vary commission=1%..3% --vary 'pays.pair=3:2,1' --edge 2.5%",
        "sweep hand --vary ties=roll-off,push,dealer --edge -1%..4%",
        "sweep hand --prizes side --set side_bet=1 --edge 3%..6% --max-std-dev 5",
        "sweep hand --prizes PAYS --set ties=dealer --odds '3:2,2..4,500,1,000 to 1' --edge -1%..2%",
        "simulate examples/raise-and-side-bet.toml --strategy 'sum:5; raise pair' --rounds 1k",
        "limits craps --set rake=2% --step 25 --min-survival 100% --max-ruin 100% --nights 2",
        "report examples/house.toml --purse 200 --set min_ante=7 --players 1 --precision 9% --nights 2 --trials 50",
    ] {
        run_and_repeat(&WorkDir::with_copy_of("examples"), command);
    }
}

#[test]
fn a_report_records_the_purse_that_it_used() {
    let dir = WorkDir::new();
    dir.ok("report craps --set min_ante=100 --players 3 --rounds 1 --trials 1 --nights 1");
    assert_says(&dir.read("report/run-craps.toml"), &["purse = 2000"]);
    dir.fails(2, "rerun report/run-craps.toml", &["would overwrite"]);
}

#[test]
fn a_record_that_is_used_for_its_rules_alone_or_was_mistyped_says_so() {
    let dir = WorkDir::new();
    dir.ok("simulate craps --rounds 1k --out a");
    assert_says(
        &dir.run("simulate a/run.toml --rounds 1 --quiet").err,
        &["only its rules are used", "oddsmith rerun a/run.toml"],
    );
    let record = dir.read("a/run.toml");
    let line = format!("b.toml, line {}", record.lines().count() + 1);
    for (added, cause) in [
        ("rake = '5%'", "`rake` is a rule, but stands under [run]; it belongs above"),
        ("Game = 'hand'", "`game` is a rule"),
        ("raek = '5%'", "Did you mean the rule `rake`? That belongs above [run]"),
        ("sead = 4", "`simulate` does not take `sead`, under [run]. Did you mean `seed`?"),
        ("threads = 1", "It belongs on the command line"),
        ("notes.mine = 'x'", "does not take `notes`"),
    ] {
        dir.write("b.toml", format!("{record}{added}\n"));
        dir.fails(2, "rerun b.toml", &[&line, cause]);
        dir.fails(2, "exact b.toml", &[&line, cause]);
    }
    for (from, to, cause) in [
        ("rounds = 1000", "rounds = 0", "rounds must be from 1"),
        ("rounds = 1000", "rounds = -1", "b.toml"),
        ("\"simulate\"", "\"man\"", "unknown variant `man`"),
        ("players = 2", "players = 1", "2 to 100 players"),
        ("command", "# command", "records no run"),
    ] {
        dir.write("b.toml", record.replace(from, to));
        dir.fails(2, "rerun b.toml", &[cause]);
    }
    dir.fails(2, "rerun hand", &["records no run"]);
    dir.fails(1, "rerun absent.toml", &["cannot read"]);
}

/// What a command prints when it is run from the subfolder `folder`.
fn printed_in(dir: &WorkDir, folder: &str, arguments: &str) -> String {
    let output = dir.command(arguments).current_dir(dir.path(folder)).output().unwrap();
    assert!(output.status.success(), "{arguments}: {output:?}");
    on_one_line(&String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_rerun_reads_the_same_files_from_any_folder_and_after_a_move() {
    const CROWD: &str = "guest,per_night,purse,ante,strategy\nlocal,9,100,5,chart.csv\n";
    for command in [
        "audit hand rolls.csv --table faces",
        "exact hand --strategy chart.csv",
        "tune hand --compare chart.csv --rounds 1k --table rules-of-thumb",
        // The chart is not beside the crowd, so it is found in the working folder.
        "takings hand --crowd guests/crowd.csv --trials 10",
    ] {
        let dir = WorkDir::new();
        for (folder, chart, rolls) in
            [("mine", sum_ten_csv(), "7"), ("other", sum_ten_csv().replace("fold", "play"), "8")]
        {
            dir.write(&format!("{folder}/chart.csv"), chart);
            dir.write(&format!("{folder}/rolls.csv"), format!("face\n{rolls}\n"));
            dir.write(&format!("{folder}/guests/crowd.csv"), CROWD);
        }
        let first = printed_in(&dir, "mine", &format!("{command} --out out"));
        std::fs::rename(dir.path("mine"), dir.path("moved")).unwrap();
        let table = command.find(" --table").map_or("", |at| &command[at..]);
        let again = printed_in(&dir, "other", &format!("rerun ../moved/out/run.toml{table}"));
        assert_eq!(again, first, "{command}");
    }
}

#[test]
fn a_rerun_says_first_that_an_input_has_changed() {
    let dir = WorkDir::new();
    let chart = dir.ok("exact hand --set sides=6 --table starting-hands --format csv");
    dir.write("chart.csv", &chart);
    dir.write("crowd.csv", "guest,per_night,purse,ante,strategy\nlocal,9,100,5,chart.csv\n");
    dir.ok("report hand --set sides=6 --crowd crowd.csv --players 1 --rounds 1k --trials 20 --nights 1");
    dir.write("chart.csv", chart.replacen(",play", ",fold", 1));
    let (rerun, notice) =
        ("rerun report/run-hand.toml --quiet --out again", "chart.csv has changed");
    assert!(dir.ok(rerun).starts_with(notice));
    assert!(dir.read("again/findings.md").starts_with(&format!("**{notice}")));
    assert_says(&dir.read("again/index.html"), &[notice]);
    assert_says(&dir.run(&format!("{rerun} --format csv")).err, &[notice]);
    assert_says(&dir.ok(&format!("{rerun} --format json")), &[notice]);
}

#[test]
fn a_record_without_checksums_finds_its_files_and_never_guesses_between_two() {
    let dir = WorkDir::new();
    dir.write(
        "mine/out/run.toml",
        "game = 'hand'\n[run]\ncommand = 'audit'\nfiles = ['rolls.csv']",
    );
    dir.write("mine/rolls.csv", "face\n7\n8\n");
    let finished = dir.run("rerun mine/out/run.toml --quiet");
    assert_says(&finished.out, &["With 2 rolls read"]);
    assert_says(&finished.err, &["cannot tell whether mine/rolls.csv changed"]);
    dir.write("rolls.csv", "face\n7\n");
    dir.fails(2, "rerun mine/out/run.toml", &["rolls.csv or mine/rolls.csv, and they differ"]);
}

#[test]
fn a_precision_that_does_not_fit_the_recorded_rounds_is_refused() {
    for (command, record) in [
        ("simulate craps", "run"),
        ("tune craps", "run"),
        ("report craps --players 2 --trials 1 --nights 1", "run-craps"),
    ] {
        let dir = WorkDir::new();
        dir.ok(&format!("{command} --rounds 2k --out out"));
        let record = dir.read(&format!("out/{record}.toml"));
        dir.write("both.toml", format!("{record}precision = 0.01\n"));
        dir.fails(2, "rerun both.toml", &["`precision`", "`rounds`", "delete one"]);
        dir.write("one.toml", record.replace("rounds = 2000", "precision = 0.01"));
        dir.ok("rerun one.toml");
    }
}

#[test]
fn a_precision_is_met_afresh_if_a_chart_has_changed() {
    let dir = WorkDir::new();
    dir.write("chart.csv", sum_ten_csv());
    let command = "simulate hand --strategy chart.csv --precision 5% --seed 1";
    let first = dir.rows(&format!("{command} --out first"));
    dir.write("chart.csv", sum_ten_csv().replace("fold", "play"));
    let again = dir.rows("rerun first/run.toml --out again");
    assert_ne!(again[0]["samples"], first[0]["samples"]);
    assert_eq!([dir.rows(command), dir.rows("rerun again/run.toml")], [again.clone(), again]);
}

#[test]
fn a_recorded_sweep_refuses_an_option_that_it_varies_and_warns_of_a_key_with_no_part() {
    let dir = WorkDir::new();
    let write = |game: &str, options: &str| {
        dir.write("run.toml", format!("{game}\n[run]\ncommand = 'sweep'\n{options}"));
    };
    for (game, options) in [
        ("game = 'craps'", "vary = ['players=2,3']\nplayers = 5"),
        ("game = 'craps'\nfee = 1", "vary = ['ante=5,6']\nante = 7"),
        ("game = 'hand'", "vary = ['strategy=sum:4,sum:5']\nstrategy = ['always']"),
    ] {
        write(game, options);
        dir.fails(2, "rerun run.toml", &["under [run] would be ignored"]);
    }
    write("game = 'hand'", "vary = ['min_ante=1,2']");
    assert_eq!(dir.rows("rerun run.toml").len(), 2);
    assert_says(&dir.run("rerun run.toml").err, &["every value of min_ante"]);
}

#[test]
fn the_record_of_an_audit_of_many_files_opens_or_is_not_written() {
    let dir = WorkDir::new();
    let add_files = |numbers: std::ops::Range<u32>| {
        numbers.for_each(|at| {
            dir.write(&format!("nights/{at}.csv"), format!("face\n{}\n", at % 12 + 1))
        });
    };
    add_files(0..21_000);
    let first = dir.ok("audit hand nights --out first --table faces");
    assert_eq!(dir.ok("rerun first/run.toml --table faces"), first);
    add_files(21_000..72_000);
    let refused = dir.run("audit hand nights --out second --table faces");
    assert_eq!(refused.code, Some(2));
    assert_says(&refused.err, &["72,000 input files", "too large to open again"]);
    assert!(!refused.out.is_empty());
    assert!(!dir.path("second").exists());
}
