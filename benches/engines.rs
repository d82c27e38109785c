//! Criterion benchmarks of the library, on one thread: `cargo bench --bench engines`.
//!
//! Divide the `draw` throughput by any other to get that one's cost in draws.

mod common;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use oddsmith::{Bankroll, Engine, Rules, Scenario, Simulation, parse_betting};

fn hand(players: usize) -> Scenario {
    Scenario::new(Rules::hand()).players(players)
}

fn craps(players: usize) -> Scenario {
    Scenario::new(Rules::craps()).players(players)
}

fn rounds(criterion: &mut Criterion) {
    const ROUNDS: u64 = 30_000_000;
    let mut group = criterion.benchmark_group("rounds");
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(ROUNDS));
    group.bench_function("draw", |bench| bench.iter(|| common::draw(ROUNDS)));
    for (name, scenario, engine, rounds) in [
        ("hand, 1 player", hand(1), Engine::Fast, ROUNDS),
        ("hand, 7 players", hand(7), Engine::Fast, ROUNDS),
        ("craps, 4 players", craps(4), Engine::Fast, ROUNDS),
        ("hand, 1 player, plain", hand(1), Engine::Plain, ROUNDS / 100),
        ("craps, 4 players, plain", craps(4), Engine::Plain, ROUNDS / 100),
    ] {
        let simulation = Simulation::new(1).rounds(rounds).engine(engine).threads(1);
        group.throughput(Throughput::Elements(rounds));
        group.bench_function(name, |bench| bench.iter(|| simulation.run(&scenario).unwrap()));
    }
    // No night of these can end early, so all of its rounds are played.
    let nights =
        Bankroll::new(1).purse(1_000_000).night_rounds(120).trials(ROUNDS / 120).threads(1);
    let martingale = parse_betting("martingale").unwrap();
    group.throughput(Throughput::Elements(ROUNDS));
    group.bench_function("hand, martingale", |bench| {
        bench.iter(|| nights.run(&hand(1), &martingale).unwrap())
    });
}

fn exact(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("exact");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    // A scenario keeps its counts, so each is made afresh.
    for (name, scenario) in [
        ("hand", (|| hand(1)) as fn() -> Scenario),
        ("hand, 7 players", || hand(7)),
        ("hand, d20", || Scenario::new(Rules::hand().with("sides", "20").unwrap())),
        ("craps, 100 players", || craps(100)),
    ] {
        group.bench_function(name, |bench| bench.iter(|| scenario().exact().unwrap()));
    }
}

criterion_group!(benches, rounds, exact);
criterion_main!(benches);
