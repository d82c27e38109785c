//! Tests that every game must pass. A new game is tested here as soon as it is registered.

use super::{AnyGame, Rules, Scenario};
use crate::engine::{BLOCK, Batch, Engine, Plan, Runner};
use crate::game::{ANTE, Net, NetChances, Party, in_antes};
use crate::stats::{Check, Exact, Figure, Hits, Ratio, Seat, disagreements, float};
use crate::{Bankroll, Crowd, Limits, Simulation, Sweep, Takings, parse_betting};

/// Each game at its smallest table as published, and at a larger one under every house rule on
/// its menu.
fn scenarios() -> impl Iterator<Item = Scenario> {
    Rules::published().into_iter().flat_map(|rules| {
        let book = rules.book();
        let changed = book.menu.iter().fold(rules.clone(), |rules, (key, values)| {
            rules.with(key, values[values.len() - 1]).unwrap()
        });
        let larger = (book.players.start() + 2).min(*book.players.end());
        [Scenario::new(rules), Scenario::new(changed).players(larger)]
    })
}

fn games() -> impl Iterator<Item = (Scenario, AnyGame)> {
    scenarios().map(|scenario| (scenario.clone(), scenario.solve().unwrap()))
}

#[test]
fn every_key_reads_back_what_it_prints_and_the_game_is_found_by_both_names() {
    for Scenario { rules, .. } in scenarios() {
        let mut again = Rules::named(rules.book().alias).unwrap();
        assert_eq!(Some(&again), Rules::named(rules.book().name).as_ref());
        rules.keys().iter().for_each(|key| again.set(key.name, &key.value.to_string()).unwrap());
        assert_eq!(again, rules);
        assert_ne!(rules.other_reading(), rules);
        assert_eq!(rules.other_reading().other_reading(), rules);
    }
}

#[test]
fn both_engines_play_the_rounds_asked_for_and_agree_with_the_count() {
    for scenario in scenarios() {
        for (engine, rounds) in [(Engine::Fast, 300_001), (Engine::Plain, 10_001)] {
            let odds = Simulation::new(1).rounds(rounds).engine(engine).run(&scenario).unwrap();
            assert_eq!((odds.samples(), odds.disagreements()), (rounds, vec![]), "{scenario:?}");
            assert!(odds.checks.len() > 2);
            assert!(odds.metrics().iter().all(|it| it.fraction().and(it.estimate()).is_some()));
        }
    }
}

#[test]
fn neither_threads_nor_instructions_change_a_result() {
    for (scenario, game) in games() {
        let on = |runner| game.simulate(Engine::Fast, Plan::rounds(7, 600_000), &runner).metrics();
        let alone = on(Runner::new(Some(1)).unwrap());
        assert!(alone == on(Runner::new(Some(3)).unwrap()), "{scenario:?}");
        for runner in Runner::at_every_level() {
            assert!(alone == on(runner), "{scenario:?}");
        }
    }
}

#[test]
fn the_headline_the_summary_and_the_metrics_tell_one_story() {
    for (scenario, game) in games() {
        let (odds, headline) = (game.exact(), game.headline());
        let (summary, flat) = (odds.summary(), odds.flattened());
        let metric = |seat, name| flat.metric(seat, name).map(|metric| &metric.figure);
        assert_eq!(summary.house_edge.counted().0, headline.house_edge);
        assert_eq!(Some(summary.house_edge), metric(Seat::Table, "house_edge"));
        assert_eq!(Some(summary.main_figure), metric(Seat::Table, game.main_metric().name));
        let advantage = summary.first_mover_advantage.map(|it| it.counted().0.clone());
        assert_eq!(advantage, headline.first_mover_advantage);
        assert_eq!([summary.win_rates.len(), game.label().players], [scenario.players; 2]);
        assert_eq!(headline.fold_rate.is_some(), scenario.rules.takes_strategy());
    }
}

#[test]
fn the_house_takes_what_the_chairs_lose_and_no_chair_loses_more_than_it_covers() {
    for (scenario, game) in games() {
        let money = game.money();
        let mut lost = Ratio::ZERO;
        for returns in (0..scenario.players).map(|chair| money.returns(chair)) {
            let chances = returns.chances.iter().map(|(_, chance)| chance);
            assert_eq!(chances.fold(Ratio::ZERO, |sum, chance| sum + chance), Ratio::ONE);
            assert!(returns.chances.is_sorted_by(|a, b| a.0 < b.0));
            assert!(-returns.chances[0].0 <= money.cover() as Net * ANTE);
            assert!((Ratio::ONE..=money.cover().into()).contains(&returns.staked));
            lost += returns.house_edge();
        }
        let (take, chances) =
            (money.take(&money.even_antes()), money.take_chances(&money.even_antes()).unwrap());
        assert_eq!(take.mean, lost);
        assert_eq!(take.mean, game.headline().house_edge * Ratio::from(scenario.players));
        let square: f64 = chances.iter().map(|&(net, chance)| in_antes(net).powi(2) * chance).sum();
        assert!(
            (square - float(&(take.variance + take.mean.sqr()))).abs() < 1e-9 * square.max(1.0)
        );
        assert_eq!(money.take_range(), chances[0].0..=chances[chances.len() - 1].0);
        assert!(money.chairs_at_risk().iter().all(|&chair| chair < scenario.players));
    }
}

#[test]
fn each_partys_rounds_follow_its_exact_chances() {
    let agree = |game: &AnyGame, party, chances: NetChances| {
        let play = |nets: &mut Vec<Net>, batch: &mut Batch| {
            let (mut rounds, mut dice) = (game.money().rounds(party), batch.dice());
            while batch.take(BLOCK).is_some() {
                let mut block = [0; BLOCK];
                rounds(&mut dice, &mut block);
                nets.extend(block);
            }
        };
        let runner = Runner::new(None).unwrap();
        let nets = runner.run(Plan::rounds(1, 50_000), Vec::new, play).concat();
        assert!(nets.iter().all(|net| chances.iter().any(|(possible, _)| possible == net)));
        let check = |&(net, chance): &(Net, f64)| {
            let hits = nets.iter().filter(|&&seen| seen == net).count() as u64;
            let sample = Hits { hits, of: nets.len() as u64 };
            Figure::rate(Some(Exact::Solved(chance)), Some(sample)).check(in_antes(net))
        };
        let checks: Vec<Check> = chances.iter().filter_map(check).collect();
        assert_eq!(disagreements(&checks, checks.len()), [""; 0], "{party:?}");
    };
    for (scenario, game) in games() {
        let last = scenario.players - 1;
        agree(&game, Party::Chair(last), game.money().returns(last).net_chances());
        agree(&game, Party::House, game.money().take_chances(&game.money().even_antes()).unwrap());
    }
}

#[test]
fn every_study_runs() {
    let flat = parse_betting("flat").unwrap();
    for scenario in scenarios() {
        let nights = Bankroll::new(1).night_rounds(10).trials(500).run(&scenario, &flat).unwrap();
        assert_eq!((nights.samples(), nights.disagreements()), (500, vec![]));
        let advice = Limits::new(1).night_rounds(3).nights(2).trials(500).run(&scenario).unwrap();
        assert!(advice.highest_maximum().is_some() && advice.disagreements().is_empty());
        let takings = Takings::new(1).nights(2).trials(100);
        let crowd = Crowd::tavern().chairs(scenario.players);
        assert!(takings.run(&scenario.rules, &crowd).unwrap().odds().disagreements().is_empty());
        let solved =
            takings.night_rounds(3).run_antes(&scenario, &vec![10; scenario.players]).unwrap();
        assert!(solved.house_ruin().exact().is_some() && solved.odds().disagreements().is_empty());
        let variants = Sweep::new().vary("max_ante", [1000, 2000]).run(&scenario).unwrap();
        let edge = scenario.exact().unwrap().metric(Seat::Table, "house_edge").unwrap().exact();
        assert!(variants.iter().map(|variant| Some(variant.house_edge())).eq([edge; 2]));
    }
}
