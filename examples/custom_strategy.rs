//! Plugs in a new fold strategy, and writes its figures to `connectors.csv`:
//! `cargo run --release --example custom_strategy`.

use std::error::Error;
use std::fs::File;

use oddsmith::{Rules, Scenario, Seat, Simulation, StartingHand, Strategy, Tables};

/// Plays pairs, and dice close enough to be part of one straight.
struct Connectors;

impl Strategy for Connectors {
    fn name(&self) -> String {
        "connectors".into()
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        hand.high() - hand.low() <= 4
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let table = Scenario::new(Rules::hand()).strategy(Connectors);
    let odds = Simulation::new(42).rounds(1_000_000).run(&table)?;
    for name in ["fold_rate", "house_edge"] {
        let metric = odds.metric(Seat::Number(1), name).expect("the hand game has both");
        if let (Some(exact), Some(estimate)) = (metric.fraction(), metric.estimate()) {
            println!(
                "{name}: exactly {exact} = {:.4}, simulated {:.4}",
                exact.to_f64(),
                estimate.value
            );
        }
    }
    odds.write_csv("metrics", File::create("connectors.csv")?)?;
    println!("Wrote every metric to connectors.csv.");
    Ok(())
}
