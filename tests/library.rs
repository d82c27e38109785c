//! The public interface, as a program that depends on this crate uses it.

use std::io::{self, Write};

use oddsmith::{
    Action, Audit, Bankroll, Crowd, Engine, Error, ErrorKind, Fraction, Guest, Limits, PrizeKind,
    PrizeSearch, Records, Rules, Scenario, Seat, Simulation, StartingHand, Strategy, Sweep, Tables,
    Takings, Tune, parse_betting, parse_strategy,
};

struct PairsOnly;

impl Strategy for PairsOnly {
    fn name(&self) -> String {
        "pairs only".into()
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        assert!(hand.low() <= hand.high());
        assert!(hand.sum() == hand.low() + hand.high());
        assert_eq!(hand.equity() > Fraction::new(1, 2), hand.ev_play() > Fraction::new(0, 1));
        hand.is_pair()
    }

    fn check_sides(&self, sides: u8) -> Result<(), Error> {
        if sides == 12 { Ok(()) } else { Err(Error::input("it was made for twelve sides")) }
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
    assert_eq!(rules.to_string(), "dice=2d6 rake=2.5% rounding=nearest");
    let odds = Scenario::new(rules).exact().unwrap();
    assert_eq!((odds.samples(), odds.metrics()[0].fraction()), (0, Some(&Fraction::new(8, 15))));
    assert!(odds.metric(Seat::Number(3), "win_rate").is_none());
}

#[test]
fn a_sweep_finds_rules_that_the_other_studies_take() {
    let table = Scenario::new(Rules::hand()).players(4);
    let found = Sweep::new().keep("commission").edge(0.02..=0.04).run(&table).unwrap();
    assert_eq!(found[0].changes(), ["ties=dealer"]);
    assert_eq!(found[0].house_edge(), Fraction::new(7697, 279_936).to_f64());
    let advice = Limits::new(1).trials(500).run(found[0].scenario()).unwrap();
    let limits = [advice.lowest_minimum(), advice.highest_minimum(), advice.highest_maximum()];
    assert_eq!((limits, advice.disagreements()), ([4, 5, 7].map(Some), vec![]));
    let workable = advice.antes().iter().filter(|it| it.meets_goals()).map(|it| it.ante());
    assert!(workable.eq([4, 5]));
    assert!((advice.antes()[3].profit_per_night() - 2.791_495).abs() < 1e-6);
    assert_eq!((advice.bank_for_wanted_max(), advice.is_solved()), (55_850, true));

    // Edges of exactly 2% and 3% are in the range, though no float is exactly 0.02 or 0.03.
    let grid = Sweep::new().vary("commission", ["1%", "2%", "3%", "4%"]);
    assert_eq!(grid.edge(0.02..=0.03).run(&table).unwrap().len(), 2);
}

#[test]
fn a_tuning_holds_the_best_chart_and_each_strategys_cost() {
    let rules = Rules::hand().with("play_wager", "2").unwrap().with("ties", "dealer").unwrap();
    let tune = Tune::new(1).rounds(100_000).compare(parse_strategy("always").unwrap());
    let tuning = tune.run(&Scenario::new(rules)).unwrap();
    let folded = tuning.hands().iter().filter(|hand| hand.best_action() == Action::Fold);
    assert!(folded.map(ToString::to_string).eq(["2-1", "3-1", "4-1"]));
    assert_eq!(tuning.best().house_edge(), &Fraction::new(7_665_901, 214_990_848));
    let always = &tuning.compared()[0];
    assert!(always.cost() > &Fraction::new(0, 1));
    assert!(always.cost_estimate().is_some());
    assert_eq!(tuning.thresholds().next().unwrap().cost(), always.cost());
    let [one, _, three] = tuning.rules_of_thumb() else { panic!("there are three lengths") };
    assert_eq!((one.conditions(), one.score().strategy()), (1, "always"));
    assert_eq!(three.score().cost(), tuning.best().cost());
    let (checklist, last) = (tuning.advised_checklist(), tuning.checklists().last().unwrap());
    assert_eq!(checklist.lines(), 1);
    assert!(parse_strategy(checklist.score().strategy()).is_ok());
    assert_eq!(last.score().cost(), tuning.best().cost());
    assert!(tuning.odds().disagreements().is_empty());
}

#[test]
fn a_crowd_has_takings_and_limits() {
    let rules = Rules::hand().with("ties", "dealer").unwrap();
    let crowd =
        Crowd::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tavern-crowd.csv")).unwrap();
    let nights = Takings::new(1).trials(100).run(&rules, &crowd).unwrap();
    let take: f64 = nights.guests().iter().map(|kind| kind.take_per_night).sum();
    assert!((nights.profit_per_night().estimate().unwrap().value - (take - 50.0)).abs() < 1e-6);

    let limits = Limits::new(1).trials(700).minimums([4, 5]).maximums([10, 100]);
    let advice = limits.run_crowd(&rules, &crowd).unwrap();
    assert_eq!(advice.chosen().map(|pair| (pair.minimum(), pair.maximum())), Some((4, 10)));
    // At a minimum of 4 everyone sits down, and the bank is seldom in danger.
    let pair = advice.chosen().unwrap();
    let [ruin, survival, priced_out] =
        [pair.house_ruin(), pair.guest_survival(), pair.priced_out_rate()]
            .map(|it| it.unwrap().value);
    assert!(ruin < 0.01);
    assert!((0.9..0.95).contains(&survival));
    assert!(priced_out == 0.0);
    assert!(!advice.posted().meets_goals());
    assert!(advice.disagreements().is_empty());
}

#[test]
fn bad_options_are_errors_and_not_panics() {
    let (hand, flat) = (Scenario::new(Rules::hand()), parse_betting("flat").unwrap());
    let d8_chart = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/0.2.0/starting-hands.csv");
    let d6 = Scenario::new(Rules::hand().with("sides", "6").unwrap());
    let errors: [Error; _] = [
        d6.clone().strategy(PairsOnly).exact().unwrap_err(),
        d6.strategy(Box::new(PairsOnly)).exact().unwrap_err(),
        Box::new(PairsOnly).check_sides(6).unwrap_err(),
        parse_strategy(&format!("always; raise {d8_chart}")).unwrap().check_sides(6).unwrap_err(),
        Limits::new(1).threads(0).run(&hand).unwrap_err(),
        Takings::new(1).threads(0).run_antes(&hand, &[1]).unwrap_err(),
        Audit::new(1).threads(0).run(&Records::new(Rules::hand())).unwrap_err(),
        PrizeSearch::new(PrizeKind::Side, 0.0..=1.0).threads(0).run(&hand).unwrap_err(),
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
        Simulation::new(1).precision(1e-9).run(&hand).unwrap_err(),
        Tune::new(1).rounds(1).run(&Scenario::new(Rules::craps())).unwrap_err(),
        Tune::new(1).rounds(0).run(&hand).unwrap_err(),
        Limits::new(1).nights(u64::MAX).night_rounds(u64::MAX).run(&hand).unwrap_err(),
        Limits::new(1).step(0).run(&hand).unwrap_err(),
        Limits::new(1).purse(0).run(&hand).unwrap_err(),
        Limits::new(1).max_ruin(f64::NAN).run(&hand).unwrap_err(),
        Limits::new(1).max_ruin(1e-12).run(&hand).unwrap_err(),
        Limits::new(1).min_survival(90.0).run(&hand).unwrap_err(),
        Sweep::new().vary("sides", 5..7).run(&hand).unwrap_err(),
        Sweep::new().vary("sides", [6]).vary("Sides", [7]).run(&hand).unwrap_err(),
        Sweep::new().vary("sides", [0; 0]).run(&hand).unwrap_err(),
        Sweep::new().keep("rake").run(&hand).unwrap_err(),
        Sweep::new().edge(0.04..=f64::NEG_INFINITY).run(&hand).unwrap_err(),
        Sweep::new().nearest_edge(f64::NAN).run(&hand).unwrap_err(),
        Takings::new(1).nights(0).run(&Rules::hand(), &Crowd::tavern()).unwrap_err(),
        Takings::new(1).took(f64::NAN).run_antes(&hand, &[1]).unwrap_err(),
        Takings::new(1).run_antes(&hand, &[]).unwrap_err(),
        Takings::new(1).run_antes(&hand, &[0]).unwrap_err(),
        Takings::new(1).run(&Rules::hand(), &Crowd::new([])).unwrap_err(),
        Takings::new(1).run(&Rules::hand(), &Crowd::tavern().chairs(8)).unwrap_err(),
        Takings::new(1)
            .run(&Rules::hand(), &Crowd::new([Guest::new("a", f64::NAN, 9, 1)]))
            .unwrap_err(),
        Limits::new(1).minimums([0]).run_crowd(&Rules::hand(), &Crowd::tavern()).unwrap_err(),
    ];
    for error in errors {
        let names_the_command = ["--", "oddsmith"].map(|it| error.to_string().contains(it));
        assert_eq!((error.kind(), names_the_command), (ErrorKind::Input, [false; 2]), "{error}");
    }
    assert_eq!(Rules::open("absent.toml").unwrap_err().kind(), ErrorKind::File);
}

#[test]
fn an_unknown_table_is_refused_with_the_names_of_the_known_ones() {
    let odds = Scenario::new(Rules::craps()).exact().unwrap();
    let mut csv = Vec::new();
    // The hand game has a table `hands`, but craps does not.
    for error in
        [odds.table("hands").err().unwrap(), odds.write_csv("hands", &mut csv).unwrap_err()]
    {
        assert_eq!(error.kind(), ErrorKind::Input);
        let message = error.to_string();
        assert!(
            ["`hands`", "metrics", "chairs"].iter().all(|it| message.contains(it)),
            "{message}"
        );
    }
    assert!(csv.is_empty());
}

struct FullDisk;

impl Write for FullDisk {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is full"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_writer_that_fails_gives_a_file_error_with_its_cause() {
    // A short table fails only when the CSV writer's buffer is flushed, and a long one before that.
    let odds = Scenario::new(Rules::craps()).players(100).exact().unwrap();
    for name in ["chairs", "metrics"] {
        let error = odds.write_csv(name, FullDisk).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::File);
        assert!(error.to_string().contains("the disk is full"), "{error}");
    }
}
