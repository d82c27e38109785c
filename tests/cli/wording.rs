//! A figure is never worded so as to mislead.

use crate::support::{Desk, assert_says, column, flowed, metric, number};

fn says(arguments: &str, printed: &[&str], warned: &[&str]) -> String {
    let finished = Desk::new().run(&format!("{arguments} --quiet"));
    assert_eq!(finished.code, Some(0), "{arguments}\n{}", finished.err);
    assert_says(&finished.out, printed);
    assert_says(&finished.err, warned);
    assert_eq!(warned.is_empty(), finished.err.is_empty(), "{arguments}\n{}", finished.err);
    flowed(&finished.out)
}

#[test]
fn a_mean_that_hangs_on_rare_nights_has_a_warning_and_no_interval() {
    let martingale = "bankroll hand --set ties=dealer --set max_ante=1B --purse 1B --betting martingale --seed 2";
    says(martingale, &["Mean net, coins roughly -", "loses 2.75%"], &["too rare", "+17.35"]);
    let rows = Desk::new().rows(martingale);
    assert!(
        ["std_error", "ci_low"].iter().all(|it| metric(&rows, "1", "mean_net")[*it].is_empty())
    );
    let half = "bankroll hand --set max_ante=1B --betting fraction:50% --trials 5k --seed 1";
    says(half, &["Mean net, coins 0.00"], &["-200.00 a night", "true mean is 0"]);
    says("bankroll hand --set ties=dealer --betting martingale --trials 5k --seed 1", &["±"], &[]);
}

#[test]
fn what_is_certain_or_impossible_reads_as_such_and_nothing_else_does() {
    let sure_win = "craps --set start=fixed --set lose=[] --set win=2,3,4,5,6,7,8,9,10,11,12";
    let quick = "--trials 10 --seed 1";
    says(
        &format!("bankroll {sure_win} --goal 300 {quick}"),
        &["Betting flat: reaches the goal on 100% of nights, ruined on 0%, ahead on 100%."],
        &[],
    );
    says(
        &format!("limits hand --set ties=dealer --players 3 --bank 0 --cost 1M --nights 2 {quick}"),
        &["1 -999,990.10 100% "],
        &[],
    );
    says(
        &format!("bankroll hand --purse 240 --goal 480 {quick}"),
        &["goal on <0.000001% of nights, ruined on <0.000001%,"],
        &[],
    );
    says(
        &format!("bankroll hand --purse 242 --goal 483 {quick}"),
        &["goal on 0% of nights, ruined on 0%,"],
        &[],
    );
}

#[test]
fn limits_say_what_must_be_read_beside_the_advice() {
    let commission = "limits hand --set commission=3% --players 4 --trials 3k --seed 1";
    let text = Desk::new().ok(commission);
    assert_says(text.split("Common Man").next().unwrap(), &["Post a", "steps of 50. --step 50"]);
    let stepped = format!("{commission} --step 50 --bank 100k --purse 5k");
    let text = flowed(&Desk::new().ok(&stepped));
    assert!(text.contains(", in steps of 50.") && !text.contains("--step"), "{text}");
    let craps = says("limits craps --set rake=2% --players 6 --seed 1", &["need no bank"], &[]);
    assert!(!craps.contains("trial"), "{craps}");
}

#[test]
fn limits_at_the_ends_of_the_search_are_worded_without_a_panic() {
    let desk = Desk::new();
    for rest in [
        "--cost 1M",
        "--cost 1M --purse 1e15",
        "--cost 999,999",
        "--cost 1,000,001",
        "--cost 999,999 --step 1001",
        "--cost 1 --step 1B",
        "--cost 0 --step 600M --purse 1e15 --bank 0",
    ] {
        let text = desk.ok(&format!("limits craps --set rake=0.01% --night-rounds 5 {rest}"));
        assert_says(&text, &["the cost", "The bank"]);
    }
    let rows = desk.rows("limits craps --set rake=0.01% --night-rounds 5 --cost 1M");
    assert_eq!(rows[0]["lowest_minimum"], "1000000000");
}

#[test]
fn a_strategy_that_is_not_the_best_is_set_beside_best_play() {
    let beatable = "hand --set play_wager=2 --strategy sum:10";
    for command in ["exact", "simulate --rounds 1k", "bankroll --trials 99"] {
        let seed = if command == "exact" { "" } else { "--seed 1" };
        says(
            &format!("{command} {beatable} {seed}"),
            &["Against best play the edge is -0.38%."],
            &["can be beaten"],
        );
    }
    says("exact hand --strategy sum:25", &["edge is exactly 0"], &["sum:25 folds every hand"]);
    says("tune hand --compare sum:25 --rounds 1 --seed 1", &[], &["sum:25 folds every hand"]);
    assert!(!says("exact hand --strategy always", &[], &[]).contains("Against"));
    says(
        "exact hand --players 2 --strategy optimal --strategy sum:10",
        &["Over the whole table, the house edge is 7.29%", "Seat 1's net"],
        &[],
    );
}

#[test]
fn rules_that_good_players_beat_get_no_limits() {
    let desk = Desk::new();
    for (rules, why) in [
        (
            "--set raise_wager=3",
            "best play beats these rules: against it the house edge is -13.06%",
        ),
        ("--set side.pair=5", "the house loses on the side bet"),
    ] {
        let limits = format!("limits hand --set ties=dealer {rules} --seed 1");
        let full_table = format!("{limits} --strategy sum:10 --players 4");
        let crowd = format!("{limits} --crowd tavern --minimums 4 --maximums 10,20 --bank 1M");
        for command in [&full_table, &crowd] {
            let text = flowed(&desk.ok(command));
            assert!(text.starts_with(&format!("No limits are safe, because {why}")), "{text}");
        }
        let row = desk.rows(&full_table).remove(0);
        let found = ["lowest_minimum", "highest_minimum", "highest_maximum", "feasible"];
        assert_eq!(found.map(|name| row[name].as_str()), ["", "", "", "false"]);
        let pairs = desk.rows(&crowd);
        assert_eq!([column(&pairs, "meets_goals"), column(&pairs, "chosen")], [["false"; 2]; 2]);
    }
}

#[test]
fn a_pair_that_earns_less_is_said_to() {
    let limits = "limits craps --set rake=10% --crowd tavern --cost 0 --min-survival 0 --seed 1";
    let text =
        says(&format!("{limits} --minimums 5,20 --maximums 100 --trials 200"), &["less."], &[]);
    assert!(!text.contains("no real gain"), "{text}");
}

#[test]
fn a_sweep_names_the_option_that_is_at_fault() {
    for (rest, start) in [
        ("--vary play_wager=1..3 --strategy sum:6 --strategy sum:8", "--strategy: 2 strategies"),
        ("--vary play_wager=1..3 --players 9", "--players: "),
        ("--vary play_wager=1..3 --set min_ante=200", "--set: "),
        ("--vary play_wager=1..3 --set raise_wager=3", "--vary: raise_wager"),
    ] {
        Desk::new().fails(2, &format!("sweep hand {rest}"), &[&format!("error: {start}")]);
    }
}

#[test]
fn a_sweep_counts_the_safe_rule_sets_and_puts_them_first() {
    let desk = Desk::new();
    let none = "77 of 1,512 rule sets have a house edge from 2% to 4%; none is safe";
    assert!(flowed(&desk.ok("sweep hand --edge 2%..4% --strategy sum:8")).starts_with(none));
    let prizes = "sweep hand --prizes side --odds 1,5,50 --edge 1%..99% --set raise_wager=3";
    assert_says(&desk.ok(prizes), &["99%, but the game is not safe"]);
    for edge in ["2%..4%", "3%"] {
        let search = format!("sweep hand --edge {edge} --strategy sum:6");
        let rows = desk.rows(&search);
        let is_beaten = || rows.iter().map(|row| number(row, "best_play_house_edge") < 0.0);
        let beaten = is_beaten().filter(|&it| it).count();
        assert!(is_beaten().is_sorted() && 0 < beaten && beaten < rows.len());
        let text = flowed(&desk.ok(&search));
        let first_sentence = text.split(". ").next().unwrap().replace(',', "");
        assert_says(&first_sentence, &[&format!("; {} are safe", rows.len() - beaten)]);
    }
    let rows = Desk::new().rows("sweep hand --vary ties=push,dealer");
    assert_eq!(column(&rows, "best_play_house_edge"), column(&rows, "house_edge"));
}

#[test]
fn one_edge_puts_the_nearest_rule_sets_first() {
    let arguments = "sweep hand --vary commission=1%..5% --edge 2.6%";
    says(arguments, &["nearest to a house edge of 2.6% is commission=3%"], &[]);
    let rows = Desk::new().rows(arguments);
    assert_eq!(column(&rows, "house_edge"), ["0.03", "0.02", "0.04", "0.01", "0.05"]);
}

#[test]
fn a_key_that_a_sweep_varies_is_not_among_its_other_rules() {
    let desk = Desk::new();
    desk.write("house.toml", "game = 'hand'\nties = 'dealer'\nplay_wager = 2\n");
    let printed = desk.run("sweep house.toml --vary ties=push,player").out;
    assert_says(&printed, &["Other rules: play_wager=2."]);
}

#[test]
fn a_sentence_does_not_call_a_rule_set_no_change() {
    let printed = ["of 0% is the unchanged game, with 0%", "no change 0%"];
    says("sweep craps --edge 0%", &printed, &["the unchanged game gives a first-mover advantage"]);
}

#[test]
fn a_take_that_never_varies_is_no_good_night() {
    let raked = "takings craps --set rake=5% --antes 10,10 --trials 10 --seed 1";
    says(&format!("{raked} --took 120"), &["A take of 120 is what every night takes"], &[]);
}

#[test]
fn a_take_at_either_end_of_what_can_happen_is_not_put_down_to_luck() {
    let fixed = "takings hand --set ties=dealer --antes 10,10,10 --trials 10 --seed 1";
    says(&format!("{fixed} --took 7199"), &["is an unusually good night: >99.99%"], &[]);
    says(&format!("{fixed} --took 7200"), &["is the most that these rules allow"], &[]);
    says(&format!("{fixed} --took -7201"), &["cannot happen under these rules"], &[]);
    let crowd = "takings hand --crowd tavern --players 4 --trials 20 --seed 1 --took 100000";
    says(crowd, &["is at least as good as any night that was played"], &[]);
}

#[test]
fn a_key_under_the_wrong_heading_is_told_where_to_go() {
    let desk = Desk::new();
    desk.write("house.toml", "game = 'hand'\n[pays]\npair = 2\nmin_ante = 4\n");
    desk.fails(2, "exact house.toml", &["line 4", "`min_ante` does not belong under `[pays]`"]);
}
