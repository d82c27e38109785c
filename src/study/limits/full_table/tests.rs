//! Tests of the search for a full table's limits.

use super::*;
use crate::scenario::Rules;
use crate::stats::Check;
use crate::study::bankroll::Betting;
use crate::{Bankroll, Seat, parse_strategy};

/// The defaults, with fewer trials.
fn worked_goals() -> Limits {
    Limits::new(1).trials(2000)
}

fn table(rules: Rules, settings: &str, players: usize) -> Scenario {
    Scenario::new(rules.changed(settings)).players(players)
}

fn worked_table() -> Scenario {
    table(Rules::hand(), "ties=dealer", 4)
}

fn limits(table: &Scenario, goals: &Limits) -> LimitAdvice {
    let limits = goals.run(table).unwrap();
    assert!(limits.disagreements().is_empty());
    limits
}

fn three(limits: &LimitAdvice) -> [Option<u64>; 3] {
    [limits.lowest_minimum(), limits.highest_minimum(), limits.highest_maximum()]
}

#[test]
fn the_worked_case_gives_its_known_figures() {
    let limits = limits(&worked_table(), &worked_goals());
    for (ante, profit, ruin, survival) in [
        (3, -10.406379, 0.00000339, 0.996186),
        (4, 2.791495, 0.00016557, 0.969136),
        (5, 15.989369, 0.00123642, 0.910439),
        (6, 29.187243, 0.00425465, 0.820061),
        (7, 42.385117, 0.00971557, 0.755706),
        (8, 55.582990, 0.01757933, 0.677430),
        (10, 81.978738, 0.03900012, 0.585439),
    ] {
        let row = limits.at(ante);
        assert!((row.profit_per_night - profit).abs() < 1e-6, "{row:?}");
        assert!((row.house_ruin() - ruin).abs() < 1e-8, "{row:?}");
        assert!((row.player_survival() - survival).abs() < 1e-6, "{row:?}");
        let fails = [(Goal::Profit, ante < 4), (Goal::Ruin, ante > 7), (Goal::Survival, ante > 5)];
        assert!(
            fails.into_iter().filter_map(|(goal, fails)| fails.then_some(goal)).eq(row.fails())
        );
    }
    assert_eq!(three(&limits), [Some(4), Some(5), Some(7)]);
    assert_eq!((limits.found.minimums, limits.is_solved()), (Some((4, 5)), true));
    assert_eq!(limits.remedies, []);
    assert_eq!((limits.checks.len(), limits.whole_coin_step), (3, 1));
    assert!(limits.antes.iter().map(|row| row.ante).eq((1..=10).chain([100])));

    let (mean, variance) = (4.0 * 7697.0 / 279_936.0, float(&limits.take.variance));
    assert_eq!(limits.rounds_to_outweigh_luck(), Some((variance / (mean * mean)).ceil()));
    let (take, spread) = limits.nightly_take(5);
    assert!((take - 65.989369).abs() < 1e-6 && (spread.powi(2) - 3000.0 * variance).abs() < 1e-6);
}

#[test]
fn over_a_year_small_antes_ruin_the_house_too() {
    let goals = worked_goals().nights(365).bank(10_000).trials(100);
    let limits = limits(&worked_table(), &goals);
    assert_eq!(three(&limits), [Some(6), Some(5), Some(8)]);
    assert!(!limits.is_feasible());
    assert!(
        (limits.at(5).house_ruin() - 0.0121).abs() < 5e-5
            && (limits.at(9).house_ruin() - 0.0113).abs() < 5e-5
    );
    let lacks: Vec<_> = limits
        .remedies
        .iter()
        .map(|it| (it.limits.min, it.bank.is_some(), it.purse.is_some()))
        .collect();
    assert_eq!(lacks, [(5, true, false), (6, false, true)]);
}

#[test]
fn each_remedy_is_just_enough() {
    let (game, goals) = (worked_table(), worked_goals().nights(5).bank(700).purse(100).trials(100));
    let [Remedy { limits: AnteLimits { min: 4, .. }, bank: Some(bank), purse: Some(purse), .. }] =
        limits(&game, &goals).remedies[..]
    else {
        panic!("both the bank and the purse are too small for the smallest ante that pays");
    };
    let with = |bank: u128, purse: u128| {
        limits(&game, &goals.clone().bank(bank as u64).purse(purse as u64).wanted_max(4))
    };
    let tried = [with(bank, purse), with(bank - 1, purse), with(bank, purse - 1)];
    assert_eq!(tried.map(|advice| advice.is_feasible()), [true, false, false]);
    assert_eq!(with(1, purse).bank_for_wanted_max, bank);
}

#[test]
fn a_game_with_no_edge_has_no_minimum_even_at_no_cost() {
    let limits = limits(&table(Rules::hand(), "", 1), &worked_goals().cost(0).nights(1));
    assert_eq!(
        (limits.found.break_even, limits.lowest_minimum(), limits.rounds_to_outweigh_luck()),
        (None, None, None)
    );
    assert_eq!((limits.at(1).fails(), limits.remedies.len()), (vec![Goal::Edge], 0));
    // 120 fair rounds lose unless they win or draw: half of what is left after an exact draw.
    assert!((limits.at(1).losing_night() - (1.0 - 0.072_684_978_910_1) / 2.0).abs() < 1e-9);
}

#[test]
fn a_raked_craps_table_has_no_maximum() {
    let limits = limits(&table(Rules::craps(), "rake=2.5%", 4), &worked_goals().bank(0).cost(48));
    assert_eq!((limits.lowest_minimum(), limits.highest_maximum()), (Some(4), Some(MAX_ANTE)));
    assert_eq!(
        [3, 4].map(|ante| (limits.at(ante).house_ruin(), limits.at(ante).losing_night())),
        [(1.0, 1.0), (0.0, 0.0)]
    );
    assert_eq!(
        (limits.whole_coin_step, limits.bank_for_wanted_max, limits.rounds_to_outweigh_luck()),
        (10, 0, Some(1.0))
    );
    assert!(!limits.antes.iter().any(|row| row.ante == MAX_ANTE - 1));
    assert_eq!(limits.at(1000).player_survival(), 0.0);
}

#[test]
fn a_cut_in_whole_coins_is_solved_at_each_ante() {
    let goals = worked_goals().bank(0).cost(130).purse(500);
    for (cut, lowest) in [
        ("rake=5% rounding=down", Some(10)),
        ("rake=5% rounding=up", Some(6)),
        ("fee=2", Some(10)),
        ("fee=1", None),
    ] {
        let game = table(Rules::craps(), &format!("{cut} min_ante=1"), 4);
        let limits = limits(&game, &goals);
        assert_eq!((limits.lowest_minimum(), limits.whole_coin_step), (lowest, 1), "{cut}");
        let ruin = |ante| {
            let night = Bankroll::new(1).purse(500).ante(ante).trials(2000);
            let nights = night.run(&game, &Betting::Flat).unwrap();
            assert!(nights.disagreements().is_empty());
            nights.metric(Seat::Number(1), "ruin_rate").unwrap().exact().unwrap()
        };
        let highest = limits.highest_minimum().unwrap();
        assert!(ruin(highest) <= 0.1 && (1..20).all(|more| ruin(highest + more) > 0.1), "{cut}");
        assert!((limits.at(highest).player_survival() + ruin(highest) - 1.0).abs() < 1e-9);
    }
}

#[test]
fn no_risk_at_all_means_surviving_the_worst_possible_run() {
    let goals = worked_goals().max_ruin(0.0).min_survival(1.0).nights(2).bank(5860).purse(726);
    assert_eq!(three(&limits(&worked_table(), &goals))[1..], [Some(3), Some(3)]);
    let short = goals.bank(5859).purse(725);
    assert_eq!(three(&limits(&worked_table(), &short))[1..], [Some(2), Some(2)]);
}

#[test]
fn the_worst_seat_sets_the_survival() {
    let goals = worked_goals().nights(1).trials(10);
    let survival = |strategies: &[u8]| {
        let threshold =
            |&least| crate::hand::Threshold::whole(crate::hand::ThresholdKind::Sum, least);
        let seats =
            strategies.iter().map(threshold).fold(Scenario::new(Rules::hand()), Scenario::strategy);
        let limits = limits(&seats.players(strategies.len()), &goals);
        (limits.highest_minimum(), limits.at(5).player_survival())
    };
    assert_eq!(survival(&[2, 12, 2]), survival(&[12]));
    assert!(survival(&[12]).1 < survival(&[2]).1);
}

#[test]
fn good_players_set_the_maximum_unless_the_table_is_judged_as_described() {
    let folders = worked_table().strategy(parse_strategy("sum:12").unwrap());
    let judged = limits(&folders, &worked_goals());
    assert_eq!((judged.highest_maximum(), judged.at(7).worst_case), (Some(7), WhatIf::BestPlay));
    // The bank would stand 128 from these players, but not from one good player.
    let as_described = limits(&folders, &worked_goals().as_described(true));
    assert_eq!(as_described.highest_maximum(), Some(96));
    assert!(as_described.at(97).fails().contains(&Goal::Ceiling));
}

#[test]
fn an_optional_side_bet_counts_for_the_bank() {
    let bank = |settings| {
        let goals = worked_goals().nights(2).night_rounds(20).trials(10).wanted_max(10);
        limits(&table(Rules::hand(), settings, 2), &goals).bank_for_wanted_max
    };
    let optional = bank("sides=6 ties=dealer side.quads=30");
    assert_eq!(optional, bank("sides=6 ties=dealer side.quads=30 side_bet=1"));
    assert!(optional > bank("sides=6 ties=dealer"));
}

#[test]
fn a_fee_that_never_covers_the_cost_names_the_cost_that_it_would() {
    let (game, goals) = (table(Rules::craps(), "fee=1", 4), worked_goals().cost(130).purse(5000));
    let [Remedy { cost: Some(cost), .. }] = limits(&game, &goals).remedies[..] else {
        panic!("only the cost is wrong");
    };
    let is_feasible = |cost| limits(&game, &goals.clone().cost(cost)).is_feasible();
    assert_eq!([cost, cost + 1].map(is_feasible), [true, false]);
}

#[test]
fn what_is_too_large_to_solve_is_simulated() {
    let settings = "ties=dealer commission=3.33% pays.straight=1.37 sides=6";
    let goals = worked_goals().bank(5_000_000).purse(200_000).nights(3).trials(500);
    let limits = limits(&table(Rules::hand(), settings, 3), &goals);
    assert_eq!((limits.is_solved(), limits.is_feasible()), (false, true));
    let highest = limits.highest_maximum().unwrap();
    assert!(highest > 1000 && limits.at(highest).house_ruin() <= 0.01);
    assert!(limits.at(highest + 1).fails().contains(&Goal::Ruin), "the limit is found to the coin");
    assert!(limits.at(limits.highest_minimum().unwrap() + 1).fails().contains(&Goal::Survival));
    assert!(limits.antes.len() < 40 && limits.antes.last().unwrap().ante >= highest * 5 / 4);
}

fn fine_payouts() -> Scenario {
    table(Rules::hand(), "ties=dealer pays.five-aces=100 commission=2.5%", 4)
}

#[test]
fn a_risk_that_the_trials_cannot_measure_is_judged_by_the_worst_possible_run() {
    let game = fine_payouts();
    for max_ruin in [0.0, 0.0001] {
        let goals = worked_goals().max_ruin(max_ruin).bank(20_000).trials(200);
        let advice = limits(&game, &goals);
        assert_eq!((advice.is_solved(), advice.highest_maximum()), (false, None));
        // Each of 3,600 rounds pays four seats 101 antes of 100 coins, less 2.5%; and the cost.
        assert_eq!(advice.bank_for_wanted_max, 3600 * 4 * 10_100 * 975 / 1000 + 1500);
        let deep = limits(&game, &goals.bank(10_000_000));
        assert_eq!(deep.highest_maximum(), Some(7));
    }
}

#[test]
fn a_goal_that_is_met_exactly_passes() {
    // A purse of two antes is lost only by losing both of two games: 0.8 squared.
    let goals = Limits::new(1).purse(2).night_rounds(2).nights(1).cost(0);
    let game = table(Rules::craps(), "rake=2%", 5);
    assert_eq!(limits(&game, &goals.clone().min_survival(0.36)).highest_minimum(), Some(1));
    assert_eq!(limits(&game, &goals.min_survival(0.360_000_01)).highest_minimum(), None);
}

#[test]
fn a_step_gives_the_nearest_multiples_inside_the_limits_to_the_coin() {
    let goals = worked_goals().bank(60_000).purse(3000).cost(500).nights(2).trials(200);
    for game in [worked_table(), fine_payouts(), table(Rules::craps(), "rake=3%", 4)] {
        let [lowest, survival, highest] = three(&limits(&game, &goals)).map(Option::unwrap);
        let stepped = limits(&game, &goals.clone().step(7));
        let expected = [lowest.next_multiple_of(7), survival / 7 * 7, highest / 7 * 7];
        assert_eq!(three(&stepped), expected.map(Some));
        let posted = [stepped.posted.min, stepped.posted.max];
        assert!(stepped.antes.iter().all(|row| row.ante % 7 == 0 || posted.contains(&row.ante)));
    }
}

#[test]
fn a_failed_check_is_told() {
    let goals = Limits::new(1).nights(1).night_rounds(50).bank(100).trials(100);
    let mut advice = limits(&table(Rules::hand(), "ties=dealer sides=6", 1), &goals);
    advice.checks.push(Check::exactly("planted", false));
    assert_eq!(advice.disagreements(), ["planted"]);
}

#[test]
fn a_search_in_steps_finds_the_first_that_pays_the_cost() {
    // The rake pays the cost from an ante of 500 on.
    let game = table(Rules::craps(), "rake=1%", 2);
    for step in [3, 7, 60, 300] {
        let goals = Limits::new(1).night_rounds(1).nights(1).bank(0).cost(10).step(step);
        assert_eq!(limits(&game, &goals).lowest_minimum(), Some(500u64.next_multiple_of(step)));
    }
}

#[test]
fn the_antes_shown_are_evenly_spaced_with_each_limit_and_its_neighbours() {
    let goals = Limits::new(1).step(5);
    let found = FoundLimits {
        lowest_minimum: Some(100),
        highest_minimum: Some(365),
        highest_maximum: Some(goals.top_ante()),
        ..FoundLimits::default()
    };
    let shown = antes_to_show(&goals, AnteLimits { min: 33, max: 33 }, &found);
    let evenly_spaced = (5..=50).step_by(5).chain((100..=500).step_by(50));
    let others = [33, 95, 105, 360, 365, 370, goals.top_ante()];
    assert!(
        shown.iter().copied().eq(evenly_spaced.chain(others).collect::<BTreeSet<_>>()),
        "{shown:?}"
    );
}
