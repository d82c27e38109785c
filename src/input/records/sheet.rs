//! Sheets of hands: a row for each seat in each round.

use rustc_hash::FxHashMap;

use super::cells::{dice, is_blank, millionths, whole};
use super::entries;
use crate::error::{Error, Result, printable, quoted, refuse};
use crate::game::number::{parse_count, spaced};
use crate::game::{Choice, Net};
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
    sparse: &["round", "dealer", "board"],
    is_record: true,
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
struct Gathered {
    label: String,
    rows: Vec<(usize, Player, Entry)>,
}

pub(super) fn read(file: &TableFile, rules: &hand::Rules, roster: &mut Roster) -> Result<Source> {
    let mut source = Source::new(file.origin.name.clone(), Kind::Sheet);
    for round in gather(file, rules, roster, &mut source)? {
        let dealer = round.shared("dealer", &file.origin, |entry| entry.dealer)?;
        let board = round.shared("board", &file.origin, |entry| entry.board)?;
        let dice = RealRound::new(rules, dealer, board);
        let seats = round.settle(&dice, &file.origin)?;
        for (seat, (.., entry)) in seats.iter().zip(&round.rows) {
            let is_open = || matches!(entry.due(&dice), Due::RollOff { .. });
            if seat.paid.is_some_and(|paid| paid != seat.due()) && is_open() {
                source.skip(Skip::RollOff, seat.line, &entry.player);
            }
            if rules.antes.check(seat.play.ante).is_err() {
                source.skip(Skip::OutsideLimits, seat.line, &entry.player);
            }
        }

        let mut add = |roller, dice: &[u8], throw, roster: &mut Roster| {
            let mut faces: Vec<_> = dice.iter().map(|&face| face.into()).collect();
            faces.sort_unstable();
            source.add(roster, (roller, rules.showdown.sides), &faces, throw)
        };
        seats.iter().try_for_each(|seat| add(seat.player, &seat.play.dice, Throw::Own, roster))?;
        let house = roster.player(DEALER)?;
        dealer.iter().try_for_each(|dice| add(house, dice, Throw::Own, roster))?;
        board.iter().try_for_each(|dice| add(house, dice, Throw::Board, roster))?;
        source.rounds.push(Round { label: round.label, seats });
    }
    Ok(source)
}

/// The rounds, in the order in which they were played.
fn gather(
    file: &TableFile,
    rules: &hand::Rules,
    roster: &mut Roster,
    source: &mut Source,
) -> Result<Vec<Gathered>> {
    let (mut rounds, mut by_label, mut last) = (Vec::new(), FxHashMap::default(), None);
    let take = |line, entry: Entry, _: &mut Source| {
        if !entry.round.is_empty() {
            last = Some(*by_label.entry(entry.round.to_lowercase()).or_insert_with(|| {
                rounds.push(Gathered { label: entry.round.clone(), rows: Vec::new() });
                rounds.len() - 1
            }));
        }
        let round = last.ok_or_else(|| Error::input("round: the cell is empty"));
        let seated = round.and_then(|round| rounds[round].seat(line, entry, roster, &file.origin));
        seated.map_err(|error| error.at(file.origin.place(line)))
    };
    entries(&file.table(&COLUMNS)?, source, |record| entry(record, rules), take)?;
    // The sheet may have been sorted by hand or by player.
    if rounds.iter().all(|round| !round.numbers().is_empty()) {
        rounds.sort_by_cached_key(Gathered::numbers);
    }
    Ok(rounds)
}

fn sorted<const N: usize>(mut dice: [u8; N]) -> [u8; N] {
    dice.sort_unstable();
    dice
}

/// `None` for a row of totals.
fn entry(record: &Record, rules: &hand::Rules) -> Result<Option<Entry>> {
    let [round, player, hand] = ["round", "player", "hand"].map(|name| record.cell(name).text);
    let is_unnamed = player.is_empty()
        && ["action", "dealer", "board"].iter().all(|it| is_blank(record.cell(it)));
    if hand.is_empty() && (is_unnamed || is_total(round) || is_total(player)) {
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
    let label = |text| whole(text).map_or_else(|| printable(text), |number| number.to_string());
    Ok(Some(Entry {
        round: record.read("round", |cell| Ok(label(cell.text)))?,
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
    fn due(&self, round: &RealRound) -> Due {
        round.due(self.play.dice, self.play.action).after(self.roll_off)
    }

    /// What the rules owe this seat, per ante.
    fn net(&self, round: &RealRound, label: &str) -> Result<Net> {
        let missing = |column| {
            let round = quoted(label);
            refuse!("{column}: this seat's result hangs on it, but no row of round {round} has it")
        };
        match (self.due(round), self.paid) {
            (Due::Settled(net), _) => Ok(net),
            // The payment tells who won, even if its size is wrong.
            (Due::RollOff { won, lost }, Some(paid)) => {
                let off_by = |net: Net| (i128::from(net) * i128::from(self.play.ante) - paid).abs();
                Ok(if off_by(won) < off_by(lost) { won } else { lost })
            }
            (Due::RollOff { .. }, None) => refuse!(
                "this hand ties with the dealer's, but has neither a roll-off nor a payment; write \
                 win or lose under roll_off, or the player's net under paid"
            ),
            (Due::NeedsBoard, _) => missing("board"),
            (Due::NeedsDealer, _) => missing("dealer"),
        }
    }
}

impl Gathered {
    /// Those in a label such as `12`, `Round 12` or `N1-R7`.
    fn numbers(&self) -> Vec<u64> {
        self.label.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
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

    fn settle(&self, dice: &RealRound, origin: &Origin) -> Result<Vec<SettledSeat>> {
        let settle = |&(line, player, ref entry): &(usize, Player, Entry)| {
            let net = entry.net(dice, &self.label).map_err(|error| error.at(origin.place(line)))?;
            Ok(SettledSeat { line, player, play: entry.play, net, paid: entry.paid })
        };
        self.rows.iter().map(settle).collect()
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
