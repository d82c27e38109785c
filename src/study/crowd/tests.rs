//! Tests of a crowd's nights: against what can be solved, with a crooked or scripted dealer, and by
//! guest against by round.

use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::arrivals::Arrival;
use super::by_round::NightByRound;
use super::simulation::CrowdSimulation;
use super::*;
use crate::engine::{Dice, Runner};
use crate::game::{
    ANTE, AnteLimits, ChairResults, Dealer, DealtRounds, Net, NetChances, OpenTable, TakeBounds,
};
use crate::stats::{Estimate, Seat, disagreements};
use crate::study::bankroll::{Betting, Purse, millionths, start_betting};
use crate::study::cases::WhatIf::{AsDescribed, Stranger};
use crate::study::house::House;
use crate::{Bankroll, HouseNights, Rules, Scenario, Takings, parse_betting, parse_strategy};

fn estimate(nights: &HouseNights, name: &str) -> Estimate {
    let odds = nights.odds();
    assert_eq!(odds.disagreements(), [""; 0]);
    odds.metric(Seat::Table, name).unwrap().estimate().unwrap()
}

#[track_caller]
fn assert_near(estimate: Estimate, truth: f64) {
    let error = estimate.std_error.unwrap();
    assert!((estimate.value - truth).abs() <= 4.0 * error + 1e-9, "{estimate:?} is not {truth}");
}

#[test]
fn a_crowd_that_fills_four_chairs_all_night_gives_the_solved_ruin() {
    let rules = Rules::hand().changed("ties=dealer");
    let always_there = Guest::new("regular", 120.0, 1_000_000, 7);
    let crowd = Crowd::new(vec![always_there; 4]).chairs(4);
    let nights = Takings::new(1).trials(2500).run(&rules, &crowd).unwrap();
    assert_near(estimate(&nights, "house_ruin"), 0.009_715_57);
    assert!((estimate(&nights, "profit_per_night").value - 42.385_117).abs() < 1e-5);
    assert_eq!(estimate(&nights, "turned_away_rate").value, 476.0 / 480.0);

    let solved = Takings::new(1).trials(100).run_antes(&Scenario::new(rules), &[7; 4]).unwrap();
    assert!((solved.house_ruin().exact().unwrap() - 0.009_715_57).abs() < 1e-8);
}

#[test]
fn each_of_a_party_of_flat_bettors_has_the_ruin_that_bankroll_solves() {
    const NIGHTS: u64 = 100_000;
    let rules = Rules::hand().changed("ties=dealer play_wager=2");
    let guests = [(40, 2), (100, 5), (180, 10), (300, 20), (500, 25)];
    let party = Crowd::party(guests.map(|(purse, ante)| Guest::one("guest", purse, ante)));
    let evening = Takings::new(1).night_rounds(15).nights(1).cost(0).trials(NIGHTS);
    let nights = evening.run(&rules, &party).unwrap();
    for (outlook, (purse, ante)) in nights.guests().iter().zip(guests) {
        let alone = Bankroll::new(1).purse(purse).ante(ante).night_rounds(15).trials(1);
        let alone = alone.run(&Scenario::new(rules.clone()), &Betting::Flat).unwrap();
        let ruin = alone.metric(Seat::Number(1), "ruin_rate").unwrap().exact().unwrap();
        let error = (ruin * (1.0 - ruin) / NIGHTS as f64).sqrt();
        assert!((outlook.ruin_rate.unwrap() - ruin).abs() < 4.0 * error, "{outlook:?} {ruin}");
        assert_eq!(outlook.seated_per_night, 1.0);
    }
    assert_eq!(nights.cases.len(), 1, "no stranger comes");
    assert!((estimate(&nights, "profit_per_night").value - 31.49).abs() < 0.03);
}

#[test]
fn one_chair_with_short_stays_gives_bankrolls_ruin_under_each_system() {
    let rules = Rules::hand().changed("ties=dealer sides=6 max_ante=20");
    for name in ["flat", "martingale", "paroli", "dalembert", "fraction:10%", "best"] {
        let system = parse_betting(name).unwrap();
        let alone = Bankroll::new(1).purse(50).ante(3).goal(90).night_rounds(25).trials(50_000);
        let alone = alone.run(&Scenario::new(rules.clone()), &system).unwrap();
        let ruin = alone.metric(Seat::Number(1), "ruin_rate").unwrap().estimate().unwrap();
        let guest = Guest::new("one", 20_000.0, 50, 3).goal(90).rounds(25).betting(system);
        let takings = Takings::new(2).night_rounds(20_000).nights(1).trials(48);
        let nights = takings.run(&rules, &Crowd::new([guest]).chairs(1)).unwrap();
        let survival = estimate(&nights, "guest_survival");
        let error = ruin.std_error.unwrap().hypot(survival.std_error.unwrap());
        assert!((1.0 - survival.value - ruin.value).abs() < 4.0 * error, "{name}");
        assert!(error < 0.05 * ruin.value, "{name}: too few guests to tell");
    }
}

#[test]
fn in_craps_a_guest_who_always_has_an_opponent_has_bankrolls_ruin() {
    for (cut, system) in [
        ("rake=10%", Betting::Flat),
        ("rake=10%", Betting::Best),
        ("fee=2", Betting::Best),
        ("rake=7% rounding=up", Betting::Martingale),
    ] {
        let rules = Rules::craps().changed(cut);
        let alone = Bankroll::new(1).purse(30).ante(5).goal(50).night_rounds(25).trials(20_000);
        let alone = alone.run(&Scenario::new(rules.clone()), &system).unwrap();
        let ruin = alone.metric(Seat::Number(1), "ruin_rate").unwrap().estimate().unwrap();
        // Rich guests match any ante, and take the chair of whoever leaves.
        let guest = Guest::new("one", 25.0, 30, 5).goal(50).betting(system);
        let crowd = Crowd::new([Guest::new("rich", 25.0, 1_000_000, 1000), guest]).chairs(2);
        let takings = Takings::new(2).night_rounds(25).nights(100).trials(200);
        let nights = takings.run(&rules, &crowd).unwrap();
        let seen = nights.guests()[1].ruin_rate.unwrap();
        assert!((seen - ruin.value).abs() < 4.0 * 2f64.sqrt() * ruin.std_error.unwrap(), "{seen}");
        assert!(nights.cases.iter().all(|(case, _)| *case != crate::WhatIf::BestPlay));
    }
}

#[test]
fn each_way_of_taking_the_cut_makes_its_known_profit() {
    for (cut, known) in [
        ("rake=5% rounding=down", 8.64),
        ("rake=5% rounding=nearest", 67.63),
        ("rake=5% rounding=up", 85.05),
        ("fee=1", 47.84),
    ] {
        let rules = Rules::craps().changed(cut).changed("max_ante=300");
        let nights = Takings::new(1).trials(2000).run(&rules, &Crowd::tavern()).unwrap();
        let profit = estimate(&nights, "profit_per_night");
        // The known figures are good to 0.2.
        assert!((profit.value - known).abs() < 0.2 + 4.0 * profit.std_error.unwrap(), "{profit:?}");
    }
}

#[test]
fn fixed_antes_pay_the_cut_of_their_own_pot() {
    let table = Scenario::new(Rules::craps().changed("rake=5% rounding=down fee=1"));
    for (ante, cut) in [(5, 1.0), (7, 2.0), (70, 11.0)] {
        let nights = Takings::new(1).trials(2).run_antes(&table, &[ante; 3]).unwrap();
        assert_eq!(nights.profit_per_night().exact(), Some(120.0 * cut - 50.0));
        assert_eq!(estimate(&nights, "profit_per_night").value, 120.0 * cut - 50.0);
    }
}

#[test]
fn in_craps_a_guest_alone_waits_and_all_stake_the_lowest_ante_named() {
    // The first roller always wins, and it is the lowest chair that starts.
    let rules = Rules::craps().changed("start=fixed rake=10% lose=[] win=2,3,4,5,6,7,8,9,10,11,12");
    let takings = Takings::new(1).night_rounds(10).nights(1).cost(0).trials(3);
    let guest = |name, ante| Guest::new(name, 10.0, 1000, ante);
    let alone = Crowd::new([guest("alone", 10).rounds(1)]).chairs(2);
    let nights = takings.run(&rules, &alone).unwrap();
    let waits = &nights.guests()[0];
    assert_eq!(
        (waits.seated_per_night, waits.mean_rounds, waits.take_per_night),
        (10.0, Some(1.0), 0.0)
    );

    let pair = Crowd::new([guest("first", 50), guest("second", 10)]).chairs(2);
    let nights = takings.run(&rules, &pair).unwrap();
    let takes: Vec<_> = nights.guests().iter().map(|kind| kind.take_per_night).collect();
    assert_eq!((takes, estimate(&nights, "profit_per_night").value), (vec![-80.0, 100.0], 20.0));
}

#[test]
fn a_guests_rounds_left_are_the_lesser_of_the_stay_and_the_night() {
    #[derive(Clone)]
    struct Noting(Arc<Mutex<Vec<u64>>>);
    impl crate::BettingSystem for Noting {
        fn name(&self) -> String {
            "noting".into()
        }
        fn next_ante(&mut self, turn: &crate::Turn) -> u64 {
            self.0.lock().unwrap().push(turn.rounds_left());
            1
        }
    }
    let seen = Arc::default();
    let guest = Guest::new("one", 5.0, 100, 1).rounds(3).betting(Noting(Arc::clone(&seen)));
    let takings = Takings::new(1).night_rounds(5).nights(1).trials(1);
    drop(takings.run(&Rules::hand(), &Crowd::new([guest]).chairs(1)).unwrap());
    // No stranger comes on this night, so it is played only once.
    assert_eq!(*seen.lock().unwrap(), [3, 2, 1, 2, 1]);
}

#[test]
fn a_system_from_outside_plays_as_the_built_in_one_that_it_copies() {
    #[derive(Clone)]
    struct Copied(Betting);
    impl crate::BettingSystem for Copied {
        fn name(&self) -> String {
            "copied".into()
        }
        fn next_ante(&mut self, turn: &crate::Turn) -> u64 {
            assert_eq!((turn.max_ante(), turn.goal()), (100, Some(150)));
            self.0.next_ante(turn)
        }
    }
    let guest = Guest::new("chaser", 5.0, 100, 2).goal(150);
    let play = |guest| {
        let nights = Takings::new(1).trials(20).run(&Rules::hand(), &Crowd::new([guest])).unwrap();
        nights.guests().to_vec()
    };
    for (_, system) in Betting::NAMED {
        assert_eq!(
            play(guest.clone().betting(system)),
            play(guest.clone().betting(Copied(system)))
        );
    }
}

/// A table whose dealer pays a little less on every win than the rules say.
struct Crooked<T>(T);

impl OpenTable for Crooked<Box<dyn OpenTable + '_>> {
    fn is_best(&self, strategy: usize) -> bool {
        self.0.is_best(strategy)
    }

    fn whole_coin_step(&self) -> u64 {
        self.0.whole_coin_step()
    }

    fn net_chances(&self, strategy: usize) -> NetChances {
        self.0.net_chances(strategy)
    }

    fn edge(&self, strategy: usize, ante: u64) -> f64 {
        self.0.edge(strategy, ante)
    }

    fn take_bounds(&self) -> TakeBounds {
        self.0.take_bounds()
    }

    fn dealer(&self, dice: Dice) -> Box<dyn Dealer + '_> {
        Box::new(Crooked(self.0.dealer(dice)))
    }
}

impl Dealer for Crooked<Box<dyn Dealer + '_>> {
    fn deal(&mut self, rounds: usize, chairs: usize) {
        self.0.deal(rounds, chairs);
    }

    fn dealt(&self) -> DealtRounds<'_> {
        DealtRounds::AgainstDealer(self)
    }
}

impl Crooked<Box<dyn Dealer + '_>> {
    fn honest(&self) -> &dyn ChairResults {
        let DealtRounds::AgainstDealer(honest) = self.0.dealt() else { unreachable!() };
        honest
    }
}

impl ChairResults for Crooked<Box<dyn Dealer + '_>> {
    fn net(&self, chair: usize, strategy: usize, round: usize) -> Net {
        let net = self.honest().net(chair, strategy, round);
        net - if net > 0 { ANTE / 25 } else { 0 }
    }

    fn edge(&self, strategy: usize) -> f64 {
        self.honest().edge(strategy)
    }
}

#[test]
fn coins_that_stray_from_the_edges_fail_the_cross_check() {
    let crowd = Crowd::new([Guest::new("regular", 20.0, 500, 5)]);
    let rules = Rules::hand().changed("sides=6");
    let game = crowd.table(&rules).solve().unwrap();
    let mut honest = CrowdSimulation::new(&rules, &game, &crowd, 120).unwrap();
    let crowd_terms = honest.terms_at(game.money().ante_limits(), AsDescribed).unwrap();
    let fails = |simulation: &CrowdSimulation| {
        let request = Request::new(House::DEFAULT, House::DEFAULT.plan(18_000), &[5000]);
        let tallies = simulation.play(&[&crowd_terms], 1.0, &request, &Runner::new(None).unwrap());
        let check = simulation.figures(&crowd_terms, &tallies[0], &request).check;
        !disagreements(&[check], 1).is_empty()
    };
    assert!(!fails(&honest));
    honest.table = Box::new(Crooked(honest.table));
    assert!(fails(&honest));
}

/// A chair that got no dice would repeat old results, which the coins counted would show.
#[test]
fn a_long_night_with_few_guests_has_dice_for_every_chair_that_is_taken() {
    let rules = Rules::hand().changed("sides=6 ties=dealer");
    let crowd = Crowd::new([Guest::new("few", 12.0, 10_000, 1).rounds(100)]);
    let nights =
        Takings::new(1).night_rounds(1200).cost(0).trials(100).run(&rules, &crowd).unwrap();
    assert_eq!(nights.odds().disagreements(), [""; 0]);

    let game = crowd.table(&rules).solve().unwrap();
    let setup = CrowdSimulation::new(&rules, &game, &crowd, 1200).unwrap().setup;
    let most = |rounds: &[u64]| {
        setup.most_chairs_taken(&Vec::from_iter(
            rounds.iter().map(|&round| Arrival { round, kind: 0 }),
        ))
    };
    assert_eq!([most(&[]), most(&[0, 100]), most(&[0, 99, 150, 198])], [0, 1, 3]);
    assert_eq!(most(&[1, 2, 3, 4, 5, 6, 7, 8, 9]), 7);
}

#[test]
fn nights_played_guest_by_guest_are_those_played_round_by_round() {
    let rules = Rules::hand().changed("sides=6 ties=push commission=50% pays.full-house=3");
    check_against_single_rounds(
        &rules,
        &[(7, 50, 150), (3, 17, 0), (1, 256, 60), (5, 700, 400)],
        2,
    );
}

#[test]
fn games_for_the_pot_settled_together_are_those_settled_one_by_one() {
    for cut in ["rake=25%", "rake=9% rounding=nearest start=fixed", "fee=3"] {
        check_against_single_rounds(
            &Rules::craps().changed(cut),
            &[(7, 50, 0), (2, 17, 0), (30, 4200, 0)],
            0,
        );
    }
}

/// Plays each of `houses`, which are its chairs, rounds a night and bank, both the fastest way and
/// one round at a time. The nights must be the same.
fn check_against_single_rounds(rules: &Rules, houses: &[(usize, u64, u64)], cost: u64) {
    let guest = |system, purse, ante| {
        let guest = Guest::new(system, 3.0, purse, ante).top_ante(ante + 2).goal(purse + 40);
        guest.betting(parse_betting(system).unwrap())
    };
    let guests = [
        guest("flat", 20, 1).strategy(parse_strategy("sum:6").unwrap()),
        guest("flat", 60, 6).rounds(9),
        guest("martingale", 50, 2).rounds(30),
        guest("paroli", 40, 1),
        guest("dalembert", 70, 3),
        guest("fraction:10%", 60, 1),
        guest("best", 20, 2).rounds(6),
        Guest::new("rich", 0.3, 1_000_000_000_000_000, 1_000_000_000),
    ];
    let pairs = [(1, 1), (1, 4), (1, 9), (1, 30), (2, 9), (3, 9), (4, 30), (2, 1_000_000_000)];
    for (chairs, night_rounds, bank) in houses.iter().copied() {
        let crowd = Crowd::new(guests.clone()).chairs(chairs);
        let game = crowd.table(rules).solve().unwrap();
        let house =
            House { night_rounds, nights: 3, cost, bank, trials: Some(150), ..House::DEFAULT };
        let mut simulation = CrowdSimulation::new(rules, &game, &crowd, night_rounds).unwrap();
        let cases = pairs.map(|pair| (pair, AsDescribed)).into_iter().chain([((2, 9), Stranger)]);
        let table_terms: Vec<_> = cases
            .map(|((min, max), case)| simulation.terms_at(AnteLimits { min, max }, case).unwrap())
            .collect();
        let (banks, runner) = ([bank], Runner::new(None).unwrap());
        let request =
            Request { follows_bank: true, ..Request::new(house, house.plan_of_trials(), &banks) };
        let play = |simulation: &CrowdSimulation| {
            assert!(simulation.setup.plans.solve(&runner));
            simulation.play(&Vec::from_iter(&table_terms), 1.0, &request, &runner)
        };
        let by_guest = play(&simulation);
        simulation.setup.is_plain = true;
        let by_round = play(&simulation);
        assert!(cost == 0 || by_round.iter().any(|it| (10..140).contains(&it.house.ruined_trials)));
        assert!(by_round.iter().any(|it| it.house.kinds[0].ruined > 0));
        for (ours, theirs) in by_guest.iter().zip(&by_round) {
            let [our_bank, their_bank] =
                [ours, theirs].map(|it| it.ruin.bank_needed(0.2, 1.0).unwrap().estimate.value);
            assert!((our_bank - their_bank).abs() <= 1e-6 * their_bank, "the lowest points differ");
            let (ours, theirs) = (&ours.house, &theirs.house);
            assert_eq!(ours.take.moments(), theirs.take.moments());
            assert_eq!(ours.ruined_trials, theirs.ruined_trials);
            assert_eq!(ours.survivors, theirs.survivors);
            assert_eq!(
                (ours.priced_out, ours.turned_away),
                (theirs.priced_out, theirs.turned_away)
            );
            let has_stranger = ours.kinds.len() > guests.len();
            for (ours, theirs) in ours.kinds.iter().zip(&theirs.kinds).filter(|_| !has_stranger) {
                assert_eq!((ours.ruined, ours.rounds), (theirs.ruined, theirs.rounds));
                // Each of the 450 nights is rounded, from floats added up in another order.
                let allowed = 450 + theirs.expected_take.unsigned_abs() / 1_000_000_000_000;
                assert!(ours.expected_take.abs_diff(theirs.expected_take) <= allowed);
            }
            let looseness = ours.stakes_squared as f64 / theirs.stakes_squared as f64;
            assert!((0.999_999..=chairs as f64 + 1e-6).contains(&looseness), "{looseness}");
        }
    }
}

/// Rounds whose results are read from a list.
struct Scripted(Vec<Net>);

impl ChairResults for Scripted {
    fn net(&self, chair: usize, strategy: usize, round: usize) -> Net {
        self.0[(round * 21 + chair * 3 + strategy) % self.0.len()]
    }

    fn edge(&self, _: usize) -> f64 {
        0.0
    }
}

fn any_guest() -> impl Strategy<Value = Guest> {
    let systems = ["flat", "martingale", "paroli", "dalembert", "fraction:30%"];
    (
        1..150u64,
        1..20u64,
        1..20u64,
        1..40u64,
        prop::option::of(1..80u64),
        prop::sample::select(systems.to_vec()),
    )
        .prop_map(|(purse, ante, top_ante, rounds, gain, system)| {
            let guest = Guest::new("any", 1.0, purse, ante).top_ante(top_ante).rounds(rounds);
            let mut guest = guest.betting(parse_betting(system).unwrap());
            guest.goal = gain.map(|gain| purse + gain);
            guest
        })
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn money_is_conserved_no_limit_is_broken_and_everyone_is_accounted_for(
        guests in prop::collection::vec(any_guest(), 3),
        (chairs, min, headroom) in (1..=7usize, 1..12u64, 0..30u64),
        comes in prop::collection::vec(prop::bool::weighted(0.15), 180),
        nets in prop::collection::vec(prop::sample::select(vec![-2 * ANTE, -2 * ANTE, -ANTE, 0, 1_900_000, 7_123_457]), 97),
    ) {
        let (crowd, limits) = (Crowd::new(guests).chairs(chairs), AnteLimits { min, max: min + headroom });
        let rules = Rules::hand().changed("sides=6");
        let game = crowd.table(&rules).solve().unwrap();
        let mut simulation = CrowdSimulation::new(&rules, &game, &crowd, 60).unwrap();
        let (crowd_terms, dice) = (simulation.terms_at(limits, AsDescribed).unwrap(), Scripted(nets));
        let all = (0..60).flat_map(|round| (0..3).map(move |kind| Arrival { round, kind }));
        let arrivals: Vec<_> = all.zip(comes).filter(|it| it.1).map(|it| it.0).collect();
        let mut night = NightByRound::new(&simulation.setup, &crowd_terms);
        night.play(0..60, &arrivals, DealtRounds::AgainstDealer(&dice));
        let counts = night.counts();

        // Replays the night, with each chair's terms, purse and rounds left. A `Purse` names the antes.
        let (mut take, mut low, mut ruined) = (0, 0, 0);
        let mut seats: Vec<_> = (0..chairs).map(|_| None).collect();
        for round in 0..60 {
            for arrival in arrivals.iter().filter(|it| it.round == round) {
                if let (Some(terms), Some(free)) = (&crowd_terms[arrival.kind], seats.iter_mut().find(|it| it.is_none())) {
                    *free = Some((terms, millionths(terms.night.purse), terms.night.rounds, Purse::new(&terms.night), start_betting(&crowd.guests[arrival.kind].betting)));
                }
            }
            for (chair, seat) in seats.iter_mut().enumerate() {
                let Some((terms, purse, left, bettor, system)) = seat else { continue };
                let (ante, net) = (bettor.next_ante(*left, system), dice.net(chair, terms.strategy, round as usize));
                bettor.settle(ante, net);
                prop_assert!((limits.min..=limits.max).contains(&ante));
                prop_assert!(millionths(2 * ante) <= *purse);
                (*purse, *left) = (*purse + i128::from(net) * i128::from(ante), *left - 1);
                take -= i128::from(net) * i128::from(ante);
                prop_assert!(*purse >= 0);
                let is_ruined = *purse < millionths(2 * terms.night.ante);
                ruined += u64::from(is_ruined);
                if is_ruined || *left == 0 || terms.night.goal.is_some_and(|goal| *purse >= millionths(goal)) {
                    *seat = None;
                }
            }
            low = low.min(take);
        }
        prop_assert_eq!((counts.take, counts.low), (take, low));
        prop_assert_eq!(counts.kinds.iter().map(|it| it.ruined).sum::<u64>(), ruined);
        prop_assert_eq!(counts.kinds.iter().map(|it| it.seated).sum::<u64>(), counts.guests.seated);
        prop_assert_eq!(counts.guests.seated + counts.priced_out + counts.turned_away, arrivals.len() as u64);
    }
}
