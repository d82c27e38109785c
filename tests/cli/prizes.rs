//! The search for a prize table.

use oddsmith::{PrizeKind, PrizeSearch, Rules, Scenario, Seat};

use crate::support::{WorkDir, metric, number};

const SIDE: &str = "sweep hand --prizes side --edge 3%..6% --max-std-dev 5";

const CATEGORIES_BEST_FIRST: [&str; 10] = [
    "five-aces",
    "top-straight",
    "five-of-a-kind",
    "four-of-a-kind",
    "full-house",
    "straight",
    "three-of-a-kind",
    "two-pair",
    "pair",
    "high-die",
];

#[test]
fn the_known_side_bet_comes_first_and_its_lines_make_a_rule_file() {
    let dir = WorkDir::new();
    let rows = dir.rows(SIDE);
    assert_eq!(rows.len(), 536);
    let prizes =
        CATEGORIES_BEST_FIRST.map(|category| number(&rows[0], &format!("side.{category}")));
    assert_eq!(prizes, [500.0, 50.0, 40.0, 15.0, 4.0, 2.0, 1.0, 0.0, 0.0, 0.0]);
    assert!((number(&rows[0], "edge") - 0.032_051_746).abs() < 1e-9);
    assert!((number(&rows[0], "hit_rate") - 0.211_372).abs() < 1e-6);

    let text = dir.ok(SIDE);
    let lines: Vec<_> = text.lines().filter(|line| line.starts_with("side.")).collect();
    dir.write("mine.toml", format!("game = \"hand\"\n{}\n", lines.join("\n")));
    assert_eq!(metric(&dir.rows("exact mine.toml"), "1", "side_edge")["exact"], rows[0]["edge"]);
}

/// Every prize table that can be made from `odds`, in the order in which a search lists them.
/// `odds` must be given highest first.
fn every_table(odds: &[f64]) -> Vec<Vec<f64>> {
    let mut tables = vec![Vec::new()];
    for &prize in odds {
        let longer: Vec<_> = tables.iter().map(|table| [&table[..], &[prize]].concat()).collect();
        tables.extend(longer);
    }
    tables.retain(|table| (1..=9).contains(&table.len()));
    tables.sort_by(|a, b| (b.len(), b).partial_cmp(&(a.len(), a)).unwrap());
    tables
}

fn rules(settings: &str) -> Rules {
    let settings = settings.split(' ').map(|setting| setting.split_once('=').unwrap());
    settings.fold(Rules::hand(), |rules, (key, value)| rules.with(key, value).unwrap())
}

#[test]
fn a_search_equals_trying_each_table_with_exact() {
    let base = rules(
        "sides=6 ties=dealer play_wager=3 raise_wager=5 commission=7.5% dealer_qualifies=pair \
         side_bet=2 side.pair=3 bonus.pair=0.25 pays.high-die=2",
    );
    let short = [10_000.0, 40.0, 7.0, 2.0, 1.5];
    let long = [100.0, 20.0, 9.0, 5.0, 3.0, 2.0, 1.0, 0.5, 0.2, 0.1];
    for (kind, name, odds, metrics) in [
        (PrizeKind::Side, "side", &short[..], ["side_edge", "side_variance"]),
        (PrizeKind::Pays, "pays", &short, ["house_edge", "variance"]),
        (PrizeKind::Bonus, "bonus", &long, ["house_edge", "variance"]),
    ] {
        let search = PrizeSearch::new(kind, -1e6..=1e6).odds(odds);
        let tables = search.run(&Scenario::new(base.clone())).unwrap();
        let expected = every_table(odds);
        assert_eq!([tables.found().len(), tables.tried()], [expected.len(); 2]);
        for (at, (table, expected)) in tables.found().iter().zip(&expected).enumerate() {
            let keys = CATEGORIES_BEST_FIRST.map(|category| format!("{name}.{category}"));
            let prizes = table.prizes().map(|(key, prize)| (key.to_owned(), prize));
            assert!(prizes.eq(keys.into_iter().zip(expected.clone())));
            if at % (odds.len() - 4) == 0 {
                let alone = Scenario::new(table.applied_to(base.clone()).unwrap()).exact().unwrap();
                let [edge, variance] =
                    metrics.map(|it| alone.metric(Seat::Number(1), it).unwrap().exact().unwrap());
                assert_eq!((table.edge(), table.std_dev()), (edge, variance.sqrt()), "{table:?}");
            }
        }
    }
}

#[test]
fn a_table_at_the_very_end_of_a_range_is_inside_it() {
    let table = Scenario::new(rules("sides=6"));
    let search = |edge| PrizeSearch::new(PrizeKind::Side, edge).odds([5]);
    let only = search(0.0..=1.0).run(&table).unwrap().found()[0].clone();
    let found = |search: PrizeSearch| search.run(&table).unwrap().found().len();
    let (edge, std_dev) = (only.edge(), only.std_dev());
    assert_eq!(found(search(edge..=edge)), 1);
    assert_eq!(found(search(edge.next_up()..=1.0)) + found(search(0.0..=edge.next_down())), 0);
    assert_eq!(found(search(0.0..=1.0).max_std_dev(std_dev * (1.0 + 1e-15))), 1);
    assert_eq!(found(search(0.0..=1.0).max_std_dev(std_dev * (1.0 - 1e-15))), 0);
}

#[test]
fn with_nothing_in_range_the_nearest_on_each_side_are_shown() {
    let table = Scenario::new(Rules::hand());
    let search =
        |edge| PrizeSearch::new(PrizeKind::Side, edge).odds([1, 2, 5, 10, 20, 50, 100, 500]);
    let all = search(-1e6..=1e6).run(&table).unwrap();
    let edges = || all.found().iter().map(|table| table.edge());
    let below = edges().filter(|&edge| edge < 0.2).fold(f64::MIN, f64::max);
    let above = edges().filter(|&edge| edge > 0.2).fold(f64::MAX, f64::min);
    let none = search(0.2..=0.2).run(&table).unwrap();
    assert!(none.found().is_empty());
    assert!(all.nearest().is_empty());
    assert!(none.nearest().iter().map(|table| table.edge()).eq([below, above]));

    // A table within the limit on standard deviation is preferred to a nearer one that is not.
    for most in [1.0, 2.0, 3.0] {
        let steady = || all.found().iter().filter(|it| it.std_dev() <= most).map(|it| it.edge());
        let above = steady().filter(|&edge| edge > 0.2).fold(f64::MAX, f64::min);
        let none = search(0.2..=0.2).max_std_dev(most).run(&table).unwrap();
        assert_eq!(none.nearest().last().unwrap().edge(), above);
    }

    let hopeless = "sweep hand --prizes side --edge 3%..6% --max-std-dev 0.1 --format csv";
    assert!(WorkDir::new().ok(hopeless).ends_with(",edge,std_dev,hit_rate,fold_rate\n"));
}

#[test]
fn of_tables_that_come_equally_near_the_one_with_the_least_deviation_is_shown() {
    let table = Scenario::new(rules("sides=6"));
    let search = |edge| PrizeSearch::new(PrizeKind::Side, edge).odds(1..=9).run(&table).unwrap();
    let mut all = search(-1e6..=1e6).found().to_vec();
    all.sort_by(|a, b| (a.edge(), a.std_dev()).partial_cmp(&(b.edge(), b.std_dev())).unwrap());
    let ties: Vec<_> =
        all.chunk_by(|a, b| a.edge() == b.edge()).filter(|it| it.len() > 1).collect();
    assert!(!ties.is_empty());
    for equals in ties {
        for edge in [equals[0].edge() + 1e-12, equals[0].edge() - 1e-12] {
            assert!(search(edge..=edge).nearest().contains(&equals[0]), "{equals:?}");
        }
    }
}

#[test]
fn a_table_under_which_nothing_is_played_meets_a_deviation_of_zero() {
    let table = Scenario::new(rules("sides=6 play_wager=10 commission=99% ties=dealer"));
    let search = PrizeSearch::new(PrizeKind::Bonus, 1.0..=1.0).odds([1]).max_std_dev(0.0);
    assert_eq!(search.run(&table).unwrap().found().len(), 1);
}

#[test]
fn a_search_that_cannot_be_made_is_refused_with_the_cause() {
    let dir = WorkDir::new();
    for (arguments, cause) in [
        ("craps --prizes side --edge 1%..2%", "Cretzer Craps has no prize table"),
        ("hand --prizes side", "needs --edge"),
        ("hand --prizes side --edge 2%", "needs --edge with a range"),
        ("hand --prizes sid --edge 1%..2%", "did you mean `side`"),
        ("hand --prizes side --edge 1%..2% --odds 1..25", "too long to search"),
        ("hand --prizes side --edge 1%..2% --odds 4:3", "two decimals"),
        ("hand --prizes pays --edge 1%..2% --odds 1", "odds above 1"),
        ("hand --prizes side --edge 1%..2% --max-std-dev -1", "from 0 up"),
        ("hand --prizes side --edge 1%..2% --vary ties=push", "takes no --vary"),
        ("hand --prizes bonus --edge 1%..2% --strategy sum:9", "best play"),
        ("hand --prizes bonus --edge 1%..2% --set side_bet=1", "has no prize"),
        ("hand --prizes side --edge -1e6%..100% --odds 1..19", "narrow the edge"),
        ("hand --edge 1%..2% --max-std-dev 5", "add --prizes"),
    ] {
        dir.fails(2, &format!("sweep {arguments}"), &[cause]);
    }
}
