//! Dice that are shown before the decision, in every command.

use std::fs;

use crate::support::{WorkDir, column, metric, number, parse_csv, project_path};

const SMALL: &str = "hand --set sides=6 --set play_wager=2 --set dealer_qualifies=pair";

#[test]
fn exact_gives_every_known_value() {
    let known = fs::read_to_string(project_path("tests/fixtures/known-shown.csv")).unwrap();
    let known = parse_csv(&known);
    assert_eq!(known.len(), 41);
    for group in known.chunk_by(|a, b| ["rules", "strategy"].iter().all(|&it| a[it] == b[it])) {
        let [rules, players, strategy] = ["rules", "players", "strategy"].map(|it| &group[0][it]);
        let rules = rules.replace(' ', " --set ");
        let arguments =
            format!("exact hand --set {rules} --players {players} --strategy '{strategy}'");
        let rows = WorkDir::new().rows(&arguments);
        for expected in group {
            let found = metric(&rows, &expected["seat"], &expected["metric"]);
            let fraction = format!("{}/{}", found["exact_numerator"], found["exact_denominator"]);
            assert_eq!(fraction, expected["value"], "{expected:?}");
        }
    }
}

#[test]
fn the_table_of_positions_reads_back_as_a_chart_under_its_own_rules_only() {
    let (dir, game) = (WorkDir::new(), format!("{SMALL} --set dealer_shown=1 --set board_shown=2"));
    dir.ok(&format!("exact {game} --out out"));
    let positions = parse_csv(&dir.read("out/positions.csv"));
    assert_eq!(positions.len(), 21 * 6 * 21);
    assert!((positions.iter().map(|it| number(it, "chance")).sum::<f64>() - 1.0).abs() < 1e-9);
    assert_eq!(dir.edge(&format!("{game} --strategy out/positions.csv")), dir.edge(&game));

    let with_aces = dir.read("out/positions.csv").replace(",6 ", ",A ").replace(",6,", ",A,");
    dir.write("aces.csv", &with_aces);
    assert_eq!(dir.edge(&format!("{game} --strategy aces.csv")), dir.edge(&game));
    dir.write("short.csv", with_aces.trim_end().rsplit_once('\n').unwrap().0);
    for (arguments, cause) in [
        (format!("{SMALL} --strategy out/positions.csv"), "chart of positions for dealer_shown=1"),
        (game.replace("sides=6", "sides=7") + " --strategy out/positions.csv", "is missing"),
        (format!("{game} --strategy short.csv"), "6-6 with dealer 6 with board 6 6"),
        (format!("{game} --strategy out/starting-hands.csv"), "depends on the dice"),
    ] {
        dir.fails(2, &format!("exact {arguments}"), &[cause]);
    }
}

#[test]
fn a_chart_of_hands_ignores_the_shown_dice_and_any_notes_under_their_names() {
    let dir = WorkDir::new();
    let chart = dir.ok(&format!("exact {SMALL} --table starting-hands --format csv"));
    dir.write("chart.csv", chart.replacen("chance", "dealer", 1));
    let shown = dir.edge(&format!("{SMALL} --set board_shown=3 --strategy chart.csv"));
    assert_eq!(shown, dir.edge(SMALL));
}

#[test]
fn each_variable_means_what_its_name_says() {
    let (dir, game) = (WorkDir::new(), "exact hand --set sides=6");
    for (shown, expression, played) in [
        ("dealer_shown=2", "dealer_pair", 1.0 / 6.0),
        ("dealer_shown=2", "dealer_high <= 3", 1.0 / 4.0),
        ("dealer_shown=2", "dealer_low >= 5", 1.0 / 9.0),
        ("dealer_shown=1", "dealer_low == dealer_high", 1.0),
        ("board_shown=3", "board_pair", 4.0 / 9.0),
        ("board_shown=3", "board_high <= 2", 1.0 / 27.0),
        ("board_shown=2", "pair and matches == 2", 1.0 / 216.0),
    ] {
        let rows = dir.rows(&format!("{game} --set {shown} --strategy '{expression}'"));
        let folded = number(metric(&rows, "1", "fold_rate"), "exact");
        assert!((1.0 - folded - played).abs() < 1e-11, "{expression}");
    }
}

#[test]
fn dice_that_cannot_be_shown_and_variables_that_are_not_are_refused() {
    let dir = WorkDir::new();
    for (arguments, cause) in [
        ("--set dealer_shown=2 --set board_shown=2", "at most 3"),
        ("--set dealer_shown=3", "dealer_shown"),
        ("--set sides=20 --set dealer_shown=2 --set board_shown=1", "too large to hold"),
        ("--strategy 'high > dealer_high'", "dealer_shown is 0"),
        ("--set dealer_shown=1 --strategy dealer_pair", "dealer_shown is 1"),
        (
            "--set dealer_shown=2 --set raise_wager=2 --strategy 'always; raise matches>0'",
            "board_shown is 0",
        ),
    ] {
        dir.fails(2, &format!("exact hand {arguments}"), &[cause]);
    }
    dir.fails(2, "sweep craps --folds 0%..5%", &["--folds", "no fold"]);
    dir.fails(2, "sweep hand --folds 25%", &["--folds", "range"]);
    dir.fails(2, "card craps --conditions 2", &["--conditions", "no fold"]);
}

#[test]
fn a_mistake_is_priced_on_the_dice_that_are_written_first() {
    let (dir, game) = (WorkDir::new(), format!("{SMALL} --set dealer_shown=1 --set board_shown=1"));
    let positions = dir.rows(&format!("exact {game} --table positions"));
    let cost_of_folding = |dealer: &str, board: &str| {
        let dice = ["low", "high", "dealer", "board"];
        let row = positions.iter().find(|it| dice.map(|die| &it[die]) == ["2", "4", dealer, board]);
        (number(row.unwrap(), "ev_play") + 1.0).max(0.0)
    };
    let mut sheet = "round,player,ante,hand,action,dealer,board\n".to_owned();
    for (round, (dealer, board)) in
        [("1 6", "4 6 6 3 1"), ("6 1", "6 4 6 3 1"), ("3", "2")].iter().enumerate()
    {
        let judged = dir
            .rows(&format!("judge {game} --hand 4,2:fold --dealer '{dealer}' --board '{board}'"));
        assert!(
            (number(&judged[0], "mistake") - cost_of_folding(&dealer[..1], &board[..1])).abs()
                < 1e-9
        );
        sheet += &format!("{round},Ann,1,4 2,fold,{dealer},{board}\n");
    }
    dir.write("sheet.csv", &sheet);
    let accounts = dir.rows(&format!("audit {game} sheet.csv --table accounts"));
    let all = cost_of_folding("1", "4") + cost_of_folding("6", "6") + cost_of_folding("3", "2");
    assert!(all > 1.0);
    assert!((number(&accounts[0], "mistakes") - all).abs() < 1e-9);
    // The dice of the round that all folded count too.
    let faces = dir.rows(&format!("audit {game} sheet.csv --table faces"));
    let dealers = faces.iter().filter(|it| it["player"] == "dealer").map(|it| number(it, "count"));
    assert_eq!(dealers.sum::<f64>(), 16.0);

    assert_eq!(dir.rows(&format!("judge {game} --hand 4,2 --dealer 3"))[0]["mistake"], "");
    for (row, cause) in
        [("3,Bob,1,4 2,fold,,2", "lacks the dice"), ("0,Bob,1,4 2,fold,6 1,", "two sets of shown")]
    {
        dir.write("bad.csv", format!("{sheet}{row}\n"));
        dir.fails(2, &format!("audit {game} bad.csv"), &[cause]);
    }
}

#[test]
fn a_search_by_fold_rate_finds_the_open_dealer_among_the_fewest_changes_and_reruns() {
    let dir = WorkDir::new();
    let kept = "--set ties=roll-off --set kickers=true --set pays.quads=1 --set pays.five-aces=1";
    let rows = dir
        .rows(&format!("sweep hand {kept} --edge 2%..5% --folds 20%..35% --whole-coins --out out"));
    let keys = ["play_wager", "dealer_qualifies", "dealer_shown", "board_shown"];
    let found = rows.iter().find(|it| keys.map(|key| &it[key]) == ["2", "pair", "2", "0"]).unwrap();
    assert!((number(found, "house_edge") - 189_643.0 / 7_962_624.0).abs() < 1e-12);
    assert_eq!(found["changes"], rows[0]["changes"]);
    assert!(rows.iter().all(|it| (0.2..=0.35).contains(&number(it, "fold_rate"))));
    assert_eq!(dir.rows("rerun out/run.toml"), rows);
}

#[test]
fn thresholds_against_rules_are_ready_to_plot() {
    let dir = WorkDir::new();
    dir.ok("exact hand --set sides=6 --out charts");
    let strategies = "strategy=sum:3..5,equity:40%,charts/starting-hands.csv";
    let rows = dir.rows(&format!(
        "sweep hand --set sides=6 --vary play_wager=1,2 --vary {strategies} --out out"
    ));
    assert_eq!(column(&rows, "family")[..5], ["sum", "sum", "sum", "equity", ""]);
    assert_eq!(column(&rows, "threshold")[5..], ["3", "4", "5", "0.4", ""]);
    assert_eq!(rows[5]["rule_set"], "sides=6 play_wager=2");
    let alone = dir.rows("exact hand --set sides=6 --set play_wager=2 --strategy sum:4");
    assert_eq!(rows[6]["house_edge"], metric(&alone, "table", "house_edge")["exact"]);
    assert_eq!(dir.read("out/hand-thresholds.svg").matches("<circle").count(), 6);
    assert_eq!(column(&dir.rows("rerun out/run.toml"), "house_edge"), column(&rows, "house_edge"));
    assert_eq!(dir.rows("exact craps")[0]["rule_set"], "published");
}

#[test]
fn a_prize_search_gives_each_table_the_edge_and_the_folds_that_exact_does() {
    let (dir, game) = (WorkDir::new(), format!("{SMALL} --set dealer_shown=2 --set raise_wager=3"));
    for kind in ["bonus", "pays"] {
        let search = format!("sweep {game} --prizes {kind} --odds 2,3,5,9 --edge -100%..100%");
        let tables = dir.rows(&search);
        assert!(tables.len() > 8);
        for table in tables {
            let prizes = table.iter().filter(|(key, _)| key.starts_with(kind));
            let prizes: String = prizes.map(|(key, odds)| format!(" --set {key}={odds}")).collect();
            let rows = dir.rows(&format!("exact {game}{prizes}"));
            let exact = ["house_edge", "fold_rate"].map(|name| &metric(&rows, "1", name)["exact"]);
            assert_eq!([&table["edge"], &table["fold_rate"]], exact);
        }
    }
}

#[test]
fn a_crowd_and_a_purse_play_by_position_and_pass_their_cross_checks() {
    let (dir, game) = (WorkDir::new(), format!("{SMALL} --set board_shown=2 --set ties=dealer"));
    let crowd = "guest,per_night,purse,ante,strategy\na,3,90,2,matches >= 1\nb,2,200,5,optimal\n";
    dir.write("crowd.csv", crowd);
    for command in [
        "takings --crowd crowd.csv --trials 200",
        "takings --antes 2,3 --trials 200",
        "bankroll --trials 5k",
    ] {
        assert!(dir.ok(&format!("{command} {game} --seed 1 -v")).contains("Simulation agrees"));
    }
}

#[test]
fn a_card_has_the_rule_of_thumb_of_the_length_asked_for() {
    let dir = WorkDir::new();
    let clauses = |option: &str| {
        let rows = dir.rows(&format!("card {SMALL} --set dealer_shown=2 {option}"));
        let thumb = rows.iter().filter(|row| row["section"] == "Rule of thumb");
        thumb.filter(|row| row["text"].contains(". Play if ")).count()
    };
    assert_eq!(
        [1, 2, 3].map(|conditions| clauses(&format!("--conditions {conditions}"))),
        [0, 2, 3]
    );
}
