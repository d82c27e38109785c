//! Tests of dealt rounds against the plain engine and the tables. `hand/tests/sheets.rs` audits them.

use super::*;
use crate::{Engine, Rules, Seat, Simulation};

fn streamed(deal: &Deal, table: &Scenario) -> String {
    let mut bytes = Vec::new();
    deal.write_csv(table, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_stream_is_the_table_on_any_number_of_threads() {
    let hand = Rules::hand().changed("sides=6 commission=3.33% pays.pair=1.37 min_ante=7");
    let craps = Rules::craps().changed("rake=0.01% min_ante=1");
    // These games are long, and have the widest amounts.
    let vast = Rules::craps().changed("win=[] rake=33.33% max_ante=1B min_ante=999999999");
    for (table, rounds) in [
        (Scenario::new(hand), 10_001),
        (Scenario::new(craps).players(11), 10_001),
        (Scenario::new(vast).players(99), 20),
    ] {
        let deal = Deal::new(1).rounds(rounds);
        let (dealt, mut laid_out) = (deal.run(&table).unwrap(), Vec::new());
        dealt.write_csv(dealt.table_names()[0], &mut laid_out).unwrap();
        for threads in [1, 3] {
            assert!(streamed(&deal.clone().threads(threads), &table).as_bytes() == laid_out);
        }
    }
}

#[test]
fn the_games_of_craps_are_those_of_the_plain_engine() {
    const GAMES: u64 = 12_000;
    let table = Scenario::new(Rules::craps().changed("rake=5% fee=1")).players(3).ante(7);
    let odds = Simulation::new(5).rounds(GAMES).engine(Engine::Plain).run(&table).unwrap();
    let count = |seat, name| {
        (odds.metric(seat, name).unwrap().estimate().unwrap().value * GAMES as f64).round()
    };
    let deal = Deal::new(5).rounds(GAMES);
    let (mut rolls, mut first_wins, mut starter, mut nets) =
        (0.0, 0.0, "", [-7.0 * GAMES as f64; 3]);
    let csv = streamed(&deal, &table);
    for line in csv.lines().skip(1) {
        let cells: [&str; 9] = Vec::from_iter(line.split(',')).try_into().unwrap();
        let [_, roll, player, _, result, winner, pot, cut, paid] = cells;
        rolls += f64::from(result != "again");
        if roll == "1" {
            starter = player;
        }
        if let Ok(chair) = winner.parse::<usize>() {
            assert_eq!([pot, cut, paid], ["21", "2.05", "18.95"]);
            first_wins += f64::from(winner == starter);
            nets[chair - 1] += 18.95;
        }
    }
    assert_eq!(rolls, count(Seat::Table, "rolls_per_game"));
    assert_eq!(first_wins, count(Seat::Number(1), "win_rate"));
    let dealt = deal.run(&table).unwrap();
    assert_eq!(dealt.take(), 24_600.0);
    assert!(dealt.nets().iter().zip(nets).all(|(dealt, summed)| (dealt - summed).abs() < 1e-6));
}

#[test]
fn antes_must_suit_the_game_and_its_limits() {
    let error = |deal: Deal, rules| deal.run(&Scenario::new(rules)).unwrap_err().to_string();
    assert!(error(Deal::new(1).antes([5, 5]), Rules::craps()).contains("one ante"));
    assert!(error(Deal::new(1).antes([1, 101]), Rules::hand()).contains("outside"));
    assert!(error(Deal::new(1).antes([]), Rules::hand()).contains("1 to 7 players"));
    assert!(error(Deal::new(1).rounds(0), Rules::hand()).contains("rounds must be"));
}
