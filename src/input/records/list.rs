//! Lists and tallies of rolls.

use super::cells::{check_not_mangled, whole};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::parse_count;
use crate::input::cells::is_total;
use crate::input::dice::Face;
use crate::input::table::{Cell, Columns, Header, Record, Row, TableFile};
use crate::study::audit::{Kind, MAX_ROLLS, Records, Skip, Source, TABLE, TESTED_SIDES, Throw};

pub(super) const COLUMNS: Columns = Columns {
    required: &["face"],
    optional: &["player", "sides", "count"],
    advice: "a list of rolls has a column called face, and may have player, sides and count; or \
             it has no header, and one face a line",
};

/// So many lines of a file with no header show whether it is a list.
const LINES_SAMPLED: usize = 50;

struct Entry {
    player: String,
    sides: u8,
    faces: Vec<i64>,
    throw: Throw,
}

pub(super) fn read(file: &TableFile, records: &mut Records) -> Result<Source> {
    let (table, game_die) = (file.table(&COLUMNS)?, records.rules.die());
    let kind = if table.has("count") { Kind::Tally } else { Kind::List };
    let mut source = Source::new(file.origin.name.clone(), kind);
    for row in table.read(|record| entry(record, kind, game_die)) {
        let (line, entry) = row?;
        let Some(Entry { player, sides, faces, throw }) = entry else {
            source.skip(Skip::NoRecord, line, "total");
            continue;
        };
        let roster = &mut records.roster;
        let added =
            roster.player(&player).and_then(|it| source.add(roster, (it, sides), &faces, throw));
        added.map_err(|error| error.at(file.origin.place(line)))?;
    }
    Ok(source)
}

/// `None` for a row of totals.
fn entry(record: &Record, kind: Kind, game_die: u8) -> Result<Option<Entry>> {
    let [player, face] = ["player", "face"].map(|name| record.cell(name).text);
    if is_total(face) || (is_total(player) && face.is_empty()) {
        return Ok(None);
    }
    let sides = record.read("sides", |cell| match cell.text {
        "" => Ok(game_die),
        _ => cell.number(|text| {
            parse_count(text.strip_prefix(['d', 'D']).unwrap_or(text), TESTED_SIDES)
                .map(|it| it as u8)
        }),
    })?;
    let count = |cell: Cell| cell.number(|text| parse_count(text, 0..=MAX_ROLLS));
    Ok(Some(Entry {
        player: player.into(),
        sides,
        faces: record.read("face", |cell| faces(cell, sides))?,
        throw: if kind == Kind::Tally {
            Throw::Tally(record.read("count", count)?)
        } else {
            Throw::Own
        },
    }))
}

/// One face or several. A number that the die does not have is a finding, and no error.
fn faces(cell: Cell, sides: u8) -> Result<Vec<i64>> {
    cell.check_not_date()?;
    if let Some(face) = whole(cell.text) {
        return Ok(vec![face]);
    }
    if cell.text.is_empty() {
        refuse!("the cell is empty");
    }
    check_not_mangled(cell)?;
    let face = |text: &str| {
        let ace = Face::ace(text).map(|ace| ace.on_die(sides).into());
        let face = text.parse().ok().or(ace);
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

/// The first row of a list that has no header, if most lines from there on hold one face.
pub(super) fn first_face(file: &TableFile) -> Option<Header<'_>> {
    let first = file.headers().find(|header| is_one_face(&header.row))?;
    let rows = first.rows().take(LINES_SAMPLED).flatten();
    let lead: i32 = rows.map(|row| if is_one_face(&row) { 1 } else { -1 }).sum();
    (lead >= 0).then_some(first)
}

pub(super) fn read_bare(file: &TableFile, first: &Header, records: &mut Records) -> Result<Source> {
    let mut source = Source::new(file.origin.name.clone(), Kind::List);
    let mut above: Vec<_> = file.headers().take_while(|it| it.row.line < first.row.line).collect();
    above.dedup_by_key(|header| header.row.line);
    for Header { row, .. } in above {
        row.cells().take(1).for_each(|cell| source.skip(Skip::NoRecord, row.line, cell.text));
    }
    let die = (records.roster.player(TABLE)?, records.rules.die());
    for row in std::iter::once(Ok(first.row.clone())).chain(first.rows()) {
        let row = row?;
        let mut cells = row.cells();
        let added = match (cells.next(), cells.next()) {
            (Some(note), _) if note.text.starts_with("# ") => Ok(()),
            (Some(cell), None) => faces(cell, die.1)
                .and_then(|faces| source.add(&mut records.roster, die, &faces, Throw::Own)),
            _ => Err(Error::input("a list with no header has one face a line")),
        };
        added.map_err(|error| error.at(file.origin.place(row.line)))?;
    }
    Ok(source)
}
