//! Tests of the betting systems, of one night's rules, and of the figures from many nights.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::game::{ANTE, Net, Share, UNIT};
use crate::scenario::Rules;
use crate::stats::{Figure, Seat, float};

const NIGHT: Night = Night {
    purse: 1000,
    ante: 5,
    max_ante: 100,
    cover: 2,
    rounds: 100,
    goal: None,
    payoff: crate::game::Payoff::SCALING,
};
const TWO_PERCENT: Betting = Betting::Fraction(Share { ten_thousandths: 200 });

fn systems() -> Vec<Betting> {
    Betting::NAMED.iter().map(|&(_, system)| system).chain([TWO_PERCENT]).collect()
}

fn scenario(rules: Rules, settings: &[(&str, &str)]) -> Scenario {
    Scenario::new(
        settings.iter().fold(rules, |rules, (key, value)| rules.with(key, value).unwrap()),
    )
}

fn play(bankroll: Bankroll, scenario: &Scenario, system: Betting) -> BankrollNights {
    bankroll.play(&scenario.solve().unwrap(), &system, &Runner::new(None).unwrap()).unwrap()
}

/// The antes staked over a run of gains (`+`), pushes (`=`) and losses (`-`) of one ante each.
fn antes(night: Night, system: Betting, results: &str) -> Vec<u64> {
    let nets: Vec<Net> =
        results.chars().map(|result| ("-=+".find(result).unwrap() as Net - 1) * ANTE).collect();
    let anted = |rounds| {
        let mut nets = nets.iter().copied();
        Night { rounds, ..night }
            .play(start_betting(&system), || nets.next(), |_, _| ())
            .unwrap()
            .anted
    };
    (1..=nets.len() as u64).map(|round| anted(round) - anted(round - 1)).collect()
}

#[test]
fn each_system_stakes_as_documented() {
    let [flat, martingale, paroli, dalembert] = Betting::NAMED.map(|(_, system)| system);
    assert_eq!(
        [martingale, TWO_PERCENT].map(|system| system.name()),
        ["martingale", "fraction:2%"]
    );
    assert_eq!(antes(NIGHT, flat, "-+=-"), [5, 5, 5, 5]);
    assert_eq!(antes(NIGHT, martingale, "--=----++"), [5, 10, 20, 20, 40, 80, 100, 100, 5]);
    assert_eq!(antes(NIGHT, paroli, "+=+++-+++="), [5, 10, 10, 20, 5, 10, 5, 10, 20, 5]);
    assert_eq!(antes(NIGHT, dalembert, "--=+++-="), [5, 10, 15, 15, 10, 5, 5, 10]);
    assert_eq!(antes(NIGHT, TWO_PERCENT, "-+++++"), [20, 19, 19, 20, 20, 21]);
}

#[test]
fn an_ante_is_cut_to_what_the_purse_covers_and_ruin_ends_the_night() {
    let night = Night { purse: 42, ..NIGHT };
    assert_eq!(antes(night, Betting::Martingale, "-----"), [5, 10, 13, 7, 0]);
}

#[test]
fn ruin_and_the_goal_are_judged_after_the_last_round_too() {
    let end = |night: Night, net| night.play(Turn::base_ante, || Some(net), |_, _| ()).unwrap();
    let one_round = Night { purse: 15, rounds: 1, goal: Some(20), ..NIGHT };
    assert!(end(one_round, -ANTE - 1).ruined);
    assert!(!end(one_round, -ANTE).ruined);
    assert!(end(one_round, ANTE).reached_goal);
    assert!(!end(one_round, ANTE - 1).reached_goal);
}

#[test]
fn a_turn_shows_the_purse_the_last_round_and_the_limits() {
    let last = Some((3, RoundResult::Loss));
    let turn =
        Turn { purse: 7_950_000, last, base_ante: 2, max_ante: 9, goal: Some(20), rounds_left: 4 };
    assert_eq!((turn.goal(), turn.rounds_left()), (Some(20), 4));
    assert_eq!((turn.purse(), turn.purse_millionths()), (7, 7_950_000));
    assert_eq!(
        (turn.last_round(), turn.base_ante(), turn.max_ante()),
        (Some((3, RoundResult::Loss)), 2, 9)
    );
}

#[test]
fn a_purse_must_cover_the_first_round_and_may_do_so_exactly() {
    let game = scenario(Rules::hand(), &[("sides", "6"), ("play_wager", "2")]).solve().unwrap();
    let is_allowed = |purse| Bankroll::new(1).ante(5).purse(purse).night(game.money()).is_ok();
    assert_eq!([1, 14, 15].map(is_allowed), [false, false, true]);
    assert!(
        Bankroll::new(1).threads(0).run(&Scenario::new(Rules::craps()), &Betting::Flat).is_err()
    );
}

#[test]
fn two_player_craps_follows_the_gamblers_ruin_formula() {
    let craps = scenario(Rules::craps(), &[("start", "fixed")]);
    let nights = play(
        Bankroll::new(1).purse(50).goal(125).night_rounds(1_000_000).trials(50_000),
        &craps,
        Betting::Flat,
    );
    let (against, antes, target) = (9.0f64 / 8.0, 10, 25);
    let reaches = (1.0 - against.powi(antes)) / (1.0 - against.powi(target));
    let rounds = 17.0 * (f64::from(antes) - f64::from(target) * reaches);
    let expected = [
        ("goal_rate", reaches),
        ("ruin_rate", 1.0 - reaches),
        ("ahead_rate", reaches),
        ("mean_net", 125.0 * reaches - 50.0),
        ("mean_rounds", rounds),
    ];
    let odds = nights.odds();
    for (name, expected) in expected {
        let figure = &odds.metric(Seat::Number(1), name).unwrap().figure;
        assert!((figure.exact_value().unwrap() - expected).abs() < 1e-9, "{name}: {figure:?}");
        let estimate = figure.estimate.unwrap();
        assert!(estimate.z.unwrap().abs() < 4.0, "{name}");
        // `z` uses the solved variance and `std_error` the sample's: they must nearly match.
        let true_error = (estimate.value - expected) / estimate.z.unwrap();
        assert!((true_error / estimate.std_error.unwrap() - 1.0).abs() < 0.05, "{name}");
    }
    assert!(nights.odds().disagreements().is_empty());
}

#[test]
fn no_betting_system_changes_the_loss_per_ante() {
    let hand = scenario(Rules::hand(), &[("ties", "dealer"), ("commission", "5%")]);
    let craps = scenario(Rules::craps(), &[("rake", "5%")]).players(3);
    for (scenario, system) in
        [hand, craps].iter().flat_map(|it| systems().into_iter().map(move |system| (it, system)))
    {
        let (game, study) = (scenario.solve().unwrap(), Bankroll::new(1).purse(400).trials(40_000));
        let (edge, night) =
            (float(&game.headline().house_edge), study.night(game.money()).unwrap());
        let (plan, runner) = (Plan::trials(1, 40_000, 120), Runner::new(None).unwrap());
        let tally = simulated::play_nights(
            game.money(),
            &night,
            system,
            || start_betting(&system),
            plan,
            &runner,
        );
        let counted = Figure::unsolved_mean(&tally.net.moments(), UNIT, 0.0).estimate.unwrap();
        let (anted, allowed) =
            (float(&tally.exposure.moments().mean(1)), 5.0 * counted.std_error.unwrap());
        assert!(allowed < edge * anted / 2.0, "too few nights to tell");
        assert!((counted.value + edge * anted).abs() < allowed, "{system:?}");
        let nights = play(study, scenario, system);
        let estimate = nights.mean_net.estimate.unwrap();
        let expected = if system == Betting::Flat { counted.value } else { -edge * anted };
        assert!((estimate.value - expected).abs() < 1e-9);
        assert!(estimate.interval.is_some());
        assert_eq!(nights.hangs_on_rare_nights, None);
        assert_eq!(nights.ruin_rate.exact.is_some(), system == Betting::Flat);
        assert!(nights.odds().disagreements().is_empty());
        assert!(!nights.too_large_to_solve);
    }
}

#[test]
fn a_mean_that_hangs_on_rare_nights_is_flagged_and_never_beats_the_house() {
    let deep = |seed| Bankroll::new(seed).purse(1_000_000_000).trials(10_000);
    let table = scenario(Rules::hand(), &[("ties", "dealer"), ("max_ante", "1B"), ("sides", "6")]);
    for seed in 0..20 {
        let nights = play(deep(seed), &table, Betting::Martingale);
        let estimate = nights.mean_net.estimate.unwrap();
        assert!(nights.hangs_on_rare_nights.is_some(), "seed {seed}");
        assert!(estimate.value < 0.0, "seed {seed}");
        assert_eq!((estimate.std_error, estimate.interval), (None, None));
        assert!(nights.mean_rounds.estimate.unwrap().std_error > Some(0.0));
    }
    let half = Betting::Fraction(Share { ten_thousandths: 5000 });
    let fair = scenario(Rules::hand(), &[("max_ante", "1B")]);
    let nights = play(Bankroll::new(1).trials(10_000), &fair, half);
    assert_eq!(nights.hangs_on_rare_nights, Some(-200.0));
    assert_eq!(nights.mean_net.estimate.unwrap().value, 0.0);
}

/// Bets flat without saying so. Its nights are then estimated, though the true figures are known.
#[derive(Clone)]
struct SecretlyFlat;

impl BettingSystem for SecretlyFlat {
    fn name(&self) -> String {
        "secretly flat".into()
    }

    fn next_ante(&mut self, turn: &Turn) -> u64 {
        turn.base_ante()
    }
}

#[test]
fn the_intervals_of_unsolved_means_hold_on_93_to_97_percent_of_seeds() {
    let game = scenario(Rules::hand(), &[("ties", "dealer"), ("sides", "6")]).solve().unwrap();
    let (study, runner) =
        (|seed| Bankroll::new(seed).purse(30).ante(3), Runner::new(None).unwrap());
    let truth = study(0).trials(1).play(&game, &Betting::Flat, &runner).unwrap();
    let mut held = [0; 2];
    for seed in 0..1000 {
        let nights = study(seed).trials(500).play(&game, &SecretlyFlat, &runner).unwrap();
        let pairs = [(nights.mean_net, &truth.mean_net), (nights.mean_rounds, &truth.mean_rounds)];
        for (held, (figure, truth)) in held.iter_mut().zip(pairs) {
            let (low, high) = figure.estimate.unwrap().interval.unwrap();
            *held += usize::from((low..=high).contains(&truth.exact_value().unwrap()));
        }
    }
    assert!(held.iter().all(|held| (930..=970).contains(held)), "{held:?}");
}

#[test]
fn a_finished_night_keeps_its_last_purse() {
    // The first roller always wins, so the purse climbs by 5 a round until the goal.
    let sure_thing = scenario(
        Rules::craps(),
        &[("start", "fixed"), ("lose", "[]"), ("win", "[2,3,4,5,6,7,8,9,10,11,12]")],
    );
    let medians = |bankroll: Bankroll| -> Vec<(f64, f64)> {
        let rows = play(bankroll.trials(5000), &sure_thing, Betting::Flat).purses;
        rows.iter().map(|row| (row.round as f64, row.purse.p50)).collect()
    };
    let short = medians(Bankroll::new(1).goal(210).night_rounds(4));
    assert_eq!(short, [(0.0, 200.0), (1.0, 205.0), (2.0, 210.0), (3.0, 210.0), (4.0, 210.0)]);
    let long = medians(Bankroll::new(1).night_rounds(401));
    assert_eq!((long.len(), long[2], long[134]), (135, (6.0, 230.0), (401.0, 2205.0)));
}

#[test]
fn a_night_that_cannot_end_early_has_no_z_for_its_length() {
    let nights = play(
        Bankroll::new(1).night_rounds(10).trials(2000),
        &Scenario::new(Rules::hand()),
        Betting::Flat,
    );
    let rounds = &nights.mean_rounds;
    assert_eq!((rounds.exact_value(), rounds.estimate.unwrap().z), (Some(10.0), None));
    assert!((nights.ahead_rate.exact_value().unwrap() - 386.0 / 1024.0).abs() < 1e-12);
    assert!(nights.odds().disagreements().is_empty());
}

#[test]
fn too_fine_a_payout_table_is_simulated_alone_and_huge_stakes_do_not_overflow() {
    let settings = [
        ("pays.pair", "10000"),
        ("play_wager", "10"),
        ("commission", "0.01%"),
        ("pays.two-pair", "0.01"),
        ("max_ante", "1e9"),
    ];
    let bankroll = Bankroll::new(1)
        .purse(*bounds::PURSE.end())
        .ante(1_000_000_000)
        .night_rounds(100_000)
        .trials(20);
    for system in systems() {
        let nights = play(bankroll.clone(), &scenario(Rules::hand(), &settings), system);
        assert_eq!(nights.too_large_to_solve, system == Betting::Flat);
        let (mean, median) =
            (nights.mean_net.estimate.unwrap().value, nights.purses[200].purse.p50);
        assert!(mean > 1e18);
        assert!((median / mean - 1.0).abs() < 0.02);
    }
}

/// Asks for the antes in its list, from last to first.
#[derive(Clone)]
struct Scripted(Vec<u64>);

impl BettingSystem for Scripted {
    fn name(&self) -> String {
        "scripted".into()
    }

    fn next_ante(&mut self, _: &Turn) -> u64 {
        self.0.pop().expect("each night starts with the whole list")
    }
}

#[test]
fn every_night_starts_with_fresh_state() {
    let bankroll = Bankroll::new(1).night_rounds(3).trials(100);
    let odds = bankroll.run(&Scenario::new(Rules::hand()), &Scripted(vec![1, 2, 3])).unwrap();
    assert_eq!(odds.samples(), 100);
    assert!(odds.metrics().iter().all(|metric| metric.exact().is_none()));
}

fn check_money(night: Night, system: impl BettingSystem, nets: &[Net]) {
    let (mut rounds, mut path) = (nets.iter().copied(), vec![0]);
    let end =
        night.play(start_betting(&system), || rounds.next(), |_, net| path.push(net)).unwrap();
    let mut anted = 0;
    for (step, &net) in path.windows(2).zip(nets) {
        let (purse, change) = (millionths(night.purse) + step[0], step[1] - step[0]);
        let ante = change / i128::from(net);
        assert_eq!(ante * i128::from(net), change, "no money appears or vanishes");
        assert!((night.ante.into()..=night.max_ante.into()).contains(&ante));
        assert!(ante * millionths(night.cover) <= purse);
        assert!(purse + change >= 0);
        anted += ante;
    }
    assert_eq!(
        (end.net, i128::from(end.anted), end.rounds),
        (path[path.len() - 1], anted, path.len() as u64 - 1)
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn money_is_conserved_and_no_limit_is_broken(
        (ante, headroom, spare) in (1..50u64, 0..500u64, 0..2000u64),
        nets in prop::collection::vec(prop::sample::select(vec![-2 * ANTE, -2 * ANTE, -ANTE, 950_000, 1_900_000, 7_123_457]), 100),
        wishes in prop::collection::vec(prop_oneof![0..600u64, Just(u64::MAX)], 100),
    ) {
        let night = Night { purse: 2 * ante + spare, ante, max_ante: ante + headroom, ..NIGHT };
        systems().into_iter().for_each(|system| check_money(night, system, &nets));
        check_money(night, Scripted(wishes), &nets);
    }
}

#[test]
fn a_gain_at_a_stake_under_the_base_ante_leads_back_to_the_base() {
    let night = Night {
        purse: 1000,
        ante: 20,
        max_ante: 100,
        cover: 1,
        rounds: 9,
        goal: None,
        payoff: crate::game::Payoff::SCALING,
    };
    let mut purse = Purse::new(&night);
    purse.settle(5, crate::game::ANTE);
    assert_eq!(purse.next_ante(8, start_betting(&Betting::Dalembert)), 20);
}

#[test]
fn a_fee_costs_the_same_each_round_however_much_is_anted() {
    let table = scenario(Rules::craps(), &[("fee", "2")]).players(4);
    let nights = Bankroll::new(1).purse(1_000_000).night_rounds(10).trials(500);
    let net = play(nights, &table, Betting::Martingale).mean_net.estimate.unwrap();
    // A quarter of the games are won, and each of those pays the fee.
    assert!((net.value + 10.0 * 2.0 / 4.0).abs() < 1e-6, "{net:?}");
}
