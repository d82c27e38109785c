//! Reads a sheet of hands, which has a row for each seat in each round, and works out what each
//! seat was due.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::rows::{dice, parse_millionths, read_rows};
use crate::error::{Origin, Result, printable, quoted, refuse};
use crate::game::number::{parse_count, parse_integer_any_locale, spaced};
use crate::game::{Choice, Net, UNIT, in_coins};
use crate::hand::Play;
use crate::hand::{self, Action, Due, MAX_SEATS, RealRound, RollOff, View};
use crate::input::dice::read_action;
use crate::input::table::{AmountReader, Columns, InputCell, NamedRow, TableFile, is_total};
use crate::study::audit::{
    DEALER, PlayerId, Roster, Round, SettledSeat, Skip, Source, SourceKind, TABLE, sort_by_label,
};
use crate::study::bounds;

pub(super) const COLUMNS: Columns = Columns {
    required: &["round", "player", "ante", "hand", "action", "dealer", "board"],
    optional: &["roll_off", "paid"],
    aliases: &[
        ("name", "player"),
        ("roller", "player"),
        ("player_name", "player"),
        ("round_no", "round"),
        ("round_number", "round"),
        ("player_hand", "hand"),
        ("player_dice", "hand"),
        ("player_action", "action"),
        ("dealer_hand", "dealer"),
        ("upcard", "dealer_up"),
        ("hole", "dealer_hole"),
        ("roll_off_result", "roll_off"),
    ],
    fillers: &["s", "die", "dice", "card", "cards", "amount", "net", "taken"],
    in_parts: &["hand", "dealer", "board"],
    sparse: &["round", "dealer", "board"],
    is_record: true,
    advice: "a sheet of hands has the columns round, player, ante, hand, action, dealer and \
             board, and may have roll_off and paid",
};

/// One seat's row, as it was written.
struct SeatRow {
    /// The round's label. If it is empty, the row belongs to the round of the row above.
    round: String,
    player: String,
    play: Play,
    /// These dice and the board's are as written, so any that were shown come first.
    dealer: Vec<u8>,
    board: Vec<u8>,
    roll_off: Option<RollOff>,
    /// The player's net, in millionths of a coin.
    paid: Option<i128>,
}

/// The rows of one round, each with its line and its player. They need not be adjacent in the file.
struct RoundRows {
    label: String,
    rows: Vec<(usize, PlayerId, SeatRow)>,
}

/// Reads a sheet of hands, and works out what `rules` owed each seat.
pub(super) fn read(file: &TableFile, rules: &hand::Rules, roster: &mut Roster) -> Result<Source> {
    let (mut source, origin) = (Source::new(file.origin.clone(), SourceKind::Sheet), &file.origin);
    let (mut rounds, mut open_tie) = (Vec::new(), None);
    for round in gather(file, rules, roster, &mut source)? {
        let shown = rules.showdown.shown;
        let dealer = round.shared(("dealer", shown.dealer), origin, |entry| &entry.dealer)?;
        let board = round.shared(("board", shown.board), origin, |entry| &entry.board)?;
        let view = shown.view(dealer, board).expect("both have the dice that are shown");
        let (dealer, board) = (sorted(dealer).try_into().ok(), sorted(board).try_into().ok());
        let dice = RealRound::new(rules, dealer, board);
        let seats = round.settle(&dice, view, origin)?;
        for (seat, (.., entry)) in seats.iter().zip(&round.rows) {
            // A difference of less than a coin is only rounding.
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
    check_payments(&rounds, rules, origin)?;
    if let Some(line) = open_tie {
        refuse!(
            "{}: this hand ties with the dealer's, and its payment fits neither a win nor a loss, \
             so what was due cannot be told; write win or lose under roll_off, or give the rule for \
             ties that the table played",
            origin.place(line)
        );
    }
    // The rows may have been sorted by another column, such as the hand or the player.
    sort_by_label(&mut rounds, |round| &round.label);
    source
        .set_rounds(rounds, rules.showdown.sides, roster)
        .map_err(|error| error.at(&origin.name))?;
    Ok(source)
}

/// Groups the rows into rounds, which come in the order of their first rows.
fn gather(
    file: &TableFile,
    rules: &hand::Rules,
    roster: &mut Roster,
    source: &mut Source,
) -> Result<Vec<RoundRows>> {
    let (mut rounds, mut by_label, mut last) = (Vec::new(), FxHashMap::default(), None);
    let take = |line, entry: SeatRow, _: &mut Source| {
        if !entry.round.is_empty() {
            last = Some(*by_label.entry(entry.round.to_lowercase()).or_insert_with(|| {
                rounds.push(RoundRows { label: entry.round.clone(), rows: Vec::new() });
                rounds.len() - 1
            }));
        }
        let Some(round) = last else { refuse!("round: the cell is empty") };
        rounds[round].seat(line, entry, roster, &file.origin)
    };
    let mut table = file.table(&COLUMNS)?;
    table.ignore_alias_unless("paid", |text| text.contains(|c: char| !c.is_alphabetic()));
    table.ignore_alias_unless("roll_off", |text| RollOff::named(text).is_some() || text == "-");
    let amounts = table.amounts(&["ante", "paid"])?;
    read_rows(file, &table, source, |record| entry(record, rules, &amounts), take)?;
    Ok(rounds)
}

fn sorted(dice: &[u8]) -> Vec<u8> {
    let mut dice = dice.to_vec();
    dice.sort_unstable();
    dice
}

/// Parses one row, or returns `None` for a row of totals.
fn entry(
    record: &NamedRow,
    rules: &hand::Rules,
    amounts: &AmountReader,
) -> Result<Option<SeatRow>> {
    let [round, player] = ["round", "player"].map(|name| record.cell(name).text);
    let is_unnamed = player.is_empty()
        && ["action", "dealer", "board"].iter().all(|it| record.cell(it).is_blank());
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
    let (sides, shown) = (rules.showdown.sides, rules.showdown.shown);
    let own_dice = |cell: InputCell| match dice(cell, [2, 2], sides)?.try_into() {
        Ok(dice) => Ok(dice),
        Err(_) => refuse!(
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
    let label = |text: &str| {
        // Full-width digits and letters name the same round as plain ones.
        let text: String = text.nfkc().collect();
        parse_integer_any_locale(&text)
            .map_or_else(|| printable(&text), |number| number.to_string())
    };
    Ok(Some(SeatRow {
        round: record.read("round", |cell| Ok(label(cell.text)))?,
        player: player.into(),
        play,
        dealer: record.read("dealer", |cell| dice(cell, [shown.dealer, 2], sides))?,
        board: record.read("board", |cell| dice(cell, [shown.board, 5], sides))?,
        roll_off: record
            .read("roll_off", |cell| unless_blank(cell, |it| RollOff::parse(it.text)))?,
        paid: record
            .read("paid", |cell| unless_blank(cell, |it| amounts.read(it, parse_millionths)))?,
    }))
}

fn unless_blank<T>(cell: InputCell, read: impl Fn(InputCell) -> Result<T>) -> Result<Option<T>> {
    (!cell.is_blank()).then(|| read(cell)).transpose()
}

impl SeatRow {
    fn due(&self, round: &RealRound) -> Due {
        round.due(self.play.dice, self.play.action).after(self.roll_off)
    }

    /// Returns what the rules owe this seat, per ante. `label` names the round in an error.
    fn net(&self, round: &RealRound, label: &str) -> Result<Net> {
        let missing = |column| {
            let round = quoted(label);
            refuse!(
                "{column}: this seat's result hangs on it, but no row of round {round} has it in full"
            )
        };
        match (self.due(round), self.paid) {
            (Due::Settled(net), _) => Ok(net),
            // The payment shows who won the roll-off, even if its size is wrong.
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

impl RoundRows {
    /// Adds a row to the round. Refuses a player's second seat, and more seats than a table has.
    fn seat(
        &mut self,
        line: usize,
        entry: SeatRow,
        roster: &mut Roster,
        origin: &Origin,
    ) -> Result<()> {
        let (player, round) = (roster.player(&entry.player)?, || quoted(&self.label));
        if let Some((first, _, earlier)) = self.rows.iter().find(|(_, seated, _)| *seated == player)
        {
            // If the two rows have different boards, two rounds were probably given one number.
            let is_other_round = earlier.board.len() == entry.board.len()
                && sorted(&earlier.board) != sorted(&entry.board);
            refuse!(
                "{} already has a seat in round {}, on {} {first}{}",
                quoted(&entry.player),
                round(),
                origin.line_word(),
                if is_other_round {
                    ", and the round has two boards; give each round a number of its own"
                } else {
                    "; take a repeated row out, or give a second seat another name"
                }
            );
        }
        if self.rows.len() == MAX_SEATS {
            refuse!("round {} has more than the {MAX_SEATS} seats of a table", round());
        }
        self.rows.push((line, player, entry));
        Ok(())
    }

    fn settle(&self, dice: &RealRound, view: View, origin: &Origin) -> Result<Vec<SettledSeat>> {
        let settle = |&(line, player, ref entry): &(usize, PlayerId, SeatRow)| {
            let net = entry.net(dice, &self.label).map_err(|error| error.at(origin.place(line)))?;
            let SeatRow { play, paid, .. } = *entry;
            Ok(SettledSeat { source: 0, line, player, play, view, net, paid })
        };
        self.rows.iter().map(settle).collect()
    }

    /// Returns the round's dice in `column`, which `of` takes from a row. They may be given on any
    /// of the rows, and in any order but that the `shown` ones come first. All rows that give them
    /// must agree.
    fn shared(
        &self,
        (column, shown): (&str, u8),
        origin: &Origin,
        of: impl Fn(&SeatRow) -> &[u8],
    ) -> Result<&[u8]> {
        let (rows, seen) =
            (self.rows.iter().map(|(line, _, entry)| (*line, of(entry))), shown.into());
        let fullest = rows.clone().rev().max_by_key(|(_, dice)| dice.len());
        let (first_line, first) = fullest.expect("a round has a row");
        if first.len() < seen {
            refuse!(
                "{}: {column}: round {} lacks the dice that these rules show before the decision; \
                 write them even if everyone folded",
                origin.place(first_line),
                quoted(&self.label)
            );
        }
        let differs = |other: &[u8], dice: usize| sorted(&other[..dice]) != sorted(&first[..dice]);
        for (line, other) in rows.filter(|(_, dice)| !dice.is_empty()) {
            let two = match (differs(other, other.len()), column) {
                (true, "board") => "boards",
                (true, _) => "hands for the dealer",
                (false, _) if differs(other, seen) => "sets of shown dice, which are written first",
                (false, _) => continue,
            };
            refuse!(
                "{}: {column}: round {} has two {two}: {} here, and {} on {} {first_line}",
                origin.place(line),
                quoted(&self.label),
                spaced(other),
                spaced(first),
                origin.line_word()
            );
        }
        Ok(first)
    }
}

/// Gives what a seat would have under `paid`, from its net and its total stake.
type PaidMeaning = fn(i128, i128) -> i128;

/// What people put under `paid` by mistake, each with its description for the error.
const OTHER_MEANINGS: [(&str, PaidMeaning); 5] = [
    ("nothing but zeros, as formulas do until they are recalculated", |_, _| 0),
    ("all that was handed back, stakes included", |net, stake| net + stake),
    ("the house's net", |net, _| -net),
    ("losses without a minus", |net, _| net.abs()),
    ("only winnings, with 0 for a loss", |net, _| net.max(0)),
];

/// Refuses a sheet whose `paid` column holds something other than the player's net. Reading it
/// would report every honest payment as wrong.
fn check_payments(rounds: &[Round], rules: &hand::Rules, origin: &Origin) -> Result<()> {
    let seats = rounds.iter().flat_map(|round| &round.seats);
    let paid = || seats.clone().filter_map(|seat| Some((seat, seat.paid?)));
    let fitting = |meaning: PaidMeaning| {
        let is_near = |(seat, paid): &(&SettledSeat, i128)| {
            (meaning(seat.due(), stake(seat, rules)) - paid).abs() < UNIT.into()
        };
        paid().filter(is_near).count()
    };
    let (all, as_net) = (paid().count(), fitting(|net, _| net));
    for (meaning, paid_under) in OTHER_MEANINGS.into_iter().filter(|_| as_net < all) {
        // One or two wrong payments can fit another meaning by chance. So that meaning must fit
        // four fifths of the payments, and several more than the net does.
        let fits = fitting(paid_under);
        if 5 * fits >= 4 * all && fits >= as_net + if fits == all { 2 } else { 3 } {
            refuse!(
                "{origin}: `paid` seems to hold {meaning}, as that fits {fits} of its {all} payments; it \
                 must be the player's net, with a minus for a loss"
            );
        }
    }
    // `1.500` is read as one and a half, but its point may group thousands. The spelling cannot
    // tell which, so the payment is compared with what was due.
    let is_thousands = |(seat, paid): &(&SettledSeat, i128)| {
        (paid * 1000 - seat.due()).abs() < (paid - seat.due()).abs() / 2
    };
    if let Some((seat, paid)) = paid().find(is_thousands) {
        refuse!(
            "{}: paid: {} is ambiguous, since {} was due; write thousands without a point",
            origin.place(seat.line),
            in_coins(paid),
            in_coins(seat.due())
        );
    }
    Ok(())
}

/// Returns all that `seat` staked, in millionths of a coin.
fn stake(seat: &SettledSeat, rules: &hand::Rules) -> i128 {
    let wager = match seat.play.action {
        Action::Fold => 0,
        Action::Play => rules.play_wager,
        Action::Raise => rules.raise_wager,
    };
    i128::from(1 + wager + rules.side_bet) * i128::from(seat.play.ante) * i128::from(UNIT)
}
