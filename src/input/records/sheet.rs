//! Sheets of hands: a row for each seat in each round.

use rustc_hash::FxHashMap;

use super::cells::{dice, is_blank, millionths};
use crate::error::{Error, Result, printable, quoted, refuse};
use crate::game::Choice;
use crate::game::number::{parse_count, spaced};
use crate::hand::{self, Due, MAX_SEATS, RealRound, RollOff};
use crate::input::cells::{is_total, read_action};
use crate::input::table::{Cell, Columns, Origin, Record, TableFile};
use crate::study::audit::{
    DEALER, Kind, Player, Roster, Round, SettledSeat, Skip, Source, TABLE, Throw,
};
use crate::study::bounds;
use crate::study::showdown::Play;

pub(super) const COLUMNS: Columns = Columns {
    required: &["round", "player", "ante", "hand", "action", "dealer", "board"],
    optional: &["roll_off", "paid"],
    advice: "a sheet of hands has the columns round, player, ante, hand, action, dealer and \
             board, and may have roll_off and paid",
};

/// One row, as it was written.
struct Entry {
    /// Empty for the round of the row above.
    round: String,
    player: String,
    play: Play,
    dealer: Option<[u8; 2]>,
    board: Option<[u8; 5]>,
    roll_off: Option<RollOff>,
    paid: Option<i128>,
}

/// The rows of one round, wherever they stand, each with its line and its player.
#[derive(Default)]
struct Gathered {
    label: String,
    rows: Vec<(usize, Player, Entry)>,
}

pub(super) fn read(file: &TableFile, rules: &hand::Rules, roster: &mut Roster) -> Result<Source> {
    let (origin, sides) = (&file.origin, rules.showdown.sides);
    let mut source = Source::new(origin.name.clone(), Kind::Sheet);
    let (mut rounds, mut by_label, mut last) = (Vec::new(), FxHashMap::default(), None);
    for row in file.table(&COLUMNS)?.read(|record| entry(record, rules)) {
        let (line, entry) = row?;
        let Some(entry) = entry else {
            source.skip(Skip::NoRecord, line, "total");
            continue;
        };
        if !entry.round.is_empty() {
            last = Some(*by_label.entry(entry.round.to_lowercase()).or_insert_with(|| {
                rounds.push(Gathered { label: entry.round.clone(), rows: Vec::new() });
                rounds.len() - 1
            }));
        }
        let round = last.ok_or_else(|| Error::input("round: the cell is empty"));
        let seated = round.and_then(|round| rounds[round].seat(line, entry, roster, origin));
        seated.map_err(|error| error.at(origin.place(line)))?;
    }
    // A sheet may have been sorted by hand or by player, and its dice must be followed as they came.
    if rounds.iter().all(|round| round.number().is_some()) {
        rounds.sort_by_cached_key(Gathered::number);
    }
    for round in rounds {
        let (dealer, board) = (
            round.shared("dealer", origin, |it| it.dealer)?,
            round.shared("board", origin, |it| it.board)?,
        );
        let real = RealRound::new(rules, dealer, board);
        let settle = |(line, player, entry): &(usize, Player, Entry)| {
            let net = entry.net(&real).map_err(|error| error.at(origin.place(*line)))?;
            Ok(SettledSeat {
                line: *line,
                player: *player,
                play: entry.play,
                net,
                paid: entry.paid,
            })
        };
        let seats: Vec<_> = round.rows.iter().map(settle).collect::<Result<_>>()?;
        for seat in &seats {
            source.add(roster, (seat.player, sides), &faces(seat.play.dice), Throw::Own)?;
        }
        if let Some(dice) = dealer {
            let die = (roster.player(DEALER)?, sides);
            source.add(roster, die, &faces(dice), Throw::Own)?;
        }
        if let Some(dice) = board {
            let die = (roster.player(DEALER)?, sides);
            source.add(roster, die, &faces(dice), Throw::Board)?;
        }
        source.rounds.push(Round { label: round.label, seats });
    }
    Ok(source)
}

fn faces<const N: usize>(dice: [u8; N]) -> [i64; N] {
    sorted(dice).map(i64::from)
}

fn sorted<const N: usize>(mut dice: [u8; N]) -> [u8; N] {
    dice.sort_unstable();
    dice
}

/// `None` for a row of totals.
fn entry(record: &Record, rules: &hand::Rules) -> Result<Option<Entry>> {
    let [round, player, hand] = ["round", "player", "hand"].map(|name| record.cell(name).text);
    if hand.is_empty() && (is_total(round) || is_total(player)) {
        return Ok(None);
    }
    if player.is_empty() {
        refuse!("player: the cell is empty");
    }
    if [TABLE, DEALER].iter().any(|name| player.eq_ignore_ascii_case(name)) {
        refuse!(
            "player: {} is a name that the audit uses; call this player otherwise",
            quoted(player)
        );
    }
    let sides = rules.showdown.sides;
    let own_dice = |cell| match dice(cell, sides)? {
        Some(dice) => Ok(dice),
        None => refuse!(
            "the cell is empty; a folded hand is needed too, or the dice would seem to run high"
        ),
    };
    let play = Play {
        ante: record.read("ante", |cell| cell.number(|text| parse_count(text, bounds::ANTE)))?,
        dice: record.read("hand", own_dice)?,
        action: record.read("action", |cell| rules.check_action(read_action(cell)?))?,
    };
    Ok(Some(Entry {
        round: printable(round),
        player: player.into(),
        play,
        dealer: record.read("dealer", |cell| dice(cell, sides))?,
        board: record.read("board", |cell| dice(cell, sides))?,
        roll_off: record
            .read("roll_off", |cell| unless_blank(cell, |it| RollOff::parse(it.text)))?,
        paid: record.read("paid", |cell| unless_blank(cell, |it| it.number(millionths)))?,
    }))
}

fn unless_blank<T>(cell: Cell, read: impl Fn(Cell) -> Result<T>) -> Result<Option<T>> {
    (!is_blank(cell)).then(|| read(cell)).transpose()
}

impl Entry {
    /// What the rules owe this seat, per ante.
    fn net(&self, round: &RealRound) -> Result<i64> {
        let Play { ante, dice, action } = self.play;
        match (round.due(dice, action).after(self.roll_off), self.paid) {
            (Due::Settled(net), _) => Ok(net),
            // The payment tells who won, even if its size is wrong.
            (Due::RollOff { won, lost }, Some(paid)) => {
                let off_by = |net: i64| (i128::from(net) * i128::from(ante) - paid).abs();
                Ok(if off_by(won) < off_by(lost) { won } else { lost })
            }
            (Due::RollOff { .. }, None) => refuse!(
                "this hand ties with the dealer's, but has neither a roll-off nor a payment; write \
                 win or lose under roll_off, or the player's net under paid"
            ),
            (Due::NeedsBoard, _) => {
                refuse!("board: this seat's result hangs on it, but no row of the round has it")
            }
            (Due::NeedsDealer, _) => {
                refuse!("dealer: this seat's result hangs on it, but no row of the round has it")
            }
        }
    }
}

impl Gathered {
    /// The number in a label such as `12` or `Round 12`.
    fn number(&self) -> Option<u64> {
        self.label.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok()
    }

    fn seat(
        &mut self,
        line: usize,
        entry: Entry,
        roster: &mut Roster,
        origin: &Origin,
    ) -> Result<()> {
        let (player, round) = (roster.player(&entry.player)?, || quoted(&self.label));
        if let Some((first, _, earlier)) = self.rows.iter().find(|(_, seated, _)| *seated == player)
        {
            // Two rounds with one number are likelier, and two boards say so more plainly.
            let is_other_round =
                earlier.board.zip(entry.board).is_some_and(|(a, b)| sorted(a) != sorted(b));
            refuse!(
                "{} already has a seat in round {}, on {}{}",
                quoted(&entry.player),
                round(),
                origin.line(*first),
                match is_other_round {
                    true => ", and the round has two boards; give each round a number of its own",
                    false => "; take a repeated row out, or give a second seat another name",
                }
            );
        }
        if self.rows.len() == MAX_SEATS {
            refuse!("round {} has more than the {MAX_SEATS} seats of a table", round());
        }
        self.rows.push((line, player, entry));
        Ok(())
    }

    /// Dice that may stand on any of the rows, in any order, but must be the same on each.
    fn shared<const N: usize>(
        &self,
        column: &str,
        origin: &Origin,
        of: impl Fn(&Entry) -> Option<[u8; N]>,
    ) -> Result<Option<[u8; N]>> {
        let mut given = self.rows.iter().filter_map(|(line, _, entry)| Some((*line, of(entry)?)));
        let Some((first_line, first)) = given.next() else { return Ok(None) };
        if let Some((line, other)) = given.find(|&(_, other)| sorted(other) != sorted(first)) {
            refuse!(
                "{}: {column}: round {} has two {}: {} here, and {} on {}",
                origin.place(line),
                quoted(&self.label),
                if column == "board" { "boards" } else { "hands for the dealer" },
                spaced(&other),
                spaced(&first),
                origin.line(first_line)
            );
        }
        Ok(Some(first))
    }
}
