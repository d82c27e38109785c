//! Many nights, played roll by roll.

use fearless_simd::dispatch;

use super::abreast::Abreast;
use super::betting::BettingSystem;
use super::night::Night;
use super::tally::{NightTally, to_float};
use crate::engine::{Batch, Plan, Runner};
use crate::game::{Money, Party, UNIT, whole_coin_step};
use crate::study::feed::Feed;

/// The most nights that are played side by side. With more, each visit to a round's percentiles
/// does more; with many more, the nights' money would overflow the first-level cache.
const MAX_ABREAST: usize = 1280;

pub(super) fn play_nights(
    game: &dyn Money,
    night: &Night,
    system: &impl BettingSystem,
    plan: Plan,
    runner: &Runner,
) -> NightTally {
    let nets: Vec<_> = game.returns(0).chances.iter().map(|&(net, _)| net).collect();
    let step = UNIT / whole_coin_step(nets.iter().copied());
    let new_worker = || {
        let abreast = system.built_in().and_then(|it| Abreast::new(night, it.0, *nets.last()?));
        (game.rounds(Party::Chair(0)), abreast, NightTally::new(night, step))
    };
    let workers = runner.run(plan, new_worker, |(rounds, abreast, tally), batch: &mut Batch| {
        let mut feed = Feed::new(rounds, batch);
        match abreast {
            Some(nights) => play_abreast(night, nights, &mut feed, batch, tally),
            None => play_in_turn(night, system, &mut feed, batch, tally),
        }
    });
    let tallies = workers.into_iter().map(|(_, _, tally)| tally);
    tallies.reduce(NightTally::merged).unwrap_or_default()
}

fn play_in_turn(
    night: &Night,
    system: &impl BettingSystem,
    feed: &mut Feed,
    batch: &mut Batch,
    tally: &mut NightTally,
) {
    let (spacing, mut path) = (tally.spacing, Vec::new());
    while batch.take(1).is_some() {
        path.clear();
        let mut checkpoint = spacing;
        let note = |round, net| {
            if round == checkpoint {
                path.push(to_float(net));
                checkpoint += spacing;
            }
        };
        if let Some(end) = night.play(system.clone(), || feed.next(1).map(|nets| nets[0]), note) {
            tally.playing.iter_mut().zip(&path).for_each(|(nets, &net)| nets.add(net));
            tally.add(end);
        }
    }
}

/// Nights that have begun are finished even once the run is stopped, or the short ones would count
/// for too much.
fn play_abreast(
    night: &Night,
    nights: &mut Abreast,
    feed: &mut Feed,
    batch: &mut Batch,
    tally: &mut NightTally,
) {
    while let Some(count) = batch.take(MAX_ABREAST) {
        nights.open(count);
        let mut round = 0;
        while !nights.purses().is_empty() {
            round += 1;
            let (mut played, mut any_is_done) = (0, false);
            dispatch!(feed.instructions(), _ => {
                while played < nights.purses().len() {
                    let nets = feed.next_even_if_stopped((nights.purses().len() - played) as u64);
                    any_is_done |= nights.play_round(played, nets);
                    played += nets.len();
                }
                if round % tally.spacing == 0 {
                    let noted = &mut tally.playing[(round / tally.spacing - 1) as usize];
                    noted.add_all(nights.purses(), nights.start());
                }
            });
            if any_is_done || round == night.rounds {
                nights.end(round, round == night.rounds, &mut |end| tally.add(end));
            }
        }
    }
}
