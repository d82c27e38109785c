//! The four output formats, colour and progress, and the help, man page and completions.

use serde_json::{Value, json};

use crate::support::{
    WorkDir, assert_fits_80_columns, assert_says, on_one_line, parse_csv, sum_ten_csv,
};

/// Commands with unusually long figures, names or tables.
const WIDE_COMMANDS: [&str; 12] = [
    "exact hand --set sides=20 --set ties=dealer --set pays.pair=10000 --set commission=3.33%",
    "exact craps --players 100",
    "exact craps --players 40 --table metrics",
    "simulate hand --players 2 --strategy 'sum >= 10 or pair or gap <= 1 and high >= 4 or equity >= 45%' --strategy always --rounds 1M",
    "simulate hand --rounds 1k --table starting-hands",
    "tune hand --set sides=20 --compare sum:10 --rounds 10k",
    "tune craps --rounds 10k",
    "judge hand --hand 1,2 --hand 12,12 --board 3,4,5,12,12",
    "judge craps --players 30 --rolls 4,5,6",
    "bankroll hand --trials 100 --goal 300 --betting flat --betting martingale --betting paroli --betting dalembert --betting fraction:2%",
    "limits craps --set rake=1% --bank 1e15 --purse 1e15 --trials 100",
    "report --set sides=6 --rounds 1k --trials 20 --nights 1",
];

#[test]
fn text_fits_80_columns_names_its_rules_and_has_no_colour_in_a_pipe() {
    for arguments in WIDE_COMMANDS {
        let text = WorkDir::new().ok(arguments);
        assert_fits_80_columns(&text);
        assert!(!text.contains('\u{1b}'), "{text}");
        assert!(!text.contains("NaN"), "{text}");
        assert!(
            ["ules: ", "as published"].iter().any(|named| on_one_line(&text).contains(named)),
            "{text}"
        );
    }
}

#[test]
fn colour_can_be_forced_and_no_color_wins() {
    let dir = WorkDir::new();
    let has_colour = |no_color| {
        let output = dir
            .command("exact craps")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(has_colour(""));
    assert!(!has_colour("1"));
}

#[test]
fn progress_and_speed_stay_out_of_a_pipe_and_quiet_silences_them() {
    let dir = WorkDir::new();
    let finished =
        dir.run("simulate hand --engine plain --rounds 500k --threads 1 --seed 7 --format csv");
    assert!(finished.err.starts_with("Seed 7: 500,000 rounds in"));
    assert_eq!(finished.err.lines().count(), 1);
    assert!(!finished.err.contains('\r'));
    assert_eq!(dir.run("simulate hand --rounds 1k --quiet --out dir").err, "");
    assert!(
        dir.run("simulate hand --rounds 1k --quiet --table hands --format csv")
            .err
            .starts_with("Seed ")
    );
}

#[test]
fn json_has_null_for_empty_and_strings_for_fractions() {
    let json: Value =
        serde_json::from_str(&WorkDir::new().ok("exact craps --format json")).unwrap();
    assert_eq!(
        (&json["version"], &json["run"]["players"]),
        (&json!(env!("CARGO_PKG_VERSION")), &json!(2))
    );
    let row = &json["tables"]["metrics"][0];
    let cells = ["seat", "estimate", "exact", "exact_numerator", "exact_denominator"]
        .map(|column| row[column].clone());
    assert_eq!(cells, [json!(1), Value::Null, json!(0.470588235294), json!("8"), json!("17")]);
    assert_eq!(json["tables"]["chairs"].as_array().unwrap().len(), 2);
}

#[test]
fn json_has_strings_for_the_seeds_that_a_double_would_round_and_only_those() {
    let dir = WorkDir::new();
    for (seed, written) in [
        (1 << 53, json!(9_007_199_254_740_992_u64)),
        ((1 << 53) + 1, json!("9007199254740993")),
        (u64::MAX, json!("18446744073709551615")),
    ] {
        let arguments = "report craps --players 2 --rounds 1 --trials 1 --format json";
        let json: Value =
            serde_json::from_str(&dir.ok(&format!("{arguments} --seed {seed}"))).unwrap();
        for holder in [&json["run"], &json["run"]["games"][0], &json["tables"]["metrics"][0]] {
            assert_eq!(holder["seed"], written);
        }
    }
}

#[test]
fn out_writes_each_table_beside_a_run_file_that_is_a_rule_file() {
    let dir = WorkDir::new();
    let arguments =
        "--set commission=2.5% --set pays.pair=1.5 --rounds 1k --seed 18446744073709551615";
    let printed = dir.ok(&format!("simulate hand {arguments} --out a/b --format csv"));
    let files = dir.files("a/b");
    assert!(files.iter().map(|(name, _)| name).eq([
        ".oddsmith.toml",
        "hands.csv",
        "metrics.csv",
        "payouts.csv",
        "returns.csv",
        "run.toml",
        "starting-hands.csv"
    ]));
    assert_eq!(printed, dir.read("a/b/metrics.csv"));
    assert_says(&dir.read("a/b/run.toml"), &["[run]", "rounds = 1000", "18446744073709551615"]);
    dir.ok("simulate a/b/run.toml --rounds 1k --seed 18446744073709551615 --threads 1 --out again");
    assert_eq!(files, dir.files("again"));
}

#[test]
fn a_name_cannot_run_as_a_formula_or_break_a_markdown_table() {
    let dir = WorkDir::new();
    // Windows allows no bar in a file's name.
    let charts =
        [if cfg!(windows) { "=cmd.csv" } else { "=cmd|x.csv" }, "+a.csv", "-b.csv", "@c.csv"];
    charts.iter().for_each(|chart| dir.write(chart, sum_ten_csv()));
    for strategy in charts.into_iter().chain(["-sum <= -10 || pair && !pair"]) {
        let arguments = format!("exact hand --strategy '{strategy}'");
        let name = &dir.rows(&arguments)[0]["strategy"];
        assert!(!name.starts_with(['=', '+', '-', '@']), "{name}");
        assert_eq!(
            dir.edge(&format!("hand --strategy '{name}'")),
            dir.edge("hand --strategy sum:10")
        );
        let markdown =
            dir.ok(&format!("{arguments} --format markdown --table metrics")).replace("\\|", "");
        let widths: Vec<_> = markdown
            .lines()
            .filter(|line| line.starts_with('|'))
            .map(|line| line.matches('|').count())
            .collect();
        assert_eq!(widths, [18; 13]);
    }
    assert_eq!(parse_csv(&dir.ok("exact hand --format csv --table payouts"))[0]["net"], "-2");
}

/// An `example` from the help of `command`, with fewer rounds and trials. It only has to run.
fn shortened(command: &str, example: &str) -> String {
    let mut example = example.replace("100M", "1k").replace("0.01%", "1%");
    let has_length = example.contains("--rounds") || example.contains("--precision");
    if matches!(command, "report" | "simulate" | "tune") && !has_length {
        example += " --rounds 1k";
    }
    match command {
        "report" | "takings" | "limits" => example + " --trials 100 --nights 1",
        "sweep" if example.contains("--folds") => example + " --set sides=6",
        "bankroll" => example + " --trials 100",
        _ => example,
    }
}

#[test]
fn every_command_has_examples_that_run_and_a_place_in_the_man_page_and_completions() {
    let dir = WorkDir::new();
    dir.write("night.csv", include_str!("../../examples/bad-night.csv"));
    dir.write("latest.log", include_str!("../../examples/chat.log"));
    let (man, completions) = (dir.ok("man"), dir.ok("completions bash"));
    assert!(man.contains(".TH oddsmith 1"));
    assert!(man.contains("dealer_qualifies"));
    for command in
        "report exact simulate tune sweep deal judge audit bankroll takings limits card".split(' ')
    {
        let help = dir.ok(&format!("{command} --help"));
        assert!(on_one_line(&help).contains("`oddsmith keys`"));
        assert!(!help.contains("low_straight"));
        let examples: Vec<_> =
            help.lines().filter_map(|line| line.strip_prefix("  oddsmith ")).collect();
        assert!(
            examples.len() >= 3
                && man.contains(&command.to_uppercase())
                && completions.contains(command)
        );
        for example in examples {
            dir.ok(&shortened(command, example));
        }
    }
}

#[test]
fn every_shell_is_offered_the_games() {
    for (shell, offer) in [
        ("zsh", ":_oddsmith_game'"),
        ("fish", "limits card\" -a \"hand craps\""),
        ("elvish", "cand craps"),
        ("powershell", "new('craps'"),
    ] {
        assert_says(&WorkDir::new().ok(&format!("completions {shell}")), &[offer]);
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_a_game_or_a_rule_file() {
    let dir = WorkDir::new();
    dir.write("house.toml", "");
    let script = dir.ok("completions bash")
        + r#"COMP_WORDS=(oddsmith exact h) COMP_CWORD=2
             "$(complete -p oddsmith | grep -o '_oddsmith[a-z_]*')" oddsmith h exact
             echo "${COMPREPLY[*]}""#;
    dir.write("try.sh", script);
    let bash = std::process::Command::new("bash").arg("try.sh").current_dir(dir.path("")).output();
    assert_eq!(String::from_utf8(bash.unwrap().stdout).unwrap(), "hand house.toml\n");
}

#[test]
fn verbose_adds_details_to_the_text_and_changes_nothing_else() {
    let dir = WorkDir::new();
    let command = "simulate hand --players 2 --rounds 1k --seed 1";
    let (answer, verbose) = (dir.ok(command), dir.ok(&format!("{command} --verbose")));
    assert!(verbose.starts_with(&answer), "{verbose}");
    let markdown = dir.ok(&format!("{command} --format markdown"));
    for detail in ["Element of risk", "Standard deviation", "cross-checks"] {
        assert!(!answer.contains(detail), "{answer}");
        assert_says(&verbose, &[detail]);
        assert_says(&markdown, &[detail]);
    }
    for format in ["--format csv", "--format json", "--format markdown", "--table hands"] {
        let command = format!("{command} {format}");
        assert_eq!(dir.ok(&command), dir.ok(&format!("{command} -v")));
    }
    dir.ok(&format!("{command} --out plain"));
    dir.ok(&format!("{command} --out verbose -v"));
    assert!(dir.files("plain") == dir.files("verbose"));
}

#[test]
fn a_long_list_is_cut_to_one_screen_and_says_how_much_is_left_out() {
    let dir = WorkDir::new();
    let guests: String = (1..=60).map(|kind| format!("guest {kind},0.2,100,2\n")).collect();
    dir.write("crowd.csv", format!("guest,per_night,purse,ante\n{guests}"));
    let rolls: String = (1..=60).map(|player| format!("guest {player},7\n")).collect();
    dir.write("rolls.csv", format!("player,face\n{rolls}"));
    for command in ["takings hand --crowd crowd.csv --nights 1 --trials 9", "audit hand rolls.csv"]
    {
        let rows = |text: &str| text.lines().filter(|line| line.starts_with("guest ")).count();
        let answer = dir.ok(command);
        assert!(answer.lines().count() <= 30, "{answer}");
        assert_says(&answer, &[&format!("Left out: {} rows", 60 - rows(&answer))]);
        assert_eq!(rows(&dir.ok(&format!("{command} -v"))), 60);
    }
}
