//! Reads a list of rolls, which has a row for each throw, or a tally, which has a count for each
//! face.

use super::list_check::{LEDGER_HEADINGS, ListCheck};
use super::rows::{check_not_mangled, read_rows};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::key_name;
use crate::game::number::{parse_any_locale, parse_count, parse_integer_any_locale};
use crate::input::dice::Face;
use crate::input::table::{
    Columns, Header, InputCell, InputRow, InputTable, NamedRow, TableFile, is_total,
};
use crate::study::audit::{
    MAX_ROLLS, Records, Skip, Source, SourceKind, TABLE, TESTED_SIDES, Throw,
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
pub(super) enum NamedDie {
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
    let (mut source, roster) = (Source::new(file.origin.clone(), kind), &mut records.roster);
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
        let die = (roster.player(&player)?, sides);
        check.add(die, &faces, named_die.is_some());
        source.add(roster, die, &faces, entry.throw)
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
pub(super) fn read_die(text: &str) -> Result<NamedDie> {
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
    file.rows_above(first.row.line, |row| row.cells().next().is_some())
}

/// Reads a list that has no header, from its `first` face on. All its rolls belong to the table.
pub(super) fn read_headerless(
    file: &TableFile,
    first: &Header,
    records: &mut Records,
) -> Result<Source> {
    let mut source = Source::new(file.origin.clone(), SourceKind::List);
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
