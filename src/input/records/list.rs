//! Lists and tallies of rolls.

use super::cells::{check_not_mangled, whole};
use super::entries;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::parse_count;
use crate::input::cells::is_total;
use crate::input::dice::Face;
use crate::input::table::{Cell, Columns, Header, Record, Row, TableFile};
use crate::study::audit::{Kind, MAX_ROLLS, Records, Skip, Source, TABLE, TESTED_SIDES, Throw};

pub(super) const COLUMNS: Columns = Columns {
    required: &["face"],
    optional: &["player", "sides", "count"],
    sparse: &[],
    is_record: true,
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
    let (roster, mut listed) = (&mut records.roster, FacesInTurn::default());
    let take = |line, Entry { player, sides, faces, throw }, source: &mut Source| {
        listed.add(&faces);
        let added =
            roster.player(&player).and_then(|it| source.add(roster, (it, sides), &faces, throw));
        added.map_err(|error| error.at(file.origin.place(line)))
    };
    entries(&table, &mut source, |record| entry(record, kind, game_die), take)?;
    if let (Kind::List, Some(other), true) = (kind, source.ignored.first(), listed.is_tally()) {
        refuse!(
            "{}: this lists each face in turn, like a tally, but has no `count` column; if {other} \
             holds the counts, call it that",
            table.place()
        );
    }
    Ok(source)
}

/// Watches for rows that go 1, 2, 3 and so on, and perhaps start again.
#[derive(Default)]
struct FacesInTurn {
    last: i64,
    highest: i64,
    is_broken: bool,
}

impl FacesInTurn {
    fn add(&mut self, faces: &[i64]) {
        self.is_broken |= faces != [1] && faces != [self.last.saturating_add(1)];
        (self.last, self.highest) = (faces[0], self.highest.max(faces[0]));
    }

    fn is_tally(&self) -> bool {
        !self.is_broken && self.highest >= 6
    }
}

/// `None` for a row of totals.
fn entry(record: &Record, kind: Kind, game_die: u8) -> Result<Option<Entry>> {
    let [player, face] = ["player", "face"].map(|name| record.cell(name).text);
    if is_total(face) || is_total(player) {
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
        player: record.read("player", |cell| Ok(cell.text.into()))?,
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
    let mut source = Source::new(file.origin.name.clone(), Kind::List);
    for row in titles(file, first) {
        row.cells().take(1).for_each(|cell| source.skip(Skip::NoRecord, row.line, cell.text));
    }
    let die = (records.roster.player(TABLE)?, records.rules.die());
    for row in std::iter::once(Ok(first.row.clone())).chain(first.rows()) {
        let row = row?;
        let mut cells = row.cells();
        let added = match (cells.next(), cells.next()) {
            (Some(note), _) if note.text.starts_with("# ") => {
                source.skip(Skip::NoRecord, row.line, note.text);
                Ok(())
            }
            (Some(cell), None) => faces(cell, die.1)
                .and_then(|faces| source.add(&mut records.roster, die, &faces, Throw::Own)),
            _ => Err(Error::input("a list with no header has one face a line")),
        };
        added.map_err(|error| error.at(file.origin.place(row.line)))?;
    }
    Ok(source)
}
