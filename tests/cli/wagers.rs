//! Raises, ante bonuses and side bets, in every command.

use std::fs;

use crate::support::{Row, WorkDir, assert_says, column, metric, number, parse_csv, project_path};

const RAISE: &str = "hand --set ties=dealer --set play_wager=2 --set raise_wager=4";
const ALL_THREE: &str = "hand --set ties=dealer --set raise_wager=3 --set commission=10% \
    --set bonus.trips=1.5 --set side.trips=4 --set side.five-aces=1000 --set side_bet=2";

#[test]
fn exact_gives_every_known_value() {
    let known =
        parse_csv(&fs::read_to_string(project_path("tests/fixtures/known-wagers.csv")).unwrap());
    assert_eq!(known.len(), 40);
    let scenario = |row: &Row| {
        let rules = row["rules"].replace(' ', " --set ");
        format!(
            "exact hand --set {rules} --players {} --strategy '{}'",
            row["players"], row["strategy"]
        )
    };
    for group in known.chunk_by(|a, b| scenario(a) == scenario(b)) {
        let rows = WorkDir::new().rows(&scenario(&group[0]));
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
    let dir = WorkDir::new();
    let new_metrics = |rules: &str| {
        let rows = dir.rows(&format!("exact {rules}"));
        let [risk, kept] = ["element_of_risk", "return_to_player"].map(|it| metric(&rows, "1", it));
        assert!((number(risk, "exact") + number(kept, "exact") - 1.0).abs() < 1e-11);
        column(&rows[9..rows.len() - 2], "metric").join(" ")
    };
    assert_eq!(new_metrics("hand --set bonus.pair=1"), "");
    assert_eq!(new_metrics(RAISE), "raise_rate");
    assert_eq!(new_metrics("hand --set side.pair=1"), "side_edge side_hit_rate side_variance");
    let hands = dir.rows("exact hand --table starting-hands");
    assert!(hands.iter().all(|hand| hand["ev_raise"].is_empty() && hand["action"] == "play"));
}

#[test]
fn each_wagers_contributions_sum_to_minus_its_edge() {
    let dir = WorkDir::new();
    let metrics = dir.rows(&format!("exact {ALL_THREE}"));
    let [whole, side] =
        ["house_edge", "side_edge"].map(|it| number(metric(&metrics, "1", it), "exact"));
    let returns = dir.rows(&format!("exact {ALL_THREE} --table returns"));
    for row in returns.iter().filter(|row| row["wager"] == "side") {
        assert_eq!(row["result"], if number(row, "net") > 0.0 { "win" } else { "lose" });
    }
    for (wager, edge) in [("ante", whole - 2.0 * side), ("side", side)] {
        let lines = returns.iter().filter(|row| row["wager"] == wager);
        assert!((lines.map(|row| number(row, "contribution")).sum::<f64>() + edge).abs() < 1e-9);
    }
}

#[test]
fn a_wager_that_the_house_loses_on_gets_a_warning_even_if_another_hides_it() {
    let warned = |arguments: &str| WorkDir::new().run(&format!("{arguments} --quiet")).err;
    let hidden =
        "hand --set ties=dealer --set raise_wager=3 --set side.five-aces=1 --set side_bet=1";
    assert_says(&warned(&format!("exact {hidden}")), &["loses on the ante", "-13.06%"]);
    assert_eq!(warned("exact hand --set side.pair=1"), "");
}

#[test]
fn every_way_to_say_raise_gives_the_same_chart() {
    let dir = WorkDir::new();
    dir.write("printed.txt", dir.ok(&format!("tune {RAISE} --rounds 1 --out tuned")));
    let best = dir.edge(RAISE);
    for strategy in [
        "printed.txt",
        "tuned/starting-hands.csv",
        "optimal; raise optimal",
        "printed.txt;RAISE tuned/starting-hands.csv",
    ] {
        assert_eq!(dir.edge(&format!("{RAISE} --strategy '{strategy}'")), best, "{strategy}");
    }
    for (strategy, raises, folds) in [
        ("always", 0.0, 0.0),
        ("sum:25; raise(pair)", 1.0 / 12.0, 11.0 / 12.0),
        ("always; raise high:A", 23.0 / 144.0, 0.0),
    ] {
        let rows = dir.rows(&format!("exact {RAISE} --strategy '{strategy}'"));
        for (name, rate) in [("raise_rate", raises), ("fold_rate", folds)] {
            assert!((number(metric(&rows, "1", name), "exact") - rate).abs() < 1e-9, "{strategy}");
        }
    }
    for strategy in
        ["tuned/starting-hands.csv; raise pair", "always; raise tuned/starting-hands.csv"]
    {
        dir.fails(2, &format!("exact {RAISE} --strategy '{strategy}' --out tuned"), &["overwrite"]);
    }
}

#[test]
fn in_a_chart_raise_and_play_differ_only_where_the_rules_have_a_raise() {
    let dir = WorkDir::new();
    dir.ok("exact hand --out saved");
    dir.write("a; raise b.csv", dir.read("saved/starting-hands.csv") + "A,1,,,,,,raise,\n");
    assert_eq!(dir.edge("hand --strategy 'a; raise b.csv'"), "0/1");
    dir.fails(
        2,
        &format!("exact {RAISE} --strategy 'a; raise b.csv'"),
        &["12-1 is given two ways"],
    );
}

#[test]
fn seats_that_raise_are_told_apart_in_the_tables_label() {
    let rows = WorkDir::new().rows(&format!(
        "exact {RAISE} --players 2 --strategy 'sum:6; raise pair' --strategy always"
    ));
    assert_eq!(metric(&rows, "1", "house_edge")["strategy"], "sum:6; raise pair");
    assert_eq!(metric(&rows, "table", "house_edge")["strategy"], "[sum:6; raise pair]; always");
}

#[test]
fn raise_thresholds_give_the_same_figures_when_passed_back() {
    let (dir, rules) = (WorkDir::new(), format!("{RAISE} --set sides=6"));
    let tune = format!("tune {rules} --rounds 10k --seed 1 --compare 'always; raise always'");
    let rows = dir.rows(&tune);
    let raising: Vec<_> = rows.iter().filter(|row| row["strategy"].contains("; raise ")).collect();
    assert!(raising.len() > 11 + 6);
    for row in raising.into_iter().step_by(5) {
        let alone = dir.rows(&format!("exact {rules} --strategy '{}'", row["strategy"]));
        for name in ["raise_rate", "house_edge"] {
            assert_eq!(metric(&alone, "1", name)["exact"], row[name], "{row:?}");
        }
    }
}

#[test]
fn judge_settles_every_wager_and_takes_commission_from_neither_bonus_nor_side_bet() {
    let dir = WorkDir::new();
    let round = format!("judge {ALL_THREE} --hand 4,4 --hand 11,2 --dealer 8,3 --board 4,12,8,6,9");
    let rows = dir.rows(&round);
    let nets = ["net", "net_raise", "net_fold"].map(|name| column(&rows[..2], name));
    assert_eq!(nets, [["11.3", "-4"], ["13.1", "-6"], ["7", "-3"]]);
}

#[test]
fn a_purse_must_cover_the_raise_and_the_side_bet() {
    let dir = WorkDir::new();
    let night = format!("bankroll {ALL_THREE} --night-rounds 9 --trials 2k --seed 1 --purse");
    assert!(number(metric(&dir.rows(&format!("{night} 6")), "1", "ruin_rate"), "exact") > 0.5);
    dir.fails(2, &format!("{night} 5"), &["6"]);
    let limits =
        "limits hand --set side.five-aces=1.25 --set side_bet=1 --nights 1 --trials 99 --seed 1";
    assert_eq!(dir.rows(limits)[0]["whole_coin_step"], "4");
}

#[test]
fn the_page_plots_the_raises_and_has_no_band_that_a_jackpot_would_break() {
    let dir = WorkDir::new();
    dir.ok(&format!("report {ALL_THREE} --players 1 --rounds 1k --trials 50 --nights 1 --night-rounds 5 --seed 1"));
    let page = dir.read("report/index.html");
    assert_says(&page, &["Best to raise"]);
    let band = |rounds: &str| {
        let row = page.split(&format!("<tr><td>{rounds}</td>")).nth(1).unwrap();
        row.split("</tr>").next().unwrap().contains(" to ")
    };
    assert_eq!([band("100"), band("1,000,000")], [false, true]);
}

#[test]
fn a_sweep_keeps_its_menu_below_the_raise() {
    let dir = WorkDir::new();
    let rows = dir.rows("sweep hand --set sides=6 --set raise_wager=3 --edge -100%..100%");
    let mut wagers = column(&rows, "play_wager");
    wagers.sort_unstable();
    wagers.dedup();
    assert_eq!(wagers, ["1", "2"]);
}

#[test]
fn wagers_that_make_no_sense_are_refused_with_the_cause() {
    let dir = WorkDir::new();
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
        dir.fails(2, arguments, &[cause]);
    }
}
