//! The `judge` study: settles one round of either game from dice that were really rolled.

use std::cmp::Ordering;

use crate::craps::{CrapsGame, CutAtAnte, GameInProgress, Roll, Solution};
use crate::error::{Result, refuse};
use crate::game::Net;
use crate::hand::{
    BestFive, Due, HandGame, KnownDice, Play, Prospects, RealRound, RollOff, Rules, StartingHand,
    best_five,
};
use crate::stats::{Ratio, float};

/// A round of Common Man's Hand, finished or not.
pub(crate) struct Showdown {
    pub rules: Rules,
    pub known: KnownDice,
    pub seats: Vec<JudgedSeat>,
    /// The dealer's hand, once the board and the dealer's dice are all rolled.
    pub dealer: Option<BestFive>,
    /// Whether the dealer's hand is too low to qualify.
    pub dealer_concedes: bool,
}

/// One seat's hand, chances and result in a [`Showdown`].
pub(crate) struct JudgedSeat {
    pub play: Play,
    /// The seat's hand, once the board is rolled.
    pub best: Option<BestFive>,
    pub prospects: Prospects,
    pub roll_off: Option<RollOff>,
    /// The net result per ante, once no die that is still to be rolled can change it.
    pub net: Option<Net>,
    /// What the seat could see when it decided, unless some die that the rules show is not given.
    pub seen: Option<StartingHand>,
    /// The expected loss, in coins, from the action taken compared with the best for `seen`.
    pub mistake: Option<f64>,
}

/// Judges a round of Common Man's Hand. `roll_offs` are those of the tied seats, in seat order, as
/// far as they are known. Giving more than there are ties is an error.
pub(crate) fn judge_hand(
    game: &HandGame,
    plays: &[Play],
    known: KnownDice,
    roll_offs: &[RollOff],
) -> Result<Showdown> {
    let rules = &game.rules.showdown;
    let board = known.board[..].try_into().ok();
    let show = |own: &[u8]| Some(best_five(own.try_into().ok()?, board?, rules));
    let round = RealRound::new(&game.rules, known.dealer[..].try_into().ok(), board);
    let view = rules.shown.view(&known.dealer, &known.board);
    let mut unused = roll_offs.iter().copied();
    let seat = |&play: &Play| {
        let (seen, due) =
            (view.map(|it| game.position(play.dice, it)), round.due(play.dice, play.action));
        let roll_off = matches!(due, Due::RollOff { .. }).then(|| unused.next()).flatten();
        let prospects = game.prospects(&known, play.dice);
        JudgedSeat {
            play,
            best: show(&play.dice),
            roll_off,
            net: match due.after(roll_off) {
                Due::Settled(net) => Some(net),
                _ => prospects.certain_net(play.action),
            },
            prospects,
            seen: seen.cloned(),
            mistake: seen.map(|it| float(&(it.cost_of(play.action) * Ratio::from(play.ante)))),
        }
    };
    let (seats, dealer) = (plays.iter().map(seat).collect(), show(&known.dealer));
    if unused.len() > 0 {
        let (given, needed) = (roll_offs.len(), roll_offs.len() - unused.len());
        refuse!("{given} given, but these dice and rules leave {needed} tied to roll off");
    }
    let dealer_concedes =
        dealer.is_some_and(|dealer| dealer.rank.category < rules.dealer_qualifies);
    Ok(Showdown { rules: game.rules.clone(), known, seats, dealer, dealer_concedes })
}

impl JudgedSeat {
    /// The net result in millionths of a coin.
    pub(crate) fn coins(&self) -> Option<i128> {
        self.net.map(|net| i128::from(net) * i128::from(self.play.ante))
    }
}

impl Showdown {
    /// How a seat's hand compares with the dealer's, once both are known.
    pub(crate) fn comparison(&self, seat: &JudgedSeat) -> Option<Ordering> {
        Some(seat.best?.rank.cmp(&self.dealer?.rank))
    }

    /// What the house takes, in millionths of a coin, once every seat is settled.
    pub(crate) fn take(&self) -> Option<i128> {
        self.seats.iter().map(|seat| Some(-seat.coins()?)).sum()
    }
}

/// A game of Cretzer Craps, finished or not. Players are numbered from 1 in turn order.
pub(crate) struct Replay {
    pub players: usize,
    pub rolls: Vec<Roll>,
    /// Each remaining player and their chance to win, starting with the next to roll. Empty once
    /// there is a winner.
    pub chances: Vec<(usize, f64)>,
    /// What the winner gains, per ante. It holds only if there is no `pot`.
    pub winnings: Net,
    /// The pot and the house's cut, if the game is settled in coins.
    pub pot: Option<CutAtAnte>,
}

/// Follows a game of craps through the `totals` that were rolled. A roll after the game has been
/// won is an error. The game is settled in coins if the ante was given (`has_ante`), or if the cut
/// depends on it.
pub(crate) fn judge_craps(game: &CrapsGame, has_ante: bool, totals: &[u8]) -> Result<Replay> {
    let (rules, players) = (&game.rules, game.players);
    let (mut game_so_far, mut rolls) = (GameInProgress::new(players), Vec::new());
    for &total in totals {
        if let Some(winner) = game_so_far.winner() {
            let (played, given) = (rolls.len(), totals.len());
            refuse!(
                "player {} of {players} has won after roll {played}, but {given} rolls were given",
                winner + 1
            );
        }
        let (player, effect) = (game_so_far.roller() + 1, game_so_far.apply(total, rules));
        let winner = game_so_far.winner().map(|winner| winner + 1);
        rolls.push(Roll { player, total, effect, winner });
    }
    let solution =
        game_so_far.winner().is_none().then(|| Solution::new(rules, game_so_far.players.len()));
    let chance = |(place, player)| Some((player + 1, float(&solution.as_ref()?.win_rate(place))));
    let chances = game_so_far.players.iter().enumerate().filter_map(chance).collect();
    let pot = (has_ante || !rules.cut.is_proportional()).then(|| game.cut_at(game.ante));
    Ok(Replay { players, rolls, chances, winnings: rules.winnings(players), pot })
}
