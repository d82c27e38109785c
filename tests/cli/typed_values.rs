//! Rules and dice in the words that people ordinarily type.

use crate::support::{Desk, assert_says, column};

#[test]
fn rules_take_the_words_of_casinos_and_poker() {
    let desk = Desk::new();
    for (arguments, rules) in [
        ("hand --set pays.trips=3:2", "pays.three-of-a-kind=1.5"),
        ("hand --set 'pays.Quads=30 for 1'", "pays.four-of-a-kind=29"),
        ("hand --set 'pays.high_card=1,000 to 1'", "pays.high-die=1000"),
        (
            "hand --set sides=D8 --set dealer_qualifies=trips",
            "sides=8 dealer_qualifies=three-of-a-kind",
        ),
        ("craps --set dice=d12 --set 'dice=/roll 12' --set rake=1%", "rake=1%"),
    ] {
        assert_eq!(desk.rows(&format!("exact {arguments}"))[0]["rules"], rules);
    }
}

#[test]
fn vary_takes_odds_and_ranges_with_units() {
    let desk = Desk::new();
    for (vary, key, values) in [
        ("pays.quads=3:2,1,000 to 1,2k", "pays.four-of-a-kind", ["1.5", "1000", "2000"]),
        ("commission=1%..3%", "commission", ["0.01", "0.02", "0.03"]),
        ("sides=d6..d8", "sides", ["6", "7", "8"]),
    ] {
        assert_eq!(column(&desk.rows(&format!("sweep hand --vary '{vary}'")), key), values);
    }
}

#[test]
fn dice_take_hyphens_and_aces() {
    let edge = |strategy| Desk::new().edge(&format!("hand --set sides=8 --strategy '{strategy}'"));
    assert_eq!([edge("high:A"), edge("high > A - 1")], [edge("high:8"), edge("high:8")]);
    let desk = Desk::new();
    let judge = |dice| desk.rows(&format!("judge hand --set sides=10 {dice}"));
    assert_eq!(
        judge("--hand A-9 --dealer 'a 4' --board 3-A-8,6,4"),
        judge("--hand 10,9 --dealer 10,4 --board 3,10,8,6,4")
    );
    assert_eq!(desk.rows("judge craps --rolls 5-7"), desk.rows("judge craps --rolls 5,7"));
}

#[test]
fn a_point_that_could_group_thousands_keeps_its_meaning_with_a_warning() {
    let desk = Desk::new();
    desk.write("rules.toml", "game = 'hand'\npays.five-aces = 2.500");
    for (arguments, odds, warning) in [
        (
            "hand --set pays.five-aces=2.500",
            "2.5",
            "--set: pays.five-aces: `2.500` is read as 2.5. If you meant 2500",
        ),
        ("hand --set 'pays.five-aces=5.000 to 1'", "5", "If you meant 5000"),
        ("rules.toml", "2.5", "rules.toml, line 2: pays.five-aces: `2.500` is read as 2.5"),
    ] {
        let finished = desk.run(&format!("exact {arguments} --quiet --format csv"));
        assert_says(&finished.out, &[&format!("pays.five-aces={odds},")]);
        assert_says(&finished.err, &["warning:", warning]);
    }
    for setting in ["pays.pair=0.500", "pays.pair=1.50", "pays.pair=50.000", "commission=2.500%"] {
        let finished = desk.run(&format!("exact hand --quiet --set {setting}"));
        assert!(finished.code == Some(0) && !finished.err.contains("is read as"), "{setting}");
    }
}

#[test]
fn a_rule_under_run_is_warned_of_and_a_record_of_any_command_is_not() {
    let desk = Desk::new();
    for command in [
        "judge hand --hand 1,2 --dealer 3,4 --board 5",
        "sweep craps --vary rake=1%",
        "limits craps --nights 1 --trials 1",
        "bankroll hand --trials 1",
    ] {
        desk.ok(&format!("{command} --out a"));
        let warnings = desk.run("exact a/run.toml --quiet").err;
        assert_eq!(warnings.matches("warning:").count(), 1, "{command}: {warnings}");
        assert_says(&warnings, &["only its rules"]);
    }
    let record = desk.read("a/run.toml");
    let line = record.lines().count() + 1;
    desk.write("a/run.toml", record + "ties = 'dealer'\npays.quads = 2\nGame = 'craps'\n");
    let finished = desk.run("exact a/run.toml --quiet");
    assert_eq!(finished.code, Some(0));
    for (key, line) in ["ties", "pays.quads", "game"].into_iter().zip(line..) {
        assert_says(&finished.err, &[&format!("line {line}: `{key}` is ignored")]);
    }
}
