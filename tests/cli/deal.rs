//! `deal`: its rounds against `audit`, `judge` and `simulate`, and its stream of CSV.

use std::io::Read;
use std::process::Stdio;

use crate::support::{WorkDir, assert_says, column, metric, number};

#[test]
fn a_dealt_sheet_audits_clean_and_has_the_total_of_the_plain_engine() {
    let dir = WorkDir::new();
    let table = "hand --set sides=6 --set dealer_shown=1 --set min_ante=2 --players 3";
    let run = format!("{table} --strategy sum:6 --rounds 60 --seed 7");
    dir.ok(&format!("deal {run} --out dealt"));
    assert_eq!(dir.read("dealt/sheet.csv"), dir.ok(&format!("deal {run} --format csv")));
    assert_eq!(dir.ok("rerun dealt/run.toml"), dir.ok(&format!("deal {run}")));

    let accounts =
        dir.rows("audit hand --set sides=6 --set dealer_shown=1 dealt/sheet.csv --table accounts");
    assert_eq!(column(&accounts, "player"), ["1", "2", "3", "table"]);
    assert_eq!(column(&accounts, "mispaid"), ["0"; 4]);
    let metrics = dir.rows(&format!("simulate {run} --engine plain"));
    let take = number(metric(&metrics, "table", "house_edge"), "estimate") * 60.0 * 3.0 * 2.0;
    assert!((number(&accounts[3], "take") - take).abs() < 1e-6);
}

#[test]
fn dealt_rolls_are_what_judge_makes_of_them() {
    let (dir, table) =
        (WorkDir::new(), "craps --set start=fixed --set rake=5% --players 3 --ante 7");
    let rolls = dir.rows(&format!("deal {table} --rounds 6 --seed 1"));
    let games: Vec<_> = rolls.chunk_by(|a, b| a["round"] == b["round"]).collect();
    assert_eq!(games.len(), 6);
    for game in games {
        let totals = column(game, "total").join(",");
        let mut judged = dir.rows(&format!("judge {table} --rolls {totals}"));
        for roll in &mut judged {
            roll.insert("round".into(), game[0]["round"].clone());
        }
        assert_eq!(game, judged);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_deal_which_still_names_its_seed() {
    let dir = WorkDir::new();
    let mut command = dir.command("deal craps --rounds 1e13 --format csv --quiet");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
    let finished = child.wait_with_output().unwrap();
    assert_eq!(finished.status.code(), Some(0));
    assert_says(&String::from_utf8(finished.stderr).unwrap(), &["Seed "]);
}

#[test]
fn a_deal_that_cannot_be_played_or_kept_is_refused() {
    let dir = WorkDir::new();
    for (arguments, cause) in [
        ("hand --ante 5", "--ante is for craps"),
        ("craps --antes 5,5", "--antes is for the hand game"),
        ("hand --antes 1,2 --players 3", "gives antes for 2"),
        ("hand --antes 1..8", "1 to 7 players"),
        ("hand --antes 101", "outside the table's limits"),
        ("craps --ante 1", "outside the table's limits"),
        ("hand --rounds 2M --format json", "--format csv prints any number"),
        ("craps --rounds 10M --out dealt", "10,000,000"),
    ] {
        dir.fails(2, &format!("deal {arguments}"), &[cause]);
    }
}
