//! Sheets of hands: a row for each seat in each round.

use rustc_hash::FxHashMap;

use super::cells::{dice, is_blank, millionths, whole};
use super::{entries, payments};
use crate::error::{Error, Result, printable, quoted, refuse};
use crate::game::number::{parse_count, spaced};
use crate::game::{Choice, Net, UNIT};
use crate::hand::{self, Due, MAX_SEATS, RealRound, RollOff};
use crate::input::cells::{is_total, read_action};
use crate::input::table::{Amounts, Cell, Columns, Origin, Record, TableFile};
use crate::study::audit::{
    DEALER, Kind, Player, Roster, Round, SettledSeat, Skip, Source, TABLE, sort_by_label,
};
use crate::study::bounds;
use crate::study::judge::Play;

pub(super) const COLUMNS: Columns = Columns {
    required: &["round", "player", "ante", "hand", "action", "dealer", "board"],
    optional: &["roll_off", "paid"],
    aliases: &[("name", "player"), ("roller", "player")],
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
    let (mut source, origin) = (super::source(file, Kind::Sheet), &file.origin);
    let (mut rounds, mut open_tie) = (Vec::new(), None);
    for round in gather(file, rules, roster, &mut source)? {
        let dealer = round.shared("dealer", origin, |entry| entry.dealer)?.map(sorted);
        let board = round.shared("board", origin, |entry| entry.board)?.map(sorted);
        let dice = RealRound::new(rules, dealer, board);
        let seats = round.settle(&dice, origin)?;
        for (seat, (.., entry)) in seats.iter().zip(&round.rows) {
            // Less than a coin is only rounding.
            let is_far_off = seat.paid.is_some_and(|paid| (paid - seat.due()).abs() >= UNIT.into());
            if is_far_off && matches!(entry.due(&dice), Due::RollOff { .. }) {
                open_tie.get_or_insert(seat.line);
            }
            if rules.antes.check(seat.play.ante).is_err() {
                source.skip(Skip::OutsideLimits, seat.line, &entry.player);
            }
        }
        rounds.push(Round { label: round.label, dealer, board, seats });
    }
    payments::check(&rounds, rules, origin)?;
    if let Some(line) = open_tie {
        refuse!(
            "{}: this hand ties with the dealer's, and its payment fits neither a win nor a loss, \
             so what was due cannot be told; write win or lose under roll_off, or give the rule for \
             ties that the table played",
            origin.place(line)
        );
    }
    // The sheet may have been sorted by hand or by player.
    sort_by_label(&mut rounds, |round| &round.label);
    source
        .set_rounds(rounds, rules.showdown.sides, roster)
        .map_err(|error| error.at(&origin.name))?;
    Ok(source)
}

/// The rounds, in the order of their first rows.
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
    let amounts = Amounts::default();
    entries(file, &file.table(&COLUMNS)?, source, |record| entry(record, rules, &amounts), take)?;
    Ok(rounds)
}

fn sorted<const N: usize>(mut dice: [u8; N]) -> [u8; N] {
    dice.sort_unstable();
    dice
}

/// `None` for a row of totals.
fn entry(record: &Record, rules: &hand::Rules, amounts: &Amounts) -> Result<Option<Entry>> {
    let [round, player] = ["round", "player"].map(|name| record.cell(name).text);
    let is_unnamed = player.is_empty()
        && ["action", "dealer", "board"].iter().all(|it| is_blank(record.cell(it)));
    if !record.is_given("hand") && (is_unnamed || is_total(round) || is_total(player)) {
        return Ok(None);
    }
    if record.read("player", |cell| Ok(cell.text.is_empty()))? {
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
    let ante = |text: &str| match parse_count(text, bounds::ANTE)? {
        ante if ante > rules.antes.max && text.ends_with(['m', 'M']) => {
            refuse!(
                "{} is ambiguous: write it in digits, or with the currency's whole name",
                quoted(text)
            )
        }
        ante => Ok(ante),
    };
    let play = Play {
        ante: record.read("ante", |cell| amounts.read(cell, ante))?,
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
        paid: record.read("paid", |cell| unless_blank(cell, |it| amounts.read(it, millionths)))?,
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
            Ok(SettledSeat { source: 0, line, player, play: entry.play, net, paid: entry.paid })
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
