//! What each release promised: its stored files still open, and its tables keep their columns.
//!
//! Add to these tests, but never change what one of them checks.

use oddsmith::{Crowd, Guest, Rules, Takings, parse_betting, parse_strategy};

use crate::support::{WorkDir, column, project_path};

#[test]
fn files_stored_with_0_1_0_still_open_whole() {
    let dir = WorkDir::with_copy_of("tests/fixtures/0.1.0");
    let rules =
        |file: &str| dir.rows(&format!("exact tests/fixtures/0.1.0/{file}"))[0]["rules"].clone();
    let every_hand_key = "sides=8 selection=best-five kickers=false low_straight=true ties=push play_wager=3 \
        pays.high-die=0 pays.pair=0.5 pays.two-pair=1.25 pays.three-of-a-kind=2 pays.straight=3 pays.full-house=4 \
        pays.four-of-a-kind=5 pays.five-of-a-kind=50 pays.top-straight=60 pays.five-aces=10000 \
        dealer_qualifies=pair commission=2.5% min_ante=2 max_ante=250";
    assert_eq!([rules("hand.toml"), rules("run.toml")], [every_hand_key; 2]);
    assert_eq!(
        rules("craps.toml"),
        "dice=2d6 win=[7] lose=[2,12] start=fixed rake=1.25% min_ante=10 max_ante=500"
    );
    let chart = "--strategy tests/fixtures/0.1.0/starting-hands.csv";
    assert_eq!(
        dir.edge(&format!("hand --set play_wager=2 --set ties=dealer {chart}")),
        "7665901/214990848"
    );
}

#[test]
fn rules_and_charts_stored_with_0_2_0_still_open_whole() {
    let dir = WorkDir::with_copy_of("tests/fixtures/0.2.0");
    let rules =
        |file: &str| dir.rows(&format!("exact tests/fixtures/0.2.0/{file}"))[0]["rules"].clone();
    let every_new_key = "sides=8 play_wager=2 raise_wager=3 commission=10% side_bet=1 \
        bonus.high-die=0.01 bonus.pair=0.02 bonus.two-pair=0.05 bonus.three-of-a-kind=0.1 bonus.straight=0.25 \
        bonus.full-house=0.5 bonus.four-of-a-kind=1 bonus.five-of-a-kind=5 bonus.top-straight=2 bonus.five-aces=100 \
        side.high-die=0.01 side.pair=0.02 side.two-pair=0.05 side.three-of-a-kind=0.1 side.straight=1.5 \
        side.full-house=2 side.four-of-a-kind=4 side.five-of-a-kind=20 side.top-straight=10 side.five-aces=500";
    assert_eq!([rules("hand.toml"), rules("run-takings.toml")], [every_new_key; 2]);
    // The chart folds, plays and raises just as best play does.
    let game = "tests/fixtures/0.2.0/hand.toml";
    let charted = dir.edge(&format!("{game} --strategy tests/fixtures/0.2.0/starting-hands.csv"));
    assert_eq!([charted, dir.edge(game)], ["-70275695/67108864"; 2]);
}

#[test]
fn a_crowd_stored_with_0_2_0_still_opens_whole() {
    let stored = |file: &str| project_path(&format!("tests/fixtures/0.2.0/{file}"));
    let chart = parse_strategy(&stored("starting-hands.csv").to_string_lossy()).unwrap();
    let chaser = Guest::new("chaser", 1.0, 400, 3).top_ante(4).rounds(15).goal(500);
    let written = Crowd::new([
        Guest::new("student", 2.5, 300, 2).top_ante(6).rounds(20).strategy(chart),
        (chaser.strategy(parse_strategy("sum:6; raise pair").unwrap()))
            .betting(parse_betting("martingale").unwrap()),
        Guest::new("passer-by", 0.5, 2000, 10),
    ]);
    let opened = Crowd::open(stored("crowd.csv")).unwrap();
    for minimum in ["4", "5", "7"] {
        let rules = Rules::open(stored("hand.toml")).unwrap().with("min_ante", minimum).unwrap();
        let play = |crowd| Takings::new(1).trials(5).run(&rules, crowd).unwrap().guests().to_vec();
        assert_eq!(play(&opened), play(&written));
    }
}

#[test]
fn records_of_play_stored_with_0_2_0_still_open_whole() {
    let dir = WorkDir::with_copy_of("tests/fixtures/0.2.0");
    let table = |file: &str, table: &str| {
        let folder = "tests/fixtures/0.2.0";
        dir.rows(&format!("audit {folder}/hand.toml {folder}/{file} --table {table}"))
    };
    let accounts = table("hands.csv", "accounts");
    assert_eq!(column(&accounts, "player"), ["Ann", "Bob", "table"]);
    assert_eq!(column(&accounts, "take"), ["-88.2", "-5.25", "-93.45"]);
    assert_eq!(column(&accounts, "mispaid"), ["0", "3.7", "3.7"]);
    let faces = table("rolls.csv", "faces");
    let seen = faces.iter().filter(|row| row["count"] != "0");
    let seen = seen.map(|row| ["player", "sides", "face", "count"].map(|it| &*row[it]).join(" "));
    assert_eq!(seen.collect::<Vec<_>>(), ["Ann 8 1 3", "Ann 8 8 40", "Cy 6 2 5"]);
}

#[test]
fn files_stored_with_0_3_0_still_open_whole() {
    let (dir, folder) = (WorkDir::with_copy_of("tests/fixtures/0.3.0"), "tests/fixtures/0.3.0");
    let rules = |file: &str| dir.rows(&format!("exact {folder}/{file}.toml"))[0]["rules"].clone();
    assert_eq!(
        ["hand", "craps", "advised"].map(rules),
        [
            "sides=6 ties=dealer play_wager=3 raise_wager=4 dealer_shown=1 board_shown=1",
            "rake=5% rounding=up fee=2 min_ante=15",
            "fee=1",
        ]
    );
    // The chart of positions folds, plays and raises just as best play does.
    let game = format!("{folder}/hand.toml");
    let charted = dir.edge(&format!("{game} --strategy {folder}/positions.csv"));
    assert_eq!([charted, dir.edge(&game)], ["2539/629856"; 2]);

    let accounts = dir.rows(&format!("audit {game} {folder}/hands.csv --table accounts"));
    assert_eq!(column(&accounts, "take"), ["-40", "20", "-20"]);
    assert_eq!(column(&accounts, "mispaid"), ["0", "-5", "-5"]);
    let takings = format!("takings {game} --crowd {folder}/crowd.csv --trials 1 --table guests");
    assert_eq!(column(&dir.rows(&takings), "guest"), ["student", "watcher"]);
}

#[test]
fn files_stored_with_0_4_0_still_open_whole() {
    let (dir, folder) = (WorkDir::with_copy_of("tests/fixtures/0.4.0"), "tests/fixtures/0.4.0");
    let rules = |file: &str| dir.rows(&format!("exact {folder}/{file}.toml"))[0]["rules"].clone();
    assert_eq!(["craps", "advised"].map(rules), ["rake=5% rounding=nearest rake_cap=3", "fee=1"]);
    // The chart by the dealer's die folds and plays just as best play does.
    let game = format!("{folder}/hand.toml");
    let charted = dir.edge(&format!("{game} --strategy {folder}/by-dealer.csv"));
    assert_eq!([charted, dir.edge(&game)], ["16421/104976"; 2]);

    let accounts = dir.rows(&format!("audit {game} {folder}/hands.csv --table accounts"));
    assert_eq!(column(&accounts, "take"), ["2", "-35", "-33"]);
    assert_eq!(column(&accounts, "mispaid"), ["0"; 3]);
    let faces = dir.rows(&format!("audit {game} {folder}/rolls.csv --table faces"));
    assert_eq!(column(&faces, "count"), ["3", "0", "0", "0", "0", "40"]);

    let guests = |file: &str| {
        dir.rows(&format!(
            "takings {game} --crowd {folder}/{file} --trials 1 --seed 1 --table guests"
        ))
    };
    assert_eq!(column(&guests("party.csv"), "guest"), ["Ana", "8-Ball"]);
    assert_eq!(column(&guests("party.csv"), "seated_per_night"), ["1"; 2]);
    let stays = guests("regulars.csv").into_iter().map(|row| row["mean_rounds"].parse::<f64>());
    assert!(stays.zip([20.0, 15.0]).all(|(rounds, most)| rounds.unwrap() <= most));
}

#[test]
fn a_folder_written_by_0_4_0_is_known_as_oddsmiths_own() {
    let folder = "tests/fixtures/folder-0.4.0";
    let dir = WorkDir::with_copy_of(folder);
    dir.ok(&format!("exact craps --players 3 --out {folder}"));
    assert!(dir.read(&format!("{folder}/run.toml")).contains("players = 3"));
}

#[test]
fn every_table_of_0_2_0_keeps_its_columns() {
    let dir = WorkDir::with_copy_of("examples");
    let (takings, audit) = ("takings hand --trials 1", "audit hand examples/published-round.csv");
    for (arguments, columns) in [
        ("exact hand --table starting-hands", "ev_raise"),
        ("exact hand --table returns", "wager,category,result,net,probability,contribution"),
        (
            "sweep hand --prizes side --odds 1,5 --edge 0%..100%",
            "side.high-die,side.five-aces,edge,std_dev,hit_rate",
        ),
        (
            "tune hand --rounds 1 --table rules-of-thumb",
            "conditions,strategy,fold_rate,house_edge,cost",
        ),
        (
            "bankroll hand --purse 5 --goal 9 --betting best --trials 1 --table plan",
            "rounds_left,purse,ante,goal_rate",
        ),
        (
            &format!("{takings} --table guests"),
            "guest,seated_per_night,mean_rounds,take_per_night,ruin_rate",
        ),
        (&format!("{takings} --table bank"), "night,p5,p25,p50,p75,p95"),
        (
            "limits craps --crowd tavern --trials 1",
            "minimum,maximum,profit_per_night,profit_per_night_std_error,house_ruin,house_ruin_std_error,guest_survival,guest_survival_std_error,priced_out_rate,priced_out_rate_std_error,meets_goals,chosen",
        ),
        ("judge hand --hand 1,2", "played,ante,coins,mistake"),
        (audit, "player,sides,test,samples,statistic,p_value,flagged"),
        (
            &format!("{audit} --table accounts"),
            "player,rounds,anted,take,expected,mistakes,mispaid,luck,luck_at_or_below",
        ),
        (&format!("{audit} --table mispayments"), "line,round,player,paid,due"),
        (&format!("{audit} --table faces"), "player,sides,face,count"),
    ] {
        let rows = dir.rows(arguments);
        assert!(columns.split(',').all(|column| rows[0].contains_key(column)), "{arguments}");
    }
}

#[test]
fn every_table_keeps_its_columns() {
    let metrics = "game,rules,players,seat,strategy,metric,samples,seed,estimate,std_error,ci_low,ci_high,exact,exact_numerator,exact_denominator,z";
    let report = "report craps --players 2 --rounds 1 --trials 1";
    for (arguments, columns) in [
        ("exact hand", metrics),
        ("simulate craps --rounds 1", metrics),
        ("bankroll hand --trials 1", &format!("{metrics},betting")),
        ("exact hand --table starting-hands", "low,high,chance,win,tie,equity,ev_play,action"),
        (
            "simulate hand --rounds 1 --table hands",
            "category,ways_in_five_dice,probability,probability_estimate,probability_std_error,probability_ci_low,probability_ci_high",
        ),
        ("exact hand --table payouts", "seat,net,probability,contribution"),
        ("exact craps --table chairs", "chair,start_rate,win_rate"),
        ("bankroll hand --trials 1 --table percentiles", "betting,round,p5,p25,p50,p75,p95"),
        (
            "judge hand --hand 1,2",
            "seat,category,best_five,result,net,equity,win,tie,ev_play,action",
        ),
        ("judge craps --rolls 7", "roll,player,total,result"),
        (
            "tune hand --rounds 1",
            "strategy,fold_rate,house_edge,cost,cost_estimate,cost_std_error,samples",
        ),
        (
            "sweep craps --vary players=2",
            "players,house_edge,fold_rate,std_dev,first_mover_advantage,changes,other_reading_house_edge,other_reading_first_mover_advantage",
        ),
        (
            "limits craps --table antes",
            "ante,profit_per_night,house_ruin,player_survival,method,take_per_night,take_std_dev,losing_night",
        ),
        (
            "limits craps",
            "lowest_minimum,highest_minimum,highest_maximum,feasible,method,house_ruin,house_ruin_estimate,house_ruin_std_error,wanted_max,bank_for_wanted_max,rounds_to_outweigh_luck,whole_coin_step",
        ),
        (
            report,
            "game,rules,players,strategy,rounds,win_rate,win_rate_exact,house_edge,house_edge_exact,first_mover_advantage,first_mover_advantage_exact,agrees",
        ),
        (&format!("{report} --table convergence"), "metric,rounds,estimate,std_error,exact"),
    ] {
        let rows = WorkDir::new().rows(arguments);
        assert!(columns.split(',').all(|column| rows[0].contains_key(column)), "{arguments}");
    }
}

#[test]
fn a_chart_may_have_a_numbered_note_that_fills_every_column() {
    let (dir, chart) = (WorkDir::new(), crate::support::sum_ten_csv());
    let with_notes: String = chart.lines().map(|line| format!("note,{line}\n")).collect();
    dir.write("chart.csv", with_notes + "#1 try,5,7,maybe\n");
    assert_eq!(dir.edge("hand --strategy chart.csv"), crate::support::SUM_TEN_EDGE);
}
