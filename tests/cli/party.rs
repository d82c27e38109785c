//! A party: a crowd file with no `per_night`, whose guests all sit down as the table opens.

use crate::support::{WorkDir, assert_says, column};

const EVENING: &str =
    "--crowd examples/party.csv --night-rounds 15 --nights 1 --cost 0 --trials 500 --seed 1";
const RULES: &str = "hand --set sides=6 --set ties=dealer";

#[test]
fn everyone_sits_down_every_night_and_the_run_can_be_repeated() {
    let dir = WorkDir::with_copy_of("examples");
    let guests = dir.rows(&format!("takings {RULES} {EVENING} --table guests --out night"));
    assert_eq!(column(&guests, "guest"), ["Agnes", "Bram", "Cato", "Dunya"]);
    assert_eq!(column(&guests, "seated_per_night"), ["1"; 4]);
    assert_says(&dir.read("night/run.toml"), &["players = 4"]);
    assert_eq!(dir.rows("rerun night/run.toml --table guests"), guests);
}

#[test]
fn limits_and_the_report_price_nobody_out_and_name_each_guests_ruin() {
    let dir = WorkDir::with_copy_of("examples");
    for (command, record) in [("limits", "run"), ("report --rounds 1k", "run-hand")] {
        let text = dir.ok(&format!("{command} {RULES} {EVENING} --out {record}"));
        assert_says(&text, &["the party in party.csv", "for Agnes", "for Dunya"]);
        assert_says(&dir.read(&format!("{record}/{record}.toml")), &["max_priced_out = 0.0"]);
        assert!(!dir.read(&format!("{record}/what-if.csv")).contains("stranger"));
    }
}

#[test]
fn a_party_that_cannot_be_seated_is_refused() {
    let dir = WorkDir::with_copy_of("examples");
    dir.write("eight.csv", format!("guest,purse,ante\n{}", "Ann,100,5\n".repeat(8)));
    dir.write("one.csv", "guest,purse,ante\nAnn,100,5\n");
    for command in ["takings", "limits", "report"] {
        dir.fails(2, &format!("{command} hand --crowd eight.csv"), &["1 to 7", "party has 8"]);
        dir.fails(2, &format!("{command} craps --crowd one.csv"), &["2 to 100", "party has 1"]);
        dir.fails(2, &format!("{command} hand {EVENING} --players 3"), &["party of 4", "has 3"]);
    }
    assert_eq!(dir.rows("takings craps --crowd eight.csv --trials 1 --table guests").len(), 8);
}

#[test]
fn a_misspelt_per_night_makes_no_party_and_a_list_of_purses_points_to_one() {
    let dir = WorkDir::new();
    dir.write("crowd.csv", "guest,per_nihgt,purse,ante\nlocal,9,100,5\n");
    dir.fails(2, "takings hand --crowd crowd.csv", &["did you mean `per_night`"]);
    for command in ["bankroll", "limits", "report"] {
        for purses in ["40,100,180,300", "40,80"] {
            dir.fails(2, &format!("{command} hand --purse {purses}"), &["party file"]);
        }
    }
}
