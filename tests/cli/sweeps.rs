//! A sweep that simulates its rows, and ranges with steps.

use crate::support::{WorkDir, assert_says, column, metric};

#[test]
fn a_simulated_row_is_that_of_simulate_and_is_plotted_and_recorded() {
    let dir = WorkDir::new();
    let rows = dir.rows("sweep craps --vary players=2..6..2 --precision 1% --out swept");
    assert_eq!(column(&rows, "agrees"), ["true"; 3]);
    for row in &rows {
        let (game, players, seed) = (&row["game"], &row["players"], &row["seed"]);
        let alone =
            dir.rows(&format!("simulate {game} --players {players} --precision 1% --seed {seed}"));
        for (seat, name) in
            [("1", "win_rate"), ("table", "house_edge"), ("table", "first_mover_advantage")]
        {
            let ours = [name, &format!("{name}_estimate"), &format!("{name}_std_error"), "samples"];
            let theirs = ["exact", "estimate", "std_error", "samples"];
            assert_eq!(
                ours.map(|column| &row[column]),
                theirs.map(|column| &metric(&alone, seat, name)[column])
            );
        }
    }
    assert_eq!(dir.rows("rerun swept/run.toml --threads 1"), rows);
    for plot in ["win-rate", "house-edge", "first-mover-advantage"] {
        assert_eq!(
            dir.read(&format!("swept/craps-{plot}.svg")).matches(r#"r="1.8""#).count(),
            3 + 1
        );
    }
}

#[test]
fn a_search_simulates_only_what_it_lists() {
    let dir = WorkDir::new();
    let search =
        "sweep hand --set sides=6 --vary ties=push,dealer --rounds 1k --seed 1 --out swept";
    assert_eq!(column(&dir.rows(&format!("{search} --edge 1%..99%")), "samples"), ["1000"]);
    assert_says(&dir.read("swept/hand-win-rate.svg"), &["Row of the table"]);
    assert_says(&dir.ok(&format!("{search} --edge 98%..99% --format csv")), &["win_rate_estimate"]);
}

#[test]
fn every_list_takes_a_range_with_a_step() {
    let dir = WorkDir::new();
    let night = "--nights 1 --night-rounds 9 --trials 9 --seed 1";
    for (command, ranged, listed) in [
        ("sweep craps --vary", "rake=0.5%..1.5%..0.5%", "rake=0.5%,1%,1.5%"),
        (
            "sweep hand --set sides=6 --vary",
            "strategy=equity:10%..30%..20%",
            "strategy=equity:10%,equity:30%",
        ),
        ("sweep hand --set sides=6 --prizes side --edge 1%..99% --odds", "1..9..4", "1,5,9"),
        ("exact craps --set", "lose=[2..6..2]", "lose=[2,4,6]"),
        ("judge craps --rolls", "4..6", "4,5,6"),
        ("judge hand --hand 9,2 --board", "1..9..2", "1,3,5,7,9"),
        ("deal hand --seed 1 --antes", "1,5..15..5", "1,5,10,15"),
        (&format!("limits craps --crowd tavern {night} --minimums"), "2..6..2", "2,4,6"),
        (&format!("limits craps --crowd tavern {night} --maximums"), "5..50..20", "5,25,45"),
    ] {
        assert_eq!(
            dir.rows(&format!("{command} {ranged}")),
            dir.rows(&format!("{command} {listed}"))
        );
    }
}

#[test]
fn what_a_sweep_cannot_do_is_refused_with_the_cause() {
    let dir = WorkDir::new();
    for (arguments, cause) in [
        ("sweep craps --vary players=2..10..0", "is 0"),
        ("sweep craps --edge 1%..5%..1%", "takes no step"),
        ("sweep craps --vary players=2..4 --seed 1", "nothing is simulated"),
        ("sweep craps --vary players=2..4 --rounds 4e12", "rounds in all"),
        ("sweep hand --prizes side --edge 1%..5% --rounds 1k", "simulates nothing"),
        ("simulate hand --players 1..7", "sweep GAME --vary players=1..7"),
    ] {
        dir.fails(2, arguments, &[cause]);
    }
}
