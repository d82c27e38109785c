//! `takings`, and `limits` for a crowd.

use std::fs;

use crate::support::{
    Row, WorkDir, assert_fits_80_columns, assert_says, column, metric, number, on_one_line,
    parse_csv, project_path,
};

const HEADER: &str = "guest,per_night,purse,ante,top_ante,rounds,strategy,betting,goal";
const QUICK: &str = "--nights 3 --trials 100 --seed 1";

#[test]
fn the_tavern_gives_the_takings_of_a_separate_simulator() {
    let known =
        parse_csv(&fs::read_to_string(project_path("tests/fixtures/known-takings.csv")).unwrap());
    let table = |row: &Row| {
        let rules: String =
            row["rules"].split_whitespace().map(|it| format!(" --set {it}")).collect();
        format!("hand{rules} --set min_ante={} --set max_ante={}", row["minimum"], row["maximum"])
    };
    assert_eq!(known.len(), 48);
    for group in known.chunk_by(|a, b| table(a) == table(b)) {
        let rows =
            WorkDir::new().rows(&format!("takings {} --trials 600 --seed 1", table(&group[0])));
        for expected in group {
            let found = metric(&rows, "table", &expected["metric"]);
            let error = number(found, "std_error").hypot(number(expected, "std_error"));
            let apart = (number(found, "estimate") - number(expected, "estimate")).abs();
            assert!(apart <= 4.0 * error, "{found:?} against {expected:?}");
        }
    }
}

#[test]
fn fixed_antes_are_solved_with_the_chance_of_so_bad_a_night() {
    let dir = WorkDir::new();
    let arguments = "takings hand --set ties=dealer --antes 10,10,10,10 --took -900 --trials 300";
    let rows = dir.rows(arguments);
    assert!(
        (number(metric(&rows, "table", "at_or_below"), "exact") - 0.047_978_797_205).abs() < 1e-11
    );
    let is_solved = |row: &Row| row["exact"].is_empty() == (row["metric"] == "house_ruin_ever");
    assert!(rows.iter().all(is_solved));
    assert!(rows.iter().all(|row| !row["estimate"].is_empty()));

    // In one round with these antes, the house wins or loses at most 16 coins.
    let round = "takings hand --antes 2,1,3,2 --night-rounds 1 --nights 1 --cost 0 --bank 15";
    let exact = |took, name| {
        number(metric(&dir.rows(&format!("{round} --took {took}")), "table", name), "exact")
    };
    assert_eq!([exact("-16.5", "at_or_below"), exact("16", "at_or_below")], [0.0, 1.0]);
    assert_eq!(exact("-16", "at_or_below"), exact("0", "house_ruin"));
    let rows = dir.rows("takings craps --set rake=5% --antes 10,10,10 --trials 100");
    assert_eq!(column(&rows, "exact"), ["130", "0", "0", "0", "0", "0", ""]);
    assert_eq!(column(&rows, "estimate"), ["130", "0", "0", "0", "0", "0", "0"]);
}

#[test]
fn with_fixed_antes_the_bank_needed_is_solved_and_just_enough() {
    let (dir, takings) = (WorkDir::new(), "takings hand --set ties=dealer --antes 10 --cost 20");
    let exact = |bank, name| {
        let rows = dir.rows(&format!("{takings} --bank {bank} --trials 100 --seed 1"));
        number(metric(&rows, "table", name), "exact")
    };
    assert_eq!(exact(5000, "bank_needed"), 2720.0);
    assert_eq!([2719, 2720].map(|bank| exact(bank, "house_ruin") <= 0.01), [false, true]);
}

#[test]
fn a_cap_on_the_rake_reaches_every_study() {
    let (dir, rules) = (WorkDir::new(), "craps --set rake=10% --set rake_cap=3");
    // Of a pot of 20 the house keeps 2, and of a pot of 200 only 3.
    for (ante, cut) in [(10, 2.0), (100, 3.0)] {
        let rows = dir.rows(&format!("exact {rules} --players 2 --ante {ante}"));
        assert_eq!(
            number(metric(&rows, "table", "house_edge"), "exact"),
            cut / f64::from(2 * ante)
        );
        let rows = dir.rows(&format!("takings {rules} --antes {ante},{ante} --cost 0 --trials 10"));
        assert_eq!(number(metric(&rows, "table", "profit_per_night"), "exact"), 120.0 * cut);
        dir.ok(&format!("bankroll {rules} --ante {ante} --purse 500 --trials 2000 --seed 1"));
    }
    let lowest = |cost| {
        dir.rows(&format!("limits {rules} --cost {cost} --bank 0"))[0]["lowest_minimum"].clone()
    };
    assert_eq!([lowest(360), lowest(361)], ["15", ""]);
    assert_says(&dir.ok(&format!("card {rules}")), &["10% of the pot, but at most 3"]);
    dir.fails(2, "exact craps --set rake_cap=2.5", &["rake_cap", "whole number"]);
}

#[test]
fn takings_leads_with_a_bank_that_is_enough_in_every_case() {
    let dir = WorkDir::with_copy_of("examples");
    let rules = "examples/raise-and-side-bet.toml --set min_ante=4 --set max_ante=4";
    let takings = format!("takings {rules} --nights 10 --trials 3000");
    let rows = dir.rows(&format!("{takings} --seed 1"));
    let [alone, worst] = ["bank_needed", "worst_bank_needed"]
        .map(|name| number(metric(&rows, "table", name), "estimate"));
    assert!(worst > 2.0 * alone, "the side bet counts: {alone}, {worst}");
    let text = on_one_line(&dir.ok(&format!("{takings} --seed 1")));
    let bank = text.split("needs a bank of ").nth(1).unwrap().split(' ').next().unwrap();
    let rows = dir.rows(&format!("{takings} --set side_bet=1 --bank {bank} --seed 2"));
    assert!(number(metric(&rows, "table", "house_ruin"), "estimate") <= 0.01);
}

#[test]
fn rules_that_good_players_beat_get_no_limits() {
    let dir = WorkDir::new();
    for rules in ["--set raise_wager=3", "--set side.pair=5"] {
        let limits = format!("limits hand --set ties=dealer {rules} --seed 1");
        let row = dir.rows(&format!("{limits} --strategy sum:10 --players 4")).remove(0);
        let found = ["lowest_minimum", "highest_minimum", "highest_maximum", "feasible"];
        assert_eq!(found.map(|name| row[name].as_str()), ["", "", "", "false"]);
        let pairs =
            dir.rows(&format!("{limits} --crowd tavern --minimums 4 --maximums 10,20 --bank 1M"));
        assert_eq!([column(&pairs, "meets_goals"), column(&pairs, "chosen")], [["false"; 2]; 2]);
    }
}

#[test]
fn a_crowd_means_the_same_however_it_was_saved_and_the_text_shows_one_to_save() {
    let dir = WorkDir::with_copy_of("examples");
    let guests =
        |crowd: &str| dir.rows(&format!("takings hand --crowd {crowd} {QUICK} --table guests"));
    let (built_in, plain) = (guests("tavern"), dir.read("examples/tavern-crowd.csv"));
    assert!(dir.ok(&format!("takings hand {QUICK} -v")).contains(&plain));
    assert!(!dir.ok(&format!("takings hand {QUICK}")).contains("per_night"));
    let markdown = plain.lines().map(|line| format!("| {} |\n", line.replace(',', " | ")));
    let mut markdown: Vec<_> = markdown.collect();
    markdown.insert(1, "|---".repeat(9) + "|\n");
    dir.write("in/sum.csv", dir.ok("exact hand --table starting-hands --format csv"));
    for text in [
        format!(
            "My guests\r\n\r\n{}",
            plain.replace(',', ";").replace("0.5", "0,5").replace('\n', "\r\n")
        ),
        plain.replace("per_night", "Per Night").replace("3000", "\"3,000\"").replace("flat", ""),
        plain.replace("optimal", "sum.csv").replace("3000", "3\u{202f}000") + "# the end\n",
        markdown.concat(),
    ] {
        dir.write("in/crowd.csv", &text);
        assert_eq!(guests("in/crowd.csv"), built_in, "{text}");
    }
    dir.write("out/guests.csv", &plain);
    dir.fails(2, "takings hand --crowd out/guests.csv --out out", &["would overwrite"]);
}

#[test]
fn a_bad_crowd_is_named_with_its_line() {
    let dir = WorkDir::new();
    for (row, cause) in [
        ("a,1,80,2,,,sumo,,", "unknown strategy"),
        ("a,1,80,2,,,,doubling,", "unknown betting system"),
        ("a,1,80,2,,,,,80", "must be above the purse"),
        ("a,121,80,2,,,,,", "120 rounds of a night"),
        ("a,-1,80,2,,,,,", "per_night: must be 0 or more"),
        ("a,1,,2,,,,,", "purse: the cell is empty"),
        (",1,80,2,,,,,", "guest: the cell is empty"),
        ("a,1,80,2.5,,,,,", "ante: must be a whole number"),
        ("Total,1,80,2,,,,,", "a row of totals"),
        ("a,1,80,2,,0,,,", "rounds: must be"),
    ] {
        dir.write("crowd.csv", format!("{HEADER}\n\nfine,1,80,2,,,,,\n{row}\n"));
        for command in ["takings", "limits"] {
            dir.fails(
                2,
                &format!("{command} hand --crowd crowd.csv"),
                &["crowd.csv, line 4", cause],
            );
        }
    }
    for (text, cause) in [
        ("guest,per_night,ante\na,1,2".into(), "no `purse` column"),
        (HEADER.replace("rounds", "runds") + "\na,1,80,2", "did you mean `rounds`"),
        (HEADER.into(), "no guest is listed"),
        (format!("{HEADER}{}", "\na,1,80,2".repeat(101)), "limit of 100 kinds"),
    ] {
        dir.write("crowd.csv", text);
        dir.fails(2, "takings hand --crowd crowd.csv", &["crowd.csv, line", cause]);
    }
    let many = (1..=101).map(|it| it.to_string()).collect::<Vec<_>>().join(",");
    for (arguments, cause) in [
        ("takings hand --antes 2,1 --crowd tavern", "cannot be used with"),
        ("takings hand --antes 2,1 --players 3", "--players is 3"),
        ("takings hand --antes 2,101", "outside the table's limits"),
        ("takings hand --antes 1,1,1,1,1,1,1,1", "1 to 7 players"),
        ("takings hand --antes 1,000", "ambiguous"),
        ("takings craps --antes 5,10", "must be alike"),
        ("takings hand --strategy sum:10", "would be ignored"),
        ("takings hand --crowd tavren", "did you mean `tavern`"),
        ("takings hand --took 1.500", "--took"),
        ("limits hand --crowd tavern --purse 100", "cannot be used with"),
        ("limits hand --minimums 1", "--crowd"),
        ("limits hand --crowd tavern --minimums 9 --maximums 8", "above every maximum"),
        ("limits hand --crowd tavern --minimums 9 --step 2", "multiple of the step"),
        (&format!("limits hand --crowd tavern --minimums {many} --maximums {many}"), "5,000 pairs"),
    ] {
        dir.fails(2, arguments, &[cause]);
    }
}

#[test]
fn a_crowd_of_which_nobody_sits_down_only_costs_the_house() {
    let dir = WorkDir::new();
    dir.write("poor.csv", format!("{HEADER}\npauper,3,1,1\nghost,0,100,1"));
    let rows = dir.rows(&format!("takings hand --crowd poor.csv {QUICK}"));
    assert_eq!(column(&rows, "estimate")[..7], ["-50", "0", "1", "0", "", "1", "0"]);
}

#[test]
fn one_seed_gives_the_same_bytes_on_any_threads_and_from_its_record() {
    for command in [
        "takings hand --took 0 --trials 150",
        "takings craps --set rake=2% --set start=fixed --players 12 --trials 150",
        "takings hand --antes 2,1,3 --strategy sum:9 --set commission=5% --nights 4 --trials 700",
        "limits hand --set ties=dealer --crowd tavern --minimums 4 --maximums 10,50 --trials 80",
        "limits craps --set rake=5% --crowd tavern --step 20 --trials 80",
    ] {
        let dir = WorkDir::new();
        let text = dir.ok(&format!("{command} --threads 1 --out first"));
        assert_fits_80_columns(&text);
        assert_eq!(dir.ok("rerun first/run.toml --threads 3 --out again"), text);
        assert!(dir.files("first") == dir.files("again"), "{command}");
        assert!(dir.files("first").iter().any(|(name, _)| name.ends_with(".svg")));
    }
}

#[test]
fn craps_says_that_it_ignores_the_strategies_of_a_crowd_that_the_user_wrote() {
    let dir = WorkDir::new();
    dir.write("crowd.csv", "guest,per_night,purse,ante,strategy\nlocal,5,100,5,sum:9\n");
    let says_so = |crowd| {
        let run = dir.run(&format!("takings craps --crowd {crowd} --trials 1 --nights 1"));
        run.err.contains("`strategy` column is ignored")
    };
    assert_eq!(["crowd.csv", "tavern"].map(says_so), [true, false]);
}
