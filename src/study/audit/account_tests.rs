//! Tests of the accounts, and of the three ways to find the probability of their luck.

use super::accounts::AccountIndex;
use super::luck::Luck;
use super::luck::{BUDGET, BestPlayTable, RoundsByAntes};
use super::*;
use crate::game::{ANTE, Money};
use crate::hand::Play;
use crate::hand::{Action, HandGame};
use crate::scenario::Rules;
use crate::stats::{Hits, float, normal_above};

fn table(settings: &str, seats: usize) -> Box<HandGame> {
    let rules = Rules::hand().changed(settings);
    let Ok(AnyGame::Hand(game)) = Scenario::new(rules).players(seats).solve() else { panic!() };
    game
}

fn stakes<'a>(rounds: impl Iterator<Item = &'a [u64]>) -> RoundsByAntes {
    let mut stakes = RoundsByAntes::default();
    rounds.for_each(|antes| stakes.add(antes.iter().copied()));
    stakes
}

#[test]
fn the_luck_of_even_antes_is_that_which_takings_solves() {
    let (game, runner) = (table("ties=dealer", 4), Runner::new(None).unwrap());
    let night = stakes(std::iter::repeat_n(&[10; 4][..], 120));
    let luck = BestPlayTable::new(&game).luck(&night, (-900 * ANTE).into(), BUDGET, &runner);
    assert!(matches!(luck, Some(Luck::Solved(it)) if (it - 0.047_978_797_205).abs() < 1e-11));
}

#[test]
fn the_bell_curve_is_used_only_where_it_is_close() {
    let (game, runner) = (table("ties=dealer", 3), Runner::new(None).unwrap());
    let luck = |game: &HandGame, rounds, budget| {
        let stakes = stakes([&[1, 2, 5][..], &[3], &[2, 2]].into_iter().cycle().take(rounds));
        BestPlayTable::new(game).luck(&stakes, (600 * ANTE).into(), budget, &runner)
    };
    let (Some(Luck::Solved(solved)), Some(Luck::Normal(normal))) =
        (luck(&game, 9000, BUDGET), luck(&game, 9000, 0))
    else {
        panic!()
    };
    assert!((0.1..0.4).contains(&solved), "{solved} {normal}");
    assert!((solved - normal).abs() < 0.004, "{solved} {normal}");
    assert_eq!(luck(&game, 300, 0), None);
    assert_eq!(luck(&table("ties=dealer pays.five-aces=10000", 3), 9000, 0), None);
}

/// They must agree within four standard errors, for each of three players, each of two nights and
/// the table.
#[test]
fn replays_agree_with_the_solved_luck_of_uneven_antes() {
    let game = table("sides=6 ties=push play_wager=2 raise_wager=3 commission=5%", 3);
    let seat = |(player, &ante): (usize, &u64)| {
        let play = Play { ante, dice: [1, 1], action: Action::Play };
        SettledSeat {
            view: Default::default(),
            source: 0,
            line: 0,
            player,
            play,
            net: 0,
            paid: None,
        }
    };
    let antes = [&[1, 2, 5][..], &[3], &[2, 4], &[1, 2, 5]];
    let rounds = antes.map(|antes| Round {
        seats: antes.iter().enumerate().map(seat).collect(),
        ..Round::default()
    });
    let (runner, most) =
        (Runner::new(None).unwrap(), [0, -4, 15, 3, -5, -9].map(|it| i128::from(it * ANTE)));
    let ledger = Ledger {
        game: &game,
        rounds: &rounds.each_ref(),
        sorted_sheets: &Default::default(),
        seed: 1,
    };
    let (hits, trials) = ledger.replays_at_or_below(
        &AccountIndex { players: 3, night_ends: vec![1, 4] },
        &most,
        &runner,
    );
    assert_eq!(trials, 200_000);
    for page in 0..6 {
        let rounds = [0..4, 0..4, 0..4, 0..1, 1..4, 0..4][page].clone();
        let own = antes[rounds]
            .iter()
            .filter_map(|&all| if page >= 3 { Some(all) } else { all.get(page..=page) });
        let luck = BestPlayTable::new(&game).luck(&stakes(own), most[page], BUDGET, &runner);
        let Some(Luck::Solved(solved)) = luck else { panic!("{luck:?}") };
        let error = (solved * (1.0 - solved) / trials as f64).sqrt();
        assert!(
            (Luck::Replayed(Hits { hits: hits[page], of: trials }).chance() - solved).abs()
                < 4.0 * error,
            "{page}"
        );
    }
}

#[test]
fn the_bell_curve_has_the_exact_mean_and_variance_of_the_antes() {
    let (game, antes) = (table("sides=6 ties=dealer commission=20%", 3), [1, 2, 5]);
    let (round, stakes) = (game.take(&antes), stakes(std::iter::repeat_n(&antes[..], 10_000)));
    let most = 10_000.0 * float(&round.mean) - 100.0 * float(&round.variance).sqrt();
    let luck = BestPlayTable::new(&game).luck(
        &stakes,
        (most * 1e6) as i128,
        0,
        &Runner::new(None).unwrap(),
    );
    assert!(
        matches!(luck, Some(Luck::Normal(it)) if (it - normal_above(1.0)).abs() < 1e-9),
        "{luck:?}"
    );
}

#[test]
fn the_take_is_followed_round_by_round_in_a_band_that_the_mistakes_move() {
    let (game, runner) = (table("sides=6 ties=dealer", 1), Runner::new(None).unwrap());
    let play = Play { ante: 10, dice: [6, 6], action: Action::Fold };
    let seat = SettledSeat {
        view: Default::default(),
        source: 0,
        line: 0,
        player: 0,
        play,
        net: -ANTE,
        paid: None,
    };
    let round = Round { seats: vec![seat], ..Round::default() };
    let ledger =
        Ledger { game: &game, rounds: &[&round; 400], sorted_sheets: &Default::default(), seed: 1 };
    let mut records = Records::new(Rules::hand());
    records.roster.player("Ann").unwrap();
    let account = ledger.accounts(&records, &runner).unwrap().0.remove(0);
    assert!((account.expected - 4000.0 * 1301.0 / 8748.0).abs() < 1e-9);
    assert!((account.expected + account.mistakes + account.luck - 4000.0).abs() < 1e-9);

    let so_far = ledger.take_so_far(&runner);
    let every_other = (0..=400).step_by(2).map(|rounds| (rounds, 10.0 * rounds as f64));
    assert!(so_far.iter().map(|it| (it.rounds, it.take)).eq(every_other));
    // Takes lie 40 apart, and the median of 4,000 replays has an error of 8.
    let median = so_far[200].spread.p50;
    assert!((median - account.expected - account.mistakes).abs() < 60.0, "{median}");
}
