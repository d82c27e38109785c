//! Tests of the three routes against each other, and against code written only for these tests.

mod engines;
mod figures;
mod properties;
mod ranking;
mod sheets;

use std::array::from_fn;
use std::sync::Arc;

use super::tally::HandTally;
use super::{HandGame, Rules, SharedStrategy, ShowdownCache, Threshold, ThresholdKind};
use crate::game::{Game, GameOdds, RuleSet};

fn rules(settings: &str) -> Rules {
    let mut rules = Rules::default();
    for (key, value) in settings.split_whitespace().map(|it| it.split_once('=').unwrap()) {
        rules.set(key, value).unwrap();
    }
    rules
}

fn sum_at_least(least: u8) -> SharedStrategy {
    Arc::new(Threshold::whole(ThresholdKind::Sum, least))
}

fn game(settings: &str, strategies: Vec<SharedStrategy>) -> HandGame {
    HandGame::new(rules(settings), strategies, &ShowdownCache::default()).unwrap()
}

fn ordered_rolls<const N: usize>(sides: u8) -> impl Iterator<Item = [u8; N]> {
    let sides = u32::from(sides);
    (0..sides.pow(N as u32))
        .map(move |roll| from_fn(|at| (roll / sides.pow(at as u32) % sides) as u8 + 1))
}

fn disagreements(game: &HandGame, tally: &HandTally) -> Vec<String> {
    game.figure(Some((tally, 1))).flattened().disagreements().into_iter().map(Into::into).collect()
}
