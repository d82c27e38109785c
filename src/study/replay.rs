//! Replays a game of Cretzer Craps from totals that were really rolled.

use crate::craps::{self, Circle, Effect, Solution};
use crate::error::{Result, refuse};
use crate::game::Net;
use crate::stats::float;

/// A game of Cretzer Craps, finished or not. Players are numbered from 1 in turn order.
pub(crate) struct Replay {
    /// Each roll's player, total and effect.
    pub rolls: Vec<(usize, u8, Effect)>,
    pub winner: Option<usize>,
    /// While the game goes on: those still in, from the next to roll, with their chances.
    pub chances: Vec<(usize, f64)>,
    /// What the winner gains.
    pub winnings: Net,
}

pub(crate) fn judge_craps(rules: &craps::Rules, players: usize, totals: &[u8]) -> Result<Replay> {
    let (mut circle, mut rolls) = (Circle::new(players), Vec::new());
    for &total in totals {
        if let Some(winner) = circle.winner() {
            let (played, given) = (rolls.len(), totals.len());
            refuse!(
                "player {} of {players} has won after roll {played}, but {given} rolls were given",
                winner + 1
            );
        }
        rolls.push((circle.roller() + 1, total, circle.apply(total, rules)));
    }
    let winner = circle.winner().map(|winner| winner + 1);
    let solution = winner.is_none().then(|| Solution::new(rules, circle.players.len()));
    let chance = |(place, player)| Some((player + 1, float(&solution.as_ref()?.win_rate(place))));
    let chances = circle.players.iter().enumerate().filter_map(chance).collect();
    Ok(Replay { rolls, winner, chances, winnings: rules.winnings(players) })
}
