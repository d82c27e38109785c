//! The figures of `exact`, `simulate`, `tune`, `sweep`, `bankroll` and `limits`.

use crate::support::{
    SUM_TEN_EDGE, WorkDir, assert_says, column, metric, number, on_one_line, parse_csv,
};

#[test]
fn one_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let dir = WorkDir::new();
    for arguments in [
        "simulate hand --players 3 --rounds 1,400,001",
        "simulate craps --players 5 --rounds 1,400,001",
        "simulate craps --rounds 600k --engine plain",
        "tune hand --rounds 1M",
        "bankroll hand --betting martingale --betting fraction:5% --trials 7001",
        "limits hand --set ties=dealer --nights 3 --trials 2001",
    ] {
        let on =
            |threads| dir.ok(&format!("{arguments} --seed 9 --format json --threads {threads}"));
        let on_one = on(1);
        assert!(on(2) == on_one, "{arguments}");
        assert!(on(5) == on_one, "{arguments}");
    }
}

#[test]
fn exactly_the_rounds_asked_for_are_played_and_none_raises_a_false_alarm() {
    let dir = WorkDir::new();
    for game in ["hand", "hand --players 7", "craps --players 6"] {
        for engine in ["fast", "plain"] {
            for rounds in ["1", "2", "511", "513"] {
                let rows = dir
                    .rows(&format!("simulate {game} --rounds {rounds} --engine {engine} --seed 1"));
                assert!(rows.iter().all(|row| row["samples"] == rounds
                    && !row.values().any(|cell| cell == "NaN" || cell == "inf")));
            }
        }
    }
}

#[test]
fn a_drawn_seed_is_shown_and_repeats_the_run() {
    let dir = WorkDir::new();
    let first = dir.rows("simulate craps --rounds 1000");
    assert!(number(&first[0], "seed") < 1e15);
    assert_eq!(
        first,
        dir.rows(&format!("simulate craps --rounds 1000 --seed {}", first[0]["seed"]))
    );
}

#[test]
fn precision_sets_the_width_of_the_interval() {
    let dir = WorkDir::new();
    for (game, name) in
        [("hand --players 7", "house_edge"), ("craps --players 4", "first_mover_advantage")]
    {
        let rows = dir.rows(&format!("simulate {game} --precision 0.2% --seed 1"));
        let row = metric(&rows, "table", name);
        assert!(
            ((number(row, "ci_high") - number(row, "ci_low")) / 0.004 - 1.0).abs() < 0.01,
            "{row:?}"
        );
    }
    assert_eq!(dir.rows("simulate craps --precision 50% --seed 1")[0]["samples"], "1000");
}

#[test]
fn the_tables_error_allows_for_the_shared_dealer() {
    let rows = WorkDir::new().rows("simulate hand --players 7 --rounds 1M --seed 1");
    let expected = (105_800_513.0 / 1_259_712.0f64).sqrt() / 7.0 / 1000.0;
    assert!(
        (number(metric(&rows, "table", "house_edge"), "std_error") / expected - 1.0).abs() < 0.01
    );
}

#[test]
fn the_element_of_risk_has_the_error_of_a_ratio() {
    let rows = WorkDir::new().rows("simulate hand --rounds 10k --seed 1");
    let [edge, risk] = ["house_edge", "element_of_risk"].map(|name| metric(&rows, "1", name));
    for (column, times) in [("estimate", 2.0), ("std_error", 2.0), ("z", 1.0)] {
        assert!((number(risk, column) * times - number(edge, column)).abs() < 1e-9, "{column}");
    }
}

#[test]
fn a_hand_that_never_came_up_still_has_an_interval() {
    let rows = WorkDir::new().rows("simulate hand --rounds 10 --seed 1 --table hands");
    let aces = rows.last().unwrap();
    assert_eq!(
        (aces["category"].as_str(), number(aces, "probability_estimate")),
        ("five-aces", 0.0)
    );
    assert!(
        number(aces, "probability_ci_high") > 0.2 && number(aces, "probability_std_error") > 0.0
    );
}

#[test]
fn each_seat_can_have_its_own_strategy() {
    let rows = WorkDir::new().rows("exact hand --players 2 --strategy sum:10 --strategy always");
    let edges = ["1", "2", "table"].map(|seat| metric(&rows, seat, "house_edge"));
    assert_eq!(edges.map(|row| row["strategy"].as_str()), ["sum:10", "always", "sum:10; always"]);
    assert_eq!(edges.map(|row| row["exact_denominator"].as_str()), ["322486272", "1", "644972544"]);
}

#[test]
fn expressions_are_evaluated_exactly_and_with_the_usual_precedence() {
    let dir = WorkDir::new();
    for expression in [
        "SUM>=10",
        "not sum < 10",
        "!!(low + high > 9)",
        "0.1 * sum + 0.2 >= 1.2",
        "sum * 10% >= 100 %",
        "2 * high - gap - 1 - 1 >= 2 + 2 * 3",
        "-sum <= --(-10)",
        "sum > 10 || sum == 10 && equity > 0",
        "sum != 9 and sum >= 9 or pair and not pair",
    ] {
        assert_eq!(
            dir.edge(&format!("hand --strategy '{expression}'")),
            SUM_TEN_EDGE,
            "{expression}"
        );
    }
    assert_eq!(
        dir.edge("hand --strategy 'equity >= 45%'"),
        dir.edge("hand --strategy equity:0.45")
    );
}

#[test]
fn every_threshold_gives_the_same_chart_when_passed_back() {
    let dir = WorkDir::new();
    let rules = "hand --set sides=7 --set play_wager=3";
    let rows = dir.rows(&format!("tune {rules} --rounds 100k --seed 1 --compare '-gap > -2'"));
    assert_eq!(rows.len(), 2 + 13 + 7 + 28 + 1);
    for row in &rows {
        let alone = dir.rows(&format!("exact {rules} --strategy '{}'", row["strategy"]));
        for name in ["fold_rate", "house_edge"] {
            assert_eq!(metric(&alone, "1", name)["exact"], row[name], "{row:?}");
        }
        assert!(
            (number(row, "house_edge") - number(&rows[0], "house_edge") - number(row, "cost"))
                .abs()
                < 1e-9
        );
        assert!(
            (number(row, "cost_estimate") - number(row, "cost")).abs()
                <= 5.0 * number(row, "cost_std_error")
        );
    }
}

#[test]
fn each_rule_of_thumb_gives_the_same_figures_when_passed_back() {
    let dir = WorkDir::new();
    let rules = "hand --set sides=8 --set play_wager=3 --set raise_wager=4 --set ties=dealer";
    let rows = dir.rows(&format!("tune {rules} --rounds 1 --table rules-of-thumb"));
    assert_eq!(column(&rows, "conditions"), ["1", "2", "3"]);
    for row in &rows {
        let alone = dir.rows(&format!("exact {rules} --strategy '{}'", row["strategy"]));
        for name in ["fold_rate", "raise_rate", "house_edge"] {
            assert_eq!(metric(&alone, "1", name)["exact"], row[name], "{row:?}");
        }
    }
}

#[test]
fn a_chart_from_tune_reads_back_as_best_play() {
    let dir = WorkDir::new();
    let rules = "hand --set play_wager=2 --set ties=dealer";
    dir.ok(&format!("tune {rules} --rounds 1000 --out tuned"));
    assert_eq!(
        dir.edge(&format!("{rules} --strategy tuned/starting-hands.csv")),
        "7665901/214990848"
    );
}

#[test]
fn each_row_of_a_sweep_is_what_exact_gives_alone() {
    let dir = WorkDir::new();
    let rows = dir.rows("sweep hand --vary sides=6..7 --vary dealer-qualifies=high-die,pair --vary pays.pair=1,1.5 --vary commission=2%");
    assert_eq!(rows.len(), 8);
    for row in &rows {
        let keys = ["sides", "dealer_qualifies", "pays.pair", "commission"]
            .map(|key| format!("--set {key}={}", row[key]));
        let alone = dir.rows(&format!("exact hand {}", keys.join(" ")));
        assert_eq!(metric(&alone, "table", "house_edge")["exact"], row["house_edge"]);
        assert_eq!(metric(&alone, "1", "fold_rate")["exact"], row["fold_rate"]);
        assert!(
            (number(metric(&alone, "1", "variance"), "exact").sqrt() - number(row, "std_dev"))
                .abs()
                < 1e-9
        );
    }
    let rows = dir.rows("sweep craps --vary players=2,3 --vary 'win=[7],[7,11]'");
    assert_eq!(column(&rows, "win"), ["[7]", "[7,11]", "[7]", "[7,11]"]);
    assert_eq!(
        (rows[3]["first_mover_advantage"].as_str(), rows[3]["fold_rate"].as_str()),
        ("0.0233008001407", "")
    );
}

#[test]
fn a_search_for_an_edge_lists_fewest_changes_first_and_keeps_the_keys_that_were_set() {
    let dir = WorkDir::new();
    let rows = dir.rows("sweep hand --edge 2%..4%");
    assert!(rows.iter().all(|row| (0.02..=0.04).contains(&number(row, "house_edge"))));
    assert!(rows.iter().map(|row| number(row, "changes")).is_sorted());
    assert!(rows[0]["changes"] == "1");
    assert!(dir.ok("sweep craps --edge 50%..60% --format csv").starts_with("rake,house_edge,"));
    let with_ties_set = dir.rows("sweep hand --set ties=push --edge 2%..4%");
    assert!(rows[0].contains_key("ties"));
    assert!(!with_ties_set[0].contains_key("ties"));
}

#[test]
fn a_search_for_an_edge_counts_the_safe_rule_sets_and_puts_them_first() {
    let dir = WorkDir::new();
    for edge in ["2%..4%", "3%"] {
        let text =
            on_one_line(&dir.ok(&format!("sweep hand --edge {edge} --strategy sum:6 --out out")));
        let rows = parse_csv(&dir.read("out/sweep.csv"));
        let is_beaten = || rows.iter().map(|row| number(row, "best_play_house_edge") < 0.0);
        let beaten = is_beaten().filter(|&it| it).count();
        assert!(is_beaten().is_sorted());
        assert!(0 < beaten);
        assert!(beaten < rows.len());
        let caution = format!("In {beaten} of these, good players beat the house on the ante.");
        assert_says(&text, &[&caution, "The safe ones come first."]);
    }
    let rows = dir.rows("sweep hand --vary ties=push,dealer");
    assert_eq!(column(&rows, "best_play_house_edge"), column(&rows, "house_edge"));
}

#[test]
fn bankroll_compares_systems_and_solves_only_flat_betting() {
    let dir = WorkDir::new();
    let rows = dir.rows("bankroll hand --betting flat --betting paroli --trials 1000 --seed 1");
    assert_eq!(column(&rows, "betting"), [["flat"; 5], ["paroli"; 5]].concat());
    assert_eq!(
        column(&rows[..5], "metric"),
        ["ruin_rate", "goal_rate", "ahead_rate", "mean_net", "mean_rounds"]
    );
    assert!(rows.iter().all(|row| row["exact"].is_empty() == (row["betting"] == "paroli")
        && row["exact_numerator"].is_empty()));
    assert_eq!(dir.rows("bankroll hand --trials 10 --table percentiles").len(), 121);
}

#[test]
fn a_mean_net_that_depends_on_rare_nights_has_no_error_or_interval() {
    let rows = WorkDir::new().rows(
        "bankroll hand --set ties=dealer --set max_ante=1B --purse 1B --betting martingale --seed 2",
    );
    let mean_net = metric(&rows, "1", "mean_net");
    assert!(["std_error", "ci_low"].iter().all(|it| mean_net[*it].is_empty()));
}

#[test]
fn limits_at_the_ends_of_the_search_are_worded_without_a_panic() {
    let dir = WorkDir::new();
    for rest in [
        "--cost 1M",
        "--cost 1M --purse 1e15",
        "--cost 999,999",
        "--cost 1,000,001",
        "--cost 999,999 --step 1001",
        "--cost 1 --step 1B",
        "--cost 0 --step 600M --purse 1e15 --bank 0",
    ] {
        let text = dir.ok(&format!("limits craps --set rake=0.01% --night-rounds 5 {rest}"));
        assert_says(&text, &["30 nights of 5 rounds", "Bank runs out"]);
    }
    let rows = dir.rows("limits craps --set rake=0.01% --night-rounds 5 --cost 1M");
    assert_eq!(rows[0]["lowest_minimum"], "1000000000");
}
