//! Lists and tallies of rolls.

use super::cells::{check_not_mangled, whole};
use super::entries;
use super::list_check::ListCheck;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::parse_count;
use crate::input::cells::is_total;
use crate::input::dice::Face;
use crate::input::table::{Cell, Columns, Header, Record, Row, Table, TableFile};
use crate::study::audit::{Kind, MAX_ROLLS, Records, Skip, Source, TABLE, TESTED_SIDES, Throw};

pub(super) const COLUMNS: Columns = Columns {
    required: &["face"],
    optional: &["player", "sides", "count"],
    aliases: &[
        ("name", "player"),
        ("roller", "player"),
        ("roll", "face"),
        ("result", "face"),
        ("observed", "count"),
        ("frequency", "count"),
        ("die", "sides"),
    ],
    sparse: &[],
    is_record: true,
    advice: "a list of rolls has a column called face, and may have player, sides and count; or \
             it has no header, and one face a line",
};

/// So many lines of a file with no header show whether it is a list.
const LINES_SAMPLED: usize = 50;

struct Entry {
    /// Empty for the player of the row above.
    player: String,
    sides: Option<u8>,
    /// With an ace as `None`, since the die may not be known yet.
    faces: Vec<Option<i64>>,
    throw: Throw,
}

pub(super) fn read(file: &TableFile, records: &mut Records) -> Result<Source> {
    let (mut table, game_die) = (file.table(&COLUMNS)?, records.rules.die());
    // A column called `die` may only tell the red one from the white.
    let is_label = |text: &String| {
        read_sides(text).is_err() && !is_total(text) && !text.eq_ignore_ascii_case("die")
    };
    if table.alias("sides").is_some_and(|it| table.sample(it.column).iter().any(is_label)) {
        table.ignore("sides");
    }
    let kind = if table.has("count") { Kind::Tally } else { Kind::List };
    let mut check = ListCheck::new(&table, game_die)?;
    let (mut source, roster) = (super::source(file, kind), &mut records.roster);
    let (mut player, mut above) = (String::new(), (None, 0));
    let take = |line, entry: Entry, source: &mut Source| {
        if !entry.player.is_empty() {
            player = entry.player;
        }
        // A tally may name its die once, beside the first of its faces.
        let (die_above, face_above) = above;
        let goes_on = kind == Kind::Tally && entry.faces[0].is_none_or(|face| face > face_above);
        let named_die = entry.sides.or(die_above.filter(|_| goes_on));
        let sides = named_die.unwrap_or(game_die);
        let faces = on_die(&entry.faces, sides);
        above = (named_die, faces[0]);
        let added = roster.player(&player).and_then(|roller| {
            check.add((roller, sides), &faces, named_die.is_some());
            source.add(roster, (roller, sides), &faces, entry.throw)
        });
        added.map_err(|error| error.at(file.origin.place(line)))
    };
    entries(file, &table, &mut source, |record| entry(record, kind), take)?;
    check.finish(&table, &mut source)?;
    Ok(source)
}

fn on_die(faces: &[Option<i64>], sides: u8) -> Vec<i64> {
    faces.iter().map(|face| face.unwrap_or(sides.into())).collect()
}

/// `None` for a row of totals.
fn entry(record: &Record, kind: Kind) -> Result<Option<Entry>> {
    if ["player", "sides", "face"].iter().any(|name| is_total(record.cell(name).text)) {
        return Ok(None);
    }
    let count = |cell: Cell| cell.number(|text| parse_count(text, 0..=MAX_ROLLS));
    let advised = |error| Error::input(format!("{error}; {}", COLUMNS.advice));
    Ok(Some(Entry {
        player: record.read("player", |cell| Ok(cell.text.into()))?,
        sides: record.read("sides", |cell| {
            (!cell.text.is_empty()).then(|| cell.number(read_sides)).transpose()
        })?,
        faces: record.read("face", faces).map_err(advised)?,
        throw: if kind == Kind::Tally {
            Throw::Tally(record.read("count", count)?)
        } else {
            Throw::Own
        },
    }))
}

/// `6`, `d6` or `1d6`.
fn read_sides(text: &str) -> Result<u8> {
    let lowered = text.to_lowercase();
    let number = ["1d", "d"].iter().find_map(|it| lowered.strip_prefix(it)).unwrap_or(text);
    parse_count(number, TESTED_SIDES).map(|it| it as u8)
}

/// One face or several. A number that the die does not have is a finding, and no error.
fn faces(cell: Cell) -> Result<Vec<Option<i64>>> {
    cell.check_not_date()?;
    if let Some(face) = whole(cell.text) {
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

fn is_one_face(row: &Row) -> bool {
    let mut cells = row.cells();
    cells.next().is_some_and(|cell| whole(cell.text).is_some()) && cells.next().is_none()
}

/// The first row of a list that has no header, if most lines hold one face.
pub(super) fn first_face(file: &TableFile) -> Option<Header<'_>> {
    // A larger number is a title, such as a year.
    let is_small = |cell: Cell| whole(cell.text).is_some_and(|it| it <= *TESTED_SIDES.end() as i64);
    let first = file.headers().find(|it| is_one_face(&it.row) && it.row.cells().all(is_small))?;
    let rows = first.rows().take(LINES_SAMPLED).flatten();
    let (faces, others): (Vec<_>, Vec<_>) = rows.partition(is_one_face);
    (1 + faces.len() >= others.len() + titles(file, &first).len()).then_some(first)
}

/// The lines above the first face that are not blank.
fn titles(file: &TableFile, first: &Header) -> Vec<Row> {
    let above = file.headers().map(|header| header.row).take_while(|row| row.line < first.row.line);
    let mut titles: Vec<_> = above.filter(|row| row.cells().next().is_some()).collect();
    titles.dedup_by_key(|row| row.line);
    titles
}

pub(super) fn read_bare(file: &TableFile, first: &Header, records: &mut Records) -> Result<Source> {
    let mut source = super::source(file, Kind::List);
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

fn has_several_faces(row: &Row) -> bool {
    let written = row.written();
    let mut numbers = written.split([' ', ',']).filter(|it| !it.is_empty());
    numbers.clone().count() > 1 && numbers.all(|it| it.parse::<u8>().is_ok())
}

/// Whether a column such as `Result` holds what could be faces, and not winnings or words.
pub(super) fn holds_faces(table: &Table) -> bool {
    let values = table.alias("face").and_then(|heading| table.numbers(heading.column));
    values.is_some_and(|values| values.iter().all(|value| (0.0..=100.0).contains(value)))
}
