//! The plain route: a simulator that rolls one die at a time and follows the rules as written.
//!
//! It shares no rules of play with the other two routes. Keep it that way, since its agreement with
//! them is evidence only while it is independent.

use super::rules::{DiceKind, Rules, Start};
use super::tally::{CrapsTally, Ending, chair_of};
use crate::game::{Net, Rounding, UNIT};

/// What a roll does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Win,
    Out,
    Pass,
    /// A 1 on the twelve-sided die, which the same player rolls again.
    Again,
}

impl Effect {
    pub(crate) const ALL: [Self; 4] = [Self::Win, Self::Out, Self::Pass, Self::Again];

    /// The word for it in the table `rolls`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Out => "out",
            Self::Pass => "pass",
            Self::Again => "again",
        }
    }
}

/// One roll of a game. Players are numbered from 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Roll {
    pub player: usize,
    pub total: u8,
    pub effect: Effect,
    /// Who takes the pot, if this roll ends the game.
    pub winner: Option<usize>,
}

/// A game in progress. Players are known by their place in turn order, from 0.
pub(crate) struct GameInProgress {
    /// The players who are still in, starting with the one who rolls next.
    pub players: std::collections::VecDeque<usize>,
    won_by_roll: bool,
}

impl GameInProgress {
    pub(crate) fn new(players: usize) -> Self {
        Self { players: (0..players).collect(), won_by_roll: false }
    }

    #[inline]
    pub(crate) fn roller(&self) -> usize {
        self.players[0]
    }

    #[inline]
    pub(crate) fn winner(&self) -> Option<usize> {
        (self.won_by_roll || self.players.len() == 1).then(|| self.roller())
    }

    /// Plays the current roller's `total`.
    #[inline]
    pub(crate) fn apply(&mut self, total: u8, rules: &Rules) -> Effect {
        if total == 1 {
            Effect::Again
        } else if rules.win.contains(&total) {
            self.won_by_roll = true;
            Effect::Win
        } else if rules.lose.contains(&total) {
            self.players.pop_front();
            Effect::Out
        } else {
            self.players.rotate_left(1);
            Effect::Pass
        }
    }
}

/// Plays one game, and adds it to `tally`. `roll(sides)` gives the face of one die, counted from 1.
pub(super) fn play_game(
    rules: &Rules,
    players: usize,
    ante: u64,
    roll: &mut impl FnMut(u8) -> u8,
    tally: &mut CrapsTally,
) {
    let (starter, ending) = roll_game(rules, players, roll, |_| {});
    tally.add(starter, ending, 1);
    tally.add_cuts(cut(rules, ante * players as u64), 1);
}

/// Plays one game, and tells `call` of each roll, with the players numbered by chair. Returns the
/// chair that started, from 0, and how the game ended.
#[inline]
pub(super) fn roll_game(
    rules: &Rules,
    players: usize,
    roll: &mut impl FnMut(u8) -> u8,
    mut call: impl FnMut(Roll),
) -> (usize, Ending) {
    let starter = match rules.start {
        Start::Fixed => 0,
        Start::RollOff if players == 2 => call_high_or_low(roll),
        Start::RollOff => highest_roller(players, roll),
    };
    let chair = |place: usize| chair_of(place, starter, players) + 1;
    let (mut game_so_far, mut rolls) = (GameInProgress::new(players), 0);
    loop {
        let player = chair(game_so_far.roller());
        let total = match rules.dice {
            DiceKind::Roll12 => roll(12),
            DiceKind::TwoSixes => roll(6) + roll(6),
        };
        let effect = game_so_far.apply(total, rules);
        rolls += usize::from(effect != Effect::Again);
        let winner = game_so_far.winner();
        call(Roll { player, total, effect, winner: winner.map(chair) });
        if let Some(place) = winner {
            return (starter, Ending { place, rolls, last_standing: !game_so_far.won_by_roll });
        }
    }
}

/// What the house keeps from a `pot` of whole coins, in millionths of a coin.
pub(super) fn cut(rules: &Rules, pot: u64) -> Net {
    let rake = pot * u64::from(rules.cut.rake.ten_thousandths);
    let (mut coins, mut ten_thousandths) = (rake / 10_000, rake % 10_000);
    match rules.cut.rounding {
        Rounding::None => {}
        Rounding::Up if ten_thousandths > 0 => (coins, ten_thousandths) = (coins + 1, 0),
        Rounding::Nearest if ten_thousandths >= 5_000 => (coins, ten_thousandths) = (coins + 1, 0),
        Rounding::Down | Rounding::Up | Rounding::Nearest => ten_thousandths = 0,
    }
    if rules.cut.rake_cap > 0 && coins >= rules.cut.rake_cap {
        (coins, ten_thousandths) = (rules.cut.rake_cap, 0);
    }
    coins += rules.cut.fee;
    (if coins >= pot { pot * UNIT } else { coins * UNIT + ten_thousandths * 100 }) as Net
}

/// The first chair rolls, and the second calls high and starts if it is right. A call of low would
/// have the same odds.
fn call_high_or_low(roll: &mut impl FnMut(u8) -> u8) -> usize {
    usize::from(roll(6) >= 4)
}

fn highest_roller(players: usize, roll: &mut impl FnMut(u8) -> u8) -> usize {
    let mut contenders: Vec<usize> = (0..players).collect();
    while contenders.len() > 1 {
        let rolls: Vec<u8> = contenders.iter().map(|_| roll(6)).collect();
        let highest = rolls.iter().max();
        let mut rolls = rolls.iter();
        contenders.retain(|_| rolls.next() == highest);
    }
    contenders[0]
}
