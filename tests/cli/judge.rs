//! `judge`, which settles one round from dice that were really rolled.

use crate::support::{WorkDir, assert_says, column, number};

#[test]
fn judge_settles_the_published_example() {
    let arguments = "judge hand --hand 11,9 --hand 11,5 --dealer 4,4 --board 3,12,8,6,4";
    let rows = WorkDir::new().rows(arguments);
    assert_eq!(column(&rows, "seat"), ["1", "2", "dealer"]);
    assert_eq!(column(&rows, "category"), ["high-die", "high-die", "three-of-a-kind"]);
    assert_eq!(column(&rows, "best_five"), ["12 11 9 8 6", "12 11 8 6 5", "4 4 4 12 8"]);
    assert_eq!(
        [column(&rows, "result"), column(&rows, "net")],
        [["lose", "lose", ""], ["-2", "-2", ""]]
    );
}

#[test]
fn judge_follows_the_house_rules() {
    let net = |rules: &str, hand: &str| {
        let rows = WorkDir::new()
            .rows(&format!("judge hand --hand {hand} --dealer 9,2 --board 3,12,8,6,4 {rules}"));
        format!("{} {}", rows[0]["result"], rows[0]["net"])
    };
    assert_eq!(net("", "2,9"), "tie ");
    assert_eq!(net("--set ties=push", "2,9"), "tie 0");
    assert_eq!(
        net(
            "--set ties=player --set pays.high-die=1.5 --set play_wager=2 --set commission=5%",
            "2,9"
        ),
        "tie 3.8"
    );
    assert_eq!(net("--set dealer_qualifies=pair --set commission=5%", "2,7"), "lose 0.95");
    assert_eq!(net("--set kickers=false --set ties=dealer", "11,10"), "tie -2");
}

#[test]
fn judge_gives_the_equity_of_a_round_that_is_partly_rolled() {
    let dir = WorkDir::new();
    let rows = dir.rows("judge hand --hand 12,12 --board 12,12,12");
    assert!(
        (number(&rows[0], "equity") - (1.0 - 0.5 / 144.0)).abs() < 1e-12
            && rows[0]["result"].is_empty()
    );
}

#[test]
fn judge_replays_craps() {
    let dir = WorkDir::new();
    let rows = dir.rows("judge craps --players 3 --rolls 5,1,12,7");
    assert_eq!(
        [column(&rows, "player"), column(&rows, "result")],
        [["1", "2", "2", "3"], ["pass", "again", "out", "win"]]
    );
}

#[test]
fn judge_settles_the_published_round_with_its_folds_and_antes() {
    let round = "judge hand --hand 7,1:fold --hand 2,6:fold --hand 11,9 --hand 11,5:play \
                 --antes 2,1,3,2 --dealer 4,4 --board 3,12,8,6,4";
    let rows = WorkDir::new().rows(round);
    assert_eq!(column(&rows, "played"), ["fold", "fold", "play", "play", ""]);
    assert_eq!(column(&rows, "ante"), ["2", "1", "3", "2", ""]);
    assert_eq!(column(&rows, "coins"), ["-2", "-1", "-6", "-4", ""]);
    assert_eq!(column(&rows, "net"), ["-1", "-1", "-2", "-2", ""]);
    for (row, mistake) in rows.iter().zip([0.945_272, 0.522_975, 0.0, 0.0]) {
        assert!((number(row, "mistake") - mistake).abs() < 1e-6);
    }
}

#[test]
fn roll_offs_go_to_the_seats_that_need_one_in_order() {
    let dir = WorkDir::new();
    let round = "judge hand --set raise_wager=3 --hand 2,9:fold --hand 2,9:raise --hand 12,12 \
                 --hand 9,2 --antes 1,2,1,5 --dealer 9,2 --board 3,12,8,6,4";
    let coins = |more: &str| column(&dir.rows(&format!("{round} {more}")), "coins").join(" ");
    assert_eq!(coins("--roll-off win --roll-off lose"), "-1 8 2 -10 ");
    assert_eq!(coins("--roll-off lose,win"), "-1 -8 2 10 ");
    assert_eq!(coins("--roll-off lose"), "-1 -8 2  ");
    dir.fails(2, &format!("{round} --roll-off win,win,win"), &["--roll-off", "leave 2 tied"]);
    dir.fails(2, &format!("{round} --roll-off draw"), &["--roll-off", "win, lose"]);
}

#[test]
fn a_fold_is_settled_without_the_dice_that_cannot_change_it() {
    let coins = |more: &str| {
        WorkDir::new().rows(&format!("judge hand --hand 4,4:fold --antes 3 {more}"))[0]["coins"]
            .clone()
    };
    let side_bet = "--set side_bet=1 --set side.trips=5";
    assert_eq!([coins(""), coins(side_bet)], ["-3", ""]);
    assert_eq!(coins(&format!("{side_bet} --board 4,1,7,9,12")), "12");
}

#[test]
fn a_round_that_cannot_have_been_played_is_refused() {
    let dir = WorkDir::new();
    dir.fails(2, "judge hand --hand 7,1:fodl", &["--hand", "did you mean `fold`"]);
    dir.fails(2, "judge hand --hand 7,1:raise", &["--hand", "no raise"]);
    dir.fails(2, "judge hand --hand 7,1 --antes 2,1", &["antes for 2", "dice for 1"]);
    dir.fails(2, "judge craps --rolls 7 --antes 5,5", &["for the hand game"]);
    assert_says(&dir.run("judge hand --hand 7,1 --antes 500").err, &["max_ante is 100"]);
}

#[test]
fn a_dealer_below_the_qualifying_hand_concedes_and_no_hands_are_compared() {
    let round = "judge hand --set dealer_qualifies=pair --hand 1,2 --board 3,12,8,6,10 --dealer";
    let concedes = |dealer| {
        let text = WorkDir::new().ok(&format!("{round} {dealer}"));
        assert_ne!(text.contains("does not qualify"), text.contains("Seat 1: "), "{text}");
        text.contains("does not qualify")
    };
    assert_eq!(["4,11", "4,4", "3,3"].map(concedes), [true, false, false]);
}

#[test]
fn advice_rests_on_the_dice_that_the_seat_can_see() {
    let dir = WorkDir::new();
    for (seen, hidden) in [
        ("--set dealer_shown=1 --set play_wager=2 --hand 4,1 --dealer 2", ",2"),
        ("--set board_shown=1 --hand 12,11 --board 2", ",2,3,4,5 --dealer 2"),
        ("--hand 12,11", " --dealer 12,12"),
    ] {
        let [seen, all] = [format!("judge hand {seen}"), format!("judge hand {seen}{hidden}")];
        let advice = dir.ok(&seen).lines().next().unwrap().to_owned();
        assert!(advice.starts_with("Seat 1 should play"));
        assert!(!advice.contains("cannot see"));
        assert_says(&dir.ok(&all), &[&format!("{advice} With the dice that it cannot see, ")]);
        // A seat that saw every die would fold.
        let row = &dir.rows(&all)[0];
        assert!(row["action"] == "play", "{row:?}");
        assert!(number(row, "ev_play") < -1.0, "{row:?}");
    }
}
