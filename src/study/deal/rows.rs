//! The tables of `deal`: a `sheet` of hands as an audit reads it, and the `rolls` of craps.

use std::array::from_fn;

use super::Dealing;
use crate::craps::{CrapsGame, CutAtAnte, Effect, GameInProgress, Roll, TOTALS};
use crate::engine::Stream;
use crate::game::Choice;
use crate::hand::HandGame;
use crate::scenario::AnyGame;
use crate::tables::{Cells, Rows};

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

type ByTotal<T> = [T; *TOTALS.end() as usize + 1];

/// Most games are over in this many rolls.
const EARLY_ROLLS: usize = 8;

/// Plays rounds, and turns them into rows.
pub(super) enum RoundWriter<'a, C> {
    Sheet(&'a HandGame, &'a [u64]),
    /// The last field holds the [`early_rows`].
    Rolls(&'a CrapsGame, RollCells<C>, Vec<[ByTotal<C>; EARLY_ROLLS]>),
}

impl<'a, C: Cells> RoundWriter<'a, C> {
    pub(super) fn new(dealing: &'a Dealing) -> Self {
        match &dealing.game {
            AnyGame::Hand(game) => Self::Sheet(game, &dealing.antes),
            AnyGame::Craps(game) => Self::Rolls(
                game,
                RollCells::new(game.players, Some(game.plain_cut())),
                early_rows(game),
            ),
        }
    }

    /// Plays the round that has this `index`, counted from 0, and adds it to `rows`.
    pub(super) fn write(&self, index: u64, stream: &mut Stream, rows: &mut impl Rows<C>) {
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
                    rows.add_row(&[&number, &play, &result]);
                }
            }
            Self::Rolls(game, cells, early) => {
                let mut rolls = 0;
                game.deal(
                    stream,
                    #[inline(always)]
                    |roll| {
                        if rolls < EARLY_ROLLS && roll.winner.is_none() {
                            rows.add_row(&[
                                &number,
                                &early[roll.player][rolls][usize::from(roll.total)],
                            ]);
                        } else {
                            cells.write(&number, rolls + 1, roll, rows);
                        }
                        rolls += 1;
                    },
                );
            }
        }
    }
}

/// All but the round of each row that an early roll can have if the game goes on: by player, earlier
/// rolls and total. These are most of the rows, and one run is copied faster than three.
fn early_rows<C: Cells>(game: &CrapsGame) -> Vec<[ByTotal<C>; EARLY_ROLLS]> {
    let pot = game.plain_cut().pot;
    let row = |player: usize, earlier: usize, total: usize| {
        let effect = GameInProgress::new(2).apply(total as u8, &game.rules);
        let mut cells = C::default();
        cells.whole(earlier as u64 + 1).whole(player as u64).whole(total as u64);
        unpaid(cells.word(effect.name()), pot).clone()
    };
    let rows_of = |player| from_fn(|earlier| from_fn(|total| row(player, earlier, total)));
    (0..=game.players).map(rows_of).collect()
}

/// Adds the cells of a `pot` that nobody has won yet.
fn unpaid<C: Cells>(cells: &mut C, pot: u64) -> &mut C {
    cells.word("").whole(pot).word("").word("")
}

/// Every run of cells that the rolls at one table can have. Formatting them for each roll would
/// take several times as long as the game does.
pub(crate) struct RollCells<C> {
    /// The numbers of the rolls of all but the longest games.
    numbers: Vec<C>,
    /// By player, total and effect.
    rolls: Vec<ByTotal<[C; Effect::ALL.len()]>>,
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
            Some(pot) if winner == 0 => unpaid(&mut C::default(), pot.pot).clone(),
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
    pub(crate) fn write(&self, lead: &C, number: usize, roll: Roll, rows: &mut impl Rows<C>) {
        let rolled = &self.rolls[roll.player][usize::from(roll.total)][roll.effect as usize];
        let pot = &self.pots[roll.winner.unwrap_or(0)];
        match self.numbers.get(number) {
            Some(number) => rows.add_row(&[lead, number, rolled, pot]),
            None => rows.add_row(&[lead, C::default().whole(number as u64), rolled, pot]),
        }
    }
}
