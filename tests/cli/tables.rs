//! The library's [`Tables`] against the command: for the same question, the same bytes of CSV.

use oddsmith::{
    Audit, Bankroll, Crowd, Engine, Limits, PrizeKind, PrizeSearch, Records, Rules, Scenario,
    Simulation, Sweep, Tables, Takings, Tune, parse_betting, parse_strategy,
};

use crate::support::{WorkDir, project_path};

fn csv(result: &impl Tables, name: &str) -> String {
    let mut bytes = Vec::new();
    result.write_csv(name, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Checks that `result` has just the tables that the command writes under `--out`, that each has
/// the bytes that the command prints for it, and that both take the same one as the main table.
#[track_caller]
fn assert_same_tables(result: &impl Tables, arguments: &str) {
    let dir = WorkDir::with_copy_of("examples");
    let mut names = result.table_names();
    let main_table = dir.ok(&format!("{arguments} --format csv --out out"));
    assert_eq!(csv(result, names[0]), main_table, "the main table of {arguments}");
    for name in &names {
        let printed = dir.ok(&format!("{arguments} --table {name} --format csv"));
        assert_eq!(csv(result, name), printed, "the table {name} of {arguments}");
    }

    let files = dir.files("out");
    let mut written: Vec<_> =
        files.iter().filter_map(|(file, _)| file.strip_suffix(".csv")).collect();
    written.sort_unstable();
    names.sort_unstable();
    assert_eq!(names, written, "{arguments}");
}

fn ties_to_the_dealer() -> Rules {
    Rules::hand().with("ties", "dealer").unwrap()
}

fn raked_craps() -> Rules {
    Rules::craps().with("rake", "5%").unwrap()
}

fn example_rules(file: &str) -> Rules {
    Rules::open(project_path("examples").join(file)).unwrap()
}

#[test]
fn exact() {
    let two_seats = Scenario::new(example_rules("raise-and-side-bet.toml"))
        .players(2)
        .strategy(parse_strategy("sum:6; raise pair").unwrap())
        .strategy(parse_strategy("always").unwrap());
    assert_same_tables(
        &two_seats.exact().unwrap(),
        "exact examples/raise-and-side-bet.toml --players 2 --strategy 'sum:6; raise pair' \
         --strategy always",
    );
    assert_same_tables(&Scenario::new(Rules::craps()).exact().unwrap(), "exact craps");
}

#[test]
fn simulate() {
    let simulation = Simulation::new(1).rounds(1000);
    assert_same_tables(
        &simulation.run(&Scenario::new(Rules::hand()).players(3)).unwrap(),
        "simulate hand --players 3 --rounds 1k --seed 1",
    );
    assert_same_tables(
        &simulation.engine(Engine::Plain).run(&Scenario::new(raked_craps())).unwrap(),
        "simulate craps --set rake=5% --engine plain --rounds 1k --seed 1",
    );
}

#[test]
fn bankroll() {
    for (rules, game, system) in [
        (ties_to_the_dealer(), "hand --set ties=dealer", "flat"),
        (raked_craps(), "craps --set rake=5%", "martingale"),
    ] {
        let betting = parse_betting(system).unwrap();
        assert_same_tables(
            &Bankroll::new(1).trials(100).run(&Scenario::new(rules), &betting).unwrap(),
            &format!("bankroll {game} --betting {system} --trials 100 --seed 1"),
        );
    }
}

#[test]
fn bankroll_with_the_best_plan() {
    let table = Scenario::new(ties_to_the_dealer());
    let bankroll = Bankroll::new(1).purse(20).goal(50).night_rounds(10).trials(100);
    let arguments = "bankroll hand --set ties=dealer --betting best --purse 20 --goal 50 \
                     --night-rounds 10 --trials 100 --seed 1";
    assert_same_tables(&bankroll.run(&table, &parse_betting("best").unwrap()).unwrap(), arguments);

    // No command gives a plan alone, so it is compared with the one table that it has.
    let plan = bankroll.plan(&table).unwrap();
    assert_eq!(plan.table_names(), ["plan"]);
    let printed = WorkDir::new().ok(&format!("{arguments} --table plan --format csv"));
    assert_eq!(csv(&plan, "plan"), printed);
}

#[test]
fn tune() {
    let tune = Tune::new(1).rounds(1000).compare(parse_strategy("sum:10").unwrap());
    assert_same_tables(
        &tune.run(&Scenario::new(example_rules("double-wager.toml"))).unwrap(),
        "tune examples/double-wager.toml --compare sum:10 --rounds 1k --seed 1",
    );
}

#[test]
fn sweep() {
    let grid = Sweep::new().vary("players", 1..=2).vary("ties", ["push", "dealer"]);
    assert_same_tables(
        &grid.run(&Scenario::new(Rules::hand())).unwrap(),
        "sweep hand --vary players=1..2 --vary ties=push,dealer",
    );
    assert_same_tables(
        &Sweep::new().edge(0.02..=0.04).run(&Scenario::new(Rules::craps())).unwrap(),
        "sweep craps --edge 2%..4%",
    );
}

/// An empty list cannot say which keys were varied.
#[test]
fn a_sweep_that_finds_nothing_has_the_header_without_its_keys() {
    let none = Sweep::new().edge(0.5..=0.6).run(&Scenario::new(Rules::craps())).unwrap();
    let printed = WorkDir::with_copy_of("examples").ok("sweep craps --edge 50%..60% --format csv");
    assert_eq!(format!("rake,{}", csv(&none, "sweep")), printed);
}

#[test]
fn prize_search() {
    let table = Scenario::new(Rules::hand());
    // The second range holds no prize table.
    for (edge, typed) in [(0.01..=0.99, "1%..99%"), (0.01..=0.02, "1%..2%")] {
        assert_same_tables(
            &PrizeSearch::new(PrizeKind::Side, edge).odds([1, 5, 50]).run(&table).unwrap(),
            &format!("sweep hand --prizes side --odds 1,5,50 --edge {typed}"),
        );
    }
}

#[test]
fn takings_of_a_crowd() {
    let takings = Takings::new(1).nights(2).trials(20).took(0.0);
    for (rules, game) in
        [(ties_to_the_dealer(), "hand --set ties=dealer"), (raked_craps(), "craps --set rake=5%")]
    {
        assert_same_tables(
            &takings.run(&rules, &Crowd::tavern()).unwrap(),
            &format!("takings {game} --crowd tavern --took 0 --nights 2 --trials 20 --seed 1"),
        );
    }
}

#[test]
fn takings_of_fixed_antes() {
    let takings = Takings::new(1).nights(2).trials(20);
    assert_same_tables(
        &takings.run_antes(&Scenario::new(ties_to_the_dealer()), &[2, 1, 3]).unwrap(),
        "takings hand --set ties=dealer --antes 2,1,3 --nights 2 --trials 20 --seed 1",
    );
}

#[test]
fn limits_for_a_full_table() {
    for (rules, game) in
        [(ties_to_the_dealer(), "hand --set ties=dealer"), (raked_craps(), "craps --set rake=5%")]
    {
        assert_same_tables(
            &Limits::new(1).nights(2).trials(100).run(&Scenario::new(rules).players(4)).unwrap(),
            &format!("limits {game} --players 4 --nights 2 --trials 100 --seed 1"),
        );
    }
}

#[test]
fn limits_for_a_crowd() {
    let limits = Limits::new(1).minimums([4, 5]).maximums([10, 20]).nights(2).trials(100);
    assert_same_tables(
        &limits.run_crowd(&ties_to_the_dealer(), &Crowd::tavern()).unwrap(),
        "limits hand --set ties=dealer --crowd tavern --minimums 4,5 --maximums 10,20 --nights 2 \
         --trials 100 --seed 1",
    );
}

#[test]
fn audit() {
    for (rules, game, file) in [
        (example_rules("house.toml"), "examples/house.toml", "examples/bad-night.csv"),
        (Rules::craps(), "craps", "examples/chat.log"),
        (example_rules("tavern-craps.toml"), "examples/tavern-craps.toml", "examples/chat.log"),
    ] {
        let mut records = Records::new(rules);
        records.read(project_path(file)).unwrap();
        assert_same_tables(&Audit::new(1).run(&records).unwrap(), &format!("audit {game} {file}"));
    }
}
