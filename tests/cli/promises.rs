//! What each release promised. Add to these; never change them.

use crate::support::Desk;

#[test]
fn files_stored_with_0_1_0_still_open_whole() {
    let desk = Desk::with_copy_of("tests/fixtures/0.1.0");
    let rules =
        |file: &str| desk.rows(&format!("exact tests/fixtures/0.1.0/{file}"))[0]["rules"].clone();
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
        desk.edge(&format!("hand --set play_wager=2 --set ties=dealer {chart}")),
        "7665901/214990848"
    );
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
        let rows = Desk::new().rows(arguments);
        assert!(columns.split(',').all(|column| rows[0].contains_key(column)), "{arguments}");
    }
}

#[test]
fn a_chart_may_have_a_numbered_note_that_fills_every_column() {
    let (desk, chart) = (Desk::new(), crate::support::sum_ten_csv());
    let with_notes: String = chart.lines().map(|line| format!("note,{line}\n")).collect();
    desk.write("chart.csv", with_notes + "#1 try,5,7,maybe\n");
    assert_eq!(desk.edge("hand --strategy chart.csv"), crate::support::SUM_TEN_EDGE);
}
