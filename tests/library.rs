//! The public interface, as a program that depends on this crate uses it.

use oddsmith::{
    Bankroll, Engine, Error, ErrorKind, Fraction, Rules, Scenario, Seat, Simulation, StartingHand,
    Strategy, parse_betting, parse_strategy,
};

struct PairsOnly;

impl Strategy for PairsOnly {
    fn name(&self) -> String {
        "pairs only".into()
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        assert!(hand.low() <= hand.high() && hand.sum() == hand.low() + hand.high());
        assert_eq!(hand.equity() > Fraction::new(1, 2), hand.ev_play() > Fraction::new(0, 1));
        hand.is_pair()
    }
}

#[test]
fn a_strategy_of_ones_own_is_counted_and_played() {
    let table = Scenario::new(Rules::hand())
        .players(2)
        .strategy(PairsOnly)
        .strategy(parse_strategy("pair").unwrap());
    for engine in [Engine::Fast, Engine::Plain] {
        let odds = Simulation::new(1).rounds(20_000).engine(engine).threads(2).run(&table).unwrap();
        assert_eq!((odds.samples(), odds.disagreements()), (20_000, vec![]));
        for seat in [Seat::Number(1), Seat::Number(2)] {
            assert_eq!(
                odds.metric(seat, "fold_rate").unwrap().fraction(),
                Some(&Fraction::new(11, 12))
            );
        }
    }
}

#[test]
fn rules_come_from_files_and_print_their_changes() {
    let rules =
        Rules::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tavern-craps.toml")).unwrap();
    assert_eq!(rules.to_string(), "dice=2d6 rake=2.5%");
    let odds = Scenario::new(rules).exact().unwrap();
    assert_eq!((odds.samples(), odds.metrics()[0].fraction()), (0, Some(&Fraction::new(8, 15))));
    assert!(odds.metric(Seat::Number(3), "win_rate").is_none());
}

#[test]
fn bad_options_are_errors_and_not_panics() {
    let (hand, flat) = (Scenario::new(Rules::hand()), parse_betting("flat").unwrap());
    let errors: [Error; 10] = [
        Rules::hand().with("sides", "5").unwrap_err(),
        Scenario::new(Rules::craps().with("win", "[2]").unwrap()).exact().unwrap_err(),
        Scenario::new(Rules::craps()).strategy(PairsOnly).exact().unwrap_err(),
        hand.clone().players(0).exact().unwrap_err(),
        Simulation::new(1).rounds(0).run(&hand).unwrap_err(),
        Simulation::new(1).precision(f64::NAN).run(&hand).unwrap_err(),
        Simulation::new(1).threads(0).run(&hand).unwrap_err(),
        Bankroll::new(1).night_rounds(0).run(&hand, &flat).unwrap_err(),
        Bankroll::new(1).ante(u64::MAX).run(&hand, &flat).unwrap_err(),
        Bankroll::new(1).trials(u64::MAX).threads(1).run(&hand, &flat).unwrap_err(),
    ];
    assert!(errors.iter().all(|error| error.kind() == ErrorKind::Input));
    assert_eq!(Rules::open("absent.toml").unwrap_err().kind(), ErrorKind::File);
}
