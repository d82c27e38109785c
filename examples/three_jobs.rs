//! Designs a house game: `cargo run --release --example three_jobs`.

use oddsmith::{Action, Error, Limits, Rules, Scenario, Sweep, Tune, parse_strategy};

fn main() -> Result<(), Error> {
    // Find a house edge from 2% to 4%, with as few changes as can be.
    let table = Scenario::new(Rules::hand().with("play_wager", "2")?).players(4);
    let found = Sweep::new().keep("commission").edge(0.02..=0.04).run(&table)?;
    let game = found.first().ok_or(Error::input("no house rule gives that edge"))?;
    println!("{} has a house edge of {:.2}%", game.rules(), game.house_edge() * 100.0);

    // Tune the fold strategy.
    let tuning = Tune::new(1).compare(parse_strategy("sum:10")?).run(game.scenario())?;
    for hand in tuning.hands().iter().filter(|hand| hand.best_action() == Action::Fold) {
        println!("Best play folds {hand}");
    }
    for score in tuning.compared() {
        println!("{} costs {:.2}% more", score.strategy(), score.cost().to_f64() * 100.0);
    }

    // Balance the table limits.
    let advice = Limits::new(1).bank(20_000).purse(500).run(game.scenario())?;
    match (advice.lowest_minimum(), advice.highest_maximum()) {
        (Some(min), Some(max)) if advice.is_feasible() => println!("Post {min} to {max}"),
        _ => println!("No ante meets every goal"),
    }
    Ok(())
}
