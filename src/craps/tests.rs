//! Tests of the three routes against each other, and against figures worked out separately.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;

use super::exact::Solution;
use super::rules::{DiceKind, Start};
use super::tally::CrapsTally;
use super::{CrapsGame, Rules, plain};
use crate::engine::{BLOCK, Batch, Die, Engine, Plan, Runner, Stream};
use crate::game::{ANTE, Choice, Cut, Game, GameOdds, Money, Party, Rounding, RuleSet, Share};
use crate::stats::{Ratio, Seat, float, ratio};

fn game_of(rules: Rules, players: usize) -> CrapsGame {
    CrapsGame::new(rules, players, None, &Default::default())
}

fn raking(ten_thousandths: u32) -> Rules {
    Rules { cut: Cut { rake: Share { ten_thousandths }, ..Cut::default() }, ..Rules::default() }
}

fn disagreements(game: &CrapsGame, engine: Engine, games: u64) -> Vec<String> {
    let odds =
        game.simulate(engine, Plan::rounds(1, games), &Runner::new(None).unwrap()).flattened();
    assert_eq!(odds.samples(), games);
    assert!(odds.metrics().iter().all(|metric| metric.estimate().is_some()));
    odds.disagreements().into_iter().map(String::from).collect()
}

#[test]
fn both_engines_agree_with_exact_from_two_players_to_a_hundred() {
    for players in [2, 3, 4, 9, 100] {
        for dice in [DiceKind::Roll12, DiceKind::TwoSixes] {
            let game = game_of(Rules { dice, ..Rules::default() }, players);
            assert_eq!(disagreements(&game, Engine::Fast, 1_000_003), [""; 0]);
            assert_eq!(disagreements(&game, Engine::Plain, 50_000), [""; 0]);
        }
    }
}

#[test]
fn a_loaded_die_fails_the_cross_check() {
    let game = game_of(Rules::default(), 4);
    let (mut stream, mut tally) = (Stream::seed_from_u64(1), CrapsTally::new(4));
    let mut never_twelve = |sides: u8| Die::new(sides.min(11)).roll(&mut stream);
    (0..20_000)
        .for_each(|_| plain::play_game(&Rules::default(), 4, 1, &mut never_twelve, &mut tally));
    let odds = game.figure(Some((&tally, 1))).flattened();
    assert!(odds.disagreements().contains(&"table last_standing_rate"));
}

#[test]
fn a_pot_that_either_engine_pays_wrongly_fails_the_cross_check() {
    let raked = |ten_thousandths| game_of(raking(ten_thousandths), 3);
    for engine in [Engine::Fast, Engine::Plain] {
        let tally = raked(201).play(engine, Plan::rounds(1, 1), &Runner::new(None).unwrap());
        let odds = raked(200).figure(Some((&tally, 1))).flattened();
        assert_eq!(odds.disagreements(), ["table house_edge"]);
    }
}

#[test]
fn no_check_is_counted_twice() {
    let checks = |players| {
        let game = game_of(Rules::default(), players);
        let odds = game.simulate(Engine::Fast, Plan::rounds(1, 999), &Runner::new(None).unwrap());
        odds.flattened().checks.len()
    };
    // There are three checks for each player: a place's wins, and a chair's starts and wins. With
    // two players only the first has them. Three more check the rake, the number of rolls, and the
    // rate of wins by the last player standing.
    assert_eq!([2, 5].map(checks), [3 + 3, 5 * 3 + 3]);
}

#[test]
fn the_opening_roll_is_really_rolled() {
    let starter = |players, rolls: &[u8]| {
        let (mut rolls, mut tally) = (rolls.iter().copied(), CrapsTally::new(players));
        plain::play_game(&Rules::default(), players, 1, &mut |_| rolls.next().unwrap(), &mut tally);
        assert_eq!(rolls.next(), None);
        tally.starts_by_chair.iter().position(|&starts| starts == 1).unwrap()
    };
    assert_eq!((starter(2, &[3, 7]), starter(2, &[4, 1, 7])), (0, 1));
    assert_eq!(starter(4, &[5, 2, 5, 5, 1, 6, 6, 2, 3, 11]), 3);
}

#[test]
fn all_instructions_give_the_same_tally() {
    for players in [2, 4, 30] {
        let game = game_of(Rules::default(), players);
        let play = |runner| game.play(Engine::Fast, Plan::rounds(3, 300_001), &runner);
        let best = play(Runner::new(None).unwrap());
        for runner in Runner::at_every_level() {
            assert_eq!(play(runner), best);
        }
    }
}

/// Pins the fast route's dice. Update the numbers only for a change that is meant to alter them.
#[test]
fn a_seed_gives_the_dice_it_always_has() {
    let first_chairs_starts = |players| {
        let game = game_of(Rules::default(), players);
        game.play(Engine::Fast, Plan::rounds(1, 300_000), &Runner::new(None).unwrap())
            .starts_by_chair[0]
    };
    assert_eq!([2, 4].map(first_chairs_starts), [150_205, 75_050]);
}

#[test]
fn the_rake_comes_out_of_the_winners_pot() {
    let rules = Rules { start: Start::Fixed, ..raking(500) };
    let game = game_of(rules, 2);
    let exact = |seat, name| {
        game.exact().flattened().metric(seat, name).unwrap().fraction().unwrap().0.clone()
    };
    assert_eq!(exact(Seat::Number(1), "house_edge"), Ratio::ONE - ratio(8 * 19, 170u8));
    assert_eq!(exact(Seat::Number(2), "fair_ante"), ratio(18, 17u8));
    assert_eq!(exact(Seat::Table, "house_edge"), ratio(1, 20u8));
    assert_eq!(game.headline().variance, ratio(8 * 9 * 19 * 19, 170u32 * 170));
    assert_eq!(game.headline().first_mover_advantage, Some(ratio(-1, 34u8)));
    assert_eq!(exact(Seat::Table, "first_mover_advantage"), ratio(-1, 34u8));
    assert_eq!(
        (game.cover(), game.ante_limits().min, game.headline().house_edge),
        (1, 5, ratio(1, 20u8))
    );
    assert_eq!(
        (game.take(&game.even_antes()).mean, game.take(&game.even_antes()).variance),
        (ratio(1, 10u8), Ratio::ZERO)
    );
    assert_eq!(game.returns(0).net_chances(), [(-ANTE, 9.0 / 17.0), (900_000, 8.0 / 17.0)]);
    assert_eq!(game.take_chances(&game.even_antes()).unwrap(), [(100_000, 1.0)]);
}

#[test]
fn a_chair_that_always_wins_or_always_loses_has_one_result() {
    let rules =
        Rules { win: (2..=12).collect(), lose: vec![], start: Start::Fixed, ..Rules::default() };
    let (game, runner) = (game_of(rules, 3), Runner::new(None).unwrap());
    for (chair, net) in [(0, 2 * ANTE), (1, -ANTE)] {
        assert_eq!(game.returns(chair).net_chances(), [(net, 1.0)]);
        let play = |nets: &mut _, batch: &mut Batch| {
            game.rounds(Party::Chair(chair))(&mut batch.dice(), nets)
        };
        assert_eq!(runner.run(Plan::rounds(1, 1), || [0; BLOCK], play), [[net; BLOCK]]);
    }
}

#[test]
fn totals_are_read_sorted_and_checked_against_each_other() {
    let with = |win, lose| {
        let mut rules = Rules::default();
        rules.set("win", win).and(rules.set("lose", lose)).unwrap();
        rules
    };
    assert_eq!(with("[9, 4]", "").win, [4, 9]);
    let conflicts = [("4", "[]"), ("[]", "4"), ("4,5", "5"), ("[]", "[]")]
        .map(|(win, lose)| with(win, lose).conflict().is_some());
    assert_eq!(conflicts, [false, false, true, true]);
    let lowest_roll = |dice| Rules { dice, ..Rules::default() }.lowest_roll();
    assert_eq!([DiceKind::Roll12, DiceKind::TwoSixes].map(lowest_roll), [1, 2]);
}

#[test]
fn the_worst_chair_is_the_last_at_a_crowded_table_with_a_fixed_start() {
    let at_risk =
        |start, players| game_of(Rules { start, ..Rules::default() }, players).chairs_at_risk();
    assert_eq!(
        [at_risk(Start::Fixed, 2), at_risk(Start::Fixed, 6), at_risk(Start::RollOff, 6)],
        [[0], [5], [0]]
    );
}

#[test]
fn the_length_of_a_game_has_its_known_variance_and_a_safe_bound() {
    // With two players, the length is geometric with chance 5/11. With no winning total, it is a
    // sum of one geometric wait for each loser.
    let two = Solution::new(&Rules::default(), 2).rolls();
    assert_eq!((two.variance, two.reach), (66.0 / 25.0, 116.0));
    let outlast = Solution::new(&Rules { win: vec![], ..Rules::default() }, 4).rolls();
    assert_eq!((outlast.mean.to_f64(), outlast.variance, outlast.reach), (11.0, 88.0 / 3.0, 660.0));
    assert_eq!(Solution::new(&Rules::default(), 100).rolls().reach, 349.0);
}

/// Random rules. A new rule key belongs here too.
fn any_rules() -> impl Strategy<Value = Rules> {
    let coins = || prop_oneof![Just(0), 0..20u64];
    let cuts = (0..9999u32, prop::sample::select(Rounding::NAMES), coins(), coins());
    let cuts = cuts.prop_map(|(ten_thousandths, (_, rounding), rake_cap, fee)| Cut {
        rake: Share { ten_thousandths },
        rounding,
        rake_cap,
        fee,
    });
    (prop::collection::vec(0..4u8, 11), any::<bool>(), any::<bool>(), cuts)
        .prop_filter("some total must end a game", |(effects, ..)| {
            effects.iter().any(|&effect| effect < 2)
        })
        .prop_map(|(effects, real_dice, fixed, cut)| {
            let totals = |wanted| {
                (2..)
                    .zip(&effects)
                    .filter(|(_, effect)| **effect == wanted)
                    .map(|it| it.0)
                    .collect()
            };
            Rules {
                dice: if real_dice { DiceKind::TwoSixes } else { DiceKind::Roll12 },
                start: if fixed { Start::Fixed } else { Start::RollOff },
                cut,
                win: totals(0),
                lose: totals(1),
                ..Rules::default()
            }
        })
}

#[test]
fn games_that_only_win_only_lose_or_never_pass_agree_too() {
    let all = || (2..=12).collect::<Vec<u8>>();
    for (win, lose) in [(vec![2], vec![]), (vec![], vec![2]), (all(), vec![]), (vec![], all())] {
        for players in [2, 12, 100] {
            let game = game_of(
                Rules { win: win.clone(), lose: lose.clone(), ..Rules::default() },
                players,
            );
            assert_eq!(disagreements(&game, Engine::Fast, 10_000), [""; 0]);
            assert_eq!(disagreements(&game, Engine::Plain, 2_000), [""; 0]);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_rules_sum_to_one_and_both_engines_agree(rules in any_rules(), players in 2..=12usize, ante in prop_oneof![5..30u64, 5..=1000u64]) {
        let solution = Solution::new(&rules, players);
        prop_assert_eq!((0..players).fold(Ratio::ZERO, |sum, place| sum + solution.win_rate(place)), Ratio::ONE);
        let game = CrapsGame::new(rules.clone(), players, Some(ante), &Default::default());
        let (cut, step) = (game.cut_at(ante).cut, rules.whole_coin_step(players..=players));
        prop_assert!(rules.cut.rounding == Rounding::None || step == 1);
        prop_assert!(ante % step != 0 || cut % ANTE == 0);
        prop_assert_eq!(cut, plain::cut(&rules, ante * players as u64));
        let nets = game.returns(0).net_chances();
        let paid = |net| game.payoff().gain(net, ante) as i64;
        let lost: f64 = nets.iter().map(|&(net, chance)| -paid(net) as f64 * chance).sum();
        let edge = game.exact().places[0].house_edge.exact_value().unwrap();
        let edge = if rules.start == Start::Fixed { edge } else { float(&game.headline().house_edge) };
        prop_assert!((lost / (ante as i64 * ANTE) as f64 - edge).abs() < 1e-12);
        prop_assert!(disagreements(&game, Engine::Fast, 300_000).is_empty());
        prop_assert!(disagreements(&game, Engine::Plain, 10_000).is_empty());
        let first = float(&solution.win_rate(0));
        prop_assert!((game.main_metric().variance - first * (1.0 - first)).abs() < 1e-12);
    }
}
