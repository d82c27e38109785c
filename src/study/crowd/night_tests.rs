//! Nights with a dealer who is crooked or scripted, and the two ways of playing them.

use std::sync::Mutex;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::arrivals::Arrival;
use super::floor::Floor;
use super::venue::Venue;
use super::{Crowd, Guest};
use crate::engine::{Dice, Runner};
use crate::game::{ANTE, AnteLimits, Dealer, Net, NetChances, OpenTable, Swing, Wager};
use crate::stats::disagreements;
use crate::study::bankroll::millionths;
use crate::study::house::House;
use crate::{Rules, parse_betting, parse_strategy};

/// A table whose dealer shorts every win by so much, and only deals round by round.
struct Crooked<T>(T, Net);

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

    fn edge(&self, strategy: usize) -> f64 {
        self.0.edge(strategy)
    }

    fn swing(&self) -> Swing {
        self.0.swing()
    }

    fn dealer(&self, dice: Dice) -> Box<dyn Dealer + '_> {
        Box::new(Crooked(self.0.dealer(dice), self.1))
    }
}

impl Dealer for Crooked<Box<dyn Dealer + '_>> {
    fn deal(&mut self, rounds: usize) {
        self.0.deal(rounds);
    }

    fn settle(&mut self, round: usize, wagers: &mut [Wager]) {
        self.0.settle(round, wagers);
        wagers.iter_mut().filter(|it| it.net > 0).for_each(|it| it.net -= self.1);
    }
}

#[test]
fn coins_that_stray_from_the_edges_fail_the_cross_check_in_either_game() {
    let crowd = Crowd::new([Guest::new("regular", 20.0, 500, 5)]);
    for rules in
        [Rules::hand().changed("sides=6"), Rules::craps().changed("rake=3.33% start=fixed")]
    {
        let game = crowd.table(&rules).solve().unwrap();
        let mut honest = Venue::new(&game, &crowd, House::DEFAULT).unwrap();
        let posting = honest.posting(game.money().ante_limits()).unwrap();
        let fails = |venue: &Venue| {
            let tally = venue.play(&[&posting], venue.house.plan(600), &Runner::new(None).unwrap());
            !disagreements(&[venue.figures(&posting, &tally[0]).check], 1).is_empty()
        };
        assert!(!fails(&honest));
        assert!(fails(&Venue { table: Box::new(Crooked(honest.table, ANTE / 25)), ..honest }));
    }
}

#[test]
fn nights_played_guest_by_guest_are_those_played_round_by_round() {
    let rules = Rules::hand().changed("sides=6 ties=push commission=50% pays.full-house=3");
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
    for (chairs, night_rounds, bank) in [(7, 50, 150), (3, 17, 0), (1, 256, 60), (5, 700, 400)] {
        let crowd = Crowd::new(guests.clone()).chairs(chairs);
        let game = crowd.table(&rules).solve().unwrap();
        let house = House { night_rounds, nights: 3, cost: 2, bank, ..House::DEFAULT };
        let mut venue = Venue::new(&game, &crowd, house).unwrap();
        let postings = pairs.map(|(min, max)| venue.posting(AnteLimits { min, max }).unwrap());
        let play = |venue: &Venue| {
            venue.play(&postings.each_ref(), house.plan(150), &Runner::new(None).unwrap())
        };
        let by_guest = play(&venue);
        let by_round = play(&Venue { table: Box::new(Crooked(venue.table, 0)), ..venue });
        assert!(by_round.iter().any(|it| (10..140).contains(&it.ruined_trials)));
        for (ours, theirs) in by_guest.iter().zip(&by_round) {
            assert_eq!(ours.take.moments(), theirs.take.moments());
            assert_eq!(ours.ruined_trials, theirs.ruined_trials);
            assert_eq!(ours.survivors, theirs.survivors);
            assert_eq!(
                (ours.priced_out, ours.turned_away),
                (theirs.priced_out, theirs.turned_away)
            );
            for (ours, theirs) in ours.kinds.iter().zip(&theirs.kinds) {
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

/// Pays what it is told to, and notes every round's wagers.
struct Scripted<'a> {
    nets: std::iter::Cycle<std::slice::Iter<'a, Net>>,
    rounds: &'a Mutex<Vec<(usize, Vec<Wager>)>>,
}

impl Dealer for Scripted<'_> {
    fn deal(&mut self, _: usize) {}

    fn settle(&mut self, round: usize, wagers: &mut [Wager]) {
        wagers.iter_mut().zip(&mut self.nets).for_each(|(wager, &net)| wager.net = net);
        self.rounds.lock().unwrap().push((round, wagers.into()));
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
        let game = crowd.table(&Rules::hand().changed("sides=6")).solve().unwrap();
        let mut venue = Venue::new(&game, &crowd, House { night_rounds: 60, ..House::DEFAULT }).unwrap();
        let (posting, rounds) = (venue.posting(limits).unwrap(), Mutex::default());
        let all = (0..60).flat_map(|round| (0..3).map(move |kind| Arrival { round, kind }));
        let arrivals: Vec<_> = all.zip(comes).filter(|it| it.1).map(|it| it.0).collect();
        let mut floor = Floor::new(&venue.room, &posting);
        floor.play(0..60, &arrivals, &mut Scripted { nets: nets.iter().cycle(), rounds: &rounds });
        let counts = floor.counts();

        // The night again, from what the dealer saw: each chair's kind, purse and rounds left.
        let (mut seats, mut take, mut low, mut ruined) = (vec![None; chairs], 0, 0, 0);
        let mut seen = rounds.into_inner().unwrap().into_iter().peekable();
        for round in 0..60 {
            for arrival in arrivals.iter().filter(|it| it.round == round) {
                if let (Some(terms), Some(free)) = (&posting[arrival.kind], seats.iter_mut().find(|it| it.is_none())) {
                    *free = Some((terms, millionths(terms.night.purse), terms.night.rounds));
                }
            }
            let wagers = seen.next_if(|it| it.0 as u64 == round).unwrap_or_default().1;
            prop_assert!(wagers.iter().map(|it| it.chair).eq((0..chairs).filter(|&at| seats[at].is_some())));
            for Wager { chair, strategy, ante, net, .. } in wagers {
                let (terms, purse, left) = seats[chair].as_mut().unwrap();
                prop_assert!(strategy == terms.strategy && (limits.min..=limits.max).contains(&ante));
                prop_assert!(millionths(2 * ante) <= *purse);
                (*purse, *left) = (*purse + i128::from(net) * i128::from(ante), *left - 1);
                take -= i128::from(net) * i128::from(ante);
                prop_assert!(*purse >= 0);
                let is_ruined = *purse < millionths(2 * terms.night.ante);
                ruined += u64::from(is_ruined);
                if is_ruined || *left == 0 || terms.night.goal.is_some_and(|goal| *purse >= millionths(goal)) {
                    seats[chair] = None;
                }
            }
            low = low.min(take);
        }
        prop_assert_eq!((counts.take, counts.low), (take, low));
        prop_assert_eq!(counts.kinds.iter().map(|it| it.ruined).sum::<u64>(), ruined);
        for (kind, counts) in counts.kinds.iter().enumerate() {
            let came = arrivals.iter().filter(|it| it.kind == kind).count() as u64;
            prop_assert_eq!(counts.seated + counts.priced_out + counts.turned_away, came);
        }
    }
}
