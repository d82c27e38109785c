//! Reads a list of rolls, which has a row for each throw, or a tally, which has a count for each
//! face.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::{check_not_mangled, new_source, read_rows};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::key_name;
use crate::game::number::{parse_any_locale, parse_count, parse_integer_any_locale};
use crate::input::dice::Face;
use crate::input::table::{
    Columns, Header, InputCell, InputRow, InputTable, NamedRow, TableFile, is_numbering, is_total,
};
use crate::study::audit::{
    MAX_ROLLS, PlayerDie, Records, Skip, Source, SourceKind, TABLE, TESTED_SIDES, Throw,
};

pub(super) const COLUMNS: Columns = Columns {
    required: &["face"],
    optional: &["player", "sides", "count"],
    aliases: &[
        ("name", "player"),
        ("roller", "player"),
        ("roll", "face"),
        ("rolled", "face"),
        ("result", "face"),
        ("die_result", "face"),
        ("dice_result", "face"),
        ("observed", "count"),
        ("frequency", "count"),
        ("die", "sides"),
        ("die_size", "sides"),
        ("die_type", "sides"),
        ("out_of", "sides"),
        ("range", "sides"),
    ],
    fillers: &["name", "die", "dice", "value", "result", "rolled"],
    in_parts: &[],
    sparse: &[],
    is_record: true,
    advice: "a list of rolls has a column called face, and may have player, sides and count; or \
             it has no header, and one face a line",
};

/// How many lines of a file with no header are examined to judge whether it is a list.
const LINES_SAMPLED: usize = 50;

/// The headings of two columns that give the lowest and the highest number that could be rolled.
const RANGE_HEADINGS: [[&str; 5]; 2] =
    [["lowest", "low", "min", "minimum", "from"], ["highest", "high", "max", "maximum", "to"]];

/// The die that a row names.
#[derive(Clone, Copy, PartialEq)]
enum NamedDie {
    Sides(u8),
    /// A range that does not start at 1, or has too many faces to be tested.
    Odd,
}

/// One row of a list or a tally.
struct ListRow {
    /// The player's name. If it is empty, the row belongs to the player of the row above.
    player: String,
    die: Option<NamedDie>,
    /// The faces. An ace is `None`, since the size of the die may not be known yet.
    faces: Vec<Option<i64>>,
    throw: Throw,
}

/// Reads a list or a tally that has a header.
pub(super) fn read(file: &TableFile, records: &mut Records) -> Result<Source> {
    let (mut table, game_die) = (file.table(&COLUMNS)?, records.rules.die());
    // A column called `die` may hold labels such as red and white instead of sizes.
    table.ignore_alias_unless("sides", |text| read_die(text).is_ok() || is_total(text));
    if let Some(ends) = range_columns(&table) {
        table.read_as_parts("sides", ends);
    }
    let kind = if table.has("count") { SourceKind::Tally } else { SourceKind::List };
    let mut check = ListCheck::new(&table, game_die)?;
    let (mut source, roster) = (new_source(file, kind), &mut records.roster);
    let (mut player, mut above) = (String::new(), (None, 0));
    let take = |line, entry: ListRow, source: &mut Source| {
        if !entry.player.is_empty() {
            player = entry.player;
        }
        let sides = match entry.die {
            Some(NamedDie::Odd) => {
                source.skip(Skip::OddDie, line, &player);
                return Ok(());
            }
            Some(NamedDie::Sides(sides)) => Some(sides),
            None => None,
        };
        // A tally may name its die once, beside the first of its faces.
        let (die_above, face_above) = above;
        let goes_on =
            kind == SourceKind::Tally && entry.faces[0].is_none_or(|face| face > face_above);
        let named_die = sides.or(die_above.filter(|_| goes_on));
        let sides = named_die.unwrap_or(game_die);
        let faces = on_die(&entry.faces, sides);
        above = (named_die, faces[0]);
        let added = roster.player(&player).and_then(|roller| {
            check.add((roller, sides), &faces, named_die.is_some());
            source.add(roster, (roller, sides), &faces, entry.throw)
        });
        added.map_err(|error| error.at(file.origin.place(line)))
    };
    read_rows(file, &table, &mut source, |record| entry(record, kind), take)?;
    check.finish(&table, &mut source)?;
    Ok(source)
}

/// Replaces each ace in `faces` with `sides`.
fn on_die(faces: &[Option<i64>], sides: u8) -> Vec<i64> {
    faces.iter().map(|face| face.unwrap_or(sides.into())).collect()
}

/// Parses one row, or returns `None` for a row of totals.
fn entry(record: &NamedRow, kind: SourceKind) -> Result<Option<ListRow>> {
    if ["player", "sides", "face"].iter().any(|name| is_total(record.cell(name).text)) {
        return Ok(None);
    }
    let count = |cell: InputCell| cell.number(|text| parse_count(text, 0..=MAX_ROLLS));
    let advised = |error| Error::input(format!("{error}; {}", COLUMNS.advice));
    Ok(Some(ListRow {
        player: record.read("player", |cell| Ok(cell.text.into()))?,
        die: record.read("sides", |cell| {
            cell.check_not_date()?;
            (!cell.text.is_empty()).then(|| read_die(cell.text)).transpose()
        })?,
        faces: record.read("face", faces).map_err(advised)?,
        throw: if kind == SourceKind::Tally {
            Throw::Tally(record.read("count", count)?)
        } else {
            Throw::Own
        },
    }))
}

/// Parses a die, written as `6`, `d6` or `1d6`, or as a range such as `1-6`.
fn read_die(text: &str) -> Result<NamedDie> {
    let lowered = text.to_lowercase();
    let number = ["1d", "d"].iter().find_map(|it| lowered.strip_prefix(it)).unwrap_or(text);
    let sides = |text: &str| Ok(NamedDie::Sides(parse_count(text, TESTED_SIDES)? as u8));
    let range = ["..", "-", "–", " to ", " "].iter().find_map(|mark| {
        let (lowest, highest) = lowered.split_once(mark)?;
        Some((lowest.trim().parse::<u64>().ok()?, highest.trim().parse::<u64>().ok()?))
    });
    match range {
        Some((1, highest)) if TESTED_SIDES.contains(&highest) => Ok(NamedDie::Sides(highest as u8)),
        Some(_) => Ok(NamedDie::Odd),
        None => parse_any_locale(number, false, sides),
    }
}

/// Finds the two columns that give each roll's range. `Low` and `High` may also be two dice, but
/// the lower end of a range is mostly the same.
fn range_columns(table: &InputTable) -> Option<[usize; 2]> {
    let [lowest, highest] = RANGE_HEADINGS.map(|names| {
        let is_end = |heading: &InputCell| {
            key_name(heading.text).split('_').any(|word| names.contains(&word))
                && !LEDGER_HEADINGS.iter().any(|word| key_name(heading.text).contains(word))
        };
        table.unknown_headings().find(is_end).map(|heading| heading.column)
    });
    let (lowest, highest) = (lowest?, highest?);
    let (mut starts, _) = (table.numbers(lowest)?, table.numbers(highest)?);
    starts.sort_by(f64::total_cmp);
    let is_steady = starts.chunk_by(f64::eq).any(|same| 4 * same.len() >= 3 * starts.len());
    (is_steady && lowest != highest && !table.has("sides")).then_some([lowest, highest])
}

/// Reads one face or several. A number that the die does not have is accepted here, because the
/// audit reports it as a finding.
fn faces(cell: InputCell) -> Result<Vec<Option<i64>>> {
    cell.check_not_date()?;
    if let Some(face) = parse_integer_any_locale(cell.text) {
        return Ok(vec![Some(face)]);
    }
    if cell.text.is_empty() {
        refuse!("the cell is empty");
    }
    check_not_mangled(cell)?;
    let face = |text: &str| {
        let face = text.parse().ok().map(Some).or(Face::ace(text).map(|_| None));
        face.ok_or_else(|| Error::input(format!("{} is not a face of a die", quoted(cell.text))))
    };
    let parts = cell.text.split(|c: char| c.is_whitespace() || ",+-–".contains(c));
    let faces: Vec<_> = parts.filter(|part| !part.is_empty()).map(face).collect::<Result<_>>()?;
    if faces.is_empty() { face(cell.text).map(|it| vec![it]) } else { Ok(faces) }
}

fn is_one_face(row: &InputRow) -> bool {
    let mut cells = row.cells();
    cells.next().is_some_and(|cell| parse_integer_any_locale(cell.text).is_some())
        && cells.next().is_none()
}

/// Returns the first row of a list that has no header, if at least half of the lines hold one face
/// each.
pub(super) fn first_face(file: &TableFile) -> Option<Header<'_>> {
    // A larger number is a title, such as a year.
    let is_small = |cell: InputCell| {
        parse_integer_any_locale(cell.text).is_some_and(|it| it <= *TESTED_SIDES.end() as i64)
    };
    let first = file.headers().find(|it| is_one_face(&it.row) && it.row.cells().all(is_small))?;
    let rows = first.rows().take(LINES_SAMPLED).flatten();
    let (faces, others): (Vec<_>, Vec<_>) = rows.partition(is_one_face);
    (1 + faces.len() >= others.len() + titles(file, &first).len()).then_some(first)
}

/// Returns the rows above the `first` face that are not blank.
fn titles(file: &TableFile, first: &Header) -> Vec<InputRow> {
    let above = file.headers().map(|header| header.row).take_while(|row| row.line < first.row.line);
    let mut titles: Vec<_> = above.filter(|row| row.cells().next().is_some()).collect();
    titles.dedup_by_key(|row| row.line);
    titles
}

/// Reads a list that has no header, from its `first` face on. All its rolls belong to the table.
pub(super) fn read_headerless(
    file: &TableFile,
    first: &Header,
    records: &mut Records,
) -> Result<Source> {
    let mut source = new_source(file, SourceKind::List);
    for row in titles(file, first) {
        let why = if has_several_faces(&row) { Skip::NotRead } else { Skip::NoRecord };
        source.skip(why, row.line, &row.written());
    }
    let die = (records.roster.player(TABLE)?, records.rules.die());
    for row in std::iter::once(Ok(first.row.clone())).chain(first.rows()) {
        let row = row?;
        let mut cells = row.cells();
        let added = row.check_calculated().and_then(|()| match (cells.next(), cells.next()) {
            (Some(note), _) if note.text.starts_with("# ") => {
                source.skip(Skip::NoRecord, row.line, note.text);
                Ok(())
            }
            (Some(cell), None) => faces(cell).and_then(|faces| {
                source.add(&mut records.roster, die, &on_die(&faces, die.1), Throw::Own)
            }),
            _ => Err(Error::input("a list with no header has one face a line")),
        });
        added.map_err(|error| error.at(file.origin.place(row.line)))?;
    }
    source.set_aside_if_smaller(die);
    Ok(source)
}

fn has_several_faces(row: &InputRow) -> bool {
    let written = row.written();
    let mut numbers = written.split([' ', ',']).filter(|it| !it.is_empty());
    numbers.clone().count() > 1 && numbers.all(|it| it.parse::<u8>().is_ok())
}

/// Whether a column with a heading such as `Result` holds numbers that could be faces, rather than
/// winnings or words.
pub(super) fn holds_faces(table: &InputTable) -> bool {
    let values = table.alias("face").and_then(|heading| table.numbers(heading.column));
    values.is_some_and(|values| values.iter().all(|value| (0.0..=100.0).contains(value)))
}

/// Headings that show a table to be about money, so that its `result` column holds no faces.
const LEDGER_HEADINGS: [&str; 9] =
    ["ante", "bet", "stake", "wager", "pot", "paid", "payout", "winner", "balance"];

/// The fewest different faces that make a table look like a tally.
const MIN_FACES: usize = 4;

/// How many of a table's unknown columns are examined.
const COLUMNS_EXAMINED: usize = 50;

/// The advice for a table whose dice stand side by side.
pub(super) const ONE_ROLL_A_ROW: &str = "give each die a row of its own under the header \
    `player,face`, as in `Ann,7`, or put the dice of a throw in one cell, as in `Ann,7 3`";

/// Detects a table that has the columns of a list of rolls, but is something else: a ledger, a
/// tally whose counts have another heading, or dice side by side. Reading one of those as a list
/// would make fair dice look biased.
struct ListCheck {
    /// The headings of the unknown columns that hold figures, other than row numbers.
    other_figures: Vec<String>,
    dice: FxHashMap<PlayerDie, FacesSeen>,
    rolls: usize,
    /// How many rolls show a number that their die does not have.
    impossible: usize,
    /// Whether any number is negative.
    has_losses: bool,
}

/// What the rows of one die have shown so far.
#[derive(Default)]
struct FacesSeen {
    faces: FxHashSet<i64>,
    last: i64,
    repeats_a_face: bool,
    /// Whether the faces ever break the sequence 1, 2, 3 and so on, which may start again from 1.
    is_out_of_sequence: bool,
    names_its_sides: bool,
}

impl ListCheck {
    /// Starts the check, and refuses a table whose header and first rows show that it is not a
    /// list.
    fn new(table: &InputTable, game_die: u8) -> Result<Self> {
        let others = table.unknown_headings().take(COLUMNS_EXAMINED);
        let figures = others.filter_map(|name| Some((name, table.numbers(name.column)?)));
        let figures: Vec<_> = figures.filter(|(_, values)| !is_numbering(values)).collect();
        let is_face = |value: &f64| value.fract() == 0.0 && (1.0..=game_die.into()).contains(value);
        let faces = figures.iter().filter(|(_, values)| values.iter().all(is_face));
        // A column that never changes, such as a table's number, is no die.
        let varied = faces.clone().filter(|(_, values)| values.iter().any(|it| *it != values[0]));

        let alias = table.alias("face").filter(|_| !table.has("count"));
        let numbers_rows =
            alias.and_then(|it| table.numbers(it.column)).is_some_and(|it| is_numbering(&it));
        let is_wide = faces.clone().any(|(name, _)| is_named_as_die(name))
            || (alias.is_some() && varied.count() > 1);
        if is_wide && !table.has("count") {
            refuse!("{}: the dice stand side by side; {ONE_ROLL_A_ROW}", table.place());
        }
        if let (Some(alias), true, Some(_)) = (alias, numbers_rows, figures.first()) {
            refuse!(
                "{}: {} seems to number the rows or the faces; call the column of faces `face`, and \
                 any column of counts `count`",
                table.place(),
                quoted(alias.text)
            );
        }
        check_other_columns(table, game_die)?;
        let other_figures = figures.iter().map(|(name, _)| quoted(name.text)).collect();
        Ok(Self {
            other_figures,
            dice: FxHashMap::default(),
            rolls: 0,
            impossible: 0,
            has_losses: false,
        })
    }

    /// Notes one row's `faces`. `names_its_sides` says whether the file gave the size of the die.
    fn add(&mut self, die: PlayerDie, faces: &[i64], names_its_sides: bool) {
        let listed = self.dice.entry(die).or_default();
        listed.names_its_sides |= names_its_sides;
        for &face in faces {
            let is_on_die = (1..=die.1.into()).contains(&face);
            listed.repeats_a_face |= !is_on_die || !listed.faces.insert(face);
            listed.is_out_of_sequence |= face != 1 && face != listed.last.saturating_add(1);
            listed.last = face;
            self.rolls += 1;
            self.impossible += usize::from(!is_on_die);
            self.has_losses |= face < 0;
        }
    }

    /// Refuses a table whose rows, taken together, show that it is not a list. Then sets aside the
    /// rolls of any die that seems to be smaller than the game's.
    fn finish(self, table: &InputTable, source: &mut Source) -> Result<()> {
        let lists_each_once = |(die, it): (&PlayerDie, &FacesSeen)| {
            let is_whole = it.faces.len() + 1 >= die.1.into();
            it.faces.len() >= MIN_FACES
                && (!it.is_out_of_sequence || (is_whole && !it.repeats_a_face))
        };
        let is_tally = self.rolls > 0 && self.dice.iter().all(lists_each_once);
        if is_tally && !table.has("count") && !self.other_figures.is_empty() {
            refuse!(
                "{}: this lists each face once, like a tally, but has no `count` column; if {} holds \
                 the counts that were seen, call it that",
                table.place(),
                self.other_figures.join(" or ")
            );
        }
        let are_no_faces =
            self.has_losses || (self.impossible > 2 && 10 * self.impossible > self.rolls);
        if let (Some(alias), true) = (table.alias("face"), are_no_faces) {
            refuse!(
                "{}: {} holds numbers that the die does not have, so it may not hold faces at all; {}",
                table.place(),
                quoted(alias.text),
                table.advice()
            );
        }
        // Results may be winnings or scores, unless something else in the table speaks of dice.
        let tallies_faces = table.has("count") && is_tally;
        let result = table.alias("face").filter(|heading| is_only_result(heading.text));
        if let Some(heading) = result.filter(|_| !tallies_faces && !speaks_of_dice(table)) {
            source.doubtful_column = Some(quoted(heading.text));
            return Ok(());
        }
        // A tally that lists the top face, even with a count of 0, has shown the size of its die.
        let unnamed = self
            .dice
            .iter()
            .filter(|(die, it)| !it.names_its_sides && !it.faces.contains(&die.1.into()));
        let mut unnamed: Vec<_> = unnamed.map(|(&die, _)| die).collect();
        unnamed.sort_unstable();
        unnamed.into_iter().for_each(|die| source.set_aside_if_smaller(die));
        Ok(())
    }
}

/// Whether `heading` says `result`, and nothing of dice.
fn is_only_result(heading: &str) -> bool {
    let lowered = heading.to_lowercase();
    !["die", "dice", "roll", "face"].iter().any(|word| lowered.contains(word))
}

/// Whether `table` names its dice, or numbers its rows as rolls.
fn speaks_of_dice(table: &InputTable) -> bool {
    let is_die = |text: &String| text.contains(['d', 'D']) && read_die(text).is_ok();
    let is_sign = |heading: InputCell| {
        let numbers_rolls = key_name(heading.text).starts_with("roll")
            && table.numbers(heading.column).is_some_and(|values| is_numbering(&values));
        numbers_rolls || table.sample(heading.column).first().is_some_and(is_die)
    };
    table.has("sides") || table.unknown_headings().take(COLUMNS_EXAMINED).any(is_sign)
}

/// Refuses a table with an unknown column that changes what its faces mean.
fn check_other_columns(table: &InputTable, game_die: u8) -> Result<()> {
    let alias = table.alias("face").filter(|_| !table.has("count")).map(|it| it.text);
    for other in table.unknown_headings().take(COLUMNS_EXAMINED) {
        let (place, name, shown) = (table.place(), key_name(other.text), quoted(other.text));
        let is_other_die = |text: &String| {
            let parts =
                text.split_once(['d', 'D']).map(|(count, sides)| (count, sides.parse::<u8>()));
            matches!(parts, Some(("" | "1", Ok(sides))) if sides != game_die)
                || matches!(parts, Some((count, Ok(_))) if count.parse::<u8>().is_ok_and(|it| it > 1) && alias.is_some())
        };
        if !table.has("sides") && table.sample(other.column).iter().any(is_other_die) {
            refuse!(
                "{place}: {shown} seems to name the dice; call it `sides`, and give each die's own face"
            );
        }
        let Some(alias) = alias else { continue };
        let what = match &*name {
            "modifier" | "mod" | "bonus" if key_name(alias) == "result" => {
                "something was added to each roll"
            }
            name if LEDGER_HEADINGS.contains(&name) => "this looks like a ledger",
            _ => continue,
        };
        refuse!(
            "{place}: with {shown}, {what}, so {} is not taken for faces; {}",
            quoted(alias),
            table.advice()
        );
    }
    Ok(())
}

/// Whether `heading` names one of several dice, as `Die 2`, `face2` and `Second roll` do.
fn is_named_as_die(heading: &InputCell) -> bool {
    let lowered = heading.text.to_lowercase();
    let mut words = lowered.split(|c: char| !c.is_alphabetic());
    words.any(|word| ["die", "dice", "face", "roll", "d"].contains(&word))
        && lowered.contains(|c: char| !c.is_alphabetic())
}
