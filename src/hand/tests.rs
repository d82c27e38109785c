//! The three routes against each other, and against code written only for these tests.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;

use super::outcome::{Comparison, Outcome, OutcomeCounts};
use super::payout::Payouts;
use super::ranking::rank;
use super::rules::ShowdownRules;
use super::strength::{self, StrengthTable};
use super::tally::Tally;
use super::{
    BestPlay, Category, Family, HandGame, Position, Rules, SharedStrategy, ShowdownCache,
    Threshold, best_five, multiset, plain,
};
use crate::engine::{Die, Engine, Plan, Runner, Stream};
use crate::game::{Choice, Game, Party, RuleSet, UNIT};
use crate::stats::{Moments, Ratio, Seat, float};

fn rules(settings: &str) -> Rules {
    let mut rules = Rules::default();
    for (key, value) in settings.split_whitespace().map(|it| it.split_once('=').unwrap()) {
        rules.set(key, value).unwrap();
    }
    rules
}

fn sum_at_least(least: u8) -> SharedStrategy {
    Arc::new(Threshold::whole(Family::Sum, least))
}

fn game(settings: &str, strategies: Vec<SharedStrategy>) -> HandGame {
    HandGame::new(rules(settings), strategies, &ShowdownCache::default()).unwrap()
}

fn ordered_rolls<const N: usize>(sides: u8) -> impl Iterator<Item = [u8; N]> {
    let sides = u32::from(sides);
    (0..sides.pow(N as u32))
        .map(move |roll| from_fn(|at| (roll / sides.pow(at as u32) % sides) as u8 + 1))
}

const VARIANTS: [&str; 4] =
    ["", "kickers=false", "low_straight=true", "low_straight=true kickers=false sides=6"];

/// The category's name and the faces that count, asking of each category in turn whether it fits.
fn naive_rank(dice: [u8; 5], rules: &ShowdownRules) -> (Category, Vec<u8>) {
    let shown = |times: usize| -> Vec<u8> {
        (1..=rules.sides)
            .rev()
            .filter(|face| dice.iter().filter(|die| *die == face).count() == times)
            .collect()
    };
    let has = |faces: [u8; 5]| faces.iter().all(|face| dice.contains(face));
    let run_to = (5..=rules.sides).find(|top| has([0, 1, 2, 3, 4].map(|below| top - below)));
    let (singles, pairs, threes) = (shown(1), shown(2), shown(3));
    let (name, mut faces, kickers) = if dice == [rules.sides; 5] {
        ("five-aces", vec![], vec![])
    } else if run_to == Some(rules.sides) {
        ("top-straight", vec![], vec![])
    } else if !shown(5).is_empty() {
        ("five-of-a-kind", shown(5), vec![])
    } else if !shown(4).is_empty() {
        ("four-of-a-kind", shown(4), singles)
    } else if !threes.is_empty() && !pairs.is_empty() {
        ("full-house", [threes, pairs].concat(), vec![])
    } else if let Some(top) = run_to {
        ("straight", vec![top], vec![])
    } else if rules.low_straight && has([rules.sides, 1, 2, 3, 4]) {
        ("straight", vec![4], vec![])
    } else if !threes.is_empty() {
        ("three-of-a-kind", threes, singles)
    } else if !pairs.is_empty() {
        (["pair", "two-pair"][pairs.len() - 1], pairs, singles)
    } else {
        ("high-die", vec![singles[0]], singles)
    };
    if rules.kickers {
        faces.extend(kickers);
    }
    (Category::parse(name).unwrap(), faces)
}

/// Asserts that two scales put everything in the same order, ties included.
fn assert_same_order<A: Ord, B: Ord + std::fmt::Debug>(pairs: impl Iterator<Item = (A, B)>) {
    let mut scale = BTreeMap::new();
    for (one, other) in pairs {
        match scale.get(&one) {
            Some(earlier) => assert_eq!(earlier, &other),
            None => drop(scale.insert(one, other)),
        }
    }
    assert!(scale.len() > 10 && scale.values().is_sorted_by(|a, b| a < b));
}

#[test]
fn the_ranking_agrees_with_a_naive_one_on_every_roll() {
    for rules in VARIANTS.map(|settings| rules(settings).showdown) {
        assert_same_order(ordered_rolls(rules.sides).map(|dice| {
            let (ours, naive) = (rank(dice, &rules), naive_rank(dice, &rules));
            assert_eq!(ours.category, naive.0, "{dice:?}");
            (ours, naive)
        }));
    }
}

#[test]
fn the_strength_table_agrees_with_the_plain_engine_on_every_board_and_hand() {
    for selection in ["two-plus-three", "best-five"] {
        for rules in
            VARIANTS.map(|settings| rules(&format!("{settings} selection={selection}")).showdown)
        {
            let table = StrengthTable::new(&rules);
            let hands = || multiset::all(rules.sides).map(multiset::faces);
            for (board, (_, row)) in
                multiset::all(rules.sides).map(multiset::faces).zip(table.boards())
            {
                let chosen: Vec<_> =
                    hands().map(|own| plain::best_hand(own, board, &rules)).collect();
                for (&ours, theirs) in row.iter().zip(&chosen) {
                    let weaker =
                        chosen.iter().zip(&table.hand_ways).filter(|(other, _)| *other < theirs);
                    let expected = (theirs.0, weaker.map(|(_, ways)| ways).sum());
                    assert_eq!(
                        (strength::category(ours), strength::weaker_rolls(ours)),
                        expected,
                        "{board:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_dice_shown_are_those_the_plain_engine_would_choose() {
    for selection in ["two-plus-three", "best-five"] {
        let rules = rules(&format!("sides=6 low_straight=true selection={selection}")).showdown;
        assert_same_order(ordered_rolls::<7>(6).step_by(7).map(|[a, b, board @ ..]| {
            let shown = best_five([a, b], board, &rules);
            assert_eq!(rank(shown.dice, &rules), shown.rank);
            (shown.rank, plain::best_hand([a, b], board, &rules))
        }));
    }
    let wheel = best_five([12, 1], [2, 3, 4, 9, 9], &rules("low_straight=true").showdown);
    assert_eq!(wheel.dice, [4, 3, 2, 1, 12]);
}

#[test]
fn the_published_example_goes_to_the_dealer() {
    let show = |own| best_five(own, [3, 12, 8, 6, 4], &Rules::default().showdown);
    let dealer = show([4, 4]);
    assert_eq!((dealer.rank.category, dealer.dice), (Category::ThreeOfAKind, [4, 4, 4, 12, 8]));
    for player in [show([11, 9]), show([11, 5])] {
        assert_eq!((player.rank.category, player.dice[0]), (Category::HighDie, 12));
        assert!(dealer.rank > player.rank);
    }
}

#[test]
fn larger_groups_are_compared_before_higher_faces() {
    let rank = |dice| rank(dice, &Rules::default().showdown);
    assert!(rank([7, 7, 2, 2, 1]) > rank([6, 6, 5, 5, 12]));
    assert!(rank([3, 3, 3, 1, 1]) > rank([2, 2, 2, 12, 12]));
}

#[test]
fn a_seat_that_always_folds_loses_its_ante_and_one_that_plays_risks_two() {
    let headline = |least| game("sides=6", vec![sum_at_least(least)]).headline();
    assert_eq!((headline(13).house_edge, headline(13).variance), (Ratio::ONE, Ratio::ZERO));
    assert_eq!((headline(2).house_edge, headline(2).variance), (Ratio::ZERO, Ratio::from(4)));
}

#[test]
fn a_loaded_die_fails_the_cross_check() {
    let game = game("", vec![Arc::new(BestPlay)]);
    let disagreements = |loaded_every: u32| {
        let (mut stream, mut tally, mut rolls) = (Stream::seed_from_u64(1), Tally::new(1, 78), 0);
        let mut roll = || {
            rolls += 1;
            if rolls % loaded_every == 0 { 12 } else { Die::new(12).roll(&mut stream) }
        };
        (0..100_000)
            .for_each(|_| plain::play_round(&game.rules, &game.charts, &mut roll, &mut tally));
        game.odds(&tally, Plan::rounds(1, 0)).disagreements().len()
    };
    assert_eq!(disagreements(u32::MAX), 0);
    assert!(disagreements(47) > 0);
}

#[test]
fn a_wrong_payout_in_either_engine_fails_the_cross_check() {
    let [right, wrong] =
        ["", "pays.four-of-a-kind=1.01"].map(|settings| game(settings, vec![Arc::new(BestPlay)]));
    let (plan, runner) = (Plan::rounds(1, 20_000), Runner::new(None).unwrap());
    for engine in [Engine::Fast, Engine::Plain] {
        assert!(right.odds(&right.play(engine, plan, &runner), plan).disagreements().is_empty());
        let odds = right.odds(&wrong.play(engine, plan, &runner), plan);
        assert_eq!(odds.disagreements(), ["probability of seat 1 netting 2.01"]);
    }
}

#[test]
fn portable_instructions_give_the_same_tally() {
    for (settings, seats) in [("", 1), ("", 7), ("sides=17 kickers=false dealer_qualifies=pair", 3)]
    {
        let game = game(settings, vec![sum_at_least(9); seats]);
        let play = |runner| game.play(Engine::Fast, Plan::rounds(3, 300_001), &runner);
        assert!(play(Runner::portable()) == play(Runner::new(None).unwrap()));
    }
}

/// A signature of the fast engine's dice. A change that is meant to alter them updates it.
#[test]
fn a_seed_gives_the_dice_it_always_has() {
    let tally = game("", vec![sum_at_least(2); 3]).play(
        Engine::Fast,
        Plan::rounds(1, 300_000),
        &Runner::new(None).unwrap(),
    );
    assert_eq!(tally.seats[0].settlements.played_for(1..), 150_039);
}

#[test]
fn tallies_past_32_bits_give_true_figures() {
    let game = game("pays.five-aces=10000 play_wager=10", vec![Arc::new(BestPlay)]);
    let mut tally = Tally::new(1, 78);
    tally.seats[0].showdowns = game.showdowns.to_vec();
    tally.seats[0].settlements = game.settlements(&game.charts[0]);
    tally.table = tally.seats[0].settlements.moments();
    let odds =
        game.odds(&(0..9).fold(tally, |tally, _| tally.clone().merged(tally)), Plan::rounds(1, 0));
    assert!(odds.samples() > 5_000_000_000_000 && odds.disagreements().is_empty());
    for metric in odds.metrics() {
        let (estimate, exact) = (metric.estimate().unwrap().value, metric.exact().unwrap());
        assert!((estimate - exact).abs() <= 1e-9 * exact.abs(), "{metric:?}");
    }
}

#[test]
fn the_highest_odds_on_the_largest_dice_do_not_overflow_a_full_table() {
    let pays: Vec<_> =
        Category::all().map(|category| format!("pays.{}=10000", category.name())).collect();
    let game =
        game(&format!("sides=20 play_wager=10 {}", pays.join(" ")), vec![sum_at_least(2); 7]);
    let odds = game.simulate(Engine::Fast, Plan::rounds(1, 200_000), &Runner::new(None).unwrap());
    let variance = odds.metric(Seat::Table, "variance").unwrap();
    assert!((variance.estimate().unwrap().value / variance.exact().unwrap() - 1.0).abs() < 0.02);
    assert!(odds.disagreements().is_empty());
}

#[test]
fn a_position_with_nothing_else_rolled_is_the_starting_hand() {
    let game = game("dealer_qualifies=pair pays.straight=3", vec![Arc::new(BestPlay)]);
    let prospects = game.prospects(&Position::default(), [9, 5]);
    let hand = game.hands.iter().find(|hand| (hand.low(), hand.high()) == (5, 9)).unwrap();
    assert_eq!(
        (prospects.worth.equity(), prospects.worth.ev_play()),
        (hand.equity(), hand.ev_play())
    );
    assert_eq!(prospects.certain_net, None);
}

#[test]
fn a_part_rolled_position_agrees_with_rolling_the_rest() {
    let game = game("", vec![Arc::new(BestPlay)]);
    let position = Position { hands: vec![], dealer: vec![7], board: vec![7, 3, 3] };
    let half_points = ordered_rolls(12).map(|[dealer, fourth, fifth]| {
        let best = |own| plain::best_hand(own, [7, 3, 3, fourth, fifth], &game.rules.showdown);
        (best([11, 3]).cmp(&best([7, dealer])) as i64 + 1, 1)
    });
    assert_eq!(
        game.prospects(&position, [11, 3]).worth.equity().0,
        Moments::of(half_points).mean(2)
    );
}

fn any_settings(sides: std::ops::RangeInclusive<u8>) -> impl Strategy<Value = String> {
    let one_of = |names: &[&'static str]| prop::sample::select(names.to_vec());
    let category = || prop::sample::select(Category::all().map(Category::name).collect::<Vec<_>>());
    (
        (sides, one_of(&["two-plus-three", "best-five"]), any::<bool>(), any::<bool>()),
        (one_of(&["roll-off", "push", "dealer", "player"]), 1..=10u8, one_of(&["0", "5%", "12.34%"])),
        one_of(&["high-die", "high-die", "pair", "two-pair", "straight", "five-aces"]),
        prop::collection::vec((category(), one_of(&["0", "0.33", "1.5", "7", "250"])), 0..3),
    )
        .prop_map(|((sides, selection, kickers, low), (ties, wager, commission), qualifies, pays)| {
            let pays: String = pays.iter().map(|(category, odds)| format!(" pays.{category}={odds}")).collect();
            format!(
                "sides={sides} selection={selection} kickers={kickers} low_straight={low} ties={ties} \
                 play_wager={wager} commission={commission} dealer_qualifies={qualifies}{pays}"
            )
        })
}

/// Every ordered roll, ranked and settled by the plain engine: seat 1's showdowns, and the mean
/// product of two seats' results.
fn brute_force(game: &HandGame) -> (Vec<OutcomeCounts>, f64) {
    let rules = &game.rules;
    let mut showdowns = vec![OutcomeCounts::default(); game.hands.len()];
    let hands: Vec<[u8; 2]> = ordered_rolls(rules.showdown.sides).collect();
    let mut products = Moments::default();
    for board in ordered_rolls(rules.showdown.sides) {
        let best: Vec<_> =
            hands.iter().map(|&own| plain::best_hand(own, board, &rules.showdown)).collect();
        for dealer in &best {
            let mut nets = [0i128; 2];
            for (own, player) in hands.iter().zip(&best) {
                let index =
                    usize::from(multiset::hand_index(u16::from(own[0]) - 1, u16::from(own[1]) - 1));
                for tie in [Comparison::TiedAndOutrolled, Comparison::TiedAndOutrolling] {
                    let comparison = [Comparison::Behind, tie, Comparison::Ahead]
                        [(player.cmp(dealer) as i8 + 1) as usize];
                    let dealer_qualified = dealer.0 >= rules.showdown.dealer_qualifies;
                    let outcome = Outcome { category: player.0, dealer_qualified, comparison };
                    showdowns[index].add(outcome, 1);
                    let net = i128::from(plain::settle(outcome, rules));
                    for (sum, chart) in nets.iter_mut().zip(&game.charts) {
                        *sum += if chart.0[index] { net } else { -i128::from(UNIT) };
                    }
                }
            }
            products.add(nets[0] * nets[1], 1);
        }
    }
    (showdowns, float(&products.mean((2 * hands.len() as u64 * UNIT).pow(2))))
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn exact_agrees_with_brute_force_on_small_dice(settings in any_settings(6..=6)) {
        let game = game(&settings, vec![Arc::new(BestPlay), sum_at_least(7)]);
        let (showdowns, product) = brute_force(&game);
        prop_assert!(showdowns == *game.showdowns);
        let [one, other] = from_fn(|seat| game.settlements(&game.charts[seat]).moments());
        let covariance = product - float(&(one.mean(UNIT) * other.mean(UNIT)));
        let variance = float(&(one.variance(UNIT) + other.variance(UNIT))) + 2.0 * covariance;
        prop_assert!((float(game.table_variance()) - variance).abs() <= 1e-9 * variance);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn both_engines_agree_with_exact(settings in any_settings(6..=15), sums in prop::collection::vec(2..14u8, 1..=3)) {
        let game = game(&settings, sums.into_iter().map(sum_at_least).collect());
        for (engine, rounds) in [(Engine::Fast, 1_000_000), (Engine::Plain, 10_000)] {
            let odds = game.simulate(engine, Plan::rounds(1, rounds), &Runner::new(None).unwrap());
            prop_assert_eq!((odds.samples(), odds.disagreements()), (rounds, vec![]));
        }
    }

    #[test]
    fn the_two_payout_codes_agree(settings in any_settings(12..=12)) {
        let rules = rules(&settings);
        prop_assert!(Outcome::all().all(|outcome| Payouts::new(&rules).of(outcome) == plain::settle(outcome, &rules)));
    }

    #[test]
    fn probabilities_sum_to_one(settings in any_settings(6..=13)) {
        let odds = game(&settings, vec![sum_at_least(6)]).exact();
        let rates = ["win_rate", "push_rate", "loss_rate", "fold_rate"]
            .map(|name| odds.figure(Seat::Number(1), name).fraction().unwrap().0.clone());
        prop_assert_eq!(rates.into_iter().fold(Ratio::ZERO, |sum, rate| sum + rate), Ratio::ONE);
        for (table, column) in [("starting-hands", "chance"), ("hands", "probability"), ("payouts", "probability")] {
            let sum: f64 = odds.detail(table).iter().map(|row| row.number(column).unwrap()).sum();
            prop_assert!((sum - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    fn no_chart_beats_best_play(settings in any_settings(6..=12), flips in prop::collection::vec(any::<prop::sample::Index>(), 40)) {
        let game = game(&settings, vec![Arc::new(BestPlay)]);
        let best = game.headline().house_edge;
        let mut drifting = game.charts[0].clone();
        for hand in flips.iter().map(|flip| flip.index(game.hands.len())) {
            let mut one_off = game.charts[0].clone();
            one_off.0[hand] ^= true;
            drifting.0[hand] ^= true;
            prop_assert!([&one_off, &drifting].iter().all(|chart| game.fold_rate_and_edge(chart).1 >= best));
        }
    }

    #[test]
    fn the_tables_distribution_has_the_exact_mean_and_variance(settings in any_settings(6..=8)) {
        let game = game(&settings, vec![sum_at_least(7), Arc::new(BestPlay), sum_at_least(7)]);
        let chances = game.net_chances(Party::House).unwrap();
        let moment = |power| chances.iter().map(|&(net, chance)| (net as f64 / 1e6).powi(power) * chance).sum::<f64>();
        let (mean, variance) = game.take();
        prop_assert!((moment(0) - 1.0).abs() < 1e-12 && (moment(1) - float(&mean)).abs() < 1e-9);
        prop_assert!((moment(2) / float(&(variance + mean.sqr())) - 1.0).abs() < 1e-9);
    }
}
