//! The whole study.

use crate::support::{Desk, assert_says, column, parse_csv};

const QUICK: &str = "--rounds 2k --trials 200 --nights 3 --seed 1";

#[test]
fn the_published_games_are_studied_checked_and_summed_up_on_one_screen() {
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
    assert!(findings.lines().count() <= 22);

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
    assert_eq!(desk.edge("report/run-hand.toml"), "0/1");

    desk.ok(&format!("report {QUICK} --threads 1 --out again"));
    assert!(files == desk.files("again"));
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
