//! `exact` against figures that were worked out without this program.

use std::fs;

use crate::support::{Row, WorkDir, column, metric, number, parse_csv, project_path};

#[test]
fn exact_gives_every_known_value() {
    let known =
        parse_csv(&fs::read_to_string(project_path("tests/fixtures/known-values.csv")).unwrap());
    assert_eq!(known.len(), 128);
    let scenario = |row: &Row| {
        let rules: String =
            row["rules"].split_whitespace().map(|rule| format!(" --set {rule}")).collect();
        let strategy = if row["strategy"].is_empty() {
            String::new()
        } else {
            format!(" --strategy '{}'", row["strategy"])
        };
        format!("exact {} --players {}{rules}{strategy}", row["game"], row["players"])
    };
    for group in known.chunk_by(|a, b| scenario(a) == scenario(b)) {
        let rows = WorkDir::new().rows(&scenario(&group[0]));
        for expected in group {
            let found = metric(&rows, &expected["seat"], &expected["metric"]);
            assert_eq!(
                [&found["exact_numerator"], &found["exact_denominator"]],
                [&expected["numerator"], &expected["denominator"]],
                "{expected:?}"
            );
            assert!(
                (number(found, "exact") - number(expected, "value")).abs() < 1e-8,
                "{expected:?}"
            );
        }
    }
}

#[test]
fn six_sided_dice_give_the_poker_dice_counts() {
    let rows = WorkDir::new().rows("exact hand --set sides=6 --table hands");
    assert_eq!(
        column(&rows, "ways_in_five_dice"),
        ["480", "3600", "1800", "1200", "120", "300", "150", "5", "120", "1"]
    );
}

#[test]
fn with_a_double_wager_and_ties_to_the_dealer_best_play_folds_three_hands() {
    let rows = WorkDir::new()
        .rows("exact hand --set play_wager=2 --set ties=dealer --table starting-hands");
    let folded: Vec<_> = rows
        .iter()
        .filter(|row| row["action"] == "fold")
        .map(|row| format!("{}-{}", row["high"], row["low"]))
        .collect();
    assert_eq!(folded, ["2-1", "3-1", "4-1"]);
    assert_eq!(rows.len(), 78);
}
