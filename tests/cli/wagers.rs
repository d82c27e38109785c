//! Raises, ante bonuses and side bets, in every command.

use std::fs;

use crate::support::{Desk, Row, assert_says, column, metric, number, parse_csv, project};

const RAISE: &str = "hand --set ties=dealer --set play_wager=2 --set raise_wager=4";
const ALL_THREE: &str = "hand --set ties=dealer --set raise_wager=3 --set commission=10% \
    --set bonus.trips=1.5 --set side.trips=4 --set side.five-aces=1000 --set side_bet=2";

#[test]
fn exact_gives_every_known_value() {
    let known = parse_csv(&fs::read_to_string(project("tests/fixtures/known-wagers.csv")).unwrap());
    assert_eq!(known.len(), 40);
    let scenario = |row: &Row| {
        let rules = row["rules"].replace(' ', " --set ");
        format!(
            "exact hand --set {rules} --players {} --strategy '{}'",
            row["players"], row["strategy"]
        )
    };
    for group in known.chunk_by(|a, b| scenario(a) == scenario(b)) {
        let rows = Desk::new().rows(&scenario(&group[0]));
        for expected in group {
            let found = metric(&rows, &expected["seat"], &expected["metric"]);
            let value = &expected["value"];
            let fraction = (&*found["exact_numerator"], &*found["exact_denominator"]);
            assert_eq!(fraction, value.split_once('/').unwrap_or((value, "1")), "{expected:?}");
        }
    }
}

#[test]
fn a_wagers_metrics_are_there_only_where_the_rules_have_it() {
    let desk = Desk::new();
    let new_metrics = |rules: &str| {
        let rows = desk.rows(&format!("exact {rules}"));
        let [risk, kept] = ["element_of_risk", "return_to_player"].map(|it| metric(&rows, "1", it));
        assert!((number(risk, "exact") + number(kept, "exact") - 1.0).abs() < 1e-11);
        column(&rows[9..rows.len() - 2], "metric").join(" ")
    };
    assert_eq!(new_metrics("hand --set bonus.pair=1"), "");
    assert_eq!(new_metrics(RAISE), "raise_rate");
    assert_eq!(new_metrics("hand --set side.pair=1"), "side_edge side_hit_rate side_variance");
    let hands = desk.rows("exact hand --table starting-hands");
    assert!(hands.iter().all(|hand| hand["ev_raise"].is_empty() && hand["action"] == "play"));
}

#[test]
fn each_wagers_contributions_sum_to_minus_its_edge() {
    let desk = Desk::new();
    let metrics = desk.rows(&format!("exact {ALL_THREE}"));
    let [whole, side] =
        ["house_edge", "side_edge"].map(|it| number(metric(&metrics, "1", it), "exact"));
    let returns = desk.rows(&format!("exact {ALL_THREE} --table returns"));
    for row in returns.iter().filter(|row| row["wager"] == "side") {
        assert_eq!(row["result"], if number(row, "net") > 0.0 { "win" } else { "lose" });
    }
    for (wager, edge) in [("ante", whole - 2.0 * side), ("side", side)] {
        let lines = returns.iter().filter(|row| row["wager"] == wager);
        assert!((lines.map(|row| number(row, "contribution")).sum::<f64>() + edge).abs() < 1e-9);
    }
    let text = desk.ok(&format!("exact {ALL_THREE}"));
    assert_says(&text, &["five-aces 0.0035% 28,302 to 1 1,000 to 1 +0.0353", "return to player"]);
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn a_wager_that_the_house_loses_on_gets_a_warning_even_if_another_hides_it() {
    let warned = |arguments: &str| Desk::new().run(&format!("{arguments} --quiet")).err;
    let hidden =
        "hand --set ties=dealer --set raise_wager=3 --set side.five-aces=1 --set side_bet=1";
    assert_says(&warned(&format!("exact {hidden}")), &["loses on the ante", "-13.06%"]);
    assert_says(&warned(&format!("sweep {hidden} --vary min_ante=1")), &["loses on the ante"]);
    assert_says(&warned("exact hand --set side.pair=2"), &["loses on the side bet"]);
    assert_eq!(warned("exact hand --set side.pair=1"), "");
}

#[test]
fn every_way_to_say_raise_gives_the_same_chart() {
    let desk = Desk::new();
    desk.write("printed.txt", desk.ok(&format!("tune {RAISE} --rounds 1 --out tuned")));
    let best = desk.edge(RAISE);
    for strategy in [
        "printed.txt",
        "tuned/starting-hands.csv",
        "optimal; raise optimal",
        "printed.txt;RAISE tuned/starting-hands.csv",
    ] {
        assert_eq!(desk.edge(&format!("{RAISE} --strategy '{strategy}'")), best, "{strategy}");
    }
    for (strategy, raises, folds) in [
        ("always", 0.0, 0.0),
        ("sum:25; raise(pair)", 1.0 / 12.0, 11.0 / 12.0),
        ("always; raise high:A", 23.0 / 144.0, 0.0),
    ] {
        let rows = desk.rows(&format!("exact {RAISE} --strategy '{strategy}'"));
        for (name, rate) in [("raise_rate", raises), ("fold_rate", folds)] {
            assert!((number(metric(&rows, "1", name), "exact") - rate).abs() < 1e-9, "{strategy}");
        }
    }
    for strategy in
        ["tuned/starting-hands.csv; raise pair", "always; raise tuned/starting-hands.csv"]
    {
        desk.fails(
            2,
            &format!("exact {RAISE} --strategy '{strategy}' --out tuned"),
            &["overwrite"],
        );
    }
}

#[test]
fn in_a_chart_raise_and_play_differ_only_where_the_rules_have_a_raise() {
    let desk = Desk::new();
    desk.ok("exact hand --out saved");
    desk.write("a; raise b.csv", desk.read("saved/starting-hands.csv") + "A,1,,,,,,raise,\n");
    assert_eq!(desk.edge("hand --strategy 'a; raise b.csv'"), "0/1");
    desk.fails(
        2,
        &format!("exact {RAISE} --strategy 'a; raise b.csv'"),
        &["12-1 is given two ways"],
    );
}

#[test]
fn seats_that_raise_are_told_apart_in_the_tables_label() {
    let rows = Desk::new().rows(&format!(
        "exact {RAISE} --players 2 --strategy 'sum:6; raise pair' --strategy always"
    ));
    assert_eq!(metric(&rows, "1", "house_edge")["strategy"], "sum:6; raise pair");
    assert_eq!(metric(&rows, "table", "house_edge")["strategy"], "[sum:6; raise pair]; always");
}

#[test]
fn tune_prices_wrong_raises_and_its_raise_thresholds_pass_back() {
    let (desk, rules) = (Desk::new(), format!("{RAISE} --set sides=6"));
    let tune = format!("tune {rules} --rounds 10k --seed 1 --compare 'always; raise always'");
    assert_says(
        &desk.ok(&tune),
        &["R raises", "Wrong raises cost", "missed raises 0%", "2-1 raise fold"],
    );
    let rows = desk.rows(&tune);
    let raising: Vec<_> = rows.iter().filter(|row| row["strategy"].contains("; raise ")).collect();
    assert!(raising.len() > 11 + 6);
    for row in raising.into_iter().step_by(5) {
        let alone = desk.rows(&format!("exact {rules} --strategy '{}'", row["strategy"]));
        for name in ["raise_rate", "house_edge"] {
            assert_eq!(metric(&alone, "1", name)["exact"], row[name], "{row:?}");
        }
    }
}

#[test]
fn judge_settles_every_wager_and_takes_commission_from_neither_bonus_nor_side_bet() {
    let desk = Desk::new();
    let round = format!("judge {ALL_THREE} --hand 4,4 --hand 11,2 --dealer 8,3 --board 4,12,8,6,9");
    let rows = desk.rows(&round);
    let nets = ["net", "net_raise", "net_fold"].map(|name| column(&rows[..2], name));
    assert_eq!(nets, [["11.3", "-4"], ["13.1", "-6"], ["7", "-3"]]);
    assert_says(&desk.ok(&round), &["+13.1 if it raised", "bonus of 1.5", "side bet at 4 to 1"]);
    assert_says(&desk.ok(&format!("judge {RAISE} --hand 12,12")), &["should raise"]);
}

#[test]
fn a_purse_must_cover_the_raise_and_the_side_bet() {
    let desk = Desk::new();
    let night = format!("bankroll {ALL_THREE} --night-rounds 9 --trials 2k --seed 1 --purse");
    assert!(number(metric(&desk.rows(&format!("{night} 6")), "1", "ruin_rate"), "exact") > 0.5);
    desk.fails(2, &format!("{night} 5"), &["6"]);
    let limits =
        "limits hand --set side.five-aces=1.25 --set side_bet=1 --nights 1 --trials 99 --seed 1";
    assert_eq!(desk.rows(limits)[0]["whole_coin_step"], "4");
}

#[test]
fn the_page_has_each_wager_and_no_band_that_a_jackpot_would_break() {
    let desk = Desk::new();
    desk.ok(&format!("report {ALL_THREE} --players 1 --rounds 1k --trials 50 --nights 1 --night-rounds 5 --seed 1"));
    let page = desk.read("report/index.html");
    assert_says(&page, &["The side bet, per coin", "Best to raise", "too lopsided"]);
    let band = |rounds: &str| {
        let row = page.split(&format!("<tr><td>{rounds}</td>")).nth(1).unwrap();
        row.split("</tr>").next().unwrap().contains(" to ")
    };
    assert_eq!([band("100"), band("1,000,000")], [false, true]);
}

#[test]
fn a_sweep_keeps_its_menu_below_the_raise_and_gives_each_key_a_column() {
    let desk = Desk::new();
    let rows = desk.rows("sweep hand --set sides=6 --set raise_wager=3 --edge -100%..100%");
    let mut wagers = column(&rows, "play_wager");
    wagers.sort_unstable();
    wagers.dedup();
    assert_eq!(wagers, ["1", "2"]);
    let grid = desk.ok("sweep hand --vary raise_wager=0,3 --vary ties=dealer");
    assert_says(&grid, &["raise_wager ties Edge", "3 dealer -13.06%"]);
}

#[test]
fn wagers_that_make_no_sense_are_refused_with_the_cause() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("exact hand --set raise_wager=1", "must be above play_wager (1)"),
        ("exact hand --set raise_wager=11", "0 to 10"),
        ("exact hand --set side_bet=1", "the side bet has no prize"),
        ("exact hand --set bonus.pair=-1", "bonus.pair"),
        ("exact hand --strategy 'always; raise pair'", "these rules have no raise"),
        ("tune hand --compare 'always; raise pair'", "these rules have no raise"),
        ("sweep hand --vary raise_wager=0,2 --strategy 'always; raise pair'", "have no raise"),
        ("exact hand --strategy 'raise pair'", "`always; raise pair`"),
        ("exact hand --strategy 'always; raise'", "once when to raise"),
        ("exact hand --strategy 'always; pair'", "once when to raise"),
        ("exact hand --strategy 'always; raise pair; raise pair'", "once when to raise"),
    ] {
        desk.fails(2, arguments, &[cause]);
    }
}
