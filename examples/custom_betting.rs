//! Plugs in a new betting system: `cargo run --release --example custom_betting`.

use oddsmith::{
    Bankroll, BettingSystem, Error, Odds, RoundResult, Rules, Scenario, Turn, parse_betting,
};

/// Stakes 1, 3, 2 and 6 antes along a winning run, and starts again after a loss.
#[derive(Clone, Default)]
struct OneThreeTwoSix {
    step: usize,
}

impl BettingSystem for OneThreeTwoSix {
    fn name(&self) -> String {
        "1-3-2-6".into()
    }

    fn next_ante(&mut self, turn: &Turn) -> u64 {
        const ANTES: [u64; 4] = [1, 3, 2, 6];
        self.step = match turn.last_round() {
            Some((_, RoundResult::Gain)) => (self.step + 1) % ANTES.len(),
            Some((_, RoundResult::Push)) => self.step,
            Some((_, RoundResult::Loss)) | None => 0,
        };
        ANTES[self.step] * turn.base_ante()
    }
}

fn show(name: &str, odds: &Odds) {
    println!("{name}");
    for metric in odds.metrics() {
        if let Some(estimate) = metric.estimate() {
            println!("  {:<12} {:8.3}", metric.name(), estimate.value);
        }
    }
}

fn main() -> Result<(), Error> {
    let table = Scenario::new(Rules::hand().with("ties", "dealer")?);
    let nights = Bankroll::new(42).purse(200).ante(5);
    let (flat, custom) = (parse_betting("flat")?, OneThreeTwoSix::default());
    show(&flat.name(), &nights.run(&table, &flat)?);
    show(&custom.name(), &nights.run(&table, &custom)?);
    Ok(())
}
