//! Rules and dice in the words that people ordinarily type.

use crate::support::{WorkDir, assert_says, column};

#[test]
fn rules_take_the_words_of_casinos_and_poker() {
    let dir = WorkDir::new();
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
        assert_eq!(dir.rows(&format!("exact {arguments}"))[0]["rules"], rules);
    }
}

#[test]
fn vary_takes_odds_and_ranges_with_units() {
    let dir = WorkDir::new();
    for (vary, key, values) in [
        ("pays.quads=3:2,1,000 to 1,2k", "pays.four-of-a-kind", ["1.5", "1000", "2000"]),
        ("commission=1%..3%", "commission", ["0.01", "0.02", "0.03"]),
        ("sides=d6..d8", "sides", ["6", "7", "8"]),
    ] {
        assert_eq!(column(&dir.rows(&format!("sweep hand --vary '{vary}'")), key), values);
    }
}

#[test]
fn dice_take_hyphens_and_aces() {
    let edge =
        |strategy| WorkDir::new().edge(&format!("hand --set sides=8 --strategy '{strategy}'"));
    assert_eq!([edge("high:A"), edge("high > A - 1")], [edge("high:8"), edge("high:8")]);
    let dir = WorkDir::new();
    let judge = |dice| dir.rows(&format!("judge hand --set sides=10 {dice}"));
    assert_eq!(
        judge("--hand A-9 --dealer 'a 4' --board 3-A-8,6,4"),
        judge("--hand 10,9 --dealer 10,4 --board 3,10,8,6,4")
    );
    assert_eq!(dir.rows("judge craps --rolls 5-7"), dir.rows("judge craps --rolls 5,7"));
}

#[test]
fn a_value_that_could_mean_two_things_is_refused() {
    let dir = WorkDir::new();
    dir.write("rules.toml", "game = 'hand'\npays.five-aces = 2.500");
    for (arguments, cause) in [
        ("exact hand --set pays.five-aces=1.000", "`1.000` is ambiguous: write 1 or 1000"),
        ("exact hand --set 'side.five-aces=25.000 to 1'", "write 25 or 25000"),
        ("exact rules.toml", "line 2: pays.five-aces: `2.500` is ambiguous: write 2.5 or 2500"),
        ("sweep hand --vary pays.five-aces=5,1.000", "write 1 or 1000"),
        ("sweep hand --vary pays.five-aces=1,500,2,500", "seems to group thousands"),
        ("sweep hand --prizes side --edge 3%..6% --odds 50,1,500", "seems to group thousands"),
        ("limits hand --crowd tavern --maximums 1,500,2,500", "seems to group thousands"),
        ("takings hand --antes '1,500, 2,500'", "seems to group thousands"),
        ("takings hand --antes 1,500,2,500", "seems to group thousands"),
        ("sweep hand --edge 0%...5%", "a third dot may be a decimal point"),
        ("sweep hand --edge 0.2%..0.5", "give both ends a % sign"),
        ("exact hand --set 'side.two-pair=1 for 1'", "the stake comes back"),
        ("exact hand --set side.two-pair=0:1", "the stake comes back"),
        ("sweep hand --prizes side --edge 3%..6% --odds '1 for 1,5'", "the stake comes back"),
    ] {
        dir.fails(2, arguments, &[cause]);
    }
}

#[test]
fn an_amount_that_looks_like_a_list_is_refused() {
    let dir = WorkDir::new();
    dir.write("crowd.csv", "guest,per_night,purse,ante\nlocal,4,\"40,100,180\",5\n");
    for (arguments, whole) in [
        ("limits hand --players 4 --purse 40,100,180,300", "40100180300"),
        ("bankroll hand --purse 100,200", "100200"),
        ("takings hand --bank 250,500,750", "250500750"),
        ("exact hand --set max_ante=50,100", "50100"),
        ("takings hand --crowd crowd.csv", "40100180"),
    ] {
        dir.fails(2, arguments, &["looks like a list", &format!("write {whole}")]);
    }
    let nights = |purse| dir.ok(&format!("bankroll hand --purse {purse} --trials 10 --seed 1"));
    assert_eq!(nights("1,000,000"), nights("1M"));
}

#[test]
fn a_value_with_one_meaning_keeps_it() {
    let dir = WorkDir::new();
    for (setting, rules) in [
        ("pays.pair=0.500", "pays.pair=0.5"),
        ("pays.pair=1.50", "pays.pair=1.5"),
        ("commission=2.500%", "commission=2.5%"),
        ("'pays.pair=1 for 1'", "pays.pair=0"),
        ("side.pair=0", ""),
    ] {
        assert_eq!(dir.rows(&format!("exact hand --set {setting}"))[0]["rules"], rules);
    }
    let thousand = dir.ok("exact hand --set ties=dealer --set pays.five-aces=1,000");
    assert_says(&thousand, &["The house edge is -0.76%"]);
    assert_says(&dir.ok("takings hand --antes 5,100,5,100 --trials 1"), &["5, 100, 5 and 100"]);
}
