//! Describes the players on the sheets of hands as a [`Crowd`], so that limits can be found for
//! them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::records::{Records, SettledSeat};
use crate::game::{Money, UNIT};
use crate::hand::{
    AlwaysPlay, BestPlay, HandGame, SharedStrategy, Threshold, ThresholdKind, action_of,
};
use crate::study::bounds;
use crate::study::crowd::{Crowd, Guest, MAX_KINDS};

/// A player's purse is guessed to be their deepest loss, plus enough for this many rounds at their
/// highest ante.
const ANTES_IN_PURSE: u64 = 10;

/// What the sheets show of one player, or of several who were merged.
#[derive(Default)]
struct PlayerHistory<'a> {
    name: String,
    /// The number of nights attended, summed over the players.
    visits: u64,
    seats: Vec<&'a SettledSeat>,
    /// The furthest that a player was down within one night, in millionths of a coin.
    deepest_loss: i128,
}

/// A crowd with one kind of guest for each player. Strategies are fitted without the
/// `sorted_sheets`, which do not tell what a player saw.
pub(super) fn crowd(records: &Records, sorted_sheets: &BTreeSet<usize>, game: &HandGame) -> Crowd {
    let nights = records.nights();
    let mut players: BTreeMap<_, PlayerHistory> = BTreeMap::new();
    for night in &nights {
        let mut nets = BTreeMap::new();
        for seat in night.rounds.iter().flat_map(|round| &round.seats) {
            let history = players.entry(seat.player).or_insert_with(|| PlayerHistory {
                name: guest_name(&records.roster.names[seat.player]),
                ..PlayerHistory::default()
            });
            history.visits += u64::from(!nets.contains_key(&seat.player));
            let net = nets.entry(seat.player).or_insert(0);
            *net += seat.paid.unwrap_or(seat.due());
            history.deepest_loss = history.deepest_loss.max(-*net);
            history.seats.push(seat);
        }
    }
    let players = merge_rarest(players.into_values().collect());
    let strategies = strategies(game);
    let guests = players
        .iter()
        .map(|history| guest(history, nights.len(), &strategies, sorted_sheets, game));
    Crowd::new(guests)
}

/// Prefixes a `name` that the reader of crowd files would take for a comment or a row of totals.
fn guest_name(name: &str) -> String {
    let word = name.trim_end_matches(':').to_lowercase();
    let is_misread = name.starts_with('#') || ["total", "totals", "sum"].contains(&&*word);
    if is_misread { format!("player {name}") } else { name.into() }
}

/// If there are more `players` than a crowd can have kinds of guest, keeps those who came most
/// often and merges the rest into one.
fn merge_rarest(mut players: Vec<PlayerHistory>) -> Vec<PlayerHistory> {
    if players.len() > MAX_KINDS {
        players.sort_by_key(|history| Reverse((history.visits, history.seats.len())));
        let rarest = players.split_off(MAX_KINDS - 1);
        players.push(PlayerHistory {
            name: format!("{} others", rarest.len()),
            visits: rarest.iter().map(|history| history.visits).sum(),
            deepest_loss: rarest.iter().map(|history| history.deepest_loss).fold(0, i128::max),
            seats: rarest.into_iter().flat_map(|history| history.seats).collect(),
        });
    }
    players
}

/// The strategies that a player's decisions are compared with. Of those that fit equally well, the
/// first is chosen.
fn strategies(game: &HandGame) -> Vec<SharedStrategy> {
    let sides = game.rules.showdown.sides;
    let sums = (2..=2 * sides + 1).map(|least| Threshold::whole(ThresholdKind::Sum, least));
    let highs = (1..=sides).map(|least| Threshold::whole(ThresholdKind::High, least));
    let thresholds = sums.chain(highs).map(|it| Arc::new(it) as SharedStrategy);
    [Arc::new(BestPlay) as SharedStrategy, Arc::new(AlwaysPlay)]
        .into_iter()
        .chain(thresholds)
        .collect()
}

/// A guest with the player's median and highest antes, mean length of stay, and best-fitting
/// strategy.
fn guest(
    history: &PlayerHistory,
    nights: usize,
    strategies: &[SharedStrategy],
    sorted_sheets: &BTreeSet<usize>,
    game: &HandGame,
) -> Guest {
    let mut antes: Vec<_> = history.seats.iter().map(|seat| seat.play.ante).collect();
    antes.sort_unstable();
    let (ante, top_ante) = (antes[(antes.len() - 1) / 2], antes[antes.len() - 1]);
    let loss = (history.deepest_loss as u128).div_ceil(UNIT.into());
    let purse = loss + u128::from(ANTES_IN_PURSE * game.cover() * top_ante);
    let purse = purse.min((*bounds::PURSE.end()).into()) as u64;

    let mut actions = BTreeMap::new();
    for seat in history.seats.iter().filter(|seat| !sorted_sheets.contains(&seat.source)) {
        *actions.entry((seat.play.dice, seat.view, seat.play.action)).or_insert(0) += 1;
    }
    let agreement = |strategy: &&SharedStrategy| {
        let agreeing = actions.iter().filter(|&(&(dice, view, action), _)| {
            action_of(&***strategy, game.position(dice, view)) == action
        });
        Reverse(agreeing.map(|(_, times)| times).sum::<u64>())
    };
    let mut guest = Guest::new(&history.name, history.visits as f64 / nights as f64, purse, ante)
        .top_ante(top_ante)
        .rounds((history.seats.len() as u64).div_ceil(history.visits));
    guest.strategy = strategies.iter().min_by_key(agreement).cloned();
    guest
}
