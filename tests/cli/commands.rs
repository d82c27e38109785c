//! What each command answers.

use crate::support::{Desk, SUM_TEN_EDGE, assert_says, column, metric, number};

#[test]
fn one_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let desk = Desk::new();
    for arguments in [
        "simulate hand --players 3 --rounds 1,400,001",
        "simulate craps --players 5 --rounds 1,400,001",
        "simulate craps --rounds 600k --engine plain",
        "tune hand --rounds 1M",
        "bankroll hand --betting martingale --betting fraction:5% --trials 7001",
        "limits hand --set ties=dealer --nights 3 --trials 2001",
    ] {
        let on =
            |threads| desk.ok(&format!("{arguments} --seed 9 --format json --threads {threads}"));
        assert!(on(1) == on(2) && on(1) == on(5), "{arguments}");
    }
}

#[test]
fn exactly_the_rounds_asked_for_are_played_and_none_raises_a_false_alarm() {
    let desk = Desk::new();
    for game in ["hand", "hand --players 7", "craps --players 6"] {
        for engine in ["fast", "plain"] {
            for rounds in ["1", "2", "511", "513"] {
                let rows = desk
                    .rows(&format!("simulate {game} --rounds {rounds} --engine {engine} --seed 1"));
                assert!(rows.iter().all(|row| row["samples"] == rounds
                    && !row.values().any(|cell| cell == "NaN" || cell == "inf")));
            }
        }
    }
}

#[test]
fn a_drawn_seed_is_shown_and_repeats_the_run() {
    let desk = Desk::new();
    let first = desk.rows("simulate craps --rounds 1000");
    assert!(number(&first[0], "seed") < 1e15);
    assert_eq!(
        first,
        desk.rows(&format!("simulate craps --rounds 1000 --seed {}", first[0]["seed"]))
    );
}

#[test]
fn precision_sets_the_width_of_the_interval() {
    let desk = Desk::new();
    for (game, name) in
        [("hand --players 7", "house_edge"), ("craps --players 4", "first_mover_advantage")]
    {
        let rows = desk.rows(&format!("simulate {game} --precision 0.2% --seed 1"));
        let row = metric(&rows, "table", name);
        assert!(
            ((number(row, "ci_high") - number(row, "ci_low")) / 0.004 - 1.0).abs() < 0.01,
            "{row:?}"
        );
    }
    assert_eq!(desk.rows("simulate craps --precision 50% --seed 1")[0]["samples"], "1000");
}

#[test]
fn the_tables_error_allows_for_the_shared_dealer() {
    let rows = Desk::new().rows("simulate hand --players 7 --rounds 1M --seed 1");
    let expected = (105_800_513.0 / 1_259_712.0f64).sqrt() / 7.0 / 1000.0;
    assert!(
        (number(metric(&rows, "table", "house_edge"), "std_error") / expected - 1.0).abs() < 0.01
    );
}

#[test]
fn the_element_of_risk_has_the_error_of_a_ratio() {
    let rows = Desk::new().rows("simulate hand --rounds 10k --seed 1");
    let [edge, risk] = ["house_edge", "element_of_risk"].map(|name| metric(&rows, "1", name));
    for (column, times) in [("estimate", 2.0), ("std_error", 2.0), ("z", 1.0)] {
        assert!((number(risk, column) * times - number(edge, column)).abs() < 1e-9, "{column}");
    }
}

#[test]
fn a_hand_that_never_came_up_still_has_an_interval() {
    let rows = Desk::new().rows("simulate hand --rounds 10 --seed 1 --table hands");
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
    let rows = Desk::new().rows("exact hand --players 2 --strategy sum:10 --strategy always");
    let edges = ["1", "2", "table"].map(|seat| metric(&rows, seat, "house_edge"));
    assert_eq!(edges.map(|row| row["strategy"].as_str()), ["sum:10", "always", "sum:10; always"]);
    assert_eq!(edges.map(|row| row["exact_denominator"].as_str()), ["322486272", "1", "644972544"]);
}

#[test]
fn expressions_are_evaluated_exactly_and_with_the_usual_precedence() {
    let desk = Desk::new();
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
            desk.edge(&format!("hand --strategy '{expression}'")),
            SUM_TEN_EDGE,
            "{expression}"
        );
    }
    assert_eq!(
        desk.edge("hand --strategy 'equity >= 45%'"),
        desk.edge("hand --strategy equity:0.45")
    );
}

#[test]
fn every_threshold_gives_the_same_chart_when_passed_back() {
    let desk = Desk::new();
    let rules = "hand --set sides=7 --set play_wager=3";
    let rows = desk.rows(&format!("tune {rules} --rounds 100k --seed 1 --compare '-gap > -2'"));
    assert_eq!(rows.len(), 2 + 13 + 7 + 28 + 1);
    for row in &rows {
        let alone = desk.rows(&format!("exact {rules} --strategy '{}'", row["strategy"]));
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
fn tune_leads_with_a_rule_of_thumb_and_each_passes_back() {
    let desk = Desk::new();
    let text = desk.ok("tune hand --rounds 1");
    assert!(text.starts_with("Never fold.") && text.lines().count() < 35, "{text}");
    let rules = "hand --set sides=8 --set play_wager=3 --set raise_wager=4 --set ties=dealer";
    assert!(desk.ok(&format!("tune {rules} --rounds 1")).starts_with("Raise if "));
    let rows = desk.rows(&format!("tune {rules} --rounds 1 --table rules-of-thumb"));
    assert_eq!(column(&rows, "conditions"), ["1", "2", "3"]);
    for row in &rows {
        let alone = desk.rows(&format!("exact {rules} --strategy '{}'", row["strategy"]));
        for name in ["fold_rate", "raise_rate", "house_edge"] {
            assert_eq!(metric(&alone, "1", name)["exact"], row[name], "{row:?}");
        }
    }
}

#[test]
fn a_chart_from_tune_goes_straight_back_in() {
    let desk = Desk::new();
    let rules = "hand --set play_wager=2 --set ties=dealer";
    let text = desk
        .ok(&format!("tune {rules} --rounds 1000 --compare always --compare optimal --out tuned"));
    assert_says(&text, &["1 P - - - P P", "gets 3 hands wrong", "2-1 fold", "makes no mistake"]);
    assert_eq!(
        desk.edge(&format!("{rules} --strategy tuned/starting-hands.csv")),
        "7665901/214990848"
    );
}

#[test]
fn tune_craps_gives_each_places_fair_ante() {
    assert_says(
        &Desk::new().ok("tune craps --rounds 1000"),
        &["No choice changes the odds", "0.941", "1.059"],
    );
}

#[test]
fn each_row_of_a_sweep_is_what_exact_gives_alone() {
    let desk = Desk::new();
    let rows = desk.rows("sweep hand --vary sides=6..7 --vary dealer-qualifies=high-die,pair --vary pays.pair=1,1.5 --vary commission=2%");
    assert_eq!(rows.len(), 8);
    for row in &rows {
        let keys = ["sides", "dealer_qualifies", "pays.pair", "commission"]
            .map(|key| format!("--set {key}={}", row[key]));
        let alone = desk.rows(&format!("exact hand {}", keys.join(" ")));
        assert_eq!(metric(&alone, "table", "house_edge")["exact"], row["house_edge"]);
        assert_eq!(metric(&alone, "1", "fold_rate")["exact"], row["fold_rate"]);
        assert!(
            (number(metric(&alone, "1", "variance"), "exact").sqrt() - number(row, "std_dev"))
                .abs()
                < 1e-9
        );
    }
    let rows = desk.rows("sweep craps --vary players=2,3 --vary 'win=[7],[7,11]'");
    assert_eq!(column(&rows, "win"), ["[7]", "[7,11]", "[7]", "[7,11]"]);
    assert_eq!(
        (rows[3]["first_mover_advantage"].as_str(), rows[3]["fold_rate"].as_str()),
        ("0.0233008001407", "")
    );
}

#[test]
fn a_search_for_an_edge_lists_fewest_changes_first_and_warns_of_the_reading() {
    let desk = Desk::new();
    let rows = desk.rows("sweep hand --edge 2%..4%");
    assert!(rows.iter().all(|row| (0.02..=0.04).contains(&number(row, "house_edge"))));
    assert!(rows.iter().map(|row| number(row, "changes")).is_sorted() && rows[0]["changes"] == "1");
    assert_says(
        &desk.run("sweep hand --edge 2%..4%").err,
        &["ties=dealer", "2.75%, but 11.81% if the table plays best five of seven"],
    );
    assert!(desk.ok("sweep craps --edge 50%..60% --format csv").starts_with("rake,house_edge,"));
    let with_ties_set = desk.rows("sweep hand --set ties=push --edge 2%..4%");
    assert!(rows[0].contains_key("ties") && !with_ties_set[0].contains_key("ties"));
}

#[test]
fn bankroll_prints_its_defaults_and_compares_systems() {
    let desk = Desk::new();
    assert_says(
        &desk.ok("bankroll craps"),
        &["Purse 200, ante 5", "120 rounds a night, no goal", "100,000 nights"],
    );
    let rows = desk.rows("bankroll hand --betting flat --betting paroli --trials 1000 --seed 1");
    assert_eq!(column(&rows, "betting"), [["flat"; 5], ["paroli"; 5]].concat());
    assert_eq!(
        column(&rows[..5], "metric"),
        ["ruin_rate", "goal_rate", "ahead_rate", "mean_net", "mean_rounds"]
    );
    assert!(rows.iter().all(|row| row["exact"].is_empty() == (row["betting"] == "paroli")
        && row["exact_numerator"].is_empty()));
    assert_eq!(desk.rows("bankroll hand --trials 10 --table percentiles").len(), 121);
}

#[test]
fn limits_says_what_to_post_or_why_nothing_works() {
    let says = |arguments: &str, phrases| {
        assert_says(&Desk::new().ok(&format!("limits {arguments} --trials 100 --seed 1")), phrases)
    };
    says(
        "hand --set ties=dealer --players 4",
        &["Post a minimum of 4 or 5 and a maximum of 7.", "1 to 100, fail at both ends"],
    );
    says(
        "hand",
        &[
            "No minimum covers any cost",
            "sweep hand --edge",
            "a bank of 5,000, a cost of 50 a night, 30 nights of 120 rounds",
            "from a purse of 200",
        ],
    );
    says(
        "hand --set ties=dealer --players 4 --purse 100",
        &["covering the cost takes 4 or more, but player survival allows at most 2", "a purse of"],
    );
    says(
        "hand --set ties=dealer --players 4 --bank 1000",
        &["every such ante risks the bank too much", "a bank of"],
    );
    says(
        "hand --set ties=dealer --max-ruin 0 --nights 2",
        &["at an ante of 11 the chance of ruin is <0.000001%"],
    );
    says("craps --set rake=5% --players 4", &["no limit", "5 to 1,000, will do", "steps of 5"]);
}
