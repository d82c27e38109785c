//! `takings`, and `limits` for a crowd.

use std::fs;

use crate::support::{Desk, Row, assert_says, column, flowed, metric, number, parse_csv, project};

const HEADER: &str = "guest,per_night,purse,ante,top_ante,rounds,strategy,betting,goal";
const QUICK: &str = "--nights 3 --trials 100 --seed 1";

#[test]
fn the_tavern_gives_the_takings_of_a_separate_simulator() {
    let known =
        parse_csv(&fs::read_to_string(project("tests/fixtures/known-takings.csv")).unwrap());
    let table = |row: &Row| {
        let rules: String =
            row["rules"].split_whitespace().map(|it| format!(" --set {it}")).collect();
        format!("hand{rules} --set min_ante={} --set max_ante={}", row["minimum"], row["maximum"])
    };
    assert_eq!(known.len(), 48);
    for group in known.chunk_by(|a, b| table(a) == table(b)) {
        let rows = Desk::new().rows(&format!("takings {} --trials 600 --seed 1", table(&group[0])));
        for expected in group {
            let found = metric(&rows, "table", &expected["metric"]);
            let error = number(found, "std_error").hypot(number(expected, "std_error"));
            let apart = (number(found, "estimate") - number(expected, "estimate")).abs();
            assert!(apart <= 4.0 * error, "{found:?} against {expected:?}");
        }
    }
}

#[test]
fn the_worked_search_chooses_4_to_40_and_says_why() {
    let desk = Desk::new();
    let text = desk.ok("limits hand --set ties=dealer --crowd tavern --minimums 1,3,4,5,10 \
         --maximums 10,20,40,60,100 --trials 2500 --seed 1 --out out");
    assert_says(
        &text,
        &[
            "Post a minimum of 4 and a maximum of 40.",
            "5 to 40 fails on survival",
            "4 to 60 fails on ruin",
            "now posted, 1 to 100, fails on ruin",
            "If every guest learns best play, 4 to 40",
            "an illustration",
        ],
    );
    let rows = parse_csv(&desk.read("out/candidates.csv"));
    let chosen: Vec<_> = rows.iter().filter(|row| row["chosen"] == "true").collect();
    assert_eq!((rows.len(), chosen.len(), chosen[0]["meets_goals"].as_str()), (25, 1, "true"));
    assert!((number(chosen[0], "profit_per_night") - 72.777).abs() < 0.5);
    assert_says(&desk.read("out/hand-candidates.svg"), &["Fails a goal", ">73<"]);
}

#[test]
fn fixed_antes_are_solved_and_a_bad_night_is_put_in_its_place() {
    let desk = Desk::new();
    let arguments = "takings hand --set ties=dealer --antes 10,10,10,10 --took -900 --trials 300";
    let rows = desk.rows(arguments);
    assert!(
        (number(metric(&rows, "table", "at_or_below"), "exact") - 0.047_978_797_205).abs() < 1e-11
    );
    assert!(rows.iter().all(|row| !row["exact"].is_empty() && !row["estimate"].is_empty()));
    assert_says(&desk.ok(arguments), &["A take of -900 is unusual", "4.80% (1 in 21)"]);

    // One fair round: the house loses 16 with chance under a half, and never more.
    let round = "takings hand --antes 2,1,3,2 --night-rounds 1 --nights 1 --cost 0 --bank 15";
    let exact = |took, name| {
        number(metric(&desk.rows(&format!("{round} --took {took}")), "table", name), "exact")
    };
    assert_eq!([exact("-16.5", "at_or_below"), exact("16", "at_or_below")], [0.0, 1.0]);
    assert_eq!(exact("-16", "at_or_below"), exact("0", "house_ruin"));
    let rows = desk.rows("takings craps --set rake=5% --antes 10,10,10 --trials 10");
    assert_eq!(column(&rows, "exact"), ["130", "0", "0", "0"]);
    assert_eq!(column(&rows, "estimate"), ["130", "0", "0", "0"]);
}

#[test]
fn the_published_game_lives_on_poor_folds() {
    let text =
        Desk::new().ok("takings hand --set min_ante=4 --set max_ante=20 --trials 300 --seed 1");
    let text = flowed(&text);
    let order = [
        "The house makes 11.",
        "Who the money",
        "learns best play",
        "loses 50.00 a night",
        "guests' mistakes",
    ];
    assert!(order.map(|phrase| text.find(phrase).unwrap()).is_sorted(), "{text}");
}

#[test]
fn a_crowd_means_the_same_however_it_was_saved_and_the_text_shows_one_to_save() {
    let desk = Desk::with_copy_of("examples");
    let guests =
        |crowd: &str| desk.rows(&format!("takings hand --crowd {crowd} {QUICK} --table guests"));
    let (built_in, plain) = (guests("tavern"), desk.read("examples/tavern-crowd.csv"));
    assert!(desk.ok(&format!("takings hand {QUICK}")).contains(&plain));
    let markdown = plain.lines().map(|line| format!("| {} |\n", line.replace(',', " | ")));
    let mut markdown: Vec<_> = markdown.collect();
    markdown.insert(1, "|---".repeat(9) + "|\n");
    desk.write("in/sum.csv", desk.ok("exact hand --table starting-hands --format csv"));
    for text in [
        format!(
            "My guests\r\n\r\n{}",
            plain.replace(',', ";").replace("0.5", "0,5").replace('\n', "\r\n")
        ),
        plain.replace("per_night", "Per Night").replace("3000", "\"3,000\"").replace("flat", ""),
        plain.replace("optimal", "sum.csv").replace("3000", "3\u{202f}000") + "# the end\n",
        markdown.concat(),
    ] {
        desk.write("in/crowd.csv", &text);
        assert_eq!(guests("in/crowd.csv"), built_in, "{text}");
    }
    desk.write("out/guests.csv", &plain);
    desk.fails(2, "takings hand --crowd out/guests.csv --out out", &["would overwrite"]);
}

#[test]
fn a_bad_crowd_is_named_with_its_line() {
    let desk = Desk::new();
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
        desk.write("crowd.csv", format!("{HEADER}\n\nfine,1,80,2,,,,,\n{row}\n"));
        for command in ["takings", "limits"] {
            desk.fails(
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
        desk.write("crowd.csv", text);
        desk.fails(2, "takings hand --crowd crowd.csv", &["crowd.csv, line", cause]);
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
        desk.fails(2, arguments, &[cause]);
    }
}

#[test]
fn a_crowd_of_which_nobody_sits_down_or_for_which_nothing_works_gets_an_answer() {
    let desk = Desk::new();
    desk.write("poor.csv", format!("{HEADER}\npauper,3,1,1\nghost,0,100,1"));
    for command in ["takings", "limits"] {
        let text = desk.ok(&format!("{command} hand --crowd poor.csv {QUICK} --cost 0"));
        assert_says(&text, &["Nobody in this crowd ever sits down"]);
    }
    let rows = desk.rows(&format!("takings hand --crowd poor.csv {QUICK}"));
    assert_eq!(column(&rows, "estimate")[..7], ["-50", "0", "1", "0", "", "1", "0"]);
    assert_says(
        &desk.ok(&format!("limits craps --crowd tavern {QUICK}")),
        &["No pair of limits meets every goal. The nearest,", "fails on profit"],
    );
    assert_says(
        &desk.run(&format!("takings craps {QUICK}")).err,
        &["`strategy` column is ignored"],
    );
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
        let desk = Desk::new();
        let text = desk.ok(&format!("{command} --threads 1 --out first"));
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
        assert_eq!(desk.ok("rerun first/run.toml --threads 3 --out again"), text);
        assert!(desk.files("first") == desk.files("again"), "{command}");
        assert!(desk.files("first").iter().any(|(name, _)| name.ends_with(".svg")));
    }
}
