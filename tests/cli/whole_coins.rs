//! Craps in whole coins: `rounding`, `fee` and `--ante`, the search for whole coins, and `fairer`.

use crate::support::{WorkDir, column, metric, number};

#[test]
fn the_edge_is_the_cut_of_the_pot_at_the_ante_and_the_table_says_which() {
    let dir = WorkDir::new();
    let game = "craps --players 3 --set rake=5% --set rounding=nearest --set fee=1";
    for (option, ante, cut) in [("", 5.0, 2.0), ("--ante 9", 9.0, 2.0), ("--ante 10", 10.0, 3.0)] {
        for command in ["exact", "simulate --rounds 1k", "tune --rounds 1k"] {
            let rows = dir.rows(&format!("{command} {game} {option}"));
            let edge = metric(&rows, "table", "house_edge");
            assert!((number(edge, "exact") - cut / (3.0 * ante)).abs() < 1e-11, "{edge:?}");
            assert_eq!(number(edge, "ante"), ante);
        }
    }
    let cuts = dir.rows(&format!("exact {game} --set max_ante=12 --ante 9 --table cuts"));
    assert_eq!(column(&cuts, "ante"), ["5", "6", "8", "9", "10"]);
    assert_eq!(column(&cuts, "cut"), ["2", "2", "2", "2", "3"]);
}

#[test]
fn a_run_at_an_ante_is_repeated_at_that_ante() {
    let dir = WorkDir::new();
    for command in [
        "exact craps",
        "simulate craps --rounds 1k",
        "tune craps --rounds 1k",
        "sweep craps --whole-coins",
        "judge craps --rolls 7",
    ] {
        let first = dir.rows(&format!("{command} --set fee=2 --ante 15 --out out --force"));
        assert_eq!(first, dir.rows("rerun out/run.toml"), "{command}");
    }
}

#[test]
fn a_fee_or_an_ante_that_cannot_be_is_refused() {
    let dir = WorkDir::new();
    dir.fails(2, "exact craps --set fee=0.5", &["fee", "whole number"]);
    dir.fails(2, "exact craps --ante 7.5", &["--ante", "whole number"]);
    dir.fails(2, "exact hand --ante 5", &["--ante", "same at every ante"]);
    dir.fails(2, "judge hand --hand 3,4 --ante 5", &["--antes"]);
    for command in ["exact", "simulate", "tune", "sweep --whole-coins", "judge --rolls 7"] {
        dir.fails(2, &format!("{command} craps --ante 4"), &["--ante", "min_ante is 5"]);
    }
}

#[test]
fn judge_pays_the_pot_in_coins() {
    let arguments = "judge craps --players 3 --set rake=5% --set rounding=up --ante 15 --rolls 2,3";
    let rows = WorkDir::new().rows(arguments);
    let last = ["winner", "pot", "cut", "paid"].map(|name| &rows[1][name]);
    assert_eq!(last, ["3", "45", "3", "42"]);
    assert_eq!(rows[0]["paid"], "");
}

#[test]
fn a_search_for_whole_coins_keeps_just_the_rules_that_pay_them() {
    let dir = WorkDir::new();
    let craps = dir.rows("sweep craps --whole-coins");
    // There are 11 rakes, 4 roundings and 4 fees. Unrounded, only a rake of 0 pays whole coins,
    // and that one is not rounded.
    assert_eq!(craps.len(), (10 * 3 + 1) * 4);
    assert!(craps.iter().all(|row| row["rake"] == "0" || row["rounding"] != "none"));
    let hand = dir.rows(
        "sweep hand --set sides=6 --vary play_wager=1,2 --vary pays.pair=1,1.5 \
         --vary commission=0%,50% --whole-coins",
    );
    let rules =
        hand.iter().map(|row| ["play_wager", "pays.pair", "commission"].map(|key| &row[key]));
    let expected = [["1", "1", "0"], ["1", "1", "0.5"], ["2", "1", "0"], ["2", "1.5", "0"]];
    assert_eq!(rules.collect::<Vec<_>>(), expected);
}

#[test]
fn only_a_sign_for_rules_that_need_small_change_says_so() {
    let dir = WorkDir::new();
    for (rules, needs_it) in [
        ("craps --set rake=5%", true),
        ("craps --set rake=5% --set rounding=down", false),
        ("craps --set rake=5% --set min_ante=20 --set max_ante=20", false),
        ("hand --set sides=6 --set side.pair=1.5", true),
        ("hand --set sides=6 --set commission=1%", true),
        ("hand --set sides=6 --set pays.pair=1.5 --set play_wager=2", false),
    ] {
        assert_eq!(dir.ok(&format!("card {rules} --chat")).contains("small change"), needs_it);
    }
}

#[test]
fn a_sweep_and_a_sign_agree_on_which_rules_need_small_change() {
    let dir = WorkDir::new();
    for (table, expected) in [
        // A pot of 50 antes is raked in whole coins, but not every chair is always taken.
        ("--players 50", &["0"][..]),
        ("--players 2", &["0", "0.5"]),
        ("--players 50 --set min_ante=20 --set max_ante=20", &["0", "0.05", "0.5"]),
    ] {
        let swept =
            dir.rows(&format!("sweep craps {table} --vary rake=0%,2%,5%,50% --whole-coins"));
        assert_eq!(column(&swept, "rake"), expected);
        for rake in ["0", "0.02", "0.05", "0.5"] {
            let sign = dir.ok(&format!("card craps {table} --set rake={rake} --chat"));
            assert_eq!(sign.contains("small change"), !expected.contains(&rake), "{table} {rake}");
        }
    }
}
