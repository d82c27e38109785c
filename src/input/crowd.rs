//! Reads a crowd file, which is a table with one row for each kind of guest. Without the column
//! `per_night` it is a party, with one row for each person.

use std::ops::RangeInclusive;
use std::path::Path;

use super::strategy::{built_in_betting, chart_paths, parse_strategy, with_chart_paths};
use super::table::{AmountReader, Columns, NamedRow, TableFile, is_total};
use super::text::read_file;
use crate::error::{Error, Result, plain_name, quoted, refuse, without_folders};
use crate::game::number::{check_not_list, parse_count, parse_decimal};
use crate::stats::float;
use crate::study::bounds;
use crate::study::crowd::{Crowd, Guest, MAX_KINDS};

/// The name of the built-in crowd.
pub(crate) const TAVERN: &str = "tavern";
pub(crate) const TAVERN_FILE: &str = include_str!("../../examples/tavern-crowd.csv");

const COLUMNS: Columns = Columns {
    required: &["guest", "per_night", "purse", "ante"],
    optional: &["top_ante", "rounds", "strategy", "betting", "goal"],
    aliases: &[
        ("name", "guest"),
        ("guests", "guest"),
        ("guests_per_night", "per_night"),
        ("visits_per_night", "per_night"),
        ("arrivals_per_night", "per_night"),
        ("max_ante", "top_ante"),
        ("ante_max", "top_ante"),
        ("maximum_ante", "top_ante"),
        ("highest_ante", "top_ante"),
        ("max_rounds", "rounds"),
        ("maximum_rounds", "rounds"),
        ("rounds_per_night", "rounds"),
        ("rounds_per_visit", "rounds"),
        ("fold_strategy", "strategy"),
        ("folding_strategy", "strategy"),
        ("play_strategy", "strategy"),
        ("playing_strategy", "strategy"),
        ("betting_strategy", "betting"),
        ("bet_system", "betting"),
        ("win_goal", "goal"),
        ("winning_goal", "goal"),
        ("purse_goal", "goal"),
        ("goal_purse", "goal"),
    ],
    fillers: &[
        "name",
        "kind",
        "type",
        "number",
        "num",
        "no",
        "of",
        "to",
        "average",
        "avg",
        "usual",
        "typical",
        "preferred",
        "starting",
        "size",
        "amount",
        "play",
        "played",
        "stayed",
        "used",
        "system",
        "style",
        "method",
    ],
    in_parts: &[],
    sparse: &[],
    is_record: false,
    advice: "a crowd's header names guest, per_night, purse and ante, and may name top_ante, \
             rounds, strategy, betting and goal; a party's has no per_night",
};

/// `per_night` is listed so that a misspelling of it is refused, and does not make a party.
const PARTY_COLUMNS: Columns = Columns {
    required: &["guest", "purse", "ante"],
    optional: &["per_night", "top_ante", "rounds", "strategy", "betting", "goal"],
    ..COLUMNS
};

impl Crowd {
    /// Returns the built-in crowd. It is an illustration, and was not measured at any real table.
    pub fn tavern() -> Self {
        let crowd = Self::parse(TAVERN.into(), TAVERN_FILE.as_bytes(), [Path::new(""); 2]);
        Self { is_illustration: true, ..crowd.expect("the built-in crowd is valid") }
    }

    /// Reads a crowd from a CSV file, a Markdown table or a workbook. A file with no column
    /// `per_night` is a [party](Self::party).
    ///
    /// # Errors
    ///
    /// Fails if the file or a chart that it names cannot be read, if a column is missing or a cell
    /// is not valid, or if the file lists no guests or too many.
    pub fn open(path: impl AsRef<Path>) -> std::result::Result<Self, Error> {
        Self::open_with(path.as_ref(), Path::new(""))
    }

    /// Reads a crowd file. A chart that is not beside the file is looked for in `chart_folder`.
    pub(super) fn open_with(path: &Path, chart_folder: &Path) -> Result<Self> {
        let (name, bytes) = read_file(path)?;
        Self::parse(name, &bytes, [path.parent().unwrap_or(path), chart_folder])
    }

    /// Parses a crowd file's `bytes`. Each chart that it names is looked for in both `folders` in
    /// turn.
    pub(super) fn parse(name: String, bytes: &[u8], folders: [&Path; 2]) -> Result<Self> {
        let mut file = TableFile::find(name.clone(), bytes, &COLUMNS, |_| false)?;
        let is_party = file.table(&COLUMNS).is_err();
        if is_party {
            file = TableFile::find(name, bytes, &PARTY_COLUMNS, |_| false)?;
        }
        let columns = if is_party { &PARTY_COLUMNS } else { &COLUMNS };
        let (mut table, mut guests) = (file.table(columns)?, Vec::new());
        for name in ["top_ante", "rounds", "goal"] {
            table.ignore_alias_unless(name, |text| text.contains(|c: char| c.is_ascii_digit()));
        }
        table.ignore_alias_unless("betting", |text| built_in_betting(text).is_ok());
        table.ignore_alias_unless("strategy", |text| {
            chart_paths(text).next().is_some() || parse_strategy(text).is_ok()
        });
        let amounts = table.amounts(&["purse", "ante", "top_ante", "goal"])?;
        for row in table.read(|record| guest(record, is_party, folders, &amounts)) {
            let (line, mut guest) = row?;
            let place = file.origin.place(line);
            if guests.len() == MAX_KINDS {
                let rows = if is_party { "guests in a party" } else { "kinds of guest" };
                refuse!("{place}: past the limit of {MAX_KINDS} {rows}");
            }
            guest.place = Some(place);
            guests.push(guest);
        }
        if guests.is_empty() {
            refuse!("{}: no guest is listed under the header", table.place());
        }
        let name = Some(without_folders(&file.origin.name));
        let crowd = if is_party { Self::party(guests) } else { Self::new(guests) };
        Ok(Self { name, unread_columns: table.unread_columns(), ..crowd })
    }
}

/// Reads one row of a crowd file.
fn guest(
    record: &NamedRow,
    is_party: bool,
    [first, second]: [&Path; 2],
    amounts: &AmountReader,
) -> Result<Guest> {
    let count = |name, range: &RangeInclusive<u64>| {
        let parse = |text: &str| parse_count(text, range.clone());
        record.read(name, |cell| {
            // A spreadsheet groups any amount, so one comma is no sign of a list here.
            if cell.text.matches(',').count() > 1 {
                check_not_list(cell.text)?;
            }
            if name == "rounds" { cell.number(parse) } else { amounts.read(cell, parse) }
        })
    };
    let optional = |name, range| record.is_given(name).then(|| count(name, range)).transpose();
    let name = record.read("guest", |cell| match cell.text {
        "" => refuse!("the cell is empty; give this guest a name"),
        name if is_total(name) => {
            refuse!(
                "{} looks like a row of totals; take it out, or call it otherwise",
                quoted(name)
            )
        }
        name => Ok(plain_name(name)),
    })?;
    let per_night =
        if is_party { 1.0 } else { record.read("per_night", |cell| cell.number(per_night))? };
    let mut guest = Guest::new(
        &name,
        per_night,
        count("purse", &bounds::PURSE)?,
        count("ante", &bounds::ANTE)?,
    );
    guest.top_ante = optional("top_ante", &bounds::ANTE)?;
    guest.rounds = optional("rounds", &bounds::NIGHT_ROUNDS)?;
    guest.goal = optional("goal", &bounds::PURSE)?;
    if record.is_given("betting") {
        guest = guest.betting(record.read("betting", |cell| built_in_betting(cell.text))?);
    }
    if record.is_given("strategy") {
        let strategy = with_chart_paths(record.cell("strategy").text, |chart| {
            let is_beside = first.join(chart).exists();
            let path = if is_beside { first } else { second }.join(chart);
            guest.has_chart_elsewhere |= !is_beside;
            guest.charts.push_mut(path).to_string_lossy().into()
        });
        guest = guest.strategy(record.read("strategy", |_| parse_strategy(&strategy))?);
    }
    Ok(guest)
}

fn per_night(text: &str) -> Result<f64> {
    match float(&parse_decimal(text)?) {
        count @ 0.0.. => Ok(count),
        _ => refuse!("must be 0 or more, not {}", quoted(text)),
    }
}
