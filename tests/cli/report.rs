//! The whole study.

use crate::support::{Desk, assert_says, column, flowed, number, parse_csv};

const QUICK: &str = "--rounds 2k --trials 200 --nights 3 --seed 1";

#[test]
fn the_published_games_are_studied_checked_and_summed_up_briefly() {
    let desk = Desk::new();
    let findings = desk.ok(&format!("report {QUICK}"));
    assert_says(
        &findings,
        &[
            "exactly 0",
            "never folds",
            "under 10",
            "14.58%",
            "8/17",
            "8/15",
            "No seat gains from going first",
        ],
    );
    assert!(findings.lines().count() <= 36, "{findings}");

    let summary = parse_csv(&desk.read("report/summary.csv"));
    assert_eq!(column(&summary, "agrees"), ["true"; 22]);
    assert!(
        summary
            .iter()
            .all(|row| row["first_mover_advantage"].is_empty() == (row["game"] == "hand"))
    );
    let files = desk.files("report");
    for (name, text) in files.iter().filter(|(name, _)| name.ends_with(".csv")) {
        assert!(text.starts_with("game,rules,players,strategy,"), "{name}");
        assert!(!parse_csv(text).is_empty(), "{name}");
    }
    let page = desk.read("report/index.html");
    assert_eq!(
        [
            page.matches("<svg").count(),
            files.iter().filter(|(name, _)| name.ends_with(".svg")).count()
        ],
        [9, 9]
    );
    assert!(
        ["http", "src=", "url(", "@import", "<script", "NaN"]
            .iter()
            .all(|outside| !page.contains(outside))
    );
    assert_says(&page, &["Element of risk", "Hit rate", "1,000,000", "Rules assumed"]);
    assert!(!page.contains("oddsmith sweep") && !findings.contains("oddsmith"));
    assert_eq!(desk.edge("report/run-hand.toml"), "0/1");

    desk.ok(&format!("report {QUICK} --threads 1 --out again"));
    assert!(files == desk.files("again"));
}

#[test]
fn a_game_with_no_edge_gets_a_rule_to_change_and_limits_beside_what_they_assume() {
    let desk = Desk::new();
    let findings = desk.ok("report hand --rounds 1k --trials 2500 --seed 1");
    let advice = "for an edge of 2.75%. Post a minimum of 4 and a maximum of 40";
    let assumed = "a bank of 5,000, a cost of 50 a night, 30 nights of 120 rounds, and the tavern \
                   crowd (an illustration) at 7 chairs";
    let cautions = ["played best, the chance that the bank runs out", "11.81% if the table plays"];
    assert_says(&findings, &["play with ties to the dealer (ties=dealer),", advice, assumed]);
    let page = desk.read("report/index.html");
    assert_says(&page, &["play with ties to the dealer,", advice, assumed, "<td>4 to 40</td>"]);
    [&findings, &page].into_iter().for_each(|text| assert_says(text, &cautions));
    let rows = parse_csv(&desk.read("report/candidates.csv"));
    let chosen = rows.iter().find(|row| row["rules"] == "ties=dealer" && row["chosen"] == "true");
    assert_eq!(["players", "minimum", "maximum"].map(|it| &chosen.unwrap()[it]), ["7", "4", "40"]);
}

#[test]
fn a_rule_is_changed_only_if_it_must_be_and_by_the_least_that_will_do() {
    let desk = Desk::new();
    let changes = |arguments: &str| {
        let findings = desk.ok(&format!("report {arguments} --players 7 {QUICK}"));
        let rows = parse_csv(&desk.read("report/candidates.csv"));
        let mut rules: Vec<_> = column(&rows, "rules").into_iter().map(String::from).collect();
        rules.dedup();
        (rules.split_off(1).join("; "), findings)
    };
    for (arguments, expected, says) in [
        ("craps --set rake=5%", "", "cost. A higher maximum would change nothing."),
        ("craps --cost 0", "rake=2%", "has no edge, so change one rule"),
        ("craps --set rake=2%", "rake=3%", "No limits were found that meet every goal, so"),
        ("craps --step 100", "rake=2%", "It would not be enough to play with a rake of 2%"),
        ("craps --step 100 --set rake=4%", "", "No pair of limits in steps of 100"),
        (
            "hand --cost 200",
            "dealer_qualifies=pair; commission=5%",
            "change one rule: play with a dealer",
        ),
        // No change lands in the usual range, so the nearest above or below it is offered.
        ("hand --set sides=6 --set ties=player", "sides=6 ties=dealer", "edge of 14.87%. No one"),
        (
            "hand --set ties=dealer --set raise_wager=3",
            "ties=dealer raise_wager=3 commission=10%",
            "(commission=10%), for an edge of 1.60%",
        ),
        ("hand --set pays.pair=5", "", "no single usual change"),
        ("hand --set ties=dealer --set side.pair=5", "", "the house loses on the side bet"),
    ] {
        let (found, findings) = changes(arguments);
        assert_eq!(found, expected, "{arguments}");
        assert_says(&findings, &[says]);
    }
}

#[test]
fn limits_say_if_they_leave_out_the_side_bet_or_much_of_the_crowd() {
    let (desk, quick) = (Desk::new(), "--nights 1 --trials 100 --seed 1");
    let game = "hand --set sides=6 --set ties=dealer --set side.five-aces=5";
    for command in ["takings", "limits", "limits --crowd tavern --maximums 10 --max-ruin 50%"] {
        let says_so = |side_bet| {
            let text = desk.ok(&format!("{command} {game} --set side_bet={side_bet} {quick}"));
            flowed(&text).contains("only if nobody makes the side bet")
        };
        assert_eq!([0, 1].map(says_so), [true, false], "{command}");
    }
    let dear = format!(
        "limits craps --set rake=5% --crowd tavern --minimums 10 --maximums 10 --cost 0 --min-survival 0 {quick}"
    );
    assert_says(&desk.ok(&dear), &["of those who come will not sit down", "need parts of a coin"]);
}

#[test]
fn only_a_crowd_that_was_asked_for_must_fit_the_nights() {
    let desk = Desk::new();
    let short = format!("report craps --set rake=5% --players 3 --night-rounds 5 {QUICK}");
    assert_says(&desk.ok(&short), &["The built-in crowd does not fit"]);
    desk.fails(2, &format!("{short} --crowd tavern"), &["per_night"]);
    desk.write("pair.csv", "guest,per_night,purse,ante\nrich,5,1M,1000\n");
    assert_says(
        &desk.ok(&format!("{short} --crowd pair.csv")),
        &["the crowd in pair.csv at 3 chairs", "whole coins only at antes in steps of"],
    );
}

#[test]
fn nights_that_will_be_compared_share_their_ante_and_the_full_tables_size() {
    let desk = Desk::with_copy_of("examples");
    desk.ok(&format!("report craps examples/house.toml {QUICK}"));
    let [nights, antes] =
        ["bankroll", "antes"].map(|table| parse_csv(&desk.read(&format!("report/{table}.csv"))));
    assert!(nights.iter().all(|row| row["ante"] == "5" && row["players"] == "4"));
    for night in nights.iter().filter(|row| row["metric"] == "ruin_rate") {
        let full = antes.iter().find(|row| row["game"] == night["game"] && row["ante"] == "5");
        assert!(
            (number(night, "exact") + number(full.unwrap(), "player_survival") - 1.0).abs() < 1e-9
        );
    }
    for (_, plot) in desk.files("report").iter().filter(|(name, _)| name.ends_with(".svg")) {
        assert!(plot.contains("Cretzer Craps, as published") || plot.contains("(house.toml)"));
    }
}

#[test]
fn the_prose_follows_the_rules_and_set_goes_to_each_game_that_has_the_key() {
    let findings =
        Desk::new().ok(&format!("report --set play_wager=2 --set rake=3% --players 2 {QUICK}"));
    assert_says(
        &findings,
        &[
            "-0.38% of the ante: the players have the advantage",
            "folds only 2-1, 3-1 and 4-1",
            "exactly 3% of every ante",
        ],
    );
    assert!(!findings.contains("never folds"));
}

#[test]
fn the_maths_sheet_gives_chair_ones_own_edge() {
    let desk = Desk::new();
    desk.ok(&format!(
        "report craps --players 2 --set start=fixed --set rake=5% --set dice=2d6 {QUICK}"
    ));
    assert_says(&desk.read("report/index.html"), &["House edge, per ante</td><td>-1.33%"]);
}

#[test]
fn every_table_that_is_written_can_be_printed() {
    let desk = Desk::new();
    let arguments = "report --players 2 --strategy always --rounds 1 --trials 1 --nights 1 --night-rounds 1 --seed 1";
    desk.ok(arguments);
    assert!(desk.path("report/summary.csv").exists());
    for (name, text) in desk.files("report") {
        if let Some(table) = name.strip_suffix(".csv") {
            assert_eq!(desk.ok(&format!("{arguments} --table {table} --format csv")), text);
        }
        assert!(!text.contains("NaN"), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn markup_in_a_name_or_an_expression_stays_text() {
    let desk = Desk::new();
    desk.write("<script>&.toml", "game = \"hand\"\nmin_ante = 500\nmax_ante = 500");
    desk.ok(&format!(
        "report '<script>&.toml' '<script>&.toml' --strategy 'low<high&&sum>4' --players 1 {QUICK}"
    ));
    assert_says(
        &desk.read("report/index.html"),
        &["&lt;script&gt;&amp;.toml", "low&lt;high&amp;&amp;sum&gt;4"],
    );
    let files = desk.files("report");
    assert!(files.iter().all(|(name, text)| !text.contains("<script") && !name.contains('<')));
    assert!(files.iter().any(|(name, _)| name == "run-script-2.toml"));
}
