//! `limits --crowd`: the choice, its what-ifs and banks, and the remedies when there is none.

use std::fs;

use crate::support::{
    Row, WorkDir, assert_says, column, metric, number, on_one_line, parse_csv, project_path,
};

const TAVERN: &str = "limits hand --set ties=dealer --crowd tavern --seed 1";

fn known(file: &str) -> Vec<Row> {
    parse_csv(&fs::read_to_string(project_path("tests/fixtures").join(file)).unwrap())
}

fn limits_of(row: &Row) -> [&str; 2] {
    [&row["minimum"], &row["maximum"]]
}

fn chosen(candidates: &[Row]) -> Option<[&str; 2]> {
    candidates.iter().find(|row| row["chosen"] == "true").map(limits_of)
}

/// Checks a `value` and its `error` against a separate simulator's, to within four errors.
#[track_caller]
fn assert_agrees(value: f64, error: f64, expected: &Row) {
    let error = error.hypot(number(expected, "std_error"));
    let apart = (value - number(expected, "estimate")).abs();
    assert!(apart <= 4.0 * error, "{value} against {expected:?}");
}

#[track_caller]
fn assert_column_agrees(row: &Row, expected: &Row) {
    let name = &expected["metric"];
    assert_agrees(number(row, name), number(row, &format!("{name}_std_error")), expected);
}

/// A folder with `crowd.csv`, which holds one kind of guest.
fn with_guest(row: &str) -> WorkDir {
    let dir = WorkDir::new();
    dir.write("crowd.csv", format!("guest,per_night,purse,ante,top_ante,betting\n{row}\n"));
    dir
}

#[test]
fn the_tavern_gets_4_to_25_with_the_figures_of_a_separate_simulator() {
    let dir = WorkDir::new();
    dir.ok(&format!("{TAVERN} --out out"));
    let candidates = parse_csv(&dir.read("out/candidates.csv"));
    assert_eq!(chosen(&candidates), Some(["4", "25"]));
    for expected in known("known-choices.csv") {
        let row = candidates.iter().find(|row| limits_of(row) == limits_of(&expected)).unwrap();
        assert_column_agrees(row, &expected);
    }
    let by_bank = parse_csv(&dir.read("out/by-bank.csv"));
    assert_eq!(
        column(&by_bank, "bank"),
        ["500", "1000", "2000", "5000", "10000", "20000", "50000"]
    );
    assert_eq!(column(&by_bank, "maximum")[..5], ["", "", "", "25", "80"]);
    assert_says(&dir.read("out/hand-by-bank.svg"), &["The maximum to post", "Bank, in coins"]);
}

#[test]
fn ruin_in_a_year_and_ever_is_that_of_a_separate_simulator() {
    let dir = WorkDir::new();
    for group in known("known-horizons.csv").chunk_by(|a, b| limits_of(a) == limits_of(b)) {
        let [min, max] = limits_of(&group[0]);
        let rows = dir.rows(&format!(
            "{TAVERN} --minimums {min} --maximums {max} --nights 365 --max-ruin 50% --table what-if"
        ));
        for expected in group {
            let row = rows.iter().find(|row| row["what_if"] == expected["what_if"]).unwrap();
            let name = expected["metric"].trim_end_matches("_365");
            assert_agrees(number(row, name), number(row, &format!("{name}_std_error")), expected);
        }
    }
}

#[test]
fn each_minimum_has_a_row_that_says_what_happens_there() {
    let rows = WorkDir::new().rows(&format!("{TAVERN} --trials 2000 --table minimums"));
    let row = |minimum| rows.iter().find(|row| row["minimum"] == minimum).unwrap();
    let fails = ["2", "4", "5"].map(|minimum| row(minimum)["fails"].as_str());
    assert_eq!(fails, ["profit", "", "survival"]);
    assert!(row("6")["fails"].split(' ').any(|goal| goal == "priced-out"));
    assert_eq!((limits_of(row("5")), row("5")["worst_guest"].as_str()), (["5", "5"], "casual"));
    assert!((number(row("6"), "priced_out_rate") - 9.0 / 13.5).abs() < 1e-9);
}

#[test]
fn no_maximum_is_advised_at_which_one_stranger_would_break_the_bank() {
    // Nobody in this crowd is likely to stake much, but one of them could.
    let dir = with_guest("doubler,6,6000,6,,martingale");
    let rows =
        dir.rows("limits hand --set ties=dealer --crowd crowd.csv --cost 0 --trials 1000 --seed 1");
    let maximum: u64 = chosen(&rows).unwrap()[1].parse().unwrap();
    assert!(maximum < 80, "{maximum}");
    let above = rows.iter().filter(|row| number(row, "maximum") > 96.0);
    assert!(above.map(|row| &row["fails"]).all(|fails| fails.contains("ceiling")));
}

#[test]
fn a_minimum_may_not_price_out_more_than_the_share_allowed() {
    let dir = with_guest("local,12,400,3,5,\nmerchant,2,50000,100,100,");
    let minimum = |share: &str| {
        let limits = "limits craps --set rake=5% --crowd crowd.csv --cost 0 --trials 200 --seed 1";
        chosen(&dir.rows(&format!("{limits} {share}"))).unwrap()[0].to_owned()
    };
    assert_eq!([minimum(""), minimum("--max-priced-out 90%")], ["5", "6"]);
    for share in ["half", "150%", "-1%"] {
        dir.fails(2, &format!("{TAVERN} --max-priced-out={share}"), &["max-priced-out"]);
    }
}

#[test]
fn as_described_the_tavern_gets_4_to_50_with_the_what_ifs_of_a_separate_simulator() {
    let dir = WorkDir::new();
    dir.ok(&format!("{TAVERN} --as-described --minimums 4 --maximums 40,50,60 --out out"));
    let (what_if, known) = (parse_csv(&dir.read("out/what-if.csv")), known("known-banks.csv"));
    let (at_4_to_50, elsewhere) = known.split_at(24);
    for expected in at_4_to_50 {
        let row = what_if.iter().find(|row| row["what_if"] == expected["what_if"]).unwrap();
        assert_eq!(limits_of(row), limits_of(expected));
        assert_column_agrees(row, expected);
    }
    for group in elsewhere.chunk_by(|a, b| limits_of(a) == limits_of(b)) {
        let [min, max] = limits_of(&group[0]);
        let rules = format!("--set ties=dealer --set min_ante={min} --set max_ante={max}");
        let rows = dir.rows(&format!("takings hand {rules} --trials 500 --seed 1"));
        for expected in group {
            let found = metric(&rows, "table", &expected["metric"]);
            assert_agrees(number(found, "estimate"), number(found, "std_error"), expected);
        }
    }
    let again = dir.rows("rerun out/run.toml");
    assert_eq!(chosen(&again), Some(["4", "50"]));
}

#[test]
fn limits_are_safe_if_every_guest_makes_the_optional_side_bet() {
    let dir = WorkDir::with_copy_of("examples");
    let limits = "limits examples/raise-and-side-bet.toml --crowd tavern --minimums 4 \
                  --maximums 4,50 --bank 9000 --cost 0 --trials 2000 --seed 1";
    let what_if = dir.rows(&format!("{limits} --table what-if"));
    let side_bet = what_if.last().unwrap();
    assert_eq!((side_bet["what_if"].as_str(), limits_of(side_bet)), ("side-bet", ["4", "4"]));
    assert!(number(side_bet, "house_ruin") <= 0.01);
}

#[test]
fn of_limits_that_take_alike_the_widest_is_chosen_on_every_seed() {
    let dir = with_guest("sharer,6,100,5,,fraction:50%");
    // A maximum of 30 takes most. 25 and 40 take under 1% less, and 100 nearly 3% less. 50 and 60 are left
    // out, since they are so near the 2% that counts as alike that either may fall inside it.
    let limits = "limits craps --set rake=10% --crowd crowd.csv --min-survival 0 --nights 10 \
                  --maximums 25,30,40,100";
    for seed in 1..=4 {
        assert_eq!(chosen(&dir.rows(&format!("{limits} --seed {seed}"))), Some(["1", "40"]));
    }
}

#[test]
fn an_answer_off_the_usual_limits_is_found() {
    let craps = "limits craps --set rake=1.25% --set min_ante=12 --crowd crowd.csv --seed 1";
    let candidates = with_guest("local,7,1000,5,12,").rows(craps);
    assert_eq!(chosen(&candidates).map(|[minimum, _]| minimum), Some("12"));

    let hand = "limits hand --set ties=dealer --crowd crowd.csv --cost 70 --bank 7000 --seed 1";
    let candidates = with_guest("local,4,2000,50,,").rows(hand);
    assert!(matches!(chosen(&candidates), Some(["1", "11" | "12" | "13" | "14"])));
}

#[test]
fn a_bank_can_be_typed_as_the_text_names_it() {
    let (dir, limits) = (WorkDir::new(), "limits craps --set rake=5% --trials 10");
    dir.ok(&format!("{limits} --bank 10,300"));
    dir.ok(&format!("{limits} --bank 29,999,970"));
    dir.fails(2, &format!("{limits} --bank 100,200,500"), &["looks like a list"]);
}

#[test]
fn each_remedy_that_is_named_gives_limits() {
    let dir = WorkDir::new();
    let limits = format!("{TAVERN} --minimums 1,3,5 --maximums 3,5 --trials 2500");
    for (goals, remedy, flag) in [
        ("--cost 30 --bank 1000 --min-survival 90%", "a bank of ", "--bank"),
        ("--cost 200 --bank 5000 --min-survival 90%", "a cost of ", "--cost"),
        ("--cost 45 --bank 100k --min-survival 90%", "a survival goal of ", "--min-survival"),
    ] {
        assert_eq!(chosen(&dir.rows(&format!("{limits} {goals}"))), None);
        let text = on_one_line(&dir.ok(&format!("{limits} {goals}")));
        let amount = text.split(remedy).nth(1).unwrap().split(' ').next().unwrap();
        let mut goals: Vec<_> = goals.split(' ').collect();
        let at = goals.iter().position(|word| *word == flag).unwrap();
        goals[at + 1] = amount;
        assert!(chosen(&dir.rows(&format!("{limits} {}", goals.join(" ")))).is_some(), "{text}");
    }
}

#[test]
fn guests_who_are_turned_away_for_want_of_a_top_ante_are_named_as_that() {
    let said = |top_ante: &str| {
        let dir = with_guest(&format!("small,2,1000,2,{top_ante},\nlarge,4,1M,20,,"));
        dir.ok("limits craps --set rake=5% --crowd crowd.csv --max-priced-out 50% --trials 200 --seed 1")
    };
    assert_says(&said(""), &["will not sit down", "empty top_ante"]);
    assert_says(&said("2"), &["will not sit down"]);
    assert!(!said("2").contains("top_ante"));
}

#[test]
fn a_report_with_a_small_risk_and_a_large_bank_keeps_the_rules() {
    let dir = WorkDir::new();
    let report = "report hand --set ties=dealer --max-ruin 0.05% --bank 100k --rounds 1k";
    let by_bank = dir
        .rows(&format!("{report} --players 7 --nights 5 --trials 8000 --seed 1 --table by-bank"));
    assert!(by_bank.iter().all(|row| row["rules"] == "ties=dealer"));
    let own = by_bank.iter().find(|row| row["bank"] == "100000").unwrap();
    assert!(number(own, "profit_per_night") > 90.0);
}

#[test]
fn another_bank_gets_the_limits_that_a_run_with_that_bank_gets() {
    // The most that a guest with no goal could stake depends on the bank.
    let dir = with_guest("saver,3,600,5,,fraction:1%");
    let limits = "limits hand --set ties=dealer --set sides=6 --crowd crowd.csv --min-survival 0 \
                  --cost 0 --nights 3 --trials 500 --seed 1 --table by-bank";
    let for_20k = |bank| {
        let rows = dir.rows(&format!("{limits} --bank {bank}"));
        rows.iter().find(|row| row["bank"] == "20000").unwrap()["maximum"].clone()
    };
    assert_eq!([for_20k("5000"), for_20k("20k"), for_20k("50k")], ["250"; 3]);
}

#[test]
fn posted_limits_that_a_list_leaves_out_are_named_if_they_do_better() {
    let posted = format!("{TAVERN} --set min_ante=4 --set max_ante=10 --cost 20 --trials 1000");
    let is_named = |lists| {
        on_one_line(&WorkDir::new().ok(&format!("{posted} {lists}")))
            .contains("4 to 10, meets every goal and does better")
    };
    let lists =
        ["--minimums 5 --maximums 5", "--minimums 3 --maximums 5", "--minimums 4 --maximums 10"];
    assert_eq!(lists.map(is_named), [true, true, false]);
}
