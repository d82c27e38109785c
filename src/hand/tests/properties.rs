//! Property tests over random rule sets.

use std::array::from_fn;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{game, ordered_rolls, rules};
use crate::engine::{Engine, Plan, Runner};
use crate::game::{Choice, Game, GameOdds, MeanAndVariance, Money, Net, UNIT};
use crate::hand::odds::{ReturnLineOdds, WagerOdds};
use crate::hand::outcome::{Comparison, Outcome, OutcomeCounts};
use crate::hand::payout::Payouts;
use crate::hand::{
    Action, BestPlay, Category, HandGame, Rules, SharedStrategy, ShowdownCache, StartingHand,
    plain, screen,
};
use crate::stats::{Figure, Fraction, Moments, Ratio, float, ratio};

/// Random rules, written as `key=value` pairs. A new rule key belongs here too.
pub(super) fn any_settings(sides: std::ops::RangeInclusive<u8>) -> impl Strategy<Value = String> {
    let one_of = |names: &[&'static str]| prop::sample::select(names.to_vec());
    let category = || prop::sample::select(Category::all().map(Category::name).collect::<Vec<_>>());
    (
        (sides, one_of(&["two-plus-three", "best-five"]), any::<bool>(), any::<bool>()),
        (one_of(&["roll-off", "push", "dealer", "player"]), 1..=10u8, one_of(&["0", "5%", "12.34%"])),
        one_of(&["high-die", "high-die", "pair", "two-pair", "straight", "five-aces"]),
        prop::collection::vec(
            (one_of(&["pays", "bonus", "side"]), category(), one_of(&["0", "0.33", "1.5", "7", "250"])),
            0..7,
        ),
        (0..=3u8, one_of(&["0", "0", "1", "10"])),
    )
        .prop_map(|((sides, selection, kickers, low), (ties, wager, commission), qualifies, prizes, (above, side_bet))| {
            let prizes: String = prizes.iter().map(|(kind, category, odds)| format!(" {kind}.{category}={odds}")).collect();
            let raise = if above == 0 || wager == 10 { 0 } else { (wager + above).min(10) };
            let side_bet = if side_bet == "0" { String::new() } else { format!(" side_bet={side_bet} side.full-house=9") };
            format!(
                "sides={sides} selection={selection} kickers={kickers} low_straight={low} ties={ties} \
                 play_wager={wager} raise_wager={raise} commission={commission} \
                 dealer_qualifies={qualifies}{prizes}{side_bet}"
            )
        })
}

/// Random rules, of which most show some dice.
pub(super) fn any_shown(sides: std::ops::RangeInclusive<u8>) -> impl Strategy<Value = String> {
    let shown = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1)];
    (any_settings(sides), prop::sample::select(shown.to_vec())).prop_map(
        |(settings, (dealer, board))| {
            format!("{settings} dealer_shown={dealer} board_shown={board}")
        },
    )
}

/// Folds a hand whose sum is below the given number, and raises one whose sum is at least 3 above
/// it.
struct BySum(u8);

impl crate::Strategy for BySum {
    fn name(&self) -> String {
        format!("by sum {}", self.0)
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        hand.sum() >= self.0
    }

    fn raises(&self, hand: &StartingHand) -> bool {
        hand.sum() >= self.0 + 3
    }
}

pub(super) fn by_sum(least: u8) -> SharedStrategy {
    Arc::new(BySum(least))
}

/// Ranks every ordered roll by the plain route, and pays it by `settle`. Returns one seat's
/// showdowns, and the mean product of the two seats' results.
fn brute_force(
    game: &HandGame,
    settle: impl Fn(Action, Outcome) -> Net,
) -> (Vec<OutcomeCounts>, f64) {
    let rules = &game.rules;
    let mut showdowns = vec![OutcomeCounts::default(); game.positions.len()];
    let hands: Vec<[u8; 2]> = ordered_rolls(rules.showdown.sides).collect();
    let mut products = Moments::default();
    for board in ordered_rolls(rules.showdown.sides) {
        let best: Vec<_> =
            hands.iter().map(|&own| plain::best_hand(own, board, &rules.showdown)).collect();
        for (dealers_dice, dealer) in hands.iter().zip(&best) {
            let view = rules.showdown.shown.view(dealers_dice, &board).unwrap();
            let mut nets = [0i128; 2];
            for (own, player) in hands.iter().zip(&best) {
                let index = view.position(*own, rules.showdown.sides);
                for tie in [Comparison::TiedLostRollOff, Comparison::TiedWonRollOff] {
                    let comparison = [Comparison::Behind, tie, Comparison::Ahead]
                        [(player.cmp(dealer) as i8 + 1) as usize];
                    let dealer_qualified = dealer.0 >= rules.showdown.dealer_qualifies;
                    let outcome = Outcome { category: player.0, dealer_qualified, comparison };
                    showdowns[index].add(outcome, 1);
                    for (sum, chart) in nets.iter_mut().zip(&game.charts) {
                        *sum += i128::from(settle(chart.action(index), outcome));
                    }
                }
            }
            products.add(nets[0] * nets[1], 1);
        }
    }
    (showdowns, float(&products.mean((2 * hands.len() as u64 * UNIT).pow(2))))
}

pub(super) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    /// Extra payouts that vary by action and outcome catch code that assumes two outcomes are paid
    /// alike.
    #[test]
    fn exact_agrees_with_brute_force_on_small_dice(settings in any_shown(6..=6)) {
        let mut game = game(&settings, vec![Arc::new(BestPlay), by_sum(7)]);
        let bonus = |action, outcome: Outcome| (outcome.index() as Net % 7 + action as Net) * 100_000;
        for action in Action::ALL {
            Outcome::all().for_each(|it| game.payouts.add(action, it, bonus(action, it)));
        }
        let settle = |action, it| plain::settle(action, it, &game.rules) + bonus(action, it);
        let (showdowns, product) = brute_force(&game, settle);
        prop_assert!(game.showdowns.by_hand(game.positions.len()) == showdowns);
        let [one, other] = from_fn(|seat| game.settlements(&game.charts[seat]).moments());
        let covariance = product - float(&(one.mean(UNIT) * other.mean(UNIT)));
        let variance = float(&(one.variance(UNIT) + other.variance(UNIT))) + 2.0 * covariance;
        prop_assert!((float(&game.table_spread().variance) - variance).abs() <= 1e-9 * variance);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn both_engines_agree_with_exact(settings in any_settings(6..=15), sums in prop::collection::vec(2..14u8, 1..=3)) {
        let game = game(&settings, sums.into_iter().map(by_sum).collect());
        for (engine, rounds) in [(Engine::Fast, 1_000_000), (Engine::Plain, 10_000)] {
            let odds = game.simulate(engine, Plan::rounds(1, rounds), &Runner::new(None).unwrap()).flattened();
            prop_assert_eq!((odds.samples(), odds.disagreements()), (rounds, vec![]));
        }
    }

    #[test]
    fn with_dice_shown_both_engines_agree_with_exact(settings in any_shown(6..=9)) {
        let (game, runner) = (game(&settings, vec![Arc::new(BestPlay), by_sum(7)]), Runner::new(None).unwrap());
        for (engine, rounds) in [(Engine::Plain, 5_000), (Engine::Fast, 300_000)] {
            let mut odds = game.simulate(engine, Plan::rounds(1, rounds), &runner);
            prop_assert!(odds.flattened().disagreements().is_empty());
            if engine == Engine::Fast {
                // Replayed by position, the two seats' charts are scored on seat 1's dice.
                game.replay_by_position(&mut odds, Plan::rounds(1, rounds), &runner);
                let cost = odds.scorer.score(&game.charts[1]).cost.check("cost");
                prop_assert!(crate::stats::disagreements(cost.as_slice(), 1).is_empty());
                prop_assert_eq!(odds.scorer.played.unwrap().sum.total(), rounds);
            }
        }
    }

    #[test]
    fn more_dice_shown_never_help_the_house_and_ignoring_them_changes_nothing(settings in any_settings(6..=7)) {
        let edges = |dealer: u8, board: u8| {
            let settings = format!("{settings} dealer_shown={dealer} board_shown={board}");
            let game = game(&settings, vec![Arc::new(BestPlay), by_sum(7)]);
            [0, 1].map(|seat| game.returns(seat).house_edge())
        };
        for chain in [[(0, 0), (0, 1), (0, 2), (0, 3)], [(0, 0), (1, 0), (2, 0), (2, 1)], [(0, 0), (1, 0), (1, 1), (1, 2)]] {
            let edges = chain.map(|(dealer, board)| edges(dealer, board));
            prop_assert!(edges.windows(2).all(|it| it[1][0] <= it[0][0] && it[1][1] == it[0][1]));
        }
    }

    #[test]
    fn the_two_payout_codes_agree(settings in any_settings(12..=12)) {
        let rules = rules(&settings);
        let payouts = Payouts::new(&rules);
        for action in Action::ALL {
            prop_assert!(Outcome::all().all(|it| payouts.net(action, it) == plain::settle(action, it, &rules)));
        }
    }

    #[test]
    fn probabilities_sum_to_one(settings in any_settings(6..=13)) {
        let odds = game(&settings, vec![by_sum(6)]).exact();
        let seat = &odds.seats[0];
        let wholes: [Vec<&Figure>; 4] = [
            vec![&seat.win_rate, &seat.push_rate, &seat.loss_rate, &seat.fold_rate],
            odds.starting_hands.iter().map(|it| &it.chance).collect(),
            odds.final_hands.iter().map(|it| &it.probability).collect(),
            seat.payouts.iter().map(|it| &it.probability).collect(),
        ];
        for parts in wholes {
            prop_assert_eq!(parts.iter().fold(Ratio::ZERO, |sum, part| sum + &part.counted().0), Ratio::ONE);
        }
    }

    #[test]
    fn whole_counts_give_each_probability_out_of_all_the_rolls(settings in any_shown(6..=8)) {
        let odds = game(&settings, vec![by_sum(6)]).exact();
        let lines = |wager: &WagerOdds| Vec::from_iter(wager.lines.iter().map(|it| (it.ways, it.probability.clone())));
        let mut distributions = vec![
            (7, odds.final_hands.iter().map(|it| (it.ways, it.probability.clone())).collect()),
            (9, odds.seats[0].payouts.iter().map(|it| (it.ways, it.probability.clone())).collect()),
            (9, lines(&odds.ante)),
        ];
        distributions.extend(odds.side.iter().map(|side| (7, lines(side))));
        for (dice, rows) in distributions {
            let (rolls, out_of) = (u64::from(odds.sides()).pow(dice), rows[0].0.out_of);
            prop_assert!(out_of == rolls || (out_of == 2 * rolls && settings.contains("roll-off")));
            prop_assert_eq!(rows.iter().map(|(ways, _)| ways.ways).sum::<u64>(), out_of);
            for (ways, probability) in rows {
                prop_assert_eq!((ways.out_of, &ratio(ways.ways, out_of)), (out_of, &probability.counted().0));
            }
        }
    }

    #[test]
    fn the_wagers_returns_add_up_to_the_seats(settings in any_settings(6..=9)) {
        let odds = game(&settings, vec![by_sum(6)]).exact();
        for wager in odds.side.iter().chain([&odds.ante]) {
            let sum = |of: fn(&ReturnLineOdds) -> &Figure| wager.lines.iter().fold(Ratio::ZERO, |sum, it| sum + &of(it).counted().0);
            prop_assert_eq!((sum(|it| &it.probability), -sum(|it| &it.contribution)), (Ratio::ONE, wager.returns.house_edge()));
        }
        let seat = &odds.seats[0];
        let side = seat.side.as_ref().map(|side| side.edge.counted().0.clone());
        prop_assert_eq!(&side, &odds.side.as_ref().map(|side| side.returns.house_edge()));
        let whole = odds.ante.returns.house_edge() + side.unwrap_or_default() * Ratio::from(odds.side_bet);
        prop_assert_eq!(&seat.house_edge.counted().0, &whole);
    }

    #[test]
    fn each_hands_worth_is_the_rule_books_without_the_side_bet(settings in any_settings(6..=8)) {
        let game = game(&settings, vec![Arc::new(BestPlay)]);
        let without_side = rules(&format!("{settings} side_bet=0"));
        for (odds, counts) in game.exact().starting_hands.iter().zip(game.showdowns.by_hand(game.hands())) {
            let worth = |action| Moments::of(Outcome::all().map(|it| plain::settle(action, it, &without_side)).zip(counts.0)).mean(UNIT);
            let [play, raise] = [Action::Play, Action::Raise].map(|action| Fraction(worth(action)));
            let raise = game.rules.may_raise().then_some(raise);
            prop_assert_eq!((odds.ev_play.fraction(), odds.ev_raise.fraction()), (Some(&play), raise.as_ref()));
            prop_assert_eq!((odds.hand.ev_play(), odds.hand.ev_raise()), (play, raise));
            let best = Action::ALL.into_iter().rev().max_by_key(|&action| worth(action));
            prop_assert_eq!(Some(odds.hand.best_action()), best);
        }
    }

    #[test]
    fn no_chart_beats_best_play(settings in any_shown(6..=7), flips in prop::collection::vec(any::<prop::sample::Index>(), 40)) {
        let game = game(&settings, vec![Arc::new(BestPlay)]);
        let best = game.headline().house_edge;
        let (scorer, optimal) = (game.exact().scorer, game.charts[0].actions().collect::<Vec<_>>());
        let mut drifting = optimal.clone();
        for hand in flips.iter().map(|flip| flip.index(game.positions.len())) {
            let mut one_off = optimal.clone();
            for actions in [&mut one_off, &mut drifting] {
                actions[hand] = Action::ALL[(actions[hand] as usize + 1) % Action::COUNT];
                let score = scorer.score(&actions.iter().copied().collect());
                prop_assert!(score.house_edge >= best);
                prop_assert_eq!(&score.cost.counted().0, &(score.house_edge - &best));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn the_tables_distribution_has_the_exact_mean_and_variance(settings in any_shown(6..=6), antes in [1..3u64, 1..3u64, 1..9u64]) {
        let game = game(&settings, vec![by_sum(7), Arc::new(BestPlay), by_sum(7)]);
        let even = game.take_chances(&[1; 3]).unwrap();
        prop_assert_eq!(game.take_range(), even[0].0..=even[even.len() - 1].0);
        let chances = game.take_chances(&antes).unwrap();
        let moment = |power| chances.iter().map(|&(net, chance)| (net as f64 / 1e6).powi(power) * chance).sum::<f64>();
        let MeanAndVariance { mean, variance } = game.take(&antes);
        prop_assert!((moment(0) - 1.0).abs() < 1e-12 && (moment(1) - float(&mean)).abs() < 1e-9);
        prop_assert!((moment(2) / float(&(variance + mean.sqr())) - 1.0).abs() < 1e-9);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    /// The rule sets share the first one's dice. Best play stays in where folding is as good, so it
    /// folds the least that the range allows.
    #[test]
    fn screening_holds_the_exact_figures_in_narrow_ranges(
        all in prop::collection::vec(any_shown(6..=7), 1..4),
    ) {
        let (showdown, cache) = (rules(&all[0]).showdown, ShowdownCache::default());
        let rule_sets: Vec<_> = all.iter().map(|it| Rules { showdown, ..rules(it) }).collect();
        for (rough, rules) in screen(&Vec::from_iter(&rule_sets), &cache).iter().zip(&rule_sets) {
            let game = HandGame::new(rules.clone(), vec![Arc::new(BestPlay)], &cache).unwrap();
            prop_assert!(rough.house_edge.contains(&float(&game.house_edge())));
            prop_assert!(rough.house_edge.end() - rough.house_edge.start() < 1e-6);
            prop_assert!(rough.fold_rate.contains(&float(&game.fold_rate().unwrap())));
            prop_assert!((rough.fold_rate.start() - float(&game.fold_rate().unwrap())).abs() < 1e-6);
        }
    }

    #[test]
    fn charts_added_up_one_after_another_give_what_each_gives_alone(
        settings in any_shown(6..=6),
        sums in prop::collection::vec(2..=13u8, 3),
    ) {
        let shared = game(&settings, sums.iter().map(|&least| by_sum(least)).collect());
        for (chart, &least) in shared.charts.iter().zip(&sums) {
            let alone = game(&settings, vec![by_sum(least)]);
            prop_assert_eq!(shared.showdowns.by_action(chart), alone.showdowns.by_action(chart));
        }
    }
}
