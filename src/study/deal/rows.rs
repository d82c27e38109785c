//! The tables of `deal`: a `sheet` of hands as an audit reads it, and the `rolls` of craps.

use std::array::from_fn;

use super::Dealing;
use super::cells::Cells;
use crate::craps::{CrapsGame, CutAtAnte, Effect, Roll, TOTALS};
use crate::engine::Stream;
use crate::game::Choice;
use crate::hand::HandGame;
use crate::scenario::AnyGame;

const SHEET: &str = "sheet";
pub(crate) const ROLLS: &str = "rolls";

const SHEET_COLUMNS: [&str; 8] =
    ["player", "ante", "hand", "action", "dealer", "board", "roll_off", "paid"];

/// The columns of [`RollCells`], and those that it adds for a game with a pot.
pub(crate) const ROLL_COLUMNS: [&str; 4] = ["roll", "player", "total", "result"];
pub(crate) const POT_COLUMNS: [&str; 4] = ["winner", "pot", "cut", "paid"];

impl Dealing {
    pub(crate) fn table_name(&self) -> &'static str {
        match self.game {
            AnyGame::Hand(_) => SHEET,
            AnyGame::Craps(_) => ROLLS,
        }
    }

    pub(super) fn columns(&self) -> Vec<&'static str> {
        match self.game {
            AnyGame::Hand(_) => [&["round"][..], &SHEET_COLUMNS].concat(),
            AnyGame::Craps(_) => [&["round"][..], &ROLL_COLUMNS, &POT_COLUMNS].concat(),
        }
    }
}

/// Plays rounds, and turns them into rows.
pub(super) enum RoundWriter<'a, C> {
    Sheet(&'a HandGame, &'a [u64]),
    Rolls(&'a CrapsGame, RollCells<C>),
}

impl<'a, C: Cells> RoundWriter<'a, C> {
    pub(super) fn new(dealing: &'a Dealing) -> Self {
        match &dealing.game {
            AnyGame::Hand(game) => Self::Sheet(game, &dealing.antes),
            AnyGame::Craps(game) => {
                Self::Rolls(game, RollCells::new(game.players, Some(game.plain_cut())))
            }
        }
    }

    /// Plays the round that has this `index`, counted from 0, and adds it to `rows`.
    pub(super) fn write(&self, index: u64, stream: &mut Stream, rows: &mut C::Rows) {
        let mut number = C::default();
        number.whole(index + 1);
        match self {
            Self::Sheet(game, antes) => {
                let round = game.deal(stream);
                for (player, (seat, &ante)) in (1..).zip(round.seats.iter().zip(*antes)) {
                    let (mut play, mut result) = (C::default(), C::default());
                    play.whole(player).whole(ante).dice(&seat.dice).word(seat.action.name());
                    play.dice(&round.dealer).dice(&round.board);
                    result.word(seat.roll_off(&game.rules).map_or("", Choice::name));
                    result.coins(i128::from(seat.net) * i128::from(ante));
                    C::add_row(rows, &[&number, &play, &result]);
                }
            }
            Self::Rolls(game, cells) => {
                let mut rolls = 0;
                game.deal(
                    stream,
                    #[inline(always)]
                    |roll| {
                        rolls += 1;
                        cells.write(&number, rolls, roll, rows);
                    },
                );
            }
        }
    }
}

/// Every run of cells that the rolls at one table can have. Formatting them for each roll would
/// take several times as long as the game does.
pub(crate) struct RollCells<C> {
    /// The numbers of the rolls of all but the longest games.
    numbers: Vec<C>,
    /// By player, total and effect.
    rolls: Vec<[[C; Effect::ALL.len()]; *TOTALS.end() as usize + 1]>,
    /// By winner, with 0 for a roll that does not end the game.
    pots: Vec<C>,
}

impl<C: Cells> RollCells<C> {
    pub(crate) fn new(players: usize, pot: Option<CutAtAnte>) -> Self {
        let number = |number: usize| C::default().whole(number as u64).clone();
        let rolls_of = |player| {
            from_fn(|total| {
                Effect::ALL
                    .map(|effect| number(player).whole(total as u64).word(effect.name()).clone())
            })
        };
        let pot_for = |winner| match pot {
            None => C::default(),
            Some(pot) if winner == 0 => {
                C::default().word("").whole(pot.pot).word("").word("").clone()
            }
            Some(pot) => {
                number(winner).whole(pot.pot).coins(pot.cut.into()).coins(pot.paid().into()).clone()
            }
        };
        Self {
            numbers: (0..256).map(number).collect(),
            rolls: (0..=players).map(rolls_of).collect(),
            pots: (0..=players).map(pot_for).collect(),
        }
    }

    /// Adds a row that starts with `lead`, for the `roll` that has this `number` in its game.
    #[inline(always)]
    pub(crate) fn write(&self, lead: &C, number: usize, roll: Roll, rows: &mut C::Rows) {
        let rolled = &self.rolls[roll.player][usize::from(roll.total)][roll.effect as usize];
        let pot = &self.pots[roll.winner.unwrap_or(0)];
        match self.numbers.get(number) {
            Some(number) => C::add_row(rows, &[lead, number, rolled, pot]),
            None => C::add_row(rows, &[lead, C::default().whole(number as u64), rolled, pot]),
        }
    }
}
